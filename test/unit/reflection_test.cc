// The reflection. Every row also checks the C structs against the JSON.
#include "test/unit/cases.h"

namespace {

// clang-format off
const Case varyings[] = {
  {"VertexInputsAndOutputs", R"(#file a.vert
     layout(location = 3) in uvec2 id; layout(location = 0) in vec3 place;
     layout(location = 2) flat out uint which; layout(location = 1) noperspective centroid out vec2 uv;
     void main() { gl_Position = vec4(place, gl_VertexIndex); which = id.x; uv = place.xy; })", "",
   {"json: {version: 1}", "main: {name: main, sourceName: main, stage: vertex, workgroupSize: absent}",
    "main: {inputs: has[only{name: id, location: 3, type: vec2u}, only{name: place, location: 0, type: vec3f},"
    "                   {builtin: vertex_index, type: u32, location: absent}]}",
    "main: {outputs: has[{builtin: position, type: vec4f}, {name: which, location: 2, type: u32, interpolation: flat, sampling: first},"
    "                    {name: uv, location: 1, interpolation: linear, sampling: centroid}]}"}},
  {"FragmentInputsAndOutputs", R"(#file a.frag
     layout(location = 4) sample in float x; layout(location = 1) out ivec4 o;
     void main() { o = ivec4(x); gl_FragDepth = gl_FrontFacing ? 1.0 : gl_FragCoord.z; })", "",
   {"main: {stage: fragment, inputs: has[{location: 4, type: f32, interpolation: perspective, sampling: sample},"
    "       {builtin: front_facing, type: bool}, {builtin: position}]}",
    "main: {outputs: has[only{name: o, location: 1, type: vec4i}, {builtin: frag_depth, type: f32}]}"}},
  {"MatrixTakesALocationAColumn", "#file a.vert layout(location = 2) in mat2x3 m; void main() { gl_Position = vec4(m[0] + m[1], 1); }", "",
   {"main: {inputs: [{location: 2, type: vec3f}, {location: 3, type: vec3f}]}"}},
  {"DualSource", R"(#file a.frag
     layout(location = 0, index = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b;
     void main() { a = vec4(1); b = vec4(2); })", "",
   {"enable dual_source_blending;", "json: {requiredFeatures: [dual-source-blending]}",
    "main: {outputs: [{name: a, location: 0, blendSource: 0}, {name: b, location: 0, blendSource: 1}]}"}},
  {"ClipDistances", "#file a.vert out float gl_ClipDistance[2]; void main() { gl_Position = vec4(1); gl_ClipDistance[1] = 1; }", "",
   {"json: {requiredFeatures: [clip-distances]}", R"(main: {outputs: has[{builtin: clip_distances, type: "array<f32, 2>"}]})"}},
  {"UnwrittenBuiltinsAreLeftOut", "#file a.vert void main() { gl_Position = vec4(1); }", "",
   {"main: {inputs: [], outputs: [{builtin: position}]}",
    "json: {requiredFeatures: [], requiredLimits: only{}, requiredLanguageFeatures: [], approximations: []}"}},
  {"PrimitiveIndex", "#file a.frag layout(location = 0) out int o; void main() { o = gl_PrimitiveID; }", "",
   {"json: {requiredFeatures: [primitive-index]}"}},
  {"WorkgroupSize", "#file a.comp layout(local_size_x = 8, local_size_y = 4, local_size_z = 2) in; void main() {}", "",
   {"main: {stage: compute, workgroupSize: [8, 4, 2], workgroupSizeOverrides: [null, null, null], workgroupStorageSize: 0}"}},
  {"WorkgroupSizeOverride", "#file a.comp layout(local_size_x = 8, local_size_y = 2, local_size_x_id = 5) in; void main() {}", "",
   {"main: {workgroupSize: [8, 2, 1], overrides: [5]}",
    "json: {overrides: [{id: 5, type: u32, default: 8}]}"}},
};
CASES(ReflectEntryPoints, whole, varyings);

