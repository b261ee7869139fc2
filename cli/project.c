// Each step runs on all threads, and ends before the next starts: load each
// distinct stage, finish each pipeline's HLSL, survey, and then link and write.
#include "cli/project.h"

#include <stdlib.h>
#include <string.h>

#include "cli/batch.h"
#include "cli/hlsl.h"
#include "cli/interrupt.h"
#include "cli/job.h"
#include "cli/plan.h"
#include "cli/project_file.h"

// A file, compiled one way, for every pipeline that has it so.
typedef struct {
  char *path, *defines;
  const Settings *settings; // of the first of those pipelines
  SourceOptions source;
  Shader shader;
  Strings dependencies;
  Status status;
} Unit;

typedef struct {
  const Value *value, *stages;
  Settings settings;
  Input name;
  size_t *units;
  Shader *shaders; // each is its unit's, but for a binary of its own
  spirv2wgsl_input *inputs;
  const char **sets;
  Status status; // before linking
  Unmatched unmatched;
} Pipeline;

typedef struct {
  const Settings *settings;
  Document document;
  Unit *units;
  Pipeline *pipelines;
  spirv2wgsl_pipeline *described;
  size_t unit_count, count;
  Strings dependencies; // of every output, since layouts are shared
  Inputs inputs;        // only their ids
  spirv2wgsl_project *library;
} Project;

// All that decides what a file compiles to.
static char *identify_unit(const Unit *unit) {
  const Settings *settings = unit->settings;
  Text key = {0};
  cli_append_format(&key, "%d %d %d", settings->language, settings->validate,
                    unit->source.stage);
  const char *parts[] = {unit->path, unit->defines, unit->source.entry_point};
  const Strings *folders = &settings->include_folders;
  for (size_t i = 0; i < COUNT_OF(parts) + folders->count; i++) {
    const char *part =
        i < COUNT_OF(parts) ? parts[i] : folders->items[i - COUNT_OF(parts)];
    cli_append_format(&key, " %zu:%s", strlen(part), part);
  }
  return key.data;
}

static size_t find_unit(Project *project, json_t *known,
                        const Pipeline *pipeline, const Value *stage) {
  Unit unit = {.path = cli_stage_path(&project->document, stage),
               .defines = cli_stage_defines(&project->document, pipeline->value,
                                            stage, project->settings),
               .settings = &pipeline->settings,
               .source = cli_stage_source(stage, &pipeline->settings)};
  char *key = identify_unit(&unit);
  if (json_object_get(known, key)) {
    free(unit.path);
    free(unit.defines);
  } else {
    json_object_set_new_nocheck(known, key,
                                json_integer((json_int_t)project->unit_count));
    project->units = cli_grow(project->units, project->unit_count, sizeof unit);
    project->units[project->unit_count++] = unit;
  }
  size_t index = (size_t)json_integer_value(json_object_get(known, key));
  free(key);
  return index;
}

static void add_pipeline(Project *project, json_t *known, size_t index,
                         const Value *value) {
  const Value *stages = cli_member(value, "stages"),
              *sets = cli_member(value, "sets");
  size_t set_count = sets ? sets->count : 0;
  Pipeline *pipeline = &project->pipelines[index];
  *pipeline = (Pipeline){
      .value = value,
      .stages = stages,
      .name = {.name = value->key, .stem_length = (uint32_t)strlen(value->key)},
      .units = cli_allocate(stages->count, sizeof(size_t)),
      .shaders = cli_allocate(stages->count, sizeof(Shader)),
      .inputs = cli_allocate(stages->count, sizeof(spirv2wgsl_input)),
      .sets = cli_allocate(set_count, sizeof(char *))};
  cli_pipeline_settings(&pipeline->settings, &project->document, value,
                        project->settings);
  // -MF names one depfile for the whole project.
  pipeline->settings.wanted[PRODUCT_DEPFILE] &= !project->settings->depfile;
  for (size_t i = 0; i < stages->count; i++) {
    pipeline->units[i] = find_unit(project, known, pipeline, &stages->items[i]);
  }
  for (size_t i = 0; i < set_count; i++) {
    pipeline->sets[i] =
        sets->items[i].type == JSON_STRING ? sets->items[i].text : NULL;
  }
  // It gets its inputs once they have all loaded.
  project->described[index] =
      (spirv2wgsl_pipeline){.name = value->key,
                            .sets = pipeline->sets,
                            .set_count = set_count,
                            .options = pipeline->settings.options};
}

static void add_pipelines(Project *project) {
  const Value *all = cli_member(&project->document.root, "pipelines");
  project->count = all->count;
  project->pipelines = cli_allocate(all->count, sizeof *project->pipelines);
  project->described = cli_allocate(all->count, sizeof *project->described);
  json_t *known = json_object();
  for (size_t i = 0; i < all->count; i++) {
    add_pipeline(project, known, i, &all->items[i]);
  }
  json_decref(known);
}

