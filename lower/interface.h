// What the files of the `interface` pass share.
#ifndef LOWER_INTERFACE_H
#define LOWER_INTERFACE_H

#include "lower/ports.h"

typedef struct Lowering {
  Module *module;
  EntryPoint *entry;
  Interface *interface;
  Builder builder; // at the end of the prologue
  Variable *draw_parameters;
  SIDE_ARRAY(Variable, bool)
  is_shared;    // with a function that is no entry point
  Node *result; // the variable of the result struct, if there is one
} Lowering;

Variable *declare_port(Module *module, Port *port);
Node *system_parameter(Lowering *lowering, SystemValue system);
// A builtin input, also one that WGSL lacks.
Node *system_value(Lowering *lowering, SystemValue system);

// packing.c
// Makes the varyings of linked stages fit the target. `fragment` may be NULL.
void fit_varyings(Module *module, Interface *vertex, Interface *fragment);
// The value of an input that other ports carry.
Node *unpack_input(Lowering *lowering, const Port *port);
// The value of a carrier, once the ports that it carries have theirs.
Node *pack_output(Builder *builder, const Port *carrier, Node *position);

#endif
