// Folds the taking apart and putting together of composites. Compilers write
// `vec4(v, 1)` as three extracts and a constructor; this gives it back.
#include "ast/fold.h"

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

Node *fold_index(Builder *builder, const Type *composite, Node *index) {
  // A negative index is out of range with either signedness.
  if (index->kind == NODE_CONVERT && is_integer(index->operands[0]->type)) {
    index = index->operands[0];
  }
  // naga also rejects an index that is constant behind a `let`.
  const Node *known = index;
  for (uint32_t i = 0; i < 16 && known->kind == NODE_LET; i++) {
    known = known->operands[0];
  }
  uint32_t count = composite->count && !composite->length
                       ? composite->count
                       : LIMIT_WGSL_TYPE_SIZE;
  if (is_constant(known) && known->bits >= count) {
    return constant_u32(builder->module, 0);
  }
  // Whether this is in range depends on an override, so it must not be
  // constant.
  if (composite->length && is_constant(index) && index->bits) {
    return build_let(builder, index, "index");
  }
  return index;
}

static bool is_constant_extract(const Node *node) {
  return node->kind == NODE_EXTRACT && is_constant(node->operands[1]);
}

// Follows a lane back through swizzles and constructors to where it was made.
HOT_INLINE Lane trace_lane(Module *module, Lane lane) {
  for (;;) {
    Node *source = lane.source;
    if (source->kind == NODE_SWIZZLE) {
      lane = (Lane){source->operands[0], source->bits >> lane.index * 2 & 3};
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
    Node *extract =
        build_node(builder, NODE_EXTRACT, type,
                   NODES(source, constant_u32(builder->module, bits)));
    // The vector may be a column of a transposed matrix.
    extract->flags = source->kind == NODE_EXTRACT ? NODE_UNSETTLED : 0;
    return extract;
  }
  Node *swizzle = build_node(builder, NODE_SWIZZLE, type, NODES(source));
  swizzle->bits = bits;
  return swizzle;
}

Node *build_component(Builder *builder, Node *source, uint32_t index) {
  Lane lane = trace_lane(builder->module, (Lane){source, index});
  return select_lanes(builder, lane.source, 1, lane.index);
}

Node *build_lanes(Builder *builder, uint32_t count, Lane *lanes) {
  if (count == 1) {
    return build_component(builder, lanes[0].source, lanes[0].index);
  }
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
  Node *vector = build_node(builder, NODE_CONSTRUCT, type, part_count, parts);
  // The parts may be loads of each component of one uniform.
  vector->flags = part_count == count && parts[0]->kind == NODE_LOAD &&
                          parts[0]->operands[0]->kind == NODE_ACCESS
                      ? NODE_UNSETTLED
                      : 0;
  return vector;
}

Node *build_swizzle(Builder *builder, Node *vector, uint32_t count,
                    const uint32_t *indices) {
  Lane lanes[4] = {{vector, 0}};
  uint32_t bits = 0;
  for (uint32_t i = 0; i < count; i++) {
    lanes[i] = (Lane){vector, indices[i]};
    bits |= indices[i] << i * 2;
  }
  // Most take a vector that has just been loaded, and do not fill another.
  bool is_splat = bits == (indices[0] * 0x55 & ((1U << count * 2) - 1));
  return vector->kind == NODE_LOAD && !is_splat
             ? select_lanes(builder, vector, count, bits)
             : build_lanes(builder, count, lanes);
}

Node *build_slice(Builder *builder, Node *vector, uint32_t first,
                  uint32_t count) {
  if (!is_scalar_or_vector(vector->type) ||
      first + count > vector->type->count) {
    fail(builder->module->context, FAIL_INVALID,
         "expected at least %u components, found %s", first + count,
         type_description(vector->type));
  }
  const uint32_t indices[] = {first, first + 1, first + 2, first + 3};
  return count == vector->type->count
             ? vector
             : build_swizzle(builder, vector, count, indices);
}

Node *fold_swizzle(Builder *builder, const Node *swizzle) {
  Node *source = swizzle->operands[0];
  if (source->kind != NODE_SWIZZLE && source->kind != NODE_CONSTRUCT &&
      !is_constant(source)) {
    return NULL;
  }
  Lane lanes[4] = {{source, 0}};
  for (uint32_t i = 0; i < swizzle->type->count; i++) {
    lanes[i] = (Lane){source, swizzle->bits >> i * 2 & 3};
  }
  return build_lanes(builder, swizzle->type->count, lanes);
}

Node *fold_extract(Builder *builder, Node *value, const Node *index) {
  if (!is_constant(index)) {
    return NULL;
  }
  if (is_constant(value)) {
    return constant_child(builder->module, value, index->bits);
  }
  if (is_constant_extract(value) && value->operands[0]->kind == NODE_BUILTIN &&
      value->operands[0]->op == BUILTIN_TRANSPOSE) {
    return build_extract(
        builder,
        build_extract_at(builder, value->operands[0]->operands[0], index->bits),
        value->operands[1]);
  }
  if (value->type->kind == TYPE_VECTOR) {
    bool traceable =
        value->kind == NODE_SWIZZLE || value->kind == NODE_CONSTRUCT;
    return traceable ? build_component(builder, value, index->bits) : NULL;
  }
  if (value->kind == NODE_CONSTRUCT) {
    return value->operands[index->bits];
  }
  // Reading only the part spares lower_layout from converting the whole.
  if (value->kind == NODE_LOAD && value->type->kind != TYPE_MATRIX &&
      root_of(value->operands[0])->space == SPACE_UNIFORM) {
    builder->function->has_dead_loads = true;
    return build_load(
        builder, build_access_at(builder, value->operands[0], index->bits));
  }
  return NULL;
}

static Node *fold_vector(Builder *builder, const Type *type, uint32_t count,
                         Node *const *operands) {
  if (count == 1 && operands[0]->type->count == 1) {
    return is_constant(operands[0])
               ? constant_splat(builder->module, type, operands[0]->bits)
               : NULL;
  }
  Lane lanes[4] = {{operands[0], 0}};
  uint32_t lane_count = 0;
  bool merges = count == 1, all_constant = true, all_same = true;
  for (uint32_t i = 0; i < count; i++) {
    Node *operand = operands[i];
    all_constant &= is_constant(operand);
    all_same &= operand == operands[0] && operand->type->count == 1;
    for (uint32_t j = 0; j < operand->type->count; j++) {
      lanes[lane_count] = trace_lane(builder->module, (Lane){operand, j});
      merges |=
          i && !j &&
          same_vector(lanes[lane_count - 1].source, lanes[lane_count].source);
      lane_count++;
    }
  }
  return merges || all_constant || all_same
             ? build_lanes(builder, lane_count, lanes)
             : NULL;
}

// `a.x * b.x + a.y * b.y + a.z * b.z`, which is how WGSL defines `dot`.
Node *fold_dot_product(Builder *builder, Node *sum, Node *last) {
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
    rows[row] = build_slice(builder, rows[row], 0, type->count);
  }
  Node *matrix = build_construct(
      builder, type_matrix(type->scalar, row_count, type->count), row_count,
      rows);
  return build_builtin(builder, BUILTIN_TRANSPOSE, NODES(matrix));
}

