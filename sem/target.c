#include "sem/target.h"

#include <stddef.h>

const FeatureInfo features[FEATURE_COUNT] = {
    [FEATURE_F16] = {"shader-f16", "f16"},
    [FEATURE_SUBGROUPS] = {"subgroups", "subgroups"},
    [FEATURE_CLIP_DISTANCES] = {"clip-distances", "clip_distances"},
    [FEATURE_DUAL_SOURCE] = {"dual-source-blending", "dual_source_blending"},
    [FEATURE_PRIMITIVE_INDEX] = {"primitive-index", "primitive_index"},
    [FEATURE_FORMATS_1] = {"texture-formats-tier1", NULL},
    [FEATURE_FORMATS_2] = {"texture-formats-tier2", NULL},
    [FEATURE_BGRA_STORAGE] = {"bgra8unorm-storage", NULL},
    [FEATURE_SUBGROUP_SIZE] = {"subgroup-size-control",
                               "subgroup_size_control"},
    [FEATURE_IMMEDIATES] = {"immediate_address_space", NULL},
};

const DeviceLimitInfo device_limits[DEVICE_LIMIT_COUNT] = {
#define LIMIT(id, ...) {__VA_ARGS__},
#include "sem/limits.def"
#undef LIMIT
};

Target make_target(const Options *options) {
  Target target = {options->target, options->features, options->limits};
  if (target.level == TARGET_ANY) {
    target.features = NO_SUCH_FEATURE - 1;
  } else if (options->has_core_features) {
    target.level = TARGET_CORE;
  }
  target.features |=
      (target.features & FEATURE_BIT(FORMATS_2) ? FEATURE_BIT(FORMATS_1) : 0) |
      (target.features & FEATURE_BIT(SUBGROUP_SIZE) ? FEATURE_BIT(SUBGROUPS)
                                                    : 0);
  return target;
}

uint32_t target_limit(const Target *target, DeviceLimit limit) {
  if (target->level == TARGET_ANY && limit != MAX_GROUPS &&
      limit != MAX_BINDINGS) {
    return UINT32_MAX;
  }
  // As in requestDevice, asking for less than the default gives the default.
  uint32_t least = default_limit(target, limit);
  return target->limits[limit] > least ? target->limits[limit] : least;
}
