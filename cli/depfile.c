#include "cli/depfile.h"

#include <stdlib.h>
#include <string.h>

#include "cli/paths.h"

static bool append_escaped(Text *rule, const char *name, Report *report) {
  if (strpbrk(name, "\t\n\r;|") || name[strlen(name) - 1] == '\\') {
    return cli_error(report, CODE_USAGE, name,
                     "a depfile cannot hold a name with a tab, a line break, "
                     "';', '|' or a final backslash");
  }
  // Make and Ninja know a drive's colon from a rule's.
  size_t backslashes = 0, drive_length = cli_drive_length(name);
  cli_append_bytes(rule, name, drive_length);
  for (name += drive_length; *name; name++) {
    if (strchr(" #:", *name)) {
      // Backslashes are literal, except in a run that ends in an escape.
      for (size_t i = 0; i <= backslashes; i++) {
        cli_append(rule, "\\");
      }
    } else if (*name == '$') {
      cli_append(rule, "$");
    }
    backslashes = *name == '\\' ? backslashes + 1 : 0;
    cli_append_bytes(rule, name, 1);
  }
  return true;
}

static bool append_name(Text *rule, const char *name, Report *report) {
  char *path = cli_use_slashes(cli_copy(name));
  bool ok = append_escaped(rule, path, report);
  free(path);
  return ok;
}

bool cli_append_rule(Text *rule, const Strings *targets,
                     const Strings *prerequisites, Report *report) {
  bool ok = true;
  for (size_t i = 0; ok && i < targets->count; i++) {
    cli_append(rule, i ? " " : "");
    ok = append_name(rule, targets->items[i], report);
  }
  cli_append(rule, ":");
  for (size_t i = 0; ok && i < prerequisites->count; i++) {
    cli_append(rule, " ");
    ok = append_name(rule, prerequisites->items[i], report);
  }
  cli_append(rule, "\n");
  return ok;
}

bool cli_append_empty_rule(Text *rule, const char *name, Report *report) {
  bool ok = append_name(rule, name, report);
  cli_append(rule, ":\n");
  return ok;
}
