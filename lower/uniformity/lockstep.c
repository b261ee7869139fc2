// Finds the branches and loops of a stretch whose conditions every invocation
// can work out, active or not, with the same result. They stay as they are, and
// need no vote.
#include "lower/uniformity/uniformity.h"

enum { LARGEST_SLICE = 64 };

typedef struct Counter {
  const Node *first; // the access that comes first in the source
  uint32_t end;      // the position of the last
  NodeList stores;
  bool is_irregular; // it is not just loaded and stored whole
  bool is_lockstep;
} Counter;

typedef struct Finder {
  Predicator *predicator;
  SIDE_ARRAY(Variable, Counter) counters;
  SIDE_ARRAY(Block, uint32_t) block_ends;
  SIDE_ARRAY(Block, bool) is_open;
  uint32_t position;
  // What has to run in lockstep for the statement at hand.
  const Node *loop;
  NodeList slice;
  LIST(Counter *) claimed;
} Finder;

static Context *context_of(const Finder *finder) {
  return finder->predicator->module->context;
}

static Counter *counter_of(Finder *finder, const Node *reference) {
  return reference->kind == NODE_VARIABLE && is_local(reference->variable)
             ? &AT(context_of(finder), finder->counters, reference->variable)
             : NULL;
}

static void survey(Finder *finder, const Block *block) {
  for (Node *node = block->first; node; node = node->next) {
    finder->position++;
    for (uint32_t i = 0; i < node->count; i++) {
      Counter *counter = counter_of(finder, node->operands[i]);
      if (!counter) {
        continue;
      }
      counter->first = counter->first ? counter->first : node;
      counter->end = finder->position;
      counter->is_irregular |=
          node->kind != NODE_LOAD && node->kind != NODE_STORE;
      if (node->kind == NODE_STORE) {
        PUSH(context_of(finder), counter->stores, node);
      }
    }
    EACH_BLOCK(child, node) { survey(finder, child); }
  }
  AT(context_of(finder), finder->block_ends, block) = finder->position;
}

static bool is_open(Finder *finder, const Block *block) {
  return AT(context_of(finder), finder->is_open, block);
}

static bool add_value(Finder *finder, Node *value);

// Inactive invocations may count along if they cannot read the result: so if
// the variable starts anew in the loop's block, and is not used beyond that.
static bool add_counter(Finder *finder, Counter *counter) {
  const Node *loop = finder->loop;
  if (counter->is_lockstep) {
    // After its loop, it depends on whether a vote skipped that.
    const Block *last = counter->stores.items[counter->stores.count - 1]->block;
    return counter->stores.count == 1 ||
           is_open(finder, last->parent->blocks) || is_open(finder, last);
  }
  if (!loop || counter->is_irregular || counter->first->kind != NODE_STORE ||
      counter->first->block != loop->block ||
      counter->end > AT(context_of(finder), finder->block_ends, loop->block)) {
    return false;
  }
  counter->is_lockstep = true;
  PUSH(context_of(finder), finder->claimed, counter);
  for (uint32_t i = 0; i < counter->stores.count; i++) {
    Node *store = counter->stores.items[i];
    PUSH(context_of(finder), finder->slice, store);
    if ((i && store->block->parent != loop) ||
        !add_value(finder, store->operands[1])) {
      return false;
    }
  }
  return true;
}

static bool add_load(Finder *finder, Node *load) {
  Node *reference = load->operands[0];
  const Variable *root = root_of(reference);
  if (root->space != SPACE_FUNCTION) {
    return !is_mutable(root) && !root->is_granted &&
           add_value(finder, reference);
  }
  if (!facts_of(finder->predicator->analysis, root->node)->taint) {
    return add_value(finder, reference);
  }
  Counter *counter = counter_of(finder, reference);
  return counter && add_counter(finder, counter);
}

static bool add_value(Finder *finder, Node *value) {
  if (!taint_of(finder->predicator->analysis, value)) {
    return true;
  }
  if (!value->block || finder->slice.count > LARGEST_SLICE ||
      !is_open(finder, value->block)) {
    return false;
  }
  if (treatment_of(finder->predicator, value)->is_lockstep) {
    return true;
  }
  PUSH(context_of(finder), finder->slice, value);
  if (value->kind == NODE_LOAD) {
    return add_load(finder, value);
  }
  bool agrees = (has_trait(value, IS_COMPUTED) && !node_effects(value)) ||
                value->kind == NODE_LET || value->kind == NODE_ACCESS;
  for (uint32_t i = 0; agrees && i < value->count; i++) {
    agrees = add_value(finder, value->operands[i]);
  }
  return agrees;
}

