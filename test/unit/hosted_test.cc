// Images and points that need something of the host: the refusal names the
// option, and the reflection says what to bind.
#include "test/unit/cases.h"

namespace {

// clang-format off
const Case images[] = {
  {"AtomicsAskForABuffer", "layout(set = 1, binding = 2, r32ui) uniform uimage3D t; @@ color.x = imageAtomicMax(t, n.xyz, 1u);", "",
   {"fix: --texture 1:2=buffer"}},
  {"ReadingAndWritingAsksForABuffer", "layout(binding = 0, rg16f) uniform image2D t; @@ imageStore(t, n.xy, imageLoad(t, n.zw));", "",
   {"fix: --texture 0:0=buffer"}},
  {"CoreAsksForABuffer", "layout(binding = 0, rgba8) uniform image2D t; @@ imageStore(t, n.xy, imageLoad(t, n.zw));", "--target core",
   {"fix: --texture 0:0=buffer"}},
  {"BufferThatIsOnlyRead", "layout(binding = 3, rgb10_a2) uniform image2D t; @@ color = imageLoad(t, n.xy);", "--texture 0:3=buffer",
   {"entry 0:3: {buffer: {type: read-only-storage}, texelFormat: rgb10a2unorm, source: {role: image-buffer}}", "json: {requiredFeatures: []}"}},
  {"BufferCannotBeSampled", "layout(binding = 0) uniform sampler2D t; @@ color = texture(t, p.xy);", "--texture 0:0=buffer",
   {"invalid-input: needs a storage image"}},
  {"UnsizedArrayAsksForLayers", "layout(binding = 0) uniform sampler2D t[]; @@ color = texture(t[n.x], p.xy);", "",
   {"guess: --texture 0:0=layers"}},
  {"UnsizedCubesAskForALength", "layout(binding = 0) uniform samplerCube t[]; @@ color = texture(t[n.x], p.xyz);", "",
   {"guess: --array-size 0:0=8"}},
  {"LayersTakeOneBinding", "layout(binding = 0) uniform sampler2D t[64]; @@ color = texture(t[n.x], p.xy);", "--texture 0:0=layers",
   {"slots: 0:0=t 0:500=$", "entry 0:0: {texture: {viewDimension: 2d-array}}", "!switch"}},
  {"LayersNeedAnArray", "layout(binding = 0) uniform sampler2D t; @@ color = texture(t, p.xy);", "--texture 0:0=layers",
   {"invalid-input: plain 2D textures"}},
  {"LayersOfCubes", "layout(binding = 0) uniform samplerCube t[3]; @@ color = texture(t[n.x], p.xyz);", "--texture 0:0=layers",
   {"invalid-input: plain 2D textures"}},
  {"LayersOfTexelBuffers", "layout(binding = 0, r32f) uniform imageBuffer t[3]; @@ color = imageLoad(t[n.x], n.y);", "--texture 0:0=layers",
   {"invalid-input: plain 2D textures"}},
  {"LinearBindsANearestSampler", "layout(binding = 0) uniform sampler1D t; @@ color = texture(t, p.x);", "--texture 0:0=linear",
   {"entry 0:0: {texture: {sampleType: unfilterable-float, viewDimension: 2d}}", "entry 0:500: {sampler: {type: non-filtering}}", "mix("}},
  {"LinearCube", "layout(binding = 0) uniform samplerCube t; @@ color = texture(t, p.xyz);", "--texture 0:0=linear", {"impossible: cube"}},
};
CASES(HostedImages, fragment, images);

constexpr char read_at_level[] = R"(#file a.spvasm
  OpCapability Shader
  OpCapability ImageReadWriteLodAMD
  OpExtension "SPV_AMD_shader_image_load_store_lod"
  OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "main" %color
  OpExecutionMode %main OriginUpperLeft
  OpDecorate %color Location 0
  OpDecorate %t DescriptorSet 0
  OpDecorate %t Binding 0
  %void = OpTypeVoid %int = OpTypeInt 32 1 %float = OpTypeFloat 32
  %ivec2 = OpTypeVector %int 2 %vec4 = OpTypeVector %float 4
  %image = OpTypeImage %float 2D 0 0 0 2 R32f
  %handle = OpTypePointer UniformConstant %image
  %out = OpTypePointer Output %vec4
  %origin = OpConstantNull %ivec2
  %level = OpConstant %int BODY
  %t = OpVariable %handle UniformConstant
  %color = OpVariable %out Output
  %signature = OpTypeFunction %void
  %main = OpFunction %void None %signature
  %entry = OpLabel
  %loaded = OpLoad %image %t
  %texel = OpImageRead %vec4 %loaded %origin Lod %level
  OpStore %color %texel
  OpReturn
  OpFunctionEnd)";

