#include "cli/assembly.h"

#include <ctype.h>
#include <string.h>

#include "cli/spirv_tools.h"

// SPIRV-Tools may be too old to know Slang. "!0" is the word for Unknown.
static void forget_slang(char *text) {
  static const char old[] = "OpSource Slang", new[] = "OpSource !0   ";
  while ((text = strstr(text, old))) {
    memcpy(text, new, sizeof new - 1);
  }
}

// The assembler always claims its newest version, and validity depends on it.
static void restore_version(const char *text, uint32_t *words) {
  static const char prefix[] = "; Version: 1.";
  const char *comment = strstr(text, prefix);
  if (comment && isdigit((unsigned char)comment[sizeof prefix - 1])) {
    words[1] = 1u << 16 | (uint32_t)(comment[sizeof prefix - 1] - '0') << 8;
  }
}

bool cli_assemble(const char *name, Text *assembly, Text *binary,
                  Report *report) {
  forget_slang(assembly->data);
  if (!cli_run_assembler(name, assembly, binary, report)) {
    return false;
  }
  restore_version(assembly->data, (uint32_t *)binary->data);
  return true;
}

// Like the assembler, takes any word that starts as "OpX" for an opcode.
static bool starts_opcode(const char *text, const char *cursor) {
  return (cursor == text || isspace((unsigned char)cursor[-1])) &&
         cli_starts_with(cursor, "Op") && isupper((unsigned char)cursor[2]);
}

void cli_locate_instruction(const char *assembly, size_t index,
                            Message *message) {
  const char *line_start = assembly;
  uint32_t line = 1;
  bool in_string = false, in_comment = false, escaped = false;
  for (const char *cursor = assembly; *cursor; cursor++) {
    if (*cursor == '\n') {
      line++;
      line_start = cursor + 1;
      in_comment = escaped = false;
    } else if (in_string) {
      in_string = escaped || *cursor != '"';
      escaped = !escaped && *cursor == '\\';
    } else if (in_comment || *cursor == ';') {
      in_comment = true;
    } else if (*cursor == '"') {
      in_string = true;
    } else if (starts_opcode(assembly, cursor) && index-- == 0) {
      message->line = line;
      message->column = (uint32_t)(cursor - line_start) + 1;
      return;
    }
  }
}
