// Each texture builtin, and the types that usage gives to handles.
#include "test/unit/cases.h"

namespace {

// `t` is declared by the row, up to its name.
constexpr char with_texture[] = R"(#file a.frag
  layout(location = 0) in vec4 p;
  layout(location = 1) flat in ivec4 n;
  layout(location = 0) out vec4 color;
  layout(binding = 0) DECLARATIONS t;
  void main() { BODY; })";

// clang-format off
const Case builtins[] = {
  {"Sample1d", "uniform sampler1D @@ color = texture(t, p.x)", "",
   {"t: texture_1d<f32>", "t_sampler: sampler;", "textureSample(t, t_sampler, p.x)"}},
  {"Sample2d", "uniform sampler2D @@ color = texture(t, p.xy)", "",
   {"t: texture_2d<f32>", "textureSample(t, t_sampler, p.xy)", "ast: call textureSample : vec4f"}},
  {"Sample3d", "uniform sampler3D @@ color = texture(t, p.xyz)", "",
   {"t: texture_3d<f32>", "textureSample(t, t_sampler, p.xyz)"}},
  {"SampleCube", "uniform samplerCube @@ color = texture(t, p.xyz)", "",
   {"t: texture_cube<f32>", "textureSample(t, t_sampler, p.xyz)"}},
  {"SampleArrayRoundsTheLayer", "uniform sampler2DArray @@ color = texture(t, p.xyz)", "",
   {"t: texture_2d_array<f32>", "textureSample(t, t_sampler, p.xy, i32(round(p.z)))"}},
  {"SampleCubeArray", "uniform samplerCubeArray @@ color = texture(t, p)", "",
   {"t: texture_cube_array<f32>", "textureSample(t, t_sampler, p.xyz, i32(round(p.w)))"}},
  {"SampleOffset", "uniform sampler2D @@ color = textureOffset(t, p.xy, ivec2(-8, 7))", "",
   {"textureSample(t, t_sampler, p.xy, $(-8, 7))"}},
  {"SampleArrayOffset", "uniform sampler2DArray @@ color = textureOffset(t, p.xyz, ivec2(1, 2))", "",
   {"textureSample(t, t_sampler, p.xy, i32(round(p.z)), $(1, 2))"}},
  {"Sample3dOffset", "uniform sampler3D @@ color = textureOffset(t, p.xyz, ivec3(1, 2, 3))", "",
   {"textureSample(t, t_sampler, p.xyz, $(1, 2, 3))"}},
  {"Project", "uniform sampler2D @@ color = textureProj(t, p.xyz)", "",
   {"textureSample(t, t_sampler, p.xy / p.z)"}},
  {"Project3d", "uniform sampler3D @@ color = textureProj(t, p)", "",
   {"textureSample(t, t_sampler, p.xyz / p.w)"}},
  {"ProjectLevel", "uniform sampler2D @@ color = textureProjLod(t, p.xyz, p.w)", "",
   {"textureSampleLevel(t, t_sampler, p.xy / p.z, p.w)"}},
  {"Bias", "uniform sampler2D @@ color = texture(t, p.xy, p.z)", "",
   {"textureSampleBias(t, t_sampler, p.xy, p.z)"}},
  {"BiasArrayOffset", "uniform sampler2DArray @@ color = textureOffset(t, p.xyz, ivec2(1, 2), p.w)", "",
   {"textureSampleBias(t, t_sampler, p.xy, i32(round(p.z)), p.w, $(1, 2))"}},
  {"Level", "uniform sampler2D @@ color = textureLod(t, p.xy, p.z)", "",
   {"textureSampleLevel(t, t_sampler, p.xy, p.z)"}},
  {"LevelArrayOffset", "uniform sampler2DArray @@ color = textureLodOffset(t, p.xyz, p.w, ivec2(1, 2))", "",
   {"textureSampleLevel(t, t_sampler, p.xy, i32(round(p.z)), p.w, $(1, 2))"}},
  {"Gradients", "uniform sampler2D @@ color = textureGrad(t, p.xy, p.yz, p.zw)", "",
   {"textureSampleGrad(t, t_sampler, p.xy, p.yz, p.zw)"}},
  {"GradientsArrayOffset", "uniform sampler2DArray @@ color = textureGradOffset(t, p.xyz, p.yz, p.zw, ivec2(1, 2))", "",
   {"textureSampleGrad(t, t_sampler, p.xy, i32(round(p.z)), p.yz, p.zw, $(1, 2))"}},
  {"Compare", "uniform sampler2DShadow @@ color.x = texture(t, p.xyz)", "",
   {"t: texture_depth_2d;", "t_sampler: sampler_comparison", "textureSampleCompare(t, t_sampler, p.xy, p.z)",
    "ast: call textureSampleCompare : f32"}},
  {"CompareArray", "uniform sampler2DArrayShadow @@ color.x = texture(t, p)", "",
   {"t: texture_depth_2d_array", "textureSampleCompare(t, t_sampler, p.xy, i32(round(p.z)), p.w)"}},
  {"CompareCube", "uniform samplerCubeShadow @@ color.x = texture(t, p)", "",
   {"t: texture_depth_cube;", "textureSampleCompare(t, t_sampler, p.xyz, p.w)"}},
  {"CompareCubeArray", "uniform samplerCubeArrayShadow @@ color.x = texture(t, p, 0.5)", "",
   {"t: texture_depth_cube_array", "textureSampleCompare(t, t_sampler, p.xyz, i32(round(p.w)), 0.5)"}},
  {"CompareOffset", "uniform sampler2DShadow @@ color.x = textureOffset(t, p.xyz, ivec2(1, 2))", "",
   {"textureSampleCompare(t, t_sampler, p.xy, p.z, $(1, 2))"}},
  {"CompareProjectDividesTheReference", "uniform sampler2DShadow @@ color.x = textureProj(t, p)", "",
   {"textureSampleCompare(t, t_sampler, p.xy / p.w, p.z / p.w)"}},
  {"CompareLevelZero", "uniform sampler2DShadow @@ color.x = textureLod(t, p.xyz, 0)", "",
   {"textureSampleCompareLevel(t, t_sampler, p.xy, p.z)", "json: {approximations: []}"}},
  {"CompareLevelOffset", "uniform sampler2DShadow @@ color.x = textureLodOffset(t, p.xyz, 0, ivec2(1, 2))", "",
   {"textureSampleCompareLevel(t, t_sampler, p.xy, p.z, $(1, 2))"}},
  {"CompareZeroGradients", "uniform sampler2DArrayShadow @@ color.x = textureGrad(t, p, vec2(0), vec2(0))", "",
   {"textureSampleCompareLevel(t, t_sampler, p.xy, i32(round(p.z)), p.w)"}},
  {"Gather", "uniform sampler2D @@ color = textureGather(t, p.xy, 2)", "",
   {"textureGather(2, t, t_sampler, p.xy)"}},
  {"GatherCube", "uniform samplerCube @@ color = textureGather(t, p.xyz)", "",
   {"textureGather(0, t, t_sampler, p.xyz)"}},
  {"GatherIntegers", "uniform usampler2D @@ color = vec4(textureGather(t, p.xy, 1))", "",
   {"t: texture_2d<u32>", "ast: call textureGather : vec4u"}},
  {"GatherArrayOffset", "uniform sampler2DArray @@ color = textureGatherOffset(t, p.xyz, ivec2(1, 2), 3)", "",
   {"textureGather(3, t, t_sampler, p.xy, i32(round(p.z)), $(1, 2))"}},
  {"GatherVaryingOffset", "uniform sampler2D @@ color = textureGatherOffset(t, p.xy, n.xy)", "",
   {"textureDimensions(t)", "vec2f(n.xy)", "once: textureGather("}},
  {"GatherFourOffsets",
   "uniform sampler2D @@ color = textureGatherOffsets(t, p.xy, ivec2[](ivec2(1, 2), ivec2(3, 4), ivec2(5, 6), ivec2(7, 0)))", "",
   {"$(1, 2))...$(3, 4))...$(5, 6))...$(7, 0))"}},
  {"GatherCompare", "uniform sampler2DShadow @@ color = textureGather(t, p.xy, p.z)", "",
   {"t: texture_depth_2d;", "textureGatherCompare(t, t_sampler, p.xy, p.z)", "ast: call textureGatherCompare : vec4f"}},
  {"GatherCompareArrayOffset", "uniform sampler2DArrayShadow @@ color = textureGatherOffset(t, p.xyz, p.w, ivec2(1, 2))", "",
   {"textureGatherCompare(t, t_sampler, p.xy, i32(round(p.z)), p.w, $(1, 2))"}},
  {"Load", "uniform texture2D @@ color = texelFetch(t, n.xy, n.z)", "", {"textureLoad(t, n.xy, n.z)"}},
  {"LoadNeedsNoSampler", "uniform sampler2D @@ color = texelFetch(t, n.xy, n.z)", "", {"slots: 0:0=t"}},
  {"Load1d", "uniform texture1D @@ color = texelFetch(t, n.x, 0)", "",
   {"t: texture_1d<f32>", "textureLoad(t, n.x, 0)"}},
  {"LoadArray", "uniform itexture2DArray @@ color = vec4(texelFetch(t, n.xyz, n.w))", "",
   {"t: texture_2d_array<i32>", "textureLoad(t, n.xy, n.z, n.w)", "ast: call textureLoad : vec4i"}},
  {"LoadAddsItsOffset", "uniform texture2D @@ color = texelFetchOffset(t, n.xy, 0, ivec2(1, 2))", "",
   {"textureLoad(t, n.xy + $(1, 2), 0)"}},
  {"LoadMultisampled", "uniform utexture2DMS @@ color = vec4(texelFetch(t, n.xy, n.z))", "",
   {"t: texture_multisampled_2d<u32>", "textureLoad(t, n.xy, n.z)"}},
  {"LoadStorage", "layout(rgba8i) uniform iimage3D @@ color = vec4(imageLoad(t, n.xyz))", "",
   {"t: texture_storage_3d<rgba8sint, read>", "textureLoad(t, n.xyz)", "ast: call textureLoad : vec4i"}},
  {"Store", "layout(rgba16f) uniform image2D @@ imageStore(t, n.xy, p)", "",
   {"t: texture_storage_2d<rgba16float, write>", "textureStore(t, n.xy, p)"}},
  {"StoreArray", "layout(r32i) uniform iimage2DArray @@ imageStore(t, n.xyz, n)", "",
   {"t: texture_storage_2d_array<r32sint, write>", "textureStore(t, n.xy, n.z, n)"}},
  {"StoreCubeAsArray", "layout(rgba8) uniform imageCube @@ imageStore(t, n.xyz, p)", "",
   {"t: texture_storage_2d_array<rgba8unorm, write>", "textureStore(t, n.xy, n.z, p)"}},
  {"Size", "uniform texture2D @@ color.xy = vec2(textureSize(t, n.x))", "", {"textureDimensions(t, n.x)"}},
  {"SizeAppendsLayers", "uniform texture2DArray @@ color.xyz = vec3(textureSize(t, n.x))", "",
   {"textureDimensions(t, n.x)...textureNumLayers(t)"}},
  {"SizeOfStorage", "layout(r32f) uniform image3D @@ color.xyz = vec3(imageSize(t))", "",
   {"textureDimensions(t)", "ast: call textureDimensions : vec3u"}},
  {"SizeOfStorageCubesCountsCubes", "layout(r32f) uniform imageCubeArray @@ color.xyz = vec3(imageSize(t))", "",
   {"textureNumLayers(t).../ 6"}},
  {"Levels", "uniform textureCube @@ color.x = textureQueryLevels(t)", "", {"textureNumLevels(t)"}},
  {"Samples", "uniform texture2DMS @@ color.x = textureSamples(t)", "", {"textureNumSamples(t)"}},
  {"Level1dBecomes2d", "uniform sampler1D @@ color = textureLod(t, p.x, p.y)", "",
   {"t: texture_2d<f32>", "textureSampleLevel(t, t_sampler, vec2f(p.x, 0.5), p.y)"}},
  {"Array1dBecomes2d", "uniform sampler1DArray @@ color = texture(t, p.xy)", "",
   {"t: texture_2d_array<f32>", "textureSample(t, t_sampler, vec2f(p.x, 0.5), i32(round(p.y)))"}},
  {"Compare1dBecomes2d", "uniform sampler1DShadow @@ color.x = texture(t, p.xyz)", "",
   {"t: texture_depth_2d;", "textureSampleCompare(t, t_sampler, vec2f(p.x, 0.5), p.z)"}},
  {"IntegersAreNotSampled", "uniform isampler2D @@ color = vec4(textureLod(t, p.xy, 0))", "",
   {"t: texture_2d<i32>", "!textureSampleLevel", "json: {approximations: []}"}},
  {"InputAttachment", "layout(input_attachment_index = 0) uniform subpassInput @@ color = subpassLoad(t)", "",
   {"t: texture_2d<f32>", "@builtin(position)", "textureLoad(t, $($.xy), 0)"}},
  {"InputAttachmentMultisampled", "layout(input_attachment_index = 0) uniform subpassInputMS @@ color = subpassLoad(t, n.x)", "",
   {"t: texture_multisampled_2d<f32>", "textureLoad(t, $($.xy), n.x)"}},
};
CASES(TextureBuiltins, with_texture, builtins);

