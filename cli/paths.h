// Takes paths apart and puts them together, without the file system.
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include "cli/support.h"

bool cli_is_separator(char character);

// Of the "C:" that a path starts with on Windows; otherwise 0.
size_t cli_drive_length(const char *path);

// Whether it starts with a drive or a separator, and so is below no folder.
bool cli_has_root(const char *path);

const char *cli_base_name(const char *path);

// The length without the last extension, if the base name has one.
size_t cli_length_without_extension(const char *path);

// What must follow a folder's path before a name can: "/" or nothing.
const char *cli_slash_after(const char *folder);

// Makes each separator a slash, in place, and returns its argument.
char *cli_use_slashes(char *path);

// Whether some part names a device on this system, or has a character that no
// file's name may.
bool cli_is_reserved_path(const char *path);

// These return a path to be freed.
char *cli_join_path(const char *folder, const char *name);
// Where `name` is, if that is relative to the folder that holds `file`.
char *cli_path_beside(const char *file, const char *name);

#endif
