// What a module asks for beyond WGSL's promises is kept, or refused by name.
#include <gtest/gtest.h>

#include "test/unit/cases.h"

namespace {

// clang-format off
const Case order[] = {
  {"BetweenAtomics", "layout(binding = 0) buffer B { uint count, sum, got; }; @@ atomicAdd(sum, 3u); memoryBarrierBuffer();"
   "if (atomicAdd(count, 1u) == 7) { memoryBarrierBuffer(); got = atomicAdd(sum, 0u); }", "", {"fix: --allow memory-order"}},
  {"BetweenAtomicsAtABarrier", "layout(binding = 0) buffer B { uint count, sum, got; }; @@ atomicAdd(sum, 3u); memoryBarrier(); barrier();"
   "if (atomicAdd(count, 1u) == 7) got = atomicExchange(sum, 0u);", "", {"fix: --allow memory-order"}},
  {"SpinOnAFlag", "layout(binding = 0) coherent buffer B { uint flag; }; @@ if (gl_WorkGroupID.x == 0) flag = 1; else while (flag == 0) {}", "",
   {"fix: --allow memory-order", "needs-option: waits"}},
  {"CountedSpinOnAVolatileFlag", "layout(binding = 0) volatile buffer B { uint flag, tries; };"
   "@@ uint i = 0; if (gl_WorkGroupID.x == 0) flag = 1; else for (; i < 99; i++) { uint seen = flag; if (seen != 0) break; } tries = i;", "",
   {"fix: --allow memory-order"}},
  {"FlagAndFence", "layout(binding = 0) coherent buffer B { uint flag, data, got; }; bool ready() { return flag == 1; }"
   "@@ if (gl_WorkGroupID.x == 0) { data = 4; memoryBarrierBuffer(); flag = 1; } else if (ready()) { memoryBarrierBuffer(); got = data; }", "",
   {"fix: --allow memory-order"}},
  {"FlagThroughAnAlias", "layout(binding = 0) coherent buffer A { uint flag; } a; layout(binding = 0) coherent readonly buffer B { uint flag; } b;"
   "@@ if (gl_WorkGroupID.x == 0) a.flag = 1; else while (b.flag == 0) {}", "", {"fix: --allow memory-order"}},
  {"CoherentWithinAWorkgroup", "layout(binding = 0) coherent buffer B { uint v[]; }; @@ uint i = gl_LocalInvocationIndex;"
   "for (uint k = 1; k < 4; k++) { if (v[i] > v[i ^ k]) { v[i + 4] = k; memoryBarrierBuffer(); } barrier(); }", "", {"codes: ", "storageBarrier()"}},
  {"LoopOverCoherentMemory", "layout(binding = 0) coherent buffer B { uint count, sum, v[]; }; @@ uint s = 0; for (uint i = 0; i < count; i++) s += v[i]; sum = s;", "",
   {"codes: "}},
  {"FenceBeforeAllAtomics", "layout(binding = 0) buffer B { uint a, b; }; @@ a = 0; memoryBarrierBuffer(); barrier();"
   "if (atomicAdd(a, 1u) == 0) atomicAdd(b, 1u);", "", {"codes: "}},
  {"OneCounter", "layout(binding = 0) buffer B { uint count, v[]; }; @@ v[atomicAdd(count, 1u)] = 1; memoryBarrierBuffer(); barrier();", "", {"codes: "}},
};
CASES(MemoryOrder, compute, order);

const Case fragments[] = {
  {"FencesBetweenAtomics", "layout(binding = 0) buffer B { uint count, sum; }; @@ atomicAdd(sum, 3u); memoryBarrierBuffer();"
   "if (atomicAdd(count, 1u) == 7) color.x = atomicAdd(sum, 0u);", "", {"fix: --allow memory-order"}},
  {"PositionOfASample", "color = gl_FragCoord * gl_SampleID;", "", {"guess: --samples 4", "needs-option: --allow sample-shading"}},
  {"PositionInACallee", "layout(location = 2) sample in float x; vec2 part(vec4 v) { return fract(v.xy); } @@ color.xy = part(gl_FragCoord) * x;", "",
   {"guess: --samples 4"}},
  {"PixelOfASample", "layout(binding = 0) uniform sampler2DMS t; vec4 fetch(vec2 at) { return texelFetch(t, ivec2(at), gl_SampleID); }"
   "@@ vec2 at = gl_FragCoord.xy; color = fetch(at);", "", {"codes: ", "!position_of_sample"}},
  {"OneSample", "color = gl_FragCoord * gl_SampleID;", "--samples 1", {"!position_of_sample", "json: {approximations: []}"}},
  {"CentreOfThePixel", "color = gl_FragCoord * gl_SampleID;", "--allow sample-shading", {"json: {approximations: [sample-shading]}"}},
  {"MaskOfASample", "color.x = gl_SampleID + gl_SampleMaskIn[0];", "", {"sample_mask & (1u << sample_index)"}},
  {"DerivativeAfterAKillInACallee", "layout(binding = 0) uniform sampler2D t; layout(binding = 1) buffer B { uint count; }; void die() { discard; }"
   "@@ die(); atomicAdd(count, 1u); color = texture(t, p.xy);", "", {"diagnostic(off, derivative_uniformity)"}},
  {"DemoteWithNothingAfterIt", "float d = dFdx(p.x); if (d > 0) demote; color = p;", "", {"!demoted"}},
};
CASES(Guarantees, fragment, fragments);

// MODE stands among the execution modes; BODY uses %x, a float, and %h, a half.
constexpr char modes[] = R"(#file a.spvasm
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "main" %in %out
  OpExecutionMode %main OriginUpperLeft
  DECLARATIONS
  OpDecorate %in Location 0
  OpDecorate %out Location 0
  %void = OpTypeVoid  %Main = OpTypeFunction %void  %float = OpTypeFloat 32  %half = OpTypeFloat 16  %bool = OpTypeBool
  %uint = OpTypeInt 32 0  %subgroup = OpConstant %uint 3  %one = OpConstant %float 1
  %In = OpTypePointer Input %float  %Out = OpTypePointer Output %float
  %in = OpVariable %In Input  %out = OpVariable %Out Output
  %main = OpFunction %void None %Main  %entry = OpLabel
  %x = OpLoad %float %in
  BODY
  OpStore %out %r
  OpReturn OpFunctionEnd)";

