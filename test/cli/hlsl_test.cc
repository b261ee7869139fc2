#include "test/cli/command.h"

#include <map>
#include <regex>

#ifdef SPIRV2WGSL_NO_HLSL

using WithoutHlsl = Command;

TEST_F(WithoutHlsl, HlslIsRefusedWithAWayOut) {
  write("a.comp.hlsl", "[numthreads(1, 1, 1)] void main() {}");
  EXPECT_THAT(error_of("spirv2wgsl a.comp.hlsl", 1),
              HasSubstr("no HLSL front end; compile the shader with 'dxc"));
}

#else

using Slots = std::map<std::string, std::string>;

class Hlsl : public Command {
protected:
  // Each variable's "GROUP:BINDING".
  Slots slots(const std::string &arguments) {
    return matches(output_of("spirv2wgsl " + arguments),
                   R"(@group\((\d+)\) @binding\((\d+)\) var(?:<.*?>)? (\w+))",
                   "$3", "$1:$2");
  }

  // The location of each input of the fragment stage, by its member's name.
  Slots fragment_inputs() {
    output_of("spirv2wgsl --link a.vert.hlsl a.frag.hlsl --out-dir out");
    return matches(read("out/a.frag.wgsl"),
                   R"(@location\((\d+)\)(?: @\w+\(.*?\))* (\w+):)", "$2", "$1");
  }

  static Slots matches(const std::string &text, const char *pattern,
                       const char *key, const char *value) {
    Slots found;
    std::regex expression(pattern);
    for (std::sregex_iterator match(text.begin(), text.end(), expression), end;
         match != end; ++match) {
      found[match->format(key)] = match->format(value);
    }
    return found;
  }

  void write_compute(const std::string &declarations, const std::string &body) {
    write("a.comp.hlsl",
          declarations + "\n[numthreads(1, 1, 1)] void main() {" + body + "}");
  }

  void write_four_letters() {
    write_compute(
        R"(struct P { float2 at; };
ConstantBuffer<P> b : register(b0);
Texture2D t : register(t0);
StructuredBuffer<float> t1 : register(t1);
SamplerState s : register(s0);
RWStructuredBuffer<float> u : register(u0);
RWByteAddressBuffer far : register(u0, space1);)",
        "u[0] = t.SampleLevel(s, b.at, 0).x + t1[0]; far.Store(0, 1);");
  }

  void write_stages(const std::string &outputs, const std::string &inputs,
                    const std::string &colour) {
    write("a.vert.hlsl", "struct O { float4 p : SV_Position; " + outputs +
                             "};\nO main() { return (O)1; }");
    write("a.frag.hlsl", "struct I { " + inputs +
                             "};\nfloat4 main(I i) : SV_Target { return " +
                             colour + "; }");
  }
};

TEST_F(Hlsl, EachLetterOfRegisterHasItsOwnSlots) {
  write_four_letters();
  EXPECT_EQ(slots("--validate a.comp.hlsl"), (Slots{{"b", "0:0"},
                                                    {"t", "0:16"},
                                                    {"t1", "0:17"},
                                                    {"u", "0:32"},
                                                    {"s", "0:48"},
                                                    {"far", "1:0"}}));
}

TEST_F(Hlsl, RegistersThatDoNotCollideKeepTheirNumbers) {
  write_compute(R"(RWStructuredBuffer<float> second, first;
StructuredBuffer<float> unused;
Texture2D t : register(t0);
SamplerState s : register(s0);
RWStructuredBuffer<float> u : register(u2);)",
                "first[0] = second[0] = u[0] = t.SampleLevel(s, 0, 0).x;");
  EXPECT_EQ(slots("a.comp.hlsl"), (Slots{{"t", "0:0"},
                                         {"s", "0:500"},
                                         {"second", "0:1"},
                                         {"u", "0:2"},
                                         {"first", "0:3"}}));
}

TEST_F(Hlsl, AMovedLetterPassesTakenSlots) {
  write_compute(R"(StructuredBuffer<float> t : register(t0);
StructuredBuffer<float> high : register(t32);
RWStructuredBuffer<float> u : register(u0);)",
                "u[0] = t[0] + high[0];");
  EXPECT_EQ(slots("a.comp.hlsl"),
            (Slots{{"t", "0:0"}, {"high", "0:32"}, {"u", "0:48"}}));
}

