// The one option table, for C, the command line and JavaScript.
#include "api/options.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/passes.h"
#include "sem/formats.h"
#include "util/context.h"

const Options default_options = {.emit = EMIT_WGSL,
                                 .sampler_offset = 500,
                                 .push_constants = {0, 999},
                                 .draw_parameters = {0, 998}};

// Reads an option's value into a copy of the options. Any mistake sets
// `is_wrong`.
typedef struct Parser {
  Options *options;
  const char *option, *at;
  bool is_wrong, is_out_of_memory;
} Parser;

static bool accept(Parser *parser, const char *text) {
  size_t length = strlen(text);
  bool found = strncmp(parser->at, text, length) == 0;
  parser->at += found ? length : 0;
  return found;
}

static void expect(Parser *parser, const char *text) {
  parser->is_wrong |= !accept(parser, text);
}

static bool at_digit(const Parser *parser) {
  return *parser->at >= '0' && *parser->at <= '9';
}

static uint32_t parse_number(Parser *parser) {
  uint64_t number = 0;
  parser->is_wrong |= !at_digit(parser);
  for (; at_digit(parser) && !parser->is_wrong; parser->at++) {
    number = number * 10 + (uint64_t)(*parser->at - '0');
    parser->is_wrong = number >= UINT32_MAX;
  }
  return (uint32_t)number;
}

static Slot parse_slot(Parser *parser, const char *separator) {
  uint32_t group = parse_number(parser);
  expect(parser, separator);
  return (Slot){group, parse_number(parser)};
}

static uint32_t parse_word(Parser *parser, const char *words) {
  uint32_t length = (uint32_t)strcspn(parser->at, ",:="),
           index = word_index(words, parser->at, length);
  parser->at += length;
  parser->is_wrong |= index == NO_INDEX;
  return index == NO_INDEX ? 0 : index;
}

static uint32_t parse_bits(Parser *parser, const char *words) {
  uint32_t bits = 0;
  do {
    bits |= 1U << parse_word(parser, words);
  } while (accept(parser, ","));
  return bits;
}

// Takes the next `name_length` characters as its name. It is spelled as the
// next `value_length`.
static Setting *add_setting(Parser *parser, SettingKind kind,
                            size_t name_length, size_t value_length) {
  size_t spelling_size = strlen(parser->option) + value_length + sizeof "-- ";
  Setting *earlier = parser->options->settings,
          *setting =
              calloc(1, sizeof *setting + name_length + 1 + spelling_size);
  if (!setting) {
    parser->is_out_of_memory = parser->is_wrong = true;
    return NULL;
  }
  char *spelling = setting->name + name_length + 1;
  *setting = (Setting){.next = earlier,
                       .index = earlier ? earlier->index + 1 : 0,
                       .kind = kind,
                       .spelling = spelling,
                       .element = NO_INDEX,
                       .role = NO_INDEX};
  memcpy(setting->name, parser->at, name_length);
  (void)snprintf(spelling, spelling_size, "--%s %s", parser->option,
                 parser->at);
  parser->at += name_length;
  return parser->options->settings = setting;
}

// A setting for SET:BINDING, or for a name that ends at one of `ends`.
static Setting *add_resource_setting(Parser *parser, SettingKind kind,
                                     const char *ends) {
  bool has_slot = at_digit(parser);
  Setting *setting =
      add_setting(parser, kind, has_slot ? 0 : strcspn(parser->at, ends),
                  strlen(parser->at));
  if (setting) {
    setting->from = has_slot ? parse_slot(parser, ":") : setting->from;
    parser->is_wrong |= !has_slot && !setting->name[0];
  }
  return setting;
}

#define EMIT_NAMES "wgsl reflection ast source-map"

static void parse_emit(Parser *parser) {
  parser->options->emit = parse_bits(parser, EMIT_NAMES);
}

static void parse_allow(Parser *parser) {
  parser->options->allowed |= parse_bits(parser, APPROXIMATION_NAMES);
}

