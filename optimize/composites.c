// Peephole rules for taking composites apart and putting them together.
// Compilers write `vec4(v, 1)` as three extracts and a constructor; this gives
// it back.
#include "optimize/peephole.h"

Node *splatted_scalar(Module *module, Node *vector) {
  if (vector->type->kind != TYPE_VECTOR) {
    return NULL;
  }
  if (vector->kind == NODE_CONSTRUCT) {
    return vector->count == 1 ? vector->operands[0] : NULL;
  }
  return is_constant(vector) && is_splat_of(vector, constant_lane(vector, 0))
             ? constant_child(module, vector, 0)
             : NULL;
}

static bool is_constant_extract(const Node *node) {
  return node->kind == NODE_EXTRACT && has_constant_index(node);
}

// Follows a lane back through swizzles and constructors to where it was made.
HOT_INLINE Lane trace_lane(Module *module, Lane lane) {
  for (;;) {
    Node *source = lane.source;
    if (source->kind == NODE_SWIZZLE) {
      lane = (Lane){source->operands[0], swizzle_lane(source, lane.index)};
    } else if (is_constant(source) && source->type->count > 1) {
      return (Lane){constant_child(module, source, lane.index), 0};
    } else if (source->kind == NODE_CONSTRUCT) {
      Node *const *part = source->operands;
      for (lane.index = source->count > 1 ? lane.index : 0;
           lane.index >= (*part)->type->count; part++) {
        lane.index -= (*part)->type->count;
      }
      lane.source = *part;
    } else if (is_constant_extract(source) &&
               source->operands[0]->type->kind == TYPE_VECTOR) {
      lane = (Lane){source->operands[0], source->operands[1]->bits};
    } else {
      return lane;
    }
  }
}

static bool same_vector(const Node *a, const Node *b) {
  return a->type->count > 1 &&
         (a == b || (a->kind == b->kind && same_expression(a, b, false)));
}

// `bits` holds two for each lane. The source cannot be traced further.
HOT_INLINE Node *select_lanes(Builder *builder, Node *source, uint32_t count,
                              uint32_t bits) {
  if (count == source->type->count &&
      bits == (0xe4 & ((1U << count * 2) - 1))) {
    return source;
  }
  const Type *type = type_vector(source->type->scalar, count);
  if (count == 1) {
    // The vector may be a column of a transposed matrix.
    return refine(builder, build_extract_at(builder, source, bits));
  }
  Node *swizzle = build_node(builder, NODE_SWIZZLE, type, NODES(source));
  swizzle->lanes = bits;
  return swizzle;
}

// The vector or scalar of these lanes, in as few swizzles as it takes.
static Node *join_lanes(Builder *builder, uint32_t count, Lane *lanes) {
  bool all_constant = true, all_same = true;
  for (uint32_t i = 0; i < count; i++) {
    lanes[i] = trace_lane(builder->module, lanes[i]);
    all_constant &= is_constant(lanes[i].source);
    all_same &=
        lanes[i].index == lanes[0].index && lanes[i].source == lanes[0].source;
  }
  Node *parts[4] = {0};
  uint32_t part_count = 0, taken = all_same && !all_constant ? 1 : count;
  for (uint32_t start = 0, end = 0; start < taken; start = end) {
    uint32_t bits = lanes[start].index;
    for (end = start + 1;
         end < taken && same_vector(lanes[start].source, lanes[end].source);
         end++) {
      bits |= lanes[end].index << (end - start) * 2;
    }
    parts[part_count++] =
        select_lanes(builder, lanes[start].source, end - start, bits);
  }
  const Type *type = type_vector(lanes[0].source->type->scalar, count);
  if (parts[0]->type == type) {
    return parts[0];
  }
  if (all_constant) {
    return constant_composite(builder->module, type, parts);
  }
  return build_node(builder, NODE_CONSTRUCT, type, part_count, parts);
}

Node *replace_lane(Builder *builder, Node *vector, uint32_t index,
                   Node *scalar) {
  Lane lanes[4] = {{vector, 0}};
  for (uint32_t i = 0; i < vector->type->count; i++) {
    lanes[i] = i == index ? (Lane){scalar, 0} : (Lane){vector, i};
  }
  return join_lanes(builder, vector->type->count, lanes);
}

