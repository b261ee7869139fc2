// Spells constants as WGSL can, and keeps them from its compile-time
// evaluation, which rejects much that is harmless in code that never runs. A
// `let` is never a constant expression.
#include "shape/shape.h"

// The variable that a function reads an override through.
typedef struct Hidden {
  const Function *function;
  Node *variable;
} Hidden;

typedef struct Constants {
  Module *module;
  bool has_overrides, has_static_values;
  SIDE_ARRAY(Node, bool)
  is_static; // no literal, but WGSL would evaluate it early
  SIDE_ARRAY(Node, Node *) tables; // the name that a constant is declared under
  SIDE_ARRAY(Variable, Hidden) overrides;
} Constants;

HOT_INLINE bool is_static(Constants *pass, const Node *node) {
  if (node->block) {
    return pass->has_static_values &&
           AT(pass->module->context, pass->is_static, node);
  }
  return is_constant(node) || spaces[node->variable->space].is_static;
}

static void set_static(Constants *pass, const Node *node, bool value) {
  pass->has_static_values |= value;
  AT(pass->module->context, pass->is_static, node) = value;
}

static Node *spell_non_finite(Builder *builder, Node *constant) {
  if (!constant->is_non_finite) {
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
  return is_zero(operand) && operand->type->kind == TYPE_VECTOR
             ? copy_constant(module, operand, true)
             : operand;
}

static Node *table_name(Constants *pass, Node *constant) {
  Module *module = pass->module;
  Node **slot = &AT(module->context, pass->tables, constant);
  if (!*slot) {
    Variable *table = new_variable(module, SPACE_CONSTANT, constant->type,
                                   constant->name ? constant->name : "table");
    table->initializer = spell_zero(module, constant);
    *slot = table->node;
  }
  return *slot;
}

// Whether WGSL could find two operands out of order.
static bool may_be_unordered(Constants *pass, const Node *low, const Node *high,
                             bool may_be_equal) {
  bool ordered = is_constant(low) && is_constant(high);
  for (uint32_t i = 0; ordered && i < low->type->count; i++) {
    ordered = may_be_equal ? constant_value(low, i) <= constant_value(high, i)
                           : constant_value(low, i) < constant_value(high, i);
  }
  return !ordered && is_static(pass, low) && is_static(pass, high);
}

static bool may_exceed(Constants *pass, const Node *operand, double largest) {
  bool within = is_constant(operand);
  for (uint32_t i = 0; within && i < operand->type->count; i++) {
    within = constant_value(operand, i) <= largest;
  }
  return !within && is_static(pass, operand);
}

// Returns the operand that must not be constant, or NO_INDEX.
static uint32_t hazard_of_builtin(Constants *pass, const Node *call) {
  Node *const *operands = call->operands;
  switch (call->op) {
  case BUILTIN_CLAMP:
    return may_be_unordered(pass, operands[1], operands[2], true) ? 1
                                                                  : NO_INDEX;
  case BUILTIN_SMOOTHSTEP:
    return may_be_unordered(pass, operands[0], operands[1], false) ? 0
                                                                   : NO_INDEX;
  case BUILTIN_LDEXP:
    return may_exceed(pass, operands[1],
                      call->type->scalar == TYPE_F16 ? 16 : 128)
               ? 1
               : NO_INDEX;
  case BUILTIN_SUBGROUP_SHUFFLE:
    return may_exceed(pass, operands[1], 127) ? 1 : NO_INDEX;
  case BUILTIN_EXTRACT_BITS:
  case BUILTIN_INSERT_BITS: {
    const Node *offset = operands[call->count - 2],
               *count = operands[call->count - 1];
    return is_static(pass, offset) &&
                   may_exceed(pass, count,
                              is_constant(offset) ? 32.0 - offset->bits : -1)
               ? call->count - 1U
               : NO_INDEX;
  }
  default:
    return NO_INDEX;
  }
}

static bool checks_right_operand(const Node *node) {
  return node->kind == NODE_ACCESS || node->kind == NODE_EXTRACT ||
         (node->kind == NODE_BINARY && is_integer(node->type) &&
          (divides(node->op) || is_in_class(node->op, CLASS_SHIFT)));
}

static uint32_t hazard_of(Constants *pass, const Node *node) {
  if (node->kind == NODE_BUILTIN) {
    return hazard_of_builtin(pass, node);
  }
  return checks_right_operand(node) && is_static(pass, node->operands[1]) &&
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
    return is_in_class(node->op,
                       CLASS_BITWISE | CLASS_COMPARISON | CLASS_LOGICAL);
  case NODE_CONVERT:
    return !is_float(node->operands[0]->type) && node->type->scalar != TYPE_F16;
  default:
    return false;
  }
}

