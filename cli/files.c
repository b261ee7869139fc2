#include "cli/files.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "spirv2wgsl.h"

FileId cli_file_id(const struct stat *status) {
  return (FileId){status->st_dev, status->st_ino};
}

int cli_compare_file_ids(const void *left, const void *right) {
  const FileId *a = left, *b = right;
  if (a->device != b->device) {
    return a->device < b->device ? -1 : 1;
  }
  return (a->inode > b->inode) - (a->inode < b->inode);
}

bool cli_is_standard_stream(const char *path) { return strcmp(path, "-") == 0; }

const char *cli_input_name(const char *path) {
  return cli_is_standard_stream(path) ? "<stdin>" : path;
}

const char *cli_base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

size_t cli_length_without_extension(const char *path) {
  const char *base = cli_base_name(path);
  const char *dot = strrchr(base, '.');
  return dot && dot != base ? (size_t)(dot - path) : strlen(path);
}

char *cli_join_path(const char *folder, const char *name) {
  size_t length = strlen(folder);
  bool needs_slash = length && folder[length - 1] != '/';
  return cli_format("%s%s%s", folder, needs_slash ? "/" : "", name);
}

// Returns 0 or an errno value: EFBIG past the limit.
static int read_all(int descriptor, Text *contents) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) {
    return errno;
  }
  if (status.st_size > (off_t)SPIRV2WGSL_MAX_INPUT_BYTES) {
    return EFBIG;
  }
  cli_reserve(contents, status.st_size ? (size_t)status.st_size + 1 : 4096);
  while (contents->size <= SPIRV2WGSL_MAX_INPUT_BYTES) {
    cli_reserve(contents, 1);
    ssize_t size = read(descriptor, contents->data + contents->size,
                        contents->capacity - contents->size - 1);
    if (size <= 0) {
      return size < 0 ? errno : 0;
    }
    contents->size += (size_t)size;
    contents->data[contents->size] = '\0';
  }
  return EFBIG;
}

bool cli_read_file(const char *path, Text *contents, Report *report) {
  bool is_stream = cli_is_standard_stream(path);
  int descriptor = is_stream ? STDIN_FILENO : open(path, O_RDONLY);
  int error = descriptor < 0 ? errno : read_all(descriptor, contents);
  if (!is_stream && descriptor >= 0) {
    close(descriptor);
  }
  if (error == EFBIG) {
    return cli_error(report, CODE_OVER_LIMIT, cli_input_name(path),
                     "the file is larger than the limit of %zu MiB",
                     SPIRV2WGSL_MAX_INPUT_BYTES >> 20);
  }
  return !error || cli_error(report, CODE_IO, cli_input_name(path),
                             "cannot read: %s", strerror(error));
}

bool cli_is_wide_text(const Text *contents) {
  return cli_starts_with(contents->data, "\xFF\xFE") ||
         cli_starts_with(contents->data, "\xFE\xFF");
}

// iconv takes the byte order from the mark.
static bool convert_utf16(const char *name, Text *contents, Report *report) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if ((intptr_t)converter == -1) {
    return cli_error(report, CODE_IO, name, "cannot convert from UTF-16: %s",
                     strerror(errno));
  }
  Text converted = {0};
  size_t left = contents->size, room = 2 * left;
  cli_reserve(&converted, room);
  char *from = contents->data, *to = converted.data;
  bool ok = iconv(converter, &from, &left, &to, &room) != (size_t)-1 ||
            cli_error(report, CODE_INVALID, name,
                      "the text is not valid UTF-16 at byte %zu",
                      contents->size - left);
  iconv_close(converter);
  *to = '\0';
  converted.size = (size_t)(to - converted.data);
  free(contents->data);
  *contents = converted;
  return ok;
}

bool cli_normalize_text(const char *name, Text *contents, Report *report) {
  if (cli_is_wide_text(contents) && !convert_utf16(name, contents, report)) {
    return false;
  }
  const char *from = contents->data;
  if (strlen(from) != contents->size) {
    return cli_error(report, CODE_INVALID, name,
                     "expected UTF-8 text, or UTF-16 with a byte-order mark, "
                     "and found a NUL at byte %zu",
                     strlen(from));
  }
  from += cli_starts_with(from, "\xEF\xBB\xBF") ? 3 : 0;
  char *to = contents->data;
  for (; *from; from++) {
    if (*from != '\r') {
      *to++ = *from;
    } else if (from[1] != '\n') {
      *to++ = '\n';
    }
  }
  *to = '\0';
  contents->size = (size_t)(to - contents->data);
  if (contents->size && to[-1] != '\n') {
    cli_append(contents, "\n");
  }
  return true;
}
