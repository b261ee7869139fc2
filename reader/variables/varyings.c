// The inputs and outputs of a stage.
#include "reader/variables/variables.h"

static void apply_decoration(const Decoration *decoration, Varying *varying,
                             uint32_t *builtin) {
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
    varying->interpolation = varying->interpolation == INTERPOLATE_FLAT
                                 ? INTERPOLATE_FLAT
                                 : INTERPOLATE_LINEAR;
    break;
  case SpvDecorationCentroid:
    varying->sampling = varying->sampling == SAMPLING_SAMPLE
                            ? SAMPLING_SAMPLE
                            : SAMPLING_CENTROID;
    break;
  case SpvDecorationSample:
    varying->sampling = SAMPLING_SAMPLE;
    break;
  case SpvDecorationInvariant:
    varying->is_invariant = true;
    break;
  default:
    break;
  }
}

static uint32_t location_count(Reader *reader, SourceType *type) {
  uint64_t count = 0;
  if (type->scalar.bits == 64 && type->opcode == SpvOpTypeVector) {
    return type->count > 2 ? 2 : 1;
  }
  if (type->opcode == SpvOpTypeStruct) {
    for (uint32_t i = 0; i < type->count && count <= LIMIT_LOCATIONS; i++) {
      count += location_count(reader, type->members[i]);
    }
  } else if (is_array_type(type) || type->opcode == SpvOpTypeMatrix) {
    count = (uint64_t)value_type(reader, type)->count *
            location_count(reader, type->element);
  } else {
    return 1;
  }
  return count > LIMIT_LOCATIONS ? LIMIT_LOCATIONS + 1 : (uint32_t)count;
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
    reader->has_float_rules = reader->has_invariant_output = true;
  }
  Variable *variable =
      new_variable(reader->module, space, value_type(reader, type), NULL);
  variable->varying = varying;
  return variable;
}

Variable *new_split(Reader *reader, Space space, SourceType *type) {
  Variable *variable =
      new_variable(reader->module, space, value_type(reader, type), NULL);
  Split *split = NEW(reader->context, Split);
  AT(reader->context, reader->splits, variable) = split;
  split->type = type;
  split->members = NEW_ARRAY(reader->context, Variable *, type->count);
  return variable;
}

static Variable *read_interface_block(Reader *reader, Space space,
                                      SourceType *type, Varying whole) {
  check_decorations(reader, type->id);
  Variable *variable = new_split(reader, space, type);
  Split *split = split_of(reader, variable->node);
  split->varyings = NEW_ARRAY(reader->context, Varying, type->count);
  split->builtins = NEW_ARRAY(reader->context, uint32_t, type->count);
  for (uint32_t i = 0; i < type->count; i++) {
    split->varyings[i] = whole;
    split->varyings[i].location = split->builtins[i] = NO_INDEX;
  }
  for (const Decoration *each = notes_of(reader, type->id)->decorations; each;
       each = each->next) {
    if (each->member < type->count) {
      apply_decoration(each, &split->varyings[each->member],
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
  const Split *split = split_of(
      reader, read_interface_block(reader, SPACE_INPUT, block, *whole)->node);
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
  whole->members = count ? members : NULL;
  whole->member_count = count;
}

Variable *read_varying(Reader *reader, uint32_t id, Space space,
                       SourceType *type) {
  Varying *varying = NEW(reader->context, Varying);
  uint32_t builtin = varying->location = NO_INDEX;
  for (const Decoration *each = notes_of(reader, id)->decorations; each;
       each = each->next) {
    apply_decoration(each, varying, &builtin);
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
    return system_input(reader->module, SYSTEM_HELPER)->variable;
  }
  return new_varying(reader, space, type, varying, builtin);
}

Node *split_member(Reader *reader, Node *reference, uint32_t index) {
  const Variable *whole = reference->variable;
  Split *split = split_of(reader, reference);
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
