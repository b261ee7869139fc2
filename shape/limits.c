// Measures an output as WebGPU's limits do.
#include "shape/limits.h"

#include "ast/sets.h"
#include "ast/texture_uses.h"

typedef struct Tally {
  Program *program;
  uint32_t counts[3][DEVICE_LIMIT_COUNT]; // of bindings, by stage
} Tally;

static void raise_to(Program *program, DeviceLimit limit, uint64_t value) {
  program->needs[limit] = max_u32(
      program->needs[limit], value > UINT32_MAX ? UINT32_MAX : (uint32_t)value);
}

static void count_binding(Tally *tally, Slot slot, DeviceLimit limit,
                          uint32_t visibility, uint32_t size) {
  Program *program = tally->program;
  for (uint32_t stage = 0; stage < 3; stage++) {
    raise_to(program, limit,
             tally->counts[stage][limit] += visibility >> stage & 1);
  }
  raise_to(program,
           limit == MAX_UNIFORM_BUFFERS ? MAX_UNIFORM_SIZE : MAX_STORAGE_SIZE,
           size);
  raise_to(program, MAX_BUFFER_SIZE, size);
  raise_to(program, MAX_GROUPS, slot.group + 1ULL);
  raise_to(program, MAX_BINDINGS, slot.binding + 1ULL);
}

static void count_layout(Tally *tally, const PipelineLayout *layout) {
  for (uint32_t i = 0; i < layout->entries.count; i++) {
    const SharedEntry *entry = layout->entries.items[i].entry;
    count_binding(tally, layout->entries.items[i].slot, entry->limit,
                  entry->visibility, entry->size);
    tally->program
        ->needs[entry->limit == MAX_UNIFORM_BUFFERS ? MAX_DYNAMIC_UNIFORMS
                                                    : MAX_DYNAMIC_STORAGE] +=
        entry->is_dynamic;
  }
}

// All entry points share one layout, also linked stages that are written apart.
static void count_own_bindings(Tally *tally) {
  Module *module = tally->program->module;
  Table seen = {0};
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    for (uint32_t j = 0; j < entry->globals.count; j++) {
      Variable *global = entry->globals.items[j];
      if (!global->resource || global->space == SPACE_IMMEDIATE) {
        continue;
      }
      // A project moves slots that do not exist.
      Slot slot = global->resource->slot;
      const uint32_t key[] = {entry->stage, slot.group, slot.binding};
      void *only = NULL,
           **known = module->entries.count > 1
                         ? table_slot(module->context, &seen, key, sizeof key)
                         : &only;
      count_binding(tally, module->layout ? (Slot){0, 0} : slot,
                    limit_of(global), *known ? 0 : 1U << entry->stage,
                    global->space == SPACE_HANDLE ? 0 : binding_size(global));
      *known = global;
    }
  }
}

static void count_varyings(Program *program, DeviceLimit limit,
                           const VariableList *ports) {
  bool counts_builtins =
      limit == MAX_INTER_STAGE_VARIABLES ||
      (limit == MAX_VERTEX_ATTRIBUTES &&
       program->module->target->level == TARGET_COMPATIBILITY);
  uint32_t count = 0, end = 0, reserved = 0;
  for (uint32_t i = 0; i < ports->count; i++) {
    const Variable *port = ports->items[i];
    SystemValue system = port->varying->system;
    end = system ? end : max_u32(end, port->varying->location + 1);
    reserved +=
        system == SYSTEM_CLIP_DISTANCES ? (port->type->count + 3) / 4 : 0;
    count += !system || (counts_builtins && system != SYSTEM_POSITION &&
                         system != SYSTEM_CLIP_DISTANCES);
  }
  raise_to(program, limit, max_u32(count, end) + reserved);
}

