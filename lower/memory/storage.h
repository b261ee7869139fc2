// How memory with a given layout is declared in WGSL, and how to get at it.
//
// Each part of a buffer gets the first form that puts it at the right bytes:
// the value's own type; a struct or array of converted parts; a transposed
// matrix; an atomic; or raw words, which fit anything.
#ifndef LOWER_MEMORY_STORAGE_H
#define LOWER_MEMORY_STORAGE_H

#include "lower/numbers.h"

typedef enum StorageKind {
  STORAGE_NATIVE,
  STORAGE_STRUCT,
  STORAGE_ARRAY,   // or a matrix, for a struct of columns
  STORAGE_COLUMNS, // a matrix, for a struct of nothing but its columns
  STORAGE_TRANSPOSED,
  STORAGE_ATOMIC,
  STORAGE_WORDS,        // an array of words
  STORAGE_WORD_VECTORS, // a vec4, or an array of them, as uniform buffers need
  STORAGE_WORD_MEMBERS, // consecutive members of the struct around it
} StorageKind;

typedef struct Storage {
  StorageKind kind;
  const Type *type;
  const struct Storage *element;
  const struct Storage **members;
  uint32_t *member_indices; // in `type`, for each member of the layout
  const Type *word;         // NULL unless it is words
  uint32_t word_count;
} Storage;

// What the shader's accesses demand of one part of a variable.
typedef struct Demands {
  bool is_atomic;   // itself, or something in it
  bool is_split;    // likewise: a vector whose components race
  uint8_t left_out; // components that some partial store does not cover
  const struct Attempt *attempts; // at planning a struct
} Demands;

typedef struct Planning {
  Module *module;
  SIDE_ARRAY(Layout, Demands) demands;
  bool has_padded; // a struct that others may hold
} Planning;

static inline Demands *demands_of(Planning *planning, const Layout *layout) {
  return &AT(planning->module->context, planning->demands, layout);
}

// What the shader does with a variable as a whole.
typedef struct Usage {
  bool stores_parts;  // of words
  bool loads_vectors; // from words, and its size is a multiple of a vec4's
} Usage;

const Storage *plan_storage(Planning *planning, Variable *variable,
                            Usage usage);
// Words for all of a variable, if no other form is to be tried.
const Storage *plan_words(Planning *planning, Variable *variable,
                          const Layout *extent, Usage usage);

typedef struct Heaps Heaps;

// A word that neighbouring loads of narrow numbers share, or that such stores
// are known to fill.
typedef struct SharedWord {
  Node *bits;
  uint32_t at;     // for loads: which word of the place `bits` is
  uint32_t filled; // for stores: how many bits so far
  // If their address is only known to be even, stores fill half a word.
  bool is_pair, starts_high;
  struct Place *first; // of a pair's stores
} SharedWord;

// A reference to a value in converted memory.
typedef struct Place {
  Node *reference;
  const Storage *storage;
  Layout *layout;
  Node *column; // picked from a transposed matrix, or NULL
  // Within words: the bytes from their start are index * unit + offset.
  Node *index;
  uint32_t unit, offset;
  uint32_t first_member;
  Heaps *heaps;       // for a device address, with
  Node *heap;         // its high word
  SharedWord *shared; // may be NULL
  Table *accessors;   // the functions that load and store parts of words
} Place;

static inline bool is_words(const Storage *storage) { return storage->word; }

Place place_step(Builder *builder, Place place, Node *index);
Node *place_load(Builder *builder, Place place);
void place_store(Builder *builder, Place place, Node *value);
Node *place_length(Builder *builder, Place array);

// These take a scalar; words_load also a vector, for which it may return NULL.
Node *words_load(Builder *builder, Place place);
void words_store(Builder *builder, Place place, Node *value);
Node *words_atomic(Builder *builder, Place place, const Node *atomic);
// Takes the place of a root, and a NODE_DEREFERENCE of that.
Place words_at(Builder *builder, Place root, const Node *dereference);
Place words_step(Builder *builder, Place place, Node *index);

// The same, for the index `term + constant` into an array whose stride is no
// multiple of 4, if `term` elements are known to be whole words.
Place words_step_aligned(Builder *builder, Place place, Node *term,
                         uint32_t constant);
Node *load_word(Builder *builder, Place place);
void store_word(Builder *builder, Place place, Node *value);
Node *update_word(Builder *builder, Place place, Builtin operation,
                  Node *value);
Node *byte_offset(Builder *builder, Place place);
// Of the place within its word.
Node *bit_offset(Builder *builder, Place place);

// For numbers of 8 and 16 bits.
Node *load_narrow(Builder *builder, Place place);
void store_narrow(Builder *builder, Place place, Node *value);

// Makes a variable for each heap, like the one that stands for them all.
Heaps *declare_heaps(Module *module, const Variable *pattern);
// One atomic operation on a word, or a plain one if the heaps have no atomics.
// Outside the heaps, it gives zero and changes nothing.
Node *access_heap(Builder *builder, Place place, Node *word,
                  const Node *atomic);

// A NODE_ATOMIC that stands in no block, and lacks its reference.
Node *atomic_pattern(Module *module, Builtin operation, const Type *type,
                     Node *value);
// Takes a NODE_ATOMIC, and a reference to the atomic that it means.
Node *lower_atomic(Builder *builder, const Node *atomic, Node *reference);

#endif
