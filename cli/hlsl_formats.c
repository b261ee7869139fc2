// HLSL does not say what format a texture or typed buffer has. glslang takes
// 32 bits a channel.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/code.h"
#include "cli/hlsl.h"

typedef struct {
  SpvImageFormat format;
  const char *channels, *type;
} Guess;

static const Guess guesses[] = {
    {SpvImageFormatR32f, "r", "32float"},
    {SpvImageFormatRg32f, "rg", "32float"},
    {SpvImageFormatRgba32f, "rgba", "32float"},
    {SpvImageFormatR32i, "r", "32sint"},
    {SpvImageFormatRg32i, "rg", "32sint"},
    {SpvImageFormatRgba32i, "rgba", "32sint"},
    {SpvImageFormatR32ui, "r", "32uint"},
    {SpvImageFormatRg32ui, "rg", "32uint"},
    {SpvImageFormatRgba32ui, "rgba", "32uint"},
};

// Words of a declaration that glslang ignores, and that refute its guess.
static const struct {
  const char *text, *word, *likely_type;
} refutations[] = {
    {"<unorm", "unorm", "8unorm"},
    {"<snorm", "snorm", "8snorm"},
    {"vk::image_format(", "vk::image_format", NULL},
};

static const Guess *find_guess(const char *code, const Variable *image) {
  if (cli_global_has(code, image->name, "spv::format_") ||
      cli_global_has(code, image->name, "layout(r")) {
    return NULL;
  }
  for (size_t i = 0; i < COUNT_OF(guesses); i++) {
    if (guesses[i].format == image->format) {
      return &guesses[i];
    }
  }
  return NULL;
}

static bool is_given(const Strings *formats, const char *key) {
  for (size_t i = 0; i < formats->count; i++) {
    const char *value = formats->items[i];
    if (cli_starts_with(value, key) && value[strlen(key)] == '=') {
      return true;
    }
  }
  return false;
}

static bool report_guess(const Shader *shader, const Variable *image,
                         const char *slot, const Guess *guess, Report *report) {
  const char *word = NULL, *type = guess->type;
  for (size_t i = 0; !word && i < COUNT_OF(refutations); i++) {
    if (cli_global_has(shader->code, image->name, refutations[i].text)) {
      word = refutations[i].word;
      type = refutations[i].likely_type ? refutations[i].likely_type : type;
    }
  }
  char *value = cli_format("%s=%s%s", slot, guess->channels, type);
  char *text =
      word ? cli_format("glslang ignores the '%s' of '%s'; pass its format, as "
                        "in --storage-format %s",
                        word, image->name, value)
           : cli_format("HLSL gives '%s' no format, and %s%s is a guess; pass "
                        "its format, as in --storage-format %s",
                        image->name, guess->channels, type, value);
  cli_report(report,
             &(Message){.is_warning = !word,
                        .code = word ? CODE_NEEDS_OPTION : "guessed-format",
                        .text = text,
                        .input = shader->name,
                        .variable = image->name,
                        .fix = (const char *[]){"--storage-format", value},
                        .fix_count = 2,
                        .is_guess = true});
  free(value);
  free(text);
  return !word;
}

bool cli_check_formats(const StageVariables *stage, const Strings *formats,
                       Report *report) {
  bool ok = true;
  for (size_t i = 0; i < stage->used.count; i++) {
    const Variable *image = &stage->used.items[i];
    const Guess *guess =
        image->format ? find_guess(stage->shader->code, image) : NULL;
    char *slot = cli_format("%" PRIu32 ":%" PRIu32, image->set, image->slot);
    if (guess && !is_given(formats, slot) && !is_given(formats, image->name)) {
      ok &= report_guess(stage->shader, image, slot, guess, report);
    }
    free(slot);
  }
  return ok;
}
