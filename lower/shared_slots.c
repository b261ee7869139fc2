// Slots that serve more than their own descriptor: pooled samplers, and the
// layouts of a project.
#include "ast/sets.h"
#include "lower/bindings.h"

static void redirect(Node *node) {
  apply_each_replacement(node);
  for (uint32_t i = 0; i < node->count; i++) {
    if (is_inlined(node->operands[i])) {
      redirect(node->operands[i]);
    }
  }
}

static void join_pool(Binder *binder, Table *pools, Variable *sampler) {
  const Resource *resource = sampler->resource;
  const uint32_t key[] = {resource->slot.group, resource->slot.binding,
                          resource->role, sampler->is_unfilterable};
  void **slot = table_slot(binder->module->context, pools, key, sizeof key);
  if (*slot && resource->is_pooled) {
    sampler->node->replacement = ((Variable *)*slot)->node;
  } else {
    *slot = sampler;
  }
}

bool pool_samplers(Binder *binder) {
  VariableList *all = &binder->resources;
  if (!binder->module->matches) {
    return false;
  }
  Table pools = {0};
  // A sampler that was not moved gives the pool its name and source.
  for (uint32_t is_pooled = 0; is_pooled < 2; is_pooled++) {
    for (uint32_t i = 0; i < all->count; i++) {
      if (all->items[i]->type->kind == TYPE_SAMPLER &&
          all->items[i]->resource->is_pooled == is_pooled) {
        join_pool(binder, &pools, all->items[i]);
      }
    }
  }
  uint32_t count = all->count;
  all->count = 0;
  for (uint32_t i = 0; i < count; i++) {
    all->items[all->count] = all->items[i];
    all->count += !all->items[i]->node->replacement;
  }
  for (uint32_t i = 0;
       all->count < count && i < binder->module->functions.count; i++) {
    EACH_NODE(node, binder->module->functions.items[i]) { redirect(node); }
  }
  return all->count < count;
}

static void check_set(Module *module, const Variable *variable) {
  const Resource *resource = variable->resource;
  uint32_t set = resource->source.group;
  module->context->word = variable->word;
  if (set != NO_INDEX &&
      (set >= module->layout->set_count || !module->layout->sets[set])) {
    report_error(
        module->context, FAIL_INVALID,
        "'%.100s' is in set %u, for which the pipeline names no layout",
        variable_label(variable), set);
  } else if (resource->slot.group != (set == NO_INDEX ? 0 : set)) {
    report_error(module->context, FAIL_INVALID,
                 "an option moves '%.100s' to group %u, but a project chooses "
                 "the groups itself",
                 variable_label(variable), resource->slot.group);
  }
}

void place_in_layout(Binder *binder) {
  const PipelineLayout *layout = binder->module->layout;
  for (uint32_t i = 0; i < binder->resources.count; i++) {
    Resource *resource = binder->resources.items[i]->resource;
    EntryKey key = key_of(resource);
    check_set(binder->module, binder->resources.items[i]);
    for (uint32_t j = 0; j < layout->entries.count; j++) {
      const PlacedEntry *placed = &layout->entries.items[j];
      if (placed->set == resource->source.group &&
          same_key(&placed->entry->key, &key)) {
        resource->slot = placed->slot;
        break;
      }
    }
  }
}