static void load_unit(void *context, size_t index, Report *report,
                      Unmatched *unused) {
  (void)unused;
  Unit *unit = &((Project *)context)->units[index];
  Settings settings = *unit->settings;
  settings.defines = (Text){unit->defines, strlen(unit->defines), 0};
  cli_load_shader(&unit->shader, &settings, unit->path, unit->source,
                  &unit->dependencies, report);
  unit->status = report->status;
}

static void protect_files(Inputs *inputs, const Strings *paths) {
  FileStatus status;
  for (size_t i = 0; i < paths->count; i++) {
    if (cli_path_status(paths->items[i], &status) == 0) {
      cli_add_input_id(inputs, &status);
    }
  }
}

static void list_dependencies(Project *project) {
  Strings *all = &project->dependencies;
  if (!cli_is_standard_stream(project->settings->project)) {
    cli_add_distinct(all, project->settings->project);
  }
  for (size_t i = 0; i < project->unit_count; i++) {
    const Unit *unit = &project->units[i];
    cli_add_distinct(all, unit->path);
    for (size_t j = 0; j < unit->dependencies.count; j++) {
      cli_add_distinct(all, unit->dependencies.items[j]);
    }
  }
  Inputs *inputs = &project->inputs;
  protect_files(inputs, all);
  protect_files(inputs, &project->settings->arguments.response_files);
  if (inputs->ids) {
    qsort(inputs->ids, inputs->id_count, sizeof(FileId), cli_compare_file_ids);
  }
}

static void report_idle_keys(const Project *project, const Value *stage,
                             const Shader *shader, Report *report) {
  for (size_t i = 0; i < stage->count; i++) {
    const Value *member = &stage->items[i];
    bool is_for_hlsl = strcmp(member->key, "entry-point") == 0;
    if (strcmp(member->key, "file") != 0 &&
        shader->language < (is_for_hlsl ? LANGUAGE_HLSL : LANGUAGE_GLSL)) {
      cli_warn(report, "unmatched-option", project->document.name,
               "%s has no effect: it is for %sHLSL source", member->path,
               is_for_hlsl ? "" : "GLSL or ");
    }
  }
}

static void gather_stages(void *context, size_t index, Report *report,
                          Unmatched *unused) {
  (void)unused;
  Project *project = context;
  Pipeline *pipeline = &project->pipelines[index];
  size_t count = pipeline->stages->count;
  bool has_hlsl = false;
  report->pipeline = pipeline->value->key;
  for (size_t i = 0; i < count; i++) {
    const Unit *unit = &project->units[pipeline->units[i]];
    if (unit->status != STATUS_DONE) {
      cli_error(report, unit->status == STATUS_FAILED ? CODE_IO : CODE_INVALID,
                project->document.name, "the stage '%s' did not load",
                unit->path);
      continue;
    }
    // Finishing HLSL changes a binary to suit the other stages.
    Shader *shader = &pipeline->shaders[i];
    *shader = unit->shader;
    shader->binary = (Text){0};
    cli_append_bytes(&shader->binary, unit->shader.binary.data,
                     unit->shader.binary.size);
    pipeline->inputs[i] = (spirv2wgsl_input){shader->binary.data,
                                             shader->binary.size, shader->name};
    has_hlsl |= shader->language == LANGUAGE_HLSL;
    report_idle_keys(project, &pipeline->stages->items[i], shader, report);
  }
  if (report->status == STATUS_DONE &&
      (!has_hlsl || cli_finish_hlsl(pipeline->shaders, count,
                                    &pipeline->settings, report))) {
    project->described[index].inputs = pipeline->inputs;
    project->described[index].input_count = count;
  }
  pipeline->status = report->status;
}

static void survey(void *context, size_t index, Report *report,
                   Unmatched *unused) {
  (void)report;
  (void)unused;
  spirv2wgsl_project_survey(((Project *)context)->library, index);
}

static Job job_of(Project *project, Pipeline *pipeline, Report *report) {
  return (Job){.settings = &pipeline->settings,
               .all_inputs = &project->inputs,
               .report = report,
               .unmatched = &pipeline->unmatched,
               .inputs = &pipeline->name,
               .shaders = pipeline->shaders,
               .count = pipeline->stages->count,
               .prerequisites = &project->dependencies};
}

static void link_and_write(void *context, size_t index, Report *report,
                           Unmatched *unused) {
  (void)unused;
  Project *project = context;
  Pipeline *pipeline = &project->pipelines[index];
  report->pipeline = pipeline->value->key;
  report->status = pipeline->status;
  if (pipeline->status == STATUS_DONE) {
    Job job = job_of(project, pipeline, report);
    cli_finish_job(&job, spirv2wgsl_project_link(project->library, index));
  }
}

