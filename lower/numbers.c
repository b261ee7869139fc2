// Gives every value, variable and layout a type that WGSL has.
//
// A node whose type changes is not replaced but looked up, so that its users
// can still see which type their operand had.
#include "lower/numbers.h"

typedef struct Lowered {
  Node *value;
  Node *unnarrowed; // of a narrow integer: right in its own bits alone
} Lowered;

typedef struct Numbers {
  Module *module;
  SIDE_ARRAY(Node, Lowered) nodes;
  SIDE_ARRAY(Struct, const Type *) structs;
  uint32_t form; // of the types that change: FORM_NUMBERS or FORM_HALVES
  bool has_doubles;
} Numbers;

static bool changes(const Numbers *numbers, const Type *type) {
  return type->forms & numbers->form;
}

static const Type *lower_type(Numbers *numbers, const Type *type);

static const Type *lower_struct(Numbers *numbers, const Type *type) {
  Module *module = numbers->module;
  const Type **known = &AT(module->context, numbers->structs, type->structure);
  if (!*known) {
    Member *members = NEW_ARRAY(module->context, Member, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
      members[i].source_name = type->structure->members[i].source_name;
      members[i].type = lower_type(numbers, type_child(type, i));
    }
    *known = type_struct(&module->types, type->structure->source_name, members,
                         type->count);
  }
  return *known;
}

static const Type *lower_type(Numbers *numbers, const Type *type) {
  Types *types = &numbers->module->types;
  if (!changes(numbers, type)) {
    return type;
  }
  if (type->kind == TYPE_F64 && !numbers->has_doubles) {
    numbers->has_doubles = true;
    require_approximation(numbers->module, ALLOW_DOUBLES,
                          "the shader computes with doubles, which WGSL lacks");
  }
  const Type *element =
      type->element ? lower_type(numbers, type->element) : NULL;
  switch (type->kind) {
  case TYPE_VECTOR:
    return is_wide_integer(type) ? type_array(types, element, type->count)
                                 : type_vector(element->scalar, type->count);
  case TYPE_MATRIX:
    return type_matrix(element->scalar, type->count, element->count);
  case TYPE_ARRAY:
    return type_override_array(types, element, type->count, type->length);
  case TYPE_DESCRIPTORS:
    return type_descriptor_array(types, element, type->count);
  case TYPE_STRUCT:
    return lower_struct(numbers, type);
  case TYPE_F16:
    return type_scalar(TYPE_F32);
  default:
    return scalar_value_type(scalar_of(type));
  }
}

static Node *lower_constant(Numbers *numbers, Node *constant) {
  Module *module = numbers->module;
  if (!constant || !changes(numbers, constant->type)) {
    return constant;
  }
  Node **known = &AT(module->context, numbers->nodes, constant).value;
  const Type *type = lower_type(numbers, constant->type);
  if (*known || is_zero(constant)) {
    return *known = *known ? *known : constant_zero(module, type);
  }
  if (constant->count) {
    Node **children = NEW_ARRAY(module->context, Node *, constant->count);
    for (uint32_t i = 0; i < constant->count; i++) {
      children[i] = lower_constant(numbers, constant->operands[i]);
    }
    return *known = constant_composite(module, type, children);
  }
  if (is_wide_integer(constant->type)) {
    Node *words[] = {constant_u32(module, constant->bits),
                     constant_u32(module, constant->high_bits)};
    return *known = constant_composite(module, type, words);
  }
  return *known =
             is_float(type)
                 ? constant_float(module, TYPE_F32, constant_value(constant, 0))
                 : constant_scalar(module, type->scalar, constant->bits);
}

static void lower_layout_types(Numbers *numbers, Layout *layout) {
  if (layout && changes(numbers, layout->type)) {
    layout->type = lower_type(numbers, layout->type);
    lower_layout_types(numbers, layout->element);
    for (uint32_t i = 0; layout->members && i < layout->count; i++) {
      lower_layout_types(numbers, layout->members[i]);
    }
  }
}

static void take_word(Module *module, Variable *override, uint32_t word) {
  Specialization *source = override->specialization;
  source->likely = constant_child(module, source->likely, word);
  override->default_value = override->default_value ? source->likely : NULL;
  set_type(module, override, type_scalar(TYPE_U32));
}