TEST_F(Hlsl, ShiftsAreTakenAsDxcAndGlslcSpellThem) {
  write_four_letters();
  Slots expected = {{"b", "0:1"},  {"t", "0:10"}, {"t1", "0:11"},
                    {"s", "0:20"}, {"u", "0:30"}, {"far", "1:30"}};
  EXPECT_EQ(slots("-fvk-b-shift 1 all -fvk-t-shift 10 0 -fvk-s-shift 20 all "
                  "-fvk-u-shift 30 all a.comp.hlsl"),
            expected);
  EXPECT_EQ(slots("-fcbuffer-binding-base 1 -ftexture-binding-base comp 10 "
                  "-ftexture-binding-base frag 70 -fsampler-binding-base=20 "
                  "-fuav-binding-base 30 a.comp.hlsl"),
            expected);
  EXPECT_EQ(slots("-fvk-u-shift 5 1 -fvk-u-shift 9 all a.comp.hlsl")["far"],
            "1:5");
  EXPECT_EQ(slots("-fssbo-binding-base 7 a.comp.hlsl")["t1"], "0:8");
  EXPECT_THAT(
      error_of("spirv2wgsl -fvk-t-shift 5 0 -fvk-u-shift 6 0 a.comp.hlsl", 1),
      HasSubstr("both 'u' and 't1' at 0:6"));
  for (std::string mistake :
       {"-fvk-t-shift 5", "-fvk-t-shift -1 all", "-fubo-binding-base x",
        "-fubo-binding-base frag"}) {
    EXPECT_THAT(error_of("spirv2wgsl " + mistake + " a.comp.hlsl", 2),
                HasSubstr("expected a number"));
  }
}

TEST_F(Hlsl, AVulkanBindingIsNeverMoved) {
  write_compute(R"(#define AT(n) [[vk::binding(n)]]
StructuredBuffer<float> t : register(t0);
AT(0) RWStructuredBuffer<float> u : register(u7);)",
                "u[0] = t[0];");
  EXPECT_EQ(slots("-fvk-u-shift 9 all a.comp.hlsl"),
            (Slots{{"t", "0:16"}, {"u", "0:0"}}));
}

TEST_F(Hlsl, EntryPointsOfOneSourceAgreeWhenTranslatedApart) {
  write("a.hlsl", R"(struct P { float4 p; };
ConstantBuffer<P> b : register(b0);
Texture2D t : register(t0);
float4 VS() : SV_Position { return b.p; }
float4 PS() : SV_Target { return t.Load(0); })");
  EXPECT_EQ(slots("-fshader-stage=vert -fentry-point=VS a.hlsl"),
            (Slots{{"b", "0:0"}}));
  EXPECT_EQ(slots("-fshader-stage=frag -fentry-point=PS a.hlsl"),
            (Slots{{"t", "0:16"}}));
  EXPECT_EQ(slots("--link -fshader-stage=vert -fentry-point=VS a.hlsl "
                  "-fshader-stage=frag -fentry-point=PS a.hlsl"),
            (Slots{{"b", "0:0"}, {"t", "0:16"}}));
}

TEST_F(Hlsl, LinkedStagesShareABindingOnlyForOneResource) {
  std::string common = "struct P { float4 p; };\n";
  write("a.vert.hlsl", common + R"(ConstantBuffer<P> camera, both;
ConstantBuffer<P> b : register(b1);
float4 main() : SV_Position { return camera.p + both.p + b.p; })");
  write("a.frag.hlsl", common + R"(ConstantBuffer<P> both, material;
Texture2D t : register(t1);
float4 main() : SV_Target { return both.p + material.p + t.Load(0); })");
  Slots expected = {{"camera", "0:0"},
                    {"b", "0:1"},
                    {"both", "0:2"},
                    {"material", "0:3"},
                    {"t", "0:17"}};
  expected["both_1"] = "0:2"; // the second stage's declaration
  EXPECT_EQ(slots("--link a.vert.hlsl a.frag.hlsl"), expected);
  EXPECT_EQ(slots("--link a.frag.hlsl a.vert.hlsl"), expected);

  write("a.vert", "#version 450\nlayout(binding = 0) uniform C { vec4 p; } c;\n"
                  "void main() { gl_Position = c.p; }");
  EXPECT_EQ(
      slots("--link a.vert a.frag.hlsl"),
      (Slots{
          {"c", "0:0"}, {"t", "0:1"}, {"both", "0:2"}, {"material", "0:3"}}));
}

