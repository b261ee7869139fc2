// All that SPIR-V's grammar lists is translated, or refused by name. Set
// SPIRV2WGSL_GRAMMAR in CMake to walk a newer one than is installed.
#include <fstream>
#include <gmock/gmock.h>
#include <set>
#include <sstream>

#include "test/unit/json.h"
#include "test/unit/support.h"

namespace {

using std::string;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const Json &grammar() {
  static const Json parsed = parse_json(
      (std::ostringstream() << std::ifstream(SPIRV2WGSL_GRAMMAR).rdbuf())
          .str());
  return parsed;
}

// The assembler takes what it does not know as raw words.
string raw(const string &opcode, const string &operands, uint32_t count) {
  return "OpNoLine\n!" +
         std::to_string((count + 1) << 16 | std::stoul(opcode)) + " " +
         operands + "\n";
}

struct Parts {
  string model = "4", head, globals, body;
};

string error_of(const Parts &parts) {
  return translate(assemble("OpCapability Shader\n"
                            "OpMemoryModel Logical GLSL450\n"
                            "OpEntryPoint !" +
                            parts.model + " %main \"main\"\n" + parts.head + R"(
    %void = OpTypeVoid
    %Main = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %one = OpConstant %uint 1
    )" + parts.globals + R"(
    %main = OpFunction %void None %Main
    %entry = OpLabel
    )" + parts.body + "\nOpReturn\nOpFunctionEnd"))
      .error();
}

const auto &named() {
  static const auto matcher =
      AllOf(StartsWith("impossible: "), Not(HasSubstr("unknown")));
  return matcher;
}

// Operands are made up, so what is translated may seem invalid.
void expect_each_known(const string &kind, Parts (*make)(const string &)) {
  size_t count = 0;
  for (const Json &operand : grammar()["operand_kinds"].items) {
    for (size_t i = 0;
         operand["kind"].text == kind && i < operand["enumerants"].items.size();
         i++, count++) {
      const Json &each = operand["enumerants"].items[i];
      EXPECT_THAT(error_of(make(each["value"].text)), Not(HasSubstr("unknown")))
          << each["enumerant"].text;
    }
  }
  EXPECT_GT(count, 10U);
  EXPECT_THAT(error_of(make("60000")), HasSubstr("unknown"));
}

Parts with_variable(const string &storage, const string &head) {
  return {"4", head,
          "%pointer = OpTypePointer !" + storage + " %uint\n" +
              raw("59", "%pointer %variable !" + storage, 3),
          "%value = OpLoad %uint %variable"};
}

TEST(Grammar, ExecutionModels) {
  expect_each_known("ExecutionModel", [](const string &value) {
    return Parts{value, "", "", ""};
  });
}

TEST(Grammar, ExecutionModes) {
  expect_each_known("ExecutionMode", [](const string &value) {
    return Parts{"4", "OpExecutionMode %main !" + value + " !32", "", ""};
  });
}

TEST(Grammar, Builtins) {
  expect_each_known("BuiltIn", [](const string &value) {
    return with_variable("1", "OpDecorate %variable BuiltIn !" + value);
  });
}

TEST(Grammar, StorageClasses) {
  expect_each_known("StorageClass", [](const string &value) {
    return with_variable(value, "");
  });
}

TEST(Grammar, InstructionsOfFunctions) {
  const std::set<string> global = {"Debug",        "Annotation",
                                   "Mode-Setting", "Type-Declaration",
                                   "Extension",    "Constant-Creation"},
                         framing = {"OpFunction", "OpFunctionParameter"};
  size_t count = 0;
  for (const Json &each : grammar()["instructions"].items) {
    if (!global.count(each["class"].text) &&
        !framing.count(each["opname"].text)) {
      count++;
      EXPECT_THAT(error_of({"4", "", "",
                            raw(each["opcode"].text, "%uint %x %one %one", 4)}),
                  Not(HasSubstr("unknown")))
          << each["opname"].text;
    }
  }
  EXPECT_GT(count, 500U);
}

// Intel's and Altera's types are not Vulkan's.
TEST(Grammar, TypesOfExtensions) {
  const std::set<string> others = {"OpTypeUntypedPointerKHR", "OpTypeGraphARM"};
  size_t count = 0;
  for (const Json &each : grammar()["instructions"].items) {
    const string &name = each["opname"].text, &opcode = each["opcode"].text;
    if (name.rfind("OpType", 0) == 0 && std::stoul(opcode) > 4000 &&
        std::stoul(opcode) < 5571 && !others.count(name)) {
      count++;
      EXPECT_THAT(error_of({"4", "", raw(opcode, "%type %uint", 2),
                            "%x = OpUndef %type"}),
                  named())
          << name;
    }
  }
  EXPECT_GT(count, 3U);
}

TEST(Grammar, WhatOnceSeemedInvalid) {
  const string use = "%y = OpIAdd %uint %x %x";
  EXPECT_THAT(error_of({"4", "", raw("5129", "%uint %x %uint", 3), use}),
              HasSubstr("a descriptor heap is not supported"));
  EXPECT_THAT(error_of({"4", "", raw("5147", "%uint %x !1", 3), use}), named());
  EXPECT_THAT(error_of({"4", "", raw("52", "%uint %x !4460 %uint", 4), use}),
              HasSubstr("cooperative matrix"));
  EXPECT_THAT(
      error_of({"4", "", "%long = OpTypeVector %uint 8", "%x = OpUndef %long"}),
      HasSubstr("long vector"));
  EXPECT_THAT(
      error_of({"4", "", "", raw("5121", "%uint %one", 2) + "%next = OpLabel"}),
      HasSubstr("abort"));
}

} // namespace
