#include "test/unit/support.h"

#include <cctype>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <gtest/gtest.h>
#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>
#include <stdexcept>

namespace {

constexpr size_t npos = std::string::npos;

spvtools::MessageConsumer append_to(std::string &log) {
  return [&log](spv_message_level_t, const char *, const spv_position_t &,
                const char *message) { log.append(message).append("\n"); };
}

EShLanguage stage_of(const std::string &file) {
  static const struct {
    const char *extension;
    EShLanguage stage;
  } stages[] = {{".vert", EShLangVertex},         {".frag", EShLangFragment},
                {".comp", EShLangCompute},        {".geom", EShLangGeometry},
                {".tesc", EShLangTessControl},    {".mesh", EShLangMesh},
                {".tese", EShLangTessEvaluation}, {".rgen", EShLangRayGen}};
  for (const auto &each : stages) {
    if (file.find(each.extension) != npos) {
      return each.stage;
    }
  }
  throw std::runtime_error(file + " names no stage");
}

Words optimized(const Words &words, const CompileOptions &options) {
  std::string log;
  spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_6);
  optimizer.SetMessageConsumer(append_to(log));
  if (options.optimize) {
    optimizer.RegisterPerformancePasses();
  }
  if (options.strip) {
    optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass());
  }
  Words result;
  if (!optimizer.Run(words.data(), words.size(), &result)) {
    throw std::runtime_error("the optimizer fails: " + log);
  }
  return result;
}

template <typename Part>
const Part *required(const Part *part, const Translation &translation) {
  if (!part) {
    throw std::runtime_error(translation.ok()
                                 ? "the result lacks the part asked for"
                                 : "refused: " + translation.error());
  }
  return part;
}

bool is_word(char character) {
  auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) || byte == '_' || byte == '$' || byte > 127;
}

// Both are terminated. `previous` is the last character that matched.
bool matches_at(const char *text, const char *part, char previous) {
  for (; *part; part++) {
    if (part[0] == '.' && part[1] == '.' && part[2] == '.') {
      while (*text && !matches_at(text, part + 3, ' ')) {
        text++;
      }
      return *text != '\0';
    }
    if (*part == '$' ? !is_word(*text) : *part != *text) {
      return false;
    }
    previous = *text++;
    while (*part == '$' && is_word(*text)) {
      text++;
    }
  }
  return !is_word(previous) || !is_word(*text);
}

} // namespace

Words assemble(const std::string &text, uint32_t minor) {
  std::string log;
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  tools.SetMessageConsumer(append_to(log));
  Words words;
  if (!tools.Assemble(text, &words,
                      SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS)) {
    throw std::runtime_error("cannot assemble: " + log + text);
  }
  words[1] = 0x10000 | minor << 8;
  return words;
}

std::string validation_error(const Words &words) {
  std::string log;
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  tools.SetMessageConsumer(append_to(log));
  return tools.Validate(words) ? "" : log;
}

