#include "cli/spirv_tools.h"

#include <spirv-tools/libspirv.h>
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_WORDS = 5, MAX_INSTRUCTION_TEXT = 200 };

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
    cli_report(report,
               &(Message){.code = CODE_INVALID,
                          .text = diagnostic->error,
                          .input = name,
                          .file = name,
                          .line = (uint32_t)diagnostic->position.line + 1,
                          .column = (uint32_t)diagnostic->position.column + 1});
  } else {
    cli_error(report, CODE_INVALID, name, "not SPIR-V assembly");
  }
  spvDiagnosticDestroy(diagnostic);
  spvBinaryDestroy(words);
  spvContextDestroy(context);
  return ok;
}

// A copy of a binary, in this machine's byte order.
typedef struct {
  uint32_t *words;
  size_t count;
} Words;

static Words copy_words(const Text *binary) {
  Words module = {.count = binary->size / sizeof(uint32_t)};
  module.words = cli_allocate(module.count, sizeof(uint32_t));
  memcpy(module.words, binary->data, module.count * sizeof(uint32_t));
  if (module.words[0] != SpvMagicNumber) {
    for (size_t i = 0; i < module.count; i++) {
      module.words[i] = __builtin_bswap32(module.words[i]);
    }
  }
  return module;
}

// Is 0 where no whole instruction fits, which ends every walk.
static size_t length_at(Words module, size_t word) {
  size_t length =
      word < module.count ? module.words[word] >> SpvWordCountShift : 0;
  return word + length <= module.count ? length : 0;
}

static SpvOp opcode_at(Words module, size_t word) {
  return (SpvOp)(module.words[word] & SpvOpCodeMask);
}

size_t cli_instruction_index(const Text *binary, size_t word) {
  Words module = copy_words(binary);
  size_t index = 0;
  for (size_t at = HEADER_WORDS; at < word && length_at(module, at); index++) {
    at += length_at(module, at);
  }
  free(module.words);
  return index;
}

// SPIRV-Tools rejects a source language newer than itself, such as Slang. The
// language has no effect on a module's meaning.
static void forget_source_language(Words module) {
  for (size_t at = HEADER_WORDS, length; (length = length_at(module, at));
       at += length) {
    if (opcode_at(module, at) == SpvOpSource && length > 1) {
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
  cli_report(report, &(Message){.code = CODE_INVALID,
                                .text = text,
                                .input = name,
                                .instruction = instruction});
  free(text);
}

bool cli_validate(const char *name, const Text *binary, Report *report) {
  Words module = copy_words(binary);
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
  bool is_switch =
      opcode_at(module, word) == SpvOpSwitch && length_at(module, word) > 1;
  uint32_t integer_types[8];
  size_t integer_type_count = 0;
  append_words(excerpt, words, HEADER_WORDS);
  for (size_t at = HEADER_WORDS, length;
       at < word && (length = length_at(module, at)); at += length) {
    SpvOp opcode = opcode_at(module, at);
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

static char *disassemble_instruction(Words module, size_t word) {
  spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
  Text excerpt = {0};
  append_context(&excerpt, module, word);
  spv_text before = disassemble(context, &excerpt);
  append_words(&excerpt, module.words + word, length_at(module, word));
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

char *cli_disassemble_at(const Text *binary, size_t word) {
  if (word < HEADER_WORDS || word >= binary->size / sizeof(uint32_t)) {
    return NULL;
  }
  Words module = copy_words(binary);
  char *instruction =
      length_at(module, word) ? disassemble_instruction(module, word) : NULL;
  if (!instruction) {
    instruction = cli_format("opcode %u at word %zu",
                             (unsigned)opcode_at(module, word), word);
  }
  free(module.words);
  return instruction;
}
