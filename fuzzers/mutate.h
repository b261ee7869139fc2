// Damage that keeps a module's framing, and often its types, so that it gets
// past the reader and into the passes.
#ifndef FUZZERS_MUTATE_H
#define FUZZERS_MUTATE_H

#include <stddef.h>
#include <stdint.h>

uint32_t next_random(uint64_t *state);

// Makes one change to `count` words that have room for `capacity`, and returns
// the new count.
size_t mutate_module(uint32_t *words, size_t count, size_t capacity,
                     uint64_t *state);

#endif
