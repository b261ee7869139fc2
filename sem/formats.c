#include "sem/formats.h"

#include "sem/types.h"

enum {
  TIER_CORE = 0,
  TIER_1 = FEATURE_BIT(FORMATS_1),
  TIER_2 = FEATURE_BIT(FORMATS_2),
  TIER_BGRA = FEATURE_BIT(BGRA_STORAGE),
  TIER_NEVER = NO_SUCH_FEATURE,
};

const TexelFormat texel_formats[FORMAT_COUNT] = {
    {"", 0, 0, ENCODING_FLOAT, TIER_NEVER, TIER_NEVER},
    {"rgba32float", 4, 32, ENCODING_FLOAT, TIER_CORE, TIER_2},
    {"rgba16float", 4, 16, ENCODING_FLOAT, TIER_CORE, TIER_2},
    {"r32float", 1, 32, ENCODING_FLOAT, TIER_CORE, TIER_CORE},
    {"rgba8unorm", 4, 8, ENCODING_UNORM, TIER_CORE, TIER_2},
    {"rgba8snorm", 4, 8, ENCODING_SNORM, TIER_CORE, TIER_NEVER},
    {"rg32float", 2, 32, ENCODING_FLOAT, TIER_CORE, TIER_NEVER},
    {"rg16float", 2, 16, ENCODING_FLOAT, TIER_1, TIER_NEVER},
    {"rg11b10ufloat", 3, 11, ENCODING_FLOAT, TIER_1, TIER_NEVER},
    {"r16float", 1, 16, ENCODING_FLOAT, TIER_1, TIER_2},
    {"rgba16unorm", 4, 16, ENCODING_UNORM, TIER_1, TIER_NEVER},
    {"rgb10a2unorm", 4, 10, ENCODING_UNORM, TIER_1, TIER_NEVER},
    {"rg16unorm", 2, 16, ENCODING_UNORM, TIER_1, TIER_NEVER},
    {"rg8unorm", 2, 8, ENCODING_UNORM, TIER_1, TIER_NEVER},
    {"r16unorm", 1, 16, ENCODING_UNORM, TIER_1, TIER_NEVER},
    {"r8unorm", 1, 8, ENCODING_UNORM, TIER_1, TIER_2},
    {"rgba16snorm", 4, 16, ENCODING_SNORM, TIER_1, TIER_NEVER},
    {"rg16snorm", 2, 16, ENCODING_SNORM, TIER_1, TIER_NEVER},
    {"rg8snorm", 2, 8, ENCODING_SNORM, TIER_1, TIER_NEVER},
    {"r16snorm", 1, 16, ENCODING_SNORM, TIER_1, TIER_NEVER},
    {"r8snorm", 1, 8, ENCODING_SNORM, TIER_1, TIER_NEVER},
    {"rgba32sint", 4, 32, ENCODING_SINT, TIER_CORE, TIER_2},
    {"rgba16sint", 4, 16, ENCODING_SINT, TIER_CORE, TIER_2},
    {"rgba8sint", 4, 8, ENCODING_SINT, TIER_CORE, TIER_2},
    {"r32sint", 1, 32, ENCODING_SINT, TIER_CORE, TIER_CORE},
    {"rg32sint", 2, 32, ENCODING_SINT, TIER_CORE, TIER_NEVER},
    {"rg16sint", 2, 16, ENCODING_SINT, TIER_1, TIER_NEVER},
    {"rg8sint", 2, 8, ENCODING_SINT, TIER_1, TIER_NEVER},
    {"r16sint", 1, 16, ENCODING_SINT, TIER_1, TIER_2},
    {"r8sint", 1, 8, ENCODING_SINT, TIER_1, TIER_2},
    {"rgba32uint", 4, 32, ENCODING_UINT, TIER_CORE, TIER_2},
    {"rgba16uint", 4, 16, ENCODING_UINT, TIER_CORE, TIER_2},
    {"rgba8uint", 4, 8, ENCODING_UINT, TIER_CORE, TIER_2},
    {"r32uint", 1, 32, ENCODING_UINT, TIER_CORE, TIER_CORE},
    {"rgb10a2uint", 4, 10, ENCODING_UINT, TIER_1, TIER_NEVER},
    {"rg32uint", 2, 32, ENCODING_UINT, TIER_CORE, TIER_NEVER},
    {"rg16uint", 2, 16, ENCODING_UINT, TIER_1, TIER_NEVER},
    {"rg8uint", 2, 8, ENCODING_UINT, TIER_1, TIER_NEVER},
    {"r16uint", 1, 16, ENCODING_UINT, TIER_1, TIER_2},
    {"r8uint", 1, 8, ENCODING_UINT, TIER_1, TIER_2},
    {"bgra8unorm", 4, 8, ENCODING_UNORM, TIER_BGRA, TIER_NEVER},
};

uint8_t format_channel(uint32_t format) {
  static const uint8_t channels[] = {[ENCODING_FLOAT] = TYPE_F32,
                                     [ENCODING_UNORM] = TYPE_F32,
                                     [ENCODING_SNORM] = TYPE_F32,
                                     [ENCODING_SINT] = TYPE_I32,
                                     [ENCODING_UINT] = TYPE_U32};
  return channels[texel_formats[format].encoding];
}

uint32_t format_features(uint32_t format, uint32_t access) {
  if (format == FORMAT_BGRA8UNORM && access != ACCESS_WRITE) {
    return TIER_NEVER;
  }
  return access == (ACCESS_READ | ACCESS_WRITE)
             ? texel_formats[format].read_write
             : texel_formats[format].one_way;
}

static bool is_allowed(const Target *target, uint32_t format, uint32_t access) {
  const TexelFormat *own = &texel_formats[format];
  return target_has(target, format_features(format, access)) &&
         !(target->level == TARGET_COMPATIBILITY && own->channels == 2 &&
           own->bits == 32);
}

static bool holds(const TexelFormat *wide, const TexelFormat *narrow) {
  if (wide->channels < narrow->channels || wide->bits % 8) {
    return false;
  }
  if (wide->encoding != narrow->encoding) {
    return wide->encoding == ENCODING_FLOAT && wide->bits == 32 &&
           !is_integer_format(narrow);
  }
  bool is_scaled =
      wide->encoding == ENCODING_UNORM || wide->encoding == ENCODING_SNORM;
  return is_scaled ? wide->bits == narrow->bits : wide->bits >= narrow->bits;
}

// One with the same channels filters and rounds alike, so it goes first.
static uint32_t cost_of(const TexelFormat *wide, const TexelFormat *narrow) {
  return (uint32_t)wide->channels * wide->bits +
         (wide->bits == narrow->bits ? 0 : 128);
}

uint32_t fit_format(const Target *target, uint32_t format, uint32_t access) {
  if (is_allowed(target, format, access)) {
    return format;
  }
  const TexelFormat *narrow = &texel_formats[format];
  uint32_t best = 0;
  for (uint32_t i = 1; target->level != TARGET_ANY && i < FORMAT_BGRA8UNORM;
       i++) {
    if (is_allowed(target, i, access) && holds(&texel_formats[i], narrow) &&
        (!best || cost_of(&texel_formats[i], narrow) <
                      cost_of(&texel_formats[best], narrow))) {
      best = i;
    }
  }
  return best;
}
