// Finds the source position and the names for a diagnostic. This runs only
// after a refusal, so the translation itself need not track debug information.
#include "reader/index/debug.h"
#include "util/text.h"

// The first instruction with this opcode that has `id` at `index`.
static Instruction find(const Binary *binary, uint32_t opcode, uint32_t index,
                        uint32_t id) {
  Instruction each = at_offset(binary, 5);
  for (uint32_t offset = 5; each.count && (each.opcode != opcode ||
                                           word_or_zero(each, index) != id);) {
    offset += each.count;
    each = at_offset(binary, offset);
  }
  return each;
}

static void find_text(const Binary *binary, uint32_t opcode, uint32_t id,
                      char *into, size_t capacity) {
  copy_string(find(binary, opcode, 1, id), 2, into, capacity);
  make_printable(into);
}

static void read_position(const Binary *binary, Instruction line,
                          Location *location) {
  uint32_t file = word_or_zero(line, 1);
  location->line = word_or_zero(line, 2);
  location->column = word_or_zero(line, 3);
  if (line.opcode == SpvOpExtInst) {
    file =
        word_or_zero(find(binary, SpvOpExtInst, 2, word_or_zero(line, 5)), 5);
    location->line =
        word_or_zero(find(binary, SpvOpConstant, 2, word_or_zero(line, 6)), 3);
    location->column =
        word_or_zero(find(binary, SpvOpConstant, 2, word_or_zero(line, 8)), 3);
  }
  find_text(binary, SpvOpString, file, location->file, sizeof location->file);
}

static uint32_t variable_of(const Binary *binary, Instruction instruction) {
  static const uint16_t routes[] = {SpvOpLoad, SpvOpAccessChain,
                                    SpvOpInBoundsAccessChain, SpvOpSampledImage,
                                    SpvOpImage};
  if (instruction.opcode == SpvOpVariable ||
      instruction.opcode == SpvOpSpecConstant) {
    return word_or_zero(instruction, 2);
  }
  bool has_result =
      instruction.opcode != SpvOpStore && instruction.opcode != SpvOpImageWrite;
  uint32_t id = word_or_zero(instruction, has_result ? 3 : 1);
  for (size_t step = 0; step < 3 * COUNT_OF(routes); step++) {
    Instruction source = find(binary, routes[step % COUNT_OF(routes)], 2, id);
    id = source.count ? word_or_zero(source, 3) : id;
  }
  return find(binary, SpvOpVariable, 2, id).count ? id : 0;
}

static void find_position(const Binary *binary, uint32_t word,
                          Location *location) {
  LineCursor cursor = {0};
  Instruction each = at_offset(binary, 5);
  uint32_t function = 0, offset = 5;
  for (; each.count && offset <= word;
       offset += each.count, each = at_offset(binary, offset)) {
    follow_lines(&cursor, each);
    if (each.opcode == SpvOpFunction || each.opcode == SpvOpFunctionEnd) {
      function = word_or_zero(each, 2);
    }
  }
  if (cursor.line.count) {
    read_position(binary, cursor.line, location);
  }
  if (function) {
    find_text(binary, SpvOpName, function, location->function,
              sizeof location->function);
    location->function[strcspn(location->function, "(")] = 0;
  }
}

// The offset of the first instruction in a function that takes a variable or a
// constant, or 0.
static uint32_t find_first_use(const Binary *binary, uint32_t id) {
  bool is_in_function = false;
  Instruction each = at_offset(binary, 5);
  for (uint32_t offset = 5; each.count;
       offset += each.count, each = at_offset(binary, offset)) {
    is_in_function |= each.opcode == SpvOpFunction;
    // These have no literal operand that could look like the id.
    bool has_only_ids =
        each.opcode == SpvOpFunctionCall ||
        (each.opcode >= SpvOpConvertFToU && each.opcode <= SpvOpBitCount) ||
        each.opcode == SpvOpAccessChain;
    bool is_first = each.opcode == SpvOpLoad ||
                    each.opcode == SpvOpImageTexelPointer ||
                    each.opcode == SpvOpInBoundsAccessChain ||
                    each.opcode == SpvOpArrayLength;
    uint32_t at = each.opcode == SpvOpStore ? 1 : 3;
    uint32_t end = has_only_ids ? each.count : at + (is_first || at == 1);
    for (; is_in_function && at < end; at++) {
      if (word_or_zero(each, at) == id) {
        return offset;
      }
    }
  }
  return 0;
}

void locate_instruction(const Binary *binary, uint32_t word,
                        Location *location) {
  if (word < 5) {
    return;
  }
  find_position(binary, word, location);
  // Compilers seldom give a declaration a line.
  Instruction declaration = at_offset(binary, word);
  if (!location->line && (declaration.opcode == SpvOpVariable ||
                          declaration.opcode == SpvOpSpecConstant)) {
    Location use = {0};
    uint32_t offset = find_first_use(binary, word_or_zero(declaration, 2));
    find_position(binary, offset, &use);
    *location = use.line ? use : *location;
  }
  uint32_t variable = variable_of(binary, declaration);
  if (variable) {
    find_text(binary, SpvOpName, variable, location->variable,
              sizeof location->variable);
  }
}
