// The texel formats of storage textures and texel buffers.
#ifndef SEM_FORMATS_H
#define SEM_FORMATS_H

#include "sem/target.h"

typedef enum Encoding {
  ENCODING_FLOAT,
  ENCODING_UNORM,
  ENCODING_SNORM,
  ENCODING_SINT,
  ENCODING_UINT,
} Encoding;

typedef struct TexelFormat {
  const char *name;
  uint8_t channels;
  uint8_t bits; // of a channel; 10 and 11 pack all channels into one word
  uint8_t encoding;
  uint16_t one_way, read_write; // the features that each access needs
} TexelFormat;

// Entry 0 is no format. The order is that of SPIR-V's image formats.
enum { FORMAT_BGRA8UNORM = 40, FORMAT_COUNT };
extern const TexelFormat texel_formats[FORMAT_COUNT];

// TYPE_F32, TYPE_I32 or TYPE_U32.
uint8_t format_channel(uint32_t format);
// The features that a storage texture needs, or NO_SUCH_FEATURE.
uint32_t format_features(uint32_t format, uint32_t access);

// The smallest format that holds every value of another, and that the target
// allows with this access; or 0.
uint32_t fit_format(const Target *target, uint32_t format, uint32_t access);

static inline bool is_integer_format(const TexelFormat *format) {
  return format->encoding == ENCODING_SINT || format->encoding == ENCODING_UINT;
}

#endif
