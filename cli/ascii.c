#include "cli/ascii.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/support.h"

static char *encode(const char *string, bool is_name) {
  char *encoded = cli_allocate(3 * strlen(string) + 1, 1);
  for (char *to = encoded; *string; string++) {
    unsigned char byte = (unsigned char)*string;
    if (byte > '~' || byte == '`' ||
        (is_name && (byte <= ' ' || byte == ':'))) {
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
