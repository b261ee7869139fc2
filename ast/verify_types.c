// Whether each node has the operands that its kind takes, and the type that
// follows from them.
#include "ast/images.h"
#include "ast/verify.h"

static bool is_value(const Node *node) {
  return !is_reference(node) && node->type->kind != TYPE_VOID;
}

static bool all_values(const Node *node, uint32_t first) {
  for (uint32_t i = first; i < node->count; i++) {
    if (!is_value(node->operands[i])) {
      return false;
    }
  }
  return true;
}

static bool takes_values(const Node *node, uint32_t count) {
  return node->count == count && all_values(node, 0);
}

static bool is_index(const Node *node) {
  return is_value(node) &&
         (node->type->kind == TYPE_I32 || node->type->kind == TYPE_U32);
}

static bool picks_child(const Node *node) {
  if (node->count != 2 || !is_index(node->operands[1]) ||
      !(node->operands[0]->type->traits & TRAIT_INDEXED)) {
    return false;
  }
  const Type *base = node->operands[0]->type;
  if (base->structure) {
    return has_constant_index(node) &&
           node->type == type_child(base, node->operands[1]->bits);
  }
  return node->type == base->element;
}

static bool has_parts(const Node *node) {
  const Type *type = node->type;
  uint32_t children = 0;
  for (uint32_t i = 0; i < node->count; i++) {
    const Type *part = node->operands[i]->type;
    bool is_slice = type->kind == TYPE_VECTOR && part->kind == TYPE_VECTOR &&
                    part->scalar == type->scalar && !is_constant(node);
    if (!is_slice && (children >= type->count || part != type_child(type, i))) {
      return false;
    }
    children += is_slice ? part->count : 1;
  }
  return all_values(node, 0) && type->is_constructible &&
         (children == type->count ||
          (type->kind == TYPE_VECTOR && children == 1 && !is_constant(node)));
}

static bool is_valid_constant(const Node *node) {
  bool is_non_finite = is_scalar(node->type) && is_float(node->type) &&
                       node->type->bits < 64 &&
                       (node->bits & 0x7f800000) == 0x7f800000;
  for (uint32_t i = 0; i < node->count; i++) {
    is_non_finite |= node->operands[i]->is_non_finite;
    if (!is_constant(node->operands[i])) {
      return false;
    }
  }
  return node->is_non_finite == is_non_finite &&
         (node->count ? has_parts(node) : node->type->is_constructible);
}

static bool is_valid_swizzle(const Node *node) {
  bool is_valid = takes_values(node, 1) &&
                  node->operands[0]->type->kind == TYPE_VECTOR &&
                  node->type->kind == TYPE_VECTOR &&
                  node->type->scalar == node->operands[0]->type->scalar;
  for (uint32_t i = 0; is_valid && i < node->type->count; i++) {
    is_valid = swizzle_lane(node, i) < node->operands[0]->type->count;
  }
  return is_valid;
}

static bool is_valid_builtin(Module *module, const Node *node) {
  const Type *types[8];
  if (node->count > COUNT_OF(types) || node->op >= BUILTIN_COUNT) {
    return false;
  }
  // The letters of the parameters that are references.
  bool takes_reference =
      node->count && strchr("ALP", builtins[node->op].overloads[2]);
  for (uint32_t i = 0; i < node->count; i++) {
    types[i] = node->operands[i]->type;
  }
  return (!takes_reference || is_reference(node->operands[0])) &&
         all_values(node, takes_reference) &&
         node->type ==
             builtin_result(&module->types, node->op, types, node->count);
}

static bool is_valid_call(const Node *node) {
  const VariableList *parameters = &node->callee->parameters;
  bool is_valid = node->count == parameters->count &&
                  node->type == node->callee->result && !node->callee->entry;
  for (uint32_t i = 0; is_valid && i < node->count; i++) {
    const Node *argument = node->operands[i];
    is_valid = argument->type == parameters->items[i]->type &&
               (parameters->items[i]->space == SPACE_FUNCTION
                    ? argument->kind == NODE_VARIABLE &&
                          argument->variable->space == SPACE_FUNCTION
                    : is_value(argument) || argument->type == &type_handle);
  }
  return is_valid;
}

static bool is_valid_operation(Module *module, const Node *node,
                               NodeKind kind) {
  if (kind == NODE_BUILTIN) {
    return is_valid_builtin(module, node);
  }
  if (!takes_values(node, kind == NODE_BINARY ? 2 : 1) ||
      node->op >= OPERATOR_COUNT) {
    return false;
  }
  const Type *from = node->operands[0]->type, *type = node->type;
  switch (kind) {
  case NODE_UNARY:
    return type == unary_result(node->op, from);
  case NODE_BINARY:
    return type == binary_result(node->op, from, node->operands[1]->type);
  case NODE_CONVERT:
    return is_scalar_or_vector(from) && is_scalar_or_vector(type) &&
           from->count == type->count;
  case NODE_BITCAST:
    return is_scalar_or_vector(from) && is_scalar_or_vector(type) &&
           from->bits && from->bits * from->count == type->bits * type->count;
  default:
    return false;
  }
}

