// Variables: local, private, workgroup, and the inputs and outputs of a stage.
#include "reader/values.h"

// The `note` of a variable that stands for its members, and is itself never
// used.
typedef struct Split {
  SourceType *type;
  Variable **members;
  Varying *varyings;
  uint32_t *builtins;
} Split;

static void apply_decoration(Reader *reader, const Decoration *decoration,
                             Varying *varying, uint32_t *builtin) {
  switch (decoration->kind) {
  case SpvDecorationBuiltIn:
    *builtin = decoration->value;
    break;
  case SpvDecorationLocation:
    varying->location = min_u32(decoration->value, LIMIT_LOCATIONS);
    break;
  case SpvDecorationComponent:
    varying->component = min_u32(decoration->value, 4);
    break;
  case SpvDecorationIndex:
    varying->blend_source = (uint8_t)min_u32(decoration->value, 2);
    break;
  case SpvDecorationFlat:
    varying->interpolation = INTERPOLATE_FLAT;
    break;
  case SpvDecorationNoPerspective:
    varying->interpolation =
        (uint8_t)max_u32(varying->interpolation, INTERPOLATE_LINEAR);
    break;
  case SpvDecorationCentroid:
    varying->sampling = (uint8_t)max_u32(varying->sampling, SAMPLING_CENTROID);
    break;
  case SpvDecorationSample:
    varying->sampling = SAMPLING_SAMPLE;
    break;
  case SpvDecorationInvariant:
    varying->is_invariant = true;
    break;
  case SpvDecorationPerVertexKHR:
  case SpvDecorationExplicitInterpAMD:
    fail_feature(reader, "barycentrics (per-vertex inputs)");
  default:
    break;
  }
}

static uint32_t location_count(Reader *reader, SourceType *type) {
  uint64_t count = 0;
  if (type->scalar.bits == 64) {
    fail_feature(reader, "64-bit inputs and outputs");
  }
  if (type->opcode == SpvOpTypeStruct) {
    for (uint32_t i = 0; i < type->count && count <= LIMIT_LOCATIONS; i++) {
      count += location_count(reader, type->members[i]);
    }
  } else if (is_array_type(type) || type->opcode == SpvOpTypeMatrix) {
    count = (uint64_t)value_type(reader, type)->count *
            location_count(reader, type->element);
  }
  return count > LIMIT_LOCATIONS ? LIMIT_LOCATIONS + 1
                                 : max_u32((uint32_t)count, 1);
}

static Variable *new_varying(Reader *reader, Space space, SourceType *type,
                             Varying *varying, uint32_t builtin) {
  if (builtin != NO_INDEX) {
    varying->system = (uint8_t)system_value_of(builtin);
    if (!varying->system) {
      fail_builtin(reader, builtin);
    }
  } else if (varying->location == NO_INDEX) {
    fail_invalid(reader,
                 "an input or output has neither a Location nor a BuiltIn");
  } else if (varying->location + location_count(reader, type) >
             LIMIT_LOCATIONS) {
    fail(reader->context, FAIL_LIMIT,
         "an input or output has a location of %d or more", LIMIT_LOCATIONS);
  }
  // WGSL has @invariant only for the position. Other outputs come out alike in
  // every pipeline if no arithmetic can be rearranged.
  if (varying->is_invariant && !varying->system && space == SPACE_OUTPUT) {
    make_floats_precise(reader);
  }
  Variable *variable =
      new_variable(reader->module, space, value_type(reader, type), NULL);
  variable->varying = varying;
  return variable;
}

static Variable *new_split(Reader *reader, Space space, SourceType *type) {
  Variable *variable =
      new_variable(reader->module, space, value_type(reader, type), NULL);
  Split *split = variable->note = NEW(reader->context, Split);
  split->type = type;
  split->members = NEW_ARRAY(reader->context, Variable *, type->count);
  return variable;
}

