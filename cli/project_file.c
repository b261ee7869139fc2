#include "cli/project_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cli/files.h"
#include "cli/interrupt.h"

#define FORMAT_VERSION "1"
#define FACT_KEYS "dynamic texture storage-format array-size"

// Shapes ---------------------------------------------------------------------

// An absent value is no mistake, but has no type.
static bool has_type(Document *document, const Value *value, json_type type) {
  return value && (value->type == type ||
                   cli_mistake(document, value, "expected %s",
                               type == JSON_OBJECT  ? "an object"
                               : type == JSON_ARRAY ? "an array"
                                                    : "a string"));
}

static size_t count_of(Document *document, const Value *value, json_type type) {
  return has_type(document, value, type) ? value->count : 0;
}

static bool is_name(Document *document, const Value *value) {
  return has_type(document, value, JSON_STRING) &&
         (*value->text || cli_mistake(document, value, "the string is empty"));
}

static bool is_boolean(const Value *value) {
  return value->type == JSON_TRUE || value->type == JSON_FALSE;
}

static bool is_switch(Document *document, const Value *value) {
  return is_boolean(value) ||
         cli_mistake(document, value, "expected true or false");
}

static bool is_argument(Document *document, const Value *value) {
  return value->type == JSON_STRING || value->type == JSON_INTEGER ||
         value->type == JSON_REAL ||
         cli_mistake(document, value, "expected a string or a number");
}

// An array stands for its items, and any other value for itself. Returns NULL
// past the last.
static const Value *repetition(const Value *value, size_t index) {
  if (value && value->type == JSON_ARRAY) {
    return index < value->count ? &value->items[index] : NULL;
  }
  return index ? NULL : value;
}

static bool has_keys(Document *document, const Value *object,
                     const char *keys) {
  for (size_t i = 0, n = count_of(document, object, JSON_OBJECT); i < n; i++) {
    if (!cli_list_has(keys, object->items[i].key)) {
      cli_unknown_key(document, &object->items[i], keys);
    }
  }
  return object->type == JSON_OBJECT;
}

static const Value *require(Document *document, const Value *object,
                            const char *key) {
  const Value *member = cli_member(object, key);
  if (!member) {
    cli_mistake(document, object, "the key '%s' is missing", key);
  }
  return member;
}

static char *resolve(const Document *document, const char *path) {
  char *resolved = cli_path_beside(document->name, path);
  if (!cli_is_standard_stream(resolved)) {
    return resolved;
  }
  free(resolved);
  return cli_copy("./-");
}

// Options --------------------------------------------------------------------

// Returns NULL for an option that only the command line takes.
static const char *key_of_option(const OptionDescription *option) {
  const char *spelling = option->spelling;
  if (option->group == GROUP_TRANSLATION || option->group == GROUP_SHIFTS ||
      strcmp(spelling, "--validate") == 0) {
    return spelling + strspn(spelling, "-");
  }
  return strcmp(spelling, "-x") == 0 ? "language" : NULL;
}

static bool find_option(Document *document, const Value *value,
                        OptionDescription *option) {
  Text keys = {0};
  cli_append(&keys, "defines include");
  for (size_t i = 0; cli_describe_option(i, option); i++) {
    const char *key = key_of_option(option);
    if (key && strcmp(key, value->key) == 0) {
      free(keys.data);
      return true;
    }
    cli_append_format(&keys, " %s", key ? key : "");
  }
  cli_unknown_key(document, value, keys.data);
  free(keys.data);
  return false;
}

static void add_word(Document *document, const Value *value, char *word,
                     Strings *words) {
  char *problem = cli_check_option(word);
  if (problem) {
    cli_mistake(document, value, "%s", problem);
  }
  free(problem);
  cli_add_string(words, word);
}

static void spell_option(Document *document, const Value *value,
                         Strings *words) {
  OptionDescription option;
  if (!find_option(document, value, &option)) {
    return;
  }
  if (!option.argument) {
    if (is_switch(document, value) && value->type == JSON_TRUE &&
        cli_list_has("split-stages list-passes", value->key)) {
      cli_mistake(document, value, "this option does not apply to a project");
    } else if (option.group == GROUP_TRANSLATION && is_boolean(value)) {
      cli_add_string(words, cli_format("%s=%s", option.spelling, value->text));
    }
    return;
  }
  const Value *each;
  for (size_t i = 0; (each = repetition(value, i)); i++) {
    if (is_argument(document, each)) {
      add_word(document, each,
               cli_format("%s%s%s", option.spelling,
                          option.spelling[2] ? "=" : "", each->text),
               words);
    }
  }
}

