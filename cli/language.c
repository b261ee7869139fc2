#include "cli/language.h"

#include <ctype.h>
#include <string.h>

#include "cli/files.h"

static const char *const language_names[] = {
    [LANGUAGE_BINARY] = "spv spirv",
    [LANGUAGE_ASSEMBLY] = "spvasm",
    [LANGUAGE_GLSL] = "glsl",
    [LANGUAGE_HLSL] = "hlsl",
};

enum { STAGE_COUNT = STAGE_NOT_IN_WEBGPU + 1, MAX_NAME = 16 };

static const char *const standard_stages[STAGE_COUNT] = {
    [STAGE_VERTEX] = "vert vertex",
    [STAGE_FRAGMENT] = "frag fragment",
    [STAGE_COMPUTE] = "comp compute",
    [STAGE_NOT_IN_WEBGPU] =
        ("geom geometry tesc tesscontrol tese tesseval mesh "
         "task rgen rint rahit rchit rmiss rcall"),
};

static const char *const other_stages[STAGE_COUNT] = {
    [STAGE_VERTEX] = "vs vsh vshader vp glslv",
    [STAGE_FRAGMENT] = "fs fsh fshader fp glslf ps psh pixel",
    [STAGE_COMPUTE] = "cs csh",
    [STAGE_NOT_IN_WEBGPU] = "gs gsh hs ds tcs tes",
};

// Returns the index of the list that has the name in any letter case, or 0.
static size_t look_up(const char *const *lists, size_t count, const char *name,
                      size_t length) {
  char lowered[MAX_NAME] = "";
  for (size_t i = 0; length < sizeof lowered && i < length; i++) {
    lowered[i] = (char)tolower((unsigned char)name[i]);
  }
  for (size_t i = 1; i < count; i++) {
    if (cli_list_has(lists[i], lowered)) {
      return i;
    }
  }
  return 0;
}

Language cli_language_named(const char *name) {
  return (Language)look_up(language_names, COUNT_OF(language_names), name,
                           strlen(name));
}

static Stage standard_stage(const char *name, size_t length) {
  return (Stage)look_up(standard_stages, STAGE_COUNT, name, length);
}

Stage cli_stage_named(const char *name, size_t length) {
  Stage stage = standard_stage(name, length);
  return stage ? stage
               : (Stage)look_up(other_stages, STAGE_COUNT, name, length);
}

static Language language_of_extension(const char *path) {
  const char *extension = path + cli_length_without_extension(path);
  return *extension ? cli_language_named(extension + 1) : LANGUAGE_UNKNOWN;
}

size_t cli_stem_length(const char *path) {
  return language_of_extension(path) ? cli_length_without_extension(path)
                                     : strlen(path);
}

// Reads the last dotted part of the stem.
static Stage stage_after_dot(const char *path,
                             Stage (*stage_named)(const char *, size_t)) {
  const char *base = cli_base_name(path);
  size_t end = cli_stem_length(base), start = end;
  while (start && base[start - 1] != '.') {
    start--;
  }
  // "vertex.glsl" names a stage; a file called just "vertex" does not.
  return start || base[end] ? stage_named(base + start, end - start)
                            : STAGE_UNKNOWN;
}

static bool starts_word(const char *name, size_t at) {
  return at == 0 || strchr("._-", name[at - 1]) ||
         (isupper((unsigned char)name[at]) &&
          !isupper((unsigned char)name[at - 1]));
}

// As in blur_frag.glsl, BlurPS.hlsl, PixelShader.hlsl and vs_blur.glsl. Words
// such as "mesh" more often name a subject than a stage, so only WebGPU's
// count.
static Stage stage_in_words(const char *base) {
  size_t end = cli_stem_length(base), suffix = strlen("shader");
  if (end > suffix &&
      cli_compare_folded(base + end - suffix, "shader", suffix) == 0) {
    end -= suffix + (strchr("._-", base[end - suffix - 1]) != NULL);
  }
  size_t start = end ? end - 1 : 0;
  while (!starts_word(base, start)) {
    start--;
  }
  Stage stage = cli_stage_named(base + start, end - start);
  if (!stage && end > 2 && strchr("_-", base[2])) {
    stage = cli_stage_named(base, 2);
  }
  return stage == STAGE_NOT_IN_WEBGPU ? STAGE_UNKNOWN : stage;
}

Stage cli_stage_of_path(const char *path) {
  Stage stage = stage_after_dot(path, cli_stage_named);
  return stage || !language_of_extension(path)
             ? stage
             : stage_in_words(cli_base_name(path));
}

bool cli_has_standard_stage(const char *path) {
  return stage_after_dot(path, standard_stage);
}

bool cli_has_loose_extension(const char *path) {
  return !language_of_extension(path) && cli_stage_of_path(path) &&
         !cli_has_standard_stage(path);
}

Language cli_language_of_path(const char *path) {
  Language language = language_of_extension(path);
  return !language && cli_stage_of_path(path) ? LANGUAGE_GLSL : language;
}
