#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "cli/interrupt.h"

// Functions here that return an int return 0 or an errno value.

typedef struct {
  const Output *output;
  char *destination; // with links resolved; NULL if it cannot be replaced
  char *temporary;
  bool is_standard_output, replaces, temporary_exists;
  mode_t mode; // of the file that it replaces
} Target;

enum { MAX_LINKS = 64 };

static atomic_uint temporary_count;

static int write_text(int descriptor, const char *text) {
  for (size_t left = strlen(text); left;) {
    ssize_t size = write(descriptor, text, left);
    if (size < 0) {
      return errno;
    }
    text += size;
    left -= (size_t)size;
  }
  return 0;
}

static int write_and_close(int descriptor, const char *text) {
  int error = write_text(descriptor, text);
  return close(descriptor) != 0 && !error ? errno : error;
}

// Makes each folder that leads to the last part of `path`.
static int make_parents(char *path) {
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    int error = mkdir(path, 0777) == 0 ? 0 : errno;
    *slash = '/';
    if (error && error != EEXIST) {
      return error;
    }
  }
  return 0;
}

bool cli_make_folder(const char *path, Report *report) {
  char *inside = cli_join_path(path, ".");
  int error = make_parents(inside);
  if (!error && access(inside, F_OK) != 0) {
    error = errno;
  }
  free(inside);
  return !error || cli_error(report, CODE_IO, path,
                             "cannot make the folder: %s", strerror(error));
}

static bool is_standard_output(const struct stat *status) {
  struct stat standard;
  return fstat(STDOUT_FILENO, &standard) == 0 &&
         standard.st_dev == status->st_dev && standard.st_ino == status->st_ino;
}

// Unlike realpath, reaches a file that does not exist yet. Returns a path to be
// freed, or NULL if the links go round.
static char *follow_links(const char *start) {
  char *path = cli_copy(start), target[PATH_MAX];
  for (int hops = 0; hops < MAX_LINKS; hops++) {
    ssize_t length = readlink(path, target, sizeof target);
    if (length < 0) {
      return path;
    }
    int folder_length = *target == '/' ? 0 : (int)(cli_base_name(path) - path);
    char *next =
        cli_format("%.*s%.*s", folder_length, path, (int)length, target);
    free(path);
    path = next;
  }
  free(path);
  return NULL;
}

static Target find_target(const Output *output) {
  Target target = {.output = output};
  const char *path = output->path;
  struct stat status;
  target.is_standard_output = cli_is_standard_stream(path);
  if (target.is_standard_output) {
    return target;
  }
  if (stat(path, &status) == 0) {
    // Devices and pipes, /dev/stdout among them, are written to in place.
    target.is_standard_output = is_standard_output(&status);
    if (target.is_standard_output || !S_ISREG(status.st_mode)) {
      return target;
    }
    target.replaces = true;
    target.mode = status.st_mode & 0777;
  }
  path = target.destination = follow_links(path);
  if (!path) {
    return target; // opening it will give the reason
  }
  // The time keeps clear of what a killed process with the same id left.
  target.temporary = cli_format(
      "%.*s.spirv2wgsl-%lx-%lx-%x", (int)(cli_base_name(path) - path), path,
      (long)getpid(), (long)time(NULL), temporary_count++);
  return target;
}

static int write_in_place(const Target *target) {
  if (target->is_standard_output) {
    return write_text(STDOUT_FILENO, target->output->text);
  }
  int descriptor = open(target->output->path, O_WRONLY);
  return descriptor < 0 ? errno
                        : write_and_close(descriptor, target->output->text);
}

static int write_temporary(Target *target, bool make_folders) {
  int flags = O_WRONLY | O_CREAT | O_EXCL;
  int descriptor = open(target->temporary, flags, 0666);
  if (descriptor < 0 && errno == ENOENT && make_folders) {
    int error = make_parents(target->temporary);
    if (error) {
      return error;
    }
    descriptor = open(target->temporary, flags, 0666);
  }
  if (descriptor < 0) {
    return errno;
  }
  target->temporary_exists = true;
  if (target->replaces) {
    // Some file systems have no modes, and that is no reason to fail.
    fchmod(descriptor, target->mode);
  }
  return write_and_close(descriptor, target->output->text);
}

static int rename_temporary(Target *target) {
  target->temporary_exists =
      rename(target->temporary, target->destination) != 0;
  return target->temporary_exists ? errno : 0;
}

// The one way that a file is made or replaced. On failure, `*current` is the
// target at fault.
static int replace_files(Target *targets, size_t count, bool make_folders,
                         const Target **current) {
  int error = 0;
  cli_hold_interrupts();
  for (size_t i = 0; !error && i < count; i++) {
    *current = &targets[i];
    error =
        targets[i].temporary ? write_temporary(&targets[i], make_folders) : 0;
  }
  for (size_t i = 0; !error && i < count; i++) {
    *current = &targets[i];
    error = targets[i].temporary ? rename_temporary(&targets[i]) : 0;
  }
  for (size_t i = 0; i < count; i++) {
    if (targets[i].temporary_exists) {
      unlink(targets[i].temporary);
    }
  }
  cli_release_interrupts();
  return error;
}

bool cli_write_outputs(const Output *outputs, size_t count, bool make_folders,
                       Report *report) {
  Target *targets = cli_allocate(count, sizeof *targets);
  const Target *current = targets;
  int error = 0;
  // A pipe can block for ever, so it goes first, while interrupts are free.
  for (size_t i = 0; !error && i < count; i++) {
    targets[i] = find_target(&outputs[i]);
    current = &targets[i];
    error = current->temporary ? 0 : write_in_place(current);
  }
  if (!error) {
    error = replace_files(targets, count, make_folders, &current);
  }
  if (error) {
    const char *path = current->output->path;
    cli_error(report, CODE_IO, cli_is_standard_stream(path) ? "<stdout>" : path,
              "cannot write: %s", strerror(error));
  }
  for (size_t i = 0; i < count; i++) {
    free(targets[i].destination);
    free(targets[i].temporary);
  }
  free(targets);
  return !error;
}
