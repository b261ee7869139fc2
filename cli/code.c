#include "cli/code.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

bool cli_is_word_part(char byte) {
  return isalnum((unsigned char)byte) || byte == '_';
}

static void join_lines(char *to) {
  for (const char *from = to; (*to = *from);) {
    bool is_continuation = cli_starts_with(from, "\\\n");
    from += is_continuation ? 2 : 1;
    to += !is_continuation;
  }
}

static void remove_comments(char *to) {
  bool in_string = false;
  for (const char *from = to; *from || (*to = '\0');) {
    if (!in_string && cli_starts_with(from, "//")) {
      from += strcspn(from, "\n");
    } else if (!in_string && cli_starts_with(from, "/*")) {
      const char *end = strstr(from + 2, "*/");
      from = end ? end + 2 : from + strlen(from);
      *to++ = ' ';
    } else {
      in_string = *from != '\n' && in_string != (*from == '"');
      *to++ = *from++;
    }
  }
}

static const char *after_directive(const char *line, const char *name) {
  line += strspn(line, BLANKS);
  if (*line++ != '#') {
    return NULL;
  }
  line += strspn(line, BLANKS);
  if (!cli_starts_with(line, name) || cli_is_word_part(line[strlen(name)])) {
    return NULL;
  }
  line += strlen(name);
  return line + strspn(line, BLANKS);
}

static void remove_dead_lines(char *code) {
  size_t depth = 0; // of conditions, from an `#if 0` inward
  for (char *line = code; *line;) {
    size_t length = strcspn(line, "\n");
    const char *condition = after_directive(line, "if");
    if (depth == 0) {
      depth = condition && *condition == '0' &&
              strchr("\n", condition[1 + strspn(condition + 1, BLANKS)]);
    } else if (condition || after_directive(line, "ifdef") ||
               after_directive(line, "ifndef")) {
      depth++;
    } else if (after_directive(line, "endif") ||
               (depth == 1 && (after_directive(line, "else") ||
                               after_directive(line, "elif")))) {
      depth--;
    }
    memset(line, ' ', depth || after_directive(line, "line") ? length : 0);
    line += length + (line[length] != '\0');
  }
}

char *cli_live_code(const char *source) {
  char *code = cli_copy(source);
  join_lines(code);
  remove_comments(code);
  remove_dead_lines(code);
  return code;
}

// Finds a whole identifier at or after `from`, which points into `code`.
static const char *find_word(const char *code, const char *from,
                             const char *word) {
  for (; *word && (from = strstr(from, word)); from++) {
    if ((from == code || !cli_is_word_part(from[-1])) &&
        !cli_is_word_part(from[strlen(word)])) {
      return from;
    }
  }
  return NULL;
}

bool cli_has_any_word(const char *code, const char *list) {
  bool found = false;
  while (!found && *list) {
    size_t length = strcspn(list, " ");
    char *word = cli_format("%.*s", (int)length, list);
    found = find_word(code, code, word);
    free(word);
    list += length + (list[length] != '\0');
  }
  return found;
}

const char *cli_find_directive(const char *code, const char *name) {
  for (; code; code = strchr(code, '\n')) {
    code += *code == '\n';
    const char *rest = after_directive(code, name);
    if (rest) {
      return rest;
    }
  }
  return NULL;
}

// Looks back from `end` as far as one of the `stops`.
static bool follows(const char *code, const char *end, const char *stops,
                    const char *text) {
  const char *start = end;
  while (start > code && !strchr(stops, start[-1])) {
    start--;
  }
  Text squeezed = {0};
  cli_reserve(&squeezed, 0);
  for (; start < end; start++) {
    cli_append_bytes(&squeezed, start, !isspace((unsigned char)*start));
  }
  bool found = strstr(squeezed.data, text);
  free(squeezed.data);
  return found;
}

static bool is_followed_by(const char *name, size_t length, const char *next) {
  char after = name[length + strspn(name + length, BLANKS "\n")];
  return after && strchr(next, after);
}

bool cli_has_function(const char *code, const char *name) {
  for (const char *at = code; (at = find_word(code, at, name)); at++) {
    if (is_followed_by(at, strlen(name), "(")) {
      return true;
    }
  }
  return false;
}

bool cli_global_has(const char *code, const char *name, const char *text) {
  const char *counted = code;
  long depth = 0;
  for (const char *at = code; (at = find_word(code, at, name)); at++) {
    for (; counted < at; counted++) {
      depth +=
          (strchr("({", *counted) != NULL) - (strchr(")}", *counted) != NULL);
    }
    if (depth == 0 && is_followed_by(at, strlen(name), ":;,[{") &&
        follows(code, at, ";}", text)) {
      return true;
    }
  }
  return false;
}

bool cli_varying_has(const char *code, const char *name, const char *text) {
  for (const char *at = code; (at = find_word(code, at, name)); at++) {
    if (is_followed_by(at, strlen(name), ":;,[)") &&
        follows(code, at, ";,{}", text)) {
      return true;
    }
  }
  return false;
}
