// Spells the reflection's C structs as docs/reflection.md says the JSON does.
#include <cstdio>

#include "test/unit/json.h"
#include "test/unit/support.h"

namespace {

using std::string;
using std::to_string;

string quote(const char *text) {
  return text ? '"' + replaced(replaced(text, "\\", "\\\\"), "\"", "\\\"") + '"'
              : "null";
}

// An object with exactly the keys that apply.
class Object {
public:
  Object &raw(const char *key, const string &value, bool applies = true) {
    if (applies) {
      members += (members.empty() ? "" : ", ") + (key + (": " + value));
    }
    return *this;
  }
  Object &text(const char *key, const char *value) {
    return raw(key, quote(value), value);
  }
  Object &number(const char *key, int64_t value, bool applies = true) {
    return raw(key, to_string(value), applies && value >= 0);
  }
  string end() const { return "only{" + members + "}"; }

private:
  string members;
};

template <typename Item, typename Spell>
string list(const Item *items, size_t count, Spell spell) {
  string text;
  for (size_t i = 0; i < count; i++) {
    text += (i ? ", " : "") + spell(items[i]);
  }
  return "[" + text + "]";
}

string decimal(uint32_t number) { return to_string(number); }

Object slot(spirv2wgsl_slot place) {
  return Object().number("group", place.group).number("binding", place.binding);
}

string varying(const spirv2wgsl_varying &each) {
  return Object()
      .text("name", each.name)
      .text("type", each.type)
      .text("builtin", each.builtin)
      .number("location", each.location, !each.builtin)
      .number("blendSource", each.blend_source)
      .text("interpolation", each.interpolation)
      .text("sampling", each.sampling)
      .end();
}

Object layout(const spirv2wgsl_layout &each) {
  return Object()
      .text("type", each.type)
      .number("size", each.size)
      .text("scalar", each.scalar)
      .number("rows", each.rows, each.scalar)
      .number("columns", each.columns, each.scalar)
      .number("matrixStride", each.matrix_stride, each.matrix_order)
      .text("matrixOrder", each.matrix_order)
      .number("arrayLength", each.array_length, each.element)
      .number("arrayStride", each.array_stride, each.element)
      .raw("element", each.element ? layout(*each.element).end() : "",
           each.element)
      .text("struct", each.struct_name);
}

string member(const spirv2wgsl_member &each) {
  return layout(each.layout)
      .text("name", each.name)
      .number("offset", each.offset)
      .end();
}

string structure(const spirv2wgsl_struct &each) {
  return Object()
      .text("name", each.name)
      .number("size", each.size)
      .raw("members", list(each.members, each.member_count, member))
      .end();
}

string alias(const spirv2wgsl_alias &each) {
  return Object()
      .text("name", each.name)
      .raw("contents", layout(*each.contents).end())
      .end();
}

string entry(const spirv2wgsl_binding &each) {
  Object buffer, sampler, texture, storage, source;
  buffer.text("type", each.buffer_type)
      .number("minBindingSize", each.min_binding_size);
  sampler.text("type", each.sampler_type);
  texture.text("sampleType", each.sample_type)
      .text("viewDimension", each.view_dimension)
      .raw("multisampled", each.multisampled ? "true" : "false");
  storage.text("access", each.access)
      .text("format", each.format)
      .text("viewDimension", each.view_dimension);
  source.text("role", each.role)
      .number("set", each.source_set)
      .number("binding", each.source_binding)
      .number("element", each.source_element)
      .text("format", each.source_format);
  return Object()
      .number("binding", each.slot.binding)
      .number("visibility", each.visibility)
      .text("name", each.name)
      .raw("buffer", buffer.end(), each.buffer_type)
      .raw("sampler", sampler.end(), each.sampler_type)
      .raw("texture", texture.end(), each.sample_type)
      .raw("storageTexture", storage.end(), each.access)
      .raw("source", source.end())
      .raw("contents", each.contents ? layout(*each.contents).end() : "",
           each.contents)
      .raw("aliases", list(each.aliases, each.alias_count, alias),
           each.alias_count)
      .text("texelFormat", each.access ? nullptr : each.format)
      .text("channelKind", each.channel_kind)
      .text("requiredFeature", each.required_feature)
      .end();
}

string groups(const spirv2wgsl_binding *bindings, size_t count) {
  string text;
  for (size_t first = 0, end = 0; first < count; first = end) {
    uint32_t group = bindings[first].slot.group;
    while (end < count && bindings[end].slot.group == group) {
      end++;
    }
    text += (first ? ", " : "") +
            Object()
                .number("group", group)
                .raw("entries", list(bindings + first, end - first, entry))
                .end();
  }
  return "[" + text + "]";
}

string formulas(const spirv2wgsl_formula *items, size_t count) {
  Object all;
  for (size_t i = 0; i < count; i++) {
    all.raw(items[i].name, items[i].json);
  }
  return all.end();
}

string entry_point(const spirv2wgsl_entry_point &each, bool has_own_layout) {
  bool computes = string(each.stage) == "compute";
  auto used = [](const spirv2wgsl_binding &binding) {
    return slot(binding.slot).end();
  };
  auto pair = [](const spirv2wgsl_sampler_texture_pair &both) {
    return Object()
        .raw("sampler", slot(both.sampler).end())
        .raw("texture", slot(both.texture).end())
        .end();
  };
  auto query = [](const spirv2wgsl_texture_query &asked) {
    return slot(asked.texture).text("query", asked.query).end();
  };
  return Object()
      .text("name", each.name)
      .text("sourceName", each.source_name)
      .text("stage", each.stage)
      .raw("workgroupSize", list(each.workgroup_size, 3, decimal), computes)
      .raw("workgroupSizeOverrides",
           list(each.workgroup_size_overrides, 3, quote), computes)
      .number("workgroupStorageSize", each.workgroup_storage_size, computes)
      .number("subgroupSize", each.subgroup_size, each.subgroup_size)
      .raw("limitFormulas",
           formulas(each.limit_formulas, each.limit_formula_count),
           each.limit_formula_count)
      .raw("inputs", list(each.inputs, each.input_count, varying))
      .raw("outputs", list(each.outputs, each.output_count, varying))
      .raw("overrides", list(each.override_ids, each.override_count, decimal))
      .raw("bindings", list(each.bindings, each.binding_count, used))
      .raw("samplerTexturePairs", list(each.sampler_texture_pairs,
                                       each.sampler_texture_pair_count, pair))
      .raw("textureQueries",
           list(each.texture_queries, each.texture_query_count, query))
      .raw("bindGroups", groups(each.bindings, each.binding_count),
           has_own_layout)
      .end();
}

string constants(const spirv2wgsl_constant *items, size_t count,
                 const char *key) {
  return list(items, count, [key](const spirv2wgsl_constant &each) {
    char number[32];
    (void)std::snprintf(number, sizeof number, "%.17g", each.value);
    const char *truth = each.value != 0 ? "true" : "false";
    const char *value = string(each.type) == "bool" ? truth : number;
    return Object()
        .number("id", each.id)
        .text("name", each.name)
        .text("type", each.type)
        .raw(key, each.has_value ? value : "null")
        .number("sourceId", each.source_id, each.source_id != each.id)
        .text("word", each.word)
        .text("defaultStandsFor", each.stands_for)
        .end();
  });
}

string renaming(const spirv2wgsl_rename &each) {
  return Object()
      .text("kind", each.kind)
      .text("from", each.from)
      .text("to", each.to)
      .end();
}

} // namespace

