// Which functions and module-scope variables each entry point reaches.
#include "ast/module.h"

static void note_global(Module *module, VariableList *list, Variable *variable,
                        uint32_t stamp) {
  if (variable->stamp != stamp) {
    variable->stamp = stamp;
    PUSH(module->context, *list, variable);
  }
}

static void note_operands(Module *module, Function *function, const Node *node,
                          uint32_t stamp) {
  for (uint32_t i = 0; i < node->count; i++) {
    const Node *operand = node->operands[i];
    if ((operand->kind == NODE_VARIABLE || operand->kind == NODE_NAME) &&
        !is_local(operand->variable)) {
      note_global(module, &function->globals, operand->variable, stamp);
    }
  }
}

static void scan_function(Module *module, Function *function) {
  uint32_t stamp = ++module->stamp;
  function->globals.count = function->callees.count = 0;
  function->effects = 0;
  EACH_NODE(node, function) {
    resolve_operands(node);
    note_operands(module, function, node, stamp);
    if (node->kind == NODE_CALL) {
      PUSH(module->context, function->callees, node->callee);
    } else {
      function->effects |= node_effects(node);
    }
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
