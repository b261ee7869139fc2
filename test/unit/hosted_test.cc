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

const Case points[] = {
  {"SizeAsksForQuads", "#file a.vert void main() { gl_Position = vec4(1); gl_PointSize = 4; }", "", {"fix: --points quads"}},
  {"Vertex", "#file a.vert void main() { gl_Position = vec4(1); gl_PointSize = 4; }", "--points quads",
   {"json: {points: {topology: triangle-strip, vertexCount: 4, stepMode: instance}, approximations: []}",
    "json: {bindGroups: [{entries: [{buffer: {type: uniform}, source: only{role: viewport}}]}]}", "@location(15)"}},
  {"LocationIsTaken", "#file a.vert layout(location = 15) out float x; void main() { x = 1; gl_Position = vec4(1); }", "--points quads",
   {"needs-option: link the stages"}},
  {"SampleMask", "#file a.frag layout(location = 0) out int x; void main() { x = gl_SampleMaskIn[0]; }", "--points quads", {"guess: --samples 1"}},
  {"PrimitiveId", "#file a.frag layout(location = 0) out int x; void main() { x = gl_PrimitiveID; }", "--points quads", {"impossible: PrimitiveId"}},
};
CASES(Points, whole, points);
// clang-format on

} // namespace
