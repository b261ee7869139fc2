// The parameters and results that entry points have in WGSL: one scalar or
// vector for each location, and one for each builtin.
#ifndef LOWER_PORTS_H
#define LOWER_PORTS_H

#include "lower/lower.h"

typedef struct Port {
  Varying varying;
  const Type *type;
  const char *hint;
  Variable *source;   // the first variable that uses it, or NULL
  uint8_t occupied;   // bits of the components that variables use
  Variable *declared; // what the reflection lists
  Lane lanes[4];      // an output's value at one return
} Port;

typedef struct Ports {
  Port *locations[LIMIT_LOCATIONS];
  Port *systems[SYSTEM_COUNT];
  uint32_t location_count; // past the highest in use
  LIST(Port *) all;        // in the order of their variables
  VariableList variables;
} Ports;

typedef struct Interface {
  Ports inputs, outputs;
} Interface;

// Returns one for each entry point.
Interface *plan_interfaces(Module *module);

// Makes a vertex stage's outputs and a fragment stage's inputs match.
void reconcile_stages(Module *module, Interface *vertex, Interface *fragment);

Port *system_port(Module *module, Ports *ports, SystemValue system);

// Where a variable starts. The second source of blending counts as location 1.
static inline uint32_t first_location(const Variable *variable) {
  return variable->varying->location + variable->varying->blend_source;
}

// Lists the ports in the order in which WGSL declares them.
uint32_t sorted_ports(const Ports *ports, bool systems_first, Port **into);

#endif
