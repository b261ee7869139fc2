// Reads files, and tells them apart.
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "cli/paths.h"
#include "cli/report.h"
#include "cli/system.h"

int cli_compare_file_ids(const void *left, const void *right);

// Whether both exist, and are one regular file.
bool cli_is_same_file(const char *left, const char *right);

bool cli_exists(const char *path);

// Whether the path is "-", the name of standard input or output.
bool cli_is_standard_stream(const char *path);

// What to call an input in messages.
const char *cli_input_name(const char *path);

// Reads no more than the library's input limit. The caller frees `contents`,
// even after a failure.
bool cli_read_file(const char *path, Text *contents, Report *report);

// Whether it starts with the byte-order mark of UTF-16.
bool cli_is_wide_text(const Text *contents);

// Gives UTF-8 with no byte-order mark, and one line feed after every line.
// Refuses what is not text.
bool cli_normalize_text(const char *name, Text *contents, Report *report);

#endif
