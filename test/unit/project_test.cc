// Pipelines that share descriptor set layouts.
#include <gmock/gmock.h>
#include <list>
#include <map>

#include "test/unit/json.h"
#include "test/unit/support.h"

using std::string;
using std::vector;
using testing::HasSubstr;

namespace {

struct Source {
  string file, text;
};

Source fragment(const string &declarations, const string &colour,
                const string &file = "a.frag") {
  return {file, declarations +
                    "\nlayout(location = 0) out vec4 o; void main() { o = " +
                    colour + "; }"};
}

Source vertex(const string &declarations, const string &position) {
  return {"a.vert",
          declarations + "\nvoid main() { gl_Position = " + position + "; }"};
}

Source compute(const string &declarations, const string &body,
               const string &file = "a.comp") {
  return {file, declarations + "\nvoid main() { " + body + "; }"};
}

string at(int set, int binding, const string &more = "") {
  return "layout(set = " + std::to_string(set) +
         ", binding = " + std::to_string(binding) + more + ") ";
}

// A fragment shader that reads a uniform buffer in each of the sets.
Source reader_of(const vector<int> &sets, const string &more = "",
                 string sum = "vec4(0)") {
  string declarations = more;
  for (int set : sets) {
    string name = "u" + std::to_string(set);
    declarations.append(at(set, 0)).append("uniform B").append(name);
    declarations.append(" { vec4 ").append(name).append("; };\n");
    sum.append(" + ").append(name);
  }
  return fragment(declarations, sum);
}

const char *const push_block = "layout(push_constant) uniform P { vec4 p; };\n";

Source texture_user(const string &type, const string &colour,
                    const string &file = "a.frag") {
  return fragment(at(0, 0) + "uniform " + type + " t;", colour, file);
}

Source image_user(const string &format, const string &body,
                  const string &file = "a.comp") {
  return compute(at(0, 0, ", " + format) + "uniform image2D i;\n" + at(0, 1) +
                     "buffer B { vec4 v; };",
                 body, file);
}

// What must be the same wherever a layout's name is.
string outline(const spirv2wgsl_reflection &reflection, uint32_t group) {
  string text;
  for (size_t i = 0; i < reflection.binding_count; i++) {
    const spirv2wgsl_binding &each = reflection.bindings[i];
    if (each.slot.group != group) {
      continue;
    }
    for (const char *word :
         {each.buffer_type, each.sampler_type, each.sample_type, each.access,
          each.view_dimension, each.format, each.role}) {
      text.append(word ? word : "-").append(" ");
    }
    text += testing::PrintToString(std::make_tuple(
        each.slot.binding, each.visibility, each.min_binding_size,
        each.multisampled, each.has_dynamic_offset, each.source_binding));
  }
  return text;
}

class Project : public testing::Test {
protected:
  struct Pipeline {
    string name;
    vector<Source> sources;
    vector<const char *> sets;
    OptionsPointer options;
    std::list<Words> words;
    vector<spirv2wgsl_input> inputs;
  };
  struct Fact {
    const char *set;
    uint32_t binding;
    const char *name, *value;
  };

  void add(const vector<const char *> &sets, const vector<Source> &sources,
           const string &options = "") {
    pipelines.push_back({"p" + std::to_string(pipelines.size()),
                         sources,
                         sets,
                         parse_options("--verify --emit wgsl,reflection" +
                                       (options.empty() ? "" : " " + options)),
                         {},
                         {}});
    Pipeline &added = pipelines.back();
    for (const Source &source : added.sources) {
      const Words &words =
          added.words.emplace_back(compile(source.file, source.text));
      added.inputs.push_back(
          {words.data(), words.size() * 4, source.file.c_str()});
    }
  }

  // Also holds every layout to one description.
  void translate_all(const vector<Fact> &facts = {}) {
    vector<spirv2wgsl_pipeline> described;
    for (const Pipeline &each : pipelines) {
      described.push_back({each.name.c_str(), each.inputs.data(),
                           each.inputs.size(), each.sets.data(),
                           each.sets.size(), each.options.get()});
    }
    spirv2wgsl_project *project =
        spirv2wgsl_project_create(described.data(), described.size());
    for (const Fact &fact : facts) {
      EXPECT_STREQ(spirv2wgsl_project_set(project, fact.set, fact.binding,
                                          fact.name, fact.value),
                   nullptr);
    }
    const spirv2wgsl_result *plan = spirv2wgsl_project_plan(project);
    for (size_t i = 0; spirv2wgsl_result_diagnostic(plan, i); i++) {
      warnings.append(spirv2wgsl_result_diagnostic(plan, i)->message);
    }
    results.clear();
    for (size_t i = 0; i < described.size(); i++) {
      results.emplace_back(spirv2wgsl_project_link(project, i));
    }
    spirv2wgsl_project_free(project);
    pipelines.clear();
    expect_one_layout_a_name();
  }

