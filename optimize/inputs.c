// An input that a function reads would be copied to a private variable. If only
// one or two functions stand between, an argument is shorter.
#include "ast/passing.h"
#include "optimize/optimize.h"

enum { MOST_TAKERS = 2, MOST_PARAMETERS = 8, MOST_INPUTS = 32 };

static bool has_room(Passing *passing) {
  bool has = true;
  EACH_FUNCTION(function, passing->module) {
    has &= function->parameters.count < MOST_PARAMETERS ||
           !takes_input(passing, function);
  }
  return has;
}

bool pass_inputs(Module *module) {
  Passing passing = {.module = module};

  uint32_t tried = 0;
  bool has_changed = false;
  for (uint32_t i = 0; module->functions.count > module->entries.count &&
                       i < module->variables.count && tried < MOST_INPUTS;
       i++) {
    Variable *input = module->variables.items[i];
    if (input->space != SPACE_INPUT || !input->varying || input->is_written ||
        !is_scalar_or_vector(input->type)) {
      continue;
    }
    uint32_t count = count_takers(&passing, input);
    tried++;
    if (count && count <= MOST_TAKERS && has_room(&passing)) {
      pass_input_down(&passing);
      has_changed = true;
    }
  }
  return has_changed;
}
