// Real device addresses. A request gives an address as an offset and a tag for
// its heap; a reply gives it as the translation does. See lib/heaps.mjs.
#include "runner.h"

#include <string.h>

// Far more than a plan uses, so that a store past the end harms nothing.
enum { MAX_HEAPS = 8, HEAP_BYTES = 1 << 24, FIRST_TAG = 0x7add2e50 };

typedef struct {
  void *mapped;
  VkDeviceAddress address;
  uint32_t size;
} Heap;

static Heap heaps[MAX_HEAPS];
static uint32_t heap_count; // in this round

// Heaps last as long as the process, since a buffer may name one before its
// step.
static Heap *heap_at(uint32_t index) {
  require(index < MAX_HEAPS, "too many heaps");
  Heap *heap = &heaps[index];
  if (heap->mapped) {
    return heap;
  }
  VkBufferCreateInfo info = {TYPE(BUFFER_CREATE_INFO), .size = HEAP_BYTES,
                             .usage =
                                 VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  VkBufferDeviceAddressInfo query = {TYPE(BUFFER_DEVICE_ADDRESS_INFO)};
  CHECK(vkCreateBuffer(gpu.device, &info, NULL, &query.buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(gpu.device, query.buffer, &needs);
  VkMemoryAllocateFlagsInfo flags = {TYPE(MEMORY_ALLOCATE_FLAGS_INFO),
                                     .flags =
                                         VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkMemoryAllocateInfo allocation = {TYPE(MEMORY_ALLOCATE_INFO),
                                     .pNext = &flags,
                                     .allocationSize = needs.size};
  VkDeviceMemory memory;
  CHECK(vkAllocateMemory(gpu.device, &allocation, NULL, &memory));
  CHECK(vkBindBufferMemory(gpu.device, query.buffer, memory, 0));
  CHECK(vkMapMemory(gpu.device, memory, 0, VK_WHOLE_SIZE, 0, &heap->mapped));
  heap->address = vkGetBufferDeviceAddress(gpu.device, &query);
  return heap;
}

void heaps_resolve(void *data, uint32_t size) {
  for (uint32_t at = 0; at + 8 <= size; at += 4) {
    uint32_t words[2];
    memcpy(words, (char *)data + at, sizeof words);
    if (words[0] < HEAP_BYTES && words[1] - FIRST_TAG < MAX_HEAPS) {
      VkDeviceAddress address =
          heap_at(words[1] - FIRST_TAG)->address + words[0];
      memcpy((char *)data + at, &address, sizeof address);
    }
  }
}

// Operand: the contents.
void step_heap(void) {
  Blob contents = channel_blob();
  require(contents.size <= HEAP_BYTES, "a heap is too large");
  Heap *heap = heap_at(heap_count++);
  heap->size = contents.size;
  heaps_resolve(memcpy(heap->mapped, contents.data, contents.size),
                contents.size);
}

void heaps_put_blob(void *data, uint32_t size) {
  for (uint32_t i = 0; i < heap_count; i++) {
    for (uint32_t at = 0; at + 8 <= size; at += 4) {
      VkDeviceAddress address;
      memcpy(&address, (char *)data + at, sizeof address);
      if (address - heaps[i].address <= heaps[i].size) {
        uint32_t words[2] = {(uint32_t)(address - heaps[i].address), i + 1};
        memcpy((char *)data + at, words, sizeof words);
      }
    }
  }
  channel_put_blob(data, size);
}

void heaps_finish(void) {
  for (uint32_t i = 0; i < heap_count; i++) {
    heaps_put_blob(heaps[i].mapped, heaps[i].size);
  }
  heap_count = 0;
}
