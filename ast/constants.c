#include "ast/builder.h"
#include "util/half.h"

Node *new_constant(Module *module, const Type *type, uint32_t count) {
  Node *node = new_node(module, NODE_CONSTANT, type, count);
  node->flags = (needs_declaration(type) ? NODE_NAMES_GLOBAL : 0) |
                (type->kind == TYPE_ARRAY && count ? NODE_TABLE : 0);
  return node;
}

Node *constant_scalar(Module *module, TypeKind scalar, uint32_t bits) {
  Node *uncached = NULL, **slot = &uncached;
  if (bits < 16 && (scalar == TYPE_I32 || scalar == TYPE_U32)) {
    slot = &module->small_integers[scalar == TYPE_U32][bits];
  }
  if (!*slot) {
    *slot = new_constant(module, type_scalar(scalar), 0);
    (*slot)->bits = bits;
    if (scalar >= TYPE_F32 && (bits & 0x7f800000) == 0x7f800000) {
      (*slot)->flags |= NODE_NON_FINITE;
    }
  }
  return *slot;
}

Node *constant_f32(Module *module, float value) {
  return constant_scalar(module, TYPE_F32, float_bits(value));
}

Node *constant_zero(Module *module, const Type *type) {
  if (!type->is_constructible) {
    fail(module->context, FAIL_INVALID, "%s has no zero value",
         type_description(type));
  }
  return new_constant(module, type, 0);
}

Node *constant_composite(Module *module, const Type *type,
                         Node *const *children) {
  bool is_zero = true;
  for (uint32_t i = 0; i < type->count; i++) {
    is_zero &= !children[i]->count && !children[i]->bits;
  }
  Node *node = new_constant(module, type, is_zero ? 0 : type->count);
  for (uint32_t i = 0; i < node->count; i++) {
    node->operands[i] = children[i];
    node->flags |= children[i]->flags & NODE_NON_FINITE;
  }
  return node;
}

Node *constant_splat(Module *module, const Type *type, uint32_t bits) {
  Node *scalar = constant_scalar(module, type->scalar, bits);
  return type->count == 1
             ? scalar
             : constant_composite(module, type,
                                  (Node *[]){scalar, scalar, scalar, scalar});
}

Node *constant_number(Module *module, const Type *type, int32_t number) {
  if (!is_scalar_or_vector(type)) {
    fail(module->context, FAIL_INVALID, "expected a scalar or vector, found %s",
         type_description(type));
  }
  if (type->scalar == TYPE_BOOL) {
    number = number != 0;
  }
  return constant_splat(module, type,
                        is_float(type) ? float_bits((float)number)
                                       : (uint32_t)number);
}

Node *constant_child(Module *module, const Node *constant, uint32_t index) {
  return constant->count
             ? constant->operands[index]
             : constant_zero(module, type_child(constant->type, index));
}

bool is_splat_of(const Node *node, uint32_t bits) {
  bool same = is_constant(node) && is_scalar_or_vector(node->type);
  for (uint32_t i = 0; same && i < node->type->count; i++) {
    same = constant_lane(node, i) == bits;
  }
  return same;
}
