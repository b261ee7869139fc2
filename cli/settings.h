// What the command line asks for.
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "cli/language.h"
#include "cli/response_file.h"
#include "cli/shifts.h"
#include "spirv2wgsl.h"

typedef enum {
  ACTION_TRANSLATE,
  ACTION_HELP,
  ACTION_VERSION,
  ACTION_LIST_OPTIONS,
  ACTION_ASK_LIBRARY, // for a text that needs no input, such as its passes
} Action;

// The files that one translation can write.
typedef enum {
  PRODUCT_WGSL,
  PRODUCT_REFLECTION,
  PRODUCT_AST,
  PRODUCT_SOURCE_MAP,
  PRODUCT_DEPFILE,
  PRODUCT_COUNT,
} Product;

// What may differ from one input to the next.
typedef struct {
  Stage stage;             // STAGE_UNKNOWN if no option gives it
  const char *entry_point; // for HLSL
} SourceOptions;

typedef struct {
  Arguments arguments; // owns the strings below
  Action action;
  const char **inputs;
  size_t input_count;
  const char *project, *output, *out_dir, *depfile, *depfile_target;
  bool wanted[PRODUCT_COUNT];
  size_t thread_count; // 0: one for each processor
  bool link, split_stages, validate, quiet, phony_includes;

  Language language;
  const char **stages, **source_entry_points; // for each input, or NULL
  const char *entry_point;
  Shifts shifts;
  Strings hlsl_options;    // the spellings of those given, once each
  Strings storage_formats; // as given
  Text defines;            // as preprocessor lines
  Strings include_folders;

  spirv2wgsl_options *options;
} Settings;

// Also sets the report's style. The settings must be freed, even on failure.
bool cli_parse_settings(Settings *settings, int count, char **words,
                        Report *report);
// As if `first`, which this takes over, came before the arguments of `base`.
// All of them must be valid.
void cli_derive_settings(Settings *settings, Strings first,
                         const Settings *base);
void cli_free_settings(Settings *settings);

// Returns NULL, or a message to be freed about one word that holds an option.
char *cli_check_option(const char *word);

SourceOptions cli_source_options(const Settings *settings, size_t input);

typedef enum {
  GROUP_FILES,
  GROUP_TRANSLATION,
  GROUP_SOURCE,
  GROUP_SHIFTS
} OptionGroup;

// An option of the command or the library, with the dashes in its spelling.
typedef struct {
  char spelling[48];
  const char *argument, *help, *choices;
  OptionGroup group;
} OptionDescription;

// Returns false past the last.
bool cli_describe_option(size_t index, OptionDescription *description);

#endif
