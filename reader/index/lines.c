// Lists the source line of every instruction, for a source map.
#include "reader/index/debug.h"
#include "util/text.h"

bool follow_lines(LineCursor *cursor, Instruction instruction) {
  uint32_t opcode = instruction.opcode,
           debug = opcode == SpvOpExtInst &&
                           word_or_zero(instruction, 3) == cursor->debug_set
                       ? word_or_zero(instruction, 4)
                       : 0;
  if (opcode == SpvOpExtInstImport) {
    char name[32];
    copy_string(instruction, 2, name, sizeof name);
    cursor->debug_set = strncmp(name, "NonSemantic.Shader.", 19) == 0
                            ? word_or_zero(instruction, 1)
                            : cursor->debug_set;
  }
  bool sets = opcode == SpvOpLine || debug == DEBUG_LINE,
       ends = opcode == SpvOpNoLine || opcode == SpvOpFunctionEnd ||
              debug == DEBUG_NO_LINE;
  cursor->line = sets ? instruction : cursor->line;
  cursor->line.count = ends ? 0 : cursor->line.count;
  return sets || ends;
}

typedef struct Lister {
  Context *context;
  SourceLines *lines;
  Table declarations; // of the current binary, by id
  Table files;        // the number of each name
} Lister;

typedef struct Declaration {
  Instruction instruction;
  const uint32_t *file; // of a string, once a line has named it
} Declaration;

static Declaration *declaration_at(Lister *lister, uint32_t id) {
  void **slot =
      table_slot(lister->context, &lister->declarations, &id, sizeof id);
  return *slot ? *slot : (*slot = NEW(lister->context, Declaration));
}

static uint32_t operand_of(Lister *lister, uint32_t id, uint32_t index) {
  return word_or_zero(declaration_at(lister, id)->instruction, index);
}

static uint32_t file_of(Lister *lister, uint32_t id) {
  Declaration *string = declaration_at(lister, id);
  if (!string->file) {
    char name[sizeof((Location *)NULL)->file];
    copy_string(string->instruction, 2, name, sizeof name);
    void **slot =
        table_slot(lister->context, &lister->files, name, strlen(name));
    if (!*slot) {
      uint32_t *number = *slot = NEW(lister->context, uint32_t);
      *number = lister->lines->files.count;
      PUSH(lister->context, lister->lines->files,
           printable_copy(lister->context, name));
    }
    string->file = *slot;
  }
  return *string->file;
}

static SourceLine read_line(Lister *lister, Instruction line, uint32_t word) {
  if (!line.count) {
    return (SourceLine){.word = word};
  }
  if (line.opcode == SpvOpLine) {
    return (SourceLine){word, file_of(lister, word_or_zero(line, 1)),
                        word_or_zero(line, 2), word_or_zero(line, 3)};
  }
  return (SourceLine){
      word, file_of(lister, operand_of(lister, word_or_zero(line, 5), 5)),
      operand_of(lister, word_or_zero(line, 6), 3),
      operand_of(lister, word_or_zero(line, 8), 3)};
}

void list_lines(Context *context, const Binary *binaries, uint32_t count,
                SourceLines *lines) {
  Lister lister = {.context = context, .lines = lines};
  for (const Binary *binary = binaries; binary < binaries + count; binary++) {
    LineCursor cursor = {0};
    Instruction each = at_offset(binary, 5);
    lister.declarations = (Table){0};
    PUSH(context, lines->lines, (SourceLine){.word = binary->first_word});
    uint32_t first = lines->lines.count;
    for (uint32_t offset = 5; each.count;
         offset += each.count, each = at_offset(binary, offset)) {
      if (follow_lines(&cursor, each)) {
        PUSH(context, lines->lines,
             read_line(&lister, cursor.line, binary->first_word + offset));
      } else if (each.opcode == SpvOpString || each.opcode == SpvOpConstant ||
                 (each.opcode == SpvOpExtInst &&
                  word_or_zero(each, 4) == DEBUG_SOURCE)) {
        declaration_at(&lister,
                       word_or_zero(each, each.opcode == SpvOpString ? 1 : 2))
            ->instruction = each;
      }
    }
    while (first < lines->lines.count && !lines->lines.items[first].line) {
      first++;
    }
    if (first == lines->lines.count) {
      context->word = binary->first_word;
      report_warning(context, "no-lines",
                     "the module has no source positions; compile it with "
                     "debug information, as with -g");
    }
  }
}
