// Specialization constants: overrides where WGSL allows them, else frozen.
#include <float.h>

#include "reader/values.h"
#include "util/half.h"

enum { LARGEST_OVERRIDE_ID = 65535, MOST_STATIC_NODES = 64 };

static const Setting *find_value(const Reader *reader, uint32_t id,
                                 const char *name) {
  for (const Setting *each = reader->module->options->settings; each;
       each = each->next) {
    if (each->kind == SETTING_CONSTANT &&
        (each->name[0] ? name && strcmp(each->name, name) == 0
                       : each->from.binding == id)) {
      return each;
    }
  }
  return NULL;
}

static Node *given_value(Reader *reader, const Setting *setting,
                         SourceType *source, uint32_t id) {
  const Type *type = value_type(reader, source);
  uint32_t width = source->scalar.bits ? source->scalar.bits : 1;
  if (is_float(type) &&
      (setting->number < 0 ? -setting->number : setting->number) <=
          (width == 16 ? HALF_MAX : FLT_MAX)) {
    float value = width == 16 ? half_to_float(half_from_double(setting->number))
                              : (float)setting->number;
    return constant_scalar(reader->module, type->scalar, float_bits(value));
  }
  uint64_t largest = UINT64_MAX >> (64 - width + source->scalar.is_signed);
  if (setting->is_negative) {
    largest = source->scalar.is_signed ? largest + 1 : 0;
  }
  if (is_float(type) || !setting->is_integer || setting->magnitude > largest) {
    fail(reader->context, FAIL_NEEDS_OPTION,
         "the value of --constant does not fit specialization constant %u, "
         "which is %s",
         id, is_wide(source) ? "a 64-bit integer" : type->spelling);
  }
  uint64_t bits =
      setting->is_negative ? 0 - setting->magnitude : setting->magnitude;
  Node *halves[] = {
      constant_scalar(reader->module, type->scalar, (uint32_t)bits),
      constant_u32(reader->module, (uint32_t)(bits >> 32))};
  return is_wide(source) ? constant_composite(reader->module, type, halves)
                         : halves[0];
}

// Every use names the same node, so changing it in place changes them all.
void freeze_override(Context *context, Variable *override) {
  if (!override->default_value) {
    fail(context, FAIL_NEEDS_OPTION,
         "specialization constant %u must be frozen but has two different "
         "defaults; pass --constant %u=1 with its value",
         override->id, override->id);
  }
  override->is_frozen = true;
  override->node->kind = NODE_CONSTANT;
  override->node->variable = NULL;
  override->node->bits = override->default_value->bits;
  override->node->flags = override->default_value->flags | NODE_UNSETTLED;
}

static Variable *new_override(Reader *reader, const Id *id, uint32_t number,
                              Node *value) {
  Variable *override =
      new_variable(reader->module, SPACE_OVERRIDE, value->type, NULL);
  name_variable(override, name_of(reader, id));
  override->hint = override->hint
                       ? override->hint
                       : arena_numbered(reader->context, "constant_", number);
  override->id = number;
  override->input = (uint8_t)reader->input;
  override->default_value = value;
  PUSH(reader->context, reader->module->overrides, override);
  return override;
}

static Node *read_override(Reader *reader, Instruction instruction) {
  const Id *id = id_of(reader, word(reader, instruction, 2));
  SourceType *type = result_type(reader, instruction);
  Node *value = read_scalar_constant(reader, instruction);
  expect_type(&reader->builder, value, value_type(reader, type));
  const Decoration *decoration = find_decoration(reader, instruction.words[2],
                                                 NO_INDEX, SpvDecorationSpecId);
  if (!decoration) {
    return value;
  }
  uint32_t number = decoration->value;
  const Setting *setting = find_value(reader, number, name_of(reader, id));
  value = setting ? given_value(reader, setting, type, number) : value;
  const uint32_t key[] = {
      reader->module->options->split_stages ? reader->input : 0, number};
  void **slot =
      table_slot(reader->context, &reader->shared->overrides, key, sizeof key);
  Variable *override = *slot ? *slot : new_override(reader, id, number, value);
  *slot = override;
  if (setting && override->type == value->type) {
    override->default_value = value;
  }
  override->is_frozen |= setting || is_wide(type) ||
                         value->flags & NODE_NON_FINITE ||
                         number > LARGEST_OVERRIDE_ID;
  if (override->is_frozen) {
    return value;
  }
  if (override->type != value->type &&
      !(is_integer(override->type) && is_integer(value->type))) {
    fail(reader->context, FAIL_NEEDS_OPTION,
         "specialization constant %u has two types; pass --constant %u=1 with "
         "its value",
         number, number);
  }
  // Constants that share an id may differ until the host sets it. One override
  // cannot, so the host must set it.
  if (override->default_value && override->default_value->bits != value->bits) {
    override->default_value = NULL;
  }
  return as_result(reader, override->node, type);
}

