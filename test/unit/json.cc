#include "test/unit/json.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

namespace {

bool is_number(const std::string &word) {
  const char *at = word.c_str();
  auto digits = [&at] {
    size_t count = std::strspn(at, "0123456789");
    at += count;
    return count;
  };
  at += *at == '-';
  bool leading_zero = *at == '0';
  size_t whole = digits();
  bool is_valid = whole == 1 || (whole > 1 && !leading_zero);
  if (*at == '.') {
    at++;
    is_valid &= digits() > 0;
  }
  if (*at == 'e' || *at == 'E') {
    at += at[1] == '+' || at[1] == '-' ? 2 : 1;
    is_valid &= digits() > 0;
  }
  return is_valid && !*at;
}

// The length of the well-formed UTF-8 sequence at `text`, or 0.
size_t sequence_length(const char *text) {
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  auto first = static_cast<unsigned char>(*text);
  size_t length = 0;
  while (first << length & 0x80) {
    length++;
  }
  if (length < 2 || length > 4) {
    return length == 0;
  }
  uint32_t point = first & 0x7fU >> length;
  for (size_t i = 1; i < length; i++) {
    if ((text[i] & 0xc0) != 0x80) {
      return 0;
    }
    point = point << 6 | (text[i] & 0x3f);
  }
  bool is_scalar = point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
  return is_scalar && point >= least[length] ? length : 0;
}

class Parser {
public:
  Parser(const std::string &text, bool is_pattern)
      : at(text.c_str()), is_pattern(is_pattern) {}

  Json document() {
    Json result = value();
    require(!peek(), "the end");
    return result;
  }

private:
  const char *at;
  bool is_pattern;

  void require(bool condition, const char *what) const {
    if (!condition) {
      throw std::runtime_error(std::string("JSON: expected ") + what +
                               " at: " + std::string(at).substr(0, 80));
    }
  }

  char peek() {
    at += std::strspn(at, " \t\r\n");
    return *at;
  }

  bool accept(char character) {
    bool found = peek() == character;
    at += found;
    return found;
  }

  // Escapes of control characters and code points stay as they are written.
  std::string quoted() {
    std::string text;
    while (*at != '"') {
      size_t length = sequence_length(at);
      require(length && static_cast<unsigned char>(*at) >= ' ', "a character");
      if (*at == '\\') {
        require(at[1] && std::strchr("\"\\/bfnrtu", at[1]), "an escape");
        at += std::strchr("\"\\/", at[1]) != nullptr;
      }
      text.append(at, length);
      at += length;
    }
    at++;
    return text;
  }

  void read_items(Json &into, char closer) {
    if (accept(closer)) {
      return;
    }
    do {
      Json key = closer == '}' ? value() : Json();
      require(closer != '}' ||
                  ((is_pattern || key.kind == Json::STRING) && accept(':')),
              "a key");
      for (const Json &earlier : into.items) {
        require(closer != '}' || earlier.key != key.text, "a new key");
      }
      into.items.push_back(value());
      into.items.back().key = key.text;
    } while (accept(','));
    require(accept(closer), "a closing bracket");
  }

  // A pattern's container has the word before its bracket as its text.
  Json value() {
    Json result;
    if (accept('"')) {
      result.kind = Json::STRING;
      result.text = quoted();
      return result;
    }
    std::string &word = result.text.assign(at, std::strcspn(at, ",:[]{} \n"));
    at += word.size();
    if ((is_pattern || word.empty()) && (*at == '[' || *at == '{')) {
      result.kind = *at++ == '[' ? Json::ARRAY : Json::OBJECT;
      read_items(result, result.kind == Json::ARRAY ? ']' : '}');
    } else if (!is_number(word) && word != "true" && word != "false" &&
               word != "null") {
      require(is_pattern && !word.empty(), "a value");
      result.kind = word == "absent" ? Json::WORD : Json::STRING;
    }
    return result;
  }
};

const Json *find_member(const Json &object, const std::string &key) {
  for (const Json &member : object.items) {
    if (member.key == key) {
      return &member;
    }
  }
  return nullptr;
}

// A fraction stands for the f32 that it reads back as.
bool same_number(const std::string &a, const std::string &b) {
  if (!is_number(a) || !is_number(b)) {
    return false;
  }
  return (a + b).find_first_of(".eE") == std::string::npos
             ? a == b
             : std::strtof(a.c_str(), nullptr) ==
                   std::strtof(b.c_str(), nullptr);
}

std::string mismatch(const Json &value, const Json &pattern);

std::string item_mismatch(const Json &value, const Json &pattern, size_t i) {
  const Json &wanted = pattern.items[i];
  if (pattern.text == "has") {
    bool found = std::any_of(
        value.items.begin(), value.items.end(),
        [&wanted](const Json &item) { return mismatch(item, wanted).empty(); });
    return found ? "" : " of the pattern matches no element";
  }
  const Json *item = pattern.kind == Json::ARRAY
                         ? &value.items[i]
                         : find_member(value, wanted.key);
  if (wanted.kind == Json::WORD && wanted.text == "absent") {
    return item ? " should be absent" : "";
  }
  return item ? mismatch(*item, wanted) : " is missing";
}

std::string mismatch(const Json &value, const Json &pattern) {
  if (value.kind != pattern.kind) {
    return " is another kind of value";
  }
  if (value.kind < Json::ARRAY) {
    return value.text == pattern.text || (value.kind == Json::WORD &&
                                          same_number(value.text, pattern.text))
               ? ""
               : " is " + value.text + ", not " + pattern.text;
  }
  bool is_array = value.kind == Json::ARRAY;
  if ((is_array ? pattern.text.empty() : pattern.text == "only") &&
      value.items.size() != pattern.items.size()) {
    return " has " + std::to_string(value.items.size()) + " items, not " +
           std::to_string(pattern.items.size());
  }
  for (size_t i = 0; i < pattern.items.size(); i++) {
    std::string problem = item_mismatch(value, pattern, i);
    if (!problem.empty()) {
      return "." + (is_array ? std::to_string(i) : pattern.items[i].key) +
             problem;
    }
  }
  return "";
}

} // namespace

const Json &Json::operator[](const std::string &name) const {
  const Json *member = find_member(*this, name);
  if (!member) {
    throw std::runtime_error("JSON: there is no key " + name);
  }
  return *member;
}

Json parse_json(const std::string &text) {
  return Parser(text, false).document();
}

std::string json_mismatch(const Json &value, const std::string &pattern) {
  return mismatch(value, Parser(pattern, true).document());
}
