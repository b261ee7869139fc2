// Writes files so that each is either whole or as it was.
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/files.h"

typedef struct {
  char *path; // "-" is standard output
  const char *text;
} Output;

// Writes every output to a temporary file, and only then renames them all.
bool cli_write_outputs(const Output *outputs, size_t count, bool make_folders,
                       Report *report);

bool cli_make_folder(const char *path, Report *report);

#endif