const Case computing[] = {
  // WebGPU rounds each variable up to 16 bytes.
  {"WorkgroupStorage", "shared float a[5]; shared vec3 b; shared int unused[99]; layout(binding = 0) buffer B { float x; };"
   "@@ a[gl_LocalInvocationIndex] = x; b = vec3(x); barrier(); x = a[1] + b.y;", "", {"main: {workgroupStorageSize: 48}"}},
  {"Overrides", "layout(constant_id = 1) const int I = -3; layout(constant_id = 2) const uint U = 4000000000u;"
   "layout(constant_id = 7) const float F = 0.1; layout(constant_id = 9) const bool B = true;"
   "layout(binding = 0) buffer O { float x; }; @@ x = B ? x * F : x * I + U;", "",
   {"json: {frozenConstants: [], overrides: has[only{id: 1, name: I, type: i32, default: -3}, {id: 2, type: u32, default: 4000000000},"
    "       {id: 7, type: f32, default: 0.1}, {id: 9, type: bool, default: true}]}", "main: {overrides: has[1, 2, 7, 9]}"}},
  {"UnreadOverrideStaysSettable", "layout(constant_id = 1) const int I = 3; @@", "",
   {"json: {overrides: [{id: 1}]}", "main: {overrides: []}", "@id(1) override I"}},
  {"FrozenBySizingAnArray", "layout(constant_id = 1) const int N = 3; layout(binding = 0) buffer O { int x; };"
   "@@ int a[N]; a[x] = 1; x = a[x + 1];", "",
   {"json: {overrides: [], frozenConstants: [only{id: 1, name: N, type: i32, value: 3}]}", "!@id(1)"}},
  {"WorkgroupArrayKeepsItsOverride", "layout(constant_id = 1) const int N = 8; shared int a[N]; layout(binding = 0) buffer O { int x; };"
   "@@ a[x] = 1; x = a[x + 1];", "", {"json: {overrides: [{id: 1}], frozenConstants: []}", "main: {workgroupStorageSize: 32, overrides: [1]}"}},
  {"HalfFloats", "layout(binding = 0) buffer O { float16_t x; }; @@ x *= x;", "", {"enable f16;", "json: {requiredFeatures: [shader-f16]}"}},
  {"Subgroups", "layout(binding = 0) buffer O { uint x; }; @@ x = subgroupAdd(x);", "",
   {"enable subgroups;", "json: {requiredFeatures: [subgroups]}"}},
  {"SubgroupId", "layout(binding = 0) buffer O { uint x; }; @@ x = gl_SubgroupID;", "",
   {"json: {requiredFeatures: [subgroups], requiredLanguageFeatures: [subgroup_id]}"}},
};
CASES(ReflectEntryPoints, compute, computing);

