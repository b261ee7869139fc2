#include "ast/builder.h"
#include "util/half.h"

static uint64_t cut_to_width(const Type *type, uint64_t bits) {
  if (type->bits == 64) {
    return bits;
  }
  if (!is_integer(type) || type->bits == 32) {
    return (uint32_t)bits;
  }
  uint32_t sign = is_signed(type) ? 1U << (type->bits - 1) : 0;
  return (((uint32_t)bits & ((1U << type->bits) - 1)) ^ sign) - sign;
}

Node *constant_scalar(Module *module, TypeKind scalar, uint64_t bits) {
  Node *uncached = NULL, **slot = &uncached;
  if (bits < 16 && (scalar == TYPE_I32 || scalar == TYPE_U32)) {
    slot = &module->small_integers[scalar == TYPE_U32][bits];
  }
  if (!*slot) {
    const Type *type = type_scalar(scalar);
    bits = cut_to_width(type, bits);
    *slot = new_node(module, NODE_CONSTANT, type, 0);
    (*slot)->bits = (uint32_t)bits;
    (*slot)->high_bits = (uint32_t)(bits >> 32);
    (*slot)->is_non_finite =
        is_float(type) && type->bits < 64 && (bits & 0x7f800000) == 0x7f800000;
  }
  return *slot;
}

Node *constant_f32(Module *module, float value) {
  return constant_scalar(module, TYPE_F32, float_bits(value));
}

static uint64_t bits_of_float(TypeKind scalar, double value) {
  uint64_t bits = 0;
  if (scalar == TYPE_F64) {
    memcpy(&bits, &value, sizeof bits);
    return bits;
  }
  return float_bits(scalar == TYPE_F16 ? half_to_float(half_from_double(value))
                                       : (float)value);
}

Node *constant_float(Module *module, TypeKind scalar, double value) {
  return constant_scalar(module, scalar, bits_of_float(scalar, value));
}

Node *constant_zero(Module *module, const Type *type) {
  if (!type->is_constructible) {
    fail(module->context, FAIL_INVALID, "%s has no zero value",
         type_description(type));
  }
  return new_node(module, NODE_CONSTANT, type, 0);
}

Node *constant_composite(Module *module, const Type *type,
                         Node *const *children) {
  bool all_zero = true;
  for (uint32_t i = 0; i < type->count; i++) {
    all_zero &= is_zero(children[i]);
  }
  Node *node =
      new_node(module, NODE_CONSTANT, type, all_zero ? 0 : type->count);
  for (uint32_t i = 0; i < node->count; i++) {
    node->operands[i] = children[i];
    node->is_non_finite |= children[i]->is_non_finite;
  }
  return node;
}

Node *copy_constant(Module *module, const Node *constant, bool spells_zero) {
  Node *copy = new_node(module, NODE_CONSTANT, constant->type,
                        spells_zero ? constant->type->count : constant->count);
  for (uint32_t i = 0; i < copy->count; i++) {
    copy->operands[i] = constant_child(module, constant, i);
  }
  copy->payload = constant->payload;
  copy->is_non_finite = constant->is_non_finite;
  return copy;
}

Node *constant_splat(Module *module, const Type *type, uint64_t bits) {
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
                        is_float(type) ? bits_of_float(type->scalar, number)
                                       : (uint64_t)number);
}

Node *constant_child(Module *module, const Node *constant, uint32_t index) {
  return constant->count
             ? constant->operands[index]
             : constant_zero(module, type_child(constant->type, index));
}

bool is_splat_of(const Node *node, uint64_t bits) {
  bool same = is_constant(node) && is_scalar_or_vector(node->type);
  for (uint32_t i = 0; same && i < node->type->count; i++) {
    same = constant_bits(node, i) == bits;
  }
  return same;
}

double constant_value(const Node *constant, uint32_t lane) {
  const Type *type = constant->type;
  uint64_t bits = constant_bits(constant, lane);
  if (type->scalar == TYPE_F64) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
  }
  if (is_float(type)) {
    return float_from_bits((uint32_t)bits);
  }
  if (!is_signed(type)) {
    return (double)bits;
  }
  return type->bits == 64 ? (double)(int64_t)bits : (int32_t)bits;
}
