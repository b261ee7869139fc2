// Replaces each @FILE argument with the arguments that the file holds.
#ifndef CLI_RESPONSE_FILE_H
#define CLI_RESPONSE_FILE_H

#include "cli/report.h"

typedef struct {
  Strings words;
  Strings response_files; // that were read
  bool options_ended;     // after "--", an @ is part of a file's name
} Arguments;

bool cli_add_argument(Arguments *arguments, const char *word, Report *report);

#endif
