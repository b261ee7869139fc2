// Each pass by itself: what the AST dump holds just before it, and just after.
#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "test/unit/cases.h"

namespace {

// `gone` is in the dump before the pass and not after; `made`, the other way
// round. A pass that only checks has the start of its refusal as `made`.
struct PassCase {
  const char *pass, *frame, *source, *options;
  const char *gone, *made;
};

const char assembly[] = R"(#file a.spvasm
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "main" %p %color
  OpExecutionMode %main OriginUpperLeft
  OpName %p "p"
  DECLARATIONS
  OpDecorate %p Location 0
  OpDecorate %color Location 0
  %void = OpTypeVoid
  %bool = OpTypeBool
  %f = OpTypeFloat 32
  %v2 = OpTypeVector %f 2
  %Pair = OpTypeStruct %f %f
  %yes = OpConstantTrue %bool
  %no = OpConstantFalse %bool
  %one = OpConstant %f 1
  %two = OpConstant %f 2
  %in = OpTypePointer Input %v2
  %out = OpTypePointer Output %v2
  %p = OpVariable %in Input
  %color = OpVariable %out Output
  %signature = OpTypeFunction %void
  %main = OpFunction %void None %signature
  %entry = OpLabel
  %v = OpLoad %v2 %p
  %x = OpCompositeExtract %f %v 0
  %y = OpCompositeExtract %f %v 1
  BODY
  %result = OpCompositeConstruct %v2 %a %b
  OpStore %color %result
  OpReturn
  OpFunctionEnd)";

const char chosen_pointer[] = R"(#file a.spvasm
  OpCapability Shader
  OpCapability VariablePointers
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main"
  OpExecutionMode %main LocalSize 1 1 1
  %void = OpTypeVoid %bool = OpTypeBool %uint = OpTypeInt 32 0
  %one = OpConstant %uint 1
  %shared = OpTypePointer Workgroup %uint
  %a = OpVariable %shared Workgroup
  %b = OpVariable %shared Workgroup
  %signature = OpTypeFunction %void
  %main = OpFunction %void None %signature
  %entry = OpLabel
  %old = OpLoad %uint %a
  %is_one = OpIEqual %bool %old %one
  %chosen = OpSelect %shared %is_one %a %b
  OpStore %chosen %one
  OpReturn
  OpFunctionEnd)";

#define BUFFER "layout(binding = 0) buffer B { uint n, v[]; }; "
#define TEXTURE "layout(binding = 0) uniform sampler2D t; "
#define CHOICE                                                                 \
  "%c = OpFOrdLessThan %bool %x %one\nOpSelectionMerge %m "                    \
  "None\nOpBranchConditional %c %t %m\n%t = OpLabel\n%dx = OpDPdx %f "         \
  "%x\nOpBranch %m\n%m = OpLabel\n"
#define DIVERGENT_BARRIER                                                      \
  BUFFER "@@ if (v[gl_LocalInvocationIndex] > 0) { barrier(); n = 1; }"