static bool is_traceable(const Node *vector) {
  return vector->kind == NODE_SWIZZLE || vector->kind == NODE_CONSTRUCT;
}

Node *rewrite_swizzle(Builder *builder, const Node *node) {
  uint32_t count = node->type->count;
  bool is_splat =
      node->lanes == (swizzle_lane(node, 0) * 0x55 & ((1U << count * 2) - 1));
  if (!is_splat && !is_traceable(node->operands[0])) {
    return NULL;
  }
  Lane lanes[4] = {{node->operands[0], 0}};
  for (uint32_t i = 0; i < count; i++) {
    lanes[i] = (Lane){node->operands[0], swizzle_lane(node, i)};
  }
  return join_lanes(builder, count, lanes);
}

static Node *child_of(Builder *builder, Node *value, uint32_t index) {
  return refine(builder, build_extract_at(builder, value, index));
}

Node *rewrite_extract(Builder *builder, const Node *node) {
  Node *value = node->operands[0];
  if (!has_constant_index(node)) {
    return NULL;
  }
  uint32_t index = node->operands[1]->bits;
  if (is_constant_extract(value) &&
      is_call_of(value->operands[0], BUILTIN_TRANSPOSE)) {
    return child_of(builder,
                    child_of(builder, value->operands[0]->operands[0], index),
                    value->operands[1]->bits);
  }
  return value->type->kind == TYPE_VECTOR && is_traceable(value)
             ? join_lanes(builder, 1, &(Lane){value, index})
             : NULL;
}

static Node *merge_parts(Builder *builder, uint32_t lane_total, uint32_t count,
                         Node *const *operands) {
  if (count == 1 && operands[0]->type->count == 1) {
    return NULL;
  }
  Lane lanes[4] = {{operands[0], 0}};
  uint32_t lane_count = 0;
  bool merges = count == 1, all_same = true;
  for (uint32_t i = 0; i < count; i++) {
    Node *operand = operands[i];

    merges |= operand->kind == NODE_CONSTRUCT && !operand->name &&
              (operand->count > 1 || operand->type->count + 1 < lane_total);
    all_same &= operand == operands[0] && operand->type->count == 1;
    for (uint32_t j = 0; j < operand->type->count; j++) {
      lanes[lane_count] = trace_lane(builder->module, (Lane){operand, j});
      merges |=
          i && !j &&
          same_vector(lanes[lane_count - 1].source, lanes[lane_count].source);
      lane_count++;
    }
  }
  return merges || all_same ? join_lanes(builder, lane_count, lanes) : NULL;
}

// `a.x * b.x + a.y * b.y + a.z * b.z`, which is how WGSL defines `dot`.
Node *find_dot_product(Builder *builder, Node *sum, Node *last) {
  Node *vectors[2] = {0};
  for (uint32_t lane = 0; last; lane--) {
    if (last->kind != NODE_BINARY || last->op != OP_MULTIPLY) {
      return NULL;
    }
    for (uint32_t side = 0; side < 2; side++) {
      Node *factor = last->operands[side];
      if (!is_constant_extract(factor) ||
          factor->operands[0]->type->kind != TYPE_VECTOR) {
        return NULL;
      }
      if (!vectors[side]) {
        vectors[side] = factor->operands[0];
        lane = vectors[0]->type->count - 1;
      }
      if (factor->operands[1]->bits != lane ||
          vectors[side]->type != vectors[0]->type ||
          !same_vector(vectors[side], factor->operands[0])) {
        return NULL;
      }
    }
    if (lane > 1 && (sum->kind != NODE_BINARY || sum->op != OP_ADD)) {
      return NULL;
    }
    last = lane > 1 ? sum->operands[1] : (lane ? sum : NULL);
    sum = lane > 1 ? sum->operands[0] : sum;
  }
  return build_builtin(builder, BUILTIN_DOT, 2, vectors);
}

