// Scalars of any width at any byte of raw words.
#include "ast/pointers.h"
#include "lower/memory/storage.h"

static Node *scaled(Builder *builder, Node *index, uint32_t factor) {
  return build_binary_with(builder, OP_MULTIPLY, index, factor);
}

// No heap is this large, and sums below it cannot wrap around into one.
enum { PAST_ANY_HEAP = 0x7ffffff0 };

static Node *at_most(Builder *builder, Place place, Node *value,
                     uint32_t unit) {
  return place.heaps ? build_builtin(
                           builder, BUILTIN_MIN,
                           NODES(value, constant_u32(builder->module,
                                                     PAST_ANY_HEAP / unit + 1)))
                     : value;
}

static bool is_sum(const Node *index) {
  return is_constant(index) ||
         (index->kind == NODE_BINARY && index->op == OP_ADD);
}

Place words_at(Builder *builder, Place root, const Node *dereference) {
  Node *pointer = dereference->operands[1],
       *offset = build_extract_at(builder, pointer, 0);
  root.layout = dereference->layout;
  root.heap = root.heaps ? build_extract_at(builder, pointer, 1) : NULL;
  if (is_constant(offset)) {
    root.offset = min_u32(offset->bits, PAST_ANY_HEAP);
  } else if (dereference->op & POINTER_AT_WORD) {
    root.unit = 4;
    root.index = build_binary_with(builder, OP_DIVIDE, offset, 4);
  } else {
    root.unit = 1;
    root.index = at_most(builder, root, offset, 1);
  }
  return root;
}

// The index counts the largest of 16, 4 and 1 bytes that divides every stride,
// so that as much of an address as possible stays constant.
Place words_step(Builder *builder, Place place, Node *index) {
  const Layout *layout = place.layout;
  if (layout->kind == LAYOUT_STRUCT) {
    uint64_t offset = (uint64_t)place.offset + layout->offsets[index->bits];
    place.offset = offset < PAST_ANY_HEAP ? (uint32_t)offset : PAST_ANY_HEAP;
    place.layout = layout->members[index->bits];
    return place;
  }
  place.layout = layout->element;
  if (is_constant(index) &&
      (uint64_t)index->bits * layout->stride + place.offset < PAST_ANY_HEAP) {
    place.offset += index->bits * layout->stride;
    return place;
  }
  uint32_t unit = layout->stride % 4 ? 1 : 4;
  unit = layout->stride % 16 || place.storage->kind != STORAGE_WORD_VECTORS
             ? unit
             : 16;
  unit = place.index ? min_u32(unit, place.unit) : unit;
  index = at_most(builder, place, build_convert(builder, TYPE_U32, index),
                  max_u32(layout->stride, 1));
  index = scaled(builder, index, layout->stride / unit);
  if (unit == 1 && layout->stride > 8) {
    index = at_most(builder, place, index, 1); // it may be a stride too high
  }
  if (place.index && (is_sum(place.index) || unit < place.unit)) {
    place.index = at_most(builder, place, place.index, place.unit);
  }
  place.index =
      place.index
          ? build_binary(builder, OP_ADD,
                         scaled(builder, place.index, place.unit / unit), index)
          : index;
  place.unit = unit;
  return place;
}

Place words_step_aligned(Builder *builder, Place place, Node *term,
                         uint32_t constant) {
  uint32_t count = place.layout->stride % 2 ? 4 : 2;
  Layout groups = *place.layout;
  groups.stride *= count;
  groups.element = place.layout;
  place.layout = &groups;
  Node *first =
      build_binary(builder, OP_ADD, build_convert(builder, TYPE_U32, term),
                   constant_u32(builder->module, constant / count * count));
  place = words_step(builder, place,
                     build_binary_with(builder, OP_DIVIDE, first, count));
  return words_step(builder, place,
                    constant_u32(builder->module, constant % count));
}

// How many whole groups of `size` bytes lie before the place.
static Node *quotient(Builder *builder, Place place, uint32_t size) {
  if (!place.index) {
    return constant_u32(builder->module, place.offset / size);
  }
  if (place.unit == 1 && place.offset > 8 && is_sum(place.index)) {
    place.index = at_most(builder, place, place.index, 1);
  }
  if (place.unit >= size) {
    return build_binary_with(builder, OP_ADD,
                             scaled(builder, place.index, place.unit / size),
                             place.offset / size);
  }
  return build_binary_with(builder, OP_DIVIDE,
                           build_binary_with(builder, OP_ADD, place.index,
                                             place.offset / place.unit),
                           size / place.unit);
}

Node *byte_offset(Builder *builder, Place place) {
  if (place.index && place.unit > 1) {
    place.index = at_most(builder, place, place.index, place.unit);
  }
  return quotient(builder, place, 1);
}

// Which group of `size` bytes the place is in, within its group of four.
static Node *quarter(Builder *builder, Place place, uint32_t size) {
  if (!place.index || place.unit >= size * 4) {
    return constant_u32(builder->module, place.offset / size % 4);
  }
  return build_binary_with(builder, OP_REMAINDER,
                           quotient(builder, place, size), 4);
}

static Node *vector_reference(Builder *builder, Place place) {
  return place.storage->type->kind == TYPE_ARRAY
             ? build_access(builder, place.reference,
                            quotient(builder, place, 16))
             : place.reference;
}