static Variable *read_interface_block(Reader *reader, Space space,
                                      SourceType *type, Varying whole) {
  Variable *variable = new_split(reader, space, type);
  Split *split = variable->note;
  split->varyings = NEW_ARRAY(reader->context, Varying, type->count);
  split->builtins = NEW_ARRAY(reader->context, uint32_t, type->count);
  for (uint32_t i = 0; i < type->count; i++) {
    split->varyings[i] = whole;
    split->varyings[i].location = split->builtins[i] = NO_INDEX;
  }
  for (const Decoration *each = notes_of(reader, type->id)->decorations; each;
       each = each->next) {
    if (each->member < type->count) {
      apply_decoration(reader, each, &split->varyings[each->member],
                       &split->builtins[each->member]);
    }
  }
  for (uint32_t i = 0, next = whole.location; i < type->count; i++) {
    uint32_t *location = &split->varyings[i].location;
    *location = *location == NO_INDEX ? next : *location;
    next = *location == NO_INDEX
               ? NO_INDEX
               : *location + location_count(reader, type->members[i]);
  }
  return variable;
}

static void read_member_interpolation(Reader *reader, SourceType *block,
                                      Varying *whole) {
  const Split *split =
      read_interface_block(reader, SPACE_INPUT, block, *whole)->note;
  uint32_t count = location_count(reader, block), at = 0;
  Varying *members = NEW_ARRAY(reader->context, Varying, count);
  for (uint32_t i = 0; i < block->count && at < count; i++) {
    if (split->builtins[i] != NO_INDEX ||
        split->varyings[i].location != whole->location + at ||
        split->varyings[i].component) {
      fail_invalid(reader, "a member of an array of blocks has a BuiltIn, "
                           "Location or Component of its own");
    }
    for (uint32_t end =
             min_u32(at + location_count(reader, block->members[i]), count);
         at < end; at++) {
      members[at] = split->varyings[i];
    }
  }
  whole->members = members;
  whole->member_count = count;
}

static Variable *read_varying(Reader *reader, uint32_t id, Space space,
                              SourceType *type) {
  Varying *varying = NEW(reader->context, Varying);
  uint32_t builtin = varying->location = NO_INDEX;
  for (const Decoration *each = notes_of(reader, id)->decorations; each;
       each = each->next) {
    apply_decoration(reader, each, varying, &builtin);
  }
  if (type->opcode == SpvOpTypeStruct && type->count) {
    return read_interface_block(reader, space, type, *varying);
  }
  SourceType *element = type;
  while (is_array_type(element)) {
    element = element->element;
  }
  if (element->opcode == SpvOpTypeStruct && element->count) {
    read_member_interpolation(reader, element, varying);
  }
  // A demotion must change what every later read sees.
  if (builtin == SpvBuiltInHelperInvocation && space == SPACE_INPUT) {
    return system_input(reader, SYSTEM_HELPER)->variable;
  }
  return new_varying(reader, space, type, varying, builtin);
}

Node *split_member(Reader *reader, Node *reference, uint32_t index) {
  const Variable *whole = reference->variable;
  Split *split = whole->note;
  if (index >= split->type->count) {
    fail_invalid(reader, "a struct has no such member");
  }
  if (!split->members[index]) {
    Variable *member =
        new_varying(reader, whole->space, split->type->members[index],
                    &split->varyings[index], split->builtins[index]);
    name_variable(member, whole->type->structure->members[index].source_name);
    member->word = whole->word;
    split->members[index] = member;
  }
  return split->members[index]->node;
}

