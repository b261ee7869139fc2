#include "cli/batch.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/job.h"
#include "cli/threads.h"

// How far threads may run ahead of the oldest unfinished job. This bounds the
// memory held by reports that wait their turn.
enum { WINDOW = 1024 };

enum { PROGRESS_MILLISECONDS = 100 };

typedef struct {
  Report report;
  Unmatched unmatched;
  bool finished;
} Slot;

typedef struct {
  const Settings *settings;
  Jobs *jobs; // `lock` guards its counts
  Style style;
  size_t job_count;
  bool wants_progress;

  // Guards all below, and standard error. Wakes when the window moves.
  Monitor *lock;
  size_t started, printed;
  Slot *slots; // job i has slot i % WINDOW
  Unmatched unmatched;
  bool progress_shown;
  int64_t progress_time;
} Batch;

static void clear_progress(Batch *batch) {
  if (batch->progress_shown) {
    fputs("\r\033[K", stderr);
    batch->progress_shown = false;
  }
}

// The cursor goes back to the margin, so any message overwrites the line.
static void show_progress(Batch *batch) {
  int64_t now = cli_milliseconds();
  if (!batch->progress_shown ||
      now - batch->progress_time >= PROGRESS_MILLISECONDS) {
    fprintf(stderr, "[%zu/%zu]\r", batch->printed, batch->job_count);
    fflush(stderr);
    batch->progress_shown = true;
    batch->progress_time = now;
  }
}

static void print_finished(Batch *batch) {
  size_t before = batch->printed;
  while (batch->printed < batch->started) {
    Slot *slot = &batch->slots[batch->printed % WINDOW];
    if (!slot->finished) {
      break;
    }
    if (slot->report.text.size) {
      clear_progress(batch);
    }
    cli_flush_report(&slot->report);
    cli_merge_unmatched(&batch->unmatched, &slot->unmatched);
    batch->jobs->counts[slot->report.status] += batch->jobs->weight;
    slot->finished = false;
    batch->printed++;
  }
  if (batch->printed != before) {
    cli_wake_all(batch->lock);
  }
  if (batch->wants_progress) {
    show_progress(batch);
  }
}

static void *work(void *argument) {
  Batch *batch = argument;
  cli_lock(batch->lock);
  while (batch->started < batch->job_count) {
    if (batch->started - batch->printed == WINDOW) {
      cli_wait(batch->lock);
      continue;
    }
    size_t index = batch->started++;
    cli_unlock(batch->lock);
    Report report = {.style = batch->style};
    Unmatched unmatched = {0};
    batch->jobs->run(batch->jobs->context, index, &report, &unmatched);
    cli_lock(batch->lock);
    batch->slots[index % WINDOW] = (Slot){report, unmatched, true};
    print_finished(batch);
  }
  cli_unlock(batch->lock);
  return NULL;
}

static size_t choose_thread_count(const Batch *batch) {
  size_t count = batch->settings->thread_count;
  if (count == 0 && batch->job_count > 1) {
    count = cli_processor_count();
  }
  return count < batch->job_count ? count : batch->job_count;
}

void cli_run_jobs(const Settings *settings, Jobs *jobs, Report *report) {
  size_t job_count = jobs->count;
  Batch batch = {
      .settings = settings,
      .jobs = jobs,
      .style = report->style,
      .job_count = job_count,
      .wants_progress = job_count > 1 && !settings->quiet &&
                        report->style != STYLE_JSON && cli_has_terminal(),
      .lock = cli_create_monitor(),
      .slots =
          cli_allocate(job_count < WINDOW ? job_count : WINDOW, sizeof(Slot)),
  };
  cli_flush_report(report);
  cli_run_on_threads(choose_thread_count(&batch), work, &batch);
  clear_progress(&batch);
  free(batch.lock);
  free(batch.slots);
  cli_report_unmatched(&batch.unmatched, report);
  for (Status status = report->status; status <= STATUS_FAILED; status++) {
    report->status = jobs->counts[status] ? status : report->status;
  }
}

typedef struct {
  const Settings *settings;
  const Inputs *inputs;
} Files;

static void translate_file(void *context, size_t index, Report *report,
                           Unmatched *unmatched) {
  const Files *files = context;
  cli_run_job(files->settings, files->inputs, index, report, unmatched);
}

void cli_run_batch(const Settings *settings, const Inputs *inputs,
                   Report *report) {
  size_t count = cli_job_count(settings, inputs);
  Jobs jobs = {.count = count,
               .run = translate_file,
               .context = &(Files){settings, inputs},
               .weight = inputs->count / count,
               .counts[STATUS_FAILED] = inputs->unreadable_count};
  cli_run_jobs(settings, &jobs, report);
  if (settings->out_dir && !settings->quiet) {
    cli_report_counts(report, jobs.counts, inputs->skipped_count);
  }
}
