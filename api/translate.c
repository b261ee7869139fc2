// The pipeline, and the result that owns what it makes.
#include <stdlib.h>

#include "api/options.h"
#include "inspector/inspect.h"
#include "lower/lower.h"
#include "reader/read.h"
#include "writer/write.h"

enum { ARENA_BYTES_PER_BYTE = 9 };

typedef struct Refusal {
  spirv2wgsl_diagnostic diagnostic;
  char message[sizeof((Context *)0)->message];
  Location location;
} Refusal;

struct spirv2wgsl_result {
  const spirv2wgsl_diagnostic *diagnostic; // NULL unless refused
  Refusal *refusal;
  Text wgsl, ast, json;
  const spirv2wgsl_reflection *reflection;
  struct Chunk *arena; // kept only for the reflection
  size_t arena_size;
  spirv2wgsl_result *stages;
  size_t stage_count;
};

static const spirv2wgsl_diagnostic no_memory = {.status =
                                                    SPIRV2WGSL_OUT_OF_MEMORY,
                                                .code = "out-of-memory",
                                                .message = "out of memory"};
static const spirv2wgsl_result no_result = {.diagnostic = &no_memory};

const char *spirv2wgsl_version(void) { return SPIRV2WGSL_VERSION; }

static void free_text(Text *text) {
  free(text->data);
  *text = (Text){0};
}

static void write_outputs(Module *module, uint32_t input,
                          spirv2wgsl_result *result) {
  uint32_t emit = module->options->emit;
  Program program;
  result->wgsl.context = result->ast.context = result->json.context =
      module->context;
  find_program(module, input, &program);
  write_wgsl(&program, &result->wgsl);
  text_finish(&result->wgsl);
  if (!(emit & EMIT_WGSL)) {
    free_text(&result->wgsl);
  }
  if (emit & EMIT_AST) {
    write_ast(&program, &result->ast);
    text_finish(&result->ast);
  }
  if (emit & EMIT_REFLECTION) {
    result->reflection = inspect(&program, &result->json);
    write_reflection(result->reflection, &result->json);
    text_finish(&result->json);
  }
}

static void translate(Module *module, Binary *binaries, size_t count,
                      spirv2wgsl_result *result) {
  if (!count || count > LIMIT_LINKED_INPUTS) {
    fail(module->context, count ? FAIL_LIMIT : FAIL_INVALID,
         "linking takes 1 to %d inputs", LIMIT_LINKED_INPUTS);
  }
  read_module(module, binaries, (uint32_t)count);
  lower_module(module);
  if (!module->is_linked || !module->options->split_stages) {
    write_outputs(module, NO_INDEX, result);
    return;
  }
  result->stages = calloc(count, sizeof *result->stages);
  if (!result->stages) {
    fail(module->context, FAIL_MEMORY, "out of memory");
  }
  result->stage_count = count;
  for (uint32_t i = 0; i < count; i++) {
    write_outputs(module, i, &result->stages[i]);
  }
}

static void free_outputs(spirv2wgsl_result *result) {
  for (size_t i = 0; i < result->stage_count; i++) {
    free_outputs(&result->stages[i]);
  }
  free(result->stages);
  free(result->wgsl.data);
  free(result->ast.data);
  free(result->json.data);
  *result = (spirv2wgsl_result){0};
}

static const char *or_null(const char *text) { return *text ? text : NULL; }

static void refuse(const Context *context, const Binary *binaries,
                   spirv2wgsl_result *result) {
  static const char *const codes[] = {NULL, "invalid-input", "impossible",
                                      "needs-option", "over-limit"};
  free_outputs(result);
  Refusal *refusal = result->refusal =
      context->failure == FAIL_MEMORY ? NULL : calloc(1, sizeof *refusal);
  result->diagnostic = refusal ? &refusal->diagnostic : &no_memory;
  if (!refusal) {
    return;
  }
  size_t input = 0;
  while (input + 1 < LIMIT_LINKED_INPUTS && binaries[input + 1].first_word &&
         binaries[input + 1].first_word <= context->word) {
    input++;
  }
  uint32_t word = context->word - binaries[input].first_word;
  Location *location = &refusal->location;
  locate_instruction(&binaries[input], word, location);
  memcpy(refusal->message, context->message, strlen(context->message) + 1);
  make_printable(refusal->message);
  refusal->diagnostic =
      (spirv2wgsl_diagnostic){.status = (spirv2wgsl_status)context->failure,
                              .code = codes[context->failure],
                              .message = refusal->message,
                              .input = input,
                              .word = word,
                              .function = or_null(location->function),
                              .variable = or_null(location->variable),
                              .file = or_null(location->file),
                              .line = location->line,
                              .column = location->column};
}

