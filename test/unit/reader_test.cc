// Decoding, entry points, handle tracing, and where diagnostics point.
#include <algorithm>
#include <cstring>
#include <gtest/gtest.h>
#include <regex>

#include "test/unit/cases.h"

namespace {

using std::string;

constexpr char shader[] = R"(layout(binding = 0) buffer B { vec4 v[]; } b;
  layout(binding = 1) uniform sampler2D t;
  layout(location = 0) in vec2 uv;
  vec4 fetch(float level) { return textureLod(t, uv, level); }
  void main() { b.v[1] = fetch(b.v[0].x); if (uv.x < 0) discard; })";

void expect_shader(const Translation &result) {
  expect_contains(result.wgsl(), "@binding(0) var<storage, read_write>");
  expect_contains(result.wgsl(), "textureSampleLevel(");
  expect_contains(result.wgsl(), "discard;");
}

TEST(Decoding, EveryVersionInBothByteOrdersAtAnyAlignment) {
  for (uint32_t minor = 0; minor <= 6; minor++) {
    Words words = compile("a.frag", shader, {minor});
    ASSERT_EQ(words[1], 0x10000 | minor << 8);
    Translation native = translate(words);
    expect_shader(native);
    size_t size = words.size() * 4;
    for (size_t form = 0; form < 8; form++) {
      std::vector<char> bytes(form % 4 + size);
      char *start = &bytes[form % 4];
      std::memcpy(start, words.data(), size);
      for (size_t at = 0; form >= 4 && at < size; at += 4) {
        std::reverse(start + at, start + at + 4);
      }
      EXPECT_EQ(translate(start, size).wgsl(), native.wgsl());
    }
  }
}

TEST(Decoding, WithOrWithoutDebugInformation) {
  for (CompileOptions options : {CompileOptions{3, true},
                                 {3, false, true},
                                 {3, false, false, true},
                                 {3, false, false, false, true}}) {
    expect_shader(translate(compile("a.frag", shader, options)));
  }
}

TEST(Decoding, BadHeadersAreRefused) {
  Words words = compile("a.frag", shader);
  expect_refusal(translate(Words()), "invalid-input", "empty");
  expect_refusal(translate(shader, 24), "invalid-input", "not SPIR-V");
  for (size_t size : {size_t{8}, size_t{21}, words.size() * 4 - 4}) {
    expect_refusal(translate(words.data(), size), "invalid-input", "truncated");
  }
  words[1] = 0x10700;
  expect_refusal(translate(words), "invalid-input", "version 1.7");
  words[1] = 0x10000;
  words[3] = 2;
  expect_refusal(translate(words), "invalid-input", "bound");
  words[3] = UINT32_MAX;
  expect_refusal(translate(words), "over-limit", "bound");
  EXPECT_EQ(translate(words).status(), SPIRV2WGSL_OVER_LIMIT);
}

TEST(Damage, AnUnknownDecorationIsNotAName) {
  string source = R"(OpCapability Shader OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" OpExecutionMode %main LocalSize 1 1 1
    DECORATION
    %void = OpTypeVoid %int = OpTypeInt 32 0 %pair = OpTypeStruct %int %int
    %to_pair = OpTypePointer Workgroup %pair %zero = OpConstantNull %pair
    %shared = OpVariable %to_pair Workgroup %action = OpTypeFunction %void
    %main = OpFunction %void None %action %start = OpLabel
    OpStore %shared %zero OpReturn OpFunctionEnd)";
  size_t at = source.find("DECORATION");
  Words plain = assemble(string(source).erase(at, 10));
  Words words = assemble(
      source.replace(at, 10, "OpMemberDecorate %pair 1 Offset 999999"));
  *(std::find(words.begin(), words.end(), 999999U) - 1) = UINT32_MAX;
  Translation result = translate(words);
  ASSERT_EQ(result.error(), "");
  EXPECT_EQ(result.wgsl(), translate(plain).wgsl());
}

