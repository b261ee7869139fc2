// Turns exits from any construct into what WGSL can say. In order of
// preference, an exit is dropped because control gets there anyway; becomes the
// `return` or `continue` that follows its construct; has the code that it skips
// moved into an `else`; becomes a `break`, from a one-case switch if need be;
// or sets a flag that is tested after each loop or switch on its way.
#include "lower/lower.h"

enum { DEEPEST_MOVE = 10 };

typedef struct Exits {
  Module *module;
  Function *function;
  NodeList jumps;                            // all but the returns that stay
  SIDE_ARRAY(Node, struct Detour *) detours; // of a loop or switch
} Exits;

static bool is_jump(const Node *node) {
  return node->kind == NODE_EXIT || node->kind == NODE_CONTINUE ||
         (node->kind == NODE_RETURN && !node->count);
}

// Whether reaching the end of a block does the same as a jump.
static bool ends_like(const Block *block, const Node *jump) {
  for (const Node *parent; (parent = block->parent); block = parent->block) {
    if (parent->kind == NODE_LOOP) {
      return jump->kind == NODE_CONTINUE && jump->target == parent &&
             block == parent->blocks;
    }
    if (jump->kind == NODE_EXIT && jump->target == parent) {
      return true;
    }
    if (parent->next) {
      return is_jump(parent->next) && parent->next->kind == jump->kind &&
             parent->next->target == jump->target;
    }
  }
  return jump->kind == NODE_RETURN;
}

static bool is_unbreakable(const Node *statement) {
  return statement->kind == NODE_IF || statement->kind == NODE_REGION;
}

// Makes an exit that `break` cannot say into the jump that would follow it. A
// longer jump makes more code divergent, which barriers do not allow.
static void take_shortcut(const Exits *exits, Node *jump) {
  while (jump->kind == NODE_EXIT && is_unbreakable(jump->target) &&
         !(exits->function->effects & EFFECT_BARRIER)) {
    const Node *last = jump->target;
    while (!last->next && last->block->parent &&
           last->block->parent->kind != NODE_LOOP) {
      last = last->block->parent;
    }
    Node *loop = last->block->parent;
    if (last->next && is_jump(last->next)) {
      retarget_jump(jump, last->next->kind, last->next->target);
    } else if (!last->next && loop && last->block == loop->blocks) {
      retarget_jump(jump, NODE_CONTINUE, loop);
    } else if (!last->next && !loop &&
               exits->function->result->kind == TYPE_VOID) {
      retarget_jump(jump, NODE_RETURN, NULL);
    } else {
      return;
    }
  }
}

static bool is_soft_exit(const Node *node) {
  return node && node->kind == NODE_EXIT && is_unbreakable(node->target) &&
         !node->target->is_loop_body;
}

static void strip_tail(const Exits *exits, Block *block) {
  Node *last = block->last;
  if (!last || !is_jump(last)) {
    return;
  }
  if (!ends_like(block, last)) {
    take_shortcut(exits, last);
  }
  if (ends_like(block, last)) {
    remove_jump(last);
  }
}

// `if c { exit } rest` becomes `if c { } else { rest }`.
static void move_rest_into_arm(Node *statement) {
  Block *arms[] = {statement->blocks, statement->blocks->sibling};
  for (uint32_t i = 0; i < 2; i++) {
    Node *jump = arms[i]->last;
    if (is_soft_exit(jump) && jump->target != statement &&
        !statement->exit_count && !block_terminates(arms[!i]) &&
        ends_like(statement->block, jump)) {
      move_nodes(statement->next, arms[!i], NULL);
      return;
    }
  }
}

// `if c { return } else { rest }` becomes `if c { return } rest`.
static void flatten(const Exits *exits, Node *statement) {
  Block *then = statement->blocks, *otherwise = then->sibling;
  bool then_ends = block_terminates(then);
  if (then_ends == block_terminates(otherwise)) {
    return;
  }
  move_nodes((then_ends ? otherwise : then)->first, statement->block,
             statement->next);
  if (!then_ends) {
    Builder builder = builder_before(exits->module, exits->function, statement);
    statement->operands[0] = build_opposite(&builder, statement->operands[0]);
    move_nodes(otherwise->first, then, NULL);
  }
}

static void dissolve(Node *region) {
  move_nodes(region->blocks->first, region->block, region);
  unlink_node(region);
}

static void make_breakable(const Exits *exits, Node *statement) {
  if (statement->kind == NODE_IF) {
    Builder builder = builder_at(exits->module, exits->function,
                                 new_block(exits->module, statement), NULL);
    Node *inner = build_copy(&builder, statement);
    inner->blocks = statement->blocks;
    inner->blocks->parent = inner->blocks->sibling->parent = inner;
    statement->blocks = builder.block;
  }
  statement->kind = NODE_SWITCH;
  statement->count = 1;
  statement->operands[0] = constant_scalar(exits->module, TYPE_I32, 0);
  statement->blocks->is_default = true;
}

