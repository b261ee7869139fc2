// Parts that are tested without a table of shaders: overloads, the
// printing of floats and lines, and the parsing of options.
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <gtest/gtest.h>
#include <sstream>

#include "test/unit/cases.h"

#define _Noreturn [[noreturn]] // NOLINT: C's spelling, in the library's headers
extern "C" {
#include "sem/builtins.h"
#include "sem/operators.h"
#include "util/text.h"
}

namespace {

using std::string;

// Scalars and vectors are f, i3, u2, b4; matrices m23; samplers s and k. A
// texture is t, its dimension (1 2 3 c), its channel (f i u, or d for depth),
// and any of: a arrayed, m multisampled, r readable, w writable.
const Type *type_named(Types *types, const string &name) {
  auto scalar = [](char letter) {
    return static_cast<TypeKind>(string("-biufh").find(letter));
  };
  auto has = [&name](char letter) { return name.find(letter) != string::npos; };
  if (name == "s" || name == "k") {
    return name == "s" ? &type_sampler : &type_comparison_sampler;
  }
  if (name[0] == 'm') {
    return type_matrix(TYPE_F32, name[1] - '0', name[2] - '0');
  }
  if (name[0] != 't') {
    return type_vector(scalar(name[0]), name.size() > 1 ? name[1] - '0' : 1);
  }
  Texture texture = {};
  texture.dimension = static_cast<uint8_t>(string("123c").find(name[1]));
  texture.depth = has('d');
  texture.channel = texture.depth ? TYPE_F32 : scalar(name[2]);
  texture.arrayed = has('a');
  texture.multisampled = has('m');
  texture.access = (has('r') ? ACCESS_READ : 0) | (has('w') ? ACCESS_WRITE : 0);
  for (uint8_t i = 1; texture.access && i < FORMAT_COUNT; i++) {
    texture.format = format_channel(i) == texture.channel ? i : texture.format;
  }
  return type_texture(types, texture);
}

// "RESULT NAME ARGUMENTS", from the WGSL specification. The result is - for
// nothing, and ! for an error.
// clang-format off
const char *const overloads[] = {
  "f4 textureSample t1f s f", "f4 textureSample t2f s f2", "f4 textureSample t2fa s f2 u i2", "f4 textureSample t3f s f3 i3",
  "f4 textureSample tcfa s f3 i", "f textureSample t2d s f2", "f4 textureSampleBias t2f s f2 f i2",
  "f4 textureSampleLevel t2fa s f2 i f", "f textureSampleLevel tcd s f3 u", "f4 textureSampleGrad tcf s f3 f3 f3",
  "f textureSampleCompare t2da k f2 i f i2", "f textureSampleCompareLevel tcd k f3 f", "i4 textureGather i t2i s f2",
  "u4 textureGather u tcua s f3 i", "f4 textureGather t2d s f2 i2", "f4 textureGatherCompare t2d k f2 f",
  "u4 textureLoad t2u i2 u", "i4 textureLoad t2im u2 i", "f textureLoad t2d i2 i", "f textureLoad t2dm i2 i",
  "f4 textureLoad t3fr i3", "u4 textureLoad t2uarw i2 i", "- textureStore t2iw i2 i4", "- textureStore t2faw u2 u f4",
  "u textureDimensions t1f", "u2 textureDimensions tcfa i", "u3 textureDimensions t3fw", "u textureNumLayers t2fa",
  "u textureNumLevels t2d", "u textureNumSamples t2fm",
  "! textureSample t2f k f2", "! textureSample t2f s f3", "! textureSample t2f s i2", "! textureSample t2i s f2",
  "! textureSample t2fa s f2", "! textureSample t2fa s f2 f", "! textureSample t2fm s f2", "! textureSample t2fr s f2",
  "! textureSample t2f s f2 u2", "! textureSample tcf s f3 i3", "! textureSample t1f s f i", "! textureSample s t2f f2",
  "! textureSampleBias t2d s f2 f", "! textureSampleBias t1f s f f", "! textureSampleLevel t2d s f2 f",
  "! textureSampleLevel t2f s f2 i", "! textureSampleGrad t2f s f2 f2", "! textureSampleCompare t2f k f2 f",
  "! textureSampleCompare t2d s f2 f", "! textureGather t2f s f2", "! textureGather i t3f s f3", "! textureGather i t2d s f2",
  "! textureLoad t2f i2", "! textureLoad tcf i3 i", "! textureLoad t2fw i2", "! textureLoad t2f f2 i",
  "! textureStore t2fr i2 f4", "! textureStore t2fw i2 u4", "! textureStore t2f i2 f4", "! textureDimensions t2fm i",
  "! textureNumLayers t2f", "! textureNumLevels t2fm", "! textureNumSamples t2f",
  "h3 sin h3", "u2 abs u2", "i clamp i i i", "f3 cross f3 f3", "i dot i4 i4", "f length f2", "f determinant m33",
  "m32 transpose m23", "f3 mix f3 f3 f", "i2 select i2 i2 b2", "f2 ldexp f2 i2", "u pack4x8unorm f4", "f2 unpack2x16float u",
  "b all b3", "i3 extractBits i3 u u", "u4 subgroupBallot b", "- workgroupBarrier",
  "! sin i", "! sin m22", "! abs b", "! sign u", "! min f i", "! clamp f3 f f", "! cross f2 f2", "! dot f f",
  "! normalize f", "! determinant m23", "! select f2 f2 b3", "! select m22 m22 b", "! dpdx h", "! extractBits i i i",
  "! countOneBits f", "! pack4x8unorm f2",
};
// clang-format on

void check_overload(const string &row) {
  Context context = {};
  Types types = {};
  types.context = &context;
  std::istringstream words(row);
  string result, name, word;
  words >> result >> name;
  std::vector<const Type *> arguments;
  while (words >> word) {
    arguments.push_back(type_named(&types, word));
  }
  int builtin = 1;
  while (builtin < BUILTIN_COUNT && builtins[builtin].name != name) {
    builtin++;
  }
  ASSERT_LT(builtin, BUILTIN_COUNT) << row;
  auto call = [&](size_t count) {
    return builtin_result(&types, static_cast<Builtin>(builtin),
                          arguments.data(), static_cast<uint32_t>(count));
  };
  size_t count = arguments.size();
  EXPECT_EQ(call(count), result == "!" ? nullptr : type_named(&types, result))
      << row;
  arguments.push_back(type_scalar(TYPE_BOOL));
  EXPECT_FALSE(call(count + 1)) << row << ", with one more";
  EXPECT_FALSE(count && call(0)) << row << ", with none";
  arena_release(context.chunks);
}

TEST(Overloads, FollowTheSpecification) {
  for (const char *row : overloads) {
    check_overload(row);
  }
}

TEST(Overloads, OperatorsFollowTheSpecification) {
  static const struct {
    Operator op;
    const char *left, *right, *result;
  } rows[] = {
      {OP_ADD, "f3", "f", "f3"},
      {OP_ADD, "i", "u", nullptr},
      {OP_ADD, "b", "b", nullptr},
      {OP_ADD, "m22", "f", nullptr},
      {OP_MULTIPLY, "m23", "f2", "f3"},
      {OP_MULTIPLY, "f3", "m23", "f2"},
      {OP_MULTIPLY, "m23", "m42", "m43"},
      {OP_MULTIPLY, "m23", "f3", nullptr},
      {OP_DIVIDE, "m22", "m22", nullptr},
      {OP_LESS, "u2", "u2", "b2"},
      {OP_LESS, "b", "b", nullptr},
      {OP_EQUAL, "f2", "f", nullptr},
      {OP_SHIFT_LEFT, "i2", "u2", "i2"},
      {OP_SHIFT_LEFT, "i", "i", nullptr},
      {OP_AND, "b2", "b2", "b2"},
      {OP_XOR, "b", "b", nullptr},
      {OP_LOGICAL_AND, "b2", "b2", nullptr},
  };
  for (const auto &row : rows) {
    EXPECT_EQ(binary_result(row.op, type_named(nullptr, row.left),
                            type_named(nullptr, row.right)),
              row.result ? type_named(nullptr, row.result) : nullptr)
        << row.left << operators[row.op].spelling << row.right;
  }
}

string printed(float value, bool half = false) {
  Context context = {};
  Text text = {&context, nullptr, 0, 0};
  text_float(&text, value, half);
  string result = text_finish(&text);
  std::free(text.data);
  return result;
}

void check_float(uint32_t bits) {
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  if (!std::isfinite(value)) {
    return;
  }
  string text = printed(value), digits = text.substr(0, text.find('e'));
  float back = std::strtof(text.c_str(), nullptr);
  ASSERT_TRUE(back == value && std::signbit(back) == std::signbit(value))
      << text;
  // WGSL reads a literal without a suffix as a double first.
  ASSERT_EQ(static_cast<float>(std::strtod(text.c_str(), nullptr)), value);
  ASSERT_NE(text.find_first_of(".e"), string::npos) << text;
  digits = replaced(digits, ".", "");
  digits.erase(0, digits.find_first_not_of("-0"));
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.size() > 1) {
    char shorter[32];
    (void)std::snprintf(shorter, sizeof shorter, "%.*e",
                        static_cast<int>(digits.size()) - 2, value);
    // WGSL leaves open how a tie between two floats is rounded.
    double exact = std::strtod(shorter, nullptr);
    ASSERT_FALSE(static_cast<float>(std::nextafter(exact, HUGE_VAL)) == value &&
                 static_cast<float>(std::nextafter(exact, -HUGE_VAL)) == value)
        << text << " could be " << shorter;
  }
}

