#include "cli/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STREAM_STEM "stdin"

typedef struct Ancestor {
  FileId id;
  const struct Ancestor *parent;
} Ancestor;

typedef struct {
  Inputs *inputs;
  Report *report;
  size_t root_length; // of the folder on the command line, with its slash
} Walk;

static void add_id(Inputs *inputs, const struct stat *status) {
  if (S_ISREG(status->st_mode)) {
    inputs->ids = cli_grow(inputs->ids, inputs->id_count, sizeof(FileId));
    inputs->ids[inputs->id_count++] = cli_file_id(status);
  }
}

const char *cli_stem(const Input *input) {
  return cli_is_standard_stream(input->path) ? STREAM_STEM
                                             : input->path + input->stem_start;
}

static void add_input(Inputs *inputs, char *path, size_t stem_start) {
  size_t stem_length = cli_is_standard_stream(path)
                           ? strlen(STREAM_STEM)
                           : cli_stem_length(path) - stem_start;
  inputs->items = cli_grow(inputs->items, inputs->count, sizeof(Input));
  inputs->items[inputs->count++] =
      (Input){path, (uint32_t)stem_start, (uint32_t)stem_length};
}

int cli_compare_stems(const Input *left, const Input *right) {
  uint32_t a = left->stem_length, b = right->stem_length;
  int order = memcmp(cli_stem(left), cli_stem(right), a < b ? a : b);
  return order ? order : (a > b) - (a < b);
}

// Binaries, then assembly, then sources of either language.
static int rank(const Input *input) {
  Language language = cli_language_of_path(input->path);
  return language == LANGUAGE_HLSL ? LANGUAGE_GLSL : (int)language;
}

static int compare_found(const void *left, const void *right) {
  const Input *a = left, *b = right;
  int order = cli_compare_stems(a, b);
  order = order ? order : rank(a) - rank(b);
  return order ? order : strcmp(a->path, b->path);
}

// A source that names no stage is taken for a header.
static bool is_shader(const char *path) {
  Language language = cli_language_of_path(path);
  return language == LANGUAGE_BINARY || language == LANGUAGE_ASSEMBLY ||
         (language && cli_stage_of_path(path));
}

static bool walk_folder(Walk *walk, const char *path, const Ancestor *folder);

static bool visit(Walk *walk, char *path, const Ancestor *parent) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  bool ok = true;
  if (exists && S_ISDIR(status.st_mode)) {
    ok = walk_folder(walk, path, &(Ancestor){cli_file_id(&status), parent});
  } else if (is_shader(path) && (!exists || S_ISREG(status.st_mode))) {
    // A broken link is kept, to be reported in its turn.
    if (exists) {
      add_id(walk->inputs, &status);
    }
    add_input(walk->inputs, path, walk->root_length);
    return true;
  }
  free(path);
  return ok;
}

static bool walk_folder(Walk *walk, const char *path, const Ancestor *folder) {
  for (const Ancestor *above = folder->parent; above; above = above->parent) {
    if (cli_compare_file_ids(&above->id, &folder->id) == 0) {
      return true; // a link back up
    }
  }
  DIR *listing = opendir(path);
  int error = listing ? 0 : errno;
  bool ok = true;
  while (listing && ok) {
    errno = 0;
    const struct dirent *entry = readdir(listing);
    if (!entry) {
      error = errno;
      break;
    }
    if (entry->d_name[0] != '.') {
      ok = visit(walk, cli_join_path(path, entry->d_name), folder);
    }
  }
  if (listing) {
    closedir(listing);
  }
  return error ? cli_error(walk->report, CODE_IO, path, "cannot read: %s",
                           strerror(error))
               : ok;
}

// Sorts what a folder gave, and keeps each shader in its most compiled form.
static void drop_sources_of_binaries(Inputs *inputs, size_t first) {
  Input *items = inputs->items;
  qsort(items + first, inputs->count - first, sizeof *items, compare_found);
  size_t kept = first + 1;
  for (size_t i = kept; i < inputs->count; i++) {
    if (cli_compare_stems(&items[kept - 1], &items[i]) == 0 &&
        rank(&items[kept - 1]) < rank(&items[i])) {
      free(items[i].path);
    } else {
      items[kept++] = items[i];
    }
  }
  inputs->count = kept;
}

static bool add_folder(Inputs *inputs, const char *path, FileId id,
                       Report *report) {
  size_t first = inputs->count, length = strlen(path);
  Walk walk = {inputs, report, length + (path[length - 1] != '/')};
  if (!walk_folder(&walk, path, &(Ancestor){id, NULL})) {
    return false;
  }
  if (inputs->count == first) {
    return cli_error(report, CODE_USAGE, path,
                     "the folder holds no .spv, .spvasm, .vert, .frag or .comp "
                     "file");
  }
  drop_sources_of_binaries(inputs, first);
  return true;
}

static bool find_status(const char *path, struct stat *status) {
  return (cli_is_standard_stream(path) ? fstat(STDIN_FILENO, status)
                                       : stat(path, status)) == 0;
}

bool cli_collect_inputs(Inputs *inputs, const Settings *settings,
                        Report *report) {
  struct stat status;
  for (size_t i = 0; i < settings->input_count; i++) {
    const char *path = settings->inputs[i];
    bool exists = find_status(path, &status);
    if (!exists || !S_ISDIR(status.st_mode)) {
      if (exists) {
        add_id(inputs, &status);
      }
      add_input(inputs, cli_copy(path), (size_t)(cli_base_name(path) - path));
    } else if (!settings->out_dir && !settings->link) {
      return cli_error(report, CODE_USAGE, path, "a folder needs --out-dir");
    } else if (!add_folder(inputs, path, cli_file_id(&status), report)) {
      return false;
    }
  }
  const Strings *response_files = &settings->arguments.response_files;
  for (size_t i = 0; i < response_files->count; i++) {
    if (find_status(response_files->items[i], &status)) {
      add_id(inputs, &status);
    }
  }
  if (inputs->ids) {
    qsort(inputs->ids, inputs->id_count, sizeof(FileId), cli_compare_file_ids);
  }
  return true;
}

void cli_free_inputs(Inputs *inputs) {
  for (size_t i = 0; i < inputs->count; i++) {
    free(inputs->items[i].path);
  }
  free(inputs->items);
  free(inputs->ids);
}
