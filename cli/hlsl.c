#include "cli/hlsl.h"

#include <stdlib.h>

// glslang compiles any function as any stage, and makes a plain varying of a
// system value that the stage lacks.
static bool check_stage(const StageVariables *stage, Report *report) {
  const Shader *shader = stage->shader;
  for (size_t i = 0; i < stage->declared.count; i++) {
    const Variable *variable = &stage->declared.items[i];
    const char *semantic = variable->semantic ? variable->semantic : "";
    bool is_foreign =
        shader->source.stage == STAGE_VERTEX
            ? variable->kind == KIND_OUTPUT &&
                  cli_compare_folded(semantic, "SV_Target", 9) == 0
            : variable->kind == KIND_INPUT &&
                  cli_compare_folded(semantic, "SV_VertexID", SIZE_MAX) == 0;
    if (is_foreign) {
      return cli_error(report, CODE_INVALID, shader->name,
                       "'%s' has %s, so it belongs to another stage; put each "
                       "input's own -fentry-point=NAME before it",
                       shader->source.entry_point, semantic);
    }
  }
  return true;
}

static const StageVariables *find_hlsl(const StageVariables *stages,
                                       size_t count, Stage stage) {
  for (size_t i = 0; i < count; i++) {
    const Shader *shader = stages[i].shader;
    if (shader->language == LANGUAGE_HLSL && shader->source.stage == stage) {
      return &stages[i];
    }
  }
  return NULL;
}

static bool finish(StageVariables *stages, size_t count,
                   const Settings *settings, Report *report) {
  bool ok = true;
  for (size_t i = 0; i < count; i++) {
    ok &= check_stage(&stages[i], report);
  }
  const StageVariables *vertex = find_hlsl(stages, count, STAGE_VERTEX);
  for (size_t i = 0; ok && vertex && i < count; i++) {
    if (find_hlsl(&stages[i], 1, STAGE_FRAGMENT)) {
      ok = cli_match_semantics(vertex, &stages[i], report);
    }
  }
  ok &= cli_assign_registers(stages, count, &settings->shifts, report);
  for (size_t i = 0; i < count; i++) {
    if (stages[i].shader->language == LANGUAGE_HLSL) {
      ok &= cli_check_formats(&stages[i], &settings->storage_formats, report);
    }
  }
  return ok;
}

bool cli_finish_hlsl(Shader *shaders, size_t count, const Settings *settings,
                     Report *report) {
  StageVariables *stages = cli_allocate(count, sizeof *stages);
  for (size_t i = 0; i < count; i++) {
    stages[i].shader = &shaders[i];
    stages[i].used = cli_read_variables(&shaders[i].binary);
    if (shaders[i].language == LANGUAGE_HLSL) {
      stages[i].declared = cli_read_variables(&shaders[i].declarations);
    }
  }
  bool ok = finish(stages, count, settings, report);
  for (size_t i = 0; i < count; i++) {
    cli_free_variables(&stages[i].used);
    cli_free_variables(&stages[i].declared);
  }
  free(stages);
  return ok;
}
