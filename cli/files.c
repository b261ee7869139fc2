#include "cli/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "spirv2wgsl.h"

int cli_compare_file_ids(const void *left, const void *right) {
  const FileId *a = left, *b = right;
  if (a->device != b->device) {
    return a->device < b->device ? -1 : 1;
  }
  return (a->number > b->number) - (a->number < b->number);
}

bool cli_is_same_file(const char *left, const char *right) {
  FileStatus a, b;
  return cli_path_status(left, &a) == 0 && a.is_regular &&
         cli_path_status(right, &b) == 0 &&
         cli_compare_file_ids(&a.id, &b.id) == 0;
}

bool cli_exists(const char *path) {
  FileStatus status;
  return cli_path_status(path, &status) == 0;
}

bool cli_is_standard_stream(const char *path) { return strcmp(path, "-") == 0; }

const char *cli_input_name(const char *path) {
  return cli_is_standard_stream(path) ? "<stdin>" : path;
}

// Returns 0 or an errno value: EFBIG past the limit.
static int read_all(FILE *stream, Text *contents) {
  FileStatus status;
  int error = cli_stream_status(stream, &status);
  if (error || status.size > SPIRV2WGSL_MAX_INPUT_BYTES) {
    return error ? error : EFBIG;
  }
  // A file is read whole, so a buffer would only add a copy and system calls.
  if (stream != stdin) {
    setvbuf(stream, NULL, _IONBF, 0);
  }
  cli_reserve(contents, status.size ? (size_t)status.size + 1 : 4096);
  while (contents->size <= SPIRV2WGSL_MAX_INPUT_BYTES) {
    if (feof(stream) || ferror(stream)) {
      return ferror(stream) ? errno : 0;
    }
    cli_reserve(contents, 1);
    contents->size += fread(contents->data + contents->size, 1,
                            contents->capacity - contents->size - 1, stream);
    contents->data[contents->size] = '\0';
  }
  return EFBIG;
}

bool cli_read_file(const char *path, Text *contents, Report *report) {
  bool is_standard = cli_is_standard_stream(path);
  FILE *stream = is_standard ? stdin : cli_open_file(path, false);
  int error = stream ? read_all(stream, contents) : errno;
  if (stream && !is_standard) {
    fclose(stream);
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

static bool convert_utf16(const char *name, Text *contents, Report *report) {
  Text converted = {0};
  size_t valid_size = 0;
  int error = cli_convert_utf16(contents, &converted, &valid_size);
  free(contents->data);
  *contents = converted;
  if (error == EILSEQ) {
    return cli_error(report, CODE_INVALID, name,
                     "the text is not valid UTF-16 at byte %zu", valid_size);
  }
  return !error || cli_error(report, CODE_IO, name,
                             "cannot convert from UTF-16: %s", strerror(error));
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