TEST(Damage, AnAtomicInsideAnEmptyStruct) {
  Words words = assemble(R"(OpCapability Shader OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %empty Block OpDecorate %b DescriptorSet 0 OpDecorate %b Binding 0
    %void = OpTypeVoid %int = OpTypeInt 32 0 %empty = OpTypeStruct
    %zero = OpConstant %int 0 %one = OpConstant %int 1
    %to_empty = OpTypePointer StorageBuffer %empty
    %to_int = OpTypePointer StorageBuffer %int
    %b = OpVariable %to_empty StorageBuffer %action = OpTypeFunction %void
    %main = OpFunction %void None %action %start = OpLabel
    %p = OpAccessChain %to_int %b %zero %old = OpAtomicIAdd %int %p %one %zero %one
    OpReturn OpFunctionEnd)");
  expect_refusal(translate(words), "invalid-input", "empty struct");
}

TEST(Damage, AVariableThatPointsToIdZero) {
  const char *text = R"(OpCapability Shader OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %v OpExecutionMode %main LocalSize 1 1 1
    %void = OpTypeVoid %int = OpTypeInt 32 0 %action = OpTypeFunction %void
    %pointer = OpTypePointer SPACE !0 %v = OpVariable %pointer SPACE
    %main = OpFunction %void None %action %start = OpLabel
    %x = OpLoad %int %v OpReturn OpFunctionEnd)";
  for (const char *space : {"Input", "Output", "Private", "Workgroup"}) {
    Words words =
        assemble(std::regex_replace(text, std::regex("SPACE"), space));
    expect_refusal(translate(words), "invalid-input", "id %0");
  }
}

// Reading goes on after an impossible instruction, also past invalid ones.
TEST(Damage, ASkippedInstructionLeavesNoResultOfTheWrongType) {
  for (string misuse : {"%bad = OpLoad %to_int %v %x = OpLoad %int %bad",
                        "%bad = OpIAdd %to_int %one %one OpStore %bad %one",
                        "%bad = OpAccessChain %int %v OpStore %v %bad",
                        "%bad = OpIEqual %int %one %one OpStore %v %bad"}) {
    Words words = assemble(R"(OpCapability Shader OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main"
      OpExecutionMode %main LocalSize 1 1 1
      %void = OpTypeVoid %int = OpTypeInt 32 0 %one = OpConstant %int 1
      %to_int = OpTypePointer Private %int %v = OpVariable %to_int Private
      %action = OpTypeFunction %void
      %main = OpFunction %void None %action %start = OpLabel
      %time = OpReadClockKHR %int %one )" +
                           misuse + " OpReturn OpFunctionEnd");
    SCOPED_TRACE(misuse);
    expect_refusal(translate(words), "impossible", "shader clocks");
  }
}

constexpr char misfit_source[] = R"(layout(location = 0) out vec2 o;
  layout(binding = 0) writeonly uniform image2D target;
  void put(int x) {
    imageStore(target, ivec2(x), vec4(1));
  }
  void main() {
    put(1);
    o = interpolateAtCentroid(v);
  })";

Words misfit(const CompileOptions &options) {
  return compile("a.frag",
                 string("layout(location = 0) in vec2 v;") + misfit_source,
                 options);
}

