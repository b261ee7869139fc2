#include "cli/source.h"

#include <stdlib.h>
#include <string.h>

#include "cli/ascii.h"
#include "cli/files.h"
#include "cli/glslang_shim.h"
#include "cli/interrupt.h"

enum { MAX_INCLUDE_DEPTH = 64, MAX_INCLUDES = 10000 };

typedef struct {
  const Settings *settings;
  const char *name;
  Report *report;
  Strings paths; // of each #include
  Strings kept;  // for as long as glslang runs
  size_t included_bytes;
  bool stopped; // an #include's error is reported, and the rest is noise
} Includes;

static char *existing_file(char *path) {
  struct stat status;
  if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode)) {
    return path;
  }
  free(path);
  return NULL;
}

static char *find_include(const Includes *includes, const char *name,
                          const char *includer) {
  if (name[0] == '/') {
    return existing_file(cli_copy(name));
  }
  if (includer) {
    return existing_file(cli_format(
        "%.*s%s", (int)(cli_base_name(includer) - includer), includer, name));
  }
  const Strings *folders = &includes->settings->include_folders;
  char *path = NULL;
  for (size_t i = 0; !path && i < folders->count; i++) {
    path = existing_file(cli_join_path(folders->items[i], name));
  }
  return path;
}

static bool read_include(Includes *includes, const char *path, size_t depth,
                         Text *text) {
  if (depth > MAX_INCLUDE_DEPTH) {
    return cli_error(includes->report, CODE_OVER_LIMIT, includes->name,
                     "#includes nest more than %d deep; does '%s' include "
                     "itself?",
                     MAX_INCLUDE_DEPTH, path);
  }
  if (includes->paths.count >= MAX_INCLUDES ||
      includes->included_bytes > SPIRV2WGSL_MAX_INPUT_BYTES) {
    return cli_error(includes->report, CODE_OVER_LIMIT, includes->name,
                     "#includes pass the limit of %d files or %zu MiB",
                     MAX_INCLUDES, SPIRV2WGSL_MAX_INPUT_BYTES >> 20);
  }
  return cli_read_file(path, text, includes->report) &&
         cli_normalize_text(path, text, includes->report);
}

static char *keep(Includes *includes, char *owned) {
  cli_add_string(&includes->kept, owned);
  return owned;
}

static const char *decode(Includes *includes, const char *encoded) {
  return encoded ? cli_decode(keep(includes, cli_copy(encoded))) : NULL;
}

static SourceFile encode(Includes *includes, const char *path,
                         const char *text) {
  return (SourceFile){keep(includes, cli_encode_name(path)),
                      keep(includes, cli_encode_source(text))};
}

static SourceFile include(void *context, const char *name, const char *includer,
                          size_t depth) {
  Includes *includes = context;
  char *path = includes->stopped
                   ? NULL
                   : find_include(includes, decode(includes, name),
                                  decode(includes, includer));
  if (!path) {
    return (SourceFile){NULL, "no such file; -I adds a folder to search"};
  }
  Text text = {0};
  includes->stopped = !read_include(includes, path, depth, &text);
  includes->included_bytes += text.size;
  cli_add_string(&includes->paths, path);
  SourceFile file = includes->stopped ? (SourceFile){NULL, "cannot be included"}
                                      : encode(includes, path, text.data);
  free(text.data);
  return file;
}

// Splits "FILE:LINE: TEXT" or "TEXT" in place. Returns the next line.
static char *parse_log_line(char *line, Message *message) {
  char *colon = line + strcspn(line, ":\n"), *end = colon;
  unsigned long number = *colon == ':' ? strtoul(colon + 1, &end, 10) : 0;
  if (end > colon + 1 && *end == ':') {
    *colon = '\0';
    message->file = cli_decode(line);
    message->line = (uint32_t)number;
    line = end + 1;
  }
  line += strspn(line, " ");
  line += cli_starts_with(line, "'' :") ? 4 : 0;
  line += strspn(line, " ");
  end = line + strcspn(line, "\n");
  char *next = end + (*end != '\0');
  while (end > line && end[-1] == ' ') {
    end--;
  }
  *end = '\0';
  message->text = cli_decode(line);
  return next;
}

