// The bits of 32- and 16-bit floats.
#ifndef UTIL_HALF_H
#define UTIL_HALF_H

#include <stdint.h>
#include <string.h>

#define HALF_MAX 65504.0

static inline uint32_t float_bits(float value) {
  uint32_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static inline float float_from_bits(uint32_t bits) {
  float value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static inline float half_to_float(uint32_t half) {
  uint32_t sign = (half & 0x8000) << 16, magnitude = (half & 0x7fff) << 13;
  if ((half & 0x7c00) == 0x7c00) {
    return float_from_bits(sign | 0x7f800000 | magnitude);
  }
  return float_from_bits(sign | magnitude) * 0x1p112F;
}

// Rounds to nearest, ties to even. `value` is not a NaN.
static inline uint32_t half_from_double(double value) {
  uint32_t sign = value < 0 ? 0x8000 : 0, exponent = 0;
  double steps = (sign ? -value : value) * 0x1p24;
  for (; steps >= 2048 && exponent < 31; exponent++) {
    steps /= 2;
  }
  if (exponent >= 30) {
    return sign | 0x7c00;
  }
  uint32_t whole = (uint32_t)steps;
  double rest = steps - whole;
  whole += rest > 0.5 || (rest == 0.5 && (whole & 1));
  return sign | ((exponent << 10) + whole);
}

#endif