TEST(Freezing, MendsAnIndexThatWasReadBefore) {
  Translation translation = translate(assemble(R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpName %cells "cells"
    OpDecorate %length SpecId 0
    %void = OpTypeVoid
    %function = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %nine = OpConstant %uint 9
    %length = OpSpecConstant %uint 4
    %array = OpTypeArray %uint %length
    %whole = OpTypePointer Workgroup %array
    %part = OpTypePointer Workgroup %uint
    %cells = OpVariable %whole Workgroup
    %copy = OpVariable %whole Workgroup
    %main = OpFunction %void None %function
    %entry = OpLabel
    %cell = OpAccessChain %part %cells %nine
    OpStore %cell %nine
    OpCopyMemory %copy %cells
    OpReturn
    OpFunctionEnd)"));
  expect_contains(translation.wgsl(), "cells[0] = 9;");
}

TEST(Diagnostics, GiveTheSourcePosition) {
  for (CompileOptions options : {CompileOptions{3, true}, {3, false, true}}) {
    Translation result =
        translate(misfit(options), "--storage-format 0:0=r32float");
    EXPECT_EQ(result.status(), SPIRV2WGSL_NEEDS_OPTION);
    EXPECT_STREQ(result.diagnostic().file, "a.frag");
    EXPECT_EQ(result.diagnostic().line, 8U);
    EXPECT_STREQ(result.diagnostic().function, "main");
  }
}

TEST(Diagnostics, ElseTheVariableAndInstruction) {
  Words words = misfit({});
  Translation result = translate(words, "--allow interpolate-at");
  const spirv2wgsl_diagnostic &found = result.diagnostic();
  EXPECT_STREQ(found.variable, "target");
  EXPECT_STREQ(found.file, nullptr);
  EXPECT_EQ(found.line, 0U);
  EXPECT_EQ(words.at(found.word) & 0xffff, 59U); // OpVariable
  EXPECT_STREQ(spirv2wgsl_result_wgsl(result.result()), nullptr);

  Translation linked = link_stages({compile("a.vert", "void main() {}"), words},
                                   "--allow interpolate-at");
  EXPECT_EQ(linked.diagnostic().input, 1U);
  EXPECT_EQ(linked.diagnostic().word, found.word);
}

// DECLARATIONS holds entry points and names; BODY ends the function %main.
constexpr char entries[] = R"(#file a.spvasm
  OpCapability Shader OpMemoryModel Logical GLSL450
  DECLARATIONS
  OpDecorate %1 Location 5 OpDecorate %2 Location 4 OpDecorate %3 Location 1
  OpDecorate %4 Location 0 OpDecorate %size SpecId 7
  OpDecorate %t DescriptorSet 0 OpDecorate %t Binding 0
  OpDecorate %u DescriptorSet 0 OpDecorate %u Binding 1
  %void = OpTypeVoid %float = OpTypeFloat 32 %int = OpTypeInt 32 0
  %size = OpSpecConstant %int 8 %one = OpConstant %int 1
  %image = OpTypeImage %float 2D 0 0 0 1 Unknown
  %to_image = OpTypePointer UniformConstant %image
  %t = OpVariable %to_image UniformConstant %u = OpVariable %to_image UniformConstant
  %in = OpTypePointer Input %float %out = OpTypePointer Output %float
  %private = OpTypePointer Private %float %5 = OpVariable %private Private
  %2 = OpVariable %in Input %1 = OpVariable %in Input
  %4 = OpVariable %out Output %3 = OpVariable %out Output
  %action = OpTypeFunction %void
  %main = OpFunction %void None %action %l1 = OpLabel
  %x = OpLoad %float %2 %y = OpLoad %float %1 OpStore %4 %x OpStore %3 %y
  BODY OpReturn OpFunctionEnd
  %other = OpFunction %void None %action %l2 = OpLabel OpReturn OpFunctionEnd
  %query = OpFunction %void None %action %l3 = OpLabel %ui = OpLoad %image %u
  %n = OpImageQueryLevels %int %ui %f = OpConvertUToF %float %n OpStore %3 %f
  OpReturn OpFunctionEnd)";

