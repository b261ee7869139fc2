// Where in their source files the instructions of the inputs come from.
#ifndef UTIL_LINES_H
#define UTIL_LINES_H

#include "util/context.h"

// It holds from one instruction to that of the next entry.
typedef struct SourceLine {
  uint32_t word;         // as Context.word counts
  uint32_t file;         // an index into `files`
  uint32_t line, column; // from 1; 0 where the module does not say
} SourceLine;

typedef struct SourceLines {
  LIST(SourceLine) lines;   // by word
  LIST(const char *) files; // printable, and each listed once
} SourceLines;

#endif
