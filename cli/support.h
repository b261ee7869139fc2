// Memory, growing text and string lists for the command.
//
// The command is linked with the library's objects, so that both are optimized
// together. Hence the prefix cli_ on every function that is not static.
#ifndef CLI_SUPPORT_H
#define CLI_SUPPORT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#if defined(__MINGW32__)
#define PRINTF_LIKE(pattern, first)                                            \
  __attribute__((format(__MINGW_PRINTF_FORMAT, pattern, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(pattern, first)                                            \
  __attribute__((format(printf, pattern, first)))
#else
#define PRINTF_LIKE(pattern, first)
#endif

#ifdef __cplusplus
#define NO_RETURN [[noreturn]]
#else
#define NO_RETURN _Noreturn
#endif

// Ordered by gravity: a run exits with the highest that it met.
typedef enum { STATUS_DONE, STATUS_REFUSED, STATUS_FAILED } Status;

// Zero is the empty text. Once appended to, `data` ends with a NUL.
typedef struct {
  char *data;
  size_t size, capacity;
} Text;

// Owns its items.
typedef struct {
  char **items;
  size_t count;
} Strings;

// These end the process when memory runs out.
void *cli_allocate(size_t count, size_t size);
char *cli_copy(const char *string);
char *cli_format(const char *pattern, ...) PRINTF_LIKE(1, 2);
char *cli_format_arguments(const char *pattern, va_list arguments);

// Makes room for one more item in an array that only this function has sized.
void *cli_grow(void *items, size_t count, size_t size);

void cli_reserve(Text *text, size_t extra);
void cli_append_bytes(Text *text, const void *bytes, size_t size);
void cli_append(Text *text, const char *string);
void cli_append_format(Text *text, const char *pattern, ...) PRINTF_LIKE(2, 3);

void cli_add_string(Strings *strings, char *owned);
// Adds a copy, unless the string is there already. Returns whether it did.
bool cli_add_distinct(Strings *strings, const char *string);
void cli_free_strings(Strings *strings);

bool cli_starts_with(const char *string, const char *prefix);

// As strncmp, but in any case of ASCII letters.
int cli_compare_folded(const char *left, const char *right, size_t length);

// Whether `word` is one of the `list`'s words, which spaces or commas separate.
bool cli_list_has(const char *list, const char *word);

// Returns the length of the UTF-8 sequence at `bytes`, or 0 if it is invalid.
// The C library's decoder would depend on the locale.
size_t cli_decode_utf8(const unsigned char *bytes, uint32_t *point);

#endif