// clang-format off
const PassCase cases[] = {
  {"frozen", fragment, "layout(constant_id = 0) const int N = 3; @@ color.x = N; float a[N]; a[n.x] = 1; color.y = a[n.y];", "",
   "override N", nullptr},
  {"wide-varyings", vertex, "layout(location = 0) in u64vec2 x; @@ gl_Position.x = float(x.y);", "", nullptr, "vec4u"},
  {"derivatives", compute, "#extension GL_NV_compute_shader_derivatives : require\n layout(derivative_group_linearNV) in; " BUFFER "@@ n = uint(dFdx(float(n)));", "",
   "call dpdx", "call workgroupBarrier"},
  {"subgroups", compute, "#extension GL_KHR_shader_subgroup_shuffle : require\n" BUFFER "@@ n = subgroupShuffleXor(n, v[0]);", "", "call group_shuffle_xor", "call subgroupShuffle"},
  {"numbers", compute, "layout(binding = 0) buffer B { uint64_t a, b; }; @@ a += b;", "", "binary + : u64", "call add_64 : vec2u"},
  {"numbers", compute, BUFFER "@@ n = uint8_t(n) * uint8_t(v[0]);", "", "binary * : u8", "binary & : u32 name $ : u32 literal 255"},
  {"floats", fragment, "precise float s = p.x * p.y; color.x = s;", "", "strict * precise", "call precise_value"},
  {"halves", fragment, "color.x = float16_t(p.x) * float16_t(p.y);", "--target core", "binary * : f16", "call round_to_half"},
  {"pointers", compute, "#extension GL_EXT_buffer_reference : require\n"
   "layout(buffer_reference) buffer R { uint a; }; layout(push_constant) uniform P { R r; }; @@ r.a = 1;", "",
   nullptr, "needs-option: the shader uses buffer device addresses"},
  {"pointers", whole, chosen_pointer, "", "address : vec2u", "switch"},
  {"lanes", assembly, "%a = OpFMul %f %x %two\n%b = OpFMul %f %y %two", "", "binary * : f32", "binary * : vec2f"},
  {"simplify", fragment, "color = vec4(p.xyz, 1);", "", "construct : vec4f name $ : f32", "construct : vec4f name $ : vec3f literal 1.0"},
  {"structs", assembly,
   "OpName %Pair \"Pair\"\n@@%first = OpCompositeConstruct %Pair %x %y\n%second = OpCompositeConstruct %Pair %y %one\n" CHOICE
   "%pair = OpPhi %Pair %first %entry %second %t\n%a = OpCompositeExtract %f %pair 0\n%b = OpCompositeExtract %f %pair 1", "", "load : Pair", nullptr},
  {"flags", assembly,
   CHOICE "%flag = OpPhi %bool %no %entry %yes %t\nOpSelectionMerge %rest None\nOpBranchConditional %flag %leave %rest\n"
   "%leave = OpLabel\nOpReturn\n%rest = OpLabel\n%a = OpCopyObject %f %x\n%b = OpCopyObject %f %y", "", "ref<bool>", nullptr},
  {"phis", assembly,
   "OpName %inner \"inner\"\n@@%c = OpFOrdLessThan %bool %x %one\n%d = OpFOrdLessThan %bool %y %one\n"
   "OpSelectionMerge %m None\nOpBranchConditional %c %t %m\n%t = OpLabel\n"
   "OpSelectionMerge %n None\nOpBranchConditional %d %u %n\n%u = OpLabel\nOpBranch %n\n"
   "%n = OpLabel\n%inner = OpPhi %f %x %t %y %u\nOpBranch %m\n"
   "%m = OpLabel\n%a = OpPhi %f %one %entry %inner %n\n%b = OpCopyObject %f %two", "", "name inner : ref<f32>", nullptr},
  {"overrides", compute, "layout(constant_id = 0) const uint N = 2; shared uint s[8 / N]; " BUFFER "@@ s[n] = 1; n = s[0];", "",
   nullptr, "override s_length : u32 binary / : u32 literal 8 : u32 call max"},
  {"images", fragment, TEXTURE "@@ color = texture(t, p.xy, p.z);", "", "image sample image sampler coordinates bias", "call textureSampleBias"},
  {"images", compute, "layout(binding = 0, r32ui) uniform uimageBuffer t; @@ imageAtomicAdd(t, 0, 1u);", "", "texel : ref<u32>", "var<storage, read_write> t"},
  {"clipping", whole, "#file a.vert out float gl_ClipDistance[1]; void main() { gl_ClipDistance[0] = 1; } #file a.frag void main() {}",
   "--target core", nullptr, "then demote"},
  {"points", vertex, "gl_Position = vec4(1); gl_PointSize = 4;", "--points quads", nullptr, "var<uniform> viewport"},
  {"points", fragment, "color.xy = gl_PointCoord;", "--points quads", "var<input> gl_PointCoord", "var<input> point_coord"},
  {"helpers", fragment, "layout(binding = 0) buffer B { uint a; }; @@ color.x = atomicCompSwap(a, 0u, 1u);", "", nullptr, "var<input> $ : bool"},
  {"stages", vertex, BUFFER "@@ n = 1;", "", nullptr, "impossible: WebGPU does not have stores"},
  {"memory-order", compute, "layout(binding = 0) coherent buffer B { uint flag; }; @@ if (gl_WorkGroupID.x == 0) flag = 1; else while (flag == 0) {}", "",
   nullptr, "needs-option: the shader waits"},
  {"demotes", fragment, "if (p.x > 0) demote; color = dFdx(p);", "", "then demote", "assign name demoted"},
  {"kills", fragment, "if (p.x > 0) discard; color = p;", "", "kill", "discard"},
  {"barriers", compute, "barrier();", "", "fence workgroup waits", "call workgroupBarrier"},
  {"exits", fragment, "for (int i = 0; i < n.x; i++) { if (p.x > i) continue; color.x += 1; }", "", "region", "continuing"},
  {"descriptor-arrays", fragment, "layout(binding = 0) uniform sampler2D t[2]; @@ color = textureLod(t[n.x], p.xy, 0);", "",
   "binding_array<handle, 2>", "var<handle> t_1"},
  {"layout", compute, BUFFER "@@ atomicAdd(n, 1u);", "", "atomic atomicAdd", "member n : atomic<u32>"},
  {"layout", fragment, "layout(binding = 0, row_major) uniform U { mat4 m; }; @@ color = m[1];", "", nullptr, "call transpose"},
  {"access", compute, BUFFER "layout(binding = 1) buffer R { uint r; } other; @@ n = other.r;", "--storage-access read-write",
   nullptr, "var<storage, read_write> other"},
  {"initializers", fragment, "float k = 2; @@ color = p * k;", "", "assign name k", "var<private> k : f32 literal 2.0"},
  {"uniform-inputs", compute, "void f() { if (gl_WorkGroupID.x == 0) barrier(); } @@ f();", "", nullptr, "parameter gl_WorkGroupID : vec3u"},
  {"inputs", fragment, "float f() { return p.x; } @@ color.x = f();", "", nullptr, "parameter p : vec4f"},
  {"interface", fragment, "color = p;", "", "var<input> p", "input p : vec4f @location(0)"},
  {"handles", fragment, TEXTURE "@@ color = texture(t, p.xy);", "", "view sampler", "var<handle> t_sampler : sampler"},
  {"parameters", fragment, "float f(float x) { return x; } @@ color.x = f(p.x);", "", "parameter x : ptr<function, f32>", "parameter x : f32"},
  {"simplify", fragment, "color.x = p.x > 0 ? p.y + 1 : p.z;", "", "else", "call select"},
  {"defaults", assembly, CHOICE "%a = OpPhi %f %y %entry %dx %t\n%b = OpFMul %f %a %a", "", "else assign", nullptr},
  {"reloads", assembly,
   "OpName %a \"a\" OpName %b \"b\"\n@@OpBranch %head\n%head = OpLabel\n%a = OpPhi %f %x %entry %next %latch\n%b = OpPhi %f %y %entry %kept %latch\n"
   "%next = OpFAdd %f %a %b\n%c = OpFOrdLessThan %bool %next %two\nOpLoopMerge %end %latch None\nOpBranchConditional %c %body %end\n"
   "%body = OpLabel\n%d = OpFOrdLessThan %bool %a %one\nOpSelectionMerge %m None\nOpBranchConditional %d %t %e\n%t = OpLabel\n%dx = OpDPdx %f %b\nOpBranch %latch\n"
   "%e = OpLabel\n%dy = OpDPdy %f %b\nOpBranch %latch\n%m = OpLabel\nOpUnreachable\n%latch = OpLabel\n%kept = OpPhi %f %dx %t %dy %e\nOpBranch %head\n%end = OpLabel", "",
   nullptr, "else let $ : f32 load : f32 name b"},
  {"sample-shading", fragment, "color = gl_FragCoord * gl_SampleID;", "--samples 4", nullptr, "call position_of_sample"},
  {"uniformity", compute, DIVERGENT_BARRIER, "", nullptr, "assign name is_active"},
  {"uniformity", fragment, "if (p.x > 0) color = dFdx(p);", "", nullptr, "diagnostic off derivative_uniformity"},
  {"simplify-guards", compute, BUFFER "uint f() { barrier(); return n; } @@ if (v[gl_LocalInvocationIndex] > 0) n = f();", "",
   "assign name is_active : ref<bool> name $ : bool let $ : bool load", "let is_active : bool"},
  {"reconvergence", compute, "#extension GL_EXT_subgroup_uniform_control_flow : require\n" BUFFER
   "void main() [[subgroup_uniform_control_flow]] { if (v[gl_LocalInvocationIndex] > 0) n = subgroupAdd(1u); }\n#define main unused\n@@", "",
   nullptr, "needs-option: the shader has a mode"},
  {"subgroup-size", compute, BUFFER "@@ n = subgroupAdd(n);", "--subgroup-size 4", nullptr, "subgroup_size=4"},
  {"compatibility", fragment, "color = dFdxFine(p);", "--target compatibility --allow coarse-derivatives", "call dpdxFine", "call dpdx"},
  {"stack", compute, BUFFER "@@ uint a[2000], b[1000]; a[n] = b[n] = 1; n = a[v[0]] + b[v[1]];", "--target core", nullptr, "var<private> a"},
  {"scopes", assembly,
   "OpName %a \"far\"\n@@OpBranch %head\n%head = OpLabel\n%a = OpDPdx %f %x\n%c = OpFOrdLessThan %bool %a %one\n"
   "OpLoopMerge %end %head None\nOpBranchConditional %c %head %end\n%end = OpLabel\n%b = OpCopyObject %f %y", "",
   nullptr, "assign name $ : ref<f32> name far : f32"},
  {"constants", fragment, "color.x = n.x / 0;", "", "binary / : i32 name $ : i32 literal 0", "binary / : i32 name $ : i32 literal 1"},
  {"constants", fragment, "color.x = float[](1, 2, 4)[n.x];", "", nullptr, "const table : array<f32, 3>"},
  {"expressions", fragment, "color = p * 2 + 1;", "", "let $", "return binary + : vec4f binary * : vec4f"},
  {"expressions", compute, BUFFER "@@ atomicAdd(n, 1u);", "", nullptr, "evaluate call atomicAdd"},
  {"copies", fragment, "color = p; if (p.x > 0) { vec4 param = color; param.x *= 2; param.y += param.x; color = param; }", "", "name param", nullptr},
  {"copies", fragment, "float f() { return dFdx(p.x); } @@ color = p; color.y = p.x > 0 ? f() : p.z;", "", nullptr, "then assign index : ref<f32>"},
  {"statements", fragment, "for (int i = 0; i < n.x; i++) color.x += 1;", "", "then break", "loop initializer var i : i32"},
  {"bindings", fragment, TEXTURE "@@ color = texture(t, p.xy);", "", "sampler set=0 binding=0", "sampler group=0 binding=500"},
};
// clang-format on

