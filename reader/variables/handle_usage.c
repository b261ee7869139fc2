// What the module does with each image, which decides its WGSL type.
//
// Runs before any function is read. Each image value is traced to its variable
// or parameter, and usage flows from parameters up to their arguments. Samplers
// need no such scan: lower_handles makes one for each way they are used.
#include "ast/settings.h"
#include "reader/variables/variables.h"

static void add_usage(Reader *reader, uint32_t source, uint32_t usage) {
  edit_notes(reader, id_of(reader, source))->usage |= usage;
}

void trace_handle(Reader *reader, Instruction instruction) {
  switch (instruction.opcode) {
  case SpvOpVariable:
  case SpvOpFunctionParameter: {
    uint32_t id = word(reader, instruction, 2);
    edit_notes(reader, id_of(reader, id))->image_source = id;
    break;
  }
  case SpvOpSampledImage:
  case SpvOpAccessChain:
  case SpvOpInBoundsAccessChain:
  case SpvOpPtrAccessChain:
  case SpvOpInBoundsPtrAccessChain:
  case SpvOpCopyObject:
  case SpvOpLoad:
  case SpvOpImage: {
    uint32_t source =
        notes_of(reader, word(reader, instruction, 3))->image_source;
    if (source) {
      edit_notes(reader, id_of(reader, instruction.words[2]))->image_source =
          source;
    }
    break;
  }
  default:
    break;
  }
}

static bool is_zero_id(Reader *reader, uint32_t id) {
  uint32_t offset = id_of(reader, id)->declaration;
  Instruction constant = instruction_at(reader, offset);
  return offset &&
         (constant.opcode == SpvOpConstantNull ||
          (constant.opcode == SpvOpConstant && !word(reader, constant, 3)));
}

static uint32_t implied_usage(Reader *reader, Instruction instruction) {
  switch (instruction.opcode) {
  case SpvOpImageSampleImplicitLod:
  case SpvOpImageSampleProjImplicitLod:
    return USE_READS | USE_SAMPLES |
           (instruction.count > 5 && instruction.words[5] ? USE_LEVELS : 0);
  case SpvOpImageSampleExplicitLod:
  case SpvOpImageSampleProjExplicitLod:
  case SpvOpImageGather:
    return USE_READS | USE_SAMPLES | USE_LEVELS;
  case SpvOpImageSampleDrefImplicitLod:
  case SpvOpImageSampleDrefExplicitLod:
  case SpvOpImageSampleProjDrefImplicitLod:
  case SpvOpImageSampleProjDrefExplicitLod:
  case SpvOpImageDrefGather:
    return USE_READS | USE_SAMPLES | USE_COMPARES;
  case SpvOpImageFetch: {
    bool has_level =
        instruction.count > 6 && instruction.words[5] & SpvImageOperandsLodMask;
    return USE_READS |
           (has_level && !is_zero_id(reader, instruction.words[6]) ? USE_LEVELS
                                                                   : 0);
  }
  case SpvOpImageRead:
    return USE_READS;
  case SpvOpImageWrite:
    return USE_WRITES;
  case SpvOpImageQuerySizeLod:
    return is_zero_id(reader, word(reader, instruction, 4)) ? 0 : USE_LEVELS;
  case SpvOpImageQueryLod:
  case SpvOpImageQueryLevels:
    return USE_LEVELS;
  default:
    return 0;
  }
}

static void merge_call(Reader *reader, Instruction call) {
  const SourceFunction *callee = function_of(reader, call.words[3]);
  uint32_t argument = 4;
  for (uint32_t offset = callee->start;
       offset < callee->entry->first && argument < call.count;) {
    Instruction parameter = instruction_at(reader, offset);
    offset += parameter.count;
    if (parameter.opcode == SpvOpFunctionParameter) {
      uint32_t source = notes_of(reader, call.words[argument++])->image_source;
      if (source) {
        add_usage(reader, source,
                  notes_of(reader, word(reader, parameter, 2))->usage);
      }
    }
  }
}

static void scan_instructions(Reader *reader, const SourceFunction *function) {
  for (uint32_t i = 0; i < function->image_uses.count; i++) {
    Instruction instruction =
        instruction_at(reader, function->image_uses.items[i]);
    uint32_t opcode = instruction.opcode;
    reader->has_handle_values |= opcode == SpvOpSelect;
    if (opcode > SpvOpImageQuerySamples || opcode == SpvOpVariable) {
      continue;
    }
    blame(reader, instruction);
    if (opcode == SpvOpFunctionCall) {
      merge_call(reader, instruction);
    } else if (opcode > SpvOpSampledImage && opcode != SpvOpImage) {
      uint32_t image =
                   word(reader, instruction, opcode == SpvOpImageWrite ? 1 : 3),
               source = notes_of(reader, image)->image_source;
      if (source) {
        add_usage(reader, source, implied_usage(reader, instruction));
      }
    } else {
      trace_handle(reader, instruction);
    }
  }
}

