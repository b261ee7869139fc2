// NoContraction, rounding modes, and the modes for denormals and NaNs.
#include <spirv/unified1/GLSL.std.450.h>

#include "reader/instructions/instructions.h"

enum {
  ALLOWS_FUSING = 0x30000, // AllowContract and AllowReassoc
  ASSUMES_ORDINARY = SpvFPFastMathModeNotNaNMask | SpvFPFastMathModeNotInfMask |
                     SpvFPFastMathModeNSZMask,
};

static FloatModes *modes_of_width(Reader *reader, uint32_t bits) {
  return &reader->floats[min_u32(bits / 32, 2)];
}

static void apply_fast_math(FloatModes *modes, uint32_t mask) {
  mask |= mask & SpvFPFastMathModeFastMask ? UINT32_MAX : 0;
  modes->rules.is_precise = (mask & ALLOWS_FUSING) != ALLOWS_FUSING;
  modes->keeps_special_values = (mask & ASSUMES_ORDINARY) != ASSUMES_ORDINARY;
}

// Entry points share functions, so each gets the strictest rules of any.
bool read_float_mode(Reader *reader, Instruction mode) {
  uint32_t kind = mode.words[2];
  if (kind == MODE_FAST_MATH_DEFAULT) {
    FloatModes own = {0},
               *modes = modes_of_width(
                   reader, type_of(reader, word(reader, mode, 3))->scalar.bits);
    apply_fast_math(
        &own,
        freeze(reader, static_value(reader, word(reader, mode, 4)))->bits);
    modes->rules.is_precise |= own.rules.is_precise;
    modes->keeps_special_values |= own.keeps_special_values;
  } else if (kind == SpvExecutionModeDenormPreserve ||
             kind == SpvExecutionModeDenormFlushToZero) {
    modes_of_width(reader, word(reader, mode, 3))->fixes_denormals = true;
  } else if (kind == SpvExecutionModeSignedZeroInfNanPreserve) {
    modes_of_width(reader, word(reader, mode, 3))->keeps_special_values = true;
  } else if (kind == SpvExecutionModeRoundingModeRTE ||
             kind == SpvExecutionModeRoundingModeRTZ) {
    FloatModes *modes = modes_of_width(reader, word(reader, mode, 3));
    Rounding rounding =
        kind == SpvExecutionModeRoundingModeRTE ? ROUND_TO_EVEN : ROUND_TO_ZERO;
    if (modes->rules.rounding && modes->rules.rounding != rounding) {
      require_approximation(reader->module, ALLOW_FLOAT_MODES,
                            "the entry points ask for different rounding "
                            "modes; --entry-point picks one");
    }
    modes->rules.rounding = rounding;
  } else {
    return false;
  }
  return reader->has_float_rules = true;
}

static FloatModes modes_of(Reader *reader, Instruction instruction,
                           uint32_t bits) {
  FloatModes modes = *modes_of_width(reader, bits);
  bool has_no_contraction = false;
  for (const Decoration *each =
           notes_of(reader, word(reader, instruction, 2))->decorations;
       each; each = each->next) {
    if (each->kind == SpvDecorationFPFastMathMode) {
      apply_fast_math(&modes, each->value);
    } else if (each->kind == SpvDecorationFPRoundingMode) {
      if (each->value != SpvFPRoundingModeRTE &&
          each->value != SpvFPRoundingModeRTZ) {
        fail_invalid(reader, "Vulkan rounds only to even or toward zero");
      }
      modes.rules.rounding =
          each->value == SpvFPRoundingModeRTE ? ROUND_TO_EVEN : ROUND_TO_ZERO;
    }
    has_no_contraction |= each->kind == SpvDecorationNoContraction;
  }
  modes.rules.is_precise |= has_no_contraction || reader->has_invariant_output;
  return modes;
}

typedef enum FloatUse {
  FLOAT_UNUSED,
  FLOAT_EXAMINED, // the result needs no rounding
  FLOAT_CONVERTED,
  FLOAT_COMPUTED,
} FloatUse;

