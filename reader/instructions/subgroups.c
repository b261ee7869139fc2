// Subgroup and quad operations.
#include "reader/instructions/instructions.h"

// What follows the scope.
typedef enum Shape {
  TAKES_NOTHING,
  TAKES_VALUE,
  TAKES_LANE,      // a value, and a lane or distance
  TAKES_DIRECTION, // a value, and a constant
  TAKES_CLUSTER,   // a value, a distance, and maybe a constant size
  TAKES_SPAN,      // a group operation, and a value
  TAKES_BOTH,      // a group operation, a value, and maybe a constant size
} Shape;

typedef enum Sign { AS_GIVEN, SIGNED, UNSIGNED } Sign;

typedef struct Rule {
  uint16_t opcode;
  uint8_t builtin, shape, sign;
} Rule;

#define GROUP(name) SpvOpGroupNonUniform##name

static const Rule rules[] = {
    {GROUP(Elect), BUILTIN_SUBGROUP_ELECT, TAKES_NOTHING, AS_GIVEN},
    {GROUP(All), BUILTIN_SUBGROUP_ALL, TAKES_VALUE, AS_GIVEN},
    {GROUP(Any), BUILTIN_SUBGROUP_ANY, TAKES_VALUE, AS_GIVEN},
    {GROUP(AllEqual), BUILTIN_GROUP_ALL_EQUAL, TAKES_VALUE, AS_GIVEN},
    {GROUP(Broadcast), BUILTIN_GROUP_BROADCAST, TAKES_LANE, AS_GIVEN},
    {GROUP(BroadcastFirst), BUILTIN_GROUP_FIRST, TAKES_VALUE, AS_GIVEN},
    {GROUP(Ballot), BUILTIN_SUBGROUP_BALLOT, TAKES_VALUE, AS_GIVEN},
    {GROUP(InverseBallot), BUILTIN_BALLOT_HAS, TAKES_VALUE, UNSIGNED},
    {GROUP(BallotBitExtract), BUILTIN_BALLOT_HAS, TAKES_LANE, UNSIGNED},
    {GROUP(BallotBitCount), BUILTIN_BALLOT_COUNT, TAKES_SPAN, UNSIGNED},
    {GROUP(BallotFindLSB), BUILTIN_BALLOT_FIRST, TAKES_VALUE, UNSIGNED},
    {GROUP(BallotFindMSB), BUILTIN_BALLOT_LAST, TAKES_VALUE, UNSIGNED},
    {GROUP(Shuffle), BUILTIN_GROUP_SHUFFLE, TAKES_LANE, AS_GIVEN},
    {GROUP(ShuffleXor), BUILTIN_GROUP_SHUFFLE_XOR, TAKES_LANE, AS_GIVEN},
    {GROUP(ShuffleUp), BUILTIN_GROUP_SHUFFLE_UP, TAKES_LANE, AS_GIVEN},
    {GROUP(ShuffleDown), BUILTIN_GROUP_SHUFFLE_DOWN, TAKES_LANE, AS_GIVEN},
    {GROUP(IAdd), BUILTIN_GROUP_ADD, TAKES_BOTH, AS_GIVEN},
    {GROUP(FAdd), BUILTIN_GROUP_ADD, TAKES_BOTH, AS_GIVEN},
    {GROUP(IMul), BUILTIN_GROUP_MUL, TAKES_BOTH, AS_GIVEN},
    {GROUP(FMul), BUILTIN_GROUP_MUL, TAKES_BOTH, AS_GIVEN},
    {GROUP(SMin), BUILTIN_GROUP_MIN, TAKES_BOTH, SIGNED},
    {GROUP(UMin), BUILTIN_GROUP_MIN, TAKES_BOTH, UNSIGNED},
    {GROUP(FMin), BUILTIN_GROUP_MIN, TAKES_BOTH, AS_GIVEN},
    {GROUP(SMax), BUILTIN_GROUP_MAX, TAKES_BOTH, SIGNED},
    {GROUP(UMax), BUILTIN_GROUP_MAX, TAKES_BOTH, UNSIGNED},
    {GROUP(FMax), BUILTIN_GROUP_MAX, TAKES_BOTH, AS_GIVEN},
    {GROUP(BitwiseAnd), BUILTIN_GROUP_AND, TAKES_BOTH, AS_GIVEN},
    {GROUP(BitwiseOr), BUILTIN_GROUP_OR, TAKES_BOTH, AS_GIVEN},
    {GROUP(BitwiseXor), BUILTIN_GROUP_XOR, TAKES_BOTH, AS_GIVEN},
    {GROUP(LogicalAnd), BUILTIN_GROUP_AND, TAKES_BOTH, AS_GIVEN},
    {GROUP(LogicalOr), BUILTIN_GROUP_OR, TAKES_BOTH, AS_GIVEN},
    {GROUP(LogicalXor), BUILTIN_GROUP_XOR, TAKES_BOTH, AS_GIVEN},
    {GROUP(QuadBroadcast), BUILTIN_GROUP_QUAD_BROADCAST, TAKES_LANE, AS_GIVEN},
    {GROUP(QuadSwap), BUILTIN_GROUP_QUAD_SWAP, TAKES_DIRECTION, AS_GIVEN},
    {OP_SUBGROUP_ROTATE, BUILTIN_GROUP_ROTATE, TAKES_CLUSTER, AS_GIVEN},
    {SpvOpGroupAll, BUILTIN_SUBGROUP_ALL, TAKES_VALUE, AS_GIVEN},
    {SpvOpGroupAny, BUILTIN_SUBGROUP_ANY, TAKES_VALUE, AS_GIVEN},
    {SpvOpGroupBroadcast, BUILTIN_GROUP_BROADCAST, TAKES_LANE, AS_GIVEN},
    {SpvOpGroupIAddNonUniformAMD, BUILTIN_GROUP_ADD, TAKES_BOTH, AS_GIVEN},
    {SpvOpGroupIAdd, BUILTIN_GROUP_ADD, TAKES_BOTH, AS_GIVEN},
    {SpvOpGroupFAddNonUniformAMD, BUILTIN_GROUP_ADD, TAKES_BOTH, AS_GIVEN},
    {SpvOpGroupFAdd, BUILTIN_GROUP_ADD, TAKES_BOTH, AS_GIVEN},
    {SpvOpGroupFMinNonUniformAMD, BUILTIN_GROUP_MIN, TAKES_BOTH, AS_GIVEN},
    {SpvOpGroupFMin, BUILTIN_GROUP_MIN, TAKES_BOTH, AS_GIVEN},
    {SpvOpGroupUMinNonUniformAMD, BUILTIN_GROUP_MIN, TAKES_BOTH, UNSIGNED},
    {SpvOpGroupUMin, BUILTIN_GROUP_MIN, TAKES_BOTH, UNSIGNED},
    {SpvOpGroupSMinNonUniformAMD, BUILTIN_GROUP_MIN, TAKES_BOTH, SIGNED},
    {SpvOpGroupSMin, BUILTIN_GROUP_MIN, TAKES_BOTH, SIGNED},
    {SpvOpGroupFMaxNonUniformAMD, BUILTIN_GROUP_MAX, TAKES_BOTH, AS_GIVEN},
    {SpvOpGroupFMax, BUILTIN_GROUP_MAX, TAKES_BOTH, AS_GIVEN},
    {SpvOpGroupUMaxNonUniformAMD, BUILTIN_GROUP_MAX, TAKES_BOTH, UNSIGNED},
    {SpvOpGroupUMax, BUILTIN_GROUP_MAX, TAKES_BOTH, UNSIGNED},
    {SpvOpGroupSMaxNonUniformAMD, BUILTIN_GROUP_MAX, TAKES_BOTH, SIGNED},
    {SpvOpGroupSMax, BUILTIN_GROUP_MAX, TAKES_BOTH, SIGNED},
    // These have no scope.
    {SpvOpSubgroupBallotKHR, BUILTIN_SUBGROUP_BALLOT, TAKES_VALUE, AS_GIVEN},
    {SpvOpSubgroupFirstInvocationKHR, BUILTIN_GROUP_FIRST, TAKES_VALUE,
     AS_GIVEN},
    {SpvOpSubgroupAllKHR, BUILTIN_SUBGROUP_ALL, TAKES_VALUE, AS_GIVEN},
    {SpvOpSubgroupAnyKHR, BUILTIN_SUBGROUP_ANY, TAKES_VALUE, AS_GIVEN},
    {SpvOpSubgroupAllEqualKHR, BUILTIN_GROUP_ALL_EQUAL, TAKES_VALUE, AS_GIVEN},
    {SpvOpSubgroupReadInvocationKHR, BUILTIN_GROUP_BROADCAST, TAKES_LANE,
     AS_GIVEN},
    {OP_QUAD_ALL, BUILTIN_GROUP_QUAD_ALL, TAKES_VALUE, AS_GIVEN},
    {OP_QUAD_ANY, BUILTIN_GROUP_QUAD_ANY, TAKES_VALUE, AS_GIVEN},
};

