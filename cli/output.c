#include "cli/output.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cli/interrupt.h"

// Functions here that return an int return 0 or an errno value.

typedef struct {
  const Output *output;
  char *destination; // with links resolved; NULL if it cannot be replaced
  char *temporary;
  bool is_standard_output, replaces, temporary_exists;
  FileStatus replaced;
} Target;

static atomic_uint temporary_count;

static int write_text(FILE *stream, const char *text) {
  size_t size = strlen(text);
  return fwrite(text, 1, size, stream) == size && fflush(stream) == 0 ? 0
                                                                      : errno;
}

static int write_and_close(FILE *stream, const char *text) {
  setvbuf(stream, NULL, _IONBF, 0); // one system call for the whole text
  int error = write_text(stream, text);
  return fclose(stream) != 0 && !error ? errno : error;
}

// Makes each folder that leads to the last part of `path`. A drive or a server
// cannot be made, so a failure counts only if none below it succeeds.
static int make_parents(char *path) {
  int failure = 0;
  for (char *at = path + 1; *at; at++) {
    char separator = *at;
    if (cli_is_separator(separator)) {
      *at = '\0';
      int error = cli_create_folder(path);
      *at = separator;
      failure = !error || error == EEXIST ? 0 : failure ? failure : error;
    }
  }
  return failure;
}

bool cli_make_folder(const char *path, Report *report) {
  char *inside = cli_join_path(path, ".");
  int failure = make_parents(inside);
  free(inside);
  FileStatus status;
  int error = cli_path_status(path, &status);
  if (!error && status.is_folder) {
    return true;
  }
  return cli_error(report, CODE_IO, path, "cannot make the folder: %s",
                   strerror(!error    ? ENOTDIR
                            : failure ? failure
                                      : error));
}

static bool is_standard_output(FileId id) {
  FileStatus standard;
  return cli_stream_status(stdout, &standard) == 0 &&
         cli_compare_file_ids(&standard.id, &id) == 0;
}

static Target find_target(const Output *output) {
  Target target = {.output = output};
  const char *path = output->path;
  target.is_standard_output = cli_is_standard_stream(path);
  if (target.is_standard_output) {
    return target;
  }
  if (cli_path_status(path, &target.replaced) == 0) {
    // Devices and pipes, /dev/stdout among them, are written to in place.
    target.is_standard_output = is_standard_output(target.replaced.id);
    if (target.is_standard_output || !target.replaced.is_regular) {
      return target;
    }
    target.replaces = true;
  }
  path = target.destination = cli_follow_links(path);
  if (!path) {
    return target; // opening it will give the reason
  }
  // The time keeps clear of what a killed process with the same id left.
  target.temporary = cli_format(
      "%.*s.spirv2wgsl-%lx-%lx-%x", (int)(cli_base_name(path) - path), path,
      cli_process_id(), (unsigned long)time(NULL), temporary_count++);
  return target;
}

static int write_in_place(const Target *target) {
  if (target->is_standard_output) {
    return write_text(stdout, target->output->text);
  }
  FILE *stream = cli_open_file(target->output->path, true);
  return stream ? write_and_close(stream, target->output->text) : errno;
}

static int write_temporary(Target *target, bool make_folders) {
  const FileStatus *model = target->replaces ? &target->replaced : NULL;
  FILE *stream = cli_create_file(target->temporary, model);
  if (!stream && errno == ENOENT && make_folders) {
    int error = make_parents(target->temporary);
    if (error) {
      return error;
    }
    stream = cli_create_file(target->temporary, model);
  }
  target->temporary_exists = stream != NULL;
  return stream ? write_and_close(stream, target->output->text) : errno;
}

static int rename_temporary(Target *target) {
  int error = cli_replace_file(target->temporary, target->destination);
  target->temporary_exists = error != 0;
  return error;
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
      cli_remove_file(targets[i].temporary);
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
