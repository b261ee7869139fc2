// Which textures are filtered, and the pairs and queries of each entry point.
#include "inspector/inspect.h"

static void **filtered_slot(Inspector *inspector, const Variable *texture) {
  const uintptr_t key[] = {KEY_FILTERED, texture->resource->slot.group,
                           texture->resource->slot.binding,
                           (uintptr_t)texture->type};
  return table_slot(inspector->context, &inspector->table, key, sizeof key);
}

bool is_filtered(Inspector *inspector, const Variable *texture) {
  return *filtered_slot(inspector, texture);
}

// Covers the whole module, since linked stages share one layout.
void find_filtered(Inspector *inspector) {
  const Module *module = inspector->module;
  inspector->texture_uses = find_texture_uses(module);
  for (uint32_t i = 0; i < module->entries.count; i++) {
    Function *function = module->entries.items[i]->function;
    const TextureUseList *uses = &inspector->texture_uses[function->number];
    for (uint32_t j = 0; j < uses->count; j++) {
      if (uses->items[j].sampler) {
        *filtered_slot(inspector, uses->items[j].texture) = function;
      }
    }
  }
}

static spirv2wgsl_slot slot_of(const Variable *variable) {
  return (spirv2wgsl_slot){variable->resource->slot.group,
                           variable->resource->slot.binding};
}

void list_texture_uses(Inspector *inspector, const EntryPoint *entry,
                       spirv2wgsl_entry_point *into) {
  const TextureUseList *uses =
      &inspector->texture_uses[entry->function->number];
  spirv2wgsl_sampler_texture_pair *pairs = NEW_ARRAY(
      inspector->context, spirv2wgsl_sampler_texture_pair, uses->count);
  spirv2wgsl_texture_query *queries =
      NEW_ARRAY(inspector->context, spirv2wgsl_texture_query, uses->count);
  for (uint32_t i = 0; i < uses->count; i++) {
    TextureUse use = uses->items[i];
    if (use.kind == TEXTURE_SAMPLED) {
      pairs[into->sampler_texture_pair_count++] =
          (spirv2wgsl_sampler_texture_pair){slot_of(use.sampler),
                                            slot_of(use.texture)};
    } else {
      queries[into->texture_query_count++] = (spirv2wgsl_texture_query){
          slot_of(use.texture),
          use.kind == TEXTURE_LEVELS_READ ? "levels" : "samples"};
    }
  }
  into->sampler_texture_pairs = pairs;
  into->texture_queries = queries;
}
