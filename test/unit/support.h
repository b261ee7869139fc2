// What the unit tests share: ways to make SPIR-V, and a translation to look at.
//
// A mistake in a test's own input (a shader that does not compile, an option
// that does not parse) throws, which fails that test.
#ifndef TEST_UNIT_SUPPORT_H
#define TEST_UNIT_SUPPORT_H

#include <memory>
#include <string>
#include <vector>

#include "api/spirv2wgsl.h"

using Words = std::vector<uint32_t>;

// Numeric ids keep their numbers. The version is 1.`minor`.
Words assemble(const std::string &text, uint32_t minor = 3);

// What SPIRV-Tools' validator objects to, or "".
std::string validation_error(const Words &words);

struct CompileOptions {
  uint32_t minor = 3;      // of the SPIR-V version
  bool lines = false;      // OpLine
  bool debug_info = false; // NonSemantic.Shader.DebugInfo.100
  bool optimize = false;
  bool strip = false;
};

// `file` gives the stage and language: "a.frag", "a.vert.hlsl". GLSL without a
// #version line is 460, and keeps its line numbers.
Words compile(const std::string &file, const std::string &source,
              const CompileOptions &options = {});

// Options are written as on the command line: "--flip-y --bind 0:1=2:3". A
// value runs to the next " --".
using OptionsPointer =
    std::unique_ptr<spirv2wgsl_options, void (*)(spirv2wgsl_options *)>;
OptionsPointer parse_options(const std::string &options);

// A result. It has all three outputs, unless the options hold "--emit".
class Translation {
public:
  explicit Translation(spirv2wgsl_result *owned);

  const spirv2wgsl_result *result() const { return result_.get(); }
  spirv2wgsl_status status() const;
  bool ok() const { return status() == SPIRV2WGSL_OK; }
  // "code: message", or "" if it translated.
  std::string error() const;

  // These throw if the result has no such part.
  const spirv2wgsl_diagnostic &diagnostic() const;
  std::string wgsl() const;
  std::string ast() const;
  std::string json() const;
  const spirv2wgsl_reflection &reflection() const;
  Translation stage(size_t input) const;

private:
  std::shared_ptr<const spirv2wgsl_result> result_;
};

Translation translate(const Words &words, const std::string &options = "");
Translation translate(const void *bytes, size_t size,
                      const std::string &options = "");
Translation link_stages(const std::vector<Words> &inputs,
                        const std::string &options = "");

// Keeps one space between words and drops all others, and trailing commas, so
// that comparisons survive changes of indentation and wrapping.
std::string squeeze(const std::string &text);

// Counts `part` in `text`, both squeezed. A match starts and ends at the edge
// of a word. In `part`, `$` stands for any one name or number, and `...` for
// any text.
size_t count_of(const std::string &text, const std::string &part);

// Each fails the running test, and shows the text.
void expect_contains(const std::string &text, const std::string &part);
void expect_lacks(const std::string &text, const std::string &part);
// `code` is the diagnostic's, and `part` is found in its message.
void expect_refusal(const Translation &translation, const std::string &code,
                    const std::string &part);

// Replaces every `from`.
std::string replaced(std::string text, const std::string &from,
                     const std::string &to);

#endif
