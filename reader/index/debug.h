// Walks the debug information of a binary that may be damaged.
#ifndef READER_INDEX_DEBUG_H
#define READER_INDEX_DEBUG_H

#include "reader/index/index.h"

// In NonSemantic.Shader.DebugInfo.100.
enum { DEBUG_SOURCE = 35, DEBUG_LINE = 103, DEBUG_NO_LINE = 104 };

// Has a count of 0 at the end, and where the framing is broken.
static inline Instruction at_offset(const Binary *binary, uint32_t offset) {
  if (offset >= binary->word_count ||
      binary->words[offset] >> 16 > binary->word_count - offset) {
    return (Instruction){binary->words, 0, SpvOpNop};
  }
  const uint32_t *words = binary->words + offset;
  return (Instruction){words, words[0] >> 16, words[0] & 0xffff};
}

static inline uint32_t word_or_zero(Instruction instruction, uint32_t index) {
  return index < instruction.count ? instruction.words[index] : 0;
}

typedef struct LineCursor {
  Instruction line;   // the OpLine or DebugLine in force, unless its count is 0
  uint32_t debug_set; // the id of the instruction set that has DebugLine
} LineCursor;

// Takes each instruction in turn. Returns whether it set or ended the line.
bool follow_lines(LineCursor *cursor, Instruction instruction);

#endif
