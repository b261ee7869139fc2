#include "inspector/program.h"

#include <stdlib.h>

const char *const extension_names[EXTENSION_COUNT] = {
    "f16", "subgroups", "clip_distances", "dual_source_blending",
    "primitive_index"};

static void add_varying(Program *program, const Varying *varying) {
  SystemValue system = varying->system;
  program->extensions |=
      (system >= SYSTEM_SUBGROUP_SIZE ? EXTENSION_SUBGROUPS : 0) |
      (system == SYSTEM_CLIP_DISTANCES ? EXTENSION_CLIP_DISTANCES : 0) |
      (varying->is_blended ? EXTENSION_DUAL_SOURCE : 0) |
      (system == SYSTEM_PRIMITIVE_INDEX ? EXTENSION_PRIMITIVE_INDEX : 0);
}

static void add_type(Program *program, const Type *type) {
  while (type->kind == TYPE_ARRAY) {
    type = type->element;
  }
  program->extensions |= type->scalar == TYPE_F16 ? EXTENSION_F16 : 0;
  if (type->structure && type->structure->stamp != program->stamp &&
      !type->structure->is_predeclared) {
    type->structure->stamp = program->stamp;
    for (uint32_t i = 0; i < type->count; i++) {
      add_type(program, type_child(type, i));
    }
    PUSH(program->module->context, program->structs, type);
  }
}

static void add_global(Program *program, Variable *variable) {
  if (variable->stamp == program->stamp || variable->is_frozen) {
    return;
  }
  variable->stamp = program->stamp;
  variable->reads = program->globals.count; // keeps the sort stable
  PUSH(program->module->context, program->globals, variable);
  add_type(program, variable->type);
  if (variable->type->length) {
    add_global(program, variable->type->length);
  }
}

Helper *find_helper(const Program *program, const Node *call) {
  for (uint32_t i = 0; i < program->helpers.count; i++) {
    Helper *helper = &program->helpers.items[i];
    if (helper->builtin == call->op &&
        helper->type == call->operands[0]->type) {
      return helper;
    }
  }
  return NULL;
}

static void add_builtin(Program *program, const Node *call) {
  program->calls[call->op] = true;
  if (builtins[call->op].source && !find_helper(program, call)) {
    PUSH(program->module->context, program->helpers,
         (Helper){call->op, call->operands[0]->type, NULL});
  }
}

static void add_function(Program *program, Function *function) {
  if (function->stamp == program->stamp) {
    return;
  }
  function->stamp = program->stamp;
  PUSH(program->module->context, program->functions, function);
  for (uint32_t i = 0; i < function->globals.count; i++) {
    add_global(program, function->globals.items[i]);
  }
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    add_type(program, function->parameters.items[i]->type);
  }
  for (uint32_t i = 0; i < function->types.count; i++) {
    add_type(program, function->types.items[i]);
  }
  for (uint32_t i = 0; i < function->operations.count; i++) {
    if (function->operations.items[i]->kind == NODE_BUILTIN) {
      add_builtin(program, function->operations.items[i]);
    }
  }
  add_type(program, function->result);
}

static void add_entry(Program *program, EntryPoint *entry) {
  PUSH(program->module->context, program->entries, entry);
  program->effects |= entry->function->effects;
  for (uint32_t i = 0; i < entry->functions.count; i++) {
    add_function(program, entry->functions.items[i]);
  }
  for (uint32_t i = 0; i < entry->parameters.count; i++) {
    add_varying(program, entry->parameters.items[i]->varying);
  }
  for (uint32_t i = 0; i < entry->results.count; i++) {
    add_varying(program, entry->results.items[i]->varying);
  }
}

static uint64_t sort_key(const Variable *variable) {
  uint64_t rank = variable->space == SPACE_PRIVATE ? 5 : 4;
  if (variable->space >= SPACE_OVERRIDE) {
    rank = variable->space == SPACE_OVERRIDE ? 0 : 1;
  } else if (variable->resource) {
    rank = variable->space == SPACE_IMMEDIATE ? 3 : 2;
  }
  uint64_t slot = rank == 2 ? variable->resource->slot.group << 16 |
                                  variable->resource->slot.binding
                            : 0;
  return rank << 56 | slot << 32 | variable->reads;
}

static int compare_globals(const void *a, const void *b) {
  uint64_t x = sort_key(*(Variable *const *)a),
           y = sort_key(*(Variable *const *)b);
  return (x > y) - (x < y);
}

void find_program(Module *module, uint32_t input, Program *program) {
  *program =
      (Program){.module = module, .input = input, .stamp = ++module->stamp};
  for (uint32_t i = 0; i < module->overrides.count; i++) {
    Variable *override = module->overrides.items[i];
    if (input == NO_INDEX || override->input == input) {
      add_global(program, override);
      // The builtins that a derived override may call.
      program->calls[BUILTIN_SELECT] |= override->initializer != NULL;
      program->calls[BUILTIN_MAX] |= override->initializer != NULL;
    }
  }
  for (uint32_t i = 0; i < module->entries.count; i++) {
    if (input == NO_INDEX || module->entries.items[i]->input == input) {
      add_entry(program, module->entries.items[i]);
    }
  }
  program->extensions |=
      program->effects & EFFECT_SUBGROUP ? EXTENSION_SUBGROUPS : 0;
  if (program->globals.count > 1) {
    qsort(program->globals.items, program->globals.count, sizeof(Variable *),
          compare_globals);
  }
}
