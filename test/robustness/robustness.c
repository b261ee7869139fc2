// robustness MODULE...: what needs a build of its own. Fails each allocation of
// a translation and a project in turn, and then translates from several threads
// at once.
#define _POSIX_C_SOURCE 200809L

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzzers/check.h"

enum { THREADS = 4, MOST_WORDS = 1 << 16 };

// The linker sends the library's allocations here.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);

static _Thread_local long allocations_left = -1, live_allocations;

static bool fails(void) {
  return allocations_left >= 0 && allocations_left-- == 0;
}

static void *counted(void *memory) {
  live_allocations += memory != NULL;
  return memory;
}

void *__wrap_malloc(size_t size) {
  return fails() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
  return fails() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *memory, size_t size) {
  if (!memory) {
    return __wrap_malloc(size);
  }
  return fails() ? NULL : __real_realloc(memory, size);
}

void __wrap_free(void *memory) {
  live_allocations -= memory != NULL;
  __real_free(memory);
}

typedef struct Job {
  spirv2wgsl_input input;
  const spirv2wgsl_options *options;
  const spirv2wgsl_result *expected;
  atomic_bool differs;
} Job;

static const char *outcome(const spirv2wgsl_result *result) {
  const char *wgsl = spirv2wgsl_result_wgsl(result);
  return wgsl ? wgsl : spirv2wgsl_result_diagnostic(result, 0)->message;
}

static bool survives_failed_allocations(const Job *job) {
  for (long failing = 0;; failing++) {
    long live_before = live_allocations;
    allocations_left = failing;
    spirv2wgsl_result *result =
        spirv2wgsl_translate(job->input.bytes, job->input.size, job->options);
    bool has_failed = allocations_left < 0;
    allocations_left = -1;
    bool is_right =
        has_failed
            ? spirv2wgsl_result_status(result) == SPIRV2WGSL_OUT_OF_MEMORY
            : failing && strcmp(outcome(result), outcome(job->expected)) == 0;
    check_result(result);
    if (!is_right || live_allocations != live_before || !has_failed) {
      return is_right && live_allocations == live_before;
    }
  }
}

// Returns NULL if memory ran out before linking.
static spirv2wgsl_result *link_in_project(const Job *job) {
  static const char *const sets[] = {"a", "b", "c", "d", "e", "f", "g", "h"};
  const spirv2wgsl_pipeline pipelines[] = {
      {"one", &job->input, 1, sets, 8, job->options},
      {"two", &job->input, 1, sets, 8, job->options}};
  spirv2wgsl_project *project = spirv2wgsl_project_create(pipelines, 2);
  spirv2wgsl_result *result = NULL;
  if (project && !spirv2wgsl_project_set(project, "a", 1, "texture", "2d") &&
      spirv2wgsl_result_status(spirv2wgsl_project_plan(project)) ==
          SPIRV2WGSL_OK) {
    result = spirv2wgsl_project_link(project, 1);
  }
  spirv2wgsl_project_free(project);
  return result;
}

static bool project_survives_failed_allocations(const Job *job) {
  spirv2wgsl_result *expected = link_in_project(job);
  bool is_right = expected, has_failed = true;
  for (long failing = 0; is_right && has_failed; failing++) {
    long live_before = live_allocations;
    allocations_left = failing;
    spirv2wgsl_result *result = link_in_project(job);
    has_failed = allocations_left < 0;
    allocations_left = -1;
    bool lacked_memory =
        !result || spirv2wgsl_result_status(result) == SPIRV2WGSL_OUT_OF_MEMORY;
    is_right = lacked_memory ? has_failed
                             : !has_failed && strcmp(outcome(result),
                                                     outcome(expected)) == 0;
    if (result) {
      check_result(result);
    }
    is_right &= live_allocations == live_before;
  }
  spirv2wgsl_result_free(expected);
  return is_right;
}

static void *translate_again(void *argument) {
  Job *job = argument;
  spirv2wgsl_result *result =
      spirv2wgsl_translate(job->input.bytes, job->input.size, job->options);
  if (strcmp(outcome(result), outcome(job->expected)) != 0) {
    job->differs = true;
  }
  check_result(result);
  return NULL;
}

static bool agrees_across_threads(Job *job) {
  pthread_t threads[THREADS];
  int started = 0;
  while (started < THREADS &&
         pthread_create(&threads[started], NULL, translate_again, job) == 0) {
    started++;
  }
  for (int i = 0; i < started; i++) {
    pthread_join(threads[i], NULL);
  }
  return started == THREADS && !job->differs;
}

int main(int count, char **paths) {
  static uint32_t words[MOST_WORDS];
  spirv2wgsl_options *options = permissive_options();
  int failed = 0;
  for (int i = 1; i < count; i++) {
    FILE *file = fopen(paths[i], "rb");
    if (!file) {
      perror(paths[i]);
      return 2;
    }
    Job job = {.input = {words, fread(words, 1, sizeof words, file), NULL},
               .options = options};
    (void)fclose(file);
    spirv2wgsl_result *expected =
        spirv2wgsl_translate(words, job.input.size, options);
    job.expected = expected;
    if (!survives_failed_allocations(&job) ||
        !project_survives_failed_allocations(&job) ||
        !agrees_across_threads(&job)) {
      printf("failed: %s\n", paths[i]);
      failed++;
    }
    spirv2wgsl_result_free(expected);
  }
  spirv2wgsl_options_free(options);
  printf("%d passed, %d failed\n", count - 1 - failed, failed);
  return failed || count < 2;
}
