// docs/options.md states the rules.
#include <stdlib.h>

#include "ast/settings.h"
#include "lower/bindings.h"

enum {
  ARRAY_BASE = 100,
  ARRAY_STEP = 16,
  FLOAT_VIEW_OFFSET = 250,
  NON_FILTERING_OFFSET = 625,
  COMPARISON_OFFSET = 750,
  FIRST_HEAP = 980,
  VIEWPORT = 997,
  RANK_OF_ROLE = 3,
  RANK_OF_ONE_VIEW = 4,
};

static bool is_sampler(const Resource *resource) {
  return is_sampler_role(resource->role);
}

static uint32_t separation(const Resource *resource) {
  return resource->separated_by ? resource->separated_by->index + 1 : 0;
}

// Of the views of one descriptor. The first sampler gets the plain slot.
static uint32_t precedence(const Resource *resource) {
  static const uint8_t ranks[ROLE_COUNT] = {
      [ROLE_FLOAT_VIEW] = 1,       [ROLE_STORAGE_TEXTURE] = 2,
      [ROLE_INPUT_ATTACHMENT] = 3, [ROLE_BUFFER] = 4,
      [ROLE_TEXEL_BUFFER] = 5,     [ROLE_PUSH_CONSTANTS] = 6,
      [ROLE_DRAW_PARAMETERS] = 7,  [ROLE_SAMPLER] = 8,
      [ROLE_NON_FILTERING] = 9,    [ROLE_COMPARISON] = 10,
      [ROLE_IMAGE_BUFFER] = 5};
  return ranks[resource->role];
}

typedef struct Listed {
  Variable *variable;
  uint32_t position; // keeps the sort stable
} Listed;

static int compare_resources(const void *a, const void *b) {
  const Listed *first = a, *second = b;
  const Resource *x = first->variable->resource,
                 *y = second->variable->resource;
  const uint32_t keys[][2] = {{x->source.group, y->source.group},
                              {x->source.binding, y->source.binding},
                              {separation(x), separation(y)},
                              {x->element, y->element},
                              {precedence(x), precedence(y)},
                              {first->position, second->position}};
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    if (keys[i][0] != keys[i][1]) {
      return keys[i][0] < keys[i][1] ? -1 : 1;
    }
  }
  return 0;
}

static void list_resources(Binder *binder) {
  Module *module = binder->module;
  SIDE_ARRAY(Variable, bool) is_listed = {0};
  LIST(Listed) all = {0};
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const VariableList *globals = &module->entries.items[i]->globals;
    for (uint32_t j = 0; j < globals->count; j++) {
      Variable *variable = globals->items[j];
      if (variable->resource && variable->space != SPACE_IMMEDIATE &&
          !AT(module->context, is_listed, variable)) {
        AT(module->context, is_listed, variable) = true;
        PUSH(module->context, all, (Listed){variable, all.count});
      }
    }
  }
  if (all.count > 1) {
    qsort(all.items, all.count, sizeof *all.items, compare_resources);
  }
  for (uint32_t i = 0; i < all.count; i++) {
    PUSH(module->context, binder->resources, all.items[i].variable);
  }
}

static uint32_t saturated(uint64_t number) {
  return number < NO_INDEX ? (uint32_t)number : NO_INDEX - 1;
}

static bool moves_set(const Setting *move) {
  return move->kind == SETTING_BIND && move->from.binding == NO_INDEX &&
         move->role == NO_INDEX;
}

// Where a slot goes with its whole set.
static Slot follow_set(Module *module, uint32_t set, uint64_t binding) {
  const Setting *found = NULL;
  for (const Setting *each = module->options->settings; each;
       each = each->next) {
    if (moves_set(each) && each->from.group == set) {
      mark_matched(module, each);
      found = found ? found : each;
    }
  }
  binding += found ? found->to.binding : 0;
  return (Slot){found ? found->to.group : set, saturated(binding)};
}

// 0 if the setting is not about the variable. More specific ones rank higher.
static uint32_t rank_of(const Module *module, const Setting *move,
                        const Variable *variable, Role role) {
  const Resource *resource = variable->resource;
  bool is_named = move->name[0]
                      ? names_resource(move, resource)
                      : move->from.group == resource->source.group &&
                            (move->from.binding == resource->source.binding ||
                             move->from.binding == NO_INDEX);
  bool has_element =
      move->element != NO_INDEX && move->element != EVERY_ELEMENT;
  if (move->kind != SETTING_BIND || moves_set(move) ||
      (has_element && move->element != resource->element) ||
      (move->role != NO_INDEX && move->role != role &&
       move->role != resource->role)) {
    return 0;
  }
  if (is_named) {
    return 1 + has_element + 2 * (move->role != NO_INDEX);
  }
  // A name that was made for it, such as `albedo_sampler`.
  return move->name[0] && resource->name && move->spelling &&
                 !is_declared_name(module, move) &&
                 strcmp(move->name, variable->hint) == 0
             ? RANK_OF_ONE_VIEW
             : 0;
}

