#include "test/cli/command.h"

#include <algorithm>
#include <cstring>

using Inputs = Command;

TEST_F(Inputs, OneModuleInEveryFormGivesOneResult) {
  std::string binary = compute_binary(7), swapped = binary;
  for (auto word = swapped.begin(); word != swapped.end(); word += 4) {
    std::reverse(word, word + 4);
  }
  write("a.spv", binary);
  write("swapped.SPV", swapped);
  write("binary.frag", binary);
  write("a.spvasm", compute_assembly(7));
  write("assembly.txt", compute_assembly(7));
  std::string wgsl = output_of("spirv2wgsl a.spv");
  EXPECT_THAT(wgsl, HasSubstr(workgroup_size(7)));
  for (std::string input :
       {"swapped.SPV", "binary.frag", "assembly.txt", "- <a.spv", "- <a.spvasm",
        "--validate swapped.SPV", "a.spv -o -"}) {
    EXPECT_EQ(output_of("spirv2wgsl " + input), wgsl) << input;
  }
  EXPECT_EQ(output_of("{ printf '\\xef\\xbb\\xbf'; sed 's/$/\\r/' a.spvasm; } "
                      ">é.SPVASM && spirv2wgsl é.SPVASM"),
            wgsl);
}

TEST_F(Inputs, APipeMayBeNamed) {
  write("a.spv", compute_binary(7));
  EXPECT_EQ(output_of("spirv2wgsl <(cat a.spv)"),
            output_of("spirv2wgsl a.spv"));
}

TEST_F(Inputs, WhatIsNotSpirvGetsOneError) {
  write("empty.spv", "");
  write("text.spv", "Hello, this is not a shader at all.\n");
  write("short.spv", compute_binary(1).substr(0, 10));
  write("empty.spvasm", "");
  write("empty.frag", "");
  write("picture.png", std::string("\x89PNG\r\n\x1a\n\0\0\0\r", 12));
  for (const std::string &name : files()) {
    std::string command = "spirv2wgsl " + name;
    for (std::string option : {"", " --validate"}) {
      std::string error = error_of(command + option, 1);
      EXPECT_THAT(error, StartsWith(name + ": error: "));
      EXPECT_THAT(error, EndsWith(" [invalid-input]\n"));
      EXPECT_EQ(std::count(error.begin(), error.end(), '\n'), 1) << error;
    }
  }
}

TEST_F(Inputs, Utf16IsReadInEitherByteOrder) {
  write("source", "#version 450\r\n#include \"é.h\"\r\n"
                  "layout(local_size_x = WIDTH) in; void main() {}");
  write("header", "#define WIDTH (BASE + 1) // 😀");
  write("arguments", "-DBASE=4 a.comp");
  write("assembly", compute_assembly(5));
  for (std::string order : {"LE", "BE"}) {
    output_of(R"(wide() { { printf '\xef\xbb\xbf'; cat $1; } | )"
              "iconv -f UTF-8 -t UTF-16" +
              order +
              " >$2; }; wide source a.comp; "
              "wide header é.h; wide arguments list; wide assembly a.txt");
    EXPECT_THAT(output_of("spirv2wgsl @list"), HasSubstr(workgroup_size(5)));
    EXPECT_THAT(output_of("spirv2wgsl a.txt"), HasSubstr(workgroup_size(5)));
  }
  write("cut.frag", std::string("\xFF\xFE#\0v", 5));
  EXPECT_THAT(error_of("spirv2wgsl cut.frag", 1),
              HasSubstr("not valid UTF-16 at byte 4"));
}

TEST_F(Inputs, ZerosAfterAModuleAreIgnored) {
  for (size_t size : {1, 4, 4096}) {
    std::string padding(size, '\0');
    write("a.spv", compute_binary(6) + padding);
    EXPECT_THAT(output_of("spirv2wgsl --validate a.spv"),
                HasSubstr(workgroup_size(6)));
    write("b.spv", assemble(impossible_assembly()) + padding);
    EXPECT_THAT(error_of("spirv2wgsl b.spv", 1), HasSubstr("= OpReadClockKHR"));
  }
}

TEST_F(Inputs, SpirvWrittenAsNumbersIsNamed) {
  write("a.spv", compute_binary(1));
  write("words.h", "// 1112.0.0\n#pragma once\nconst uint32_t a[] = "
                   "{\n\t0x07230203,0x00010000};");
  write("text.spv", "{0x7230203u, 0x10000u}");
  write("bytes.frag", "unsigned char a[420] = { 0x3, 0x2, 0x23, 0x7, 0x0 };");
  write("dxc.h", "#if 0\n; SPIR-V\nOpMemoryModel Logical GLSL450\n#endif\n"
                 "const unsigned char a[] = { 0x03, 0x02, 0x23, 0x07 };");
  output_of(
      "for t in x1 x2 x4 u1 u4; do od -t $t a.spv >$t.txt; done; rm a.spv");
  for (const std::string &name : files()) {
    EXPECT_THAT(error_of("spirv2wgsl " + name, 1),
                HasSubstr("in a C array or a hex dump; pass the binary"));
  }
}

TEST_F(Inputs, WhatSpirvToolsDoesNotKnowHasAWayOut) {
  write("a.spvasm", "OpCapability FromTheFutureEXT\n" + compute_assembly(1));
  EXPECT_THAT(error_of("spirv2wgsl a.spvasm", 1),
              HasSubstr("assemble the file with a newer spirv-as"));
  write("a.spv", assemble("OpCapability !99999\n" + compute_assembly(1)));
  EXPECT_THAT(error_of("spirv2wgsl --validate a.spv", 1),
              HasSubstr("leave out --validate"));
}

