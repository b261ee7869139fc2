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
  return value_type(reader, type);
}

static Variable *read_workgroup_block(Reader *reader, uint32_t id,
                                      SourceType *type) {
  Layout *layout = explicit_layout(reader, type, id, &(Resource){0});
  if (is_runtime_sized(layout->type)) {
    fail_invalid(reader, "a workgroup block has no size");
  }
  Variable *variable =
      new_variable(reader->module, SPACE_WORKGROUP, layout->type, NULL);
  variable->layout = layout;
  variable->is_overlaid = true;
  return variable;
}

static Variable *read_unbound_variable(Reader *reader, Instruction instruction,
                                       SourceType *type, const char *name) {
  bool is_shared = instruction.words[3] == SpvStorageClassWorkgroup;
  if (is_shared && reader->has_workgroup_blocks) {
    return read_workgroup_block(reader, instruction.words[2], type);
  }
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
  if (instruction.opcode == OP_UNTYPED_VARIABLE) {
    return variable; // can only start as zero
  }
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
  uint32_t type = data_type_of(reader, variable),
           storage = word(reader, variable, 3);
  if (result_type(reader, variable)->opcode != SpvOpTypePointer) {
    fail_invalid(reader, "a variable's type is not a pointer");
  }
  bool is_buffer = storage == SpvStorageClassStorageBuffer ||
                   storage == SpvStorageClassUniform ||
                   storage == SpvStorageClassPushConstant;
  if (variable.opcode == OP_UNTYPED_VARIABLE &&
      storage == SpvStorageClassUniformConstant) {
    fail_opcode(reader, OP_TYPE_BUFFER);
  }
  if (variable.opcode == OP_UNTYPED_VARIABLE && !is_buffer &&
      (!type || storage != SpvStorageClassWorkgroup)) {
    fail_invalid(reader, "an untyped variable is neither a buffer nor "
                         "workgroup memory with a type");
  }
  return type || variable.opcode != OP_UNTYPED_VARIABLE ? type_of(reader, type)
                                                        : NULL;
}

static Node *read_global_variable(Reader *reader, Instruction instruction) {
  SourceType *type = pointee_of(reader, instruction);
  const Id *id = id_of(reader, instruction.words[2]);
  const char *name = name_of(reader, id);
  Variable *variable = NULL;
  check_decorations(reader, instruction.words[2]);
  if (type) {
    check_decorations(reader, type->id);
  }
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
    return (type && is_wrapper(variable) ? unwrap(reader, variable, type)
                                         : variable)
        ->node;
  default:
    fail_storage_class(reader, instruction.words[3]);
  }
  name_variable(variable, name);
  return variable->node;
}

Node *root_of_pointers(Reader *reader, uint32_t storage) {
  bool is_device = storage == SpvStorageClassPhysicalStorageBuffer,
       is_shared = storage == SpvStorageClassWorkgroup;
  if (!is_device && !is_shared && storage != SpvStorageClassStorageBuffer &&
      storage != SpvStorageClassUniform &&
      storage != SpvStorageClassPushConstant) {
    fail_invalid(
        reader,
        "only pointers to buffers and to workgroup memory can be values");
  }
  Node **root = &reader->anywhere[is_device ? 0 : 1 + is_shared];
  if (!*root) {
    Module *module = reader->module;
    Layout *words = layout_of_words(&module->types, 0);
    Variable *variable =
        new_variable(module, is_shared ? SPACE_WORKGROUP : SPACE_STORAGE,
                     words->type, is_device ? "heap" : "memory");
    variable->is_anywhere = true;
    variable->layout = words;
    variable->resource = new_setless_resource(
        module, is_device ? ROLE_ADDRESS_HEAP : ROLE_BUFFER, variable->hint);
    *root = variable->node;
  }
  return *root;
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
