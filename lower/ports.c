#include "lower/ports.h"

#include "lower/linked.h"

enum { MOST_CLIP_DISTANCES = 8 };

static _Noreturn void fail_varying(Module *module, const Variable *variable,
                                   const char *problem) {
  module->context->word = variable->word;
  fail(module->context, FAIL_INVALID, "the %s '%s' %s",
       variable->space == SPACE_INPUT ? "input" : "output",
       variable_label(variable), problem);
}

static Port *new_port(Module *module, Ports *ports, const Type *type) {
  Port *port = NEW(module->context, Port);
  port->type = type;
  PUSH(module->context, ports->all, port);
  return port;
}

Port *location_port(Module *module, Ports *ports, uint32_t location,
                    const Type *type) {
  Port *port = ports->locations[location] = new_port(module, ports, type);
  ports->location_count = max_u32(ports->location_count, location + 1);
  port->varying.location = location;
  return port;
}

Port *system_port(Module *module, Ports *ports, SystemValue system) {
  if (!ports->systems[system]) {
    const SystemValueInfo *info = &system_values[system];
    Port *port = ports->systems[system] =
        new_port(module, ports, type_vector(info->scalar, info->count));
    port->varying.system = (uint8_t)system;
    port->hint = info->name;
  }
  return ports->systems[system];
}

static void add_leaf(Module *module, Ports *ports, Variable *variable,
                     const Type *type, uint32_t location, const char *hint) {
  const Varying *varying = variable->varying;
  uint32_t components = ((1U << type->count) - 1) << varying->component;
  if (type->scalar == TYPE_BOOL || components > 0xf ||
      location >= LIMIT_LOCATIONS) {
    fail_varying(module, variable, "is a bool, or does not fit its location");
  }
  // Stages that are translated apart may differ on whether they keep halves.
  type = type->scalar == TYPE_F16 ? type_vector(TYPE_F32, type->count) : type;
  const Varying *own =
      varying->members
          ? &varying->members[(location - first_location(variable)) %
                              varying->member_count]
          : varying;
  Port *port = ports->locations[location];
  if (!port) {
    port = location_port(module, ports, location, type);
    port->source = variable;
    port->hint = hint;
    port->varying.interpolation =
        is_integer(type) ? INTERPOLATE_FLAT : own->interpolation;
    port->varying.sampling = port->varying.interpolation == INTERPOLATE_FLAT
                                 ? SAMPLING_CENTER
                                 : own->sampling;
  } else if (is_integer(port->type) != is_integer(type) ||
             (variable->space == SPACE_OUTPUT && port->occupied & components)) {
    fail_varying(
        module, variable,
        "overlaps another, or shares its location with another kind of number");
  }
  port->occupied |= components;
  port->type =
      type_vector(port->type->scalar,
                  max_u32(port->type->count, varying->component + type->count));
}

// Returns the location after the last one that it takes.
static uint32_t add_leaves(Module *module, Ports *ports, Variable *variable,
                           const Type *type, uint32_t location,
                           const char *hint) {
  if (is_scalar_or_vector(type)) {
    add_leaf(module, ports, variable, type, location, hint);
    return location + 1;
  }
  if (!type->is_constructible) {
    fail_varying(module, variable, "has no size");
  }
  const char *stem = hint ? arena_join(module->context, hint, "_") : NULL;
  for (uint32_t i = 0; i < type->count && !is_empty_struct(type); i++) {
    const char *member =
        type->structure ? type->structure->members[i].source_name : NULL;
    if (stem) {
      hint = member ? arena_join(module->context, stem, member)
                    : arena_numbered(module->context, stem, i);
    }
    location = add_leaves(module, ports, variable, type_child(type, i),
                          location, hint);
  }
  return location;
}