static Span read_span(Reader *reader, Instruction instruction) {
  static const Span spans[] = {
      [SpvGroupOperationReduce] = SPAN_ALL,
      [SpvGroupOperationInclusiveScan] = SPAN_INCLUSIVE,
      [SpvGroupOperationExclusiveScan] = SPAN_EXCLUSIVE,
      [SpvGroupOperationClusteredReduce] = SPAN_CLUSTER};
  if (instruction.words[4] >= COUNT_OF(spans)) {
    fail_opcode(reader, SpvOpGroupNonUniformPartitionNV);
  }
  return spans[instruction.words[4]];
}

static Node *read_by_rule(Reader *reader, Instruction instruction, Rule rule,
                          uint32_t at) {
  Builder *builder = &reader->builder;
  Node *arguments[3] = {0};
  uint32_t count = 0;
  bool has_span = rule.shape == TAKES_SPAN || rule.shape == TAKES_BOTH,
       has_size = instruction.count > 6;
  if (rule.shape != TAKES_NOTHING) {
    Node *value = operand(reader, instruction, at + has_span);
    arguments[count++] = rule.sign == AS_GIVEN
                             ? value
                             : as_integer(builder, value, rule.sign == SIGNED);
  }
  if (has_span) {
    Span span = read_span(reader, instruction);
    has_size = span == SPAN_CLUSTER;
    arguments[count++] = constant_u32(reader->module, span);
  } else if (rule.shape == TAKES_DIRECTION) {
    arguments[count++] = constant_u32(
        reader->module, constant_operand(reader, instruction, at + 1));
  } else if (rule.shape == TAKES_LANE || rule.shape == TAKES_CLUSTER) {
    arguments[count++] = build_convert(
        builder, TYPE_U32, index_operand(reader, instruction, at + 1));
  }
  if (rule.shape == TAKES_CLUSTER || rule.shape == TAKES_BOTH) {
    arguments[count++] =
        constant_u32(reader->module,
                     has_size ? constant_operand(reader, instruction, 6) : 0);
  }
  return build_builtin(builder, rule.builtin, count, arguments);
}

bool read_subgroup(Reader *reader, Instruction instruction) {
  uint32_t opcode = instruction.opcode;
  const Rule *rule = rules;
  while (rule->opcode != opcode) {
    if (++rule == rules + COUNT_OF(rules)) {
      return false;
    }
  }
  bool has_scope = opcode <= GROUP(QuadSwap) || opcode == OP_SUBGROUP_ROTATE ||
                   rule->shape == TAKES_BOTH;
  if (has_scope &&
      constant_operand(reader, instruction, 3) != SpvScopeSubgroup) {
    if (opcode < GROUP(Elect) || opcode >= SpvOpGroupIAddNonUniformAMD) {
      fail_unsupported(reader->context,
                       "a group operation over a whole workgroup");
    }
    fail_invalid(reader,
                 "a subgroup operation has another scope than the subgroup");
  }
  reader->module->forms |= FORM_GROUP;
  Node *result = read_by_rule(reader, instruction, *rule, has_scope ? 4 : 3);
  define_value(reader, instruction,
               as_result(&reader->builder, result,
                         value_type(reader, result_type(reader, instruction))));
  return true;
}
