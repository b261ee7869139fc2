#include "cli/variables.h"

#include <stdlib.h>
#include <string.h>

// SPIR-V's universal limit.
enum { MAX_BOUND = 4194303 };

// What is known of one id. A pointer or array type takes after its element.
typedef struct {
  Variable variable;
  uint32_t value; // of a constant
  uint32_t member_count, read_only_count;
  bool is_buffer_block;
} Entry;

typedef struct {
  Words module;
  Entry **entries; // by id, made on demand
  uint32_t bound;
  Entry outside; // stands for every id past the bound
  size_t at, length;
} Reader;

static uint32_t operand(const Reader *reader, size_t index) {
  return index < reader->length ? reader->module.words[reader->at + index] : 0;
}

static Entry *entry(Reader *reader, size_t index) {
  uint32_t id = operand(reader, index);
  if (id >= reader->bound) {
    return &reader->outside;
  }
  if (!reader->entries[id]) {
    reader->entries[id] = cli_allocate(1, sizeof(Entry));
  }
  return reader->entries[id];
}

// Returns NULL for a string that is empty or has no end.
static const char *string(const Reader *reader, size_t index) {
  if (index >= reader->length) {
    return NULL;
  }
  const char *start = (const char *)&reader->module.words[reader->at + index];
  size_t size = (reader->length - index) * sizeof(uint32_t);
  return *start && memchr(start, '\0', size) ? start : NULL;
}

static uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
  return hash ^ hash >> 29;
}

static uint64_t hash_operands(const Reader *reader, size_t first) {
  uint64_t hash = cli_opcode_at(reader->module, reader->at);
  for (size_t i = first; i < reader->length; i++) {
    hash = mix(hash, operand(reader, i));
  }
  return hash;
}

static void read_decoration(Reader *reader) {
  Entry *target = entry(reader, 1);
  switch (operand(reader, 2)) {
  case SpvDecorationBinding:
  case SpvDecorationLocation:
    target->variable.slot = operand(reader, 3);
    target->variable.slot_word = reader->at + 3;
    break;
  case SpvDecorationDescriptorSet:
    target->variable.set = operand(reader, 3);
    break;
  case SpvDecorationUserSemantic:
    target->variable.semantic = string(reader, 3);
    break;
  case SpvDecorationBufferBlock:
    target->is_buffer_block = true;
    break;
  default:
    break;
  }
}

static void read_image(Reader *reader) {
  Variable *type = &entry(reader, 1)->variable;
  type->kind = operand(reader, 7) == 2              ? KIND_WRITE_IMAGE
               : operand(reader, 3) == SpvDimBuffer ? KIND_TEXEL_BUFFER
                                                    : KIND_TEXTURE;
  type->format = (SpvImageFormat)operand(reader, 8);
  // The depth operand is left out: glslang sets it by how a stage samples.
  type->type_hash = mix(mix(hash_operands(reader, 5), operand(reader, 3)),
                        entry(reader, 2)->variable.type_hash);
}

static void read_struct(Reader *reader) {
  Entry *type = entry(reader, 1);
  type->variable.kind = KIND_CONSTANT_BUFFER;
  type->member_count = (uint32_t)reader->length - 2;
  for (size_t i = 2; i < reader->length; i++) {
    type->variable.type_hash =
        mix(type->variable.type_hash, entry(reader, i)->variable.type_hash);
  }
}

// A vector, matrix, array or pointer of `count` elements.
static void read_derived(Reader *reader, size_t element, uint32_t count) {
  Entry *type = entry(reader, 1);
  *type = *entry(reader, element);
  SpvOp opcode = cli_opcode_at(reader->module, reader->at);
  type->variable.type_hash = mix(mix(type->variable.type_hash, opcode), count);
  type->variable.location_count *= opcode == SpvOpTypeVector ? 1 : count;
}

static VariableKind choose_kind(const Entry *type, uint32_t storage) {
  switch (storage) {
  case SpvStorageClassInput:
    return KIND_INPUT;
  case SpvStorageClassOutput:
    return KIND_OUTPUT;
  default:
    if (storage != SpvStorageClassStorageBuffer && !type->is_buffer_block) {
      return type->variable.kind;
    }
    return type->read_only_count == type->member_count ? KIND_READ_BUFFER
                                                       : KIND_WRITE_BUFFER;
  }
}

