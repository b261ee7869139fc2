#include "cli/source.h"

#include <stdlib.h>
#include <string.h>

#include "cli/ascii.h"
#include "cli/code.h"
#include "cli/glslang_log.h"
#include "cli/includes.h"
#include "cli/sniff.h"
#include "cli/source_limits.h"
#include "cli/threads.h"

const bool cli_has_glslang = true;

// Enough that few sources are preprocessed a second time for lack of stack.
enum { FIRST_TOKEN_ROOM = 1 << 14 };

// One call of glslang, on a thread of its own for the sake of its stack.
typedef struct {
  Shader *shader;
  Includes includes;
  Compilation compilation;
  Text output; // the preprocessor's code, or the compiler's log
  bool compiled;
} Run;

static void *preprocess_task(void *argument) {
  Run *run = argument;
  cli_run_preprocessor(&run->compilation, &run->output);
  return NULL;
}

static void *compile_task(void *argument) {
  Run *run = argument;
  run->compiled = cli_run_glslang(&run->compilation, &run->shader->binary,
                                  &run->shader->declarations, &run->output);
  return NULL;
}

// Returns false after an error. If the files hold more tokens than there is
// room for, the run is cut short with no error. It must be freed in any case.
static bool run_glslang(Run *run, Task task, Shader *shader,
                        const Settings *settings, size_t token_room,
                        Report *report) {
  *run = (Run){.shader = shader,
               .includes = {.folders = &settings->include_folders,
                            .name = shader->name,
                            .report = report,
                            .token_room = token_room},
               .compilation = {.language = shader->language,
                               .stage = shader->source.stage,
                               .entry_point = shader->source.entry_point}};
  char *preamble =
      cli_format("%s%s", settings->defines.size ? settings->defines.data : "",
                 shader->language == LANGUAGE_GLSL
                     ? "#extension GL_GOOGLE_include_directive : enable\n"
                     : "");
  cli_serve_source(&run->includes, shader->text.data, preamble,
                   &run->compilation);
  free(preamble);
  size_t stack_bytes = cli_stack_for_tokens(token_room);
  if (!run->includes.stopped && run->includes.token_count <= token_room &&
      !cli_run_on_stack(stack_bytes, task, run)) {
    return cli_error(report, CODE_OUT_OF_MEMORY, shader->name,
                     "cannot start a thread with the %zu MiB of stack that "
                     "glslang may need",
                     stack_bytes >> 20);
  }
  return !run->includes.stopped;
}

static void free_run(Run *run) {
  cli_free_includes(&run->includes);
  free(run->output.data);
}

// Sets the shader's code, and raises `*token_room` to what compiling it needs.
// Only the preprocessor finds the includes, so it starts over if they outgrow
// its own stack.
static bool preprocess(Shader *shader, const Settings *settings,
                       size_t *token_room, Report *report) {
  Run run;
  bool ok;
  while ((ok = run_glslang(&run, preprocess_task, shader, settings, *token_room,
                           report)) &&
         run.includes.token_count > *token_room) {
    *token_room += run.includes.token_count;
    free_run(&run);
  }
  size_t expanded_count = 0;
  ok = ok &&
       cli_measure_code(shader->name, run.output.data, &expanded_count, report);
  if (ok) {
    *token_room = expanded_count > *token_room ? expanded_count : *token_room;
    free(shader->code);
    // If an error left nothing, the text itself must do.
    shader->code =
        cli_live_code(run.output.size ? run.output.data : shader->text.data);
  }
  free_run(&run);
  return ok;
}

static bool report_missing_stage(const Shader *shader, Report *report) {
  const char *fix = cli_guess_stage_option(shader->code);
  const char *text = "the file's name does not tell its stage; pass "
                     "-fshader-stage=vertex, fragment or compute";
  cli_report(report, &(Message){.code = CODE_NEEDS_OPTION,
                                .text = text,
                                .input = shader->name,
                                .fix = &fix,
                                .fix_count = 1,
                                .is_guess = true});
  return false;
}

// As in glslc, only a pragma that the preprocessor lets through counts.
static bool choose_stage(Shader *shader, const Settings *settings,
                         size_t *token_room, Report *report) {
  Stage *stage = &shader->source.stage;
  Stage by_path = cli_stage_of_path(shader->name);
  bool may_have_pragma =
      !*stage && (!by_path || strstr(shader->text.data, "shader_stage"));
  if (may_have_pragma && !preprocess(shader, settings, token_room, report)) {
    return false;
  }
  *stage = may_have_pragma ? cli_stage_of_code(shader->code) : *stage;
  *stage = *stage ? *stage : by_path;
  if (*stage == STAGE_UNKNOWN) {
    return report_missing_stage(shader, report);
  }
  return *stage != STAGE_NOT_IN_WEBGPU ||
         cli_error(report, CODE_IMPOSSIBLE, shader->name,
                   "WebGPU has only vertex, fragment and compute stages");
}

static bool compile(Shader *shader, const Settings *settings, size_t token_room,
                    Strings *dependencies, Report *report) {
  Run run;
  bool ok =
      run_glslang(&run, compile_task, shader, settings, token_room, report) &&
      cli_report_log(shader, run.output.data, report) &&
      (run.compiled || cli_error(report, CODE_INVALID, shader->name,
                                 "glslang cannot compile the shader"));
  for (size_t i = 0; i < run.includes.paths.count; i++) {
    cli_add_distinct(dependencies, run.includes.paths.items[i]);
    cli_add_string(&shader->files, cli_copy(run.includes.paths.items[i]));
  }
  if (ok) {
    cli_decode_strings(&shader->binary);
  }
  free_run(&run);
  return ok;
}

bool cli_compile_source(Shader *shader, const Settings *settings,
                        Strings *dependencies, Report *report) {
  if (shader->language == LANGUAGE_GLSL) {
    shader->source.entry_point = "main";
  } else if (!cli_glslang_has_hlsl()) {
    return cli_error(report, CODE_IMPOSSIBLE, shader->name,
                     "HLSL is not supported: the glslang built in (%s) has no "
                     "HLSL front end; compile the shader with 'dxc -spirv', "
                     "and pass the SPIR-V",
                     cli_glslang_version());
  }
  // The stage defines a macro, so only with it is the code the compiler's.
  size_t token_room = FIRST_TOKEN_ROOM;
  return choose_stage(shader, settings, &token_room, report) &&
         preprocess(shader, settings, &token_room, report) &&
         compile(shader, settings, token_room, dependencies, report);
}
