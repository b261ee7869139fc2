// Runs the built command in a folder of its own, as a user would.
#ifndef TEST_CLI_COMMAND_H
#define TEST_CLI_COMMAND_H

#include <filesystem>
#include <gmock/gmock.h>
#include <string>
#include <vector>

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

struct Outcome {
  int status;
  std::string out, err;
};

// Assembly of a compute shader that does nothing, in a workgroup of this width.
std::string compute_assembly(int width);

// Assembly of a shader that WebGPU cannot run: it reads a clock. The
// extra text goes before the types, and before that instruction.
std::string impossible_assembly(const std::string &debug = "",
                                const std::string &before = "");

std::string assemble(const std::string &assembly);

// `assemble(compute_assembly(width))`, and what its WGSL is known by.
std::string compute_binary(int width);
std::string workgroup_size(int width);

class Command : public testing::Test {
protected:
  void SetUp() override;
  void TearDown() override;

  // Runs a line of bash, in which `spirv2wgsl` is the built command.
  Outcome run(const std::string &line);

  // These expect success or failure, and return standard output or error.
  std::string output_of(const std::string &line);
  std::string error_of(const std::string &line, int status);

  void write(const std::string &name, const std::string &contents);
  std::string read(const std::string &name);

  // Every file below a folder, hidden ones too, sorted.
  std::vector<std::string> files(const std::string &below = ".");

  std::filesystem::path root, folder;
};

#endif