static void conclude(Finder *finder, const Node *statement, bool agrees) {
  treatment_of(finder->predicator, statement)->is_lockstep = agrees;
  for (uint32_t i = 0; agrees && i < finder->slice.count; i++) {
    treatment_of(finder->predicator, finder->slice.items[i])->is_lockstep =
        true;
  }
  for (uint32_t i = 0; i < finder->claimed.count; i++) {
    finder->claimed.items[i]->is_lockstep = agrees;
  }
  finder->slice.count = finder->claimed.count = 0;
  finder->loop = NULL;
}

// A constant, an override, or a number at a fixed place in a buffer. A
// workgroup that has returned may index past what the host filled in.
static bool is_given(const Node *value) {
  while (value->kind == NODE_CONVERT || value->kind == NODE_LET) {
    value = value->operands[0];
  }
  if (value->kind != NODE_LOAD) {
    return is_constant(value) || is_override(value);
  }
  const Node *reference = value->operands[0];
  while (reference->kind == NODE_ACCESS && has_constant_index(reference)) {
    reference = reference->operands[0];
  }
  return reference->kind == NODE_VARIABLE && reference->variable->resource;
}

// `counter < bound` with a counter that only goes up, or `counter > 0` with one
// that is halved. A computed bound, such as `n - 1`, may be huge just when no
// invocation is active.
static bool is_counted(Finder *finder, const Node *exit_condition) {
  const Node *load = exit_condition->kind == NODE_BINARY
                         ? exit_condition->operands[0]
                         : exit_condition;
  load = load->kind == NODE_CONVERT ? load->operands[0] : load;
  const Counter *counter = load->kind == NODE_LOAD && load != exit_condition
                               ? counter_of(finder, load->operands[0])
                               : NULL;
  if (!counter || counter->stores.count != 2) {
    return false;
  }
  const Node *step = counter->stores.items[1]->operands[1],
             *bound = exit_condition->operands[1];
  if (step->kind != NODE_BINARY || !is_integer(step->type) ||
      !same_expression(step->operands[0], load, true)) {
    return false;
  }
  const Node *stride = step->operands[1];
  double amount = is_constant(stride) ? constant_value(stride, 0) : 0;
  if (step->op == OP_ADD) {
    return exit_condition->op == OP_GREATER_EQUAL && is_given(bound) &&
           is_integer(bound->type) && (amount > 0 || is_override(stride));
  }
  // A negative counter stays so, and passes for positive if it is converted.
  bool keeps_sign =
      load == exit_condition->operands[0] || load->type->scalar == TYPE_U32;
  return exit_condition->op == OP_LESS_EQUAL && is_zero(bound) && keeps_sign &&
         amount < 32 &&
         ((step->op == OP_SHIFT_RIGHT && amount > 0) ||
          (step->op == OP_DIVIDE && amount > 1));
}

static void set_open(Finder *finder, const Block *block, bool value) {
  AT(context_of(finder), finder->is_open, block) = value;
}

// The loop's only exit must be a test in its body.
static void try_loop(Finder *finder, const Node *loop) {
  Predicator *predicator = finder->predicator;
  Node *test = loop->blocks->first;
  while (test && !has_blocks(test)) {
    test = test->next;
  }
  const Node *jump =
      test && test->kind == NODE_IF && !test->blocks->sibling->first
          ? test->blocks->first
          : NULL;
  if (!jump || jump->kind != NODE_EXIT || jump->target != loop ||
      loop->exit_count != 1 || facts_of(predicator->analysis, loop)->is_left ||
      treatment_of(predicator, loop)->is_continued) {
    return;
  }
  finder->loop = loop;
  PUSH(context_of(finder), finder->slice, test);
  EACH_BLOCK(block, loop) { set_open(finder, block, true); }
  conclude(finder, loop, add_value(finder, test->operands[0]));
  EACH_BLOCK(block, loop) { set_open(finder, block, false); }
  treatment_of(predicator, loop)->is_counted =
      is_counted(finder, test->operands[0]);
}

static void visit(Finder *finder, const Block *block) {
  set_open(finder, block, true);
  for (Node *node = block->first; node; node = node->next) {
    if (!has_blocks(node) || !holds_barrier(finder->predicator, node)) {
      continue;
    }
    const Facts *facts = facts_of(finder->predicator->analysis, node);
    if (facts->is_partial && node->kind == NODE_LOOP) {
      try_loop(finder, node);
    } else if (facts->is_partial && node->kind == NODE_IF) {
      conclude(finder, node, add_value(finder, node->operands[0]));
    }
    EACH_BLOCK(child, node) { visit(finder, child); }
  }
  set_open(finder, block, false);
}

void find_lockstep(Predicator *predicator) {
  Finder finder = {.predicator = predicator};
  survey(&finder, predicator->function->body);
  visit(&finder, predicator->function->body);
}
