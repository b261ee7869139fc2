#include "cli/unmatched.h"

#include <stdlib.h>
#include <string.h>

UnmatchedOption *cli_find_unmatched(const Unmatched *list, const char *option) {
  for (size_t i = 0; i < list->count; i++) {
    if (strcmp(list->items[i].option, option) == 0) {
      return &list->items[i];
    }
  }
  return NULL;
}

static void free_option(UnmatchedOption *item) {
  free(item->option);
  free(item->warning.data);
}

void cli_free_unmatched(Unmatched *list) {
  for (size_t i = 0; i < list->count; i++) {
    free_option(&list->items[i]);
  }
  free(list->items);
  *list = (Unmatched){0};
}

void cli_add_unmatched(Unmatched *job, const char *option, uint32_t distance,
                       Text warning) {
  if (cli_find_unmatched(job, option)) {
    free(warning.data);
  } else {
    job->items = cli_grow(job->items, job->count, sizeof *job->items);
    job->items[job->count++] =
        (UnmatchedOption){cli_copy(option), distance, warning};
  }
}

static void intersect(Unmatched *batch, Unmatched *job) {
  size_t kept = 0;
  for (size_t i = 0; i < batch->count; i++) {
    UnmatchedOption item = batch->items[i];
    UnmatchedOption *other = cli_find_unmatched(job, item.option);
    if (!other) {
      free_option(&item);
    } else if (other->distance < item.distance) {
      batch->items[kept++] = *other;
      *other = item;
    } else {
      batch->items[kept++] = item;
    }
  }
  batch->count = kept;
}

void cli_merge_unmatched(Unmatched *batch, Unmatched *job) {
  if (job->is_judged && !batch->is_judged) {
    *batch = *job;
    *job = (Unmatched){0};
  } else if (job->is_judged) {
    intersect(batch, job);
  }
  cli_free_unmatched(job);
}

void cli_report_unmatched(Unmatched *batch, Report *report) {
  for (size_t i = 0; i < batch->count; i++) {
    cli_append(&report->text, batch->items[i].warning.data);
  }
  cli_free_unmatched(batch);
}
