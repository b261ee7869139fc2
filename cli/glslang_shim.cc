#include "cli/glslang_shim.h"

#include <cstring>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <new>

namespace {

class Includer : public glslang::TShader::Includer {
public:
  explicit Includer(const Compilation &compilation)
      : compilation(compilation) {}

  // glslang tries this after a quoted name is not found beside its includer.
  IncludeResult *includeSystem(const char *name, const char *,
                               size_t depth) override {
    return includeLocal(name, nullptr, depth);
  }

  IncludeResult *includeLocal(const char *name, const char *includer,
                              size_t depth) override {
    SourceFile file =
        compilation.include(compilation.context, name, includer, depth);
    return new IncludeResult(file.path ? file.path : "", file.text,
                             std::strlen(file.text), nullptr);
  }

  void releaseInclude(IncludeResult *result) override { delete result; }

private:
  const Compilation &compilation;
};

bool compile(const Compilation &compilation, Text *binary, Text *log) {
  bool is_hlsl = compilation.language == LANGUAGE_HLSL;
  EShLanguage stage = compilation.stage == STAGE_VERTEX     ? EShLangVertex
                      : compilation.stage == STAGE_FRAGMENT ? EShLangFragment
                                                            : EShLangCompute;
  auto messages = static_cast<EShMessages>(
      EShMsgSpvRules | EShMsgVulkanRules | EShMsgDebugInfo |
      (is_hlsl ? EShMsgReadHlsl | EShMsgHlslOffsets | EShMsgHlslLegalization
               : EShMsgDefault));

  glslang::TShader shader(stage);
  shader.setStringsWithLengthsAndNames(&compilation.source.text, nullptr,
                                       &compilation.source.path, 1);
  shader.setPreamble(compilation.preamble);
  shader.setEntryPoint(compilation.entry_point);
  shader.setAutoMapBindings(is_hlsl);
  shader.setEnvInput(is_hlsl ? glslang::EShSourceHlsl : glslang::EShSourceGlsl,
                     stage, glslang::EShClientVulkan, 100);
  // The oldest target that has subgroups.
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  Includer includer(compilation);
  bool parsed =
      shader.parse(GetDefaultResources(), 110, false, messages, includer);
  cli_append(log, shader.getInfoLog());
  if (!parsed) {
    return false;
  }

  glslang::TProgram program;
  program.addShader(&shader);
  bool linked = program.link(messages) && (!is_hlsl || program.mapIO());
  cli_append(log, program.getInfoLog());
  if (!linked) {
    return false;
  }

  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  // SPIR-V from HLSL is not valid until the optimizer has legalized it.
  options.disableOptimizer = !is_hlsl;
  std::vector<unsigned> words;
  spv::SpvBuildLogger logger;
  glslang::GlslangToSpv(*program.getIntermediate(stage), words, &logger,
                        &options);
  cli_append(log, logger.getAllMessages().c_str());
  cli_append_bytes(binary, words.data(), words.size() * sizeof words[0]);
  return true;
}

} // namespace

bool cli_run_glslang(const Compilation *compilation, Text *binary, Text *log) {
  [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();
  try {
    return compile(*compilation, binary, log);
  } catch (const std::bad_alloc &) {
    cli_append(log, "ERROR: out of memory\n");
    return false;
  }
}
