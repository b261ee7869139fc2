// Prints functions and their statements.
#include "writer/printer.h"

static void print_statements(Printer *printer, const Block *block);

static void print_evaluation(Printer *printer, const Node *value) {
  bool stands_alone = is_inlined(value) && must_run(value) &&
                      !is_call_of(value, BUILTIN_WORKGROUP_UNIFORM_LOAD);
  text_add(printer->text, stands_alone ? "" : "_ = ");
  print_expression(printer, value, false);
}

static void print_let(Printer *printer, const Node *value) {
  text_add(printer->text, "let ");
  text_name(printer->text, value->name);
  text_add(printer->text, " = ");
  print_definition(printer, value);
}

static void print_declaration(Printer *printer, const Node *declaration) {
  const Variable *variable = declaration->operands[0]->variable;
  text_add(printer->text, "var ");
  text_identifier(printer->text, variable->name);
  if (declaration->count == 2) {
    text_add(printer->text, " = ");
    print_expression(printer, declaration->operands[1], false);
  } else {
    text_add(printer->text, ": ");
    spell_type(printer->text, variable->type);
  }
}

// A value with a name of its own may be older than what it was computed from.
static bool same_path(const Node *a, const Node *b) {
  if (a == b || is_constant(a)) {
    return same_expression(a, b, false);
  }
  bool same = is_inlined(a) && is_inlined(b) && a->kind == b->kind &&
              a->op == b->op && a->type == b->type &&
              (has_trait(a, IS_STEP) || a->kind == NODE_UNARY ||
               a->kind == NODE_BINARY) &&
              a->kind != NODE_SWIZZLE;
  for (uint32_t i = 0; same && i < a->count; i++) {
    same = same_path(a->operands[i], b->operands[i]);
  }
  return same;
}

static bool updates_itself(const Node *reference, const Node *value) {
  if (value->kind != NODE_BINARY || !is_inlined(value) ||
      is_in_class(value->op, CLASS_COMPARISON | CLASS_LOGICAL)) {
    return false;
  }
  const Node *left = value->operands[0];
  return left->kind == NODE_LOAD && is_inlined(left) &&
         same_path(left->operands[0], reference);
}

static void print_assignment(Printer *printer, const Node *store) {
  Text *text = printer->text;
  const Node *reference = store->operands[0], *value = store->operands[1];
  bool is_update = updates_itself(reference, value);
  if (is_update && is_in_class(value->op, CLASS_SUM) &&
      is_integer(value->type) && is_scalar(value->type) &&
      is_constant(value->operands[1]) && value->operands[1]->bits == 1 &&
      !(reference->kind == NODE_VARIABLE &&
        reference->variable->is_parameter)) {
    print_expression(printer, reference, true);
    text_add(text, value->op == OP_ADD ? "++" : "--");
    return;
  }
  print_expression(printer, reference, true);
  if (is_update) {
    text_char(text, ' ');
    text_name(text, operators[value->op].spelling);
    text_add(text, "= ");
  } else {
    text_add(text, " = ");
  }
  printer->is_in_mask = is_update && is_in_class(value->op, CLASS_BITWISE) &&
                        is_constant(value->operands[1]);
  print_expression(printer, is_update ? value->operands[1] : value, true);
  printer->is_in_mask = false;
}

static void print_simple_statement(Printer *printer, const Node *node) {
  Text *text = printer->text;
  mark(printer, node->word, false); // for those in the header of a `for`
  switch (node->kind) {
  case NODE_STORE:
    print_assignment(printer, node);
    break;
  case NODE_DECLARE:
    print_declaration(printer, node);
    break;
  case NODE_DISCARD:
    text_add(text, "discard");
    break;
  case NODE_EXIT:
  case NODE_CONTINUE:
    text_add(text, node->kind == NODE_EXIT ? "break" : "continue");
    break;
  case NODE_RETURN:
  case NODE_BREAK_IF:
    text_add(text, node->kind == NODE_RETURN ? "return" : "break if");
    if (node->count) {
      text_char(text, ' ');
      print_expression(printer, node->operands[0], true);
    }
    break;
  case NODE_EVALUATE:
    print_evaluation(printer, node->operands[0]);
    break;
  default:
    print_let(printer, node);
  }
}

