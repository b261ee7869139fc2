#include "cli/job.h"

#include <stdlib.h>
#include <string.h>

#include "cli/depfile.h"
#include "cli/hlsl.h"
#include "cli/plan.h"
#include "cli/source_map.h"

static const char *(*const product_of[])(const spirv2wgsl_result *) = {
    [PRODUCT_WGSL] = spirv2wgsl_result_wgsl,
    [PRODUCT_REFLECTION] = spirv2wgsl_result_reflection_json,
    [PRODUCT_AST] = spirv2wgsl_result_ast,
    [PRODUCT_SOURCE_MAP] = spirv2wgsl_result_source_map,
};

static spirv2wgsl_result *translate(const Job *job) {
  const spirv2wgsl_options *options = job->settings->options;
  if (!job->settings->link) {
    const Text *binary = &job->shaders[0].binary;
    return spirv2wgsl_translate(binary->data, binary->size, options);
  }
  spirv2wgsl_input *stages = cli_allocate(job->count, sizeof *stages);
  for (size_t i = 0; i < job->count; i++) {
    const Shader *shader = &job->shaders[i];
    stages[i] = (spirv2wgsl_input){shader->binary.data, shader->binary.size,
                                   shader->name};
  }
  spirv2wgsl_result *result = spirv2wgsl_link(stages, job->count, options);
  free(stages);
  return result;
}

static void add_output(Job *job, const Input *input, Product product,
                       const char *text) {
  char *path = cli_output_path(job->settings, input, product);
  if (product == PRODUCT_SOURCE_MAP) {
    char *map = cli_place_source_map(text, path, job->shaders, job->count);
    cli_add_string(&job->maps, map);
    text = map;
  }
  job->outputs = cli_grow(job->outputs, job->output_count, sizeof(Output));
  job->outputs[job->output_count++] = (Output){path, text};
}

static void add_products(Job *job, const spirv2wgsl_result *result) {
  bool split = job->settings->split_stages;
  for (size_t i = 0; i < (split ? job->count : 1); i++) {
    const spirv2wgsl_result *part =
        split ? spirv2wgsl_result_stage(result, i) : result;
    for (Product product = 0; product < COUNT_OF(product_of); product++) {
      if (job->settings->wanted[product]) {
        add_output(job, &job->inputs[i], product, product_of[product](part));
      }
    }
  }
}

static bool is_shader_path(const Job *job, const char *path) {
  for (size_t i = 0; i < job->count; i++) {
    if (strcmp(job->shaders[i].name, path) == 0) {
      return true;
    }
  }
  return false;
}

static bool add_depfile(Job *job, const Strings *outputs, Text *rule) {
  char *target = (char *)job->settings->depfile_target;
  const Strings *files = job->prerequisites;
  bool ok = cli_append_rule(rule, target ? &(Strings){&target, 1} : outputs,
                            files, job->report);
  for (size_t i = 0; ok && job->settings->phony_includes && i < files->count;
       i++) {
    ok = is_shader_path(job, files->items[i]) ||
         cli_append_empty_rule(rule, files->items[i], job->report);
  }
  add_output(job, job->inputs, PRODUCT_DEPFILE, rule->data);
  return ok;
}

// Covers every job's inputs, and what this one included.
static bool is_input(const Job *job, const char *path) {
  FileStatus status;
  if (cli_is_standard_stream(path) || cli_path_status(path, &status) != 0 ||
      !status.is_regular) {
    return false;
  }
  const Inputs *all = job->all_inputs;
  bool found = all->ids && bsearch(&status.id, all->ids, all->id_count,
                                   sizeof status.id, cli_compare_file_ids);
  for (size_t i = 0; !found && i < job->dependencies.count; i++) {
    found = cli_is_same_file(path, job->dependencies.items[i]);
  }
  return found;
}

static void write_files(Job *job, const Strings *targets) {
  Text rule = {0};
  bool ok = !job->settings->wanted[PRODUCT_DEPFILE] ||
            add_depfile(job, targets, &rule);
  for (size_t i = 0; ok && i < job->output_count; i++) {
    const char *path = job->outputs[i].path;
    ok = !is_input(job, path) ||
         cli_error(job->report, CODE_USAGE, path,
                   "an output would overwrite this input");
  }
  if (ok) {
    cli_write_outputs(job->outputs, job->output_count,
                      job->settings->out_dir != NULL, job->report);
  }
  for (size_t i = 0; i < job->output_count; i++) {
    free(job->outputs[i].path);
  }
  free(job->outputs);
  cli_free_strings(&job->maps);
  free(rule.data);
}

