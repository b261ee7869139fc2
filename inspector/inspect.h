// Describes a program to its host. Changes nothing in the tree.
#ifndef INSPECTOR_INSPECT_H
#define INSPECTOR_INSPECT_H

#include "api/spirv2wgsl.h"
#include "ast/program.h"
#include "ast/sets.h"
#include "ast/texture_uses.h"
#include "inspector/spelling.h"

// `scratch` is a buffer for spelling types.
const spirv2wgsl_reflection *inspect(const Program *program, Text *scratch);

// One resource as one entry point uses it.
typedef struct Described {
  const EntryPoint *entry;
  const Variable *variable;
  spirv2wgsl_binding binding;
} Described;

typedef LIST(Described) DescribedList;

DescribedList describe_resources(const Program *program, Text *scratch);

// Whether two bindings can be one entry of a layout.
bool same_entry(const spirv2wgsl_binding *a, const spirv2wgsl_binding *b);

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
  const TextureUseList *texture_uses;
  SIDE_ARRAY(Variable, const EntryPoint *) listed_for; // of an override
} Inspector;

// The first word of a key in `table`. No struct's name starts like these.
enum { KEY_FILTERED = 1 };

// Moves what `scratch` holds into the arena.
const char *take_scratch(Inspector *inspector);
// Takes a set of features, and returns the name of the last, or NULL.
const char *list_features(Inspector *inspector, uint32_t wanted);
void require_language_feature(Inspector *inspector, const char *feature);

// textures.c
void find_filtered(Inspector *inspector);
void list_texture_uses(Inspector *inspector, const EntryPoint *entry,
                       spirv2wgsl_entry_point *into);
bool is_filtered(Inspector *inspector, const Variable *texture);

// resources.c
spirv2wgsl_binding describe_binding(Inspector *inspector,
                                    const EntryPoint *entry,
                                    const Variable *variable);
// Puts a project's layouts in place of the program's own.
void adopt_layout(Inspector *inspector, const PipelineLayout *layout);
BindingList list_bindings(Inspector *inspector, const EntryPoint *entry);
void merge_bindings(Inspector *inspector, BindingList *into,
                    const BindingList *more);

// layouts.c
const spirv2wgsl_layout *describe_layout(Inspector *inspector, Layout *layout);

// limits.c
void find_limits(Inspector *inspector);
void describe_formulas(Inspector *inspector, const EntryPoint *entry,
                       spirv2wgsl_entry_point *into);

#endif