static void scan_callees_first(Reader *reader, SourceFunction *function,
                               uint32_t depth) {
  if (function->is_being_scanned) {
    blame(reader, instruction_at(reader, function->start));
    fail_invalid(reader, "a function calls itself");
  }
  if (depth > LIMIT_CALL_DEPTH) {
    fail(reader->context, FAIL_LIMIT, "calls nest more than %d deep",
         LIMIT_CALL_DEPTH);
  }
  if (!function->is_scanned) {
    function->is_being_scanned = true;
    for (uint32_t i = 0; i < function->callees.count; i++) {
      scan_callees_first(
          reader, function_of(reader, function->callees.items[i]), depth + 1);
    }
    scan_instructions(reader, function);
    function->is_being_scanned = false;
    function->is_scanned = true;
  }
}

void scan_handle_usage(Reader *reader, uint32_t function) {
  scan_callees_first(reader, function_of(reader, function), 0);
}

bool source_slot(Reader *reader, uint32_t variable, Slot *slot) {
  const Decoration *set =
      find_decoration(reader, variable, NO_INDEX, SpvDecorationDescriptorSet);
  const Decoration *binding =
      find_decoration(reader, variable, NO_INDEX, SpvDecorationBinding);
  *slot = (Slot){set ? set->value : 0, binding ? binding->value : 0};
  return binding && slot->group != NO_INDEX;
}

// Variables that one pipeline binds to one slot are the same image.
static uint32_t *slot_usage(Reader *reader, const Resource *resource) {
  const uintptr_t key[] = {resource->source.group, resource->source.binding,
                           (uintptr_t)resource->separated_by};
  void **entry =
      table_slot(reader->context, &reader->shared->slot_usage, key, sizeof key);
  if (!*entry) {
    *entry = NEW(reader->context, uint32_t);
  }
  return *entry;
}

// Looks at the declarations alone, since an unused one may be of any type.
static bool declares_image(Reader *reader, Instruction variable) {
  Instruction type = declaration_of(reader, variable.words[1], "a type");
  if (type.opcode == SpvOpTypePointer) {
    type = instruction_at(reader,
                          id_of(reader, word(reader, type, 3))->declaration);
  }
  if (type.opcode == SpvOpTypeArray || type.opcode == SpvOpTypeRuntimeArray) {
    type = instruction_at(reader,
                          id_of(reader, word(reader, type, 2))->declaration);
  }
  return type.opcode == SpvOpTypeImage || type.opcode == SpvOpTypeSampledImage;
}

// What options can know of a handle variable before it is read.
static Resource declared_resource(Reader *reader, uint32_t id, Slot slot) {
  Resource resource = {.source = slot};
  if (reader->module->matches) {
    Variable named = {0};
    name_variable(&named, name_of(reader, id_of(reader, id)));
    resource.name = named.hint;
    resource.full_name = named.source_name;
    resource.separated_by = find_separating_move(reader->module, &resource);
  }
  return resource;
}

void share_handle_usage(Reader *reader) {
  for (uint32_t i = 0; i < reader->handle_variables.count; i++) {
    Instruction variable =
        instruction_at(reader, reader->handle_variables.items[i]);
    Slot slot;
    blame(reader, variable);
    if (!source_slot(reader, variable.words[2], &slot)) {
      continue;
    }
    Resource resource = declared_resource(reader, variable.words[2], slot);
    declare_resource_names(reader->module, &resource);
    if (declares_image(reader, variable)) {
      if (!resource.separated_by) {
        *KEY_SLOT(reader, KEY_IMAGE_SLOT, slot.group, slot.binding) = reader;
      }
      if (reader->merges_usage) {
        *slot_usage(reader, &resource) |=
            notes_of(reader, variable.words[2])->usage;
      }
    }
  }
}

uint32_t handle_usage(Reader *reader, uint32_t variable) {
  Slot slot;
  if (reader->merges_usage && source_slot(reader, variable, &slot)) {
    Resource resource = declared_resource(reader, variable, slot);
    return *slot_usage(reader, &resource);
  }
  return notes_of(reader, variable)->usage;
}
