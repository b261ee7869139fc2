#include "writer/printer.h"

typedef struct Dumper {
  Text *text;
  const Program *program;
} Dumper;

static void begin_line(const Dumper *dumper, uint32_t depth, const char *kind,
                       const char *detail) {
  if (dumper->text->length) {
    text_char(dumper->text, '\n');
  }
  text_indent(dumper->text, depth);
  text_add(dumper->text, kind);
  if (detail) {
    text_char(dumper->text, ' ');
    text_add(dumper->text, detail);
  }
}

static void add_type(const Dumper *dumper, const Type *type) {
  text_add(dumper->text, " : ");
  spell_type(dumper->text, type);
}

static void add_number(const Dumper *dumper, const char *key, uint64_t value) {
  text_add(dumper->text, key);
  text_unsigned(dumper->text, value);
}

static void add_varying(const Dumper *dumper, const Varying *varying) {
  if (varying) {
    text_char(dumper->text, ' ');
    print_varying(dumper->text, varying);
    dumper->text->length--;
  }
}

static void dump_expression(const Dumper *dumper, const Node *node,
                            uint32_t depth);

static void dump_operands(const Dumper *dumper, const Node *node,
                          uint32_t count, uint32_t depth) {
  for (uint32_t i = 0; i < count; i++) {
    dump_expression(dumper, node->operands[i], depth);
  }
}

// Starts the line, and returns how many operands are the node's children.
static uint32_t begin_value(const Dumper *dumper, const Node *node,
                            uint32_t depth) {
  static const char *const kinds[] = {
      [NODE_CONSTANT] = "construct",  [NODE_ACCESS] = "index",
      [NODE_LOAD] = "load",           [NODE_EXTRACT] = "index",
      [NODE_UNARY] = "unary",         [NODE_BINARY] = "binary",
      [NODE_CONSTRUCT] = "construct", [NODE_CONVERT] = "convert",
      [NODE_BITCAST] = "bitcast"};
  Text *text = dumper->text;
  const Type *base = node->count ? node->operands[0]->type : NULL;
  if (is_constant(node) && is_scalar(node->type)) {
    begin_line(dumper, depth, "literal ", NULL);
    print_literal(text, node->type->scalar, node->bits, true);
  } else if (node->kind == NODE_NAME || node->kind == NODE_VARIABLE) {
    begin_line(dumper, depth, "name", node->variable->name.text);
  } else if ((node->kind == NODE_ACCESS || node->kind == NODE_EXTRACT) &&
             base && base->structure) {
    begin_line(dumper, depth, "member",
               base->structure->members[node->operands[1]->bits].name.text);
    return 1;
  } else if (node->kind == NODE_SWIZZLE) {
    begin_line(dumper, depth, "swizzle ", NULL);
    for (uint32_t i = 0; i < node->type->count; i++) {
      text_char(text, "xyzw"[node->bits >> i * 2 & 3]);
    }
  } else if (node->kind == NODE_BUILTIN && builtins[node->op].source) {
    begin_line(dumper, depth, "call", find_helper(dumper->program, node)->name);
  } else if (node->kind == NODE_BUILTIN || node->kind == NODE_CALL) {
    begin_line(dumper, depth, "call",
               node->kind == NODE_CALL ? node->callee->name
                                       : builtins[node->op].name);
  } else {
    begin_line(dumper, depth, kinds[node->kind],
               node->kind == NODE_UNARY || node->kind == NODE_BINARY
                   ? operator_spellings[node->op]
                   : NULL);
  }
  return node->count;
}

static void dump_value(const Dumper *dumper, const Node *node, uint32_t depth) {
  if (node->kind == NODE_LET) {
    dump_expression(dumper, node->operands[0], depth);
    return;
  }
  uint32_t children = begin_value(dumper, node, depth);
  text_add(dumper->text, is_reference(node) ? " : ref<" : " : ");
  spell_type(dumper->text, node->type);
  text_add(dumper->text, is_reference(node) ? ">" : "");
  dump_operands(dumper, node, children, depth + 1);
}

static void dump_expression(const Dumper *dumper, const Node *node,
                            uint32_t depth) {
  if (is_floating(node) || node->flags & NODE_INLINE) {
    dump_value(dumper, node, depth);
  } else {
    begin_line(dumper, depth, "name", node->name);
    add_type(dumper, node->type);
  }
}

static void dump_block(const Dumper *dumper, const Block *block,
                       const char *label, uint32_t depth);

static void dump_cases(const Dumper *dumper, const Node *statement,
                       uint32_t depth) {
  for (const Block *block = statement->blocks; block; block = block->sibling) {
    begin_line(dumper, depth, "case", NULL);
    for (uint32_t i = 0; i < block->selector_count; i++) {
      text_char(dumper->text, ' ');
      print_literal(dumper->text, statement->operands[0]->type->scalar,
                    block->selectors[i], true);
    }
    text_add(dumper->text, block->is_default ? " default" : "");
    dump_block(dumper, block, NULL, depth);
  }
}

