// docs/options.md states the rules.
#include <stdio.h>
#include <stdlib.h>

#include "lower/lower.h"

enum {
  ARRAY_BASE = 100,
  ARRAY_STEP = 16,
  FLOAT_VIEW_OFFSET = 250,
  NON_FILTERING_OFFSET = 625,
  COMPARISON_OFFSET = 750,
  LAST_GROUP = 3,
  LAST_BINDING = 999,
};

typedef struct Binder {
  Module *module;
  VariableList resources; // by source slot, element and role
  // For Tint's rule: the first free binding in the group so far.
  uint32_t group, next_free;
} Binder;

static bool is_sampler(const Resource *resource) {
  return resource->role >= ROLE_SAMPLER && resource->role <= ROLE_COMPARISON;
}

static int compare_resources(const void *a, const void *b) {
  const Variable *first = *(Variable *const *)a,
                 *second = *(Variable *const *)b;
  const Resource *x = first->resource, *y = second->resource;
  const uint32_t keys[][2] = {{x->source.group, y->source.group},
                              {x->source.binding, y->source.binding},
                              {x->element, y->element},
                              {is_sampler(x), is_sampler(y)},
                              {x->role, y->role},
                              {first->reads, second->reads}};
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    if (keys[i][0] != keys[i][1]) {
      return keys[i][0] < keys[i][1] ? -1 : 1;
    }
  }
  return 0;
}

static void list_resources(Binder *binder) {
  Module *module = binder->module;
  uint32_t stamp = ++module->stamp;
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const VariableList *globals = &module->entries.items[i]->globals;
    for (uint32_t j = 0; j < globals->count; j++) {
      Variable *variable = globals->items[j];
      if (variable->resource && variable->space != SPACE_IMMEDIATE &&
          variable->stamp != stamp) {
        variable->stamp = stamp;
        variable->reads = binder->resources.count; // keeps the sort stable
        PUSH(module->context, binder->resources, variable);
      }
    }
  }
  if (binder->resources.count > 1) {
    qsort(binder->resources.items, binder->resources.count, sizeof(Variable *),
          compare_resources);
  }
}

// `exact` is set if the setting names this very view, and not its whole handle.
static const Setting *find_move(const Options *options,
                                const Resource *resource, Role role,
                                bool *exact) {
  const Setting *found = NULL;
  uint32_t best = 0;
  for (const Setting *each = options->settings; each; each = each->next) {
    bool is_named =
        each->name[0]
            ? resource->name && strcmp(each->name, resource->name) == 0
            : each->from.group == resource->source.group &&
                  each->from.binding == resource->source.binding;
    uint32_t rank =
        1 + (each->element != NO_INDEX) + 2 * (each->role != NO_INDEX);
    if (each->kind == SETTING_BIND && is_named && rank > best &&
        (each->element == NO_INDEX || each->element == resource->element) &&
        (each->role == NO_INDEX || each->role == role ||
         each->role == resource->role)) {
      found = each;
      best = rank;
    }
  }
  *exact = best > 2;
  return found;
}

static uint64_t apply_rule(Binder *binder, const Resource *resource, Role role,
                           uint64_t binding, bool is_moved) {
  const Options *options = binder->module->options;
  bool is_split_off = role == ROLE_SAMPLER && resource->shares_slot;
  if (role == ROLE_FLOAT_VIEW || role == ROLE_NON_FILTERING ||
      role == ROLE_COMPARISON) {
    static const uint16_t offsets[] = {[ROLE_FLOAT_VIEW] = FLOAT_VIEW_OFFSET,
                                       [ROLE_NON_FILTERING] =
                                           NON_FILTERING_OFFSET,
                                       [ROLE_COMPARISON] = COMPARISON_OFFSET};
    bool doubles = !is_moved && (options->sampler_rule == SAMPLERS_ODD ||
                                 options->sampler_rule == SAMPLERS_EVEN);
    return (binding << doubles) + offsets[role];
  }
  if (options->sampler_rule == SAMPLERS_OFFSET) {
    return binding + (is_split_off ? options->sampler_offset : 0);
  }
  if (is_moved) {
    return options->sampler_rule == SAMPLERS_EVEN ? binding - is_split_off
                                                  : binding + is_split_off;
  }
  if (options->sampler_rule == SAMPLERS_TINT) {
    binder->next_free =
        binder->group == resource->source.group ? binder->next_free : 0;
    binder->group = resource->source.group;
    binding = binding > binder->next_free ? binding : binder->next_free;
    binder->next_free = resource->element == NO_INDEX ? (uint32_t)binding + 1
                                                      : binder->next_free;
    return binding + (is_split_off && resource->element != NO_INDEX
                          ? options->sampler_offset
                          : 0);
  }
  bool is_odd = options->sampler_rule == SAMPLERS_ODD
                    ? is_split_off
                    : role == ROLE_TEXTURE && resource->is_combined;
  return binding * 2 + is_odd;
}