const Case resources[] = {
  {"UniformBuffer", "layout(set = 2, binding = 3) uniform U { vec4 a; vec4 b; } u; @@ color = u.b;", "",
   {"json: {bindGroups: [{group: 2, entries: [only{binding: 3, visibility: 2, name: u, buffer: only{type: uniform, minBindingSize: 32},"
    "       source: only{set: 2, binding: 3, role: buffer}, contents: {struct: U, size: 32}}]}]}",
    "main: {bindings: [only{group: 2, binding: 3}]}"}},
  {"UnwrittenStorageIsReadOnly", "layout(binding = 0) buffer B { vec4 a; }; @@ color = a;", "",
   {"entry 0:0: {buffer: {type: read-only-storage, minBindingSize: 16}}"}},
  {"WrittenStorage", "layout(binding = 0) buffer B { vec4 a; }; @@ a = p;", "", {"entry 0:0: {buffer: {type: storage}}"}},
  {"RuntimeArrayCountsOneElement", "layout(binding = 0) buffer B { int count; vec4 a[]; }; @@ color = a[count];", "",
   {"entry 0:0: {buffer: {minBindingSize: 32}}", "struct B: {members: [{}, {offset: 16, size: 0, arrayLength: 0, arrayStride: 16}]}"}},
  {"InAscendingOrder", "layout(set = 3, binding = 0) uniform A { vec4 a; }; layout(binding = 9) uniform B { vec4 b; };"
   "layout(binding = 1) uniform C { vec4 c; }; @@ color = a + b + c;", "",
   {"json: {bindGroups: [{group: 0, entries: [{binding: 1}, {binding: 9}]}, {group: 3}]}"}},
  {"UnusedIsLeftOut", "layout(binding = 0) uniform sampler2D t; vec4 unused() { return texture(t, p.xy); } @@ color = p;", "",
   {"json: {bindGroups: []}", "main: {bindings: [], samplerTexturePairs: [], textureQueries: []}"}},
  {"ViewDimensions", "layout(binding = 0) uniform sampler1D a; layout(binding = 1) uniform sampler2D b;"
   "layout(binding = 2) uniform sampler2DArray c; layout(binding = 3) uniform sampler3D d;"
   "layout(binding = 4) uniform samplerCube e; layout(binding = 5) uniform samplerCubeArray f;"
   "@@ color = texture(a, p.x) + texture(b, p.xy) + texture(c, p.xyz) + texture(d, p.xyz) + texture(e, p.xyz) + texture(f, p);", "",
   {"entry 0:0: {texture: only{viewDimension: 1d, sampleType: float, multisampled: false}}",
    "entry 0:1: {texture: {viewDimension: 2d}}", "entry 0:2: {texture: {viewDimension: 2d-array}}",
    "entry 0:3: {texture: {viewDimension: 3d}}", "entry 0:4: {texture: {viewDimension: cube}}",
    "entry 0:5: {texture: {viewDimension: cube-array}}", "entry 0:505: {sampler: only{type: filtering}}"}},
  {"SampleTypes", "layout(binding = 0) uniform texture2D a; layout(binding = 1) uniform itexture2D b;"
   "layout(binding = 2) uniform utexture2D c; layout(binding = 3) uniform sampler2DShadow d; layout(binding = 4) uniform texture2DMS e;"
   "@@ color = texelFetch(a, n.xy, 0) + texelFetch(b, n.xy, 0) + texelFetch(c, n.xy, 0) + texture(d, p.xyz) + texelFetch(e, n.xy, 0);", "",
   {"entry 0:0: {texture: {sampleType: unfilterable-float}}", "entry 0:1: {texture: {sampleType: sint}}",
    "entry 0:2: {texture: {sampleType: uint}}", "entry 0:3: {texture: {sampleType: depth}}",
    "entry 0:503: {sampler: {type: comparison}}", "entry 0:4: {texture: {sampleType: unfilterable-float, multisampled: true}}"}},
  {"StorageDimensions", "layout(binding = 0, r32f) uniform image1D a; layout(binding = 1, r32f) uniform image2DArray b;"
   "layout(binding = 2, r32f) uniform image3D c; layout(binding = 3, r32f) uniform imageCube d;"
   "@@ imageStore(a, n.x, p); imageStore(b, n.xyz, p); imageStore(c, n.xyz, p); imageStore(d, n.xyz, p);", "",
   {"entry 0:0: {storageTexture: only{access: write-only, format: r32float, viewDimension: 1d}, source: {role: storage-texture}}",
    "entry 0:1: {storageTexture: {viewDimension: 2d-array}}", "entry 0:2: {storageTexture: {viewDimension: 3d}}",
    "entry 0:3: {storageTexture: {viewDimension: 2d-array}}", "json: {requiredLanguageFeatures: []}"}},
};
CASES(ReflectResources, fragment, resources);