// Finds the matrix whose columns are the rows of these.
static Node *fold_transposition(Builder *builder, const Type *type,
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
static Node *fold_transposed_corner(Builder *builder, const Type *type,
                                    Node *const *columns) {
  Node *whole = NULL, *rows[4] = {0};
  uint32_t row_count = type->element->count;
  for (uint32_t i = 0; i < type->count; i++) {
    const Node *column = columns[i];
    if (column->kind == NODE_SWIZZLE &&
        column->bits == (0xe4 & ((1U << row_count * 2) - 1))) {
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
    rows[i] = build_extract_at(builder, whole->operands[0], i);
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

Node *fold_construct(Builder *builder, const Type *type, uint32_t count,
                     Node *const *operands) {
  if (type->kind == TYPE_VECTOR &&
      (count == 1 ||
       !is_own_child(type, operands[count - 1], operands[0], type->count - 1) ||
       operands[0]->kind != NODE_LOAD)) {
    return fold_vector(builder, type, count, operands);
  }
  bool all_constant = true, rebuilds = true;
  for (uint32_t i = 0; i < count; i++) {
    const Node *operand = operands[i];
    all_constant &= is_constant(operand);
    rebuilds = rebuilds && is_own_child(type, operand, operands[0], i);
  }
  if (all_constant) {
    return constant_composite(builder->module, type, operands);
  }
  if (rebuilds) {
    Node *whole = operands[0]->operands[0];
    return operands[0]->kind == NODE_LOAD
               ? build_load(builder, whole->operands[0])
               : whole;
  }
  if (type->kind != TYPE_MATRIX) {
    return NULL;
  }
  Node *folded = fold_transposition(builder, type, operands);
  return folded ? folded : fold_transposed_corner(builder, type, operands);
}