static void parse_format(Parser *parser) { expect(parser, "wgsl"); }

static void parse_entry_point(Parser *parser) {
  parser->is_wrong = !*parser->at;
  add_setting(parser, SETTING_ENTRY_POINT, strlen(parser->at),
              strlen(parser->at));
}

// strtod reads the locale's decimal point, so it gets digits and an exponent.
static void parse_decimal(Parser *parser, Setting *setting) {
  char digits[96];
  size_t count = 0;
  int64_t exponent = 0;
  bool has_point = false;
  for (; count < 64 && (at_digit(parser) || (*parser->at == '.' && !has_point));
       parser->at++) {
    has_point |= *parser->at == '.';
    if (at_digit(parser)) {
      uint64_t digit = (uint64_t)(*parser->at - '0');
      setting->is_integer &=
          !has_point && setting->magnitude <= (UINT64_MAX - digit) / 10;
      setting->magnitude = setting->magnitude * 10 + digit;
      digits[count++] = *parser->at;
      exponent -= has_point;
    }
  }
  parser->is_wrong |= !count;
  if (accept(parser, "e") || accept(parser, "E")) {
    int64_t sign = !accept(parser, "+") && accept(parser, "-") ? -1 : 1;
    exponent += sign * parse_number(parser);
    setting->is_integer = false;
  }
  (void)snprintf(digits + count, sizeof digits - count, "e%lld",
                 (long long)exponent);
  setting->number = strtod(digits, NULL);
}

static void parse_constant(Parser *parser) {
  bool has_id = at_digit(parser);
  Setting *setting =
      add_setting(parser, SETTING_CONSTANT,
                  has_id ? 0 : strcspn(parser->at, "="), strlen(parser->at));
  if (!setting) {
    return;
  }
  setting->from.binding = has_id ? parse_number(parser) : 0;
  parser->is_wrong |= !has_id && !setting->name[0];
  expect(parser, "=");
  setting->is_integer = true;
  setting->is_negative = accept(parser, "-");
  if (accept(parser, "0x")) {
    size_t length = strspn(parser->at, "0123456789abcdefABCDEF");
    parser->is_wrong |= !length || length > 16;
    setting->magnitude = strtoull(parser->at, NULL, 16);
    setting->number = (double)setting->magnitude;
    parser->at += length;
  } else if (!setting->is_negative &&
             (*parser->at == 't' || *parser->at == 'f')) {
    setting->magnitude = parse_word(parser, "false true");
    setting->number = (double)setting->magnitude;
  } else {
    parse_decimal(parser, setting);
  }
  setting->number = setting->is_negative ? -setting->number : setting->number;
}

static uint32_t parse_texel_format(Parser *parser) {
  uint32_t format = FORMAT_COUNT - 1;
  while (format && strcmp(parser->at, texel_formats[format].name) != 0) {
    format--;
  }
  parser->is_wrong |= !format;
  parser->at += strlen(parser->at);
  return format;
}

static void parse_fact(Parser *parser, SettingKind kind) {
  Setting *setting = add_resource_setting(parser, kind, "=");
  if (!setting) {
    return;
  }
  expect(parser, "=");
  if (kind == SETTING_ARRAY_SIZE) {
    setting->value = parse_number(parser);
    parser->is_wrong |= !setting->value;
  } else {
    setting->value =
        kind == SETTING_TEXTURE
            ? parse_bits(parser,
                         "depth unfilterable 2d one-level buffer layers linear")
            : parse_texel_format(parser);
  }
}

static void parse_array_size(Parser *parser) {
  parse_fact(parser, SETTING_ARRAY_SIZE);
}
static void parse_storage_format(Parser *parser) {
  parse_fact(parser, SETTING_STORAGE_FORMAT);
}
static void parse_texture(Parser *parser) {
  parse_fact(parser, SETTING_TEXTURE);
}

