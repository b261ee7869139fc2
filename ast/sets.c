#include "ast/sets.h"

BindingFacts *find_facts(const SharedSet *set, uint32_t binding,
                         const char *separation) {
  for (uint32_t i = 0; set && i < set->facts.count; i++) {
    BindingFacts *facts = set->facts.items[i];
    if (facts->binding == binding && same_text(facts->separation, separation)) {
      return facts;
    }
  }
  return NULL;
}

const BindingFacts *shared_facts(const Module *module,
                                 const Resource *resource) {
  const PipelineLayout *layout = module->layout;
  return layout && resource->source.group < layout->set_count
             ? find_facts(layout->sets[resource->source.group],
                          resource->source.binding, separation_of(resource))
             : NULL;
}

EntryKey key_of(const Resource *resource) {
  return resource->is_pooled
             ? (EntryKey){resource->slot.binding, NO_INDEX, NULL,
                          resource->role, true}
             : (EntryKey){resource->source.binding, resource->element,
                          separation_of(resource), resource->role, false};
}

bool same_key(const EntryKey *a, const EntryKey *b) {
  return a->binding == b->binding && a->element == b->element &&
         a->role == b->role && a->is_pooled == b->is_pooled &&
         same_text(a->separation, b->separation);
}
