#include "test/cli/command.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <spirv-tools/libspirv.hpp>
#include <sys/wait.h>

namespace fs = std::filesystem;

std::string compute_assembly(int width) {
  return R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize )" +
         std::to_string(width) + R"( 1 1
%void = OpTypeVoid
%function = OpTypeFunction %void
%main = OpFunction %void None %function
%entry = OpLabel
OpReturn
OpFunctionEnd
)";
}

std::string impossible_assembly(const std::string &debug,
                                const std::string &before) {
  return R"(OpCapability Shader
OpCapability ShaderClockKHR
OpExtension "SPV_KHR_shader_clock"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %1 "main"
OpExecutionMode %1 LocalSize 1 1 1
)" + debug +
         R"(
OpName %1 "main"
%2 = OpTypeVoid
%3 = OpTypeFunction %2
%4 = OpTypeInt 32 0
%5 = OpTypeVector %4 2
%6 = OpConstant %4 3
%7 = OpTypePointer Private %5
%8 = OpVariable %7 Private
%1 = OpFunction %2 None %3
%9 = OpLabel
)" + before +
         R"(
%10 = OpReadClockKHR %5 %6
OpStore %8 %10
OpReturn
OpFunctionEnd
)";
}

std::string assemble(const std::string &assembly) {
  std::vector<uint32_t> words;
  EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_3)
                  .Assemble(assembly, &words,
                            SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS));
  return {reinterpret_cast<const char *>(words.data()), 4 * words.size()};
}

std::string compute_binary(int width) {
  return assemble(compute_assembly(width));
}

std::string workgroup_size(int width) {
  return "@workgroup_size(" + std::to_string(width);
}

void Command::SetUp() {
  std::string pattern = fs::temp_directory_path() / "spirv2wgsl-XXXXXX";
  ASSERT_NE(mkdtemp(pattern.data()), nullptr);
  root = pattern;
  folder = root / "work";
  fs::create_directory(folder);
  fs::create_directory(root / "bin");
  // test/windows/run puts another command to the same tests.
  const char *other = std::getenv("SPIRV2WGSL_UNDER_TEST");
  fs::create_symlink(fs::absolute(other ? other : SPIRV2WGSL_COMMAND),
                     root / "bin/spirv2wgsl");
}

void Command::TearDown() { fs::remove_all(root); }

Outcome Command::run(const std::string &line) {
  write("../line", line);
  setenv("TEST_ROOT", root.c_str(), 1);
  int status = std::system(
      R"(cd "$TEST_ROOT/work" && PATH="$TEST_ROOT/bin:$PATH" timeout 60 )"
      "bash -o pipefail ../line </dev/null >../out 2>../err");
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

std::string Command::output_of(const std::string &line) {
  Outcome outcome = run(line);
  EXPECT_EQ(outcome.status, 0) << line << "\n" << outcome.err;
  return outcome.out;
}

std::string Command::error_of(const std::string &line, int status) {
  Outcome outcome = run(line);
  EXPECT_EQ(outcome.status, status) << line << "\n" << outcome.err;
  EXPECT_EQ(outcome.out, "") << line;
  return outcome.err;
}

void Command::write(const std::string &name, const std::string &contents) {
  fs::create_directories((folder / name).parent_path());
  std::ofstream(folder / name, std::ios::binary) << contents;
}

std::string Command::read(const std::string &name) {
  std::ifstream file(folder / name, std::ios::binary);
  EXPECT_TRUE(file) << name << " does not exist";
  return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<std::string> Command::files(const std::string &below) {
  std::vector<std::string> names;
  for (const auto &entry : fs::recursive_directory_iterator(folder / below)) {
    if (!entry.is_directory()) {
      names.push_back(entry.path().lexically_relative(folder / below));
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}
