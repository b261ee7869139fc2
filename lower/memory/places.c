// Step, load and store: the three operations that serve every storage form.
#include "lower/memory/storage.h"

enum { MOST_UNROLLED = 4 };

static Place step_transposed(Builder *builder, Place place, Node *index) {
  place.layout = place.layout->element;
  if (!place.column) {
    place.column = index;
    return place;
  }
  static const Storage native = {.kind = STORAGE_NATIVE};
  Node *row = build_access(builder, place.reference, index);
  return (Place){.reference = build_access(builder, row, place.column),
                 .storage = &native,
                 .layout = place.layout};
}

Place place_step(Builder *builder, Place place, Node *index) {
  const Storage *storage = place.storage;
  if (is_words(storage)) {
    return words_step(builder, place, index);
  }
  if (storage->kind == STORAGE_TRANSPOSED) {
    return step_transposed(builder, place, index);
  }
  if (storage->kind == STORAGE_COLUMNS) {
    return (Place){.reference = place.reference,
                   .storage = storage->element,
                   .accessors = place.accessors,
                   .layout = place.layout->members[0]};
  }
  if (storage->kind == STORAGE_ARRAY) {
    return (Place){.reference = build_access(builder, place.reference, index),
                   .storage = storage->element,
                   .accessors = place.accessors,
                   .layout = place.layout->members
                                 ? place.layout->members[index->bits]
                                 : place.layout->element};
  }
  Place member = {.reference = place.reference,
                  .storage = storage->members[index->bits],
                  .accessors = place.accessors,
                  .layout = place.layout->members[index->bits]};
  if (member.storage->kind == STORAGE_WORD_MEMBERS) {
    member.first_member = storage->member_indices[index->bits];
  } else {
    member.reference = build_access_at(builder, place.reference,
                                       storage->member_indices[index->bits]);
  }
  return member;
}

static Place step_to(Builder *builder, Place place, uint32_t index) {
  return place_step(builder, place, constant_u32(builder->module, index));
}

static bool needs_loop(const Layout *layout) {
  return layout->kind == LAYOUT_ARRAY && layout->count > MOST_UNROLLED;
}

static Node *load_parts(Builder *builder, Place place) {
  const Layout *layout = place.layout;
  if (!layout->count) {
    return constant_zero(builder->module, layout->type);
  }
  if (needs_loop(layout)) {
    Variable *copy =
        new_local(builder->module, builder->function, layout->type, "copy");
    copy->is_temporary = copy->is_fresh = true;
    CountedLoop loop = build_counted_loop(
        builder, constant_u32(builder->module, layout->count));
    Node *element =
        place_load(&loop.body, place_step(&loop.body, place, loop.index));
    build_store(&loop.body, build_access(&loop.body, copy->node, loop.index),
                element);
    return build_load(builder, copy->node);
  }
  Node **parts = NEW_ARRAY(builder->module->context, Node *, layout->count);
  for (uint32_t i = 0; i < layout->count; i++) {
    parts[i] = place_load(builder, step_to(builder, place, i));
  }
  return build_construct(builder, layout->type, layout->count, parts);
}

Node *place_load(Builder *builder, Place place) {
  Node *value = NULL;
  if (place.storage->kind == STORAGE_NATIVE) {
    return build_load(builder, place.reference);
  }
  if (place.storage->kind == STORAGE_ATOMIC) {
    return build_bitcast(
        builder, place.layout->type->scalar,
        build_builtin(builder, BUILTIN_ATOMIC_LOAD, NODES(place.reference)));
  }
  if (place.storage->kind == STORAGE_TRANSPOSED &&
      (!place.column || !is_mutable(root_of(place.reference)))) {
    value = build_builtin(builder, BUILTIN_TRANSPOSE,
                          NODES(build_load(builder, place.reference)));
    return place.column ? build_extract(builder, value, place.column) : value;
  }
  if (is_words(place.storage) && (place.layout->kind == LAYOUT_SCALAR ||
                                  place.layout->kind == LAYOUT_VECTOR)) {
    value = words_load(builder, place);
  }
  return value ? value : load_parts(builder, place);
}

void place_store(Builder *builder, Place place, Node *value) {
  const Layout *layout = place.layout;
  if (place.storage->kind == STORAGE_NATIVE) {
    build_store(builder, place.reference, value);
  } else if (place.storage->kind == STORAGE_ATOMIC) {
    build_builtin(
        builder, BUILTIN_ATOMIC_STORE,
        NODES(place.reference,
              build_bitcast(builder, place.storage->type->element->scalar,
                            value)));
  } else if (place.storage->kind == STORAGE_TRANSPOSED && !place.column) {
    build_store(builder, place.reference,
                build_builtin(builder, BUILTIN_TRANSPOSE, NODES(value)));
  } else if (layout->kind == LAYOUT_SCALAR) {
    words_store(builder, place, value);
  } else if (needs_loop(layout)) {
    CountedLoop loop = build_counted_loop(
        builder, constant_u32(builder->module, layout->count));
    place_store(&loop.body, place_step(&loop.body, place, loop.index),
                build_extract(&loop.body, value, loop.index));
  } else {
    for (uint32_t i = 0; i < layout->count; i++) {
      place_store(builder, step_to(builder, place, i),
                  build_extract_at(builder, value, i));
    }
  }
}

Node *place_length(Builder *builder, Place array) {
  Node *length =
      build_builtin(builder, BUILTIN_ARRAY_LENGTH, NODES(array.reference));
  if (!is_words(array.storage)) {
    return length;
  }
  uint32_t unit = (array.offset | array.layout->stride) % 4 ? 1 : 4;
  length = build_binary_with(builder, OP_MULTIPLY, length,
                             type_stride(array.storage->type->element) / unit);
  length = build_binary_with(builder, OP_SUBTRACT, length, array.offset / unit);
  return array.layout->stride == unit
             ? length
             : build_binary_with(builder, OP_DIVIDE, length,
                                 array.layout->stride / unit);
}
