// The steps of one round: create resources, run the pipeline, send back bytes.
// A step that names no resource acts on the one created last.
#include "runner.h"

#include <string.h>

enum { MAX_RESOURCES = 256, MAX_LEVELS = 16 };

typedef struct {
  VkBuffer buffer; // for an image, its staging buffer
  VkDeviceMemory buffer_memory, image_memory;
  void *mapped;
  uint32_t size;
  VkBufferView texels;
  VkImage image;
  VkImageView view;
  VkBufferImageCopy levels[MAX_LEVELS];
  uint32_t level_count;
  bool read_back;
  Blob sample_reader; // the shader that reads a multisampled image back
} Resource;

static Resource resources[MAX_RESOURCES];
static VkSampler samplers[MAX_RESOURCES];
static VkImageView attachments[MAX_ATTACHMENTS];
static uint32_t resource_count, sampler_count, attachment_count;

static Resource *last_resource(void) {
  require(resource_count > 0, "no resource yet");
  return &resources[resource_count - 1];
}

// Software drivers have one memory type, which is host-visible and coherent.
static VkDeviceMemory allocate(VkMemoryRequirements needs) {
  VkMemoryAllocateInfo info = {TYPE(MEMORY_ALLOCATE_INFO),
                               .allocationSize = needs.size};
  VkDeviceMemory memory;
  CHECK(vkAllocateMemory(gpu.device, &info, NULL, &memory));
  return memory;
}