Words compile(const std::string &file, const std::string &source,
              const CompileOptions &options) {
  [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();
  bool is_hlsl = file.find(".hlsl") != npos;
  bool has_lines = options.lines || options.debug_info;
  EShLanguage stage = stage_of(file);
  std::string text = is_hlsl || source.find("#version") != npos
                         ? source
                         : "#version 460\n#line 1\n" + source;
  const char *characters = text.c_str(), *name = file.c_str();
  auto messages = static_cast<EShMessages>(
      EShMsgSpvRules | EShMsgVulkanRules |
      (has_lines ? EShMsgDebugInfo : EShMsgDefault) |
      (is_hlsl ? EShMsgReadHlsl | EShMsgHlslOffsets : EShMsgDefault));

  glslang::TShader shader(stage);
  shader.setStringsWithLengthsAndNames(&characters, nullptr, &name, 1);
  shader.setEntryPoint("main");
  shader.setDebugInfo(options.debug_info);
  shader.setEnvInput(is_hlsl ? glslang::EShSourceHlsl : glslang::EShSourceGlsl,
                     stage, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan,
                      options.minor > 3 ? glslang::EShTargetVulkan_1_3
                                        : glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv,
                      static_cast<glslang::EShTargetLanguageVersion>(
                          0x10000 | options.minor << 8));
  glslang::TProgram program;
  program.addShader(&shader);
  if (!shader.parse(GetDefaultResources(), 110, false, messages) ||
      !program.link(messages)) {
    throw std::runtime_error(std::string("cannot compile: ") +
                             shader.getInfoLog() + program.getInfoLog() + text);
  }

  glslang::SpvOptions generation;
  generation.generateDebugInfo = has_lines;
  generation.emitNonSemanticShaderDebugInfo = options.debug_info;
  // SPIR-V from HLSL is not valid until the optimizer has legalized it.
  generation.disableOptimizer = !is_hlsl;
  Words words;
  glslang::GlslangToSpv(*program.getIntermediate(stage), words, &generation);
  return options.optimize || options.strip ? optimized(words, options) : words;
}

OptionsPointer parse_options(const std::string &options) {
  OptionsPointer parsed(spirv2wgsl_options_create(), spirv2wgsl_options_free);
  spirv2wgsl_options_set(parsed.get(), "verify", nullptr);
  for (size_t at = options.find("--"); at != npos;) {
    size_t end = options.find(" --", at);
    std::string option =
        options.substr(at + 2, end == npos ? end : end - at - 2);
    option.erase(option.find_last_not_of(' ') + 1);
    size_t space = option.find(' ');
    const char *complaint = spirv2wgsl_options_set(
        parsed.get(), option.substr(0, space).c_str(),
        space == npos ? nullptr : option.c_str() + space + 1);
    if (complaint) {
      throw std::runtime_error(option.append(": ").append(complaint));
    }
    at = end == npos ? end : end + 1;
  }
  return parsed;
}

Translation::Translation(spirv2wgsl_result *owned)
    : result_(owned, spirv2wgsl_result_free) {}

spirv2wgsl_status Translation::status() const {
  return spirv2wgsl_result_status(result());
}

std::string Translation::error() const {
  const spirv2wgsl_diagnostic *first =
      spirv2wgsl_result_diagnostic(result(), 0);
  return first && first->status
             ? std::string(first->code) + ": " + first->message
             : "";
}

const spirv2wgsl_diagnostic &Translation::diagnostic() const {
  return *required(spirv2wgsl_result_diagnostic(result(), 0), *this);
}

std::string Translation::wgsl() const {
  return required(spirv2wgsl_result_wgsl(result()), *this);
}

std::string Translation::ast() const {
  return required(spirv2wgsl_result_ast(result()), *this);
}

std::string Translation::json() const {
  return required(spirv2wgsl_result_reflection_json(result()), *this);
}

const spirv2wgsl_reflection &Translation::reflection() const {
  return *required(spirv2wgsl_result_reflection(result()), *this);
}

Translation Translation::stage(size_t input) const {
  Translation part = *this;
  part.result_ = {result_,
                  required(spirv2wgsl_result_stage(result(), input), *this)};
  return part;
}

static OptionsPointer with_all_outputs(const std::string &options) {
  return parse_options("--emit wgsl,reflection,ast " + options);
}

Translation translate(const Words &words, const std::string &options) {
  return translate(words.data(), words.size() * sizeof(uint32_t), options);
}

Translation translate(const void *bytes, size_t size,
                      const std::string &options) {
  return Translation(
      spirv2wgsl_translate(bytes, size, with_all_outputs(options).get()));
}

Translation link_stages(const std::vector<Words> &inputs,
                        const std::string &options) {
  std::vector<spirv2wgsl_input> list;
  list.reserve(inputs.size());
  for (const Words &words : inputs) {
    list.push_back({words.data(), words.size() * sizeof(uint32_t), nullptr});
  }
  return Translation(spirv2wgsl_link(list.data(), list.size(),
                                     with_all_outputs(options).get()));
}

std::string squeeze(const std::string &text) {
  std::string result;
  bool after_space = false;
  for (char character : text) {
    if (character == ' ' || character == '\n') {
      after_space = true;
      continue;
    }
    char last = result.empty() ? ' ' : result.back();
    if (after_space && is_word(last) && is_word(character)) {
      result += ' ';
    } else if (last == ',' && (character == ')' || character == '}')) {
      result.pop_back();
    }
    result += character;
    after_space = false;
  }
  return result;
}

size_t count_of(const std::string &text, const std::string &part) {
  std::string whole = squeeze(text), wanted = squeeze(part);
  size_t count = 0;
  for (size_t at = 0; at < whole.size(); at++) {
    bool splits_word = at && is_word(whole[at - 1]) && is_word(whole[at]);
    count += !splits_word && matches_at(&whole[at], wanted.c_str(), ' ');
  }
  return count;
}

void expect_contains(const std::string &text, const std::string &part) {
  if (!count_of(text, part)) {
    ADD_FAILURE() << "`" << part << "` is missing from:\n" << text;
  }
}

void expect_lacks(const std::string &text, const std::string &part) {
  if (count_of(text, part)) {
    ADD_FAILURE() << "`" << part << "` should not be in:\n" << text;
  }
}

void expect_refusal(const Translation &translation, const std::string &code,
                    const std::string &part) {
  if (translation.ok()) {
    const char *wgsl = spirv2wgsl_result_wgsl(translation.result());
    ADD_FAILURE() << "expected the refusal " << code << ": " << part
                  << ", but got:\n"
                  << (wgsl ? wgsl : "a translation");
    return;
  }
  EXPECT_EQ(translation.diagnostic().code, code) << translation.error();
  expect_contains(translation.diagnostic().message, part);
}

std::string replaced(std::string text, const std::string &from,
                     const std::string &to) {
  for (size_t at = text.find(from); at != npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}
