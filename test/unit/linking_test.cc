// Stages translated together: one layout, and varyings that WebGPU accepts.
#include "test/unit/cases.h"

namespace {

// Here `@@` parts the vertex shader from the fragment shader.
constexpr char stages[] = R"(
  #file a.vert layout(location = 0) in vec4 p; DECLARATIONS
  #file a.frag layout(location = 0) out vec4 color; BODY)";

// clang-format off
const Case varyings[] = {
  {"OneModuleWithBothStages", "layout(location = 0) out vec4 v; void main() { gl_Position = v = p; } @@"
   "layout(location = 0) in vec4 v; void main() { color = v; }", "",
   {"once: @vertex", "once: @fragment", "json: {entryPoints: [{stage: vertex, sourceName: main}, {stage: fragment, sourceName: main}]}",
    "json: {renames: has[{from: main}]}"}},
  {"SplitStages", "layout(location = 0) out vec4 v; void main() { gl_Position = v = p; } @@"
   "layout(location = 0) in vec4 v; void main() { color = v; }", "--split-stages",
   {"stage 0: @vertex fn main(", "stage 0: !@fragment", "stage 1: @fragment fn main(", "stage 1: !@vertex"}},
  {"FragmentDecidesFlat", "layout(location = 0) out vec4 v; void main() { v = p; } @@"
   "layout(location = 0) flat in vec4 v; void main() { color = v; }", "",
   {"main: {outputs: has[{location: 0, interpolation: flat}]}"}},
  {"FragmentDecidesSmooth", "layout(location = 0) flat out vec4 v; void main() { v = p; } @@"
   "layout(location = 0) in vec4 v; void main() { color = v; }", "",
   {"main: {outputs: has[{location: 0, interpolation: perspective}]}", "!flat"}},
  {"FragmentDecidesSampling", "layout(location = 0) sample out vec4 v; void main() { v = p; } @@"
   "layout(location = 0) noperspective centroid in vec4 v; void main() { color = v; }", "--split-stages",
   {"stage 0: @interpolate(linear, centroid)", "stage 1: @interpolate(linear, centroid)"}},
  {"IntegersAreFlat", "layout(location = 0) out int v; void main() { v = int(p.x); } @@"
   "layout(location = 0) flat in int v; void main() { color = vec4(v); }", "",
   {"main: {outputs: has[{location: 0, interpolation: flat}]}"}},
  {"NarrowerInput", "layout(location = 0) out vec4 v; void main() { v = p; } @@"
   "layout(location = 0) in vec2 v; void main() { color = v.xyxy; }", "",
   {"json: {entryPoints: [{outputs: has[{location: 0, type: vec4f}]}, {inputs: [{location: 0, type: vec4f}]}]}"}},
  {"WiderInput", "layout(location = 0) out vec2 v; void main() { v = p.xy; } @@"
   "layout(location = 0) in vec4 v; void main() { color = v; }", "",
   {"json: {entryPoints: [{outputs: has[{location: 0, type: vec4f}]}, {inputs: [{location: 0, type: vec4f}]}]}"}},
  {"Components", "layout(location = 0) out vec2 a; layout(location = 0, component = 2) out float b; void main() { a = p.xy; b = p.z; } @@"
   "layout(location = 0, component = 2) in float b; void main() { color = vec4(b); }", "--split-stages",
   {"stage 0: main: {outputs: has[{location: 0, type: vec3f}]}", "stage 1: main: {inputs: [{location: 0, type: vec3f}]}", "stage 1: $.z"}},
  {"InputThatNothingWrites", "void main() { gl_Position = p; } @@ layout(location = 3) flat in uvec2 v; void main() { color = vec4(v.y); }", "",
   {"json: {entryPoints: [{outputs: has[{location: 3, type: vec2u, interpolation: flat}]}, {inputs: [{location: 3}]}]}"}},
  {"OutputThatNothingReads", "layout(location = 2) out vec4 v; void main() { gl_Position = v = p; } @@ void main() { color = vec4(1); }", "",
   {"json: {entryPoints: [{stage: vertex}, {inputs: []}]}"}},
  {"BlockMeetsVariables", "layout(location = 0) out V { vec4 a; vec2 b; } v; void main() { v.a = p; v.b = p.xy; } @@"
   "layout(location = 1) flat in vec2 b; void main() { color = b.xyxy; }", "",
   {"main: {outputs: has[{location: 1, type: vec2f, interpolation: flat}]}"}},
  {"KindsOfNumberConflict", "layout(location = 2) out vec4 written; void main() { written = p; } @@"
   "layout(location = 2) flat in ivec4 taken; void main() { color = vec4(taken); }", "",
   {"invalid-input: location 2", "invalid-input: vertex...'written'", "invalid-input: fragment...'taken'"}},
  {"FlipY", "void main() { gl_Position = p; } @@ void main() { color = gl_FragCoord; }", "--flip-y --split-stages",
   {"stage 0: -$.y", "stage 1: !-$."}},
};
CASES(LinkVaryings, stages, varyings);

const Case layouts[] = {
  {"VisibilityIsMerged", "layout(binding = 0) uniform U { vec4 v; } u; layout(binding = 1) uniform A { vec4 a; }; void main() { gl_Position = u.v + a; } @@"
   "layout(binding = 0) uniform U { vec4 v; } u; layout(binding = 2) uniform B { vec4 b; }; void main() { color = u.v + b; }", "",
   {"json: {bindGroups: [{entries: [{binding: 0, visibility: 3}, {binding: 1, visibility: 1}, {binding: 2, visibility: 2}]}]}",
    "json: {entryPoints: [{bindings: [{binding: 0}, {binding: 1}], bindGroups: absent}, {bindings: [{binding: 0}, {binding: 2}]}]}"}},
  {"SharedDeclarationsAppearOnce", "layout(binding = 0) uniform U { vec4 v; } u; void main() { gl_Position = u.v; } @@"
   "layout(binding = 0) uniform U { vec4 v; } u; void main() { color = u.v; }", "", {"once: @binding(0)", "once: v: vec4f"}},
  {"SplitStagesShareTheLayout", "layout(binding = 0) uniform U { vec4 v; } u; void main() { gl_Position = u.v; } @@"
   "layout(binding = 0) uniform U { vec4 v; } u; void main() { color = u.v; }", "--split-stages",
   {"stage 0: entry 0:0: {visibility: 3}", "stage 1: entry 0:0: {visibility: 3}"}},
  {"LargerBufferDecidesTheSize", "layout(binding = 0) uniform U { vec4 v; } u; void main() { gl_Position = u.v; } @@"
   "layout(binding = 0) uniform W { vec4 v; vec4 w; } u; void main() { color = u.w; }", "",
   {"entry 0:0: {visibility: 3, buffer: {minBindingSize: 32}}"}},
  {"PushConstantRanges", "layout(push_constant) uniform P { mat4 m; } u; void main() { gl_Position = u.m * p; } @@"
   "layout(push_constant) uniform P { layout(offset = 64) vec4 tint; } u; void main() { color = u.tint; }", "",
   {"slots: 0:999=$", "entry 0:999: {visibility: 3, buffer: {minBindingSize: 80}, aliases: [{contents: {}}]}"}},
  {"FilterableIfAnyStageSamples", "layout(binding = 0) uniform sampler2D t; void main() { gl_Position = texelFetch(t, ivec2(p), 0); } @@"
   "layout(binding = 0) uniform sampler2D t; void main() { color = texture(t, gl_FragCoord.xy); }", "",
   {"entry 0:0: {visibility: 3, texture: {sampleType: float}}", "entry 0:500: {visibility: 2}",
    "json: {entryPoints: [{textureQueries: [{binding: 0}], samplerTexturePairs: []}, {textureQueries: [], samplerTexturePairs: [{}]}]}"}},
  {"DepthIfAnyStageCompares", "layout(binding = 0) uniform sampler2D t; void main() { gl_Position = texelFetch(t, ivec2(p), 0); } @@"
   "layout(binding = 0) uniform sampler2DShadow t; void main() { color.x = texture(t, gl_FragCoord.xyz); }", "--split-stages",
   {"stage 0: t: texture_depth_2d;", "stage 1: t: texture_depth_2d;"}},
  {"ComparisonInOneStageOnly", "layout(binding = 0) uniform texture2D t; layout(binding = 2) uniform sampler s;"
   "void main() { gl_Position = textureLod(sampler2D(t, s), p.xy, 0); } @@"
   "layout(binding = 1) uniform texture2D d; layout(binding = 2) uniform sampler s;"
   "void main() { color.x = texture(sampler2DShadow(d, s), gl_FragCoord.xyz); }", "",
   {"entry 0:2: {visibility: 1, sampler: {type: filtering}}", "entry 0:752: {visibility: 2, sampler: {type: comparison}}"}},
  {"NonFilteringInOneStageOnly", "layout(binding = 0) uniform utexture2D t; layout(binding = 2) uniform sampler s;"
   "void main() { gl_Position = vec4(textureGather(usampler2D(t, s), p.xy)); } @@"
   "layout(binding = 1) uniform texture2D d; layout(binding = 2) uniform sampler s;"
   "void main() { color = texture(sampler2D(d, s), gl_FragCoord.xy); }", "",
   {"entry 0:2: {visibility: 2, sampler: {type: filtering}}", "entry 0:627: {visibility: 1, sampler: {type: non-filtering}}"}},
  {"TintRuleCountsBothStages", "layout(binding = 0) uniform sampler2D t; layout(binding = 1) uniform U { vec4 v; } u;"
   "void main() { gl_Position = textureLod(t, u.v.xy, 0); } @@"
   "layout(binding = 0) uniform sampler2D t; layout(binding = 1) uniform U { vec4 v; } u; void main() { color = texture(t, u.v.xy); }",
   "--sampler-bindings tint", {"slots: 0:0=$ 0:1=$ 0:2=$", "entry 0:1: {visibility: 3, sampler: {}}"}},
  {"OverridesAreShared", "layout(constant_id = 4) const float K = 2; void main() { gl_Position = p * K; } @@"
   "layout(constant_id = 4) const float K = 2; void main() { color = vec4(K); }", "",
   {"once: @id(4)", "json: {overrides: [{id: 4, default: 2.0}], entryPoints: [{overrides: [4]}, {overrides: [4]}]}"}},
  {"OverrideWithTwoDefaults", "layout(constant_id = 4) const float K = 2; void main() { gl_Position = p * K; } @@"
   "layout(constant_id = 4) const float K = 3; void main() { color = vec4(K); }", "",
   {"json: {overrides: [{id: 4, default: null}]}"}},
  {"SplitOverridesKeepTheirDefaults", "layout(constant_id = 4) const float K = 2; void main() { gl_Position = p * K; } @@"
   "layout(constant_id = 4) const float K = 3; void main() { color = vec4(K); }", "--split-stages",
   {"stage 0: json: {overrides: [{default: 2.0}]}", "stage 1: json: {overrides: [{default: 3.0}]}"}},
  {"OverrideWithTwoTypes", "layout(constant_id = 4) const float K = 2; void main() { gl_Position = p * K; } @@"
   "layout(constant_id = 4) const int K = 3; void main() { color = vec4(K); }", "", {"needs-option: --constant 4="}},
  {"BufferAndTextureConflict", "layout(binding = 3) uniform U { vec4 v; } u; void main() { gl_Position = u.v; } @@"
   "layout(binding = 3) uniform texture2D t; void main() { color = texelFetch(t, ivec2(0), 0); }", "",
   {"invalid-input: binding 3", "invalid-input: vertex stage's 'u'", "invalid-input: fragment stage's 't'"}},
  {"DimensionsConflict", "layout(binding = 3) uniform texture3D a; void main() { gl_Position = texelFetch(a, ivec3(p), 0); } @@"
   "layout(binding = 3) uniform texture2D b; void main() { color = texelFetch(b, ivec2(0), 0); }", "",
   {"impossible: vertex stage's 'a'", "impossible: fragment stage's 'b'"}},
  {"WrittenBufferInAVertexStage", "layout(binding = 3) buffer B { vec4 v; } a; void main() { gl_Position = a.v; } @@"
   "layout(binding = 3) buffer B { vec4 v; } b; void main() { b.v = vec4(1); }", "",
   {"impossible: vertex stage's 'a'", "impossible: fragment stage's 'b'"}},
  {"AddedBindingMeetsTheOtherStage", "layout(binding = 500) uniform U { vec4 v; } u; void main() { gl_Position = u.v; } @@"
   "layout(binding = 0) uniform sampler2D t; void main() { color = texture(t, vec2(0)); }", "",
   {"needs-option: binding 500", "needs-option: --bind"}},
};
CASES(LinkLayouts, stages, layouts);

const Case pipelines[] = {
  {"FragmentFirst", "#file a.frag layout(location = 0) flat in float v; layout(location = 0) out float o; void main() { o = v; }"
   "#file a.vert layout(location = 0) out float v; void main() { v = 1; }", "--split-stages",
   {"stage 0: @fragment", "stage 1: @vertex", "stage 1: @interpolate(flat)"}},
  {"TwoOfOneStage", "#file a.vert void main() {} #file b.vert void main() {}", "", {"needs-option: one vertex stage"}},
  {"ComputeAndGraphics", "#file a.vert void main() {} #file b.comp void main() {}", "",
   {"invalid-input: compute", "invalid-input: vertex"}},
};
CASES(LinkPipelines, whole, pipelines);
// clang-format on

} // namespace