static void dump_statement(const Dumper *dumper, const Node *node,
                           uint32_t depth) {
  static const char *const kinds[] = {[NODE_STORE] = "assign",
                                      [NODE_DISCARD] = "discard",
                                      [NODE_RETURN] = "return",
                                      [NODE_EXIT] = "break",
                                      [NODE_CONTINUE] = "continue",
                                      [NODE_BREAK_IF] = "break_if",
                                      [NODE_IF] = "if",
                                      [NODE_SWITCH] = "switch",
                                      [NODE_LOOP] = "loop"};
  if (node->kind < NODE_STORE) {
    begin_line(dumper, depth, node->name ? "let" : "evaluate", node->name);
    if (node->name) {
      add_type(dumper, node->type);
    }
    dump_value(dumper, node, depth + 1);
    return;
  }
  if (node->kind == NODE_DECLARE) {
    begin_line(dumper, depth, "var", node->operands[0]->variable->name.text);
    add_type(dumper, node->operands[0]->type);
    if (node->count == 2) {
      dump_expression(dumper, node->operands[1], depth + 1);
    }
    return;
  }
  begin_line(dumper, depth, kinds[node->kind], NULL);
  if (node->kind == NODE_LOOP) {
    dump_block(dumper, node->blocks->sibling->sibling, "initializer",
               depth + 1);
  }
  dump_operands(dumper, node, node->count, depth + 1);
  if (node->kind == NODE_SWITCH) {
    dump_cases(dumper, node, depth + 1);
  } else if (has_blocks(node)) {
    dump_block(dumper, node->blocks, node->kind == NODE_IF ? "then" : "body",
               depth + 1);
    dump_block(dumper, node->blocks->sibling,
               node->kind == NODE_IF ? "else" : "continuing", depth + 1);
  }
}

static void dump_block(const Dumper *dumper, const Block *block,
                       const char *label, uint32_t depth) {
  if (block && block->first && label) {
    begin_line(dumper, depth, label, NULL);
  }
  for (const Node *node = block ? block->first : NULL; node;
       node = node->next) {
    dump_statement(dumper, node, depth + 1);
  }
}

static void dump_struct(const Dumper *dumper, const Type *type) {
  begin_line(dumper, 1, "struct", type->structure->name);
  for (uint32_t i = 0; i < type->count; i++) {
    const Member *member = &type->structure->members[i];
    begin_line(dumper, 2, "member", member->name.text);
    add_type(dumper, member->type);
    add_varying(dumper, member->varying);
    if (!member->varying) {
      add_number(dumper, " offset=", member->offset);
    }
  }
}

static void dump_global(const Dumper *dumper, const Variable *variable) {
  const Node *initializer = variable->initializer;
  if (variable->space >= SPACE_OVERRIDE) {
    begin_line(dumper, 1,
               variable->space == SPACE_OVERRIDE ? "override" : "const",
               variable->name.text);
  } else {
    begin_line(dumper, 1, "var<", NULL);
    text_add(dumper->text,
             variable->space == SPACE_HANDLE ? "handle" : space_name(variable));
    text_add(dumper->text, "> ");
    text_add(dumper->text, variable->name.text);
  }
  add_type(dumper, variable->type);
  if (variable->resource && variable->space != SPACE_IMMEDIATE) {
    add_number(dumper, " group=", variable->resource->slot.group);
    add_number(dumper, " binding=", variable->resource->slot.binding);
  } else if (variable->space == SPACE_OVERRIDE && variable->id != NO_INDEX) {
    add_number(dumper, " id=", variable->id);
    initializer = variable->default_value;
  }
  if (initializer) {
    dump_expression(dumper, initializer, 2);
  }
}

static void dump_entry_point(const Dumper *dumper, const EntryPoint *entry) {
  begin_line(dumper, 1, "entry_point", entry->function->name);
  text_add(dumper->text, " stage=");
  text_add(dumper->text, stage_names[entry->stage]);
  if (entry->stage == STAGE_COMPUTE) {
    begin_line(dumper, 2, "workgroup_size", NULL);
    for (uint32_t i = 0; i < 3; i++) {
      dump_expression(dumper, entry->workgroup_size[i], 3);
    }
  }
  for (uint32_t i = 0; i < entry->parameters.count + entry->results.count;
       i++) {
    bool is_input = i < entry->parameters.count;
    const Variable *port =
        is_input ? entry->parameters.items[i]
                 : entry->results.items[i - entry->parameters.count];
    begin_line(dumper, 2, is_input ? "input" : "output",
               port_name(dumper->program->module, entry, port));
    add_type(dumper, port->type);
    add_varying(dumper, port->varying);
  }
}

static void dump_function(const Dumper *dumper, const Function *function) {
  begin_line(dumper, 1, "function", function->name);
  add_type(dumper, function->result);
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    const Variable *parameter = function->parameters.items[i];
    begin_line(dumper, 2, "parameter", parameter->name.text);
    text_add(dumper->text,
             parameter->space == SPACE_FUNCTION ? " : ptr<function, " : " : ");
    spell_type(dumper->text, parameter->type);
    text_add(dumper->text, parameter->space == SPACE_FUNCTION ? ">" : "");
  }
  dump_block(dumper, function->body, "body", 2);
}

void write_ast(const Program *program, Text *text) {
  const Dumper dumper = {text, program};
  begin_line(&dumper, 0, "module version=1", NULL);
  for (uint32_t i = 0; i < EXTENSION_COUNT; i++) {
    if (program->extensions >> i & 1) {
      begin_line(&dumper, 1, "enable", extension_names[i]);
    }
  }
  for (uint32_t i = 0; i < program->entries.count; i++) {
    dump_entry_point(&dumper, program->entries.items[i]);
  }
  for (uint32_t i = 0; i < program->structs.count; i++) {
    dump_struct(&dumper, program->structs.items[i]);
  }
  for (uint32_t i = 0; i < program->globals.count; i++) {
    dump_global(&dumper, program->globals.items[i]);
  }
  for (uint32_t i = 0; i < program->helpers.count; i++) {
    begin_line(&dumper, 1, "helper", program->helpers.items[i].name);
  }
  for (uint32_t i = 0; i < program->functions.count; i++) {
    dump_function(&dumper, program->functions.items[i]);
  }
  text_char(text, '\n');
}
