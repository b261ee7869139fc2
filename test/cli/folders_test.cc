#include "test/cli/command.h"

#include <unistd.h>

using Folders = Command;

static const std::string glsl = "#version 450\nvoid main() {}\n";

TEST_F(Folders, TheUsualSpellingsOfAStageAreTaken) {
  std::string pixel = "float4 main() : SV_Target { return 1; }";
  const struct {
    std::string name, contents, output, stage;
  } cases[] = {
      {"a.vs", glsl, "a.vs", "@vertex"},
      {"a.FSH", glsl, "a.FSH", "@fragment"},
      {"a.vertex", glsl, "a.vertex", "@vertex"},
      {"a.cs", glsl, "a.cs", "@compute"},
      {"a_frag.glsl", glsl, "a_frag", "@fragment"},
      {"a-vs.glsl", glsl, "a-vs", "@vertex"},
      {"cs_blur.glsl", glsl, "cs_blur", "@compute"},
      {"vertex_shader.glsl", glsl, "vertex_shader", "@vertex"},
      {"pragma.glsl", glsl + "#pragma shader_stage(compute)", "pragma",
       "@compute"},
      {"a.ps.hlsl", pixel, "a.ps", "@fragment"},
      {"b.ps", pixel, "b.ps", "@fragment"},
      {"BlurPS.hlsl", pixel, "BlurPS", "@fragment"},
      {"PixelShader.hlsl", pixel, "PixelShader", "@fragment"},
      {"a.spirv", compute_binary(1), "a", "@compute"},
  };
  for (const auto &each : cases) {
    write("in/" + each.name, each.contents);
  }
  write("in/Program.cs", "class P { static void Main() {} }");
  write("in/figure.ps", "%!PS\nshowpage");
  EXPECT_EQ(run("spirv2wgsl in --out-dir out").err,
            "14 translated, 0 refused\n");
  for (const auto &each : cases) {
    EXPECT_THAT(read("out/" + each.output + ".wgsl"), HasSubstr(each.stage));
  }
}

TEST_F(Folders, WhatIsSkippedIsCounted) {
  write("in/a.comp", glsl);
  write("in/common_frag.glsl", "// void main() {}\nfloat helper();");
  write("in/no_stage.glsl",
        glsl + "#if 0\n#pragma shader_stage(vertex)\n#endif\n");
  write("in/other.slang", "");
  write("in/notes.txt", "");
  Outcome outcome = run("spirv2wgsl in --out-dir out");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err,
              testing::MatchesRegex("in/no_stage.glsl: warning: [^\n]*\n"
                                    "in/other.slang: warning: [^\n]*\n"
                                    "1 translated, 0 refused, 3 skipped\n"));
  EXPECT_THAT(run("spirv2wgsl in --out-dir out -fshader-stage=comp "
                  "--diagnostics-format json")
                  .err,
              EndsWith(R"({"translated":2,"refused":0,"failed":0,"skipped":2})"
                       "\n"));
  EXPECT_THAT(read("out/no_stage.wgsl"), HasSubstr("@compute"));
}

TEST_F(Folders, ABinaryOlderThanItsSourceIsPointedOut) {
  write("in/a.comp", glsl);
  write("in/a.comp.spv", compute_binary(2));
  std::string line = "spirv2wgsl in --out-dir out";
  EXPECT_EQ(run(line).err, "1 translated, 0 refused\n");
  EXPECT_THAT(run("touch -d yesterday in/a.comp.spv && " + line).err,
              StartsWith("in/a.comp.spv: warning: it is older than its source "
                         "'in/a.comp'"));
  EXPECT_THAT(read("out/a.comp.wgsl"), HasSubstr(workgroup_size(2)));
}

TEST_F(Folders, ABatchGoesOnPastAnUnreadableFolder) {
  write("in/a.comp", glsl);
  write("in/locked/b.comp", glsl);
  write("in/z/c.comp", glsl);
  // Root reads anything until it gives up the right to.
  std::string as_user =
      geteuid() ? "" : "setpriv --bounding-set=-dac_override,-dac_read_search ";
  EXPECT_EQ(error_of("chmod 0 in/locked; trap 'chmod 700 in/locked' EXIT; " +
                         as_user + "spirv2wgsl in --out-dir out",
                     2),
            "in/locked: error: cannot read: Permission denied [io]\n"
            "2 translated, 0 refused, 1 failed\n");
  EXPECT_THAT(files("out"), ElementsAre("a.comp.wgsl", "z/c.comp.wgsl"));
}
