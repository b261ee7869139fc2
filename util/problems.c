#include "util/problems.h"

static Problem *record(Context *context, Failure failure, const char *message) {
  Problems *problems = context->problems;
  Problem *problem = NEW(context, Problem);
  *problem =
      (Problem){.failure = failure, .message = message, .word = context->word};
  void **slot =
      table_slot(context, &problems->messages, message, strlen(message));
  if (*slot) {
    return problem;
  }
  if (failure && problems->error_count == LIMIT_ERRORS) {
    fail(context, FAIL_LIMIT, "there are more than %d errors", LIMIT_ERRORS);
  }
  PUSH(context, problems->list, *slot = problem);
  problems->error_count += failure != FAIL_NONE;
  problems->has_impossible |= failure == FAIL_IMPOSSIBLE;
  return problem;
}

Problem *report_error(Context *context, Failure failure, const char *format,
                      ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(context, format, arguments);
  va_end(arguments);
  return record(context, failure, message);
}

Problem *report_warning(Context *context, const char *code, const char *format,
                        ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(context, format, arguments);
  va_end(arguments);
  Problem *problem = record(context, FAIL_NONE, message);
  problem->warning = code;
  return problem;
}

void add_fix(Context *context, Problem *problem, const char *option,
             const char *value) {
  PUSH(context, problem->fix, option);
  PUSH(context, problem->fix, value);
}