TEST_F(Inputs, HugeAndEndlessInputsAreOverTheLimit) {
  for (const char *line : {"truncate -s 1G a.spv && spirv2wgsl a.spv",
                           "spirv2wgsl - </dev/zero"}) {
    EXPECT_THAT(error_of(line, 1), EndsWith("limit of 16 MiB [over-limit]\n"));
  }
}

TEST_F(Inputs, AnUnreadableInputIsAnIoError) {
  EXPECT_EQ(error_of("spirv2wgsl none.spv", 2),
            "none.spv: error: cannot read: No such file or directory [io]\n");
}

TEST_F(Inputs, ValidateFindsWhatTranslationNeedNot) {
  std::string assembly = compute_assembly(1);
  assembly.insert(assembly.find("%function"),
                  "%a = OpTypeFloat 32\n%b = OpTypeFloat 32\n");
  write("a.spvasm", assembly);
  output_of("spirv2wgsl a.spvasm");
  std::string error = error_of("spirv2wgsl --validate a.spvasm", 1);
  EXPECT_THAT(error, StartsWith("a.spvasm: error: the validator says: Dupl"));
  EXPECT_THAT(error, HasSubstr(" [invalid-input]\n  instruction: %"));
}

TEST_F(Inputs, AssemblyKeepsTheVersionInItsHeader) {
  std::string assembly = compute_assembly(1);
  assembly.insert(assembly.find("%void"), "OpModuleProcessed \"since 1.1\"\n");
  write("old.spvasm", "; SPIR-V\n; Version: 1.0\n" + assembly);
  write("new.spvasm", "; SPIR-V\n; Version: 1.1\n" + assembly);
  error_of("spirv2wgsl --validate old.spvasm", 1);
  output_of("spirv2wgsl --validate new.spvasm");
}

TEST_F(Inputs, SlangIsAssembledAndValidated) {
  std::string assembly = compute_assembly(5);
  size_t at = assembly.find("%void");
  write("a.spvasm", std::string(assembly).insert(at, "OpSource Slang 1\n"));
  write("a.spv", assemble(assembly.insert(at, "OpSource !11 1\n")));
  for (std::string name : {"a.spv", "a.spvasm"}) {
    EXPECT_THAT(output_of("spirv2wgsl --validate " + name),
                HasSubstr(workgroup_size(5)));
  }
}

TEST_F(Inputs, AFolderGivesEachShaderOnce) {
  write("in/a/b.comp.spv", compute_binary(2));
  write("in/a/b.comp", "the source of its neighbour, never read");
  write("in/a/b.comp.spvasm", "nor is this");
  write("in/LOUD.SPV", compute_binary(3));
  write("in/c.spvasm", compute_assembly(4));
  write("in/d.comp", "#version 450\nvoid main() {}\n");
  write("in/header.glsl", "float helper();");
  write("in/notes.txt", "");
  write("in/._LOUD.spv", "a resource fork");
  write("elsewhere/e.spv", compute_binary(5));
  output_of("ln -s .. in/a/up && ln -s ../elsewhere in/linked && "
            "mkfifo in/pipe.spv && spirv2wgsl in/ --out-dir out");
  EXPECT_THAT(files("out"), ElementsAre("LOUD.wgsl", "a/b.comp.wgsl", "c.wgsl",
                                        "d.comp.wgsl", "linked/e.wgsl"));
  EXPECT_THAT(read("out/a/b.comp.wgsl"), HasSubstr(workgroup_size(2)));
}

TEST_F(Inputs, AFolderWithoutShadersIsAnError) {
  write("in/notes.txt", "");
  EXPECT_THAT(error_of("spirv2wgsl in --out-dir out", 2),
              HasSubstr("holds no .spv"));
}

// A function with that many variables, in 16 bytes each.
static std::string many_variables(uint32_t count) {
  std::string small = assemble(R"(OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %1 "main"
    OpExecutionMode %1 LocalSize 1 1 1
    %2 = OpTypeVoid %3 = OpTypeFunction %2 %4 = OpTypeInt 32 0
    %5 = OpTypePointer Function %4
    %1 = OpFunction %2 None %3 %6 = OpLabel %7 = OpVariable %5 Function
    OpReturn OpFunctionEnd)");
  std::vector<uint32_t> words(small.size() / 4);
  std::memcpy(words.data(), small.data(), small.size());
  const std::vector<uint32_t> tail(words.end() - 6, words.end());
  words.resize(words.size() - 6);
  for (uint32_t i = 0; i < count; i++) {
    words.insert(words.end(), {tail[0], tail[1], words[3]++, tail[3]});
  }
  words.insert(words.end(), {tail[4], tail[5]});
  return {reinterpret_cast<const char *>(words.data()), words.size() * 4};
}

TEST_F(Inputs, HugeModulesStayWithinTheStatedMemory) {
  write("fits.spv", many_variables(300000));
  write("too-big.spv", many_variables(1000000));
  EXPECT_THAT(output_of("ulimit -v 262144; spirv2wgsl fits.spv"),
              HasSubstr(workgroup_size(1)));
  EXPECT_THAT(error_of("ulimit -v 262144; spirv2wgsl too-big.spv", 1),
              HasSubstr("more than 160 MiB of memory"));
}
