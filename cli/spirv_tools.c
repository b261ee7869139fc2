#include "cli/spirv_tools.h"

#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

const bool cli_has_spirv_tools = true;

enum { MAX_INSTRUCTION_TEXT = 200 };

// How SPIRV-Tools words a name or number that its tables lack.
static bool is_unknown_to_tools(const char *problem) {
  static const char *const signs[] = {
      "Invalid Opcode name", "Invalid opcode",    "Invalid capability",
      "Invalid extended",    "unknown extended",  "Invalid decoration",
      "Invalid built-in",    "Invalid execution", "Invalid storage class",
      "Invalid source",      "Invalid image",     "operand: ",
      "DebugInfo",           "binary version",
  };
  for (size_t i = 0; i < COUNT_OF(signs); i++) {
    if (strstr(problem, signs[i])) {
      return true;
    }
  }
  return false;
}

// Returns the problem, to be freed, with a way out if age may be its cause.
static char *explain(const char *problem, const char *way_out) {
  int length = (int)strlen(problem);
  if (!is_unknown_to_tools(problem)) {
    return cli_copy(problem);
  }
  return cli_format("%.*s; if that is newer than the SPIRV-Tools built in "
                    "(%s), %s",
                    length - (problem[length - 1] == '.'), problem,
                    spvSoftwareVersionString(), way_out);
}

bool cli_run_assembler(const char *name, const Text *assembly, Text *binary,
                       Report *report) {
  spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
  spv_binary words = NULL;
  spv_diagnostic diagnostic = NULL;
  // With the ids kept, a %12 in a message is the %12 of the text.
  bool ok =
      spvTextToBinaryWithOptions(context, assembly->data, assembly->size,
                                 SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS,
                                 &words, &diagnostic) == SPV_SUCCESS;
  if (ok) {
    cli_append_bytes(binary, words->code, words->wordCount * sizeof(uint32_t));
  } else if (diagnostic) {
    char *text = explain(diagnostic->error, "assemble the file with a newer "
                                            "spirv-as and pass the binary");
    cli_report(report,
               &(Message){.code = CODE_INVALID,
                          .text = text,
                          .input = name,
                          .file = name,
                          .line = (uint32_t)diagnostic->position.line + 1,
                          .column = (uint32_t)diagnostic->position.column + 1});
    free(text);
  } else {
    cli_error(report, CODE_INVALID, name, "not SPIR-V assembly");
  }
  spvDiagnosticDestroy(diagnostic);
  spvBinaryDestroy(words);
  spvContextDestroy(context);
  return ok;
}

// SPIRV-Tools rejects a source language newer than itself, such as Slang. The
// language has no effect on a module's meaning.
static void forget_source_language(Words module) {
  for (size_t at = HEADER_WORDS, length; (length = cli_length_at(module, at));
       at += length) {
    if (cli_opcode_at(module, at) == SpvOpSource && length > 1) {
      module.words[at + 1] = SpvSourceLanguageUnknown;
    }
  }
}

static spv_target_env vulkan_for(Words module) {
  uint32_t minor = module.count > 1 ? module.words[1] >> 8 & 0xFF : 0;
  return minor <= 3   ? SPV_ENV_VULKAN_1_1
         : minor <= 5 ? SPV_ENV_VULKAN_1_2
                      : SPV_ENV_VULKAN_1_3;
}

// The validator's text is a sentence, then the instruction on an indented line.
static void report_invalid(const char *name, const char *problem,
                           Report *report) {
  char *text = cli_format("the validator says: %s", problem);
  for (size_t end = strlen(text); strchr(" \n", text[end - 1]);) {
    text[--end] = '\0';
  }
  char *instruction = strrchr(text, '\n');
  if (instruction && cli_starts_with(instruction, "\n  ")) {
    *instruction = '\0';
    instruction += 3;
  } else {
    instruction = NULL;
  }
  for (char *line_end = text; (line_end = strchr(line_end, '\n'));) {
    *line_end = ' ';
  }
  char *explained = explain(text, "leave out --validate");
  cli_report(report, &(Message){.code = CODE_INVALID,
                                .text = explained,
                                .input = name,
                                .instruction = instruction});
  free(explained);
  free(text);
}