static void parse_sampler_rule(Parser *parser) {
  static const SamplerRule rules[] = {SAMPLERS_ODD, SAMPLERS_EVEN,
                                      SAMPLERS_TINT};
  if (accept(parser, "+")) {
    parser->options->sampler_rule = SAMPLERS_OFFSET;
    parser->options->sampler_offset = parse_number(parser);
  } else {
    parser->options->sampler_rule = rules[parse_word(parser, "2n+1 2n tint")];
  }
}

// SET=GROUP, SET=GROUP:FIRST or SET.sampler=GROUP:BINDING.
static void parse_set_move(Parser *parser) {
  Setting *setting = add_setting(parser, SETTING_BIND, 0, strlen(parser->at));
  if (!setting) {
    return;
  }
  setting->from = (Slot){parse_number(parser), NO_INDEX};
  if (accept(parser, ".")) {
    setting->role = parse_word(parser, ROLE_NAMES);
    setting->element = EVERY_ELEMENT;
    parser->is_wrong |=
        !is_sampler_role(setting->role) || !strchr(parser->at, ':');
  }
  expect(parser, "=");
  setting->to.group = parse_number(parser);
  setting->to.binding = accept(parser, ":") ? parse_number(parser) : 0;
}

static void parse_bind(Parser *parser) {
  if (at_digit(parser) && parser->at[strspn(parser->at, "0123456789")] != ':') {
    parse_set_move(parser);
    return;
  }
  Setting *setting = add_resource_setting(parser, SETTING_BIND, "[.=");
  if (!setting) {
    return;
  }
  if (accept(parser, "[")) {
    setting->element =
        accept(parser, "*") ? EVERY_ELEMENT : parse_number(parser);
    expect(parser, "]");
  }
  setting->role =
      accept(parser, ".") ? parse_word(parser, ROLE_NAMES) : NO_INDEX;
  parser->is_wrong |=
      setting->element == EVERY_ELEMENT && !is_sampler_role(setting->role);
  expect(parser, "=");
  setting->to = parse_slot(parser, ":");
}

static void parse_sampler_mapping(Parser *parser) {
  do {
    size_t name = at_digit(parser) ? 0 : strcspn(parser->at, ": ");
    Setting *setting =
        add_setting(parser, SETTING_BIND, name, strcspn(parser->at, " "));
    if (setting) {
      setting->role = ROLE_SAMPLER;
      setting->from = name ? setting->from : parse_slot(parser, ",");
      expect(parser, ":");
      setting->to = parse_slot(parser, ",");
      parser->at += strspn(parser->at, " ");
    }
  } while (*parser->at && !parser->is_wrong);
}

static void parse_push_constants(Parser *parser) {
  if (!at_digit(parser)) {
    parser->options->push_space =
        parse_word(parser, "uniform storage immediate");
    if (parser->options->push_space == PUSH_IMMEDIATE || !accept(parser, ":")) {
      return;
    }
  }
  parser->options->push_constants = parse_slot(parser, ":");
}

static void parse_draw_parameters(Parser *parser) {
  parser->options->zero_draw_parameters = accept(parser, "zero");
  if (!parser->options->zero_draw_parameters) {
    parser->options->draw_parameters = parse_slot(parser, ":");
  }
}

static void parse_samples(Parser *parser) {
  parser->options->samples = parse_word(parser, "1 4") ? 4 : 1;
}

static void parse_device_addresses(Parser *parser) {
  parser->options->heap_count = parse_number(parser);
  parser->is_wrong |= parser->options->heap_count - 1 >= LIMIT_HEAPS;
}

static void parse_points(Parser *parser) {
  parser->options->draws_quads = parse_word(parser, "pixels quads");
}

static void parse_storage_access(Parser *parser) {
  parser->options->storage_access =
      parse_word(parser, "used declared read-write");
}

