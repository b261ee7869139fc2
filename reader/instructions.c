// Sends each instruction of a block to the file for its family.
#include "reader/values.h"

Node *read_operation(Reader *reader, Instruction instruction) {
  uint32_t opcode = instruction.opcode;
  if ((opcode >= SpvOpVectorExtractDynamic && opcode <= SpvOpCompositeInsert) ||
      opcode == SpvOpSelect || opcode == SpvOpCopyLogical) {
    return read_composite(reader, instruction);
  }
  if (opcode >= SpvOpConvertFToU && opcode <= SpvOpBitcast) {
    return read_conversion(reader, instruction);
  }
  return read_arithmetic(reader, instruction);
}

static void read_extended(Reader *reader, Instruction instruction) {
  Instruction import = declaration_of(reader, word(reader, instruction, 3),
                                      "an instruction set");
  if (import.opcode != SpvOpExtInstImport) {
    fail_invalid(reader, "OpExtInst does not name an instruction set");
  }
  uint32_t set = id_of(reader, instruction.words[3])->instruction_set;
  if (set == SET_GLSL) {
    define_value(reader, instruction, read_glsl(reader, instruction));
  } else if (set == SET_UNKNOWN) {
    const char *name = read_string(reader, import, 2);
    fail(reader->context, FAIL_IMPOSSIBLE,
         "the instruction set '%s' has no translation to WGSL here",
         name ? name : "");
  }
}

static void read_copy(Reader *reader, Instruction instruction) {
  const Id *source = use_id(reader, word(reader, instruction, 3));
  SourceType *type = result_type(reader, instruction);
  if (type->opcode != source->type->opcode) {
    fail_invalid(reader, "a copy has another type than its operand");
  }
  if (type->opcode == SpvOpTypePointer || is_handle_type(type)) {
    Node *sampler = sampler_half(reader, source);
    set_sampler(reader, define(reader, instruction, source->node), sampler);
  } else {
    define_value(reader, instruction, operand(reader, instruction, 3).node);
  }
}

static void read_extract(Reader *reader, Instruction instruction) {
  uint32_t last = word(reader, instruction, max_u32(instruction.count - 1, 4));
  Node *composite = operand(reader, instruction, 3).node;
  for (uint32_t at = 4; at + 1 < instruction.count; at++) {
    composite =
        build_extract_at(&reader->builder, composite, instruction.words[at]);
  }
  if (composite->type->kind == TYPE_VECTOR &&
      !id_of(reader, instruction.words[2])->has_name) {
    define_lane(reader, instruction, composite, last);
  } else {
    define_value(reader, instruction,
                 build_extract_at(&reader->builder, composite, last));
  }
}

static void read_demote(Reader *reader) {
  build_node(&reader->builder, NODE_DISCARD, NULL, 0, NULL);
  if (reader->asks_helper || reader->retries_atomics) {
    build_store(&reader->builder, system_input(reader, SYSTEM_HELPER),
                constant_bool(reader->module, true));
  }
}

static void read_computation(Reader *reader, Instruction instruction) {
  Node *node = read_operation(reader, instruction);
  if (!node && (read_image_instruction(reader, instruction) ||
                read_synchronization(reader, instruction))) {
    return;
  }
  node = node ? node : read_subgroup(reader, instruction);
  if (!node) {
    fail_opcode(reader, instruction.opcode);
  }
  define_value(reader, instruction, node);
}

static void read_range(Reader *reader, uint32_t offset, uint32_t end) {
  while (offset < end) {
    Instruction instruction = instruction_at(reader, offset);
    reader->context->word = reader->first_word + offset;
    offset += instruction.count;
    if (reader->has_float_rules && read_strict_float(reader, instruction)) {
      continue;
    }
    switch (instruction.opcode) {
    case SpvOpNop:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge:
    case SpvOpAssumeTrueKHR:
    case OP_EXT_INST_WITH_FORWARD_REFS:
      break;
    case SpvOpVariable:
      read_local_variable(reader, instruction);
      break;
    case SpvOpLoad:
      read_load(reader, instruction);
      break;
    case SpvOpStore:
    case SpvOpCopyMemory:
      read_store(reader, instruction);
      break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
      read_access_chain(reader, instruction);
      break;
    case SpvOpArrayLength:
      read_array_length(reader, instruction);
      break;
    case SpvOpCompositeExtract:
      read_extract(reader, instruction);
      break;
    case SpvOpVectorShuffle:
      define_value(reader, instruction, read_shuffle(reader, instruction));
      break;
    case SpvOpFNegate:
    case SpvOpFAdd:
    case SpvOpFSub:
    case SpvOpFMul:
    case SpvOpFDiv:
      offset = read_componentwise(reader, instruction, end);
      break;
    case SpvOpUndef:
      define_zero(reader, instruction);
      break;
    case SpvOpExtInst:
      read_extended(reader, instruction);
      break;
    case SpvOpFunctionCall:
      read_call(reader, instruction);
      break;
    case SpvOpCopyObject:
    case SpvOpExpectKHR:
      read_copy(reader, instruction);
      break;
    case SpvOpDemoteToHelperInvocation:
      read_demote(reader);
      break;
    case SpvOpIsHelperInvocationEXT:
      define_value(
          reader, instruction,
          build_load(&reader->builder, system_input(reader, SYSTEM_HELPER)));
      break;
    case SpvOpPhi:
    case SpvOpLabel:
      fail_invalid(reader, "a block lacks its terminator, or has a phi after "
                           "other instructions");
    default:
      read_computation(reader, instruction);
    }
  }
}

static void read_one(Reader *reader, Instruction instruction) {
  uint32_t offset = offset_of(reader, instruction);
  read_range(reader, offset, offset + instruction.count);
}

void read_instructions(Reader *reader, uint32_t offset, uint32_t end) {
  if (!reader->module->skips_impossible) {
    read_range(reader, offset, end);
    return;
  }
  while (offset < end) {
    Instruction instruction = instruction_at(reader, offset);
    if (!try_reading(reader, read_one, instruction)) {
      try_reading(reader, define_unknown, instruction);
    }
    offset += instruction.count;
  }
}