// The rows may be longer than the matrix needs.
static Node *build_transposed(Builder *builder, const Type *type, Node **rows) {
  uint32_t row_count = type->element->count;
  for (uint32_t row = 0; row < row_count; row++) {
    rows[row] =
        refine(builder, build_slice(builder, rows[row], 0, type->count));
  }
  Node *matrix =
      refine(builder,
             build_construct(builder,
                             type_matrix(type->scalar, row_count, type->count),
                             row_count, rows));
  return refine(builder,
                build_builtin(builder, BUILTIN_TRANSPOSE, NODES(matrix)));
}

// Finds the matrix whose columns are the rows of these.
static Node *find_transposition(Builder *builder, const Type *type,
                                Node *const *columns) {
  Node *rows[4] = {0};
  uint32_t row_count = type->element->count;
  for (uint32_t column = 0; column < type->count; column++) {
    if (columns[column]->kind != NODE_CONSTRUCT ||
        columns[column]->count != row_count) {
      return NULL;
    }
    for (uint32_t row = 0; row < row_count; row++) {
      Lane lane = trace_lane(builder->module, (Lane){columns[column], row});
      rows[row] = column ? rows[row] : lane.source;
      if (lane.index != column || lane.source->type->count < type->count ||
          !same_vector(rows[row], lane.source)) {
        return NULL;
      }
    }
  }
  return build_transposed(builder, type, rows);
}

// `float3x3(m)` of a transposed matrix: takes the corner first.
static Node *find_transposed_corner(Builder *builder, const Type *type,
                                    Node *const *columns) {
  Node *whole = NULL, *rows[4] = {0};
  uint32_t row_count = type->element->count;
  for (uint32_t i = 0; i < type->count; i++) {
    const Node *column = columns[i];
    if (column->kind == NODE_SWIZZLE &&
        column->lanes == (0xe4 & ((1U << row_count * 2) - 1))) {
      column = column->operands[0];
    }
    if (!is_constant_extract(column) || column->operands[1]->bits != i ||
        (whole && whole != column->operands[0])) {
      return NULL;
    }
    whole = column->operands[0];
  }
  if (!whole || whole->kind != NODE_BUILTIN || whole->op != BUILTIN_TRANSPOSE) {
    return NULL;
  }
  for (uint32_t i = 0; i < row_count; i++) {
    rows[i] = child_of(builder, whole->operands[0], i);
  }
  return build_transposed(builder, type, rows);
}

// Whether a part is child `index` of the same value, or uniform, as the first.
static bool is_own_child(const Type *type, const Node *part, const Node *first,
                         uint32_t index) {
  if (part->kind == NODE_LOAD && first->kind == NODE_LOAD &&
      root_of(part->operands[0])->space == SPACE_UNIFORM) {
    part = part->operands[0];
    first = first->operands[0];
  }
  return (part->kind == NODE_EXTRACT || part->kind == NODE_ACCESS) &&
         part->kind == first->kind && is_constant(part->operands[1]) &&
         part->operands[1]->bits == index && part->operands[0]->type == type &&
         same_expression(part->operands[0], first->operands[0], false);
}

Node *find_whole(Builder *builder, const Type *type, uint32_t count,
                 Node *const *parts) {
  for (uint32_t i = 0; i < count; i++) {
    if (!is_own_child(type, parts[i], parts[0], i)) {
      return NULL;
    }
  }
  Node *whole = parts[0]->operands[0];
  return parts[0]->kind == NODE_LOAD ? build_load(builder, whole->operands[0])
                                     : whole;
}

Node *rewrite_construct(Builder *builder, const Node *node) {
  const Type *type = node->type;
  uint32_t count = node->count;
  Node *const *operands = node->operands;
  if (type->kind == TYPE_VECTOR &&
      (count == 1 ||
       !is_own_child(type, operands[count - 1], operands[0], type->count - 1) ||
       operands[0]->kind != NODE_LOAD)) {
    return merge_parts(builder, type->count, count, operands);
  }
  Node *whole = find_whole(builder, type, count, operands);
  if (whole || type->kind != TYPE_MATRIX) {
    return whole;
  }
  Node *folded = find_transposition(builder, type, operands);
  return folded ? folded : find_transposed_corner(builder, type, operands);
}
