// Finds the loads and stores of narrow numbers that share a word.
#ifndef LOWER_MEMORY_NEIGHBOURS_H
#define LOWER_MEMORY_NEIGHBOURS_H

#include "lower/memory/storage.h"

typedef struct Neighbours {
  Module *module;
  uint32_t position;
  // Of a value, how many of its low bits are known to be zero. Of a local
  // variable, how many are not.
  SIDE_ARRAY(Node, uint8_t) zeros;
  // Of a variable, the last position at which it may have changed. Of a load,
  // that of its variable.
  SIDE_ARRAY(Node, uint32_t) versions;
  SIDE_ARRAY(Node, SharedWord *) words; // of loads and stores
  SIDE_ARRAY(Node, bool) leads_to_word; // a step on the path of one of those
  VariableList partly_stored; // a root for each store that fills no word
} Neighbours;

typedef struct SplitIndex {
  Node *term;
  uint32_t constant;
  uint32_t alignment; // 1, 2 or 4: what divides the bytes of `term` elements
} SplitIndex;

// alignment.c
void find_zero_bits(Neighbours *neighbours, const Function *function);
// For a stride that is no multiple of 4.
SplitIndex split_index(Neighbours *neighbours, Node *index, uint32_t stride);

// neighbours.c
void find_neighbours(Neighbours *neighbours, const Function *function);

#endif
