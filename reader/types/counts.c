// Array lengths and workgroup sizes that come from specialization constants.
#include "ast/settings.h"
#include "reader/types/types.h"

enum { MOST_PARTS = 64, MOST_DERIVED_NODES = 64 };

// The constants that one is computed from.
typedef struct Parts {
  uint32_t leaves[MOST_PARTS], derived[MOST_PARTS];
  uint32_t leaf_count, derived_count;
} Parts;

static bool add_new(uint32_t *ids, uint32_t *count, uint32_t id) {
  for (uint32_t i = 0; i < *count; i++) {
    if (ids[i] == id) {
      return false;
    }
  }
  if (*count < MOST_PARTS) {
    ids[(*count)++] = id;
    return true;
  }
  return false;
}

static void find_parts(Reader *reader, uint32_t id, Parts *parts) {
  Instruction constant = declaration_of(reader, id, "a constant");
  bool has_opcode = constant.opcode == SpvOpSpecConstantOp;
  if (!has_opcode && constant.opcode != SpvOpSpecConstantComposite) {
    if (find_decoration(reader, id, NO_INDEX, SpvDecorationSpecId) &&
        constant.opcode == SpvOpSpecConstant &&
        is_integer(static_value(reader, id)->type) &&
        is_scalar(static_value(reader, id)->type)) {
      add_new(parts->leaves, &parts->leaf_count, id);
    }
    return;
  }
  uint32_t end = has_opcode
                     ? 4 + count_operands(constant.words[3], constant.count - 4)
                     : constant.count;
  if (add_new(parts->derived, &parts->derived_count, id)) {
    for (uint32_t at = 3 + has_opcode; at < end; at++) {
      find_parts(reader, constant.words[at], parts);
    }
  }
}

static bool is_positive(const Node *count) {
  return is_constant(count) && is_integer(count->type) &&
         constant_bits(count, 0) - 1 < INT32_MAX;
}

// Reads the count again, as if one of its constants had another value.
static Node *count_with(Reader *reader, uint32_t id, const Parts *parts,
                        uint32_t leaf, uint32_t value) {
  Id *changed = id_of(reader, parts->leaves[leaf]);
  changed->node =
      constant_scalar(reader->module, changed->type->value->scalar, value);
  changed->stamp = STAMP_GLOBAL;
  for (uint32_t i = 0; i < parts->derived_count; i++) {
    Id *derived = id_of(reader, parts->derived[i]);
    derived->stamp = 0;
    derived->holds = HOLDS_UNCHECKED;
    edit_notes(reader, derived)->static_value = NULL;
  }
  return freeze(reader, static_value(reader, id));
}

// Looks for one value that makes the count positive, and keeps it.
static uint32_t guess_values(Reader *reader, uint32_t id, const Parts *parts,
                             uint32_t *values) {
  uint32_t largest = 1;
  for (uint32_t i = 0; i < parts->leaf_count; i++) {
    values[i] = freeze(reader, static_value(reader, parts->leaves[i]))->bits;
    largest = values[i] < 1U << 16 ? max_u32(largest, values[i]) : largest;
  }
  const uint32_t trials[] = {largest, largest * 2, 1, 64, 1024};
  for (size_t k = 0; k < COUNT_OF(trials); k++) {
    for (uint32_t i = 0; i < parts->leaf_count; i++) {
      const Node *count = count_with(reader, id, parts, i, trials[k]);
      if (is_positive(count)) {
        values[i] = trials[k];
        return constant_lane(count, 0);
      }
      count_with(reader, id, parts, i, values[i]);
    }
  }
  return 1;
}

