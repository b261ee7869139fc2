// All causes in one run, the arguments that mend them, and warnings.
#include <gtest/gtest.h>

#include "test/unit/cases.h"

namespace {

// clang-format off
const Case causes[] = {
  {"ImpossibleOnesComeFirst", R"(layout(set = 4, binding = 0) writeonly uniform image2D a; layout(set = 4, binding = 1) writeonly uniform image2D b;
     layout(binding = 0, r32ui) uniform uimage2D depth; layout(binding = 1) uniform sampler2D t;
     @@ imageStore(a, n.xy, p); imageStore(b, n.xy, p); uint old = imageAtomicMin(depth, n.xy, 7u);
     if (old > 3) sparseTextureARB(t, p.xy, color); else color.x = gl_Layer; color.y = gl_PointCoord.x;)", "",
   {"codes: impossible impossible needs-option needs-option needs-option needs-option needs-option needs-option needs-option", "impossible: sparse images"}},
  {"OneCauseIsReportedOnce", "layout(binding = 0, r32ui) uniform uimage2D t; @@ imageAtomicMin(t, n.xy, 7u); imageAtomicAdd(t, n.zw, 1u);", "",
   {"codes: needs-option"}},
  {"FixesWorkTogether", R"(layout(set = 4, binding = 0) writeonly uniform image2D a; layout(set = 5, binding = 0) uniform sampler2D b[];
     layout(binding = 0) uniform sampler2D c; layout(binding = 500) uniform U { vec4 v; };
     @@ imageStore(a, n.xy, v); color = texture(b[n.x], p.xy) + texture(c, gl_PointCoord);)", "",
   {"guess: --storage-format 4:0=rgba32float --texture 5:0=layers --samples 1 --points quads --bind 4:0=1:0 --bind 5:0=2:0 --bind 0:0=0:1"}},
  {"LargeArrayMovesWhole", "layout(binding = 0) uniform texture2D a[40]; layout(binding = 1) uniform texture2D b[40];"
   "@@ color = texelFetch(a[n.x], n.xy, 0) + texelFetch(b[n.x], n.xy, 0);", "", {"fix: --bind 0:1=0:0"}},
  {"TwoKindsOnOneSlot", "layout(binding = 0) uniform U { vec4 v; } u; layout(binding = 0) buffer B { vec4 v; } b; @@ color = u.v + b.v;", "",
   {"fix: --bind b=0:1"}},
  {"PushConstantsInTheWay", "layout(binding = 999) uniform U { vec4 v; } u; layout(push_constant) uniform P { vec4 v; } q; @@ color = u.v + q.v;", "",
   {"fix: --push-constants 0:0"}},
};
CASES(Causes, fragment, causes);

constexpr char named[] = R"(#file a.frag
  layout(location = 0) in vec4 p; layout(location = 0) out vec4 color;
  layout(constant_id = 3) const float GAIN = 2;
  layout(binding = 0) uniform Material { vec4 tint; } material;
  layout(binding = 1) uniform sampler2D albedo;
  layout(binding = 2) writeonly uniform image2D canvas;
  layout(binding = 3) uniform sampler2D shadows[2];
  void main() { color = GAIN * material.tint * texture(albedo, p.xy); BODY })";

const Case unmatched[] = {
  {"Constant", "", "--constant GIAN=1", {"unmatched-option: --constant GIAN=1 matches nothing...'GAIN' (3)"}},
  {"ConstantId", "", "--constant 4=1", {"unmatched-option: 'GAIN' (3)"}},
  {"Bind", "", "--bind albdo=1:0", {"unmatched-option: 'albedo' (0:1)"}},
  {"BindOfARole", "", "--bind material.sampler=1:0", {"unmatched-option: no such element or role"}},
  {"Texture", "", "--texture material=depth", {"unmatched-option: 'albedo'"}},
  {"ArraySize", "color += texture(shadows[1], p.xy);", "--array-size shadows=4", {"unmatched-option: nothing that this option applies to"}},
  {"StorageFormat", "", "--storage-format 0:1=r32float", {"unmatched-option: --storage-format 0:1=r32float"}},
  {"SamplerMapping", "", "--sampler-mapping 0,1:1,0 0,7:1,1", {"codes: unmatched-option", "unmatched-option: --sampler-mapping 0,7:1,1 matches"}},
  {"OverriddenOnesStillMatch", "", "--constant 3=1 --constant GAIN=4 --bind 0:0=1:0 --bind 0:0=2:0", {"codes: ", "material.tint * 4.0"}},
  {"BesideAnError", "imageStore(canvas, ivec2(0), p);", "--storage-format canvass=r32float", {"codes: needs-option unmatched-option"}},
};
CASES(Unmatched, named, unmatched);

