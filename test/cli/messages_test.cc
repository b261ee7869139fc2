#include "test/cli/command.h"

using Messages = Command;

TEST_F(Messages, WithoutDebugInformationTheInstructionIsShown) {
  // Source language 11 is Slang, which SPIRV-Tools may not know.
  for (const char *debug : {"", "OpSource !11 1"}) {
    write("a.spv", assemble(impossible_assembly(debug)));
    std::string error = error_of("spirv2wgsl a.spv", 1);
    EXPECT_THAT(error, StartsWith("a.spv: error: "));
    EXPECT_THAT(error, HasSubstr(" [impossible]\n  function: main\n"));
    EXPECT_THAT(error, EndsWith("  instruction: %10 = OpReadClockKHR %5 %6\n"));
  }
}

TEST_F(Messages, DebugInformationGivesTheSourcePosition) {
  write("a.spv", assemble(impossible_assembly("%20 = OpString \"clock.comp\"",
                                              "OpLine %20 12 7")));
  std::string error = error_of("spirv2wgsl a.spv", 1);
  EXPECT_THAT(error, StartsWith("clock.comp:12:7: error: "));
  EXPECT_THAT(error, HasSubstr("\n  input: a.spv\n"));
}

TEST_F(Messages, AssemblyIsItsOwnSource) {
  write("a.spvasm", impossible_assembly("%20 = OpString \"\\\" OpNop\n;\"",
                                        "; OpNop in a comment"));
  write("b.spvasm", "OpCapability Shader\n  OpNonsense\n");
  EXPECT_THAT(error_of("spirv2wgsl a.spvasm", 1),
              StartsWith("a.spvasm:20:7: error: "));
  EXPECT_THAT(error_of("spirv2wgsl b.spvasm", 1),
              StartsWith("b.spvasm:2:3: error: "));
}

TEST_F(Messages, AnUnknownOpcodeIsShownByNumber) {
  write("a.spv", assemble(impossible_assembly("", "!0x0001fff0")));
  EXPECT_THAT(error_of("spirv2wgsl a.spv", 1),
              HasSubstr("instruction: opcode 65520 at word "));
}

TEST_F(Messages, JsonHasOneObjectALine) {
  write("a.spv", assemble(impossible_assembly()));
  write("b.spv", compute_binary(1));
  std::string error = error_of(
      "spirv2wgsl a.spv b.spv --out-dir out --diagnostics-format json", 1);
  EXPECT_THAT(error,
              StartsWith(R"({"severity":"error","code":"impossible","mess)"));
  EXPECT_THAT(error, HasSubstr(R"("input":"a.spv","function":"main",)"));
  EXPECT_THAT(error,
              EndsWith("}\n{\"translated\":1,\"refused\":1,\"failed\":0}\n"));
  for (std::string mistake : {"--bogus", "@none"}) {
    EXPECT_THAT(
        error_of("spirv2wgsl " + mistake + " --diagnostics-format=json", 2),
        StartsWith(R"({"severity":"error",)"));
  }
}

TEST_F(Messages, TheFixInJsonMendsTheRefusal) {
  write("a.glsl",
        "#version 450\nvoid main() { gl_PointSize = gl_Position.x = 2; }");
  std::string line = "spirv2wgsl --diagnostics-format json a.glsl";
  EXPECT_THAT(error_of(line, 1),
              EndsWith(R"("fix":["-fshader-stage=vertex"],"guess":true})"
                       "\n"));
  line += " -fshader-stage=vertex";
  EXPECT_THAT(error_of(line, 1), EndsWith(R"("fix":["--points","quads"]})"
                                          "\n"));
  EXPECT_THAT(output_of(line + " --points quads"), HasSubstr("@vertex"));
}

static std::string with_buffer(const std::string &name) {
  return "#version 450\nlayout(binding = 0) buffer B { int x; } " + name +
         ";\nvoid main() { " + name + ".x = 1; }";
}

TEST_F(Messages, AnUnmatchedOptionIsAWarning) {
  write("a.comp", with_buffer("lights"));
  Outcome outcome =
      run("spirv2wgsl a.comp --bind light=1:0 -fvk-t-shift 1 all");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("@group(0)"));
  EXPECT_THAT(outcome.err,
              testing::ContainsRegex("warning: .*lights.*unmatched-option"));
  EXPECT_THAT(outcome.err, HasSubstr("warning: -fvk-t-shift has no effect"));
}

TEST_F(Messages, ABatchWarnsOnceOfWhatMatchedNoInput) {
  write("in/a.comp", with_buffer("sights"));
  write("in/b.comp", with_buffer("lights"));
  write("in/c.comp", with_buffer("other"));
  write("in/d.spv", "invalid");
  std::string error = error_of("spirv2wgsl in --out-dir out --bind other=1:0 "
                               "--bind light=2:0 2>&1 | tail -n +2 >&2",
                               1);
  EXPECT_THAT(error,
              testing::MatchesRegex(
                  "in/b.comp: warning: [^\n]*lights[^\n]*unmatched-option.\n"
                  "3 translated, 1 refused\n"));
}

TEST_F(Messages, AnImpossibleInputDoesNotHideAnUnmatchedOption) {
  write("in/a.spv", compute_binary(1));
  write("in/b.spv", assemble(impossible_assembly()));
  EXPECT_THAT(error_of("spirv2wgsl in --out-dir out --constant none=1", 1),
              EndsWith("[unmatched-option]\n1 translated, 1 refused\n"));
}

TEST_F(Messages, NamesStayText) {
  std::string line = R"(spirv2wgsl $'a"\\\n\e[2J\xff\xc2\x9bé.spv')";
  EXPECT_THAT(error_of(line, 2),
              StartsWith(R"(a"\\x0a\x1b[2J\xff\u009bé.spv: error: )"));
  EXPECT_THAT(error_of(line + " --diagnostics-format json", 2),
              HasSubstr(R"("input":"a\"\\\u000a\u001b[2J\ufffd\u009bé.spv")"));
}

static std::string on_terminal(const std::string &line) {
  return "TERM=xterm NO_COLOR= script -qec '" + line + "' /dev/null";
}

TEST_F(Messages, ColourIsForTerminalsThatWantIt) {
  auto is_coloured = HasSubstr("\033[1;31merror:");
  auto is_plain = StartsWith("none: error: ");
  EXPECT_THAT(run(on_terminal("spirv2wgsl none")).out, is_coloured);
  EXPECT_THAT(run(on_terminal("NO_COLOR=1 spirv2wgsl none")).out, is_plain);
  EXPECT_THAT(run(on_terminal("spirv2wgsl --color never none")).out, is_plain);
  EXPECT_THAT(run("spirv2wgsl none").err, is_plain);
  EXPECT_THAT(run("spirv2wgsl --color=always none").err, is_coloured);
}

TEST_F(Messages, ProgressIsForTerminals) {
  write("in/a.spv", compute_binary(1));
  write("in/b.spv", compute_binary(1));
  std::string line = "spirv2wgsl in --out-dir out -j 1";
  std::string screen = output_of(on_terminal(line));
  EXPECT_THAT(screen, StartsWith("[1/2]\r"));
  EXPECT_THAT(screen, EndsWith("\033[K2 translated, 0 refused\r\n"));
  EXPECT_EQ(run(line).err, "2 translated, 0 refused\n");
  EXPECT_EQ(output_of(on_terminal(line + " --quiet")), "");
}
