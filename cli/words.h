// Walks the instructions of a SPIR-V binary that nothing has checked yet.
#ifndef CLI_WORDS_H
#define CLI_WORDS_H

#include <spirv/unified1/spirv.h>
#include <stdint.h>

#include "cli/support.h"

enum { HEADER_WORDS = 5 };

// A copy of a binary, in this machine's byte order.
typedef struct {
  uint32_t *words;
  size_t count;
} Words;

// Leaves out zeros that follow the last instruction. The caller frees `words`.
Words cli_copy_words(const Text *binary);

// Is 0 where no whole instruction fits, which ends every walk.
size_t cli_length_at(Words module, size_t word);
SpvOp cli_opcode_at(Words module, size_t word);

// How many instructions come before the word offset.
size_t cli_instruction_index(const Text *binary, size_t word);

#endif
