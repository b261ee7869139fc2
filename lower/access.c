// Which storage buffers are read_write though the shader only reads them.
//
// WebGPU rejects a dispatch or a pass in which one buffer is bound both ways,
// even in different ranges, and a layout fixes the way for every pipeline.
#include "ast/sets.h"
#include "lower/lower.h"

static bool is_buffer(const Variable *variable) {
  return variable->space == SPACE_STORAGE &&
         variable->resource->role != ROLE_PUSH_CONSTANTS;
}

static uint8_t *note_of(Module *module, Table *slots,
                        const Resource *resource) {
  void **slot = table_slot(module->context, slots, &resource->source,
                           sizeof resource->source);
  return *slot = *slot ? *slot : NEW(module->context, uint8_t);
}

bool grant_access(Module *module) {
  enum { IS_WANTED = 1, IS_IN_VERTEX = 2 };
  if (module->options->storage_access == WRITABLE_IF_USED && !module->layout) {
    return false;
  }
  Table slots = {0};
  for (uint32_t grants = 0; grants < 2; grants++) {
    for (uint32_t i = 0; i < module->entries.count; i++) {
      const EntryPoint *entry = module->entries.items[i];
      for (uint32_t j = 0; j < entry->globals.count; j++) {
        Variable *buffer = entry->globals.items[j];
        if (!is_buffer(buffer)) {
          continue;
        }
        const BindingFacts *shared = shared_facts(module, buffer->resource);
        uint8_t *note = note_of(module, &slots, buffer->resource);
        *note |=
            (wants_write_access(module->options, buffer->resource) ? IS_WANTED
                                                                   : 0) |
            (entry->stage == STAGE_VERTEX ? IS_IN_VERTEX : 0);
        buffer->is_granted = module->layout && !is_heap(buffer)
                                 ? shared && is_shared_writable(shared) &&
                                       entry->stage != STAGE_VERTEX
                                 : *note == IS_WANTED;
      }
    }
  }
  return false;
}
