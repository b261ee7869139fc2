// The reflection as JSON, from the public structs alone.
#include "writer/write.h"

typedef struct Json {
  Text *text;
  uint32_t depth;
  uint32_t one_line_from; // the depth from which nothing breaks, or 0
  bool is_first;
} Json;

// Strings hold no control characters.
static void add_string(Json *json, const char *string) {
  text_char(json->text, '"');
  for (; *string; string++) {
    if (*string == '"' || *string == '\\') {
      text_char(json->text, '\\');
    }
    text_char(json->text, *string);
  }
  text_char(json->text, '"');
}

// Starts a member of an object, or, without a key, an element of an array.
static void begin_item(Json *json, const char *key) {
  if (!json->is_first) {
    text_add(json->text, json->one_line_from ? ", " : ",");
  }
  if (!json->one_line_from && json->depth) {
    text_char(json->text, '\n');
    text_indent(json->text, json->depth);
  }
  json->is_first = false;
  if (key) {
    add_string(json, key);
    text_add(json->text, ": ");
  }
}

static void open_item(Json *json, const char *key, char bracket,
                      bool one_line) {
  begin_item(json, key);
  text_char(json->text, bracket);
  json->depth++;
  json->one_line_from =
      one_line && !json->one_line_from ? json->depth : json->one_line_from;
  json->is_first = true;
}

static void close_item(Json *json, char bracket) {
  if (!json->one_line_from && !json->is_first) {
    text_char(json->text, '\n');
    text_indent(json->text, json->depth - 1);
  }
  json->one_line_from =
      json->one_line_from == json->depth ? 0 : json->one_line_from;
  json->depth--;
  json->is_first = false;
  text_char(json->text, bracket);
}

// Leaves out a NULL.
static void put_string(Json *json, const char *key, const char *value) {
  if (value) {
    begin_item(json, key);
    add_string(json, value);
  }
}

// Leaves out a negative number.
static void put_number(Json *json, const char *key, int64_t value) {
  if (value >= 0) {
    begin_item(json, key);
    text_signed(json->text, value);
  }
}

static void put_word(Json *json, const char *key, const char *word) {
  begin_item(json, key);
  text_add(json->text, word);
}

static void put_strings(Json *json, const char *key, const char *const *strings,
                        size_t count) {
  open_item(json, key, '[', true);
  for (size_t i = 0; i < count; i++) {
    if (strings[i]) {
      put_string(json, NULL, strings[i]);
    } else {
      put_word(json, NULL, "null");
    }
  }
  close_item(json, ']');
}

static void put_numbers(Json *json, const char *key, const uint32_t *numbers,
                        size_t count) {
  open_item(json, key, '[', true);
  for (size_t i = 0; i < count; i++) {
    put_number(json, NULL, numbers[i]);
  }
  close_item(json, ']');
}

// Writes an array of objects, whose members `put` writes.
typedef void Put(Json *json, const void *item);

static void put_objects(Json *json, const char *key, const void *items,
                        size_t count, size_t size, Put *put, bool one_line) {
  open_item(json, key, '[', false);
  for (size_t i = 0; i < count; i++) {
    open_item(json, NULL, '{', one_line);
    put(json, (const char *)items + i * size);
    close_item(json, '}');
  }
  close_item(json, ']');
}

#define PUT_ROWS(json, key, items, count, put)                                 \
  put_objects(json, key, items, count, sizeof *(items), put, true)

static void put_object(Json *json, const char *key, const void *item,
                       Put *put) {
  open_item(json, key, '{', true);
  put(json, item);
  close_item(json, '}');
}

// Also takes what starts with a slot.
static void put_slot(Json *json, const void *item) {
  const spirv2wgsl_slot *slot = item;
  put_number(json, "group", slot->group);
  put_number(json, "binding", slot->binding);
}

static void put_varying(Json *json, const void *item) {
  const spirv2wgsl_varying *varying = item;
  put_string(json, "name", varying->name);
  put_string(json, "builtin", varying->builtin);
  put_number(json, "location",
             varying->builtin ? -1 : (int64_t)varying->location);
  put_number(json, "blendSource", varying->blend_source);
  put_string(json, "type", varying->type);
  put_string(json, "interpolation", varying->interpolation);
  put_string(json, "sampling", varying->sampling);
}

static void put_pair(Json *json, const void *item) {
  const spirv2wgsl_sampler_texture_pair *pair = item;
  put_object(json, "sampler", &pair->sampler, put_slot);
  put_object(json, "texture", &pair->texture, put_slot);
}

static void put_query(Json *json, const void *item) {
  put_slot(json, item);
  put_string(json, "query", ((const spirv2wgsl_texture_query *)item)->query);
}

