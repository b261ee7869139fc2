#define _POSIX_C_SOURCE 200809L

#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static long repeats;

static void *read_module(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  struct stat status;
  void *bytes = NULL;
  if (file && fstat(fileno(file), &status) == 0) {
    bytes = malloc((size_t)status.st_size + 1);
  }
  if (bytes) {
    *size = fread(bytes, 1, (size_t)status.st_size, file);
  } else {
    perror(path);
  }
  if (file) {
    fclose(file);
  }
  return bytes;
}

int bench_measure_list(const char *list_path,
                       double (*measure)(const void *bytes, size_t size)) {
  FILE *list = fopen(list_path, "r");
  if (!list) {
    perror(list_path);
    return 2;
  }
  char *line = NULL;
  for (size_t capacity = 0; getline(&line, &capacity, list) > 0;) {
    char *path = line + (strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    path[strcspn(path, "\r\n")] = '\0';
    if (!*path) {
      continue;
    }
    size_t size = 0, output_size = 0;
    void *bytes = read_module(path, &size);
    bool ok = bytes && bench_translate(bytes, size, &output_size);
    printf("%s\t%s\t%.1f\t%zu\n", path, ok ? "ok" : "fail",
           ok ? measure(bytes, size) : 0, output_size);
    // If a peer crashes, the lines so far tell on which module.
    fflush(stdout);
    free(bytes);
  }
  free(line);
  fclose(list);
  return 0;
}

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static double best_time(const void *bytes, size_t size) {
  double best = 0;
  for (long i = 0; i < repeats; i++) {
    double start = microseconds();
    bench_translate(bytes, size, NULL);
    double time = microseconds() - start;
    best = i == 0 || time < best ? time : best;
  }
  return best;
}

int bench_time_list(int count, char **arguments) {
  repeats = count == 3 ? strtol(arguments[2], NULL, 10) : 0;
  if (repeats < 1) {
    fprintf(stderr, "usage: %s LISTFILE REPEATS\n", arguments[0]);
    return 2;
  }
  return bench_measure_list(arguments[1], best_time);
}
