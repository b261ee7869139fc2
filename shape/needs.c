// Holds what an output needs to the target, or without one, warns of what is
// beyond every device's defaults.
#include "shape/limits.h"
#include "shape/shape.h"

static uint32_t needed_features(const Program *program) {
  uint32_t needed = program->extensions;
  for (uint32_t i = 0; i < program->globals.count; i++) {
    const Variable *global = program->globals.items[i];
    const Texture *texture = &global->type->texture;
    needed |=
        (texture->access ? format_features(texture->format, texture->access)
                         : 0) |
        (global->space == SPACE_IMMEDIATE ? FEATURE_BIT(IMMEDIATES) : 0);
  }
  return needed;
}

static const char *purpose_of(Feature feature) {
  switch (feature) {
  case FEATURE_CLIP_DISTANCES:
    return "unless it is linked with a fragment stage";
  case FEATURE_IMMEDIATES:
    return "for --push-constants immediate";
  case FEATURE_DUAL_SOURCE:
    return "for its second source of blending";
  default:
    return "for one of its builtins";
  }
}

static bool has_sizing_override(const Module *module, DeviceLimit limit) {
  for (uint32_t i = 0; i < module->overrides.count; i++) {
    const Specialization *source = module->overrides.items[i]->specialization;
    if (source && (source->workgroup_axes || limit == MAX_WORKGROUP_STORAGE)) {
      return true;
    }
  }
  return false;
}

// What else the user can do about a limit.
static const char *advice_on(const Module *module, DeviceLimit limit) {
  switch (limit) {
  case MAX_INTER_STAGE_VARIABLES:
    return module->is_linked
               ? ""
               : "link the stages, so that their varyings can be packed; or ";
  case MAX_SAMPLERS:
    return "give textures one sampler, as with --bind 0.sampler=0:500; or ";
  case MAX_INVOCATIONS:
  case MAX_WORKGROUP_SIZE_X:
  case MAX_WORKGROUP_SIZE_Y:
  case MAX_WORKGROUP_SIZE_Z:
  case MAX_WORKGROUP_STORAGE:
    return has_sizing_override(module, limit)
               ? "make it smaller with --constant; or "
               : "";
  case MAX_PRIVATE_SIZE:
  case MAX_FUNCTION_SIZE:
    return "Safari enforces this, so move a large array into a buffer; or ";
  default:
    return module->layout ? "if other pipelines add to its set layouts, give "
                            "it layouts of its own; or "
                          : "";
  }
}

// The option that makes the largest array of descriptors one texture, or NULL.
static const char *find_layers(const Module *module) {
  const Resource *largest = NULL;
  for (uint32_t i = 0; i < module->program->globals.count; i++) {
    const Variable *global = module->program->globals.items[i];
    const Texture *texture = &global->type->texture;
    if (global->type->kind == TYPE_TEXTURE &&
        global->resource->element != NO_INDEX &&
        texture->dimension == DIMENSION_2D && !texture->arrayed &&
        !texture->multisampled &&
        (!largest || global->resource->element > largest->element)) {
      largest = global->resource;
    }
  }
  return largest ? arena_join(module->context,
                              option_key(module->context, largest), "=layers")
                 : NULL;
}

static void ask_for_limit(Module *module, DeviceLimit name, uint32_t need,
                          uint32_t limit) {
  Context *context = module->context;
  const char *value =
                 arena_format(context, "%s=%u", device_limits[name].name, need),
             *layers = name == MAX_SAMPLED_TEXTURES || name == MAX_SAMPLERS ||
                               name == MAX_STORAGE_TEXTURES
                           ? find_layers(module)
                           : NULL;
  Problem *problem =
      report_error(context, FAIL_NEEDS_OPTION,
                   "the shader needs %s to be %u, which is %u over the "
                   "target's %u; %sif your devices have that, pass --limit %s",
                   device_limits[name].name, need, need - limit, limit,
                   layers ? arena_format(context,
                                         "make its array of descriptors one "
                                         "texture with --texture %s; or ",
                                         layers)
                          : advice_on(module, name),
                   value);
  add_fix(context, problem, layers ? "--texture" : "--limit",
          layers ? layers : value);
  problem->is_guess = layers;
}

static void hold_to_target(Module *module, uint32_t needed) {
  for (uint32_t i = 0; i < FEATURE_COUNT; i++) {
    if (needed >> i & 1) {
      require_feature(module, i, purpose_of(i));
    }
  }
  for (uint32_t i = 0; i < DEVICE_LIMIT_COUNT; i++) {
    uint32_t need = module->program->needs[i],
             limit = target_limit(module->target, i);
    if (need > limit) {
      ask_for_limit(module, i, need, limit);
    }
  }
}

static void warn_of_needs(Module *module, uint32_t needed) {
  Context *context = module->context;
  const char *list = "";
  for (uint32_t i = 0; i < FEATURE_COUNT; i++) {
    list = needed >> i & 1
               ? arena_format(context, "%s, %s", list, features[i].name)
               : list;
  }
  for (uint32_t i = 0; i < DEVICE_LIMIT_COUNT; i++) {
    uint32_t need = module->program->needs[i];
    list = need > device_limits[i].core
               ? arena_format(context, "%s, %s=%u", list, device_limits[i].name,
                              need)
               : list;
  }
  if (*list) {
    add_fix(context,
            report_warning(context, "beyond-defaults",
                           "not every device has what the shader needs: %s; to "
                           "fit them all, pass --target core",
                           list + 2),
            "--target", "core");
  }
}

bool check_needs(Module *module) {
  if (module->options->dump_after) {
    return false;
  }
  measure_program(module->program);
  module->context->word = 0;
  (module->target->level == TARGET_ANY ? warn_of_needs : hold_to_target)(
      module, needed_features(module->program));
  return false;
}
