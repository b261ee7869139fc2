#include "cli/threads.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/support.h"

size_t cli_processor_count(void) {
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 0 ? (size_t)count : 1;
}

void cli_run_on_threads(size_t count, Task task, void *argument) {
  pthread_t *threads = cli_allocate(count, sizeof *threads);
  size_t helpers = 0;
  while (helpers + 1 < count &&
         pthread_create(&threads[helpers], NULL, task, argument) == 0) {
    helpers++;
  }
  task(argument);
  while (helpers) {
    pthread_join(threads[--helpers], NULL);
  }
  free(threads);
}

bool cli_run_on_stack(size_t stack_bytes, Task task, void *argument) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) {
    return false;
  }
  pthread_t thread;
  bool started = pthread_attr_setstacksize(&attributes, stack_bytes) == 0 &&
                 pthread_create(&thread, &attributes, task, argument) == 0;
  pthread_attr_destroy(&attributes);
  if (started) {
    pthread_join(thread, NULL);
  }
  return started;
}
