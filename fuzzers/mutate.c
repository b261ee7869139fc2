#include "fuzzers/mutate.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

enum { HEADER_WORDS = 5, MOST_MOVED = 64 };

typedef struct Mutation {
  uint32_t *words;
  size_t count, capacity;
  uint64_t *state;
} Mutation;

uint32_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*state >> 32);
}

static uint32_t below(const Mutation *mutation, size_t limit) {
  return (uint32_t)(next_random(mutation->state) % limit);
}

// 0 where the framing is broken.
static size_t length_at(const Mutation *mutation, size_t at) {
  size_t length = at < mutation->count ? mutation->words[at] >> 16 : 0;
  return length <= mutation->count - at ? length : 0;
}

static uint32_t opcode_at(const Mutation *mutation, size_t at) {
  return mutation->words[at] & 0xffff;
}

// An instruction with any opcode but those for debugging, or 0.
static size_t pick_instruction(const Mutation *mutation) {
  size_t picked = 0, seen = 0;
  for (size_t at = HEADER_WORDS, length; (length = length_at(mutation, at));
       at += length) {
    uint32_t opcode = opcode_at(mutation, at);
    if ((opcode > SpvOpLine || below(mutation, 8) == 0) &&
        below(mutation, ++seen) == 0) {
      picked = at;
    }
  }
  return picked;
}

// Finds another id that is defined like `id`: a type, a label, or of its type.
static uint32_t similar_id(const Mutation *mutation, uint32_t id,
                           size_t before) {
  const uint32_t *words = mutation->words;
  uint32_t type = 0, opcode = 0, picked = id, seen = 0;
  for (int pass = 0; pass < 2; pass++) {
    for (size_t at = HEADER_WORDS, length; (length = length_at(mutation, at));
         at += length) {
      uint32_t own = opcode_at(mutation, at);
      int is_untyped = own == SpvOpLabel ||
                       (own >= SpvOpTypeVoid && own <= SpvOpTypeFunction);
      int has_type = !is_untyped && own >= SpvOpConstantTrue &&
                     own != SpvOpStore &&
                     (own < SpvOpDecorate || own > SpvOpGroupMemberDecorate) &&
                     (own <= SpvOpPhi || own > SpvOpUnreachable);
      size_t result = is_untyped ? 1 : 2;
      if ((!is_untyped && !has_type && own != SpvOpExtInst) ||
          length <= result) {
        continue;
      }
      uint32_t own_type = is_untyped ? 0 : words[at + 1];
      if (!pass && words[at + result] == id) {
        type = own_type;
        opcode = own;
      } else if (pass && own_type == type &&
                 (own == SpvOpLabel) == (opcode == SpvOpLabel) &&
                 (at < before || own == SpvOpLabel) &&
                 below(mutation, ++seen) == 0) {
        picked = words[at + result];
      }
    }
  }
  return picked;
}

static uint32_t awkward_number(const Mutation *mutation) {
  static const uint32_t numbers[] = {
      0,          1,          2,          3,          4,          5,
      8,          12,         16,         31,         32,         33,
      64,         255,        256,        999,        1000,       32767,
      65535,      65536,      0x7fffffff, 0x80000000, 0xffffffff, 0x7f800000,
      0x7fc00000, 0x7f7fffff, 0x3f800000, 0xbf800000};
  return numbers[below(mutation, sizeof numbers / sizeof *numbers)];
}

static void change_operand(const Mutation *mutation, size_t at, size_t length) {
  uint32_t *operand = &mutation->words[at + 1 + below(mutation, length - 1)],
           *last = &mutation->words[at + length - 1];
  switch (below(mutation, 8)) {
  case 0:
    *operand = awkward_number(mutation);
    break;
  case 1:
    *last = awkward_number(mutation);
    break;
  case 2:
    *operand += below(mutation, 9) - 4;
    break;
  case 3: {
    uint32_t held = *operand;
    *operand = *last;
    *last = held;
    break;
  }
  case 4:
    *last = similar_id(mutation, *last, at);
    break;
  default:
    *operand = similar_id(mutation, *operand, at);
  }
}

static void remove_words(Mutation *mutation, size_t at, size_t length) {
  mutation->count -= length;
  memmove(mutation->words + at, mutation->words + at + length,
          (mutation->count - at) * sizeof(uint32_t));
}

static void insert_words(Mutation *mutation, size_t at, const uint32_t *words,
                         size_t length) {
  if (at && mutation->count + length <= mutation->capacity) {
    memmove(mutation->words + at + length, mutation->words + at,
            (mutation->count - at) * sizeof *words);
    memcpy(mutation->words + at, words, length * sizeof *words);
    mutation->count += length;
  }
}

static void change_structure(Mutation *mutation, size_t at, size_t length) {
  uint32_t copy[MOST_MOVED], choice = below(mutation, 5);
  size_t copied = length <= MOST_MOVED ? length : 0;
  memcpy(copy, mutation->words + at, copied * sizeof *copy);
  if (choice == 0) {
    mutation->words[at] += 1 << 16;
    insert_words(mutation, at + length, &(uint32_t){awkward_number(mutation)},
                 1);
  } else if (choice == 1 && length > 1) {
    mutation->words[at] -= 1 << 16;
    remove_words(mutation, at + length - 1, 1);
  } else {
    if (choice != 2) {
      remove_words(mutation, at, length);
    }
    if (choice != 3) {
      insert_words(mutation, pick_instruction(mutation), copy, copied);
    }
  }
}

size_t mutate_module(uint32_t *words, size_t count, size_t capacity,
                     uint64_t *state) {
  Mutation mutation = {words, count, capacity, state};
  size_t at = pick_instruction(&mutation),
         length = at ? length_at(&mutation, at) : 0;
  uint32_t choice = below(&mutation, 16);
  if (!length || !choice) {
    if (count) {
      words[below(&mutation, count)] ^= 1U << below(&mutation, 32);
    }
  } else if (choice <= 3) {
    uint32_t opcode = choice == 1
                          ? below(&mutation, SpvOpGroupNonUniformQuadSwap)
                          : opcode_at(&mutation, at) + below(&mutation, 17) - 8;
    words[at] = (words[at] & 0xffff0000) | (opcode & 0xffff);
  } else if (choice <= 6 || length == 1) {
    change_structure(&mutation, at, length);
  } else {
    change_operand(&mutation, at, length);
  }
  return mutation.count;
}
