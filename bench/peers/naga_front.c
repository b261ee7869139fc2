// naga_front LISTFILE REPEATS: times naga's SPIR-V reader and validator, as
// wgpu-native runs them to create a shader module. naga's writer does not run.
#include <stdio.h>
#include <webgpu.h>

#include "../harness.h"

static WGPUAdapter adapter;
static WGPUDevice device;
static bool failed;

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter found,
                       WGPUStringView message, void *first, void *second) {
  (void)status, (void)message, (void)first, (void)second;
  adapter = found;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice found,
                      WGPUStringView message, void *first, void *second) {
  (void)status, (void)message, (void)first, (void)second;
  device = found;
}

static void on_error(const WGPUDevice *source, WGPUErrorType type,
                     WGPUStringView message, void *first, void *second) {
  (void)source, (void)type, (void)message, (void)first, (void)second;
  failed = true;
}

bool bench_translate(const void *bytes, size_t size, size_t *output_size) {
  (void)output_size;
  WGPUShaderSourceSPIRV source = {.chain.sType = WGPUSType_ShaderSourceSPIRV,
                                  .code = bytes,
                                  .codeSize = (uint32_t)(size / 4)};
  failed = false;
  wgpuShaderModuleRelease(wgpuDeviceCreateShaderModule(
      device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain}));
  return !failed;
}

int main(int count, char **arguments) {
  wgpuInstanceRequestAdapter(
      wgpuCreateInstance(NULL), NULL,
      (WGPURequestAdapterCallbackInfo){.callback = on_adapter});
  if (adapter) {
    wgpuAdapterRequestDevice(
        adapter,
        &(WGPUDeviceDescriptor){.uncapturedErrorCallbackInfo.callback =
                                    on_error},
        (WGPURequestDeviceCallbackInfo){.callback = on_device});
  }
  if (!device) {
    fputs("naga_front: no Vulkan driver; install mesa-vulkan-drivers\n",
          stderr);
    return 2;
  }
  return bench_time_list(count, arguments);
}