  void expect_one_layout_a_name() {
    std::map<string, string> layouts;
    for (const Translation &result : results) {
      for (size_t i = 0; result.ok() && i < result.reflection().group_count;
           i++) {
        const spirv2wgsl_group &group = result.reflection().groups[i];
        string own = outline(result.reflection(), group.group);
        EXPECT_EQ(layouts.emplace(group.layout, own).first->second, own)
            << group.layout;
      }
    }
  }

  void expect_groups(size_t pipeline, const string &pattern) {
    ASSERT_EQ(results[pipeline].error(), "");
    EXPECT_EQ(json_mismatch(parse_json(results[pipeline].json())["bindGroups"],
                            pattern),
              "")
        << results[pipeline].json();
  }

  // Of two pipelines on one set, in both orders.
  void expect_shared(const Source &a, const Source &b, const string &entries,
                     const string &in_both) {
    for (bool swaps : {false, true}) {
      add({"s"}, {swaps ? b : a});
      add({"s"}, {swaps ? a : b});
      translate_all();
      for (size_t i = 0; i < 2; i++) {
        expect_groups(i, "[{layout: s, sets: [0], entries: " + entries + "}]");
        expect_contains(results[i].wgsl(), in_both);
      }
    }
  }

  void expect_conflict(const Source &a, const Source &b) {
    for (bool swaps : {false, true}) {
      add({"s"}, {swaps ? b : a});
      add({"s"}, {swaps ? a : b});
      translate_all();
      EXPECT_EQ(results[0].error(), "");
      for (const string &part : {string("binding 0 of the set 's'"), a.file,
                                 b.file, string("'p0'"), string("'p1'")}) {
        expect_refusal(results[1], "impossible", part);
      }
    }
  }

