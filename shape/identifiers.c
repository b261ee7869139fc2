// Which strings WGSL accepts as identifiers.
#include <stdlib.h>

#include "shape/names.h"
#include "util/text.h"

typedef char Word[24];

// Both in the order of strcmp. naga counts type names as keywords.
static const Word keywords[] = {"NULL",
                                "RayDesc",
                                "RayIntersection",
                                "Self",
                                "abstract",
                                "acceleration_structure",
                                "active",
                                "alias",
                                "alignas",
                                "alignof",
                                "array",
                                "as",
                                "asm",
                                "asm_fragment",
                                "async",
                                "atomic",
                                "attribute",
                                "auto",
                                "await",
                                "become",
                                "binding_array",
                                "bitcast",
                                "bool",
                                "break",
                                "case",
                                "cast",
                                "catch",
                                "class",
                                "co_await",
                                "co_return",
                                "co_yield",
                                "coherent",
                                "column_major",
                                "common",
                                "compile",
                                "compile_fragment",
                                "concept",
                                "const",
                                "const_assert",
                                "const_cast",
                                "consteval",
                                "constexpr",
                                "constinit",
                                "continue",
                                "continuing",
                                "crate",
                                "debugger",
                                "decltype",
                                "default",
                                "delete",
                                "demote",
                                "demote_to_helper",
                                "diagnostic",
                                "discard",
                                "do",
                                "dynamic_cast",
                                "else",
                                "enable",
                                "enum",
                                "explicit",
                                "export",
                                "extends",
                                "extern",
                                "external",
                                "f16",
                                "f32",
                                "f64",
                                "fallthrough",
                                "false",
                                "filter",
                                "final",
                                "finally",
                                "fn",
                                "for",
                                "friend",
                                "from",
                                "fxgroup",
                                "get",
                                "goto",
                                "groupshared",
                                "handle",
                                "highp",
                                "i32",
                                "i64",
                                "if",
                                "impl",
                                "implements",
                                "import",
                                "inline",
                                "instanceof",
                                "interface",
                                "layout",
                                "let",
                                "loop",
                                "lowp",
                                "macro",
                                "macro_rules",
                                "match",
                                "mediump",
                                "meta",
                                "mod",
                                "module",
                                "move",
                                "mut",
                                "mutable",
                                "namespace",
                                "new",
                                "nil",
                                "noexcept",
                                "noinline",
                                "nointerpolation",
                                "non_coherent",
                                "noncoherent",
                                "noperspective",
                                "null",
                                "nullptr",
                                "of",
                                "operator",
                                "override",
                                "package",
                                "packoffset",
                                "partition",
                                "pass",
                                "patch",
                                "pixelfragment",
                                "precise",
                                "precision",
                                "premerge",
                                "priv",
                                "protected",
                                "ptr",
                                "pub",
                                "public",
                                "ray_query",
                                "readonly",
                                "ref",
                                "regardless",
                                "register",
                                "reinterpret_cast",
                                "require",
                                "requires",
                                "resource",
                                "restrict",
                                "return",
                                "sampler",
                                "sampler_comparison",
                                "self",
                                "set",
                                "shared",
                                "sizeof",
                                "smooth",
                                "snorm",
                                "static",
                                "static_assert",
                                "static_cast",
                                "std",
                                "struct",
                                "subroutine",
                                "super",
                                "switch",
                                "target",
                                "template",
                                "this",
                                "thread_local",
                                "throw",
                                "trait",
                                "true",
                                "try",
                                "type",
                                "typedef",
                                "typeid",
                                "typename",
                                "typeof",
                                "u32",
                                "u64",
                                "union",
                                "unless",
                                "unorm",
                                "unsafe",
                                "unsized",
                                "use",
                                "using",
                                "var",
                                "varying",
                                "virtual",
                                "volatile",
                                "wgsl",
                                "where",
                                "while",
                                "with",
                                "writeonly",
                                "yield"};

static const Word enumerants[] = {"function", "immediate",  "private",
                                  "read",     "read_write", "storage",
                                  "uniform",  "workgroup",  "write"};