// Gives command-line arguments for all but `defines`, `include` and `validate`.
static void spell_options(Document *document, const Value *options,
                          Strings *words) {
  for (size_t i = 0, n = count_of(document, options, JSON_OBJECT); i < n; i++) {
    if (!cli_list_has("defines include", options->items[i].key)) {
      spell_option(document, &options->items[i], words);
    }
  }
}

static void check_defines(Document *document, const Value *owner) {
  const Value *defines = cli_member(owner, "defines");
  Strings words = {0};
  for (size_t i = 0, n = count_of(document, defines, JSON_OBJECT); i < n; i++) {
    const Value *each = &defines->items[i];
    if (strpbrk(each->key, "= \t")) {
      cli_mistake(document, each, "expected a macro's name as the key");
    } else if (is_boolean(each) || is_argument(document, each)) {
      add_word(document, each, cli_format("-D%s=%s", each->key, each->text),
               &words);
    }
  }
  cli_free_strings(&words);
}

static void check_options(Document *document, const Value *owner) {
  const Value *options = cli_member(owner, "options"), *folder;
  Strings words = {0};
  spell_options(document, options, &words);
  cli_free_strings(&words);
  check_defines(document, options);
  for (size_t i = 0; (folder = repetition(cli_member(options, "include"), i));
       i++) {
    is_name(document, folder);
  }
}

// HLSL's made-up formats are judged before the library sees the facts.
static void add_stated_formats(Settings *settings, const Document *document,
                               const Value *pipeline) {
  const Value *name;
  for (size_t i = 0; (name = repetition(cli_member(pipeline, "sets"), i));
       i++) {
    const Value *set =
        name->type == JSON_STRING
            ? cli_member(cli_member(&document->root, "sets"), name->text)
            : NULL;
    for (size_t j = 0; set && j < set->count; j++) {
      const Value *format = cli_member(&set->items[j], "storage-format");
      if (format) {
        cli_add_string(
            &settings->storage_formats,
            cli_format("%zu:%s=%s", i, set->items[j].key, format->text));
      }
    }
  }
}

void cli_pipeline_settings(Settings *settings, Document *document,
                           const Value *pipeline, const Settings *command) {
  const Value *shared = cli_member(&document->root, "options"),
              *own = cli_member(pipeline, "options"), *folder;
  Strings words = {0};
  cli_add_string(&words, cli_copy("--emit=wgsl,reflection"));
  spell_options(document, shared, &words);
  spell_options(document, own, &words);
  cli_derive_settings(settings, words, command);

  const Value *validate = cli_member(own, "validate");
  validate = validate ? validate : cli_member(shared, "validate");
  settings->validate |= validate && validate->type == JSON_TRUE;
  const Value *folders[] = {cli_member(own, "include"),
                            cli_member(shared, "include")};
  for (size_t i = 0; i < COUNT_OF(folders); i++) {
    for (size_t j = 0; (folder = repetition(folders[i], j)); j++) {
      cli_add_string(&settings->include_folders,
                     resolve(document, folder->text));
    }
  }
  add_stated_formats(settings, document, pipeline);
}

bool cli_has_own_option(const Value *pipeline, const char *option) {
  option += strspn(option, "-");
  size_t length = strcspn(option, " ");
  char *key = cli_format("%.*s", (int)length, option);
  const Value *values = cli_member(cli_member(pipeline, "options"), key), *each;
  // A diagnostic names one pair of a --sampler-mapping.
  char *wanted = cli_format("%s ", option + length);
  bool found = false;
  for (size_t i = 0; !found && (each = repetition(values, i)); i++) {
    char *given = cli_format(" %s ", each->text);
    found = strstr(given, wanted);
    free(given);
  }
  free(wanted);
  free(key);
  return found;
}

// Facts ----------------------------------------------------------------------

static void state_fact(Document *document, spirv2wgsl_project *project,
                       const char *set, uint32_t binding, const Value *fact) {
  bool repeats = strcmp(fact->key, "texture") == 0;
  const Value *each = fact;
  for (size_t i = 0; repeats ? (each = repetition(fact, i)) != NULL : !i; i++) {
    bool has_shape = strcmp(fact->key, "dynamic") == 0
                         ? is_switch(document, each)
                         : is_argument(document, each);
    const char *problem = has_shape
                              ? spirv2wgsl_project_set(project, set, binding,
                                                       fact->key, each->text)
                              : NULL;
    if (problem) {
      cli_mistake(document, each, "'%s': %s", each->text, problem);
    }
  }
}