// Holds nothing but the setjmp, so no local is left indeterminate by the jump.
static bool try_translate(Module *module, Binary *binaries, size_t count,
                          spirv2wgsl_result *result) {
  if (setjmp(module->context->escape)) {
    return false;
  }
  translate(module, binaries, count, result);
  return true;
}

static spirv2wgsl_result *run(const spirv2wgsl_input *inputs, size_t count,
                              const spirv2wgsl_options *options,
                              bool is_linked) {
  spirv2wgsl_result *result = calloc(1, sizeof *result);
  if (!result) {
    return (spirv2wgsl_result *)&no_result;
  }
  Context context = {0};
  Module module = {.context = &context,
                   .options = options ? &options->parsed : &default_options,
                   .types.context = &context,
                   .is_linked = is_linked};
  Binary binaries[LIMIT_LINKED_INPUTS] = {0};
  for (size_t i = 0; i < count && i < LIMIT_LINKED_INPUTS; i++) {
    binaries[i] = (Binary){.bytes = inputs[i].bytes,
                           .size = inputs[i].bytes ? inputs[i].size : 0};
    context.expected += binaries[i].size <= SPIRV2WGSL_MAX_INPUT_BYTES
                            ? binaries[i].size * ARENA_BYTES_PER_BYTE
                            : 0;
  }
  if (!try_translate(&module, binaries, count, result)) {
    refuse(&context, binaries, result);
  } else if (module.options->emit & EMIT_REFLECTION) {
    result->arena = context.chunks;
    context.chunks = NULL;
  }
  result->arena_size = context.allocated;
  arena_release(context.chunks);
  return result;
}

spirv2wgsl_result *spirv2wgsl_translate(const void *bytes, size_t size,
                                        const spirv2wgsl_options *options) {
  return run(&(spirv2wgsl_input){bytes, size, NULL}, 1, options, false);
}

spirv2wgsl_result *spirv2wgsl_link(const spirv2wgsl_input *inputs, size_t count,
                                   const spirv2wgsl_options *options) {
  return run(inputs, inputs ? count : 0, options, true);
}

void spirv2wgsl_result_free(spirv2wgsl_result *result) {
  if (result && result != &no_result) {
    size_t arena_size = result->arena_size;
    arena_release(result->arena);
    free(result->refusal);
    free_outputs(result);
    free(result);
    keep_pages(arena_size);
  }
}

spirv2wgsl_status spirv2wgsl_result_status(const spirv2wgsl_result *result) {
  return result->diagnostic ? result->diagnostic->status : SPIRV2WGSL_OK;
}

const spirv2wgsl_diagnostic *
spirv2wgsl_result_diagnostic(const spirv2wgsl_result *result, size_t index) {
  return index ? NULL : result->diagnostic;
}

const char *spirv2wgsl_result_wgsl(const spirv2wgsl_result *result) {
  return result->wgsl.data;
}

const char *spirv2wgsl_result_ast(const spirv2wgsl_result *result) {
  return result->ast.data;
}

const char *spirv2wgsl_result_reflection_json(const spirv2wgsl_result *result) {
  return result->json.data;
}

const spirv2wgsl_reflection *
spirv2wgsl_result_reflection(const spirv2wgsl_result *result) {
  return result->reflection;
}

const spirv2wgsl_result *
spirv2wgsl_result_stage(const spirv2wgsl_result *result, size_t input) {
  return input < result->stage_count ? &result->stages[input] : NULL;
}
