// Compiles the random programs. glslangValidator spends far longer building
// its built-in tables than compiling one of them; this process builds the
// tables once.
//
// Request: the source with a final NUL, the minor Vulkan version (0 to 2), and
//          1 for a fragment shader or 0 for a compute shader.
// Reply:   the SPIR-V. A program that does not compile ends the process.
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include "channel.h"

static const struct {
  glslang_target_client_version_t vulkan;
  glslang_target_language_version_t spirv;
} targets[] = {
    {GLSLANG_TARGET_VULKAN_1_0, GLSLANG_TARGET_SPV_1_0},
    {GLSLANG_TARGET_VULKAN_1_1, GLSLANG_TARGET_SPV_1_3},
    {GLSLANG_TARGET_VULKAN_1_2, GLSLANG_TARGET_SPV_1_5},
};

static void compile(const char *source, uint32_t target, bool is_fragment) {
  require(target < sizeof targets / sizeof *targets, "unknown Vulkan version");
  glslang_input_t input = {
      .language = GLSLANG_SOURCE_GLSL,
      .stage = is_fragment ? GLSLANG_STAGE_FRAGMENT : GLSLANG_STAGE_COMPUTE,
      .client = GLSLANG_CLIENT_VULKAN,
      .client_version = targets[target].vulkan,
      .target_language = GLSLANG_TARGET_SPV,
      .target_language_version = targets[target].spirv,
      .code = source,
      .default_version = 450,
      .default_profile = GLSLANG_NO_PROFILE,
      .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
      .resource = glslang_default_resource(),
  };
  glslang_shader_t *shader = glslang_shader_create(&input);
  bool parsed = glslang_shader_preprocess(shader, &input) &&
                glslang_shader_parse(shader, &input);
  require(parsed, glslang_shader_get_info_log(shader));
  glslang_program_t *program = glslang_program_create();
  glslang_program_add_shader(program, shader);
  bool linked = glslang_program_link(program, input.messages);
  require(linked, glslang_program_get_info_log(program));
  glslang_program_SPIRV_generate(program, input.stage);
  channel_put_blob(glslang_program_SPIRV_get_ptr(program),
                   4 * (uint32_t)glslang_program_SPIRV_get_size(program));
  glslang_program_delete(program);
  glslang_shader_delete(shader);
}

int main(void) {
  require(glslang_initialize_process(), "starting glslang");
  channel_reply();
  while (channel_receive()) {
    const char *source = channel_blob().data;
    uint32_t target = channel_word();
    compile(source, target, channel_word());
    channel_reply();
  }
  return 0;
}