TEST_F(Hlsl, LooseUniformsOfTwoStagesAreTwoBuffers) {
  write("a.vert.hlsl", "float4 a; float4 main() : SV_Position { return a; }");
  write("a.frag.hlsl", "float4 b; float4 main() : SV_Target { return b; }");
  EXPECT_THAT(output_of("spirv2wgsl --link a.vert.hlsl a.frag.hlsl"),
              HasSubstr("@binding(1)"));
}

TEST_F(Hlsl, OneRegisterWithTwoNamesIsPointedOut) {
  write("a.vert.hlsl", "cbuffer A : register(b0) { float4 a; };\n"
                       "float4 main() : SV_Position { return a; }");
  write("a.frag.hlsl", "cbuffer B : register(b0) { float4 b; };\n"
                       "float4 main() : SV_Target { return b; }");
  Outcome outcome = run("spirv2wgsl --link a.vert.hlsl a.frag.hlsl");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err,
              HasSubstr("'B' and another stage's 'A' both have register b0"));
}

TEST_F(Hlsl, VaryingsMatchBySemantic) {
  write_stages(
      "float4 c : COLOR0; float4 a : TEXCOORD; float4 b : TexCoord1;",
      "float4 b : TEXCOORD1; float4 p : SV_Position; float4 unused : FOG;"
      "float4 a : texcoord0; float4 c : COLOR;",
      "i.a + i.b + i.c + i.p");
  EXPECT_EQ(fragment_inputs(), (Slots{{"c", "0"}, {"a", "1"}, {"b", "2"}}));
}

TEST_F(Hlsl, ArraysAndMatricesTakeASemanticARow) {
  write_stages(
      "float4 uv[2] : TEXCOORD0; float3x3 m : BASIS; float4 c : COLOR;",
      "float4 c : COLOR; float3 row : BASIS2; float4 b : TEXCOORD1;",
      "i.b + i.c + i.row.x");
  EXPECT_EQ(fragment_inputs(), (Slots{{"b", "1"}, {"row", "4"}, {"c", "5"}}));
  write_stages("float4 b : TEXCOORD3; float4 a : TEXCOORD2;",
               "float4 uv[2] : TEXCOORD2;", "i.uv[0] - i.uv[1]");
  EXPECT_EQ(fragment_inputs(), (Slots{{"uv_0", "1"}, {"uv_1", "0"}}));
}

TEST_F(Hlsl, AStructWithOneSemanticMatchesMemberByMember) {
  std::string inner = "struct N { float4 a; float4 b; } n : TEXCOORD0;";
  write_stages("float4 c : COLOR;" + inner, inner + "float4 c : COLOR;",
               "i.n.a - i.n.b + i.c");
  EXPECT_EQ(fragment_inputs(), (Slots{{"c", "0"}, {"a", "1"}, {"b", "2"}}));
}

TEST_F(Hlsl, AnOffsetThatGlslangIgnoresIsRefused) {
  write_compute("struct P { [[vk::offset(16)]] float x; };\n"
                "RWStructuredBuffer<P> u;",
                "u[0].x = 1;");
  EXPECT_THAT(error_of("spirv2wgsl a.comp.hlsl", 1),
              StartsWith("a.comp.hlsl:1:1: error: glslang ignores vk::offset"));
}

TEST_F(Hlsl, VulkanLocationsThatAgreeComeBeforeSemantics) {
  write_stages(
      "[[vk::location(3)]] float4 a : A; [[vk::location(1)]] float4 b : B;",
      "[[vk::location(3)]] float4 x : B; [[vk::location(1)]] float4 y : C;",
      "i.x - i.y");
  EXPECT_EQ(fragment_inputs(), (Slots{{"x", "3"}, {"y", "1"}}));
}

