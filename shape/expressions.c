// Decides which values are written where they are used, and which get a `let`.
//
// A backward sweep numbers the nodes from the end, and gives each value its
// last use and its deadline: the first node that it must not be evaluated
// after. A forward sweep then inlines the values that are used in time. Their
// users inherit the deadline.
#include "shape/shape.h"

enum {
  NEVER = 0,
  HEAVIEST_EXPRESSION = 40,
  HEAVIEST_REPEATED = 12,
  MOST_NESTED_CALLS = 6
};

enum {
  IS_FAR = 1 << 0,     // has a use in another block
  IS_ORDERED = 1 << 1, // must not be skipped
  IS_COSTLY = 1 << 2,  // is not worth repeating
  INHERITED = IS_ORDERED | IS_COSTLY,
};

typedef struct Value {
  uint32_t uses, last_use, deadline;
  uint16_t weight; // of its tree, once it is inlined
  uint8_t calls;   // how deeply they nest in it
  uint8_t flags;
} Value;

typedef struct NextAccess {
  uint32_t read, write;
} NextAccess;

// Positions go on growing from one function to the next, so one that is left
// from an earlier function is as good as NEVER.
typedef struct Sweep {
  Module *module;
  Function *function;
  SIDE_ARRAY(Node, Value) values;
  SIDE_ARRAY(Variable, NextAccess) variables;
  SIDE_ARRAY(Block, uint32_t) loop_depths;
  uint32_t position;
  // What comes next, as seen from the position.
  uint32_t statement, control, effect, global_store, global_read;
  LIST(uint32_t) loop_ends; // of the loops around it
} Sweep;

static inline uint32_t earlier(uint32_t a, uint32_t b) { return max_u32(a, b); }
static inline uint32_t later(uint32_t a, uint32_t b) { return min_u32(a, b); }

HOT_INLINE Value *value_of(Sweep *sweep, const Node *node) {
  return &AT(sweep->module->context, sweep->values, node);
}

HOT_INLINE NextAccess *next_access(Sweep *sweep, const Variable *variable) {
  return &AT(sweep->module->context, sweep->variables, variable);
}

// Paths into variables and named values cost nothing to write twice. Memory
// that other invocations can change is read once.
HOT_INLINE uint32_t deadline_of_load(Sweep *sweep, const Node *load,
                                     Value *value) {
  const Variable *root = root_of(load->operands[0]);
  value->flags |= spaces[root->space].is_shared ? IS_COSTLY : 0;
  if (!is_mutable(root)) {
    return NEVER;
  }
  NextAccess *next = next_access(sweep, root);
  next->read = sweep->position;
  if (root->space == SPACE_FUNCTION) {
    return next->write;
  }
  sweep->global_read = sweep->position;
  return earlier(next->write, sweep->effect);
}

static uint32_t deadline_of_call(Sweep *sweep, const Node *call, Value *value) {
  uint32_t effects = node_effects(call), deadline = NEVER;
  bool writes = effects & (EFFECT_WRITES | EFFECT_BARRIER);
  for (uint32_t i = 0; call->kind == NODE_CALL && i < call->count; i++) {
    if (is_reference(call->operands[i])) {
      NextAccess *next = next_access(sweep, root_of(call->operands[i]));
      deadline = earlier(deadline, next->read);
      next->read = next->write = sweep->position;
      value->flags |= IS_ORDERED;
    }
  }
  if (writes || value->flags & IS_ORDERED) {
    deadline = earlier(deadline, earlier(sweep->statement,
                                         writes ? sweep->global_read : NEVER));
    sweep->statement = sweep->position;
    sweep->effect = writes ? sweep->position : sweep->effect;
    value->flags |= IS_ORDERED;
  } else if (effects & EFFECT_READS) {
    deadline = earlier(sweep->effect, sweep->global_store);
  }
  if (effects & EFFECTS_CONVERGENT) {
    deadline = earlier(deadline, sweep->control);
    value->flags |= IS_ORDERED;
  }
  sweep->global_read =
      effects & EFFECT_READS ? sweep->position : sweep->global_read;
  sweep->control = effects & EFFECT_DISCARD ? sweep->position : sweep->control;
  return deadline;
}

// A reference is evaluated wherever it is used, and so are its indices: `path`
// is the user's, if that is one. A use inside a loop that the value is outside
// of lasts to the end of that loop.
HOT_INLINE void count_use(Sweep *sweep, const Node *user, const Value *path,
                          const Node *operand) {
  Value *value = value_of(sweep, operand);
  uint32_t use = path ? path->last_use : sweep->position;
  if (operand->block != user->block) {
    uint32_t depth =
        AT(sweep->module->context, sweep->loop_depths, operand->block);
    use = depth < sweep->loop_ends.count
              ? later(use, sweep->loop_ends.items[depth])
              : use;
    value->flags |= IS_FAR;
  }
  value->flags |= path ? path->flags & IS_FAR : 0;
  value->last_use = value->uses ? later(value->last_use, use) : use;
  value->uses = min_u32(value->uses + (path ? path->uses : 1), INT32_MAX);
}

