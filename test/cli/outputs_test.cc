#include "test/cli/command.h"

class Outputs : public Command {
  void SetUp() override {
    Command::SetUp();
    write("a.spv", compute_binary(7));
  }
};

TEST_F(Outputs, TheExtensionOfTheOutputDoesNotMatter) {
  EXPECT_EQ(output_of("spirv2wgsl a.spv -o out.json"), "");
  EXPECT_EQ(read("out.json"), output_of("spirv2wgsl a.spv"));
}

TEST_F(Outputs, FurtherProductsGoBesideTheFirst) {
  output_of("spirv2wgsl a.spv --emit ast,wgsl --emit reflection -o x.y.txt");
  EXPECT_EQ(read("x.y.txt"), output_of("spirv2wgsl a.spv"));
  EXPECT_EQ(read("x.y.json"), output_of("spirv2wgsl a.spv --emit reflection"));
  EXPECT_EQ(read("x.y.ast"), output_of("spirv2wgsl a.spv --emit ast"));
  EXPECT_THAT(read("x.y.json"), HasSubstr("\"entryPoints\""));
}

TEST_F(Outputs, ARefusalLeavesTheOldFile) {
  write("bad.spv", "bad");
  write("out.wgsl", "old");
  error_of("spirv2wgsl bad.spv -o out.wgsl", 1);
  EXPECT_EQ(read("out.wgsl"), "old");
}

// The file size limit fails a write the way a full disk does. Messages go
// through a pipe, which the limit does not cover.
TEST_F(Outputs, AFailedWriteLeavesTheOldFileAndNoOther) {
  write("out.wgsl", "old");
  for (std::string name : {"out.wgsl", "new.wgsl"}) {
    Outcome outcome =
        run("prlimit --fsize=10 spirv2wgsl a.spv -o " + name + " 2>&1 | cat");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out,
              name + ": error: cannot write: File too large [io]\n");
  }
  EXPECT_EQ(read("out.wgsl"), "old");
  EXPECT_THAT(files(), ElementsAre("a.spv", "out.wgsl"));
}

TEST_F(Outputs, OneFailedProductHoldsBackTheOthers) {
  write("out.wgsl", "old");
  error_of("spirv2wgsl a.spv -o out.wgsl -MF missing/out.d", 2);
  EXPECT_EQ(read("out.wgsl"), "old");
  EXPECT_THAT(files(), ElementsAre("a.spv", "out.wgsl"));
}

// A second name for the old file shows whether it was written in place.
TEST_F(Outputs, EveryKindOfOutputIsReplacedAndNotRewritten) {
  output_of("echo old >kept && for name in a.wgsl a.json a.ast a.wgsl.d; do "
            "ln kept $name; done");
  output_of("spirv2wgsl a.spv --emit wgsl,reflection,ast -o a.wgsl -MD");
  EXPECT_EQ(read("kept"), "old\n");
  EXPECT_EQ(output_of("stat -c %h kept"), "1\n");
  EXPECT_THAT(files(), ElementsAre("a.ast", "a.json", "a.spv", "a.wgsl",
                                   "a.wgsl.d", "kept"));
}

TEST_F(Outputs, AFullStandardOutputIsAnError) {
  for (std::string arguments : {"a.spv", "--help", "--version"}) {
    EXPECT_EQ(error_of("spirv2wgsl " + arguments + " >/dev/full", 2),
              "<stdout>: error: cannot write: No space left on device [io]\n");
  }
}

TEST_F(Outputs, AClosedPipeIsAnError) {
  EXPECT_THAT(error_of("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; "
                       "spirv2wgsl a.spv >&4",
                       2),
              HasSubstr("cannot write: Broken pipe"));
}

TEST_F(Outputs, AnInputIsNeverOverwritten) {
  write("b.comp", "#version 450\n#include \"b.h\"\nvoid main() {}\n");
  write("b.h", "// header\n");
  write("list", "a.spv\n");
  write("a.wgsl", compute_binary(2));
  output_of("ln -s a.spv soft && ln a.spv hard");
  for (std::string arguments :
       {"a.spv -o ./a.spv", "a.spv -o soft", "a.spv -o hard",
        "- -o a.spv <a.spv", "a.spv -o x -MF a.spv", "b.comp -o b.h",
        "@list -o list", "a.spv a.wgsl --out-dir ."}) {
    EXPECT_THAT(error_of("spirv2wgsl " + arguments, 2),
                HasSubstr("would overwrite this input"));
  }
  EXPECT_EQ(read("a.spv"), compute_binary(7));
  EXPECT_EQ(read("a.wgsl"), compute_binary(2));
  EXPECT_EQ(read("b.h"), "// header\n");
}

TEST_F(Outputs, ADanglingLinkIsWrittenThrough) {
  EXPECT_EQ(
      output_of("mkdir d && ln -s d/next link && ln -s real.wgsl d/next && "
                "spirv2wgsl a.spv -o link && readlink link d/next"),
      "d/next\nreal.wgsl\n");
  EXPECT_THAT(read("d/real.wgsl"), HasSubstr(workgroup_size(7)));
  EXPECT_THAT(error_of("ln -s loop loop && spirv2wgsl a.spv -o loop", 2),
              HasSubstr("cannot write: Too many levels"));
}

TEST_F(Outputs, LinksAndModesSurvive) {
  write("real.wgsl", "old");
  EXPECT_EQ(output_of("chmod 640 real.wgsl && ln -s real.wgsl link && "
                      "spirv2wgsl a.spv -o link && readlink link && "
                      "stat -c %a real.wgsl"),
            "real.wgsl\n640\n");
  EXPECT_THAT(read("real.wgsl"), HasSubstr(workgroup_size(7)));
}

TEST_F(Outputs, APipeIsWrittenToAndNotReplaced) {
  EXPECT_THAT(output_of("mkfifo pipe; cat pipe & spirv2wgsl a.spv -o pipe; "
                        "wait; test -p pipe"),
              HasSubstr(workgroup_size(7)));
}

TEST_F(Outputs, TheOutputFolderMustBeOne) {
  EXPECT_EQ(error_of("spirv2wgsl a.spv --out-dir a.spv", 2),
            "a.spv: error: cannot make the folder: Not a directory [io]\n");
}

// The last input is a pipe that stays silent, so the batch cannot end first.
TEST_F(Outputs, AnInterruptLeavesOnlyWholeFiles) {
  for (int i = 0; i < 300; i++) {
    write("in/" + std::to_string(i) + ".spv", compute_binary(7));
  }
  Outcome outcome = run(R"(
    mkfifo silent
    env --default-signal=INT spirv2wgsl in silent --out-dir out -j 4 &
    until [ -e out/0.wgsl ]; do :; done
    kill -INT $!; wait $!; echo $?)");
  EXPECT_EQ(outcome.out, "130\n");
  EXPECT_THAT(outcome.err, StartsWith("spirv2wgsl: error: interrupted"));
  std::string whole = output_of("spirv2wgsl a.spv");
  for (const std::string &name : files("out")) {
    EXPECT_THAT(name, EndsWith(".wgsl"));
    EXPECT_EQ(read("out/" + name), whole);
  }
}

TEST_F(Outputs, TheCommandWorksWhenCopiedAlone) {
  write("a.comp", "#version 450\nvoid main() {}\n");
  EXPECT_THAT(output_of("cp \"$(command -v spirv2wgsl)\" copy && "
                        "env -i ./copy --validate a.comp"),
              HasSubstr("@compute"));
}
