#include "cli/help.h"

#include <stdio.h>
#include <string.h>

#include "cli/settings.h"
#include "cli/source.h"
#include "cli/spirv_tools.h"

enum { HELP_COLUMN = 30, LINE_WIDTH = 80 };

static const char introduction[] =
    "Examples:\n"
    "  spirv2wgsl shader.spv                      WGSL on standard output\n"
    "  spirv2wgsl -DFOG shader.frag -o fog.wgsl   from GLSL\n"
    "  spirv2wgsl shaders/ --out-dir wgsl/        a whole folder\n"
    "  spirv2wgsl --emit reflection shader.spv    bind group layouts, as JSON\n"
    "  spirv2wgsl --link a.vert.spv a.frag.spv    one pipeline, one module\n"
    "  spirv2wgsl --project p.json --out-dir out  pipelines that share "
    "layouts\n"
    "\n"
    "Usage: spirv2wgsl [options] INPUT...\n"
    "Translates Vulkan SPIR-V to WGSL. An input is a binary, assembly, GLSL or "
    "HLSL\n"
    "file, a folder, or - for standard input. @FILE holds more arguments.\n";

static const char *const group_titles[] = {
    [GROUP_FILES] = "Files and messages",
    [GROUP_TRANSLATION] = "Translation",
    [GROUP_SOURCE] = "Sources and depfiles, as glslc takes them",
    [GROUP_SHIFTS] =
        ("HLSL registers, as DXC and glslc shift them (a STAGE may "
         "precede a base)"),
};

static void print_option(const OptionDescription *option) {
  int column = printf("  %s", option->spelling);
  if (option->argument) {
    bool joined = option->group == GROUP_SOURCE &&
                  cli_starts_with(option->spelling, "-f");
    column += printf("%c%s", joined ? '=' : ' ', option->argument);
  }
  for (const char *word = option->help; *word; word += strspn(word, " ")) {
    int length = (int)strcspn(word, " ");
    if (word == option->help ? column + 2 > HELP_COLUMN
                             : column + 1 + length > LINE_WIDTH) {
      putchar('\n');
      column = 0;
    }
    int padding = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
    printf("%*s%.*s", padding, "", length, word);
    column += padding + length;
    word += length;
  }
  putchar('\n');
}

static void print_what_is_missing(void) {
  if (!cli_has_glslang) {
    puts("Built without glslang: no GLSL or HLSL source input.");
  }
  if (!cli_has_spirv_tools) {
    puts("Built without SPIRV-Tools: no assembly input, and no --validate.");
  }
}

void cli_print_version(void) {
  printf("spirv2wgsl %s\n", spirv2wgsl_version());
  print_what_is_missing();
}

void cli_print_help(void) {
  fputs(introduction, stdout);
  print_what_is_missing();
  for (size_t group = 0; group < COUNT_OF(group_titles); group++) {
    printf("\n%s:\n", group_titles[group]);
    OptionDescription option;
    for (size_t i = 0; cli_describe_option(i, &option); i++) {
      if (option.group == group) {
        print_option(&option);
      }
    }
  }
  puts("\nExit status: 0 all translated, 1 an input was refused, "
       "2 usage or I/O error.");
}

void cli_print_option_list(void) {
  OptionDescription option;
  for (size_t i = 0; cli_describe_option(i, &option); i++) {
    printf("%s\t%s\t%s\t%s\n", option.spelling,
           option.argument ? option.argument : "",
           option.choices ? option.choices : "", option.help);
  }
}
