// HLSL has four files of registers in each space, and Vulkan one range of
// bindings in each set. Declared resources count even if unused, so that the
// entry points of one source agree when they are translated apart.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/code.h"
#include "cli/glslang_shim.h"
#include "cli/hlsl.h"

// Small enough for the slots that the library derives from a binding.
enum { STEP = 16 };

// In the order in which they are placed.
static const struct {
  char letter;
  uint32_t first_move;
} register_files[] = {
    {'b', 4 * STEP}, {'t', STEP}, {'u', 2 * STEP}, {'s', 3 * STEP}};

typedef enum {
  ORIGIN_BINDING,   // [[vk::binding]], or a stage in another language
  ORIGIN_SHIFTED,   // a register that an option moves
  ORIGIN_REGISTER,  // a register that moves only to avoid another letter
  ORIGIN_AUTOMATIC, // no register
} Origin;

typedef struct {
  StageVariables *stage;
  const Variable *variable;
  bool is_used, is_placed;
  Origin origin;
  uint32_t binding; // if automatic and not yet placed, the lowest to try
} Resource;

typedef struct {
  Resource *items;
  size_t count;
} Resources;

static char letter_of(const Resource *resource) {
  return cli_register_letter(resource->variable->kind);
}

static uint32_t register_of(const Resource *resource) {
  return resource->variable->slot - REGISTER_MARK;
}

static void classify(Resource *resource, const Shifts *shifts) {
  const Shader *shader = resource->stage->shader;
  const Variable *variable = resource->variable;
  const Shift *shift = cli_find_shift(shifts, variable, shader->source.stage);
  const char *code = shader->code;
  if (variable->slot < REGISTER_MARK) {
    resource->origin = ORIGIN_AUTOMATIC;
    resource->binding = shift && shift->is_base ? shift->amount : 0;
  } else if (cli_global_has(code, variable->name, "vk::binding(") ||
             cli_global_has(code, variable->name, "binding=")) {
    resource->origin = ORIGIN_BINDING;
    resource->binding = register_of(resource);
  } else {
    resource->origin = shift ? ORIGIN_SHIFTED : ORIGIN_REGISTER;
    resource->binding = register_of(resource) + (shift ? shift->amount : 0);
  }
}

static void add_stage(Resources *all, StageVariables *stage,
                      const Shifts *shifts) {
  bool is_hlsl = stage->shader->language == LANGUAGE_HLSL;
  const Variables *variables = is_hlsl ? &stage->declared : &stage->used;
  for (size_t i = 0; i < variables->count; i++) {
    const Variable *variable = &variables->items[i];
    if (variable->kind < KIND_CONSTANT_BUFFER) {
      continue;
    }
    Resource resource = {
        .stage = stage,
        .variable = variable,
        .is_used = !is_hlsl || cli_find_variable(&stage->used, variable->id),
        .binding = variable->slot,
    };
    if (is_hlsl) {
      classify(&resource, shifts);
    }
    if (is_hlsl && variable->slot == 0 && !resource.is_used) {
      continue;
    }
    resource.is_placed = resource.origin <= ORIGIN_SHIFTED;
    all->items = cli_grow(all->items, all->count, sizeof resource);
    all->items[all->count++] = resource;
  }
}

static bool is_same_resource(const Resource *a, const Resource *b) {
  const Variable *x = a->variable, *y = b->variable;
  return x->kind == y->kind && x->set == y->set &&
         x->type_hash == y->type_hash && strcmp(x->name, y->name) == 0;
}

static bool is_at(const Resource *resource, uint32_t set, uint32_t binding) {
  return resource->is_placed && resource->variable->set == set &&
         resource->binding == binding;
}

// The library parts a texture from a sampler in the same slot.
static bool can_share(const Resource *a, const Resource *b) {
  return letter_of(a) == letter_of(b) ||
         (1 << a->variable->kind | 1 << b->variable->kind) ==
             (1 << KIND_TEXTURE | 1 << KIND_SAMPLER);
}

static bool is_waiting(const Resource *resource, char letter, uint32_t set) {
  return !resource->is_placed && resource->origin == ORIGIN_REGISTER &&
         letter_of(resource) == letter && resource->variable->set == set;
}

static bool file_fits(const Resources *all, char letter, uint32_t set,
                      uint32_t move) {
  for (size_t i = 0; i < all->count; i++) {
    const Resource *a = &all->items[i];
    for (size_t j = 0; is_waiting(a, letter, set) && j < all->count; j++) {
      const Resource *b = &all->items[j];
      bool is_apart = move || b->origin == ORIGIN_SHIFTED;
      if (is_at(b, set, a->binding + move) && !is_same_resource(a, b) &&
          (!can_share(a, b) || (is_apart && letter_of(b) == letter))) {
        return false;
      }
    }
  }
  return true;
}

