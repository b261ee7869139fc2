// Finds slots that are out of range or taken twice, and options that move them.
// The options of all errors are free of each other, so they mend in one run.
#include "lower/bindings.h"

typedef struct Claim {
  Variable *variable;
  const EntryPoint *entry;
} Claim;

typedef struct Checker {
  Binder *binder;
  Module *module;
  uint32_t groups, bindings;  // that the target has
  bool *taken;                // made at the first error
  uint32_t group_of_set, set; // where the last set past the fourth went
} Checker;

static bool exists(const Checker *checker, Slot slot) {
  return slot.group < checker->groups && slot.binding < checker->bindings;
}

static bool *is_taken(const Checker *checker, Slot slot) {
  return &checker->taken[(size_t)slot.group * checker->bindings + slot.binding];
}

static void note_taken(Checker *checker) {
  const VariableList *all = &checker->binder->resources;
  checker->taken =
      arena_array(checker->module->context, checker->groups, checker->bindings);
  for (uint32_t i = 0; i < all->count; i++) {
    Slot slot = all->items[i]->resource->slot;
    if (exists(checker, slot)) {
      *is_taken(checker, slot) = true;
    }
  }
}

// A set past the fourth goes to an empty group if there is one.
static uint32_t first_group_to_try(Checker *checker, const Resource *resource) {
  if (resource->slot.group < checker->groups) {
    return resource->slot.group;
  }
  if (checker->set != resource->slot.group) {
    checker->set = resource->slot.group;
    checker->group_of_set = 0;
    while (checker->group_of_set + 1 < checker->groups &&
           memchr(is_taken(checker, (Slot){checker->group_of_set, 0}), true,
                  checker->bindings)) {
      checker->group_of_set++;
    }
  }
  return checker->group_of_set;
}

// Moves the variables if the trial puts each of them in a free slot of its own.
static bool try_move(Checker *checker, const Setting *trial,
                     Variable *const *variables, uint32_t count) {
  Binder binder = *checker->binder;
  for (uint32_t commits = 0; commits < 2; commits++) {
    for (uint32_t i = 0; i < count; i++) {
      Slot slot = choose_slot(&binder, trial, variables[i]);
      if (!exists(checker, slot) || (!commits && *is_taken(checker, slot))) {
        return false;
      }
      if (commits) {
        *is_taken(checker, slot) = true;
        variables[i]->resource->slot = slot;
      }
    }
  }
  return true;
}

static bool find_room(Checker *checker, Setting *trial,
                      Variable *const *variables, uint32_t count) {
  const Resource *first = variables[0]->resource;
  uint32_t group = first_group_to_try(checker, first),
           start =
               first->slot.group < checker->groups || first->element != NO_INDEX
                   ? 0
                   : first->source.binding % checker->bindings;
  for (uint32_t i = 0; i < checker->groups * checker->bindings; i++) {
    trial->to = (Slot){(group + i / checker->bindings) % checker->groups,
                       (start + i) % checker->bindings};
    if (try_move(checker, trial, variables, count)) {
      return true;
    }
  }
  return false;
}

// All that is made of the same descriptor, or with `by_name`, the same
// variable.
static VariableList relatives_of(const Checker *checker,
                                 const Resource *resource, bool by_name) {
  const VariableList *all = &checker->binder->resources;
  VariableList found = {0};
  for (uint32_t i = 0; i < all->count; i++) {
    const Resource *other = all->items[i]->resource;
    if (by_name ? other->name && strcmp(other->name, resource->name) == 0
                : same_source(other, resource)) {
      PUSH(checker->module->context, found, all->items[i]);
    }
  }
  return found;
}

// Returns the value of an option that moves the variable to a free slot, or
// NULL. It moves the variable's relatives too, if there is room for them.
static const char *find_fix(Checker *checker, Variable *variable, bool by_name,
                            const char **option) {
  Context *context = checker->module->context;
  const Resource *resource = variable->resource;
  if (!checker->taken) {
    note_taken(checker);
  }
  by_name = (by_name || resource->separated_by ||
             resource->role == ROLE_ADDRESS_HEAP ||
             resource->role == ROLE_VIEWPORT) &&
            resource->name;
  size_t length = by_name ? strlen(resource->name) : 0;
  Setting *trial = arena_alloc(context, sizeof *trial + length + 1);
  *trial = (Setting){.next = checker->module->options->settings,
                     .kind = SETTING_BIND,
                     .from = resource->source,
                     .element = NO_INDEX,
                     .role = NO_INDEX};
  memcpy(trial->name, by_name ? resource->name : "", length);
  const char *key = by_name ? resource->name
                            : arena_format(context, "%u:%u", trial->from.group,
                                           trial->from.binding);
  uint32_t size = 0;
  const char *role = word_at(ROLE_NAMES, resource->role, &size);
  *option = "--bind";
  if (resource->source.group == NO_INDEX && !by_name) {
    *option = arena_format(context, "--%.*s", (int)size, role);
    trial->role = resource->role;
    return find_room(checker, trial, &variable, 1)
               ? arena_format(context, "%u:%u", trial->to.group,
                              trial->to.binding)
               : NULL;
  }
  VariableList relatives = relatives_of(checker, resource, by_name);
  if (!find_room(checker, trial, relatives.items, relatives.count)) {
    trial->element = resource->element;
    trial->role = resource->role;
    key = resource->element == NO_INDEX
              ? key
              : arena_format(context, "%s[%u]", key, resource->element);
    key = arena_format(context, "%s.%.*s", key, (int)size, role);
    if (!find_room(checker, trial, &variable, 1)) {
      return NULL;
    }
  }
  return arena_format(context, "%s=%u:%u", key, trial->to.group,
                      trial->to.binding);
}

