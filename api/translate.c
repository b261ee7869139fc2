// Runs the pipeline, and makes the result that owns its outputs.
#include "api/translate.h"

#include <stdlib.h>

#include "api/options.h"
#include "api/passes.h"
#include "api/survey.h"
#include "ast/settings.h"
#include "inspector/inspect.h"

#include "writer/write.h"

enum { ARENA_BYTES_PER_BYTE = 9 };

const spirv2wgsl_result no_result = {
    .diagnostics = {.items = &out_of_memory, .count = 1}};

const char *spirv2wgsl_version(void) { return SPIRV2WGSL_VERSION; }

static void write_positions(Module *module, MarkList *marks,
                            spirv2wgsl_result *result) {
  SourceLines lines = {0};
  list_lines(module->context, module->binaries, module->binary_count, &lines);
  if (module->options->line_comments) {
    add_line_comments(&result->wgsl, marks, &lines, module->options->minify);
  }
  if (module->options->emit & EMIT_SOURCE_MAP) {
    write_source_map(&result->wgsl, marks, &lines, &result->source_map);
    text_finish(&result->source_map);
  }
}

static void write_outputs(Module *module, uint32_t input,
                          spirv2wgsl_result *result) {
  uint32_t emit = emitted(module->options);
  const Program *program = run_output_passes(module, input);
  result->wgsl.context = result->ast.context = result->json.context =
      result->source_map.context = module->context;
  // Printing finds what nests too deep, whichever output is wanted.
  if (!module->options->dump_after) {
    MarkList marks = {0};
    bool wants_positions =
        emit & EMIT_SOURCE_MAP || module->options->line_comments;
    write_wgsl(program, &result->wgsl, wants_positions ? &marks : NULL);
    if (wants_positions) {
      write_positions(module, &marks, result);
    }
    text_finish(&result->wgsl);
  }
  if (!(emit & EMIT_WGSL)) {
    free(result->wgsl.data);
    result->wgsl = (Text){0};
  }
  if (emit & EMIT_AST) {
    write_ast(program, &result->ast);
    text_finish(&result->ast);
  }
  if (emit & EMIT_REFLECTION) {
    result->reflection = inspect(program, &result->json);
    write_reflection(result->reflection, &result->json);
    text_finish(&result->json);
  }
}

