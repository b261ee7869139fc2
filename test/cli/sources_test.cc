#include "test/cli/command.h"

using Sources = Command;

static const std::string sized_by_macro =
    "layout(local_size_x = WIDTH) in;\nvoid main() {}\n";

TEST_F(Sources, DefinesInEverySpelling) {
  write("a.comp", "#version 450\n#ifdef BARE\n" + sized_by_macro + "#endif\n");
  EXPECT_THAT(output_of("spirv2wgsl -DBARE -D 'WIDTH=(2 + 4)' a.comp"),
              HasSubstr(workgroup_size(6)));
}

TEST_F(Sources, TheStageComesFromOptionPragmaOrName) {
  std::string source = "#version 450\nvoid main() {}\n";
  write("a.comp.glsl", source);
  write("a.VERT", source);
  write("a.glsl", source);
  write("pragma.vert",
        "#version 450\n#pragma shader_stage(fragment)\nvoid main() {}\n");
  EXPECT_THAT(output_of("spirv2wgsl a.comp.glsl"), HasSubstr("@compute"));
  EXPECT_THAT(output_of("spirv2wgsl a.VERT"), HasSubstr("@vertex"));
  EXPECT_THAT(output_of("spirv2wgsl pragma.vert"), HasSubstr("@fragment"));
  EXPECT_THAT(output_of("spirv2wgsl -fshader-stage=comp - <a.glsl"),
              HasSubstr("@compute"));
  EXPECT_THAT(error_of("spirv2wgsl a.glsl", 1), HasSubstr("-fshader-stage"));
  EXPECT_THAT(error_of("spirv2wgsl -fshader-stage=geom a.glsl", 1),
              EndsWith("[impossible]\n"));
}

TEST_F(Sources, OnlyALivePragmaCounts) {
  std::string pragma = "#pragma shader_stage(vertex)\n";
  for (const std::string &dead :
       {"/*\n" + pragma + "*/\n", "// \\\n" + pragma,
        "#if 0\n#if 1\n#endif\n" + pragma + "#endif\n",
        "#ifdef VERTEX\n" + pragma + "#endif\n"}) {
    write("a.frag", "#version 450\n" + dead + "void main() {}\n");
    EXPECT_THAT(output_of("spirv2wgsl a.frag"), HasSubstr("@fragment"));
  }
  EXPECT_THAT(output_of("spirv2wgsl -DVERTEX a.frag"), HasSubstr("@vertex"));
  write("a.hlsl", "/* */ #pragma shader_stage(compute)\n"
                  "[numthreads(1, 1, 1)] void main() {}");
  EXPECT_THAT(output_of("spirv2wgsl a.hlsl"), HasSubstr("@compute"));
}

TEST_F(Sources, CommentsDoNotDecideTheLanguage) {
  write("a.txt", "// OpMemoryModel 0x07230203\n#version 450\n"
                 "#pragma shader_stage(compute)\nvoid main() {}\n");
  write("b.txt", "; #version 450 /*\n" + compute_assembly(3));
  EXPECT_THAT(output_of("spirv2wgsl a.txt"), HasSubstr("@compute"));
  EXPECT_THAT(output_of("spirv2wgsl b.txt"), HasSubstr(workgroup_size(3)));
}

TEST_F(Sources, IncludesMayHaveBackslashes) {
  write("inc/k.h", "#include \"..\\new\\t.h\"");
  write("new/t.h", "#define WIDTH 4");
  write("a.comp", "#version 450\n#include \"inc\\k.h\"\n" + sized_by_macro);
  write("a.comp.hlsl",
        "#include <inc\\k.h>\n[numthreads(WIDTH, 1, 1)] void main() {}");
  EXPECT_THAT(output_of("spirv2wgsl -I. a.comp.hlsl"),
              HasSubstr(workgroup_size(4)));
  output_of("spirv2wgsl a.comp -o a.wgsl -MD");
  EXPECT_THAT(read("a.wgsl"), HasSubstr(workgroup_size(4)));
  EXPECT_EQ(read("a.wgsl.d"), "a.wgsl: a.comp inc/k.h inc/../new/t.h\n");
}