static void parse_target(Parser *parser) {
  parser->options->target = parse_word(parser, "core compatibility")
                                ? TARGET_COMPATIBILITY
                                : TARGET_CORE;
}

static bool accept_name(Parser *parser, const char *name) {
  return strcspn(parser->at, ",=") == strlen(name) && accept(parser, name);
}

static void imply_target(Options *options) {
  options->target =
      options->target == TARGET_ANY ? TARGET_CORE : options->target;
}

// Takes those that no shader needs too, so that a host can pass all it has.
static void parse_feature(Parser *parser) {
  imply_target(parser->options);
  do {
    uint32_t feature = 0;
    while (feature < FEATURE_COUNT &&
           !accept_name(parser, features[feature].name)) {
      feature++;
    }
    if (feature < FEATURE_COUNT) {
      parser->options->features |= 1U << feature;
    } else {
      parser->options->has_core_features |= !parse_word(
          parser,
          "core-features-and-limits depth-clip-control depth32float-stencil8 "
          "texture-compression-bc texture-compression-bc-sliced-3d "
          "texture-compression-etc2 texture-compression-astc "
          "texture-compression-astc-sliced-3d timestamp-query "
          "indirect-first-instance rg11b10ufloat-renderable float32-filterable "
          "float32-blendable texture-component-swizzle");
    }
  } while (accept(parser, ","));
}

static void parse_limit(Parser *parser) {
  imply_target(parser->options);
  uint32_t limit = 0;
  while (limit < DEVICE_LIMIT_COUNT &&
         !accept_name(parser, device_limits[limit].name)) {
    limit++;
  }
  if (limit == DEVICE_LIMIT_COUNT) {
    parse_word(
        parser,
        "maxTextureDimension1D maxTextureDimension2D maxTextureDimension3D "
        "maxTextureArrayLayers maxBindGroupsPlusVertexBuffers "
        "minUniformBufferOffsetAlignment minStorageBufferOffsetAlignment "
        "maxVertexBuffers maxVertexBufferArrayStride "
        "maxColorAttachmentBytesPerSample maxComputeWorkgroupsPerDimension");
  }
  expect(parser, "=");
  parser->is_wrong |= !at_digit(parser);
  uint64_t value = strtoull(parser->at, NULL, 10),
           most = limit == MAX_GROUPS ? LIMIT_GROUPS : UINT32_MAX;
  most = limit == MAX_BINDINGS ? LIMIT_BINDINGS : most;
  parser->at += strspn(parser->at, "0123456789");
  if (limit < DEVICE_LIMIT_COUNT) {
    parser->options->limits[limit] = (uint32_t)(value < most ? value : most);
  }
}

#define SUBGROUP_SIZES "1 4 8 16 32 64 128"

static void parse_subgroup_size(Parser *parser) {
  uint32_t index = parse_word(parser, SUBGROUP_SIZES);
  parser->options->subgroup_size = index ? 2U << index : 1;
}

static uint32_t parse_pass(Parser *parser) {
  size_t length = strcspn(parser->at, ",");
  uint32_t index = find_pass(parser->at, length);
  parser->at += length;
  parser->is_wrong |= index == NO_INDEX;
  return index == NO_INDEX ? 0 : index;
}

static void parse_dump_after(Parser *parser) {
  parser->options->dump_after = pass_at(parse_pass(parser))->name;
}

static void parse_skip_pass(Parser *parser) {
  do {
    uint32_t index = parse_pass(parser);
    parser->is_wrong |= pass_at(index)->kind != PASS_OPTIONAL;
    parser->options->skipped_passes |= (uint64_t)1 << index;
  } while (accept(parser, ","));
}

typedef struct Option {
  spirv2wgsl_option_info info;
  void (*parse)(Parser *parser); // NULL for a switch
  size_t flag;                   // a switch's offset in Options
  const char *complaint;
} Option;

#define SWITCH(name, field, help)                                              \
  {                                                                            \
    {name, NULL, help, NULL}, NULL, offsetof(Options, field),                  \
        "expected true or false"                                               \
  }

