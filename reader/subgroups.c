// Subgroup and quad operations.
#include "reader/values.h"

enum { MOST_LANES = 128 };

static Node *own_lane(Reader *reader) {
  return build_load(&reader->builder, system_input(reader, SYSTEM_LANE));
}

static Node *invocation_operand(Reader *reader, Instruction instruction,
                                uint32_t at, uint32_t limit) {
  Node *lane = build_convert(&reader->builder, TYPE_U32,
                             index_operand(reader, instruction, at));
  return is_constant(lane)
             ? build_binary_with(&reader->builder, OP_AND, lane, limit - 1)
             : lane;
}

// Moves a value between lanes. WGSL moves only numbers.
static Node *move(Builder *builder, Builtin builtin, Node *value, Node *lane) {
  if (value->type->kind == TYPE_ARRAY && value->type->count <= 4) {
    Node *parts[4];
    for (uint32_t i = 0; i < value->type->count; i++) {
      parts[i] =
          move(builder, builtin, build_extract_at(builder, value, i), lane);
    }
    return build_construct(builder, value->type, value->type->count, parts);
  }
  TypeKind scalar = value->type->scalar;
  Node *arguments[] = {
      scalar == TYPE_BOOL ? build_convert(builder, TYPE_U32, value) : value,
      lane};
  return build_convert(
      builder, scalar,
      build_builtin(builder, builtin, lane ? 2 : 1, arguments));
}

// The lane of the same quad, or cluster, whose low bits are `low`.
static Node *lane_within(Reader *reader, uint32_t size, Node *low) {
  Builder *builder = &reader->builder;
  Node *first =
      build_binary_with(builder, OP_AND, own_lane(reader), ~(size - 1));
  return build_binary(builder, OP_OR, first,
                      build_binary_with(builder, OP_AND, low, size - 1));
}

static Node *has_lane(Builder *builder, Node *lanes, Node *lane) {
  Node *bits = build_extract(
      builder, lanes, build_binary_with(builder, OP_SHIFT_RIGHT, lane, 5));
  bits = build_binary(builder, OP_SHIFT_RIGHT, bits,
                      build_binary_with(builder, OP_AND, lane, 31));
  return build_binary_with(builder, OP_NOT_EQUAL,
                           build_binary_with(builder, OP_AND, bits, 1), 0);
}

static Node *keep_lanes_below(Builder *builder, Node *lanes, Node *limit) {
  return build_binary(
      builder, OP_AND, lanes,
      build_builtin(builder, BUILTIN_LANES_BELOW, NODES(limit)));
}

static Node *ballot_operand(Reader *reader, Instruction instruction,
                            uint32_t at) {
  Node *lanes = as_integer(reader, operand(reader, instruction, at), false);
  return keep_lanes_below(
      &reader->builder, lanes,
      build_load(&reader->builder, system_input(reader, SYSTEM_SUBGROUP_SIZE)));
}

static Node *count_lanes(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  uint32_t operation = word(reader, instruction, 4);
  Node *lanes = ballot_operand(reader, instruction, 5);
  if (operation != SpvGroupOperationReduce) {
    lanes = keep_lanes_below(
        builder, lanes,
        build_binary_with(builder, OP_ADD, own_lane(reader),
                          operation == SpvGroupOperationInclusiveScan));
  }
  Node *counts = build_builtin(builder, BUILTIN_COUNT_ONE_BITS, NODES(lanes));
  return build_builtin(
      builder, BUILTIN_DOT,
      NODES(counts, constant_splat(reader->module, counts->type, 1)));
}

static Node *identity_of(Module *module, Builtin builtin, const Type *type) {
  uint32_t largest = type->scalar == TYPE_I32 ? INT32_MAX : UINT32_MAX;
  switch (builtin) {
  case BUILTIN_SUBGROUP_MUL:
    return constant_number(module, type, 1);
  case BUILTIN_SUBGROUP_MIN:
    return constant_splat(module, type, is_float(type) ? 0x7f800000 : largest);
  case BUILTIN_SUBGROUP_MAX:
    return constant_splat(module, type, is_float(type) ? 0xff800000 : ~largest);
  case BUILTIN_SUBGROUP_AND:
    return constant_splat(module, type, UINT32_MAX);
  default:
    return constant_zero(module, type);
  }
}