// Writes the option that would move a resource.
static void describe_option(const Resource *resource, char *into, size_t size) {
  uint32_t length = 0;
  const char *role = word_at(ROLE_NAMES, resource->role, &length);
  char element[16] = "";
  if (resource->element != NO_INDEX) {
    (void)snprintf(element, sizeof element, "[%u]", resource->element);
  }
  if (resource->role >= ROLE_PUSH_CONSTANTS) {
    (void)snprintf(into, size, "--%.*s GROUP:BINDING", (int)length, role);
  } else {
    (void)snprintf(into, size, "--bind %u:%u%s.%.*s=GROUP:BINDING",
                   resource->source.group, resource->source.binding, element,
                   (int)length, role);
  }
}

// `role` is ROLE_SAMPLER for the first of the samplers that come from one slot.
static void assign(Binder *binder, Variable *variable, Role role) {
  const Options *options = binder->module->options;
  Resource *resource = variable->resource;
  uint64_t group = resource->source.group, binding = resource->source.binding;
  bool exact = false;
  const Setting *move = find_move(options, resource, role, &exact);
  if (role >= ROLE_PUSH_CONSTANTS) {
    Slot slot = role == ROLE_PUSH_CONSTANTS ? options->push_constants
                                            : options->draw_parameters;
    group = (move ? move->to : slot).group;
    binding = (move ? move->to : slot).binding;
  } else {
    if (move) {
      group = move->to.group;
      binding = (uint64_t)move->to.binding +
                (move->element == NO_INDEX && resource->element != NO_INDEX
                     ? resource->element
                     : 0);
    } else if (resource->element != NO_INDEX) {
      binding = ARRAY_BASE + ARRAY_STEP * binding + resource->element;
    }
    binding =
        exact ? binding : apply_rule(binder, resource, role, binding, move);
  }
  if (group > LAST_GROUP || binding > LAST_BINDING) {
    char option[96];
    describe_option(resource, option, sizeof option);
    binder->module->context->word = variable->word;
    fail(binder->module->context, FAIL_NEEDS_OPTION,
         "'%s' would be at group %llu, binding %llu, past WebGPU's group %d "
         "and binding %d; move it with %s",
         variable_label(variable), (unsigned long long)group,
         (unsigned long long)binding, LAST_GROUP, LAST_BINDING, option);
  }
  resource->slot = (Slot){(uint32_t)group, (uint32_t)binding};
}

static bool same_source(const Resource *a, const Resource *b) {
  return a->source.group == b->source.group &&
         a->source.binding == b->source.binding;
}