static void open_block(Printer *printer) {
  nest(printer);
  text_add(printer->text, " {");
  printer->indent++;
}

static void close_block(Printer *printer) {

  printer->indent--;
  printer->nesting--;
  if (printer->text->data[printer->text->length - 1] != '{') {
    new_line(printer, 0);
  }
  text_char(printer->text, '}');
}

static void print_block(Printer *printer, const Block *block) {
  open_block(printer);
  print_statements(printer, block);
  close_block(printer);
}

static void print_if(Printer *printer, const Node *statement) {
  uint32_t nesting = printer->nesting;
  for (;;) {
    const Block *otherwise = statement->blocks->sibling;
    text_add(printer->text, "if ");
    print_expression(printer, statement->operands[0], true);
    print_block(printer, statement->blocks);
    if (!otherwise->first) {
      break;
    }
    text_add(printer->text, " else");
    if (otherwise->first->kind != NODE_IF || otherwise->first->next) {
      print_block(printer, otherwise);
      break;
    }
    text_char(printer->text, ' ');
    nest(printer);
    statement = otherwise->first;
    mark(printer, statement->word, true);
  }
  printer->nesting = nesting;
}

static void print_switch(Printer *printer, const Node *statement) {
  Text *text = printer->text;
  text_add(text, "switch ");
  print_expression(printer, statement->operands[0], false);
  open_block(printer);
  for (const Block *block = statement->blocks; block; block = block->sibling) {
    new_line(printer, 0);
    text_add(text, block->selector_count ? "case " : "default");
    for (uint32_t i = 0; i < block->selector_count; i++) {
      text_add(text, i ? ", " : "");
      if (overflows(printer)) {
        text->length--;
        new_line(printer, 2);
      }
      print_literal(text, statement->operands[0]->type->scalar,
                    (uint32_t)block->selectors[i], true);
    }
    text_add(text,
             block->is_default && block->selector_count ? ", default" : "");
    print_block(printer, block);
  }
  close_block(printer);
}

static void print_counted_loop(Printer *printer, const Node *loop) {
  Text *text = printer->text;
  const Block *continuing = loop->blocks->sibling;

  text_add(text, "for (");
  if (continuing->sibling) {
    print_simple_statement(printer, continuing->sibling->first);
  }
  text_add(text, "; ");
  print_expression(printer, loop->operands[0], true);
  text_add(text, "; ");
  if (continuing->first) {
    print_simple_statement(printer, continuing->first);
  }
  mark(printer, loop->word, false);
  text_char(text, ')');
  print_block(printer, loop->blocks);
}

static void print_loop(Printer *printer, const Node *loop) {
  Text *text = printer->text;
  const Block *continuing = loop->blocks->sibling;
  if (loop->count && (continuing->first || continuing->sibling)) {
    print_counted_loop(printer, loop);
    return;
  }
  if (loop->count) {
    text_add(text, "while ");
    print_expression(printer, loop->operands[0], true);
  } else {
    text_add(text, "loop");
  }
  open_block(printer);
  print_statements(printer, loop->blocks);
  if (continuing->first) {
    new_line(printer, 0);
    text_add(text, "continuing");
    open_block(printer);
    print_statements(printer, continuing);
    close_block(printer);
  }
  close_block(printer);
}

