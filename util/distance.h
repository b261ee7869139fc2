// How far a misspelt name is from a valid one.
#ifndef UTIL_DISTANCE_H
#define UTIL_DISTANCE_H

#include <stdint.h>

enum { LONGEST_COMPARED = 63 };

static inline uint32_t edit_distance(const char *a, const char *b) {
  uint32_t row[LONGEST_COMPARED + 1], length = 0;
  for (row[0] = 0; length < LONGEST_COMPARED && b[length]; length++) {
    row[length + 1] = length + 1;
  }
  for (uint32_t i = 0; i < LONGEST_COMPARED && a[i]; i++) {
    uint32_t diagonal = row[0]++;
    for (uint32_t j = 0; j < length; j++) {
      uint32_t replaced = diagonal + (a[i] != b[j]);
      diagonal = row[j + 1];
      uint32_t moved = (row[j] < diagonal ? row[j] : diagonal) + 1;
      row[j + 1] = replaced < moved ? replaced : moved;
    }
  }
  return row[length];
}

#endif