// Every dump needs these, so none can show the tree without them.
const std::set<std::string> in_every_dump = {"read", "program", "names"};

std::vector<std::string> pass_names() {
  std::istringstream lines(translate(nullptr, 0, "--list-passes").ast());
  std::vector<std::string> names;
  for (std::string line; std::getline(lines, line);) {
    names.push_back(line.substr(0, line.find(' ')));
  }
  return names;
}

Translation run_inputs(const std::vector<Words> &inputs,
                       const std::string &options) {
  return inputs.size() == 1 ? translate(inputs[0], options)
                            : link_stages(inputs, options);
}

void check_pass(const PassCase &each) {
  std::vector<std::string> names = pass_names();
  auto at = std::find(names.begin(), names.end(), each.pass);
  ASSERT_TRUE(at != names.end() && at != names.begin());
  std::vector<Words> inputs = build_files(fill(each.frame, each.source));
  std::string options = std::string(each.options) + " --dump-after ";
  std::string before = run_inputs(inputs, options + at[-1]).ast();
  Translation after = run_inputs(inputs, options + each.pass);
  if (!after.ok()) {
    ASSERT_NE(each.made, nullptr) << after.error();
    EXPECT_EQ(after.error().rfind(each.made, 0), 0U) << after.error();
    return;
  }
  if (each.gone) {
    expect_contains(before, each.gone);
    expect_lacks(after.ast(), each.gone);
  }
  if (each.made) {
    expect_lacks(before, each.made);
    expect_contains(after.ast(), each.made);
  }
}

