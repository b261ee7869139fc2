#include "cli/help.h"

#include <string.h>

#include "cli/settings.h"

enum { HELP_COLUMN = 30, LINE_WIDTH = 80 };

static const char introduction[] =
    "Examples:\n"
    "  spirv2wgsl shader.spv                      WGSL on standard output\n"
    "  spirv2wgsl -DFOG shader.frag -o fog.wgsl   from GLSL\n"
    "  spirv2wgsl shaders/ --out-dir wgsl/        a whole folder\n"
    "  spirv2wgsl --emit reflection shader.spv    bind group layouts, as JSON\n"
    "  spirv2wgsl --link a.vert.spv a.frag.spv    one pipeline, one module\n"
    "\n"
    "Usage: spirv2wgsl [options] INPUT...\n"
    "Translates Vulkan SPIR-V to WGSL. An input is a binary, assembly, GLSL or "
    "HLSL\n"
    "file, a folder, or - for standard input. @FILE holds more arguments.\n";

static const char *const group_titles[] = {
    [GROUP_FILES] = "Files and messages",
    [GROUP_TRANSLATION] = "Translation",
    [GROUP_SOURCE] = "Sources and depfiles, as glslc takes them",
    [GROUP_SHIFTS] = "HLSL registers, as DXC and glslc shift them (a STAGE may "
                     "precede a base)",
};

static void append_option(Text *text, const OptionDescription *option) {
  size_t start = text->size;
  cli_append_format(text, "  %s", option->spelling);
  if (option->argument) {
    bool joined = option->group == GROUP_SOURCE &&
                  cli_starts_with(option->spelling, "-f");
    cli_append_format(text, "%c%s", joined ? '=' : ' ', option->argument);
  }
  size_t column = text->size - start;
  for (const char *word = option->help; *word; word += strspn(word, " ")) {
    size_t length = strcspn(word, " ");
    if (word == option->help ? column + 2 > HELP_COLUMN
                             : column + 1 + length > LINE_WIDTH) {
      cli_append(text, "\n");
      column = 0;
    }
    size_t padding = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
    cli_append_format(text, "%*s%.*s", (int)padding, "", (int)length, word);
    column += padding + length;
    word += length;
  }
  cli_append(text, "\n");
}

void cli_append_help(Text *text) {
  cli_append(text, introduction);
  for (size_t group = 0; group < COUNT_OF(group_titles); group++) {
    cli_append_format(text, "\n%s:\n", group_titles[group]);
    OptionDescription option;
    for (size_t i = 0; cli_describe_option(i, &option); i++) {
      if (option.group == group) {
        append_option(text, &option);
      }
    }
  }
  cli_append(text, "\nExit status: 0 all translated, 1 an input was refused, "
                   "2 usage or I/O error.\n");
}

void cli_append_option_list(Text *text) {
  OptionDescription option;
  for (size_t i = 0; cli_describe_option(i, &option); i++) {
    cli_append_format(text, "%s\t%s\t%s\t%s\n", option.spelling,
                      option.argument ? option.argument : "",
                      option.choices ? option.choices : "", option.help);
  }
}
