// What a target refuses, what it changes, and what is said without one.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "test/unit/cases.h"
#include "test/unit/json.h"

namespace {

#define BUFFER "layout(binding = 0) buffer B { uint n, v[]; }; "
#define CORE "--target core"
#define COMPATIBILITY "--target compatibility"
#define MAIN(body) " void main() { " body " }"

// clang-format off
const Case limits[] = {
  {"WorkgroupStorage", "shared uint s[5000]; " BUFFER "@@ s[n] = 1; n = s[v[0]];", CORE,
   {"needs-option: 20000, which is 3616 over the target's 16384", "fix: --limit maxComputeWorkgroupStorageSize=20000"}},
  {"RaisedTooLittle", "shared uint s[5000]; " BUFFER "@@ s[n] = 1; n = s[v[0]];", "--limit maxComputeWorkgroupStorageSize=19984",
   {"needs-option: 16 over the target's 19984"}},
  {"AtTheLimit", "shared uint s[4096]; " BUFFER "@@ s[n] = 1; n = s[v[0]];", CORE, {"codes: ", "json: {requiredLimits: only{}}"}},
  {"StorageBuffers", "layout(binding = 0) buffer B { uint n; } b[9]; @@ b[b[0].n].n = 1;", CORE,
   {"needs-option: 9, which is 1 over", "fix: --limit maxStorageBuffersPerShaderStage=9"}},
  {"StorageTextures", "layout(binding = 1, r32f) uniform image2D t[6]; " BUFFER "@@ imageStore(t[n], ivec2(0), vec4(1));", CORE,
   {"needs-option: 6, which is 2 over", "guess: --texture 0:1=layers"}},
  {"UniformBuffers", "layout(binding = 1) uniform U { uint x; } u[13]; " BUFFER "@@ n = u[n].x;", CORE,
   {"needs-option: 13, which is 1 over", "fix: --limit maxUniformBuffersPerShaderStage=13"}},
  {"UniformSize", "layout(binding = 1) uniform U { uvec4 u[1025]; }; " BUFFER "@@ n = u[n].x;", COMPATIBILITY,
   {"needs-option: 16400, which is 16 over", "fix: --limit maxUniformBufferBindingSize=16400"}},
  {"Samplers", "layout(binding = 1) uniform sampler2D t[17]; " BUFFER "@@ n = uint(textureLod(t[n], vec2(0), 0).x);", CORE,
   {"needs-option: 17, which is 1 over", "guess: --texture 0:1=layers --texture 0:1=layers"}},
  {"PooledSamplers", "layout(binding = 1) uniform sampler2D t[17]; " BUFFER "@@ n = uint(textureLod(t[n], vec2(0), 0).x);",
   "--limit maxSampledTexturesPerShaderStage=17 --bind 0.sampler=0:500", {"once: : sampler;", "entry 0:500: {sampler: {type: filtering}}"}},
  {"PrivateSize", "uint a[3000]; " BUFFER "void f() { a[n] = 1; } @@ f(); n = a[v[0]];", CORE,
   {"needs-option: 12000, which is 3808 over", "fix: --limit wgslPrivateSize=12000"}},
  {"FunctionSize", BUFFER "@@ uint a[3000]; a[n] = 1; n = a[v[0]];", CORE,
   {"needs-option: 12000, which is 3808 over", "fix: --limit wgslFunctionSize=12000"}},
  {"Immediates", "layout(push_constant) uniform P { uint x; }; " BUFFER "@@ n = x;", CORE " --push-constants immediate",
   {"needs-option: --push-constants immediate", "fix: --feature immediate_address_space"}},
  {"FormatBothWays", "layout(binding = 0, rgba8) uniform image2D t; @@ imageStore(t, ivec2(0), imageLoad(t, ivec2(1)));", CORE,
   {"needs-option: rgba8unorm", "fix: --texture 0:0=buffer"}},
  {"FormatReplaced", "layout(binding = 0, r16f) uniform image2D t; @@ imageStore(t, ivec2(0), imageLoad(t, ivec2(1)));", CORE,
   {"entry 0:0: {storageTexture: {format: r32float}, source: {format: r16float}}", "json: {requiredFeatures: []}"}},
  {"HalvesOnlyStored", "layout(binding = 0) buffer B { float16_t h; float f; }; @@ h = float16_t(f * float(h));", "",
   {"json: {requiredFeatures: []}", "codes: "}},
  {"HalvesStayNarrowToFit", "shared float16_t s[6000]; " BUFFER "@@ s[n] = float16_t(n); n = uint(s[v[0]]);", "--feature shader-f16",
   {"main: {workgroupStorageSize: 12000}"}},
  {"HalvesWidenIfTheyFit", "shared float16_t s[4096]; " BUFFER "@@ s[n] = float16_t(n); n = uint(s[v[0]]);", "--feature shader-f16",
   {"json: {requiredFeatures: []}"}},
  {"WarnsOfFeature", BUFFER "@@ n = subgroupAdd(n);", "", {"beyond-defaults: needs: subgroups;", "fix: --target core"}},
  {"WarnsOfLimit", "shared uint s[5000]; " BUFFER "@@ s[n] = 1; n = s[v[0]];", "",
   {"beyond-defaults: maxComputeWorkgroupStorageSize=20000", "codes: beyond-defaults"}},
  {"NoWarningUnderTarget", BUFFER "@@ n = subgroupAdd(n);", "--feature subgroups", {"codes: ", "subgroupAdd"}},
  {"SubgroupSize", BUFFER "@@ n = subgroupAdd(n);", "--subgroup-size 4",
   {"@subgroup_size(4)", "main: {subgroupSize: 4}", "ast: subgroup_size=4", "json: {requiredFeatures: has[subgroup-size-control]}"}},
  {"SubgroupSizeOfOne", BUFFER "@@ n = subgroupAdd(n) + gl_SubgroupSize;", "--subgroup-size 1", {"json: {requiredFeatures: []}"}},
  {"SubgroupSizeNeedsFeature", BUFFER "@@ n = subgroupAdd(n);", "--feature subgroups --subgroup-size 4",
   {"needs-option: --subgroup-size", "fix: --feature subgroup-size-control"}},
  {"SubgroupSizeOverWidth", BUFFER "@@ n = subgroupAdd(n);", "--subgroup-size 8", {"impossible: multiple"}},
  {"AccessDeclared", BUFFER "layout(binding = 1) buffer W { uint w; }; layout(binding = 2) readonly buffer R { uint r; }; @@ n = w + r;",
   "--storage-access declared", {"entry 0:1: {buffer: {type: storage}}", "entry 0:2: {buffer: {type: read-only-storage}}"}},
};
CASES(Targets, compute, limits);

const Case fragments[] = {
  {"Quads", "#extension GL_KHR_shader_subgroup_quad : require\n @@ color = subgroupQuadSwapVertical(p);", CORE,
   {"needs-option: quad", "fix: --feature subgroups"}},
  {"PrimitiveIndex", "color.x = gl_PrimitiveID;", CORE, {"fix: --feature primitive-index"}},
  {"DualSource", "layout(location = 0, index = 1) out vec4 other; @@ color = other = p;", CORE, {"fix: --feature dual-source-blending"}},
  {"UnlinkedVaryings", "layout(location = 19) in vec4 q; @@ color = q;", CORE,
   {"needs-option: 20, which is 4 over...link the stages", "fix: --limit maxInterStageShaderVariables=20"}},
  {"ColorAttachments", "layout(location = 5) out vec4 other; @@ other = p;", COMPATIBILITY,
   {"needs-option: 6, which is 2 over", "fix: --limit maxColorAttachments=6"}},
  {"Flat", "color = vec4(n);", COMPATIBILITY, {"fix: --allow provoking-vertex"}},
  {"FineDerivatives", "color = dFdxFine(p);", COMPATIBILITY, {"fix: --allow coarse-derivatives"}},
  {"SampleMask", "color.x = gl_SampleMaskIn[0];", COMPATIBILITY, {"needs-option: sample masks", "fix: --target core"}},
  {"Linear", "layout(location = 2) noperspective in vec4 q; @@ color = q;", COMPATIBILITY, {"needs-option: linear", "fix: --target core"}},
  {"CubeArrays", "layout(binding = 0) uniform samplerCubeArray t; @@ color = texture(t, p);", COMPATIBILITY,
   {"needs-option: arrays of cube", "fix: --target core"}},
};
CASES(Targets, fragment, fragments);

const Case stages[] = {
  {"Invocations", "#file a.comp layout(local_size_x = 32, local_size_y = 32) in;" MAIN(""), CORE,
   {"needs-option: 1024, which is 768 over", "fix: --limit maxComputeInvocationsPerWorkgroup=1024"}},
  {"Attributes", "#file a.vert layout(location = 17) in vec4 p;" MAIN("gl_Position = p;"), CORE,
   {"needs-option: 18, which is 2 over", "fix: --limit maxVertexAttributes=18"}},
  {"UnlinkedClipping", "#file a.vert out float gl_ClipDistance[1];" MAIN("gl_ClipDistance[0] = 1;"), CORE,
   {"needs-option: linked", "fix: --feature clip-distances"}},
  {"VertexStorage", "#file a.vert layout(binding = 0) readonly buffer B { vec4 p; };" MAIN("gl_Position = p;"), COMPATIBILITY,
   {"needs-option: 1, which is 1 over", "fix: --limit maxStorageBuffersInVertexStage=1"}},
  {"VertexStaysReadOnly", "#file a.vert layout(binding = 0) buffer B { vec4 p; };" MAIN("gl_Position = p;"), "--storage-access read-write",
   {"entry 0:0: {buffer: {type: read-only-storage}}"}},
  {"TooManyComponents", "#file a.vert layout(location = 0) out vec4 v[17];" MAIN("v[gl_VertexIndex] = vec4(1);")
   "#file a.frag layout(location = 0) in vec4 v[17]; layout(location = 0) out vec4 c;" MAIN("c = v[int(gl_FragCoord.x)];"), CORE,
   {"needs-option: 17, which is 1 over", "fix: --limit maxInterStageShaderVariables=17"}},
};
CASES(Targets, whole, stages);
// clang-format on

using Values = std::map<std::string, int64_t>;

int64_t evaluate(const Json &formula, const Values &overrides) {
  if (formula.kind != Json::ARRAY) {
    return formula.kind == Json::STRING ? overrides.at(formula.text)
                                        : std::stoll(formula.text);
  }
  using Operation = int64_t (*)(int64_t, int64_t);
  static const std::map<std::string, Operation> operations = {
      {"+", [](int64_t a, int64_t b) { return a + b; }},
      {"*", [](int64_t a, int64_t b) { return a * b; }},
      {"max", [](int64_t a, int64_t b) { return std::max(a, b); }},
      {"roundUp", [](int64_t a, int64_t b) { return (b + a - 1) / a * a; }}};
  int64_t value = evaluate(formula.items.at(1), overrides);
  for (size_t i = 2; i < formula.items.size(); i++) {
    value = operations.at(formula.items[0].text)(
        value, evaluate(formula.items[i], overrides));
  }
  return value;
}

TEST(Targets, FormulasGiveTheLimitsOfFrozenConstants) {
  Words words = build_files(
      "#file a.comp layout(local_size_x_id = 0, local_size_x = 8, local_size_y "
      "= 2) in; layout(constant_id = 1) const uint N = 2; shared vec3 a[N * 3 "
      "+ 1]; shared uint b[N], c[5]; " BUFFER MAIN(
          "a[n].x = b[n] = c[n] = 1; n = uint(a[0].x) + b[0] + c[0];"))[0];
  Json open = parse_json(translate(words).json());
  Values overrides;
  for (const Json &each : open["overrides"].items) {
    overrides[each["name"].text] = each["id"].text == "0" ? 300 : 501;
  }
  for (const Json &derived : open["derivedOverrides"].items) {
    overrides[derived.key] = evaluate(derived, overrides);
  }
  Json frozen =
      parse_json(translate(words, "--constant 0=300 --constant 1=501").json());
  ASSERT_EQ(frozen["requiredLimits"].items.size(), 3U);
  const Json &formulas = open["entryPoints"].items.at(0)["limitFormulas"];
  for (const Json &limit : frozen["requiredLimits"].items) {
    EXPECT_EQ(evaluate(formulas[limit.key], overrides), std::stoll(limit.text))
        << limit.key;
  }
}

} // namespace
