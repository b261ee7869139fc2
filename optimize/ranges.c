// Rust's `a..=b` stops its counter at `b` and sets a flag, in case `b` is the
// largest integer. If `b` is a smaller constant, counting on ends the loop just
// as well:
//
//   loop {
//     if done { break }
//     if i > b { break }
//     if i < b { next = i + 1; ends = done } else { next = i; ends = true }
//     ...
//     i = next; done = ends
//   }
#include "optimize/flags.h"

enum { LONGEST_HEADER = 64 };

static bool uses(const Node *user, const Node *value) {
  bool found = false;
  for (uint32_t i = 0; i < user->count; i++) {
    found |= user->operands[i] == value;
  }
  return found;
}

// The first store in an arm of this value.
static Node *store_of(const Block *arm, const Node *value) {
  Node *node = apply_replacements(arm->first);
  while (node && !(node->kind == NODE_STORE &&
                   same_expression(node->operands[1], value, false))) {
    node = has_blocks(node) ? NULL : apply_replacements(node->next);
  }
  return node;
}

// If a store's phi only goes on to be `header` in the next iteration, and that
// is of no use outside the loop: the block where it does.
static const Block *only_feeds(Flags *pass, const Node *store,
                               const Node *header, const Node *loop) {
  const Node *phi = store->operands[0];
  const Tracked *source = tracked(pass, phi),
                *target = header->kind == NODE_LOAD
                              ? tracked(pass, header->operands[0])
                              : NULL;
  // Only phis are sure to be copied together, in the same iteration.
  if (!source || !target || !phi->variable->is_phi ||
      !header->operands[0]->variable->is_phi || source->last_store != store ||
      !target->last_store || source->loads != 1 || target->loads != 1 ||
      header->block != loop->blocks ||
      extent_of(pass, header)->last_use > extent_of(pass, loop)->end) {
    return NULL;
  }
  const Node *load = target->last_store->operands[1];
  bool feeds = load->kind == NODE_LOAD && load->operands[0] == phi &&
               extent_of(pass, load)->uses == 1 &&
               enclosing_loop(target->last_store) == loop;
  return feeds ? target->last_store->block : NULL;
}

static const Block *other_arm(Fact fact) {
  return fact.holds ? fact.test->blocks->sibling : fact.test->blocks;
}

static bool leave_alike(const Block *first, const Block *second,
                        const Node *loop) {
  const Node *a = first->first, *b = second->first;
  for (; a && b && a->kind == NODE_STORE && b->kind == NODE_STORE;
       a = a->next, b = b->next) {
    if (a->operands[0] != b->operands[0] ||
        !same_expression(a->operands[1], b->operands[1], false)) {
      return false;
    }
  }
  return a && b && a->kind == NODE_EXIT && b->kind == NODE_EXIT &&
         a->target == loop && b->target == loop;
}

// Whether nothing but the two tests sees the counter or the flag before the
// second has passed, and nothing happens between them.
static bool only_tests(const Node *loop, Fact done, Fact past,
                       const Node *counter) {
  const Node *node = loop->blocks->first, *flag = done.test->operands[0];
  for (uint32_t i = 0; node && node != past.test && i < LONGEST_HEADER;
       i++, node = next_node(node)) {
    bool is_exit = node->block == other_arm(done);
    if (node != done.test && node != past.test->operands[0] &&
        (uses(node, counter) || uses(node, flag) ||
         (must_run(node) && !is_exit))) {
      return false;
    }
  }
  return node == past.test;
}

bool open_range(Flags *pass, Node *statement) {
  Order step = order_of(statement->operands[0], true);
  const Node *loop =
      step.less && pass->facts.count >= 2 ? enclosing_loop(statement) : NULL;
  if (!loop || !step.holds || !is_constant(step.more) ||
      constant_value(step.more, 0) >= INT32_MAX) {
    return false;
  }
  Fact done = pass->facts.items[pass->facts.count - 2],
       past = pass->facts.items[pass->facts.count - 1];
  Order within = order_of(past.test->operands[0], past.holds);
  const Block *last = statement->blocks->sibling;
  Node *stays = store_of(last, step.less),
       *ends = store_of(last, constant_bool(pass->module, true));
  if (done.holds || within.more != step.less || within.holds ||
      !same_expression(within.less, step.more, false) || !stays || !ends) {
    return false;
  }
  const Block *edge = only_feeds(pass, stays, step.less, loop);
  if (!edge || edge != only_feeds(pass, ends, done.test->operands[0], loop) ||
      extent_of(pass, past.test->operands[0])->uses != 1 ||
      !leave_alike(other_arm(done), other_arm(past), loop) ||
      !only_tests(loop, done, past, step.less)) {
    return false;
  }
  Builder builder = builder_before(pass->module, pass->function, stays);
  stays->operands[1] =
      build_binary_with(&builder, OP_ADD, stays->operands[1], 1);
  ends->operands[1] = constant_bool(pass->module, false);
  return true;
}
