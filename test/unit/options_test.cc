// What each option does, apart from those that move bindings.
#include "test/unit/cases.h"

namespace {

// clang-format off
constexpr char with_constants[] = R"(#file a.comp
  layout(local_size_x = 2, local_size_x_id = 9) in;
  layout(constant_id = 0) const int I = 1;
  layout(constant_id = 1) const uint U = 1;
  layout(constant_id = 2) const float F = 1;
  layout(constant_id = 3) const bool B = false;
  layout(binding = 0) buffer O { int i; uint u; float f; } o;
  DECLARATIONS
  void main() { BODY })";

const Case constants[] = {
  {"AreOverridesByDefault", "o.i = I;", "", {"@id(0) override I", "o.i = I;", "json: {frozenConstants: []}"}},
  {"ById", "o.i = I; o.u = U;", "--constant 0=-7",
   {"!@id(0)", "@id(1) override U", "-7", "json: {frozenConstants: [only{id: 0, name: I, type: i32, value: -7}]}", "main: {overrides: has[1]}"}},
  {"ByName", "o.u = U;", "--constant U=4294967295", {"!@id(1)", "json: {frozenConstants: [{id: 1, value: 4294967295}]}"}},
  {"LeastInteger", "o.i = I;", "--constant 0=-2147483648", {"json: {frozenConstants: [{value: -2147483648}]}"}},
  {"Hexadecimal", "o.u = U;", "--constant 1=0xFf", {"json: {frozenConstants: [{value: 255}]}"}},
  {"Float", "o.f = F;", "--constant 2=-2.5e-1", {"-0.25", "json: {frozenConstants: [{type: f32, value: -0.25}]}"}},
  {"IntegerForAFloat", "o.f = F;", "--constant 2=3", {"3.0", "json: {frozenConstants: [{value: 3.0}]}"}},
  {"Bool", "if (B) o.i = 5;", "--constant 3=true", {"o.i = 5;", "json: {frozenConstants: [{type: bool, value: true}]}"}},
  {"NumberForABool", "if (B) o.i = 5;", "--constant 3=1", {"json: {frozenConstants: [{value: true}]}"}},
  {"Repeated", "o.i = I; o.u = U;", "--constant 0=5 --constant 1=6 --constant 0=7",
   {"json: {frozenConstants: [{id: 0, value: 7}, {id: 1, value: 6}]}"}},
  {"WorkgroupSize", "o.i = 0;", "--constant 9=64", {"main: {workgroupSize: [64, 1, 1], workgroupSizeOverrides: [null, null, null]}"}},
  {"SizesAnArray", "int a[I * 2]; a[o.i] = 1; o.i = a[o.u];", "--constant 0=3", {"array<i32, 6>"}},
  {"OfAnotherStage", "o.i = I;", "--constant 77=1", {"json: {frozenConstants: []}"}},
  {"FractionForAnInteger", "o.i = I;", "--constant 0=1.5", {"needs-option: --constant", "needs-option: i32"}},
  {"NegativeForAnUnsigned", "o.u = U;", "--constant 1=-1", {"needs-option: u32"}},
  {"TooLargeForAnInteger", "o.i = I;", "--constant 0=4294967296", {"needs-option: i32"}},
  {"TooLargeForAFloat", "o.f = F;", "--constant 2=1e39", {"needs-option: f32"}},
};
CASES(Constant, with_constants, constants);

const Case flips[] = {
  {"OffByDefault", "layout(location = 0) in vec4 p; @@ gl_Position = p;", "", {"return p;"}},
  {"NegatesY", "layout(location = 0) in vec4 p; @@ gl_Position = p;", "--flip-y", {"once: -$.y"}},
  {"CanBeSwitchedOff", "layout(location = 0) in vec4 p; @@ gl_Position = p;", "--flip-y --flip-y false", {"return p;"}},
  {"AfterTheShaderReadsItBack", "layout(location = 0) in vec4 p; layout(location = 0) out float y; @@ gl_Position = p; y = gl_Position.y;",
   "--flip-y", {"once: -$.", "$.y = $.gl_Position.y;...-$."}},
};
CASES(FlipY, vertex, flips);