HOT_INLINE void sweep_node(Sweep *sweep, const Node *node, Value *value) {
  sweep->position++;
  for (uint32_t i = 0; i < node->count; i++) {
    if (node->operands[i]->block) {
      count_use(sweep, node, node->kind == NODE_ACCESS ? value : NULL,
                node->operands[i]);
    }
  }
  if (node->kind == NODE_LOAD) {
    value->deadline = deadline_of_load(sweep, node, value);
  } else if (node->kind == NODE_STORE) {
    const Variable *root = root_of(node->operands[0]);
    next_access(sweep, root)->write = sweep->statement = sweep->position;
    sweep->global_store =
        root->space == SPACE_FUNCTION ? sweep->global_store : sweep->position;
  } else if (is_statement(node)) {
    sweep->statement = sweep->control = sweep->position;
  } else if (!has_trait(node, IS_STEP)) {
    value->flags |= IS_COSTLY;
    if (node->kind == NODE_CALL ||
        (node->kind == NODE_BUILTIN && builtins[node->op].effects)) {
      value->deadline = deadline_of_call(sweep, node, value);
    }
  }
}

static void sweep_backward(Sweep *sweep, const Block *block);

static void sweep_blocks(Sweep *sweep, const Node *statement) {
  Context *context = sweep->module->context;
  if (statement->kind == NODE_LOOP) {
    PUSH(context, sweep->loop_ends, sweep->position++);
  }
  EACH_BLOCK(child, statement) {
    AT(context, sweep->loop_depths, child) = sweep->loop_ends.count;
  }
  if (statement->kind == NODE_SWITCH) {
    // The cases exclude each other, so any order will do.
    EACH_BLOCK(child, statement) { sweep_backward(sweep, child); }
  } else {
    sweep_backward(sweep, statement->blocks->sibling);
    sweep_backward(sweep, statement->blocks);
  }
  sweep->loop_ends.count -= statement->kind == NODE_LOOP;
}

static void sweep_backward(Sweep *sweep, const Block *block) {
  for (Node *node = block->last; node; node = node->previous) {
    Value *value = value_of(sweep, node);
    if (has_blocks(node)) {
      sweep_blocks(sweep, node);
    } else if (!value->uses && !must_run(node) && !node->is_kept) {
      unlink_node(node);
      continue;
    }
    sweep_node(sweep, node, value);
  }
}

// Only operands that are inlined pass anything on.
HOT_INLINE bool should_inline(Sweep *sweep, Node *node, Value *value) {
  // An effect stays ahead of every later write, so its plain operands do too.
  bool is_effect = !has_trait(node, IS_STEP) && must_run(node) &&
                   node_effects(node) & EFFECT_WRITES;
  uint32_t weight = 1;
  for (uint32_t i = 0; i < node->count; i++) {
    if (!is_inlined(node->operands[i])) {
      continue;
    }
    const Value *operand = value_of(sweep, node->operands[i]);
    value->flags |= operand->flags & INHERITED;
    value->calls = (uint8_t)max_u32(value->calls, operand->calls);
    if (!is_effect || operand->flags & IS_ORDERED) {
      value->deadline = earlier(value->deadline, operand->deadline);
    }
    // A step along a cheap path adds nothing.
    weight += operand->weight - (!i && !(operand->flags & IS_COSTLY));
    // A `&&` must not skip what has an effect or needs its neighbours.
    if (i && operand->flags & IS_ORDERED && node->kind == NODE_BINARY &&
        is_in_class(node->op, CLASS_LOGICAL)) {
      node->op = node->op == OP_LOGICAL_AND ? OP_AND : OP_OR;
    }
  }
  value->calls += node->kind == NODE_BUILTIN && node->count > 1;
  bool is_in_time = value->uses && value->last_use >= value->deadline &&
                    node->kind != NODE_LET;
  value->weight = (uint16_t)min_u32(weight, UINT16_MAX);
  if (value->uses == 1 && !(value->flags & IS_FAR) && is_in_time &&
      weight <= HEAVIEST_EXPRESSION && value->calls < MOST_NESTED_CALLS) {
    return true;
  }
  return node->kind == NODE_ACCESS ||
         (is_in_time && !(value->flags & IS_COSTLY) &&
          (weight == 1 || (uint64_t)weight * value->uses <= HEAVIEST_REPEATED));
}

static void inline_values(Sweep *sweep, const Block *block) {
  for (Node *node = block->first; node; node = node->next) {
    if (is_statement(node)) {
      EACH_BLOCK(child, node) { inline_values(sweep, child); }
      continue;
    }
    Value *value = value_of(sweep, node);
    if (!should_inline(sweep, node, value) && value->uses) {
      continue;
    }
    if (!value->uses) {
      Builder builder = builder_before(sweep->module, sweep->function, node);
      build_node(&builder, NODE_EVALUATE, type_void(),
                 NODES(node->kind == NODE_LET ? node->operands[0] : node));
    }
    unlink_node(node);
    node->block = NULL;
  }
}

bool shape_expressions(Module *module) {
  Sweep sweep = {.module = module, .position = NEVER + 1};
  RESERVE(module->context, sweep.values, module->node_count);
  RESERVE(module->context, sweep.variables, module->variables.count);
  EACH_FUNCTION(function, module) {
    sweep.function = function;
    sweep_backward(&sweep, function->body);
    inline_values(&sweep, function->body);
  }
  return true;
}