static FloatUse use_of_glsl(uint32_t number) {
  switch (number) {
  case GLSLstd450Round:
  case GLSLstd450RoundEven:
  case GLSLstd450Trunc:
  case GLSLstd450FAbs:
  case GLSLstd450FSign:
  case GLSLstd450Floor:
  case GLSLstd450Ceil:
  case GLSLstd450FMin:
  case GLSLstd450FMax:
  case GLSLstd450FClamp:
  case GLSLstd450Step:
  case GLSLstd450NMin:
  case GLSLstd450NMax:
  case GLSLstd450NClamp:
  case GLSLstd450UnpackHalf2x16:
    return FLOAT_EXAMINED;
  default:
    return FLOAT_COMPUTED;
  }
}

static FloatUse use_of(Reader *reader, Instruction instruction) {
  uint32_t opcode = instruction.opcode;
  if (opcode == SpvOpExtInst) {
    const Id *set = id_of(reader, word(reader, instruction, 3));
    bool is_glsl =
        instruction_at(reader, set->declaration).opcode == SpvOpExtInstImport &&
        set->declaration && set->instruction_set == SET_GLSL;
    if (set->declaration && set->instruction_set == SET_TRINARY) {
      return FLOAT_EXAMINED;
    }
    return is_glsl ? use_of_glsl(word(reader, instruction, 4)) : FLOAT_UNUSED;
  }
  if (opcode == SpvOpFAdd || opcode == SpvOpFSub || opcode == SpvOpFMul ||
      opcode == SpvOpFDiv || opcode == OP_FMA || opcode == OP_DOT_2_TO_32 ||
      opcode == OP_DOT_2_TO_16 || (opcode >= SpvOpFRem && opcode <= SpvOpDot)) {
    return FLOAT_COMPUTED;
  }
  if (opcode == SpvOpFConvert || opcode == SpvOpConvertSToF ||
      opcode == SpvOpConvertUToF || opcode == SpvOpAtomicFAddEXT ||
      opcode == SpvOpGroupNonUniformFAdd ||
      opcode == SpvOpGroupNonUniformFMul ||
      (opcode >= SpvOpDPdx && opcode <= SpvOpFwidthCoarse)) {
    return FLOAT_CONVERTED;
  }
  bool examines =
      opcode == SpvOpFNegate || opcode == SpvOpIsNan || opcode == SpvOpIsInf ||
      opcode == SpvOpGroupNonUniformFMin ||
      opcode == SpvOpGroupNonUniformFMax ||
      (opcode >= SpvOpFOrdEqual && opcode <= SpvOpFUnordGreaterThanEqual);
  return examines ? FLOAT_EXAMINED : FLOAT_UNUSED;
}

static void check_special_values(Reader *reader, Instruction instruction,
                                 Scalar scalar) {
  FloatModes modes = modes_of(reader, instruction, scalar.bits);
  if (scalar.is_float &&
      (modes.keeps_special_values || modes.fixes_denormals)) {
    require_approximation(
        reader->module, ALLOW_FLOAT_MODES,
        modes.fixes_denormals
            ? "the shader has a mode for denormals, which WGSL may keep or "
              "flush"
            : "the shader asks to keep signed zeros, infinities or NaNs, which "
              "WGSL may assume away");
  }
}

FloatRules float_rules_of(Reader *reader, Instruction instruction) {
  FloatUse use = use_of(reader, instruction);
  if (!use) {
    return (FloatRules){0};
  }
  uint32_t opcode = instruction.opcode;
  Scalar result = result_type(reader, instruction)->scalar;
  Scalar first =
      use_id(reader, word(reader, instruction, opcode == SpvOpExtInst ? 5 : 3))
          ->type->scalar;
  check_special_values(reader, instruction, result);
  check_special_values(reader, instruction, first);
  bool widens = opcode == SpvOpFConvert && first.bits < result.bits;
  if (!result.is_float || use == FLOAT_EXAMINED || widens) {
    return (FloatRules){0};
  }
  FloatRules rules = modes_of(reader, instruction, result.bits).rules;
  rules.is_precise &= use == FLOAT_COMPUTED;
  bool converts =
      opcode <= SpvOpFConvert && (first.is_float || first.bits < 64);
  // The tree has rounding modes only for halves, in arithmetic and conversions.
  if (rules.rounding &&
      (result.bits != 16 || (use != FLOAT_COMPUTED && !converts))) {
    require_rounding_freedom(reader->module);
    rules.rounding = ROUND_ANY;
  }
  return rules;
}