string pattern_of(const spirv2wgsl_reflection &all) {
  Object limits;
  for (size_t i = 0; i < all.required_limit_count; i++) {
    limits.number(all.required_limits[i].name, all.required_limits[i].value);
  }
  auto stage = [&all](const spirv2wgsl_entry_point &each) {
    return entry_point(each, all.layouts_conflict);
  };
  return Object()
      .number("version", 1)
      .raw("entryPoints", list(all.entry_points, all.entry_point_count, stage))
      .raw("bindGroups", groups(all.bindings, all.binding_count))
      .raw("points",
           Object()
               .text("topology", "triangle-strip")
               .number("vertexCount", 4)
               .text("stepMode", "instance")
               .end(),
           all.draws_points_as_quads)
      .number("immediateSize", all.immediate_size)
      .raw("overrides", constants(all.overrides, all.override_count, "default"))
      .raw("derivedOverrides",
           formulas(all.derived_overrides, all.derived_override_count),
           all.derived_override_count)
      .raw("frozenConstants",
           constants(all.frozen_constants, all.frozen_constant_count, "value"))
      .raw("structs", list(all.structs, all.struct_count, structure))
      .raw("requiredFeatures",
           list(all.required_features, all.required_feature_count, quote))
      .raw("requiredLimits", limits.end())
      .raw("requiredLanguageFeatures",
           list(all.required_language_features,
                all.required_language_feature_count, quote))
      .raw("renames", list(all.renames, all.rename_count, renaming))
      .raw("approximations",
           list(all.approximations, all.approximation_count, quote))
      .end();
}
