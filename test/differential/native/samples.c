// Copies between a buffer and the samples of an image, which takes a shader.
#include "runner.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_COPIERS = 16, MAX_COPIES = 64, SAMPLES = 4 };

// One form of the shader. It lasts as long as the process, since compiling it
// costs more than a round does.
typedef struct {
  void *code;
  uint32_t size;
  VkDescriptorSetLayout set_layout;
  VkPipelineLayout layout;
  VkPipeline pipeline;
} Copier;

static Copier copiers[MAX_COPIERS];
static uint32_t copier_count;
static VkDescriptorPool pool;

static void create_copier(Copier *copier, Blob code, VkDescriptorType type) {
  copier->size = code.size;
  copier->code = malloc(code.size);
  require(copier->code != NULL, "out of memory");
  memcpy(copier->code, code.data, code.size);

  VkDescriptorSetLayoutBinding bindings[] = {
      {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL, NULL},
      {1, type, 1, VK_SHADER_STAGE_ALL, NULL}};
  VkDescriptorSetLayoutCreateInfo set = {
      TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO), .bindingCount = LENGTH(bindings),
      .pBindings = bindings};
  CHECK(
      vkCreateDescriptorSetLayout(gpu.device, &set, NULL, &copier->set_layout));
  VkPipelineLayoutCreateInfo layout = {TYPE(PIPELINE_LAYOUT_CREATE_INFO),
                                       .setLayoutCount = 1,
                                       .pSetLayouts = &copier->set_layout};
  CHECK(vkCreatePipelineLayout(gpu.device, &layout, NULL, &copier->layout));

  VkComputePipelineCreateInfo info = {
      TYPE(COMPUTE_PIPELINE_CREATE_INFO),
      .stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"},
      .layout = copier->layout};
  VkShaderModuleCreateInfo module = {TYPE(SHADER_MODULE_CREATE_INFO),
                                     .codeSize = code.size, .pCode = code.data};
  CHECK(vkCreateShaderModule(gpu.device, &module, NULL, &info.stage.module));
  CHECK(vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, NULL,
                                 &copier->pipeline));
}

static const Copier *find_copier(Blob code, VkDescriptorType type) {
  for (const Copier *known = copiers; known < copiers + copier_count; known++) {
    if (known->size == code.size &&
        memcmp(known->code, code.data, code.size) == 0) {
      return known;
    }
  }
  Copier *copier = APPEND(copiers, copier_count);
  create_copier(copier, code, type);
  return copier;
}

static VkDescriptorSet allocate_set(const Copier *copier) {
  if (!pool) {
    VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, MAX_COPIES},
        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, MAX_COPIES},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, MAX_COPIES}};
    VkDescriptorPoolCreateInfo info = {
        TYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = MAX_COPIES,
        .poolSizeCount = LENGTH(sizes), .pPoolSizes = sizes};
    CHECK(vkCreateDescriptorPool(gpu.device, &info, NULL, &pool));
  }
  VkDescriptorSetAllocateInfo info = {
      TYPE(DESCRIPTOR_SET_ALLOCATE_INFO), .descriptorPool = pool,
      .descriptorSetCount = 1, .pSetLayouts = &copier->set_layout};
  VkDescriptorSet set;
  CHECK(vkAllocateDescriptorSets(gpu.device, &info, &set));
  return set;
}

void samples_copy(Blob code, bool reads, VkImageView view, VkBuffer buffer,
                  VkExtent3D extent) {
  VkDescriptorType type = reads ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE
                                : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
  const Copier *copier = find_copier(code, type);
  VkDescriptorSet set = allocate_set(copier);
  VkDescriptorBufferInfo words = {buffer, 0, VK_WHOLE_SIZE};
  VkDescriptorImageInfo image = {.imageView = view,
                                 .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  VkWriteDescriptorSet writes[] = {
      {TYPE(WRITE_DESCRIPTOR_SET), .dstSet = set, .descriptorCount = 1,
       .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
       .pBufferInfo = &words},
      {TYPE(WRITE_DESCRIPTOR_SET), .dstSet = set, .dstBinding = 1,
       .descriptorCount = 1, .descriptorType = type, .pImageInfo = &image}};
  vkUpdateDescriptorSets(gpu.device, LENGTH(writes), writes, 0, NULL);
  vkCmdBindPipeline(gpu.commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                    copier->pipeline);
  vkCmdBindDescriptorSets(gpu.commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                          copier->layout, 0, 1, &set, 0, NULL);
  vkCmdDispatch(gpu.commands, extent.width, extent.height, SAMPLES);
}

void samples_finish(void) {
  if (pool) {
    CHECK(vkResetDescriptorPool(gpu.device, pool, 0));
  }
}