static void put_layout(Json *json, const void *item) {
  const spirv2wgsl_layout *layout = item;
  put_string(json, "type", layout->type);
  put_number(json, "size", layout->size);
  put_string(json, "struct", layout->struct_name);
  if (layout->scalar) {
    put_string(json, "scalar", layout->scalar);
    put_number(json, "rows", layout->rows);
    put_number(json, "columns", layout->columns);
  }
  if (layout->matrix_order) {
    put_number(json, "matrixStride", layout->matrix_stride);
    put_string(json, "matrixOrder", layout->matrix_order);
  }
  if (layout->element) {
    put_number(json, "arrayLength", layout->array_length);
    put_number(json, "arrayStride", layout->array_stride);
    put_object(json, "element", layout->element, put_layout);
  }
}

static void put_resource(Json *json, const void *item) {
  const spirv2wgsl_binding *binding = item;
  put_string(json, "type",
             binding->buffer_type ? binding->buffer_type
                                  : binding->sampler_type);
  put_number(json, "minBindingSize",
             binding->buffer_type ? (int64_t)binding->min_binding_size : -1);
  if (binding->has_dynamic_offset) {
    put_word(json, "hasDynamicOffset", "true");
  }
  put_string(json, "sampleType", binding->sample_type);
  put_string(json, "access", binding->access);
  put_string(json, "format", binding->access ? binding->format : NULL);
  put_string(json, "viewDimension", binding->view_dimension);
  if (binding->sample_type) {
    put_word(json, "multisampled", binding->multisampled ? "true" : "false");
  }
}

static void put_source(Json *json, const void *item) {
  const spirv2wgsl_binding *binding = item;
  put_number(json, "set", binding->source_set);
  put_number(json, "binding", binding->source_binding);
  put_number(json, "element", binding->source_element);
  put_string(json, "role", binding->role);
  put_string(json, "format", binding->source_format);
}

static void put_alias(Json *json, const void *item) {
  const spirv2wgsl_alias *alias = item;
  put_string(json, "name", alias->name);
  put_object(json, "contents", alias->contents, put_layout);
}

static void put_entry(Json *json, const void *item) {
  const spirv2wgsl_binding *binding = item;
  const char *kind = binding->access ? "storageTexture" : "texture";
  kind = binding->sampler_type ? "sampler" : kind;
  put_number(json, "binding", binding->slot.binding);
  put_number(json, "visibility", binding->visibility);
  put_object(json, binding->buffer_type ? "buffer" : kind, binding,
             put_resource);
  put_string(json, "name", binding->name);
  put_object(json, "source", binding, put_source);
  if (binding->contents) {
    put_object(json, "contents", binding->contents, put_layout);
  }
  if (binding->alias_count) {
    PUT_ROWS(json, "aliases", binding->aliases, binding->alias_count,
             put_alias);
  }
  put_string(json, "texelFormat",
             binding->buffer_type ? binding->format : NULL);
  put_string(json, "channelKind", binding->channel_kind);
  put_string(json, "requiredFeature", binding->required_feature);
}

static void put_bind_groups(Json *json, const spirv2wgsl_binding *bindings,
                            size_t count, const spirv2wgsl_group *layouts) {
  open_item(json, "bindGroups", '[', false);
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count &&
           bindings[end].slot.group == bindings[first].slot.group) {
      end++;
    }
    open_item(json, NULL, '{', false);
    put_number(json, "group", bindings[first].slot.group);
    if (layouts) {
      put_string(json, "layout", layouts->layout);
      put_numbers(json, "sets", layouts->sets, layouts->set_count);
      layouts++;
    }
    put_objects(json, "entries", bindings + first, end - first,
                sizeof *bindings, put_entry, false);
    close_item(json, '}');
  }
  close_item(json, ']');
}

static void put_formulas(Json *json, const char *key,
                         const spirv2wgsl_formula *formulas, size_t count) {
  if (count) {
    open_item(json, key, '{', false);
    for (size_t i = 0; i < count; i++) {
      put_word(json, formulas[i].name, formulas[i].json);
    }
    close_item(json, '}');
  }
}

static void put_entry_point(Json *json, const spirv2wgsl_entry_point *entry,
                            bool has_own_layout) {
  open_item(json, NULL, '{', false);
  put_string(json, "name", entry->name);
  put_string(json, "sourceName", entry->source_name);
  put_string(json, "stage", entry->stage);
  if (strcmp(entry->stage, stage_names[STAGE_COMPUTE]) == 0) {
    put_numbers(json, "workgroupSize", entry->workgroup_size, 3);
    put_strings(json, "workgroupSizeOverrides", entry->workgroup_size_overrides,
                3);
    put_number(json, "workgroupStorageSize", entry->workgroup_storage_size);
    put_number(json, "subgroupSize",
               entry->subgroup_size ? (int64_t)entry->subgroup_size : -1);
    put_formulas(json, "limitFormulas", entry->limit_formulas,
                 entry->limit_formula_count);
  }
  PUT_ROWS(json, "inputs", entry->inputs, entry->input_count, put_varying);
  PUT_ROWS(json, "outputs", entry->outputs, entry->output_count, put_varying);
  put_numbers(json, "overrides", entry->override_ids, entry->override_count);
  PUT_ROWS(json, "bindings", entry->bindings, entry->binding_count, put_slot);
  PUT_ROWS(json, "samplerTexturePairs", entry->sampler_texture_pairs,
           entry->sampler_texture_pair_count, put_pair);
  PUT_ROWS(json, "textureQueries", entry->texture_queries,
           entry->texture_query_count, put_query);
  if (has_own_layout) {
    put_bind_groups(json, entry->bindings, entry->binding_count, NULL);
  }
  close_item(json, '}');
}

