// Constants, and expressions on specialization constants. Such an expression is
// computed in each function that uses it, where nothing that it does can fail
// the creation of a pipeline.
#include "ast/fold.h"
#include "reader/types/types.h"
#include "util/half.h"

// Where expressions are built: in a function's prologue, or apart from any.
typedef struct Site {
  Builder builder;
  bool is_static;
} Site;

static Node *constant_at(Reader *reader, Site *site, uint32_t id);

static Node *read_scalar(Reader *reader, Instruction instruction,
                         const Type *type) {
  if (instruction.opcode != SpvOpConstant &&
      instruction.opcode != SpvOpSpecConstant) {
    return constant_bool(reader->module,
                         instruction.opcode == SpvOpConstantTrue ||
                             instruction.opcode == SpvOpSpecConstantTrue);
  }
  if (!is_scalar(type) || !type->bits) {
    fail_invalid(reader, "a numeric constant needs a number type");
  }
  uint64_t bits = word(reader, instruction, 3);
  if (type->bits == 64) {
    bits |= (uint64_t)word(reader, instruction, 4) << 32;
  } else if (type->kind == TYPE_F16) {
    bits = float_bits(half_to_float((uint32_t)bits));
  }
  return constant_scalar(reader->module, type->scalar, bits);
}

static bool is_replicated_constant(uint32_t opcode) {
  return opcode == OP_CONSTANT_REPLICATE ||
         opcode == OP_SPEC_CONSTANT_REPLICATE;
}

static Node *read_operation(Reader *reader, Site *site, Instruction instruction,
                            const Type *type) {
  bool has_opcode = instruction.opcode == SpvOpSpecConstantOp;
  uint32_t opcode =
      has_opcode ? word(reader, instruction, 3) : SpvOpCompositeConstruct;
  opcode = is_replicated_constant(instruction.opcode) ? OP_CONSTRUCT_REPLICATE
                                                      : opcode;
  // Derivatives and what follows them depend on the invocation.
  if (has_opcode && (opcode >= SpvOpDPdx || !is_operation(opcode))) {
    check_opcode(reader, opcode);
    fail_invalid(reader,
                 "OpSpecConstantOp has an operation that is not allowed there");
  }
  const uint32_t *words = instruction.words + 3 + has_opcode;
  uint32_t available = instruction.count - 3 - has_opcode,
           count = count_operands(opcode, available);
  Node *few[4], **operands = count <= COUNT_OF(few)
                                 ? few
                                 : NEW_ARRAY(reader->context, Node *, count);
  for (uint32_t i = 0; i < count; i++) {
    operands[i] = constant_at(reader, site, words[i]);
  }
  // Such a constant is the other operand, which can then size things under its
  // own name. glslang spells a change of signedness as adding 0.
  for (uint32_t i = 0;
       count == 2 && (opcode == SpvOpIAdd || opcode == SpvOpIMul) && i < 2;
       i++) {
    if (is_splat_of(operands[i], opcode == SpvOpIMul)) {
      return as_result(&site->builder, operands[!i], type);
    }
  }
  return translate_operation(&(Operation){&site->builder, opcode, type,
                                          operands, count, words + count,
                                          available - count});
}

static Node *read_declaration(Reader *reader, Site *site,
                              Instruction instruction) {
  uint32_t opcode = instruction.opcode;
  if (opcode != SpvOpUndef && opcode != OP_POISON &&
      !is_replicated_constant(opcode) &&
      (opcode < SpvOpConstantTrue || opcode > SpvOpSpecConstantOp)) {
    check_opcode(reader, opcode);
    fail_invalid(reader,
                 opcode == SpvOpVariable
                     ? "expected a constant"
                     : "expected a value, found a type, block or function");
  }
  const Type *type = value_type(reader, result_type(reader, instruction));
  switch (opcode) {
  case SpvOpConstant:
  case SpvOpConstantTrue:
  case SpvOpConstantFalse:
    return read_scalar(reader, instruction, type);
  case SpvOpSpecConstant:
  case SpvOpSpecConstantTrue:
  case SpvOpSpecConstantFalse: {
    Node *value = read_scalar(reader, instruction, type);
    expect_type(&site->builder, value, type);
    return read_override(reader, &site->builder, instruction.words[2], value);
  }
  case SpvOpConstantComposite:
  case SpvOpSpecConstantComposite:
  case SpvOpSpecConstantOp:
  case OP_CONSTANT_REPLICATE:
  case OP_SPEC_CONSTANT_REPLICATE:
    return read_operation(reader, site, instruction, type);
  default:
    return constant_zero(reader->module, type);
  }
}

