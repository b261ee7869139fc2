// Spreads roots through values, variables and calls, whatever the order of the
// statements. A composite has the roots of all its parts.
#include "lower/roots.h"

enum { LAST_BIT = 63, MOST_ROUNDS = 8 };

static RootSet *set_of(Roots *roots, const Node *node) {
  return &AT(roots->module->context, roots->nodes, node);
}

static void spread(Roots *roots, RootSet *into, RootSet more) {
  roots->has_changed |= (more & ~*into) != 0;
  *into |= more;
}

static RootSet bit_of(Roots *roots, Variable *root) {
  uint32_t *number = &AT(roots->module->context, roots->numbers, root);
  if (!*number) {
    PUSH(roots->module->context, roots->all, root);
    *number = roots->all.count;
  }
  return (RootSet)1 << min_u32(*number - 1, LAST_BIT);
}

static RootSet through_call(Roots *roots, const Node *call) {
  for (uint32_t i = 0; i < call->count; i++) {
    RootSet *argument = set_of(roots, call->operands[i]),
            *parameter = set_of(roots, call->callee->parameters.items[i]->node);
    spread(roots, parameter, *argument);
    if (is_reference(call->operands[i])) {
      spread(roots, argument, *parameter);
    }
  }
  return AT(roots->module->context, roots->results, call->callee);
}

static RootSet visit(Roots *roots, const Function *function, const Node *node) {
  RootSet set = 0;
  switch (node->kind) {
  case NODE_ADDRESS: {
    Variable *root = root_of(node->operands[0]);
    return root->is_anywhere ? *set_of(roots, node->operands[0])
                             : bit_of(roots, root);
  }
  case NODE_ACCESS:
  case NODE_EXTRACT:
    return *set_of(roots, node->operands[0]);
  case NODE_LOAD:
    return spaces[root_of(node->operands[0])->space].is_own
               ? *set_of(roots, node->operands[0])
               : 0;
  case NODE_STORE:
    if (spaces[root_of(node->operands[0])->space].is_own) {
      spread(roots, set_of(roots, root_of(node->operands[0])->node),
             *set_of(roots, node->operands[1]));
    }
    return 0;
  case NODE_CALL:
    return through_call(roots, node);
  default:
    for (uint32_t i = 0; i < node->count; i++) {
      set |= *set_of(roots, node->operands[i]);
    }
    if (node->kind == NODE_RETURN) {
      spread(roots, &AT(roots->module->context, roots->results, function), set);
    }
    return node->type->scalar == TYPE_BOOL && node->kind != NODE_DEREFERENCE
               ? 0
               : set;
  }
}

void find_roots(Roots *roots) {
  roots->has_changed = true;
  for (uint32_t round = 0; roots->has_changed && round < MOST_ROUNDS; round++) {
    roots->has_changed = false;
    EACH_FUNCTION(function, roots->module) {
      EACH_NODE(node, function) {
        *set_of(roots, node) |= visit(roots, function, node);
      }
    }
  }
  roots->has_given_up = roots->has_changed;
}

static bool can_lead_to(const Variable *anywhere, const Variable *root) {
  if (anywhere->space != SPACE_HANDLE) {
    return spaces[root->space].has_layout &&
           (root->space == SPACE_WORKGROUP) ==
               (anywhere->space == SPACE_WORKGROUP);
  }
  if (root->space != SPACE_HANDLE) {
    return false;
  }
  return anywhere->resource->role == ROLE_SAMPLER
             ? root->resource->role == ROLE_SAMPLER ||
                   root->resource->is_combined
             : root->resource->handle_type == anywhere->resource->handle_type;
}

VariableList roots_behind(Roots *roots, const Node *dereference) {
  RootSet set = roots->has_given_up ? UINT64_MAX : *set_of(roots, dereference);
  VariableList found = {0};
  for (uint32_t i = 0; i < roots->all.count; i++) {
    if (set >> min_u32(i, LAST_BIT) & 1 &&
        can_lead_to(root_of(dereference), roots->all.items[i])) {
      PUSH(roots->module->context, found, roots->all.items[i]);
    }
  }
  return found;
}
