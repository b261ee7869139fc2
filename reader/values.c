// From an operand's id to its node. Constants and variables are read on first
// use.
#include "reader/values.h"
#include "util/half.h"

static float double_as_float(uint32_t low, uint32_t high) {
  uint64_t bits = (uint64_t)high << 32 | low;
  double value = 0;
  memcpy(&value, &bits, sizeof value);
  return (float)value;
}

Node *read_scalar_constant(Reader *reader, Instruction instruction) {
  Module *module = reader->module;
  SourceType *type = result_type(reader, instruction);
  if (instruction.opcode != SpvOpConstant &&
      instruction.opcode != SpvOpSpecConstant) {
    return constant_bool(module,
                         instruction.opcode == SpvOpConstantTrue ||
                             instruction.opcode == SpvOpSpecConstantTrue);
  }
  if (type->opcode != SpvOpTypeInt && type->opcode != SpvOpTypeFloat) {
    fail_invalid(reader, "a numeric constant needs a number type");
  }
  const Type *value = value_type(reader, type);
  uint32_t bits = word(reader, instruction, 3), width = type->scalar.bits;
  if (is_wide(type)) {
    Node *halves[] = {constant_u32(module, bits),
                      constant_u32(module, word(reader, instruction, 4))};
    return constant_composite(module, value, halves);
  }
  if (width == 64) {
    bits = float_bits(double_as_float(bits, word(reader, instruction, 4)));
  } else if (width < 32 && type->scalar.is_float) {
    bits = float_bits(half_to_float(bits));
  } else if (width < 32) {
    uint32_t sign = type->scalar.is_signed ? 1U << (width - 1) : 0;
    bits = ((bits & ((1U << width) - 1)) ^ sign) - sign;
  }
  return constant_scalar(module, value->scalar, bits);
}

static Node *read_zero(Reader *reader, SourceType *type) {
  const SourceType *pointee =
      type->opcode == SpvOpTypePointer ? type->element : type;
  if (type->opcode != SpvOpTypePointer && !is_handle_type(pointee)) {
    return constant_zero(reader->module, value_type(reader, type));
  }
  if (!reader->no_handle) {
    reader->no_handle =
        new_variable(reader->module, SPACE_HANDLE, &type_handle, NULL)->node;
  }
  return reader->no_handle;
}

static Node *read_declaration(Reader *reader, Instruction instruction) {
  switch (instruction.opcode) {
  case SpvOpConstant:
  case SpvOpConstantTrue:
  case SpvOpConstantFalse:
    return read_scalar_constant(reader, instruction);
  case SpvOpConstantNull:
  case SpvOpUndef:
    return read_zero(reader, result_type(reader, instruction));
  case SpvOpConstantComposite:
  case SpvOpSpecConstantComposite:
    instruction.opcode = SpvOpCompositeConstruct;
    return read_composite(reader, instruction);
  case SpvOpSpecConstant:
  case SpvOpSpecConstantTrue:
  case SpvOpSpecConstantFalse:
  case SpvOpSpecConstantOp:
    return read_spec_constant(reader, instruction);
  case SpvOpVariable:
    return read_global_variable(reader, instruction);
  case OP_UNTYPED_VARIABLE:
    fail_opcode(reader, instruction.opcode);
  default:
    fail_invalid(reader, "expected a value, found a type, block or function");
  }
}

// An expression on overrides is computed in each function that uses it, where
// nothing that it does can fail the creation of a pipeline.
Id *read_global(Reader *reader, uint32_t id) {
  Id *known = id_of(reader, id);
  Instruction instruction = declaration_of(reader, id, "a value");
  bool is_derived = instruction.opcode == SpvOpSpecConstantOp ||
                    instruction.opcode == SpvOpSpecConstantComposite;
  if (is_derived && reader->is_static && notes_of(reader, id)->static_value) {
    known->node = notes_of(reader, id)->static_value;
    known->stamp = 0;
    return known;
  }
  if (++reader->declaration_depth > LIMIT_CONSTANT_DEPTH) {
    fail(reader->context, FAIL_LIMIT,
         "constants are defined through each other more than %d deep",
         LIMIT_CONSTANT_DEPTH);
  }
  Builder saved = reader->builder;
  uint32_t user = reader->context->word, label_stamp = reader->label_stamp;
  reader->label_stamp = STAMP_GLOBAL; // no block's values are at hand
  reader->builder = builder_in(&saved, reader->prologue);
  blame(reader, instruction);
  Node *node = read_declaration(reader, instruction);
  known->type = result_type(reader, instruction);
  if (instruction.opcode != SpvOpVariable && node != reader->no_handle) {
    expect_type(&reader->builder, node, value_type(reader, known->type));
  }
  if (is_floating(node)) {
    known->stamp = STAMP_GLOBAL;
    known->form =
        instruction.opcode == SpvOpVariable || node == reader->no_handle
            ? FORM_OTHER
            : FORM_VALUE;
  } else if (reader->is_static) {
    known->stamp = 0;
    edit_notes(reader, known)->static_value = is_derived ? node : NULL;
  } else {
    known->stamp = reader->stamp;
    node->name = node->name ? node->name : name_of(reader, known);
  }
  known->node = node;
  reader->builder = saved;
  reader->label_stamp = label_stamp;
  reader->context->word = user;
  reader->declaration_depth--;
  return known;
}

