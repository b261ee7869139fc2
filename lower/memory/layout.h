// What the files of the `layout` pass share.
#ifndef LOWER_MEMORY_LAYOUT_H
#define LOWER_MEMORY_LAYOUT_H

#include "lower/memory/neighbours.h"

// A buffer or workgroup variable.
typedef struct Memory {
  Variable *variable;
  struct Memory *shared; // one that holds the same binding
  bool is_aliased; // by a variable of another layout, or through a pointer
  Layout extent;   // of all that alias it
  bool has_tail;   // an alias may reach bytes after the last whole vec4
  Usage usage;
  const Storage *storage;
  Variable *declared; // what WGSL has for it, if that is not native
  Heaps *heaps;
} Memory;

typedef struct Pass {
  Module *module;
  Planning planning;
  LIST(Memory *) memories;
  SIDE_ARRAY(Variable, Memory *) memory_of;
  SIDE_ARRAY(Node, Place *) places; // of references into converted memory
  Table layouts, accessors;
  Neighbours neighbours;
  // Stores to components of one vector that follow each other.
  const Node *run;
  uint32_t run_components;
} Pass;

static inline Memory *memory_of(Pass *pass, const Variable *variable) {
  return spaces[variable->space].has_layout
             ? AT(pass->module->context, pass->memory_of, variable)
             : NULL;
}

static inline Memory *representative(Memory *memory) {
  while (memory->shared) {
    memory = memory->shared;
  }
  return memory;
}

// aliases.c
void find_memories(Pass *pass);
void find_raw_uses(Pass *pass, const Function *function);
// Returns whether a variable is replaced by another of the same layout.
bool merge_equal_memories(const Pass *pass);
void measure_extents(Pass *pass);

// demands.c
void mark_demands(Pass *pass, Function *function);

#endif