static void translate(Module *module, Binary *binaries, const Request *request,
                      spirv2wgsl_result *result) {
  size_t count = request->count;
  if (module->options->lists_passes) {
    result->ast.context = module->context;
    list_passes(&result->ast);
    text_finish(&result->ast);
    return;
  }
  if (!count || count > LIMIT_LINKED_INPUTS) {
    fail(module->context, count ? FAIL_LIMIT : FAIL_INVALID,
         "linking takes 1 to %d inputs", LIMIT_LINKED_INPUTS);
  }
  module->binaries = binaries;
  module->binary_count = (uint32_t)count;
  run_module_passes(module);
  // What was skipped may hold what an option names.
  if (!module->context->problems->has_impossible &&
      !module->options->dump_after) {
    report_unmatched_settings(module);
  }
  for (const Refusal *each = request->refusals; each; each = each->next) {
    module->context->word = each->word;
    report_error(module->context, each->failure, "%s", each->message);
  }
  if (module->context->problems->error_count) {
    return;
  }
  if (request->survey) {
    result->json.context = module->context;
    take_survey(run_output_passes(module, NO_INDEX), &result->json,
                request->survey);
    return;
  }
  if (!module->is_linked || !module->options->split_stages ||
      module->options->dump_after) {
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
  free(result->source_map.data);
  *result = (spirv2wgsl_result){.diagnostics = result->diagnostics};
}

// Holds nothing but the setjmp, so no local is left indeterminate by the jump.
static bool try_translate(Module *module, Binary *binaries,
                          const Request *request, spirv2wgsl_result *result) {
  if (setjmp(*module->context->escape)) {
    return false;
  }
  translate(module, binaries, request, result);
  return true;
}

// Returns the failure that ended the translation early, if one did.
static Failure attempt(const Request *request, Module module,
                       spirv2wgsl_result *result) {
  const spirv2wgsl_input *inputs = request->inputs;
  jmp_buf escape;
  Problems problems = {0};
  Context context = {.escape = &escape, .problems = &problems};
  module.context = module.types.context = &context;
  Binary binaries[LIMIT_LINKED_INPUTS] = {0};
  for (size_t i = 0; i < request->count && i < LIMIT_LINKED_INPUTS; i++) {
    binaries[i] = (Binary){.bytes = inputs[i].bytes,
                           .size = inputs[i].bytes ? inputs[i].size : 0};
    context.expected += binaries[i].size <= SPIRV2WGSL_MAX_INPUT_BYTES
                            ? binaries[i].size * ARENA_BYTES_PER_BYTE
                            : 0;
  }
  if (try_translate(&module, binaries, request, result)) {
    context.failure = FAIL_NONE;
  }
  result->diagnostics = make_diagnostics(&context, binaries);
  if (spirv2wgsl_result_status(result) != SPIRV2WGSL_OK) {
    free_outputs(result);
  } else if (emitted(module.options) & EMIT_REFLECTION) {
    result->arena = context.chunks;
    context.chunks = NULL;
  }
  arena_release(context.scratch_chunks);
  arena_release(context.chunks);
  return context.failure;
}

spirv2wgsl_result *run_request(const Request *request) {
  spirv2wgsl_result *result = calloc(1, sizeof *result);
  if (!result) {
    return (spirv2wgsl_result *)&no_result;
  }
  Target target = make_target(request->options);
  Module module = {.options = request->options,
                   .target = &target,
                   .layout = request->layout,
                   .is_linked = request->is_linked};
  // Getting past an instruction takes a setjmp for each, so only a module that
  // is known to need it is read that way.
  if (attempt(request, module, result) == FAIL_IMPOSSIBLE) {
    arena_release(result->diagnostics.arena);
    module.skips_impossible = true;
    attempt(request, module, result);
  }
  return result;
}

spirv2wgsl_result *spirv2wgsl_translate(const void *bytes, size_t size,
                                        const spirv2wgsl_options *options) {
  return run_request(
      &(Request){.inputs = &(spirv2wgsl_input){bytes, size, NULL},
                 .count = 1,
                 .options = parsed_options(options)});
}

spirv2wgsl_result *spirv2wgsl_link(const spirv2wgsl_input *inputs, size_t count,
                                   const spirv2wgsl_options *options) {
  return run_request(&(Request){.inputs = inputs,
                                .count = inputs ? count : 0,
                                .options = parsed_options(options),
                                .is_linked = true});
}

void spirv2wgsl_result_free(spirv2wgsl_result *result) {
  if (result && result != &no_result) {

    arena_release(result->arena);
    arena_release(result->diagnostics.arena);
    free_outputs(result);
    free(result);
  }
}

spirv2wgsl_status spirv2wgsl_result_status(const spirv2wgsl_result *result) {
  return result->diagnostics.count ? result->diagnostics.items[0].status
                                   : SPIRV2WGSL_OK;
}

const spirv2wgsl_diagnostic *
spirv2wgsl_result_diagnostic(const spirv2wgsl_result *result, size_t index) {
  return index < result->diagnostics.count ? &result->diagnostics.items[index]
                                           : NULL;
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

const char *spirv2wgsl_result_source_map(const spirv2wgsl_result *result) {
  return result->source_map.data;
}

const spirv2wgsl_reflection *
spirv2wgsl_result_reflection(const spirv2wgsl_result *result) {
  return result->reflection;
}

const spirv2wgsl_result *
spirv2wgsl_result_stage(const spirv2wgsl_result *result, size_t input) {
  return input < result->stage_count ? &result->stages[input] : NULL;
}
