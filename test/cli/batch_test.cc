#include "test/cli/command.h"

using Batch = Command;

TEST_F(Batch, GoesOnPastFailuresAndCounts) {
  write("a.spv", "bad");
  write("deep/b.frag.spv", compute_binary(2));
  write("c.spv", compute_binary(3));
  EXPECT_THAT(error_of("spirv2wgsl a.spv deep/b.frag.spv - --out-dir x/y "
                       "--emit wgsl,reflection <c.spv",
                       1),
              EndsWith("\n2 translated, 1 refused\n"));
  EXPECT_THAT(files("x/y"), ElementsAre("b.frag.json", "b.frag.wgsl",
                                        "stdin.json", "stdin.wgsl"));
  EXPECT_THAT(error_of("spirv2wgsl none.spv a.spv c.spv --out-dir z", 2),
              EndsWith("\n1 translated, 1 refused, 1 failed\n"));
  EXPECT_THAT(files("z"), ElementsAre("c.wgsl"));
}

// The first input arrives late, so the other threads fill the window and wait.
TEST_F(Batch, ReportsAndOutputsDoNotDependOnTheThreadCount) {
  std::string good = compute_binary(1);
  for (int i = 0; i < 1200; i++) {
    write("in/" + std::to_string(10000 + i) + ".spv", i % 20 ? "bad" : good);
  }
  write("in/source.comp", "#version 450\nvoid main() {}\n");
  std::string serial = error_of("echo | spirv2wgsl - in --out-dir one -j 1", 1);
  EXPECT_THAT(serial, StartsWith("<stdin>: "));
  EXPECT_LT(serial.find("in/10001.spv"), serial.find("in/10002.spv"));
  EXPECT_THAT(serial, EndsWith("\n61 translated, 1141 refused\n"));
  EXPECT_EQ(
      error_of("(sleep 0.2; echo) | spirv2wgsl - in --out-dir many -j8", 1),
      serial);
  output_of("diff -r one many");
}

TEST_F(Batch, TwoInputsMayNotWriteOneFile) {
  write("x/a.spv", compute_binary(1));
  write("y/a.spvasm", compute_assembly(2));
  write("x/b.spv", compute_binary(3));
  for (std::string inputs : {"x y", "x/a.spv x/b.spv y/a.spvasm"}) {
    EXPECT_EQ(error_of("spirv2wgsl --out-dir out " + inputs, 2),
              "spirv2wgsl: error: 'x/a.spv' and 'y/a.spvasm' would both write "
              "'out/a.wgsl' [usage]\n");
  }
  EXPECT_FALSE(exists(folder / "out"));
}

class Link : public Command {
  void SetUp() override {
    Command::SetUp();
    write("a.vert", R"(#version 450
layout(location = 0) out vec4 tint;
void main() { gl_Position = tint = vec4(1); }
)");
    write("a.frag", R"(#version 450
layout(location = 0) flat in vec4 tint;
layout(location = 0) out vec4 colour;
void main() { colour = tint; }
)");
  }
};

TEST_F(Link, GivesOneModuleWithEveryStage) {
  std::string wgsl = output_of("spirv2wgsl --link a.vert a.frag");
  EXPECT_THAT(wgsl, HasSubstr("@vertex"));
  EXPECT_THAT(wgsl, HasSubstr("@fragment"));
  output_of("spirv2wgsl --link a.vert a.frag -o a.wgsl -MD");
  EXPECT_EQ(read("a.wgsl"), wgsl);
  EXPECT_EQ(read("a.wgsl.d"), "a.wgsl: a.vert a.frag\n");
}

TEST_F(Link, WithAnOutputFolderGivesMatchingModules) {
  EXPECT_EQ(run("spirv2wgsl --link a.vert a.frag --out-dir out").err,
            "2 translated, 0 refused\n");
  std::string vertex = read("out/a.vert.wgsl");
  EXPECT_THAT(vertex, HasSubstr("@vertex"));
  EXPECT_THAT(vertex, HasSubstr("flat"));
  EXPECT_THAT(vertex, Not(HasSubstr("@fragment")));
  EXPECT_THAT(read("out/a.frag.wgsl"), HasSubstr("@fragment"));
}

TEST_F(Link, NamesTheInputAtFaultAndWritesNothing) {
  write("bad.spv", "bad");
  EXPECT_THAT(error_of("spirv2wgsl --link a.vert bad.spv --out-dir out", 1),
              StartsWith("bad.spv: error: "));
  EXPECT_THAT(files("out"), IsEmpty());
}