// Returns NULL if the option, which `first` left unmatched, matched in another
// pipeline or has been reported. Otherwise, the warning with the nearest name.
static const UnmatchedOption *judge_option(const Project *project, size_t first,
                                           const UnmatchedOption *best) {
  const char *option = best->option;
  bool is_shared = !cli_has_own_option(project->pipelines[first].value, option);
  for (size_t i = 0; i < project->count; i++) {
    const Pipeline *other = &project->pipelines[i];
    if (!other->unmatched.is_judged) {
      continue;
    }
    const UnmatchedOption *same = cli_find_unmatched(&other->unmatched, option);
    if (same ? i < first
             : is_shared || cli_has_own_option(other->value, option)) {
      return NULL;
    }
    best = same && same->distance < best->distance ? same : best;
  }
  return best;
}

static void report_unmatched(const Project *project, Report *report) {
  for (size_t i = 0; i < project->count; i++) {
    const Unmatched *own = &project->pipelines[i].unmatched;
    for (size_t j = 0; own->is_judged && j < own->count; j++) {
      const UnmatchedOption *best = judge_option(project, i, &own->items[j]);
      cli_append(&report->text, best ? best->warning.data : "");
    }
  }
}

static void write_whole_depfile(Project *project, Report *report) {
  Strings targets = {0};
  for (size_t i = 0; i < project->count; i++) {
    const Pipeline *pipeline = &project->pipelines[i];
    for (Product product = 0; product < PRODUCT_DEPFILE; product++) {
      if (pipeline->settings.wanted[product]) {
        cli_add_string(&targets, cli_output_path(&pipeline->settings,
                                                 &pipeline->name, product));
      }
    }
  }
  cli_write_depfile(&(Job){.settings = project->settings,
                           .all_inputs = &project->inputs,
                           .report = report,
                           .prerequisites = &project->dependencies},
                    &targets);
  cli_free_strings(&targets);
}

static Jobs run_step(Project *project, size_t count, JobFunction run,
                     Report *report) {
  Jobs jobs = {.count = count, .weight = 1, .run = run, .context = project};
  cli_run_jobs(project->settings, &jobs, report);
  return jobs;
}

static void plan_layouts(Project *project, Report *report) {
  project->library =
      spirv2wgsl_project_create(project->described, project->count);
  if (!project->library) {
    cli_stop_out_of_memory();
  }
  cli_state_facts(&project->document, project->library);
  // The facts were tried before, so nothing else can be wrong with them.
  if (project->document.has_mistakes) {
    cli_stop_out_of_memory();
  }
  run_step(project, project->count, survey, report);
  const spirv2wgsl_result *plan = spirv2wgsl_project_plan(project->library);
  const spirv2wgsl_diagnostic *diagnostic;
  for (size_t i = 0; (diagnostic = spirv2wgsl_result_diagnostic(plan, i));
       i++) {
    cli_report_diagnostic(&(Shader){.name = project->document.name}, diagnostic,
                          report);
  }
}

static void translate(Project *project, Report *report) {
  add_pipelines(project);
  run_step(project, project->unit_count, load_unit, report);
  list_dependencies(project);
  run_step(project, project->count, gather_stages, report);
  plan_layouts(project, report);
  Jobs jobs = run_step(project, project->count, link_and_write, report);
  report_unmatched(project, report);
  if (project->settings->depfile && report->status == STATUS_DONE) {
    write_whole_depfile(project, report);
  }
  if (!project->settings->quiet) {
    cli_report_counts(report, jobs.counts, 0);
  }
}

static void free_project(Project *project) {
  spirv2wgsl_project_free(project->library);
  for (size_t i = 0; i < project->count; i++) {
    Pipeline *pipeline = &project->pipelines[i];
    for (size_t j = 0; j < pipeline->stages->count; j++) {
      free(pipeline->shaders[j].binary.data);
    }
    free(pipeline->units);
    free(pipeline->shaders);
    free(pipeline->inputs);
    free(pipeline->sets);
    cli_free_unmatched(&pipeline->unmatched);
    cli_free_settings(&pipeline->settings);
  }
  for (size_t i = 0; i < project->unit_count; i++) {
    Unit *unit = &project->units[i];
    cli_free_shader(&unit->shader);
    cli_free_strings(&unit->dependencies);
    free(unit->path);
    free(unit->defines);
  }
  free(project->units);
  free(project->pipelines);
  free(project->described);
  cli_free_strings(&project->dependencies);
  cli_free_inputs(&project->inputs);
  cli_free_document(&project->document);
}

void cli_run_project(const Settings *settings, Report *report) {
  Project project = {.settings = settings};
  if (cli_read_document(&project.document, settings->project, report) &&
      cli_check_project(&project.document) &&
      cli_make_folder(settings->out_dir, report)) {
    translate(&project, report);
  }
  free_project(&project);
}
