#include "cli/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/interrupt.h"
#include "cli/system.h"

enum { MAX_THREADS = 1024 };

typedef enum {
  OPTION_OUTPUT,
  OPTION_OUT_DIR,
  OPTION_THREADS,
  OPTION_LINK,
  OPTION_PROJECT,
  OPTION_VALIDATE,
  OPTION_DIAGNOSTICS_FORMAT,
  OPTION_COLOUR,
  OPTION_QUIET,
  OPTION_HELP,
  OPTION_VERSION,
  OPTION_LIST_OPTIONS,
  OPTION_LANGUAGE, // the first of GROUP_SOURCE
  OPTION_STAGE,
  OPTION_SOURCE_ENTRY_POINT,
  OPTION_DEFINE,
  OPTION_INCLUDE,
  OPTION_DEPENDENCIES,
  OPTION_DEPFILE,
  OPTION_DEPFILE_TARGET,
  OPTION_PHONY_INCLUDES,
  OPTION_COUNT, // the shifts follow, and then the library's options
} Option;

static const spirv2wgsl_option_info own_options[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"-o", "FILE", "write there, not to standard output",
                       NULL},
    [OPTION_OUT_DIR] = {"--out-dir", "DIR",
                        "write each input's outputs below this folder", NULL},
    [OPTION_THREADS] = {"-j", "N", "use N threads; by default one a processor",
                        NULL},
    [OPTION_LINK] = {"--link", NULL,
                     "the inputs are the stages of one pipeline", NULL},
    [OPTION_PROJECT] = {"--project", "FILE",
                        "translate the pipelines of this JSON file", NULL},
    [OPTION_VALIDATE] = {"--validate", NULL, "run SPIRV-Tools' validator first",
                         NULL},
    [OPTION_DIAGNOSTICS_FORMAT] = {"--diagnostics-format", "FORMAT",
                                   "messages as text, or as json lines",
                                   "text json"},
    [OPTION_COLOUR] = {"--color", "WHEN",
                       "colour messages: auto, always or never",
                       "auto always never"},
    [OPTION_QUIET] = {"--quiet", NULL, "no progress and no final count", NULL},
    [OPTION_HELP] = {"--help", NULL, "print a summary of the options", NULL},
    [OPTION_VERSION] = {"--version", NULL, "print the version", NULL},
    [OPTION_LIST_OPTIONS] = {"--list-options", NULL,
                             "print the options, separated by tabs", NULL},
    [OPTION_LANGUAGE] = {"-x", "LANGUAGE", "read text as glsl, hlsl or spvasm",
                         "glsl hlsl spvasm"},
    [OPTION_STAGE] = {"-fshader-stage", "STAGE",
                      "the next inputs are vertex, fragment or compute",
                      "vertex fragment compute"},
    [OPTION_SOURCE_ENTRY_POINT] =
        {"-fentry-point", "NAME",
         "the HLSL function that the next inputs start from", NULL},
    [OPTION_DEFINE] = {"-D", "NAME[=VALUE]", "define a macro", NULL},
    [OPTION_INCLUDE] = {"-I", "DIR", "search there for #include files", NULL},
    [OPTION_DEPENDENCIES] = {"-MD", NULL,
                             "also write a Make depfile, as OUTPUT.d", NULL},
    [OPTION_DEPFILE] = {"-MF", "FILE", "write the depfile there", NULL},
    [OPTION_DEPFILE_TARGET] = {"-MT", "TARGET",
                               "name this target in the depfile", NULL},
    [OPTION_PHONY_INCLUDES] = {"-MP", NULL,
                               "add an empty rule for each included file",
                               NULL},
};

typedef struct {
  Settings *settings;
  size_t next; // argument
  char *emit;  // every --emit so far
  bool json;
  const char *colour;
  char *error; // the first; it waits until the style of messages is known
} Parser;

bool cli_describe_option(size_t index, OptionDescription *description) {
  size_t own_count = OPTION_COUNT + SHIFT_OPTION_COUNT;
  bool is_own = index < own_count;
  const spirv2wgsl_option_info *info =
      index < OPTION_COUNT ? &own_options[index]
      : is_own             ? &cli_shift_options[index - OPTION_COUNT]
                           : spirv2wgsl_option_at(index - own_count);
  if (!info) {
    return false;
  }
  *description = (OptionDescription){
      .argument = info->argument,
      .help = info->help,
      .choices = info->choices,
      .group = !is_own                   ? GROUP_TRANSLATION
               : index < OPTION_LANGUAGE ? GROUP_FILES
               : index < OPTION_COUNT    ? GROUP_SOURCE
                                         : GROUP_SHIFTS,
  };
  strcpy(description->spelling, is_own ? "" : "--");
  strncat(description->spelling, info->name, sizeof description->spelling - 3);
  return true;
}

