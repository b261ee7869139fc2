// The output reads like a port by hand.
#include <gtest/gtest.h>

#include <sstream>

#include "test/unit/cases.h"

namespace {

// clang-format off
const Case names[] = {
  {"FunctionsAreDemangled", "float D_GGX(float nh, float alpha) { return nh * alpha; } @@ color.x = D_GGX(p.x, p.y);", "",
   {"fn D_GGX(nh: f32, alpha: f32) -> f32"}},
  {"LegalNamesAreUntouched", "struct my_Light { vec4 RGB; }; layout(binding = 0) uniform UBO { my_Light key2; } g_Scene;"
   "@@ vec4 _x9 = g_Scene.key2.RGB * p; color = _x9 * _x9;", "", {"struct my_Light {", "struct UBO {", "let _x9 = g_Scene.key2.RGB * p;"}},
  {"LocalsOfTwoFunctionsShareAName", "float f(float x) { float t = x + 1; return t * t; } float g(float x) { float t = x + 2; return t * t; }"
   "@@ color.x = f(p.x) + g(p.y);", "", {"let t = x + 1.0;", "let t = x + 2.0;"}},
  {"CountersOfTwoLoopsShareAName", "for (int i = 0; i < n.x; i++) color.x += 1; for (int i = 0; i < n.y; i++) color.y += 1;", "",
   {"for (var i = 0; i < n.x; i++)", "for (var i = 0; i < n.y; i++)"}},
  {"OneStructForEveryUse", "struct Light { vec4 a; vec4 b; }; layout(binding = 0) uniform U { Light one; }; layout(binding = 1) buffer B { Light many[]; };"
   "vec4 sum(Light light) { return light.a + light.b; } @@ color = sum(one) + sum(many[n.x]);", "",
   {"once: a: vec4f", "fn sum(light: Light)", "!Light("}},
  {"TemporariesPassOverSourceNames", "layout(binding = 0) buffer B { vec4 a[1]; } v1; @@ vec4 v3 = p * p; v1.a[0] = v3 * v3; color = v1.a[0]++ * v1.a[0]++ * v1.a[0]++;", "",
   {"let v3 = p * p;", "let v2 = v1.a[0];", "let v4 = v1.a[0];", "once: let v3", "!let v1"}},
  {"SourceNamesPassOverTemporaries", "layout(binding = 0) buffer B { vec4 a[1]; } b; @@ color = b.a[0]++; vec4 v1 = p * p; color *= v1 * v1;", "",
   {"let v1 = b.a[0];", "let v1_1 = p * p;"}},
};
CASES(ReadableNames, fragment, names);

const Case parameters[] = {
  {"ReadOnesPassByValue", "vec4 scale(vec4 v, float by) { return v * by; } @@ color = scale(p, p.x + 1);", "",
   {"fn scale(v: vec4f, by: f32)", "scale(p, p.x + 1.0)", "!param", "!ptr"}},
  {"WrittenCopiesPassByValue", "float twice(float x) { x *= 2; return x; } @@ color.x = twice(p.x);", "", {"twice(p.x)", "!ptr", "!param"}},
  {"OutputsArePointers", "void split(float x, out float whole) { whole = floor(x); } @@ float w; split(p.x, w); color = vec4(w);", "",
   {"fn split(x: f32, whole: ptr<function, f32>)", "split(p.x, &w)", "!param"}},
  {"InOutsArePointers", "void grow(inout vec4 v) { v *= 2; } @@ vec4 c = p; grow(c); color = c;", "", {"grow(&c)", "*v *= 2.0;", "!param"}},
};
CASES(ReadableParameters, fragment, parameters);

const Case declarations[] = {
  {"AssignedOnceIsLet", "float d = dot(p, p); color = vec4(d * d);", "", {"let d = dot(p, p);", "!var"}},
  {"AssignedLaterIsLet", "float d; color = p; d = dot(p, p); color *= d * d;", "", {"let d = dot(p, p);"}},
  {"AssignedTwiceIsVar", "float d = p.x; if (p.y > 0) d = p.z; color = vec4(d);", "", {"var d = p.x;"}},
  {"AtFirstUse", "float late; float early = p.x * p.y; color = vec4(early * early); late = p.z; if (p.w > 0) late += 1; color *= late;", "",
   {"let early...var late = p.z;"}},
  {"InTheInnermostBlock", "float t; if (p.x > 0) { t = p.y * 2; color = vec4(t * t); }", "", {"if p.x > 0.0 { let t = p.y * 2.0;"}},
  {"NoLetForALoad", "layout(binding = 0) uniform U { vec4 a; vec4 b; } u; @@ color = u.a * p + u.b;", "", {"return u.a * p + u.b;"}},
  {"TablesAreConst", "const float weights[3] = float[](0.25, 0.5, 0.125); @@ color = vec4(weights[n.x]);", "",
   {"const $ = ", "once: 0.25, 0.5, 0.125", "!indexable", "!var"}},
  {"TableUsedTwiceAppearsOnce", "const float weights[3] = float[](0.25, 0.5, 0.125); @@ color = vec4(weights[n.x] + weights[n.y]);", "",
   {"once: 0.25, 0.5, 0.125"}},
};
CASES(ReadableDeclarations, fragment, declarations);

const Case statements[] = {
  {"For", "for (int i = 0; i < n.x; i++) color += p;", "", {"for (var i = 0; i < n.x; i++) { color += p; }", "!loop"}},
  {"ForDown", "for (uint i = 8; i > 0; i--) color += p;", "", {"for (var i = 8u; i > 0; i--)"}},
  {"ForWithAStep", "for (float x = 0; x < p.x; x += 0.5) color += p;", "", {"for (var x = 0.0; x < p.x; x += 0.5)"}},
  {"ForWithContinue", "for (int i = 0; i < n.x; i++) { if (i == n.y) continue; color += p; }", "", {"for (var i = 0; i < n.x; i++)", "!continuing"}},
  {"ForWithBreak", "for (int i = 0; i < n.x; i++) { if (i == n.y) break; color += p; }", "", {"if i == n.y { break; } color += p;"}},
  {"ForWithTwoConditions", "for (int i = 0; i < 8 && p[i & 3] > 0; i++) color += p;", "", {"for (var i = 0; i < 8 && p[i & 3] > 0.0; i++)"}},
  {"While", "float x = p.x; while (x > 1) x /= 2; color = vec4(x);", "", {"while x > 1.0 { x /= 2.0; }"}},
  {"BodyStaysOutOfTheHeader", "color = p; color += p; while (true) { if (color.x > 1) break; color *= 2; }", "", {"color *= 2.0; }", "!{}"}},
  {"WhileKeepsItsBody", "color = p; color += p; while (color.x < 1) color *= 2;", "", {"while color.x < 1.0 { color *= 2.0; }"}},
  {"DoWhile", "float x = p.x; do { x /= 2; } while (x > 1); color = vec4(x);", "", {"loop { x /= 2.0;", "!continue"}},
  {"DoWhileWithContinue", "float x = p.x; do { if (x > 9) continue; color += p; } while ((x /= 2) > 1);", "",
   {"continuing {...break if", "!break;", "!false"}},
  {"LongPath", "struct S { vec4 v[2][2][2][2][2][2][2][2][2]; }; layout(binding = 0) buffer B { S s; } b;"
   "@@ color = b.s.v[n.x][0][1][0][1][1][0][n.y][1].wzyx;", "", {"b.s.v[n.x][0][1][0][1][1][0][n.y][1].wzyx;"}},
  {"PathFromAPointer", "void flip(inout mat2 m) { m[1].x = m[0].y; } @@ mat2 m = mat2(p); flip(m); color = m[1].xyxy;", "",
   {"(*m)[1].x = (*m)[0].y;"}},
  {"FoldsGoOnFromAKnownGlobal", "int k = 3; @@ color = vec4(n.x / (k - 3), n.y << (k + 30), p.xy);", "",
   {"f32(n.x / 1)", "n.y << 1", "!33"}},
  {"ElseIf", "if (n.x == 0) color = p; else if (n.x == 1) color = p * 2; else color = p * 3;", "",
   {"if n.x == 0 {...} else if n.x == 1 {...} else {"}},
  {"And", "if (p.x > 0 && sin(p.y) > 0) color = p;", "", {"if p.x > 0.0 && sin(p.y) > 0.0 {"}},
  {"Or", "if (p.x > 0 || sin(p.y) > 0) color = p;", "", {"if p.x > 0.0 || sin(p.y) > 0.0 {"}},
  {"AndWithACall", "bool inside(float x) { return x < 1; } @@ if (p.x > 0 && inside(p.y)) color = p;", "", {"if p.x > 0.0 && inside(p.y) {"}},
  {"AndInsideOr", "if (p.x > 0 && p.y > 0 || p.z > 0) color = p;", "", {"(p.x > 0.0 && p.y > 0.0) || p.z > 0.0"}},
  {"CompoundAssignments", "int k = n.x; if (p.x > 0) { k += n.y; k -= n.z; k *= n.w; k /= n.y; k &= n.z; k |= n.w; k ^= n.y; } color = vec4(k);", "",
   {"k += n.y; k -= n.z; k *= n.w; k /= n.y; k &= n.z; k |= n.w; k ^= n.y;"}},
  {"IncrementAndDecrement", "int k = n.x; if (p.x > 0) k++; else --k; color = vec4(k);", "", {"k++;", "k--;"}},
  {"Swizzles", "color = vec4(p.zyx * p.wxy, p.x);", "", {"p.zyx * p.wxy"}},
  {"Switch", "switch (n.x) { case 1: case 2: color = p; break; default: color = -p; }", "", {"case 1, 2 { color = p; }", "!break"}},
  {"NoEmptyThen", "if (n.x > 0) {} else color = p;", "", {"if n.x <= 0 {", "!else"}},
  {"NoEmptyElse", "if (n.x > 0) color = p; else {}", "", {"!else"}},
  {"NoEmptyIf", "if (n.x > 0) {} color = p;", "", {"!if"}},
  {"NoTrailingContinue", "for (int i = 0; i < n.x; i++) { if (i > 2) { color += p; continue; } }", "", {"!continue"}},
  {"NoTrailingReturn", "layout(binding = 0) buffer B { vec4 v; } b; void put() { b.v = p; return; } @@ put();", "", {"!return;"}},
  {"NoNeedlessParentheses", "color = ((p * p) + (p / 2)) - (p + p.x) * 3;", "", {"return p * p + p / 2.0 - (p + p.x) * 3.0;"}},
  {"NeededParenthesesStay", "color = p - (p.yxzw - p.wzyx) / (p * p);", "", {"p - (p.yxzw - p.wzyx) / (p * p)"}},
  {"NoCastOfAnIndex", "layout(binding = 0) buffer B { vec4 v[]; } b; @@ color = b.v[n.x] + b.v[uint(p.x)];", "", {"b.v[n.x] + b.v[u32(p.x)]"}},
  {"NoCastOfAShiftCount", "color = vec4(n.x << 2);", "", {"n.x << 2", "!u32("}},
  {"NoCastThereAndBack", "color = vec4(int(uint(n.x)));", "", {"f32(n.x)", "!u32"}},
  {"NoCastBetweenASizeAndAFloat", "layout(binding = 0) uniform texture2D t; @@ color = vec2(textureSize(t, 0)).xyxy;", "",
   {"vec2f(textureDimensions(t"}},
};
CASES(ReadableStatements, fragment, statements);

const Case literals[] = {
  {"ShortestFloat", "color = p * 0.02;", "", {"p * 0.02;"}},
  {"UnsignedKeepsItsSuffixInALet", "uint k = 5; if (p.x > 0) k = uint(n.x); color = vec4(k);", "", {"var k = 5u;"}},
  {"UnsignedDropsItBesideAnOperand", "uint k = uint(n.x); color = vec4(k * k + 5u);", "", {"k * k + 5)"}},
  {"ShiftedLiteralKeepsItsType", "color = vec4(1u << n.x);", "", {"1u << "}},
  {"SelectedLiteralsKeepTheirType", "uint k = p.x > 0 ? 1u : 4000000000u; color = vec4(k * k);", "", {"ast: let k : u32", "!select(4000000000, 1,"}},
  {"BitcastLiteralKeepsItsType", "layout(constant_id = 0) const uint K = 7; @@ color = vec4(uintBitsToFloat(K + 0x3f800000u));", "",
   {"bitcast<f32>("}},
  {"LeastInteger", "color = vec4(n.x ^ int(0x80000000));", "", {"-2147483648", "!2147483648i"}},
  {"NegativeZero", "color = vec4(p.xyz, -0.0);", "", {"-0.0"}},
  {"DoubleNegation", "color = -(-p) - -1.0;", "", {"ast: binary - : vec4f"}},
};
CASES(ReadableLiterals, fragment, literals);

const Case modules[] = {
  {"ByHand", R"(#file a.frag
     struct Light { vec3 position; float radius; vec3 color; };
     layout(binding = 0) uniform Scene { int count; Light lights[4]; } scene;
     layout(binding = 1) uniform sampler2D albedo;
     layout(location = 0) in vec3 position; layout(location = 1) in vec2 uv; layout(location = 0) out vec4 result;
     float attenuation(float distance_squared, float radius) {
       float falloff = clamp(1.0 - distance_squared / (radius * radius), 0.0, 1.0);
       return falloff * falloff;
     }
     void main() {
       vec3 light = vec3(0);
       for (int i = 0; i < scene.count; i++) {
         vec3 offset = scene.lights[i].position - position;
         light += scene.lights[i].color * attenuation(dot(offset, offset), scene.lights[i].radius);
       }
       result = vec4(texture(albedo, uv).rgb * light, 1.0);
     })", "", {R"(
     fn attenuation(distance_squared: f32, radius: f32) -> f32 {
       let falloff = clamp(1.0 - distance_squared / (radius * radius), 0.0, 1.0);
       return falloff * falloff;
     }
     @fragment
     fn main(@location(0) position: vec3f, @location(1) uv: vec2f) -> @location(0) vec4f {
       var light = vec3f();
       for (var i = 0; i < scene.count; i++) {
         let offset = scene.lights[i].position - position;
         light += scene.lights[i].color * attenuation(dot(offset, offset), scene.lights[i].radius);
       }
       return vec4f(textureSample(albedo, albedo_sampler, uv).rgb * light, 1.0);
     })"}},
  {"VertexNeedsNoWrapper", "#file a.vert layout(location = 0) in vec4 p; layout(location = 0) out vec2 uv; void main() { uv = p.xy; gl_Position = p; }", "",
   {"once: fn", "!private", "fn main(@location(0) p: vec4f)"}},
  {"ComputeNeedsNoWrapper", "#file a.comp layout(binding = 0) buffer B { uint v[]; } b; void main() { b.v[gl_GlobalInvocationID.x] = 1; }", "",
   {"once: fn", "!private", "fn main(@builtin(global_invocation_id) $: vec3u)"}},
  {"OnlySharedInputsAreCopied", "#file a.frag layout(location = 0) in float a; layout(location = 1) in float b; layout(location = 0) out float o;"
   "float get() { return b; } void main() { o = a + get(); }", "", {"@location(0) a: f32", "!var<private> a", "!var<private> o"}},
  {"HlslNeedsNoWrapper", R"(#file a.vert.hlsl
     struct In { float3 place : POSITION; float2 uv : TEXCOORD0; };
     struct Out { float4 clip : SV_Position; float2 uv : TEXCOORD0; };
     Out main(In input) { Out output; output.clip = float4(input.place, 1); output.uv = input.uv; return output; })", "",
   {"once: fn", "!private", "@location(0) place: vec3f", "!entryPointOutput"}},
  {"HelpersAppearOnce", "#file a.frag layout(location = 0) in vec4 p; layout(location = 0) out vec4 o;"
   "void main() { o = vec4(mod(p.x, p.y), mod(p.z, p.w), inverse(mat2(p))[0] + inverse(mat2(p.wzyx))[1]); }", "",
   {"once: fn floor_mod", "once: fn inverse_2x2"}},
};
CASES(ReadableModules, whole, modules);