TEST_F(Hlsl, AnInputThatNoOutputFeedsIsAnError) {
  write_stages("float4 a : TEXCOORD0;", "float4 a : TEXCOORD1;", "i.a");
  EXPECT_THAT(error_of("spirv2wgsl --link a.vert.hlsl a.frag.hlsl", 1),
              StartsWith("a.frag.hlsl: error: the input 'i.a' reads TEXCOORD1, "
                         "which is no output of 'main' in a.vert.hlsl"));
}

TEST_F(Hlsl, EachInputHasItsOwnEntryPoint) {
  for (const char *name : {"a.vert.hlsl", "a.frag.hlsl"}) {
    write(name,
          "float4 Absent();\nfloat4 VSMain() : SV_Position { return 2; }\n"
          "float4 PSMain() : SV_Target { return 3; }");
  }
  std::string link = "spirv2wgsl --link ";
  std::string wgsl = output_of(
      link +
      "-fentry-point=VSMain a.vert.hlsl -fentry-point=PSMain a.frag.hlsl");
  EXPECT_THAT(wgsl, testing::ContainsRegex("@vertex\\s+fn VSMain"));
  EXPECT_THAT(wgsl, testing::ContainsRegex("@fragment\\s+fn PSMain"));
  EXPECT_EQ(output_of(link + "a.vert.hlsl -fentry-point=VSMain a.frag.hlsl "
                             "-fentry-point=PSMain"),
            wgsl);
  EXPECT_THAT(
      error_of(link + "-fentry-point=PSMain a.vert.hlsl a.frag.hlsl", 1),
      HasSubstr("'PSMain' has SV_TARGET, so it belongs to another stage"));
  for (std::string name : {"main", "Absent", "psmain"}) {
    EXPECT_THAT(
        error_of(
            "spirv2wgsl --diagnostics-format json a.frag.hlsl -fentry-point=" +
                name,
            1),
        EndsWith(R"("fix":["-fentry-point=PSMain"],"guess":true})"
                 "\n"));
  }
}

TEST_F(Hlsl, IsKnownByItsContentsUnderAnExtensionOfAStage) {
  write("a.frag", "// #version 450\nfloat4 main() : SV_Target { return 1; }");
  EXPECT_THAT(output_of("spirv2wgsl a.frag"), HasSubstr("vec4f(1.0)"));
}

TEST_F(Hlsl, AGuessedFormatIsNeverSilent) {
  std::string body = "image[uint2(0, 0)] = 0.5;";
  write_compute("RWTexture2D<unorm float4> image : register(u1);", body);
  EXPECT_THAT(
      error_of("spirv2wgsl --diagnostics-format json a.comp.hlsl", 1),
      HasSubstr(R"("fix":["--storage-format","0:1=rgba8unorm"],"guess":true)"));

  write_compute("RWTexture2D<float2> image, unused;", body);
  Outcome outcome = run("spirv2wgsl a.comp.hlsl");
  EXPECT_THAT(outcome.out, HasSubstr("<rg32float"));
  EXPECT_EQ(outcome.err,
            "a.comp.hlsl: warning: HLSL gives 'image' no format, and rg32float "
            "is a guess; pass its format, as in --storage-format 0:0=rg32float "
            "[guessed-format]\n  variable: image\n");

  write_compute("Buffer<uint> texels; RWStructuredBuffer<uint> u;",
                "u[0] = texels[0];");
  EXPECT_THAT(run("spirv2wgsl a.comp.hlsl").err,
              HasSubstr("r32uint is a guess"));

  write_compute("[[spv::format_rgba32f]] RWTexture2D<float4> image;", body);
  outcome = run("spirv2wgsl a.comp.hlsl");
  EXPECT_THAT(outcome.out, HasSubstr("<rgba32float"));
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Hlsl, AGivenFormatReplacesTheGuess) {
  write_compute("RWTexture2D<unorm float4> image : register(u1);",
                "image[uint2(0, 0)] = 0.5;");
  for (std::string key : {"0:1", "image"}) {
    Outcome outcome =
        run("spirv2wgsl a.comp.hlsl --storage-format " + key + "=rgba8unorm");
    EXPECT_THAT(outcome.out, HasSubstr("<rgba8unorm"));
    EXPECT_EQ(outcome.err, "");
  }
}

#endif
