// A phi whose value goes straight on to another phi can be the same variable.
//
// A store to a phi *lands* at the node that control reaches next, past other
// such stores and exits. Two variables are merged if every store to the first
// lands just before its only load, that value is stored to the second in the
// same straight line, and nothing has touched the second since.
#include "optimize/optimize.h"

typedef struct Phi {
  uint32_t loads, stores; // in the whole function
  uint32_t stores_seen;
  const Node *landing; // of all those, or NULL if they differ
  const Node *load;    // if they all land just before it
  // Positions in the walk.
  uint32_t first_store, last_store, load_position;
  uint32_t last_touch; // a load, or the landing of a store
} Phi;

typedef struct Arrival {
  Variable *variable;
  const struct Arrival *next;
} Arrival;

typedef struct Phis {
  Module *module;
  SIDE_ARRAY(Variable, Phi) phis;
  SIDE_ARRAY(Node, const Arrival *) arrivals; // the stores that land there
  uint32_t position, last_branch;
  const Node *first_load; // of the loads that end at this position
  const Node *landing;    // of the latest store
} Phis;

static Variable *phi_variable(const Node *node, NodeKind kind) {
  return node && node->kind == kind &&
                 node->operands[0]->kind == NODE_VARIABLE &&
                 node->operands[0]->variable->is_phi
             ? node->operands[0]->variable
             : NULL;
}

static Phi *phi_of(Phis *pass, const Variable *variable) {
  return &AT(pass->module->context, pass->phis, variable);
}

// NULL at the end of a loop's block or of the function.
static const Node *find_landing(const Node *node) {
  for (;;) {
    while (!node->next) {
      node = node->block->parent;
      if (!node || node->kind == NODE_LOOP) {
        return NULL;
      }
    }
    if (node->next->kind != NODE_EXIT &&
        !phi_variable(node->next, NODE_STORE)) {
      return node->next;
    }
    node = node->next->kind == NODE_EXIT ? node->next->target : node->next;
  }
}

static void coalesce(Phis *pass, Node *store, Variable *target) {
  const Node *load = store->operands[1];
  Variable *source = phi_variable(load, NODE_LOAD);
  Phi *from = source && source != target ? phi_of(pass, source) : NULL;
  Phi *to = phi_of(pass, target);
  if (from && from->load == load && load->block == store->block &&
      pass->last_branch < from->load_position &&
      to->last_touch < from->first_store &&
      to->last_store < from->load_position) {
    source->node->replacement = target->node;
    from->load = NULL; // a second phi that gets this value keeps its store
    to->first_store = min_u32(to->first_store, from->first_store);
    unlink_node(store);
  }
}

static void visit_store(Phis *pass, Node *store, Variable *variable,
                        bool follows_store) {
  Context *context = pass->module->context;
  Phi *phi = phi_of(pass, variable);
  const Node *landing = pass->landing =
      follows_store ? pass->landing : find_landing(store);
  if (landing) {
    Arrival *arrival = scratch_alloc(context, sizeof *arrival);
    *arrival = (Arrival){variable, AT(context, pass->arrivals, landing)};
    AT(context, pass->arrivals, landing) = arrival;
  }
  phi->first_store = phi->stores_seen ? phi->first_store : pass->position;
  phi->landing =
      !phi->stores_seen++ || phi->landing == landing ? landing : NULL;
  coalesce(pass, store, variable);
  phi->last_store = pass->position;
}

static void visit_load(Phis *pass, const Node *load, const Variable *variable) {
  Phi *phi = phi_of(pass, variable);
  phi->last_touch = phi->load_position = pass->position;
  if (variable->is_fresh && phi->loads == 1 &&
      phi->stores_seen == phi->stores && phi->landing == pass->first_load) {
    phi->load = load;
  }
}

static void coalesce_function(Phis *pass, Function *function) {
  const Node *previous = NULL;
  EACH_NODE(node, function) {
    for (uint32_t i = 0; i < node->count; i++) {
      const Node *operand = node->operands[i];
      if (operand->kind == NODE_VARIABLE && operand->variable->is_phi) {
        Phi *phi = phi_of(pass, operand->variable);
        phi->stores += node->kind == NODE_STORE;
        phi->loads +=
            node->kind == NODE_LOAD ? 1 : 2 * (node->kind != NODE_STORE);
      }
    }
  }
  EACH_NODE(node, function) {
    bool is_next = previous && previous->next == node;
    pass->position++;
    pass->first_load =
        is_next && phi_variable(previous, NODE_LOAD) ? pass->first_load : node;
    pass->last_branch = has_blocks(node) ? pass->position : pass->last_branch;
    for (const Arrival *each = AT(pass->module->context, pass->arrivals, node);
         each; each = each->next) {
      phi_of(pass, each->variable)->last_touch = pass->position;
    }
    if (phi_variable(node, NODE_STORE)) {
      visit_store(pass, node, phi_variable(node, NODE_STORE),
                  is_next && phi_variable(previous, NODE_STORE));
    } else if (phi_variable(node, NODE_LOAD)) {
      visit_load(pass, node, phi_variable(node, NODE_LOAD));
    }
    previous = node;
  }
}

static bool steps_counter(const Node *store) {
  const Node *value = store->operands[1];
  return value->kind == NODE_BINARY && is_scalar(value->type) &&
         value->operands[0]->kind == NODE_LOAD &&
         value->operands[0]->operands[0] == store->operands[0] &&
         (is_integer(value->type) || is_constant(value->operands[1]));
}

// Last among its edge's stores, a counter's can be the update of a `for`, and
// the others still read its old value.
static void put_counters_last(const Function *function) {
  Node *counter = NULL;
  EACH_NODE(node, function) {
    if (!phi_variable(node, NODE_STORE)) {
      continue;
    }
    counter =
        counter && counter->operands[0] == node->operands[0] ? NULL : counter;
    counter = steps_counter(node) ? node : counter;
    if (counter && !phi_variable(node->next, NODE_STORE)) {
      if (counter != node) {
        unlink_node(counter);
        insert_node(node->block, node->next, counter);
      }
      node = counter;
      counter = NULL;
    }
  }
}

bool coalesce_phis(Module *module) {
  Phis pass = {.module = module};
  bool has_changed = false;
  EACH_FUNCTION(function, module) {
    if (has_phis(function)) {
      coalesce_function(&pass, function);
      put_counters_last(function);
      has_changed = true;
    }
  }
  return has_changed;
}
