#include "test/cli/command.h"

#include <sstream>

using Arguments = Command;

TEST_F(Arguments, HelpOpensWithExamplesAndFitsTwoScreens) {
  std::string help = output_of("spirv2wgsl --help");
  EXPECT_THAT(help, StartsWith("Examples:\n  spirv2wgsl "));
  EXPECT_EQ(output_of("spirv2wgsl -h"), help);
  std::istringstream lines(help);
  int count = 0;
  for (std::string line; std::getline(lines, line); count++) {
    EXPECT_LE(line.size(), 80u) << line;
  }
  EXPECT_LE(count, 90);
}

TEST_F(Arguments, EveryOptionIsInTheHelpAndTheManual) {
  std::string help = output_of("spirv2wgsl --help");
  std::string manual = read(SPIRV2WGSL_SOURCE_DIR "/docs/cli.md") +
                       read(SPIRV2WGSL_SOURCE_DIR "/docs/options.md");
  std::string options = output_of("spirv2wgsl --list-options | cut -f 1");
  EXPECT_THAT(options, HasSubstr("--flip-y\n"));
  std::istringstream lines(options);
  for (std::string option; std::getline(lines, option);) {
    EXPECT_THAT(help, HasSubstr("\n  " + option));
    EXPECT_NE(manual.find("`" + option), std::string::npos) << option;
  }
}

TEST_F(Arguments, Version) {
  EXPECT_THAT(output_of("spirv2wgsl --version"),
              testing::MatchesRegex("spirv2wgsl [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Arguments, MistakesAreUsageErrorsThatWriteNothing) {
  write("a.spv", compute_binary(1));
  write("b.spv", compute_binary(2));
  const std::pair<std::string, std::string> cases[] = {
      {"", "no input"},
      {"a.spv --flip", "unknown option '--flip'"},
      {"a.spv --linker", "unknown option '--linker'"},
      {"a.spv -o", "-o needs a value"},
      {"a.spv -o ''", "-o needs a value"},
      {"a.spv -o x -o y", "only one -o"},
      {"a.spv --link=yes", "--link takes no value"},
      {"a.spv -j 0", "a number from 1"},
      {"a.spv -j2x", "a number from 1"},
      {"a.spv --emit bogus", "--emit 'bogus': "},
      {"a.spv --color pink", "auto, always or never"},
      {"a.spv --diagnostics-format xml", "text or json"},
      {"a.spv -x cobol", "glsl, hlsl or spvasm"},
      {"a.spv -fshader-stage=raster", "vertex, fragment or compute"},
      {"a.spv -D=1", "a macro's name"},
      {"a.spv -D $'A\\n#error'", "one line"},
      {"a.spv b.spv", "need --out-dir or --link"},
      {". -o x", "a folder needs --out-dir"},
      {"a.spv -o x --out-dir y", "cannot be used together"},
      {"a.spv --emit wgsl,ast", "only one thing can go to standard output"},
      {"a.spv --emit wgsl,reflection -o x.json", "two outputs"},
      {"a.spv --split-stages", "needs --link and --out-dir"},
      {"- - --link", "only once"},
      {"a.spv -MD", "a depfile needs"},
      {"a.spv -o x -MT y", "-MT needs"},
      {"a.spv b.spv --out-dir x -MF d", "-MF names one depfile"},
  };
  for (const auto &[arguments, message] : cases) {
    std::string error = error_of("spirv2wgsl " + arguments, 2);
    EXPECT_THAT(error, HasSubstr(message));
    EXPECT_THAT(error, EndsWith(" [usage]\n"));
  }
  EXPECT_THAT(files(), ElementsAre("a.spv", "b.spv"));
}

TEST_F(Arguments, EverySpellingReachesTheLibrary) {
  write("a.vert", "#version 450\nlayout(location = 0) in vec4 p;\n"
                  "void main() { gl_Position = p; }\n");
  std::string plain = output_of("spirv2wgsl a.vert");
  std::string flipped = output_of("spirv2wgsl --flip-y a.vert");
  EXPECT_NE(plain, flipped);
  EXPECT_EQ(output_of("spirv2wgsl a.vert --flip-y"), flipped);
  EXPECT_EQ(output_of("spirv2wgsl --flip-y true a.vert"), flipped);
  EXPECT_EQ(output_of("spirv2wgsl --flip-y=false a.vert"), plain);
  EXPECT_EQ(output_of("spirv2wgsl --format wgsl --entry-point=main a.vert"),
            plain);
}

TEST_F(Arguments, TheLibrarySaysWhatItsOptionsAskFor) {
  write("a.spv", compute_binary(1));
  output_of("spirv2wgsl a.spv --split-stages --split-stages=false "
            "--emit ast --emit=ast,reflection --out-dir out");
  EXPECT_THAT(files("out"), ElementsAre("a.ast", "a.json"));
  output_of("spirv2wgsl a.spv --link --split-stages=false --out-dir linked");
  EXPECT_THAT(files("linked"), ElementsAre("a.wgsl"));
}

TEST_F(Arguments, TwoDashesEndTheOptions) {
  write("-o.spv", compute_binary(3));
  write("@a.spv", compute_binary(4));
  output_of("spirv2wgsl --out-dir out -- -o.spv @a.spv");
  EXPECT_THAT(files("out"), ElementsAre("-o.wgsl", "@a.wgsl"));
}

TEST_F(Arguments, ResponseFilesTakeQuotesCommentsListingsAndEachOther) {
  for (const char *name : {"a b.spv", "c d.spv", "e f.spv", "it's é.spv"}) {
    write(name, compute_binary(1));
  }
  write("outer", "\xEF\xBB\xBF# a comment\r\n--out-dir out\r\n\r\n"
                 "\"a b.spv\"\t'c d.spv' @inner");
  write("inner", "e\\ f.spv\nit's é.spv\n");
  output_of("spirv2wgsl @outer");
  EXPECT_THAT(files("out"),
              ElementsAre("a b.wgsl", "c d.wgsl", "e f.wgsl", "it's é.wgsl"));
}

TEST_F(Arguments, BadResponseFiles) {
  write("loop", "@loop @loop");
  write("quote", "a\n\"b");
  EXPECT_THAT(error_of("spirv2wgsl @loop", 2), HasSubstr("name itself"));
  EXPECT_EQ(error_of("spirv2wgsl @quote", 2),
            "quote:2:1: error: a quotation is not closed [usage]\n");
  EXPECT_THAT(error_of("spirv2wgsl @none", 2),
              StartsWith("none: error: cannot read"));
}