static Node *load_hidden(Builder *builder, Node *value, const char *hint) {
  Node *variable = build_temporary(builder, value, hint);
  variable->variable->hides_constant = true;
  return build_load(builder, variable);
}

static Node *load_override(Constants *pass, Builder *builder, Node *name) {
  Hidden *hidden = &AT(pass->module->context, pass->overrides, name->variable);
  if (hidden->function != builder->function) {
    Builder start = builder_at_start(pass->module, builder->function);
    *hidden = (Hidden){builder->function, build_temporary(&start, name, NULL)};
    hidden->variable->variable->hides_constant = true;
  }
  return build_load(builder, hidden->variable);
}

// When a module has overrides, naga evaluates through `let`s as it creates a
// pipeline, and only a `var` stops it.
static void hide(Constants *pass, Builder *builder, Node **operand) {
  if (!pass->has_overrides) {
    *operand = build_let(builder, *operand, NULL);
  } else if ((*operand)->kind == NODE_LET) {
    make_variable(builder, *operand)->variable->hides_constant = true;
    set_static(pass, *operand, false);
  } else if (is_override(*operand)) {
    *operand = load_override(pass, builder, *operand);
  } else {
    *operand = load_hidden(builder, *operand, NULL);
  }
}

static void hide_hazards(Constants *pass, Builder *builder, Node *node) {
  bool sees_through = pass->has_overrides;
  if (node->kind == NODE_LET) {
    if (sees_through && is_static(pass, node->operands[0])) {
      set_static(pass, node, true);
    }
    return;
  }
  uint32_t hidden = hazard_of(pass, node);
  bool all_static =
      node->count && has_trait(node, IS_COMPUTED) &&
      !(node->kind == NODE_BUILTIN &&
        (builtins[node->op].source || builtins[node->op].effects));
  for (uint32_t i = 0; all_static && i < node->count; i++) {
    all_static = is_static(pass, node->operands[i]);
  }
  // What naga evaluates late leaves it with an invalid module if it takes a
  // composite apart.
  if (all_static && hidden == NO_INDEX && cannot_fail(node) &&
      !(sees_through && node->kind != NODE_CONSTRUCT &&
        !is_scalar(node->operands[0]->type))) {
    set_static(pass, node, true);
  } else if (hidden != NO_INDEX) {
    hide(pass, builder, &node->operands[hidden]);
  } else if (all_static) {
    // A literal reads best where it stands.
    uint32_t named = 0;
    while (named < node->count && node->operands[named]->kind != NODE_LET &&
           !is_override(node->operands[named])) {
      named++;
    }
    hide(pass, builder, &node->operands[named % node->count]);
  }
}

// SPIR-V leaves these results undefined; WGSL would reject the whole module.
static Node *legal_right_operand(Module *module, Operator op, Node *right) {
  Node *lanes[4] = {0};
  bool is_legal = true;
  for (uint32_t i = 0; i < right->type->count; i++) {
    uint32_t bits = constant_lane(right, i),
             legal = divides(op) ? bits + !bits : bits & 31;
    is_legal &= legal == bits;
    lanes[i] = constant_scalar(module, right->type->scalar, legal);
  }
  if (is_legal) {
    return right;
  }
  return is_scalar(right->type)
             ? lanes[0]
             : constant_composite(module, right->type, lanes);
}

