// Options, and their effect on translating and linking. An input is one or two
// modules, of which the second starts at the next magic number, and then, in
// its last 256 bytes, lines of `name value`. A line `project` makes a project
// of them.
#include <string.h>

#include "fuzzers/check.h"
#include "fuzzers/mutate.h"

enum { TEXT_SIZE = 256 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                               unsigned seed);

static const char *const examples[] = {"flip-y",
                                       "minify",
                                       "project",
                                       "no-optimize",
                                       "skip-pass simplify",
                                       "skip-pass peephole,phis",
                                       "dump-after read",
                                       "dump-after exits",
                                       "dump-after expressions",
                                       "split-stages",
                                       "emit ast,reflection",
                                       "emit wgsl,source-map",
                                       "emit source-map",
                                       "line-comments",
                                       "entry-point main",
                                       "allow point-size,doubles,min-lod",
                                       "samples 4",
                                       "bind a_sampler=0:3",
                                       "texture a=depth",
                                       "constant 0=3",
                                       "constant 1=-2.5e3",
                                       "constant 0=true",
                                       "array-size 0:1=3",
                                       "array-size 0:2=20",
                                       "storage-format 0:1=rgba8unorm",
                                       "storage-format 0:0=r16sint",
                                       "texture 0:1=depth",
                                       "texture 0:2=unfilterable,2d",
                                       "sampler-bindings 2n",
                                       "sampler-bindings 2n+1",
                                       "sampler-bindings tint",
                                       "sampler-bindings +1",
                                       "bind 0:1=0:0",
                                       "bind 0:1[2].sampler=3:999",
                                       "bind ubo=1:1",
                                       "push-constants immediate",
                                       "push-constants storage:0:1",
                                       "draw-parameters zero",
                                       "draw-parameters 0:0",
                                       "sampler-mapping 0,1:1,1 0,2:1,2",
                                       "allow-non-uniform-derivatives"};

// Changes only the text: adds a working line, or lets libFuzzer damage it.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                               unsigned seed) {
  if (size < TEXT_SIZE || size > capacity) {
    return LLVMFuzzerMutate(data, size, capacity);
  }
  uint64_t state = seed;
  uint8_t *text = data + size - TEXT_SIZE;
  if (next_random(&state) % 2) {
    LLVMFuzzerMutate(text, TEXT_SIZE / 2, TEXT_SIZE / 2);
    return size;
  }
  const char *line =
      examples[next_random(&state) % (sizeof examples / sizeof *examples)];
  size_t length = strlen(line) + 1;
  memmove(text + length, text, TEXT_SIZE - length);
  memcpy(text, line, length);
  text[length - 1] = '\n';
  return size;
}

static void set_options(spirv2wgsl_options *options, char *line) {
  while (*line) {
    char *end = line + strcspn(line, "\n"), *next = end + (*end != 0);
    *end = 0;
    char *value = strchr(line, ' ');
    if (value) {
      *value++ = 0;
    }
    spirv2wgsl_options_set(options, line, value);
    line = next;
  }
}

// The modules alone and together, with sets that meet under one name.
static void check_project(const spirv2wgsl_input *inputs, size_t count,
                          const spirv2wgsl_options *options) {
  static const char *const sets[] = {"a", "a", "b", "c", "b", "d"};
  const spirv2wgsl_pipeline pipelines[] = {
      {"first", inputs, 1, sets, 6, options},
      {"last", inputs + count - 1, 1, sets + 1, 5, NULL},
      {"all", inputs, count, sets, count == 2 ? 6 : 0, options}};
  spirv2wgsl_project *project = spirv2wgsl_project_create(pipelines, 3);
  spirv2wgsl_project_set(project, "a", 0, "dynamic", "true");
  spirv2wgsl_project_set(project, "b", 1, "texture", "unfilterable");
  spirv2wgsl_project_plan(project);
  for (size_t i = 0; i < 3; i++) {
    check_result(spirv2wgsl_project_link(project, i));
  }
  spirv2wgsl_project_free(project);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char text[TEXT_SIZE + 1] = {0};
  size_t modules = size > TEXT_SIZE ? size - TEXT_SIZE : 0, split = 4;
  memcpy(text, data + modules, size - modules);
  bool is_project = strstr(text, "project\n");
  spirv2wgsl_options *options = spirv2wgsl_options_create();
  spirv2wgsl_options_set(options, "emit", "wgsl,reflection,ast");
  spirv2wgsl_options_set(options, "verify", NULL);
  set_options(options, text);
  while (split + 4 <= modules && memcmp(data, data + split, 4) != 0) {
    split += 4;
  }
  if (is_project) {
    size_t first = split + 4 <= modules ? split : modules;
    const spirv2wgsl_input inputs[] = {{data, first, NULL},
                                       {data + first, modules - first, NULL}};
    check_project(inputs, first < modules ? 2 : 1, options);
  } else if (split + 4 <= modules) {
    const spirv2wgsl_input inputs[] = {{data, split, NULL},
                                       {data + split, modules - split, NULL}};
    check_result(spirv2wgsl_link(inputs, 2, options));
  } else {
    check_result(spirv2wgsl_translate(data, modules, options));
  }
  spirv2wgsl_options_free(options);
  return 0;
}
