#include "lower/lower.h"

void blame_effect(Module *module, const EntryPoint *entry, uint32_t effect) {
  for (uint32_t i = 0; i < entry->functions.count; i++) {
    EACH_NODE(node, entry->functions.items[i]) {
      if (node->kind != NODE_CALL && node_effects(node) & effect) {
        module->context->word = node->word;
        return;
      }
    }
  }
}

static void forbid(Module *module, const EntryPoint *entry, uint32_t effect,
                   Failure failure, const char *what) {
  if (entry->function->effects & effect) {
    blame_effect(module, entry, effect);
    report_error(module->context, failure,
                 "WebGPU does not have %s in %s shaders", what,
                 stage_names[entry->stage]);
  }
}

static void check_variable(Module *module, const EntryPoint *entry,
                           const Variable *variable) {
  module->context->word = variable->word;
  if (variable->space == SPACE_WORKGROUP && entry->stage != STAGE_COMPUTE) {
    fail(module->context, FAIL_INVALID, "a %s shader uses workgroup memory",
         stage_names[entry->stage]);
  }
  const Type *texture =
      variable->space == SPACE_HANDLE ? variable->texture : NULL;
  if (entry->stage == STAGE_VERTEX && texture &&
      texture->texture.access & ACCESS_WRITE &&
      !(entry->function->effects & EFFECT_STORES)) {
    report_error(
        module->context, FAIL_IMPOSSIBLE,
        "the vertex stage uses '%s', which the fragment stage writes, and "
        "WebGPU does not have writable textures in vertex shaders",
        variable_label(variable));
  }
  bool decides_coverage = variable->space == SPACE_OUTPUT &&
                          variable->is_written &&
                          (variable->varying->system == SYSTEM_FRAG_DEPTH ||
                           variable->varying->system == SYSTEM_SAMPLE_MASK);
  if (entry->has_early_tests && decides_coverage) {
    require_approximation(module, ALLOW_EARLY_FRAGMENT_TESTS,
                          "the shader asks for early fragment tests, which "
                          "WebGPU lacks, and writes depth or coverage");
  }
}

bool check_stages(Module *module) {
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    if (entry->stage != STAGE_FRAGMENT) {
      forbid(module, entry, EFFECT_DERIVATIVE, FAIL_IMPOSSIBLE,
             "derivatives or implicit mip levels");
      forbid(module, entry, EFFECT_DISCARD, FAIL_INVALID, "discard");
    }
    if (entry->stage == STAGE_VERTEX) {
      forbid(module, entry, EFFECT_SUBGROUP, FAIL_IMPOSSIBLE,
             "subgroup operations");
      forbid(module, entry, EFFECT_STORES, FAIL_IMPOSSIBLE,
             "stores to buffers or images");
    }
    if (entry->has_early_tests &&
        entry->function->effects & (EFFECT_STORES | EFFECT_DISCARD)) {
      blame_effect(module, entry, EFFECT_STORES | EFFECT_DISCARD);
      require_approximation(module, ALLOW_EARLY_FRAGMENT_TESTS,
                            "the shader asks for early fragment tests, which "
                            "WebGPU lacks, and stores or discards");
    }
    for (uint32_t j = 0; j < entry->globals.count; j++) {
      check_variable(module, entry, entry->globals.items[j]);
    }
  }
  return false;
}

bool check_reconvergence(Module *module) {
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    uint32_t effects = entry->function->effects;
    // WGSL does not say whether a discarded invocation stays in its subgroup.
    uint32_t unsure = module->divergent_effects |
                      (effects & EFFECT_DISCARD ? EFFECT_SUBGROUP : 0);
    if (effects & ((entry->reconverges & unsure) | entry->needs_full_quads)) {
      module->context->word = entry->mode_word;
      require_approximation(
          module, ALLOW_RECONVERGENCE,
          "the shader has a mode that says which invocations take part in its "
          "subgroup operations or derivatives, and WGSL promises that only in "
          "uniform control flow, and not for helpers");
    }
  }
  return false;
}
