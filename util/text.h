// An output buffer. It lives outside the arena, so a result can keep it alone.
#ifndef UTIL_TEXT_H
#define UTIL_TEXT_H

#include "util/context.h"

typedef struct Text {
  Context *context;
  char *data;
  size_t length, capacity;
} Text;

void text_grow(Text *text, size_t more);

HOT_INLINE void text_reserve(Text *text, size_t more) {
  if (text->length + more >= text->capacity) {
    text_grow(text, more);
  }
}

HOT_INLINE void text_bytes(Text *text, const char *bytes, size_t length) {
  text_reserve(text, length);
  size_t at = text->length;
  text->length = at + length;
  memcpy(text->data + at, bytes, length);
}

// For names, which are too short to be worth two library calls.
static inline void text_name(Text *text, const char *name) {
  enum { SHORT = 32 };
  text_reserve(text, SHORT);
  char *into = text->data + text->length;
  size_t length = 0;
  for (; length < SHORT && name[length]; length++) {
    into[length] = name[length];
  }
  text->length += length;
  if (length == SHORT) {
    text_bytes(text, name + SHORT, strlen(name + SHORT));
  }
}

// A name that is written often. It is stored in whole blocks, and copied so.
typedef struct Identifier {
  const char *text;
  uint32_t length;
} Identifier;

enum { IDENTIFIER_BLOCK = 16 };

Identifier new_identifier(Context *context, const char *text, size_t length);

HOT_INLINE void text_identifier(Text *text, Identifier name) {
  text_reserve(text, (size_t)name.length + IDENTIFIER_BLOCK);
  char *into = text->data + text->length;
  text->length += name.length;
  size_t at = 0;
  do {
    memcpy(into + at, name.text + at, IDENTIFIER_BLOCK);
    at += IDENTIFIER_BLOCK;
  } while (at < name.length);
}

HOT_INLINE void text_add(Text *text, const char *string) {
  text_bytes(text, string, strlen(string));
}

HOT_INLINE void text_char(Text *text, char character) {
  text_bytes(text, &character, 1);
}

void text_unsigned(Text *text, uint64_t number);
void text_signed(Text *text, int64_t number);
void text_indent(Text *text, uint32_t levels);

// The fewest digits that read back as `value`, which is finite, and a half if
// `half`. Always has a point or an exponent.
void text_float(Text *text, float value, bool half);

// Terminates the text, and returns it.
const char *text_finish(Text *text);

// Returns the length of the UTF-8 sequence at `bytes`, or 0 if it is invalid.
size_t utf8_decode(const char *bytes, uint32_t *code_point);

// Replaces control characters and invalid UTF-8 with question marks.
void make_printable(char *string);
const char *printable_copy(Context *context, const char *string);

#endif