static const char *set_thread_count(Settings *settings, const char *value) {
  char *end;
  long count = strtol(value, &end, 10);
  if (*end || count < 1 || count > MAX_THREADS) {
    return "expected a number from 1 to 1024";
  }
  settings->thread_count = (size_t)count;
  return NULL;
}

static const char *add_define(Settings *settings, const char *value) {
  if (!isalpha((unsigned char)*value) && *value != '_') {
    return "expected a macro's name";
  }
  if (strpbrk(value, "\r\n") || value[strlen(value) - 1] == '\\') {
    return "a definition must be one line";
  }
  // As in glslc, and unlike a C compiler, a bare name is defined as nothing.
  int length = (int)strcspn(value, "=");
  cli_append_format(&settings->defines, "#define %.*s %s\n", length, value,
                    value[length] ? value + length + 1 : "");
  return NULL;
}

// Returns NULL, or what is wrong with the value.
static const char *set_own_option(Parser *parser, Option option,
                                  const char *value) {
  Settings *settings = parser->settings;
  switch (option) {
  case OPTION_OUTPUT:
    if (settings->output) {
      return "there can be only one -o";
    }
    settings->output = value;
    break;
  case OPTION_OUT_DIR:
    settings->out_dir = value;
    break;
  case OPTION_THREADS:
    return set_thread_count(settings, value);
  case OPTION_LINK:
    settings->link = true;
    break;
  case OPTION_PROJECT:
    if (settings->project) {
      return "there can be only one --project";
    }
    settings->project = value;
    break;
  case OPTION_VALIDATE:
    settings->validate = true;
    break;
  case OPTION_DIAGNOSTICS_FORMAT:
    parser->json = strcmp(value, "json") == 0;
    return parser->json || strcmp(value, "text") == 0 ? NULL
                                                      : "expected text or json";
  case OPTION_COLOUR:
    parser->colour = value;
    return cli_list_has(own_options[option].choices, value)
               ? NULL
               : "expected auto, always or never";
  case OPTION_QUIET:
    settings->quiet = true;
    break;
  case OPTION_HELP:
    settings->action = ACTION_HELP;
    break;
  case OPTION_VERSION:
    settings->action = ACTION_VERSION;
    break;
  case OPTION_LIST_OPTIONS:
    settings->action = ACTION_LIST_OPTIONS;
    break;
  case OPTION_LANGUAGE:
    settings->language = cli_language_named(value);
    return settings->language ? NULL : "expected glsl, hlsl or spvasm";
  case OPTION_STAGE:
    settings->stages[settings->input_count] = value;
    return cli_stage_named(value, strlen(value))
               ? NULL
               : "expected vertex, fragment or compute";
  case OPTION_SOURCE_ENTRY_POINT:
    settings->source_entry_points[settings->input_count] = value;
    cli_add_distinct(&settings->hlsl_options, own_options[option].name);
    break;
  case OPTION_DEFINE:
    return add_define(settings, value);
  case OPTION_INCLUDE:
    cli_add_string(&settings->include_folders, cli_copy(value));
    break;
  case OPTION_DEPENDENCIES:
  case OPTION_DEPFILE:
    settings->wanted[PRODUCT_DEPFILE] = true;
    settings->depfile = value ? value : settings->depfile;
    break;
  case OPTION_DEPFILE_TARGET:
    settings->depfile_target = value;
    break;
  case OPTION_PHONY_INCLUDES:
    settings->phony_includes = true;
    break;
  case OPTION_COUNT:
    break;
  }
  return NULL;
}

static const char *set_library_option(Parser *parser, const char *name,
                                      const char *value) {
  Settings *settings = parser->settings;
  if (strcmp(name, "emit") == 0) {
    // In the library the last one holds; on the command line they add up.
    char *earlier = parser->emit;
    value = parser->emit =
        earlier ? cli_format("%s,%s", earlier, value) : cli_copy(value);
    free(earlier);
  } else if (value && strcmp(name, "storage-format") == 0) {
    cli_add_string(&settings->storage_formats, cli_copy(value));
  }
  return spirv2wgsl_options_set(settings->options, name, value);
}

