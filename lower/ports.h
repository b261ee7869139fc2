// The parameters and results that entry points have in WGSL: one scalar or
// vector for each location, and one for each builtin.
#ifndef LOWER_PORTS_H
#define LOWER_PORTS_H

#include "lower/lower.h"

// One component of a port.
typedef struct Piece {
  struct Port *port;
  uint32_t lane;
} Piece;

typedef struct Port {
  Varying varying;
  const Type *type;
  const char *hint;
  Variable *source;   // the first variable that uses it, or NULL
  uint8_t occupied;   // bits of the components that variables use
  Variable *declared; // what the reflection lists
  Lane lanes[4];      // an output's value at one return
  // Where varyings are packed: of an input, the carrier of each component; of
  // an output that is a carrier, what it carries.
  Piece pieces[4];
  bool is_scaled; // by w, so that it is linear though WGSL corrects it
} Port;

typedef struct Ports {
  Port *locations[LIMIT_LOCATIONS];
  Port *systems[SYSTEM_COUNT];
  Port **declared_locations; // if `locations` has others: those of the source
  uint32_t location_count;   // past the highest in use
  LIST(Port *) all;          // in the order of their variables
  VariableList variables;
} Ports;

typedef struct Interface {
  Ports inputs, outputs;
} Interface;

// Returns one for each entry point.
Interface *plan_interfaces(Module *module);

// Makes a vertex stage's outputs and a fragment stage's inputs match.
void reconcile_stages(Module *module, Interface *vertex, Interface *fragment);

Port *location_port(Module *module, Ports *ports, uint32_t location,
                    const Type *type);

static inline Port *port_at(const Ports *ports, uint32_t source_location) {
  return (ports->declared_locations ? ports->declared_locations
                                    : ports->locations)[source_location];
}

Port *system_port(Module *module, Ports *ports, SystemValue system);

// Where a variable starts. The second source of blending counts as location 1.
static inline uint32_t first_location(const Variable *variable) {
  return variable->varying->location + variable->varying->blend_source;
}

// Lists the ports in the order in which WGSL declares them.
uint32_t sorted_ports(const Ports *ports, bool systems_first, Port **into);

#endif