bool add_pass_tests() noexcept {
  for (const PassCase &each : cases) {
    add_test("Pass",
             replaced(each.pass, "-", "_") + "_" +
                 std::to_string(&each - cases),
             [&each] { check_pass(each); });
  }
  return true;
}

[[maybe_unused]] const bool added = add_pass_tests();

TEST(Passes, EachHasACase) {
  std::set<std::string> tested = in_every_dump;
  tested.insert("derivations");
  tested.insert("needs"); // changes no tree; targets_test.cc has its refusals
  for (const PassCase &each : cases) {
    tested.insert(each.pass);
  }
  std::vector<std::string> names = pass_names();
  EXPECT_EQ(tested, std::set<std::string>(names.begin(), names.end()));
}

TEST(Passes, AnyCaseCanBeDumpedAfterAnyPass) {
  std::vector<std::string> names = pass_names();
  for (const PassCase &each : cases) {
    std::vector<Words> inputs = build_files(fill(each.frame, each.source));
    Translation whole = run_inputs(inputs, each.options);
    for (size_t i = 0; whole.ok() && i < names.size(); i++) {
      std::string dump = run_inputs(inputs, std::string(each.options) +
                                                " --dump-after " + names[i])
                             .ast();
      EXPECT_EQ(dump.rfind("module version=1\n", 0), 0U) << names[i];
      EXPECT_TRUE(i + 1 < names.size() || dump == whole.ast());
    }
  }
}

