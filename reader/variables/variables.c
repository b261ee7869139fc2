// Module-scope variables. Resources and varyings have files of their own.
#include "reader/variables/variables.h"

// DXC and rust-gpu wrap a buffer's contents in a struct that the source lacks.
static bool is_wrapper(const Variable *buffer) {
  const Layout *layout = buffer->layout;
  if (!layout || layout->kind != LAYOUT_STRUCT || layout->count != 1 ||
      layout->offsets[0] || buffer->type->kind == TYPE_DESCRIPTORS) {
    return false;
  }
  const Member *member = &layout->type->structure->members[0];
  if (!member->source_name || strcmp(member->source_name, "__member0") == 0) {
    return member->type->kind == TYPE_ARRAY || member->type->structure;
  }
  return member->type->structure && buffer->hint &&
         strcmp(member->source_name, buffer->hint) == 0;
}

static Variable *unwrap(Reader *reader, Variable *buffer, SourceType *type) {
  Variable *wrapper = new_split(reader, buffer->space, type);
  buffer->layout = buffer->layout->members[0];
  set_type(reader->module, buffer, buffer->layout->type);
  split_of(reader, wrapper->node)->members[0] = buffer;
  return wrapper;
}

// Only the outermost array of a workgroup variable may be sized by an override.
static const Type *workgroup_type(Reader *reader, SourceType *type,
                                  const char *name) {
  if (type->opcode == SpvOpTypeArray) {
    const Type *element = value_type(reader, type->element);
    const char *hint =
        arena_join(reader->context, name ? name : "shared", "_length");
    Node *length = static_count(
        reader, static_value(reader, word(reader, type->declaration, 3)),
        type->declaration.words[3], hint);
    if (!is_constant(length)) {
      return type_override_array(&reader->module->types, element, 1,
                                 length->variable);
    }
  }
  if (find_decoration(reader, type->id, NO_INDEX, SpvDecorationBlock)) {
    fail_feature(reader->context, "workgroup blocks that alias each other");
  }
  return value_type(reader, type);
}

static Variable *read_unbound_variable(Reader *reader, Instruction instruction,
                                       SourceType *type, const char *name) {
  bool is_shared = instruction.words[3] == SpvStorageClassWorkgroup;
  const Type *value =
      is_shared ? workgroup_type(reader, type, name) : value_type(reader, type);
  if (!(value->length ? value->element : value)->is_constructible) {
    fail(reader->context,
         is_runtime_sized(value) || !value->depth ? FAIL_INVALID : FAIL_LIMIT,
         "outside buffers, a variable needs a type with a size and arrays of "
         "at most %d elements",
         LIMIT_WGSL_CONSTRUCTED);
  }
  Variable *variable = new_variable(
      reader->module, is_shared ? SPACE_WORKGROUP : SPACE_PRIVATE, value, NULL);
  if (instruction.count > 4 && is_shared) {
    if (declaration_of(reader, instruction.words[4], "a constant").opcode !=
        SpvOpConstantNull) {
      fail_invalid(reader,
                   "a workgroup variable can only be initialized to zero");
    }
  } else if (instruction.count > 4) {
    Node *initializer = static_value(reader, instruction.words[4]);
    expect_type(&reader->builder, initializer, value);
    // A double may turn out infinite as a float.
    if (is_constant(initializer) && !initializer->is_non_finite &&
        (!(value->forms & FORM_NUMBERS) || is_zero(initializer))) {
      variable->initializer = initializer;
    } else {
      PUSH(reader->context, reader->late_initializers,
           offset_of(reader, instruction));
    }
  }
  return variable;
}

SourceType *pointee_of(Reader *reader, Instruction variable) {
  const SourceType *pointer = result_type(reader, variable);
  if (pointer->opcode != SpvOpTypePointer) {
    fail_invalid(reader, "a variable's type is not a pointer");
  }
  return pointer->element;
}

static Node *read_global_variable(Reader *reader, Instruction instruction) {
  SourceType *type = pointee_of(reader, instruction);
  const Id *id = id_of(reader, instruction.words[2]);
  const char *name = name_of(reader, id);
  Variable *variable = NULL;
  switch (instruction.words[3]) {
  case SpvStorageClassInput:
  case SpvStorageClassOutput:
    variable = read_varying(reader, instruction.words[2],
                            instruction.words[3] == SpvStorageClassInput
                                ? SPACE_INPUT
                                : SPACE_OUTPUT,
                            type);
    break;
  case SpvStorageClassPrivate:
  case SpvStorageClassWorkgroup:
    variable = read_unbound_variable(reader, instruction, type, name);
    break;
  case SpvStorageClassUniformConstant:
  case SpvStorageClassUniform:
  case SpvStorageClassStorageBuffer:
  case SpvStorageClassPushConstant:
    variable = read_resource(reader, instruction, type, name);
    return (is_wrapper(variable) ? unwrap(reader, variable, type) : variable)
        ->node;
  default:
    fail(reader->context, FAIL_IMPOSSIBLE,
         "WebGPU does not have variables of storage class %u",
         instruction.words[3]);
  }
  name_variable(variable, name);
  return variable->node;
}

Id *read_variable(Reader *reader, uint32_t id) {
  Id *known = id_of(reader, id);
  if (known->stamp != STAMP_GLOBAL) {
    Instruction instruction = declaration_of(reader, id, "a variable");
    uint32_t user = reader->context->word;
    blame(reader, instruction);
    known->node = read_global_variable(reader, instruction);
    known->type = result_type(reader, instruction);
    known->stamp = STAMP_GLOBAL;
    reader->context->word = user;
  }
  return known;
}
