// Vulkan's subgroup operations, from the fewer and narrower ones that WGSL has.
#include "lower/lower.h"

enum { MOST_LANES = 128 };

typedef struct Reduction {
  uint8_t builtin;
  uint8_t by_span[3]; // WGSL's own, if it has one
  uint8_t combiner;   // a builtin, or else
  uint8_t op;
} Reduction;

static const Reduction reductions[] = {
    {BUILTIN_GROUP_ADD,
     {[SPAN_ALL] = BUILTIN_SUBGROUP_ADD,
      [SPAN_INCLUSIVE] = BUILTIN_SUBGROUP_INCLUSIVE_ADD,
      [SPAN_EXCLUSIVE] = BUILTIN_SUBGROUP_EXCLUSIVE_ADD},
     .op = OP_ADD},
    {BUILTIN_GROUP_MUL,
     {[SPAN_ALL] = BUILTIN_SUBGROUP_MUL,
      [SPAN_INCLUSIVE] = BUILTIN_SUBGROUP_INCLUSIVE_MUL,
      [SPAN_EXCLUSIVE] = BUILTIN_SUBGROUP_EXCLUSIVE_MUL},
     .op = OP_MULTIPLY},
    {BUILTIN_GROUP_MIN,
     {[SPAN_ALL] = BUILTIN_SUBGROUP_MIN},
     .combiner = BUILTIN_MIN},
    {BUILTIN_GROUP_MAX,
     {[SPAN_ALL] = BUILTIN_SUBGROUP_MAX},
     .combiner = BUILTIN_MAX},
    {BUILTIN_GROUP_AND, {[SPAN_ALL] = BUILTIN_SUBGROUP_AND}, .op = OP_AND},
    {BUILTIN_GROUP_OR, {[SPAN_ALL] = BUILTIN_SUBGROUP_OR}, .op = OP_OR},
    {BUILTIN_GROUP_XOR, {[SPAN_ALL] = BUILTIN_SUBGROUP_XOR}, .op = OP_XOR},
};

static Node *own_lane(Builder *builder) {
  return build_load(builder, system_input(builder->module, SYSTEM_LANE));
}

static Node *lane_count(Builder *builder) {
  return build_load(builder,
                    system_input(builder->module, SYSTEM_SUBGROUP_SIZE));
}

// WGSL rejects a constant lane that is out of range.
static Node *lane_below(Builder *builder, Node *lane, uint32_t limit) {
  return is_constant(lane) ? build_binary_with(builder, OP_AND, lane, limit - 1)
                           : lane;
}

// Moves a value between lanes. WGSL moves only numbers.
static Node *move(Builder *builder, Builtin builtin, Node *value, Node *lane) {
  TypeKind scalar = value->type->scalar;
  Node *arguments[] = {
      scalar == TYPE_BOOL ? build_convert(builder, TYPE_U32, value) : value,
      lane};
  return build_convert(
      builder, scalar,
      build_builtin(builder, builtin, lane ? 2 : 1, arguments));
}

