// Computes halves in floats, rounded after each operation. That is done where
// the target lacks f16, and wherever no operation would need rounding.
#include "lower/numbers.h"

Node *build_rounded_half(Builder *builder, Node *value) {
  if (value->type->kind == TYPE_MATRIX) {
    Node *columns[4] = {0};
    for (uint32_t i = 0; i < value->type->count; i++) {
      columns[i] =
          build_rounded_half(builder, build_extract_at(builder, value, i));
    }
    return build_construct(builder, value->type, value->type->count, columns);
  }
  return build_builtin(builder, BUILTIN_ROUND_TO_HALF, NODES(value));
}

// Whether a builtin gives a half if it is given halves.
static bool is_closed(Builtin builtin) {
  switch (builtin) {
  case BUILTIN_ABS:
  case BUILTIN_CEIL:
  case BUILTIN_CLAMP:
  case BUILTIN_FACE_FORWARD:
  case BUILTIN_FLOOR:
  case BUILTIN_MAX:
  case BUILTIN_MIN:
  case BUILTIN_ROUND:
  case BUILTIN_SIGN:
  case BUILTIN_STEP:
  case BUILTIN_SUBGROUP_MAX:
  case BUILTIN_SUBGROUP_MIN:
  case BUILTIN_TRANSPOSE:
  case BUILTIN_TRUNC:
    return true;
  default:
    return only_moves(builtin);
  }
}

static bool is_arithmetic(const Node *node) {
  return node->type->scalar == TYPE_F16 &&
         (node->kind == NODE_BINARY ||
          (node->kind == NODE_BUILTIN && !is_closed(node->op)));
}

// Whether a value of any type is known to be a half.
static bool is_half_already(const Node *value) {
  value = value->kind == NODE_EXTRACT ? value->operands[0] : value;
  return value->type->scalar == TYPE_BOOL ||
         is_call_of(value, BUILTIN_UNPACK_2X16_FLOAT) ||
         is_call_of(value, BUILTIN_ROUND_TO_HALF);
}

Node *lower_half(Builder *builder, const Node *node, const Type *type,
                 Node *const *operands) {
  if (is_call_of(node, BUILTIN_OPAQUE_HALF)) {
    return build_builtin(builder, BUILTIN_OPAQUE, NODES(operands[0]));
  }
  Node *result = lower_narrow(builder, node, type, operands);
  bool narrows = node->kind == NODE_CONVERT && node->type->scalar == TYPE_F16 &&
                 !is_half_already(operands[0]);
  return narrows || is_arithmetic(node) ? build_rounded_half(builder, result)
                                        : result;
}

static bool has_arithmetic(const Module *module) {
  EACH_FUNCTION(function, module) {
    EACH_NODE(node, function) {
      if (is_arithmetic(node)) {
        return true;
      }
    }
  }
  return false;
}

// Whether workgroup memory could pass the target's limit if its halves took
// four bytes each.
static bool needs_narrow_memory(const Module *module) {
  uint64_t size = 0;
  bool has_halves = false;
  for (uint32_t i = 0; i < module->variables.count; i++) {
    const Type *type = module->variables.items[i]->type;
    if (module->variables.items[i]->space == SPACE_WORKGROUP) {
      bool widens = type->forms & FORM_HALVES;
      size +=
          round_up(type_size(type) *
                       (type->length ? likely_value(type->length)->bits : 1) *
                       (widens ? 2 : 1),
                   16);
      has_halves |= widens;
    }
  }
  return has_halves &&
         size > target_limit(module->target, MAX_WORKGROUP_STORAGE);
}

bool lower_halves(Module *module) {
  if (target_has(module->target, FEATURE_BIT(F16)) &&
      (has_arithmetic(module) || needs_narrow_memory(module))) {
    return false;
  }
  change_types(module, FORM_HALVES);
  return true;
}