static void add_system(Module *module, Ports *ports, const EntryPoint *entry,
                       Variable *variable) {
  SystemValue system = variable->varying->system;
  const SystemValueInfo *info = &system_values[system];
  bool is_input = variable->space == SPACE_INPUT;
  module->context->word = variable->word;
  if (is_subgroup_system(system) && has_lone_invocations(module) && is_input) {
    return;
  }
  if (system == SYSTEM_WORKGROUP_SIZE && entry->stage != STAGE_COMPUTE) {
    fail_varying(module, variable, "is WorkgroupSize outside a compute shader");
  }
  if (system == SYSTEM_CLIP_DISTANCES && is_input &&
      entry->stage == STAGE_FRAGMENT && !linked_stage(module, STAGE_VERTEX)) {
    report_error(module->context, FAIL_NEEDS_OPTION,
                 "a fragment shader can read ClipDistance only as a varying; "
                 "translate it together with its vertex shader, with --link");
  } else if (!((is_input ? info->inputs : info->outputs) >> entry->stage & 1)) {
    report_error(module->context, FAIL_IMPOSSIBLE,
                 "WebGPU does not have %s as an %s of %s shaders", info->name,
                 is_input ? "input" : "output", stage_names[entry->stage]);
  }
  if (!info->count || (!is_input && !variable->is_written)) {
    return;
  }
  Port *port = system_port(module, ports, system);
  if (port->source && !is_input) {
    fail_varying(module, variable, "is the same builtin as another");
  }
  port->source = port->source ? port->source : variable;
  port->hint = variable->hint && (variable->type == port->type || !is_input)
                   ? variable->hint
                   : port->hint;
  port->varying.is_invariant =
      variable->varying->is_invariant && system == SYSTEM_POSITION && !is_input;
  if (system == SYSTEM_CLIP_DISTANCES) {
    port->type = variable->type;
    if (port->type->kind != TYPE_ARRAY ||
        port->type->element->kind != TYPE_F32 ||
        port->type->count - 1 >= MOST_CLIP_DISTANCES) {
      fail(module->context, FAIL_IMPOSSIBLE,
           "WebGPU's clip distances are an array of at most %d floats",
           MOST_CLIP_DISTANCES);
    }
  }
}

static void add_variable(Module *module, Interface *interface,
                         const EntryPoint *entry, Variable *variable) {
  Ports *ports =
      variable->space == SPACE_INPUT ? &interface->inputs : &interface->outputs;
  const Varying *varying = variable->varying;
  PUSH(module->context, ports->variables, variable);
  if (varying->system) {
    add_system(module, ports, entry, variable);
    return;
  }
  if (entry->stage == STAGE_COMPUTE) {
    fail_varying(module, variable, "has a location in a compute shader");
  }
  if (varying->blend_source &&
      (varying->blend_source > 1 || entry->stage != STAGE_FRAGMENT ||
       ports != &interface->outputs)) {
    fail_varying(module, variable, "has an Index that is not allowed");
  }
  add_leaves(module, ports, variable, variable->type, first_location(variable),
             variable->hint);
}

// A target may have more channels than the shader writes, and WebGPU wants all.
static void shape_targets(Module *module, Ports *outputs) {
  bool blends = false;
  for (uint32_t i = 0; i < outputs->variables.count; i++) {
    blends |= outputs->variables.items[i]->varying->blend_source;
  }
  for (uint32_t i = 0; i < outputs->location_count; i++) {
    Port *port = outputs->locations[i];
    if (port) {
      port->type = type_vector(port->type->scalar, 4);
    }
    if (port && blends &&
        (port->source->varying->location ||
         i != port->source->varying->blend_source ||
         port->type !=
             type_vector(
                 outputs->locations[outputs->location_count - 1]->type->scalar,
                 4))) {
      module->context->word = port->source->word;
      fail(module->context, FAIL_IMPOSSIBLE,
           "with dual-source blending, WebGPU allows only two outputs of one "
           "type, at location 0");
    }
  }
  for (uint32_t i = 0; blends && i < 2; i++) {
    Port *port =
        outputs->locations[i]
            ? outputs->locations[i]
            : location_port(module, outputs, i, outputs->locations[1]->type);
    port->varying = (Varying){.blend_source = (uint8_t)i, .is_blended = true};
  }
}

// lower_sample_shading needs the index of the sample.
static void plan_sample_shading(Module *module, EntryPoint *entry,
                                Ports *inputs) {
  entry->is_per_sample = inputs->systems[SYSTEM_SAMPLE_INDEX];
  for (uint32_t i = 0; i < inputs->variables.count; i++) {
    const Varying *varying = inputs->variables.items[i]->varying;
    entry->is_per_sample |= varying->sampling == SAMPLING_SAMPLE;
    if (varying->system == SYSTEM_SAMPLE_POSITION) {
      entry->is_per_sample = system_port(module, inputs, SYSTEM_POSITION);
    }
  }
  for (uint32_t i = 0; i < inputs->all.count; i++) {
    entry->is_per_sample |=
        inputs->all.items[i]->varying.sampling == SAMPLING_SAMPLE;
  }
  if (entry->is_per_sample && (inputs->systems[SYSTEM_POSITION] ||
                               inputs->systems[SYSTEM_SAMPLE_MASK])) {
    system_port(module, inputs, SYSTEM_SAMPLE_INDEX);
  }
}

