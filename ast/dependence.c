#include "ast/dependence.h"

// A node, or a function's result, and what it flows into.
typedef struct Vertex {
  LIST(struct Vertex *) users;
  bool is_reached;
} Vertex;

static Vertex *vertex_of(Dependence *dependence, const void *key) {
  void **slot = table_slot(dependence->module->context, &dependence->reached,
                           (const void *)&key, sizeof key);
  return *slot ? *slot : (*slot = NEW(dependence->module->context, Vertex));
}

static void add_flow(Dependence *dependence, const void *from, const void *to) {
  Vertex *source = vertex_of(dependence, from),
         *user = vertex_of(dependence, to);
  PUSH(dependence->module->context, source->users, user);
}

void add_source(Dependence *dependence, const Node *node) {
  add_flow(dependence, NULL, node);
}

static void add_node(Dependence *dependence, const Function *function,
                     Node *node) {

  if (node->kind == NODE_STORE) {
    const Variable *root = root_of(node->operands[0]);
    if (root->space != SPACE_STORAGE) {
      add_flow(dependence, node->operands[1], root->node);
    }
  } else if (node->kind == NODE_RETURN && node->count) {
    add_flow(dependence, node->operands[0], function);
  } else if (node->kind == NODE_CALL) {
    add_flow(dependence, node->callee, node);
    for (uint32_t i = 0; i < node->count; i++) {
      const Node *parameter = node->callee->parameters.items[i]->node;
      add_flow(dependence, node->operands[i], parameter);
      if (is_reference(node->operands[i])) {
        add_flow(dependence, parameter, root_of(node->operands[i])->node);
      }
    }
  } else if (dependence->passes_on(node)) {
    for (uint32_t i = 0; i < node->count; i++) {
      if (!is_constant(node->operands[i])) {
        add_flow(dependence, node->operands[i], node);
      }
    }
  }
}

void spread_dependence(Dependence *dependence) {
  Module *module = dependence->module;
  for (uint32_t i = 0; i < module->functions.count; i++) {
    EACH_NODE(node, module->functions.items[i]) {
      add_node(dependence, module->functions.items[i], node);
    }
  }
  LIST(Vertex *) worklist = {0};
  PUSH(module->context, worklist, vertex_of(dependence, NULL));
  while (worklist.count) {
    const Vertex *vertex = worklist.items[--worklist.count];
    for (uint32_t i = 0; i < vertex->users.count; i++) {
      Vertex *user = vertex->users.items[i];
      if (!user->is_reached) {
        user->is_reached = true;
        PUSH(module->context, worklist, user);
      }
    }
  }
}

bool depends(Dependence *dependence, const Node *node) {
  return vertex_of(dependence, node)->is_reached;
}