constexpr char with_textures[] = R"(#file a.frag
  layout(location = 0) in vec4 p;
  layout(location = 0) out vec4 color;
  layout(binding = 0) uniform texture2D a;
  layout(binding = 1) uniform texture2D b;
  layout(binding = 2) uniform texture2DMS m;
  layout(binding = 3) uniform sampler s;
  layout(binding = 4) uniform sampler z;
  layout(binding = 5) uniform itexture2D i;
  layout(binding = 6, r32f) uniform image2D image;
  vec4 read(texture2D t, sampler by) { return texture(sampler2D(t, by), p.xy); }
  vec4 read_twice(texture2D t, sampler by) { return read(t, by) * read(t, by); }
  int levels(texture2D t) { return textureQueryLevels(t); }
  int second_levels(texture2D skipped, texture2D t) { return levels(t); }
  int deep_levels(texture2D t, texture2D skipped) { return second_levels(skipped, t); }
  int samples(texture2DMS t) { return textureSamples(t); }
  DECLARATIONS
  void main() { color = vec4(BODY); })";

const Case pairs[] = {
  {"ThroughParameters", "read_twice(b, s) + read(a, z)", "",
   {"main: {samplerTexturePairs: [only{sampler: only{group: 0, binding: 3}, texture: only{group: 0, binding: 1}},"
    "                             {sampler: {binding: 4}, texture: {binding: 0}}]}"}},
  {"OneSamplerTwoTextures", "read(a, s) + read(b, s) + read(a, s)", "",
   {"main: {samplerTexturePairs: [{sampler: {binding: 3}, texture: {binding: 0}}, {sampler: {binding: 3}, texture: {binding: 1}}]}"}},
  {"OfAGather", "textureGather(sampler2D(b, z), p.xy, 1)", "",
   {"main: {samplerTexturePairs: [{sampler: {binding: 4}, texture: {binding: 1}}]}", "entry 0:1: {texture: {sampleType: float}}"}},
  {"OnlySampledTexturesAreFilterable", "read(a, s) + texelFetch(a, ivec2(p), 0) + texelFetch(b, ivec2(p), 0)", "",
   {"entry 0:0: {texture: {sampleType: float}}", "entry 0:1: {texture: {sampleType: unfilterable-float}}"}},
  {"IntegersNeedNonFiltering", "textureGather(isampler2D(i, s), p.xy)", "",
   {"slots: 0:3=s 0:5=i", "entry 0:3: {sampler: {type: non-filtering}, source: {role: sampler}}"}},
  {"DepthNeedsNonFiltering", "read(a, s) + texture(sampler2DShadow(a, z), p.xyz)", "",
   {"entry 0:3: {sampler: {type: non-filtering}}", "entry 0:4: {sampler: {type: comparison}}"}},
  {"UnfilterableNeedsNonFiltering", "read(a, s)", "--texture 0:0=unfilterable",
   {"entry 0:0: {texture: {sampleType: unfilterable-float}}", "entry 0:3: {sampler: {type: non-filtering}}"}},
  {"SamplerThatAlsoFiltersIsSplit", "read(a, s) + read(b, s)", "--texture 0:1=unfilterable",
   {"entry 0:3: {sampler: {type: filtering}}", "entry 0:628: {sampler: {type: non-filtering}}",
    "main: {samplerTexturePairs: [{sampler: {binding: 3}, texture: {binding: 0}}, {sampler: {binding: 628}, texture: {binding: 1}}]}"}},
};
CASES(ReflectPairs, with_textures, pairs);

