// Opens the device, and hands each step of each request to its function.
#include "runner.h"

#include <stdlib.h>

Gpu gpu;

// In the order of STEPS in lib/vulkan.mjs.
static void (*const steps[])(void) = {
    step_shader,
    step_constant,
    step_binding,
    step_attribute,
    step_attachment,
    step_compute_pipeline,
    step_graphics_pipeline,
    step_buffer,
    step_image,
    step_sampler,
    step_describe,
    step_attach,
    step_read_back,
    step_push,
    step_dispatch,
    step_draw,
    step_copy_samples,
    step_heap,
};

static VkPhysicalDevice find_physical_device(void) {
  VkApplicationInfo application = {TYPE(APPLICATION_INFO),
                                   .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo info = {TYPE(INSTANCE_CREATE_INFO),
                               .pApplicationInfo = &application};
  VkInstance instance;
  CHECK(vkCreateInstance(&info, NULL, &instance));
  VkPhysicalDevice physical;
  uint32_t count = 1;
  require(vkEnumeratePhysicalDevices(instance, &count, &physical) >= 0 &&
              count == 1,
          "finding a device");
  return physical;
}

static void begin_commands(void) {
  VkCommandBufferBeginInfo info = {TYPE(COMMAND_BUFFER_BEGIN_INFO)};
  CHECK(vkBeginCommandBuffer(gpu.commands, &info));
}

// Enables every core feature that the driver has, robust access included.
static void open_device(void) {
  VkPhysicalDevice physical = find_physical_device();
  VkPhysicalDeviceVulkan13Features features13 = {
      TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES)};
  VkPhysicalDeviceVulkan12Features features12 = {
      TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), .pNext = &features13};
  VkPhysicalDeviceVulkan11Features features11 = {
      TYPE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES), .pNext = &features12};
  VkPhysicalDeviceFeatures2 features = {TYPE(PHYSICAL_DEVICE_FEATURES_2),
                                        .pNext = &features11};
  vkGetPhysicalDeviceFeatures2(physical, &features);
  VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO),
                                   .queueCount = 1,
                                   .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo info = {TYPE(DEVICE_CREATE_INFO), .pNext = &features,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &queue};
  CHECK(vkCreateDevice(physical, &info, NULL, &gpu.device));
  vkGetDeviceQueue(gpu.device, 0, 0, &gpu.queue);

  VkCommandPoolCreateInfo pool = {
      TYPE(COMMAND_POOL_CREATE_INFO),
      .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
  VkCommandBufferAllocateInfo allocation = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                            .commandBufferCount = 1};
  CHECK(vkCreateCommandPool(gpu.device, &pool, NULL, &allocation.commandPool));
  CHECK(vkAllocateCommandBuffers(gpu.device, &allocation, &gpu.commands));
  begin_commands();
}

void gpu_submit_and_wait(void) {
  CHECK(vkEndCommandBuffer(gpu.commands));
  VkSubmitInfo info = {TYPE(SUBMIT_INFO), .commandBufferCount = 1,
                       .pCommandBuffers = &gpu.commands};
  CHECK(vkQueueSubmit(gpu.queue, 1, &info, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(gpu.queue));
  begin_commands();
}

int main(void) {
  open_device();
  channel_reply();
  while (channel_receive()) {
    while (channel_has_more()) {
      uint32_t step = channel_word();
      require(step < LENGTH(steps), "unknown step");
      steps[step]();
    }
    pipeline_destroy();
    channel_reply();
  }
  _Exit(0); // the device is still open, so skip the drivers' exit handlers
}
