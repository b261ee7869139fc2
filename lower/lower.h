// The passes that replace what the target lacks. api/passes.c has their order,
// and what each needs and removes. Each returns whether it changed the tree.
#ifndef LOWER_LOWER_H
#define LOWER_LOWER_H

#include "ast/analyses.h"
#include "ast/effects.h"
#include "ast/pointers.h"

bool lower_frozen(Module *module);
bool lower_subgroups(Module *module);
bool lower_numbers(Module *module);
bool lower_strict_floats(Module *module);
bool lower_wide_varyings(Module *module);
bool lower_pointers(Module *module);
bool lower_points(Module *module);
bool lower_derivatives(Module *module);
bool lower_halves(Module *module);
bool lower_clipping(Module *module);
bool grant_access(Module *module);
bool lower_compatibility(Module *module);
bool relieve_stack(Module *module);
bool pin_subgroup_size(Module *module);
bool lower_overrides(Module *module);
bool lower_images(Module *module);
bool lower_helper_invocations(Module *module);
bool check_stages(Module *module);
bool check_memory_order(Module *module);
bool lower_demotes(Module *module);
bool lower_kills(Module *module);
bool lower_barriers(Module *module);
bool lower_exits(Module *module);
bool lower_descriptor_arrays(Module *module);
bool lower_layout(Module *module);
bool pass_uniform_inputs(Module *module);
bool lower_interface(Module *module);
bool lower_handles(Module *module);
bool lower_sample_shading(Module *module);
bool lower_uniformity(Module *module);
bool check_reconvergence(Module *module);
bool assign_bindings(Module *module);

// Parts of those passes that have files of their own.
void lower_exits_of(Module *module, const FunctionList *functions);
// Make a node run only if a value is true, or a flag false. Otherwise its value
// is zero.
void run_only_if(Builder *builder, Node *node, Node *condition);
void skip_if(Builder *builder, Node *node, Node *flag);

// Gives a derived override its initializer, in place of its definition.
void lower_derived_override(Module *module, Variable *derived);

// Points the diagnostic at the first instruction with such an effect.
void blame_effect(Module *module, const EntryPoint *entry, uint32_t effect);

#endif
