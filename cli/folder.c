#include "cli/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/code.h"
#include "cli/sniff.h"

// Extensions of shaders that have no stage in their name, or no front end here.
#define OTHER_SHADERS "fx slang metal shader sc essl cg"

typedef struct Ancestor {
  FileId id;
  const struct Ancestor *parent;
} Ancestor;

typedef struct {
  Inputs *inputs;
  Report *report;
  size_t argument;
  SourceOptions source;
  size_t root_length; // of the folder on the command line, with its slash
  Strings messages;   // formatted, to be sorted: a listing has no fixed order
} Walk;

typedef enum {
  VERDICT_OTHER_FILE,
  VERDICT_HEADER,
  VERDICT_NO_STAGE,
  VERDICT_OTHER_LANGUAGE,
  VERDICT_SHADER,
} Verdict;

static Verdict judge_code(const Walk *walk, const char *path,
                          const char *code) {
  bool is_whole = cli_is_whole_shader(code, walk->source.entry_point);
  if (cli_has_loose_extension(path)) {
    bool is_hlsl = cli_language_of_contents(code) == LANGUAGE_HLSL;
    return is_whole || is_hlsl ? VERDICT_SHADER : VERDICT_OTHER_FILE;
  }
  if (cli_stage_of_code(code)) {
    return VERDICT_SHADER;
  }
  if (!is_whole) {
    return VERDICT_HEADER;
  }
  return walk->source.stage || cli_stage_of_path(path) ? VERDICT_SHADER
                                                       : VERDICT_NO_STAGE;
}

// Opens only the files whose names leave a doubt.
static Verdict judge(const Walk *walk, const char *path) {
  Language language = cli_language_of_path(path);
  if (!language) {
    const char *extension = path + cli_length_without_extension(path);
    return *extension && cli_list_has(OTHER_SHADERS, extension + 1)
               ? VERDICT_OTHER_LANGUAGE
               : VERDICT_OTHER_FILE;
  }
  if (language < LANGUAGE_GLSL || cli_has_standard_stage(path)) {
    return VERDICT_SHADER;
  }
  Report problem = {0};
  Text text = {0};
  Verdict verdict = VERDICT_OTHER_FILE;
  bool is_read = cli_read_file(path, &text, &problem);
  bool is_binary = is_read && cli_is_binary(&text);
  if (is_read && !is_binary && cli_normalize_text(path, &text, &problem)) {
    char *code = cli_live_code(text.data);
    verdict = judge_code(walk, path, code);
    free(code);
  } else if (is_binary || problem.status == STATUS_FAILED ||
             !cli_has_loose_extension(path)) {
    verdict = VERDICT_SHADER; // any problem is reported in its turn
  }
  free(text.data);
  free(problem.text.data);
  return verdict;
}

static void note_unreadable(Walk *walk, const char *path, int error) {
  Report note = {.style = walk->report->style};
  cli_error(&note, CODE_IO, path, "cannot read: %s", strerror(error));
  cli_add_string(&walk->messages, note.text.data);
  walk->inputs->unreadable_count++;
  walk->report->status = STATUS_FAILED;
}

static void note_skipped(Walk *walk, const char *path, Verdict verdict) {
  walk->inputs->skipped_count++;
  if (verdict != VERDICT_HEADER) {
    Report note = {.style = walk->report->style};
    cli_warn(
        &note, "skipped", path, "skipped, because %s",
        verdict == VERDICT_NO_STAGE
            ? "nothing tells its stage; add '#pragma shader_stage(STAGE)', "
              "or pass -fshader-stage=STAGE"
            : "its extension is not one of GLSL or HLSL; compile it to "
              "SPIR-V, or name it as an input with -x LANGUAGE");
    cli_add_string(&walk->messages, note.text.data);
  }
}

static void walk_folder(Walk *walk, const char *path, const Ancestor *folder);

static void visit(Walk *walk, const char *path, const Ancestor *parent) {
  FileStatus status;
  int error = cli_path_status(path, &status);
  if (!error && status.is_folder) {
    walk_folder(walk, path, &(Ancestor){status.id, parent});
    return;
  }
  // A broken link is kept, to be reported in its turn.
  Verdict verdict =
      error || status.is_regular ? judge(walk, path) : VERDICT_OTHER_FILE;
  if (verdict == VERDICT_SHADER) {
    if (!error) {
      cli_add_input_id(walk->inputs, &status);
    }
    cli_add_input(walk->inputs, path + walk->root_length, walk->argument, true);
  } else if (error && error != ENOENT && error != ELOOP) {
    // It may be a folder of shaders, so it cannot be passed over.
    note_unreadable(walk, path, error);
  } else if (verdict != VERDICT_OTHER_FILE) {
    note_skipped(walk, path, verdict);
  }
}

