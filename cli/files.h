// Reads files, and takes their paths apart.
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include <sys/stat.h>

#include "cli/report.h"

// Two paths with one id are one file, whatever links lead there.
typedef struct {
  dev_t device;
  ino_t inode;
} FileId;

FileId cli_file_id(const struct stat *status);
int cli_compare_file_ids(const void *left, const void *right);

// Whether the path is "-", the name of standard input or output.
bool cli_is_standard_stream(const char *path);

// What to call an input in messages.
const char *cli_input_name(const char *path);

const char *cli_base_name(const char *path);

// The length without the last extension, if the base name has one.
size_t cli_length_without_extension(const char *path);

char *cli_join_path(const char *folder, const char *name);

// Reads no more than the library's input limit. The caller frees `contents`,
// even after a failure.
bool cli_read_file(const char *path, Text *contents, Report *report);

// Whether it starts with the byte-order mark of UTF-16.
bool cli_is_wide_text(const Text *contents);

// Gives UTF-8 with no byte-order mark, and one line feed after every line.
// Refuses what is not text.
bool cli_normalize_text(const char *name, Text *contents, Report *report);

#endif