// The names that other compilers give.
constexpr char named[] = R"(#file a.spvasm
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "main" %in %out
  OpExecutionMode %main OriginUpperLeft
  BODY
  OpDecorate %in Location 0
  OpDecorate %out Location 0
  OpDecorate %block Block
  OpMemberDecorate %block 0 Offset 0
  OpDecorate %buffer DescriptorSet 0
  OpDecorate %buffer Binding 0
  %void = OpTypeVoid
  %float = OpTypeFloat 32
  %int = OpTypeInt 32 1
  %zero = OpConstant %int 0
  %block = OpTypeStruct %float
  %to_block = OpTypePointer Uniform %block
  %to_member = OpTypePointer Uniform %float
  %to_in = OpTypePointer Input %float
  %to_out = OpTypePointer Output %float
  %buffer = OpVariable %to_block Uniform
  %in = OpVariable %to_in Input
  %out = OpVariable %to_out Output
  %action = OpTypeFunction %void
  %getter = OpTypeFunction %float
  %get = OpFunction %float None %getter
  %get_entry = OpLabel
  %member = OpAccessChain %to_member %buffer %zero
  %value = OpLoad %float %member
  OpReturnValue %value
  OpFunctionEnd
  %main = OpFunction %void None %action
  %entry = OpLabel
  %x = OpLoad %float %in
  %y = OpFunctionCall %float %get
  %product = OpFMul %float %x %y
  OpStore %out %product
  OpReturn
  OpFunctionEnd)";

