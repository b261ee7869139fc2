#include "cli/shader.h"

#include <stdlib.h>

#include "cli/assembly.h"
#include "cli/files.h"
#include "cli/sniff.h"
#include "cli/source.h"
#include "cli/spirv_tools.h"

static Language choose_language(const Shader *shader, const Settings *settings,
                                const char *path) {
  Language by_path = cli_language_of_path(path);
  if (by_path == LANGUAGE_BINARY) {
    return LANGUAGE_BINARY;
  }
  if (settings->language) {
    return settings->language;
  }
  // An extension that names only a stage serves GLSL and HLSL alike.
  if (path[cli_stem_length(path)]) {
    return by_path;
  }
  Language by_contents = cli_language_of_contents(shader->text.data);
  if (by_contents != LANGUAGE_BINARY) {
    return by_contents;
  }
  return by_path || shader->source.stage ? LANGUAGE_GLSL : LANGUAGE_BINARY;
}

// Leaves the file's bytes in `text`, as UTF-8 if they are UTF-16.
static bool identify(Shader *shader, const Settings *settings, const char *path,
                     Report *report) {
  Text *text = &shader->text;
  if (cli_is_binary(text)) {
    shader->language = LANGUAGE_BINARY;
    return true;
  }
  if (cli_is_wide_text(text) && cli_language_of_path(path) != LANGUAGE_BINARY &&
      !cli_normalize_text(shader->name, text, report)) {
    return false;
  }
  if (cli_is_dump(text->data)) {
    return cli_error(report, CODE_INVALID, shader->name,
                     "this is SPIR-V written as text, in a C array or a hex "
                     "dump; pass the binary: compile without --vn, -x, -mfmt "
                     "or -Fh, or turn a dump back with 'xxd -r'");
  }
  shader->language = choose_language(shader, settings, path);
  return true;
}

static bool load_text(Shader *shader, const Settings *settings,
                      Strings *dependencies, Report *report) {
  if (!cli_normalize_text(shader->name, &shader->text, report)) {
    return false;
  }
  if (shader->text.size == 0) {
    return cli_error(report, CODE_INVALID, shader->name, "the file is empty");
  }
  if (shader->language == LANGUAGE_ASSEMBLY) {
    return cli_assemble(shader->name, &shader->text, &shader->binary, report);
  }
  return cli_compile_source(shader, settings, dependencies, report);
}

bool cli_load_shader(Shader *shader, const Settings *settings, const char *path,
                     SourceOptions source, Strings *dependencies,
                     Report *report) {
  *shader = (Shader){.name = cli_input_name(path), .source = source};
  if (!cli_read_file(path, &shader->text, report) ||
      !identify(shader, settings, path, report)) {
    return false;
  }
  if (!cli_is_standard_stream(path)) {
    cli_add_string(dependencies, cli_copy(path));
    if (shader->language >= LANGUAGE_GLSL) {
      cli_add_string(&shader->files, cli_copy(path));
    }
  }
  if (shader->language == LANGUAGE_BINARY) {
    shader->binary = shader->text;
    shader->text = (Text){0};
  } else if (!load_text(shader, settings, dependencies, report)) {
    return false;
  }
  // The library explains better than the validator what is not SPIR-V at all.
  return !settings->validate || !cli_is_binary(&shader->binary) ||
         cli_validate(shader->name, &shader->binary, report);
}

void cli_free_shader(Shader *shader) {
  free(shader->binary.data);
  free(shader->text.data);
  free(shader->code);
  cli_free_strings(&shader->files);
  free(shader->declarations.data);
}

// The library has a question mark for each byte that it cannot print.
static bool is_printed_as(const char *path, const char *name) {
  for (; *path; path++, name++) {
    bool is_plain = *path >= ' ' && *path <= '~';
    if (*path != *name && (is_plain || *name != '?')) {
      return false;
    }
  }
  return !*name;
}

const char *cli_source_path(const Shader *shader, const char *name) {
  for (size_t i = 0; i < shader->files.count; i++) {
    if (is_printed_as(shader->files.items[i], name)) {
      return shader->files.items[i];
    }
  }
  return NULL;
}

// Returns the instruction, to be freed, or NULL if the word is not in the
// module.
static char *describe_instruction(const Text *binary, size_t word) {
  if (word < HEADER_WORDS || word >= binary->size / sizeof(uint32_t)) {
    return NULL;
  }
  Words module = cli_copy_words(binary);
  char *instruction =
      cli_length_at(module, word) ? cli_disassemble(module, word) : NULL;
  if (!instruction && word < module.count) {
    instruction = cli_format("opcode %u at word %zu",
                             (unsigned)cli_opcode_at(module, word), word);
  }
  free(module.words);
  return instruction;
}

void cli_report_diagnostic(const Shader *shader,
                           const spirv2wgsl_diagnostic *diagnostic,
                           Report *report) {
  // Someone who has the source line has no use for its SPIR-V.
  bool has_position = diagnostic->file && diagnostic->line;
  char *instruction =
      has_position ? NULL
                   : describe_instruction(&shader->binary, diagnostic->word);
  const char *file =
      has_position ? cli_source_path(shader, diagnostic->file) : NULL;
  Message message = {
      .is_warning = diagnostic->status == SPIRV2WGSL_OK,
      .code = diagnostic->code,
      .text = diagnostic->message,
      .input = shader->name,
      .file = file ? file : diagnostic->file,
      .line = diagnostic->line,
      .column = diagnostic->column,
      .function = diagnostic->function,
      .variable = diagnostic->variable,
      .instruction = instruction,
      .word = diagnostic->word,
      .fix = diagnostic->fix,
      .fix_count = diagnostic->fix_count,
      .is_guess = diagnostic->is_guess,
  };
  if (instruction && shader->language == LANGUAGE_ASSEMBLY) {
    message.file = shader->name;
    cli_locate_instruction(shader->text.data,
                           cli_instruction_index(&shader->binary, message.word),
                           &message);
  }
  cli_report(report, &message);
  free(instruction);
}
