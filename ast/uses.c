// What each function uses, and what each entry point reaches.
#include "ast/module.h"

typedef struct Scan {
  Module *module;
  Function *function;
  uint32_t stamp;
} Scan;

HOT_INLINE void note_global(Module *module, VariableList *list,
                            Variable *variable, uint32_t stamp) {
  if (variable->stamp != stamp) {
    variable->stamp = stamp;
    PUSH(module->context, *list, variable);
  }
}

// Other nodes only take apart or pass on what constants and these make.
HOT_INLINE void note_type(const Scan *scan, const Type *type) {
  TypeList *types = &scan->function->types;
  if (needs_declaration(type) &&
      !(types->count && types->items[types->count - 1] == type)) {
    PUSH(scan->module->context, *types, type);
  }
}

static void note_operation(const Scan *scan, Node *node) {
  Function *function = scan->function;
  if (node->kind == NODE_CONSTRUCT || node->kind == NODE_CONVERT ||
      node->kind == NODE_DECLARE) {
    note_type(scan, node->kind == NODE_DECLARE ? node->operands[0]->type
                                               : node->type);
    return;
  }
  if (node->kind == NODE_CALL) {
    PUSH(scan->module->context, function->callees, node->callee);
  } else {
    function->effects |= node_effects(node);
  }
  if (node->kind != NODE_LET || node->flags & NODE_KEEP) {
    PUSH(scan->module->context, function->operations, node);
  }
}

// A name that can tell no more loses its flag until the end of the function.
static void note_name(const Scan *scan, const Node *user, Node *name) {
  Function *function = scan->function;
  note_global(scan->module, &function->globals, name->variable, scan->stamp);
  bool is_memory = name->kind == NODE_VARIABLE && is_mutable(name->variable);
  // Whatever else names such a variable may read it.
  function->effects |= is_memory && user->kind != NODE_STORE ? EFFECT_READS : 0;
  if (!is_memory || function->effects & EFFECT_READS) {
    name->flags &= ~(uint32_t)NODE_NAMES_GLOBAL;
  }
}

static void scan_inlined(const Scan *scan, Node *node);

HOT_INLINE void scan_operand(const Scan *scan, const Node *user,
                             Node *operand) {
  if (!is_floating(operand)) {
    scan_inlined(scan, operand);
  } else if (is_constant(operand)) {
    note_type(scan, operand->type);
  } else if (!operand->variable->is_parameter) {
    note_name(scan, user, operand);
  }
}

HOT_INLINE void scan_node(const Scan *scan, Node *node) {
  const uint32_t plain = 1U << NODE_ACCESS | 1U << NODE_LOAD |
                         1U << NODE_EXTRACT | 1U << NODE_SWIZZLE |
                         1U << NODE_UNARY | 1U << NODE_BINARY;
  if (operand_may_have(node, NODE_FORWARDED | NODE_NAMES_GLOBAL)) {
    for (uint32_t i = 0, count = node->count; i < count; i++) {
      if (node->operands[i]->flags & NODE_FORWARDED) {
        resolve_each_operand(node);
      }
      if (node->operands[i]->flags & NODE_NAMES_GLOBAL) {
        scan_operand(scan, node, node->operands[i]);
      }
    }
  }
  if (plain >> node->kind & 1) {
    return;
  }
  if (node->kind == NODE_STORE) {
    scan->function->effects |= node_effects(node);
  } else if (node->kind != NODE_CONSTRUCT || needs_declaration(node->type)) {
    note_operation(scan, node);
  }
}

static void scan_inlined(const Scan *scan, Node *node) {
  scan_node(scan, node);
}

static void scan_block(const Scan *scan, const Block *block) {
  for (; block; block = block->sibling) {
    for (Node *node = block->first; node; node = node->next) {
      scan_node(scan, node);
      if (has_blocks(node)) {
        scan_block(scan, node->blocks);
      }
    }
  }
}

static void scan_function(Module *module, Function *function) {
  function->globals.count = function->callees.count =
      function->operations.count = function->types.count = 0;
  function->effects = 0;
  scan_block(&(Scan){module, function, ++module->stamp}, function->body);
  for (uint32_t i = 0; i < function->globals.count; i++) {
    function->globals.items[i]->node->flags |= NODE_NAMES_GLOBAL;
  }
}

// A function's stamp is below `first` until it is scanned; `open` and `open +
// 1` mean that the search from this entry point is inside it, or past it.
static void visit(Module *module, EntryPoint *entry, Function *function,
                  uint32_t open, uint32_t first, uint32_t depth) {
  if (function->stamp == open + 1) {
    return;
  }
  module->context->word = function->word;
  if (function->stamp == open) {
    fail(module->context, FAIL_INVALID, "a function calls itself");
  }
  if (depth > LIMIT_CALL_DEPTH) {
    fail(module->context, FAIL_LIMIT, "calls nest more than %d deep",
         LIMIT_CALL_DEPTH);
  }
  bool is_new = function->stamp < first;
  function->stamp = open;
  if (is_new) {
    scan_function(module, function);
  }
  for (uint32_t i = 0; i < function->callees.count; i++) {
    visit(module, entry, function->callees.items[i], open, first, depth + 1);
    function->effects |= function->callees.items[i]->effects;
  }
  function->stamp = open + 1;
  PUSH(module->context, entry->functions, function);
  if (is_new) {
    PUSH(module->context, module->functions, function);
  }
}

static void collect_globals(Module *module, EntryPoint *entry) {
  uint32_t stamp = ++module->stamp;
  entry->globals.count = 0;
  for (uint32_t i = 0; i < entry->functions.count; i++) {
    const VariableList *globals = &entry->functions.items[i]->globals;
    for (uint32_t j = 0; j < globals->count; j++) {
      note_global(module, &entry->globals, globals->items[j], stamp);
    }
  }
}

void collect_uses(Module *module) {
  uint32_t first = module->stamp + 1;
  module->functions.count = 0;
  module->effects = 0;
  for (uint32_t i = 0; i < module->entries.count; i++) {
    EntryPoint *entry = module->entries.items[i];
    entry->functions.count = 0;
    module->stamp += 2;
    visit(module, entry, entry->function, module->stamp - 1, first, 0);
    collect_globals(module, entry);
    module->effects |= entry->function->effects;
  }
}
