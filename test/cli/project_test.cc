#include "test/cli/command.h"

using std::string;

class Project : public Command {
protected:
  void SetUp() override {
    Command::SetUp();
    write("a.spv", compute_binary(1));
    write("wide.comp", "#version 450\n#ifndef W\n#define W 9\n#endif\n"
                       "layout(local_size_x = W) in;\nvoid main() {}\n");
    write("constant.comp",
          "#version 450\nlayout(constant_id = 3) const int N = 1;\n"
          "layout(binding = 0) buffer B { int v; };\nvoid main() { v = N; }\n");
  }

  void project(const string &pipelines, const string &more = "") {
    write("p.json",
          "{\"version\": 1, " + more + "\"pipelines\": {\n" + pipelines + "}}");
  }

  static size_t occurrences(const string &text, const string &part) {
    size_t count = 0;
    for (size_t at = 0; (at = text.find(part, at)) != string::npos; at++) {
      count++;
    }
    return count;
  }

  const string command = "spirv2wgsl --project p.json --out-dir out";
};

TEST_F(Project, WritesEachPipelineWithSharedLayouts) {
  write("dé jà/read.comp",
        "#version 450\n#include <b.h>\nvoid main() { w = v; }\n");
  write("dé jà/inc/b.h", "layout(binding = 0) buffer B { int v; };\n"
                         "layout(binding = 1) buffer C { int w; };\n");
  string text =
      R"({"$schema": "x", "version": 1, "options": {"include": ["inc"]},
    "sets": {"s": {"1": {"dynamic": true}}},
    "pipelines": {"read": {"sets": ["s", null], "stages": ["read.comp"]},
      "sub/write": {"sets": ["s"], "stages": [{"file": "../constant.comp"}]}}})";
  write("dé jà/p.json", text);
  EXPECT_EQ(error_of("spirv2wgsl --project 'dé jà/p.json' --out-dir out", 0),
            "2 translated, 0 refused\n");
  EXPECT_THAT(files("out"), ElementsAre("read.json", "read.wgsl",
                                        "sub/write.json", "sub/write.wgsl"));
  EXPECT_EQ(occurrences(read("out/read.wgsl"), "read_write"), 2U);
  EXPECT_THAT(read("out/sub/write.json"), HasSubstr("hasDynamicOffset"));

  write("dé jà/p.json", "\xEF\xBB\xBF" + text);
  output_of("cd dé* && sed -i 's/$/\\r/' p.json && spirv2wgsl --quiet "
            "--project p.json --out-dir ../again && diff -r ../out ../again");
}

TEST_F(Project, NarrowerSettingsWinAndTheCommandLineOverAll) {
  project(
      R"("top": {"stages": ["wide.comp"]},
    "own": {"stages": ["wide.comp"], "defines": {"W": 3}},
    "stage": {"stages": [{"file": "wide.comp", "defines": {"W": "4"}}], "defines": {"W": 3}},
    "on": {"stages": ["wide.comp"], "defines": {"W": true}},
    "off": {"stages": ["wide.comp"], "defines": {"W": false}},
    "c": {"stages": ["constant.comp"]},
    "d": {"stages": ["constant.comp"], "options": {"constant": ["3=22"], "minify": false}})",
      R"("options": {"defines": {"W": 2}, "constant": "3=11", "minify": true, "samples": 4},)");
  error_of(command, 0);
  EXPECT_THAT(read("out/c.wgsl"), HasSubstr("=11"));
  EXPECT_THAT(read("out/d.wgsl"), HasSubstr("= 22"));
  for (auto [name, width] :
       {std::pair{"top", 2}, {"own", 3}, {"stage", 4}, {"on", 1}, {"off", 9}}) {
    EXPECT_THAT(read("out/" + string(name) + ".wgsl"),
                HasSubstr(workgroup_size(width)));
  }
  error_of(command + " -DW=7 --constant 3=33", 0);
  EXPECT_THAT(read("out/stage.wgsl"), HasSubstr(workgroup_size(7)));
  EXPECT_THAT(read("out/d.wgsl"), HasSubstr("= 33"));
}

// A pipe can be read only once.
TEST_F(Project, ASharedStageIsLoadedOnce) {
  project(R"("a": {"stages": ["/dev/stdin"], "defines": {"W": 5, "X": 1}},
    "b": {"stages": [{"file": "/dev/stdin", "defines": {"X": 1, "W": 5}}]})");
  error_of("cat wide.comp | " + command + " -fshader-stage=comp", 0);
  EXPECT_THAT(read("out/b.wgsl"), HasSubstr(workgroup_size(5)));
}

