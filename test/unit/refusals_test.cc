// What WebGPU cannot do is refused by name.
#include "test/unit/cases.h"

namespace {

// clang-format off
const Case stages[] = {
  {"Geometry", "#file a.geom layout(points) in; layout(points, max_vertices = 1) out; void main() {}", "", {"impossible: geometry"}},
  {"Tessellation", "#file a.tesc layout(vertices = 1) out; void main() {}", "", {"impossible: tessellation"}},
  {"Mesh", R"(#file a.spvasm OpEntryPoint MeshEXT %main "main")", "", {"impossible: mesh"}},
  {"RayTracing", R"(#file a.spvasm OpEntryPoint RayGenerationKHR %main "main")", "", {"impossible: ray tracing"}},
  {"Kernel", R"(#file a.spvasm OpEntryPoint Kernel %main "main")", "", {"impossible: OpenCL"}},
  {"VertexStores", "#file a.vert layout(binding = 0) buffer B { int x; }; void main() { x = 1; }", "", {"impossible: stores...vertex"}},
  {"VertexStoresThroughAddresses", "#file a.vert \n#extension GL_EXT_buffer_reference : require\n"
   "layout(buffer_reference) buffer R { int x; }; layout(push_constant) uniform P { R r; }; void main() { r.x = 1; }",
   "--device-addresses 1", {"impossible: stores...vertex"}},
  {"LocalWithoutDataType", R"(#file a.spvasm OpCapability Shader OpMemoryModel Logical GLSL450
   OpEntryPoint GLCompute %main "main" OpExecutionMode %main LocalSize 1 1 1
   %void = OpTypeVoid %pointer = OpTypePointer Function !0 %signature = OpTypeFunction %void
   %main = OpFunction %void None %signature %entry = OpLabel %local = OpVariable %pointer Function
   OpReturn OpFunctionEnd)", "", {"invalid-input: id %0"}},
  {"VertexSubgroups", "#file a.vert void main() { gl_Position.x = subgroupAdd(1.0); }", "", {"impossible: subgroup...vertex"}},
  {"CullDistance", "#file a.vert out float gl_CullDistance[1]; void main() { gl_CullDistance[0] = 1; }", "", {"impossible: a cull distance is not supported"}},
  {"TransformFeedback", "#file a.vert layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out float x; void main() { x = 1; }", "",
   {"impossible: transform feedback"}},
};
CASES(Refusals, whole, stages);

const Case features[] = {
  {"ImageAtomics", "layout(binding = 0, r32i) uniform iimage2D t; @@ imageAtomicAdd(t, n.xy, 1);", "", {"fix: --texture 0:0=buffer"}},
  {"SparseImages", "layout(binding = 0) uniform sampler2D t; @@ sparseTextureARB(t, p.xy, color);", "", {"impossible: sparse"}},
  {"DeviceAddresses", "\n#extension GL_EXT_buffer_reference : require\n"
   "layout(buffer_reference) buffer R { vec4 v; }; layout(push_constant) uniform P { R r; }; @@ color = r.v;", "", {"needs-option: device addresses", "guess: --device-addresses 1"}},
  {"TooManyHeaps", "\n#extension GL_EXT_buffer_reference : require\n"
   "layout(buffer_reference) buffer R { vec4 v; }; layout(push_constant) uniform P { R r; }; @@ color = r.v;",
   "--device-addresses 9 --target core", {"fix: --limit maxStorageBuffersPerShaderStage=9"}},
  {"WideAtomics", "\n#extension GL_EXT_shader_atomic_int64 : require\n layout(binding = 0) buffer B { int64_t x; }; @@ atomicAdd(x, 1l);", "",
   {"impossible: WebGPU does not have 64-bit atomics"}},
  {"Interlock", "\n#extension GL_ARB_fragment_shader_interlock : require\n @@ beginInvocationInterlockARB(); endInvocationInterlockARB();", "",
   {"impossible: interlock"}},
  {"Barycentrics", "\n#extension GL_EXT_fragment_shader_barycentric : require\n @@ color.xyz = gl_BaryCoordEXT;", "", {"impossible: barycentrics"}},
  {"PerVertexInputs", "\n#extension GL_EXT_fragment_shader_barycentric : require\n layout(location = 2) pervertexEXT in vec4 v[3]; @@ color = v[1];", "",
   {"impossible: per-vertex inputs"}},
  {"OverriddenCoverage", "\n#extension GL_NV_sample_mask_override_coverage : require\n layout(override_coverage) out int gl_SampleMask[]; @@ gl_SampleMask[0] = 1;", "",
   {"impossible: override coverage"}},
  {"EarlyAndLateTests", "\n#extension GL_AMD_shader_early_and_late_fragment_tests : require\n layout(early_and_late_fragment_tests_amd) in; @@ if (p.x > 0) discard;", "",
   {"fix: --allow early-fragment-tests"}},
  {"OtherInstructionSets", "\n#extension GL_AMD_gcn_shader : require\n @@ color.x = cubeFaceIndexAMD(p.xyz);", "", {"impossible: 'SPV_AMD_gcn_shader' is not supported"}},
  {"StencilExport", "\n#extension GL_ARB_shader_stencil_export : require\n @@ gl_FragStencilRefARB = 1;", "", {"impossible: stencil export"}},
  {"Layer", "color.x = gl_Layer;", "", {"impossible: Layer"}},
  {"ViewportIndex", "color.x = gl_ViewportIndex;", "", {"impossible: viewports"}},
  {"SamplePosition", "color.xy = gl_SamplePosition;", "", {"guess: --samples 4"}},
  {"ClipDistanceInput", "in float gl_ClipDistance[1]; @@ color.x = gl_ClipDistance[0];", "", {"needs-option: ClipDistance...--link"}},
  {"MultisampledArrays", "layout(binding = 0) uniform texture2DMSArray t; @@ color = texelFetch(t, n.xyz, 0);", "", {"impossible: multisampled array"}},
  {"MultisampledStorage", "layout(binding = 0, r32f) uniform image2DMS t; @@ color = imageLoad(t, n.xy, 0);", "", {"impossible: multisampled storage"}},
  {"HugeDescriptorArray", "layout(binding = 0) uniform texture2D t[1001]; @@ color = texelFetch(t[n.x], n.xy, 0);", "", {"guess: --texture 0:0=layers"}},
  {"HugeArrayOfCubes", "layout(binding = 0) uniform samplerCube t[1001]; @@ color = texture(t[n.x], p.xyz);", "", {"over-limit: 1001"}},
};
CASES(Refusals, fragment, features);
// clang-format on

} // namespace