static void put_constant(Json *json, const spirv2wgsl_constant *constant,
                         const char *key) {
  put_number(json, "id", constant->id);
  put_string(json, "name", constant->name);
  put_string(json, "type", constant->type);
  begin_item(json, key);
  if (!constant->has_value) {
    text_add(json->text, "null");
  } else if (constant->type[0] == 'b') {
    text_add(json->text, constant->value != 0 ? "true" : "false");
  } else if (constant->type[0] == 'f') {
    text_float(json->text, (float)constant->value, false);
  } else if (constant->value < 0) {
    text_signed(json->text, (int64_t)constant->value);
  } else {
    text_unsigned(json->text, constant->value < 0x1p64
                                  ? (uint64_t)constant->value
                                  : UINT64_MAX);
  }
}

static void put_override(Json *json, const void *item) {
  const spirv2wgsl_constant *constant = item;
  put_constant(json, constant, "default");
  put_number(
      json, "sourceId",
      constant->source_id == constant->id ? -1 : (int64_t)constant->source_id);
  put_string(json, "word", constant->word);
  put_string(json, "defaultStandsFor", constant->stands_for);
}

static void put_frozen(Json *json, const void *item) {
  put_constant(json, item, "value");
}

static void put_member(Json *json, const void *item) {
  const spirv2wgsl_member *member = item;
  put_string(json, "name", member->name);
  put_number(json, "offset", member->offset);
  put_layout(json, &member->layout);
}

static void put_struct(Json *json, const void *item) {
  const spirv2wgsl_struct *structure = item;
  put_string(json, "name", structure->name);
  put_number(json, "size", structure->size);
  PUT_ROWS(json, "members", structure->members, structure->member_count,
           put_member);
}

static void put_rename(Json *json, const void *item) {
  const spirv2wgsl_rename *rename = item;
  put_string(json, "kind", rename->kind);
  put_string(json, "from", rename->from);
  put_string(json, "to", rename->to);
}

void write_reflection(const spirv2wgsl_reflection *reflection, Text *text) {
  Json *json = &(Json){.text = text, .is_first = true};
  open_item(json, NULL, '{', false);
  put_number(json, "version", 1);
  open_item(json, "entryPoints", '[', false);
  for (size_t i = 0; i < reflection->entry_point_count; i++) {
    put_entry_point(json, &reflection->entry_points[i],
                    reflection->layouts_conflict);
  }
  close_item(json, ']');
  put_bind_groups(json, reflection->bindings, reflection->binding_count,
                  reflection->groups);
  if (reflection->draws_points_as_quads) {
    open_item(json, "points", '{', true);
    put_string(json, "topology", "triangle-strip");
    put_number(json, "vertexCount", 4);
    put_string(json, "stepMode", "instance");
    close_item(json, '}');
  }
  put_number(json, "immediateSize", reflection->immediate_size);
  PUT_ROWS(json, "overrides", reflection->overrides, reflection->override_count,
           put_override);
  put_formulas(json, "derivedOverrides", reflection->derived_overrides,
               reflection->derived_override_count);
  PUT_ROWS(json, "frozenConstants", reflection->frozen_constants,
           reflection->frozen_constant_count, put_frozen);
  put_objects(json, "structs", reflection->structs, reflection->struct_count,
              sizeof *reflection->structs, put_struct, false);
  put_strings(json, "requiredFeatures", reflection->required_features,
              reflection->required_feature_count);
  open_item(json, "requiredLimits", '{', false);
  for (size_t i = 0; i < reflection->required_limit_count; i++) {
    put_number(json, reflection->required_limits[i].name,
               reflection->required_limits[i].value);
  }
  close_item(json, '}');
  put_strings(json, "requiredLanguageFeatures",
              reflection->required_language_features,
              reflection->required_language_feature_count);
  PUT_ROWS(json, "renames", reflection->renames, reflection->rename_count,
           put_rename);
  put_strings(json, "approximations", reflection->approximations,
              reflection->approximation_count);
  close_item(json, '}');
  text_char(text, '\n');
}
