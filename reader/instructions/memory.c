// Local variables, loads, stores and access chains.
#include "ast/images.h"
#include "reader/instructions/instructions.h"
#include "util/half.h"

static void expect_memory(Reader *reader, const Node *reference) {
  const Variable *root = root_of(reference);
  if (root->space == SPACE_HANDLE) {
    fail_invalid(reader,
                 "a null pointer, an image or a sampler is used as memory");
  }
}

void fix_length(Reader *reader, Node *reference) {
  Variable *length = reference->type->length;
  if (length) {
    Node *expression = AT(reader->context, reader->derived_from, length);
    uint32_t count =
        freeze(reader, expression ? expression : length->node)->bits;
    set_type(reader->module, reference->variable,
             type_array(&reader->module->types, reference->type->element,
                        max_u32(count, 1)));
  }
}

// Whether a load or store of it needs none of the care that follows.
HOT_INLINE bool is_plain_memory(const Node *reference) {
  return spaces[root_of(reference)->space].is_own;
}

Node *load_reference(Reader *reader, Node *reference) {
  expect_memory(reader, reference);
  fix_length(reader, reference);
  if (!split_of(reader, reference)) {
    return build_load(&reader->builder, reference);
  }
  Node **members = NEW_ARRAY(reader->context, Node *, reference->type->count);
  for (uint32_t i = 0; i < reference->type->count; i++) {
    members[i] =
        build_load(&reader->builder, split_member(reader, reference, i));
  }
  return build_construct(&reader->builder, reference->type,
                         reference->type->count, members);
}

void store_reference(Reader *reader, Node *reference, Node *value) {
  expect_memory(reader, reference);
  fix_length(reader, reference);
  if (split_of(reader, reference)) {
    expect_type(&reader->builder, value, reference->type);
    for (uint32_t i = 0; i < value->type->count; i++) {
      store_reference(reader, split_member(reader, reference, i),
                      build_extract_at(&reader->builder, value, i));
    }
    return;
  }
  const Variable *root = root_of(reference);
  if (root->space == SPACE_INPUT || root->space == SPACE_UNIFORM ||
      (root->resource && root->resource->role == ROLE_PUSH_CONSTANTS)) {
    fail_invalid(reader, "a store goes to read-only memory");
  }
  if (root->space == SPACE_OUTPUT &&
      root->varying->system == SYSTEM_POINT_SIZE &&
      !is_splat_of(value, float_bits(1))) {
    require_points(reader->module, ALLOW_POINT_SIZE, "sets PointSize");
  }
  build_store(&reader->builder, reference, value);
}

static Node *access_reference(Reader *reader, Node *reference, Node *index) {
  if (split_of(reader, reference)) {
    return split_member(reader, reference,
                        is_constant(index) ? index->bits : NO_INDEX);
  }
  return reference == reader->no_handle
             ? reference
             : build_access(&reader->builder, reference, index);
}

// An index that leaves a heap must not wrap around into it.
static Node *resized_index(Reader *reader, const Node *reference, Node *index) {
  Builder *builder = &reader->builder;
  if (is_integer(index->type) && index->type->bits == 64 &&
      is_heap(root_of(reference))) {
    index = build_convert(builder, TYPE_U64, index);
    index = build_builtin(
        builder, BUILTIN_MIN,
        NODES(index, constant_splat(reader->module, index->type, UINT32_MAX)));
  }
  return as_index(builder, index);
}

void read_access_chain(Reader *reader, Instruction instruction) {
  uint32_t opcode = instruction.opcode;
  bool is_untyped = opcode > SpvOpInBoundsPtrAccessChain;
  SourceType *base =
      is_untyped ? type_of(reader, word(reader, instruction, 3)) : NULL;
  Node *reference = base ? typed_reference(reader, instruction, 4, base)
                         : pointer_operand(reader, instruction, 3);
  uint32_t at = 4 + is_untyped;
  if (opcode == SpvOpPtrAccessChain || opcode == SpvOpInBoundsPtrAccessChain ||
      opcode == OP_UNTYPED_PTR_ACCESS_CHAIN ||
      opcode == OP_UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN) {
    SourceType *pointer = id_of(reader, instruction.words[at - 1])->type;
    reference = step_pointer(reader, pointer,
                             base ? base : pointee_type(reader, pointer),
                             reference, operand(reader, instruction, at));
    at++;
  }
  for (; at < instruction.count; at++) {
    Node *index = operand(reader, instruction, at);
    reference = access_reference(reader, reference,
                                 index->type->bits == 32
                                     ? index
                                     : resized_index(reader, reference, index));
  }
  SourceType *type = result_type(reader, instruction);
  if (type->opcode != SpvOpTypePointer) {
    fail_invalid(reader, "an access chain's type is not a pointer");
  }
  define_as(reader, instruction, type, reference);
}