const Case queries[] = {
  {"Levels", "textureQueryLevels(b)", "", {"main: {textureQueries: [only{group: 0, binding: 1, query: levels}]}"}},
  {"Samples", "samples(m)", "", {"main: {textureQueries: [{binding: 2, query: samples}]}"}},
  {"LoadCountsAsLevels", "texelFetch(a, ivec2(p), 0)", "", {"main: {textureQueries: [{binding: 0, query: levels}]}"}},
  {"MultisampledLoadCountsAsSamples", "texelFetch(m, ivec2(p), 0)", "", {"main: {textureQueries: [{binding: 2, query: samples}]}"}},
  {"DepthLoadCounts", "texelFetch(a, ivec2(p), 0)", "--texture 0:0=depth", {"main: {textureQueries: [{binding: 0, query: levels}]}"}},
  {"OthersDoNotCount", "read(a, s) + textureSize(b, 0).x + imageLoad(image, ivec2(p))", "", {"main: {textureQueries: []}"}},
  {"ThroughThreeCalls", "deep_levels(b, a)", "", {"main: {textureQueries: [{binding: 1, query: levels}]}"}},
  {"OnceEachInOrderOfFirstUse", "samples(m) + levels(b) + texelFetch(a, ivec2(p), 0) + levels(b) + levels(a) + samples(m)", "",
   {"main: {textureQueries: [{binding: 2}, {binding: 1}, {binding: 0}]}"}},
  {"InnerQueryIsFirst", "texelFetch(a, ivec2(p), textureQueryLevels(b))", "", {"main: {textureQueries: [{binding: 1}, {binding: 0}]}"}},
  {"AfterAMove", "levels(a)", "--bind 0:0=2:5", {"main: {textureQueries: [{group: 2, binding: 5}]}"}},
  {"EachElementOfAnArray", "layout(binding = 7) uniform texture2D many[2]; @@ levels(many[int(p.x)])", "",
   {"main: {textureQueries: has[{binding: 212}, {binding: 213}]}"}},
};
CASES(ReflectQueries, with_textures, queries);

const Case layouts[] = {
  {"Std140", "layout(binding = 0) uniform U { float a; vec3 b; int c; mat2 m; float d[3]; uvec2 e; } u; @@ color.x = u.a;", "",
   {"struct U: {size: 120, members: [only{name: a, offset: 0, type: f32, size: 4, scalar: f32, rows: 1, columns: 1},"
    "  {name: b, offset: 16, type: vec3f, size: 12, rows: 3}, {name: c, offset: 28, scalar: i32},"
    "  {name: m, offset: 32, rows: 2, columns: 2, matrixStride: 16, matrixOrder: column-major, size: 24},"
    "  {name: d, offset: 64, arrayLength: 3, arrayStride: 16, size: 36, element: {scalar: f32}}, {name: e, offset: 112, scalar: u32}]}"}},
  {"Std430", "layout(binding = 0) buffer B { float d[3]; mat2 m; vec3 v[2]; } b; @@ color.x = b.d[1];", "",
   {"struct B: {members: [{offset: 0, arrayStride: 4, size: 12}, {offset: 16, matrixStride: 8}, {offset: 32, arrayStride: 16, size: 28}]}"}},
  {"Scalar", "layout(binding = 0, scalar) buffer B { float a; vec3 b; mat3 m; vec3 v[2]; } b; @@ color.xyz = b.m * b.b;", "",
   {"struct B: {size: 76, members: [{offset: 0}, {offset: 4, type: vec3f}, {offset: 16, matrixStride: 12}, {offset: 52, arrayStride: 12}]}",
    "entry 0:0: {buffer: {minBindingSize: 76}}"}},
  {"RowMajor", "layout(binding = 0, row_major) uniform U { mat2x3 m; mat4 many[2]; } u; @@ color.xyz = u.m[1];", "",
   {"struct U: {members: [{columns: 2, rows: 3, matrixStride: 16, matrixOrder: row-major, size: 40},"
    "                     {offset: 48, arrayStride: 64, matrixStride: 16, matrixOrder: row-major}]}"}},
  {"ExplicitOffsets", "layout(push_constant) uniform P { layout(offset = 32) float a; layout(offset = 48) vec4 b; } u; @@ color = u.b;", "",
   {"struct P: {size: 64, members: [{name: a, offset: 32}, {name: b, offset: 48}]}", "entry 0:999: {buffer: {minBindingSize: 64}}"}},
  {"NestedStructs", "struct Light { vec3 at; float range; vec2 cone; }; layout(binding = 0) uniform U { int n; Light all[2]; } u;"
   "@@ color.x = u.all[u.n].range;", "",
   {"struct Light: {size: 24, members: [{offset: 0}, {offset: 12}, {offset: 16}]}",
    "struct U: {members: [{}, {offset: 16, arrayStride: 32, element: {struct: Light}}]}"}},
  {"OneStructInTwoLayouts", "struct S { float a[2]; }; layout(binding = 0) uniform U { S s; } u; layout(binding = 1) buffer B { S s; } b;"
   "@@ color.x = u.s.a[1] + b.s.a[1];", "", {"json: {structs: has[{members: [{arrayStride: 16}]}, {members: [{arrayStride: 4}]}]}"}},
  {"OtherWidths", "layout(binding = 0) buffer B { uint8_t a; int16_t b; float16_t c; int64_t d; } b; @@ color.x = int(b.a) + int(b.d);", "",
   {"struct B: {members: [{offset: 0, scalar: u8, size: 1}, {offset: 2, scalar: i16}, {offset: 4, scalar: f16}, {offset: 8, scalar: i64, size: 8}]}"}},
  {"AtomicsArePlainToTheHost", "layout(binding = 0) buffer B { uint count; } b; @@ atomicAdd(b.count, 1);", "",
   {"atomic<u32>", "struct B: {members: [{type: u32, size: 4}]}"}},
};
CASES(ReflectLayouts, fragment, layouts);

