// One pass over the words: checks the framing, and notes where each
// declaration, decoration, function and block is. Interprets nothing else.
#include "reader/index/index.h"

enum { GENERATOR_SLANG = 40, MOST_DENSE_IDS = 1 << 20 };

void fail_invalid(Reader *reader, const char *problem) {
  fail(reader->context, FAIL_INVALID, "%s", problem);
}

void fail_short(Reader *reader, Instruction instruction) {
  fail(reader->context, FAIL_INVALID,
       "an instruction with opcode %u lacks an operand", instruction.opcode);
}

// Ids beyond the module's own size go in a table, so a huge bound costs
// nothing.
Id *sparse_id(Reader *reader, uint32_t id) {
  if (!id || id >= reader->bound) {
    fail(reader->context, FAIL_INVALID, "id %%%u is outside the module's bound",
         id);
  }
  void **slot = KEY_SLOT(reader, KEY_ID, id);
  if (!*slot) {
    *slot = NEW(reader->context, Id);
  }
  return *slot;
}

Instruction declaration_of(Reader *reader, uint32_t id, const char *expected) {
  uint32_t offset = id_of(reader, id)->declaration;
  if (!offset) {
    fail(reader->context, FAIL_INVALID,
         "expected %s, but %%%u is not defined here", expected, id);
  }
  return instruction_at(reader, offset);
}

Label *declared_label(Reader *reader, uint32_t id) {
  if (declaration_of(reader, id, "a block").opcode != SpvOpLabel) {
    fail(reader->context, FAIL_INVALID, "expected a block, found %%%u", id);
  }
  return id_of(reader, id)->label;
}

SourceFunction *function_of(Reader *reader, uint32_t id) {
  if (declaration_of(reader, id, "a function").opcode != SpvOpFunction ||
      !id_of(reader, id)->function->entry) {
    fail(reader->context, FAIL_INVALID, "%%%u is not a function with a body",
         id);
  }
  return id_of(reader, id)->function;
}

Notes *edit_notes(Reader *reader, Id *id) {
  if (!id->notes) {
    id->notes = reader->notes.count;
    PUSH(reader->context, reader->notes, (Notes){0});
  }
  return &reader->notes.items[id->notes];
}

const Decoration *find_decoration(Reader *reader, uint32_t id, uint32_t member,
                                  uint32_t kind) {
  const Decoration *decoration = notes_of(reader, id)->decorations;
  while (decoration &&
         (decoration->kind != kind || decoration->member != member)) {
    decoration = decoration->next;
  }
  return decoration;
}

static void decorate(Reader *reader, uint32_t target, Decoration decoration) {
  Notes *notes = edit_notes(reader, id_of(reader, target));
  Decoration *copy = arena_reserve(reader->context, sizeof *copy);
  *copy = decoration;
  copy->next = notes->decorations;
  notes->decorations = copy;
  if (decoration.kind == SpvDecorationBuiltIn) {
    reader->workgroup_size = decoration.value == SpvBuiltInWorkgroupSize
                                 ? target
                                 : reader->workgroup_size;
  }
  reader->has_float_rules |= decoration.kind == SpvDecorationNoContraction ||
                             decoration.kind == SpvDecorationFPRoundingMode ||
                             decoration.kind == SpvDecorationFPFastMathMode;
  reader->has_storage |= decoration.kind == SpvDecorationBufferBlock;
  reader->indexes_non_uniformly |= decoration.kind == SpvDecorationNonUniform;
}

static void decode_decoration(Reader *reader, Instruction instruction,
                              bool of_member) {
  uint32_t at = of_member ? 3 : 2, kind = word(reader, instruction, at);
  if (kind != SpvDecorationRelaxedPrecision && kind != DECORATION_MEMBER_NAME) {
    decorate(reader, instruction.words[1],
             (Decoration){
                 NULL, kind, of_member ? instruction.words[2] : NO_INDEX,
                 at + 1 < instruction.count ? instruction.words[at + 1] : 0});
  }
}

static void decode_group(Reader *reader, Instruction instruction,
                         bool of_members) {
  const Decoration *group =
      notes_of(reader, word(reader, instruction, 1))->decorations;
  for (uint32_t at = 2; at < instruction.count; at += of_members ? 2 : 1) {
    uint32_t member = of_members ? word(reader, instruction, at + 1) : NO_INDEX;
    for (const Decoration *each = group; each; each = each->next) {
      decorate(reader, instruction.words[at],
               (Decoration){NULL, each->kind, member, each->value});
    }
  }
}

HOT_INLINE Id *declare(Reader *reader, Instruction instruction, uint32_t at) {
  Id *id = id_of(reader, word(reader, instruction, at));
  if (id->declaration) {
    fail(reader->context, FAIL_INVALID, "id %%%u is defined twice",
         instruction.words[at]);
  }
  id->declaration = offset_of(reader, instruction);
  return id;
}

