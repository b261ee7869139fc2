#include "cli/threads.h"

#include <stdlib.h>

void cli_run_on_threads(size_t count, Task task, void *argument) {
  Thread **threads = cli_allocate(count, sizeof *threads);
  size_t helpers = 0;
  while (helpers + 1 < count &&
         (threads[helpers] = cli_start_thread(0, task, argument))) {
    helpers++;
  }
  task(argument);
  while (helpers) {
    cli_join_thread(threads[--helpers]);
  }
  free(threads);
}

bool cli_run_on_stack(size_t stack_bytes, Task task, void *argument) {
  Thread *thread = cli_start_thread(stack_bytes, task, argument);
  if (!thread) {
    return false;
  }
  cli_join_thread(thread);
  return true;
}