TEST(Floats, ReadBackAndAreShortest) {
  uint32_t state = 1;
  for (uint32_t i = 0; i < 20000 && !HasFailure(); i++) {
    state = state * 1664525 + 1013904223;
    check_float(state);
    // Each power of two and its neighbours, where the spacing changes.
    check_float(i < 512 * 3 ? (i / 3 << 23) + i % 3 - 1 : state >> 1);
  }
}

TEST(Floats, EveryHalfReadsBack) {
  for (int bits = 1; bits < 0x7c00 && !HasFailure(); bits++) {
    int exponent = std::max(bits >> 10, 1);
    double step = std::ldexp(1, exponent - 25),
           value = (bits - (exponent - 1) * 1024) * step;
    string text = printed(static_cast<float>(value), true);
    EXPECT_LT(std::abs(std::strtod(text.c_str(), nullptr) - value), step / 2)
        << text;
  }
  EXPECT_EQ(printed(0x1p-24F, true), "6e-8");
}

TEST(Floats, LookFamiliar) {
  EXPECT_EQ(printed(0.02F), "0.02");
  EXPECT_EQ(printed(-255), "-255.0");
  EXPECT_EQ(printed(3.14159265F), "3.1415927");
  EXPECT_EQ(printed(0.0999755859375F, true), "0.1");
}

