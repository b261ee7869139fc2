#include "cli/words.h"

#include <stdlib.h>
#include <string.h>

size_t cli_length_at(Words module, size_t word) {
  size_t length =
      word < module.count ? module.words[word] >> SpvWordCountShift : 0;
  return word + length <= module.count ? length : 0;
}

SpvOp cli_opcode_at(Words module, size_t word) {
  return (SpvOp)(module.words[word] & SpvOpCodeMask);
}

// An instruction may end in zeros too, so the padding is found by walking.
static size_t count_without_padding(Words module) {
  size_t end = HEADER_WORDS;
  while (cli_length_at(module, end)) {
    end += cli_length_at(module, end);
  }
  size_t count = module.count;
  while (count > end && module.words[count - 1] == 0) {
    count--;
  }
  return count;
}

Words cli_copy_words(const Text *binary) {
  Words module = {.count = binary->size / sizeof(uint32_t)};
  module.words = cli_allocate(module.count, sizeof(uint32_t));
  memcpy(module.words, binary->data, module.count * sizeof(uint32_t));
  if (module.words[0] != SpvMagicNumber) {
    for (size_t i = 0; i < module.count; i++) {
      uint32_t word = module.words[i];
      module.words[i] =
          word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
    }
  }
  module.count = count_without_padding(module);
  return module;
}

size_t cli_instruction_index(const Text *binary, size_t word) {
  Words module = cli_copy_words(binary);
  size_t index = 0;
  for (size_t at = HEADER_WORDS; at < word && cli_length_at(module, at);
       index++) {
    at += cli_length_at(module, at);
  }
  free(module.words);
  return index;
}