TEST_F(Sources, GlslForOpenGlIsNamedWithItsRemedy) {
  const std::pair<std::string, std::string> cases[] = {
      {"#version 450\nuniform float t; void main() {}", "uniform NAME {"},
      {"#version 330\nin vec2 uv; void main() {}", "layout(location = N)"},
      {"#version 330\nlayout(location = 0) in vec2 uv; void main() {}",
       "#version 450"},
      {"#version 450\nuniform sampler2D s; void main() {}",
       "layout(binding = N)"},
      {"#version 450\nvarying vec2 uv; void main() {}", "in' or 'out'"},
      {"#version 450\nvoid main() { gl_FragColor = vec4(1); }", "out vec4"},
      {"#version 120\nvoid main() {}", "#version 450"},
      {"#version 300 es\nvoid main() {}", "#version 450"},
      {"void main() {}", "#version 450"},
  };
  for (const auto &[source, remedy] : cases) {
    write("a.frag", source);
    std::string error = error_of("spirv2wgsl a.frag", 1);
    EXPECT_THAT(error, HasSubstr("this is GLSL for OpenGL")) << source;
    EXPECT_THAT(error, HasSubstr(remedy)) << source;
  }
}

TEST_F(Sources, ANoBreakSpaceInCodeIsNamed) {
  write("a.comp", "#version 450\nvoid\xc2\xa0main() {}\n");
  EXPECT_THAT(error_of("spirv2wgsl a.comp", 1), HasSubstr("not ASCII"));
}

TEST_F(Sources, AQuoteInANameDoesNotBreakIncludes) {
  write("size.h", "#define WIDTH 5\n");
  write("q\"q.comp", "#version 450\n#include \"size.h\"\n" + sized_by_macro);
  EXPECT_THAT(output_of("spirv2wgsl 'q\"q.comp'"),
              HasSubstr(workgroup_size(5)));
}

TEST_F(Sources, AnUnknownExtensionHasAWayOut) {
  write("a.comp",
        "#version 450\n#extension GL_EXT_future : require\nvoid main() {}");
  EXPECT_THAT(error_of("spirv2wgsl a.comp", 1),
              testing::ContainsRegex("GL_EXT_future; .* a newer glslang"));
}

TEST_F(Sources, EmptyRulesLetMakeOutliveAHeader) {
  write("a.comp", "#version 450\n#include \"a b.h\"\nvoid main() {}\n");
  write("a b.h", "\n");
  output_of("spirv2wgsl a.comp -o a.wgsl -MD -MP");
  EXPECT_EQ(read("a.wgsl.d"), "a.wgsl: a.comp a\\ b.h\na\\ b.h:\n");
  write("Makefile", "a.wgsl:\n\t@echo again\ninclude a.wgsl.d\n");
  EXPECT_EQ(output_of("rm 'a b.h' && make -s"), "again\n");
  EXPECT_THAT(error_of("spirv2wgsl a.comp -MP", 2), HasSubstr("-MP needs -MD"));
}

TEST_F(Sources, IncludesAreSearchedBesideTheIncluderAndThenInOrder) {
  write("src/a.comp", "#version 450\n#include \"near.h\"\n#include <far.h>\n" +
                          sized_by_macro);
  write("src/near.h", "\xEF\xBB\xBF#define NEAR \\\r\n  1\r\n");
  write("src/far.h", "#error angle brackets do not look here");
  write("first/near.h", "#error the includer's folder comes first");
  write("first/far.h", "#include \"inner.h\"");
  write("second/far.h", "#error the first -I comes first");
  write("second/inner.h", "#define WIDTH (NEAR + 8)");
  EXPECT_THAT(output_of("spirv2wgsl -Ifirst -I second src/a.comp"),
              HasSubstr(workgroup_size(9)));
}

TEST_F(Sources, ErrorsPointAtTheLine) {
  write("a:1.comp", "#version 450\n\nvoid main() { missing; }\n");
  write("b.comp", "#version 450\n#include \"b.h\"\nvoid main() {}\n");
  write("b.h", "\n\n\nint x = missing;\n");
  write("c.comp", "#version 450\n#include \"none.h\"\nvoid main() {}\n");
  EXPECT_EQ(error_of("spirv2wgsl -DA -DB a:1.comp", 1),
            "a:1.comp:3:1: error: 'missing' : undeclared identifier "
            "[invalid-input]\n");
  EXPECT_THAT(error_of("spirv2wgsl b.comp", 1), StartsWith("b.h:4:1: error: "));
  std::string error = error_of("spirv2wgsl c.comp", 1);
  EXPECT_THAT(error, StartsWith("c.comp:2:1: error: "));
  EXPECT_THAT(error, HasSubstr("none.h"));
}

TEST_F(Sources, ARefusalPointsAtTheLine) {
  write("é.comp", R"(#version 450
#extension GL_EXT_shader_realtime_clock : require
layout(binding = 0) buffer B { uvec2 time; };
void main() {
  time = clockRealtime2x32EXT();
}
)");
  EXPECT_THAT(error_of("spirv2wgsl é.comp", 1),
              StartsWith("é.comp:5:1: error: "));
}