// Accepts `--name`, `--name=value`, and for one letter `-Dvalue`.
static bool matches(const OptionDescription *option, const char *word,
                    const char **value) {
  if (!cli_starts_with(word, option->spelling)) {
    return false;
  }
  size_t length = strlen(option->spelling);
  const char *rest = word + length;
  bool joined = length == 2 && option->argument;
  *value = !*rest ? NULL : joined ? rest : rest + 1;
  return !*rest || joined || *rest == '=';
}

static const char *take_value(Parser *parser, const OptionDescription *option) {
  const Strings *words = &parser->settings->arguments.words;
  if (parser->next == words->count) {
    return NULL;
  }
  const char *word = words->items[parser->next];
  // Tint lets true or false follow a switch.
  if (option->argument || (option->group == GROUP_TRANSLATION &&
                           cli_list_has("true false", word))) {
    parser->next++;
    return word;
  }
  return NULL;
}

// Returns NULL or a message.
static char *parse_shift(Parser *parser, const OptionDescription *option,
                         const char *first) {
  const char *spelling = option->spelling;
  const char *second =
      cli_shift_takes_more(spelling, first) ? take_value(parser, option) : NULL;
  char *value = second ? cli_format("%s %s", first, second) : cli_copy(first);
  const char *problem =
      cli_add_shift(&parser->settings->shifts, spelling, value);
  char *error =
      problem ? cli_format("%s '%s': %s", spelling, value, problem) : NULL;
  cli_add_distinct(&parser->settings->hlsl_options, spelling);
  free(value);
  return error;
}

// Returns NULL or a message.
static char *parse_option(Parser *parser, const char *word) {
  OptionDescription option;
  const char *value = NULL;
  size_t index = 0;
  word = strcmp(word, "-h") == 0 ? "--help" : word;
  for (;; index++) {
    if (!cli_describe_option(index, &option)) {
      return cli_format("unknown option '%s'; see --help", word);
    }
    if (matches(&option, word, &value)) {
      break;
    }
  }
  value = value ? value : take_value(parser, &option);
  if (option.argument && (!value || !*value)) {
    return cli_format("%s needs a value: %s", option.spelling, option.argument);
  }
  if (value && !option.argument && index < OPTION_COUNT) {
    return cli_format("%s takes no value", option.spelling);
  }
  if (value && option.group == GROUP_SHIFTS) {
    return parse_shift(parser, &option, value);
  }
  const char *problem =
      index < OPTION_COUNT
          ? set_own_option(parser, (Option)index, value)
          : set_library_option(parser, option.spelling + 2, value);
  return problem ? cli_format("%s '%s': %s", option.spelling,
                              value ? value : "", problem)
                 : NULL;
}

static void parse_words(Parser *parser) {
  Settings *settings = parser->settings;
  const Strings *words = &settings->arguments.words;
  settings->inputs = cli_allocate(words->count, sizeof *settings->inputs);
  settings->stages = cli_allocate(words->count + 1, sizeof(char *));
  settings->source_entry_points =
      cli_allocate(words->count + 1, sizeof(char *));
  bool options_ended = false;
  while (parser->next < words->count) {
    const char *word = words->items[parser->next++];
    if (options_ended || word[0] != '-' || !word[1]) {
      settings->inputs[settings->input_count++] = word;
    } else if (strcmp(word, "--") == 0) {
      options_ended = true;
    } else if (parser->error) {
      free(parse_option(parser, word));
    } else {
      parser->error = parse_option(parser, word);
    }
  }
}

// Item i starts as the last value given before input i, and ends as its value.
// As in glslc an option holds for the inputs after it; but if no input follows
// the last, each holds for those before it. So a lone option holds for all.
static void spread_over_inputs(const char **values, size_t count) {
  if (values[count]) {
    memmove(values, values + 1, count * sizeof *values);
  } else {
    for (size_t i = 1; i < count; i++) {
      values[i] = values[i] ? values[i] : values[i - 1];
    }
  }
  for (size_t i = count; i-- > 1;) {
    values[i - 1] = values[i - 1] ? values[i - 1] : values[i];
  }
}