static void state_binding(Document *document, spirv2wgsl_project *project,
                          const char *set, const Value *binding) {
  const char *key = binding->key;
  size_t digits = strspn(key, "0123456789");
  unsigned long long number = strtoull(key, NULL, 10);
  if (!digits || key[digits] || (*key == '0' && digits > 1) ||
      number >= UINT32_MAX) {
    cli_mistake(document, binding, "expected a binding's number as the key");
  }
  bool is_object = has_keys(document, binding, FACT_KEYS);
  for (size_t i = 0; is_object && i < binding->count; i++) {
    if (cli_list_has(FACT_KEYS, binding->items[i].key)) {
      state_fact(document, project, set, (uint32_t)number, &binding->items[i]);
    }
  }
}

void cli_state_facts(Document *document, spirv2wgsl_project *project) {
  const Value *sets = cli_member(&document->root, "sets");
  for (size_t i = 0, n = count_of(document, sets, JSON_OBJECT); i < n; i++) {
    const Value *set = &sets->items[i];
    for (size_t j = 0, m = count_of(document, set, JSON_OBJECT); j < m; j++) {
      state_binding(document, project, set->key, &set->items[j]);
    }
  }
}

// Stages ---------------------------------------------------------------------

static void check_stage(Document *document, const Value *stage) {
  if (stage->type == JSON_STRING) {
    is_name(document, stage);
    return;
  }
  if (stage->type != JSON_OBJECT) {
    cli_mistake(document, stage, "expected a path, or an object with 'file'");
    return;
  }
  has_keys(document, stage, "file defines stage entry-point");
  is_name(document, require(document, stage, "file"));
  check_defines(document, stage);
  is_name(document, cli_member(stage, "entry-point"));
  const Value *kind = cli_member(stage, "stage");
  if (is_name(document, kind) &&
      !cli_stage_named(kind->text, strlen(kind->text))) {
    cli_mistake(document, kind, "expected vertex, fragment or compute");
  }
}

char *cli_stage_path(const Document *document, const Value *stage) {
  const Value *file = cli_member(stage, "file");
  return resolve(document, (file ? file : stage)->text);
}

