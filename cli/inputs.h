// Lists the files to translate, in a fixed order, with folders expanded.
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/files.h"
#include "cli/settings.h"

// Kept small: this and its name are nearly all that a batch holds for a file.
typedef struct {
  const char *name;       // the path below a folder, or else the base name
  uint32_t stem_length;   // how much of the name its outputs take
  uint32_t argument : 31; // the file or folder, in the settings' inputs
  uint32_t is_in_folder : 1;
} Input;

typedef struct {
  Input *items;
  size_t count;
  FileId *ids; // of the inputs and @files, sorted: no output may be one
  size_t id_count;
  Strings name_blocks;
  size_t free_name_bytes;                 // at the start of the last block
  size_t skipped_count, unreadable_count; // of what the folders hold
} Inputs;

// The inputs must be freed, even on failure.
bool cli_collect_inputs(Inputs *inputs, const Settings *settings,
                        Report *report);
void cli_free_inputs(Inputs *inputs);

// Copies the name if it is in a folder.
void cli_add_input(Inputs *inputs, const char *name, size_t argument,
                   bool is_in_folder);
void cli_add_input_id(Inputs *inputs, const FileStatus *status);

// Returns a path to be freed.
char *cli_input_path(const Settings *settings, const Input *input);

int cli_compare_stems(const Input *left, const Input *right);

#endif
