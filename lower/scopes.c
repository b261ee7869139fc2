// A value may be used wherever it dominates, but a `let` only in its block, so
// others go through a variable. The same walk keeps constant operands from
// WGSL's compile-time evaluation, which rejects much that is harmless in code
// that never runs: a `let` is never a constant expression.
#include "lower/lower.h"
#include "util/half.h"

typedef struct Scopes {
  Module *module;
  Function *function;
} Scopes;

// Nodes of a loop's body that a `continue` may skip are marked, and out of
// scope in its continuing block.
static bool is_in_scope(const Node *value) {
  const Block *block = value->block;
  return block->is_open && !(value->flags & NODE_MARKED && block->sibling &&
                             block->sibling->is_open);
}

// A variable takes over the name, and the `let` becomes a load of it.
static Node *make_variable(const Builder *builder, Node *let) {
  Builder before = builder_before(builder->module, builder->function, let);
  let->operands[0] = build_temporary(&before, let->operands[0], let->name);
  let->kind = NODE_LOAD;
  let->flags &= ~(uint32_t)NODE_STATIC;
  return let->operands[0];
}

static Node *bring_into_scope(Builder *builder, Node *value) {
  if (is_floating(value) || is_in_scope(value)) {
    return value;
  }
  if (value->kind == NODE_ACCESS) {
    Node *base = bring_into_scope(builder, value->operands[0]),
         *index = bring_into_scope(builder, value->operands[1]);
    return build_node(builder, NODE_ACCESS, value->type, NODES(base, index));
  }
  if (value->flags & NODE_CARRIED) {
    return build_load(builder, value->note);
  }
  value->flags |= NODE_CARRIED;
  if (value->kind == NODE_LET && value->name) {
    value->note = make_variable(builder, value);
  } else {
    Builder after = builder_after(builder->module, builder->function, value);
    value->note = build_temporary(&after, value, value->name);
  }
  return build_load(builder, value->note);
}

static Node *spell_non_finite(Builder *builder, Node *constant) {
  if (!(constant->flags & NODE_NON_FINITE)) {
    return constant;
  }
  if (!constant->count) {
    Node *value =
        build_builtin(builder, BUILTIN_FLOAT_FROM_BITS,
                      NODES(constant_u32(builder->module, constant->bits)));
    return build_convert(builder, constant->type->scalar, value);
  }
  Node **children =
      NEW_ARRAY(builder->module->context, Node *, constant->count);
  for (uint32_t i = 0; i < constant->count; i++) {
    children[i] = spell_non_finite(builder, constant->operands[i]);
  }
  return build_node(builder, NODE_CONSTRUCT, constant->type, constant->count,
                    children);
}

// naga makes an invalid constant of `vec4f(vec3f(), 1.0)`, through names too.
static Node *spell_zero(Module *module, Node *operand) {
  if (!is_constant(operand) || operand->type->kind != TYPE_VECTOR ||
      operand->count) {
    return operand;
  }
  Node *spelled = new_constant(module, operand->type, operand->type->count);
  for (uint32_t i = 0; i < spelled->count; i++) {
    spelled->operands[i] = constant_zero(module, operand->type->element);
  }
  return spelled;
}

static Node *table_name(Module *module, Node *constant) {
  void **slot = table_slot(module->context, &module->tables, (void *)&constant,
                           sizeof(Node *));
  if (!*slot) {
    Variable *table = new_variable(module, SPACE_CONSTANT, constant->type,
                                   constant->name ? constant->name : "table");
    table->initializer = spell_zero(module, constant);
    *slot = table->node;
  }
  return *slot;
}

static bool is_static(const Node *node) {
  return is_constant(node) || node->flags & NODE_STATIC;
}

static double lane_value(const Node *constant, uint32_t lane) {
  uint32_t bits = constant_lane(constant, lane);
  if (is_float(constant->type)) {
    return float_from_bits(bits);
  }
  return constant->type->scalar == TYPE_I32 && bits >> 31 ? bits - 0x1p32
                                                          : bits;
}

