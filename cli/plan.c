#include "cli/plan.h"

#include <stdlib.h>
#include <string.h>

static const char *const extensions[] = {
    [PRODUCT_WGSL] = ".wgsl",
    [PRODUCT_REFLECTION] = ".json",
    [PRODUCT_AST] = ".ast",
    [PRODUCT_SOURCE_MAP] = ".wgsl.map",
};

static Product first_product(const Settings *settings) {
  Product product = PRODUCT_WGSL;
  while (product < PRODUCT_SOURCE_MAP && !settings->wanted[product]) {
    product++;
  }
  return product;
}

static bool writes_files(const Settings *settings) {
  return settings->out_dir ||
         (settings->output && !cli_is_standard_stream(settings->output));
}

static char *depfile_path(const Settings *settings, const Input *input) {
  if (settings->depfile) {
    return cli_copy(settings->depfile);
  }
  char *output = cli_output_path(settings, input, first_product(settings));
  char *path = cli_format("%s.d", output);
  free(output);
  return path;
}

char *cli_output_path(const Settings *settings, const Input *input,
                      Product product) {
  if (product == PRODUCT_DEPFILE) {
    return depfile_path(settings, input);
  }
  if (settings->out_dir) {
    const char *folder = settings->out_dir;
    return cli_format("%s%s%.*s%s", folder, cli_slash_after(folder),
                      (int)input->stem_length, input->name,
                      extensions[product]);
  }
  const char *output = settings->output ? settings->output : "-";
  if (product == first_product(settings)) {
    return cli_copy(output);
  }
  // Tools look for a map under its file's whole name.
  if (product == PRODUCT_SOURCE_MAP && settings->wanted[PRODUCT_WGSL]) {
    return cli_format("%s.map", output);
  }
  return cli_format("%.*s%s", (int)cli_length_without_extension(output), output,
                    extensions[product]);
}

static const char *find_project_conflict(const Settings *settings) {
  if (settings->input_count) {
    return "--project takes no other input; list it in the project file";
  }
  if (!settings->out_dir) {
    return "--project needs --out-dir";
  }
  return settings->link || settings->split_stages
             ? "--project links each pipeline into one module, and takes "
               "neither --link nor --split-stages"
             : NULL;
}

static const char *find_conflict(const Settings *settings) {
  const bool *wanted = settings->wanted;
  size_t stream_count = 0;
  for (size_t i = 0; i < settings->input_count; i++) {
    stream_count += cli_is_standard_stream(settings->inputs[i]);
  }
  if (settings->project && find_project_conflict(settings)) {
    return find_project_conflict(settings);
  }
  if (settings->input_count == 0 && !settings->project) {
    return "no input; see --help";
  }
  if (stream_count > 1) {
    return "standard input can be read only once";
  }
  if (settings->output && settings->out_dir) {
    return "-o and --out-dir cannot be used together";
  }
  if (settings->input_count > 1 && !settings->out_dir && !settings->link) {
    return "several inputs need --out-dir or --link";
  }
  if (settings->split_stages && !(settings->link && settings->out_dir)) {
    return "--split-stages needs --link and --out-dir";
  }
  if (settings->depfile_target && !wanted[PRODUCT_DEPFILE]) {
    return "-MT needs -MD or -MF";
  }
  if (settings->phony_includes && !wanted[PRODUCT_DEPFILE]) {
    return "-MP needs -MD or -MF";
  }
  if (writes_files(settings)) {
    return NULL;
  }
  if (wanted[PRODUCT_WGSL] + wanted[PRODUCT_REFLECTION] + wanted[PRODUCT_AST] +
          wanted[PRODUCT_SOURCE_MAP] >
      1) {
    return "only one thing can go to standard output; use -o or --out-dir";
  }
  if (wanted[PRODUCT_DEPFILE] &&
      !(settings->depfile && settings->depfile_target)) {
    return "a depfile needs -o or --out-dir, or both -MF and -MT";
  }
  return NULL;
}

bool cli_check_settings(const Settings *settings, Report *report) {
  const char *conflict = find_conflict(settings);
  return !conflict || cli_error(report, CODE_USAGE, NULL, "%s", conflict);
}

static bool check_products(const Settings *settings, const Input *input,
                           Report *report) {
  Strings paths = {0};
  bool ok = true;
  for (Product product = 0; ok && product < PRODUCT_COUNT; product++) {
    if (!settings->wanted[product]) {
      continue;
    }
    char *path = cli_output_path(settings, input, product);
    for (size_t i = 0; ok && i < paths.count; i++) {
      ok = cli_compare_file_names(path, strlen(path), paths.items[i],
                                  strlen(paths.items[i])) != 0 ||
           cli_error(report, CODE_USAGE, path,
                     "two outputs would be written to this file");
    }
    cli_add_string(&paths, path);
  }
  cli_free_strings(&paths);
  return ok;
}

static int compare_outputs(const Input *left, const Input *right) {
  return cli_compare_file_names(left->name, left->stem_length, right->name,
                                right->stem_length);
}

// Equal stems stay in input order.
static int compare_input_pointers(const void *left, const void *right) {
  const Input *a = *(const Input *const *)left;
  const Input *b = *(const Input *const *)right;
  int order = compare_outputs(a, b);
  return order ? order : (a > b) - (a < b);
}

static bool report_collision(const Settings *settings, const Input *first,
                             const Input *second, Report *report) {
  char *paths[] = {cli_input_path(settings, first),
                   cli_input_path(settings, second),
                   cli_output_path(settings, first, first_product(settings))};
  cli_error(report, CODE_USAGE, NULL, "'%s' and '%s' would both write '%s'",
            paths[0], paths[1], paths[2]);
  for (size_t i = 0; i < COUNT_OF(paths); i++) {
    free(paths[i]);
  }
  return false;
}

static bool check_stems(const Settings *settings, const Inputs *inputs,
                        Report *report) {
  const Input **sorted = cli_allocate(inputs->count, sizeof *sorted);
  for (size_t i = 0; i < inputs->count; i++) {
    sorted[i] = &inputs->items[i];
  }
  qsort(sorted, inputs->count, sizeof *sorted, compare_input_pointers);
  bool ok = true;
  for (size_t i = 1; ok && i < inputs->count; i++) {
    if (compare_outputs(sorted[i - 1], sorted[i]) == 0) {
      ok = report_collision(settings, sorted[i - 1], sorted[i], report);
    }
  }
  free(sorted);
  return ok;
}

bool cli_check_plan(const Settings *settings, const Inputs *inputs,
                    Report *report) {
  if (settings->out_dir && inputs->count > 1) {
    if (settings->depfile && !settings->link) {
      return cli_error(report, CODE_USAGE, NULL,
                       "-MF names one depfile; for a batch use -MD alone");
    }
    if (!check_stems(settings, inputs, report)) {
      return false;
    }
  }
  return check_products(settings, &inputs->items[0], report);
}