// `trial`, if not NULL, counts as one more option.
static const Setting *find_move(Module *module, const Setting *trial,
                                const Variable *variable, Role role,
                                uint32_t *best) {
  const Setting *found = NULL;
  *best = 0;
  for (const Setting *each = trial ? trial : module->options->settings; each;
       each = each->next) {
    uint32_t rank = rank_of(module, each, variable, role);
    if (rank && each != trial) {
      mark_matched(module, each);
    }
    if (rank > *best) {
      found = each;
      *best = rank;
    }
  }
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

Slot choose_slot(Binder *binder, const Setting *trial,
                 const Variable *variable) {
  const Options *options = binder->module->options;
  const Resource *resource = variable->resource;
  Role role = resource->placed_as;
  uint64_t binding = resource->source.binding;
  uint32_t rank = 0;
  const Setting *move = find_move(binder->module, trial, variable, role, &rank);
  if (role == ROLE_PUSH_CONSTANTS || role == ROLE_DRAW_PARAMETERS) {
    Slot slot = role == ROLE_PUSH_CONSTANTS ? options->push_constants
                                            : options->draw_parameters;
    return move ? move->to : slot;
  }
  if (role == ROLE_ADDRESS_HEAP || role == ROLE_VIEWPORT) {
    Slot first = move
                     ? move->to
                     : (Slot){0, role == ROLE_VIEWPORT ? VIEWPORT : FIRST_HEAP};
    bool counts_up = role == ROLE_ADDRESS_HEAP &&
                     !(move && move->element != NO_INDEX) &&
                     rank < RANK_OF_ONE_VIEW;
    return (Slot){first.group, saturated((uint64_t)first.binding +
                                         (counts_up ? resource->element : 0))};
  }
  if (move) {
    bool moves_array = move->element == NO_INDEX &&
                       resource->element != NO_INDEX && rank < RANK_OF_ONE_VIEW;
    binding =
        (uint64_t)move->to.binding + (moves_array ? resource->element : 0);
  } else if (resource->element != NO_INDEX) {
    binding = ARRAY_BASE + ARRAY_STEP * binding + resource->element;
  }
  if (rank < RANK_OF_ROLE) {
    binding = apply_rule(binder, resource, role, binding, move);
  }
  if (!trial) {
    variable->resource->is_pooled =
        rank >= RANK_OF_ROLE && is_sampler(resource);
  }
  return move ? (Slot){move->to.group, saturated(binding)}
              : follow_set(binder->module, resource->source.group, binding);
}

// The one that gets the plain slot, or ROLE_COUNT.
static Role find_first_sampler(const Module *module, Variable *const *variables,
                               uint32_t count) {
  static const Role in_order[] = {ROLE_SAMPLER, ROLE_NON_FILTERING,
                                  ROLE_COMPARISON};
  const BindingFacts *shared = shared_facts(module, variables[0]->resource);
  uint32_t roles = shared ? shared->sampler_roles : 0;
  for (uint32_t i = 0; i < count; i++) {
    roles |= 1U << variables[i]->resource->role;
  }
  for (size_t i = 0; i < COUNT_OF(in_order); i++) {
    if (roles >> in_order[i] & 1) {
      return in_order[i];
    }
  }
  return ROLE_COUNT;
}

// Assigns the resources that come from one Vulkan slot.
static void assign_slot(Binder *binder, Variable *const *variables,
                        uint32_t count) {
  Module *module = binder->module;
  Role first_sampler = find_first_sampler(module, variables, count);
  for (uint32_t i = 0; i < count; i++) {
    Variable *variable = variables[i];
    Resource *resource = variable->resource;
    const Resource *previous = i ? variables[i - 1]->resource : NULL;
    bool is_second = is_sampler(resource) && resource->role != first_sampler;
    resource->is_combined |= first_sampler != ROLE_COUNT;
    resource->placed_as =
        is_sampler(resource) && !is_second ? ROLE_SAMPLER : resource->role;
    if (is_second) {
      variable->hint = arena_join(
          module->context, variable->hint,
          resource->role == ROLE_COMPARISON ? "_comparison" : "_nearest");
      variable->source_name = NULL;
    }
    offer_resource(module, SETTING_BIND, resource);
    offer_name(module, SETTING_BIND, resource->name ? variable->hint : NULL,
               NULL);
    // Linked stages have a variable each for one buffer.
    bool shares = previous && previous->element == resource->element &&
                  previous->role == resource->role && !is_sampler(resource) &&
                  module->options->sampler_rule == SAMPLERS_TINT &&
                  module->is_linked;
    resource->slot =
        shares ? previous->slot : choose_slot(binder, NULL, variable);
    if (!is_second && resource->role == ROLE_NON_FILTERING) {
      resource->role = ROLE_SAMPLER;
      variable->is_unfilterable = true;
    } else if (resource->role == ROLE_SAMPLER) {
      variable->is_unfilterable = false;
    }
  }
}

bool assign_bindings(Module *module) {
  Binder binder = {.module = module};
  list_resources(&binder);
  Variable **all = binder.resources.items;
  for (uint32_t first = 0, end = 0; first < binder.resources.count;
       first = end) {
    while (end < binder.resources.count &&
           same_descriptor(all[first]->resource, all[end]->resource)) {
      end++;
    }
    assign_slot(&binder, all + first, end - first);
  }
  bool has_pooled = pool_samplers(&binder);
  if (has_pooled) {
    module->analyses = 0;
    require_analyses(module, ANALYSIS_ALL);
  }
  if (module->layout) {
    place_in_layout(&binder);
  }
  if (!module->layout || module->layout->is_placed) {
    check_slots(&binder);
  }
  return false;
}