#define SQUARE "@@ %r = OpFMul %float %x %x"
#define HALF_SUM "@@ %h = OpFConvert %half %x  %s = OpFAdd %half %h %h  %r = OpFConvert %float %s"
#define SUBGROUP_SUM "%r = OpGroupNonUniformFAdd %float %subgroup Reduce %x"
#define DIVERGENT(operation) "@@ %c = OpFOrdLessThan %bool %x %one  OpSelectionMerge %merge None  OpBranchConditional %c %then %merge  %then = OpLabel " \
  operation "  OpStore %out %t  OpBranch %merge  %merge = OpLabel  %r = OpLoad %float %out"
// The assembler is older than some modes: 0x30010 is OpExecutionMode with three words.
#define MODE(number) "!0x30010 %main !" #number " "

const Case float_modes[] = {
  {"DenormPreserve", "OpExecutionMode %main DenormPreserve 32" SQUARE, "", {"fix: --allow float-modes"}},
  {"DenormFlush", "OpExecutionMode %main DenormFlushToZero 32" SQUARE, "", {"fix: --allow float-modes"}},
  {"NansAndInfinities", "OpExecutionMode %main SignedZeroInfNanPreserve 32" SQUARE, "", {"fix: --allow float-modes"}},
  {"RoundedFloats", "OpExecutionMode %main RoundingModeRTZ 32" SQUARE, "", {"fix: --allow float-modes"}},
  {"AnotherWidth", "OpExecutionMode %main DenormPreserve 16 OpExecutionMode %main RoundingModeRTE 64" SQUARE, "", {"codes: "}},
  {"HalvesToEven", "OpExecutionMode %main RoundingModeRTE 16" HALF_SUM, "", {"codes: ", "round(ldexp("}},
  {"SumOfHalvesToZero", "OpExecutionMode %main RoundingModeRTZ 16" HALF_SUM, "", {"fix: --allow float-modes"}},
  {"NoFastMath", "OpDecorate %r FPFastMathMode None" SQUARE, "", {"fix: --allow float-modes"}},
  {"FastMathWithoutFusing", "OpDecorate %r FPFastMathMode NotNaN|NotInf|NSZ" SQUARE, "", {"codes: ", "precise_value($ * $)"}},
  {"MaximalReconvergence", MODE(6023) DIVERGENT("%t = OpGroupNonUniformFAdd %float %subgroup Reduce %x"), "", {"fix: --allow reconvergence"}},
  {"MaximalReconvergenceInUniformFlow", MODE(6023) "@@" SUBGROUP_SUM, "", {"codes: beyond-defaults"}},
  {"SubgroupUniformFlow", MODE(4421) DIVERGENT("%t = OpGroupNonUniformFAdd %float %subgroup Reduce %x"), "", {"fix: --allow reconvergence"}},
  {"QuadDerivatives", MODE(5088) DIVERGENT("%t = OpDPdx %float %x"), "", {"fix: --allow reconvergence"}},
  {"FullQuads", MODE(5089) "@@" SUBGROUP_SUM, "", {"fix: --allow reconvergence"}},
  {"ModesWithNothingToConverge", MODE(6023) MODE(5088) MODE(5089) DIVERGENT("%t = OpFNegate %float %x"), "", {"codes: "}},
};
CASES(Modes, modes, float_modes);