// Whether WGSL could find two operands out of order.
static bool may_be_unordered(const Node *low, const Node *high,
                             bool may_be_equal) {
  bool ordered = is_constant(low) && is_constant(high);
  for (uint32_t i = 0; ordered && i < low->type->count; i++) {
    ordered = may_be_equal ? lane_value(low, i) <= lane_value(high, i)
                           : lane_value(low, i) < lane_value(high, i);
  }
  return !ordered && is_static(low) && is_static(high);
}

static bool may_exceed(const Node *operand, double largest) {
  bool within = is_constant(operand);
  for (uint32_t i = 0; within && i < operand->type->count; i++) {
    within = lane_value(operand, i) <= largest;
  }
  return !within && is_static(operand);
}

// Returns the operand that must not be constant, or NO_INDEX.
static uint32_t hazard_of_builtin(const Node *call) {
  Node *const *operands = call->operands;
  switch (call->op) {
  case BUILTIN_CLAMP:
    return may_be_unordered(operands[1], operands[2], true) ? 1 : NO_INDEX;
  case BUILTIN_SMOOTHSTEP:
    return may_be_unordered(operands[0], operands[1], false) ? 0 : NO_INDEX;
  case BUILTIN_LDEXP:
    return may_exceed(operands[1], call->type->scalar == TYPE_F16 ? 16 : 128)
               ? 1
               : NO_INDEX;
  case BUILTIN_SUBGROUP_SHUFFLE:
    return may_exceed(operands[1], 127) ? 1 : NO_INDEX;
  case BUILTIN_EXTRACT_BITS:
  case BUILTIN_INSERT_BITS: {
    const Node *offset = operands[call->count - 2],
               *count = operands[call->count - 1];
    return is_static(offset) &&
                   may_exceed(count,
                              is_constant(offset) ? 32.0 - offset->bits : -1)
               ? call->count - 1U
               : NO_INDEX;
  }
  default:
    return NO_INDEX;
  }
}

static uint32_t hazard_of(const Node *node) {
  if (node->kind == NODE_BUILTIN) {
    return hazard_of_builtin(node);
  }
  bool checks_right =
      node->kind == NODE_ACCESS || node->kind == NODE_EXTRACT ||
      (node->kind == NODE_BINARY && is_integer(node->type) &&
       (node->op == OP_DIVIDE || node->op == OP_REMAINDER ||
        node->op == OP_SHIFT_LEFT || node->op == OP_SHIFT_RIGHT));
  return checks_right && is_static(node->operands[1]) &&
                 !is_constant(node->operands[1])
             ? 1
             : NO_INDEX;
}

static bool cannot_fail(const Node *node) {
  switch (node->kind) {
  case NODE_EXTRACT:
  case NODE_SWIZZLE:
  case NODE_CONSTRUCT:
    return true;
  case NODE_UNARY:
    return node->op != OP_NEGATE || is_float(node->type);
  case NODE_BINARY:
    return node->op >= OP_EQUAL || (node->op >= OP_AND && node->op <= OP_XOR);
  case NODE_CONVERT:
    return !is_float(node->operands[0]->type) && node->type->scalar != TYPE_F16;
  default:
    return false;
  }
}

// When a module has overrides, naga evaluates through `let`s as it creates a
// pipeline, and only a `var` stops it.
static void hide(Builder *builder, Node **operand) {
  if (!builder->module->has_overrides) {
    *operand = build_let(builder, *operand, NULL);
  } else if ((*operand)->kind == NODE_LET) {
    make_variable(builder, *operand);
  } else {
    *operand = build_load(builder, build_temporary(builder, *operand, NULL));
  }
}

