// Scalars of any width at any byte of raw words.
#include "lower/storage.h"

static Node *scaled(Builder *builder, Node *index, uint32_t factor) {
  return build_binary_with(builder, OP_MULTIPLY, index, factor);
}

// The index counts the largest of 16, 4 and 1 bytes that divides every stride,
// so that as much of an address as possible stays constant.
Place words_step(Builder *builder, Place place, Node *index) {
  const Layout *layout = place.layout;
  if (layout->kind == LAYOUT_STRUCT) {
    place.offset += layout->offsets[index->bits];
    place.layout = layout->members[index->bits];
    return place;
  }
  place.layout = layout->element;
  if (is_constant(index)) {
    place.offset += index->bits * layout->stride;
    return place;
  }
  uint32_t unit = layout->stride % 4 ? 1 : 4;
  unit = layout->stride % 16 || place.storage->kind != STORAGE_WORD_VECTORS
             ? unit
             : 16;
  unit = place.index ? min_u32(unit, place.unit) : unit;
  index = scaled(builder, build_convert(builder, TYPE_U32, index),
                 layout->stride / unit);
  place.index =
      place.index
          ? build_binary(builder, OP_ADD,
                         scaled(builder, place.index, place.unit / unit), index)
          : index;
  place.unit = unit;
  return place;
}

// How many whole groups of `size` bytes lie before the place.
static Node *quotient(Builder *builder, Place place, uint32_t size) {
  if (!place.index) {
    return constant_u32(builder->module, place.offset / size);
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

Node *words_reference(Builder *builder, Place place) {
  return build_access(builder, place.reference, quotient(builder, place, 4));
}

static Node *load_member(Builder *builder, Place place, uint32_t word) {
  return build_load(
      builder,
      build_access_at(builder, place.reference,
                      place.first_member +
                          min_u32(word, place.storage->word_count - 1)));
}

static Node *load_word(Builder *builder, Place place) {
  const Storage *storage = place.storage;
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

// Workgroup memory keeps an f16 or a bool in a word by value.
static Node *reinterpret(Builder *builder, TypeKind scalar, Node *value) {
  TypeKind from = value->type->scalar;
  bool by_value = from == TYPE_BOOL || from == TYPE_F16 ||
                  scalar == TYPE_BOOL || scalar == TYPE_F16;
  return by_value ? build_convert(builder, scalar, value)
                  : build_bitcast(builder, scalar, value);
}

static Node *bit_offset(Builder *builder, Place place) {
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
  Node *bits = load_word(builder, place);
  if (scalar.bits == 32) {
    return reinterpret(builder, place.layout->type->scalar, bits);
  }
  if (scalar.bits == 64) {
    place.offset += 4;
    bits = build_construct(builder, type_vector(TYPE_U32, 2),
                           NODES(bits, load_word(builder, place)));
  } else {
    bits =
        build_binary(builder, OP_SHIFT_RIGHT, bits, bit_offset(builder, place));
  }
  Node *value = build_from_bits(builder, bits, scalar);
  return place.layout->type->scalar == TYPE_F16
             ? build_convert(builder, TYPE_F16, value)
             : value;
}

static void store_word(Builder *builder, Place place, Node *value) {
  const Type *word = place.storage->word;
  Node *reference = words_reference(builder, place);
  if (word->kind == TYPE_ATOMIC) {
    build_builtin(
        builder, BUILTIN_ATOMIC_STORE,
        NODES(reference, build_bitcast(builder, word->element->scalar, value)));
  } else {
    build_store(builder, reference, reinterpret(builder, word->scalar, value));
  }
}

void words_store(Builder *builder, Place place, Node *value) {
  Scalar scalar = place.layout->scalar;
  if (scalar.bits == 32) {
    store_word(builder, place, value);
    return;
  }
  Node *bits = build_to_bits(builder, value, scalar);
  if (scalar.bits == 64) {
    store_word(builder, place, build_extract_at(builder, bits, 0));
    place.offset += 4;
    store_word(builder, place, build_extract_at(builder, bits, 1));
    return;
  }
  Node *reference = words_reference(builder, place),
       *shift = bit_offset(builder, place);
  Node *mask = build_binary(
      builder, OP_SHIFT_LEFT,
      constant_u32(builder->module, (1U << scalar.bits) - 1), shift);
  build_builtin(builder, BUILTIN_ATOMIC_AND,
                NODES(reference, build_unary(builder, OP_COMPLEMENT, mask)));
  bits = build_narrow(builder, bits, (Scalar){.bits = scalar.bits});
  build_builtin(
      builder, BUILTIN_ATOMIC_OR,
      NODES(reference, build_binary(builder, OP_SHIFT_LEFT, bits, shift)));
}
