// spirv_cross LISTFILE REPEATS: times SPIRV-Cross, from SPIR-V to Vulkan GLSL.
#include <spirv_cross/spirv_cross_c.h>
#include <string.h>

#include "../harness.h"

static const char *compile(spvc_context context, const void *bytes,
                           size_t size) {
  spvc_parsed_ir module;
  spvc_compiler compiler;
  spvc_compiler_options options;
  const char *glsl = NULL;
  // Each call returns 0 on success.
  bool failed =
      spvc_context_parse_spirv(context, bytes, size / 4, &module) ||
      spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, module,
                                   SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                   &compiler) ||
      spvc_compiler_create_compiler_options(compiler, &options) ||
      spvc_compiler_options_set_bool(
          options, SPVC_COMPILER_OPTION_GLSL_VULKAN_SEMANTICS, SPVC_TRUE) ||
      spvc_compiler_install_compiler_options(compiler, options) ||
      spvc_compiler_compile(compiler, &glsl);
  return failed ? NULL : glsl;
}

bool bench_translate(const void *bytes, size_t size, size_t *output_size) {
  spvc_context context;
  if (spvc_context_create(&context) != SPVC_SUCCESS) {
    return false;
  }
  const char *glsl = compile(context, bytes, size);
  bool ok = glsl != NULL;
  if (ok && output_size) {
    *output_size = strlen(glsl);
  }
  spvc_context_destroy(context);
  return ok;
}

int main(int count, char **arguments) {
  return bench_time_list(count, arguments);
}