static void barrier(const VkImageMemoryBarrier *image) {
  VkMemoryBarrier all = {
      TYPE(MEMORY_BARRIER), .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(gpu.commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT |
                           VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &all, 0, NULL, image ? 1 : 0, image);
}

static Resource *create_buffer(Blob contents, VkBufferUsageFlags usage) {
  Resource *resource = APPEND(resources, resource_count);
  *resource = (Resource){.size = contents.size};
  VkBufferCreateInfo info = {TYPE(BUFFER_CREATE_INFO), .size = contents.size,
                             .usage = usage};
  CHECK(vkCreateBuffer(gpu.device, &info, NULL, &resource->buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(gpu.device, resource->buffer, &needs);
  resource->buffer_memory = allocate(needs);
  CHECK(vkBindBufferMemory(gpu.device, resource->buffer,
                           resource->buffer_memory, 0));
  CHECK(vkMapMemory(gpu.device, resource->buffer_memory, 0, VK_WHOLE_SIZE, 0,
                    &resource->mapped));
  memcpy(resource->mapped, contents.data, contents.size);
  heaps_resolve(resource->mapped, contents.size);
  return resource;
}

// Operands: contents, usage, texel format or 0.
void step_buffer(void) {
  Blob contents = channel_blob();
  Resource *resource = create_buffer(contents, channel_word());
  VkBufferViewCreateInfo info = {
      TYPE(BUFFER_VIEW_CREATE_INFO), .buffer = resource->buffer,
      .format = channel_word(), .range = VK_WHOLE_SIZE};
  if (info.format != VK_FORMAT_UNDEFINED) {
    CHECK(vkCreateBufferView(gpu.device, &info, NULL, &resource->texels));
  }
}

static VkExtent3D read_extent(void) {
  VkExtent3D extent;
  extent.width = channel_word();
  extent.height = channel_word();
  extent.depth = channel_word();
  return extent;
}

static void fill_image(Resource *resource, VkImageSubresourceRange whole,
                       bool multisampled) {
  barrier(&(VkImageMemoryBarrier){
      TYPE(IMAGE_MEMORY_BARRIER), .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = resource->image,
      .subresourceRange = whole});
  if (multisampled && whole.aspectMask == VK_IMAGE_ASPECT_DEPTH_BIT) {
    vkCmdClearDepthStencilImage(gpu.commands, resource->image,
                                VK_IMAGE_LAYOUT_GENERAL,
                                &(VkClearDepthStencilValue){0}, 1, &whole);
  } else if (multisampled) {
    vkCmdClearColorImage(gpu.commands, resource->image, VK_IMAGE_LAYOUT_GENERAL,
                         &(VkClearColorValue){0}, 1, &whole);
  } else {
    vkCmdCopyBufferToImage(gpu.commands, resource->buffer, resource->image,
                           VK_IMAGE_LAYOUT_GENERAL, resource->level_count,
                           resource->levels);
  }
}

// Operands: contents, usage, format, image type, view type, samples, layers,
// level count, then the offset, width, height and depth of each level. Nothing
// can be copied to a multisampled image, so it is cleared.
void step_image(void) {
  Resource *resource =
      create_buffer(channel_blob(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  VkImageCreateInfo info = {TYPE(IMAGE_CREATE_INFO),
                            .usage = channel_word() |
                                     VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                     VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  info.format = channel_word();
  info.imageType = channel_word();
  VkImageViewType view_type = channel_word();
  info.samples = channel_word();
  info.arrayLayers = channel_word();
  info.mipLevels = channel_word();
  if (view_type == VK_IMAGE_VIEW_TYPE_CUBE ||
      view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY) {
    info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
  }
  VkImageAspectFlags aspect = info.format >= VK_FORMAT_D16_UNORM
                                  ? VK_IMAGE_ASPECT_DEPTH_BIT
                                  : VK_IMAGE_ASPECT_COLOR_BIT;
  for (uint32_t level = 0; level < info.mipLevels; level++) {
    VkBufferImageCopy *copy = APPEND(resource->levels, resource->level_count);
    copy->bufferOffset = channel_word();
    copy->imageExtent = read_extent();
    copy->imageSubresource =
        (VkImageSubresourceLayers){aspect, level, 0, info.arrayLayers};
  }
  info.extent = resource->levels[0].imageExtent;

  CHECK(vkCreateImage(gpu.device, &info, NULL, &resource->image));
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(gpu.device, resource->image, &needs);
  resource->image_memory = allocate(needs);
  CHECK(vkBindImageMemory(gpu.device, resource->image, resource->image_memory,
                          0));
  VkImageSubresourceRange whole = {aspect, 0, info.mipLevels, 0,
                                   info.arrayLayers};
  fill_image(resource, whole, info.samples > 1);
  VkImageViewCreateInfo view = {
      TYPE(IMAGE_VIEW_CREATE_INFO), .image = resource->image,
      .viewType = view_type, .format = info.format, .subresourceRange = whole};
  CHECK(vkCreateImageView(gpu.device, &view, NULL, &resource->view));
}

// Operands: whether the samples are read back after the draw instead of
// written now, and the shader that copies them.
void step_copy_samples(void) {
  Resource *resource = last_resource();
  if (channel_word()) {
    resource->sample_reader = channel_blob();
    return;
  }
  barrier(NULL);
  samples_copy(channel_blob(), false, resource->view, resource->buffer,
               resource->levels[0].imageExtent);
}

// Operands: texel filter, level filter, three address modes, comparison or 0.
void step_sampler(void) {
  VkSamplerCreateInfo info = {TYPE(SAMPLER_CREATE_INFO), .maxLod = 32};
  info.magFilter = info.minFilter = channel_word();
  info.mipmapMode = channel_word();
  info.addressModeU = channel_word();
  info.addressModeV = channel_word();
  info.addressModeW = channel_word();
  info.compareOp = channel_word();
  info.compareEnable = info.compareOp != VK_COMPARE_OP_NEVER;
  CHECK(vkCreateSampler(gpu.device, &info, NULL,
                        APPEND(samplers, sampler_count)));
}

// Operands: set, binding, array element, descriptor type.
void step_describe(void) {
  uint32_t set = channel_word();
  require(set < MAX_SETS, "descriptor set out of range");
  VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
  VkWriteDescriptorSet write = {
      TYPE(WRITE_DESCRIPTOR_SET), .dstSet = pipeline.sets[set],
      .descriptorCount = 1, .pImageInfo = &image, .pBufferInfo = &buffer};
  write.dstBinding = channel_word();
  write.dstArrayElement = channel_word();
  write.descriptorType = channel_word();
  if (sampler_count > 0) {
    image.sampler = samplers[sampler_count - 1];
  }
  if (write.descriptorType != VK_DESCRIPTOR_TYPE_SAMPLER) {
    image.imageView = last_resource()->view;
    buffer.buffer = last_resource()->buffer;
    write.pTexelBufferView = &last_resource()->texels;
  }
  vkUpdateDescriptorSets(gpu.device, 1, &write, 0, NULL);
}

// Images must be attached in the order of the pipeline's attachment steps.
void step_attach(void) {
  *APPEND(attachments, attachment_count) = last_resource()->view;
}

void step_read_back(void) { last_resource()->read_back = true; }

// Operand: the bytes.
void step_push(void) {
  Blob bytes = channel_blob();
  uint8_t copy[256];
  require(bytes.size <= sizeof copy, "too many push constants");
  heaps_resolve(memcpy(copy, bytes.data, bytes.size), bytes.size);
  vkCmdPushConstants(gpu.commands, pipeline.layout, VK_SHADER_STAGE_ALL, 0,
                     bytes.size, copy);
}

static void bind_pipeline(void) {
  barrier(NULL);
  vkCmdBindPipeline(gpu.commands, pipeline.bind_point, pipeline.handle);
  vkCmdBindDescriptorSets(gpu.commands, pipeline.bind_point, pipeline.layout, 0,
                          pipeline.set_count, pipeline.sets, 0, NULL);
}

static void destroy_resource(const Resource *resource) {
  vkDestroyImageView(gpu.device, resource->view, NULL);
  vkDestroyImage(gpu.device, resource->image, NULL);
  vkDestroyBufferView(gpu.device, resource->texels, NULL);
  vkDestroyBuffer(gpu.device, resource->buffer, NULL);
  vkFreeMemory(gpu.device, resource->image_memory, NULL);
  vkFreeMemory(gpu.device, resource->buffer_memory, NULL);
}

static void finish_round(void) {
  const Resource *end = resources + resource_count;
  barrier(NULL);
  for (const Resource *resource = resources; resource < end; resource++) {
    if (resource->sample_reader.size) {
      samples_copy(resource->sample_reader, true, resource->view,
                   resource->buffer, resource->levels[0].imageExtent);
    } else if (resource->read_back && resource->image) {
      vkCmdCopyImageToBuffer(gpu.commands, resource->image,
                             VK_IMAGE_LAYOUT_GENERAL, resource->buffer,
                             resource->level_count, resource->levels);
    }
  }
  barrier(NULL);
  gpu_submit_and_wait();
  samples_finish();
  for (const Resource *resource = resources; resource < end; resource++) {
    if (resource->read_back) {
      heaps_put_blob(resource->mapped, resource->size);
    }
    destroy_resource(resource);
  }
  heaps_finish();
  while (sampler_count > 0) {
    vkDestroySampler(gpu.device, samplers[--sampler_count], NULL);
  }
  resource_count = attachment_count = 0;
}

// Operands: the workgroup counts.
void step_dispatch(void) {
  VkExtent3D groups = read_extent();
  bind_pipeline();
  vkCmdDispatch(gpu.commands, groups.width, groups.height, groups.depth);
  finish_round();
}

// Operands: vertex count, first vertex, instance. The last resource holds the
// vertices.
void step_draw(void) {
  uint32_t count = channel_word(), first = channel_word(),
           instance = channel_word();
  VkFramebufferCreateInfo info = {TYPE(FRAMEBUFFER_CREATE_INFO),
                                  .renderPass = pipeline.pass,
                                  .attachmentCount = attachment_count,
                                  .pAttachments = attachments,
                                  .width = pipeline.extent.width,
                                  .height = pipeline.extent.height,
                                  .layers = 1};
  VkRenderPassBeginInfo begin = {TYPE(RENDER_PASS_BEGIN_INFO),
                                 .renderPass = pipeline.pass,
                                 .renderArea.extent = pipeline.extent};
  CHECK(vkCreateFramebuffer(gpu.device, &info, NULL, &begin.framebuffer));
  bind_pipeline();
  vkCmdBeginRenderPass(gpu.commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
  vkCmdBindVertexBuffers(gpu.commands, 0, 1, &last_resource()->buffer,
                         &(VkDeviceSize){0});
  vkCmdDraw(gpu.commands, count, 1, first, instance);
  vkCmdEndRenderPass(gpu.commands);
  finish_round();
  vkDestroyFramebuffer(gpu.device, begin.framebuffer, NULL);
}