uint32_t frozen_count(Reader *reader, Node *expression, uint32_t id,
                      const char *problem) {
  Context *context = reader->context;
  const Node *count = freeze(reader, expression);
  if (is_positive(count)) {
    return constant_lane(count, 0);
  }
  Parts parts = {0};
  if (id && is_integer(count->type)) {
    find_parts(reader, id, &parts);
  }
  if (!parts.leaf_count) {
    if (is_integer(count->type) && constant_value(count, 0) > 0) {
      return count->high_bits ? UINT32_MAX
                              : constant_lane(count, 0); // over some limit
    }
    fail_invalid(reader, problem);
  }
  uint32_t values[MOST_PARTS], numbers[MOST_PARTS];
  uint32_t guessed = guess_values(reader, id, &parts, values);
  const char *list = "", *example = "";
  for (uint32_t i = 0; i < parts.leaf_count; i++) {
    numbers[i] =
        find_decoration(reader, parts.leaves[i], NO_INDEX, SpvDecorationSpecId)
            ->value;
    const char *joint = i + 1 == parts.leaf_count ? " and " : ", ";
    list = arena_format(context, "%s%s%u", list, i ? joint : "", numbers[i]);
    example = arena_format(context, "%s --constant %u=%u", example, numbers[i],
                           values[i]);
    find_override(reader, numbers[i])->specialization->is_given = true;
  }
  blame(reader, declaration_of(reader, parts.leaves[0], "a constant"));
  Problem *reported = report_error(
      context, FAIL_NEEDS_OPTION,
      "a size comes from specialization constant%s %s, and is not positive; "
      "pass the values that the host sets, as in%s",
      parts.leaf_count > 1 ? "s" : "", list, example);
  for (uint32_t i = 0; i < parts.leaf_count; i++) {
    ask_for_constant(context, reported, numbers[i], values[i]);
  }
  return guessed;
}

// Whether an override can be declared as this: it is small, and made of what
// WGSL evaluates, also once 64-bit integers are pairs of words.
static bool suits_override(const Node *node, uint32_t *budget) {
  if (!is_scalar(node->type) || is_wide_integer(node->type)) {
    return false;
  }
  if (is_leaf(node)) {
    return true;
  }
  bool fits = *budget && !is_float(node->type) &&
              (node->kind == NODE_BINARY || node->kind == NODE_UNARY ||
               node->kind == NODE_CONVERT || is_call_of(node, BUILTIN_SELECT) ||
               is_call_of(node, BUILTIN_SIGNED_MOD));
  *budget -= fits;
  if (fits && node->kind == NODE_CONVERT && is_integer(node->type) &&
      is_leaf(node->operands[0])) {
    return true;
  }
  for (uint32_t i = 0; fits && i < node->count; i++) {
    fits = suits_override(node->operands[i], budget);
  }
  return fits;
}

static Node *copy_expression(Builder *builder, Node *node) {
  Node *operands[3] = {0};
  if (is_leaf(node)) {
    return node;
  }
  for (uint32_t i = 0; i < node->count; i++) {
    operands[i] = copy_expression(builder, node->operands[i]);
  }
  Node *copy = build_copy(builder, node);
  memcpy(copy->operands, operands, node->count * sizeof(Node *));
  return copy;
}

Node *static_count(Reader *reader, Node *expression, uint32_t id,
                   const char *hint) {
  Module *module = reader->module;
  uint32_t budget = MOST_DERIVED_NODES;
  if (!is_integer(expression->type)) {
    fail_invalid(reader, "a size is not an integer");
  }
  if (is_constant(expression) || !suits_override(expression, &budget)) {
    return constant_u32(
        module, frozen_count(reader, expression, id, "a size is not positive"));
  }
  if (expression->kind == NODE_NAME && expression->type->bits == 32) {
    expression->variable->hint =
        expression->variable->source_name ? expression->variable->hint : hint;
    return expression;
  }
  const Type *type = type_scalar(integer_kind(32, is_signed(expression->type)));
  Variable *derived = new_variable(module, SPACE_OVERRIDE, type, hint);
  derived->input = (uint8_t)reader->input;
  derived->default_value =
      constant_scalar(module, type->scalar,
                      evaluate_expression(reader, expression, false)->bits);
  derived->definition = new_function(module, type, NULL);
  Builder builder = builder_at_start(module, derived->definition);
  build_return(&builder,
               as_index(&builder, copy_expression(&builder, expression)));
  PUSH(reader->context, module->functions, derived->definition);
  PUSH(reader->context, module->overrides, derived);
  AT(reader->context, reader->derived_from, derived) = expression;
  return derived->node;
}