// Those that nothing reads are declared too, since WebGPU rejects unknown ids.
void declare_overrides(Reader *reader) {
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

Node *read_spec_constant(Reader *reader, Instruction instruction) {
  if (instruction.opcode != SpvOpSpecConstantOp) {
    return read_override(reader, instruction);
  }
  uint32_t opcode = word(reader, instruction, 3);
  uint32_t *words = NEW_ARRAY(reader->context, uint32_t, instruction.count);
  memcpy(words, instruction.words, 3 * sizeof *words);
  memcpy(words + 3, instruction.words + 4,
         (instruction.count - 4) * sizeof *words);
  // Derivatives and what follows them depend on the invocation.
  Node *node =
      opcode < SpvOpDPdx
          ? read_operation(reader,
                           (Instruction){words, instruction.count - 1, opcode})
          : NULL;
  if (!node) {
    fail_invalid(reader,
                 "OpSpecConstantOp has an operation that is not allowed there");
  }
  return node;
}

Node *static_value(Reader *reader, uint32_t id) {
  Builder saved = reader->builder;
  Block *prologue = reader->prologue;
  bool was_static = reader->is_static;
  const Id *known = id_of(reader, id);
  if (known->stamp != STAMP_GLOBAL) {
    reader->builder.function =
        new_function(reader->module, type_scalar(TYPE_VOID), NULL);
    reader->prologue = reader->builder.function->body;
    reader->is_static = true;
    known = read_global(reader, id);
  }
  reader->builder = saved;
  reader->prologue = prologue;
  reader->is_static = was_static;
  if (known->type->opcode == SpvOpTypePointer || is_handle_type(known->type)) {
    fail_invalid(reader, "expected a constant");
  }
  return known->node;
}

static Node *evaluate(Reader *reader, Builder *scratch, Node *node,
                      bool freezes, uint32_t depth) {
  if (is_constant(node)) {
    return node;
  }
  if (node->kind == NODE_NAME) {
    Variable *override = node->variable;
    if (freezes) {
      freeze_override(reader->context, override);
    }
    return override->default_value
               ? override->default_value
               : constant_number(reader->module, node->type, 1);
  }
  void **slot = KEY_SLOT(reader, KEY_EVALUATED, (uintptr_t)node, freezes);
  if (!*slot && node->kind != NODE_LOAD && depth < LIMIT_CONSTANT_DEPTH * 2) {
    Node *copy = build_copy(scratch, node);
    for (uint32_t i = 0; i < node->count; i++) {
      copy->operands[i] =
          evaluate(reader, scratch, node->operands[i], freezes, depth + 1);
    }
    *slot = refold(scratch, copy);
  }
  if (!*slot || !is_constant(*slot)) {
    fail(reader->context, FAIL_IMPOSSIBLE,
         "a size comes from operations on specialization constants that cannot "
         "be evaluated here");
  }
  return *slot;
}

static Node *evaluate_expression(Reader *reader, Node *expression,
                                 bool freezes) {
  if (is_constant(expression)) {
    return expression;
  }
  Builder scratch =
      builder_in(&reader->builder, new_block(reader->module, NULL));
  return evaluate(reader, &scratch, expression, freezes, 0);
}

Node *freeze(Reader *reader, Node *expression) {
  return evaluate_expression(reader, expression, true);
}

// Whether it is small, and made of what both Tint and naga evaluate.
static bool suits_override(const Node *node, uint32_t *budget) {
  if (is_floating(node)) {
    return is_scalar(node->type);
  }
  bool suits = *budget && is_scalar(node->type) && !is_float(node->type) &&
               (node->kind == NODE_BINARY || node->kind == NODE_UNARY ||
                node->kind == NODE_CONVERT ||
                (node->kind == NODE_BUILTIN && node->op == BUILTIN_SELECT));
  *budget -= suits;
  for (uint32_t i = 0; suits && i < node->count; i++) {
    suits = suits_override(node->operands[i], budget);
  }
  return suits;
}

static void mark_inline(Node *node) {
  if (!is_floating(node)) {
    node->flags |= NODE_INLINE;
    for (uint32_t i = 0; i < node->count; i++) {
      mark_inline(node->operands[i]);
    }
  }
}

Node *static_count(Reader *reader, Node *expression, const char *hint) {
  uint32_t budget = MOST_STATIC_NODES;
  if (!is_integer(expression->type)) {
    fail_invalid(reader, "a size is not an integer");
  }
  if (is_constant(expression) || !suits_override(expression, &budget)) {
    uint32_t count = constant_lane(freeze(reader, expression), 0);
    if (!count || (count > INT32_MAX && expression->type->scalar == TYPE_I32)) {
      fail_invalid(reader, "a size is not positive");
    }
    return constant_u32(reader->module, count);
  }
  if (expression->kind == NODE_NAME) {
    expression->variable->hint =
        expression->variable->source_name ? expression->variable->hint : hint;
    return expression;
  }
  Variable *derived =
      new_variable(reader->module, SPACE_OVERRIDE, expression->type, hint);
  derived->default_value = evaluate_expression(reader, expression, false);
  derived->initializer = expression;
  derived->input = (uint8_t)reader->input;
  mark_inline(expression);
  PUSH(reader->context, reader->module->overrides, derived);
  return derived->node;
}
