#include "cli/ascii.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/words.h"

static char *encode(const char *string, bool is_name) {
  char *encoded = cli_allocate(3 * strlen(string) + 1, 1);
  for (char *to = encoded; *string; string++) {
    unsigned char byte = (unsigned char)*string;
    if (byte > '~' || byte == '`' ||
        (is_name && (byte <= ' ' || byte == ':' || byte == '"'))) {
      to += snprintf(to, sizeof "`00", "`%02x", byte);
    } else {
      *to++ = *string;
    }
  }
  return encoded;
}

char *cli_encode_source(const char *text) { return encode(text, false); }

char *cli_encode_name(const char *name) { return encode(name, true); }

char *cli_decode(char *text) {
  char *to = text;
  for (const char *from = text; *from; from++) {
    if (from[0] == '`' && isxdigit((unsigned char)from[1]) &&
        isxdigit((unsigned char)from[2])) {
      *to++ = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
      from += 2;
    } else {
      *to++ = *from;
    }
  }
  *to = '\0';
  return text;
}

// Returns the instruction's new length, which is no greater.
static size_t decode_string(uint32_t *words, size_t length) {
  char *string = (char *)(words + 2);
  size_t size = strlen(cli_decode(string));
  memset(string + size, 0, (length - 2) * sizeof *words - size);
  length = 3 + size / sizeof *words;
  words[0] = (uint32_t)length << SpvWordCountShift | SpvOpString;
  return length;
}

void cli_decode_strings(Text *binary) {
  Words module = {(uint32_t *)binary->data, binary->size / sizeof(uint32_t)};
  size_t end = HEADER_WORDS;
  for (size_t at = end, length; (length = cli_length_at(module, at));
       at += length) {
    uint32_t *moved =
        memmove(module.words + end, module.words + at, length * sizeof *moved);
    end += cli_opcode_at(module, end) == SpvOpString
               ? decode_string(moved, length)
               : length;
  }
  binary->size = end * sizeof(uint32_t);
}
