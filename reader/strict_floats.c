// NoContraction, rounding modes, and the modes for denormals and NaNs.
//
// WGSL may fuse and reassociate anything, but not across integer operations, so
// a precise operation takes its operands and gives its result through those.
#include <spirv/unified1/GLSL.std.450.h>

#include "reader/values.h"
#include "util/half.h"

enum {
  ALLOWS_FUSING = 0x30000, // AllowContract and AllowReassoc
  ASSUMES_ORDINARY = SpvFPFastMathModeNotNaNMask | SpvFPFastMathModeNotInfMask |
                     SpvFPFastMathModeNSZMask,
};

static FloatRules *rules_of_width(Reader *reader, uint32_t bits) {
  return &reader->floats[min_u32(bits / 32, 2)];
}

static void apply_fast_math(FloatRules *rules, uint32_t mask) {
  mask |= mask & SpvFPFastMathModeFastMask ? UINT32_MAX : 0;
  rules->is_precise = (mask & ALLOWS_FUSING) != ALLOWS_FUSING;
  rules->keeps_special_values = (mask & ASSUMES_ORDINARY) != ASSUMES_ORDINARY;
}

// Entry points share functions, so each gets the strictest rules of any.
bool read_float_mode(Reader *reader, Instruction mode) {
  uint32_t kind = mode.words[2];
  if (kind == MODE_FAST_MATH_DEFAULT) {
    FloatRules own = {0},
               *rules = rules_of_width(
                   reader, type_of(reader, word(reader, mode, 3))->scalar.bits);
    apply_fast_math(
        &own,
        freeze(reader, static_value(reader, word(reader, mode, 4)))->bits);
    rules->is_precise |= own.is_precise;
    rules->keeps_special_values |= own.keeps_special_values;
  } else if (kind == SpvExecutionModeDenormPreserve ||
             kind == SpvExecutionModeDenormFlushToZero) {
    rules_of_width(reader, word(reader, mode, 3))->fixes_denormals = true;
  } else if (kind == SpvExecutionModeSignedZeroInfNanPreserve) {
    rules_of_width(reader, word(reader, mode, 3))->keeps_special_values = true;
  } else if (kind == SpvExecutionModeRoundingModeRTE ||
             kind == SpvExecutionModeRoundingModeRTZ) {
    FloatRules *rules = rules_of_width(reader, word(reader, mode, 3));
    Rounding rounding =
        kind == SpvExecutionModeRoundingModeRTE ? ROUND_TO_EVEN : ROUND_TO_ZERO;
    if (rules->rounding && rules->rounding != rounding) {
      require_approximation(reader->module, ALLOW_FLOAT_MODES,
                            "the entry points ask for different rounding "
                            "modes; --entry-point picks one");
    }
    rules->rounding = rounding;
  } else {
    return false;
  }
  return reader->has_float_rules = true;
}

void make_floats_precise(Reader *reader) {
  for (size_t i = 0; i < COUNT_OF(reader->floats); i++) {
    reader->has_float_rules = reader->floats[i].is_precise = true;
  }
}

static FloatRules rules_of(Reader *reader, Instruction instruction,
                           uint32_t bits) {
  static const Rounding roundings[] = {[SpvFPRoundingModeRTE] = ROUND_TO_EVEN,
                                       [SpvFPRoundingModeRTZ] = ROUND_TO_ZERO,
                                       [SpvFPRoundingModeRTP] = ROUND_UP,
                                       [SpvFPRoundingModeRTN] = ROUND_DOWN};
  FloatRules rules = *rules_of_width(reader, bits);
  bool has_no_contraction = false;
  for (const Decoration *each =
           notes_of(reader, word(reader, instruction, 2))->decorations;
       each; each = each->next) {
    if (each->kind == SpvDecorationFPFastMathMode) {
      apply_fast_math(&rules, each->value);
    } else if (each->kind == SpvDecorationFPRoundingMode) {
      rules.rounding = roundings[each->value % COUNT_OF(roundings)];
    }
    has_no_contraction |= each->kind == SpvDecorationNoContraction;
  }
  rules.is_precise |= has_no_contraction;
  return rules;
}