static Node *combine(Builder *builder, Builtin builtin, Node *x, Node *y) {
  switch (builtin) {
  case BUILTIN_SUBGROUP_MIN:
  case BUILTIN_SUBGROUP_MAX:
    return build_builtin(
        builder, builtin == BUILTIN_SUBGROUP_MIN ? BUILTIN_MIN : BUILTIN_MAX,
        NODES(x, y));
  case BUILTIN_SUBGROUP_ADD:
  case BUILTIN_SUBGROUP_MUL:
    return build_binary(
        builder, builtin == BUILTIN_SUBGROUP_ADD ? OP_ADD : OP_MULTIPLY, x, y);
  default:
    return build_binary(builder, OP_AND + (builtin - BUILTIN_SUBGROUP_AND), x,
                        y);
  }
}

// The scans and clusters that WGSL lacks: every lane visits every other.
static Node *combine_by_loop(Reader *reader, Instruction instruction,
                             Builtin builtin, Node *value, Node *identity) {
  Builder *builder = &reader->builder;
  uint32_t operation = instruction.words[4];
  Node *self = own_lane(reader),
       *total = build_temporary(builder, identity, "total");
  // Arithmetic on an infinity is indeterminate, so the first value replaces it.
  Node *has_total =
      identity->flags & NODE_NON_FINITE
          ? build_temporary(builder, constant_bool(reader->module, false),
                            "has_total")
          : NULL;
  Node *active = build_builtin(builder, BUILTIN_SUBGROUP_BALLOT,
                               NODES(constant_bool(reader->module, true)));
  uint32_t cluster = operation == SpvGroupOperationClusteredReduce
                         ? constant_operand(reader, instruction, 6)
                         : 0;
  CountedLoop loop = build_counted_loop(
      builder, build_load(builder, system_input(reader, SYSTEM_SUBGROUP_SIZE)));
  Builder *body = &loop.body;
  Node *other =
      build_builtin(body, BUILTIN_SUBGROUP_SHUFFLE, NODES(value, loop.index));
  Node *counts =
      cluster ? build_binary_with(body, OP_LESS,
                                  build_binary(body, OP_XOR, loop.index, self),
                                  cluster)
              : build_binary(body,
                             operation == SpvGroupOperationInclusiveScan
                                 ? OP_LESS_EQUAL
                                 : OP_LESS,
                             loop.index, self);
  counts = build_binary(body, OP_LOGICAL_AND, counts,
                        has_lane(body, active, loop.index));
  Builder then = builder_in(body, build_if(body, counts)->blocks);
  Node *so_far = build_load(&then, total);
  if (has_total) {
    so_far = build_select(&then, build_load(&then, has_total), so_far, other);
    build_store(&then, has_total, constant_bool(reader->module, true));
  }
  build_store(&then, total, combine(&then, builtin, so_far, other));
  return build_load(builder, total);
}

static Node *read_group_arithmetic(Reader *reader, Instruction instruction) {
  static const uint8_t reductions[] = {
      BUILTIN_SUBGROUP_ADD, BUILTIN_SUBGROUP_ADD, BUILTIN_SUBGROUP_MUL,
      BUILTIN_SUBGROUP_MUL, BUILTIN_SUBGROUP_MIN, BUILTIN_SUBGROUP_MIN,
      BUILTIN_SUBGROUP_MIN, BUILTIN_SUBGROUP_MAX, BUILTIN_SUBGROUP_MAX,
      BUILTIN_SUBGROUP_MAX, BUILTIN_SUBGROUP_AND, BUILTIN_SUBGROUP_OR,
      BUILTIN_SUBGROUP_XOR, BUILTIN_SUBGROUP_AND, BUILTIN_SUBGROUP_OR,
      BUILTIN_SUBGROUP_XOR};
  Builder *builder = &reader->builder;
  uint32_t opcode = instruction.opcode,
           operation = word(reader, instruction, 4);
  Builtin builtin = reductions[opcode - SpvOpGroupNonUniformIAdd];
  Value source = operand(reader, instruction, 5);
  Node *value = source.node, *result = NULL;
  if (is_wide(source.type) || operation > SpvGroupOperationClusteredReduce) {
    fail_feature(reader,
                 "subgroup arithmetic on 64-bit integers or on partitions");
  }
  bool orders =
      builtin == BUILTIN_SUBGROUP_MIN || builtin == BUILTIN_SUBGROUP_MAX;
  if (orders && is_integer(value->type)) {
    value = as_integer(reader, source,
                       opcode == SpvOpGroupNonUniformSMin ||
                           opcode == SpvOpGroupNonUniformSMax);
  } else if (!is_float(value->type) && !is_integer(value->type)) {
    value = build_convert(builder, TYPE_U32, value);
  }
  if (operation == SpvGroupOperationReduce ||
      (builtin <= BUILTIN_SUBGROUP_MUL &&
       operation != SpvGroupOperationClusteredReduce)) {
    result = build_builtin(builder, builtin + operation, NODES(value));
  } else {
    Node *identity =
        identity_of(reader->module, builtin,
                    build_convert(builder, value->type->scalar, value)->type);
    if (value->type->scalar == TYPE_I32 && orders) {
      identity = build_binary_with(builder, OP_SHIFT_RIGHT, identity,
                                   32U - source.type->scalar.bits);
    }
    result = combine_by_loop(reader, instruction, builtin, value, identity);
  }
  return source.node->type->scalar == TYPE_BOOL
             ? build_convert(builder, TYPE_BOOL, result)
             : as_result(reader, result, source.type);
}

