#include "test/cli/command.h"

class Passes : public Command {
  void SetUp() override {
    Command::SetUp();
    write("a.frag", "#version 450\n"
                    "layout(location = 0) in vec4 tint;\n"
                    "layout(location = 0) out vec4 color;\n"
                    "void main() { color = tint; }\n");
  }
};

TEST_F(Passes, AreListedWithoutAnInput) {
  std::string list = output_of("spirv2wgsl --list-passes </dev/null");
  EXPECT_THAT(list, StartsWith("read "));
  EXPECT_THAT(list, HasSubstr("\ninterface "));
  EXPECT_THAT(list, HasSubstr("(optional)"));
}

TEST_F(Passes, ADumpShowsTheTreeAsThePassLeavesIt) {
  std::string early = output_of("spirv2wgsl a.frag --dump-after read");
  EXPECT_THAT(early, StartsWith("module version=1\n"));
  EXPECT_THAT(early, HasSubstr("var<input> tint"));
  EXPECT_THAT(output_of("spirv2wgsl a.frag --dump-after interface"),
              Not(HasSubstr("var<input>")));
}

TEST_F(Passes, EachListedOneCanBeDumpedAndTheLastGivesTheAst) {
  // A binary, since glslang is slow to start.
  write("a.spv", compute_binary(7));
  output_of("for pass in $(spirv2wgsl --list-passes | cut -d' ' -f1); do "
            "spirv2wgsl a.spv --verify --dump-after $pass -o last || exit; "
            "done");
  EXPECT_EQ(read("last"), output_of("spirv2wgsl a.spv --emit ast"));
}

TEST_F(Passes, ADumpTakesThePlaceOfOtherOutputs) {
  output_of("spirv2wgsl a.frag --emit wgsl,reflection --dump-after read -o x");
  EXPECT_EQ(read("x"), output_of("spirv2wgsl a.frag --dump-after read"));
  EXPECT_THAT(files(), ElementsAre("a.frag", "x"));
}

TEST_F(Passes, AnUnknownOneIsAUsageError) {
  EXPECT_THAT(error_of("spirv2wgsl a.frag --dump-after nothing", 2),
              EndsWith("[usage]\n"));
}
