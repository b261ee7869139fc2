// An arm that only hands old values to phis is dropped, and they get those
// values before the `if`:
//
//   if c { b = a + 1 } else { b = a }    becomes    if c { a = a + 1 }
#include "optimize/optimize.h"

enum { DEEPEST = 6, MOST_PHIS = 8 };

typedef struct Uses {
  uint32_t stores,
      ahead;          // the latter: loads and stores that the walk has not met
  const Node *latest; // of those that it has
  bool is_irregular;
} Uses;

typedef struct Defaults {
  Module *module;
  SIDE_ARRAY(Variable, Uses) uses;
  bool has_changed;
} Defaults;

static Uses *uses_of(Defaults *pass, const Node *node) {
  return node->kind == NODE_VARIABLE && node->variable->is_phi &&
                 node->variable->is_fresh
             ? &AT(pass->module->context, pass->uses, node->variable)
             : NULL;
}

static bool only_stores(const Block *arm) {
  uint32_t count = 0;
  const Node *node = arm->first;
  for (; node && node->kind == NODE_STORE && count < MOST_PHIS;
       node = node->next) {
    count++;
  }
  return count && !node;
}

// Counts the stores to a variable that end the paths through an `if`. Removes
// those of `unneeded`.
static uint32_t visit_ends(const Node *statement, const Node *variable,
                           const Node *unneeded, uint32_t depth) {
  uint32_t count = 0;
  EACH_BLOCK(arm, statement) {
    Node *node = arm->last;
    if (node && node->kind == NODE_IF && depth < DEEPEST) {
      count += visit_ends(node, variable, unneeded, depth + 1);
    }
    for (uint32_t i = 0; node && node->kind == NODE_STORE && i < MOST_PHIS;
         i++, node = node->previous) {
      if (node->operands[0] == variable) {
        count++;
        if (unneeded && same_expression(node->operands[1], unneeded, false)) {
          unlink_node(node);
        }
        break;
      }
    }
  }
  return count;
}

// Such a phi is better assigned straight to its destination.
static bool is_only_copied(const Node *statement, const Node *variable) {
  const Node *load = statement->next, *store = load ? load->next : NULL;
  store = store && store->kind == NODE_ACCESS ? store->next : store;
  return store && load->kind == NODE_LOAD && load->operands[0] == variable &&
         store->kind == NODE_STORE && store->operands[1] == load &&
         !store->operands[0]->block && !store->operands[0]->variable->is_phi;
}

static bool can_be_dropped(Defaults *pass, const Node *statement,
                           const Block *arm) {
  bool can = only_stores(arm);
  for (const Node *store = arm->first; can && store; store = store->next) {
    const Node *variable = store->operands[0];
    const Uses *uses = uses_of(pass, variable);
    can = uses && !uses->is_irregular && !is_only_copied(statement, variable) &&
          visit_ends(statement, variable, NULL, 0) == uses->stores;
  }
  return can;
}

// The phi that a value was loaded from, if nothing needs it after that.
static Node *spent_phi(Defaults *pass, const Node *value,
                       const Node *statement) {
  const Uses *uses =
      value->kind == NODE_LOAD && value->block == statement->block
          ? uses_of(pass, value->operands[0])
          : NULL;
  return uses && !uses->is_irregular && !uses->ahead && uses->latest == value
             ? value->operands[0]
             : NULL;
}

static void drop_arm(Defaults *pass, Node *statement, const Block *arm) {
  while (arm->first) {
    Node *store = apply_replacements(arm->first),
         *variable = store->operands[0], *value = store->operands[1];
    Uses *uses = uses_of(pass, variable);
    Node *source = spent_phi(pass, value, statement);
    visit_ends(statement, variable, value, 0);
    uint32_t removed = uses->stores - visit_ends(statement, variable, NULL, 0);
    uses->ahead -= removed;
    uses->is_irregular = source;
    if (source) {
      *uses_of(pass, source) =
          (Uses){.stores = UINT32_MAX, .ahead = uses->ahead};
      variable->replacement = source;
    } else {
      insert_node(statement->block, statement, store);
      uses->stores = UINT32_MAX; // no later `if` holds them all
    }
  }
  pass->has_changed = true;
}

static void visit_function(Defaults *pass, const Function *function) {
  EACH_NODE(node, function) {
    for (uint32_t i = 0; i < node->count; i++) {
      Uses *uses = uses_of(pass, node->operands[i]);
      if (uses) {
        uses->ahead++;
        uses->stores += node->kind == NODE_STORE;
        uses->is_irregular |=
            node->kind != NODE_LOAD && node->kind != NODE_STORE;
      }
    }
  }
  EACH_NODE(node, function) {
    Uses *uses = node->count ? uses_of(pass, node->operands[0]) : NULL;
    if (uses) {
      uses->ahead--;
      uses->latest = node;
    } else if (node->kind == NODE_IF &&
               can_be_dropped(pass, node, node->blocks->sibling)) {
      drop_arm(pass, node, node->blocks->sibling);
    } else if (node->kind == NODE_IF &&
               can_be_dropped(pass, node, node->blocks)) {
      drop_arm(pass, node, node->blocks);
    }
  }
}

bool hoist_defaults(Module *module) {
  Defaults pass = {.module = module};
  EACH_FUNCTION(function, module) {
    if (has_phis(function)) {
      visit_function(&pass, function);
    }
  }
  return pass.has_changed;
}