#define OUT "layout(binding = 0) buffer O { uint o[]; }; "
const Case constants[] = {
  {"SixtyFourBits", "#file a.comp layout(constant_id = 1) const uint64_t K = 0x500000007ul;" OUT "void main() { o[0] = uint(K >> o[1]); }", "",
   {"codes: ", "json: {overrides: [only{id: 1, name: K, type: u32, default: 7, word: low}, only{id: 65535, name: K_high, type: u32, default: 5, sourceId: 1, word: high}]}"}},
  {"LargeId", "#file a.spvasm OpEntryPoint GLCompute %main \"main\" OpExecutionMode %main LocalSize 1 1 1 OpDecorate %a SpecId 70000 OpDecorate %b SpecId 65535 "
   "%void = OpTypeVoid %Main = OpTypeFunction %void %uint = OpTypeInt 32 0 %a = OpSpecConstant %uint 3 %b = OpSpecConstant %uint 4 "
   "%main = OpFunction %void None %Main %entry = OpLabel OpReturn OpFunctionEnd", "",
   {"json: {overrides: [{id: 65534, sourceId: 70000, default: 3}, {id: 65535, default: 4}]}"}},
  {"InfiniteDefault", "#file a.comp layout(constant_id = 2) const float FAR = 1.0 / 0.0;" OUT "void main() { o[0] = floatBitsToUint(FAR); }", "",
   {"codes: ", "json: {overrides: [{id: 2, defaultStandsFor: Infinity}]}"}},
  {"FrozenAtItsDefault", "#file a.comp layout(constant_id = 1) const int N = 3;" OUT "void main() { uint a[N]; a[o[0]] = 1; o[0] = a[o[1]]; }", "",
   {"frozen-constant: constant 1 ('N')", "guess: --constant 1=3"}},
  {"FrozenByOption", "#file a.comp layout(constant_id = 1) const int N = 3;" OUT "void main() { uint a[N]; a[o[0]] = 1; o[0] = a[o[1]]; }", "--constant N=5",
   {"codes: ", "array<u32, 5>"}},
  {"Placeholder", "#file a.comp layout(local_size_x_id = 0) in;" OUT "void main() { uint a[256 / gl_WorkGroupSize.x]; a[o[0]] = 1; o[0] = a[o[1]]; }", "",
   {"needs-option: placeholder", "guess: --constant 0=64"}},
  {"TwoDefaults", "#file a.comp layout(constant_id = 0) const uint WIDTH = 32; layout(local_size_x_id = 0) in; shared uint tile[2][WIDTH];" OUT
   "void main() { tile[1][o[0]] = 1; barrier(); o[0] = tile[1][0]; }", "", {"guess: --constant 0=32"}},
  {"NameGivesAllWithItsId", "#file a.comp layout(local_size_x_id = 0) in; layout(constant_id = 0) const uint WIDTH = 32;" OUT "void main() { o[0] = WIDTH; }",
   "--constant WIDTH=8", {"@workgroup_size(8)", "o.o[0] = 8"}},
  {"ZeroLengthAtTheDefaults", "#file a.comp layout(constant_id = 0) const uint HEAD = 8; layout(constant_id = 1) const uint SPLIT = 16;" OUT
   "void main() { uint a[HEAD / SPLIT]; a[o[0]] = 1; o[0] = a[o[1]]; }", "", {"needs-option: constants 0 and 1", "guess: --constant 0=16 --constant 1=16"}},
};
CASES(Constants, whole, constants);

