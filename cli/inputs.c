#include "cli/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NAME_BLOCK_BYTES = 16384 };

typedef struct Ancestor {
  FileId id;
  const struct Ancestor *parent;
} Ancestor;

typedef struct {
  Inputs *inputs;
  Report *report;
  size_t argument;
  size_t root_length; // of the folder on the command line, with its slash
} Walk;

static void add_id(Inputs *inputs, const struct stat *status) {
  if (S_ISREG(status->st_mode)) {
    inputs->ids = cli_grow(inputs->ids, inputs->id_count, sizeof(FileId));
    inputs->ids[inputs->id_count++] = cli_file_id(status);
  }
}

static const char *keep_name(Inputs *inputs, const char *name) {
  size_t size = strlen(name) + 1;
  Strings *blocks = &inputs->name_blocks;
  if (size > inputs->free_name_bytes) {
    inputs->free_name_bytes = size + NAME_BLOCK_BYTES;
    cli_add_string(blocks, cli_allocate(inputs->free_name_bytes, 1));
  }
  inputs->free_name_bytes -= size;
  return memcpy(blocks->items[blocks->count - 1] + inputs->free_name_bytes,
                name, size);
}

static void add_input(Inputs *inputs, const char *name, size_t argument,
                      bool is_in_folder) {
  inputs->items = cli_grow(inputs->items, inputs->count, sizeof(Input));
  inputs->items[inputs->count++] = (Input){
      name, (uint32_t)cli_stem_length(name), (uint32_t)argument, is_in_folder};
}

char *cli_input_path(const Settings *settings, const Input *input) {
  const char *argument = settings->inputs[input->argument];
  return input->is_in_folder ? cli_join_path(argument, input->name)
                             : cli_copy(argument);
}

int cli_compare_stems(const Input *left, const Input *right) {
  uint32_t a = left->stem_length, b = right->stem_length;
  int order = memcmp(left->name, right->name, a < b ? a : b);
  return order ? order : (a > b) - (a < b);
}

// Binaries, then assembly, then sources of either language.
static int rank(const Input *input) {
  Language language = cli_language_of_path(input->name);
  return language == LANGUAGE_HLSL ? LANGUAGE_GLSL : (int)language;
}

static int compare_found(const void *left, const void *right) {
  const Input *a = left, *b = right;
  int order = cli_compare_stems(a, b);
  order = order ? order : rank(a) - rank(b);
  return order ? order : strcmp(a->name, b->name);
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
  if (!exists && errno != ENOENT && errno != ELOOP && !is_shader(path)) {
    // It may be a folder of shaders, so it cannot be passed over.
    ok = cli_error(walk->report, CODE_IO, path, "cannot read: %s",
                   strerror(errno));
  } else if (exists && S_ISDIR(status.st_mode)) {
    ok = walk_folder(walk, path, &(Ancestor){cli_file_id(&status), parent});
  } else if (is_shader(path) && (!exists || S_ISREG(status.st_mode))) {
    // A broken link is kept, to be reported in its turn.
    if (exists) {
      add_id(walk->inputs, &status);
    }
    add_input(walk->inputs, keep_name(walk->inputs, path + walk->root_length),
              walk->argument, true);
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
    if (cli_compare_stems(&items[kept - 1], &items[i]) != 0 ||
        rank(&items[kept - 1]) == rank(&items[i])) {
      items[kept++] = items[i];
    }
  }
  inputs->count = kept;
}

static bool add_folder(Inputs *inputs, const char *path, size_t argument,
                       FileId id, Report *report) {
  size_t first = inputs->count, length = strlen(path);
  Walk walk = {inputs, report, argument, length + (path[length - 1] != '/')};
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
      add_input(inputs,
                cli_is_standard_stream(path) ? "stdin" : cli_base_name(path), i,
                false);
    } else if (!settings->out_dir && !settings->link) {
      return cli_error(report, CODE_USAGE, path, "a folder needs --out-dir");
    } else if (!add_folder(inputs, path, i, cli_file_id(&status), report)) {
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
  cli_free_strings(&inputs->name_blocks);
  free(inputs->items);
  free(inputs->ids);
}
