// The steps that describe and create a pipeline.
#include "runner.h"

#include <string.h>

enum { MAX_BINDINGS = 128, MAX_CONSTANTS = 256, PUSH_BYTES = 128 };
enum { ROLE_COLOR, ROLE_DEPTH, ROLE_INPUT };

typedef struct {
  VkAttachmentReference references[MAX_ATTACHMENTS];
  uint32_t count;
} AttachmentList;

static struct {
  VkPipelineShaderStageCreateInfo stages[2];
  VkSpecializationMapEntry constants[MAX_CONSTANTS];
  uint32_t constant_words[MAX_CONSTANTS];
  VkSpecializationInfo specialization;
  VkDescriptorSetLayoutBinding bindings[MAX_SETS][MAX_BINDINGS];
  VkDescriptorPoolSize pool_sizes[MAX_BINDINGS];
  VkVertexInputAttributeDescription attributes[16];
  VkAttachmentDescription attachments[MAX_ATTACHMENTS];
  AttachmentList roles[ROLE_INPUT + 1];
  uint32_t stage_count, binding_counts[MAX_SETS], pool_size_count;
  uint32_t attribute_count, attachment_count;
  VkDescriptorSetLayout set_layouts[MAX_SETS];
  VkDescriptorPool pool;
} parts;

Pipeline pipeline;

// Operands: stage, code, entry point name.
void step_shader(void) {
  VkPipelineShaderStageCreateInfo *stage =
      APPEND(parts.stages, parts.stage_count);
  *stage = (VkPipelineShaderStageCreateInfo){
      TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = channel_word(),
      .pSpecializationInfo = &parts.specialization};
  Blob code = channel_blob();
  stage->pName = channel_blob().data;
  VkShaderModuleCreateInfo info = {TYPE(SHADER_MODULE_CREATE_INFO),
                                   .codeSize = code.size, .pCode = code.data};
  CHECK(vkCreateShaderModule(gpu.device, &info, NULL, &stage->module));
}

// Operands: id, 32-bit value.
void step_constant(void) {
  VkSpecializationInfo *info = &parts.specialization;
  uint32_t index = info->mapEntryCount;
  *APPEND(parts.constants, info->mapEntryCount) =
      (VkSpecializationMapEntry){channel_word(), 4 * index, 4};
  parts.constant_words[index] = channel_word();
  info->pMapEntries = parts.constants;
  info->pData = parts.constant_words;
  info->dataSize += 4;
}

// Operands: set, binding, descriptor type, descriptor count.
void step_binding(void) {
  uint32_t set = channel_word();
  require(set < MAX_SETS, "descriptor set out of range");
  VkDescriptorSetLayoutBinding *binding =
      APPEND(parts.bindings[set], parts.binding_counts[set]);
  binding->binding = channel_word();
  binding->descriptorType = channel_word();
  binding->descriptorCount = channel_word();
  binding->stageFlags = VK_SHADER_STAGE_ALL;
  *APPEND(parts.pool_sizes, parts.pool_size_count) =
      (VkDescriptorPoolSize){binding->descriptorType, binding->descriptorCount};
}

// Operands: location, format. Attributes lie 16 bytes apart in one buffer.
void step_attribute(void) {
  uint32_t offset = 16 * parts.attribute_count;
  VkVertexInputAttributeDescription *attribute =
      APPEND(parts.attributes, parts.attribute_count);
  attribute->location = channel_word();
  attribute->format = channel_word();
  attribute->offset = offset;
}

// Operands: role, location or input attachment index, format, samples.
void step_attachment(void) {
  uint32_t role = channel_word(), index = channel_word();
  require(role < LENGTH(parts.roles) && index < MAX_ATTACHMENTS,
          "attachment out of range");
  AttachmentList *list = &parts.roles[role];
  while (list->count <= index) {
    list->references[list->count++].attachment = VK_ATTACHMENT_UNUSED;
  }
  list->references[index] =
      (VkAttachmentReference){parts.attachment_count, VK_IMAGE_LAYOUT_GENERAL};
  VkAttachmentDescription *attachment =
      APPEND(parts.attachments, parts.attachment_count);
  attachment->format = channel_word();
  attachment->samples = channel_word();
  attachment->initialLayout = attachment->finalLayout = VK_IMAGE_LAYOUT_GENERAL;
}

static void create_layout(void) {
  for (uint32_t set = 0; set < MAX_SETS; set++) {
    VkDescriptorSetLayoutCreateInfo info = {
        TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
        .bindingCount = parts.binding_counts[set],
        .pBindings = parts.bindings[set]};
    CHECK(vkCreateDescriptorSetLayout(gpu.device, &info, NULL,
                                      &parts.set_layouts[set]));
    if (set == 0 || parts.binding_counts[set]) {
      pipeline.set_count = set + 1;
    }
  }
  VkDescriptorPoolCreateInfo pool = {
      TYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = MAX_SETS,
      .poolSizeCount = parts.pool_size_count, .pPoolSizes = parts.pool_sizes};
  CHECK(vkCreateDescriptorPool(gpu.device, &pool, NULL, &parts.pool));
  VkDescriptorSetAllocateInfo allocation = {
      TYPE(DESCRIPTOR_SET_ALLOCATE_INFO), .descriptorPool = parts.pool,
      .descriptorSetCount = MAX_SETS, .pSetLayouts = parts.set_layouts};
  CHECK(vkAllocateDescriptorSets(gpu.device, &allocation, pipeline.sets));

  VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0, PUSH_BYTES};
  VkPipelineLayoutCreateInfo info = {
      TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = pipeline.set_count,
      .pSetLayouts = parts.set_layouts, .pushConstantRangeCount = 1,
      .pPushConstantRanges = &range};
  CHECK(vkCreatePipelineLayout(gpu.device, &info, NULL, &pipeline.layout));
}

