// The public calls of a project.
#include "api/project.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/options.h"

// Returns false if memory ran out.
static bool try_step(Project *project, void (*step)(Project *, const void *),
                     const void *argument) {
  jmp_buf escape;
  project->context.escape = &escape;
  if (setjmp(escape)) {
    project->context.escape = NULL;
    return false;
  }
  step(project, argument);
  project->context.escape = NULL;
  return true;
}

static void name_sets(Project *project, Pipeline *pipeline) {
  const spirv2wgsl_pipeline *given = pipeline->given;
  PipelineLayout *layout = &pipeline->layout;
  layout->set_count = given->set_count && given->set_count < LIMIT_SETS
                          ? (uint32_t)given->set_count
                          : LIMIT_SETS;
  layout->sets = NEW_ARRAY(&project->context, SharedSet *, layout->set_count);
  for (uint32_t i = 0; i < layout->set_count; i++) {
    if (!given->set_count) {
      layout->sets[i] =
          NEW(&project->context, SharedSet); // place_pipeline names it
    } else if (given->sets[i]) {
      layout->sets[i] = set_named(project, given->sets[i]);
    }
  }
}

static void add_pipelines(Project *project, const void *argument) {
  const spirv2wgsl_pipeline *given = argument;
  project->pipelines = NEW_ARRAY(&project->context, Pipeline, project->count);
  for (size_t i = 0; i < project->count; i++) {
    Pipeline *pipeline = &project->pipelines[i];
    pipeline->given = &given[i];
    pipeline->options = parsed_options(given[i].options);
    name_sets(project, pipeline);
  }
}

spirv2wgsl_project *
spirv2wgsl_project_create(const spirv2wgsl_pipeline *pipelines, size_t count) {
  Project *project = calloc(1, sizeof *project);
  if (!project) {
    return NULL;
  }
  project->context.problems = &project->problems;
  project->count = count;
  if (!try_step(project, add_pipelines, pipelines)) {
    spirv2wgsl_project_free(project);
    return NULL;
  }
  return project;
}

void spirv2wgsl_project_free(spirv2wgsl_project *project) {
  if (!project) {
    return;
  }
  for (size_t i = 0; project->pipelines && i < project->count; i++) {
    free(project->pipelines[i].survey.uses);
  }
  arena_release(project->result.diagnostics.arena);
  arena_release(project->context.chunks);
  free(project);
}

typedef struct Fact {
  const char *set;
  uint32_t binding;
  const Setting *setting; // NULL for "dynamic"
  bool is_dynamic;
} Fact;

static void add_fact(Project *project, const void *argument) {
  const Fact *fact = argument;
  Binding *binding =
      binding_of(project, set_named(project, fact->set), fact->binding, NULL);
  binding->is_stated = true;
  if (!fact->setting) {
    binding->facts.is_dynamic = fact->is_dynamic;
  } else if (fact->setting->kind == SETTING_TEXTURE) {
    binding->facts.texture |= fact->setting->value;
  } else {
    *(fact->setting->kind == SETTING_ARRAY_SIZE ? &binding->facts.array_size
                                                : &binding->facts.format) =
        fact->setting->value;
  }
}

const char *spirv2wgsl_project_set(spirv2wgsl_project *project, const char *set,
                                   uint32_t binding, const char *name,
                                   const char *value) {
  uint32_t kind = word_index("dynamic texture storage-format array-size", name,
                             (uint32_t)strlen(name));
  value = value ? value : "true";
  if (kind == NO_INDEX || project->is_planned) {
    return project->is_planned
               ? "the project has been planned"
               : "expected dynamic, texture, storage-format or array-size";
  }
  Fact fact = {set, binding, NULL, strcmp(value, "true") == 0};
  if (!kind && !fact.is_dynamic && strcmp(value, "false") != 0) {
    return "expected true or false";
  }
  char spelled[128];
  if (snprintf(spelled, sizeof spelled, "0:0=%s", value) >=
      (int)sizeof spelled) {
    return "the value is too long";
  }
  spirv2wgsl_options options = {default_options};
  const char *complaint =
      kind ? spirv2wgsl_options_set(&options, name, spelled) : NULL;
  fact.setting = options.parsed.settings;
  if (!complaint && !try_step(project, add_fact, &fact)) {
    complaint = "out of memory";
  }
  free(options.parsed.settings);
  // The option's own sentence asks for a slot, which a fact does not have.
  static const char *const expected[] = {
      NULL,
      "expected depth, unfilterable, linear, 2d, one-level, buffer or layers",
      "expected a WGSL texel format, such as rgba8unorm",
      "expected a number above 0"};
  return complaint && strcmp(complaint, "out of memory") != 0 ? expected[kind]
                                                              : complaint;
}

