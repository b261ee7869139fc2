// One walk finds them all.
#include "ast/analyses.h"

#include "ast/effects.h"

typedef struct Finder {
  Module *module;
  bool lists_declarations;
  uint64_t plain_kinds; // that can neither name a global nor have an effect
  Function *function;
  SIDE_ARRAY(Variable, const void *) listed_by; // a function or entry point
  SIDE_ARRAY(Function, const EntryPoint *) reached_from;
} Finder;

HOT_INLINE void list_global(Finder *finder, VariableList *list,
                            Variable *variable) {
  Context *context = finder->module->context;
  const void **lister = &AT(context, finder->listed_by, variable);
  if (*lister != list) {
    *lister = list;
    PUSH(context, *list, variable);
  }
}

// Other nodes only take apart or pass on what constants and these make.
HOT_INLINE void list_type(const Finder *finder, const Type *type) {
  TypeList *types = &finder->function->types;
  if (needs_declaration(type) && finder->lists_declarations &&
      !(types->count && types->items[types->count - 1] == type)) {
    PUSH(finder->module->context, *types, type);
  }
}

static void scan_inlined(Finder *finder, Node *node);

static void scan_global(Finder *finder, const Node *user, const Node *name) {
  list_global(finder, &finder->function->globals, name->variable);
  // Whatever else names such a variable may read it.
  if (name->kind == NODE_VARIABLE && user->kind != NODE_STORE &&
      is_mutable(name->variable)) {
    finder->function->effects |= EFFECT_READS;
  }
}

static void scan_operation(Finder *finder, Node *node) {
  Context *context = finder->module->context;
  Function *function = finder->function;
  if (node->kind == NODE_CALL) {
    PUSH(context, function->callees, node->callee);
  } else {
    function->effects |= node_effects(node);
  }
  if (!finder->lists_declarations) {
    return;
  }
  if (node->kind == NODE_CALL || node->kind == NODE_BUILTIN) {
    PUSH(context, function->calls, node);
  } else if (node->kind == NODE_CONSTRUCT || node->kind == NODE_CONVERT ||
             node->kind == NODE_DEREFERENCE) {
    list_type(finder, node->type);
  } else if (node->kind == NODE_DECLARE) {
    list_type(finder, node->operands[0]->type);
  }
}

// A step's index is of no interest if it is a constant.
HOT_INLINE void scan_node(Finder *finder, Node *node) {
  bool is_step = has_trait(node, IS_STEP);
  uint32_t count = node->count - (is_step && node->count == 2 &&
                                  is_constant(node->operands[1]));
  for (uint32_t i = 0; i < count; i++) {
    Node *operand = node->operands[i];
    if (operand->block) {
      continue;
    }
    if (!is_leaf(operand)) {
      scan_inlined(finder, operand);
    } else if (is_constant(operand)) {
      list_type(finder, operand->type);
    } else if (is_global(operand->variable)) {
      scan_global(finder, node, operand);
    }
  }
  if (!is_step && node->kind != NODE_BINARY) {
    scan_operation(finder, node);
  }
}

static void scan_inlined(Finder *finder, Node *node) {
  scan_node(finder, node);
}

static void scan_block(Finder *finder, const Block *block) {
  for (Node *node = block->first; node; node = node->next) {
    if (!is_one_of(node, finder->plain_kinds)) {
      scan_node(finder, node);
      EACH_BLOCK(child, node) { scan_block(finder, child); }
    }
  }
}

// The reader has refused recursion.
static void visit(Finder *finder, EntryPoint *entry, Function *function,
                  uint32_t depth) {
  Module *module = finder->module;
  const EntryPoint **reached_from =
      &AT(module->context, finder->reached_from, function);
  bool is_new = !*reached_from;
  if (*reached_from == entry) {
    return;
  }
  *reached_from = entry;
  if (depth > LIMIT_CALL_DEPTH) {
    module->context->word = function->word;
    fail(module->context, FAIL_LIMIT, "calls nest more than %d deep",
         LIMIT_CALL_DEPTH);
  }
  if (is_new) {
    function->globals.count = function->callees.count = 0;
    function->calls.count = function->types.count = 0;
    function->effects = 0;
    finder->function = function;
    scan_block(finder, function->body);
  }
  for (uint32_t i = 0; i < function->callees.count; i++) {
    visit(finder, entry, function->callees.items[i], depth + 1);
    function->effects |= function->callees.items[i]->effects;
  }
  PUSH(module->context, entry->functions, function);
  if (is_new) {
    PUSH(module->context, module->functions, function);
  }
}

void require_analyses(Module *module, uint32_t analyses) {
  if (!(analyses & ~module->analyses)) {
    return;
  }
  Finder finder = {.module = module,
                   .lists_declarations = analyses & ANALYSIS_DECLARATIONS};
  // Overrides, and the tables of shape_constants, are the only global values.
  if (!finder.lists_declarations && !module->overrides.count &&
      module->forms & FORM_HAZARDS) {
    finder.plain_kinds = KIND_BIT(EXTRACT) | KIND_BIT(SWIZZLE) |
                         KIND_BIT(UNARY) | KIND_BIT(BINARY) |
                         KIND_BIT(CONSTRUCT) | KIND_BIT(CONVERT);
  }
  module->functions.count = 0;
  module->effects = 0;
  for (uint32_t i = 0; i < module->entries.count; i++) {
    EntryPoint *entry = module->entries.items[i];
    entry->functions.count = entry->globals.count = 0;
    visit(&finder, entry, entry->function, 0);
    for (uint32_t j = 0; j < entry->functions.count; j++) {
      const VariableList *globals = &entry->functions.items[j]->globals;
      for (uint32_t k = 0; k < globals->count; k++) {
        list_global(&finder, &entry->globals, globals->items[k]);
      }
    }
    module->effects |= entry->function->effects;
  }
  for (uint32_t i = 0; i < module->overrides.count; i++) {
    if (module->overrides.items[i]->definition) {
      PUSH(module->context, module->functions,
           module->overrides.items[i]->definition);
    }
  }
  module->analyses =
      ANALYSIS_CALLS | ANALYSIS_EFFECTS | ANALYSIS_GLOBALS | analyses;
}