// A definition shows in a dump only once it has become an initializer.
TEST(Passes, DerivationsAreSimplified) {
  Words words = build_files(
      fill(compute, "layout(constant_id = 0) const int N = 2; shared uint "
                    "s[~(~N) + 1]; " BUFFER "@@ s[n] = 1; n = s[0];"))[0];
  expect_contains(translate(words, "--skip-pass derivations").ast(), "unary ~");
  expect_lacks(translate(words).ast(), "unary ~");
}

TEST(Passes, OnlyOptionalOnesCanBeSkipped) {
  Words words = build_files(fill(fragment, "color = vec4(p.xyz, 1);"))[0];
  expect_lacks(translate(words).wgsl(), "var");
  expect_contains(translate(words, "--skip-pass simplify").wgsl(), "var");
  expect_contains(translate(words, "--no-optimize").wgsl(),
                  "vec4f(...x, ...y, ...z, 1.0)");
  EXPECT_THROW(parse_options("--skip-pass layout"), std::runtime_error);
  EXPECT_THROW(parse_options("--dump-after nothing"), std::runtime_error);
}

// The right operand must run whatever the left one is.
TEST(Passes, TheDumpHasTheOperatorThatIsPrinted) {
  Translation translation = translate(build_files(
      fill(assembly, "%c = OpFOrdLessThan %bool %x %one\n%dx = OpDPdx %f "
                     "%y\n%d = OpFOrdLessThan %bool %dx %one\n"
                     "%both = OpLogicalAnd %bool %c %d\n%a = OpSelect %f %both "
                     "%x %y\n%b = OpCopyObject %f %y"))[0]);
  expect_contains(translation.wgsl(), ") & (");
  expect_contains(translation.ast(), "binary & : bool");
}

} // namespace
