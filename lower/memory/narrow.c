// Numbers of 8 and 16 bits in words. Where that takes more than a shift by a
// constant, each buffer gets a function for it.
#include "lower/memory/storage.h"

static Node *extract(Builder *builder, Place place, Node *word) {
  Node *bits = build_binary(builder, OP_SHIFT_RIGHT, word,
                            bit_offset(builder, place)),
       *value = build_from_bits(builder, bits, place.layout->scalar);
  return place.layout->type->scalar == TYPE_F16
             ? build_convert(builder, TYPE_F16, value)
             : value;
}

static Node *named(Node *value, const char *name) {
  value->name = name;
  return value;
}

static Node *shifted_bits(Builder *builder, Scalar scalar, Node *value,
                          Node *shift) {
  return build_binary(builder, OP_SHIFT_LEFT,
                      build_to_bits(builder, value, scalar), shift);
}

// One atomic flips the bits that differ, and leaves the rest of the word to
// other invocations. If two store the same value at once, both would flip them;
// the second sees that, and clears and sets them instead.
static void replace_bits(Builder *builder, Place place, Node *value) {
  Scalar scalar = place.layout->scalar;
  Node *shift = named(bit_offset(builder, place), "shift"),
       *ones = constant_u32(builder->module, (1U << scalar.bits) - 1),
       *mask = named(build_binary(builder, OP_SHIFT_LEFT, ones, shift), "mask"),
       *bits = named(shifted_bits(builder, scalar, value, shift), "bits"),
       *seen =
           named(build_binary(builder, OP_AND, load_word(builder, place), mask),
                 "seen"),
       *old = update_word(builder, place, BUILTIN_ATOMIC_XOR,
                          build_binary(builder, OP_XOR, seen, bits));
  old = build_binary(builder, OP_AND, old, mask);
  Builder then =
      build_then(builder, build_binary(builder, OP_NOT_EQUAL, old, seen));
  update_word(&then, place, BUILTIN_ATOMIC_AND,
              build_unary(&then, OP_COMPLEMENT, mask));
  update_word(&then, place, BUILTIN_ATOMIC_OR, bits);
}

// What a call of an accessor passes, and what tells accessors apart.
typedef struct Signature {
  NodeList arguments;
  LIST(uint32_t) key;
} Signature;

static void describe_path(Context *context, Signature *signature,
                          const Node *reference) {
  if (reference->kind != NODE_ACCESS) {
    PUSH(context, signature->key, reference->number);
    return;
  }
  describe_path(context, signature, reference->operands[0]);
  Node *index = reference->operands[1];
  PUSH(context, signature->key,
       is_constant(index) ? NO_INDEX : index->type->kind);
  PUSH(context, signature->key, is_constant(index) ? index->bits : 0);
  if (!is_constant(index)) {
    PUSH(context, signature->arguments, index);
  }
}

static Node *add_parameter(const Builder *builder, const Type *type,
                           const char *name) {
  return new_parameter(builder->module, builder->function, SPACE_VALUE, type,
                       name)
      ->node;
}

static Node *rebuild_path(Builder *builder, Node *reference) {
  if (reference->kind != NODE_ACCESS) {
    return reference;
  }
  Node *base = rebuild_path(builder, reference->operands[0]),
       *index = reference->operands[1];
  return build_access(builder, base,
                      is_constant(index)
                          ? index
                          : add_parameter(builder, index->type, "index"));
}

static Function *make_accessor(Module *module, Place place, bool stores) {
  Scalar scalar = place.layout->scalar;
  const Type *type = place.layout->type, *word = type_scalar(TYPE_U32);
  const char *verb = stores ? "store" : "load",
             *hint =
                 scalar.is_float
                     ? arena_join(module->context, verb, "_half")
                     : arena_format(module->context, "%s_%s%u", verb,
                                    scalar.is_signed ? "i" : "u", scalar.bits);
  Function *function = new_function(module, stores ? type_void() : type, hint);
  Builder builder = builder_at_start(module, function);
  place.reference = rebuild_path(&builder, place.reference);
  place.heap = place.heaps ? add_parameter(&builder, word, "heap") : NULL;
  place.index = add_parameter(&builder, word, "byte");
  place.unit = 1;
  place.offset = 0;
  if (stores) {
    replace_bits(&builder, place, add_parameter(&builder, type, "value"));
  } else {
    build_return(&builder,
                 extract(&builder, place, load_word(&builder, place)));
  }
  PUSH(module->context, module->functions, function);
  return function;
}

