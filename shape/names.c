#include "shape/names.h"

typedef enum Scope { SCOPE_MODULE, SCOPE_LOCAL, SCOPE_MEMBER } Scope;

typedef struct Name {
  Identifier identifier;
  bool is_global, is_local;
  bool is_fixed;    // no local may shadow it
  uint32_t used_in; // the scope that last referred to the global
  uint32_t member_of;
  uint32_t suffix, suffix_scope; // the last number added to it, and where
} Name;

static Name *new_name(Names *names, const char *text, size_t length) {
  Name *name = NEW(names->context, Name);
  name->identifier = new_identifier(names->context, text, length);
  return name;
}

static Name *look_up(Names *names, const char *text, size_t length) {
  void **slot = table_slot(names->context, &names->table, text, length);
  return *slot ? *slot : (*slot = new_name(names, text, length));
}

// The N of `vN`, or 0 for another name.
static uint32_t temporary_number(const char *text, size_t length) {
  uint32_t number = 0;
  if (text[0] != 'v' || text[1] == '0' || length > 10) {
    return 0;
  }
  for (size_t i = 1; i < length; i++) {
    if (text[i] < '0' || text[i] > '9') {
      return 0;
    }
    number = number * 10 + (uint32_t)(text[i] - '0');
  }
  return number;
}

static Name *find_bytes(Names *names, const char *text, size_t length) {
  uint32_t number = temporary_number(text, length);
  if (number && number <= names->temporaries.count) {
    return names->temporaries.items[number - 1];
  }
  names->last_numbered = max_u32(names->last_numbered, number);
  return look_up(names, text, length);
}

static Name *find_name(Names *names, const char *text) {
  return find_bytes(names, text, strlen(text));
}

// Helpers call builtins that the program itself may not.
static bool is_needed_by_helpers(const Names *names, const char *text) {
  for (uint32_t i = 0; i < names->program->helpers.count; i++) {
    const char *source =
        builtins[names->program->helpers.items[i].builtin].source;
    for (const char *found = source; (found = strstr(found, text)); found++) {
      if (found[strlen(text)] == '(' && (found[-1] | 0x20) < 'a') {
        return true;
      }
    }
  }
  return false;
}

static bool try_name(Names *names, Name *name, Scope scope) {
  const char *text = name->identifier.text;
  bool is_free = name->member_of != names->scope;
  if (scope != SCOPE_MEMBER) {
    is_free = !name->is_local && !name->is_fixed &&
              (scope == SCOPE_LOCAL
                   ? name->used_in != names->scope
                   : !name->is_global && !is_needed_by_helpers(names, text));
  }
  bool is_temporary = text[0] == 'v' && text[1] <= '9';
  if (!is_free ||
      (!is_temporary && is_reserved_word(text, scope != SCOPE_MEMBER))) {
    return false;
  }
  name->is_global |= scope == SCOPE_MODULE;
  name->member_of = scope == SCOPE_MEMBER ? names->scope : name->member_of;
  if (scope == SCOPE_LOCAL) {
    name->is_local = true;
    PUSH(names->context, names->locals, name);
  }
  return true;
}

// Has no text if the name is taken.
static Identifier try_text(Names *names, const char *text, Scope scope) {
  Name *name = find_name(names, text);
  return try_name(names, name, scope) ? name->identifier : (Identifier){0};
}