void step_compute_pipeline(void) {
  create_layout();
  pipeline.bind_point = VK_PIPELINE_BIND_POINT_COMPUTE;
  VkComputePipelineCreateInfo info = {TYPE(COMPUTE_PIPELINE_CREATE_INFO),
                                      .stage = parts.stages[0],
                                      .layout = pipeline.layout};
  CHECK(vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &info, NULL,
                                 &pipeline.handle));
}

static void create_render_pass(uint32_t view_mask) {
  const AttachmentList *roles = parts.roles;
  VkSubpassDescription subpass = {
      .inputAttachmentCount = roles[ROLE_INPUT].count,
      .pInputAttachments = roles[ROLE_INPUT].references,
      .colorAttachmentCount = roles[ROLE_COLOR].count,
      .pColorAttachments = roles[ROLE_COLOR].references,
      .pDepthStencilAttachment =
          roles[ROLE_DEPTH].count ? roles[ROLE_DEPTH].references : NULL};
  VkRenderPassMultiviewCreateInfo views = {
      TYPE(RENDER_PASS_MULTIVIEW_CREATE_INFO), .subpassCount = 1,
      .pViewMasks = &view_mask};
  VkRenderPassCreateInfo info = {TYPE(RENDER_PASS_CREATE_INFO),
                                 .pNext = view_mask ? &views : NULL,
                                 .attachmentCount = parts.attachment_count,
                                 .pAttachments = parts.attachments,
                                 .subpassCount = 1,
                                 .pSubpasses = &subpass};
  CHECK(vkCreateRenderPass(gpu.device, &info, NULL, &pipeline.pass));
}

// Operands: target width and height, view mask, samples, topology, and the
// viewport's x, y, width and height as a blob of floats. A vertex stage alone
// draws nothing.
void step_graphics_pipeline(void) {
  pipeline.bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS;
  pipeline.extent.width = channel_word();
  pipeline.extent.height = channel_word();
  create_render_pass(channel_word());
  VkSampleCountFlagBits samples = channel_word();
  VkPrimitiveTopology topology = channel_word();
  const float *area = channel_blob().data;
  create_layout();
  bool vertex_only = parts.stage_count == 1;

  VkVertexInputBindingDescription stream = {.stride =
                                                16 * parts.attribute_count};
  VkPipelineVertexInputStateCreateInfo input = {
      TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
      .vertexBindingDescriptionCount = 1, .pVertexBindingDescriptions = &stream,
      .vertexAttributeDescriptionCount = parts.attribute_count,
      .pVertexAttributeDescriptions = parts.attributes};
  VkPipelineInputAssemblyStateCreateInfo assembly = {
      TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO), .topology = topology};
  // Upside down, so that clip space points the same way as in WebGPU.
  VkViewport viewport = {area[0], area[1] + area[3], area[2], -area[3], 0, 1};
  VkRect2D scissor = {.extent = pipeline.extent};
  VkPipelineViewportStateCreateInfo view = {
      TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO), .viewportCount = 1,
      .pViewports = &viewport, .scissorCount = 1, .pScissors = &scissor};
  VkPipelineRasterizationStateCreateInfo rasterization = {
      TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
      .rasterizerDiscardEnable = vertex_only, .lineWidth = 1};
  VkPipelineMultisampleStateCreateInfo multisample = {
      TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
      .rasterizationSamples = samples};
  VkPipelineDepthStencilStateCreateInfo depth = {
      TYPE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO), .depthTestEnable = true,
      .depthWriteEnable = true, .depthCompareOp = VK_COMPARE_OP_ALWAYS};
  VkPipelineColorBlendAttachmentState writes[MAX_ATTACHMENTS];
  for (uint32_t index = 0; index < MAX_ATTACHMENTS; index++) {
    writes[index] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 15};
  }
  VkPipelineColorBlendStateCreateInfo blend = {
      TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
      .attachmentCount = parts.roles[ROLE_COLOR].count, .pAttachments = writes};

  VkGraphicsPipelineCreateInfo info = {TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
                                       .stageCount = parts.stage_count,
                                       .pStages = parts.stages,
                                       .pVertexInputState = &input,
                                       .pInputAssemblyState = &assembly,
                                       .pViewportState = &view,
                                       .pRasterizationState = &rasterization,
                                       .pMultisampleState = &multisample,
                                       .pDepthStencilState = &depth,
                                       .pColorBlendState = &blend,
                                       .layout = pipeline.layout,
                                       .renderPass = pipeline.pass};
  CHECK(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, NULL,
                                  &pipeline.handle));
}

void pipeline_destroy(void) {
  vkDestroyPipeline(gpu.device, pipeline.handle, NULL);
  vkDestroyRenderPass(gpu.device, pipeline.pass, NULL);
  vkDestroyDescriptorPool(gpu.device, parts.pool, NULL);
  vkDestroyPipelineLayout(gpu.device, pipeline.layout, NULL);
  for (uint32_t set = 0; set < MAX_SETS; set++) {
    vkDestroyDescriptorSetLayout(gpu.device, parts.set_layouts[set], NULL);
  }
  for (uint32_t index = 0; index < parts.stage_count; index++) {
    vkDestroyShaderModule(gpu.device, parts.stages[index].module, NULL);
  }
  memset(&parts, 0, sizeof parts);
  memset(&pipeline, 0, sizeof pipeline);
}