static Node *all_equal(Builder *builder, Node *value) {
  if (value->type->kind == TYPE_ARRAY && value->type->count <= 4) {
    Node *equal = constant_bool(builder->module, true);
    for (uint32_t i = 0; i < value->type->count; i++) {
      equal =
          build_binary(builder, OP_LOGICAL_AND, equal,
                       all_equal(builder, build_extract_at(builder, value, i)));
    }
    return equal;
  }
  Node *same = build_binary(
      builder, OP_EQUAL, value,
      move(builder, BUILTIN_SUBGROUP_BROADCAST_FIRST, value, NULL));
  return build_builtin(builder, BUILTIN_SUBGROUP_ALL,
                       NODES(build_builtin(builder, BUILTIN_ALL, NODES(same))));
}

static Node *read_movement(Reader *reader, Instruction instruction,
                           uint32_t at) {
  Builder *builder = &reader->builder;
  uint32_t opcode = instruction.opcode;
  Node *value = operand(reader, instruction, at).node;
  if (opcode == SpvOpGroupNonUniformBroadcastFirst ||
      opcode == SpvOpSubgroupFirstInvocationKHR) {
    return move(builder, BUILTIN_SUBGROUP_BROADCAST_FIRST, value, NULL);
  }
  if (opcode == SpvOpGroupNonUniformQuadSwap) {
    return move(builder,
                BUILTIN_QUAD_SWAP_X +
                    constant_operand(reader, instruction, at + 1) % 3,
                value, NULL);
  }
  Node *lane = invocation_operand(
      reader, instruction, at + 1,
      opcode == SpvOpGroupNonUniformQuadBroadcast ? 4 : MOST_LANES);
  switch (opcode) {
  case SpvOpGroupNonUniformQuadBroadcast:
    return is_constant(lane)
               ? move(builder, BUILTIN_QUAD_BROADCAST, value, lane)
               : move(builder, BUILTIN_SUBGROUP_SHUFFLE, value,
                      lane_within(reader, 4, lane));
  case SpvOpGroupNonUniformShuffleXor:
  case SpvOpGroupNonUniformShuffleUp:
  case SpvOpGroupNonUniformShuffleDown: {
    // WGSL needs the same distance in every lane.
    static const Operator operators[] = {OP_XOR, OP_SUBTRACT, OP_ADD};
    uint32_t form = opcode - SpvOpGroupNonUniformShuffleXor;
    return is_constant(lane)
               ? move(builder, BUILTIN_SUBGROUP_SHUFFLE_XOR + form, value, lane)
               : move(builder, BUILTIN_SUBGROUP_SHUFFLE, value,
                      build_binary(builder, operators[form], own_lane(reader),
                                   lane));
  }
  case OP_SUBGROUP_ROTATE: {
    lane = build_binary(builder, OP_ADD, own_lane(reader), lane);
    lane = instruction.count > 6
               ? lane_within(reader, constant_operand(reader, instruction, 6),
                             lane)
               : build_binary(
                     builder, OP_REMAINDER, lane,
                     build_load(builder,
                                system_input(reader, SYSTEM_SUBGROUP_SIZE)));
    return move(builder, BUILTIN_SUBGROUP_SHUFFLE, value, lane);
  }
  default:
    return move(builder,
                is_constant(lane) && opcode != SpvOpGroupNonUniformShuffle
                    ? BUILTIN_SUBGROUP_BROADCAST
                    : BUILTIN_SUBGROUP_SHUFFLE,
                value, lane);
  }
}

