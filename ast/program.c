#include "ast/program.h"

uint32_t workgroup_storage_size(const EntryPoint *entry) {
  uint64_t size = 0;
  for (uint32_t i = 0; i < entry->globals.count && size < UINT32_MAX; i++) {
    const Variable *global = entry->globals.items[i];
    if (global->space == SPACE_WORKGROUP) {
      const Variable *length = global->type->length;
      size += round_up(type_size(global->type) *
                           (length ? likely_value(length)->bits : 1),
                       16);
    }
  }
  return size > UINT32_MAX ? UINT32_MAX : (uint32_t)size;
}

uint32_t likely_workgroup_size(const EntryPoint *entry, uint32_t axis) {
  const Node *size = entry->workgroup_size[axis];
  size = size->kind == NODE_CONVERT ? size->operands[0] : size;
  return (size->kind == NODE_CONSTANT ? size : likely_value(size->variable))
      ->bits;
}

uint32_t binding_size(const Variable *buffer) {
  return (uint32_t)round_up(type_size(buffer->type),
                            buffer->space == SPACE_UNIFORM ? 1 : 4);
}

DeviceLimit limit_of(const Variable *resource) {
  if (resource->space != SPACE_HANDLE) {
    return resource->space == SPACE_UNIFORM ? MAX_UNIFORM_BUFFERS
                                            : MAX_STORAGE_BUFFERS;
  }
  if (resource->type->kind != TYPE_TEXTURE) {
    return MAX_SAMPLERS;
  }
  return resource->type->texture.access ? MAX_STORAGE_TEXTURES
                                        : MAX_SAMPLED_TEXTURES;
}
