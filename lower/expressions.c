// Decides which values are written where they are used, and which get a `let`.
//
// A backward sweep numbers the nodes from the end, and gives each value its
// last use and its deadline: the first node that it must not be evaluated
// after. A forward sweep then inlines the values that are used in time. Their
// users inherit the deadline.
#include "lower/lower.h"

enum {
  NEVER = 0, // which is also what constants and names have as their deadline
  HEAVIEST_EXPRESSION = 40,
  HEAVIEST_REPEATED = 12,
  INHERITED = NODE_ORDERED | NODE_COSTLY | NODE_NAMES_LOCAL | NODE_NAMES_GLOBAL,
};

// What comes next, as seen from the sweep's position. A variable with the
// sweep's stamp has the same in `reads` and `writes`.
typedef struct Sweep {
  uint32_t stamp, position;
  uint32_t statement, control, effect, global_store, global_read;
  uint32_t loop_ends[LIMIT_NESTING * 2];
} Sweep;

static inline uint32_t earlier(uint32_t a, uint32_t b) { return max_u32(a, b); }
static inline uint32_t later(uint32_t a, uint32_t b) { return min_u32(a, b); }

HOT_INLINE Variable *tracked(const Sweep *sweep, const Node *reference) {
  Variable *root = root_of(reference);
  if (root->stamp != sweep->stamp) {
    root->stamp = sweep->stamp;
    root->reads = root->writes = NEVER;
  }
  return root;
}

// Paths into variables and named values cost nothing to write twice. Memory
// that other invocations can change is read once.
HOT_INLINE uint32_t deadline_of_load(Sweep *sweep, Node *load) {
  Variable *root = tracked(sweep, load->operands[0]);
  if (root->space == SPACE_FUNCTION) {
    root->reads = sweep->position;
    return root->writes;
  }
  bool is_shared =
      root->space == SPACE_WORKGROUP || root->space == SPACE_STORAGE;
  load->flags |= is_shared ? NODE_COSTLY : 0;
  if (!is_mutable(root)) {
    return NEVER;
  }
  root->reads = sweep->position;
  sweep->global_read = sweep->position;
  return earlier(root->writes, sweep->effect);
}

static uint32_t deadline_of_call(Sweep *sweep, Node *call) {
  uint32_t effects = node_effects(call), deadline = NEVER;
  bool writes = effects & (EFFECT_WRITES | EFFECT_BARRIER);
  for (uint32_t i = 0; call->kind == NODE_CALL && i < call->count; i++) {
    if (is_reference(call->operands[i])) {
      Variable *root = tracked(sweep, call->operands[i]);
      deadline = earlier(deadline, root->reads);
      root->reads = root->writes = sweep->position;
      call->flags |= NODE_ORDERED;
    }
  }
  if (writes || call->flags & NODE_ORDERED) {
    deadline = earlier(deadline, earlier(sweep->statement,
                                         writes ? sweep->global_read : NEVER));
    sweep->statement = sweep->position;
    sweep->effect = writes ? sweep->position : sweep->effect;
    call->flags |= NODE_ORDERED;
  } else if (effects & EFFECT_READS) {
    deadline = earlier(sweep->effect, sweep->global_store);
  }
  if (effects & EFFECTS_CONVERGENT) {
    deadline = earlier(deadline, sweep->control);
    call->flags |= NODE_ORDERED;
  }
  sweep->global_read =
      effects & EFFECT_READS ? sweep->position : sweep->global_read;
  sweep->control = effects & EFFECT_DISCARD ? sweep->position : sweep->control;
  return deadline;
}

static uint32_t deadline_of_operation(Sweep *sweep, Node *node) {
  node->flags |= NODE_COSTLY;
  if (node->kind == NODE_BUILTIN || node->kind == NODE_CALL) {
    node->flags |= NODE_NAMES_GLOBAL;
    return node->kind == NODE_CALL || builtins[node->op].effects
               ? deadline_of_call(sweep, node)
               : NEVER;
  }
  if (node->kind > NODE_STORE) {
    sweep->statement = sweep->control = sweep->position;
  } else if (needs_declaration(node->type)) {
    node->flags |= NODE_NAMES_GLOBAL;
  }
  return NEVER;
}

HOT_INLINE void note_store(Sweep *sweep, const Node *store) {
  Variable *root = tracked(sweep, store->operands[0]);
  root->writes = sweep->statement = sweep->position;
  sweep->global_store =
      root->space == SPACE_FUNCTION ? sweep->global_store : sweep->position;
}

// A reference is evaluated wherever it is used, and so are its indices. A use
// inside a loop that the value is outside of lasts to the end of that loop.
static void count_any_use(const Sweep *sweep, const Node *user, Node *value) {
  bool is_path = user->kind == NODE_ACCESS;
  uint32_t use = is_path ? user->last_use : sweep->position,
           depth = value->block->loop_depth;
  use = depth < user->block->loop_depth ? later(use, sweep->loop_ends[depth])
                                        : use;
  value->last_use = value->uses ? later(value->last_use, use) : use;
  value->uses = min_u32(value->uses + (is_path ? user->uses : 1), INT32_MAX);
  value->flags |= value->block != user->block
                      ? NODE_FAR
                      : (is_path ? user->flags & NODE_FAR : 0);
}

HOT_INLINE void count_use(const Sweep *sweep, const Node *user, Node *value) {
  if (value->block == user->block && !value->uses) {
    value->uses = 1;
    value->last_use = sweep->position;
  } else if (value->block) {
    count_any_use(sweep, user, value);
  }
}

