// Decides which values are written where they are used, and which get a `let`.
//
// A backward sweep numbers the nodes, and gives each value its last use and its
// deadline: the first node that it must not be evaluated after. A forward sweep
// then inlines the values that are used in time. Their users inherit the
// deadline.
#include "lower/lower.h"

#define NEVER UINT32_MAX

enum { HEAVIEST_EXPRESSION = 40, HEAVIEST_REPEATED = 12 };

// What comes next, as seen from the sweep's position. A variable with the
// sweep's stamp has the same in `reads` and `writes`.
typedef struct Sweep {
  uint32_t stamp, position;
  uint32_t statement, control, effect, global_store, global_read;
  uint32_t loop_ends[LIMIT_NESTING * 2];
} Sweep;

static Variable *tracked(const Sweep *sweep, const Node *reference) {
  Variable *root = root_of(reference);
  if (root->stamp != sweep->stamp) {
    root->stamp = sweep->stamp;
    root->reads = root->writes = NEVER;
  }
  return root;
}

static uint32_t deadline_of_load(Sweep *sweep, const Node *load) {
  Variable *root = tracked(sweep, load->operands[0]);
  if (!is_mutable(root)) {
    return NEVER;
  }
  root->reads = sweep->position;
  if (root->space == SPACE_FUNCTION) {
    return root->writes;
  }
  sweep->global_read = sweep->position;
  return min_u32(root->writes, sweep->effect);
}

static uint32_t deadline_of_call(Sweep *sweep, Node *call) {
  uint32_t effects = node_effects(call), deadline = NEVER;
  bool writes = effects & (EFFECT_WRITES | EFFECT_BARRIER);
  for (uint32_t i = 0; call->kind == NODE_CALL && i < call->count; i++) {
    if (is_reference(call->operands[i])) {
      Variable *root = tracked(sweep, call->operands[i]);
      deadline = min_u32(deadline, root->reads);
      root->reads = root->writes = sweep->position;
      call->flags |= NODE_ORDERED;
    }
  }
  if (writes || call->flags & NODE_ORDERED) {
    deadline = min_u32(deadline, min_u32(sweep->statement,
                                         writes ? sweep->global_read : NEVER));
    sweep->statement = sweep->position;
    sweep->effect = writes ? sweep->position : sweep->effect;
    call->flags |= NODE_ORDERED;
  } else if (effects & EFFECT_READS) {
    deadline = min_u32(sweep->effect, sweep->global_store);
  }
  if (effects & EFFECTS_CONVERGENT) {
    deadline = min_u32(deadline, sweep->control);
    call->flags |= NODE_ORDERED;
  }
  sweep->global_read =
      effects & EFFECT_READS ? sweep->position : sweep->global_read;
  sweep->control = effects & EFFECT_DISCARD ? sweep->position : sweep->control;
  return deadline;
}

static uint32_t find_deadline(Sweep *sweep, Node *node) {
  if (node->kind == NODE_LOAD) {
    return deadline_of_load(sweep, node);
  }
  if (node->kind == NODE_CALL ||
      (node->kind == NODE_BUILTIN && builtins[node->op].effects)) {
    return deadline_of_call(sweep, node);
  }
  if (node->kind == NODE_STORE) {
    Variable *root = tracked(sweep, node->operands[0]);
    root->writes = sweep->statement = sweep->position;
    sweep->global_store =
        root->space == SPACE_FUNCTION ? sweep->global_store : sweep->position;
  } else if (node->kind > NODE_STORE) {
    sweep->statement = sweep->control = sweep->position;
  }
  return NEVER;
}