// Each length moves the accents to another place in a SPIR-V word.
TEST_F(Sources, AccentsInCommentsAndNamesChangeNothing) {
  for (std::string padding : {"", "a", "aa", "aaa"}) {
    std::string header = padding + "é `41.h";
    write("é/" + header, "#define WIDTH 5 // " + padding + "é\n");
    std::string include = "#include \"" + header + "\"\n";
    write("é/a.comp", "#version 450\n" + (include + sized_by_macro));
    write("é/a.comp.hlsl",
          include + "[numthreads(WIDTH, 1, 1)] void main() {}");
    for (std::string name : {"é/a.comp", "é/a.comp.hlsl"}) {
      EXPECT_THAT(output_of("spirv2wgsl --validate " + name),
                  HasSubstr(workgroup_size(5)));
    }
  }
}

TEST_F(Sources, AFileThatIncludesItselfIsOverTheLimit) {
  write("a.comp", "#version 450\n#include \"a.h\"\n");
  write("a.h", "#include \"a.h\"\n#include \"a.h\"\n");
  EXPECT_THAT(error_of("spirv2wgsl a.comp", 1),
              EndsWith("include itself? [over-limit]\n"));
}

TEST_F(Sources, HlslTakesAnEntryPoint) {
  write("size.hlsli", "#define WIDTH (BASE + 1)\n");
  write("a.comp.hlsl", R"(#include "size.hlsli"
RWStructuredBuffer<uint> first;
RWStructuredBuffer<uint> second;
[numthreads(WIDTH, 1, 1)] void fill(uint3 id : SV_DispatchThreadID) {
  first[id.x] = second[id.x];
}
[numthreads(2, 1, 1)] void other() {}
)");
  std::string wgsl =
      output_of("spirv2wgsl -DBASE=10 -fentry-point=fill a.comp.hlsl");
  EXPECT_THAT(wgsl, HasSubstr(workgroup_size(11)));
  EXPECT_THAT(wgsl, HasSubstr("fn fill("));
  EXPECT_THAT(wgsl, HasSubstr("@binding(1)"));
  EXPECT_EQ(output_of("cp a.comp.hlsl a.comp && spirv2wgsl -x hlsl -DBASE=10 "
                      "--entry-point fill --validate a.comp"),
            wgsl);
  EXPECT_THAT(error_of("spirv2wgsl -DBASE=10 a.comp.hlsl", 1),
              EndsWith("-fentry-point=NAME [needs-option]\n"));
}

TEST_F(Sources, HlslErrorsPointAtTheLine) {
  write("a.frag.hlsl", "\nfloat4 main() : SV_Target { return missing; }\n");
  EXPECT_THAT(error_of("spirv2wgsl a.frag.hlsl", 1),
              StartsWith("a.frag.hlsl:2:1: error: 'missing'"));
}

TEST_F(Sources, DepfilesFollowIncludesAndMakeReadsThem) {
  write("a b.comp", "#version 450\n#include \"$x #1.h\"\n#include \"$x #1.h\"\n"
                    "void main() {}\n");
  write("$x #1.h", "#include \"c:d.h\"\n");
  write("c:d.h", "\n");
  output_of("spirv2wgsl 'a b.comp' -o a.wgsl -MD");
  EXPECT_EQ(read("a.wgsl.d"), "a.wgsl: a\\ b.comp $$x\\ \\#1.h c\\:d.h\n");

  write("Makefile", "a.wgsl:\n\ttrue\ninclude a.wgsl.d\n");
  EXPECT_EQ(run("make -q").status, 0);
  EXPECT_EQ(run("touch -d tomorrow c:d.h && make -q").status, 1);

  output_of("spirv2wgsl 'a b.comp' -MF named.d -MT target");
  EXPECT_THAT(read("named.d"), StartsWith("target: a\\ b.comp "));
  output_of("spirv2wgsl 'a b.comp' --out-dir out -MD --emit wgsl,reflection");
  EXPECT_THAT(read("out/a b.comp.wgsl.d"),
              StartsWith("out/a\\ b.comp.wgsl out/a\\ b.comp.json: "));
}

TEST_F(Sources, ANameThatMakeWouldRunIsRefused) {
  write("a;b.spv", compute_binary(1));
  EXPECT_THAT(error_of("spirv2wgsl 'a;b.spv' -o a.wgsl -MD", 2),
              HasSubstr("a depfile cannot hold"));
  EXPECT_THAT(files(), ElementsAre("a;b.spv"));
}
