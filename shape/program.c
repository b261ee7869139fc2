// Lists what one output declares, in the order in which it does.
#include <stdlib.h>

#include "shape/shape.h"

typedef struct Global {
  uint64_t key; // to sort by
  Variable *variable;
} Global;

typedef struct Collector {
  Context *context;
  Program *program;
  LIST(Global) globals;
  uint32_t effects;
  SIDE_ARRAY(Variable, bool) has_variable;
  SIDE_ARRAY(Function, bool) has_function;
  SIDE_ARRAY(Struct, bool) has_struct;
} Collector;

static void add_varyings(Program *program, const VariableList *ports) {
  for (uint32_t i = 0; i < ports->count; i++) {
    const Varying *varying = ports->items[i]->varying;
    program->extensions |= system_values[varying->system].features |
                           (varying->is_blended ? FEATURE_BIT(DUAL_SOURCE) : 0);
  }
}

static void add_type(Collector *collector, const Type *type) {
  while (type->kind == TYPE_ARRAY || type->kind == TYPE_DESCRIPTORS) {
    type = type->element;
  }
  collector->program->extensions |=
      type->scalar == TYPE_F16 ? FEATURE_BIT(F16) : 0;
  if (type->structure && !type->structure->is_predeclared &&
      !AT(collector->context, collector->has_struct, type->structure)) {
    AT(collector->context, collector->has_struct, type->structure) = true;
    for (uint32_t i = 0; i < type->count; i++) {
      add_type(collector, type_child(type, i));
    }
    PUSH(collector->context, collector->program->structs, type);
  }
}

static uint64_t sort_key(const Variable *variable, uint32_t position) {
  enum { OVERRIDES, CONSTANTS, RESOURCES, IMMEDIATES, OTHERS, PRIVATES };
  uint64_t rank = variable->space == SPACE_PRIVATE ? PRIVATES : OTHERS;
  if (spaces[variable->space].is_static) {
    rank = variable->space == SPACE_OVERRIDE ? OVERRIDES : CONSTANTS;
  } else if (variable->resource) {
    rank = variable->space == SPACE_IMMEDIATE ? IMMEDIATES : RESOURCES;
  }
  uint64_t slot = rank == RESOURCES ? variable->resource->slot.group << 16 |
                                          variable->resource->slot.binding
                                    : 0;
  return rank << 56 | slot << 32 | position;
}

static void add_global(Collector *collector, Variable *variable) {
  bool is_gone =
      variable->is_frozen && !(collector->program->module->forms & FORM_FROZEN);
  if (is_gone || AT(collector->context, collector->has_variable, variable)) {
    return;
  }
  AT(collector->context, collector->has_variable, variable) = true;
  PUSH(collector->context, collector->globals,
       (Global){sort_key(variable, collector->globals.count), variable});
  add_type(collector, variable->type);
  if (variable->type->length) {
    add_global(collector, variable->type->length);
  }
}

static void add_builtin(Program *program, const Node *call) {
  program->calls[call->op] = true;
  if (builtins[call->op].source && !find_helper(program, call)) {
    PUSH(program->module->context, program->helpers,
         (Helper){call->op, call->operands[0]->type, NULL});
  }
}

static void add_function(Collector *collector, Function *function) {
  Program *program = collector->program;
  if (AT(collector->context, collector->has_function, function)) {
    return;
  }
  AT(collector->context, collector->has_function, function) = true;
  PUSH(collector->context, program->functions, function);
  for (uint32_t i = 0; i < function->globals.count; i++) {
    add_global(collector, function->globals.items[i]);
  }
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    add_type(collector, function->parameters.items[i]->type);
  }
  for (uint32_t i = 0; i < function->types.count; i++) {
    add_type(collector, function->types.items[i]);
  }
  for (uint32_t i = 0;
       program->module->forms & FORM_UNDECLARED && i < function->locals.count;
       i++) {
    add_type(collector, function->locals.items[i]->type);
  }
  for (uint32_t i = 0; i < function->calls.count; i++) {
    if (function->calls.items[i]->kind == NODE_BUILTIN) {
      add_builtin(program, function->calls.items[i]);
    }
  }
  add_type(collector, function->result);
}

static void add_entry(Collector *collector, EntryPoint *entry) {
  PUSH(collector->context, collector->program->entries, entry);
  collector->effects |= entry->function->effects;
  collector->program->extensions |=
      entry->subgroup_size ? FEATURE_BIT(SUBGROUP_SIZE) : 0;
  for (uint32_t i = 0; i < entry->functions.count; i++) {
    add_function(collector, entry->functions.items[i]);
  }
  add_varyings(collector->program, &entry->parameters);
  add_varyings(collector->program, &entry->results);
}

static int compare_globals(const void *a, const void *b) {
  uint64_t x = ((const Global *)a)->key, y = ((const Global *)b)->key;
  return (x > y) - (x < y);
}

bool collect_program(Module *module) {
  Program *program = module->program;
  Collector collector = {.context = module->context, .program = program};
  for (uint32_t i = 0; i < module->overrides.count; i++) {
    Variable *override = module->overrides.items[i];
    if (program->input == NO_INDEX || override->input == program->input) {
      add_global(&collector, override);
      // The builtins that a derived override may call.
      program->calls[BUILTIN_SELECT] |= override->initializer != NULL;
      program->calls[BUILTIN_MAX] |= override->initializer != NULL;
    }
  }
  for (uint32_t i = 0; i < module->entries.count; i++) {
    if (program->input == NO_INDEX ||
        module->entries.items[i]->input == program->input) {
      add_entry(&collector, module->entries.items[i]);
    }
  }
  uint32_t divergent = module->divergent_effects & collector.effects;
  program->extensions |=
      collector.effects & EFFECT_SUBGROUP ? FEATURE_BIT(SUBGROUPS) : 0;
  if (divergent & EFFECT_DERIVATIVE ||
      module->options->non_uniform_derivatives) {
    PUSH(module->context, program->unchecked, "derivative_uniformity");
  }
  if (divergent & EFFECT_SUBGROUP) {
    PUSH(module->context, program->unchecked, "subgroup_uniformity");
  }
  if (collector.globals.count > 1) {
    qsort(collector.globals.items, collector.globals.count, sizeof(Global),
          compare_globals);
  }
  for (uint32_t i = 0; i < collector.globals.count; i++) {
    PUSH(module->context, program->globals,
         collector.globals.items[i].variable);
  }
  return false;
}