static void read_variable(Reader *reader, Variables *variables) {
  const Entry *type = entry(reader, 1);
  Variable variable = entry(reader, 2)->variable;
  if (!variable.slot_word) {
    return;
  }
  variable.id = operand(reader, 2);
  variable.kind = choose_kind(type, operand(reader, 3));
  variable.name = variable.name         ? variable.name
                  : type->variable.name ? type->variable.name
                                        : "";
  variable.location_count = type->variable.location_count;
  variable.format = type->variable.format;
  variable.type_hash = type->variable.type_hash;
  variables->items =
      cli_grow(variables->items, variables->count, sizeof variable);
  variables->items[variables->count++] = variable;
}

static void read_instruction(Reader *reader, Variables *variables) {
  switch (cli_opcode_at(reader->module, reader->at)) {
  case SpvOpName:
    entry(reader, 1)->variable.name = string(reader, 2);
    break;
  case SpvOpMemberName:
    entry(reader, 1)->variable.type_hash += hash_operands(reader, 2);
    break;
  case SpvOpMemberDecorate:
    if (operand(reader, 3) == SpvDecorationOffset) {
      entry(reader, 1)->variable.type_hash += hash_operands(reader, 2);
    } else if (operand(reader, 3) == SpvDecorationNonWritable) {
      entry(reader, 1)->read_only_count++;
    }
    break;
  case SpvOpDecorate:
  case SpvOpDecorateString:
    read_decoration(reader);
    break;
  case SpvOpConstant:
    entry(reader, 2)->value = operand(reader, 3);
    break;
  case SpvOpTypeInt:
  case SpvOpTypeFloat:
    entry(reader, 1)->variable =
        (Variable){.type_hash = hash_operands(reader, 2), .location_count = 1};
    break;
  case SpvOpTypeSampler:
    entry(reader, 1)->variable.kind = KIND_SAMPLER;
    break;
  case SpvOpTypeImage:
    read_image(reader);
    break;
  case SpvOpTypeStruct:
    read_struct(reader);
    break;
  case SpvOpTypeVector:
  case SpvOpTypeMatrix:
    read_derived(reader, 2, operand(reader, 3));
    break;
  case SpvOpTypeArray:
    read_derived(reader, 2, entry(reader, 3)->value);
    break;
  case SpvOpTypeRuntimeArray:
  case SpvOpTypeSampledImage:
    read_derived(reader, 2, 1);
    break;
  case SpvOpTypePointer:
    read_derived(reader, 3, 1);
    break;
  case SpvOpVariable:
    read_variable(reader, variables);
    break;
  default:
    break;
  }
}

Variables cli_read_variables(const Text *binary) {
  Variables variables = {.module = cli_copy_words(binary)};
  Words module = variables.module;
  if (module.count < HEADER_WORDS || module.words[3] > MAX_BOUND) {
    return variables;
  }
  Reader reader = {.module = module, .bound = module.words[3]};
  reader.entries = cli_allocate(reader.bound, sizeof(Entry *));
  for (reader.at = HEADER_WORDS;
       (reader.length = cli_length_at(module, reader.at)) &&
       cli_opcode_at(module, reader.at) != SpvOpFunction;
       reader.at += reader.length) {
    read_instruction(&reader, &variables);
  }
  for (uint32_t id = 0; id < reader.bound; id++) {
    free(reader.entries[id]);
  }
  free(reader.entries);
  return variables;
}

void cli_free_variables(Variables *variables) {
  free(variables->module.words);
  free(variables->items);
}

const Variable *cli_find_variable(const Variables *variables, uint32_t id) {
  for (size_t i = 0; i < variables->count; i++) {
    if (variables->items[i].id == id) {
      return &variables->items[i];
    }
  }
  return NULL;
}

void cli_set_slot(Text *binary, const Variable *variable, uint32_t slot) {
  memcpy(binary->data + variable->slot_word * sizeof slot, &slot, sizeof slot);
}
