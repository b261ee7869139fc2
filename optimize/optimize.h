// The passes that only make a program shorter or faster. Any of them may be
// skipped. Each returns whether it changed the tree.
#ifndef OPTIMIZE_OPTIMIZE_H
#define OPTIMIZE_OPTIMIZE_H

#include "ast/effects.h"

bool combine_lanes(Module *module);
bool simplify_derivations(Module *module);
bool split_structs(Module *module);
bool remove_flags(Module *module);
bool merge_temporaries(Module *module);
bool reload_phis(Module *module);
bool hoist_defaults(Module *module);
bool pass_inputs(Module *module);
bool coalesce_phis(Module *module);
bool hoist_initializers(Module *module);
bool simplify_parameters(Module *module);
bool simplify(Module *module);
bool simplify_guards(Module *module);

static inline bool has_phis(const Function *function) {
  for (uint32_t i = 0; i < function->locals.count; i++) {
    if (function->locals.items[i]->is_phi) {
      return true;
    }
  }
  return false;
}

#endif