// Scales each float so that a half's last bit is worth 1, and rounds that.
static Node *round_to_half(Builder *builder, Node *value, Rounding rounding) {
  static const Builtin rounders[] = {[ROUND_TO_EVEN] = BUILTIN_ROUND,
                                     [ROUND_TO_ZERO] = BUILTIN_TRUNC,
                                     [ROUND_UP] = BUILTIN_CEIL,
                                     [ROUND_DOWN] = BUILTIN_FLOOR};
  value = build_convert(builder, TYPE_F32, value);
  Node *exponent = build_builtin(builder, BUILTIN_HALF_EXPONENT, NODES(value));
  Node *scaled =
      build_builtin(builder, BUILTIN_LDEXP,
                    NODES(value, build_unary(builder, OP_NEGATE, exponent)));
  Node *rounded = build_builtin(
      builder, BUILTIN_LDEXP,
      NODES(build_builtin(builder, rounders[rounding], NODES(scaled)),
            exponent));
  // A finite number does not round toward zero to an infinity.
  for (uint32_t is_upper = 0; is_upper < 2; is_upper++) {
    if (rounding == ROUND_TO_ZERO ||
        rounding == (is_upper ? ROUND_DOWN : ROUND_UP)) {
      float bound = is_upper ? (float)HALF_MAX : (float)-HALF_MAX;
      rounded = build_builtin(
          builder, is_upper ? BUILTIN_MIN : BUILTIN_MAX,
          NODES(rounded, constant_splat(builder->module, value->type,
                                        float_bits(bound))));
    }
  }
  Node *is_finite = build_binary_with(builder, OP_LESS, exponent, 118);
  return build_convert(builder, TYPE_F16,
                       build_select(builder, is_finite, rounded, value));
}

static Node *opaque(Builder *builder, Node *value) {
  const Type *type = value->type;
  if (!is_float(type) || is_constant(value)) {
    return value;
  }
  if (type->kind == TYPE_F16 || type->element == type_scalar(TYPE_F32) ||
      type->kind == TYPE_F32) {
    return build_builtin(
        builder, type->kind == TYPE_F16 ? BUILTIN_OPAQUE_HALF : BUILTIN_OPAQUE,
        NODES(value));
  }
  Node *parts[4];
  for (uint32_t i = 0; i < type->count; i++) {
    parts[i] = opaque(builder, build_extract_at(builder, value, i));
  }
  return build_construct(builder, type, type->count, parts);
}

static Node *precisely(Builder *builder, Operator op, Node *left, Node *right) {
  return opaque(builder, build_binary(builder, op, left, right));
}

// The sum of terms[i] * weights[i], in that order. The operands are opaque.
static Node *weighted_sum(Builder *builder, Node *terms, Node *weights) {
  Node *sum = NULL;
  if (terms->type->count != weights->type->count) {
    fail(builder->module->context, FAIL_INVALID,
         "the operands of a product differ in size");
  }
  for (uint32_t i = 0; i < terms->type->count; i++) {
    Node *term = build_extract_at(builder, terms, i);
    term = precisely(builder, OP_MULTIPLY, term,
                     build_extract_at(builder, weights, i));
    sum = sum ? precisely(builder, OP_ADD, sum, term) : term;
  }
  return sum;
}

static Node *read_precise_product(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  const Type *type = value_type(reader, result_type(reader, instruction));
  Node *left = opaque(builder, operand(reader, instruction, 3).node),
       *right = opaque(builder, operand(reader, instruction, 4).node);
  if (instruction.opcode == SpvOpDot ||
      instruction.opcode == SpvOpMatrixTimesVector) {
    return weighted_sum(builder, left, right);
  }
  Node *parts[4];
  uint32_t count = min_u32(right->type->count, 4);
  for (uint32_t i = 0; i < count; i++) {
    Node *column = build_extract_at(builder, right, i);
    parts[i] = instruction.opcode == SpvOpOuterProduct
                   ? precisely(builder, OP_MULTIPLY, left, column)
                   : weighted_sum(builder, left, column);
  }
  return build_construct(builder, type, count, parts);
}

// The operator of an instruction that rounds once, or OP_NOT.
static Operator simple_operator(uint32_t opcode) {
  switch (opcode) {
  case SpvOpFAdd:
    return OP_ADD;
  case SpvOpFSub:
    return OP_SUBTRACT;
  case SpvOpFMul:
  case SpvOpVectorTimesScalar:
  case SpvOpMatrixTimesScalar:
    return OP_MULTIPLY;
  case SpvOpFDiv:
    return OP_DIVIDE;
  default:
    return OP_NOT;
  }
}

