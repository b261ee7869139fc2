#include "cli/sniff.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/code.h"

#define HLSL_WORDS "float2 float3 float4 numthreads cbuffer"

// A dump shows its magic number within this many digits, after any offset.
enum { DUMP_DIGITS = 32 };

bool cli_is_binary(const Text *contents) {
  return cli_starts_with(contents->data, "\x03\x02\x23\x07") ||
         cli_starts_with(contents->data, "\x07\x23\x02\x03");
}

// Joins the digits of the first numbers, each with an even count of them.
static void collect_digits(const char *code, Text *digits) {
  cli_reserve(digits, 0);
  while (*code && digits->size < DUMP_DIGITS) {
    size_t length = 0;
    while (isalnum((unsigned char)code[length]) || code[length] == '_') {
      length++;
    }
    if (length && isdigit((unsigned char)*code)) {
      const char *start =
          code + (tolower((unsigned char)code[1]) == 'x' ? 2 : 0);
      size_t count = strspn(start, "0123456789");
      cli_append(digits, count % 2 ? "0" : "");
      cli_append_bytes(digits, start, count);
    }
    code += length ? length : 1;
  }
}

bool cli_is_dump(const char *text) {
  // As words, bytes and hexdump's halves, and the first two in decimal.
  static const char *const magic_numbers[] = {
      "07230203", "03022307", "02030723", "119734787", "03023507"};
  char *code = cli_live_code(text);
  Text digits = {0};
  collect_digits(code, &digits);
  bool found = false;
  for (size_t i = 0; i < COUNT_OF(magic_numbers); i++) {
    found |= strstr(digits.data, magic_numbers[i]) != NULL;
  }
  found = found && !cli_is_whole_shader(code, "main") &&
          !cli_has_any_word(code, "OpCapability");
  free(digits.data);
  free(code);
  return found;
}

Language cli_language_of_contents(const char *text) {
  text += cli_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
  char *code = cli_live_code(text);
  // A comment of assembly may hold what would open a comment of C.
  const char *start = text + strspn(text, " \t\r\n");
  Language language = LANGUAGE_BINARY;
  if (*start == ';' || cli_starts_with(start, "Op")) {
    language = strstr(text, "OpMemoryModel") ? LANGUAGE_ASSEMBLY : language;
  } else if (cli_find_directive(code, "version")) {
    language = LANGUAGE_GLSL;
  } else if (cli_has_any_word(code, HLSL_WORDS)) {
    language = LANGUAGE_HLSL;
  } else if (strstr(code, "OpMemoryModel")) {
    language = LANGUAGE_ASSEMBLY;
  }
  free(code);
  return language;
}

Stage cli_stage_of_code(const char *code) {
  while ((code = cli_find_directive(code, "pragma"))) {
    char start[80], name[16];
    snprintf(start, sizeof start, "%.*s", (int)strcspn(code, "\n"), code);
    if (sscanf(start, "shader_stage ( %15[a-z]", name) == 1) {
      return cli_stage_named(name, strlen(name));
    }
  }
  return STAGE_UNKNOWN;
}

const char *cli_guess_stage_option(const char *code) {
  if (cli_has_any_word(code, "local_size_x local_size_x_id numthreads "
                             "gl_GlobalInvocationID")) {
    return "-fshader-stage=compute";
  }
  bool is_vertex =
      cli_has_any_word(code, "gl_Position gl_VertexIndex SV_VertexID") ||
      (cli_has_any_word(code, "SV_Position SV_POSITION") &&
       !strstr(code, "SV_Target") && !strstr(code, "SV_TARGET"));
  return is_vertex ? "-fshader-stage=vertex" : "-fshader-stage=fragment";
}

bool cli_is_whole_shader(const char *code, const char *entry_point) {
  return cli_has_function(code, entry_point) ||
         cli_find_directive(code, "version") ||
         cli_has_any_word(code, "numthreads") || strstr(code, "SV_Target") ||
         strstr(code, "SV_TARGET");
}
