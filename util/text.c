#include "util/text.h"

#include <float.h>
#include <stdlib.h>

#include "util/half.h"

void text_grow(Text *text, size_t more) {
  size_t needed = text->length + more + 1;
  if (needed > LIMIT_OUTPUT) {
    fail(text->context, FAIL_LIMIT, "the output would exceed %d MiB",
         LIMIT_OUTPUT >> 20);
  }
  size_t capacity = needed + needed / 2 + 4000;
  capacity = capacity < LIMIT_OUTPUT ? capacity : LIMIT_OUTPUT;
  char *data = realloc(text->data, capacity);
  if (!data) {
    fail(text->context, FAIL_MEMORY, "out of memory");
  }
  text->data = data;
  text->capacity = capacity;
}

Identifier new_identifier(Context *context, const char *text, size_t length) {
  size_t size = round_up(length + 1, IDENTIFIER_BLOCK);
  char *copy = arena_reserve(context, size);
  memset(copy + size - IDENTIFIER_BLOCK, 0, IDENTIFIER_BLOCK);
  return (Identifier){memcpy(copy, text, length), (uint32_t)length};
}

const char *text_finish(Text *text) {
  text_char(text, 0);
  text->length--;
  return text->data;
}

void text_unsigned(Text *text, uint64_t number) {
  char digits[20], *end = digits + sizeof digits;
  const char *start = format_decimal(end, number);
  text_bytes(text, start, (size_t)(end - start));
}

void text_signed(Text *text, int64_t number) {
  if (number < 0) {
    text_char(text, '-');
  }
  text_unsigned(text, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

void text_indent(Text *text, uint32_t levels) {
  size_t count = (size_t)levels * 2;
  text_reserve(text, count + 8);
  for (size_t at = 0; at < count; at += 8) {
    memset(text->data + text->length + at, ' ', 8);
  }
  text->length += count;
}

static double times_power_of_ten(double value, int exponent) {
  static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  for (; exponent > 15; exponent -= 15) {
    value *= 1e15;
  }
  for (; exponent < -15; exponent += 15) {
    value /= 1e15;
  }
  return exponent < 0 ? value / powers[-exponent] : value * powers[exponent];
}

// The margin covers the rounding in times_power_of_ten, and rules out ties,
// which WGSL lets a compiler break either way.
static bool reads_back(double candidate, float value, bool half) {
  double low = candidate * (1 - 1e-15), high = candidate * (1 + 1e-15);
  if (high > (half ? HALF_MAX + 1e-9 : FLT_MAX)) {
    return false;
  }
  if (half) {
    return half_from_double(low) == half_from_double(value) &&
           half_from_double(high) == half_from_double(value);
  }
  return (float)low == value && (float)high == value;
}

// Returns digits such that digits * 10^exponent reads back as `value`.
static uint64_t shortest_digits(float value, bool half, int *exponent) {
  // Starts at or above the leading digit: 77/256 is about log10(2).
  int binary = (int)(float_bits(value) >> 23) - 126;
  // No number reads back from further off than this share of the value.
  double least_step = (half ? 0x1p-24 : 0x1p-149) / value,
         reach = least_step + (half ? 0x1p-10 : 0x1p-23);
  for (*exponent = binary * 77 / 256 + 1;; --*exponent) {
    double scaled = times_power_of_ten(value, -*exponent);
    uint64_t below = (uint64_t)scaled;
    bool up = scaled - (double)below > 0.5;
    if ((up ? (double)below + 1 - scaled : scaled - (double)below) >
        scaled * reach) {
      continue;
    }
    uint64_t choices[] = {below + up, below + !up};
    for (int i = 0; i < 2; i++) {
      double candidate = times_power_of_ten((double)choices[i], *exponent);
      if (reads_back(candidate, value, half)) {
        return choices[i];
      }
    }
  }
}

static void text_zeros(Text *text, int count) {
  while (count-- > 0) {
    text_char(text, '0');
  }
}

void text_float(Text *text, float value, bool half) {
  if (float_bits(value) >> 31) {
    text_char(text, '-');
    value = -value;
  }
  if (value < 1e7F && value == (float)(uint32_t)value) {
    text_unsigned(text, (uint32_t)value);
    text_add(text, ".0");
    return;
  }
  int exponent = 0;
  uint64_t number = shortest_digits(value, half, &exponent);
  for (; number % 10 == 0; number /= 10) {
    exponent++;
  }
  char buffer[20], *end = buffer + sizeof buffer;
  const char *digits = format_decimal(end, number);
  int count = (int)(end - digits), point = count + exponent;
  if (point < -4 || exponent > 3) {
    text_char(text, digits[0]);
    text_add(text, count > 1 ? "." : "");
    text_bytes(text, digits + 1, (size_t)count - 1);
    text_char(text, 'e');
    text_signed(text, point - 1);
  } else if (point <= 0) {
    text_add(text, "0.");
    text_zeros(text, -point);
    text_bytes(text, digits, (size_t)count);
  } else if (exponent >= 0) {
    text_bytes(text, digits, (size_t)count);
    text_zeros(text, exponent);
    text_add(text, ".0");
  } else {
    text_bytes(text, digits, (size_t)point);
    text_char(text, '.');
    text_bytes(text, digits + point, (size_t)-exponent);
  }
}

size_t utf8_decode(const char *bytes, uint32_t *code_point) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  uint32_t code = (unsigned char)bytes[0];
  *code_point = code;
  if (code < 0x80) {
    return 1;
  }
  if (code < 0xc0 || code > 0xf4) {
    return 0;
  }
  size_t length = 2 + (size_t)(code >= 0xe0) + (size_t)(code >= 0xf0);
  code &= 0x7fU >> length;
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80) {
      return 0;
    }
    code = code << 6 | (bytes[i] & 0x3f);
  }
  *code_point = code;
  bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < smallest[length] || code > 0x10ffff || surrogate ? 0 : length;
}

void make_printable(char *string) {
  while (*string) {
    uint32_t code = 0;
    size_t length = utf8_decode(string, &code);
    bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    bool reorders = (code >= 0x2028 && code <= 0x202e) ||
                    (code >= 0x2066 && code <= 0x2069);
    if (!length || control || reorders) {
      length = length ? length : 1;
      memset(string, '?', length);
    }
    string += length;
  }
}

const char *printable_copy(Context *context, const char *string) {
  char *copy = arena_string(context, string, strlen(string));
  make_printable(copy);
  return copy;
}