const Case prefixes[] = {
  {"Dxc", R"(OpName %in "in.var.TEXCOORD0" OpName %out "out.var.SV_Target" OpName %block "type.ConstantBuffer.Scene"
             OpName %buffer "scene" OpName %get "src.fetch")", "",
   {"@location(0) TEXCOORD0: f32", "main: {outputs: [{name: SV_Target}]}", "var<uniform> scene: Scene", "fn fetch("}},
  {"DxcBufferNamedAfterItsVariable", R"(OpName %block "type.ubo" OpName %buffer "ubo")", "", {"var<uniform> ubo: Ubo"}},
  {"Slang", R"(OpName %in "input.uv" OpName %out "entryPointParam_main")", "", {"@location(0) uv: f32", "!entryPointParam_main"}},
  {"Rust", R"(OpName %get "shader::light::falloff::<f32>" OpName %block "shader::Scene")", "", {"fn falloff(", "struct Scene {"}},
  {"None", "", "", {"fn main(@location(0) $: f32)", "json: {renames: []}"}},
};
CASES(ReadableNames, named, prefixes);

const Case masks[] = {
  {"MasksAreHexadecimal", "uint k = n.x; k ^= 4080u; color = vec4(k & 255u, 240u | k, n.y & 65280, 128u >> k);", "",
   {"k ^= 0x0ff0", "k & 0xff", "0xf0 | k", "n.y & 0xff00", "0x80u >> k"}},
  {"PatternsAreHexadecimal", "uint k = 0x55555555u; if (p.x > 0) k = 0xffff0000u; color = vec4(k);", "", {"var k = 0x55555555u;", "k = 0xffff0000;"}},
  {"ATableHasOneBase", "const uint t[3] = {0xfffdffffu, 0x12345678u, 100u}; color = vec4(t[n.x]);", "", {"0xfffdffff, 0x12345678, 0x64"}},
  {"NumbersStayDecimal", "color = vec4(n.x & 15, (n.y + 255) & n.z, n.w >> 16, n.x * 100000007);", "", {"n.x & 15", "n.y + 255", ">> 16", "!0x"}},
  {"NegativeMasksStayDecimal", "color = vec4(n.x & -256);", "", {"n.x & -256"}},
  {"AVarThatHidesAConstantSaysSo", "layout(constant_id = 0) const bool DIM = false; @@ color = p * (DIM ? 0.25 : 3.0);", "",
   {"once: // a var, or naga would evaluate it early", "var $ = DIM; // a var"}},
  {"MinifiedTextHasNoSuchComment", "layout(constant_id = 0) const bool DIM = false; @@ color = p * (DIM ? 0.25 : 3.0);", "--minify", {"!naga"}},
};
CASES(ReadableMasks, fragment, masks);
// clang-format on

