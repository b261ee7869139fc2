// docs/ast.md gives the format, with what only unfinished trees hold.
#include "ast/images.h"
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

static void add_word(const Dumper *dumper, const char *words, uint32_t index) {
  uint32_t length = 0;
  const char *word = word_at(words, index, &length);
  text_char(dumper->text, ' ');
  text_bytes(dumper->text, word, length);
}

static void add_words(const Dumper *dumper, const char *words, uint32_t bits) {
  for (uint32_t i = 0; bits >> i; i++) {
    if (bits >> i & 1) {
      add_word(dumper, words, i);
    }
  }
}

static void add_integer(const Dumper *dumper, const Type *type, uint64_t bits) {
  if (is_signed(type)) {
    text_signed(dumper->text, type->bits == 64 ? (int64_t)bits : (int32_t)bits);
  } else {
    text_unsigned(dumper->text, bits);
  }
}

// A float that WGSL cannot spell is shown by its bits.
static void add_literal(const Dumper *dumper, const Node *literal) {
  if (is_integer(literal->type)) {
    add_integer(dumper, literal->type, constant_bits(literal, 0));
  } else if (literal->is_non_finite || literal->type->bits == 64) {
    add_number(dumper, "bits=", constant_bits(literal, 0));
  } else {
    print_literal(dumper->text, literal->type->scalar, literal->bits, true);
  }
}

// What follows a value's kind, or NULL.
static const char *detail_of(const Dumper *dumper, const Node *node,
                             NodeKind kind) {
  switch (kind) {
  case NODE_NAME:
  case NODE_VARIABLE:
    return node->variable->name.text;
  case NODE_UNARY:
  case NODE_BINARY:
    return operators[node->op].spelling;
  case NODE_CALL:
    return node->callee->name;
  case NODE_BUILTIN:
  case NODE_ATOMIC:
    return node->kind == NODE_BUILTIN && builtins[node->op].source
               ? find_helper(dumper->program, node)->name
               : builtins[node->op].name;
  default:
    return NULL;
  }
}

// Starts the line, and returns how many operands are the node's children.
static uint32_t begin_value(const Dumper *dumper, const Node *node,
                            uint32_t depth) {
  const Struct *structure =
      node->kind == NODE_ACCESS || node->kind == NODE_EXTRACT
          ? node->operands[0]->type->structure
          : NULL;
  if (is_constant(node) && is_scalar(node->type)) {
    begin_line(dumper, depth, "literal ", NULL);
    add_literal(dumper, node);
    return 0;
  }
  if (structure) {
    begin_line(dumper, depth, "member",
               structure->members[node->operands[1]->bits].name.text);
    return 1;
  }
  NodeKind kind = node->kind == NODE_STRICT ? node->strict.kind : node->kind;
  begin_line(dumper, depth, node_kind_names[node->kind],
             detail_of(dumper, node, kind));
  if (node->kind == NODE_SWIZZLE) {
    text_char(dumper->text, ' ');
    for (uint32_t i = 0; i < node->type->count; i++) {
      text_char(dumper->text, "xyzw"[swizzle_lane(node, i)]);
    }
  } else if (node->kind == NODE_VIEW) {
    add_word(dumper, ROLE_NAMES, node->op);
  } else if (node->kind == NODE_STRICT) {
    add_words(dumper, "precise to-even to-zero",
              node->strict.rules.is_precise |
                  (node->strict.rules.rounding == ROUND_TO_EVEN) << 1 |
                  (node->strict.rules.rounding == ROUND_TO_ZERO) << 2);
  } else if (node->kind == NODE_IMAGE) {
    add_word(dumper, IMAGE_OPERATION_NAMES, node->op);
    add_words(dumper, IMAGE_OPERAND_NAMES, node->image.operands);
  }
  return node->count;
}

static void add_type_of(const Dumper *dumper, const Node *node) {
  text_add(dumper->text, is_reference(node) ? " : ref<" : " : ");
  spell_type(dumper->text, node->type);
  text_add(dumper->text, is_reference(node) ? ">" : "");
}

static void dump_value(const Dumper *dumper, const Node *node, uint32_t depth) {
  if (node->kind == NODE_LET) {
    dump_expression(dumper, node->operands[0], depth);
    return;
  }
  uint32_t children = begin_value(dumper, node, depth);
  add_type_of(dumper, node);
  dump_operands(dumper, node, children, depth + 1);
}

static void dump_expression(const Dumper *dumper, const Node *node,
                            uint32_t depth) {
  if (node->block) {
    begin_line(dumper, depth, "name", node->name);
    add_type_of(dumper, node);
  } else {
    dump_value(dumper, node, depth);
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
      add_integer(dumper, statement->operands[0]->type, block->selectors[i]);
    }
    text_add(dumper->text, block->is_default ? " default" : "");
    dump_block(dumper, block, NULL, depth);
  }
}

static void dump_statement(const Dumper *dumper, const Node *node,
                           uint32_t depth) {
  if (!is_statement(node)) {
    bool has_value = node->type->kind != TYPE_VOID;
    begin_line(dumper, depth, has_value ? "let" : "evaluate",
               has_value ? node->name : NULL);
    if (has_value) {
      add_type_of(dumper, node);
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
  const Node *labelled = node->kind == NODE_EXIT || node->kind == NODE_CONTINUE
                             ? node->target
                             : node;
  begin_line(dumper, depth, node_kind_names[node->kind],
             has_blocks(labelled) ? labelled->name : NULL);
  if (node->kind == NODE_FENCE) {
    add_words(dumper, FENCE_NAMES, node->fence);
  }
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
    if (member->padded_size) {
      add_number(dumper, " size=", member->padded_size);
    }
  }
}

static void dump_global(const Dumper *dumper, const Variable *variable) {
  const Node *initializer = variable->initializer;
  if (spaces[variable->space].is_static) {
    begin_line(dumper, 1, spaces[variable->space].name, variable->name.text);
  } else {
    begin_line(dumper, 1, "var<", NULL);
    text_add(dumper->text, space_name(variable));
    text_add(dumper->text, "> ");
    text_add(dumper->text, variable->name.text);
  }
  add_type(dumper, variable->type);
  if (variable->resource && variable->space != SPACE_IMMEDIATE) {
    bool is_bound = !(dumper->program->module->forms & FORM_UNBOUND);
    Slot slot =
        is_bound ? variable->resource->slot : variable->resource->source;
    if (slot.group != NO_INDEX) {
      add_number(dumper, is_bound ? " group=" : " set=", slot.group);
      add_number(dumper, " binding=", slot.binding);
    }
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
  if (entry->subgroup_size) {
    text_add(dumper->text, " subgroup_size=");
    text_unsigned(dumper->text, entry->subgroup_size);
  }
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
  for (uint32_t i = 0; i < FEATURE_COUNT; i++) {
    if (program->extensions >> i & 1) {
      begin_line(&dumper, 1, "enable", features[i].extension);
    }
  }
  for (uint32_t i = 0; i < program->unchecked.count; i++) {
    begin_line(&dumper, 1, "diagnostic off", program->unchecked.items[i]);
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
