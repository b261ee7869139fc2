// The device limits that a program needs above the defaults, and how they
// depend on overrides. docs/reflection.md gives the notation of formulas.
#include "ast/builder.h"
#include "inspector/inspect.h"

typedef LIST(spirv2wgsl_formula) FormulaList;

static void add_quoted(Text *text, const char *word) {
  text_char(text, '"');
  text_add(text, word);
  text_char(text, '"');
}

static void open_operation(Text *text, const char *name) {
  text_char(text, '[');
  add_quoted(text, name);
}

static void add_formula(Text *text, const Node *node) {
  if (is_constant(node)) {
    text_signed(text, (int64_t)constant_value(node, 0));
    return;
  }
  if (node->kind == NODE_NAME) {
    add_quoted(text, node->variable->name.text);
    return;
  }
  if (node->kind == NODE_BUILTIN) {
    open_operation(text, builtins[node->op].name);
  } else {
    open_operation(text, node->kind == NODE_BINARY || node->kind == NODE_UNARY
                             ? operators[node->op].spelling
                             : node->type->spelling);
  }
  for (uint32_t i = 0; i < node->count; i++) {
    text_add(text, ", ");
    add_formula(text, node->operands[i]);
  }
  text_char(text, ']');
}

static void push_formula(Inspector *inspector, FormulaList *list,
                         const char *name) {
  PUSH(inspector->context, *list,
       (spirv2wgsl_formula){name, take_scratch(inspector)});
}

static void describe_storage(Inspector *inspector, const EntryPoint *entry,
                             FormulaList *list) {
  Text *text = inspector->scratch;
  uint64_t fixed = 0;
  open_operation(text, "+");
  size_t start = text->length;
  for (uint32_t i = 0; i < entry->globals.count; i++) {
    const Variable *global = entry->globals.items[i],
                   *length = global->type->length;
    if (length && !length->is_frozen) {
      text_add(text, ", [\"roundUp\", 16, [\"*\", ");
      text_unsigned(text, type_size(global->type));
      text_add(text, ", ");
      add_formula(text, length->node);
      text_add(text, "]]");
    } else if (global->space == SPACE_WORKGROUP) {
      fixed += round_up(type_size(global->type) *
                            (length ? default_length(global->type) : 1),
                        16);
    }
  }
  if (text->length == start) {
    text->length = 0;
    return;
  }
  text_add(text, ", ");
  text_unsigned(text, fixed);
  text_char(text, ']');
  push_formula(inspector, list, device_limits[MAX_WORKGROUP_STORAGE].name);
}

void describe_formulas(Inspector *inspector, const EntryPoint *entry,
                       spirv2wgsl_entry_point *into) {
  static const DeviceLimit sizes[] = {
      MAX_WORKGROUP_SIZE_X, MAX_WORKGROUP_SIZE_Y, MAX_WORKGROUP_SIZE_Z};
  FormulaList list = {0};
  for (uint32_t i = 0; i < 3; i++) {
    if (!is_constant(entry->workgroup_size[i])) {
      add_formula(inspector->scratch, entry->workgroup_size[i]);
      push_formula(inspector, &list, device_limits[sizes[i]].name);
    }
  }
  if (list.count) {
    open_operation(inspector->scratch, "*");
    for (uint32_t i = 0; i < 3; i++) {
      text_add(inspector->scratch, ", ");
      add_formula(inspector->scratch, entry->workgroup_size[i]);
    }
    text_char(inspector->scratch, ']');
    push_formula(inspector, &list, device_limits[MAX_INVOCATIONS].name);
  }
  describe_storage(inspector, entry, &list);
  into->limit_formulas = list.items;
  into->limit_formula_count = list.count;
}

void find_limits(Inspector *inspector) {
  spirv2wgsl_reflection *reflection = inspector->reflection;
  const Program *program = inspector->program;
  spirv2wgsl_limit *limits =
      NEW_ARRAY(inspector->context, spirv2wgsl_limit, DEVICE_LIMIT_COUNT);
  for (uint32_t i = 0; i < DEVICE_LIMIT_COUNT; i++) {
    bool can_be_requested = i != MAX_PRIVATE_SIZE && i != MAX_FUNCTION_SIZE;
    if (can_be_requested &&
        program->needs[i] > default_limit(inspector->module->target, i)) {
      limits[reflection->required_limit_count++] =
          (spirv2wgsl_limit){device_limits[i].name, program->needs[i]};
    }
  }
  reflection->required_limits = limits;
  FormulaList derived = {0};
  for (uint32_t i = 0; i < program->globals.count; i++) {
    const Variable *global = program->globals.items[i];
    if (global->space == SPACE_OVERRIDE && global->initializer) {
      add_formula(inspector->scratch, global->initializer);
      push_formula(inspector, &derived, global->name.text);
    }
  }
  reflection->derived_overrides = derived.items;
  reflection->derived_override_count = derived.count;
}
