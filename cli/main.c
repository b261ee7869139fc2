// The spirv2wgsl command. docs/cli.md is its manual.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cli/batch.h"
#include "cli/help.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/plan.h"
#include "cli/project.h"
#include "cli/system.h"

static void print_library_text(const Settings *settings, Report *report) {
  spirv2wgsl_result *result = spirv2wgsl_translate(NULL, 0, settings->options);
  if (spirv2wgsl_result_status(result) == SPIRV2WGSL_OK) {
    fputs(spirv2wgsl_result_ast(result), stdout);
  } else {
    const spirv2wgsl_diagnostic *error =
        spirv2wgsl_result_diagnostic(result, 0);
    cli_error(report, error->code, NULL, "%s", error->message);
  }
  spirv2wgsl_result_free(result);
}

static void print_information(const Settings *settings, Report *report) {
  if (settings->action == ACTION_HELP) {
    cli_print_help();
  } else if (settings->action == ACTION_LIST_OPTIONS) {
    cli_print_option_list();
  } else if (settings->action == ACTION_ASK_LIBRARY) {
    print_library_text(settings, report);
  } else {
    cli_print_version();
  }
  if (fflush(stdout) != 0 || ferror(stdout)) {
    cli_error(report, CODE_IO, "<stdout>", "cannot write: %s", strerror(errno));
  }
}

static void translate(const Settings *settings, Report *report) {
  if (!cli_check_settings(settings, report)) {
    return;
  }
  if (settings->project) {
    cli_run_project(settings, report);
    return;
  }
  Inputs inputs = {0};
  if (cli_collect_inputs(&inputs, settings, report) &&
      cli_check_plan(settings, &inputs, report) &&
      (!settings->out_dir || cli_make_folder(settings->out_dir, report))) {
    cli_run_batch(settings, &inputs, report);
  }
  cli_free_inputs(&inputs);
}

int cli_main(int count, char **words) {
  Settings settings;
  Report report = {0};
  if (cli_parse_settings(&settings, count - 1, words + 1, &report)) {
    cli_handle_interrupts(report.style == STYLE_JSON);
    if (settings.action == ACTION_TRANSLATE) {
      translate(&settings, &report);
    } else {
      print_information(&settings, &report);
    }
  }
  cli_flush_report(&report);
  cli_free_settings(&settings);
  return (int)report.status;
}
