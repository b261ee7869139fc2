// The device that the output must run on: its features, limits and formats.
#ifndef SEM_TARGET_H
#define SEM_TARGET_H

#include <stdbool.h>
#include <stdint.h>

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
  MAX_SAMPLED_TEXTURES,
  MAX_SAMPLERS,
  MAX_STORAGE_BUFFERS,
  MAX_STORAGE_TEXTURES,
  MAX_UNIFORM_BUFFERS,
  MAX_UNIFORM_SIZE,
  MAX_STORAGE_SIZE,
  MAX_BUFFER_SIZE,
  MAX_IMMEDIATE_SIZE,
  MAX_VERTEX_ATTRIBUTES,
  MAX_INTER_STAGE_VARIABLES,
  MAX_COLOR_ATTACHMENTS,
  MAX_WORKGROUP_STORAGE,
  MAX_INVOCATIONS,
  MAX_WORKGROUP_SIZE_X,
  MAX_WORKGROUP_SIZE_Y,
  MAX_WORKGROUP_SIZE_Z,
  DEVICE_LIMIT_COUNT,
} DeviceLimit;

typedef struct DeviceLimitInfo {
  const char *name;
  uint32_t default_value;
} DeviceLimitInfo;

extern const DeviceLimitInfo device_limits[DEVICE_LIMIT_COUNT];

typedef struct Target {
  uint32_t features;
} Target;

// Has every feature; the reflection tells the host what to request.
extern const Target any_device;

static inline bool target_has(const Target *target, uint32_t wanted) {
  return !(wanted & ~target->features);
}

#endif
