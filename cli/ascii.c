#include "cli/ascii.h"

#include <ctype.h>
#include <stdlib.h>

#include "cli/support.h"

static char *encode(const char *string, bool is_name) {
  Text text = {0};
  cli_reserve(&text, 0);
  for (; *string; string++) {
    unsigned char byte = (unsigned char)*string;
    if (byte > '~' || byte == '`' ||
        (is_name && (byte <= ' ' || byte == ':'))) {
      cli_append_format(&text, "`%02x", byte);
    } else {
      cli_append_bytes(&text, string, 1);
    }
  }
  return text.data;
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
