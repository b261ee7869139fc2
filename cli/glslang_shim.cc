#include "cli/glslang_shim.h"

#include <cstring>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <new>

namespace {

constexpr int DEFAULT_VERSION = 110;

class FileIncluder : public glslang::TShader::Includer {
public:
  explicit FileIncluder(const Compilation &compilation)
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

EShLanguage stage_of(const Compilation &compilation) {
  return compilation.stage == STAGE_VERTEX     ? EShLangVertex
         : compilation.stage == STAGE_FRAGMENT ? EShLangFragment
                                               : EShLangCompute;
}

class Shader : public glslang::TShader {
public:
  explicit Shader(const Compilation &compilation)
      : TShader(stage_of(compilation)), includer(compilation) {
    setStringsWithLengthsAndNames(&compilation.source.text, nullptr,
                                  &compilation.source.path, 1);
    setPreamble(compilation.preamble);
    setEntryPoint(compilation.entry_point);
    setEnvInput(glslang::EShSourceGlsl, stage, glslang::EShClientVulkan, 100);
    // The oldest target that has subgroups.
    setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
#ifndef SPIRV2WGSL_NO_HLSL
    if (compilation.language == LANGUAGE_HLSL) {
      setEnvInput(glslang::EShSourceHlsl, stage, glslang::EShClientVulkan, 100);
      // Records each varying's semantic.
      environment.target.hlslFunctionality1 = true;
      messages =
          static_cast<EShMessages>(messages | EShMsgReadHlsl |
                                   EShMsgHlslOffsets | EShMsgHlslLegalization);
    }
#endif
  }

  // Adds to every binding, and optionally numbers the resources that have none.
  bool shift(glslang::TProgram &program, unsigned amount, bool number_rest) {
    for (int kind = 0; kind < glslang::EResCount; kind++) {
      setShiftBinding(static_cast<glslang::TResourceType>(kind), amount);
    }
    setAutoMapBindings(number_rest);
    return program.mapIO();
  }

  FileIncluder includer;
  EShMessages messages = static_cast<EShMessages>(
      EShMsgSpvRules | EShMsgVulkanRules | EShMsgDebugInfo);
};

std::string generate(const glslang::TIntermediate &tree, bool legalize,
                     Text *binary) {
  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  options.disableOptimizer = !legalize;
  std::vector<unsigned> words;
  spv::SpvBuildLogger logger;
  glslang::GlslangToSpv(tree, words, &logger, &options);
  cli_append_bytes(binary, words.data(), words.size() * sizeof words[0]);
  return logger.getAllMessages();
}

bool compile(const Compilation &compilation, Text *binary, Text *declarations,
             Text *log) {
  bool is_hlsl = compilation.language == LANGUAGE_HLSL;
  Shader shader(compilation);
  bool parsed = shader.parse(GetDefaultResources(), DEFAULT_VERSION, false,
                             shader.messages, shader.includer);
  cli_append(log, shader.getInfoLog());
  if (!parsed) {
    return false;
  }

  glslang::TProgram program;
  program.addShader(&shader);
  bool linked = program.link(shader.messages) &&
                (!is_hlsl || (shader.shift(program, REGISTER_MARK - 1, false) &&
                              shader.shift(program, 1, true)));
  cli_append(log, program.getInfoLog());
  if (!linked) {
    return false;
  }

  const auto &tree = *program.getIntermediate(shader.getStage());
  if (is_hlsl) {
    generate(tree, false, declarations);
  }
  // SPIR-V from HLSL is not valid until the optimizer has legalized it.
  cli_append(log, generate(tree, is_hlsl, binary).c_str());
  return true;
}

void initialize() {
  [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();
}

} // namespace

bool cli_run_glslang(const Compilation *compilation, Text *binary,
                     Text *declarations, Text *log) {
  initialize();
  try {
    return compile(*compilation, binary, declarations, log);
  } catch (const std::bad_alloc &) {
    cli_append(log, "ERROR: out of memory\n");
    return false;
  }
}

void cli_run_preprocessor(const Compilation *compilation, Text *code) {
  initialize();
  try {
    Shader shader(*compilation);
    std::string text;
    shader.preprocess(GetDefaultResources(), DEFAULT_VERSION, ENoProfile, false,
                      false, shader.messages, &text, shader.includer);
    cli_append(code, text.c_str());
  } catch (const std::bad_alloc &) {
    cli_stop_out_of_memory();
  }
}

bool cli_glslang_has_hlsl(void) {
#ifdef SPIRV2WGSL_NO_HLSL
  return false;
#else
  return true;
#endif
}

const char *cli_glslang_version(void) {
  static const glslang::Version version = glslang::GetVersion();
  static const std::string text =
      std::to_string(version.major) + "." + std::to_string(version.minor);
  return text.c_str();
}