static void report(Checker *checker, Variable *variable, bool by_name,
                   const char *problem) {
  Context *context = checker->module->context;
  const char *option = NULL,
             *value = by_name && !variable->resource->name
                          ? NULL
                          : find_fix(checker, variable, by_name, &option);
  context->word = variable->word;
  if (!value) {
    report_error(context, FAIL_IMPOSSIBLE, "%s, and %s", problem,
                 by_name ? "without debug names no option can tell them apart"
                         : "no slot is free");
    return;
  }
  add_fix(context,
          report_error(context, FAIL_NEEDS_OPTION, "%s; move it, as with %s %s",
                       problem, option, value),
          option, value);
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
             : a->space == b->space && is_writable(a) == is_writable(b);
}

static void report_collision(Checker *checker, Claim first, Claim second) {
  Context *context = checker->module->context;
  const Resource *resource = second.variable->resource,
                 *other = first.variable->resource;
  bool is_alias =
      same_descriptor(other, resource) && other->element == resource->element;
  context->word = second.variable->word;
  if (first.entry != second.entry && is_alias) {
    report_error(
        context, other->role == resource->role ? FAIL_IMPOSSIBLE : FAIL_INVALID,
        "at set %u, binding %u, the %s stage's '%s' and the %s stage's '%s' "
        "differ in kind, type or write access, so no one layout serves both",
        resource->source.group, resource->source.binding,
        stage_names[first.entry->stage], variable_label(first.variable),
        stage_names[second.entry->stage], variable_label(second.variable));
    return;
  }
  report(checker, second.variable, is_alias && other->role == resource->role,
         arena_format(
             context,
             "'%.100s' and '%.100s' would both be at group %u, binding %u",
             variable_label(first.variable), variable_label(second.variable),
             resource->slot.group, resource->slot.binding));
}

static void check_collisions(Checker *checker) {
  Module *module = checker->module;
  Table claims = {0};
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    for (uint32_t j = 0; j < entry->globals.count; j++) {
      Variable *variable = entry->globals.items[j];
      if (!variable->resource || variable->space == SPACE_IMMEDIATE) {
        continue;
      }
      Slot place = variable->resource->slot;
      const uint32_t key[] = {module->is_linked ? 0 : i, place.group,
                              place.binding};
      void **slot = table_slot(module->context, &claims, key, sizeof key);
      Claim *claim = *slot = *slot ? *slot : NEW(module->context, Claim);
      const Variable *owner = claim->variable;
      // A fix may have moved the owner away since.
      if (owner && owner->resource->slot.group == place.group &&
          owner->resource->slot.binding == place.binding &&
          (claim->entry == entry || !can_share(owner, variable))) {
        report_collision(checker, *claim, (Claim){variable, entry});
      } else {
        *claim = (Claim){variable, entry};
      }
    }
  }
}

void check_slots(Binder *binder) {
  Checker checker = {.binder = binder,
                     .module = binder->module,
                     .groups = target_limit(binder->module->target, MAX_GROUPS),
                     .bindings =
                         target_limit(binder->module->target, MAX_BINDINGS)};
  for (uint32_t i = 0; i < binder->resources.count; i++) {
    Variable *variable = binder->resources.items[i];
    Slot slot = variable->resource->slot;
    if (!exists(&checker, slot)) {
      report(&checker, variable, false,
             arena_format(binder->module->context,
                          "'%.100s' would be at group %u, binding %u, past "
                          "WebGPU's group %u and binding %u",
                          variable_label(variable), slot.group, slot.binding,
                          checker.groups - 1, checker.bindings - 1));
    }
  }
  if (binder->resources.count > 1) {
    check_collisions(&checker);
  }
}
