// vulkan_time MODULE REPEATS X Y Z PUSH_FILE CONSTANT,... BUFFER_FILE...
//
// Prints the least CPU time of a dispatch, in milliseconds. The buffers are
// bindings 0, 1, ... of set 0; what the first dispatch leaves in each is
// written to BUFFER_FILE.out.
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <vulkan/vulkan.h>

#define MUST(ok)                                                               \
  ((ok) ? (void)0 : (fprintf(stderr, "failed: %s\n", #ok), exit(2)))
#define VK(call) MUST((call) == VK_SUCCESS)
#define IS(name) .sType = VK_STRUCTURE_TYPE_##name
enum { MOST = 32, FIRST_BUFFER = 8 };

static double cpu_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static uint32_t number(const char *text) {
  char *end;
  unsigned long value = strtoul(text, &end, 10);
  MUST(end != text && !*end && value <= UINT32_MAX);
  return (uint32_t)value;
}

static void *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  MUST(file && !fseek(file, 0, SEEK_END));
  long length = ftell(file);
  MUST(length > 0 && !fseek(file, 0, SEEK_SET));
  *size = (size_t)length;
  void *bytes = malloc(*size);
  MUST(bytes && fread(bytes, 1, *size, file) == *size && !fclose(file));
  return bytes;
}

// The first device, with every feature that it has.
static VkDevice open_device(void) {
  VkInstance instance;
  VkApplicationInfo application = {IS(APPLICATION_INFO),
                                   .apiVersion = VK_API_VERSION_1_3};
  VK(vkCreateInstance(&(VkInstanceCreateInfo){IS(INSTANCE_CREATE_INFO),
                                              .pApplicationInfo = &application},
                      0, &instance));
  VkPhysicalDevice physical;
  MUST(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical) >= 0);
  VkPhysicalDeviceVulkan13Features v13 = {
      IS(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES)};
  VkPhysicalDeviceVulkan12Features v12 = {
      IS(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), .pNext = &v13};
  VkPhysicalDeviceVulkan11Features v11 = {
      IS(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES), .pNext = &v12};
  VkPhysicalDeviceFeatures2 features = {IS(PHYSICAL_DEVICE_FEATURES_2),
                                        .pNext = &v11};
  vkGetPhysicalDeviceFeatures2(physical, &features);
  VkDeviceQueueCreateInfo queue = {IS(DEVICE_QUEUE_CREATE_INFO),
                                   .queueCount = 1,
                                   .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo info = {IS(DEVICE_CREATE_INFO), &features,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &queue};
  VkDevice device;
  VK(vkCreateDevice(physical, &info, 0, &device));
  return device;
}

static void *load_buffer(VkDevice device, const char *path,
                         VkDescriptorBufferInfo *range) {
  size_t size;
  void *bytes = read_file(path, &size), *mapped;
  VkBufferCreateInfo info = {IS(BUFFER_CREATE_INFO), .size = size,
                             .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  *range = (VkDescriptorBufferInfo){.range = size};
  VK(vkCreateBuffer(device, &info, 0, &range->buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, range->buffer, &needs);
  VkDeviceMemory memory;
  VK(vkAllocateMemory(device,
                      &(VkMemoryAllocateInfo){IS(MEMORY_ALLOCATE_INFO),
                                              .allocationSize = needs.size},
                      0, &memory));
  VK(vkBindBufferMemory(device, range->buffer, memory, 0));
  VK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  memcpy(mapped, bytes, size);
  free(bytes);
  return mapped;
}

static VkPipeline create_pipeline(VkDevice device, VkPipelineLayout layout,
                                  const char *path, char *constants) {
  VkSpecializationMapEntry entries[MOST];
  uint32_t values[MOST], count = 0;
  for (char *value = strtok(constants, ","); value;
       value = strtok(0, ","), count++) {
    MUST(count < MOST);
    entries[count] = (VkSpecializationMapEntry){count, 4 * count, 4};
    values[count] = number(value);
  }
  VkShaderModuleCreateInfo code = {IS(SHADER_MODULE_CREATE_INFO)};
  void *words = read_file(path, &code.codeSize);
  code.pCode = words;
  VkPipelineShaderStageCreateInfo stage = {
      IS(PIPELINE_SHADER_STAGE_CREATE_INFO),
      .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main",
      .pSpecializationInfo = &(VkSpecializationInfo){
          count, entries, count * sizeof *values, values}};
  VK(vkCreateShaderModule(device, &code, 0, &stage.module));
  free(words);
  VkComputePipelineCreateInfo info = {IS(COMPUTE_PIPELINE_CREATE_INFO),
                                      .stage = stage, .layout = layout};
  VkPipeline pipeline;
  VK(vkCreateComputePipelines(device, 0, 1, &info, 0, &pipeline));
  return pipeline;
}

int main(int count, char **arguments) {
  MUST(count > FIRST_BUFFER && count - FIRST_BUFFER <= MOST);
  VkDevice device = open_device();
  uint32_t buffers = count - FIRST_BUFFER;
  VkDescriptorSetLayoutBinding bindings[MOST];
  VkDescriptorBufferInfo ranges[MOST];
  void *mapped[MOST];
  for (uint32_t i = 0; i < buffers; i++) {
    mapped[i] = load_buffer(device, arguments[FIRST_BUFFER + i], &ranges[i]);
    bindings[i] =
        (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                       VK_SHADER_STAGE_COMPUTE_BIT, 0};
  }
  size_t push_size;
  void *push = read_file(arguments[6], &push_size);

  VkDescriptorSetLayout set_layout;
  VkDescriptorSetLayoutCreateInfo set_info = {
      IS(DESCRIPTOR_SET_LAYOUT_CREATE_INFO), .bindingCount = buffers,
      .pBindings = bindings};
  VK(vkCreateDescriptorSetLayout(device, &set_info, 0, &set_layout));
  VkPipelineLayout layout;
  VkPipelineLayoutCreateInfo layout_info = {
      IS(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1,
      .pSetLayouts = &set_layout, .pushConstantRangeCount = 1,
      .pPushConstantRanges =
          &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, push_size}};
  VK(vkCreatePipelineLayout(device, &layout_info, 0, &layout));
  VkPipeline pipeline =
      create_pipeline(device, layout, arguments[1], arguments[7]);

  VkDescriptorSetAllocateInfo allocation = {IS(DESCRIPTOR_SET_ALLOCATE_INFO),
                                            .descriptorSetCount = 1,
                                            .pSetLayouts = &set_layout};
  VkDescriptorPoolCreateInfo pool = {
      IS(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = 1, .poolSizeCount = 1,
      .pPoolSizes =
          &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, MOST}};
  VK(vkCreateDescriptorPool(device, &pool, 0, &allocation.descriptorPool));
  VkWriteDescriptorSet write = {
      IS(WRITE_DESCRIPTOR_SET), .descriptorCount = buffers,
      .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
      .pBufferInfo = ranges};
  VK(vkAllocateDescriptorSets(device, &allocation, &write.dstSet));
  vkUpdateDescriptorSets(device, 1, &write, 0, 0);

  VkCommandBufferAllocateInfo commands_info = {IS(COMMAND_BUFFER_ALLOCATE_INFO),
                                               .commandBufferCount = 1};
  VK(vkCreateCommandPool(
      device, &(VkCommandPoolCreateInfo){IS(COMMAND_POOL_CREATE_INFO)}, 0,
      &commands_info.commandPool));
  VkCommandBuffer commands;
  VK(vkAllocateCommandBuffers(device, &commands_info, &commands));
  VK(vkBeginCommandBuffer(
      commands, &(VkCommandBufferBeginInfo){IS(COMMAND_BUFFER_BEGIN_INFO)}));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0,
                          1, &write.dstSet, 0, 0);
  vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                     push_size, push);
  free(push);
  vkCmdDispatch(commands, number(arguments[3]), number(arguments[4]),
                number(arguments[5]));
  VK(vkEndCommandBuffer(commands));

  VkQueue queue;
  vkGetDeviceQueue(device, 0, 0, &queue);
  double best = 1e18;
  for (uint32_t run = 0; run <= number(arguments[2]); run++) {
    double start = cpu_milliseconds();
    VK(vkQueueSubmit(queue, 1,
                     &(VkSubmitInfo){IS(SUBMIT_INFO), .commandBufferCount = 1,
                                     .pCommandBuffers = &commands},
                     0));
    VK(vkQueueWaitIdle(queue));
    double time = cpu_milliseconds() - start;
    best = run && time < best ? time : best;
    for (uint32_t i = 0; !run && i < buffers; i++) {
      char path[4096];
      snprintf(path, sizeof path, "%s.out", arguments[FIRST_BUFFER + i]);
      FILE *file = fopen(path, "wb");
      MUST(file &&
           fwrite(mapped[i], 1, ranges[i].range, file) == ranges[i].range &&
           !fclose(file));
    }
  }
  printf("%f\n", best);
}