HOT_INLINE void sweep_node(Sweep *sweep, Node *node) {
  Node *const *operands = node->operands;
  sweep->position++;
  if (node->kind == NODE_LOAD) {
    count_use(sweep, node, operands[0]);
    node->deadline = deadline_of_load(sweep, node);
  } else if (node->kind == NODE_ACCESS) {
    for (uint32_t i = 0; i < 2; i++) {
      if (operands[i]->block) {
        count_any_use(sweep, node, operands[i]);
      }
    }
    node->deadline = NEVER;
  } else if (node->kind == NODE_EXTRACT || node->kind == NODE_SWIZZLE) {
    count_use(sweep, node, operands[0]);
    if (node->count > 1) {
      count_use(sweep, node, operands[1]);
    }
    node->deadline = NEVER;
  } else if (node->kind == NODE_BINARY || node->kind == NODE_STORE) {
    count_use(sweep, node, operands[0]);
    count_use(sweep, node, operands[1]);
    node->flags |= NODE_COSTLY;
    node->deadline = NEVER;
    if (node->kind == NODE_STORE) {
      note_store(sweep, node);
    }
  } else {
    for (uint32_t i = 0; i < node->count; i++) {
      count_use(sweep, node, operands[i]);
    }
    node->deadline = deadline_of_operation(sweep, node);
  }
}

static void sweep_backward(Sweep *sweep, Block *block);

static void sweep_blocks(Sweep *sweep, const Node *statement) {
  Block *first = statement->blocks;
  if (statement->kind == NODE_LOOP) {
    sweep->loop_ends[statement->block->loop_depth] = sweep->position++;
  }
  if (statement->kind == NODE_SWITCH) {
    // The cases exclude each other, so any order will do.
    for (Block *child = first; child; child = child->sibling) {
      sweep_backward(sweep, child);
    }
  } else {
    sweep_backward(sweep, first->sibling);
    sweep_backward(sweep, first);
  }
}

static void sweep_backward(Sweep *sweep, Block *block) {
  for (Node *node = block->last; node; node = node->previous) {
    if (has_blocks(node)) {
      sweep_blocks(sweep, node);
    } else if (!node->uses && !must_run(node) && !(node->flags & NODE_KEEP)) {
      unlink_node(node);
      continue;
    }
    sweep_node(sweep, node);
  }
}

// An effect stays ahead of every later write, so its plain operands do too.
static uint32_t deadline_of_effect(const Node *node) {
  uint32_t deadline = node->deadline;
  for (uint32_t i = 0; i < node->count; i++) {
    if (node->operands[i]->flags & NODE_ORDERED) {
      deadline = earlier(deadline, node->operands[i]->deadline);
    }
  }
  return deadline;
}

// An operand that is not inlined has no weight, no deadline, and no flags to
// pass on but those of a name.
HOT_INLINE bool should_inline(Node *node) {
  uint32_t count = node->count, flags = 0, deadline = node->deadline,
           weight = 1;
  if (count) {
    const Node *first = node->operands[0], *last = last_operand(node);
    flags = first->flags | last->flags;
    deadline = earlier(deadline, earlier(first->deadline, last->deadline));
    // A step along a cheap path adds nothing.
    weight += first->weight + (count > 1) * last->weight -
              ((first->flags & (NODE_INLINE | NODE_COSTLY)) == NODE_INLINE);
  }
  for (uint32_t i = 2; i < count; i++) {
    const Node *operand = node->operands[i - 1];
    flags |= operand->flags;
    deadline = earlier(deadline, operand->deadline);
    weight += operand->weight;
  }
  if (node->kind >= NODE_LET) {
    if (node->kind == NODE_LET || !node->uses) {
      return false;
    }
    if (must_run(node) && node_effects(node) & EFFECT_WRITES) {
      deadline = deadline_of_effect(node);
    }
  }
  bool is_in_time = node->last_use >= deadline;
  flags = node->flags |= flags & INHERITED;
  node->deadline = deadline;
  node->weight = weight;
  if (node->uses == 1 && !(flags & NODE_FAR) && is_in_time &&
      weight <= HEAVIEST_EXPRESSION) {
    return true;
  }
  return node->kind == NODE_ACCESS ||
         (node->uses && is_in_time && !(flags & NODE_COSTLY) &&
          (weight == 1 || (uint64_t)weight * node->uses <= HEAVIEST_REPEATED));
}

static void inline_values(Block *block) {
  Node **link = &block->first, *kept = NULL;
  for (Node *node = block->first; node; node = node->next) {
    if (node->kind < NODE_STORE && should_inline(node)) {
      node->flags |= NODE_INLINE;
      continue;
    }
    node->flags &= ~(uint32_t)INHERITED;
    node->deadline = NEVER;
    node->weight = 0;
    node->previous = kept;
    *link = kept = node;
    link = &node->next;
    for (Block *child = has_blocks(node) ? node->blocks : NULL; child;
         child = child->sibling) {
      inline_values(child);
    }
  }
  *link = NULL;
  block->last = kept;
}

void lower_expressions(Module *module, Function *function) {
  Sweep sweep;
  sweep.stamp = ++module->stamp;
  sweep.position = NEVER + 1;
  sweep.statement = sweep.control = sweep.effect = sweep.global_store =
      sweep.global_read = NEVER;
  sweep_backward(&sweep, function->body);
  inline_values(function->body);
}