// Assigns the resources that come from one Vulkan slot.
static void assign_slot(Binder *binder, Variable *const *variables,
                        uint32_t count) {
  uint32_t first_sampler = ROLE_COUNT;
  for (uint32_t i = 0; i < count; i++) {
    first_sampler = is_sampler(variables[i]->resource)
                        ? min_u32(first_sampler, variables[i]->resource->role)
                        : first_sampler;
  }
  for (uint32_t i = 0; i < count; i++) {
    Variable *variable = variables[i];
    Resource *resource = variable->resource;
    const Resource *previous = i ? variables[i - 1]->resource : NULL;
    bool is_second = is_sampler(resource) && resource->role != first_sampler;
    resource->is_combined |= first_sampler != ROLE_COUNT;
    // Linked stages have a variable each for one buffer.
    if (previous && previous->element == resource->element &&
        previous->role == resource->role && !is_sampler(resource) &&
        binder->module->options->sampler_rule == SAMPLERS_TINT &&
        binder->module->is_linked) {
      resource->slot = previous->slot;
      continue;
    }
    assign(binder, variable,
           is_sampler(resource) && !is_second ? ROLE_SAMPLER : resource->role);
    if (is_second) {
      variable->hint = arena_join(
          binder->module->context, variable->hint,
          resource->role == ROLE_COMPARISON ? "_comparison" : "_nearest");
      variable->source_name = NULL;
    } else if (resource->role == ROLE_NON_FILTERING) {
      resource->role = ROLE_SAMPLER;
      variable->is_unfilterable = true;
    } else if (resource->role == ROLE_SAMPLER) {
      variable->is_unfilterable = false;
    }
  }
}

// Whether stages that each have their own variable for a slot can share its
// entry.
static bool can_share(const Variable *a, const Variable *b) {
  if (a->resource->role != b->resource->role ||
      !same_source(a->resource, b->resource) ||
      a->resource->element != b->resource->element) {
    return false;
  }
  return a->space == SPACE_HANDLE
             ? a->type == b->type
             : a->space == b->space && a->is_written == b->is_written;
}

typedef struct Claim {
  const Variable *variable;
  const EntryPoint *entry;
} Claim;

static _Noreturn void fail_collision(Module *module, Claim first,
                                     Claim second) {
  const Resource *resource = second.variable->resource;
  char option[96];
  module->context->word = second.variable->word;
  if (first.entry != second.entry &&
      same_source(first.variable->resource, resource) &&
      first.variable->resource->element == resource->element) {
    fail(module->context,
         first.variable->resource->role == resource->role ? FAIL_IMPOSSIBLE
                                                          : FAIL_INVALID,
         "at set %u, binding %u, the %s stage's '%s' and the %s stage's '%s' "
         "differ in kind, type or write access, so no one layout serves both",
         resource->source.group, resource->source.binding,
         stage_names[first.entry->stage], variable_label(first.variable),
         stage_names[second.entry->stage], variable_label(second.variable));
  }
  describe_option(resource, option, sizeof option);
  if (same_source(first.variable->resource, resource) &&
      first.variable->resource->role == resource->role && resource->name) {
    (void)snprintf(option, sizeof option, "--bind %.64s=GROUP:BINDING",
                   resource->name);
  }
  fail(module->context, FAIL_NEEDS_OPTION,
       "'%s' and '%s' would both be at group %u, binding %u; move one with %s",
       variable_label(first.variable), variable_label(second.variable),
       resource->slot.group, resource->slot.binding, option);
}

static void check_collisions(Module *module) {
  Table claims = {0};
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    for (uint32_t j = 0; j < entry->globals.count; j++) {
      const Variable *variable = entry->globals.items[j];
      if (!variable->resource || variable->space == SPACE_IMMEDIATE) {
        continue;
      }
      const uint32_t key[] = {module->is_linked ? 0 : i,
                              variable->resource->slot.group << 16 |
                                  variable->resource->slot.binding};
      void **slot = table_slot(module->context, &claims, key, sizeof key);
      Claim *claim = *slot = *slot ? *slot : NEW(module->context, Claim);
      if (claim->variable &&
          (claim->entry == entry || !can_share(claim->variable, variable))) {
        fail_collision(module, *claim, (Claim){variable, entry});
      }
      *claim = (Claim){variable, entry};
    }
  }
}

void assign_bindings(Module *module) {
  Binder binder = {.module = module};
  list_resources(&binder);
  Variable **all = binder.resources.items;
  for (uint32_t first = 0, end = 0; first < binder.resources.count;
       first = end) {
    while (end < binder.resources.count &&
           same_source(all[first]->resource, all[end]->resource)) {
      end++;
    }
    assign_slot(&binder, all + first, end - first);
  }
  if (binder.resources.count > 1) {
    check_collisions(module);
  }
}
