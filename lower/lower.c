#include "lower/lower.h"

static void each_function(Module *module, void (*pass)(Module *, Function *)) {
  for (uint32_t i = 0; i < module->functions.count; i++) {
    module->context->word = module->functions.items[i]->word;
    pass(module, module->functions.items[i]);
  }
}

static void finish_function(Module *module, Function *function) {
  lower_scopes(module, function);
  lower_expressions(module, function);
  lower_statements(module, function);
}

void lower_module(Module *module) {
  collect_uses(module);
  check_stages(module);
  check_memory_order(module);
  if (module->effects & EFFECT_DISCARD &&
      module->effects & EFFECTS_CONVERGENT) {
    lower_demotes(module);
  }
  if (module->effects & EFFECT_KILL) {
    lower_kills(module);
    collect_uses(module);
  }
  if (module->effects & EFFECT_FENCE) {
    lower_barriers(module);
    collect_uses(module);
  }
  each_function(module, lower_exits);
  if (module->has_descriptor_arrays) {
    lower_descriptor_arrays(module);
    collect_uses(module);
  }
  if (module->has_handles) {
    lower_handles(module);
  }
  lower_layout(module);
  hoist_initializers(module);
  lower_interface(module);
  lower_parameters(module);
  each_function(module, simplify);
  lower_sample_shading(module);
  lower_uniformity(module);
  check_reconvergence(module);
  each_function(module, finish_function);
  collect_uses(module);
  assign_bindings(module);
}