static const Option table[] = {
    {{"emit", "KINDS",
      "what to write: wgsl (default), reflection, ast, source-map", EMIT_NAMES},
     parse_emit,
     0,
     "expected wgsl, reflection, ast or source-map, or several with commas"},
    {{"entry-point", "NAME", "keep only this entry point", NULL},
     parse_entry_point,
     0,
     "expected a name"},
    SWITCH("flip-y", flip_y, "negate clip-space Y"),
    SWITCH("minify", minify, "shortest names, no spaces"),
    SWITCH("line-comments", line_comments, "note source positions in comments"),
    {{"allow", "NAME", "accept a named approximation", APPROXIMATION_NAMES},
     parse_allow,
     0,
     "expected one of: " APPROXIMATION_NAMES},
    {{"constant", "ID=VALUE", "freeze a specialization constant", NULL},
     parse_constant,
     0,
     "expected an id or name, '=', and a number, true or false"},
    {{"array-size", "SET:BINDING=N", "length of an unsized descriptor array",
      NULL},
     parse_array_size,
     0,
     "expected SET:BINDING=N or NAME=N, with N above 0"},
    {{"storage-format", "SET:BINDING=FORMAT",
      "format of a storage image or texel buffer", NULL},
     parse_storage_format,
     0,
     "expected SET:BINDING=FORMAT, with a WGSL texel format such as "
     "rgba8unorm"},
    {{"texture", "SET:BINDING=KIND",
      "depth, unfilterable, linear, 2d, one-level, buffer, layers", NULL},
     parse_texture,
     0,
     "expected SET:BINDING= and depth, unfilterable, linear, 2d, one-level, "
     "buffer or layers"},
    {{"samples", "N", "samples a pixel in the render targets", "1 4"},
     parse_samples,
     0,
     "expected 1 or 4"},
    {{"device-addresses", "N", "buffer device addresses point into N heaps",
      NULL},
     parse_device_addresses,
     0,
     "expected a number from 1 to 16"},
    {{"points", "HOW", "quads: a point is an instance of four vertices",
      "pixels quads"},
     parse_points,
     0,
     "expected pixels or quads"},
    {{"target", "DEVICE", "fit a default device: core or compatibility",
      "core compatibility"},
     parse_target,
     0,
     "expected core or compatibility"},
    {{"feature", "NAME", "a WebGPU feature that the target has", NULL},
     parse_feature,
     0,
     "expected the name of a WebGPU feature, such as shader-f16 or subgroups"},
    {{"limit", "NAME=N", "a WebGPU limit of the target", NULL},
     parse_limit,
     0,
     "expected the name of a WebGPU limit and its value, as in "
     "maxStorageBuffersPerShaderStage=10"},
    {{"subgroup-size", "N", "pin the subgroup size; 1 needs no feature",
      SUBGROUP_SIZES},
     parse_subgroup_size,
     0,
     "expected one of: " SUBGROUP_SIZES},
    SWITCH("padded-buffers", has_padded_buffers,
           "storage bindings are multiples of 16 bytes"),
    {{"storage-access", "RULE",
      "read_write buffers: used, declared, read-write",
      "used declared read-write"},
     parse_storage_access,
     0,
     "expected used, declared or read-write"},
    {{"sampler-bindings", "RULE",
      "where split samplers go: +N (+500), 2n+1, 2n, tint", NULL},
     parse_sampler_rule,
     0,
     "expected +N, 2n+1, 2n or tint"},
    {{"bind", "FROM=GROUP:BINDING",
      "move SET:BINDING[ELEMENT].ROLE, a name or a set", NULL},
     parse_bind,
     0,
     "expected SET:BINDING or a name, maybe [ELEMENT], maybe .ROLE, then "
     "=GROUP:BINDING; or SET=GROUP; the roles are: " ROLE_NAMES},
    {{"push-constants", "WHERE",
      "uniform, storage or immediate, and GROUP:BINDING", NULL},
     parse_push_constants,
     0,
     "expected uniform, storage, immediate, GROUP:BINDING, or both as in "
     "storage:1:0"},
    {{"draw-parameters", "WHERE",
      "GROUP:BINDING for BaseVertex and its kin, or zero", NULL},
     parse_draw_parameters,
     0,
     "expected GROUP:BINDING or zero"},
    SWITCH("split-stages", split_stages,
           "when linking, one module for each input"),
    SWITCH("no-optimize", skips_optimization, "skip every optional pass"),
    {{"skip-pass", "PASS", "skip one optional pass", NULL},
     parse_skip_pass,
     0,
     "expected a pass that --list-passes calls optional"},
    SWITCH("list-passes", lists_passes,
           "print the passes in order, and translate nothing"),
    {{"dump-after", "PASS", "print the tree after this pass, and stop", NULL},
     parse_dump_after,
     0,
     "expected a pass that --list-passes names"},
    SWITCH("verify", verifies, "check the tree after every pass"),
    {{"sampler-mapping", "MAP", "as Tint: move samplers, \"S,B:G,B ...\"",
      NULL},
     parse_sampler_mapping,
     0,
     "expected pairs such as 0,1:0,2, separated by spaces"},
    SWITCH("allow-non-uniform-derivatives", non_uniform_derivatives,
           "as Tint: always switch the check off"),
    {{"format", "FORMAT", "as Tint: only wgsl", "wgsl"},
     parse_format,
     0,
     "the only format is wgsl"},
};