  std::list<Pipeline> pipelines;
  vector<Translation> results;
  string warnings;
};

TEST_F(Project, UnitesBindingsVisibilityAndSizes) {
  add({"s"}, {vertex(at(0, 0) + "uniform U { vec4 a; };", "a")});
  add({"t", "s"}, {fragment(at(1, 0) + "uniform U { vec4 a, b; };" + at(1, 3) +
                                "uniform V { vec4 c; };",
                            "b + c")});
  translate_all();
  string entries = "entries: [{binding: 0, visibility: 3, buffer: "
                   "{minBindingSize: 32}}, {binding: 3, visibility: 2}]}]";
  expect_groups(0, "[{group: 0, layout: s, sets: [0], " + entries);
  expect_groups(1, "[{group: 1, layout: s, sets: [1], " + entries);
  expect_lacks(results[0].wgsl(), "@binding(3)");
}

TEST_F(Project, AReaderGetsAWritersAccess) {
  string buffer = at(0, 0) + "buffer B { vec4 v; };";
  expect_shared(compute(buffer, "v = vec4(1)"), fragment(buffer, "v"),
                "[{visibility: 6, buffer: {type: storage}}]",
                "var<storage, read_write>");
}

TEST_F(Project, StorageAccessOfOnePipelineHoldsForAllButVertexStages) {
  string buffer = at(0, 0) + "buffer B { vec4 v; };";
  for (const char *set : {"s", "t"}) {
    add({set}, {fragment(buffer, "v")}, "--storage-access read-write");
  }
  add({"s"}, {fragment(buffer, "v")});
  add({"t"}, {vertex(buffer, "v")});
  translate_all();
  expect_contains(results[2].wgsl(), "var<storage, read_write>");
  expect_groups(1, "[{entries: [{buffer: {type: read-only-storage}}]}]");
  expect_lacks(results[1].wgsl(), "read_write");
}

TEST_F(Project, AFilteredTextureIsFilterableForAll) {
  expect_shared(
      texture_user("sampler2D", "texelFetch(t, ivec2(0), 0)"),
      texture_user("sampler2D", "texture(t, vec2(0.5))"),
      "[{texture: {sampleType: float}}, {sampler: {type: filtering}}]",
      "texture_2d<f32>");
}

TEST_F(Project, AComparedTextureIsDepthForAll) {
  expect_shared(
      texture_user("sampler2DShadow", "vec4(texture(t, vec3(0.5)))"),
      texture_user("sampler2D", "texelFetch(t, ivec2(0), 0)"),
      "[{texture: {sampleType: depth}}, {sampler: {type: comparison}}]",
      "texture_depth_2d");
}

TEST_F(Project, ComparisonAndPlainSamplersBothGetASlot) {
  expect_shared(texture_user("sampler2DShadow", "vec4(texture(t, vec3(0.5)))"),
                texture_user("sampler2D", "texture(t, vec2(0.5))"),
                "has[{texture: {sampleType: depth}}, {sampler: {type: "
                "comparison}}, {sampler: {type: non-filtering}}]",
                "texture_depth_2d");
}

TEST_F(Project, ASeparateSamplerServesBothWays) {
  string declarations = at(0, 0) + "uniform sampler s;" + at(0, 1) +
                        "uniform texture2D a;" + at(0, 2) +
                        "uniform texture2D b;";
  expect_shared(
      fragment(declarations, "vec4(texture(sampler2DShadow(a, s), vec3(1)))"),
      fragment(declarations, "texture(sampler2D(b, s), vec2(1))"),
      "has[{sampler: {type: comparison}}, {sampler: {type: filtering}}]",
      "textureSample...(");
}

TEST_F(Project, ALineOfTexelsIs2dForAllIfForOne) {
  expect_shared(texture_user("sampler1D", "texelFetch(t, 0, 0)"),
                texture_user("sampler1D", "textureLod(t, 0.5, 1.0)"),
                "has[{texture: {viewDimension: 2d}}]", "texture_2d<f32>");
}

TEST_F(Project, AStorageTextureGetsBothAccesses) {
  expect_shared(image_user("r32f", "v = imageLoad(i, ivec2(0))"),
                image_user("r32f", "imageStore(i, ivec2(0), v)"),
                "has[{storageTexture: {access: read-write}}]",
                "texture_storage_2d<r32float, read_write>");
}

TEST_F(Project, PushConstantsAndDrawParametersSpoilNoSet) {
  add({"s"}, {reader_of({0}, push_block, "p")});
  add({"s"},
      {reader_of({0}, "layout(push_constant) uniform P { mat4 p; };", "p[3]")});
  add({"s"}, {vertex(push_block, "p + vec4(gl_BaseInstance)")});
  translate_all();
  expect_groups(0, "[{layout: s}, {group: 1, layout: push-constants, sets: [], "
                   "entries: [{visibility: 3, buffer: {minBindingSize: 64, "
                   "hasDynamicOffset: true}}]}]");
  expect_groups(2, "[{layout: s}, {group: 1, layout: "
                   "\"push-constants+draw-parameters\", entries: [{buffer: "
                   "{hasDynamicOffset: true}}, {buffer: {hasDynamicOffset: "
                   "true}}]}]");
}

TEST_F(Project, LaterSetsTakeAnIdleGroupOrJoinTheLast) {
  vector<const char *> sets = {"a", "b", "c", "d", "e", "f"};
  add(sets, {reader_of({0, 1, 2, 3, 4, 5}, push_block, "p")});
  add(sets, {reader_of({0, 2, 3, 4})});
  add({"a", nullptr, "c", "d", "e"}, {reader_of({0, 4})});
  translate_all();
  expect_groups(0, "[{layout: a}, {layout: b}, {layout: c}, {layout: "
                   "\"d+e+f+push-constants\", sets: [3, 4, 5], entries: ["
                   "{binding: 0, source: {set: 3}}, {binding: 1, source: {set: "
                   "4}}, {binding: 2, source: {set: 5}}, {binding: 3}]}]");
  expect_contains(results[0].wgsl(), "@group(3) @binding(2) var<uniform>");
  for (size_t i : {1, 2}) {
    expect_groups(i, "[{layout: a}, {group: 1, layout: e, sets: [4]}, "
                     "{layout: c}, {layout: d}]");
  }
}

TEST_F(Project, BindingsOutOfRangeCountUpFromZero) {
  add({"s"}, {fragment(at(0, 700) + "uniform sampler2D t;" + at(0, 4000) +
                           "uniform U { vec2 v; };",
                       "texture(t, v)")});
  translate_all();
  expect_groups(0, "[{entries: [{binding: 0, source: {binding: 700}}, "
                   "{binding: 1}, {binding: 2, source: {binding: 4000}}]}]");
}

TEST_F(Project, ASamplerKeepsClearOfAnotherPipelinesBinding) {
  expect_shared(texture_user("sampler2D", "texture(t, vec2(0))"),
                fragment(at(0, 500) + "uniform U { vec4 v; };", "v"),
                "[{binding: 0}, {binding: 1}, {binding: 2}]", "@group(0)");
}

TEST_F(Project, MadeUpNamesKeepClearOfTheUsers) {
  add({"push-constants", "p1:0"}, {reader_of({0, 1}, push_block, "p")});
  add({}, {texture_user("sampler2D", "texture(t, vec2(0))")});
  translate_all();
  expect_groups(0, "[{layout: push-constants}, {layout: \"p1:0\"}, {layout: "
                   "\"push-constants#2\"}]");
  expect_groups(1, "[{layout: \"p1:0#2\"}]");
}

TEST_F(Project, EachConflictNamesBothShaders) {
  Source plain = texture_user("sampler2D", "texture(t, vec2(0))", "b.frag");
  string buffer = at(0, 0) + "buffer B { vec4 v; };";
  expect_conflict(plain, reader_of({0}));
  expect_conflict(plain, texture_user("samplerCube", "texture(t, vec3(1))"));
  expect_conflict(plain, texture_user("sampler2DArray", "texture(t, vec3(1))"));
  expect_conflict(
      plain, texture_user("usampler2D", "vec4(texelFetch(t, ivec2(0), 0))"));
  expect_conflict(plain,
                  texture_user("sampler2DMS", "texelFetch(t, ivec2(0), 0)"));
  expect_conflict(reader_of({0}), compute(buffer, "v = vec4(1)"));
  expect_conflict(vertex(buffer, "v"), compute(buffer, "v = vec4(1)"));
  expect_conflict(image_user("r32f", "imageStore(i, ivec2(0), v)"),
                  image_user("rgba8", "imageStore(i, ivec2(0), v)", "b.comp"));
}

TEST_F(Project, OneLayoutMayServeTwoSetsOfAPipelineIfTheyAgree) {
  for (const char *type : {"sampler2DArray", "samplerCube"}) {
    add({type, type}, {fragment(at(0, 0) + "uniform sampler2DArray a;" +
                                    at(1, 0) + "uniform " + type + " b;",
                                "texture(a, vec3(1)) + texture(b, vec3(1))")});
  }
  translate_all();
  expect_groups(0, "[{layout: sampler2DArray}, {layout: sampler2DArray}]");
  expect_refusal(results[1], "impossible", "no one layout serves binding 0");
}

TEST_F(Project, ARefusedPipelineLeavesNoMarkOnTheLayouts) {
  add({"s"}, {reader_of({0})});
  add({"s"}, {compute(at(0, 0) + "buffer B { vec4 v; };" + at(0, 1) +
                          "uniform U { vec4 u; };",
                      "v = u")});
  add({"s"}, {reader_of({0, 1})});
  translate_all();
  expect_groups(0, "[{entries: [{visibility: 2}]}]");
  EXPECT_FALSE(results[1].ok());
  expect_refusal(results[2], "invalid-input", "names no layout");
}

TEST_F(Project, PooledSamplersAreOneEntry) {
  string textures =
      at(0, 0) + "uniform sampler2D a;" + at(0, 1) + "uniform sampler2D b;";
  for (const char *colour : {"texture(a, vec2(0))", "texture(b, vec2(0))",
                             "texture(a, vec2(0)) + texture(b, vec2(0))"}) {
    add({"s"}, {fragment(textures, colour)}, "--bind 0.sampler=0:9");
  }
  translate_all();
  for (size_t i = 0; i < 3; i++) {
    expect_groups(i, "[{entries: [{binding: 0}, {binding: 1}, {binding: 9, "
                     "sampler: {type: filtering}}]}]");
    EXPECT_EQ(count_of(results[i].wgsl(), ": sampler;"), 1U);
  }
}

TEST_F(Project, FactsFollowTheSetsName) {
  add({nullptr, "s"},
      {compute(
          "#extension GL_EXT_nonuniform_qualifier : require\n" + at(1, 0) +
              "uniform U { int n; };" + at(1, 1) + "uniform sampler2D d;" +
              at(1, 2) + "writeonly uniform image2D i;" + at(1, 3) +
              "buffer B { vec4 v; } b[];",
          "imageStore(i, ivec2(0), texelFetch(d, ivec2(0), 0) + b[n].v)")});
  translate_all({{"s", 0, "dynamic", "true"},
                 {"s", 1, "texture", "depth"},
                 {"s", 2, "storage-format", "rgba16float"},
                 {"s", 3, "array-size", "2"},
                 {"s", 8, "dynamic", "true"}});
  expect_groups(0, "[{entries: has[{buffer: {hasDynamicOffset: true}}, "
                   "{texture: {sampleType: depth}}, {storageTexture: {format: "
                   "rgba16float}}, {source: {binding: 3, element: 1}}]}]");
  EXPECT_EQ(warnings, "the facts about binding 8 of the set 's' match nothing "
                      "that a shader uses");
}

TEST_F(Project, ImagesInBuffersAndLayersAreSharedAsOptionsOrFacts) {
  for (bool as_facts : {false, true}) {
    string options = as_facts ? ""
                              : "--texture 0:0=buffer --texture 0:1=layers "
                                "--texture 0:1=linear";
    string images = at(0, 0, ", r32ui") + "uniform uimage2D i;" + at(0, 1) +
                    "uniform sampler2D t[2000];";
    add({"s"}, {compute(images, "imageAtomicAdd(i, ivec2(1), 1u)")}, options);
    add({"s"},
        {fragment(images, "texture(t[imageLoad(i, ivec2(1)).x], vec2(0))")},
        options);
    translate_all(as_facts ? vector<Fact>{{"s", 0, "texture", "buffer"},
                                          {"s", 1, "texture", "layers"},
                                          {"s", 1, "texture", "linear"}}
                           : vector<Fact>{});
    for (size_t i = 0; i < 2; i++) {
      expect_groups(i, "[{entries: [{buffer: {type: storage}, texelFormat: "
                       "r32uint, source: {role: image-buffer}}, {texture: "
                       "{viewDimension: 2d-array}}, {sampler: {type: "
                       "non-filtering}}]}]");
    }
    expect_contains(results[1].wgsl(), "mix(");
    EXPECT_EQ(warnings, "");
  }
}

TEST_F(Project, AnImageIsInABufferForAllOrNone) {
  Source user = image_user("r32f", "v = imageLoad(i, ivec2(0))");
  add({"s"}, {user}, "--texture 0:0=buffer");
  add({"s"}, {compute(at(0, 0) + "buffer B { uint n; };", "n = 1")});
  add({"s"}, {user});
  translate_all();
  EXPECT_EQ(results[0].error(), "");
  expect_refusal(results[1], "impossible", "binding 0 of the set 's'");
  expect_refusal(results[2], "impossible", "binding 0 of the set 's'");
}

TEST_F(Project, TheViewportOfPointsSpoilsNoSet) {
  add({"s"}, {vertex("", "vec4(1); gl_PointSize = 3"), reader_of({0})},
      "--points quads");
  add({"s"}, {vertex("", "vec4(1)"), reader_of({0})});
  translate_all();
  expect_groups(0, "[{layout: s}, {entries: [{source: {role: viewport}}]}]");
  expect_groups(1, "[{layout: s}]");
}

TEST_F(Project, CallsOutOfOrderOrRangeAreRefused) {
  Words words = compile("a.comp", "void main() {}");
  spirv2wgsl_input input = {words.data(), words.size() * 4, nullptr};
  spirv2wgsl_pipeline pipeline = {nullptr, &input, 1, nullptr, 0, nullptr};
  spirv2wgsl_project *project = spirv2wgsl_project_create(&pipeline, 1);
  expect_refusal(Translation(spirv2wgsl_project_link(project, 0)),
                 "invalid-input", "no plan");
  EXPECT_THAT(spirv2wgsl_project_set(project, "s", 0, "size", "1"),
              HasSubstr("expected dynamic"));
  EXPECT_STREQ(
      spirv2wgsl_project_set(project, "s", 0, "texture", "deep"),
      "expected depth, unfilterable, linear, 2d, one-level, buffer or layers");
  spirv2wgsl_project_plan(project);
  EXPECT_THAT(spirv2wgsl_project_set(project, "s", 0, "dynamic", "true"),
              HasSubstr("planned"));
  EXPECT_TRUE(Translation(spirv2wgsl_project_link(project, 0)).ok());
  EXPECT_FALSE(Translation(spirv2wgsl_project_link(project, 1)).ok());
  spirv2wgsl_project_free(project);
}

} // namespace