static void walk_folder(Walk *walk, const char *path, const Ancestor *folder) {
  for (const Ancestor *above = folder->parent; above; above = above->parent) {
    if (cli_compare_file_ids(&above->id, &folder->id) == 0) {
      return; // a link back up
    }
  }
  Text names = {0};
  int error = cli_list_folder(path, &names);
  for (size_t at = 0; at < names.size; at += strlen(names.data + at) + 1) {
    if (names.data[at] != '.') {
      char *inner = cli_join_path(path, names.data + at);
      visit(walk, inner, folder);
      free(inner);
    }
  }
  if (error) {
    note_unreadable(walk, path, error);
  }
  free(names.data);
}

static int compare_strings(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

static void report_notes(Walk *walk) {
  Strings *messages = &walk->messages;
  if (messages->count) {
    qsort(messages->items, messages->count, sizeof(char *), compare_strings);
  }
  for (size_t i = 0; i < messages->count; i++) {
    cli_append(&walk->report->text, messages->items[i]);
  }
  cli_free_strings(messages);
}

// Binaries, then assembly, then sources of either language.
static int rank(const Input *input) {
  Language language = cli_language_of_path(input->name);
  return language == LANGUAGE_HLSL ? LANGUAGE_GLSL : (int)language;
}

static int compare_found(const void *left, const void *right) {
  const Input *a = left, *b = right;
  int order = cli_compare_stems(a, b);
  order = order ? order : rank(a) - rank(b);
  return order ? order : strcmp(a->name, b->name);
}

// Whole seconds: a checkout writes a binary and its source in any order.
static void warn_if_stale(const Settings *settings, const Input *taken,
                          const Input *source, Report *report) {
  char *taken_path = cli_input_path(settings, taken);
  char *source_path = cli_input_path(settings, source);
  FileStatus compiled, written;
  if (cli_path_status(taken_path, &compiled) == 0 &&
      cli_path_status(source_path, &written) == 0 &&
      compiled.modified < written.modified) {
    cli_warn(report, "stale-binary", taken_path,
             "it is older than its source '%s', and is translated in its "
             "place; compile it again, or remove it",
             source_path);
  }
  free(taken_path);
  free(source_path);
}

// Sorts what a folder gave, and keeps each shader in its most compiled form.
static void drop_sources_of_binaries(Inputs *inputs, size_t first,
                                     const Settings *settings, Report *report) {
  Input *items = inputs->items;
  qsort(items + first, inputs->count - first, sizeof *items, compare_found);
  size_t kept = first + 1;
  for (size_t i = kept; i < inputs->count; i++) {
    if (cli_compare_stems(&items[kept - 1], &items[i]) != 0 ||
        rank(&items[kept - 1]) == rank(&items[i])) {
      items[kept++] = items[i];
    } else if (rank(&items[i]) == LANGUAGE_GLSL) {
      // Assembly beside a binary is as likely made from it as the reverse.
      warn_if_stale(settings, &items[kept - 1], &items[i], report);
    }
  }
  inputs->count = kept;
}

bool cli_add_folder(Inputs *inputs, const Settings *settings, size_t argument,
                    FileId id, Report *report) {
  const char *path = settings->inputs[argument];
  size_t first = inputs->count;
  size_t unreadable_before = inputs->unreadable_count;
  Walk walk = {.inputs = inputs,
               .report = report,
               .argument = argument,
               .source = cli_source_options(settings, argument),
               .root_length = strlen(path) + strlen(cli_slash_after(path))};
  walk_folder(&walk, path, &(Ancestor){id, NULL});
  report_notes(&walk);
  if (inputs->count > first) {
    drop_sources_of_binaries(inputs, first, settings, report);
    return true;
  }
  return inputs->unreadable_count > unreadable_before ||
         cli_error(report, CODE_USAGE, path,
                   "the folder holds no .spv or .spvasm file, and no source "
                   "with a known stage, such as .vert, .frag or .comp");
}