static void measure_entry(Program *program, const EntryPoint *entry) {
  static const DeviceLimit sizes[] = {
      MAX_WORKGROUP_SIZE_X, MAX_WORKGROUP_SIZE_Y, MAX_WORKGROUP_SIZE_Z};
  uint64_t invocations = 1, private_size = 0;
  if (entry->stage == STAGE_COMPUTE) {
    for (uint32_t axis = 0; axis < 3; axis++) {
      uint32_t size = likely_workgroup_size(entry, axis);
      raise_to(program, sizes[axis], size);
      invocations =
          (invocations > UINT32_MAX ? UINT32_MAX : invocations) * size;
    }
    raise_to(program, MAX_INVOCATIONS, invocations);
    raise_to(program, MAX_WORKGROUP_STORAGE, workgroup_storage_size(entry));
  } else {
    bool is_vertex = entry->stage == STAGE_VERTEX;
    count_varyings(
        program, is_vertex ? MAX_VERTEX_ATTRIBUTES : MAX_INTER_STAGE_VARIABLES,
        &entry->parameters);
    count_varyings(
        program, is_vertex ? MAX_INTER_STAGE_VARIABLES : MAX_COLOR_ATTACHMENTS,
        &entry->results);
  }
  for (uint32_t i = 0; i < entry->globals.count; i++) {
    const Variable *global = entry->globals.items[i];
    if (global->space == SPACE_PRIVATE) {
      private_size += type_size(global->type);
    } else if (global->space == SPACE_IMMEDIATE) {
      raise_to(program, MAX_IMMEDIATE_SIZE, binding_size(global));
    }
  }
  raise_to(program, MAX_PRIVATE_SIZE, private_size);
}

static uint64_t declared_size(const Block *block) {
  uint64_t size = 0;
  for (const Node *node = block->first; node; node = node->next) {
    size += node->kind == NODE_DECLARE ? type_size(node->operands[0]->type) : 0;
    EACH_BLOCK(child, node) { size += declared_size(child); }
  }
  return size;
}

// Compatibility mode counts a texture once for each of its samplers.
static void count_pairs(Program *program) {
  Module *module = program->module;
  const TextureUseList *uses = find_texture_uses(module);
  SIDE_ARRAY(Variable, const EntryPoint *) sampled_in = {0};
  for (uint32_t i = 0; i < program->entries.count; i++) {
    const EntryPoint *entry = program->entries.items[i];
    const TextureUseList *own = &uses[entry->function->number];
    uint32_t count = 0;
    for (uint32_t j = 0; j < own->count; j++) {
      if (own->items[j].sampler) {
        AT(module->context, sampled_in, own->items[j].texture) = entry;
        count++;
      }
    }
    for (uint32_t j = 0; j < entry->globals.count; j++) {
      const Variable *global = entry->globals.items[j];
      count += global->resource && limit_of(global) == MAX_SAMPLED_TEXTURES &&
               AT(module->context, sampled_in, global) != entry;
    }
    raise_to(program, MAX_SAMPLED_TEXTURES, count);
    raise_to(program, MAX_SAMPLERS, count);
  }
}

void measure_program(Program *program) {
  const Module *module = program->module;
  Tally tally = {.program = program};
  if (module->layout && module->layout->is_placed) {
    count_layout(&tally, module->layout);
  } else {
    count_own_bindings(&tally);
  }
  raise_to(program, MAX_VERTEX_STORAGE_BUFFERS,
           tally.counts[STAGE_VERTEX][MAX_STORAGE_BUFFERS]);
  raise_to(program, MAX_FRAGMENT_STORAGE_BUFFERS,
           tally.counts[STAGE_FRAGMENT][MAX_STORAGE_BUFFERS]);
  raise_to(program, MAX_VERTEX_STORAGE_TEXTURES,
           tally.counts[STAGE_VERTEX][MAX_STORAGE_TEXTURES]);
  raise_to(program, MAX_FRAGMENT_STORAGE_TEXTURES,
           tally.counts[STAGE_FRAGMENT][MAX_STORAGE_TEXTURES]);
  for (uint32_t i = 0; i < program->entries.count; i++) {
    measure_entry(program, program->entries.items[i]);
  }
  for (uint32_t i = 0; i < program->functions.count; i++) {
    const Function *function = program->functions.items[i];
    if (function->locals.count) {
      raise_to(program, MAX_FUNCTION_SIZE, declared_size(function->body));
    }
  }
  if (module->target->level == TARGET_COMPATIBILITY) {
    count_pairs(program);
  }
}
