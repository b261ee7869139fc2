// Renumbers the varyings of linked stages that the target has no room for, and
// packs their components if that is not enough. New ports, the carriers, take
// the place of those that the source declares.
#include "lower/interface.h"

typedef struct Packer {
  Module *module;
  Ports *outputs, *inputs;
  bool packs;
} Packer;

static bool needs_scaling(const Module *module, const Port *port) {
  return module->target->level == TARGET_COMPATIBILITY && port &&
         port->varying.interpolation == INTERPOLATE_LINEAR &&
         port->varying.sampling == SAMPLING_CENTER;
}

static uint32_t count_locations(const Ports *ports) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < ports->location_count; i++) {
    count += ports->locations[i] != NULL;
  }
  return count;
}

static uint32_t room_for(const Packer *packer) {
  const Port *clip = packer->outputs->systems[SYSTEM_CLIP_DISTANCES];
  uint32_t builtins_taken = 0;
  for (uint32_t i = 0; i < SYSTEM_COUNT; i++) {
    builtins_taken += i != SYSTEM_POSITION && packer->inputs->systems[i];
  }
  uint32_t limit =
      target_limit(packer->module->target, MAX_INTER_STAGE_VARIABLES);
  return limit -
         min_u32(limit, max_u32(builtins_taken,
                                clip ? (clip->type->count + 3) / 4 : 0));
}

static void set_aside(Module *module, Ports *ports) {
  ports->declared_locations =
      memcpy(arena_reserve(module->context, sizeof ports->locations),
             ports->locations, sizeof ports->locations);
  memset(ports->locations, 0, sizeof ports->locations);
  ports->location_count = 0;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < ports->all.count; i++) {
    ports->all.items[kept] = ports->all.items[i];
    kept += ports->all.items[i]->varying.system != SYSTEM_NONE;
  }
  ports->all.count = kept;
}

// Flat components of all types travel together, as bits.
static TypeKind carried_scalar(const Packer *packer, const Port *input) {
  return packer->packs && input->varying.interpolation == INTERPOLATE_FLAT
             ? TYPE_U32
             : input->type->scalar;
}

static Varying carried_varying(const Packer *packer, const Port *input) {
  Varying varying = input->varying;
  varying.interpolation = needs_scaling(packer->module, input)
                              ? INTERPOLATE_PERSPECTIVE
                              : varying.interpolation;
  return varying;
}

static bool has_room(const Packer *packer, const Port *carrier,
                     const Port *input) {
  Varying varying = carried_varying(packer, input);
  return carrier->type->count < 4 &&
         carrier->varying.interpolation == varying.interpolation &&
         carrier->varying.sampling == varying.sampling &&
         carrier->is_scaled == needs_scaling(packer->module, input);
}

// Returns the location of a carrier that has gained one component.
static uint32_t make_room(Packer *packer, const Port *input, uint32_t lane) {
  uint32_t count = packer->inputs->location_count,
           location = packer->packs ? 0 : count - (lane != 0);
  while (packer->packs && location < count &&
         !has_room(packer, packer->inputs->locations[location], input)) {
    location++;
  }
  Ports *both[] = {packer->outputs, packer->inputs};
  for (uint32_t i = 0; i < COUNT_OF(both); i++) {
    Port *carrier = both[i]->locations[location];
    if (carrier) {
      carrier->type =
          type_vector(carrier->type->scalar, carrier->type->count + 1);
      continue;
    }
    carrier = location_port(packer->module, both[i], location,
                            type_scalar(carried_scalar(packer, input)));
    carrier->varying = carried_varying(packer, input);
    carrier->varying.location = location;
    carrier->is_scaled = needs_scaling(packer->module, input);
    const char *hint = port_at(both[i], input->varying.location)->hint;
    carrier->hint = packer->packs ? arena_numbered(packer->module->context,
                                                   "packed_", location)
                                  : hint;
  }
  return location;
}

// Outputs that nothing reads get no carrier.
static void carry_all(Packer *packer) {
  uint32_t end = packer->inputs->location_count;
  set_aside(packer->module, packer->outputs);
  set_aside(packer->module, packer->inputs);
  for (uint32_t i = 0; i < end; i++) {
    Port *input = port_at(packer->inputs, i);
    for (uint32_t lane = 0; input && lane < input->type->count; lane++) {
      uint32_t location = make_room(packer, input, lane);
      Port *carrier = packer->inputs->locations[location];
      uint32_t place = carrier->type->count - 1;
      input->pieces[lane] = (Piece){carrier, place};
      packer->outputs->locations[location]->pieces[place] =
          (Piece){port_at(packer->outputs, i), lane};
    }
  }
}

void fit_varyings(Module *module, Interface *vertex, Interface *fragment) {
  Packer packer = {module, &vertex->outputs,
                   fragment ? &fragment->inputs : NEW(module->context, Ports),
                   false};
  uint32_t room = room_for(&packer);
  bool fits = packer.outputs->location_count <= room;
  for (uint32_t i = 0; i < packer.outputs->location_count; i++) {
    Port *output = packer.outputs->locations[i];
    // The fragment stage decides the interpolation, so an output that it does
    // not read has none to keep.
    bool is_restricted =
        module->target->level == TARGET_COMPATIBILITY && output &&
        !packer.inputs->locations[i] &&
        (output->varying.interpolation || output->varying.sampling);
    fits &= !is_restricted && !needs_scaling(module, output);
  }
  if (!fits) {
    packer.packs = count_locations(packer.inputs) > room;
    carry_all(&packer);
  }
}

Node *unpack_input(Lowering *lowering, const Port *port) {
  Builder *builder = &lowering->builder;
  Lane lanes[4] = {
      {declare_port(lowering->module, port->pieces[0].port)->node, 0}};
  for (uint32_t i = 0; i < port->type->count; i++) {
    lanes[i] =
        (Lane){declare_port(lowering->module, port->pieces[i].port)->node,
               port->pieces[i].lane};
  }
  Node *value = build_bitcast(builder, port->type->scalar,
                              build_lanes(builder, port->type->count, lanes));
  if (!port->pieces[0].port->is_scaled) {
    return value;
  }
  Node *reciprocal_of_w =
      build_extract_at(builder, system_parameter(lowering, SYSTEM_POSITION), 3);
  return build_binary(builder, OP_MULTIPLY, value, reciprocal_of_w);
}

Node *pack_output(Builder *builder, const Port *carrier, Node *position) {
  const Type *scalar = type_scalar(carrier->type->scalar);
  Lane lanes[4] = {{constant_zero(builder->module, scalar), 0}};
  for (uint32_t i = 0; i < carrier->type->count; i++) {
    Piece piece = carrier->pieces[i];
    lanes[i] = piece.port->occupied >> piece.lane & 1
                   ? piece.port->lanes[piece.lane]
                   : (Lane){constant_zero(builder->module, scalar), 0};
    if (lanes[i].source->type->scalar != scalar->scalar) {
      lanes[i] = (Lane){build_bitcast(builder, scalar->scalar,
                                      build_component(builder, lanes[i].source,
                                                      lanes[i].index)),
                        0};
    }
  }
  Node *value = build_lanes(builder, carrier->type->count, lanes);
  return position ? build_binary(builder, OP_MULTIPLY, value,
                                 build_extract_at(builder, position, 3))
                  : value;
}
