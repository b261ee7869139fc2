#include "util/options.h"

#include <string.h>

const char *word_at(const char *words, uint32_t index, uint32_t *length) {
  for (;; index--) {
    *length = (uint32_t)strcspn(words, " ");
    if (!index || !words[*length]) {
      return index ? NULL : words;
    }
    words += *length + 1;
  }
}

uint32_t word_index(const char *words, const char *word, uint32_t length) {
  uint32_t size = 0;
  for (uint32_t i = 0;; i++) {
    const char *candidate = word_at(words, i, &size);
    if (!candidate) {
      return NO_INDEX;
    }
    if (size == length && memcmp(candidate, word, length) == 0) {
      return i;
    }
  }
}

const char *wanted_entry_point(const Options *options) {
  for (const Setting *each = options->settings; each; each = each->next) {
    if (each->kind == SETTING_ENTRY_POINT) {
      return each->name;
    }
  }
  return NULL;
}