static void decode_import(Reader *reader, Instruction instruction) {
  char name[32];
  copy_string(instruction, 2, name, sizeof name);
  bool is_ignored =
      strncmp(name, "NonSemantic.", 12) == 0 || strstr(name, "DebugInfo");
  uint32_t set = is_ignored ? SET_IGNORED : SET_UNKNOWN;
  set = strcmp(name, "SPV_AMD_shader_trinary_minmax") == 0 ? SET_TRINARY : set;
  declare(reader, instruction, 1)->instruction_set =
      strcmp(name, "GLSL.std.450") == 0 ? SET_GLSL : set;
}

uint32_t data_type_of(Reader *reader, Instruction variable) {
  if (variable.opcode == OP_UNTYPED_VARIABLE) {
    return variable.count > 4 ? variable.words[4] : 0;
  }
  Instruction pointer =
      declaration_of(reader, word(reader, variable, 1), "a type");
  if (pointer.opcode != SpvOpTypePointer) {
    fail_invalid(reader, "a variable's type is not a pointer");
  }
  return word(reader, pointer, 3);
}

static void decode_variable(Reader *reader, Instruction instruction) {
  declare(reader, instruction, 2);
  uint32_t storage = word(reader, instruction, 3);
  if (storage == SpvStorageClassUniformConstant &&
      instruction.opcode == SpvOpVariable) {
    PUSH(reader->context, reader->handle_variables,
         offset_of(reader, instruction));
  }
  reader->has_storage |= storage == SpvStorageClassStorageBuffer;
  if (storage == SpvStorageClassWorkgroup) {
    uint32_t type = data_type_of(reader, instruction);
    reader->has_workgroup_blocks |=
        type && find_decoration(reader, type, NO_INDEX, SpvDecorationBlock);
  }
}

// Types of extensions are declared too, so that using one names the feature.
static bool declares_type(uint32_t opcode) {
  return (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePipe) ||
         opcode == SpvOpTypeRayQueryKHR ||
         opcode == SpvOpTypeAccelerationStructureKHR ||
         opcode == SpvOpTypeCooperativeMatrixNV || opcode == OP_TYPE_TENSOR ||
         opcode == OP_TYPE_UNTYPED_POINTER ||
         opcode == OP_TYPE_COOPERATIVE_MATRIX ||
         opcode == OP_TYPE_COOPERATIVE_VECTOR || opcode == OP_TYPE_BUFFER ||
         opcode == OP_TYPE_NODE_PAYLOADS || opcode == OP_TYPE_HIT_OBJECT_NV ||
         opcode == OP_TYPE_HIT_OBJECT || opcode == OP_TYPE_TENSOR_LAYOUT ||
         opcode == OP_TYPE_TENSOR_VIEW;
}

static bool is_image_type(Reader *reader, uint32_t id) {
  return id - 1 < reader->dense_count && reader->ids[id - 1].holds_image;
}

static void decode_type(Reader *reader, Instruction type) {
  Id *id = declare(reader, type, 1);
  switch (type.opcode) {
  case SpvOpTypeImage:
    reader->has_storage |= word(reader, type, 7) == 2;
    id->holds_image = true;
    break;
  case SpvOpTypeSampler:
  case SpvOpTypeSampledImage:
    id->holds_image = true;
    break;
  case SpvOpTypeArray:
    id->holds_image = is_image_type(reader, word(reader, type, 2));
    break;
  case SpvOpTypePointer:
    id->holds_image = word(reader, type, 2) == SpvStorageClassUniformConstant;
    reader->has_handle_values |=
        !id->holds_image && is_image_type(reader, word(reader, type, 3));
    reader->has_storage |=
        type.words[2] == SpvStorageClassPhysicalStorageBuffer;
    break;
  case OP_TYPE_UNTYPED_POINTER:
    reader->has_untyped_pointers = true;
    reader->has_storage |=
        word(reader, type, 2) == SpvStorageClassPhysicalStorageBuffer;
    break;
  case SpvOpTypeFunction:
  case SpvOpTypeStruct:
    for (uint32_t i = 2;
         i < type.count && (i == 2 || type.opcode == SpvOpTypeStruct); i++) {
      reader->has_handle_values |= is_image_type(reader, type.words[i]);
    }
    break;
  default:
    break;
  }
}