static bool is_inside(const Node *node, const Node *statement) {
  while (node && node != statement) {
    node = node->block->parent;
  }
  return node;
}

// Whether a node is or holds a jump to something outside `statement`.
static bool jumps_out(const Node *node, const Node *statement) {
  EACH_BLOCK(block, node) {
    for (const Node *inner = block->first; inner; inner = inner->next) {
      if (jumps_out(inner, statement)) {
        return true;
      }
    }
  }
  return has_trait(node, IS_JUMP) &&
         (node->kind == NODE_RETURN || !is_inside(node->target, statement));
}

static bool is_conditional_break(const Node *node, const Node *loop) {
  const Node *jump = node->kind == NODE_IF && !node->blocks->sibling->first
                         ? node->blocks->first
                         : NULL;
  return jump && jump->kind == NODE_EXIT && jump->target == loop;
}

static void make_continues(const Block *block, const Node *region, Node *loop) {
  for (; block; block = block->sibling) {
    for (Node *node = block->first; node; node = node->next) {
      if (has_blocks(node)) {
        make_continues(node->blocks, region, loop);
      } else if (node->kind == NODE_EXIT && node->target == region) {
        retarget_jump(node, NODE_CONTINUE, loop);
      }
    }
  }
}

// What follows a loop's body becomes its continuing block, if it may be one.
static void finish_loop_body(const Exits *exits, Node *region) {
  Node *loop = region->block->parent, *last = region->block->last;
  bool ends_with_test = last != region && is_conditional_break(last, loop),
       fits = loop && loop->kind == NODE_LOOP;
  for (Node *node = region->next; node && fits; node = node->next) {
    fits = (node == last && ends_with_test) || !jumps_out(node, node);
  }
  if (!fits) {
    make_breakable(exits, region);
    return;
  }
  make_continues(region->blocks, region, loop);
  move_nodes(region->next, loop->blocks->sibling, NULL);
  dissolve(region);
  if (ends_with_test) {
    last->kind = NODE_BREAK_IF;
    last->target = loop;
  }
}

// A switch with one case is an `if`, which does not catch a loop's `break`.
static void make_two_way(const Exits *exits, Node *statement) {
  Block *first = statement->blocks, *second = first->sibling;
  if (!second || second->sibling ||
      first->selector_count + second->selector_count != 1) {
    return;
  }
  Builder builder = builder_before(exits->module, exits->function, statement);
  uint32_t selector =
      (uint32_t)(first->is_default ? second : first)->selectors[0];
  statement->operands[0] =
      build_binary_with(&builder, first->is_default ? OP_NOT_EQUAL : OP_EQUAL,
                        statement->operands[0], selector);
  statement->kind = NODE_IF;
}

static bool holds_barrier(const Node *node) {
  EACH_BLOCK(block, node) {
    for (const Node *inner = block->first; inner; inner = inner->next) {
      if (holds_barrier(inner)) {
        return true;
      }
    }
  }
  return node_effects(node) & EFFECT_BARRIER;
}

// Whether an `if` or two around the rest of the body would make the loop a
// `for`, whose update can only be one assignment.
static bool blocks_for(const Node *region) {
  uint32_t stores = 0, simple_exits = 0;
  for (const Node *node = region->next; node; node = node->next) {
    stores += node->kind == NODE_STORE;
  }
  for (const Node *node = stores > 1 ? region->blocks->first : NULL; node;
       node = node->next) {
    EACH_BLOCK(arm, node) {
      simple_exits += node->kind == NODE_IF && !node->exit_count && arm->last &&
                      arm->last->kind == NODE_EXIT &&
                      arm->last->target == region;
    }
    simple_exits += node->kind == NODE_EXIT && node->target == region;
  }
  return simple_exits && simple_exits == region->exit_count &&
         simple_exits <= 3;
}

// To WGSL, a `continue` that some invocations take makes all later iterations
// divergent. An `if` around the rest of the body does not.
static void avoid_continues(const Exits *exits, const Node *loop) {
  Node *region = loop->blocks->first;
  while (region && !region->is_loop_body) {
    region = region->next;
  }
  if (!region ||
      !(blocks_for(region) ||
        (exits->function->effects & EFFECT_BARRIER && holds_barrier(loop)))) {
    return;
  }
  region->is_loop_body = false;
  // The loop's own test stays outside, in case the region becomes a switch.
  for (Node *node = region->blocks->first;
       node && (!is_statement(node) || is_conditional_break(node, loop));
       node = region->blocks->first) {
    unlink_node(node);
    insert_node(region->block, region, node);
  }
}

static void restructure(Exits *exits, Block *block, uint32_t depth);

