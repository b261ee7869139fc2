// A strict JSON reader, and patterns to compare documents with.
#ifndef TEST_UNIT_JSON_H
#define TEST_UNIT_JSON_H

#include <string>
#include <vector>

#include "api/spirv2wgsl.h"

struct Json {
  enum Kind { WORD, STRING, ARRAY, OBJECT } kind = WORD;
  std::string key;  // in its object
  std::string text; // of a string; or a number, true, false or null
  std::vector<Json> items;

  // Throws if there is no such member.
  const Json &operator[](const std::string &name) const;
};

// Throws at anything that RFC 8259 forbids, invalid UTF-8 included.
Json parse_json(const std::string &text);

// Where `value` differs from `pattern`, or "". A pattern is JSON in which
// quotes are optional, and:
//   {a: 1}      allows other keys; `only{a: 1}` does not
//   {a: absent} wants no such key
//   [a, b]      wants these elements in this order; `has[a, b]`, among others
std::string json_mismatch(const Json &value, const std::string &pattern);

// The pattern that the JSON must match if it holds the same facts as the C
// structs.
std::string pattern_of(const spirv2wgsl_reflection &reflection);

#endif