// clang-format off
const Case entry_points[] = {
  {"SortedByIdWithoutDuplicates", R"(OpEntryPoint Vertex %main "v" %4 %2 %5 %1 %2 %t %3 %4 @@)", "",
   {"main: {name: v, stage: vertex, inputs: [{location: 5}, {location: 4}]}", "ast: @location(1)...@location(0)...function"}},
  {"ShareAFunction", R"(OpEntryPoint Vertex %main "v" %1 %2 %3 %4 OpEntryPoint Fragment %main "f" %1 %2 %3 %4 @@)", "",
   {"json: {entryPoints: [{name: v, stage: vertex, inputs: [{}, {}]}, {name: f, stage: fragment, outputs: [{location: 1}, {location: 0}]}]}"}},
  {"ShareAName", R"(OpEntryPoint Vertex %other "go" OpEntryPoint Fragment %other "go" @@)", "",
   {"json: {entryPoints: [{name: go, sourceName: go}, {sourceName: go}], renames: [{from: go}]}"}},
  {"HaveTheirOwnLists", R"(OpEntryPoint Fragment %main "a" %1 %2 %3 %4 OpEntryPoint Fragment %query "b" %3 @@
     %ti = OpLoad %image %t %m = OpImageQueryLevels %int %ti %g = OpConvertUToF %float %m OpStore %4 %g)", "",
   {"json: {entryPoints: [{bindings: [{binding: 0}], textureQueries: [{binding: 0}]},"
    "                     {inputs: [], bindings: [{binding: 1}], textureQueries: [{binding: 1}]}]}"}},
  {"LocalSizeId", R"(OpEntryPoint GLCompute %other "c" OpExecutionModeId %other LocalSizeId %one %size %one OpName %size "rows" @@)", "",
   {"main: {workgroupSize: [1, 8, 1], workgroupSizeOverrides: [null, rows, null]}"}},
  {"OneIsKept", R"(OpEntryPoint Geometry %main "g" OpEntryPoint Vertex %other "v" OpEntryPoint Fragment %query "f" %3 @@)",
   "--entry-point v", {"json: {entryPoints: [{name: v}], bindGroups: []}", "!@fragment"}},
  {"UnknownName", R"(OpEntryPoint Vertex %other "v" @@)", "--entry-point w", {"needs-option: --entry-point...'w'"}},
  {"None", "@@", "", {"invalid-input: no entry point"}},
  {"NoWorkgroupSize", R"(OpEntryPoint GLCompute %other "c" @@)", "", {"invalid-input: workgroup size"}},
  {"Recursion", R"(OpEntryPoint Vertex %main "v" @@ %r = OpFunctionCall %void %main)", "", {"invalid-input: calls itself"}},
  {"StoreToAnInput", R"(OpEntryPoint Vertex %main "v" %1 %2 %3 %4 @@ OpStore %1 %x)", "", {"invalid-input: read-only"}},
  {"WrongOperandType", R"(OpEntryPoint Vertex %main "v" %1 %2 %3 %4 @@ %r = OpFAdd %float %x %one)", "", {"invalid-input: u32"}},
};
CASES(EntryPoints, entries, entry_points);
// clang-format on

// The module compares through ROUTE, so both variables must be found: %t must
// become a depth texture and %s a comparison sampler.
constexpr char tracing[] = R"(#file a.spvasm
  OpCapability Shader OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "main" %out OpExecutionMode %main OriginUpperLeft
  OpDecorate %out Location 0
  OpDecorate %t DescriptorSet 0 OpDecorate %t Binding 0
  OpDecorate %s DescriptorSet 0 OpDecorate %s Binding 1
  %void = OpTypeVoid %float = OpTypeFloat 32 %int = OpTypeInt 32 0
  %vec2 = OpTypeVector %float 2 %uv = OpConstantNull %vec2
  %half = OpConstant %float 0.5 %zero = OpConstant %int 0 %one = OpConstant %int 1
  %t_value = OpTypeImage %float 2D 0 0 0 1 Unknown %s_value = OpTypeSampler
  %both = OpTypeSampledImage %t_value
  %t_null = OpConstantNull %t_value %s_null = OpConstantNull %s_value
  %t_array = OpTypeArray %t_value %one %s_array = OpTypeArray %s_value %one
  %t_to_value = OpTypePointer UniformConstant %t_value
  %s_to_value = OpTypePointer UniformConstant %s_value
  %t_to_array = OpTypePointer UniformConstant %t_array
  %s_to_array = OpTypePointer UniformConstant %s_array
  %t = OpVariable %t_to_ROOT UniformConstant %s = OpVariable %s_to_ROOT UniformConstant
  %to_out = OpTypePointer Output %float %out = OpVariable %to_out Output
  %action = OpTypeFunction %void %taker = OpTypeFunction %void %t_to_ROOT %s_to_ROOT
  %main = OpFunction %void None %action %entry = OpLabel
  CALL
  ROUTE
  %joined = OpSampledImage %both %t_end %s_end
  %result = OpImageSampleDrefImplicitLod %float %joined %uv %half
  OpStore %out %result OpReturn OpFunctionEnd)";