// The lane of the same quad, or cluster, whose low bits are `low`.
static Node *lane_within(Builder *builder, uint32_t size, Node *low) {
  Node *first =
      build_binary_with(builder, OP_AND, own_lane(builder), ~(size - 1));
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

static Node *existing_lanes(Builder *builder, Node *lanes) {
  return keep_lanes_below(builder, lanes, lane_count(builder));
}

static Node *count_lanes(Builder *builder, Node *ballot, Span span) {
  Node *lanes = existing_lanes(builder, ballot);
  if (span != SPAN_ALL) {
    lanes =
        keep_lanes_below(builder, lanes,
                         build_binary_with(builder, OP_ADD, own_lane(builder),
                                           span == SPAN_INCLUSIVE));
  }
  Node *counts = build_builtin(builder, BUILTIN_COUNT_ONE_BITS, NODES(lanes));
  return build_builtin(
      builder, BUILTIN_DOT,
      NODES(counts, constant_splat(builder->module, counts->type, 1)));
}

static Node *identity_of(Module *module, Builtin builtin, const Type *type) {
  uint64_t largest = UINT64_MAX >> (64 - type->bits + is_signed(type)),
           infinity = type->bits == 64 ? 0x7ffULL << 52 : 0x7f800000,
           sign = type->bits == 64 ? 1ULL << 63 : 1U << 31;
  switch (builtin) {
  case BUILTIN_GROUP_MUL:
    return constant_number(module, type, 1);
  case BUILTIN_GROUP_MIN:
    return constant_splat(module, type, is_float(type) ? infinity : largest);
  case BUILTIN_GROUP_MAX:
    return constant_splat(module, type,
                          is_float(type) ? infinity | sign : ~largest);
  case BUILTIN_GROUP_AND:
    return constant_splat(module, type, UINT64_MAX);
  default:
    return constant_zero(module, type);
  }
}

// The scans, clusters and widths that WGSL lacks: every lane visits every
// other.
static Node *combine_by_loop(Builder *builder, const Reduction *reduction,
                             Node *value, Span span, uint32_t cluster) {
  Module *module = builder->module;
  Node *self = own_lane(builder),
       *total = build_temporary(
           builder, identity_of(module, reduction->builtin, value->type),
           "total");
  // Arithmetic on an infinity is indeterminate, so the first value replaces it.
  Node *has_total =
      reduction->combiner && is_float(value->type)
          ? build_temporary(builder, constant_bool(module, false), "has_total")
          : NULL;
  Node *active = build_builtin(builder, BUILTIN_SUBGROUP_BALLOT,
                               NODES(constant_bool(module, true)));
  CountedLoop loop = build_counted_loop(builder, lane_count(builder));
  Builder *body = &loop.body;
  Node *other =
      build_builtin(body, BUILTIN_SUBGROUP_SHUFFLE, NODES(value, loop.index));
  Node *counts =
      span == SPAN_CLUSTER
          ? build_binary_with(body, OP_LESS,
                              build_binary(body, OP_XOR, loop.index, self),
                              cluster)
          : build_binary(body, span == SPAN_INCLUSIVE ? OP_LESS_EQUAL : OP_LESS,
                         loop.index, self);
  Node *is_active = has_lane(body, active, loop.index);
  counts = span == SPAN_ALL
               ? is_active
               : build_binary(body, OP_LOGICAL_AND, counts, is_active);
  Builder then = build_then(body, counts);
  Node *so_far = build_load(&then, total);
  if (has_total) {
    so_far = build_select(&then, build_load(&then, has_total), so_far, other);
    build_store(&then, has_total, constant_bool(module, true));
  }
  build_store(
      &then, total,
      reduction->combiner
          ? build_builtin(&then, reduction->combiner, NODES(so_far, other))
          : build_binary(&then, reduction->op, so_far, other));
  return build_load(builder, total);
}

static Node *reduce(Builder *builder, const Node *call) {
  const Reduction *reduction = reductions;
  while (reduction->builtin != call->op) {
    reduction++;
  }
  Node *value = call->operands[0];
  Span span = call->operands[1]->bits;
  value = value->type->scalar == TYPE_BOOL
              ? build_convert(builder, TYPE_U32, value)
              : value;
  Node *result =
      span < COUNT_OF(reduction->by_span) && reduction->by_span[span] &&
              !is_wide_integer(value->type)
          ? build_builtin(builder, reduction->by_span[span], NODES(value))
          : combine_by_loop(builder, reduction, value, span,
                            call->operands[2]->bits);
  return build_convert(builder, call->type->scalar, result);
}

static Node *all_equal(Builder *builder, Node *value) {
  Node *same = build_binary(
      builder, OP_EQUAL, value,
      move(builder, BUILTIN_SUBGROUP_BROADCAST_FIRST, value, NULL));
  return build_builtin(builder, BUILTIN_SUBGROUP_ALL,
                       NODES(build_builtin(builder, BUILTIN_ALL, NODES(same))));
}

// WGSL's own builtin needs the same distance in every lane.
static Node *shuffle_by(Builder *builder, Builtin builtin, Operator op,
                        Node *value, Node *distance) {
  return is_constant(distance)
             ? move(builder, builtin, value, distance)
             : move(builder, BUILTIN_SUBGROUP_SHUFFLE, value,
                    build_binary(builder, op, own_lane(builder), distance));
}

static Node *lower_movement(Builder *builder, const Node *call) {
  Node *value = call->operands[0],
       *lane = lane_below(
           builder, call->operands[1],
           call->op == BUILTIN_GROUP_QUAD_BROADCAST ? 4 : MOST_LANES);
  switch (call->op) {
  case BUILTIN_GROUP_QUAD_BROADCAST:
    return is_constant(lane)
               ? move(builder, BUILTIN_QUAD_BROADCAST, value, lane)
               : move(builder, BUILTIN_SUBGROUP_SHUFFLE, value,
                      lane_within(builder, 4, lane));
  case BUILTIN_GROUP_SHUFFLE_XOR:
    return shuffle_by(builder, BUILTIN_SUBGROUP_SHUFFLE_XOR, OP_XOR, value,
                      lane);
  case BUILTIN_GROUP_SHUFFLE_UP:
    return shuffle_by(builder, BUILTIN_SUBGROUP_SHUFFLE_UP, OP_SUBTRACT, value,
                      lane);
  case BUILTIN_GROUP_SHUFFLE_DOWN:
    return shuffle_by(builder, BUILTIN_SUBGROUP_SHUFFLE_DOWN, OP_ADD, value,
                      lane);
  case BUILTIN_GROUP_ROTATE: {
    uint32_t cluster = call->operands[2]->bits;
    lane = build_binary(builder, OP_ADD, own_lane(builder), lane);
    lane = cluster
               ? lane_within(builder, cluster, lane)
               : build_binary(builder, OP_REMAINDER, lane, lane_count(builder));
    return move(builder, BUILTIN_SUBGROUP_SHUFFLE, value, lane);
  }
  default:
    return move(builder,
                is_constant(lane) && call->op == BUILTIN_GROUP_BROADCAST
                    ? BUILTIN_SUBGROUP_BROADCAST
                    : BUILTIN_SUBGROUP_SHUFFLE,
                value, lane);
  }
}

static Node *vote_in_quad(Builder *builder, Operator op, Node *vote) {
  vote = build_binary(builder, op, vote,
                      move(builder, BUILTIN_QUAD_SWAP_X, vote, NULL));
  return build_binary(builder, op, vote,
                      move(builder, BUILTIN_QUAD_SWAP_Y, vote, NULL));
}

static Node *lower_operation(Builder *builder, const Node *call) {
  static const Builtin swaps[] = {BUILTIN_QUAD_SWAP_X, BUILTIN_QUAD_SWAP_Y,
                                  BUILTIN_QUAD_SWAP_DIAGONAL};
  Node *value = call->operands[0];
  switch (call->op) {
  case BUILTIN_GROUP_ALL_EQUAL:
    return all_equal(builder, value);
  case BUILTIN_GROUP_FIRST:
    return move(builder, BUILTIN_SUBGROUP_BROADCAST_FIRST, value, NULL);
  case BUILTIN_GROUP_QUAD_SWAP:
    return move(builder, swaps[call->operands[1]->bits % COUNT_OF(swaps)],
                value, NULL);
  case BUILTIN_GROUP_QUAD_ALL:
  case BUILTIN_GROUP_QUAD_ANY:
    return vote_in_quad(
        builder, call->op == BUILTIN_GROUP_QUAD_ALL ? OP_AND : OP_OR, value);
  case BUILTIN_BALLOT_HAS:
    return has_lane(builder, value,
                    call->count > 1
                        ? lane_below(builder, call->operands[1], MOST_LANES)
                        : own_lane(builder));
  case BUILTIN_BALLOT_COUNT:
    return count_lanes(builder, value, call->operands[1]->bits);
  case BUILTIN_BALLOT_FIRST:
  case BUILTIN_BALLOT_LAST:
    return build_builtin(builder,
                         call->op == BUILTIN_BALLOT_FIRST ? BUILTIN_FIRST_LANE
                                                          : BUILTIN_LAST_LANE,
                         NODES(existing_lanes(builder, value)));
  default:
    return call->count == 3 && call->op != BUILTIN_GROUP_ROTATE
               ? reduce(builder, call)
               : lower_movement(builder, call);
  }
}

// Vulkan permits subgroups of one, but not with quad operations.
static Node *lower_alone(Builder *builder, const Node *call) {
  Module *module = builder->module;
  switch (call->op) {
  case BUILTIN_SUBGROUP_ELECT:
  case BUILTIN_GROUP_ALL_EQUAL:
    return constant_bool(module, true);
  case BUILTIN_SUBGROUP_BALLOT:
    return build_insert_at(builder, constant_zero(module, call->type), 0,
                           build_convert(builder, TYPE_U32, call->operands[0]));
  case BUILTIN_GROUP_QUAD_BROADCAST:
  case BUILTIN_GROUP_QUAD_SWAP:
  case BUILTIN_GROUP_QUAD_ALL:
  case BUILTIN_GROUP_QUAD_ANY:
    if (module->options->subgroup_size == 1) {
      report_error(module->context, FAIL_IMPOSSIBLE,
                   "the shader has quad operations, and --subgroup-size 1 "
                   "leaves no room for a quad");
    }
    require_feature(module, FEATURE_SUBGROUPS, "for its quad operations");
    return call->operands[0];
  default:
    break;
  }
  bool is_exclusive = call->count == 3 && call->op != BUILTIN_GROUP_ROTATE &&
                      call->operands[1]->bits == SPAN_EXCLUSIVE;
  if (!is_exclusive) {
    return call->operands[0];
  }
  return call->type->scalar == TYPE_BOOL
             ? constant_splat(module, call->type, call->op == BUILTIN_GROUP_AND)
             : identity_of(module, call->op, call->type);
}

bool lower_subgroups(Module *module) {
  EACH_FUNCTION(function, module) {
    EACH_NODE(node, function) {
      if (node->kind != NODE_BUILTIN) {
        continue;
      }
      Builder builder = builder_before(module, function, node);
      if (builtins[node->op].effects & EFFECT_SUBGROUP &&
          has_lone_invocations(module)) {
        replace_node(node, lower_alone(&builder, node));
      } else if (builtins[node->op].forms & FORM_GROUP) {
        replace_node(node, lower_operation(&builder, node));
      }
    }
  }
  return true;
}

static bool uses_subgroups(const EntryPoint *entry) {
  bool uses = entry->function->effects & EFFECT_SUBGROUP;
  for (uint32_t i = 0; i < entry->parameters.count; i++) {
    uses |= is_subgroup_system(entry->parameters.items[i]->varying->system);
  }
  return uses;
}

bool pin_subgroup_size(Module *module) {
  uint32_t size = module->options->subgroup_size;
  if (size > 1 && !target_has(module->target, FEATURE_BIT(SUBGROUP_SIZE))) {
    require_feature(module, FEATURE_SUBGROUP_SIZE, "for --subgroup-size");
    return false;
  }
  for (uint32_t i = 0; size > 1 && i < module->entries.count; i++) {
    EntryPoint *entry = module->entries.items[i];
    if (!uses_subgroups(entry)) {
      continue;
    }
    module->context->word = entry->function->word;
    const Node *width =
        entry->stage == STAGE_COMPUTE ? entry->workgroup_size[0] : NULL;
    if (!width ||
        (is_constant(width) ? width : likely_value(width->variable))->bits %
            size) {
      report_error(
          module->context, FAIL_IMPOSSIBLE,
          "WebGPU can pin subgroups to %u invocations only in a compute shader "
          "whose workgroup's width is a multiple of that",
          size);
    }
    entry->subgroup_size = size;
  }
  return false;
}
