// What choosing slots and checking them share.
#ifndef LOWER_BINDINGS_H
#define LOWER_BINDINGS_H

#include "lower/lower.h"

typedef struct Binder {
  Module *module;
  VariableList resources; // by source slot, element and role
  // For Tint's rule: the first free binding in the group so far.
  uint32_t group, next_free;
} Binder;

static inline bool same_source(const Resource *a, const Resource *b) {
  return a->source.group == b->source.group &&
         a->source.binding == b->source.binding;
}

static inline bool same_descriptor(const Resource *a, const Resource *b) {
  return same_source(a, b) && a->separated_by == b->separated_by;
}

// Where the options put a variable, with `trial` as one more if it is not NULL.
Slot choose_slot(Binder *binder, const Setting *trial,
                 const Variable *variable);

// shared_slots.c
// Makes one of the samplers that --bind put on one slot. Returns whether there
// were any.
bool pool_samplers(Binder *binder);
// Moves each resource to its entry of the project's layouts.
void place_in_layout(Binder *binder);

// Reports each slot that WebGPU lacks or that is taken, with a free one.
void check_slots(Binder *binder);

#endif