// Loads if `value` is NULL.
static Node *call_accessor(Builder *builder, Place place, Node *value) {
  Context *context = builder->module->context;
  Scalar scalar = place.layout->scalar;
  const uint32_t kind[] = {value != NULL, scalar.bits, scalar.is_float,
                           place.layout->type->kind, place.first_member};
  Signature signature = {0};
  for (uint32_t i = 0; i < COUNT_OF(kind); i++) {
    PUSH(context, signature.key, kind[i]);
  }
  describe_path(context, &signature, place.reference);
  void **slot = table_slot(context, place.accessors, signature.key.items,
                           signature.key.count * sizeof(uint32_t));
  Function *accessor = *slot =
      *slot ? *slot : make_accessor(builder->module, place, value);
  if (place.heaps) {
    PUSH(context, signature.arguments, place.heap);
  }
  Node *byte = byte_offset(builder, place);
  PUSH(context, signature.arguments, byte);
  if (value) {
    PUSH(context, signature.arguments, value);
  }
  return build_call(builder, accessor, signature.arguments.count,
                    signature.arguments.items);
}

Node *load_narrow(Builder *builder, Place place) {
  if (place.index && place.unit < 4) {
    return call_accessor(builder, place, NULL);
  }
  SharedWord own = {0}, *word = place.shared ? place.shared : &own;
  if (!word->bits || word->at != place.offset / 4) {
    *word =
        (SharedWord){.bits = load_word(builder, place), .at = place.offset / 4};
  }
  return extract(builder, place, word->bits);
}

// Two bytes become one store of 16 bits.
static void store_in_pair(Builder *builder, Place place, Node *value) {
  SharedWord *pair = place.shared;
  Node *bits = build_to_bits(builder, value, place.layout->scalar);
  if (!pair->first) {
    pair->first = NEW(builder->module->context, Place);
    *pair->first = place;
    pair->bits = bits;
    return;
  }
  Node *low = pair->starts_high ? bits : pair->bits,
       *high = pair->starts_high ? pair->bits : bits;
  Layout both = *place.layout;
  both.scalar = (Scalar){.bits = 16};
  both.type = type_scalar(TYPE_U32);
  place = pair->starts_high ? place : *pair->first;
  place.layout = &both;
  pair->first = NULL;
  high = build_binary_with(builder, OP_SHIFT_LEFT, high, 8);
  call_accessor(builder, place, build_binary(builder, OP_OR, low, high));
}

void store_narrow(Builder *builder, Place place, Node *value) {
  // Making the bits of a half rounds it anyway.
  value = is_call_of(value, BUILTIN_ROUND_TO_HALF) ? value->operands[0] : value;
  if (value->kind == NODE_EXTRACT &&
      is_call_of(value->operands[0], BUILTIN_ROUND_TO_HALF)) {
    value = build_extract(builder, value->operands[0]->operands[0],
                          value->operands[1]);
  }
  SharedWord *word = place.shared;
  if (!word || (word->is_pair && place.layout->scalar.bits == 16)) {
    call_accessor(builder, place, value);
    return;
  }
  if (word->is_pair) {
    store_in_pair(builder, place, value);
    return;
  }
  Node *bits = shifted_bits(builder, place.layout->scalar, value,
                            bit_offset(builder, place));
  word->bits =
      word->bits ? build_binary(builder, OP_OR, word->bits, bits) : bits;
  word->filled += place.layout->scalar.bits;
  if (word->filled == 32) {
    store_word(builder, place, word->bits);
    *word = (SharedWord){0};
  }
}
