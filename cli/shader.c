#include "cli/shader.h"

#include <stdlib.h>

#include "cli/ascii.h"
#include "cli/assembly.h"
#include "cli/files.h"
#include "cli/source.h"
#include "cli/spirv_tools.h"

static Language choose_language(const Settings *settings, const char *path,
                                const Text *contents) {
  Language by_path = cli_language_of_path(path);
  if (cli_is_binary(contents) || by_path == LANGUAGE_BINARY) {
    return LANGUAGE_BINARY;
  }
  if (settings->language || by_path) {
    return settings->language ? settings->language : by_path;
  }
  Language by_contents = cli_language_of_contents(contents);
  return by_contents == LANGUAGE_BINARY && settings->stage ? LANGUAGE_GLSL
                                                           : by_contents;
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
  return cli_compile_source(settings, shader->name, shader->language,
                            shader->text.data, &shader->binary, dependencies,
                            report);
}

bool cli_load_shader(Shader *shader, const Settings *settings, const char *path,
                     Strings *dependencies, Report *report) {
  *shader = (Shader){.name = cli_input_name(path)};
  if (!cli_read_file(path, &shader->text, report)) {
    return false;
  }
  if (!cli_is_standard_stream(path)) {
    cli_add_string(dependencies, cli_copy(path));
  }
  shader->language = choose_language(settings, path, &shader->text);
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
}

void cli_report_diagnostic(const Shader *shader,
                           const spirv2wgsl_diagnostic *diagnostic,
                           Report *report) {
  // Someone who has the source line has no use for its SPIR-V.
  bool has_position = diagnostic->file && diagnostic->line;
  char *instruction =
      has_position ? NULL
                   : cli_disassemble_at(&shader->binary, diagnostic->word);
  char *file = has_position && shader->language >= LANGUAGE_GLSL
                   ? cli_decode(cli_copy(diagnostic->file))
                   : NULL;
  Message message = {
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
  };
  if (instruction && shader->language == LANGUAGE_ASSEMBLY) {
    message.file = shader->name;
    cli_locate_instruction(shader->text.data,
                           cli_instruction_index(&shader->binary, message.word),
                           &message);
  }
  cli_report(report, &message);
  free(instruction);
  free(file);
}
