// Bind group layout entries.
#include <stdlib.h>

#include "inspector/inspect.h"

// Returns the name of the feature that it needs most, or NULL.
static const char *list_format_features(Inspector *inspector, uint32_t format,
                                        uint32_t access) {
  const char *name = list_features(inspector, format_features(format, access));
  if (texel_formats[format].one_way & FEATURE_BIT(FORMATS_1)) {
    list_features(inspector, FEATURE_BIT(FORMATS_1));
    require_language_feature(inspector, "texture_formats_tier1");
  }
  if (access & ACCESS_READ) {
    require_language_feature(inspector,
                             "readonly_and_readwrite_storage_textures");
  }
  return name;
}

static void describe_texture(Inspector *inspector, const Variable *variable,
                             spirv2wgsl_binding *binding) {
  static const char *const dimensions[][2] = {
      {"1d", "1d"}, {"2d", "2d-array"}, {"3d", "3d"}, {"cube", "cube-array"}};
  static const char *const kinds[] = {
      [TYPE_I32] = "sint", [TYPE_U32] = "uint", [TYPE_F32] = "float"};
  static const char *const accesses[] = {NULL, "read-only", "write-only",
                                         "read-write"};
  const Texture *texture = &variable->type->texture;
  binding->view_dimension = dimensions[texture->dimension][texture->arrayed];
  if (!texture->access) {
    bool filters = !variable->is_unfilterable &&
                   variable->resource->role != ROLE_FLOAT_VIEW &&
                   is_filtered(inspector, variable);
    binding->sample_type = texture->channel != TYPE_F32 || filters
                               ? kinds[texture->channel]
                               : "unfilterable-float";
    binding->sample_type = texture->depth ? "depth" : binding->sample_type;
    binding->multisampled = texture->multisampled;
    return;
  }
  binding->access = accesses[texture->access];
  binding->format = texel_formats[texture->format].name;
  binding->channel_kind = kinds[texture->channel];
  binding->source_format = texture->source_format == texture->format
                               ? NULL
                               : texel_formats[texture->source_format].name;
  binding->required_feature =
      list_format_features(inspector, texture->format, texture->access);
}

static int64_t optional(uint32_t number) {
  return number == NO_INDEX ? -1 : (int64_t)number;
}

// Copies the list, which an entry point's own binding may share.
static void add_alias(Inspector *inspector, spirv2wgsl_binding *binding,
                      spirv2wgsl_alias alias) {
  bool is_known = !alias.contents ||
                  (binding->contents &&
                   strcmp(binding->contents->type, alias.contents->type) == 0);
  for (size_t i = 0; !is_known && i < binding->alias_count; i++) {
    is_known =
        strcmp(binding->aliases[i].contents->type, alias.contents->type) == 0;
  }
  if (!is_known) {
    spirv2wgsl_alias *all = NEW_ARRAY(inspector->context, spirv2wgsl_alias,
                                      binding->alias_count + 1);
    for (size_t i = 0; i < binding->alias_count; i++) {
      all[i] = binding->aliases[i];
    }
    all[binding->alias_count++] = alias;
    binding->aliases = all;
  }
}

spirv2wgsl_binding describe_binding(Inspector *inspector,
                                    const EntryPoint *entry,
                                    const Variable *variable) {
  const Resource *resource = variable->resource;
  uint32_t length = 0;
  const char *role = word_at(ROLE_NAMES, resource->role, &length);
  spirv2wgsl_binding binding = {
      .slot = {resource->slot.group, resource->slot.binding},
      .visibility = 1U << entry->stage,
      // A linked stage that is written later has no names yet.
      .name = variable->name.text ? variable->name.text
                                  : printable_copy(inspector->context,
                                                   variable_label(variable)),
      .role = arena_string(inspector->context, role, length),
      .source_set = optional(resource->source.group),
      .source_binding = resource->source.group == NO_INDEX
                            ? -1
                            : (int64_t)resource->source.binding,
      .source_element = optional(resource->element)};
  if (variable->type->kind == TYPE_TEXTURE) {
    describe_texture(inspector, variable, &binding);
  } else if (variable->type->kind == TYPE_SAMPLER) {
    binding.sampler_type =
        resource->role == ROLE_NON_FILTERING || variable->is_unfilterable
            ? "non-filtering"
            : "filtering";
    binding.sampler_type =
        resource->role == ROLE_COMPARISON ? "comparison" : binding.sampler_type;
  } else {
    binding.buffer_type =
        is_writable(variable) ? "storage" : "read-only-storage";
    binding.buffer_type =
        variable->space == SPACE_UNIFORM ? "uniform" : binding.buffer_type;
    binding.min_binding_size = binding_size(variable);
    binding.contents =
        variable->layout ? describe_layout(inspector, variable->layout) : NULL;
    binding.format =
        resource->format ? texel_formats[resource->format].name : NULL;
    for (const Variable *alias = resource->alias; alias;
         alias = alias->resource->alias) {
      add_alias(inspector, &binding,
                (spirv2wgsl_alias){
                    printable_copy(inspector->context, variable_label(alias)),
                    describe_layout(inspector, alias->layout)});
    }
  }
  return binding;
}

