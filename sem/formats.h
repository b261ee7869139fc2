// The texel formats of storage textures and texel buffers.
#ifndef SEM_FORMATS_H
#define SEM_FORMATS_H

#include <stdint.h>

typedef enum Encoding {
  ENCODING_FLOAT,
  ENCODING_UNORM,
  ENCODING_SNORM,
  ENCODING_SINT,
  ENCODING_UINT,
} Encoding;

typedef enum FormatTier {
  TIER_CORE,
  TIER_1,
  TIER_2,
  TIER_BGRA,
  TIER_NEVER,
} FormatTier;

typedef struct TexelFormat {
  const char *name;
  uint8_t channels;
  uint8_t bits; // of a channel; 10 and 11 pack all channels into one word
  uint8_t encoding;
  uint8_t one_way, read_write; // the FormatTier that each access needs
} TexelFormat;

// Entry 0 is no format. The order is that of SPIR-V's image formats.
enum { FORMAT_BGRA8UNORM = 40, FORMAT_COUNT };
extern const TexelFormat texel_formats[FORMAT_COUNT];

// TYPE_F32, TYPE_I32 or TYPE_U32.
uint8_t format_channel(uint32_t format);
FormatTier format_tier(uint32_t format, uint32_t access);

#endif