constexpr char empty_at_end[] = R"(#file a.spvasm
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "main" %color
  OpExecutionMode %main OriginUpperLeft
  OpDecorate %color Location 0
  OpDecorate %block Block
  OpMemberDecorate %block 0 Offset 0
  OpMemberDecorate %block 1 Offset DECLARATIONS
  OpDecorate %data DescriptorSet 0
  OpDecorate %data Binding 0
  %void = OpTypeVoid %uint = OpTypeInt 32 0 %empty = OpTypeStruct
  %block = OpTypeStruct %uint %empty
  %pointer = OpTypePointer BODY %block
  %out = OpTypePointer Output %uint
  %data = OpVariable %pointer BODY
  %color = OpVariable %out Output
  %signature = OpTypeFunction %void
  %main = OpFunction %void None %signature
  %entry = OpLabel
  %all = OpLoad %block %data
  %first = OpCompositeExtract %uint %all 0
  OpStore %color %first
  OpReturn
  OpFunctionEnd)";

const Case empty_ends[] = {
  {"Storage", "4 @@ StorageBuffer", "", {"entry 0:0: {buffer: {minBindingSize: 4}}"}},
  {"Uniform", "16 @@ Uniform", "", {"entry 0:0: {buffer: {minBindingSize: 16}}"}},
};
CASES(ReflectEmptyStruct, empty_at_end, empty_ends);

