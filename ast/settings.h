// Matches the options that name something against what the module has, and
// reports those that match nothing.
#ifndef AST_SETTINGS_H
#define AST_SETTINGS_H

#include "ast/sets.h"

void begin_settings(Module *module);

// Whether a setting goes by the name of a resource's variable or block.
bool names_resource(const Setting *setting, const Resource *resource);

// Takes each image and sampler that is declared, before any is read. A fact
// about a variable then holds for all others on its slot, and a declared name
// hides a generated one.
void declare_resource_names(Module *module, const Resource *resource);
bool is_declared_name(const Module *module, const Setting *setting);

// The --bind that takes a resource from the others on its slot, or NULL.
const Setting *find_separating_move(const Module *module,
                                    const Resource *resource);

// The value of the latest --array-size or --storage-format for a resource, or
// the bits of every --texture; else 0.
uint32_t find_fact(Module *module, SettingKind kind, const Resource *resource);

// Whether or not a later one overrides it.
void mark_matched(Module *module, const Setting *setting);

// These list what a setting of a kind could have named.
void offer_resource(Module *module, SettingKind kind, const Resource *resource);
void offer_name(Module *module, SettingKind kind, const char *name,
                const char *number);

// Gives a problem `--constant ID=GUESS` as its fix.
void ask_for_constant(Context *context, Problem *problem, uint32_t id,
                      int64_t guess);

void report_unmatched_settings(Module *module);

#endif