TEST(OptionParsing, MistakesAreRefusedAndChangeNothing) {
  // clang-format off
  static const std::pair<const char *, const char *> mistakes[] = {
    {"no-such", "1"}, {nullptr, "1"}, {"emit", "glsl"}, {"emit", "ast,"}, {"entry-point", ""}, {"flip-y", "yes"},
    {"allow", "everything"}, {"allow", nullptr}, {"constant", "1"}, {"constant", "=1"}, {"constant", "1="},
    {"constant", "1=1.2.3"}, {"constant", "1=0x"}, {"constant", "1=-true"}, {"constant", "1=nan"}, {"array-size", "0:0=0"},
    {"array-size", "0=4"}, {"storage-format", "0:0=rgb8unorm"}, {"texture", "0:0=3d"}, {"sampler-bindings", "16"},
    {"sampler-bindings", "+"}, {"bind", "0:0"}, {"bind", "0:0=1:1x"}, {"bind", "0:0[=1:1"}, {"bind", "0:0.role=1:1"},
    {"bind", "0:0=1:4294967296"}, {"bind", "0:0=-1:0"}, {"push-constants", "immediate:0:0"}, {"push-constants", "storage:"},
    {"draw-parameters", "one"}, {"sampler-mapping", "0,0:1,1 0"}, {"format", "msl"},
  };
  // clang-format on
  Words words = compile("a.vert", R"(layout(binding = 0) uniform sampler2D t;
    layout(push_constant) uniform P { vec2 uv; };
    void main() { gl_Position = texture(t, uv); })");
  OptionsPointer options = parse_options("");
  for (const auto &[name, value] : mistakes) {
    EXPECT_TRUE(spirv2wgsl_options_set(options.get(), name, value))
        << name << " " << value;
  }
  Translation result(
      spirv2wgsl_translate(words.data(), words.size() * 4, options.get()));
  EXPECT_EQ(result.wgsl(), translate(words).wgsl());
}

TEST(OptionParsing, EmitPicksTheOutputs) {
  Words words = compile("a.vert", "void main() {}");
  for (string kind : {"wgsl", "ast", "reflection"}) {
    Translation translation = translate(words, "--emit " + kind);
    const spirv2wgsl_result *result = translation.result();
    EXPECT_EQ(!spirv2wgsl_result_wgsl(result), kind != "wgsl");
    EXPECT_EQ(!spirv2wgsl_result_ast(result), kind != "ast");
    EXPECT_EQ(!spirv2wgsl_result_reflection(result), kind != "reflection");
  }
}

TEST(Layout, LongLinesWrapAndMinifiedOnesHaveNoSpace) {
  string source = "layout(location = 0) in vec4 LONG0;"
                  "layout(location = 1) in vec4 LONG1;"
                  "layout(location = 2) in vec4 LONG2;"
                  "layout(location = 0) out vec4 o;"
                  "void main() { o = mix(LONG0, LONG1, LONG2); }";
  Words words = compile("a.frag", replaced(source, "LONG", string(40, 'a')));
  std::istringstream lines(translate(words).wgsl());
  for (string line; std::getline(lines, line);) {
    EXPECT_LE(line.size(), 100U) << line;
  }
  string minified = translate(words, "--minify").wgsl();
  EXPECT_EQ(replaced(minified, "\n", "").size(), squeeze(minified).size())
      << minified;
  expect_contains(minified, "mix(");
}

} // namespace
