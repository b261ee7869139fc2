// Passes the builtins that are the same in a whole workgroup down as arguments.
// In a private variable, WGSL would count them as divergent.
#include "lower/lower.h"

#include "ast/passing.h"

bool pass_uniform_inputs(Module *module) {
  Passing passing = {.module = module};
  bool has_changed = false;
  for (uint32_t i = 0;
       module->effects & EFFECT_BARRIER && i < module->variables.count; i++) {
    Variable *input = module->variables.items[i];
    if (input->space == SPACE_INPUT && input->varying &&
        is_uniform_system(input->varying->system) &&
        count_takers(&passing, input)) {
      pass_input_down(&passing);
      has_changed = true;
    }
  }
  return has_changed;
}
