// Checks each binary's header, and chooses the entry points to read.
#include "reader/read.h"

#include "api/spirv2wgsl.h"
#include "ast/settings.h"
#include "reader/entry_points.h"

static uint32_t swap_bytes(uint32_t word) {
  return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

static void load_words(Context *context, Binary *binary) {
  uint32_t magic = 0;
  context->word = binary->first_word;
  if (!binary->size) {
    fail(context, FAIL_INVALID, "the input is empty");
  }
  if (binary->size > SPIRV2WGSL_MAX_INPUT_BYTES) {
    fail(context, FAIL_LIMIT, "the input is larger than %d MiB",
         (int)(SPIRV2WGSL_MAX_INPUT_BYTES >> 20));
  }
  memcpy(&magic, binary->bytes, binary->size < 4 ? binary->size : 4);
  if (magic != SpvMagicNumber && swap_bytes(magic) != SpvMagicNumber) {
    fail(context, FAIL_INVALID,
         "the input is not SPIR-V: it does not start with the magic number");
  }
  // Zeros may pad a module to any size.
  uint32_t tail = 0;
  memcpy(&tail, (const char *)binary->bytes + binary->size / 4 * 4,
         binary->size % 4);
  if (binary->size < 20 || tail) {
    fail(context, FAIL_INVALID,
         "the file is truncated or was changed as text: it ends inside %s",
         binary->size < 20 ? "the header" : "a word");
  }
  uint32_t count = (uint32_t)(binary->size / 4);
  if (magic == SpvMagicNumber && (uintptr_t)binary->bytes % sizeof magic == 0) {
    binary->words = binary->bytes;
  } else {
    uint32_t *words = memcpy(arena_reserve(context, binary->size),
                             binary->bytes, binary->size);
    for (uint32_t i = 0; magic != SpvMagicNumber && i < count; i++) {
      words[i] = swap_bytes(words[i]);
    }
    binary->words = words;
  }
  binary->word_count = count;
}

// Keeps the entry points that the options and `stages` ask for, and returns the
// bits of their stages.
static uint32_t choose_entry_points(Reader *reader, uint32_t stages) {
  const char *wanted = wanted_entry_point(reader->module->options);
  WordList *list = &reader->entry_points;
  uint32_t kept = 0, found = 0;
  if (!list->count) {
    fail_invalid(reader, "the module has no entry point");
  }
  for (uint32_t i = 0; i < list->count; i++) {
    Instruction instruction = instruction_at(reader, list->items[i]);
    blame(reader, instruction);
    const char *name = wanted ? read_string(reader, instruction, 3) : NULL;
    if (!wanted || (name && strcmp(name, wanted) == 0)) {
      uint32_t stage =
          1U << stage_of_model(reader, word(reader, instruction, 1));
      found |= stage;
      list->items[kept] = list->items[i];
      kept += (stage & stages) != 0;
    }
  }
  reader->context->word = reader->first_word;
  if (!found) {
    fail(reader->context, FAIL_NEEDS_OPTION,
         "--entry-point names '%s', which is not an entry point of the module",
         wanted);
  }
  if (kept > LIMIT_ENTRY_POINTS) {
    fail(reader->context, FAIL_LIMIT,
         "the module has more than %d entry points", LIMIT_ENTRY_POINTS);
  }
  list->count = kept;
  reader->stages = found & stages;
  return found;
}

static void scan_usage(Reader *reader) {
  for (uint32_t i = 0; i < reader->handle_variables.count; i++) {
    trace_handle(reader,
                 instruction_at(reader, reader->handle_variables.items[i]));
  }
  for (uint32_t i = 0; i < reader->entry_points.count; i++) {
    Instruction instruction =
        instruction_at(reader, reader->entry_points.items[i]);
    blame(reader, instruction);
    scan_handle_usage(reader, word(reader, instruction, 2));
  }
  share_handle_usage(reader);
}

bool read_module(Module *module) {
  Binary *binaries = module->binaries;
  uint32_t count = module->binary_count;
  begin_settings(module);
  Shared shared = {0};
  Reader *readers[LIMIT_LINKED_INPUTS * 3];
  uint32_t reader_count = 0;
  for (uint32_t i = 0, first_word = 0; i < count;
       first_word += binaries[i++].word_count) {
    binaries[i].first_word = first_word;
    load_words(module->context, &binaries[i]);
    Reader *reader = readers[reader_count++] =
        decode(module, &shared, &binaries[i], i);
    uint32_t stages = choose_entry_points(reader, UINT32_MAX);
    reader->merges_usage = module->is_linked || reader->entry_points.count == 1;
    // A stage gets variables and functions of its own if it must declare
    // read-only what others may write, guard its atomics, or take derivatives
    // in another way.
    uint32_t apart = (reader->has_storage ? 1U << STAGE_VERTEX : 0) |
                     (reader->retries_atomics || reader->has_derivative_groups
                          ? 1U << STAGE_FRAGMENT
                          : 0);
    for (uint32_t stage = 1; stage <= apart; stage <<= 1) {
      if (apart & stages & stage && stages != stage) {
        stages &= ~stage;
        choose_entry_points(reader, stage);
        reader = readers[reader_count++] =
            decode(module, &shared, &binaries[i], i);
        choose_entry_points(reader, stages);
        reader->merges_usage = module->is_linked;
      }
    }
  }
  for (uint32_t i = 0; i < reader_count; i++) {
    scan_usage(readers[i]);
    match_constants(readers[i]);
  }
  for (uint32_t i = 0; i < reader_count; i++) {
    read_entry_points(readers[i]);
  }
  return true;
}