// The Vulkan memory model says on each access what Coherent and Volatile say on
// a buffer.
void note_memory_operands(Instruction instruction, uint32_t at,
                          const Node *reference) {
  uint32_t mask = at < instruction.count ? instruction.words[at] : 0;
  Resource *resource = mask ? root_of(reference)->resource : NULL;
  if (resource) {
    resource->is_volatile |= (mask & SpvMemoryAccessVolatileMask) != 0;
    resource->is_coherent |= (mask & (SpvMemoryAccessNonPrivatePointerMask |
                                      SpvMemoryAccessVolatileMask)) != 0;
  }
}

// Most pointers are typed.
HOT_INLINE Node *reference_to(Reader *reader, Instruction instruction,
                              uint32_t index, SourceType *type) {
  Node *reference = pointer_operand(reader, instruction, index);
  return reader->has_untyped_pointers
             ? typed_reference(reader, instruction, index, type)
             : reference;
}

void read_load(Reader *reader, Instruction instruction) {
  SourceType *type = result_type(reader, instruction);
  Node *reference = reference_to(reader, instruction, 3, type);
  if (is_handle_type(type) && root_of(reference)->space == SPACE_HANDLE) {
    // Keeps the binding of a handle that is loaded and then never used.
    Variable *handle =
        reference->kind == NODE_NAME ? reference->variable : NULL;
    if (handle && handle->resource && handle->type == &type_handle &&
        !is_texel_buffer(handle) &&
        !AT(reader->context, reader->is_binding_kept, handle)) {
      AT(reader->context, reader->is_binding_kept, handle) = true;
      build_let(&reader->builder, reference, NULL)->is_kept = true;
    }
    define(reader, instruction, reference);
    return;
  }
  note_memory_operands(instruction, 4, reference);
  define_value_as(
      reader, instruction, type,
      is_plain_memory(reference)
          ? build_load(&reader->builder, reference)
          : load_reference(reader, aligned_reference(reader, reference)));
}

void read_store(Reader *reader, Instruction instruction) {
  Node *value = operand(reader, instruction, 2);
  Node *reference = reference_to(reader, instruction, 1,
                                 id_of(reader, instruction.words[2])->type);
  if (is_plain_memory(reference)) {
    build_store(&reader->builder, reference, value);
  } else {
    note_memory_operands(instruction, 3, reference);
    store_reference(reader, aligned_reference(reader, reference), value);
  }
}

void read_copy_memory(Reader *reader, Instruction instruction) {
  SourceType *type = NULL;
  for (uint32_t i = 1; i <= 2; i++) {
    pointer_operand(reader, instruction, i);
    type =
        type ? type
             : pointee_type(reader, id_of(reader, instruction.words[i])->type);
  }
  if (!type) {
    fail_invalid(reader, "a copy between untyped pointers has no size");
  }
  uint32_t second = source_operands(instruction, 3);
  Node *source = aligned_reference(reader,
                                   reference_to(reader, instruction, 2, type)),
       *target = aligned_reference(reader,
                                   reference_to(reader, instruction, 1, type));
  note_memory_operands(instruction, second, source);
  note_memory_operands(instruction, 3, target);
  store_reference(reader, target, load_reference(reader, source));
}

void read_array_length(Reader *reader, Instruction instruction) {
  bool is_untyped = instruction.opcode == OP_UNTYPED_ARRAY_LENGTH;
  Node *block =
      is_untyped
          ? typed_reference(reader, instruction, 4,
                            type_of(reader, word(reader, instruction, 3)))
          : pointer_operand(reader, instruction, 3);
  Node *array = access_reference(
      reader, block,
      constant_u32(reader->module, word(reader, instruction, 4 + is_untyped)));
  Node *length =
      build_builtin(&reader->builder, BUILTIN_ARRAY_LENGTH, NODES(array));
  define_value(reader, instruction,
               as_result(&reader->builder, length,
                         value_type(reader, result_type(reader, instruction))));
}

void read_local_variable(Reader *reader, Instruction instruction) {
  SourceType *pointee = pointee_of(reader, instruction);
  if (!pointee) {
    fail_invalid(reader, "a local variable has no data type");
  }
  const Type *type = value_type(reader, pointee);
  Variable *variable =
      new_local(reader->module, reader->builder.function, type, NULL);
  name_variable(variable,
                name_of(reader, define(reader, instruction, variable->node)));
  if (instruction.count > 4) {
    build_store(&reader->builder, variable->node,
                operand(reader, instruction, 4));
  }
}
