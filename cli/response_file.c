#include "cli/response_file.h"

#include <stdlib.h>
#include <string.h>

#include "cli/files.h"

enum { MAX_DEPTH = 16 };

#define BLANKS " \t"

typedef struct {
  Arguments *arguments;
  Report *report;
  const char *path;
  uint32_t line;
  int depth;
} ResponseFile;

static bool add_word(const ResponseFile *from, const char *word);

// On Windows a backslash parts folders, and an apostrophe is part of a name.
static bool is_escape(const char *cursor, char quote) {
  return *cursor == '\\' &&
         (cli_has_windows_paths ? cursor[1] == '"'
                                : cursor[1] && quote != '\'');
}

static bool is_quote(char character) {
  return character == '"' || (character == '\'' && !cli_has_windows_paths);
}

// Reads one word as GCC does. Returns its end, or NULL inside a quotation.
static const char *read_word(const char *cursor, Text *word) {
  char quote = '\0';
  cli_reserve(word, 0);
  for (; *cursor && (quote || !strchr(BLANKS, *cursor)); cursor++) {
    if (is_escape(cursor, quote)) {
      cli_append_bytes(word, ++cursor, 1);
    } else if (*cursor == quote) {
      quote = '\0';
    } else if (!quote && is_quote(*cursor)) {
      quote = *cursor;
    } else {
      cli_append_bytes(word, cursor, 1);
    }
  }
  return quote ? NULL : cursor;
}

static bool add_line(const ResponseFile *file, const char *line) {
  // Lets a listing of files be used as it is, with no quotes around names.
  if (strpbrk(line, BLANKS "\"'\\#") && cli_exists(line)) {
    return add_word(file, line);
  }
  bool ok = true;
  while (ok && *(line += strspn(line, BLANKS)) && *line != '#') {
    Text word = {0};
    line = read_word(line, &word);
    if (!line) {
      cli_report(file->report, &(Message){.code = CODE_USAGE,
                                          .text = "a quotation is not closed",
                                          .file = file->path,
                                          .line = file->line});
    }
    ok = line && add_word(file, word.data);
    free(word.data);
  }
  return ok;
}

static bool add_file(const ResponseFile *from, const char *path) {
  ResponseFile file = {from->arguments, from->report, path, 1, from->depth + 1};
  if (file.depth > MAX_DEPTH) {
    return cli_error(file.report, CODE_USAGE, path,
                     "@files nest more than %d deep; does one name itself?",
                     MAX_DEPTH);
  }
  cli_add_string(&file.arguments->response_files, cli_copy(path));
  Text text = {0};
  bool ok = cli_read_file(path, &text, file.report) &&
            cli_normalize_text(path, &text, file.report);
  for (char *line = text.data; ok && *line; file.line++) {
    char *end = strchr(line, '\n');
    *end = '\0';
    ok = add_line(&file, line);
    line = end + 1;
  }
  free(text.data);
  return ok;
}

static bool add_word(const ResponseFile *from, const char *word) {
  Arguments *arguments = from->arguments;
  if (word[0] == '@' && word[1] && !arguments->options_ended) {
    return add_file(from, word + 1);
  }
  arguments->options_ended |= strcmp(word, "--") == 0;
  cli_add_string(&arguments->words, cli_copy(word));
  return true;
}

bool cli_add_argument(Arguments *arguments, const char *word, Report *report) {
  return add_word(&(ResponseFile){.arguments = arguments, .report = report},
                  word);
}