static void hide_hazards(Builder *builder, Node *node) {
  bool sees_through = builder->module->has_overrides;
  if (node->kind == NODE_LET) {
    node->flags |=
        sees_through && is_static(node->operands[0]) ? NODE_STATIC : 0;
    return;
  }
  uint32_t hidden = hazard_of(node);
  bool all_static =
      node->count && node->kind >= NODE_EXTRACT && node->kind <= NODE_BUILTIN &&
      !(node->kind == NODE_BUILTIN &&
        (builtins[node->op].source || builtins[node->op].effects));
  for (uint32_t i = 0; all_static && i < node->count; i++) {
    all_static = is_static(node->operands[i]);
  }
  // What naga evaluates late leaves it with an invalid module if it takes a
  // composite apart.
  if (all_static && hidden == NO_INDEX && cannot_fail(node) &&
      !(sees_through && node->kind != NODE_CONSTRUCT &&
        !is_scalar(node->operands[0]->type))) {
    node->flags |= NODE_STATIC;
  } else if (hidden != NO_INDEX) {
    hide(builder, &node->operands[hidden]);
  } else if (all_static) {
    uint32_t named = 0;
    while (named + 1U < node->count &&
           node->operands[named]->kind != NODE_LET) {
      named++;
    }
    hide(builder,
         &node->operands[node->operands[named]->kind == NODE_LET ? named : 0]);
  }
}

static void mend_operands(const Scopes *scopes, Node *node) {
  Builder builder = builder_before(scopes->module, scopes->function, node);
  bool may_be_hazard = false;
  for (uint32_t i = 0; i < node->count; i++) {
    Node *operand = resolved(node->operands[i]);
    if (operand->flags & NODE_NON_FINITE) {
      operand = spell_non_finite(&builder, operand);
    } else if (operand->flags & NODE_TABLE) {
      operand = table_name(scopes->module, operand);
    } else if (operand->block && operand->block != node->block) {
      operand = bring_into_scope(&builder, operand);
    }
    bool may_be_flattened =
        node->kind == NODE_LET ||
        (node->kind == NODE_CONSTRUCT && node->type->kind == TYPE_VECTOR);
    node->operands[i] =
        may_be_flattened ? spell_zero(scopes->module, operand) : operand;
    // A literal index or divisor has been mended already.
    may_be_hazard |= is_static(operand) && (!i || !is_constant(operand) ||
                                            node->kind == NODE_BUILTIN);
  }
  if (may_be_hazard) {
    hide_hazards(&builder, node);
  }
}

HOT_INLINE bool may_need_mending(const Node *node, const Block *block) {
  if (operand_may_have(node, NODE_FORWARDED | NODE_NON_FINITE | NODE_TABLE |
                                 NODE_STATIC) ||
      node->kind == NODE_BUILTIN || is_constant(node->operands[0]) ||
      (node->kind == NODE_CONSTRUCT && is_constant(last_operand(node)))) {
    return true;
  }
  const Block *first = node->operands[0]->block,
              *last = last_operand(node)->block;
  return (first ? first : block) != block || (last ? last : block) != block;
}

static void visit_block(Scopes *scopes, Block *block, uint32_t loop_depth);

static void visit_statement(Scopes *scopes, Node *statement,
                            uint32_t loop_depth) {
  bool is_loop = statement->kind == NODE_LOOP;
  statement->op = 0;
  for (Block *child = statement->blocks; child; child = child->sibling) {
    visit_block(scopes, child, loop_depth + is_loop);
    child->is_open = is_loop && child == statement->blocks;
  }
  statement->blocks->is_open = false;
}

// A loop's `op` says whether a `continue` has been seen.
static void visit_block(Scopes *scopes, Block *block, uint32_t loop_depth) {
  const Node *loop = block->parent && block->parent->kind == NODE_LOOP &&
                             block == block->parent->blocks
                         ? block->parent
                         : NULL;
  block->is_open = true;
  block->loop_depth = (uint16_t)loop_depth;
  bool is_skipped = false;
  for (Node *node = block->first; node; node = node->next) {
    if (may_need_mending(node, block)) {
      mend_operands(scopes, node);
    }
    if (is_skipped) {
      node->flags |= NODE_MARKED;
    }
    if (has_blocks(node)) {
      visit_statement(scopes, node, loop_depth);
    } else if (node->kind == NODE_CONTINUE) {
      node->target->op = 1;
    } else {
      continue;
    }
    is_skipped = loop && loop->op;
  }
}

void lower_scopes(Module *module, Function *function) {
  visit_block(&(Scopes){module, function}, function->body, 0);
  function->body->is_open = false;
}
