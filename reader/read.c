// Checks each binary's header, and reads its entry points.
#include <stdlib.h>

#include "api/spirv2wgsl.h"
#include "reader/reader.h"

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

static void read_workgroup_size(Reader *reader, EntryPoint *entry,
                                Instruction mode, Node *builtin) {
  static const char *const hints[] = {"workgroup_size_x", "workgroup_size_y",
                                      "workgroup_size_z"};
  Builder scratch =
      builder_in(&reader->builder, new_block(reader->module, NULL));
  for (uint32_t i = 0; i < 3; i++) {
    Node *size = NULL;
    uint32_t id = 0;
    if (builtin) {
      Instruction parts =
          declaration_of(reader, reader->workgroup_size, "a constant");
      id = parts.opcode == SpvOpSpecConstantComposite && parts.count == 6
               ? parts.words[3 + i]
               : 0;
      size = build_extract_at(&scratch, builtin, i);
    } else if (mode.words[2] == SpvExecutionModeLocalSizeId) {
      id = word(reader, mode, 3 + i);
      size = static_value(reader, id);
    } else {
      size = constant_u32(reader->module, word(reader, mode, 3 + i));
    }
    if (size->kind == NODE_NAME) {
      size->variable->specialization->workgroup_axes |= 1U << i;
    }
    size = entry->workgroup_size[i] = static_count(reader, size, id, hints[i]);
    if (is_constant(size) && size->bits > LIMIT_WGSL_WORKGROUP_SIZE) {
      fail(reader->context, FAIL_LIMIT, "a workgroup size is above %d",
           LIMIT_WGSL_WORKGROUP_SIZE);
    }
  }
}

static bool read_convergence_mode(const Reader *reader, EntryPoint *entry,
                                  uint32_t mode) {
  switch (mode) {
  case SpvExecutionModeSubgroupUniformControlFlowKHR:
    entry->reconverges |= EFFECT_SUBGROUP;
    break;
  case MODE_MAXIMALLY_RECONVERGES:
    entry->reconverges |= EFFECTS_CONVERGENT;
    break;
  case MODE_QUAD_DERIVATIVES:
    entry->reconverges |= EFFECT_DERIVATIVE;
    break;
  case MODE_REQUIRE_FULL_QUADS:
    entry->needs_full_quads |= EFFECT_SUBGROUP;
    break;
  default:
    return false;
  }
  entry->mode_word = reader->context->word;
  return true;
}

static void read_modes(Reader *reader, EntryPoint *entry, uint32_t function) {
  Instruction size = {0};
  for (uint32_t i = 0; i < reader->modes.count; i++) {
    Instruction instruction = instruction_at(reader, reader->modes.items[i]);
    blame(reader, instruction);
    uint32_t mode = word(reader, instruction, 2);
    if (instruction.words[1] != function) {
      continue;
    }
    if (mode == SpvExecutionModeLocalSize ||
        mode == SpvExecutionModeLocalSizeId) {
      size = instruction;
    } else if (mode == SpvExecutionModeEarlyFragmentTests) {
      entry->has_early_tests = true;
    } else if (!read_float_mode(reader, instruction) &&
               !read_convergence_mode(reader, entry, mode)) {
      try_reading(reader, check_execution_mode, instruction);
    }
  }
  if (entry->stage != STAGE_COMPUTE) {
    return;
  }
  // The builtin beats the execution mode.
  uint32_t builtin = reader->workgroup_size;
  if (builtin &&
      declaration_of(reader, builtin, "a constant").opcode != SpvOpVariable) {
    read_workgroup_size(reader, entry, size, static_value(reader, builtin));
  } else if (size.count) {
    read_workgroup_size(reader, entry, size, NULL);
  } else {
    fail_invalid(reader, "a compute entry point has no workgroup size");
  }
}

static int compare_words(const void *a, const void *b) {
  uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
  return (x > y) - (x < y);
}

static void read_declared_varying(Reader *reader, Instruction variable) {
  list_varyings(reader, variable.words[2], &(VariableList){0});
}

// Returns the declarations of the outputs that have initializers.
static WordList read_interface(Reader *reader, EntryPoint *entry,
                               Instruction instruction) {
  uint32_t first = 3;
  while (word(reader, instruction, first++) >> 24) {
  }
  uint32_t count = instruction.count - first;
  uint32_t *ids = memcpy(NEW_ARRAY(reader->context, uint32_t, count),
                         instruction.words + first, count * sizeof *ids);
  qsort(ids, count, sizeof *ids, compare_words);
  WordList initialized = {0};
  for (uint32_t i = 0; i < count; i++) {
    if (!id_of(reader, ids[i])->declaration || (i && ids[i] == ids[i - 1])) {
      continue;
    }
    Instruction variable = declaration_of(reader, ids[i], "a variable");
    uint32_t storage = variable.opcode == SpvOpVariable ? variable.words[3]
                                                        : SpvStorageClassMax;
    if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput) {
      if (!try_reading(reader, read_declared_varying, variable)) {
        continue;
      }
      list_varyings(reader, ids[i],
                    storage == SpvStorageClassInput ? &entry->inputs
                                                    : &entry->outputs);
    }
    if (storage == SpvStorageClassOutput && variable.count > 4) {
      PUSH(reader->context, initialized, offset_of(reader, variable));
    }
  }
  return initialized;
}

static void initialize_all(Reader *reader, const WordList *declarations) {
  for (uint32_t i = 0; i < declarations->count; i++) {
    try_reading(reader, initialize_variable,
                instruction_at(reader, declarations->items[i]));
  }
}

static void read_entry_points(Reader *reader) {
  Module *module = reader->module;
  uint32_t first = module->entries.count, count = reader->entry_points.count;
  WordList *initialized = NEW_ARRAY(reader->context, WordList, count);
  declare_overrides(reader);
  for (uint32_t i = 0; i < count; i++) {
    Instruction instruction =
        instruction_at(reader, reader->entry_points.items[i]);
    blame(reader, instruction);
    EntryPoint *entry = NEW(reader->context, EntryPoint);
    entry->stage = stage_of_model(reader, instruction.words[1]);
    entry->input = reader->input;
    entry->function = instantiate_entry(reader, instruction.words[2]);
    entry->function->entry = entry;
    entry->function->hint = entry->function->source_name =
        read_string(reader, instruction, 3);
    initialized[i] = read_interface(reader, entry, instruction);
    read_modes(reader, entry, instruction.words[2]);
    PUSH(reader->context, module->entries, entry);
  }
  read_instances(reader);
  for (uint32_t i = 0; i < count; i++) {
    begin_function(reader, module->entries.items[first + i]->function);
    reader->builder.block = reader->prologue;
    initialize_all(reader, &reader->late_initializers);
    initialize_all(reader, &initialized[i]);
    end_function(reader);
  }
}

void read_module(Module *module, Binary *binaries, uint32_t count) {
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
    // read-only what others may write, or guard its atomics.
    uint32_t apart = (reader->has_storage ? 1U << STAGE_VERTEX : 0) |
                     (reader->retries_atomics ? 1U << STAGE_FRAGMENT : 0);
    for (uint32_t stage = 1; stage < 1U << STAGE_COMPUTE; stage <<= 1) {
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
  settle_overrides(module);
}