static void restructure_statement(Exits *exits, Node *statement,
                                  uint32_t depth) {
  if (statement->kind == NODE_SWITCH) {
    make_two_way(exits, statement);
  } else if (statement->kind == NODE_LOOP) {
    avoid_continues(exits, statement);
  }
  for (Block *block = statement->blocks; block; block = block->sibling) {
    strip_tail(exits, block);
  }
  if (statement->kind == NODE_IF && statement->next && depth < DEEPEST_MOVE) {
    move_rest_into_arm(statement);
  }
  for (Block *block = statement->blocks; block; block = block->sibling) {
    restructure(exits, block, depth + (statement->kind != NODE_REGION));
  }
}

static void restructure(Exits *exits, Block *block, uint32_t depth) {
  Node *loop_body = NULL;
  strip_tail(exits, block);
  for (Node *node = block->first, *next = NULL; node; node = next) {
    next = node->next;
    if (has_trait(node, IS_JUMP) &&
        (node->kind != NODE_RETURN || node->is_optional)) {
      PUSH(exits->module->context, exits->jumps, node);
    }
    if (!has_blocks(node)) {
      continue;
    }
    restructure_statement(exits, node, depth);
    if (node->next && is_jump(node->next) && node_terminates(node)) {
      remove_jump(node->next);
    }
    next = node->next;
    if (!is_unbreakable(node)) {
      continue;
    }
    if (node->exit_count && node->is_loop_body) {
      loop_body = node;
    } else if (node->exit_count) {
      make_breakable(exits, node);
    } else if (node->kind == NODE_IF) {
      flatten(exits, node);
    } else {
      dissolve(node);
    }
  }
  if (loop_body) {
    finish_loop_body(exits, loop_body);
  }
}

// A jump that has to get past a loop or a switch.
typedef struct Detour {
  struct Detour *next;
  NodeKind kind;
  Node *target, *flag;
} Detour;

static void take_detour(Exits *exits, Node *jump, Node *obstacle) {
  Detour **first = &AT(exits->module->context, exits->detours, obstacle),
         *detour = *first;
  while (detour &&
         (detour->kind != jump->kind || detour->target != jump->target)) {
    detour = detour->next;
  }
  if (!detour) {
    Builder builder = builder_before(exits->module, exits->function, obstacle);
    detour = NEW(exits->module->context, Detour);
    *detour =
        (Detour){*first, jump->kind, jump->target,
                 build_temporary(&builder, constant_bool(exits->module, false),
                                 "leaving")};
    *first = detour;
    builder = builder_after(exits->module, exits->function, obstacle);
    Builder then = build_then(&builder, build_load(&builder, detour->flag));
    build_jump(&then, jump->kind, jump->target);
  }
  Builder builder = builder_before(exits->module, exits->function, jump);
  build_store(&builder, detour->flag, constant_bool(exits->module, true));
  retarget_jump(jump, NODE_EXIT, obstacle);
}

// The innermost loop or switch, if a jump does not simply go to it. A
// `continue` passes through a switch.
static Node *obstacle_of(const Node *jump) {
  if (jump->kind != NODE_EXIT && jump->kind != NODE_CONTINUE) {
    return NULL;
  }
  Node *breakable = NULL, *caught = jump->block->parent;
  for (; caught; caught = caught->block->parent) {
    if (!breakable &&
        (caught->kind == NODE_SWITCH || caught->kind == NODE_LOOP)) {
      breakable = caught;
    }
    if (caught->kind == NODE_LOOP || (breakable && jump->kind == NODE_EXIT)) {
      break;
    }
  }
  return caught == jump->target ? NULL : breakable;
}

static void route_jumps(Exits *exits) {
  bool has_detours = false;
  for (uint32_t i = 0; i < exits->jumps.count; i++) {
    Node *jump = exits->jumps.items[i];
    has_detours |= obstacle_of(jump) != NULL;
    if (jump->is_optional) {
      unlink_node(jump);
    }
  }
  // In source order, which also meets the jumps that detours add.
  for (Node *node = has_detours ? exits->function->body->first : NULL; node;
       node = next_node(node)) {
    Node *obstacle = obstacle_of(node);
    if (obstacle) {
      take_detour(exits, node, obstacle);
    }
  }
}

void lower_exits_of(Module *module, const FunctionList *functions) {
  Exits exits = {.module = module};
  for (uint32_t i = 0; i < functions->count; i++) {
    Function *function = exits.function = functions->items[i];
    module->context->word = function->word;
    exits.jumps.count = 0;
    if (function->effects & (EFFECT_BRANCHES | EFFECT_DISCARD)) {
      restructure(&exits, function->body, 0);
      route_jumps(&exits);
    } else {
      strip_tail(&exits, function->body);
    }
  }
}

bool lower_exits(Module *module) {
  lower_exits_of(module, &module->functions);
  return true;
}