const spirv2wgsl_option_info *spirv2wgsl_option_at(size_t index) {
  return index < COUNT_OF(table) ? &table[index].info : NULL;
}

spirv2wgsl_options *spirv2wgsl_options_create(void) {
  spirv2wgsl_options *options = malloc(sizeof *options);
  if (options) {
    options->parsed = default_options;
  }
  return options;
}

static void free_settings(Setting *setting, const Setting *end) {
  while (setting != end) {
    Setting *next = setting->next;
    free(setting);
    setting = next;
  }
}

void spirv2wgsl_options_free(spirv2wgsl_options *options) {
  if (options) {
    free_settings(options->parsed.settings, NULL);
    free(options);
  }
}

const char *spirv2wgsl_options_set(spirv2wgsl_options *options,
                                   const char *name, const char *value) {
  const Option *option = table;
  while (option < table + COUNT_OF(table) &&
         !(name && strcmp(option->info.name, name) == 0)) {
    option++;
  }
  if (!options || option == table + COUNT_OF(table)) {
    return options ? "there is no such option" : "out of memory";
  }
  Options changed = options->parsed;
  Parser parser = {
      .options = &changed, .option = name, .at = value ? value : ""};
  if (option->parse) {
    option->parse(&parser);
  } else {
    *(bool *)((char *)&changed + option->flag) =
        !value || parse_word(&parser, "false true");
  }
  if (parser.is_wrong || *parser.at) {
    free_settings(changed.settings, options->parsed.settings);
    return parser.is_out_of_memory ? "out of memory" : option->complaint;
  }
  options->parsed = changed;
  return NULL;
}

spirv2wgsl_outputs
spirv2wgsl_options_outputs(const spirv2wgsl_options *options) {
  const Options *parsed = parsed_options(options);
  uint32_t emit = emitted(parsed);
  return (spirv2wgsl_outputs){.wgsl = emit & EMIT_WGSL,
                              .reflection = emit & EMIT_REFLECTION,
                              .ast = emit & EMIT_AST,
                              .source_map = emit & EMIT_SOURCE_MAP,
                              .is_split = parsed->split_stages &&
                                          !parsed->dump_after &&
                                          !parsed->lists_passes,
                              .needs_input = !parsed->lists_passes,
                              .entry_point = wanted_entry_point(parsed)};
}
