// Runs one translator over a list of modules. Each benchmark program defines
// `bench_translate`, and its main calls `bench_time_list`.
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stdbool.h>
#include <stddef.h>

// From bytes in memory to the result freed. `output_size` is NULL when timed.
bool bench_translate(const void *bytes, size_t size, size_t *output_size);

// Prints "path, ok or fail, figure, output bytes", separated by tabs, for each
// module of the list. `measure` gives the figure. Returns the exit status.
int bench_measure_list(const char *list_path,
                       double (*measure)(const void *bytes, size_t size));

// Takes the arguments LISTFILE REPEATS. The figure is the best microseconds.
int bench_time_list(int count, char **arguments);

#endif
