// Each stated limit gives an over-limit refusal, on a small stack, and sizes
// that a module only declares cost nothing.
#include <gtest/gtest.h>
#include <pthread.h>

#include <functional>
#include <optional>

#include "test/unit/support.h"
#include "util/limits.h"

namespace {

// The stack that the documentation promises to be enough.
Translation translate_on_small_stack(const Words &words) {
  std::optional<Translation> result;
  std::function<void()> work = [&] { result = translate(words); };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size_t{256} << 10);
  pthread_t thread;
  auto run = [](void *argument) -> void * {
    (*static_cast<std::function<void()> *>(argument))();
    return nullptr;
  };
  if (pthread_create(&thread, &attributes, run, &work) != 0) {
    throw std::runtime_error("cannot start a thread");
  }
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return result.value();
}

// `#` stands for the index, and `@` for the one after it.
std::string repeat(int count, const std::string &pattern,
                   bool backward = false) {
  std::string text;
  for (int k = 0; k < count; k++) {
    int i = backward ? count - 1 - k : k;
    text += replaced(replaced(pattern, "#", std::to_string(i)), "@",
                     std::to_string(i + 1)) +
            "\n";
  }
  return text;
}

Translation translate_compute(const std::string &declarations,
                              const std::string &body,
                              const std::string &functions = "",
                              const std::string &decorations = "") {
  return translate_on_small_stack(assemble(R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    )" + decorations + R"(
    %void = OpTypeVoid
    %function = OpTypeFunction %void
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %one = OpConstant %uint 1
    %pointer = OpTypePointer Workgroup %uint
    %word = OpVariable %pointer Workgroup
    )" + declarations + R"(
    %main = OpFunction %void None %function
    %entry = OpLabel
    %value = OpLoad %uint %word
    %test = OpIEqual %bool %value %one
    )" + body + "\nOpReturn\nOpFunctionEnd\n" +
                                           functions));
}

Translation nested_ifs(int depth) {
  return translate_compute(
      "", repeat(depth, "OpSelectionMerge %merge# None\nOpBranchConditional "
                        "%test %then# %merge#\n%then# = OpLabel") +
              "OpStore %word %one\n" +
              repeat(depth, "OpBranch %merge#\n%merge# = OpLabel", true));
}

Translation nested_loops(int depth) {
  return translate_compute(
      "",
      repeat(
          depth,
          "OpBranch %head#\n%head# = OpLabel\nOpLoopMerge %merge# %next# "
          "None\nOpBranchConditional %test %body# %merge#\n%body# = OpLabel") +
          "OpStore %word %one\n" +
          repeat(depth,
                 "OpBranch %next#\n%next# = OpLabel\nOpBranch %head#\n%merge# "
                 "= OpLabel",
                 true));
}

Translation nested_switches(int depth) {
  return translate_compute(
      "", repeat(depth, "OpSelectionMerge %merge# None\nOpSwitch %value "
                        "%merge# 1 %case# 2 %case#\n%case# = OpLabel") +
              "OpStore %word %one\n" +
              repeat(depth, "OpBranch %merge#\n%merge# = OpLabel", true));
}

Translation call_chain(int depth) {
  return translate_compute(
      "", "%call = OpFunctionCall %void %f0",
      repeat(depth, "%f# = OpFunction %void None %function\n%l# = OpLabel\n%c# "
                    "= OpFunctionCall %void %f@\nOpReturn\nOpFunctionEnd") +
          "%f" + std::to_string(depth) +
          " = OpFunction %void None %function\n%last = "
          "OpLabel\nOpReturn\nOpFunctionEnd");
}

Translation nested_types(int depth) {
  return translate_compute(
      "%t0 = OpTypeInt 32 1\n" + repeat(depth, "%t@ = OpTypeArray %t# %one") +
          "%p = OpTypePointer Workgroup %t" + std::to_string(depth) +
          "\n%v = OpVariable %p Workgroup",
      "OpCopyMemory %v %v");
}

Translation constant_chain(int depth) {
  return translate_compute(
      "%s0 = OpSpecConstant %uint 1\n" +
          repeat(depth, "%s@ = OpSpecConstantOp %uint IAdd %s# %one"),
      "OpStore %word %s" + std::to_string(depth), "",
      "OpDecorate %s0 SpecId 0");
}