static Node *read_precise(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  uint32_t opcode = instruction.opcode;
  if (opcode >= SpvOpVectorTimesMatrix && opcode <= SpvOpDot) {
    return read_precise_product(reader, instruction);
  }
  bool is_fma = opcode == SpvOpExtInst && instruction.words[4] == GLSLstd450Fma;
  if (opcode == SpvOpExtInst && !is_fma) {
    return opaque(builder, read_glsl(reader, instruction));
  }
  uint32_t at = is_fma ? 5 : 3;
  Node *left = opaque(builder, operand(reader, instruction, at).node),
       *right = opaque(builder, operand(reader, instruction, at + 1).node);
  if (is_fma) {
    Node *addend = opaque(builder, operand(reader, instruction, 7).node);
    return opaque(builder, build_builtin(builder, BUILTIN_FMA,
                                         NODES(left, right, addend)));
  }
  if (opcode != SpvOpFRem && opcode != SpvOpFMod) {
    return precisely(builder, simple_operator(opcode), left, right);
  }
  Node *whole = build_builtin(
      builder, opcode == SpvOpFRem ? BUILTIN_TRUNC : BUILTIN_FLOOR,
      NODES(precisely(builder, OP_DIVIDE, left, right)));
  return precisely(builder, OP_SUBTRACT, left,
                   precisely(builder, OP_MULTIPLY, right, whole));
}

// A product of halves is exact as a float. A sum is not, but then lies too far
// from a tie for the float's own rounding to matter.
static Node *read_rounded_half(Reader *reader, Instruction instruction,
                               Rounding rounding) {
  Builder *builder = &reader->builder;
  uint32_t opcode = instruction.opcode;
  Operator op = simple_operator(opcode);
  bool converts = opcode == SpvOpConvertSToF || opcode == SpvOpConvertUToF;
  Value first = operand(reader, instruction, opcode == SpvOpExtInst ? 5 : 3);
  if (opcode == SpvOpFConvert) {
    return round_to_half(builder, first.node, rounding);
  }
  if (converts && !is_wide(first.type)) {
    return round_to_half(builder,
                         as_integer(reader, first, opcode == SpvOpConvertSToF),
                         rounding);
  }
  if (opcode == SpvOpMatrixTimesScalar || op == OP_NOT ||
      (op != OP_MULTIPLY && op != OP_DIVIDE && rounding != ROUND_TO_EVEN)) {
    return NULL;
  }
  Node *left = build_convert(builder, TYPE_F32, first.node);
  Node *right =
      build_convert(builder, TYPE_F32, operand(reader, instruction, 4).node);
  return round_to_half(builder, build_binary(builder, op, left, right),
                       rounding);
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
    return is_glsl ? use_of_glsl(word(reader, instruction, 4)) : FLOAT_UNUSED;
  }
  if (simple_operator(opcode) != OP_NOT ||
      (opcode >= SpvOpFRem && opcode <= SpvOpDot)) {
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
  FloatRules rules = rules_of(reader, instruction, scalar.bits);
  if (scalar.is_float &&
      (rules.keeps_special_values || rules.fixes_denormals)) {
    require_approximation(
        reader->module, ALLOW_FLOAT_MODES,
        rules.fixes_denormals
            ? "the shader has a mode for denormals, which WGSL may keep or "
              "flush"
            : "the shader asks to keep signed zeros, infinities or NaNs, which "
              "WGSL may assume away");
  }
}

bool read_strict_float(Reader *reader, Instruction instruction) {
  FloatUse use = use_of(reader, instruction);
  if (!use) {
    return false;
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
    return false;
  }
  FloatRules rules = rules_of(reader, instruction, result.bits);
  Node *node = rules.rounding && result.bits == 16 &&
                       (use == FLOAT_COMPUTED || opcode <= SpvOpFConvert)
                   ? read_rounded_half(reader, instruction, rules.rounding)
                   : NULL;
  if (!node && rules.rounding) {
    require_approximation(reader->module, ALLOW_FLOAT_MODES,
                          "the shader has a rounding mode for arithmetic that "
                          "WGSL may round either way");
  }
  if (!node && rules.is_precise && use == FLOAT_COMPUTED) {
    node = read_precise(reader, instruction);
  }
  if (node) {
    define_value(reader, instruction, node);
  }
  return node;
}