// An override is a scalar, so the high word gets one of its own.
static void split_override(Module *module, Variable *low) {
  Variable *high = copy_variable(module, low, low->type);
  high->source_name = NULL;
  high->hint = arena_join(module->context, low->hint, "_high");
  high->id = UINT32_MAX - 1; // lower_overrides finds it a free one
  low->specialization->low = low;
  low->specialization->high = high;
  high->specialization = NEW(module->context, Specialization);
  *high->specialization = *low->specialization;
  take_word(module, low, 0);
  take_word(module, high, 1);
}

static void lower_variable(Numbers *numbers, Variable *variable) {
  Module *module = numbers->module;
  Node *old = variable->node;
  module->context->word = variable->word;
  variable->type = lower_type(numbers, old->type);
  variable->node = new_node(module, old->kind, variable->type, 0);
  variable->node->variable = variable;
  AT(module->context, numbers->nodes, old).value = variable->node;
  variable->initializer = lower_constant(numbers, variable->initializer);
  variable->default_value = lower_constant(numbers, variable->default_value);
  lower_layout_types(numbers, variable->layout);
  if (variable->specialization) {
    variable->specialization->likely =
        lower_constant(numbers, variable->specialization->likely);
    if (is_wide_integer(old->type) && !variable->is_frozen) {
      split_override(module, variable);
    }
  }
}

static Node *lower_operand(Numbers *numbers, Builder *builder, Node *old) {
  if (is_constant(old) || !changes(numbers, old->type)) {
    return lower_constant(numbers, old);
  }
  Node *value = AT(numbers->module->context, numbers->nodes, old).value;
  const Specialization *source =
      old->kind == NODE_NAME ? old->variable->specialization : NULL;
  if (source && source->high) {
    return build_construct(builder, type_vector(TYPE_U32, 2),
                           NODES(value, source->high->node));
  }
  if (source && old->type->scalar == TYPE_F16) {
    return build_rounded_half(builder, value);
  }
  // The host may pass a value that is too large.
  return source && is_integer(old->type)
             ? build_narrow(builder, value, scalar_of(old->type))
             : value;
}

static Node *lower_arithmetic(Numbers *numbers, Builder *builder,
                              const Node *node, Node **operands) {
  Context *context = numbers->module->context;
  const Type *first = node->operands[0]->type,
             *type =
                 node->type->structure ? NULL : lower_type(numbers, node->type);
  if (numbers->form == FORM_HALVES) {
    return lower_half(builder, node, type, operands);
  }
  if (node->kind == NODE_BITCAST) {
    return lower_bitcast(builder, node, type, operands[0]);
  }
  if (is_wide_integer(first) || is_wide_integer(node->type)) {
    return lower_wide(builder, node, type, operands);
  }
  Node *unnarrowed = AT(context, numbers->nodes, node->operands[0]).unnarrowed;
  if (node->kind == NODE_CONVERT && unnarrowed && is_integer(node->type) &&
      first->bits == node->type->bits) {
    operands[0] = unnarrowed;
  }
  Node *result = lower_narrow(builder, node, type, operands);
  if (!is_integer(node->type) ||
      (node->kind == NODE_BUILTIN && only_moves(node->op))) {
    return result;
  }
  AT(context, numbers->nodes, node).unnarrowed = result;
  return build_narrow(builder, result, scalar_of(node->type));
}

// Of a constructor or a swizzle, which an array cannot have as a vector can.
static Node *gather_wide(Builder *builder, const Node *node, const Type *type,
                         Node *const *operands) {
  Node *components[4] = {0};
  for (uint32_t at = 0, i = 0; at < node->type->count;
       i = (i + 1) % node->count) {
    const Type *part = node->operands[i]->type;
    for (uint32_t j = 0;
         j < (node->kind == NODE_SWIZZLE ? node->type->count : part->count);
         j++) {
      components[at++] =
          component_of(builder, part, operands[i],
                       node->kind == NODE_SWIZZLE ? swizzle_lane(node, j) : j);
    }
  }
  return build_construct(builder, type, node->type->count, components);
}