static bool is_valid_store(const Node *node) {
  return node->count == 2 && is_reference(node->operands[0]) &&
         is_value(node->operands[1]) &&
         node->operands[0]->type == node->operands[1]->type &&
         (root_of(node->operands[0])->is_written ||
          root_of(node->operands[0])->space == SPACE_FUNCTION);
}

static bool is_valid_atomic(const Node *node) {
  return node->count && is_reference(node->operands[0]) &&
         is_scalar(node->operands[0]->type) && all_values(node, 1) &&
         (node->op == BUILTIN_ATOMIC_LOAD ||
          root_of(node->operands[0])->is_written);
}

static bool is_valid_image(const Node *node) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < IMAGE_OPERAND_COUNT; i++) {
    count += node->image.operands >> i & 1;
  }
  return count == node->count && node->image.operands >> OPERAND_IMAGE & 1 &&
         node->op < IMAGE_OPERATION_COUNT &&
         root_of(node->operands[0])->space == SPACE_HANDLE;
}

static bool takes_condition(const Node *node) {
  return takes_values(node, 1) && node->operands[0]->type->kind == TYPE_BOOL;
}

static bool is_valid_statement(const Function *function, const Node *node) {
  switch (node->kind) {
  case NODE_STORE:
    return is_valid_store(node);
  case NODE_DECLARE:
    return node->count && node->operands[0]->kind == NODE_VARIABLE &&
           is_local(node->operands[0]->variable) &&
           (node->count == 1 || is_valid_store(node));
  case NODE_EVALUATE:
    return node->count == 1;
  case NODE_RETURN:
    return function->result->kind == TYPE_VOID
               ? !node->count
               : takes_values(node, 1) &&
                     node->operands[0]->type == function->result;
  case NODE_IF:
  case NODE_BREAK_IF:
    return takes_condition(node);
  case NODE_LOOP:
    return !node->count || takes_condition(node);
  case NODE_SWITCH:
    return takes_values(node, 1) && is_scalar(node->operands[0]->type) &&
           is_integer(node->operands[0]->type);
  default:
    return !node->count;
  }
}

static bool is_valid_value(Module *module, const Node *node) {
  switch (node->kind) {
  case NODE_CONSTANT:
    return is_valid_constant(node);
  case NODE_NAME:
  case NODE_VARIABLE:
    return node->variable->node == node && node->variable->type == node->type &&
           spaces[node->variable->space].is_memory ==
               (node->kind == NODE_VARIABLE);
  case NODE_ACCESS:
    return picks_child(node) &&
           (is_reference(node->operands[0]) ||
            node->operands[0]->type->kind == TYPE_DESCRIPTORS);
  case NODE_TEXEL:
    return node->count == 2 && node->operands[0]->type == &type_handle;
  case NODE_DEREFERENCE:
    return node->count == 2 && is_value(node->operands[1]) &&
           node->type == (node->layout ? node->layout->type : &type_handle) &&
           (node->operands[1]->type == type_vector(TYPE_U32, 2) ||
            node->operands[1]->type->kind == TYPE_U64);
  case NODE_ADDRESS:
    return node->count == 1 && (is_reference(node->operands[0]) ||
                                node->operands[0]->type == &type_handle);
  case NODE_VIEW:
    return node->count == 1 && node->operands[0]->type == &type_handle;
  case NODE_LOAD:
    return node->count == 1 && is_reference(node->operands[0]) &&
           node->type == node->operands[0]->type &&
           node->type->is_constructible;
  case NODE_EXTRACT:
    return picks_child(node) && is_value(node->operands[0]);
  case NODE_SWIZZLE:
    return is_valid_swizzle(node);
  case NODE_CONSTRUCT:
    return has_parts(node);
  case NODE_LET:
    return takes_values(node, 1) && node->type == node->operands[0]->type;
  case NODE_STRICT:
    return is_valid_operation(module, node, node->strict.kind);
  case NODE_IMAGE:
    return is_valid_image(node);
  case NODE_CALL:
    return is_valid_call(node);
  case NODE_ATOMIC:
    return is_valid_atomic(node);
  default:
    return is_valid_operation(module, node, node->kind);
  }
}

const char *verify_types(Module *module, const Function *function,
                         const Node *node) {
  bool is_valid = is_statement(node) ? node->type->kind == TYPE_VOID &&
                                           is_valid_statement(function, node)
                                     : is_valid_value(module, node);
  return is_valid ? NULL : "has the wrong type or operands";
}
