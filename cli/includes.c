#include "cli/includes.h"

#include <stdlib.h>
#include <string.h>

#include "cli/ascii.h"
#include "cli/code.h"
#include "cli/files.h"
#include "cli/source_limits.h"
#include "spirv2wgsl.h"

enum { MAX_INCLUDE_DEPTH = 64, MAX_INCLUDES = 10000 };

static char *existing_file(char *path) {
  FileStatus status;
  if (cli_path_status(path, &status) == 0 && !status.is_folder) {
    return path;
  }
  free(path);
  return NULL;
}

static char *search(const Includes *includes, const char *name,
                    const char *includer) {
  if (cli_has_root(name)) {
    return existing_file(cli_copy(name));
  }
  if (includer) {
    return existing_file(cli_path_beside(includer, name));
  }
  const Strings *folders = includes->folders;
  char *path = NULL;
  for (size_t i = 0; !path && i < folders->count; i++) {
    path = existing_file(cli_join_path(folders->items[i], name));
  }
  return path;
}

// Sources written on Windows part folders with backslashes.
static char *find_include(const Includes *includes, char *name,
                          const char *includer) {
  char *path = search(includes, name, includer);
  if (path || !strchr(name, '\\')) {
    return path;
  }
  for (char *slash = name; (slash = strchr(slash, '\\'));) {
    *slash = '/';
  }
  return search(includes, name, includer);
}

static bool read_include(Includes *includes, const char *path, size_t depth,
                         Text *text) {
  if (depth > MAX_INCLUDE_DEPTH) {
    return cli_error(includes->report, CODE_OVER_LIMIT, includes->name,
                     "#includes nest more than %d deep; does '%s' include "
                     "itself?",
                     MAX_INCLUDE_DEPTH, path);
  }
  if (includes->include_count++ >= MAX_INCLUDES ||
      includes->included_bytes > SPIRV2WGSL_MAX_INPUT_BYTES) {
    return cli_error(includes->report, CODE_OVER_LIMIT, includes->name,
                     "#includes pass the limit of %d files or %zu MiB",
                     MAX_INCLUDES, SPIRV2WGSL_MAX_INPUT_BYTES >> 20);
  }
  return cli_read_file(path, text, includes->report) &&
         cli_normalize_text(path, text, includes->report);
}

static bool measure(Includes *includes, const char *name, const char *text) {
  char *code = cli_live_code(text);
  bool ok =
      cli_measure_code(name, code, &includes->token_count, includes->report);
  free(code);
  return ok;
}

static char *keep(Includes *includes, char *owned) {
  cli_add_string(&includes->kept, owned);
  return owned;
}

static char *decode(Includes *includes, const char *encoded) {
  return encoded ? cli_decode(keep(includes, cli_copy(encoded))) : NULL;
}

static SourceFile encode(Includes *includes, const char *path,
                         const char *text) {
  return (SourceFile){keep(includes, cli_encode_name(path)),
                      keep(includes, cli_encode_source(text))};
}

static SourceFile include(void *context, const char *name, const char *includer,
                          size_t depth) {
  Includes *includes = context;
  char *path = includes->stopped
                   ? NULL
                   : find_include(includes, decode(includes, name),
                                  decode(includes, includer));
  if (!path) {
    return (SourceFile){NULL, "no such file; -I adds a folder to search"};
  }
  Text text = {0};
  // A file's macros and conditions nest no deeper for its being read again.
  bool is_new = cli_add_distinct(&includes->paths, path);
  includes->stopped = !read_include(includes, path, depth, &text) ||
                      (is_new && !measure(includes, path, text.data));
  includes->included_bytes += text.size;
  SourceFile file =
      includes->stopped || includes->token_count > includes->token_room
          ? (SourceFile){NULL, "cannot be included"}
          : encode(includes, path, text.data);
  free(path);
  free(text.data);
  return file;
}

void cli_serve_source(Includes *includes, const char *text,
                      const char *preamble, Compilation *compilation) {
  includes->stopped = !measure(includes, includes->name, preamble) ||
                      !measure(includes, includes->name, text);
  compilation->source = encode(includes, includes->name, text);
  compilation->preamble = keep(includes, cli_encode_source(preamble));
  compilation->include = include;
  compilation->context = includes;
}

void cli_free_includes(Includes *includes) {
  cli_free_strings(&includes->paths);
  cli_free_strings(&includes->kept);
}
