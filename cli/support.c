#include "cli/support.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/interrupt.h"

static void *checked(void *memory) {
  if (!memory) {
    cli_stop_out_of_memory();
  }
  return memory;
}

void *cli_allocate(size_t count, size_t size) {
  return checked(calloc(count ? count : 1, size));
}

char *cli_copy(const char *string) {
  size_t size = strlen(string) + 1;
  return memcpy(checked(malloc(size)), string, size);
}

char *cli_format_arguments(const char *pattern, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(NULL, 0, pattern, arguments);
  char *string = checked(length < 0 ? NULL : malloc((size_t)length + 1));
  vsnprintf(string, (size_t)length + 1, pattern, again);
  va_end(again);
  return string;
}

char *cli_format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *string = cli_format_arguments(pattern, arguments);
  va_end(arguments);
  return string;
}

// The capacity is implied: the count, rounded up to a power of two.
void *cli_grow(void *items, size_t count, size_t size) {
  if (count & (count - 1)) {
    return items;
  }
  return checked(realloc(items, (count ? 2 * count : 1) * size));
}

void cli_reserve(Text *text, size_t extra) {
  size_t needed = text->size + extra + 1;
  if (needed > text->capacity) {
    text->capacity = needed > 2 * text->capacity ? needed : 2 * text->capacity;
    text->data = checked(realloc(text->data, text->capacity));
    text->data[text->size] = '\0';
  }
}

void cli_append_bytes(Text *text, const void *bytes, size_t size) {
  cli_reserve(text, size);
  memcpy(text->data + text->size, bytes, size);
  text->size += size;
  text->data[text->size] = '\0';
}

void cli_append(Text *text, const char *string) {
  cli_append_bytes(text, string, strlen(string));
}

void cli_append_format(Text *text, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *string = cli_format_arguments(pattern, arguments);
  va_end(arguments);
  cli_append(text, string);
  free(string);
}

void cli_add_string(Strings *strings, char *owned) {
  strings->items = cli_grow(strings->items, strings->count, sizeof owned);
  strings->items[strings->count++] = owned;
}

bool cli_add_distinct(Strings *strings, const char *string) {
  for (size_t i = 0; i < strings->count; i++) {
    if (strcmp(strings->items[i], string) == 0) {
      return false;
    }
  }
  cli_add_string(strings, cli_copy(string));
  return true;
}

void cli_free_strings(Strings *strings) {
  for (size_t i = 0; i < strings->count; i++) {
    free(strings->items[i]);
  }
  free(strings->items);
  *strings = (Strings){0};
}

bool cli_starts_with(const char *string, const char *prefix) {
  return strncmp(string, prefix, strlen(prefix)) == 0;
}

int cli_compare_folded(const char *left, const char *right, size_t length) {
  for (size_t i = 0; i < length; i++) {
    int order =
        tolower((unsigned char)left[i]) - tolower((unsigned char)right[i]);
    if (order || !left[i]) {
      return order;
    }
  }
  return 0;
}

bool cli_list_has(const char *list, const char *word) {
  while (*list) {
    size_t length = strcspn(list, " ,");
    if (length == strlen(word) && memcmp(list, word, length) == 0) {
      return true;
    }
    list += length + (list[length] != '\0');
  }
  return false;
}

size_t cli_decode_utf8(const unsigned char *bytes, uint32_t *point) {
  static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
  *point = bytes[0];
  if (*point < 0x80) {
    return 1;
  }
  if (*point < 0xC0 || *point > 0xF4) {
    return 0;
  }
  size_t length = *point < 0xE0 ? 2 : *point < 0xF0 ? 3 : 4;
  *point &= 0x7Fu >> length;
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xC0) != 0x80) {
      return 0;
    }
    *point = *point << 6 | (bytes[i] & 0x3F);
  }
  bool is_surrogate = *point >= 0xD800 && *point <= 0xDFFF;
  return *point < lowest[length] || *point > 0x10FFFF || is_surrogate ? 0
                                                                      : length;
}