// Compares the text as it is, since count_of() passes over line breaks.
void check_wrapping(const std::string &body, const std::string &lines) {
  std::string wgsl =
      translate(build_files(fill(
                    fragment,
                    "layout(binding = 0) uniform U { vec4 "
                    "ambient_light_of_the_scene, diffuse_light_of_the_scene, "
                    "specular_light_of_the_scene; } u;\n"
                    "#define A u.ambient_light_of_the_scene\n#define D "
                    "u.diffuse_light_of_the_scene\n#define S "
                    "u.specular_light_of_the_scene\n@@" +
                        body))[0])
          .wgsl();
  EXPECT_NE(wgsl.find(lines), std::string::npos) << wgsl;
  std::istringstream text(wgsl);
  for (std::string line; std::getline(text, line);) {
    EXPECT_LE(line.size(), 100U) << line;
  }
}

TEST(Wrapping, LongArgumentsGetALineEach) {
  check_wrapping("color = mix(A * p, D * p, S * p);",
                 "mix(\n    u.ambient_light_of_the_scene * p,\n    "
                 "u.diffuse_light_of_the_scene * p,\n    "
                 "u.specular_light_of_the_scene * p);");
}

TEST(Wrapping, ASumBreaksBeforeItsLoosestOperator) {
  check_wrapping("color = A * p.x + D * p.y + S * p.z;",
                 "* p.y\n    + u.specular_light_of_the_scene * p.z;");
}

TEST(Wrapping, NestedCallsBreakFromTheOutsideIn) {
  check_wrapping("color = max(mix(A * p, D * p, S * p), min(A, D));",
                 "max(\n    mix(\n      u.ambient_light_of_the_scene * p,\n");
}

TEST(Wrapping, NoLengthOfLineOverflows) {
  for (size_t length = 1; length < 60; length++) {
    std::string name(length, 'q');
    check_wrapping(replaced("vec4 # = clamp(A * p, D, p); color = max(# * D + "
                            "#, min(S, #)) * # + A;",
                            "#", name),
                   name + " = clamp(");
  }
}

void check_layout_suffix() {
  Words words = build_files(fill(named, R"(OpName %block "Scene_std140")"))[0];
  expect_contains(translate(words).wgsl(), "struct Scene_std140 {");
  words[2] = 40 << 16; // Slang's generator number
  expect_contains(translate(words).wgsl(), "struct Scene {");
}

[[maybe_unused]] const bool added_suffix = add_test(
    "ReadableNames", "OnlySlangLosesItsLayoutSuffix", check_layout_suffix);

} // namespace