const Case limits[] = {
  {"TexturesAtTheDefault", "#file a.frag layout(binding = 0) uniform sampler2D t[16]; layout(location = 0) out vec4 o;"
   "void main() { o = textureLod(t[int(gl_FragCoord.x)], vec2(0), 0); }", "", {"json: {requiredLimits: only{}}"}},
  {"TexturesAndSamplers", "#file a.frag layout(binding = 0) uniform sampler2D t[17]; layout(location = 0) out vec4 o;"
   "void main() { o = textureLod(t[int(gl_FragCoord.x)], vec2(0), 0); }", "",
   {"json: {requiredLimits: only{maxSampledTexturesPerShaderStage: 17, maxSamplersPerShaderStage: 17}}"}},
  {"Buffers", "#file a.comp layout(binding = 0) buffer B { int x; } b[9]; layout(binding = 1) uniform U { int x; } u[13];"
   "void main() { uint i = gl_WorkGroupID.x; b[i].x = u[i].x; }", "",
   {"json: {requiredLimits: only{maxStorageBuffersPerShaderStage: 9, maxUniformBuffersPerShaderStage: 13}}"}},
  {"StorageTextures", "#file a.comp layout(binding = 0, r32f) uniform image2D t[5];"
   "void main() { imageStore(t[gl_WorkGroupID.x], ivec2(0), vec4(1)); }", "",
   {"json: {requiredLimits: only{maxStorageTexturesPerShaderStage: 5}}"}},
  {"UniformSize", "#file a.vert layout(binding = 0) uniform U { vec4 v[4097]; }; void main() { gl_Position = v[gl_VertexIndex]; }", "",
   {"json: {requiredLimits: only{maxUniformBufferBindingSize: 65552}}"}},
  {"ImmediateSize", "#file a.vert layout(push_constant) uniform P { mat4 m; vec4 v; }; void main() { gl_Position = m * v; }",
   "--push-constants immediate", {"json: {immediateSize: 80, requiredLimits: only{maxImmediateSize: 80}}"}},
  {"Locations", "#file a.vert layout(location = 16) in vec4 i; layout(location = 17) out vec4 o; void main() { gl_Position = o = i; }", "",
   {"json: {requiredLimits: only{maxVertexAttributes: 17, maxInterStageShaderVariables: 18}}"}},
  {"LastLocationBesideABuiltin", "#file a.vert layout(location = 15) in vec4 i; void main() { gl_Position = i * gl_VertexIndex; }", "",
   {"json: {requiredLimits: only{}}"}},
  {"ColorAttachments", "#file a.frag layout(location = 8) out vec4 o; void main() { o = vec4(1); }", "",
   {"json: {requiredLimits: only{maxColorAttachments: 9}}"}},
  {"Workgroup", "#file a.comp layout(local_size_x = 512, local_size_y = 2) in; shared float a[8192]; layout(binding = 0) buffer B { float x; };"
   "void main() { a[gl_LocalInvocationIndex] = x; barrier(); x = a[1]; }", "",
   {"json: {requiredLimits: only{maxComputeWorkgroupSizeX: 512, maxComputeInvocationsPerWorkgroup: 1024, maxComputeWorkgroupStorageSize: 32768}}"}},
};
CASES(ReflectLimits, whole, limits);

const Case renames[] = {
  {"EveryKind", "struct type { vec4 self; }; layout(binding = 0) uniform U { type t; } target; layout(constant_id = 0) const float mod = 1;"
   "layout(location = 2) in vec4 var; vec4 fn(vec4 x) { return x * mod; } @@ color = fn(target.t.self + var);", "",
   {"json: {renames: has[{kind: struct, from: type}, {kind: member, from: self}, {kind: variable, from: target},"
    "                    {kind: override, from: mod}, {kind: varying, from: var}, {kind: function, from: \"fn(vf4;\"}]}"}},
  {"NoneForLegalNames", "layout(binding = 0) uniform U { vec4 tint; } u; @@ color = u.tint;", "", {"json: {renames: []}"}},
};
CASES(ReflectRenames, fragment, renames);
// clang-format on

// From the WebGPU specification's table of plain colour formats.
struct Format {
  const char *glsl, *name, *kind;
  const char *feature; // for reading alone or writing alone
  const char *both;    // for reading and writing; NULL if none allows it
};

constexpr char core[] = "absent", tier1[] = "texture-formats-tier1",
               tier2[] = "texture-formats-tier2";