constexpr char call[] = R"(
  %call = OpFunctionCall %void %callee %t %s OpReturn OpFunctionEnd
  %callee = OpFunction %void None %taker
  %t_parameter = OpFunctionParameter %t_to_ROOT
  %s_parameter = OpFunctionParameter %s_to_ROOT %body = OpLabel)";

// Each is written out twice, with X as t and as s.
const struct Route {
  const char *name, *root, *code;
} routes[] = {
    {"Load", "value", "%X_end = OpLoad %X_value START"},
    {"CopyOfAPointer", "value",
     "%X_p = OpCopyObject %X_to_value START %X_end = OpLoad %X_value %X_p"},
    {"CopyOfAValue", "value",
     "%X_v = OpLoad %X_value START %X_end = OpCopyObject %X_value %X_v"},
    {"AccessChain", "array", "OpAccessChain %X_to_value START %zero"},
    {"EmptyAccessChain", "value", "OpAccessChain %X_to_value START"},
    {"InBoundsAccessChain", "array",
     "OpInBoundsAccessChain %X_to_value START %zero"},
    {"PtrAccessChain", "array",
     "OpPtrAccessChain %X_to_value START %zero %zero"},
    {"InBoundsPtrAccessChain", "array",
     "OpInBoundsPtrAccessChain %X_to_value START %zero %zero"},
};

string traced(const string &root, const string &code, bool from_parameter) {
  string text = replaced(tracing, "CALL", from_parameter ? call : "");
  return replaced(replaced(text, "ROUTE", code), "ROOT", root);
}

void check_route(const Route &route, bool from_parameter, bool through_image) {
  string code = route.code;
  if (code[0] == 'O') {
    code = "%X_p = " + code + " %X_end = OpLoad %X_value %X_p";
  }
  code = replaced(code, "START", from_parameter ? "%X_parameter" : "%X");
  code = replaced(code, "%X", "%t") + " " + replaced(code, "%X", "%s");
  if (through_image) {
    code = replaced(code, "%t_end", "%t_first") +
           " %pair = OpSampledImage %both %t_first %s_end"
           " %copy = OpCopyObject %both %pair %t_end = OpImage %t_value %copy";
  }
  check(traced(route.root, code, from_parameter), "",
        {"json: {bindGroups: [{entries: ["
         "{source: {binding: 0}, texture: {sampleType: depth}},"
         "{source: {binding: 1}, sampler: {type: comparison}}]}]}",
         "textureSampleCompare("});
}

bool add_routes() noexcept {
  for (const Route &route : routes) {
    for (int form = 0; form < 4; form++) {
      add_test("HandleTracing",
               string(route.name) + (form & 2 ? "AndImage" : "") +
                   (form & 1 ? "FromParameter" : "FromVariable"),
               [&route, form] { check_route(route, form & 1, form & 2); });
    }
  }
  return true;
}

[[maybe_unused]] const bool added_routes = add_routes();

TEST(HandleTracing, NullConstantHasNoDeclaration) {
  for (const char *code :
       {"%t_end = OpCopyObject %t_value %t_null %s_end = OpLoad %s_value %s",
        "%t_end = OpLoad %t_value %t %s_end = OpCopyObject %s_value %s_null"}) {
    check(traced("value", code, false), "", {"invalid-input: null"});
  }
}

TEST(HandleUsage, UseBeatsTheDepthOperand) {
  string source =
      traced("value", "%t_end = OpLoad %t_value %t %s_end = OpLoad %s_value %s",
             false);
  source = replaced(source, "%uv = ", "%vec4 = OpTypeVector %float 4 %uv = ");
  string plain = replaced(
      source, "%result = OpImageSampleDrefImplicitLod %float %joined %uv %half",
      "%texel = OpImageSampleImplicitLod %vec4 %joined %uv %result = "
      "OpCompositeExtract %float %texel 1");
  for (const char *depth : {"2D 0", "2D 1", "2D 2"}) {
    check(replaced(source, "2D 0", depth), "",
          {"texture_depth_2d", "sampler_comparison"});
    check(replaced(plain, "2D 0", depth), "",
          {"texture_2d<f32>", "!sampler_comparison"});
  }
}

