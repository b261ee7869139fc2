// Describes a program to its host. Changes nothing in the tree.
#ifndef INSPECTOR_INSPECT_H
#define INSPECTOR_INSPECT_H

#include "api/spirv2wgsl.h"
#include "ast/program.h"
#include "inspector/spelling.h"

// `scratch` is a buffer for spelling types.
const spirv2wgsl_reflection *inspect(const Program *program, Text *scratch);

// The rest is shared by the inspector's files.

typedef LIST(spirv2wgsl_binding) BindingList;

typedef struct Inspector {
  Context *context;
  Module *module;
  const Program *program;
  Text *scratch;
  spirv2wgsl_reflection *reflection;
  Table table;
  LIST(spirv2wgsl_struct) structs;
  LIST(const char *) features, language_features;
  SIDE_ARRAY(Struct, bool) is_declared;
  SIDE_ARRAY(Layout, const char *) struct_names;
  SIDE_ARRAY(Function, struct UseList *) texture_uses;
  SIDE_ARRAY(Variable, const EntryPoint *) listed_for; // of an override
} Inspector;

// The first word of a key in `table`. No struct's name starts like these.
enum { KEY_USE, KEY_FILTERED };

// Moves what `scratch` holds into the arena.
const char *take_scratch(Inspector *inspector);
// Takes a set of features, and returns the name of the last, or NULL.
const char *list_features(Inspector *inspector, uint32_t wanted);
void require_language_feature(Inspector *inspector, const char *feature);

// textures.c
void find_texture_uses(Inspector *inspector);
void list_texture_uses(Inspector *inspector, const EntryPoint *entry,
                       spirv2wgsl_entry_point *into);
bool is_filtered(Inspector *inspector, const Variable *texture);

// resources.c
BindingList list_bindings(Inspector *inspector, const EntryPoint *entry);
void merge_bindings(Inspector *inspector, BindingList *into,
                    const BindingList *more);

// layouts.c
const spirv2wgsl_layout *describe_layout(Inspector *inspector, Layout *layout);

// limits.c
void find_limits(Inspector *inspector);

#endif