void fail_id(Reader *reader, const char *before, uint32_t id,
             const char *after) {
  fail(reader->context, FAIL_INVALID, "%s%%%u%s", before, id, after);
}

Id *use_distant_id(Reader *reader, uint32_t id) {
  Id *known = id_of(reader, id);
  if (known->stamp == STAMP_GLOBAL) {
    return known;
  }
  if (known->stamp < reader->stamp ||
      (reader->declaration_depth &&
       (reader->is_static || !known->declaration))) {
    return read_global(reader, id);
  }
  // The first block dominates all.
  const Label *home = home_of(reader, known);
  if (home && home->depth) {
    check_dominance(reader, id, home);
  }
  return known;
}

Node *make_operand(Reader *reader, const Id *id) {
  if (id->lane) {
    return build_component(&reader->builder, id->node, id->lane - 1U);
  }
  value_type(reader, id->type);
  if (id->node->type->kind == TYPE_VOID) {
    fail_invalid(reader, "an operand is void");
  }
  return id->node;
}

void name_value(Reader *reader, const Id *id) {
  if (!is_floating(id->node) && !id->node->name) {
    id->node->name = function_hint(reader, name_of(reader, id));
  }
}

Id *define(Reader *reader, Instruction instruction, Node *node) {
  return define_as(reader, instruction, result_type(reader, instruction), node);
}

void define_value(Reader *reader, Instruction instruction, Node *node) {
  define_value_as(reader, instruction, result_type(reader, instruction), node);
}

Node *sampler_half(const Reader *reader, const Id *id) {
  return id->form == FORM_SAMPLED_IMAGE ? reader->notes.items[id->notes].sampler
                                        : id->node;
}

void set_sampler(Reader *reader, Id *id, Node *sampler) {
  if (sampler != id->node) {
    id->form = FORM_SAMPLED_IMAGE;
    edit_notes(reader, id)->sampler = sampler;
  }
}

void define_zero(Reader *reader, Instruction instruction) {
  define(reader, instruction,
         read_zero(reader, result_type(reader, instruction)));
}

Node *as_integer(Reader *reader, Value value, bool is_signed) {
  if (!is_integer(value.node->type) || !value.type->scalar.bits ||
      is_wide(value.type)) {
    fail(reader->context, FAIL_INVALID,
         "expected an integer of up to 32 bits, found %s",
         type_description(value.node->type));
  }
  if (value.type->scalar.is_signed == is_signed) {
    return value.node;
  }
  return build_narrow(&reader->builder, value.node,
                      (Scalar){value.type->scalar.bits, false, is_signed});
}

Node *as_index(Reader *reader, Value value) {
  if (!is_wide(value.type)) {
    return as_integer(reader, value, value.type->scalar.is_signed);
  }
  Lane lanes[4] = {{value.node, 0}};
  for (uint32_t i = 0; i < value.type->count; i++) {
    lanes[i] = (Lane){component_of(reader, value, i).node, 0};
  }
  return build_lanes(&reader->builder, value.type->count, lanes);
}

Node *index_operand(Reader *reader, Instruction instruction, uint32_t index) {
  return as_index(reader, operand(reader, instruction, index));
}

uint32_t constant_operand(Reader *reader, Instruction instruction,
                          uint32_t index) {
  const Node *node = operand(reader, instruction, index).node;
  if (!is_constant(node)) {
    node = freeze(reader, static_value(reader, instruction.words[index]));
  }
  if (!is_scalar(node->type) || !is_integer(node->type)) {
    fail_invalid(reader, "expected a constant integer");
  }
  return node->bits;
}

Node *as_result(Reader *reader, Node *value, const SourceType *type) {
  return is_integer(value->type) && type->scalar.bits
             ? build_narrow(&reader->builder, value, type->scalar)
             : value;
}

Value component_of(Reader *reader, Value value, uint32_t index) {
  if (value.type->opcode != SpvOpTypeVector) {
    return value;
  }
  return (Value){build_extract_at(&reader->builder, value.node, index),
                 value.type->element};
}

Node *join_components(Reader *reader, SourceType *type,
                      Node *const *components) {
  if (type->opcode != SpvOpTypeVector) {
    return components[0];
  }
  return build_construct(&reader->builder, value_type(reader, type),
                         type->count, components);
}