const Format formats[] = {
    {"r8", "r8unorm", "float", tier1, tier2},
    {"r8_snorm", "r8snorm", "float", tier1, nullptr},
    {"r8ui", "r8uint", "uint", tier1, tier2},
    {"r8i", "r8sint", "sint", tier1, tier2},
    {"rg8", "rg8unorm", "float", tier1, nullptr},
    {"rg8_snorm", "rg8snorm", "float", tier1, nullptr},
    {"rg8ui", "rg8uint", "uint", tier1, nullptr},
    {"rg8i", "rg8sint", "sint", tier1, nullptr},
    {"rgba8", "rgba8unorm", "float", core, tier2},
    {"rgba8_snorm", "rgba8snorm", "float", core, nullptr},
    {"rgba8ui", "rgba8uint", "uint", core, tier2},
    {"rgba8i", "rgba8sint", "sint", core, tier2},
    {"r16", "r16unorm", "float", tier1, nullptr},
    {"r16_snorm", "r16snorm", "float", tier1, nullptr},
    {"r16ui", "r16uint", "uint", tier1, tier2},
    {"r16i", "r16sint", "sint", tier1, tier2},
    {"r16f", "r16float", "float", tier1, tier2},
    {"rg16", "rg16unorm", "float", tier1, nullptr},
    {"rg16_snorm", "rg16snorm", "float", tier1, nullptr},
    {"rg16ui", "rg16uint", "uint", tier1, nullptr},
    {"rg16i", "rg16sint", "sint", tier1, nullptr},
    {"rg16f", "rg16float", "float", tier1, nullptr},
    {"rgba16", "rgba16unorm", "float", tier1, nullptr},
    {"rgba16_snorm", "rgba16snorm", "float", tier1, nullptr},
    {"rgba16ui", "rgba16uint", "uint", core, tier2},
    {"rgba16i", "rgba16sint", "sint", core, tier2},
    {"rgba16f", "rgba16float", "float", core, tier2},
    {"r32ui", "r32uint", "uint", core, core},
    {"r32i", "r32sint", "sint", core, core},
    {"r32f", "r32float", "float", core, core},
    {"rg32ui", "rg32uint", "uint", core, nullptr},
    {"rg32i", "rg32sint", "sint", core, nullptr},
    {"rg32f", "rg32float", "float", core, nullptr},
    {"rgba32ui", "rgba32uint", "uint", core, tier2},
    {"rgba32i", "rgba32sint", "sint", core, tier2},
    {"rgba32f", "rgba32float", "float", core, tier2},
    {"rgb10_a2ui", "rgb10a2uint", "uint", tier1, nullptr},
    {"rgb10_a2", "rgb10a2unorm", "float", tier1, nullptr},
    {"r11f_g11f_b10f", "rg11b10ufloat", "float", tier1, nullptr},
};

void check_format(const Format &format, const std::string &access,
                  const char *feature, const std::string &body) {
  std::string name = format.name, kind = format.kind;
  std::string source =
      fill(fragment, std::string("layout(binding = 0, ") + format.glsl +
                         ") uniform PREFIXimage2D t; @@" + body);
  source = replaced(source, "PREFIX",
                    kind == "float" ? "" : (kind == "uint" ? "u" : "i"));
  if (!feature) {
    check(source, "", {"needs-option: " + name, "fix: --texture 0:0=buffer"});
    return;
  }
  std::string needed = feature;
  std::vector<std::string> expectations = {
      "texture_storage_2d<" + name + ",",
      "entry 0:0: {storageTexture: {format: " + name + ", access: " + access +
          "}, channelKind: " + kind + ", requiredFeature: " + needed + "}",
      "json: {requiredFeatures: " +
          (needed == core ? "[]}" : "has[" + needed + "]}")};
  if (access != "write-only") {
    expectations.emplace_back("json: {requiredLanguageFeatures: "
                              "has[readonly_and_readwrite_storage_textures]}");
  }
  check(source, "", expectations);
}

bool add_formats() noexcept {
  for (const Format &format : formats) {
    add_test("ReflectTexelFormats", format.name, [&format] {
      check_format(format, "read-only", format.feature,
                   "color = vec4(imageLoad(t, n.xy));");
      check_format(format, "write-only", format.feature,
                   "imageStore(t, n.xy, PREFIXvec4(p));");
      check_format(format, "read-write", format.both,
                   "imageStore(t, n.xy, imageLoad(t, n.zw));");
    });
  }
  return true;
}

[[maybe_unused]] const bool added_formats = add_formats();

} // namespace
