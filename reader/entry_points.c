// Entry points: their modes, interfaces and initializers.
#include "reader/entry_points.h"

#include <stdlib.h>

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
      size = current_value(build_extract_at(&scratch, builtin, i));
    } else if (mode.words[2] == SpvExecutionModeLocalSizeId) {
      id = word(reader, mode, 3 + i);
      size = static_value(reader, id);
    } else {
      size = constant_u32(reader->module, word(reader, mode, 3 + i));
    }
    if (size->kind == NODE_NAME) {
      size->variable->specialization->workgroup_axes |= 1U << i;
    }
    // Quads trade their values through an array with a place for each
    // invocation.
    size = entry->derivative_groups ? freeze(reader, size) : size;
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
  bool may_test_early = false, replaces_depth = false;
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
    } else if (mode == MODE_EARLY_AND_LATE_TESTS ||
               mode == SpvExecutionModeDepthReplacing) {
      *(mode == MODE_EARLY_AND_LATE_TESTS ? &may_test_early : &replaces_depth) =
          true;
    } else if (mode == SpvExecutionModeDerivativeGroupQuadsNV ||
               mode == SpvExecutionModeDerivativeGroupLinearNV) {
      entry->derivative_groups = mode == SpvExecutionModeDerivativeGroupQuadsNV
                                     ? GROUPS_OF_QUADS
                                     : GROUPS_IN_LINE;
    } else if (!read_float_mode(reader, instruction) &&
               !read_convergence_mode(reader, entry, mode)) {
      try_reading(reader, check_execution_mode, instruction);
    }
  }
  // With depth from the shader, that mode promises only the late tests.
  entry->has_early_tests |= may_test_early && !replaces_depth;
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

static void list_varyings(Reader *reader, uint32_t id, VariableList *list) {
  const Decoration *builtin =
      find_decoration(reader, id, NO_INDEX, SpvDecorationBuiltIn);
  if (builtin && !system_value_of(builtin->value)) {
    return; // refused only if it is used
  }
  Node *reference = read_variable(reader, id)->node;
  if (!split_of(reader, reference)) {
    PUSH(reader->context, *list, reference->variable);
    return;
  }
  const Split *split = split_of(reader, reference);
  for (uint32_t i = 0; i < split->type->count; i++) {
    if (split->builtins[i] == NO_INDEX ||
        split->builtins[i] == SpvBuiltInPosition) {
      PUSH(reader->context, *list,
           split_member(reader, reference, i)->variable);
    }
  }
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

static bool is_never_negative(const Node *array) {
  bool never = is_constant(array);
  for (uint32_t i = 0; never && i < array->count; i++) {
    never = array->operands[i]->bits < 0x7f800000;
  }
  return never;
}

// A zero needs no store, so a builtin that gets nothing else stays undeclared.
static void initialize(Reader *reader, Node *reference, Node *value) {
  if (is_zero(value)) {
    return;
  }
  if (!split_of(reader, reference)) {
    store_reference(reader, reference, value);
    return;
  }
  expect_type(&reader->builder, value, reference->type);
  const uint32_t *member_builtins = split_of(reader, reference)->builtins;
  for (uint32_t i = 0; i < value->type->count; i++) {
    Node *member = build_extract_at(&reader->builder, value, i);
    bool culls_nothing = member_builtins &&
                         member_builtins[i] == SpvBuiltInCullDistance &&
                         is_never_negative(member);
    if (!is_zero(member) && !culls_nothing) {
      store_reference(reader, split_member(reader, reference, i), member);
    }
  }
}

static void initialize_variable(Reader *reader, Instruction declaration) {
  blame(reader, declaration);
  Node *reference = use_id(reader, declaration.words[2])->node;
  initialize(reader, reference, operand(reader, declaration, 4));
}

static void initialize_all(Reader *reader, const WordList *declarations) {
  for (uint32_t i = 0; i < declarations->count; i++) {
    try_reading(reader, initialize_variable,
                instruction_at(reader, declarations->items[i]));
  }
}

// Those that nothing reads are declared too, since WebGPU rejects unknown ids.
static void declare_overrides(Reader *reader) {
  for (uint32_t i = 0; i < reader->spec_constants.count; i++) {
    Instruction instruction =
        instruction_at(reader, reader->spec_constants.items[i]);
    blame(reader, instruction);
    Scalar scalar = result_type(reader, instruction)->scalar;
    if (!scalar.is_float || scalar.bits != 64) {
      static_value(reader, instruction.words[2]);
    }
  }
}

void read_entry_points(Reader *reader) {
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