SourceOptions cli_source_options(const Settings *settings, size_t input) {
  const char *stage = settings->stages[input];
  const char *name = settings->source_entry_points[input];
  name = name ? name : settings->entry_point;
  return (SourceOptions){.stage = stage ? cli_stage_named(stage, strlen(stage))
                                        : STAGE_UNKNOWN,
                         .entry_point = name ? name : "main"};
}

static Style choose_style(const Parser *parser) {
  if (parser->json) {
    return STYLE_JSON;
  }
  if (strcmp(parser->colour, "auto") != 0) {
    return strcmp(parser->colour, "always") == 0 ? STYLE_COLOUR : STYLE_PLAIN;
  }
  const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
  bool declined =
      (no_colour && *no_colour) || (terminal && strcmp(terminal, "dumb") == 0);
  return !declined && cli_has_terminal() ? STYLE_COLOUR : STYLE_PLAIN;
}

// An @file's errors come before the options are parsed, in the style that the
// command line itself asks for.
static Style early_style(int count, char **words) {
  for (int i = 0; i < count; i++) {
    if (strcmp(words[i], "--diagnostics-format=json") == 0 ||
        (strcmp(words[i], "--diagnostics-format") == 0 && i + 1 < count &&
         strcmp(words[i + 1], "json") == 0)) {
      return STYLE_JSON;
    }
  }
  return STYLE_PLAIN;
}

static void ask_library_for_outputs(Settings *settings) {
  if (settings->link && settings->out_dir) {
    spirv2wgsl_options_set(settings->options, "split-stages", NULL);
  }
  spirv2wgsl_outputs outputs = spirv2wgsl_options_outputs(settings->options);
  settings->wanted[PRODUCT_WGSL] = outputs.wgsl;
  settings->wanted[PRODUCT_REFLECTION] = outputs.reflection;
  settings->wanted[PRODUCT_AST] = outputs.ast;
  settings->wanted[PRODUCT_SOURCE_MAP] = outputs.source_map;
  settings->split_stages = outputs.is_split;
  settings->entry_point = outputs.entry_point;
  if (!outputs.needs_input && settings->action == ACTION_TRANSLATE) {
    settings->action = ACTION_ASK_LIBRARY;
  }
}

static Settings empty_settings(void) {
  Settings settings = {.options = spirv2wgsl_options_create()};
  if (!settings.options) {
    cli_stop_out_of_memory();
  }
  return settings;
}

// Returns NULL, or a message about the first mistake.
static char *apply_arguments(Settings *settings, Style *style) {
  Parser parser = {.settings = settings, .colour = "auto"};
  parse_words(&parser);
  if (style) {
    *style = choose_style(&parser);
  }
  spread_over_inputs(settings->stages, settings->input_count);
  spread_over_inputs(settings->source_entry_points, settings->input_count);
  ask_library_for_outputs(settings);
  free(parser.emit);
  return parser.error;
}

bool cli_parse_settings(Settings *settings, int count, char **words,
                        Report *report) {
  *settings = empty_settings();
  report->style = early_style(count, words);
  for (int i = 0; i < count; i++) {
    if (!cli_add_argument(&settings->arguments, words[i], report)) {
      report->status = STATUS_FAILED;
      return false;
    }
  }
  char *error = apply_arguments(settings, &report->style);
  bool ok = !error || cli_error(report, CODE_USAGE, NULL, "%s", error);
  free(error);
  return ok;
}

void cli_derive_settings(Settings *settings, Strings first,
                         const Settings *base) {
  *settings = empty_settings();
  for (size_t i = 0; i < base->arguments.words.count; i++) {
    cli_add_string(&first, cli_copy(base->arguments.words.items[i]));
  }
  settings->arguments.words = first;
  free(apply_arguments(settings, NULL));
}

char *cli_check_option(const char *word) {
  Settings settings = empty_settings();
  cli_add_string(&settings.arguments.words, cli_copy(word));
  char *error = apply_arguments(&settings, NULL);
  cli_free_settings(&settings);
  return error;
}

void cli_free_settings(Settings *settings) {
  cli_free_strings(&settings->arguments.words);
  cli_free_strings(&settings->arguments.response_files);
  cli_free_strings(&settings->include_folders);
  cli_free_strings(&settings->hlsl_options);
  cli_free_strings(&settings->storage_formats);
  free(settings->shifts.items);
  free(settings->stages);
  free(settings->source_entry_points);
  free(settings->inputs);
  free(settings->defines.data);
  spirv2wgsl_options_free(settings->options);
}