// An index that is known to be out of range is moved into it.
static Node *legal_index(Builder *builder, const Type *composite, Node *index) {
  const Variable *length = composite->length;
  uint32_t count =
      composite->count && !length ? composite->count : LIMIT_WGSL_TYPE_SIZE;
  count = length && length->is_frozen ? likely_value(length)->bits : count;
  // naga also rejects an index that is constant behind a `let`.
  const Node *known = index;
  for (uint32_t i = 0; i < 16 && known->kind == NODE_LET; i++) {
    known = known->operands[0];
  }
  if (is_constant(known) && known->bits >= count) {
    return constant_u32(builder->module, 0);
  }
  // Whether this is in range depends on an override, so it must not be
  // constant.
  if (length && !length->is_frozen && is_constant(index) && index->bits) {
    return load_hidden(builder, index, "index");
  }
  return index;
}

static Node *spell_constant(Constants *pass, Builder *builder, const Node *user,
                            Node *constant) {
  if (constant->is_non_finite) {
    return spell_non_finite(builder, constant);
  }
  if (constant->name ||
      (constant->type->kind == TYPE_ARRAY && constant->count)) {
    return table_name(pass, constant);
  }
  bool may_be_flattened =
      user->kind == NODE_LET ||
      (user->kind == NODE_CONSTRUCT && user->type->kind == TYPE_VECTOR);
  return may_be_flattened ? spell_zero(pass->module, constant) : constant;
}

static void shape_node(Constants *pass, Function *function, Node *node) {
  Builder builder = builder_before(pass->module, function, node);
  Node **operands = node->operands;
  if (node->kind == NODE_ACCESS || node->kind == NODE_EXTRACT) {
    operands[1] = legal_index(&builder, operands[0]->type, operands[1]);
  } else if (checks_right_operand(node) && is_constant(operands[1])) {
    operands[1] = legal_right_operand(pass->module, node->op, operands[1]);
  }
  bool may_be_hazard = false;
  for (uint32_t i = 0; i < node->count; i++) {
    operands[i] = is_constant(operands[i])
                      ? spell_constant(pass, &builder, node, operands[i])
                      : operands[i];
    may_be_hazard |=
        is_static(pass, operands[i]) &&
        (!i || !is_constant(operands[i]) || node->kind == NODE_BUILTIN);
  }
  if (may_be_hazard) {
    hide_hazards(pass, &builder, node);
  }
}

// Most nodes have only values that are computed at run time, and indices in
// range.
HOT_INLINE bool needs_shaping(Constants *pass, const Node *node) {
  if (node->kind == NODE_ACCESS || node->kind == NODE_EXTRACT) {
    return !has_constant_index(node) || node->operands[0]->type->length ||
           is_static(pass, node->operands[0]);
  }
  for (uint32_t i = 0; i < node->count; i++) {
    if (is_static(pass, node->operands[i])) {
      return true;
    }
  }
  return false;
}

// The three sizes must have one type.
static void match_sizes(Module *module, Node **size) {
  bool has_unsigned = false;
  for (uint32_t i = 0; i < 3; i++) {
    has_unsigned |= !is_constant(size[i]) && !is_signed(size[i]->type);
  }
  for (uint32_t i = 0; has_unsigned && i < 3; i++) {
    if (!is_constant(size[i]) && is_signed(size[i]->type)) {
      Node *converted =
          new_node(module, NODE_CONVERT, type_scalar(TYPE_U32), 1);
      converted->operands[0] = size[i];
      size[i] = converted;
    }
  }
}

bool shape_constants(Module *module) {
  Constants pass = {.module = module, .has_overrides = has_overrides(module)};
  EACH_FUNCTION(function, module) {
    EACH_NODE(node, function) {
      if (needs_shaping(&pass, node)) {
        shape_node(&pass, function, node);
      }
    }
    if (function->entry && function->entry->stage == STAGE_COMPUTE) {
      match_sizes(module, function->entry->workgroup_size);
    }
  }
  return true;
}