static int compare_slots(const void *a, const void *b) {
  spirv2wgsl_slot x = ((const spirv2wgsl_binding *)a)->slot,
                  y = ((const spirv2wgsl_binding *)b)->slot;
  return x.group != y.group ? (int)x.group - (int)y.group
                            : (int)x.binding - (int)y.binding;
}

static void sort_bindings(BindingList *bindings) {
  if (bindings->count) {
    qsort(bindings->items, bindings->count, sizeof *bindings->items,
          compare_slots);
  }
}

BindingList list_bindings(Inspector *inspector, const EntryPoint *entry) {
  BindingList bindings = {0};
  for (uint32_t i = 0; i < entry->globals.count; i++) {
    const Variable *variable = entry->globals.items[i];
    if (variable->space == SPACE_IMMEDIATE) {
      inspector->reflection->immediate_size =
          max_u32(inspector->reflection->immediate_size,
                  (uint32_t)round_up(type_size(variable->type), 4));
      describe_layout(inspector, variable->layout);
      require_language_feature(inspector, "immediate_address_space");
    } else if (variable->resource) {
      PUSH(inspector->context, bindings,
           describe_binding(inspector, entry, variable));
    }
  }
  sort_bindings(&bindings);
  return bindings;
}

bool same_entry(const spirv2wgsl_binding *a, const spirv2wgsl_binding *b) {
  return same_text(a->buffer_type, b->buffer_type) &&
         same_text(a->sampler_type, b->sampler_type) &&
         same_text(a->sample_type, b->sample_type) &&
         a->multisampled == b->multisampled &&
         same_text(a->view_dimension, b->view_dimension) &&
         same_text(a->access, b->access) && same_text(a->format, b->format);
}

void merge_bindings(Inspector *inspector, BindingList *into,
                    const BindingList *more) {
  uint32_t sorted = into->count;
  for (uint32_t i = 0; i < more->count; i++) {
    const spirv2wgsl_binding *added = &more->items[i];
    spirv2wgsl_binding *known = sorted ? bsearch(added, into->items, sorted,
                                                 sizeof *added, compare_slots)
                                       : NULL;
    if (!known) {
      PUSH(inspector->context, *into, *added);
    } else if (same_entry(known, added)) {
      known->visibility |= added->visibility;
      add_alias(inspector, known,
                (spirv2wgsl_alias){added->name, added->contents});
      for (size_t j = 0; j < added->alias_count; j++) {
        add_alias(inspector, known, added->aliases[j]);
      }
      known->min_binding_size =
          max_u32(known->min_binding_size, added->min_binding_size);
    } else {
      inspector->reflection->layouts_conflict = true;
    }
  }
  sort_bindings(into);
}

// An entry that the program does not use has no contents, whose structs would
// be another pipeline's.
static spirv2wgsl_binding adopt_entry(Inspector *inspector,
                                      const PlacedEntry *placed) {
  const spirv2wgsl_reflection *reflection = inspector->reflection;
  spirv2wgsl_binding binding = *placed->entry->described;
  binding.slot = (spirv2wgsl_slot){placed->slot.group, placed->slot.binding};
  const spirv2wgsl_binding *own =
      reflection->binding_count
          ? bsearch(&binding, reflection->bindings, reflection->binding_count,
                    sizeof binding, compare_slots)
          : NULL;
  binding.name =
      printable_copy(inspector->context, own ? own->name : binding.name);
  binding.role = printable_copy(inspector->context, binding.role);
  binding.source_set = optional(placed->set);
  binding.visibility = placed->entry->visibility;
  binding.min_binding_size = placed->entry->size;
  binding.has_dynamic_offset = placed->entry->is_dynamic;
  if (own) {
    binding.contents = own->contents;
    binding.aliases = own->aliases;
    binding.alias_count = own->alias_count;
  }
  for (uint32_t i = 0; binding.required_feature && i < FEATURE_COUNT; i++) {
    list_features(
        inspector,
        (uint32_t)same_text(binding.required_feature, features[i].name) << i);
  }
  return binding;
}

void adopt_layout(Inspector *inspector, const PipelineLayout *layout) {
  Context *context = inspector->context;
  spirv2wgsl_reflection *reflection = inspector->reflection;
  spirv2wgsl_binding *bindings =
      NEW_ARRAY(context, spirv2wgsl_binding, layout->entries.count);
  for (uint32_t i = 0; i < layout->entries.count; i++) {
    bindings[i] = adopt_entry(inspector, &layout->entries.items[i]);
  }
  reflection->bindings = bindings;
  reflection->binding_count = layout->entries.count;
  spirv2wgsl_group *groups =
      NEW_ARRAY(context, spirv2wgsl_group, layout->group_count);
  for (uint32_t i = 0; i < layout->group_count; i++) {
    const PlacedGroup *group = &layout->groups[i];
    uint32_t *sets = NEW_ARRAY(context, uint32_t, group->sets.count);
    for (uint32_t j = 0; j < group->sets.count; j++) {
      sets[j] = group->sets.items[j];
    }
    if (group->name) {
      groups[reflection->group_count++] = (spirv2wgsl_group){
          i, printable_copy(context, group->name), sets, group->sets.count};
    }
  }
  reflection->groups = groups;
}