static Node *read_quad_vote(Reader *reader, Instruction instruction) {
  Node *vote = operand(reader, instruction, 3).node;
  for (Builtin swap = BUILTIN_QUAD_SWAP_X; swap <= BUILTIN_QUAD_SWAP_Y;
       swap++) {
    vote = build_binary(&reader->builder,
                        instruction.opcode == OP_QUAD_ALL ? OP_AND : OP_OR,
                        vote, move(&reader->builder, swap, vote, NULL));
  }
  return vote;
}

// `at` is the first operand after the scope, which the older extensions lack.
static Node *read_group_operation(Reader *reader, Instruction instruction,
                                  uint32_t at) {
  Builder *builder = &reader->builder;
  switch (instruction.opcode) {
  case SpvOpGroupNonUniformElect:
    return build_builtin(builder, BUILTIN_SUBGROUP_ELECT, 0, NULL);
  case SpvOpGroupNonUniformAll:
  case SpvOpSubgroupAllKHR:
    return build_builtin(builder, BUILTIN_SUBGROUP_ALL,
                         NODES(operand(reader, instruction, at).node));
  case SpvOpGroupNonUniformAny:
  case SpvOpSubgroupAnyKHR:
    return build_builtin(builder, BUILTIN_SUBGROUP_ANY,
                         NODES(operand(reader, instruction, at).node));
  case SpvOpGroupNonUniformAllEqual:
  case SpvOpSubgroupAllEqualKHR:
    return all_equal(builder, operand(reader, instruction, at).node);
  case SpvOpGroupNonUniformBallot:
  case SpvOpSubgroupBallotKHR:
    return build_builtin(builder, BUILTIN_SUBGROUP_BALLOT,
                         NODES(operand(reader, instruction, at).node));
  case SpvOpGroupNonUniformInverseBallot:
  case SpvOpGroupNonUniformBallotBitExtract: {
    Node *lane = instruction.opcode == SpvOpGroupNonUniformInverseBallot
                     ? own_lane(reader)
                     : invocation_operand(reader, instruction, 5, MOST_LANES);
    return has_lane(builder,
                    as_integer(reader, operand(reader, instruction, 4), false),
                    lane);
  }
  case SpvOpGroupNonUniformBallotBitCount:
    return count_lanes(reader, instruction);
  case SpvOpGroupNonUniformBallotFindLSB:
    return build_builtin(builder, BUILTIN_FIRST_LANE,
                         NODES(ballot_operand(reader, instruction, 4)));
  case SpvOpGroupNonUniformBallotFindMSB:
    return build_builtin(builder, BUILTIN_LAST_LANE,
                         NODES(ballot_operand(reader, instruction, 4)));
  default:
    return read_movement(reader, instruction, at);
  }
}

Node *read_subgroup(Reader *reader, Instruction instruction) {
  uint32_t opcode = instruction.opcode;
  bool has_scope = (opcode >= SpvOpGroupNonUniformElect &&
                    opcode <= SpvOpGroupNonUniformQuadSwap) ||
                   opcode == OP_SUBGROUP_ROTATE;
  bool is_older = opcode == SpvOpSubgroupBallotKHR ||
                  opcode == SpvOpSubgroupFirstInvocationKHR ||
                  (opcode >= SpvOpSubgroupAllKHR &&
                   opcode <= SpvOpSubgroupReadInvocationKHR);
  if (opcode == OP_QUAD_ALL || opcode == OP_QUAD_ANY) {
    return read_quad_vote(reader, instruction);
  }
  if (!has_scope && !is_older) {
    return NULL;
  }
  if (has_scope &&
      constant_operand(reader, instruction, 3) != SpvScopeSubgroup) {
    fail_invalid(reader,
                 "a subgroup operation has another scope than the subgroup");
  }
  if (opcode >= SpvOpGroupNonUniformIAdd &&
      opcode <= SpvOpGroupNonUniformLogicalXor) {
    return read_group_arithmetic(reader, instruction);
  }
  const SourceType *type = result_type(reader, instruction);
  Node *result = read_group_operation(reader, instruction, has_scope ? 4 : 3);
  return type->scalar.bits == 32 ? as_result(reader, result, type) : result;
}
