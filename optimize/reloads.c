// A loop's phi is loaded once, at its top. Where the variable still holds that
// value, a store of it goes, and a use in a later arm loads it again, so the
// value needs no name.
#include "optimize/optimize.h"

typedef struct Held {
  const Node *load; // whose value the variable has where the walk is, or NULL
  const Node *loop; // the innermost around that load
  bool was_stored;  // since that load, in an arm that the walk has left
} Held;

typedef struct Undo {
  Held *held, old;
} Undo;

typedef struct Reloads {
  Module *module;
  Function *function;
  SIDE_ARRAY(Variable, Held) variables;
  LIST(Undo) undo;
  const Node *loop;
} Reloads;

static Held *held_by(Reloads *pass, const Node *reference) {
  const Variable *root = root_of(reference);
  return root->is_phi ? &AT(pass->module->context, pass->variables, root)
                      : NULL;
}

static void set_load(Reloads *pass, Held *held, const Node *load) {
  PUSH(pass->module->context, pass->undo, (Undo){held, *held});
  *held = (Held){.load = load, .loop = pass->loop};
}

// NULL unless the value is what its variable holds. In a loop that the load is
// outside of, a later store may have come first.
static const Held *still_held(Reloads *pass, const Node *value) {
  const Held *held =
      value->kind == NODE_LOAD ? held_by(pass, value->operands[0]) : NULL;
  return held && held->load == value && held->loop == pass->loop ? held : NULL;
}

static void visit_node(Reloads *pass, Node *node) {
  if (node->kind == NODE_STORE && still_held(pass, node->operands[1]) &&
      node->operands[1]->operands[0] == node->operands[0]) {
    unlink_node(node);
    return;
  }
  for (uint32_t i = 0; i < node->count; i++) {
    Node *operand = node->operands[i];
    const Held *held = still_held(pass, operand);
    if (held && held->was_stored) {
      Builder builder = builder_before(pass->module, pass->function, node);
      node->operands[i] = build_load(&builder, operand->operands[0]);
    } else if (is_reference(operand) && node->kind != NODE_ACCESS &&
               held_by(pass, operand)) {
      if (node->kind != NODE_LOAD) {
        set_load(pass, held_by(pass, operand), NULL);
      } else if (operand->kind == NODE_VARIABLE) {
        set_load(pass, held_by(pass, operand), node);
      }
    }
  }
}

static void visit_block(Reloads *pass, const Block *block);

// Each arm starts as the first did. Afterwards, whatever one changed is
// unknown.
static void visit_statement(Reloads *pass, const Node *statement) {
  LIST(Held *) changed = {0};
  const Node *outer = pass->loop;
  uint32_t mark = pass->undo.count;
  pass->loop = statement->kind == NODE_LOOP ? statement : outer;
  EACH_BLOCK(block, statement) {
    visit_block(pass, block);
    for (; pass->undo.count > mark; pass->undo.count--) {
      Undo undo = pass->undo.items[pass->undo.count - 1];
      *undo.held = undo.old;
      undo.held->was_stored = true;
      PUSH(pass->module->context, changed, undo.held);
    }
  }
  pass->loop = outer;
  for (uint32_t i = 0; i < changed.count; i++) {
    if (changed.items[i]->load) {
      set_load(pass, changed.items[i], NULL);
    }
  }
}

static void visit_block(Reloads *pass, const Block *block) {
  for (Node *node = block->first; node; node = node->next) {
    visit_node(pass, node);
    if (has_blocks(node)) {
      visit_statement(pass, node);
    }
  }
}

bool reload_phis(Module *module) {
  Reloads pass = {.module = module};
  bool has_changed = false;
  EACH_FUNCTION(function, module) {
    if (function->effects & EFFECT_LOOPS && has_phis(function)) {
      pass.function = function;
      pass.undo.count = 0;
      visit_block(&pass, function->body);
      has_changed = true;
    }
  }
  return has_changed;
}