// Returns whether the log was free of errors.
static bool report_log(const Includes *includes, char *log) {
  // A line with no prefix is an error too: "Missing functionality" means that
  // glslang dropped part of the shader.
  static const struct {
    const char *prefix;
    bool is_warning;
  } kinds[] = {
      {"WARNING: ", true}, {"warning: ", true}, {"ERROR: ", false},
      {"error: ", false},  {"", false},
  };
  bool clean = true;
  while (*(log += strspn(log, " \n"))) {
    size_t kind = 0;
    while (!cli_starts_with(log, kinds[kind].prefix)) {
      kind++;
    }
    Message message = {.is_warning = kinds[kind].is_warning,
                       .code = CODE_INVALID,
                       .input = includes->name};
    log = parse_log_line(log + strlen(kinds[kind].prefix), &message);
    if (strstr(message.text, "Entry point not found")) {
      // glslang would go on, and make an empty shader.
      message.is_warning = false;
      message.code = CODE_NEEDS_OPTION;
      message.text = "the entry point is not defined; name it with "
                     "-fentry-point=NAME";
    } else if (strstr(message.text, "compilation terminated") ||
               strstr(message.text, "compilation errors.") ||
               strstr(message.text, "AST will form illegal SPIR-V") ||
               (!*kinds[kind].prefix && !clean)) {
      continue;
    }
    message.code = message.is_warning ? "source" : message.code;
    cli_report(includes->report, &message);
    clean &= message.is_warning;
  }
  return clean;
}

static Stage choose_stage(const Settings *settings, const char *name,
                          const char *source) {
  Stage stage = settings->stage ? settings->stage : cli_stage_of_source(source);
  return stage ? stage : cli_stage_of_path(name);
}

static const char *choose_entry_point(const Settings *settings,
                                      Language language) {
  const char *name = settings->source_entry_point ? settings->source_entry_point
                                                  : settings->entry_point;
  return language == LANGUAGE_HLSL && name ? name : "main";
}

static void add_dependencies(Strings *dependencies, const Strings *paths) {
  for (size_t i = 0; i < paths->count; i++) {
    size_t known = 0;
    while (known < dependencies->count &&
           strcmp(dependencies->items[known], paths->items[i]) != 0) {
      known++;
    }
    if (known == dependencies->count) {
      cli_add_string(dependencies, cli_copy(paths->items[i]));
    }
  }
}

// glslang recurses once for each level of an expression, with no limit.
static bool run_guarded(const Compilation *compilation,
                        const Includes *includes, Text *binary, Text *log) {
  Report last_words = {.style = includes->report->style};
  cli_error(&last_words, CODE_OVER_LIMIT, includes->name,
            "glslang crashed; is an expression thousands of levels deep?");
  cli_guard_against_crash(last_words.text.data);
  bool compiled = cli_run_glslang(compilation, binary, log);
  cli_guard_against_crash(NULL);
  free(last_words.text.data);
  return compiled;
}

bool cli_compile_source(const Settings *settings, const char *name,
                        Language language, const char *source, Text *binary,
                        Strings *dependencies, Report *report) {
  Stage stage = choose_stage(settings, name, source);
  if (stage == STAGE_UNKNOWN) {
    return cli_error(report, CODE_NEEDS_OPTION, name,
                     "the file's name does not tell its stage; pass "
                     "-fshader-stage=vertex, fragment or compute");
  }
  if (stage == STAGE_NOT_IN_WEBGPU) {
    return cli_error(report, "impossible", name,
                     "WebGPU has only vertex, fragment and compute stages");
  }

  char *preamble =
      cli_format("%s%s", settings->defines.size ? settings->defines.data : "",
                 language == LANGUAGE_GLSL
                     ? "#extension GL_GOOGLE_include_directive : enable\n"
                     : "");
  Includes includes = {.settings = settings, .name = name, .report = report};
  Compilation compilation = {
      .language = language,
      .stage = stage,
      .source = encode(&includes, name, source),
      .preamble = keep(&includes, cli_encode_source(preamble)),
      .entry_point = choose_entry_point(settings, language),
      .include = include,
      .context = &includes,
  };
  Text log = {0};
  bool compiled = run_guarded(&compilation, &includes, binary, &log);
  bool clean = !includes.stopped && report_log(&includes, log.data);
  if (clean && !compiled) {
    cli_error(report, CODE_INVALID, name, "glslang cannot compile the shader");
  }
  add_dependencies(dependencies, &includes.paths);
  cli_free_strings(&includes.paths);
  cli_free_strings(&includes.kept);
  free(log.data);
  free(preamble);
  return compiled && clean;
}
