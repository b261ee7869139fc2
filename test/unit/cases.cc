#include "test/unit/cases.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>

#include "test/unit/json.h"

namespace {

using std::string;
constexpr size_t npos = string::npos;

string with_extensions(const string &source) {
  string text = "#version 460\n";
  for (const char *name :
       {"ARB_sparse_texture2", "ARB_sparse_texture_clamp",
        "EXT_demote_to_helper_invocation", "EXT_multiview",
        "EXT_nonuniform_qualifier", "EXT_samplerless_texture_functions",
        "EXT_scalar_block_layout", "EXT_shader_explicit_arithmetic_types",
        "EXT_shader_image_load_formatted", "KHR_shader_subgroup_arithmetic"}) {
    text.append("#extension GL_").append(name).append(" : enable\n");
  }
  return text + source;
}

string slot_text(spirv2wgsl_slot slot) {
  return std::to_string(slot.group) + ":" + std::to_string(slot.binding);
}

bool take_prefix(string &text, const string &prefix) {
  bool found = text.compare(0, prefix.size(), prefix) == 0;
  text.erase(0, found ? prefix.size() : 0);
  return found;
}

// Removes and returns what stands before ": ".
string take_label(string &text) {
  string label = text.substr(0, text.find(": "));
  text.erase(0, label.size() + 2);
  return label;
}

// The entries and structs of the reflection, by the labels that name them.
const Json *find_part(const Json &json, const string &label) {
  for (const Json &group : json["bindGroups"].items) {
    for (const Json &entry : group["entries"].items) {
      if (label ==
          "entry " + group["group"].text + ":" + entry["binding"].text) {
        return &entry;
      }
    }
  }
  for (const Json &structure : json["structs"].items) {
    if (label == "struct " + structure["name"].text) {
      return &structure;
    }
  }
  if (label == "main") {
    return &json["entryPoints"].items.at(0);
  }
  return label == "json" ? &json : nullptr;
}

void expect_json(const Translation &result, const string &label,
                 const string &pattern) {
  Json json = parse_json(result.json());
  const Json *part = find_part(json, label);
  string problem = part ? json_mismatch(*part, pattern) : " is missing";
  if (!problem.empty()) {
    ADD_FAILURE() << label << problem << "\npattern: " << pattern << "\n"
                  << result.json();
  }
}

void expect_slots(const Translation &result, const string &slots) {
  const spirv2wgsl_reflection &reflection = result.reflection();
  string found;
  for (size_t i = 0; i < reflection.binding_count; i++) {
    const spirv2wgsl_binding &binding = reflection.bindings[i];
    found.append(slot_text(binding.slot)).append("=");
    found.append(binding.name).append(" ");
  }
  expect_contains("[" + found + "]", "[" + slots + "]");
}

// One fact of each diagnostic, with spaces in between.
string each_diagnostic(
    const Translation &result,
    const std::function<string(const spirv2wgsl_diagnostic &)> &fact) {
  string all;
  for (size_t i = 0; spirv2wgsl_result_diagnostic(result.result(), i); i++) {
    string one = fact(*spirv2wgsl_result_diagnostic(result.result(), i));
    all += (all.empty() || one.empty() ? "" : " ") + one;
  }
  return all;
}

string fix_of(const spirv2wgsl_diagnostic &diagnostic) {
  string all;
  for (size_t i = 0; i < diagnostic.fix_count; i++) {
    all += string(i ? " " : "") + diagnostic.fix[i];
  }
  return all;
}

void expect(const Translation &result, string text) {
  string rest = text, label = take_label(rest);
  if (label == "invalid-input" || label == "impossible" ||
      label == "needs-option" || label == "over-limit") {
    expect_refusal(result, label, rest);
  } else if (label == "unmatched-option" || label == "frozen-constant" ||
             label == "beyond-defaults") {
    EXPECT_EQ(result.error(), "");
    expect_contains(each_diagnostic(result,
                                    [&](const auto &each) {
                                      return each.code == label ? each.message
                                                                : "";
                                    }),
                    rest);
  } else if (label == "codes") {
    EXPECT_EQ(
        each_diagnostic(result, [](const auto &each) { return each.code; }),
        rest);
  } else if (label == "fix" || label == "guess") {
    EXPECT_EQ(each_diagnostic(result, fix_of), rest);
    EXPECT_EQ(each_diagnostic(
                  result,
                  [](const auto &each) { return each.is_guess ? "guess" : ""; })
                  .empty(),
              label == "fix");
  } else if (take_prefix(label, "stage ")) {
    expect(result.stage(std::stoul(label)), rest);
  } else if (label == "json" || label == "main" ||
             label.rfind("entry ", 0) == 0 ||
             (label.rfind("struct ", 0) == 0 && label.find('{') == npos)) {
    expect_json(result, label, rest);
  } else if (label == "slots") {
    expect_slots(result, rest);
  } else if (label == "ast") {
    expect_contains(result.ast(), rest);
  } else if (label == "once") {
    EXPECT_EQ(count_of(result.wgsl(), rest), 1U) << rest << "\n"
                                                 << result.wgsl();
  } else if (take_prefix(text, "!")) {
    expect_lacks(result.wgsl(), text);
  } else {
    expect_contains(result.wgsl(), text);
  }
}

// An earlier run may have left files of tests that are gone.
void prepare_folder(const char *folder) {
  std::filesystem::create_directories(folder);
  for (const auto &entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".wgsl") {
      std::filesystem::remove(entry.path());
    }
  }
}