bool cli_validate(const char *name, const Text *binary, Report *report) {
  Words module = cli_copy_words(binary);
  forget_source_language(module);
  spv_context context = spvContextCreate(vulkan_for(module));
  // What a Vulkan device may offer is valid; translation keeps any layout.
  spv_validator_options options = spvValidatorOptionsCreate();
  spvValidatorOptionsSetScalarBlockLayout(options, true);
  spvValidatorOptionsSetWorkgroupScalarBlockLayout(options, true);
  spvValidatorOptionsSetAllowLocalSizeId(options, true);
  spv_diagnostic diagnostic = NULL;
  bool valid =
      spvValidateWithOptions(context, options,
                             &(spv_const_binary_t){module.words, module.count},
                             &diagnostic) == SPV_SUCCESS;
  if (!valid) {
    report_invalid(name, diagnostic ? diagnostic->error : "invalid", report);
  }
  spvDiagnosticDestroy(diagnostic);
  spvValidatorOptionsDestroy(options);
  spvContextDestroy(context);
  free(module.words);
  return valid;
}

static void append_words(Text *excerpt, const uint32_t *words, size_t count) {
  cli_append_bytes(excerpt, words, count * sizeof *words);
}

// Copies the little that the disassembler must have seen to read the
// instruction at `word`: instruction sets, and the widths of literals.
static void append_context(Text *excerpt, Words module, size_t word) {
  const uint32_t *words = module.words;
  bool is_switch = cli_opcode_at(module, word) == SpvOpSwitch &&
                   cli_length_at(module, word) > 1;
  uint32_t integer_types[8];
  size_t integer_type_count = 0;
  append_words(excerpt, words, HEADER_WORDS);
  for (size_t at = HEADER_WORDS, length;
       at < word && (length = cli_length_at(module, at)); at += length) {
    SpvOp opcode = cli_opcode_at(module, at);
    if (opcode == SpvOpExtInstImport || opcode == SpvOpTypeInt ||
        (opcode == SpvOpTypeFloat && length == 3)) {
      append_words(excerpt, words + at, length);
    }
    if (length < 3) {
      continue;
    }
    if (opcode == SpvOpTypeInt &&
        integer_type_count < COUNT_OF(integer_types)) {
      integer_types[integer_type_count++] = words[at + 1];
    }
    for (size_t i = 0; is_switch && i < integer_type_count; i++) {
      if (words[at + 1] == integer_types[i] &&
          words[at + 2] == words[word + 1] && opcode != SpvOpTypeInt) {
        uint32_t selector[] = {3u << SpvWordCountShift | SpvOpUndef,
                               words[at + 1], words[at + 2]};
        append_words(excerpt, selector, COUNT_OF(selector));
        is_switch = false;
      }
    }
  }
}

static spv_text disassemble(spv_context context, const Text *excerpt) {
  spv_text text = NULL;
  spvBinaryToText(context, (const uint32_t *)excerpt->data,
                  excerpt->size / sizeof(uint32_t),
                  SPV_BINARY_TO_TEXT_OPTION_NO_HEADER, &text, NULL);
  return text;
}

char *cli_disassemble(Words module, size_t word) {
  spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
  Text excerpt = {0};
  append_context(&excerpt, module, word);
  spv_text before = disassemble(context, &excerpt);
  append_words(&excerpt, module.words + word, cli_length_at(module, word));
  spv_text after = disassemble(context, &excerpt);
  char *instruction = NULL;
  if (before && after && after->length > before->length) {
    size_t length = after->length - before->length - 1;
    bool is_long = length > MAX_INSTRUCTION_TEXT;
    instruction =
        cli_format("%.*s%s", is_long ? MAX_INSTRUCTION_TEXT : (int)length,
                   after->str + before->length, is_long ? "..." : "");
  }
  spvTextDestroy(before);
  spvTextDestroy(after);
  spvContextDestroy(context);
  free(excerpt.data);
  return instruction;
}
