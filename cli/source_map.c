#include "cli/source_map.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "cli/files.h"
#include "cli/interrupt.h"

// Returns a path to be freed, or NULL if there is no such file.
static char *find_source(const char *name, const Shader *shaders,
                         size_t count) {
  for (size_t i = 0; i < count; i++) {
    const char *path = cli_source_path(&shaders[i], name);
    if (path) {
      return cli_copy(path);
    }
  }
  // Windows would log in to any server that a module names.
  if (cli_has_windows_paths && cli_is_separator(name[0])) {
    return NULL;
  }
  // Debug information does not say which folder the compiler ran in.
  for (size_t i = 0; i <= count; i++) {
    char *path = cli_path_beside(i < count ? shaders[i].name : "", name);
    FileStatus status;
    if (cli_path_status(path, &status) == 0 && status.is_regular) {
      return path;
    }
    free(path);
  }
  return NULL;
}

typedef struct {
  Strings parts; // of an absolute path
  size_t
      root_count; // how many name its drive or share, which ".." cannot leave
} Location;

static Location locate(const char *path) {
  char *absolute = cli_use_slashes(cli_absolute_path(path));
  Location location = {.root_count = !cli_has_windows_paths       ? 0
                                     : cli_drive_length(absolute) ? 1
                                                                  : 2};
  for (const char *at = absolute; *(at += strspn(at, "/"));) {
    int length = (int)strcspn(at, "/");
    if (length != 1 || *at != '.') {
      cli_add_string(&location.parts, cli_format("%.*s", length, at));
    }
    at += length;
  }
  free(absolute);
  return location;
}

static size_t count_shared_folders(const Strings *a, const Strings *b) {
  size_t count = 0;
  while (count + 1 < a->count && count + 1 < b->count &&
         cli_compare_file_names(a->items[count], strlen(a->items[count]),
                                b->items[count],
                                strlen(b->items[count])) == 0) {
    count++;
  }
  return count;
}

// Escapes only what a URL or JSON would misread, since many tools take a source
// for a plain path.
static void append_part(Text *url, const char *part) {
  while (*part) {
    uint32_t point;
    size_t length = cli_decode_utf8((const unsigned char *)part, &point);
    bool is_outer_space = *part == ' ' && (!url->size || !part[1]);
    if (!length || point < ' ' || strchr("%#?\\", *part) || is_outer_space) {
      cli_append_format(url, "%%%02X", (unsigned char)*part++);
    } else {
      cli_append_bytes(url, part, length);
      part += length;
    }
  }
}

static char *relative_url(const Location *from, const char *path) {
  Location to = locate(path);
  size_t shared = count_shared_folders(&from->parts, &to.parts);
  Text url = {0};
  if (shared < to.root_count) {
    cli_append(&url, to.root_count == 1 ? "file:///" : "file://");
    shared = 0;
  } else {
    for (size_t i = shared + 1; i < from->parts.count; i++) {
      cli_append(&url, "../");
    }
    // What comes before a colon would be taken for a scheme.
    cli_append(&url,
               !url.size && strchr(to.parts.items[shared], ':') ? "./" : "");
  }
  for (size_t i = shared; i < to.parts.count; i++) {
    append_part(&url, to.parts.items[i]);
    cli_append(&url, i + 1 < to.parts.count ? "/" : "");
  }
  cli_free_strings(&to.parts);
  return url.data;
}

char *cli_place_source_map(const char *map, const char *path,
                           const Shader *shaders, size_t count) {
  json_t *json = json_loads(map, 0, NULL);
  json_t *sources = json_object_get(json, "sources");
  Location location = locate(path);
  bool ok = json != NULL;
  for (size_t i = 0; ok && i < json_array_size(sources); i++) {
    json_t *source = json_array_get(sources, i);
    char *found = find_source(json_string_value(source), shaders, count);
    char *url = found ? relative_url(&location, found) : NULL;
    ok = !url || json_string_set(source, url) == 0;
    free(url);
    free(found);
  }
  char *text = ok ? json_dumps(json, 0) : NULL;
  if (!text) {
    cli_stop_out_of_memory();
  }
  char *line = cli_format("%s\n", text);
  free(text);
  json_decref(json);
  cli_free_strings(&location.parts);
  return line;
}