static void decode_global(Reader *reader, Instruction instruction) {
  uint32_t offset = offset_of(reader, instruction);
  switch (instruction.opcode) {
  case SpvOpName: {
    Id *id = id_of(reader, word(reader, instruction, 1));
    id->has_name = true;
    edit_notes(reader, id)->name = offset;
    break;
  }
  case SpvOpMemberName:
    decorate(reader, word(reader, instruction, 1),
             (Decoration){NULL, DECORATION_MEMBER_NAME,
                          word(reader, instruction, 2), offset});
    break;
  case SpvOpDecorate:
  case SpvOpMemberDecorate:
    decode_decoration(reader, instruction,
                      instruction.opcode == SpvOpMemberDecorate);
    break;
  case SpvOpGroupDecorate:
  case SpvOpGroupMemberDecorate:
    decode_group(reader, instruction,
                 instruction.opcode == SpvOpGroupMemberDecorate);
    break;
  case SpvOpExtInstImport:
    decode_import(reader, instruction);
    break;
  case SpvOpEntryPoint:
    PUSH(reader->context, reader->entry_points, offset);
    break;
  case SpvOpExecutionMode:
  case SpvOpExecutionModeId:
    PUSH(reader->context, reader->modes, offset);
    reader->has_derivative_groups |=
        word(reader, instruction, 2) ==
            SpvExecutionModeDerivativeGroupQuadsNV ||
        instruction.words[2] == SpvExecutionModeDerivativeGroupLinearNV;
    break;
  case SpvOpVariable:
  case OP_UNTYPED_VARIABLE:
    decode_variable(reader, instruction);
    break;
  case SpvOpSpecConstantTrue:
  case SpvOpSpecConstantFalse:
  case SpvOpSpecConstant:
    PUSH(reader->context, reader->spec_constants, offset);
    declare(reader, instruction, 2);
    break;
  default:
    if (declares_type(instruction.opcode)) {
      decode_type(reader, instruction);
    } else if ((instruction.opcode >= SpvOpConstantTrue &&
                instruction.opcode <= SpvOpSpecConstantOp) ||
               instruction.opcode == SpvOpUndef ||
               instruction.opcode == OP_POISON ||
               instruction.opcode == OP_CONSTANT_SIZE_OF ||
               instruction.opcode == OP_CONSTANT_DATA ||
               instruction.opcode == OP_SPEC_CONSTANT_DATA ||
               instruction.opcode == OP_CONSTANT_REPLICATE ||
               instruction.opcode == OP_SPEC_CONSTANT_REPLICATE) {
      declare(reader, instruction, 2);
    }
  }
}

HOT_INLINE Instruction framed_instruction(Reader *reader, uint32_t offset) {
  Instruction instruction = instruction_at(reader, offset);
  reader->context->word = reader->first_word + offset;
  if (!instruction.count) {
    fail_invalid(reader, "an instruction has a length of 0");
  }
  if (instruction.count > reader->word_count - offset) {
    fail_invalid(reader,
                 "the file is truncated: it ends inside an instruction");
  }
  return instruction;
}

static bool ends_block(uint32_t opcode) {
  return (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable) ||
         opcode == SpvOpTerminateInvocation || opcode == OP_ABORT;
}

static Label *decode_label(Reader *reader, Instruction instruction) {
  Label *label = NEW(reader->context, Label);
  declare(reader, instruction, 1)->label = label;
  label->id = instruction.words[1];
  label->first = label->body =
      offset_of(reader, instruction) + instruction.count;
  return label;
}

// Counts each block's ways in, apart from switch headers.
static void count_predecessors(Reader *reader, const WordList *branches) {
  for (uint32_t i = 0; i < branches->count; i++) {
    Instruction branch = instruction_at(reader, branches->items[i]);
    blame(reader, branch);
    bool is_plain = branch.opcode == SpvOpBranch;
    uint32_t first = word(reader, branch, is_plain ? 1 : 2),
             second = word(reader, branch, is_plain ? 1 : 3);
    declared_label(reader, first)->predecessors++;
    declared_label(reader, second)->predecessors += first != second;
  }
}

// Returns the offset of the next instruction that does more than compute. Notes
// those on the way that may use an image, or have one for their result.
static uint32_t skip_computations(Reader *reader, SourceFunction *function,
                                  uint32_t offset) {
  const bool has_handles = reader->handle_variables.count;
  const uint32_t *words = reader->words, end = reader->word_count;
  for (uint32_t count = 0; offset < end; offset += count) {
    uint32_t opcode = words[offset] & 0xffff;
    count = words[offset] >> 16;
    if (opcode <= SpvOpFunctionCall || opcode >= SpvOpAtomicLoad || count < 2 ||
        count > end - offset) {
      break;
    }
    uint32_t type = words[offset + 1] - 1;
    if (has_handles &&
        (type >= reader->dense_count || reader->ids[type].holds_image ||
         (opcode >= SpvOpSampledImage && opcode <= SpvOpImageQuerySamples))) {
      PUSH(reader->context, function->image_uses, offset);
    }
  }
  return offset;
}

