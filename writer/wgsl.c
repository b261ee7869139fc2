// Prints a module: directives, declarations, helpers and functions.
#include "writer/printer.h"

static void begin_paragraph(Printer *printer) {
  if (printer->text->length) {
    text_char(printer->text, '\n');
    new_line(printer, 0);
  }
}

static void print_directive(Printer *printer, const char *first,
                            const char *name, const char *last) {
  if (printer->text->length) {
    new_line(printer, 0);
  }
  text_add(printer->text, first);
  text_add(printer->text, name);
  text_add(printer->text, last);
}

static void print_directives(Printer *printer) {
  const Program *program = printer->program;
  for (uint32_t i = 0; i < FEATURE_COUNT; i++) {
    if (program->extensions >> i & 1) {
      print_directive(printer, "enable ", features[i].extension, ";");
    }
  }
  for (uint32_t i = 0; i < program->unchecked.count; i++) {
    print_directive(printer, "diagnostic(off, ", program->unchecked.items[i],
                    ");");
  }
}

static void print_struct(Printer *printer, const Type *type) {
  Text *text = printer->text;
  text_add(text, "struct ");
  text_name(text, type->structure->name);
  text_add(text, " {");
  for (uint32_t i = 0; i < type->count; i++) {
    const Member *member = &type->structure->members[i];
    new_line(printer, 1);
    if (member->varying) {
      print_varying(text, member->varying);
    }
    if (member->padded_size) {
      text_add(text, "@size(");
      text_unsigned(text, member->padded_size);
      text_add(text, ") ");
    }
    text_identifier(text, member->name);
    text_add(text, ": ");
    spell_type(text, member->type);
    text_char(text, ',');
  }
  text_add(text, "\n}");
}

static void print_attribute(Text *text, const char *name, uint32_t value) {
  text_add(text, name);
  text_unsigned(text, value);
  text_add(text, ") ");
}

static void print_global(Printer *printer, const Variable *variable) {
  Text *text = printer->text;
  const Node *initializer = variable->initializer;
  if (variable->resource && variable->space != SPACE_IMMEDIATE) {
    print_attribute(text, "@group(", variable->resource->slot.group);
    print_attribute(text, "@binding(", variable->resource->slot.binding);
  } else if (variable->space == SPACE_OVERRIDE && variable->id != NO_INDEX) {
    print_attribute(text, "@id(", variable->id);
    initializer = variable->default_value;
  }
  if (spaces[variable->space].is_static) {
    text_add(text, variable->space == SPACE_OVERRIDE ? "override " : "const ");
  } else if (variable->space == SPACE_HANDLE) {
    text_add(text, "var ");
  } else {
    text_add(text, "var<");
    text_add(text, space_name(variable));
    text_add(text, "> ");
  }
  text_identifier(text, variable->name);
  if (variable->space != SPACE_CONSTANT || is_scalar(variable->type)) {
    text_add(text, ": ");
    spell_type(text, variable->type);
  }
  if (initializer) {
    text_add(text, " = ");
    print_expression(printer, initializer, true);
  }
  text_char(text, ';');
}

static void print_helper(Printer *printer, const Helper *helper) {
  Text *text = printer->text;
  text_add(text, "fn ");
  text_name(text, helper->name);
  for (const char *at = builtins[helper->builtin].source; *at; at++) {
    if (*at != '$') {
      text_char(text, *at);
    } else if (*++at == 'T') {
      spell_type(text, helper->type);
    } else {
      TypeKind integer = *at == 'I' ? TYPE_I32 : TYPE_U32;
      spell_type(text, type_vector(*at == 'B' ? TYPE_BOOL : integer,
                                   helper->type->count));
    }
  }
  text_char(text, '}');
}

static bool is_word_character(char character) {
  return (unsigned char)character >= 0x80 ||
         (character >= '0' && character <= '9') || character == '_' ||
         ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

// Whether two characters would read as one token without a space between them.
static bool would_join(char first, char second) {
  if (is_word_character(first)) {
    return is_word_character(second);
  }
  return (first == second && strchr("-+&|<>", first)) ||
         (first == '/' && second == '*') || (first == '>' && second == '=');
}

static void remove_spaces(Text *text, const MarkList *marks) {
  size_t kept = 0;
  uint32_t moved = 0;
  bool was_space = false;
  for (size_t i = 0; i < text->length; i++) {
    char character = text->data[i];
    if (character == ' ' || character == '\n') {
      was_space = true;
      continue;
    }
    if (was_space && kept && would_join(text->data[kept - 1], character)) {
      text->data[kept++] = ' ';
    }
    kept -= kept && character == '}' && text->data[kept - 1] == ',';
    for (; marks && moved < marks->count && marks->items[moved].position <= i;
         moved++) {
      marks->items[moved].position = (uint32_t)kept;
    }
    text->data[kept++] = character;
    was_space = false;
  }
  for (; marks && moved < marks->count; moved++) {
    marks->items[moved].position = (uint32_t)kept;
  }
  text->length = kept;
}

static uint32_t group_of(const Variable *variable) {
  return variable->resource ? SPACE_HANDLE : variable->space;
}

static void print_globals(Printer *printer, bool constants) {
  const VariableList *globals = &printer->program->globals;
  for (uint32_t i = 0; i < globals->count; i++) {
    const Variable *variable = globals->items[i];
    if ((variable->space == SPACE_OVERRIDE) != constants) {
      continue;
    }
    if (i && group_of(globals->items[i - 1]) == group_of(variable)) {
      new_line(printer, 0);
    } else {
      begin_paragraph(printer);
    }
    printer->text->context->word = variable->word;
    mark(printer, variable->word, true);
    print_global(printer, variable);
    mark(printer, 0, false);
  }
}

void write_wgsl(const Program *program, Text *text, MarkList *marks) {
  Printer printer = {.text = text,
                     .marks = marks,
                     .program = program,
                     .minifies = program->module->options->minify};
  print_directives(&printer);
  print_globals(&printer, true);
  for (uint32_t i = 0; i < program->structs.count; i++) {
    begin_paragraph(&printer);
    print_struct(&printer, program->structs.items[i]);
  }
  print_globals(&printer, false);
  for (uint32_t i = 0; i < program->helpers.count; i++) {
    begin_paragraph(&printer);
    print_helper(&printer, &program->helpers.items[i]);
  }
  for (uint32_t i = 0; i < program->functions.count; i++) {
    begin_paragraph(&printer);
    print_function(&printer, program->functions.items[i]);
  }
  if (printer.minifies) {
    remove_spaces(text, marks);
  }
  text_char(text, '\n');
}
