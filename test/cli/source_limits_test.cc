#include "test/cli/command.h"

static std::string repeat(const std::string &text, int count) {
  std::string repeated;
  while (count--) {
    repeated += text;
  }
  return repeated;
}

static std::string nest(const std::string &open, int depth) {
  return repeat(open, depth) + "a" + repeat(")", depth);
}

class SourceLimits : public Command,
                     public testing::WithParamInterface<std::string> {
protected:
  // Returns the messages of a batch, whose second input must be translated.
  std::string compile(const std::string &top, const std::string &body,
                      const std::string &limits = "") {
    std::string start =
        GetParam() == "glsl"
            ? "#version 450\nlayout(binding = 0) buffer B { int b[]; };\n"
            : "RWStructuredBuffer<int> b;\n";
    std::string name = "a.comp." + GetParam();
    write(name, start + top + "\nvoid main() { int a = b[1];\n" + body + "}");
    write("next.comp", "#version 450\nvoid main() {}\n");
    Outcome outcome =
        run("rm -rf out; ulimit -s 1024 " + limits +
            "; spirv2wgsl -j 1 --quiet --out-dir out " + name + " next.comp");
    EXPECT_EQ(outcome.status, outcome.err.empty() ? 0 : 1) << outcome.err;
    EXPECT_THAT(read("out/next.comp.wgsl"), HasSubstr("@compute"));
    return outcome.err;
  }
};

#ifdef SPIRV2WGSL_NO_HLSL
INSTANTIATE_TEST_SUITE_P(Languages, SourceLimits, testing::Values("glsl"));
#else
INSTANTIATE_TEST_SUITE_P(Languages, SourceLimits,
                         testing::Values("glsl", "hlsl"));
#endif

// Deeper than the smallest stack that glslang is given.
static const std::string long_sum = repeat("+a", 100000);

TEST_P(SourceLimits, ALongExpressionIsTranslated) {
  EXPECT_EQ(compile("", "a" + long_sum + ";"), "");
}

TEST_P(SourceLimits, TheStackIsSizedAfterMacrosAndForTheStage) {
  std::string macros = "#define A " + repeat("+a", 400) + "\n#define B " +
                       repeat("A ", 250) + "\n";
  EXPECT_EQ(compile(macros, "a B;"), "");
  write("a.frag", "#version 450\n#pragma shader_stage(fragment)\n" + macros +
                      "#ifdef GL_FRAGMENT_SHADER\n"
                      "void main() { int a = 1; a B; }\n#endif\n");
  output_of("spirv2wgsl a.frag");
}

TEST_P(SourceLimits, ThePreprocessorHasRoomForItsIncludes) {
  write("deep.h", "#if " + repeat("!", 600000) + "1\n#define B b\n#endif\n");
  EXPECT_EQ(compile("#include \"deep.h\"", "B[0] = a;"), "");
}

TEST_P(SourceLimits, AnIncludedFileCountsOnce) {
  write("a.h", "#ifdef UNUSED\n" + repeat(";", 300000) + "\n#endif\n");
  EXPECT_EQ(compile(repeat("#include \"a.h\"\n", 4), ""), "");
}

TEST_P(SourceLimits, TooManyTokensAreRefused) {
  auto refusal = testing::ContainsRegex("1000000 tokens.*over-limit");
  EXPECT_THAT(compile("", "a" + repeat(long_sum, 5) + ";"), refusal);
  EXPECT_THAT(compile("#define A " + long_sum, "a A A A A A;"), refusal);
  EXPECT_THAT(compile("#if " + repeat("!", 1000000) + "1\n#endif", ""),
              refusal);
  EXPECT_EQ(compile("// " + repeat(long_sum, 5), ""), "");
}

TEST_P(SourceLimits, ParenthesesNestUpToTheLimit) {
  auto refusal =
      EndsWith("parentheses nest more than 1024 deep [over-limit]\n");
  EXPECT_EQ(compile("", "b[0] = " + nest("(", 1024) + ";"), "");
  EXPECT_THAT(compile("", "b[0] = " + nest("(", 1025) + ";"), refusal);
  EXPECT_THAT(compile("#define F(x) x", nest("F(", 1025) + ";"), refusal);
  EXPECT_THAT(compile("#define OPEN (", repeat("OPEN ", 100000)), refusal);
}

TEST_P(SourceLimits, ALongChainOfBranchesIsRefused) {
  std::string branch = "if (a == 1) { if (a == 2) a++; } else ";
  EXPECT_THAT(compile("", repeat(branch, 1026) + ";"),
              EndsWith("branches nest more than 1024 deep [over-limit]\n"));
  EXPECT_EQ(compile("void unused(int a) {" +
                        repeat(branch + branch + ";", 1026) + "}",
                    ""),
            "");
}

TEST_P(SourceLimits, DeepBlocksAreTranslatedOrRefused) {
  EXPECT_THAT(compile("", repeat("{", 250000) + repeat("}", 250000)),
              testing::AnyOf("", EndsWith("parser [over-limit]\n")));
}

TEST_P(SourceLimits, AStackThatTheSystemDeniesIsARefusal) {
  if (run("ulimit -v 600000; spirv2wgsl --version").status != 0) {
    GTEST_SKIP() << "a sanitizer needs more address space";
  }
  EXPECT_THAT(compile("", "a" + repeat(long_sum, 4) + ";", "-v 600000"),
              EndsWith("that glslang may need [out-of-memory]\n"));
}
