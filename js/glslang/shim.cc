// Calls glslang's C++ interface, with the settings of cli/glslang_shim.cc.
// Includes come from JavaScript, and results go there, through host.js.
#include <cstring>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <new>

// Both strings last until the call ends. Without a name, `text` says why there
// is no such file.
struct SourceFile {
  const char *name, *text;
};

extern "C" {
const SourceFile *host_include(const char *request, const char *includer,
                               bool is_angled, size_t depth);
void host_text(const char *text);
void host_binary(const void *bytes, size_t size);
void host_out_of_memory();
}

namespace {

constexpr int DEFAULT_VERSION = 110;
constexpr auto MESSAGES = static_cast<EShMessages>(
    EShMsgSpvRules | EShMsgVulkanRules | EShMsgDebugInfo);

class HostIncluder : public glslang::TShader::Includer {
public:
  IncludeResult *includeSystem(const char *request, const char *includer,
                               size_t depth) override {
    return wrap(*host_include(request, includer, true, depth));
  }

  IncludeResult *includeLocal(const char *request, const char *includer,
                              size_t depth) override {
    return wrap(*host_include(request, includer, false, depth));
  }

  void releaseInclude(IncludeResult *result) override { delete result; }

private:
  static IncludeResult *wrap(SourceFile file) {
    return new IncludeResult(file.name, file.text, std::strlen(file.text),
                             nullptr);
  }
};

class Shader : public glslang::TShader {
public:
  Shader(EShLanguage stage, const SourceFile &source, const char *preamble)
      : TShader(stage) {
    setStringsWithLengthsAndNames(&source.text, nullptr, &source.name, 1);
    setPreamble(preamble);
    setEntryPoint("main");
    setEnvInput(glslang::EShSourceGlsl, stage, glslang::EShClientVulkan, 100);
    setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  }

  HostIncluder includer;
};

void generate(const glslang::TIntermediate &tree) {
  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  std::vector<unsigned> words;
  spv::SpvBuildLogger logger;
  glslang::GlslangToSpv(tree, words, &logger, &options);
  host_text(logger.getAllMessages().c_str());
  host_binary(words.data(), words.size() * sizeof words[0]);
}

void initialize() {
  std::set_new_handler(host_out_of_memory);
  [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();
}

} // namespace

// Gives the log as text, and on success the binary.
extern "C" void compile(EShLanguage stage, const SourceFile *source,
                        const char *preamble) {
  initialize();
  Shader shader(stage, *source, preamble);
  bool parsed = shader.parse(GetDefaultResources(), DEFAULT_VERSION, false,
                             MESSAGES, shader.includer);
  host_text(shader.getInfoLog());
  if (!parsed) {
    return;
  }
  glslang::TProgram program;
  program.addShader(&shader);
  bool linked = program.link(MESSAGES);
  host_text(program.getInfoLog());
  if (linked) {
    generate(*program.getIntermediate(stage));
  }
}

// Gives what code it can as text: errors are left for `compile` to report.
extern "C" void preprocess(EShLanguage stage, const SourceFile *source,
                           const char *preamble) {
  initialize();
  Shader shader(stage, *source, preamble);
  std::string code;
  shader.preprocess(GetDefaultResources(), DEFAULT_VERSION, ENoProfile, false,
                    false, MESSAGES, &code, shader.includer);
  host_text(code.c_str());
}

extern "C" int version_major() { return glslang::GetVersion().major; }
extern "C" int version_minor() { return glslang::GetVersion().minor; }