const Case names[] = {
  {"Block", "", "--bind Material=1:4", {"codes: ", "slots: 0:1=albedo 0:501=albedo_sampler 1:4=material"}},
  {"GeneratedSampler", "", "--bind albedo_sampler=0:2", {"codes: ", "slots: 0:0=material 0:1=albedo 0:2=albedo_sampler"}},
  {"GeneratedElementSampler", "color += texture(shadows[1], p.xy);", "--bind shadows_1_sampler=1:0", {"codes: ", "entry 1:0: {name: shadows_1_sampler}"}},
  {"SamplerMapping", "", "--sampler-mapping albedo:0,2", {"codes: ", "entry 0:2: {name: albedo_sampler}"}},
  {"Texture", "", "--texture albedo=unfilterable", {"codes: ", "entry 0:501: {sampler: {type: non-filtering}}"}},
  {"TextureByItsSampler", "", "--texture albedo_sampler=depth", {"codes: ", "texture_depth_2d"}},
  {"StorageFormat", "imageStore(canvas, ivec2(0), p);", "--storage-format canvas=rgba8unorm", {"codes: ", "<rgba8unorm, write>"}},
};
CASES(OptionsByName, named, names);

const Case aliases[] = {
  {"OneOfTwoTexturesMoves", "layout(binding = 0) uniform sampler2D a; layout(binding = 0) uniform sampler2D b; @@ color = texture(a, p.xy) - texture(b, p.xy);",
   "--bind b=0:1", {"slots: 0:0=a 0:1=b 0:500=a_sampler 0:501=b_sampler"}},
  {"AMovedTextureKeepsItsOwnUse", "layout(binding = 0) uniform sampler2DShadow a; layout(binding = 0) uniform sampler2D b;"
   "@@ color = texture(a, p.xyz) * texture(b, p.xy);", "--bind b=0:1", {"a: texture_depth_2d", "b: texture_2d<f32>"}},
  {"ADeclaredNameHidesAGeneratedOne", "layout(binding = 0) uniform sampler2D a; layout(binding = 1) uniform sampler a_sampler; layout(binding = 2) uniform texture2D t;"
   "@@ color = texture(a, p.xy) + texture(sampler2D(t, a_sampler), p.xy);", "--bind a_sampler=1:0", {"slots: 0:0=a 0:2=t 0:500=$ 1:0=a_sampler"}},
  {"UnsizedArray", "layout(binding = 0) uniform texture2D t[]; @@ color = texelFetch(t[n.x], n.xy, 0);", "--array-size t=2", {"slots: 0:100=$ 0:101=$"}},
};
CASES(OptionsByName, fragment, aliases);
// clang-format on

TEST(Causes, EachHasItsLine) {
  CompileOptions with_lines;
  with_lines.lines = true;
  Translation result = translate(compile("a.comp", R"(#version 450
    layout(local_size_x = 1) in;
    layout(set = 4, binding = 0, r32f) uniform image2D far;
    layout(binding = 0, r32ui) uniform uimage2D depth;
    void main() {
      imageStore(far, ivec2(0), vec4(1));
      imageAtomicMin(depth, ivec2(0), 7u);
    })",
                                         with_lines));
  const spirv2wgsl_diagnostic *second =
      spirv2wgsl_result_diagnostic(result.result(), 1);
  EXPECT_EQ(result.diagnostic().line, 7U);
  ASSERT_TRUE(second);
  EXPECT_EQ(second->line, 6U);
  EXPECT_STREQ(second->variable, "far");
  EXPECT_FALSE(spirv2wgsl_result_diagnostic(result.result(), 2));
}

TEST(Padding, TrailingZerosChangeNothing) {
  Words words = compile("a.vert", "void main() { gl_Position = vec4(1); }");
  std::string plain = translate(words).wgsl();
  size_t size = words.size() * sizeof words[0];
  words.resize(words.size() + 64);
  for (size_t padding : {1, 4, 7, 256}) {
    EXPECT_EQ(translate(words.data(), size + padding).wgsl(), plain);
  }
  words.back() = 1;
  EXPECT_EQ(translate(words).status(), SPIRV2WGSL_INVALID_INPUT);
}

} // namespace