void list_varyings(Reader *reader, uint32_t id, VariableList *list) {
  const Decoration *builtin =
      find_decoration(reader, id, NO_INDEX, SpvDecorationBuiltIn);
  if (builtin && !system_value_of(builtin->value)) {
    return; // refused only if it is used
  }
  Node *reference = use_id(reader, id)->node;
  if (!is_split(reference)) {
    PUSH(reader->context, *list, reference->variable);
    return;
  }
  const Split *split = reference->variable->note;
  for (uint32_t i = 0; i < split->type->count; i++) {
    if (split->builtins[i] == NO_INDEX ||
        split->builtins[i] == SpvBuiltInPosition) {
      PUSH(reader->context, *list,
           split_member(reader, reference, i)->variable);
    }
  }
}

Node *system_input(Reader *reader, SystemValue system) {
  if (!reader->system_inputs[system]) {
    const SystemValueInfo *info = &system_values[system];
    Variable *variable =
        new_variable(reader->module, SPACE_INPUT,
                     type_vector(info->scalar, max_u32(info->count, 1)), NULL);
    variable->varying = NEW(reader->context, Varying);
    variable->varying->system = (uint8_t)system;
    variable->is_temporary = true;
    reader->system_inputs[system] = variable;
  }
  return reader->system_inputs[system]->node;
}

// DXC and rust-gpu wrap a buffer's contents in a struct that the source lacks.
static bool is_wrapper(const Variable *buffer) {
  const Layout *layout = buffer->layout;
  if (!layout || layout->kind != LAYOUT_STRUCT || layout->count != 1 ||
      layout->offsets[0] || buffer->resource->array_size) {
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
  buffer->node->type = buffer->type = buffer->layout->type;
  ((Split *)wrapper->note)->members[0] = buffer;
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
    fail_feature(reader, "workgroup blocks that alias each other");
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
    if (is_constant(initializer) && !(initializer->flags & NODE_NON_FINITE)) {
      variable->initializer = initializer;
    } else {
      PUSH(reader->context, reader->late_initializers,
           offset_of(reader, instruction));
    }
  }
  return variable;
}

static SourceType *pointee_of(Reader *reader, Instruction variable) {
  const SourceType *pointer = result_type(reader, variable);
  if (pointer->opcode != SpvOpTypePointer) {
    fail_invalid(reader, "a variable's type is not a pointer");
  }
  return pointer->element;
}

Node *read_global_variable(Reader *reader, Instruction instruction) {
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

void read_local_variable(Reader *reader, Instruction instruction) {
  const Type *type = value_type(reader, pointee_of(reader, instruction));
  Variable *variable =
      new_local(reader->module, reader->builder.function, type, NULL);
  name_variable(variable,
                name_of(reader, define(reader, instruction, variable->node)));
  if (instruction.count > 4) {
    build_store(&reader->builder, variable->node,
                operand(reader, instruction, 4).node);
  }
}

static bool is_never_negative(const Node *array) {
  bool never = is_constant(array);
  for (uint32_t i = 0; never && i < array->count; i++) {
    never = array->operands[i]->bits < 0x7f800000;
  }
  return never;
}

// A zero needs no store, so a builtin that gets nothing else stays undeclared.
static void initialize(Reader *reader, Node *reference, Node *value) {
  if (is_constant(value) && !value->count && !value->bits) {
    return;
  }
  if (!is_split(reference)) {
    store_reference(reader, reference, value);
    return;
  }
  expect_type(&reader->builder, value, reference->type);
  const uint32_t *member_builtins =
      ((const Split *)reference->variable->note)->builtins;
  for (uint32_t i = 0; i < value->type->count; i++) {
    Node *member = build_extract_at(&reader->builder, value, i);
    bool culls_nothing = member_builtins &&
                         member_builtins[i] == SpvBuiltInCullDistance &&
                         is_never_negative(member);
    if ((!is_constant(member) || member->count || member->bits) &&
        !culls_nothing) {
      store_reference(reader, split_member(reader, reference, i), member);
    }
  }
}

void initialize_variable(Reader *reader, Instruction declaration) {
  blame(reader, declaration);
  Node *reference = use_id(reader, declaration.words[2])->node;
  initialize(reader, reference, operand(reader, declaration, 4).node);
}