// Whether WGSL may need a loop for such an atomic.
static bool may_need_retries(uint32_t opcode) {
  return opcode == SpvOpAtomicCompareExchange ||
         opcode == SpvOpAtomicCompareExchangeWeak ||
         (opcode >= SpvOpAtomicSMin && opcode <= SpvOpAtomicUMax) ||
         opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT ||
         opcode == SpvOpAtomicFMaxEXT;
}

// Returns the offset after the function.
static uint32_t decode_function(Reader *reader, Instruction header,
                                WordList *branches) {
  SourceFunction *function = NEW(reader->context, SourceFunction);
  declare(reader, header, 2)->function = function;
  function->start = offset_of(reader, header);
  Label *label = NULL;
  for (uint32_t offset = function->start + header.count;
       (offset = skip_computations(reader, function, offset)) <
       reader->word_count;) {
    Instruction instruction = framed_instruction(reader, offset);
    uint32_t opcode = instruction.opcode;
    if (reader->handle_variables.count &&
        (opcode == SpvOpFunctionCall || opcode == SpvOpFunctionParameter)) {
      PUSH(reader->context, function->image_uses, offset);
    }
    if (opcode == SpvOpFunctionEnd) {
      function->end = offset;
      return offset + instruction.count;
    }
    if (opcode == SpvOpLabel) {
      label = decode_label(reader, instruction);
      function->entry = function->entry ? function->entry : label;
    } else if (opcode == SpvOpFunctionCall) {
      PUSH(reader->context, function->callees, word(reader, instruction, 3));
    } else if (label && opcode == SpvOpPhi) {
      label->body = offset + instruction.count;
      reader->has_handle_values |=
          is_image_type(reader, word(reader, instruction, 1));
    } else if (label &&
               (opcode == SpvOpLoopMerge || opcode == SpvOpSelectionMerge)) {
      label->merge = offset;
    } else if (label && ends_block(opcode)) {
      label->last = offset;
      label = NULL;
      if (opcode == SpvOpBranch || opcode == SpvOpBranchConditional) {
        PUSH(reader->context, *branches, offset);
      }
    } else {
      reader->retries_atomics |= may_need_retries(opcode);
    }
    offset += instruction.count;
  }
  blame(reader, header);
  fail_invalid(reader, "the file is truncated: it ends inside a function");
}

static void decode_header(Reader *reader) {
  uint32_t version = reader->words[1];
  if (version >> 16 != 1 || (version >> 8 & 0xff) > 6) {
    fail(reader->context, FAIL_INVALID,
         "SPIR-V version %u.%u is not one of 1.0 to 1.6", version >> 16,
         version >> 8 & 0xff);
  }
  reader->is_slang = reader->words[2] >> 16 == GENERATOR_SLANG;
  reader->bound = reader->words[3];
  if (reader->bound > LIMIT_ID_BOUND) {
    fail(reader->context, FAIL_LIMIT, "the id bound %u is above %d",
         reader->bound, LIMIT_ID_BOUND);
  }
  reader->dense_count =
      min_u32(max_u32(reader->bound, 1) - 1,
              min_u32(reader->word_count / 3 + 512, MOST_DENSE_IDS));
  reader->ids = NEW_ARRAY(reader->context, Id, reader->dense_count);
  reader->notes.capacity = 64 + reader->dense_count / 8;
  reader->notes.items =
      arena_reserve(reader->context, reader->notes.capacity * sizeof(Notes));
  reader->notes.items[reader->notes.count++] = (Notes){0};
}

Reader *decode(Module *module, Shared *shared, const Binary *binary,
               uint32_t input) {
  Reader *reader = NEW(module->context, Reader);
  reader->module = reader->builder.module = module;
  reader->context = module->context;
  reader->shared = shared;
  reader->words = binary->words;
  reader->word_count = binary->word_count;
  reader->context->word = reader->first_word = binary->first_word;
  reader->input = input;
  reader->stamp = 1;
  enter_label(reader, NULL);
  decode_header(reader);
  WordList branches = {0};
  uint32_t end = reader->word_count;
  while (end > 5 && !reader->words[end - 1]) {
    end--; // padding, unless the last instruction takes it
  }
  for (uint32_t offset = 5; offset < end;) {
    Instruction instruction = framed_instruction(reader, offset);
    if (instruction.opcode == SpvOpFunction) {
      offset = decode_function(reader, instruction, &branches);
    } else {
      decode_global(reader, instruction);
      offset += instruction.count;
    }
  }
  count_predecessors(reader, &branches);
  reader->context->word = reader->first_word;
  return reader;
}