const Case access[] = {
  {"ReadByUse", "layout(r32f) uniform image2D @@ color = imageLoad(t, n.xy)", "", {"<r32float, read>"}},
  {"WriteByUse", "layout(r32f) uniform image2D @@ imageStore(t, n.xy, p)", "", {"<r32float, write>"}},
  {"BothByUse", "layout(r32f) uniform image2D @@ imageStore(t, n.xy, imageLoad(t, n.zw))", "", {"<r32float, read_write>"}},
  {"NonWritableDecides", "layout(r32f) readonly uniform image2D @@ color.x = imageSize(t).x", "", {"<r32float, read>"}},
  {"NonReadableDecides", "layout(r32f) writeonly uniform image2D @@ color.x = imageSize(t).x", "", {"<r32float, write>"}},
  {"DepthTypeDecides", "uniform sampler2DShadow @@ color.x = textureSize(t, 0).x", "", {"t: texture_depth_2d;"}},
  {"PlainTypeDecides", "uniform sampler2D @@ color.x = textureSize(t, 0).x", "", {"t: texture_2d<f32>"}},
};
CASES(HandleUsage, with_texture, access);

constexpr char with_parts[] = R"(#file a.frag
  layout(location = 0) in vec4 p;
  layout(location = 0) out vec4 color;
  layout(binding = 0) uniform texture2D t;
  layout(binding = 1) uniform texture2D u;
  layout(binding = 2) uniform sampler s;
  layout(binding = 3) uniform sampler z;
  float compare(texture2D a, sampler b) { return texture(sampler2DShadow(a, b), p.xyz); }
  float plain(texture2D a, sampler b) { return texture(sampler2D(a, b), p.xy).x; }
  float outer(texture2D a, sampler b) { return compare(a, b); }
  DECLARATIONS
  void main() { color.x = BODY; })";

