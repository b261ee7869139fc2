// The source positions of printed WGSL: as a source map of version 3, or as
// comments.
#include "writer/write.h"

// Its line is 0 if the instruction has none.
static SourceLine line_of(const SourceLines *lines, uint32_t word) {
  uint32_t low = 0;
  for (uint32_t high = lines->lines.count; high - low > 1;) {
    uint32_t middle = (low + high) / 2;
    *(lines->lines.items[middle].word <= word ? &low : &high) = middle;
  }
  return lines->lines.items[low];
}

static bool same_line(SourceLine a, SourceLine b) {
  return a.line == b.line && (a.file == b.file || !a.line);
}

// Block comments nest, so a name must hold no star.
static void add_comment(Text *text, const char *file, uint32_t line,
                        bool is_block) {
  text_add(text, is_block ? "/* " : " // ");
  for (; *file; file++) {
    text_char(text, (char)(*file == '*' ? '?' : *file));
  }
  text_char(text, ':');
  text_unsigned(text, line);
  text_add(text, is_block ? " */" : "");
}

void add_line_comments(Text *wgsl, MarkList *marks, const SourceLines *lines,
                       bool is_minified) {
  size_t length = wgsl->length;
  const char *plain = arena_string(wgsl->context, wgsl->data, length);
  SourceLine shown = {0};
  bool is_due = false;
  wgsl->length = 0;
  for (uint32_t at = 0, next = 0; at < length; at++) {
    for (; next < marks->count && marks->items[next].position <= at; next++) {
      Mark *mark = &marks->items[next];
      SourceLine line = line_of(lines, mark->word);
      if (mark->starts_statement && line.line && !is_due &&
          !same_line(line, shown)) {
        shown = line;
        is_due = !is_minified;
        if (is_minified) {
          add_comment(wgsl, lines->files.items[line.file], line.line, true);
        }
      }
      mark->position = (uint32_t)wgsl->length;
    }
    if (plain[at] == '\n' && is_due) {
      add_comment(wgsl, lines->files.items[shown.file], shown.line, false);
      is_due = false;
    }
    text_char(wgsl, plain[at]);
  }
}

// A difference in base 64, five bits to a digit, with the sign first.
static void add_step(Text *text, uint32_t *last, uint32_t now) {
  uint64_t bits = now >= *last ? (uint64_t)(now - *last) << 1
                               : (uint64_t)(*last - now) << 1 | 1;
  *last = now;
  do {
    text_char(text,
              "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
                  [(bits & 31) | (bits > 31 ? 32 : 0)]);
    bits >>= 5;
  } while (bits);
}

typedef struct Encoder {
  Text *text;
  uint32_t column;    // of the latest segment
  SourceLine source;  // of the latest that had one, counted from 0
  SourceLine current; // what the text maps to since the latest of this line
} Encoder;

static void add_segment(Encoder *encoder, uint32_t column, SourceLine line) {
  Text *text = encoder->text;
  char last = text->data[text->length - 1];
  text_add(text, last == ';' || last == '"' ? "" : ",");
  add_step(text, &encoder->column, column);
  if (line.line) {
    add_step(text, &encoder->source.file, line.file);
    add_step(text, &encoder->source.line, line.line - 1);
    add_step(text, &encoder->source.column, line.column - (line.column > 0));
  }
  encoder->current = line;
}

// A segment reaches only to the end of its line, so each line of a long
// statement gets one. Columns count UTF-16 units.
static void add_mappings(const Text *wgsl, const MarkList *marks,
                         const SourceLines *lines, Text *text) {
  Encoder encoder = {.text = text};
  SourceLine line = {0};
  bool starts = false;
  for (uint32_t at = 0, next = 0, column = 0; at < wgsl->length; at++) {
    unsigned char byte = (unsigned char)wgsl->data[at];
    for (; next < marks->count && marks->items[next].position <= at; next++) {
      line = line_of(lines, marks->items[next].word);
      starts |= marks->items[next].starts_statement && line.line;
    }
    if (byte == '\n') {
      text_char(text, ';');
      column = encoder.column = encoder.current.line = 0;
      continue;
    }
    if (byte != ' ' && (starts || !same_line(line, encoder.current))) {
      add_segment(&encoder, column, line);
      starts = false;
    }
    column += byte >= 0xf0 ? 2 : (byte & 0xc0) != 0x80;
  }
}

void write_source_map(const Text *wgsl, const MarkList *marks,
                      const SourceLines *lines, Text *text) {
  text_add(text, "{\"version\": 3, \"sources\": [");
  for (uint32_t i = 0; i < lines->files.count; i++) {
    text_add(text, i ? ", \"" : "\"");
    for (const char *at = lines->files.items[i]; *at; at++) {
      text_add(text, *at == '"' || *at == '\\' ? "\\" : "");
      text_char(text, *at);
    }
    text_char(text, '"');
  }
  text_add(text, "], \"names\": [], \"mappings\": \"");
  add_mappings(wgsl, marks, lines, text);
  text_add(text, "\"}\n");
}