static void print_statements(Printer *printer, const Block *block) {
  uint32_t owner = printer->word;
  nest(printer);
  for (Node *node = block->first; node; node = node->next) {
    printer->text->context->word = node->word;
    new_line(printer, 0);
    mark(printer, node->word, true);
    if (node->kind == NODE_IF) {
      print_if(printer, node);
    } else if (node->kind == NODE_SWITCH) {
      print_switch(printer, node);
    } else if (node->kind == NODE_LOOP) {
      print_loop(printer, node);
    } else {
      print_simple_statement(printer, node);
      text_char(printer->text, ';');
      if (node->kind == NODE_DECLARE && !printer->minifies &&
          node->operands[0]->variable->hides_constant) {
        text_add(printer->text, " // a var, or naga would evaluate it early");
      }
    }
  }
  mark(printer, owner, false);
  printer->nesting--;
}

void print_varying(Text *text, const Varying *varying) {
  if (varying->system) {
    text_add(text, "@builtin(");
    text_name(text, system_values[varying->system].name);
    text_add(text, varying->is_invariant ? ") @invariant " : ") ");
    return;
  }
  text_add(text, "@location(");
  text_unsigned(text, varying->location);
  text_add(text, ") ");
  if (varying->is_blended) {
    text_add(text, varying->blend_source ? "@blend_src(1) " : "@blend_src(0) ");
  }
  if (varying->is_interpolated &&
      (varying->interpolation || varying->sampling)) {
    text_add(text, "@interpolate(");
    text_add(text, interpolation_names[varying->interpolation]);
    text_add(text, varying->sampling ? ", " : "");
    text_add(text, varying->sampling ? sampling_names[varying->sampling] : "");
    text_add(text, ") ");
  }
}

static void print_signature(Printer *printer, const Function *function,
                            bool wraps) {
  Text *text = printer->text;
  text_char(text, '(');
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    const Variable *parameter = function->parameters.items[i];
    if (wraps) {
      new_line(printer, 1);
    } else if (i) {
      text_add(text, ", ");
    }
    if (function->entry) {
      print_varying(text, parameter->varying);
    }
    text_identifier(text, parameter->name);
    text_add(text,
             parameter->space == SPACE_FUNCTION ? ": ptr<function, " : ": ");
    spell_type(text, parameter->type);
    text_add(text, parameter->space == SPACE_FUNCTION ? ">" : "");
    text_add(text, wraps ? "," : "");
  }
  if (wraps) {
    new_line(printer, 0);
  }
  text_char(text, ')');
  if (function->result->kind != TYPE_VOID) {
    text_add(text, " -> ");
    if (function->result_varying) {
      print_varying(text, function->result_varying);
    }
    spell_type(text, function->result);
  }
}

static void print_workgroup_size(Printer *printer, Node *const *size) {
  uint32_t count = 3;
  while (count > 1 && is_constant(size[count - 1]) &&
         size[count - 1]->bits == 1) {
    count--;
  }
  for (uint32_t i = 0; i < count; i++) {
    text_add(printer->text, i ? ", " : " @workgroup_size(");
    print_expression(printer, size[i], true);
  }
  text_char(printer->text, ')');
}

void print_function(Printer *printer, const Function *function) {
  Text *text = printer->text;
  printer->function_word = function->word;
  mark(printer, function->word, true);
  if (function->entry) {
    text_char(text, '@');
    text_add(text, stage_names[function->entry->stage]);
    if (function->entry->stage == STAGE_COMPUTE) {
      print_workgroup_size(printer, function->entry->workgroup_size);
    }
    if (function->entry->subgroup_size) {
      text_add(text, " @subgroup_size(");
      text_unsigned(text, function->entry->subgroup_size);
      text_char(text, ')');
    }
    new_line(printer, 0);
  }
  text_add(text, "fn ");
  text_name(text, function->name);
  size_t start = text->length;
  print_signature(printer, function, false);
  if (overflows(printer) && function->parameters.count) {
    text->length = start;
    print_signature(printer, function, true);
  }
  print_block(printer, function->body);
  printer->function_word = 0;
  mark(printer, 0, false);
}
