// The pipeline: one table of passes, and the loop that runs it.
#ifndef API_PASSES_H
#define API_PASSES_H

#include "ast/analyses.h"
#include "util/text.h"

typedef enum PassKind {
  PASS_REQUIRED,
  PASS_OPTIONAL,   // the output is right without it
  PASS_PER_OUTPUT, // runs for each output, on the module's `program`
} PassKind;

typedef struct Pass {
  const char *name, *summary;
  bool (*run)(Module *module); // returns whether it changed the tree
  PassKind kind;
  uint32_t when;  // forms; if not 0, it runs only on a module with one of them
  uint32_t after; // forms that it cannot take, so that must be gone before it
  uint32_t removes; // forms that are gone from then on
  uint32_t needs;   // analyses
  uint32_t keeps;   // analyses that stay valid when it changes the tree
} Pass;

// Returns NULL past the last.
const Pass *pass_at(uint32_t index);
// NO_INDEX if there is none.
uint32_t find_pass(const char *name, size_t length);
void list_passes(Text *text);

// Runs all but the passes for each output, up to the one of --dump-after.
void run_module_passes(Module *module);
// Runs those for one output: all inputs, or the one with this number.
const struct Program *run_output_passes(Module *module, uint32_t input);

#endif