static Identifier claim_short(Names *names, Scope scope) {
  static const char letters[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  Identifier claimed = {0};
  while (!claimed.text) {
    char text[8] = {0};
    for (uint32_t number = names->next_short++ + 1, i = 0; number;
         number = (number - 1) / 52) {
      text[i++] = letters[(number - 1) % 52];
    }
    claimed = try_text(names, text, scope);
  }
  return claimed;
}

// `text` is an identifier.
static Identifier claim_readable(Names *names, const char *text, Scope scope) {
  Name *name = find_name(names, text);
  if (try_name(names, name, scope)) {
    return name->identifier;
  }
  const char *stem = text[name->identifier.length - 1] == '_'
                         ? text
                         : arena_join(names->context, text, "_");
  Identifier claimed = {0};
  if (stem != text && is_reserved_word(text, scope != SCOPE_MEMBER)) {
    claimed = try_text(names, stem, scope);
  }
  if (claimed.text) {
    return claimed;
  }
  name->suffix = name->suffix_scope == names->scope ? name->suffix : 0;
  name->suffix_scope = names->scope;
  while (!claimed.text) {
    claimed = try_text(
        names, arena_numbered(names->context, stem, ++name->suffix), scope);
  }
  return claimed;
}

static Identifier claim_temporary(Names *names) {
  for (;;) {
    uint32_t number = ++names->next_temporary;
    if (number > names->temporaries.count) {
      char buffer[12], *end = buffer + sizeof buffer,
                       *text = format_decimal(end, number) - 1;
      *text = 'v';
      Name *name = number <= names->last_numbered
                       ? look_up(names, text, (size_t)(end - text))
                       : new_name(names, text, (size_t)(end - text));
      PUSH(names->context, names->temporaries, name);
    }
    Name *name = names->temporaries.items[number - 1];
    if (try_name(names, name, SCOPE_LOCAL)) {
      return name->identifier;
    }
  }
}

static Identifier claim(Names *names, const char *hint, const char *otherwise,
                        Scope scope) {
  if (names->minifies) {
    return claim_short(names, scope);
  }
  const char *text = hint ? make_identifier(names->context, hint) : NULL;
  return claim_readable(names, text ? text : otherwise, scope);
}

// Source names that can stay as they are go first, so nothing displaces them.
static Identifier keep(Names *names, const char *hint, Scope scope) {
  return !names->minifies && hint &&
                 make_identifier(names->context, hint) == hint
             ? try_text(names, hint, scope)
             : (Identifier){0};
}

static void name_members(Names *names, const Type *type) {
  Member *members = type->structure->members;
  names->scope++;
  names->next_short = 0;
  for (uint32_t i = 0; i < type->count; i++) {
    members[i].name = keep(names, members[i].source_name, SCOPE_MEMBER);
  }
  for (uint32_t i = 0; i < type->count; i++) {
    if (!members[i].name.text) {
      members[i].name =
          claim(names, members[i].source_name,
                arena_numbered(names->context, "member_", i), SCOPE_MEMBER);
    }
  }
}

static const char *fallback_of(const Variable *variable) {
  static const char *const by_space[SPACE_COUNT] = {
      [SPACE_INPUT] = "input",         [SPACE_OUTPUT] = "output",
      [SPACE_PRIVATE] = "global",      [SPACE_WORKGROUP] = "shared_data",
      [SPACE_UNIFORM] = "uniforms",    [SPACE_STORAGE] = "data",
      [SPACE_IMMEDIATE] = "constants", [SPACE_HANDLE] = "texture",
      [SPACE_OVERRIDE] = "constant",   [SPACE_CONSTANT] = "table"};
  return variable->resource && variable->resource->role == ROLE_PUSH_CONSTANTS
             ? "push_constants"
             : by_space[variable->space];
}

// A host asks for an entry point by name, so those that can keep theirs go
// first.
static void name_entry_points(Names *names, const Program *program) {
  for (uint32_t i = 0; i < program->entries.count; i++) {
    Function *function = program->entries.items[i]->function;
    bool is_legal =
        function->hint &&
        make_identifier(names->context, function->hint) == function->hint;
    function->name =
        is_legal ? try_text(names, function->hint, SCOPE_MODULE).text : NULL;
  }
  for (uint32_t i = 0; i < program->entries.count; i++) {
    Function *function = program->entries.items[i]->function;
    if (function->name) {
      continue;
    }
    const char *text =
        function->hint ? make_identifier(names->context, function->hint) : NULL;
    text = text ? text : "main";
    if (find_name(names, text)->is_global) {
      text = arena_join(names->context, arena_join(names->context, text, "_"),
                        stage_names[function->entry->stage]);
    }
    function->name = claim_readable(names, text, SCOPE_MODULE).text;
  }
}

static const char *fix(Names *names, const char *text) {
  find_name(names, text)->is_fixed = true;
  return text;
}

static void name_struct(Names *names, Struct *structure) {
  const char *hint = structure->source_name;
  structure->name =
      structure->name ? structure->name : keep(names, hint, SCOPE_MODULE).text;
  if (!structure->name) {
    hint = hint && structure->suffix
               ? arena_join(names->context, hint, structure->suffix)
               : hint;
    structure->name = claim(names, hint, "Data", SCOPE_MODULE).text;
  }
  fix(names, structure->name);
}

static void name_helper(Names *names, const Program *program, Helper *helper) {
  const char *hint = builtins[helper->builtin].name;
  for (uint32_t i = 0; i < program->helpers.count; i++) {
    if (program->helpers.items[i].builtin == helper->builtin &&
        &program->helpers.items[i] != helper) {
      hint = arena_join(names->context, arena_join(names->context, hint, "_"),
                        helper->type->spelling);
      break;
    }
  }
  helper->name = fix(names, claim(names, hint, NULL, SCOPE_MODULE).text);
}

static void keep_source_names(Names *names, const Program *program) {
  for (uint32_t i = 0; i < program->globals.count; i++) {
    Variable *global = program->globals.items[i];
    global->name = global->source_name ? keep(names, global->hint, SCOPE_MODULE)
                                       : (Identifier){0};
  }
  for (uint32_t i = 0; i < program->functions.count; i++) {
    Function *function = program->functions.items[i];
    function->name = function->entry
                         ? function->name
                         : keep(names, function->hint, SCOPE_MODULE).text;
  }
  for (uint32_t i = 0; i < program->structs.count; i++) {
    Struct *structure = program->structs.items[i]->structure;
    structure->name =
        structure->is_generated || structure->suffix
            ? NULL
            : keep(names, structure->source_name, SCOPE_MODULE).text;
  }
}

void name_program(Names *names, Program *program) {
  *names = (Names){.context = program->module->context,
                   .program = program,
                   .minifies = program->module->options->minify,
                   .scope = 1};
  for (uint32_t i = 0; i < BUILTIN_COUNT; i++) {
    if (program->calls[i] && !builtins[i].source) {
      fix(names, builtins[i].name);
    }
  }
  name_entry_points(names, program);
  keep_source_names(names, program);
  for (uint32_t i = 0; i < program->globals.count; i++) {
    Variable *global = program->globals.items[i];
    global->name = global->name.text ? global->name
                                     : claim(names, global->hint,
                                             fallback_of(global), SCOPE_MODULE);
  }
  for (uint32_t i = 0; i < program->functions.count; i++) {
    Function *function = program->functions.items[i];
    function->name =
        function->name
            ? function->name
            : claim(names, function->hint, "helper", SCOPE_MODULE).text;
  }
  for (uint32_t i = 0; i < program->structs.count; i++) {
    name_struct(names, program->structs.items[i]->structure);
  }
  for (uint32_t i = 0; i < program->helpers.count; i++) {
    name_helper(names, program, &program->helpers.items[i]);
  }
  names->first_local_short = names->next_short;
  for (uint32_t i = 0; i < program->structs.count; i++) {
    name_members(names, program->structs.items[i]);
  }
}

void begin_function_names(Names *names, const Function *function) {
  release_locals(names, 0);
  names->scope++;
  names->next_short = names->first_local_short;
  names->next_temporary = 0;
  for (uint32_t i = 0; i < function->globals.count; i++) {
    Identifier name = function->globals.items[i]->name;
    find_bytes(names, name.text, name.length)->used_in = names->scope;
  }
  for (uint32_t i = 0; i < function->callees.count; i++) {
    find_name(names, function->callees.items[i]->name)->used_in = names->scope;
  }
}

Identifier name_local(Names *names, const char *hint) {
  if (!hint && !names->minifies) {
    return claim_temporary(names);
  }
  return claim(names, hint, "v", SCOPE_LOCAL);
}

void release_locals(Names *names, uint32_t count) {
  while (names->locals.count > count) {
    names->locals.items[--names->locals.count]->is_local = false;
  }
}