const Case levels[] = {
  {"First", "0", "--texture 0:0=buffer", {"entry 0:0: {source: {role: image-buffer}}"}},
  {"Second", "1", "--texture 0:0=buffer", {"impossible: mip levels of an image in a buffer"}},
};
CASES(ImageBufferLevels, read_at_level, levels);

const Case points[] = {
  {"SizeAsksForQuads", "#file a.vert void main() { gl_Position = vec4(1); gl_PointSize = 4; }", "", {"fix: --points quads"}},
  {"Vertex", "#file a.vert void main() { gl_Position = vec4(1); gl_PointSize = 4; }", "--points quads",
   {"json: {points: {topology: triangle-strip, vertexCount: 4, stepMode: instance}, approximations: []}",
    "json: {bindGroups: [{entries: [{buffer: {type: uniform}, source: only{role: viewport}}]}]}", "@location(15)"}},
  {"LocationIsTaken", "#file a.vert layout(location = 15) out float x; void main() { x = 1; gl_Position = vec4(1); }", "--points quads",
   {"needs-option: link the stages"}},
  {"SampleMask", "#file a.frag layout(location = 0) out int x; void main() { x = gl_SampleMaskIn[0]; }", "--points quads", {"guess: --samples 1"}},
  {"Store", "#file a.frag layout(binding = 0) buffer B { uint n; }; void f() { n = 1; } void main() { f(); }", "--points quads",
   {"needs-option: stores and atomics", "guess: --samples 1"}},
  {"ImageStore", "#file a.frag layout(binding = 0, r32f) uniform image2D t; void main() { imageStore(t, ivec2(0), vec4(1)); }",
   "--points quads --samples 4", {"needs-option: stores and atomics"}},
  {"LinkedAtomic", "#file a.vert void main() { gl_Position = vec4(1); gl_PointSize = 4; } "
   "#file a.frag layout(binding = 0) buffer B { uint n; }; void main() { atomicAdd(n, 1u); }", "--points quads",
   {"needs-option: stores and atomics", "guess: --samples 1"}},
  {"SizeAndStoreAskForBoth", "#file a.vert void main() { gl_Position = vec4(1); gl_PointSize = 4; } "
   "#file a.frag layout(binding = 0) buffer B { uint n; }; void main() { n = 1; }", "", {"guess: --points quads --samples 1"}},
  {"PixelsMayStore", "#file a.frag layout(binding = 0) buffer B { vec2 v; }; void main() { v = gl_PointCoord; }", "--allow point-coord",
   {"var<storage, read_write>"}},
  {"BufferThatIsOnlyRead", "#file a.frag layout(binding = 0) buffer B { uint n; }; layout(location = 0) out uint x; void main() { x = n; }",
   "--points quads --samples 4", {"var<storage"}},
  {"BaseInstance", "#file a.vert void main() { gl_Position = vec4(gl_BaseInstance); gl_PointSize = 4; }", "--points quads", {"impossible: BaseInstance"}},
  {"PrimitiveId", "#file a.frag layout(location = 0) out int x; void main() { x = gl_PrimitiveID; }", "--points quads", {"impossible: PrimitiveId"}},
};
CASES(Points, whole, points);
// clang-format on

} // namespace
