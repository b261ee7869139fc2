// Runs SPIR-V on the first Vulkan 1.3 device. A request is a list of steps,
// which lib/vulkan.mjs writes: those that describe one pipeline, then any
// number of rounds, each a set of resources ended by a draw or a dispatch.
#ifndef RUNNER_H
#define RUNNER_H

#include <vulkan/vulkan.h>

#include "channel.h"

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define CHECK(call) require((call) == VK_SUCCESS, #call)
#define LENGTH(array) (sizeof(array) / sizeof *(array))
// The next free element of a fixed array.
#define APPEND(array, count)                                                   \
  (require((count) < LENGTH(array), "too many " #array), &(array)[(count)++])

enum { MAX_SETS = 8, MAX_ATTACHMENTS = 32 };

typedef struct {
  VkDevice device;
  VkQueue queue;
  VkCommandBuffer commands; // always recording
} Gpu;

typedef struct {
  VkPipeline handle;
  VkPipelineBindPoint bind_point;
  VkPipelineLayout layout;
  VkRenderPass pass;
  VkExtent2D extent;
  VkDescriptorSet sets[MAX_SETS];
  uint32_t set_count; // those in use: SwiftShader allows only four
} Pipeline;

extern Gpu gpu;
extern Pipeline pipeline;

// Each step reads its own operands from the request.
void step_shader(void);
void step_constant(void);
void step_binding(void);
void step_attribute(void);
void step_attachment(void);
void step_compute_pipeline(void);
void step_graphics_pipeline(void);
void pipeline_destroy(void);

void step_buffer(void);
void step_image(void);
void step_sampler(void);
void step_describe(void);
void step_attach(void);
void step_read_back(void);
void step_push(void);
void step_dispatch(void);
void step_draw(void);
void step_copy_samples(void);

// Records a run of `code`, a form of samples.comp, which copies every sample
// from `view` to `buffer` if `reads`, and otherwise the other way.
void samples_copy(Blob code, bool reads, VkImageView view, VkBuffer buffer,
                  VkExtent3D extent);
// Frees what the copies used, once they have run.
void samples_finish(void);

void step_heap(void);
// Makes the tagged addresses in `data` real.
void heaps_resolve(void *data, uint32_t size);
// Sends back `data`, with each real address as WebGPU's side has it.
void heaps_put_blob(void *data, uint32_t size);
// Sends back the heaps of the round.
void heaps_finish(void);

void gpu_submit_and_wait(void);

#endif
