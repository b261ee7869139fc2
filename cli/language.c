#include "cli/language.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli/files.h"

static const char *const language_names[] = {
    [LANGUAGE_BINARY] = "spv",
    [LANGUAGE_ASSEMBLY] = "spvasm",
    [LANGUAGE_GLSL] = "glsl",
    [LANGUAGE_HLSL] = "hlsl",
};

static const char *const stage_names[] = {
    [STAGE_VERTEX] = "vert vertex",
    [STAGE_FRAGMENT] = "frag fragment",
    [STAGE_COMPUTE] = "comp compute",
    [STAGE_NOT_IN_WEBGPU] =
        ("geom geometry tesc tesscontrol tese tesseval mesh "
         "task rgen rint rahit rchit rmiss rcall"),
};

Language cli_language_named(const char *name) {
  for (size_t i = LANGUAGE_BINARY; i < COUNT_OF(language_names); i++) {
    if (strcasecmp(name, language_names[i]) == 0) {
      return (Language)i;
    }
  }
  return LANGUAGE_UNKNOWN;
}

Stage cli_stage_named(const char *name, size_t length) {
  char lowered[16] = "";
  if (length >= sizeof lowered) {
    return STAGE_UNKNOWN;
  }
  for (size_t i = 0; i < length; i++) {
    lowered[i] = (char)tolower((unsigned char)name[i]);
  }
  for (size_t i = STAGE_VERTEX; i < COUNT_OF(stage_names); i++) {
    if (cli_list_has(stage_names[i], lowered)) {
      return (Stage)i;
    }
  }
  return STAGE_UNKNOWN;
}

static Language language_of_extension(const char *path) {
  const char *extension = path + cli_length_without_extension(path);
  return *extension ? cli_language_named(extension + 1) : LANGUAGE_UNKNOWN;
}

size_t cli_stem_length(const char *path) {
  return language_of_extension(path) ? cli_length_without_extension(path)
                                     : strlen(path);
}

Stage cli_stage_of_path(const char *path) {
  const char *base = cli_base_name(path);
  size_t end = cli_stem_length(base), start = end;
  while (start && base[start - 1] != '.') {
    start--;
  }
  // "vertex.glsl" names a stage; a file called just "vertex" does not.
  return start || base[end] ? cli_stage_named(base + start, end - start)
                            : STAGE_UNKNOWN;
}

Language cli_language_of_path(const char *path) {
  Language language = language_of_extension(path);
  return !language && cli_stage_of_path(path) ? LANGUAGE_GLSL : language;
}

bool cli_is_binary(const Text *contents) {
  return cli_starts_with(contents->data, "\x03\x02\x23\x07") ||
         cli_starts_with(contents->data, "\x07\x23\x02\x03");
}

Language cli_language_of_contents(const Text *contents) {
  if (strstr(contents->data, "OpMemoryModel")) {
    return LANGUAGE_ASSEMBLY;
  }
  return strstr(contents->data, "#version") ? LANGUAGE_GLSL : LANGUAGE_BINARY;
}

Stage cli_stage_of_source(const char *source) {
  for (const char *line = source; *line;) {
    size_t length = strcspn(line, "\n");
    char start[80] = "", name[16];
    memcpy(start, line, length < sizeof start ? length : sizeof start - 1);
    if (sscanf(start, " # pragma shader_stage ( %15[a-z]", name) == 1) {
      return cli_stage_named(name, strlen(name));
    }
    line += length + (line[length] != '\0');
  }
  return STAGE_UNKNOWN;
}