// A 64-bit selector is replaced by the number of the literal that it equals.
static void lower_selector(Builder *builder, Node *statement, Node *value) {
  Module *module = builder->module;
  bool is_wide = is_wide_integer(statement->operands[0]->type);
  uint32_t count = 0;
  statement->operands[0] = is_wide ? constant_u32(module, 0) : value;
  for (Block *block = statement->blocks; is_wide && block;
       block = block->sibling) {
    for (uint32_t i = 0; i < block->selector_count; i++) {
      Node *words[] = {
          constant_u32(module, (uint32_t)block->selectors[i]),
          constant_u32(module, (uint32_t)(block->selectors[i] >> 32))};
      Node *equal = build_builtin(
          builder, BUILTIN_ALL,
          NODES(build_binary(builder, OP_EQUAL, value,
                             constant_composite(module, value->type, words))));
      block->selectors[i] = ++count;
      statement->operands[0] = build_select(
          builder, equal, constant_u32(module, count), statement->operands[0]);
    }
  }
}

static Node *rebuild(Numbers *numbers, Builder *builder, const Node *node,
                     Node **operands) {
  bool gathers = node->kind == NODE_CONSTRUCT || node->kind == NODE_SWIZZLE;
  if (gathers && is_wide_integer(node->type)) {
    return gather_wide(builder, node, lower_type(numbers, node->type),
                       operands);
  }
  if (node->kind == NODE_EXTRACT) {
    return build_extract(builder, operands[0], operands[1]);
  }
  if (has_trait(node, IS_COMPUTED) && !gathers) {
    return lower_arithmetic(numbers, builder, node, operands);
  }
  Node *copy = build_copy(builder, node);
  copy->type = lower_type(numbers, node->type);
  if (node->kind == NODE_DEREFERENCE) {
    lower_layout_types(numbers, node->layout);
  }

  memcpy(copy->operands, operands, node->count * sizeof(Node *));
  bool is_half_input = numbers->form == FORM_HALVES &&
                       node->kind == NODE_LOAD &&
                       node->type->scalar == TYPE_F16 &&
                       root_of(operands[0])->space == SPACE_INPUT;
  return is_half_input ? build_rounded_half(builder, copy) : copy;
}

static void lower_node(Numbers *numbers, Function *function, Node *node) {
  Context *context = numbers->module->context;
  Builder builder = builder_before(numbers->module, function, node);
  Node *few[4] = {0},
       **operands = node->count <= COUNT_OF(few)
                        ? few
                        : NEW_ARRAY(context, Node *, node->count);
  for (uint32_t i = 0; i < node->count; i++) {
    operands[i] = lower_operand(numbers, &builder, node->operands[i]);
  }
  if (node->kind == NODE_SWITCH) {
    lower_selector(&builder, node, operands[0]);
    return;
  }
  Node *value = rebuild(numbers, &builder, node, operands);
  replace_node(node, value);
  if (changes(numbers, node->type)) {
    node->replacement = NULL;
    AT(context, numbers->nodes, node).value = value;
  }
}

static void list_high_words(Module *module) {
  VariableList old = module->overrides;
  module->overrides = (VariableList){0};
  for (uint32_t i = 0; i < old.count; i++) {
    const Specialization *source = old.items[i]->specialization;
    PUSH(module->context, module->overrides, old.items[i]);
    if (source && source->high) {
      PUSH(module->context, module->overrides, source->high);
    }
  }
}

void change_types(Module *module, uint32_t form) {
  Numbers numbers = {.module = module, .form = form};
  for (uint32_t i = 0; i < module->variables.count; i++) {
    if (changes(&numbers, module->variables.items[i]->type)) {
      lower_variable(&numbers, module->variables.items[i]);
    }
  }
  if (form == FORM_NUMBERS) {
    list_high_words(module);
  }
  EACH_FUNCTION(function, module) {
    module->context->word = function->word;
    function->result = lower_type(&numbers, function->result);
    EACH_NODE(node, function) {
      uint32_t forms = node_forms(node);
      for (uint32_t i = 0; i < node->count; i++) {
        forms |= node->operands[i]->type->forms;
      }
      if (forms & form) {
        lower_node(&numbers, function, node);
      }
    }
  }
}

bool lower_numbers(Module *module) {
  change_types(module, FORM_NUMBERS);
  return true;
}
