// Finds the analyses afresh, compares them with the cached ones, and puts those
// back, so that verifying cannot hide a stale one from the next pass.
#include "ast/analyses.h"
#include "ast/verify.h"

typedef struct Comparison {
  Module *module;
  uint32_t valid;
  SIDE_ARRAY(Variable, const VariableList *) listed_in;
  SIDE_ARRAY(Function, const FunctionList *) placed_in;
  SIDE_ARRAY(Function, const Function *) cached;
} Comparison;

#define SAME_ITEMS(a, b)                                                       \
  ((a).count == (b).count &&                                                   \
   (!(a).count ||                                                              \
    memcmp((a).items, (b).items, (a).count * sizeof *(a).items) == 0))

static bool holds_all(Comparison *comparison, const VariableList *cached,
                      const VariableList *fresh) {
  Context *context = comparison->module->context;
  for (uint32_t i = 0; i < cached->count; i++) {
    AT(context, comparison->listed_in, cached->items[i]) = cached;
  }
  for (uint32_t i = 0; i < fresh->count; i++) {
    if (AT(context, comparison->listed_in, fresh->items[i]) != cached) {
      return false;
    }
  }
  return !(comparison->valid & ANALYSIS_DECLARATIONS) ||
         cached->count == fresh->count;
}

// Whether a list has the same functions as `fresh`, each after its callees.
static bool is_in_order(Comparison *comparison, const FunctionList *cached,
                        const FunctionList *fresh) {
  Context *context = comparison->module->context;
  bool is_right = cached->count == fresh->count;
  for (uint32_t i = 0; i < cached->count; i++) {
    const Function *function = cached->items[i];
    for (uint32_t j = 0; j < function->callees.count; j++) {
      is_right &= AT(context, comparison->placed_in,
                     function->callees.items[j]) == cached;
    }
    AT(context, comparison->placed_in, function) = cached;
  }
  for (uint32_t i = 0; i < fresh->count; i++) {
    is_right &= AT(context, comparison->placed_in, fresh->items[i]) == cached;
  }
  return is_right;
}

static bool same_callees(Comparison *comparison, const FunctionList *cached,
                         const FunctionList *fresh) {
  Context *context = comparison->module->context;
  bool is_right = cached->count == fresh->count;
  for (uint32_t i = 0; i < cached->count; i++) {
    AT(context, comparison->placed_in, cached->items[i]) = cached;
  }
  for (uint32_t i = 0; i < fresh->count; i++) {
    is_right &= AT(context, comparison->placed_in, fresh->items[i]) == cached;
  }
  return is_right;
}

// Returns the analyses that are stale.
static uint32_t compare_function(Comparison *comparison,
                                 const Function *fresh) {
  const Function *cached =
      AT(comparison->module->context, comparison->cached, fresh);
  return (same_callees(comparison, &cached->callees, &fresh->callees)
              ? 0
              : ANALYSIS_CALLS) |
         (fresh->effects & ~cached->effects ? ANALYSIS_EFFECTS : 0) |
         (holds_all(comparison, &cached->globals, &fresh->globals)
              ? 0
              : ANALYSIS_GLOBALS) |
         (SAME_ITEMS(cached->calls, fresh->calls) &&
                  SAME_ITEMS(cached->types, fresh->types)
              ? 0
              : ANALYSIS_DECLARATIONS);
}

static uint32_t compare_module(Comparison *comparison, const Module *cached,
                               const EntryPoint *entries) {
  const Module *fresh = comparison->module;
  uint32_t stale =
      (fresh->effects & ~cached->effects ? ANALYSIS_EFFECTS : 0) |
      (is_in_order(comparison, &cached->functions, &fresh->functions)
           ? 0
           : ANALYSIS_CALLS);
  for (uint32_t i = 0; i < fresh->entries.count; i++) {
    const EntryPoint *entry = fresh->entries.items[i];
    stale |= (is_in_order(comparison, &entries[i].functions, &entry->functions)
                  ? 0
                  : ANALYSIS_CALLS) |
             (holds_all(comparison, &entries[i].globals, &entry->globals)
                  ? 0
                  : ANALYSIS_GLOBALS);
  }
  EACH_FUNCTION(function, fresh) {
    stale |= compare_function(comparison, function);
  }
  return stale & comparison->valid;
}

const char *verify_analyses(Module *module) {
  Context *context = module->context;
  const Module cached = *module;
  if (!cached.analyses) {
    return NULL;
  }
  Comparison comparison = {.module = module, .valid = cached.analyses};
  Function *functions =
      scratch_alloc(context, cached.functions.count * sizeof *functions);
  EntryPoint *entries =
      scratch_alloc(context, cached.entries.count * sizeof *entries);
  for (uint32_t i = 0; i < cached.functions.count; i++) {
    Function *function = cached.functions.items[i];
    functions[i] = *function;
    AT(context, comparison.cached, function) = &functions[i];
    function->callees = (FunctionList){0};
    function->globals = (VariableList){0};
    function->calls = (NodeList){0};
    function->types = (TypeList){0};
  }
  for (uint32_t i = 0; i < cached.entries.count; i++) {
    entries[i] = *cached.entries.items[i];
    cached.entries.items[i]->functions = (FunctionList){0};
    cached.entries.items[i]->globals = (VariableList){0};
  }
  module->functions = (FunctionList){0};
  module->analyses = 0;
  // Asking for all of them rules out every shortcut.
  require_analyses(module, ANALYSIS_ALL);
  uint32_t stale = compare_module(&comparison, &cached, entries);
  *module = cached;
  for (uint32_t i = 0; i < cached.functions.count; i++) {
    *cached.functions.items[i] = functions[i];
  }
  for (uint32_t i = 0; i < cached.entries.count; i++) {
    *cached.entries.items[i] = entries[i];
  }
  for (uint32_t i = 0, length = 0; stale >> i; i++) {
    if (stale >> i & 1) {
      const char *name = word_at(ANALYSIS_NAMES, i, &length);
      return arena_format(context, "the analysis of %.*s is stale", (int)length,
                          name);
    }
  }
  return NULL;
}