static void mark_interpolated(Ports *ports) {
  for (uint32_t i = 0; i < ports->location_count; i++) {
    if (ports->locations[i]) {
      ports->locations[i]->varying.is_interpolated = true;
    }
  }
}

typedef struct Mention {
  const EntryPoint *used_by, *added_by; // the latest
} Mention;

typedef SIDE_ARRAY(Variable, Mention) Mentions;

// A fragment input that nothing reads is left out, since no vertex stage has to
// write it. Other locations are part of the pipeline whether used or not.
static void plan_interface(Module *module, EntryPoint *entry,
                           Interface *interface, Mentions *mentions) {
  for (uint32_t i = 0; i < entry->globals.count; i++) {
    AT(module->context, *mentions, entry->globals.items[i]).used_by = entry;
  }
  const VariableList *lists[] = {&entry->inputs, &entry->outputs,
                                 &entry->globals};
  for (uint32_t i = 0; i < COUNT_OF(lists); i++) {
    for (uint32_t j = 0; j < lists[i]->count; j++) {
      Variable *variable = lists[i]->items[j];
      Mention *mention = &AT(module->context, *mentions, variable);
      if ((variable->space != SPACE_INPUT && variable->space != SPACE_OUTPUT) ||
          mention->added_by == entry) {
        continue;
      }
      bool always =
          entry->stage == STAGE_VERTEX ||
          (entry->stage == STAGE_FRAGMENT && variable->space == SPACE_OUTPUT);
      if (mention->used_by == entry || (always && !variable->varying->system)) {
        mention->added_by = entry;
        add_variable(module, interface, entry, variable);
      }
    }
  }
  if (entry->stage == STAGE_VERTEX) {
    system_port(module, &interface->outputs, SYSTEM_POSITION);
    mark_interpolated(&interface->outputs);
  } else if (entry->stage == STAGE_FRAGMENT) {
    shape_targets(module, &interface->outputs);
    plan_sample_shading(module, entry, &interface->inputs);
    mark_interpolated(&interface->inputs);
  }
}

Interface *plan_interfaces(Module *module) {
  Interface *interfaces =
      NEW_ARRAY(module->context, Interface, module->entries.count);
  Mentions mentions = {0};
  for (uint32_t i = 0; i < module->entries.count; i++) {
    plan_interface(module, module->entries.items[i], &interfaces[i], &mentions);
  }
  return interfaces;
}

// In Vulkan the fragment stage decides the interpolation, and may read fewer
// components than were written, or ones that never were.
void reconcile_stages(Module *module, Interface *vertex, Interface *fragment) {
  for (uint32_t i = 0; i < fragment->inputs.location_count; i++) {
    Port *input = fragment->inputs.locations[i],
         *output = vertex->outputs.locations[i];
    if (!input) {
      continue;
    }
    if (input->source &&
        (!output || (output->source && !output->source->is_written))) {
      module->context->word = input->source->word;
      report_warning(module->context, "unwritten-input",
                     "the fragment stage reads '%s' at location %u, which the "
                     "vertex stage does not write",
                     variable_label(input->source), i);
    }
    if (!output) {
      output = location_port(module, &vertex->outputs, i, input->type);
      output->hint = input->hint;
    }
    if (is_integer(output->type) != is_integer(input->type)) {
      module->context->word = input->source->word;
      fail(module->context, FAIL_INVALID,
           "at location %u the vertex stage writes '%s' as %s, but the "
           "fragment stage reads '%s' as %s",
           i, variable_label(output->source), output->type->spelling,
           variable_label(input->source), input->type->spelling);
    }
    output->type = input->type = type_vector(
        output->type->scalar, max_u32(output->type->count, input->type->count));
    output->varying = input->varying;
  }
}

uint32_t sorted_ports(const Ports *ports, bool systems_first, Port **into) {
  uint32_t count = 0;
  for (uint32_t pass = 0; pass < 2; pass++) {
    bool systems = systems_first == !pass;
    for (uint32_t i = 0; i < (systems ? SYSTEM_COUNT : ports->location_count);
         i++) {
      Port *port = systems ? ports->systems[i] : ports->locations[i];
      into[count] = port;
      count += port != NULL;
    }
  }
  return count;
}
