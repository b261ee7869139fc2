// Holds back a batch's warnings about options that matched nothing, since one
// set of options serves many shaders.
#ifndef CLI_UNMATCHED_H
#define CLI_UNMATCHED_H

#include "cli/report.h"

typedef struct {
  char *option;
  uint32_t distance; // of the name that the warning suggests
  Text warning;      // formatted
} UnmatchedOption;

// The options that matched nothing in one job, or in every job so far.
typedef struct {
  bool is_judged; // otherwise no job got far enough to tell
  UnmatchedOption *items;
  size_t count;
} Unmatched;

UnmatchedOption *cli_find_unmatched(const Unmatched *list, const char *option);
void cli_free_unmatched(Unmatched *list);

// Takes over `warning`.
void cli_add_unmatched(Unmatched *job, const char *option, uint32_t distance,
                       Text warning);

// Keeps the options that are in both, each with its nearest name. Frees `job`.
void cli_merge_unmatched(Unmatched *batch, Unmatched *job);

// Also frees them.
void cli_report_unmatched(Unmatched *batch, Report *report);

#endif