static int compare_lines(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

char *cli_stage_defines(const Document *document, const Value *pipeline,
                        const Value *stage, const Settings *command) {
  const Value *owners[] = {stage, pipeline, cli_member(pipeline, "options"),
                           cli_member(&document->root, "options")};
  Text text = {0};
  cli_append(&text, command->defines.size ? command->defines.data : "");
  Strings starts = {0}, lines = {0};
  for (size_t i = 0; i < COUNT_OF(owners); i++) {
    const Value *defines = cli_member(owners[i], "defines");
    for (size_t j = 0; defines && j < defines->count; j++) {
      const Value *each = &defines->items[j];
      char *start = cli_format("#define %s ", each->key);
      if (cli_add_distinct(&starts, start) && !strstr(text.data, start) &&
          each->type != JSON_FALSE) {
        cli_add_string(&lines,
                       cli_format("%s%s\n", start,
                                  each->type == JSON_TRUE ? "1" : each->text));
      }
      free(start);
    }
  }
  if (lines.count) {
    qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
  }
  for (size_t i = 0; i < lines.count; i++) {
    cli_append(&text, lines.items[i]);
  }
  cli_free_strings(&starts);
  cli_free_strings(&lines);
  return text.data;
}

SourceOptions cli_stage_source(const Value *stage, const Settings *settings) {
  SourceOptions source = cli_source_options(settings, 0);
  const Value *kind = cli_member(stage, "stage"),
              *entry_point = cli_member(stage, "entry-point");
  if (kind) {
    source.stage = cli_stage_named(kind->text, strlen(kind->text));
  }
  if (entry_point) {
    source.entry_point = entry_point->text;
  }
  return source;
}

// Pipelines ------------------------------------------------------------------

static bool stays_in_folder(const char *name) {
  char *path = cli_format("/%s/", name);
  bool stays = !strstr(path, "//") && !strstr(path, "/./") &&
               !strstr(path, "/../") && !strchr(path, '\\');
  free(path);
  for (; stays && *name; name++) {
    stays = !iscntrl((unsigned char)*name);
  }
  return stays;
}

static bool is_ascii(const char *text) {
  while (*text && (unsigned char)*text < 0x80) {
    text++;
  }
  return !*text;
}

// `names` maps those so far, with ASCII in lower case, to their spellings.
// Windows ignores the case of other letters too.
static const char *find_namesake(json_t *names, const char *lowered) {
  const char *key;
  json_t *spelling;
  if (cli_has_windows_paths && !is_ascii(lowered)) {
    json_object_foreach(names, key, spelling) {
      if (cli_compare_file_names(key, strlen(key), lowered, strlen(lowered)) ==
          0) {
        return json_string_value(spelling);
      }
    }
  }
  return json_string_value(json_object_get(names, lowered));
}

static void check_name(Document *document, const Value *pipeline,
                       json_t *names) {
  if (!stays_in_folder(pipeline->key)) {
    cli_mistake(document, pipeline,
                "a pipeline's name is a path below --out-dir: it cannot have "
                "a backslash, a control character, or a part that is empty, "
                "'.' or '..'");
  } else if (cli_is_reserved_path(pipeline->key)) {
    cli_mistake(
        document, pipeline,
        "on Windows a pipeline's name cannot have any of <>:\"|?*, or a "
        "part that names a device, such as 'aux'");
  }
  char *lowered = cli_copy(pipeline->key);
  for (char *at = lowered; *at; at++) {
    *at = (char)tolower((unsigned char)*at);
  }
  const char *other = find_namesake(names, lowered);
  if (other && strcmp(other, pipeline->key) != 0) {
    cli_mistake(document, pipeline,
                "where file names ignore case, this and '%s' would write the "
                "same files",
                other);
  }
  json_object_set_new(names, lowered, json_string(pipeline->key));
  free(lowered);
}

static void check_pipeline(Document *document, const Value *pipeline) {
  if (!has_keys(document, pipeline, "sets stages defines options")) {
    return;
  }
  const Value *sets = cli_member(pipeline, "sets");
  for (size_t i = 0, n = count_of(document, sets, JSON_ARRAY); i < n; i++) {
    if (sets->items[i].type != JSON_NULL) {
      is_name(document, &sets->items[i]);
    }
  }
  const Value *stages = require(document, pipeline, "stages");
  if (has_type(document, stages, JSON_ARRAY)) {
    for (size_t i = 0; i < stages->count; i++) {
      check_stage(document, &stages->items[i]);
    }
    if (!stages->count) {
      cli_mistake(document, stages, "a pipeline needs a stage");
    }
  }
  check_defines(document, pipeline);
  check_options(document, pipeline);
}

// Returns false for a newer format, whose keys cannot be judged.
static bool check_version(Document *document) {
  const Value *version = require(document, &document->root, "version");
  if (!version || (version->type == JSON_INTEGER &&
                   strcmp(version->text, FORMAT_VERSION) == 0)) {
    return true;
  }
  if (version->type == JSON_INTEGER && strtoll(version->text, NULL, 10) > 0) {
    return cli_mistake(document, version,
                       "the file has version %s, and spirv2wgsl %s reads only "
                       "version " FORMAT_VERSION "; use a newer spirv2wgsl",
                       version->text, spirv2wgsl_version());
  }
  cli_mistake(document, version, "expected the number " FORMAT_VERSION);
  return true;
}

bool cli_check_project(Document *document) {
  const Value *root = &document->root;
  if (!has_type(document, root, JSON_OBJECT) || !check_version(document)) {
    return false;
  }
  has_keys(document, root, "$schema version options sets pipelines");
  has_type(document, cli_member(root, "$schema"), JSON_STRING);
  check_options(document, root);

  spirv2wgsl_project *trial = spirv2wgsl_project_create(NULL, 0);
  if (!trial) {
    cli_stop_out_of_memory();
  }
  cli_state_facts(document, trial);
  spirv2wgsl_project_free(trial);

  const Value *pipelines = require(document, root, "pipelines");
  if (has_type(document, pipelines, JSON_OBJECT)) {
    json_t *names = json_object();
    for (size_t i = 0; i < pipelines->count; i++) {
      check_name(document, &pipelines->items[i], names);
      check_pipeline(document, &pipelines->items[i]);
    }
    json_decref(names);
    if (!pipelines->count) {
      cli_mistake(document, pipelines, "a project needs a pipeline");
    }
  }
  return !document->has_mistakes;
}
