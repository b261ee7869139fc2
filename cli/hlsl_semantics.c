// glslang numbers each stage's varyings in the order of their declarations.
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/code.h"
#include "cli/hlsl.h"

// TEXCOORD1 is the name TEXCOORD and the index 1.
typedef struct {
  const char *name;
  int length;
  uint32_t index;
} Semantic;

// glslang gives each element of an array the semantic of the whole. In HLSL
// their indices count up from it.
static Semantic semantic_of(const Variables *declared,
                            const Variable *varying) {
  const char *name = varying->semantic;
  size_t length = strlen(name);
  while (length && isdigit((unsigned char)name[length - 1])) {
    length--;
  }
  Semantic semantic = {name, (int)length,
                       (uint32_t)strtoul(name + length, NULL, 10)};
  for (size_t i = 0; i < declared->count; i++) {
    const Variable *other = &declared->items[i];
    if (other->kind == varying->kind && other->slot < varying->slot &&
        other->semantic && strcmp(other->semantic, name) == 0) {
      semantic.index += other->location_count;
    }
  }
  return semantic;
}

// Finds the location of a semantic among the vertex stage's outputs.
static bool find_output(const Variables *declared, Semantic wanted,
                        uint32_t *location) {
  for (size_t i = 0; i < declared->count; i++) {
    const Variable *output = &declared->items[i];
    if (output->kind != KIND_OUTPUT || !output->semantic) {
      continue;
    }
    Semantic found = semantic_of(declared, output);
    if (found.length == wanted.length &&
        cli_compare_folded(found.name, wanted.name, (size_t)found.length) ==
            0 &&
        wanted.index - found.index < output->location_count) {
      *location = output->slot + wanted.index - found.index;
      return true;
    }
  }
  return false;
}

static const char *member_name(const Variable *varying) {
  const char *dot = strrchr(varying->name, '.');
  return dot ? dot + 1 : varying->name;
}

static bool has_own_location(const StageVariables *stage,
                             const Variable *varying) {
  const char *last = member_name(varying);
  size_t length = strcspn(last, "[");
  uint32_t element =
      last[length] ? (uint32_t)strtoul(last + length + 1, NULL, 10) : 0;
  char *name = cli_format("%.*s", (int)length, last);
  char *attribute =
      cli_format("vk::location(%" PRIu32 ")",
                 varying->slot - element * varying->location_count);
  bool found = cli_varying_has(stage->shader->code, name, attribute);
  free(name);
  free(attribute);
  return found;
}

// Two [[vk::location]]s that agree are a match, whatever their semantics.
static bool matches_by_location(const StageVariables *vertex,
                                const StageVariables *fragment,
                                const Variable *input) {
  for (size_t i = 0; i < vertex->declared.count; i++) {
    const Variable *output = &vertex->declared.items[i];
    if (output->kind == KIND_OUTPUT && output->slot == input->slot) {
      return has_own_location(vertex, output) &&
             has_own_location(fragment, input);
    }
  }
  return false;
}

// glslang drops the semantic of a struct that is a member or a parameter. Its
// members' names do as well, as long as they leave no choice.
static bool match_by_name(const StageVariables *vertex,
                          const StageVariables *fragment, const Variable *input,
                          Report *report) {
  size_t count = 0;
  for (size_t i = 0; i < vertex->declared.count; i++) {
    const Variable *output = &vertex->declared.items[i];
    if (output->kind == KIND_OUTPUT && !output->semantic &&
        strcmp(member_name(output), member_name(input)) == 0) {
      cli_set_slot(&fragment->shader->binary, input, output->slot);
      count++;
    }
  }
  return count == 1 ||
         cli_error(
             report, CODE_INVALID, fragment->shader->name,
             "the input '%s' has no semantic of its own to match a vertex "
             "output by; give it one, such as ': TEXCOORD0'",
             input->name);
}

static bool match_by_semantic(const StageVariables *vertex,
                              const StageVariables *fragment,
                              const Variable *input, Report *report) {
  const char *name = fragment->shader->name;
  Semantic semantic = semantic_of(&fragment->declared, input);
  uint32_t first = 0;
  for (uint32_t row = 0; row < input->location_count; row++, semantic.index++) {
    uint32_t location;
    if (!find_output(&vertex->declared, semantic, &location)) {
      return cli_error(report, CODE_INVALID, name,
                       "the input '%s' reads %.*s%" PRIu32
                       ", which is no output of '%s' in %s",
                       input->name, semantic.length, semantic.name,
                       semantic.index, vertex->shader->source.entry_point,
                       vertex->shader->name);
    }
    first = row ? first : location;
    if (location != first + row) {
      return cli_error(report, CODE_INVALID, name,
                       "the rows of the input '%s' are not neighbours among "
                       "the outputs of %s; declare those in order",
                       input->name, vertex->shader->name);
    }
  }
  cli_set_slot(&fragment->shader->binary, input, first);
  return true;
}

bool cli_match_semantics(const StageVariables *vertex,
                         const StageVariables *fragment, Report *report) {
  bool ok = true;
  for (size_t i = 0; i < fragment->used.count; i++) {
    const Variable *input = &fragment->used.items[i];
    if (input->kind == KIND_INPUT &&
        !matches_by_location(vertex, fragment, input)) {
      ok &= input->semantic ? match_by_semantic(vertex, fragment, input, report)
                            : match_by_name(vertex, fragment, input, report);
    }
  }
  return ok;
}
