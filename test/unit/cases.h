// Tests as table rows: a shader, options, and what must come of them.
#ifndef TEST_UNIT_CASES_H
#define TEST_UNIT_CASES_H

#include <functional>

#include "test/unit/support.h"

// A shader starts with `#file NAME`, where NAME is as for compile(), or ends in
// .spvasm. Several files are linked. GLSL has the common extensions enabled.
//
// An expectation is one of these; count_of() says how text is matched.
//   TEXT                   the WGSL holds it
//   !TEXT                  the WGSL does not
//   once: TEXT             the WGSL holds it exactly once
//   ast: TEXT              the AST dump holds it
//   slots: 0:1=a 0:501=$   all bindings of the reflection, with their names
//   json: PATTERN          matches the reflection; see json.h
//   main: PATTERN          matches its first entry point
//   entry 0:1: PATTERN     matches that bind group entry
//   struct NAME: PATTERN   matches that struct
//   stage 1: EXPECTATION   holds for that input, with --split-stages
//   CODE: TEXT             a refusal with that code holds it in its message;
//                          or a warning does
//   codes: CODE CODE       the codes of all diagnostics, in order
//   fix: ARGUMENTS         those of all diagnostics; they must mend the errors
//   guess: ARGUMENTS       the same, and at least one is a guess
struct Case {
  const char *name;
  const char *source;
  const char *options;
  const char *expectations[10];
};

// Puts a source into a frame, in place of DECLARATIONS and BODY. In the source,
// `@@` parts the two; without it, all is body.
std::string fill(const std::string &frame, const std::string &source);

std::vector<Words> build_files(const std::string &files);

// Also checks what holds for every translation: the JSON is well-formed and
// agrees with the C structs and the WGSL. Leaves the WGSL, plain and minified,
// for Dawn to validate, if SPIRV2WGSL_KEEP_WGSL names a folder.
void check(const std::string &files, const std::string &options,
           const std::vector<std::string> &expectations);

// These return true, to be called in the initializer of a constant.
bool add_test(const char *suite, const std::string &name,
              const std::function<void()> &body) noexcept;
bool add_cases(const char *suite, const char *frame, const Case *cases,
               size_t count) noexcept;

#define CASES(suite, frame, cases)                                             \
  [[maybe_unused]] const bool added_##cases =                                  \
      add_cases(#suite, frame, cases, std::size(cases))

// Frames.
inline constexpr char whole[] = "BODY";
inline constexpr char vertex[] =
    "#file a.vert DECLARATIONS void main() { BODY }";
inline constexpr char fragment[] = R"(#file a.frag
  layout(location = 0) in vec4 p;
  layout(location = 1) flat in ivec4 n;
  layout(location = 0) out vec4 color;
  DECLARATIONS
  void main() { BODY })";
inline constexpr char compute[] = R"(#file a.comp
  layout(local_size_x = 4) in;
  DECLARATIONS
  void main() { BODY })";

#endif