const Case facts[] = {
  {"ArraySizeIsNeeded", "layout(set = 1, binding = 2) uniform texture2D t[]; @@ color = texelFetch(t[n.x], n.xy, 0);", "",
   {"needs-option: --array-size 1:2="}},
  {"ArraySize", "layout(set = 1, binding = 2) uniform texture2D t[]; @@ color = texelFetch(t[n.x], n.xy, 0);",
   "--array-size 1:2=3", {"slots: 1:132=$ 1:133=$ 1:134=$"}},
  {"ArraySizeOfAnotherSlot", "layout(set = 1, binding = 2) uniform texture2D t[]; @@ color = texelFetch(t[n.x], n.xy, 0);",
   "--array-size 2:1=3", {"needs-option: --array-size 1:2="}},
  {"ArraySizeLeavesSizedArrays", "layout(binding = 0) uniform texture2D t[2]; @@ color = texelFetch(t[n.x], n.xy, 0);",
   "--array-size 0:0=3", {"slots: 0:100=$ 0:101=$"}},
  {"FormatIsNeeded", "layout(set = 1, binding = 2) writeonly uniform uimage2D t; @@ imageStore(t, n.xy, uvec4(p));", "",
   {"needs-option: --storage-format 1:2=rgba32uint"}},
  {"Format", "layout(set = 1, binding = 2) writeonly uniform image2D t; @@ imageStore(t, n.xy, p);",
   "--storage-format 1:2=rgba16float", {"texture_storage_2d<rgba16float, write>"}},
  {"FormatOfTheWrongKind", "layout(binding = 0) writeonly uniform image2D t; @@ imageStore(t, n.xy, p);",
   "--storage-format 0:0=r32uint", {"needs-option: wrong kind of channel"}},
  {"FormatOverridesADeclaredOne", "layout(binding = 0, r32f) uniform image2D t; @@ imageStore(t, n.xy, p);",
   "--storage-format 0:0=rgba16float", {"<rgba16float, write>"}},
  {"FormatBgra", "layout(binding = 0) writeonly uniform image2D t; @@ imageStore(t, n.xy, p);", "--storage-format 0:0=bgra8unorm",
   {"entry 0:0: {storageTexture: {format: bgra8unorm}, channelKind: float, requiredFeature: bgra8unorm-storage}",
    "json: {requiredFeatures: [bgra8unorm-storage]}"}},
  {"FormatBgraCannotBeRead", "layout(binding = 0) uniform image2D t; @@ color = imageLoad(t, n.xy);",
   "--storage-format 0:0=bgra8unorm", {"needs-option: bgra8unorm", "fix: --texture 0:0=buffer"}},
  {"TexelBufferFormatIsNeeded", "layout(binding = 3) uniform samplerBuffer t; @@ color = texelFetch(t, n.x);", "",
   {"needs-option: --storage-format 0:3="}},
  {"TexelBufferFormat", "layout(binding = 3) uniform samplerBuffer t; @@ color = texelFetch(t, n.x);",
   "--storage-format 0:3=rgba8unorm", {"slots: 0:3=t", "entry 0:3: {texelFormat: rgba8unorm}", "var<storage, read> t"}},
  {"Depth", "layout(binding = 0) uniform sampler2D t; @@ color = texture(t, p.xy);", "--texture 0:0=depth",
   {"t: texture_depth_2d;", "entry 0:0: {texture: {sampleType: depth}}", "entry 0:500: {sampler: {type: non-filtering}}"}},
  {"DepthMultisampled", "layout(binding = 0) uniform texture2DMS t; @@ color = texelFetch(t, n.xy, n.z);", "--texture 0:0=depth",
   {"t: texture_depth_multisampled_2d;"}},
  {"Unfilterable", "layout(binding = 0) uniform sampler2D t; @@ color = texture(t, p.xy);", "--texture 0:0=unfilterable",
   {"t: texture_2d<f32>", "entry 0:0: {texture: {sampleType: unfilterable-float}}", "entry 0:500: {sampler: {type: non-filtering}}"}},
  {"TwoDimensions", "layout(binding = 0) uniform sampler1D t; @@ color = texture(t, p.x);", "--texture 0:0=2d",
   {"t: texture_2d<f32>", "entry 0:0: {texture: {viewDimension: 2d}}"}},
  {"OneLevel", "layout(binding = 0) uniform isampler2D t; @@ color = vec4(texture(t, p.xy));", "--texture 0:0=one-level",
   {"t: texture_2d<i32>", "json: {approximations: []}"}},
  {"TwoFactsAddUp", "layout(binding = 0) uniform sampler1D t; @@ color = texture(t, p.x);", "--texture 0:0=2d --texture 0:0=unfilterable",
   {"entry 0:0: {texture: {viewDimension: 2d, sampleType: unfilterable-float}}"}},
};
CASES(Facts, fragment, facts);

