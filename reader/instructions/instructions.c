// Sends each instruction of a block to the file for its family.
#include <spirv/unified1/GLSL.std.450.h>

#include "reader/instructions/instructions.h"

// Operands start at word `first`.
HOT_INLINE void read_operation(Reader *reader, Instruction instruction,
                               uint32_t first, uint32_t opcode, uint32_t count,
                               Node *(*translate)(const Operation *)) {
  SourceType *type = result_type(reader, instruction);
  Node *few[4], **operands = count <= COUNT_OF(few)
                                 ? few
                                 : NEW_ARRAY(reader->context, Node *, count);
  for (uint32_t i = 0; i < count; i++) {
    operands[i] = operand(reader, instruction, first + i);
  }
  Operation operation = {&reader->builder,
                         opcode,
                         value_type(reader, type),
                         operands,
                         count,
                         instruction.words + first + count,
                         instruction.count - first - count};
  define_value_as(reader, instruction, type, translate(&operation));
}

static void read_computation(Reader *reader, Instruction instruction) {
  uint32_t opcode = instruction.opcode;
  if (is_operation(opcode)) {
    word(reader, instruction, 2);
    read_operation(reader, instruction, 3, opcode,
                   count_operands(opcode, instruction.count - 3),
                   translate_operation);
  } else if (!read_image_instruction(reader, instruction) &&
             !read_synchronization(reader, instruction) &&
             !read_subgroup(reader, instruction) &&
             !read_pointer_instruction(reader, instruction)) {
    fail_opcode(reader, opcode);
  }
}

// These two are a third of all instructions, so they go the short way.
HOT_INLINE void read_component(Reader *reader, Instruction instruction) {
  Node *vector =
      instruction.count == 5 ? operand(reader, instruction, 3) : NULL;
  if (vector && vector->type->kind == TYPE_VECTOR &&
      instruction.words[4] < vector->type->count) {
    define_value_as(
        reader, instruction, result_type(reader, instruction),
        build_extract_at(&reader->builder, vector, instruction.words[4]));
  } else {
    read_computation(reader, instruction);
  }
}

HOT_INLINE void read_float_operator(Reader *reader, Instruction instruction,
                                    Operator op) {
  Node *left = operand(reader, instruction, 3),
       *right = operand(reader, instruction, 4);
  define_value_as(reader, instruction, result_type(reader, instruction),
                  build_binary(&reader->builder, op, left, right));
}

static void read_glsl(Reader *reader, Instruction instruction) {
  uint32_t number = word(reader, instruction, 4);
  word(reader, instruction, 5);
  if (number >= GLSLstd450InterpolateAtCentroid &&
      number <= GLSLstd450InterpolateAtOffset) {
    require_approximation(reader->module, ALLOW_INTERPOLATE_AT,
                          "the shader uses InterpolateAt, which WGSL lacks");
    define_value(
        reader, instruction,
        load_reference(reader, pointer_operand(reader, instruction, 5)));
  } else if (number == GLSLstd450Modf || number == GLSLstd450Frexp) {
    Node *parts[2], *reference = pointer_operand(reader, instruction, 6);
    translate_two_parts(&reader->builder,
                        number == GLSLstd450Modf ? BUILTIN_MODF : BUILTIN_FREXP,
                        operand(reader, instruction, 5), parts);
    store_reference(reader, reference,
                    as_result(&reader->builder, parts[1], reference->type));
    define_value(reader, instruction, parts[0]);
  } else {
    read_operation(reader, instruction, 5, number,
                   min_u32(instruction.count - 5, 4), translate_glsl);
  }
}

static void read_extended(Reader *reader, Instruction instruction) {
  Instruction import = declaration_of(reader, word(reader, instruction, 3),
                                      "an instruction set");
  if (import.opcode != SpvOpExtInstImport) {
    fail_invalid(reader, "OpExtInst does not name an instruction set");
  }
  uint32_t set = id_of(reader, instruction.words[3])->instruction_set;
  if (set == SET_GLSL) {
    read_glsl(reader, instruction);
  } else if (set == SET_TRINARY) {
    word(reader, instruction, 7);
    read_operation(reader, instruction, 5, instruction.words[4], 3,
                   translate_trinary);
  } else if (set == SET_UNKNOWN) {
    const char *name = read_string(reader, import, 2);
    fail(reader->context, FAIL_IMPOSSIBLE,
         "the instruction set '%s' is not supported", name ? name : "");
  }
}

static void read_copy(Reader *reader, Instruction instruction) {
  const Id *source = use_id(reader, word(reader, instruction, 3));
  SourceType *type = result_type(reader, instruction);
  if (type->opcode != source->type->opcode) {
    fail_invalid(reader, "a copy has another type than its operand");
  }
  if (is_pointer_or_handle(type)) {
    Node *sampler = sampler_half(reader, source);
    set_sampler(reader, define(reader, instruction, source->node), sampler);
  } else {
    define_value(reader, instruction, operand(reader, instruction, 3));
  }
}

static void read_range(Reader *reader, uint32_t offset, uint32_t end) {
  while (offset < end) {
    Instruction instruction = instruction_at(reader, offset);
    reader->context->word = reader->first_word + offset;
    offset += instruction.count;
    if (reader->has_float_rules) {
      reader->builder.floats = float_rules_of(reader, instruction);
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
    case OP_UNTYPED_VARIABLE:
      fail_unsupported(reader->context, "an untyped variable in a function");
    case SpvOpLoad:
      read_load(reader, instruction);
      break;
    case SpvOpStore:
      read_store(reader, instruction);
      break;
    case SpvOpCopyMemory:
      read_copy_memory(reader, instruction);
      break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
      read_access_chain(reader, instruction);
      break;
    case SpvOpCompositeExtract:
      read_component(reader, instruction);
      break;
    case SpvOpFAdd:
      read_float_operator(reader, instruction, OP_ADD);
      break;
    case SpvOpFMul:
      read_float_operator(reader, instruction, OP_MULTIPLY);
      break;
    case SpvOpArrayLength:
      read_array_length(reader, instruction);
      break;
    case SpvOpUndef:
    case OP_POISON:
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
    case OP_FREEZE:
      read_copy(reader, instruction);
      break;
    case SpvOpDemoteToHelperInvocation:
      build_statement(&reader->builder, NODE_DEMOTE);
      break;
    case SpvOpIsHelperInvocationEXT:
      define_value(reader, instruction,
                   build_load(&reader->builder,
                              system_input(reader->module, SYSTEM_HELPER)));
      break;
    case SpvOpPhi:
    case SpvOpLabel:
      fail_invalid(reader, "a block lacks its terminator, or has a phi after "
                           "other instructions");
    default:
      read_computation(reader, instruction);
    }
  }
  reader->builder.floats = (FloatRules){0};
}

static void read_one(Reader *reader, Instruction instruction) {
  uint32_t offset = offset_of(reader, instruction);
  read_range(reader, offset, offset + instruction.count);
}

// Gives a skipped instruction's result some value, if its type has values.
static void define_unknown(Reader *reader, Instruction instruction) {
  SourceType *type = result_type(reader, instruction);
  if (type->opcode >= SpvOpTypeBool && type->opcode <= SpvOpTypeStruct &&
      !is_handle_type(type)) {
    const Variable *unknown =
        new_local(reader->module, reader->builder.function,
                  value_type(reader, type), NULL);
    define_value(reader, instruction,
                 build_load(&reader->builder, unknown->node));
  }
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