static void write_result(Job *job, const spirv2wgsl_result *result) {
  add_products(job, result);
  Strings targets = {0};
  for (size_t i = 0; i < job->output_count; i++) {
    cli_add_string(&targets, cli_copy(job->outputs[i].path));
  }
  write_files(job, &targets);
  cli_free_strings(&targets);
}

void cli_write_depfile(Job *job, const Strings *targets) {
  const char *path = job->settings->depfile;
  for (size_t i = 0; i < targets->count; i++) {
    if (cli_is_same_file(path, targets->items[i])) {
      cli_error(job->report, CODE_USAGE, path,
                "two outputs would be written to this file");
      return;
    }
  }
  write_files(job, targets);
}

static bool has_hlsl(const Job *job) {
  for (size_t i = 0; i < job->count; i++) {
    if (job->shaders[i].language == LANGUAGE_HLSL) {
      return true;
    }
  }
  return false;
}

static void report_diagnostic(Job *job,
                              const spirv2wgsl_diagnostic *diagnostic) {
  const Shader *shader = &job->shaders[diagnostic->input];
  if (job->unmatched && diagnostic->option) {
    Report warning = {.style = job->report->style};
    // The input is of interest only as the owner of a suggested name.
    Shader nameless = {0};
    cli_report_diagnostic(diagnostic->distance == UINT32_MAX ? &nameless
                                                             : shader,
                          diagnostic, &warning);
    cli_add_unmatched(job->unmatched, diagnostic->option, diagnostic->distance,
                      warning.text);
  } else {
    cli_report_diagnostic(shader, diagnostic, job->report);
  }
}

static void report_hlsl_options(Job *job) {
  const Strings *options = &job->settings->hlsl_options;
  for (size_t i = 0; i < options->count; i++) {
    char *text = cli_format("%s has no effect: it is for HLSL source, and no "
                            "input is HLSL",
                            options->items[i]);
    report_diagnostic(job, &(spirv2wgsl_diagnostic){.code = "unmatched-option",
                                                    .message = text,
                                                    .option = options->items[i],
                                                    .distance = UINT32_MAX});
    free(text);
  }
}

static void report_result(Job *job, const spirv2wgsl_result *result) {
  const spirv2wgsl_diagnostic *diagnostic;
  for (size_t i = 0; (diagnostic = spirv2wgsl_result_diagnostic(result, i));
       i++) {
    report_diagnostic(job, diagnostic);
  }
  spirv2wgsl_status status = spirv2wgsl_result_status(result);
  // After any other refusal the library has not seen the whole shader.
  bool is_judged = status == SPIRV2WGSL_OK || status == SPIRV2WGSL_NEEDS_OPTION;
  if (is_judged && !has_hlsl(job)) {
    report_hlsl_options(job);
  }
  if (job->unmatched) {
    job->unmatched->is_judged = is_judged;
  }
}

void cli_finish_job(Job *job, spirv2wgsl_result *result) {
  report_result(job, result);
  if (spirv2wgsl_result_status(result) == SPIRV2WGSL_OK) {
    write_result(job, result);
  } else if (job->report->status == STATUS_DONE) {
    job->report->status = STATUS_REFUSED; // whatever the diagnostics said
  }
  spirv2wgsl_result_free(result);
}

size_t cli_job_count(const Settings *settings, const Inputs *inputs) {
  return settings->link ? 1 : inputs->count;
}

void cli_run_job(const Settings *settings, const Inputs *inputs, size_t index,
                 Report *report, Unmatched *unmatched) {
  Job job = {
      .settings = settings,
      .all_inputs = inputs,
      .report = report,
      .unmatched = cli_job_count(settings, inputs) > 1 ? unmatched : NULL,
      .inputs = &inputs->items[index],
      .count = settings->link ? inputs->count : 1,
  };
  job.prerequisites = &job.dependencies;
  job.shaders = cli_allocate(job.count, sizeof *job.shaders);
  Strings paths = {0};
  bool loaded = true;
  for (size_t i = 0; i < job.count; i++) {
    cli_add_string(&paths, cli_input_path(settings, &job.inputs[i]));
    loaded &=
        cli_load_shader(&job.shaders[i], settings, paths.items[i],
                        cli_source_options(settings, job.inputs[i].argument),
                        &job.dependencies, report);
  }
  if (loaded && (!has_hlsl(&job) ||
                 cli_finish_hlsl(job.shaders, job.count, settings, report))) {
    cli_finish_job(&job, translate(&job));
  }
  for (size_t i = 0; i < job.count; i++) {
    cli_free_shader(&job.shaders[i]);
  }
  free(job.shaders);
  cli_free_strings(&paths);
  cli_free_strings(&job.dependencies);
}