const Case others[] = {
  {"FlipYLeavesFragments", "color = gl_FragCoord;", "--flip-y", {"!-$."}},
  {"UniformDerivativesKeepTheCheck", "color = dFdx(p);", "", {"!diagnostic"}},
  {"UniformBranchKeepsTheCheck", "layout(binding = 0) uniform U { int on; }; @@ if (on > 0) color = dFdx(p);", "", {"!diagnostic"}},
  {"DivergentDerivativesDropTheCheck", "if (p.x > 0) color = dFdx(p);", "", {"diagnostic(off, derivative_uniformity);"}},
  {"AllowNonUniformDerivatives", "color = dFdx(p);", "--allow-non-uniform-derivatives", {"diagnostic(off, derivative_uniformity);"}},
  {"Format", "color = p;", "--format wgsl", {"@fragment"}},
  {"MinifyKeepsWhatHostsName", "layout(constant_id = 12) const float strength = 2; struct Light { vec4 radiance; };"
   "layout(binding = 3) uniform Scene { Light sun; } scene; vec4 shade(vec4 base) { return base * scene.sun.radiance; }"
   "@@ vec4 shaded = shade(p); color = shaded * shaded * strength;", "--minify",
   {"fn main(", "@id(12)", "@binding(3)", "!strength", "!Light", "!radiance", "!scene", "!shade", "!shaded", "!base"}},
};
CASES(Options, fragment, others);

// Each shader is refused without its approximation, and with any other.
struct Approximation {
  const char *name, *allow, *frame, *source, *wgsl;
};