static Node *known_constant(Reader *reader, const Site *site, const Id *id) {
  if (id->stamp == STAMP_GLOBAL) {
    if (is_pointer_or_handle(id->type) && id->node != reader->no_handle) {
      fail_invalid(reader, "expected a constant");
    }
    if (is_pointer_or_handle(id->type)) {
      return constant_zero(reader->module, value_type(reader, id->type));
    }
    return current_value(id->node);
  }
  if (site->is_static) {
    return reader->notes.items[id->notes].static_value;
  }
  return id->stamp == reader->stamp && id->declaration ? id->node : NULL;
}

static Node *constant_at(Reader *reader, Site *site, uint32_t id) {
  Id *known = id_of(reader, id);
  Node *node = known_constant(reader, site, known);
  if (node) {
    return node;
  }
  Instruction instruction = declaration_of(reader, id, "a value");
  if (++reader->declaration_depth > LIMIT_CONSTANT_DEPTH) {
    fail(reader->context, FAIL_LIMIT,
         "constants are defined through each other more than %d deep",
         LIMIT_CONSTANT_DEPTH);
  }
  uint32_t user = reader->context->word;
  blame(reader, instruction);
  node = read_declaration(reader, site, instruction);
  known->type = result_type(reader, instruction);
  expect_type(&site->builder, node, value_type(reader, known->type));
  if (is_pointer_or_handle(known->type)) {
    known->type = NULL; // a null one, which an instruction takes as a reference
  } else if (is_leaf(node)) {
    known->node = node;
    known->stamp = STAMP_GLOBAL;
    // An override may yet be frozen.
    known->holds = is_constant(node) ? HOLDS_VALUE : HOLDS_UNCHECKED;
  } else if (site->is_static) {
    edit_notes(reader, known)->static_value = node;
  } else {
    known->node = node;
    known->stamp = reader->stamp;
    node->name = node->name ? node->name : name_of(reader, known);
  }
  reader->context->word = user;
  reader->declaration_depth--;
  return current_value(node);
}

Id *read_constant(Reader *reader, uint32_t id) {
  constant_at(reader,
              &(Site){builder_in(&reader->builder, reader->prologue), false},
              id);
  return id_of(reader, id);
}

Node *static_value(Reader *reader, uint32_t id) {
  Site site = {.is_static = true};
  Node *node = known_constant(reader, &site, id_of(reader, id));
  if (node) {
    return node;
  }
  Function *apart = new_function(reader->module, type_void(), NULL);
  site.builder = builder_at_start(reader->module, apart);
  return constant_at(reader, &site, id);
}

static Node *evaluate(Reader *reader, Builder *scratch, Node *node,
                      bool freezes, uint32_t depth) {
  if (is_constant(node)) {
    return node;
  }
  if (node->kind == NODE_NAME) {
    Variable *override = node->variable;
    override->is_frozen |= freezes;
    reader->module->forms |= freezes ? FORM_FROZEN : 0;
    return override->specialization->likely;
  }
  void **slot = KEY_SLOT(reader, KEY_EVALUATED, (uintptr_t)node, freezes);
  if (!*slot && node->kind != NODE_LOAD && depth < LIMIT_CONSTANT_DEPTH * 2) {
    Node *copy = build_copy(scratch, node);
    for (uint32_t i = 0; i < node->count; i++) {
      copy->operands[i] =
          evaluate(reader, scratch, node->operands[i], freezes, depth + 1);
    }
    *slot = fold_node(reader->module, copy);
  }
  if (!*slot || !is_constant(*slot)) {
    fail_unsupported(
        reader->context,
        "a size from these operations on specialization constants");
  }
  return *slot;
}

Node *evaluate_expression(Reader *reader, Node *expression, bool freezes) {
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