const Case merging[] = {
  {"ThroughOneCall", "compare(t, z)", "", {"var t: texture_depth_2d;", "var z: sampler_comparison"}},
  {"ThroughTwoCalls", "outer(t, z)", "", {"var t: texture_depth_2d;", "var z: sampler_comparison"}},
  {"OnlyToTheArgument", "outer(t, z) + plain(u, s)", "",
   {"var t: texture_depth_2d;", "var u: texture_2d<f32>", "var s: sampler;", "var z: sampler_comparison"}},
  {"ToEveryArgument", "outer(t, z) + outer(u, s)", "",
   {"var t: texture_depth_2d;", "var u: texture_depth_2d;", "var s: sampler_comparison"}},
  {"OneFunctionForTwoKinds", "compare(t, z) + plain(t, s) + plain(u, s)", "",
   {"var t: texture_depth_2d;", "var u: texture_2d<f32>", "ast: call textureSample : f32", "ast: call textureSample : vec4f"}},
  {"NotFromUnreachedFunctions", "float unused() { return compare(t, s); } @@ plain(t, s)", "",
   {"var t: texture_2d<f32>", "var s: sampler;"}},
  {"GatherImpliesComparison", "textureGather(sampler2DShadow(t, z), p.xy, p.z).x", "",
   {"var t: texture_depth_2d;", "var z: sampler_comparison"}},
  {"ProjectionImpliesComparison", "textureProj(sampler2DShadow(t, z), p)", "",
   {"var t: texture_depth_2d;", "var z: sampler_comparison"}},
  {"PlainDepthReadIsWidened", "compare(t, z) + dot(texture(sampler2D(t, s), p.xy), p)", "",
   {"textureSample(t, s, p.xy)", "vec4f(...0.0, 0.0, 1.0)"}},
  {"DepthLoadIsScalar", "compare(t, z) + texelFetch(t, ivec2(p), 0).x", "", {"ast: call textureLoad : f32"}},
  {"DepthGatherHasNoComponent", "compare(t, z) + textureGather(sampler2D(t, s), p.xy).y", "", {"textureGather(t, s, p.xy)"}},
};
CASES(HandleUsage, with_parts, merging);
// clang-format on

} // namespace
