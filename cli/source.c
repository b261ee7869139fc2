#include "cli/source.h"

#include <stdlib.h>
#include <string.h>

#include "cli/code.h"
#include "cli/glslang_log.h"
#include "cli/includes.h"
#include "cli/interrupt.h"
#include "cli/sniff.h"

static void add_dependencies(Strings *dependencies, const Strings *paths) {
  for (size_t i = 0; i < paths->count; i++) {
    size_t known = 0;
    while (known < dependencies->count &&
           strcmp(dependencies->items[known], paths->items[i]) != 0) {
      known++;
    }
    if (known == dependencies->count) {
      cli_add_string(dependencies, cli_copy(paths->items[i]));
    }
  }
}

static Compilation prepare(const Shader *shader, const Settings *settings,
                           Includes *includes, Report *report) {
  *includes = (Includes){.folders = &settings->include_folders,
                         .name = shader->name,
                         .report = report};
  Compilation compilation = {.language = shader->language,
                             .stage = shader->source.stage,
                             .entry_point = shader->source.entry_point};
  char *preamble =
      cli_format("%s%s", settings->defines.size ? settings->defines.data : "",
                 shader->language == LANGUAGE_GLSL
                     ? "#extension GL_GOOGLE_include_directive : enable\n"
                     : "");
  cli_serve_source(includes, shader->text.data, preamble, &compilation);
  free(preamble);
  return compilation;
}

static void preprocess(Shader *shader, const Settings *settings) {
  Report repeated = {0}; // the compilation meets the same errors
  Includes includes;
  Compilation compilation = prepare(shader, settings, &includes, &repeated);
  Text output = {0};
  cli_run_preprocessor(&compilation, &output);
  // After an error it gives nothing, and the text itself must do.
  shader->code = cli_live_code(output.size ? output.data : shader->text.data);
  free(output.data);
  cli_free_includes(&includes);
  free(repeated.text.data);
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
                         Report *report) {
  Stage *stage = &shader->source.stage;
  Stage by_path = cli_stage_of_path(shader->name);
  bool may_have_pragma =
      !*stage && (!by_path || strstr(shader->text.data, "shader_stage"));
  if (may_have_pragma || shader->language == LANGUAGE_HLSL) {
    preprocess(shader, settings);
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

static bool compile(Shader *shader, const Settings *settings,
                    Strings *dependencies, Report *report) {
  Includes includes;
  Compilation compilation = prepare(shader, settings, &includes, report);
  Text log = {0};
  bool compiled = cli_run_glslang(&compilation, &shader->binary,
                                  &shader->declarations, &log);
  bool clean = !includes.stopped && cli_report_log(shader, log.data, report);
  if (clean && !compiled) {
    cli_error(report, CODE_INVALID, shader->name,
              "glslang cannot compile the shader");
  }
  add_dependencies(dependencies, &includes.paths);
  cli_free_includes(&includes);
  free(log.data);
  return compiled && clean;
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
  // glslang recurses once for each level of an expression, with no limit.
  Report last_words = {.style = report->style};
  cli_error(&last_words, CODE_OVER_LIMIT, shader->name,
            "glslang crashed; is an expression thousands of levels deep?");
  cli_guard_against_crash(last_words.text.data);
  bool ok = choose_stage(shader, settings, report) &&
            compile(shader, settings, dependencies, report);
  cli_guard_against_crash(NULL);
  free(last_words.text.data);
  return ok;
}