static int compare_words(const void *name, const void *word) {
  int difference = *(const unsigned char *)name - *(const unsigned char *)word;
  return difference ? difference : strcmp(name, word);
}

static bool is_size(char character) {
  return character >= '2' && character <= '4';
}

static bool is_type_suffix(const char *rest) {
  return !rest[0] || (!rest[1] && strchr("fhiu", rest[0]));
}

static bool is_type_name(const char *name) {
  static const char textures[] =
      "1d 2d 2d_array 3d cube cube_array multisampled_2d external depth_2d "
      "depth_2d_array depth_cube depth_cube_array depth_multisampled_2d "
      "storage_1d storage_2d storage_2d_array storage_3d 1d_array "
      "storage_1d_array";
  if (name[0] == 'v') {
    return strncmp(name, "vec", 3) == 0 && is_size(name[3]) &&
           is_type_suffix(name + 4);
  }
  if (name[0] == 'm') {
    return strncmp(name, "mat", 3) == 0 && is_size(name[3]) && name[4] == 'x' &&
           is_size(name[5]) && is_type_suffix(name + 6);
  }
  if (name[0] == 't' && strncmp(name, "texture_", 8) == 0) {
    return word_index(textures, name + 8, (uint32_t)strlen(name + 8)) !=
           NO_INDEX;
  }
  for (uint32_t i = 1; (name[0] == 'r' || name[0] == 'b') && i < FORMAT_COUNT &&
                       strpbrk(name, "1238");
       i++) {
    if (strcmp(name, texel_formats[i].name) == 0) {
      return true;
    }
  }
  return false;
}

bool is_reserved_word(const char *name, bool predeclared) {
  // No keyword has a capital or a digit after two small letters.
  const char *at = name;
  while (*at >= 'a' || *at == '_') {
    at++;
  }
  if (*at && at > name + 1) {
    return is_type_name(name);
  }
  return bsearch(name, keywords, COUNT_OF(keywords), sizeof(Word),
                 compare_words) ||
         is_type_name(name) ||
         (predeclared && bsearch(name, enumerants, COUNT_OF(enumerants),
                                 sizeof(Word), compare_words));
}

// Scripts whose letters every version of Unicode allows anywhere in an
// identifier.
static bool is_letter(uint32_t code) {
  static const uint16_t ranges[][2] = {
      {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x2c1},    {0x391, 0x3a1},
      {0x3a3, 0x3f5},   {0x400, 0x481},   {0x5d0, 0x5ea},   {0x620, 0x64a},
      {0x1e00, 0x1eff}, {0x3041, 0x3096}, {0x30a1, 0x30fa}, {0x30fc, 0x30fe},
      {0x4e00, 0x9fa5}, {0xac00, 0xd7a3}};
  for (size_t i = 0; i < COUNT_OF(ranges); i++) {
    if (code >= ranges[i][0] && code <= ranges[i][1]) {
      return true;
    }
  }
  return false;
}

static bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

// The length of the identifier character at `text`, or 0.
static size_t legal_length(const char *text) {
  uint32_t code = (unsigned char)*text;
  if (code < 0x80) {
    return (code | 0x20) - 'a' < 26 || code == '_' || is_digit(*text);
  }
  size_t length = utf8_decode(text, &code);
  return length && is_letter(code) ? length : 0;
}

const char *make_identifier(Context *context, const char *text) {
  const char *end = text;
  while ((*end >= 'a' && *end <= 'z') || *end == '_') {
    end++;
  }
  for (size_t length; (length = legal_length(end));) {
    end += length;
  }
  if (!*end && *text && !is_digit(*text) &&
      (*text != '_' || (text[1] && text[1] != '_'))) {
    return text;
  }
  // Each run of other characters becomes one underscore between words.
  char *name = arena_reserve(context, strlen(text) + 2), *at = name;
  for (bool separates = false; *text;) {
    size_t length = legal_length(text);
    if (!length || (*text == '_' && at == name)) {
      separates = at != name;
      text++;
      continue;
    }
    if (separates || (at == name && is_digit(*text))) {
      *at++ = '_';
    }
    memcpy(at, text, length);
    at += length;
    text += length;
    separates = false;
  }
  *at = 0;
  return at == name ? NULL : name;
}
