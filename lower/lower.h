// The passes, in the order in which lower_module runs them.
#ifndef LOWER_LOWER_H
#define LOWER_LOWER_H

#include "ast/builder.h"

// Takes a module as the reader leaves it, to one that the writers can print.
void lower_module(Module *module);

// Refuses what an entry point's stage cannot do.
void check_stages(Module *module);

// Refuses what relies on the order of memory between workgroups.
void check_memory_order(Module *module);

// Keeps demoted invocations running where their neighbours need them.
void lower_demotes(Module *module);

// Ends killed invocations where running on, as `discard` does, could hang.
void lower_kills(Module *module);

// Leaves: no fences.
void lower_barriers(Module *module);

// Leaves: no regions; every exit is a `break` of the innermost loop or switch.
// Lists the function's `returns`.
void lower_exits(Module *module, Function *function);

// Leaves: one variable for each element of a descriptor array.
void lower_descriptor_arrays(Module *module);

// Leaves: textures and samplers in place of handles and their views.
void lower_handles(Module *module);

// Gives every buffer a WGSL type with the byte offsets that SPIR-V declared.
// Needs:  each reference has a known root.
// Leaves: only loads, stores and atomics see storage types; values keep theirs.
void lower_layout(Module *module);

// Turns a lone entry point's first stores to private variables into
// initializers.
void hoist_initializers(Module *module);

// Leaves: no inputs or outputs, but entry points with parameters and results.
void lower_interface(Module *module);

// Passes by value what need not be a pointer.
void lower_parameters(Module *module);

// Turns variables that are stored once into values, folds, and drops dead code.
void simplify(Module *module, Function *function);

// For `simplify`: joins a store to those before it. Returns whether it did.
bool merge_split_stores(Builder *builder, Node *store);

// Returns whether that left a variable with stores and no loads.
bool remove_dead_code(Function *function);

// Gives a shader that runs for each sample that sample's position and mask.
// Needs: `simplify`, to see what is done with the position.
void lower_sample_shading(Module *module);

// Satisfies WGSL's uniformity analysis, or switches it off where that is
// allowed.
void lower_uniformity(Module *module);

// Refuses modes that promise more than lower_uniformity could prove.
void check_reconvergence(Module *module);

// Makes every invocation reach every barrier. For lower_uniformity.
void predicate_barriers(Module *module);

// Leaves: each value is used only in its scope, and WGSL's evaluation of
// constant expressions can find no error.
void lower_scopes(Module *module, Function *function);

// Inlines values into their users. Needs lower_scopes just before.
void lower_expressions(Module *module, Function *function);

// Declares each variable at its first use, and finds `for` and `while`.
void lower_statements(Module *module, Function *function);

// Gives each resource its WebGPU slot.
void assign_bindings(Module *module);

#endif
