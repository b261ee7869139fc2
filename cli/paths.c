#include "cli/paths.h"

#include <ctype.h>
#include <string.h>

#include "cli/system.h"

bool cli_is_separator(char character) {
  return character == '/' || (character == '\\' && cli_has_windows_paths);
}

size_t cli_drive_length(const char *path) {
  bool has_drive = cli_has_windows_paths && isalpha((unsigned char)path[0]) &&
                   path[1] == ':';
  return has_drive ? 2 : 0;
}

bool cli_has_root(const char *path) {
  return cli_is_separator(*path) || cli_drive_length(path);
}

const char *cli_base_name(const char *path) {
  const char *first = path + cli_drive_length(path),
             *base = path + strlen(path);
  while (base > first && !cli_is_separator(base[-1])) {
    base--;
  }
  return base;
}

size_t cli_length_without_extension(const char *path) {
  const char *base = cli_base_name(path);
  const char *dot = strrchr(base, '.');
  return dot && dot != base ? (size_t)(dot - path) : strlen(path);
}

const char *cli_slash_after(const char *folder) {
  return *cli_base_name(folder) ? "/" : "";
}

char *cli_use_slashes(char *path) {
  for (char *at = path; *at; at++) {
    *at = (char)(cli_is_separator(*at) ? '/' : *at);
  }
  return path;
}

// A device keeps its name under any extension.
static bool names_device(const char *part) {
  static const char *const devices[] = {"con", "prn", "aux",
                                        "nul", "com", "lpt"};
  size_t length = strcspn(part, "./");
  for (size_t i = 0; i < COUNT_OF(devices); i++) {
    if (cli_compare_folded(part, devices[i], 3) == 0) {
      return i < 4 ? length == 3
                   : length == 4 && isdigit((unsigned char)part[3]);
    }
  }
  return false;
}

bool cli_is_reserved_path(const char *path) {
  for (const char *at = path; cli_has_windows_paths && *at; at++) {
    if (strchr("<>:\"|?*", *at) ||
        ((at == path || cli_is_separator(at[-1])) && names_device(at))) {
      return true;
    }
  }
  return false;
}

char *cli_join_path(const char *folder, const char *name) {
  return cli_format("%s%s%s", folder, cli_slash_after(folder), name);
}

char *cli_path_beside(const char *file, const char *name) {
  int length = cli_has_root(name) ? 0 : (int)(cli_base_name(file) - file);
  return cli_format("%.*s%s", length, file, name);
}
