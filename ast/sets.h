// The descriptor set layouts that the pipelines of a project share, as one
// translation sees them. api/project.c works them out.
#ifndef AST_SETS_H
#define AST_SETS_H

#include "ast/module.h"

// What all shaders must agree on about one Vulkan binding.
typedef struct BindingFacts {
  uint32_t binding;
  const char *separation; // the name by which --bind set it apart, or NULL
  uint32_t texture;       // TEXTURE_*
  uint32_t format, array_size;
  uint32_t sampler_roles; // a bit for each Role
  uint8_t access;         // to a storage texture
  bool is_dynamic;
  bool is_written, wants_write_access, is_in_vertex; // a storage buffer
} BindingFacts;

// Tells the entries of one set apart.
typedef struct EntryKey {
  uint32_t
      binding; // Vulkan's; for a pooled sampler, the one that it was moved to
  uint32_t element;
  const char *separation;
  uint8_t role;
  bool is_pooled;
} EntryKey;

// One entry of a bind group layout: the union of its uses.
typedef struct SharedEntry {
  EntryKey key;
  uint32_t preferred; // its binding by the rules for single shaders
  uint32_t visibility, size;
  DeviceLimit limit; // that counts it
  bool is_dynamic;
  struct spirv2wgsl_binding *described;
} SharedEntry;

typedef struct SharedSet {
  const char *name;
  LIST(BindingFacts *) facts;
  LIST(SharedEntry *) entries; // by `preferred`
} SharedSet;

typedef struct PlacedEntry {
  const SharedEntry *entry;
  uint32_t set; // its index in the pipeline, or NO_INDEX
  Slot slot;
} PlacedEntry;

typedef struct PlacedGroup {
  const char *name; // NULL if it is empty
  LIST(uint32_t) sets;
} PlacedGroup;

typedef struct PipelineLayout {
  SharedSet **sets; // NULL where the pipeline names none
  uint32_t set_count;
  // Until all pipelines have been surveyed, resources keep their own slots.
  bool is_placed;
  LIST(PlacedEntry) entries; // by slot
  PlacedGroup *groups;
  uint32_t group_count;
} PipelineLayout;

static inline const char *separation_of(const Resource *resource) {
  return resource->separated_by ? resource->separated_by->name : NULL;
}

static inline bool same_text(const char *a, const char *b) {
  return a == b || (a && b && strcmp(a, b) == 0);
}

// Both return NULL if there are none.
BindingFacts *find_facts(const SharedSet *set, uint32_t binding,
                         const char *separation);
const BindingFacts *shared_facts(const Module *module,
                                 const Resource *resource);

// Needs the resource at its own slot.
EntryKey key_of(const Resource *resource);
bool same_key(const EntryKey *a, const EntryKey *b);

static inline bool wants_write_access(const Options *options,
                                      const Resource *resource) {
  return options->storage_access != WRITABLE_IF_USED && !resource->is_read_only;
}

static inline bool is_shared_writable(const BindingFacts *facts) {
  return facts->is_written ||
         (facts->wants_write_access && !facts->is_in_vertex);
}

#endif