// The registers of one letter and space move together, or not at all.
static void place_file(Resources *all, size_t file, uint32_t set) {
  char letter = register_files[file].letter;
  uint32_t move = 0;
  while (!file_fits(all, letter, set, move)) {
    move += move ? STEP : register_files[file].first_move;
  }
  for (size_t i = 0; i < all->count; i++) {
    if (is_waiting(&all->items[i], letter, set)) {
      all->items[i].binding += move;
      all->items[i].is_placed = true;
    }
  }
}

static bool is_taken(const Resources *all, uint32_t set, uint32_t binding) {
  for (size_t i = 0; i < all->count; i++) {
    if (is_at(&all->items[i], set, binding)) {
      return true;
    }
  }
  return false;
}

static void place_automatic(const Resources *all, Resource *resource) {
  for (size_t i = 0; i < all->count; i++) {
    if (all->items[i].is_placed && is_same_resource(&all->items[i], resource)) {
      resource->binding = all->items[i].binding;
      return;
    }
  }
  while (is_taken(all, resource->variable->set, resource->binding)) {
    resource->binding++;
  }
}

// By stage, so that the order of the inputs does not matter, and then as
// glslang numbered them.
static int compare_resources(const void *left, const void *right) {
  const Resource *a = left, *b = right;
  Stage first = a->stage->shader->source.stage;
  Stage second = b->stage->shader->source.stage;
  if (first != second) {
    return first < second ? -1 : 1;
  }
  if (a->stage != b->stage) {
    return a->stage < b->stage ? -1 : 1;
  }
  if (a->variable->slot != b->variable->slot) {
    return a->variable->slot < b->variable->slot ? -1 : 1;
  }
  return (a->variable > b->variable) - (a->variable < b->variable);
}

static void place(Resources *all) {
  qsort(all->items, all->count, sizeof *all->items, compare_resources);
  for (size_t file = 0; file < COUNT_OF(register_files); file++) {
    for (size_t i = 0; i < all->count; i++) {
      uint32_t set = all->items[i].variable->set;
      if (is_waiting(&all->items[i], register_files[file].letter, set)) {
        place_file(all, file, set);
      }
    }
  }
  for (size_t i = 0; i < all->count; i++) {
    if (!all->items[i].is_placed) {
      place_automatic(all, &all->items[i]);
      all->items[i].is_placed = true;
    }
  }
}

static bool has_register(const Resource *resource) {
  return resource->origin == ORIGIN_SHIFTED ||
         resource->origin == ORIGIN_REGISTER;
}

// For two used resources in one slot.
static bool check_pair(const Resource *a, const Resource *b, Report *report) {
  const char *input = b->stage->shader->name;
  bool is_same_register = has_register(a) && has_register(b) &&
                          letter_of(a) == letter_of(b) &&
                          register_of(a) == register_of(b);
  if (is_same_register) {
    if (a->stage != b->stage &&
        strcmp(a->variable->name, b->variable->name) != 0) {
      cli_warn(report, "shared-register", input,
               "'%s' and another stage's '%s' both have register %c%" PRIu32
               ", so they are one binding; if they are two resources, give "
               "them different registers or none",
               b->variable->name, a->variable->name, letter_of(b),
               register_of(b));
    }
    return true;
  }
  bool is_by_option =
      a->origin == ORIGIN_SHIFTED || b->origin == ORIGIN_SHIFTED;
  if (!is_by_option || is_same_resource(a, b) ||
      (can_share(a, b) && letter_of(a) != letter_of(b))) {
    return true;
  }
  return cli_error(report, CODE_NEEDS_OPTION, input,
                   "the shifts put both '%s' and '%s' at %" PRIu32 ":%" PRIu32
                   "; part them with another -fvk-%c-shift N SPACE",
                   a->variable->name, b->variable->name, b->variable->set,
                   b->binding, letter_of(b->origin == ORIGIN_SHIFTED ? b : a));
}

static void write_binding(const Resource *resource) {
  StageVariables *stage = resource->stage;
  for (size_t i = 0; i < stage->used.count; i++) {
    Variable *variable = &stage->used.items[i];
    if (variable->id == resource->variable->id) {
      variable->slot = resource->binding;
      cli_set_slot(&stage->shader->binary, variable, resource->binding);
    }
  }
}

bool cli_assign_registers(StageVariables *stages, size_t count,
                          const Shifts *shifts, Report *report) {
  Resources all = {0};
  for (size_t i = 0; i < count; i++) {
    add_stage(&all, &stages[i], shifts);
  }
  if (all.items) {
    place(&all);
  }
  bool ok = true;
  for (size_t i = 0; i < all.count; i++) {
    const Resource *resource = &all.items[i];
    if (!resource->is_used ||
        resource->stage->shader->language != LANGUAGE_HLSL) {
      continue;
    }
    write_binding(resource);
    for (size_t j = 0; j < i; j++) {
      const Resource *other = &all.items[j];
      if (other->is_used &&
          is_at(other, resource->variable->set, resource->binding)) {
        ok &= check_pair(other, resource, report);
      }
    }
  }
  free(all.items);
  return ok;
}
