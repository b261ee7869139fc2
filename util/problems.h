// The errors and warnings of a translation that goes on, so that one run can
// report every cause. A cause that nothing can get past calls `fail` instead.
#ifndef UTIL_PROBLEMS_H
#define UTIL_PROBLEMS_H

#include "util/table.h"

typedef struct Problem {
  Failure failure;     // FAIL_NONE for a warning
  const char *warning; // its code
  const char *message;
  uint32_t word; // as Context.word
  LIST(const char *) fix;
  bool is_guess;
  const char *option; // that matched nothing
  uint32_t distance;  // in edits, from that to the suggestion
} Problem;

typedef struct Problems {
  LIST(Problem *) list;
  Table messages;
  uint32_t error_count;
  bool has_impossible;
} Problems;

// Both blame Context.word. A message is recorded once, at its first place.
Problem *report_error(Context *context, Failure failure, const char *format,
                      ...) FORMATS(3);
Problem *report_warning(Context *context, const char *code, const char *format,
                        ...) FORMATS(3);

// Adds an option and its value to the arguments that mend a problem.
void add_fix(Context *context, Problem *problem, const char *option,
             const char *value);

#endif