TEST_F(Project, AFailedPipelineKeepsItsFilesWhateverTheThreads) {
  write("bad.comp", "#version 450\nvoid main() { nonsense; }\n");
  write("clash.comp",
        "#version 450\nlayout(binding = 0) uniform U { int u; };\n"
        "layout(binding = 1) buffer B { int v; };\n"
        "void main() { v = u; }\n");
  project(R"("bad": {"stages": ["bad.comp"]}, "worse": {"stages": ["bad.comp"]},
    "good": {"sets": ["s"], "stages": ["constant.comp"]},
    "clash": {"sets": ["s"], "stages": ["clash.comp"]})");
  write("out/clash.wgsl", "old");
  string messages = error_of(command + " -j1", 1);
  EXPECT_EQ(occurrences(messages, "'nonsense'"), 1U);
  EXPECT_THAT(messages,
              HasSubstr("did not load [invalid-input]\n  pipeline: worse"));
  EXPECT_THAT(messages, HasSubstr("of constant.comp (pipeline 'good')"));
  EXPECT_THAT(messages, EndsWith("\n1 translated, 3 refused\n"));
  EXPECT_THAT(files("out"),
              ElementsAre("clash.wgsl", "good.json", "good.wgsl"));
  EXPECT_EQ(read("out/clash.wgsl"), "old");
  output_of("cp -r out serial");
  EXPECT_EQ(error_of(command + " -j8", 1), messages);
  output_of("diff -r out serial");
  EXPECT_THAT(error_of(command + " --diagnostics-format json", 1),
              HasSubstr(R"("input":"clash.comp","pipeline":"clash")"));
  project(R"("a": {"stages": ["a.spv"]}, "b": {"stages": ["none.spv"]})");
  EXPECT_THAT(error_of(command, 2),
              EndsWith("1 translated, 0 refused, 1 failed\n"));
}

TEST_F(Project, EveryMistakeHasItsPlace) {
  write("p.json", R"({"version": 1,
"options": {"flipy": true, "minify": 1, "samples": [4, 3]},
"sets": {"é": {"x": {}, "0": {"dinamic": true, "texture": "deep"}}},
"pipelines": {"a": {"stage": []},
  "a": {"sets": [1], "stages": [{"file": "", "stage": "pixels"}, 2]},
  "b": {"stages": ["a.spv"], "defines": {"1": 1, "A": null, "B": "x\ny"}}}})");
  string messages = error_of(command, 2);
  for (const char *line :
       {"2:13: error: options.flipy: unknown key; the nearest is 'flip-y'",
        "2:28: error: options.minify: expected true or false",
        "2:56: error: options.samples[1]: --samples '3': expected 1 or 4",
        "3:16: error: sets.é.x: expected a binding's number",
        "3:31: error: sets.é.0.dinamic: unknown key; the nearest is 'dynamic'",
        "3:48: error: sets.é.0.texture: 'deep': expected depth,",
        "4:21: error: pipelines.a.stage: unknown key; the nearest is 'stages'",
        "4:15: error: pipelines.a: the key 'stages' is missing",
        "5:3: error: pipelines.a: this key was already given on line 4",
        "5:18: error: pipelines.a.sets[0]: expected a string",
        "5:34: error: pipelines.a.stages[0].file: the string is empty",
        "5:46: error: pipelines.a.stages[0].stage: expected vertex,",
        "5:66: error: pipelines.a.stages[1]: expected a path",
        "6:42: error: pipelines.b.defines.1: ",
        "6:50: error: pipelines.b.defines.A: ",
        "6:61: error: pipelines.b.defines.B: "}) {
    EXPECT_THAT(messages, HasSubstr("p.json:" + string(line)));
  }
  EXPECT_EQ(occurrences(messages, "\n"), 16U);
  EXPECT_THAT(error_of(command + " --diagnostics-format json", 2),
              HasSubstr(R"("file":"p.json","line":2,"column":13})"));
  EXPECT_FALSE(exists(folder / "out"));
}

TEST_F(Project, RefusesWhatIsNotAProjectOfThisVersion) {
  for (auto [text, message] :
       {std::pair<string, string>{"", "this is not JSON"},
        {"{\n\"version\": 1,}", "p.json:2:14: error: this is not JSON"},
        {"7", "expected an object"},
        {string(100, '[') + string(100, ']'), "expected an object"},
        {"{}", "the key 'version' is missing"},
        {R"({"version": "1"})", "expected the number 1"},
        {R"({"version": 1, "pipelines": {}})", "needs a pipeline"},
        {R"({"version": 1, "options": {"split-stages": true}})",
         "does not apply"}}) {
    write("p.json", text);
    EXPECT_THAT(error_of(command, 2), HasSubstr(message));
  }
  write("p.json", R"({"version": 2, "novelty": 1})");
  string messages = error_of(command, 2);
  EXPECT_THAT(messages, HasSubstr("the file has version 2"));
  EXPECT_THAT(messages, Not(HasSubstr("novelty")));
  project(R"("a": {"stages": ["a.spv"]})");
  for (const char *more : {" a.spv", " --link", " -o x", " --project p.json"}) {
    EXPECT_THAT(error_of(command + more, 2), HasSubstr("[usage]"));
  }
  EXPECT_THAT(error_of("spirv2wgsl --project p.json", 2),
              HasSubstr("--out-dir"));
}

