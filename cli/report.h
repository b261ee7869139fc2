// Formats messages, as text or JSON. A report collects them, so that parallel
// jobs can be printed in input order.
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <stdint.h>

#include "cli/support.h"

typedef enum { STYLE_PLAIN, STYLE_COLOUR, STYLE_JSON } Style;

typedef struct {
  Style style;
  Status status;
  Text text;
  const char *pipeline; // of a project, that its messages are about; or NULL
} Report;

// All but `code` and `text` may be missing. Strings may hold any bytes.
typedef struct {
  bool is_warning;
  const char *code, *text;
  const char *input; // the file that was being translated, read or written
  const char *file;  // the source that `line` and `column` are in
  uint32_t line, column;
  const char *function, *variable, *instruction;
  size_t word;
  const char *const *fix; // the arguments that mend it
  size_t fix_count;
  bool is_guess; // `fix` holds a likely value for a fact only the user has
} Message;

#define CODE_USAGE "usage"
#define CODE_IO "io"
#define CODE_INVALID "invalid-input"
#define CODE_NEEDS_OPTION "needs-option"
#define CODE_IMPOSSIBLE "impossible"
#define CODE_OVER_LIMIT "over-limit"
#define CODE_OUT_OF_MEMORY "out-of-memory"

void cli_report(Report *report, const Message *message);

// Returns false, for the caller to pass on. `input` may be NULL.
bool cli_error(Report *report, const char *code, const char *input,
               const char *pattern, ...) PRINTF_LIKE(4, 5);
void cli_warn(Report *report, const char *code, const char *input,
              const char *pattern, ...) PRINTF_LIKE(4, 5);

// `counts` is indexed by Status.
void cli_report_counts(Report *report, const size_t counts[3], size_t skipped);

// Writes the messages to standard error and frees them. Keeps the status.
void cli_flush_report(Report *report);

#endif
