// Starts threads, and waits for them to end.
#ifndef CLI_THREADS_H
#define CLI_THREADS_H

#include "cli/system.h"

// Runs the task on this thread, and on as many of `count - 1` others as start.
void cli_run_on_threads(size_t count, Task task, void *argument);

// Runs the task on one new thread. Returns false if the system refuses it.
bool cli_run_on_stack(size_t stack_bytes, Task task, void *argument);

#endif