TEST_F(Project, NamesStayInTheFolderAndOverwriteNothing) {
  for (string name :
       {"../x", "/x", "a/../../x", "", "a\\\\b", "a\\n", "a/./b"}) {
    project("\"" + name + R"(": {"stages": ["a.spv"]})");
    EXPECT_THAT(error_of(command, 2), HasSubstr("a path below --out-dir"));
  }
  project(R"("Sky": {"stages": ["a.spv"]}, "sky": {"stages": ["a.spv"]})");
  EXPECT_THAT(error_of(command, 2), HasSubstr("this and 'Sky'"));
  write("b.wgsl", compute_binary(2));
  project(R"("p": {"stages": ["b.wgsl"]}, "b": {"stages": ["a.spv"]})");
  string before = read("p.json");
  EXPECT_EQ(occurrences(error_of("spirv2wgsl --project p.json --out-dir .", 2),
                        "would overwrite"),
            2U);
  EXPECT_THAT(error_of(command + " -MF p.json", 2),
              HasSubstr("would overwrite"));
  EXPECT_THAT(error_of(command + " -MF out/b.json", 2),
              HasSubstr("two outputs"));
  EXPECT_EQ(read("p.json"), before);
  EXPECT_EQ(read("b.wgsl"), compute_binary(2));
}

TEST_F(Project, EveryOutputDependsOnEveryShader) {
  write("b.comp", "#version 450\n#include \"b.h\"\n");
  write("b.h", "void main() {}\n");
  project(R"("a": {"stages": ["a.spv"]}, "b": {"stages": ["b.comp"]})");
  string all = ": p.json a.spv b.comp b.h\n";
  error_of(command + " -MD", 0);
  EXPECT_EQ(read("out/a.wgsl.d"), "out/a.wgsl out/a.json" + all);
  error_of(command + " -MF all.d", 0);
  EXPECT_EQ(read("all.d"), "out/a.wgsl out/a.json out/b.wgsl out/b.json" + all);
  error_of(command + " -MF all.d -MT stamp -MP", 0);
  EXPECT_EQ(read("all.d"), "stamp" + all + "p.json:\na.spv:\nb.comp:\nb.h:\n");
}

TEST_F(Project, WarnsOnceOfWhatMatchesNoPipeline) {
  project(
      R"("a": {"stages": [{"file": "a.spv", "defines": {"W": 1}}], "options": {"constant": "7=1"}},
    "b": {"stages": ["constant.comp"]})",
      R"("options": {"constant": ["3=1", "4=1"]}, "sets": {"idle": {"0": {"dynamic": true}}},)");
  string messages = error_of(command + " --constant 5=1", 0);
  for (const char *part : {"--constant 4=1", "--constant 5=1", "--constant 7=1",
                           "set 'idle'", "stages[0].defines has no effect"}) {
    EXPECT_EQ(occurrences(messages, part), 1U) << part << messages;
  }
  EXPECT_EQ(occurrences(messages, "warning"), 5U);
}

TEST_F(Project, HlslStagesAreLinkedForEachPipeline) {
  write("a.hlsl", R"(
struct V { float4 p : SV_Position; float4 a : A; float4 b : B; };
struct W { float4 p : SV_Position; float4 b : B; float4 a : A; };
V One() { V v = {(float4)0, (float4)1, (float4)2}; return v; }
W Two() { W w = {(float4)0, (float4)1, (float4)2}; return w; }
float4 Paint(float4 b : B) : SV_Target { return b; })");
  auto stages = [](const string &vertex) {
    return R"({"stages": [{"file": "a.hlsl", "stage": "vertex", "entry-point": ")" +
           vertex +
           R"("}, {"file": "a.hlsl", "stage": "fragment", "entry-point": "Paint"}]})";
  };
  project("\"One\": " + stages("One") + ", \"Two\": " + stages("Two"));
  error_of(command, 0);
  for (string name : {"One", "Two"}) {
    EXPECT_EQ(
        read("out/" + name + ".wgsl"),
        output_of(
            "spirv2wgsl --link -fshader-stage=vert -fentry-point=" + name +
            " a.hlsl -fshader-stage=frag -fentry-point=Paint a.hlsl"));
  }
}

TEST_F(Project, HlslTakesShiftsAndStatedFormats) {
  write("a.comp.hlsl",
        "RWTexture2D<float4> i : register(u0);\n"
        "[numthreads(1, 1, 1)] void main() { i[uint2(0, 0)] = 1; }\n");
  project(
      R"("a": {"sets": ["s"], "stages": ["a.comp.hlsl"], "options": {"fvk-u-shift": "5 all"}})",
      R"("sets": {"s": {"5": {"storage-format": "rgba8unorm"}}},)");
  EXPECT_EQ(error_of(command + " --quiet", 0), "");
  EXPECT_THAT(read("out/a.wgsl"),
              HasSubstr("@binding(5) var i: texture_storage_2d<rgba8unorm"));
}
