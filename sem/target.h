// The device that the output must run on: its features, limits and formats.
#ifndef SEM_TARGET_H
#define SEM_TARGET_H

#include <assert.h>

#include "util/options.h"

// Features and limits are reflected in the order of their enumerations.
typedef enum Feature {
  FEATURE_F16,
  FEATURE_SUBGROUPS,
  FEATURE_CLIP_DISTANCES,
  FEATURE_DUAL_SOURCE,
  FEATURE_PRIMITIVE_INDEX,
  FEATURE_FORMATS_1,
  FEATURE_FORMATS_2,
  FEATURE_BGRA_STORAGE,
  FEATURE_SUBGROUP_SIZE,
  FEATURE_IMMEDIATES, // of the language, so never requested
  FEATURE_COUNT,
} Feature;

// A set of features has a bit for each. No target has the one past the last.
#define FEATURE_BIT(feature) (1U << FEATURE_##feature)
#define NO_SUCH_FEATURE FEATURE_BIT(COUNT)

typedef struct FeatureInfo {
  const char *name;
  const char *extension; // for `enable`, or NULL
} FeatureInfo;

extern const FeatureInfo features[FEATURE_COUNT];

typedef enum DeviceLimit {
#define LIMIT(id, ...) MAX_##id,
#include "sem/limits.def"
#undef LIMIT
  DEVICE_LIMIT_COUNT,
} DeviceLimit;

static_assert((int)DEVICE_LIMIT_COUNT <= MOST_DEVICE_LIMITS,
              "Options has a place for each");

typedef struct DeviceLimitInfo {
  const char *name;
  uint32_t core, compatibility; // the defaults
} DeviceLimitInfo;

extern const DeviceLimitInfo device_limits[DEVICE_LIMIT_COUNT];

typedef struct Target {
  // With TARGET_ANY, it has every feature, and only its groups and bindings are
  // limited; the reflection tells the host what to request.
  TargetLevel level;
  uint32_t features;
  const uint32_t *limits; // 0 where it has the default
} Target;

Target make_target(const Options *options);

static inline bool target_has(const Target *target, uint32_t wanted) {
  return !(wanted & ~target->features);
}

static inline uint32_t default_limit(const Target *target, DeviceLimit limit) {
  return target->level == TARGET_COMPATIBILITY
             ? device_limits[limit].compatibility
             : device_limits[limit].core;
}

uint32_t target_limit(const Target *target, DeviceLimit limit);

#endif
