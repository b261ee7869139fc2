// Debug names, less what each compiler adds to those in the source.
#include "reader/index/index.h"

// A string that lacks its terminator ends with the instruction.
size_t copy_string(Instruction instruction, uint32_t first, char *into,
                   size_t capacity) {
  size_t length = 0, available = first < instruction.count
                                     ? (size_t)(instruction.count - first) * 4
                                     : 0;
  available = available < capacity ? available : capacity - 1;
  // Whole words first, while none of their bytes is zero.
  for (; length + 4 <= available; length += 4) {
    uint32_t word = instruction.words[first + length / 4];
    if ((word - 0x01010101) & ~word & 0x80808080) {
      break;
    }
    memcpy(into + length,
           (unsigned char[]){(unsigned char)word, (unsigned char)(word >> 8),
                             (unsigned char)(word >> 16),
                             (unsigned char)(word >> 24)},
           4);
  }
  for (; length < available; length++) {
    into[length] =
        (char)(instruction.words[first + length / 4] >> length % 4 * 8);
    if (!into[length]) {
      break;
    }
  }
  into[length] = 0;
  return length;
}

const char *read_string(Reader *reader, Instruction instruction,
                        uint32_t first) {
  size_t capacity = min_u32(instruction.count * 4, LIMIT_NAME) + 1;
  char *string = arena_reserve(reader->context, capacity);
  return copy_string(instruction, first, string, capacity) ? string : NULL;
}

const char *name_of(Reader *reader, const Id *id) {
  return id->has_name
             ? read_string(
                   reader,
                   instruction_at(reader, reader->notes.items[id->notes].name),
                   2)
             : NULL;
}

// The first letter spares most names the call.
HOT_INLINE bool starts_with(const char *name, const char *prefix) {
  return *name == *prefix && strncmp(name, prefix, strlen(prefix)) == 0;
}

HOT_INLINE bool is_word(const char *name, const char *word) {
  return *name == *word && strcmp(name, word) == 0;
}

// `in.var.COLOR`, `input.color` and `crate::color` all go by their last part.
static const char *last_part(const char *name) {
  const char *part = name;
  for (const char *at = name; *at; at++) {
    if ((*at == '.' || *at == ':') && at[1] && (at[1] < '0' || at[1] > '9')) {
      part = at + 1;
    }
  }
  return part;
}

// Drops glslang's mangled parameters and Rust's generic arguments.
static const char *without_arguments(Reader *reader, const char *name) {
  size_t length = strcspn(name, "(<");
  if (!name[length] || !length) {
    return name;
  }
  while (length > 1 && name[length - 1] == ':') {
    length--;
  }
  return arena_string(reader->context, name, length);
}

const char *function_hint(Reader *reader, const char *name) {
  return name ? last_part(without_arguments(reader, name)) : NULL;
}

const char *type_hint(Reader *reader, const char *name) {
  static const char *const layout_suffixes[] = {"_std140", "_std430",
                                                "_natural", "_logical"};
  if (!name) {
    return NULL;
  }
  const char *hint = function_hint(reader, name);
  size_t length = strlen(hint);
  // DXC names a buffer's type after its variable.
  if (starts_with(name, "type.") && hint[0] >= 'a' && hint[0] <= 'z') {
    char *capitalized = arena_string(reader->context, hint, length);
    capitalized[0] = (char)(hint[0] - 'a' + 'A');
    return capitalized;
  }
  for (size_t i = 0; reader->is_slang && i < COUNT_OF(layout_suffixes); i++) {
    size_t suffix = strlen(layout_suffixes[i]);
    if (length > suffix &&
        strcmp(hint + length - suffix, layout_suffixes[i]) == 0) {
      return arena_string(reader->context, hint, length - suffix);
    }
  }
  return hint;
}

void name_variable(Variable *variable, const char *name) {
  variable->source_name = name;
  variable->hint = name ? last_part(name) : NULL;
  if (name && starts_with(variable->hint, "entryPointParam_")) {
    variable->hint = NULL;
  }
  variable->is_temporary =
      !name || is_word(name, "param") || is_word(name, "indexable") ||
      starts_with(name, "param.var.") || starts_with(name, "temp.var.");
}
