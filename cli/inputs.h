// Lists the files to translate, in a fixed order, with folders expanded.
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/files.h"
#include "cli/settings.h"

typedef struct {
  char *path;
  // The part of the path that names its outputs below --out-dir.
  uint32_t stem_start, stem_length;
} Input;

typedef struct {
  Input *items;
  size_t count;
  FileId *ids; // of the inputs and @files, sorted: no output may be one
  size_t id_count;
} Inputs;

// The inputs must be freed, even on failure.
bool cli_collect_inputs(Inputs *inputs, const Settings *settings,
                        Report *report);
void cli_free_inputs(Inputs *inputs);

// Is `stem_length` bytes long, with no NUL at that point.
const char *cli_stem(const Input *input);

int cli_compare_stems(const Input *left, const Input *right);

#endif