static Request request_for(const Pipeline *pipeline) {
  return (Request){
      .inputs = pipeline->given->inputs,
      .count = pipeline->given->inputs ? pipeline->given->input_count : 0,
      .options = pipeline->options,
      .is_linked = true,
      .layout = &pipeline->layout,
      .refusals = pipeline->refusals};
}

void survey_pipeline(Pipeline *pipeline) {
  Options options = *pipeline->options;
  options.dump_after = NULL;
  options.lists_passes = false;
  Request request = request_for(pipeline);
  request.options = &options;
  request.survey = &pipeline->survey;
  spirv2wgsl_result *result = run_request(&request);
  pipeline->is_surveyed = true;
  pipeline->has_failed = spirv2wgsl_result_status(result) != SPIRV2WGSL_OK;
  pipeline->lacks_memory =
      spirv2wgsl_result_status(result) == SPIRV2WGSL_OUT_OF_MEMORY;
  spirv2wgsl_result_free(result);
}

void spirv2wgsl_project_survey(spirv2wgsl_project *project, size_t pipeline) {
  if (pipeline < project->count && !project->pipelines[pipeline].is_surveyed) {
    survey_pipeline(&project->pipelines[pipeline]);
  }
}

static void report_unused_facts(Project *project) {
  for (uint32_t i = 0; i < project->sets.count; i++) {
    const SharedSet *set = project->sets.items[i];
    for (uint32_t j = 0; j < set->facts.count; j++) {
      const Binding *binding = (const Binding *)set->facts.items[j];
      bool is_buffer =
          binding->main.pipeline && binding->main.use.described.buffer_type;
      if (binding->is_stated &&
          (!binding->first.pipeline ||
           (binding->facts.is_dynamic && !is_buffer) ||
           (binding->facts.texture && !binding->main.pipeline))) {
        report_warning(&project->context, "unmatched-option",
                       "the facts about binding %u of the set '%.100s' match "
                       "nothing that a shader uses",
                       binding->facts.binding, set->name);
      }
    }
  }
}

static void plan(Project *project, const void *unused) {
  (void)unused;
  bool has_failures = false;
  for (size_t i = 0; i < project->count; i++) {
    spirv2wgsl_project_survey(project, i);
  }
  unite_sets(project);
  for (size_t i = 0; i < project->count; i++) {
    Pipeline *pipeline = &project->pipelines[i];
    if (pipeline->lacks_memory) {
      fail(&project->context, FAIL_MEMORY, "out of memory");
    }
    has_failures |= pipeline->has_failed;
    if (!pipeline->has_failed) {
      place_pipeline(project, pipeline);
    }
  }
  // What failed may hold what a fact is about.
  if (!has_failures) {
    report_unused_facts(project);
  }
}

const spirv2wgsl_result *spirv2wgsl_project_plan(spirv2wgsl_project *project) {
  static const Binary no_binaries[LIMIT_LINKED_INPUTS];
  if (!project->is_planned) {
    project->is_planned = true;
    try_step(project, plan, NULL);
    project->result.diagnostics =
        make_diagnostics(&project->context, no_binaries);
  }
  return &project->result;
}

spirv2wgsl_result *spirv2wgsl_project_link(const spirv2wgsl_project *project,
                                           size_t pipeline) {
  static const Refusal unplanned = {
      NULL, FAIL_INVALID, "the project has no plan for this pipeline", 0};
  if (pipeline >= project->count) {
    return spirv2wgsl_link(NULL, 0, NULL);
  }
  if (project->context.failure == FAIL_MEMORY) {
    return (spirv2wgsl_result *)&no_result;
  }
  const Pipeline *own = &project->pipelines[pipeline];
  Request request = request_for(own);
  // A pipeline that failed its survey fails again, with the causes.
  if (!project->is_planned || project->context.failure) {
    request.refusals = &unplanned;
  }
  spirv2wgsl_result *result = run_request(&request);
  if (!own->layout.is_placed &&
      spirv2wgsl_result_status(result) == SPIRV2WGSL_OK) {
    spirv2wgsl_result_free(result);
    request.refusals = &unplanned;
    return run_request(&request);
  }
  return result;
}