const Case pipelines[] = {
  {"LargeBuffer", "#file a.comp layout(binding = 0) buffer B { vec4 o[20000000]; }; void main() { o[gl_GlobalInvocationID.x] = vec4(1); }", "",
   {"json: {requiredLimits: only{maxStorageBufferBindingSize: 320000000, maxBufferSize: 320000000}}"}},
  {"SixteenAttributes", "#file a.vert layout(location = 0) in vec4 a[16]; void main() { gl_Position = a[gl_VertexIndex & 15] + gl_InstanceIndex; }", "",
   {"json: {requiredLimits: only{}}"}},
  {"SizeOfAnImageInAVertexShader", "#file a.vert layout(binding = 0, rgba8) uniform image2D t; void main() { gl_Position.xy = imageSize(t); }", "",
   {"<rgba8unorm, read>"}},
  {"VertexReadsWhatFragmentWrites", "#file a.vert layout(binding = 0, r32f) uniform image2D t; void main() { gl_Position = imageLoad(t, ivec2(0)); }"
   "#file a.frag layout(binding = 0, r32f) uniform image2D t; void main() { imageStore(t, ivec2(0), vec4(1)); }", "", {"impossible: writable textures"}},
  {"InvariantVarying", "#file a.vert layout(location = 0) in vec3 a; layout(location = 0) invariant out float d; void main() { d = a.x * a.y + a.z; }", "",
   {"precise_value(precise_value(a.x * a.y) + a.z)"}},
  {"NamesThatOnlyStartLikeATexture", "#file a.frag layout(binding = 0) uniform sampler2D texture_cubemap; layout(binding = 1) uniform sampler2D texture_2d;"
   "layout(location = 0) out vec4 texture_depth_; void main() { texture_depth_ = texture(texture_cubemap, vec2(0)) + texture(texture_2d, vec2(0)); }", "",
   {"var texture_cubemap:", "var texture_2d_:"}},
  {"LegalEntryPointNamesGoFirst", "#file a.spvasm OpEntryPoint Vertex %a \"post::blur\" OpEntryPoint Vertex %a \"post_blur\" "
   "%void = OpTypeVoid %Main = OpTypeFunction %void %a = OpFunction %void None %Main %entry = OpLabel OpReturn OpFunctionEnd", "",
   {"json: {entryPoints: [{name: post_blur_vertex}, {name: post_blur, sourceName: post_blur}]}"}},
  {"TwoTexturesOnOneSlot", R"(#file a.spvasm OpEntryPoint Vertex %a "a" OpEntryPoint Vertex %b "b"
     OpDecorate %t Binding 0  OpDecorate %m Binding 0
     %void = OpTypeVoid %Main = OpTypeFunction %void %float = OpTypeFloat 32 %int = OpTypeInt 32 1
     %vec4 = OpTypeVector %float 4 %vec2 = OpTypeVector %float 2 %ivec2 = OpTypeVector %int 2
     %uv = OpConstantNull %vec2 %xy = OpConstantNull %ivec2 %lod = OpConstantNull %float %zero = OpConstantNull %int
     %Image = OpTypeImage %float 2D 0 0 0 1 Unknown %T = OpTypeSampledImage %Image %M = OpTypeImage %float 2D 0 0 1 1 Unknown
     %pT = OpTypePointer UniformConstant %T %pM = OpTypePointer UniformConstant %M
     %t = OpVariable %pT UniformConstant %m = OpVariable %pM UniformConstant
     %a = OpFunction %void None %Main %a1 = OpLabel %a2 = OpLoad %T %t %a3 = OpImageSampleExplicitLod %vec4 %a2 %uv Lod %lod OpReturn OpFunctionEnd
     %b = OpFunction %void None %Main %b1 = OpLabel %b2 = OpLoad %M %m %b3 = OpImageFetch %vec4 %b2 %xy Sample %zero OpReturn OpFunctionEnd)", "",
   {"json: {entryPoints: [{name: a}, {bindGroups: [{entries: [{texture: {sampleType: unfilterable-float, multisampled: true}}]}]}]}"}},
};
CASES(Pipelines, whole, pipelines);
// clang-format on

size_t size_with_indexed_arguments(unsigned count) {
  std::string parameters, sum, arguments;
  for (unsigned i = 0; i < count; i++) {
    std::string number = std::to_string(i);
    parameters += (i ? ", sampler2D t" : "sampler2D t") + number;
    sum += " + texture(t" + number + ", p.xy)";
    arguments += (i ? ", t[picks[" : "t[picks[") + number + "]]";
  }
  return translate(
             build_files(fill(
                 fragment, "layout(binding = 0) uniform sampler2D t[16];"
                           "layout(push_constant) uniform P { int picks[8]; };"
                           "vec4 sum(" +
                               parameters + ") { return p" + sum +
                               "; } @@ color = sum(" + arguments + ");"))[0])
      .wgsl()
      .size();
}

TEST(Handles, IndexedArgumentsAddUp) {
  EXPECT_LT(size_with_indexed_arguments(8), 2 * size_with_indexed_arguments(4));
}

} // namespace