Translation array_of(const std::string &length) {
  return translate_compute(
      "%length = OpConstant %uint " + length +
          "\n%array = OpTypeArray %uint %length\n%p = OpTypePointer Workgroup "
          "%array\n%v = OpVariable %p Workgroup",
      "OpCopyMemory %v %v");
}

TEST(Limits, DeepModulesWithinThemTranslate) {
  EXPECT_EQ(nested_ifs(60).error(), "");
  EXPECT_EQ(nested_loops(60).error(), "");
  EXPECT_EQ(nested_switches(40).error(), "");
  EXPECT_EQ(call_chain(LIMIT_CALL_DEPTH - 1).error(), "");
  EXPECT_EQ(nested_types(LIMIT_TYPE_DEPTH - 1).error(), "");
  EXPECT_EQ(constant_chain(LIMIT_CONSTANT_DEPTH - 4).error(), "");
  EXPECT_EQ(array_of("32767").error(), "");
}

TEST(Limits, Nesting) {
  for (auto nested : {nested_ifs, nested_loops, nested_switches}) {
    expect_refusal(nested(70), "over-limit",
                   "deeper than WGSL compilers accept");
    expect_refusal(nested(LIMIT_NESTING - 2), "over-limit", "nest");
    expect_refusal(nested(3000), "over-limit", "control flow nests");
  }
}

TEST(Limits, ChainsOfDeclarations) {
  expect_refusal(call_chain(3000), "over-limit", "calls nest");
  expect_refusal(nested_types(LIMIT_TYPE_DEPTH + 1), "over-limit",
                 "types nest");
  expect_refusal(nested_types(3000), "over-limit", "types nest");
  expect_refusal(constant_chain(3000), "over-limit",
                 "constants are defined through each other");
}

TEST(Limits, LongChainsOfValuesNeedNoStack) {
  Translation translation =
      translate_compute("", "%x0 = OpCopyObject %uint %value\n" +
                                repeat(20000, "%x@ = OpIMul %uint %x# %value") +
                                "OpStore %word %x20000");
  EXPECT_EQ(translation.error(), "");
}

TEST(Limits, HugeArrays) {
  expect_refusal(array_of("32768"), "over-limit", "32767");
  expect_refusal(array_of("4294967295"), "over-limit", "1 GiB");
}

TEST(Limits, IdBound) {
  Words words = compile("a.comp", "void main() {}");
  words[3] = LIMIT_ID_BOUND;
  EXPECT_EQ(translate(words).error(), "");
  words[3]++;
  expect_refusal(translate(words), "over-limit", "id bound");
}

TEST(Limits, InputSize) {
  Words words = compile("a.comp", "void main() {}");
  const uint32_t nop = 1U << 16;
  words.resize(SPIRV2WGSL_MAX_INPUT_BYTES / 4, nop);
  EXPECT_EQ(translate(words).error(), "");
  words.push_back(nop);
  expect_refusal(translate(words), "over-limit", "16 MiB");
}

TEST(Limits, OutputThatDoublesWithEachDeclaration) {
  Translation translation = translate_compute(
      "%t0 = OpTypeStruct %uint\n%c0 = OpConstantComposite %t0 %one\n" +
          repeat(26, "%t@ = OpTypeStruct %t# %t#\n%c@ = OpConstantComposite "
                     "%t@ %c# %c#") +
          "%p = OpTypePointer Workgroup %t26\n%v = OpVariable %p Workgroup",
      "OpStore %v %c26");
  expect_refusal(translation, "over-limit", "MiB");
}

TEST(Limits, FunctionCopies) {
  Translation translation = translate_compute(
      "%takes = OpTypeFunction %void %pointer\n" +
          repeat(300, "%w# = OpVariable %pointer Workgroup"),
      repeat(300, "%r# = OpFunctionCall %void %f %w#"),
      "%f = OpFunction %void None %takes\n%q = OpFunctionParameter "
      "%pointer\n%l = OpLabel\n" +
          repeat(2000, "OpStore %q %one") + "OpReturn\nOpFunctionEnd");
  expect_refusal(translation, "over-limit", "copying functions");
}

} // namespace
