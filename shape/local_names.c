// Names each function's parameters, variables and values, in the order of their
// declarations.
#include "shape/names.h"

// A name for a value that the source did not name, where its origin suggests
// one.
static const char *suggest_name(const Node *value) {
  const Node *path = value->kind == NODE_LOAD ? value->operands[0] : value;
  if (path->kind == NODE_ACCESS || path->kind == NODE_EXTRACT) {
    const Struct *structure = path->operands[0]->type->structure;
    return structure ? structure->members[path->operands[1]->bits].source_name
                     : NULL;
  }
  if (value->kind != NODE_BUILTIN) {
    return NULL;
  }
  if (value->op == BUILTIN_TEXTURE_DIMENSIONS) {
    return "size";
  }
  return builtins[value->op].takes_texture && value->type->count == 4 ? "texel"
                                                                      : NULL;
}

// A tree that is dumped before it is shaped has more to name.
static void name_unshaped(Names *names, Node *node, uint32_t forms) {
  for (uint32_t i = 0; forms & FORM_UNDECLARED && i < node->count; i++) {
    Node *operand = node->operands[i];
    if (operand->kind == NODE_VARIABLE && !operand->variable->name.text) {
      operand->variable->name = name_local(names, operand->variable->hint);
    } else if (is_inlined(operand)) {
      name_unshaped(names, operand, forms);
    }
  }
  if (forms & FORM_JUMPS && (node->exit_count || node->kind == NODE_LOOP)) {
    node->name = name_local(names, "label").text;
  }
}

static void name_block(Names *names, const Block *block, uint32_t forms);

static void end_scope(Names *names, uint32_t locals, uint32_t forms) {
  if (!(forms & FORM_UNDECLARED)) {
    release_locals(names, locals);
  }
}

static void name_compound(Names *names, const Node *statement, uint32_t forms) {
  uint32_t locals = names->locals.count;
  if (statement->kind == NODE_LOOP) {
    const Block *continuing = statement->blocks->sibling;
    name_block(names, continuing->sibling, forms);
    name_block(names, statement->blocks, forms);
    name_block(names, continuing, forms);
    end_scope(names, locals, forms);
    return;
  }
  EACH_BLOCK(block, statement) {
    name_block(names, block, forms);
    end_scope(names, locals, forms);
  }
}

static void name_block(Names *names, const Block *block, uint32_t forms) {
  for (Node *node = block ? block->first : NULL; node; node = node->next) {
    if (forms & FORM_UNDECLARED) {
      name_unshaped(names, node, forms);
    }
    if (node->kind == NODE_DECLARE) {
      Variable *variable = node->operands[0]->variable;
      variable->name = name_local(names, variable->hint);
    } else if (has_blocks(node)) {
      name_compound(names, node, forms);
    } else if (node->type->kind != TYPE_VOID) {
      node->name =
          name_local(names, node->name ? node->name : suggest_name(node)).text;
    }
  }
}

bool assign_names(Module *module) {
  Names names;
  name_program(&names, module->program);
  for (uint32_t i = 0; i < module->program->functions.count; i++) {
    const Function *function = module->program->functions.items[i];
    begin_function_names(&names, function);
    for (uint32_t j = 0; j < function->parameters.count; j++) {
      Variable *parameter = function->parameters.items[j];
      parameter->name =
          name_local(&names, parameter->hint ? parameter->hint : "argument");
    }
    name_block(&names, function->body, module->forms);
  }
  return false;
}