// A reference is evaluated wherever it is used, and so are its indices. A use
// inside a loop that the value is outside of lasts to the end of that loop.
static void count_uses(const Sweep *sweep, const Node *user) {
  bool is_path = user->kind == NODE_ACCESS;
  for (uint32_t i = 0; i < user->count; i++) {
    Node *value = user->operands[i];
    if (is_floating(value)) {
      continue;
    }
    uint32_t use = is_path ? user->last_use : sweep->position,
             depth = value->block->loop_depth;
    use = depth < user->block->loop_depth
              ? max_u32(use, sweep->loop_ends[depth])
              : use;
    value->last_use = value->uses ? max_u32(value->last_use, use) : use;
    value->uses = min_u32(value->uses + (is_path ? user->uses : 1), INT32_MAX);
    value->flags |= value->block != user->block
                        ? NODE_FAR
                        : (is_path ? user->flags & NODE_FAR : 0);
  }
}

static void sweep_backward(Sweep *sweep, Block *block) {
  if (block->sibling && block->parent->kind != NODE_SWITCH) {
    sweep_backward(sweep, block->sibling);
  }
  for (Node *node = block->last; node; node = node->previous) {
    if (node->kind == NODE_LOOP) {
      sweep->loop_ends[block->loop_depth] = sweep->position--;
    }
    if (node->kind == NODE_SWITCH) {
      // The cases exclude each other, so any order will do.
      for (Block *child = node->blocks; child; child = child->sibling) {
        sweep_backward(sweep, child);
      }
    } else if (has_blocks(node)) {
      sweep_backward(sweep, node->blocks);
    } else if (!node->uses && !must_run(node) && !(node->flags & NODE_KEEP)) {
      unlink_node(node);
      continue;
    }
    sweep->position--;
    count_uses(sweep, node);
    node->deadline = find_deadline(sweep, node);
  }
}

// Paths into variables and named values cost nothing to write twice. Memory
// that other invocations can change is read once.
static bool is_cheap_step(const Node *node) {
  if (node->kind == NODE_LOAD) {
    const Variable *root = root_of(node->operands[0]);
    return root->space <= SPACE_PRIVATE || root->space == SPACE_UNIFORM ||
           root->space == SPACE_IMMEDIATE;
  }
  return node->kind == NODE_ACCESS || node->kind == NODE_EXTRACT ||
         node->kind == NODE_SWIZZLE;
}

static bool should_inline(Node *node) {
  bool is_cheap = is_cheap_step(node),
       has_effect = must_run(node) && node_effects(node) & EFFECT_WRITES;
  uint32_t weight = 1;
  for (uint32_t i = 0; i < node->count; i++) {
    const Node *operand = node->operands[i];
    node->flags |= operand->flags & NODE_NAMES_LOCAL;
    if (operand->flags & NODE_INLINE) {
      // An effect stays ahead of every later write, so its plain operands do
      // too.
      if (!has_effect || operand->flags & NODE_ORDERED) {
        node->deadline = min_u32(node->deadline, operand->deadline);
      }
      node->flags |= operand->flags & NODE_ORDERED;
      is_cheap = is_cheap && operand->flags & NODE_CHEAP;
      weight += operand->weight - (operand->flags & NODE_CHEAP && !i);
    }
  }
  node->weight = (uint16_t)min_u32(weight, UINT16_MAX);
  node->flags |= is_cheap ? NODE_CHEAP : 0;
  if (node->kind == NODE_ACCESS) {
    return true;
  }
  if (node->kind == NODE_LET || !node->uses ||
      node->last_use > node->deadline || weight > HEAVIEST_EXPRESSION) {
    return false;
  }
  if (node->uses == 1 && !(node->flags & NODE_FAR)) {
    return true;
  }
  return is_cheap &&
         (weight == 1 || (uint64_t)weight * node->uses <= HEAVIEST_REPEATED);
}

void lower_expressions(Module *module, Function *function) {
  Sweep sweep;
  sweep.stamp = ++module->stamp;
  sweep.position = NEVER - 1;
  sweep.statement = sweep.control = sweep.effect = sweep.global_store =
      sweep.global_read = NEVER;
  sweep_backward(&sweep, function->body);
  EACH_NODE(node, function) {
    if (node->kind < NODE_STORE && should_inline(node)) {
      node->flags |= NODE_INLINE;
      unlink_node(node);
    }
  }
}