TEST(EntryPoints, ConflictingSlotsGiveEachItsOwnLayout) {
  string source = fill(entries, R"(OpEntryPoint Fragment %main "a" %1 %2 %3 %4
    OpEntryPoint Fragment %query "b" %3 @@ %ti = OpLoad %cube %t
    %m = OpImageQueryLevels %int %ti %g = OpConvertUToF %float %m OpStore %4 %g)");
  source = replaced(source, "%u Binding 1", "%u Binding 0");
  source =
      replaced(source, "%t = OpVariable %to_image",
               "%cube = OpTypeImage %float Cube 0 0 0 1 Unknown %to_cube = "
               "OpTypePointer UniformConstant %cube %t = OpVariable %to_cube");
  check(source, "",
        {"json: {entryPoints: ["
         "{bindGroups: [{entries: [{texture: {viewDimension: cube}}]}]},"
         "{bindGroups: [{entries: [{texture: {viewDimension: 2d}}]}]}]}"});
}

// Puts one name on an entry point, a function, a variable of each kind, a
// struct and its member.
constexpr char named[] = R"(#file a.spvasm
  OpCapability Shader OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "NAME" %out OpExecutionMode %main OriginUpperLeft
  OpName %out "NAME" OpName %u "NAME" OpName %block "NAME" OpName %k "NAME"
  OpName %get "NAME" OpName %x "NAME" OpMemberName %block 0 "NAME"
  OpDecorate %out Location 0 OpDecorate %k SpecId 0 OpDecorate %block Block
  OpDecorate %u DescriptorSet 0 OpDecorate %u Binding BINDING
  OpMemberDecorate %block 0 Offset 0
  %void = OpTypeVoid %float = OpTypeFloat 32 %k = OpSpecConstant %float 1
  %block = OpTypeStruct %float %to_block = OpTypePointer Uniform %block
  %u = OpVariable %to_block Uniform
  %to_out = OpTypePointer Output %float %out = OpVariable %to_out Output
  %action = OpTypeFunction %void %getter = OpTypeFunction %float
  %get = OpFunction %float None %getter %l1 = OpLabel %all = OpLoad %block %u
  %x = OpCompositeExtract %float %all 0 %y = OpFMul %float %x %x
  OpReturnValue %y OpFunctionEnd
  %main = OpFunction %void None %action %l2 = OpLabel
  %z = OpFunctionCall %float %get %w = OpFMul %float %z %k
  OpStore %out %w OpReturn OpFunctionEnd)";

// The JSON's strict reader and Dawn judge what comes out.
TEST(Names, AnyBytesGiveValidOutputs) {
  for (const char *name : {"a\\\"b",
                           "a\\\\",
                           "a\nb\r\t",
                           "a//b",
                           "/*a",
                           "*/",
                           "a\xff\xc0\x80",
                           "\xed\xa0\x80",
                           "a\xe2\x82",
                           "gr\xc3\xb6\xc3\x9f",
                           "a\xe2\x80\xa8z",
                           "\x1b[2J",
                           "",
                           "_",
                           "__a",
                           "9",
                           "a b",
                           "%s%n",
                           "fn",
                           "f32",
                           "vec4f",
                           "min",
                           "location"}) {
    SCOPED_TRACE(name);
    string source = replaced(named, "NAME", name);
    check(replaced(source, "BINDING", "0"), "",
          {"once: @fragment", "slots: 0:0=$", "!//", "!/*", "!\""});
    Translation refused =
        translate(build_files(replaced(source, "BINDING", "1000"))[0]);
    EXPECT_EQ(refused.status(), SPIRV2WGSL_NEEDS_OPTION);
    EXPECT_EQ(refused.error().find_first_of("\n\r\t\x1b\xff\xc0\xed"),
              string::npos);
  }
}

} // namespace