void keep_for_dawn(const string &wgsl) {
  static unsigned count = 0;
  const char *folder = std::getenv("SPIRV2WGSL_KEEP_WGSL");
  if (folder) {
    if (!count) {
      prepare_folder(folder);
    }
    const testing::TestInfo *test =
        testing::UnitTest::GetInstance()->current_test_info();
    std::ofstream file(string(folder) + "/" + test->test_suite_name() + "." +
                       test->name() + "." + std::to_string(count++) + ".wgsl");
    EXPECT_TRUE(file << wgsl << std::flush) << "cannot write to " << folder;
  }
}

void check_outputs(const Translation &result) {
  const spirv2wgsl_reflection &reflection = result.reflection();
  string wgsl = result.wgsl();
  expect_json(result, "json", pattern_of(reflection));
  for (size_t i = 0; i < reflection.entry_point_count; i++) {
    const spirv2wgsl_entry_point &entry = reflection.entry_points[i];
    expect_contains(wgsl, string("fn ") + entry.name + "(");
    for (size_t j = 0; j < entry.binding_count; j++) {
      const spirv2wgsl_binding &binding = entry.bindings[j];
      string space = binding.buffer_type ? binding.buffer_type : "";
      space = space == "storage" ? "storage, read_write"
                                 : replaced(space, "read-only-", "");
      expect_contains(
          replaced(squeeze(wgsl), "<storage,read>", "<storage>"),
          "@group(" + replaced(slot_text(binding.slot), ":", ") @binding(") +
              ") var" + (space.empty() ? " " : "<" + space + ">") +
              binding.name + ":");
    }
  }
  keep_for_dawn(wgsl);
}

Translation run(const std::vector<Words> &inputs, const string &options) {
  Translation result = inputs.size() == 1 ? translate(inputs[0], options)
                                          : link_stages(inputs, options);
  if (spirv2wgsl_result_stage(result.result(), 0)) {
    for (size_t i = 0; i < inputs.size(); i++) {
      check_outputs(result.stage(i));
    }
  } else if (result.ok()) {
    check_outputs(result);
  }
  return result;
}

class Row : public testing::Test {
public:
  explicit Row(std::function<void()> body) : body(std::move(body)) {}
  void TestBody() override { body(); }

private:
  std::function<void()> body;
};

} // namespace

string fill(const string &frame, const string &source) {
  size_t split = source.find("@@");
  return replaced(replaced(frame, "DECLARATIONS",
                           split == npos ? "" : source.substr(0, split)),
                  "BODY", source.substr(split == npos ? 0 : split + 2));
}

std::vector<Words> build_files(const string &files) {
  const string marker = "#file ";
  std::vector<Words> inputs;
  for (size_t at = files.find(marker); at != npos;) {
    size_t name = at + marker.size(), text = files.find_first_of(" \n", name);
    at = files.find(marker, text);
    string file = files.substr(name, text - name),
           source = files.substr(text, at == npos ? at : at - text);
    if (file.find(".spvasm") != npos) {
      inputs.push_back(assemble(source));
    } else {
      inputs.push_back(compile(
          file, file.find(".hlsl") != npos ? source : with_extensions(source)));
    }
  }
  return inputs;
}

void check(const string &files, const string &options,
           const std::vector<string> &expectations) {
  ASSERT_FALSE(expectations.empty());
  std::vector<Words> inputs = build_files(files);
  ASSERT_FALSE(inputs.empty()) << files;
  Translation result = run(inputs, options);
  for (const string &expectation : expectations) {
    expect(result, expectation);
  }
  if (result.ok()) {
    EXPECT_EQ(run(inputs, options + " --minify").error(), "");
  } else if (result.status() == SPIRV2WGSL_NEEDS_OPTION &&
             result.diagnostic().fix_count) {
    EXPECT_EQ(
        run(inputs, options + " " + each_diagnostic(result, fix_of)).error(),
        "");
  }
}

bool add_test(const char *suite, const string &name,
              const std::function<void()> &body) noexcept {
  return testing::RegisterTest(
      suite, name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
      [body]() -> testing::Test * { return new (std::nothrow) Row(body); });
}

bool add_cases(const char *suite, const char *frame, const Case *cases,
               size_t count) noexcept {
  for (const Case *row = cases; row < cases + count; row++) {
    add_test(suite, row->name, [frame, row] {
      std::vector<string> expectations;
      for (const char *expectation : row->expectations) {
        if (expectation) {
          expectations.emplace_back(expectation);
        }
      }
      check(fill(frame, row->source), row->options, expectations);
    });
  }
  return true;
}
