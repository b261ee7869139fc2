// damage SEED COUNT FOLDER < LIST: translates COUNT damaged copies of the
// listed modules. Each that is accepted leaves N.spv and N.wgsl in FOLDER, for
// test/damage/run to validate. After a crash, FOLDER/last.spv is the cause.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzzers/check.h"
#include "fuzzers/mutate.h"

enum { MOST_WORDS = 1 << 18, MOST_MODULES = 1 << 13, PATH_SIZE = 1024 };

static char paths[MOST_MODULES][PATH_SIZE];
static uint32_t words[MOST_WORDS];

static FILE *open_or_exit(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (!file) {
    perror(path);
    exit(2);
  }
  return file;
}

static void save(const char *folder, const char *name, const char *extension,
                 const void *bytes, size_t size) {
  char path[PATH_SIZE];
  (void)snprintf(path, sizeof path, "%s/%s.%s", folder, name, extension);
  FILE *file = open_or_exit(path, "wb");
  if (fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
    perror(path);
    exit(2);
  }
}

static size_t load_damaged(const char *path, uint64_t *state) {
  FILE *file = open_or_exit(path, "rb");
  size_t count = fread(words, sizeof *words, MOST_WORDS, file);
  (void)fclose(file);
  do {
    count = mutate_module(words, count, MOST_WORDS, state);
  } while (next_random(state) % 3 == 0);
  return count * sizeof *words;
}

int main(int count, char **arguments) {
  size_t modules = 0;
  while (count == 4 && modules < MOST_MODULES &&
         fgets(paths[modules], PATH_SIZE, stdin)) {
    paths[modules][strcspn(paths[modules], "\r\n")] = 0;
    modules++;
  }
  if (!modules) {
    (void)fputs("usage: damage SEED COUNT FOLDER < LIST\n", stderr);
    return 2;
  }
  uint64_t state = strtoull(arguments[1], NULL, 10);
  spirv2wgsl_options *options = permissive_options();
  for (unsigned long i = 0, total = strtoul(arguments[2], NULL, 10); i < total;
       i++) {
    size_t size = load_damaged(paths[next_random(&state) % modules], &state);
    save(arguments[3], "last", "spv", words, size);
    spirv2wgsl_result *result = spirv2wgsl_translate(words, size, options);
    const char *wgsl = spirv2wgsl_result_wgsl(result);
    if (wgsl) {
      char name[32];
      (void)snprintf(name, sizeof name, "%lu", i);
      save(arguments[3], name, "spv", words, size);
      save(arguments[3], name, "wgsl", wgsl, strlen(wgsl));
    }
    check_result(result);
  }
  spirv2wgsl_options_free(options);
  return 0;
}