static Node *words_reference(Builder *builder, Place place) {
  return build_access(builder, place.reference, quotient(builder, place, 4));
}

Node *words_atomic(Builder *builder, Place place, const Node *atomic) {
  return place.heaps
             ? access_heap(builder, place, quotient(builder, place, 4), atomic)
             : lower_atomic(builder, atomic, words_reference(builder, place));
}

Node *update_word(Builder *builder, Place place, Builtin operation,
                  Node *value) {
  const Type *type =
      operation == BUILTIN_ATOMIC_STORE ? type_void() : type_scalar(TYPE_U32);
  return words_atomic(builder, place,
                      atomic_pattern(builder->module, operation, type, value));
}

static Node *load_member(Builder *builder, Place place, uint32_t word) {
  return build_load(
      builder,
      build_access_at(builder, place.reference,
                      place.first_member +
                          min_u32(word, place.storage->word_count - 1)));
}

Node *load_word(Builder *builder, Place place) {
  const Storage *storage = place.storage;
  if (place.heaps) {
    return update_word(builder, place, BUILTIN_ATOMIC_LOAD, NULL);
  }
  if (storage->kind == STORAGE_WORD_VECTORS) {
    Node *vector = vector_reference(builder, place);
    return build_load(
        builder, build_access(builder, vector, quarter(builder, place, 4)));
  }
  if (storage->kind == STORAGE_WORDS) {
    Node *reference = words_reference(builder, place);
    return storage->word->kind == TYPE_ATOMIC
               ? build_builtin(builder, BUILTIN_ATOMIC_LOAD, NODES(reference))
               : build_load(builder, reference);
  }
  if (!place.index) {
    return load_member(builder, place, place.offset / 4);
  }
  Node **all = NEW_ARRAY(builder->module->context, Node *, storage->word_count);
  for (uint32_t i = 0; i < storage->word_count; i++) {
    all[i] = load_member(builder, place, i);
  }
  Node *array = build_construct(
      builder,
      type_array(&builder->module->types, storage->word, storage->word_count),
      storage->word_count, all);
  return build_extract(builder, array, quotient(builder, place, 4));
}

// Workgroup memory keeps an f16 in a word as an f32, and a bool as a u32.
static Node *reinterpret(Builder *builder, TypeKind scalar, Node *value) {
  TypeKind from = value->type->scalar;
  if (from == TYPE_BOOL || from == TYPE_F16) {
    value =
        build_convert(builder, from == TYPE_BOOL ? TYPE_U32 : TYPE_F32, value);
  }
  if (scalar == TYPE_BOOL || scalar == TYPE_F16) {
    return build_convert(
        builder, scalar,
        build_bitcast(builder, scalar == TYPE_BOOL ? TYPE_U32 : TYPE_F32,
                      value));
  }
  return build_bitcast(builder, scalar, value);
}

Node *bit_offset(Builder *builder, Place place) {
  return scaled(builder, quarter(builder, place, 1), 8);
}

static Node *load_vector(Builder *builder, Place place) {
  const Layout *layout = place.layout;
  uint32_t first = place.offset / 4 % 4;
  if (place.storage->kind != STORAGE_WORD_VECTORS || layout->stride != 4 ||
      layout->scalar.bits != 32 || (place.index && place.unit < 16) ||
      first + layout->count > 4) {
    return NULL;
  }
  Node *words = build_slice(
      builder, build_load(builder, vector_reference(builder, place)), first,
      layout->count);
  return build_bitcast(builder, layout->type->scalar, words);
}

Node *words_load(Builder *builder, Place place) {
  Scalar scalar = place.layout->scalar;
  if (place.layout->kind != LAYOUT_SCALAR) {
    return load_vector(builder, place);
  }
  if (scalar.bits < 32) {
    return load_narrow(builder, place);
  }
  Node *bits = load_word(builder, place);
  if (scalar.bits == 32) {
    return reinterpret(builder, place.layout->type->scalar, bits);
  }
  place.offset += 4;
  bits = build_construct(builder, type_vector(TYPE_U32, 2),
                         NODES(bits, load_word(builder, place)));
  return build_from_bits(builder, bits, scalar);
}

void store_word(Builder *builder, Place place, Node *value) {
  const Type *word = place.storage->word;
  if (word->kind == TYPE_ATOMIC || place.heaps) {
    update_word(builder, place, BUILTIN_ATOMIC_STORE,
                reinterpret(builder,
                            place.heaps ? TYPE_U32 : word->element->scalar,
                            value));
  } else {
    Node *reference = words_reference(builder, place);
    build_store(builder, reference, reinterpret(builder, word->scalar, value));
  }
}

void words_store(Builder *builder, Place place, Node *value) {
  Scalar scalar = place.layout->scalar;
  if (scalar.bits < 32) {
    store_narrow(builder, place, value);
  } else if (scalar.bits == 32) {
    store_word(builder, place, value);
  } else {
    Node *bits = build_to_bits(builder, value, scalar);
    store_word(builder, place, build_extract_at(builder, bits, 0));
    place.offset += 4;
    store_word(builder, place, build_extract_at(builder, bits, 1));
  }
}