const Approximation approximations[] = {
  {"PointSize", "point-size", vertex, "gl_Position = vec4(1); gl_PointSize = 4;", "@builtin(position)"},
  {"PointCoord", "point-coord", fragment, "color.xy = gl_PointCoord;", "0.5"},
  {"MinLod", "min-lod", fragment, "layout(binding = 0) uniform sampler2D t; @@ color = textureClampARB(t, p.xy, p.z);",
   "textureSampleLevel(...p.z"},
  {"LodQuery", "lod-query", fragment, "layout(binding = 0) uniform sampler2D t; @@ color.xy = textureQueryLod(t, p.xy);", "log2("},
  {"CompareAtALevel", "compare-level", fragment, "layout(binding = 0) uniform sampler2DShadow t; @@ color.x = textureLod(t, p.xyz, 1);",
   "textureSampleCompareLevel(t, t_sampler, p.xy, p.z)"},
  {"CompareWithABias", "compare-level", fragment, "layout(binding = 0) uniform sampler2DShadow t; @@ color.x = texture(t, p.xyz, p.w);",
   "textureSampleCompare(t, t_sampler, p.xy, p.z)"},
  {"CompareWithGradients", "compare-level", fragment,
   "layout(binding = 0) uniform sampler2DShadow t; @@ color.x = textureGrad(t, p.xyz, p.xy, p.zw);", "textureSampleCompareLevel("},
  {"InterpolateAtCentroid", "interpolate-at", fragment, "color = interpolateAtCentroid(p);", "return p;"},
  {"InterpolateAtSample", "interpolate-at", fragment, "color = interpolateAtSample(p, 1);", "return p;"},
  {"InterpolateAtOffset", "interpolate-at", fragment, "color = interpolateAtOffset(p, vec2(0.25));", "return p;"},
  {"EarlyTestsAndStores", "early-fragment-tests", fragment,
   "layout(early_fragment_tests) in; layout(binding = 0) buffer B { vec4 v; } b; @@ b.v = p;", "b.v = p;"},
  {"EarlyTestsAndDiscard", "early-fragment-tests", fragment, "layout(early_fragment_tests) in; @@ if (p.x < 0) discard;", "discard;"},
  {"EarlyTestsAndCoverage", "early-fragment-tests", fragment, "layout(early_fragment_tests) in; @@ gl_SampleMask[0] = n.x;",
   "@builtin(sample_mask)"},
  {"MemoryOrder", "memory-order", compute, "layout(binding = 0) coherent buffer B { uint done; uint sum; uint parts[]; } b; @@"
   "b.parts[gl_WorkGroupID.x] = 1; memoryBarrierBuffer(); if (atomicAdd(b.done, 1) == 7) b.sum = b.parts[0];", "atomicAdd("},
  {"Doubles", "doubles", fragment, "color.x = float(double(p.x) * double(p.y));", "p.x * p.y"},
  {"DoublesInBuffers", "doubles", fragment, "layout(binding = 0) buffer B { double d; float f; } b; @@ color.x = float(b.d) + b.f;",
   "struct B: {members: [{scalar: f64, size: 8}, {offset: 8}]}"},
  {"IntegerLevels", "integer-sampling", fragment, "layout(binding = 0) uniform isampler2D t; @@ color = vec4(textureLod(t, p.xy, p.z));", "textureLoad("},
  {"Integers3d", "integer-sampling", fragment, "layout(binding = 0) uniform isampler3D t; @@ color = vec4(texture(t, p.xyz));", "textureLoad("},
  {"IntegerCube", "integer-sampling", fragment, "layout(binding = 0) uniform usamplerCube t; @@ color = vec4(texture(t, p.xyz));", "textureGather("},
};

const Case exact[] = {
  {"PointSizeOfOne", "#file a.vert void main() { gl_Position = vec4(1); gl_PointSize = 1; }", "", {"json: {approximations: []}"}},
  {"HarmlessEarlyTests", "#file a.frag layout(early_fragment_tests) in; layout(location = 0) out vec4 o; void main() { o = vec4(1); }", "",
   {"json: {approximations: []}"}},
  {"CoherentWithinAWorkgroup", "#file a.comp layout(local_size_x = 2) in; layout(binding = 0) coherent buffer B { uint v[]; };"
   "void main() { uint i = gl_LocalInvocationIndex; v[i] = i; memoryBarrierBuffer(); barrier(); v[2 + i] = v[1 - i]; }", "",
   {"storageBarrier();", "json: {approximations: []}"}},
  {"AllowedButUnused", "#file a.vert void main() { gl_Position = vec4(1); }", "--allow doubles", {"json: {approximations: []}"}},
  {"InAnUnreachedFunction", "#file a.vert void unused() { gl_PointSize = 4; } void main() { gl_Position = vec4(1); }", "",
   {"json: {approximations: []}"}},
  {"TwoAtOnce", "#file a.vert layout(location = 0) in float x; void main() { gl_PointSize = float(double(x) * 2); }",
   "--allow doubles --allow point-size", {"json: {approximations: has[point-size, doubles]}"}},
};
CASES(Approximations, whole, exact);
// clang-format on

void check_approximation(const Approximation &row) {
  std::string source = fill(row.frame, row.source), name = row.allow;
  std::string all_others;
  for (const Approximation &other : approximations) {
    if (other.allow != name) {
      all_others.append(" --allow ").append(other.allow);
    }
  }
  check(source, "", {"needs-option: --allow " + name});
  check(source, all_others, {"needs-option: --allow " + name});
  check(source, "--allow " + name,
        {row.wgsl, "json: {approximations: [" + name + "]}"});
}

bool add_approximations() noexcept {
  for (const Approximation &row : approximations) {
    add_test("Approximations", row.name, [&row] { check_approximation(row); });
  }
  return true;
}

[[maybe_unused]] const bool added_approximations = add_approximations();

} // namespace
