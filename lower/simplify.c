// Undoes what compiling did to the source: temporaries, the branches behind
// `&&` and `?:`, and assignments that were split into components.
#include "lower/lower.h"

// A function with more locals than that was generated, and gains little by a
// round.
enum { MOST_LOCALS_REVISITED = 128, MOST_ROUNDS = 4, MOST_SELECTED_WORK = 3 };

typedef struct Simplifier {
  Module *module;
  Function *function;
  bool may_find_more, has_variables;
} Simplifier;

HOT_INLINE Variable *local_root(const Node *reference) {
  Variable *root = root_of(reference);
  return root->node->flags & NODE_NAMES_LOCAL ? root : NULL;
}

// A local keeps its only store in `note` while every use comes after that
// store, in its block. Anything else counts as two writes.
HOT_INLINE void survey_use(Node *node, const Node *reference) {
  Variable *local = local_root(reference);
  if (!local) {
    return;
  }
  if (node->kind == NODE_STORE) {
    local->note =
        !local->writes++ && reference->kind == NODE_VARIABLE ? node : NULL;
    return;
  }
  const Node *store = local->note;
  local->reads += node->kind != NODE_ACCESS;
  if (node->kind == NODE_CALL || !store || !store->block->is_open) {
    local->note = NULL;
    local->writes += 2;
  }
}

static void survey(Block *block) {
  const uint32_t through_first =
      1U << NODE_ACCESS | 1U << NODE_LOAD | 1U << NODE_STORE;
  block->is_open = true;
  for (Node *node = block->first; node; node = node->next) {
    if (through_first >> node->kind & 1) {
      if (node->operands[0]->flags & NODE_FORWARDED) {
        resolve_each_operand(node);
      }
      survey_use(node, node->operands[0]);
    } else if (node->kind == NODE_CALL) {
      resolve_each_operand(node);
      for (uint32_t i = 0; i < node->count; i++) {
        if (is_reference(node->operands[i])) {
          survey_use(node, node->operands[i]);
        }
      }
    } else if (has_blocks(node)) {
      for (Block *child = node->blocks; child; child = child->sibling) {
        survey(child);
      }
    }
  }
  block->is_open = false;
}

static void bind_value(Variable *local, Node *store) {
  Node *value = store->operands[1];
  bool is_table = is_constant(value) && value->type->kind == TYPE_ARRAY;
  local->node->flags |= NODE_UNSETTLED;
  if (local->is_temporary || is_table) {
    bool has_name =
        local->hint &&
        (local->is_temporary ? !local->source_name && !is_floating(value)
                             : value->count);
    value->name = value->name || !has_name ? value->name : local->hint;
    local->value = value;
    unlink_node(store);
    return;
  }
  store->kind = NODE_LET;
  store->type = value->type;
  store->name = local->hint;
  store->count = 1;
  store->operands[0] = value;
  local->value = store;
}

// The value behind a reference to a variable that is known, else NULL. Accesses
// to such a variable have become extracts by now.
static Node *known_value(Node *reference) {
  if (reference->kind != NODE_VARIABLE) {
    return reference->kind == NODE_ACCESS ? NULL : reference;
  }
  Variable *variable = reference->variable;
  if (variable->space == SPACE_PRIVATE && !variable->is_written &&
      variable->initializer) {
    return variable->initializer;
  }
  return variable->value;
}

static void simplify_store(Simplifier *simplifier, Node *store) {
  Variable *local = local_root(store->operands[0]);
  if (local && !local->reads) {
    unlink_node(store);
  } else if (local && local->note == store) {
    bind_value(local, store);
  } else {
    bool is_result =
        local && local->type->structure && local->type->structure->is_generated;
    simplifier->has_variables |= local && !is_result;
    if (store->operands[0]->kind != NODE_ACCESS) {
      return;
    }
    Builder builder =
        builder_before(simplifier->module, simplifier->function, store);
    if (merge_split_stores(&builder, store) && local) {
      simplifier->may_find_more = local->has_fewer_stores = true;
    }
  }
}

static bool is_harmless_call(const Node *node) {
  bool is_harmless =
      node->kind == NODE_CALL &&
      !(node->callee->effects & ~(uint32_t)(EFFECT_READS | EFFECT_BRANCHES));
  for (uint32_t i = 0; i < node->count; i++) {
    is_harmless = is_harmless && !is_reference(node->operands[i]);
  }
  return is_harmless;
}

// How much work an arm does before its last node, or NO_INDEX if that work must
// not be done when the arm is not taken.
static uint32_t speculative_work(const Block *arm) {
  uint32_t work = 0;
  for (const Node *node = arm->first; node != arm->last; node = node->next) {
    bool is_shared = node->kind == NODE_LOAD &&
                     is_mutable(root_of(node->operands[0])) &&
                     root_of(node->operands[0])->space > SPACE_PRIVATE;
    if (node->kind == NODE_LET ||
        (node->kind >= NODE_CALL && !is_harmless_call(node)) ||
        (node->kind == NODE_BUILTIN && builtins[node->op].effects)) {
      return NO_INDEX;
    }
    work += is_shared || node->kind == NODE_CALL || node->flags & NODE_KEEP
                ? MOST_SELECTED_WORK + 1
                : node->kind > NODE_SWIZZLE;
  }
  return work;
}

static bool is_opposite(const Node *a, const Node *b) {
  if (a->kind == NODE_UNARY) {
    return a->operands[0] == b;
  }
  return a->kind == NODE_BINARY && b->kind == NODE_BINARY &&
         is_comparison(a->op) && a->op == (b->op ^ 1) &&
         !is_float(a->operands[0]->type) && a->operands[0] == b->operands[0] &&
         a->operands[1] == b->operands[1];
}

static Node *join_arms(Builder *builder, Node *condition, Node *if_true,
                       Node *if_false, bool may_select) {
  if (if_true->type->kind == TYPE_BOOL) {
    if (if_false == condition || is_splat_of(if_false, 0)) {
      return build_binary(builder, OP_LOGICAL_AND, condition, if_true);
    }
    if (if_true == condition || is_splat_of(if_true, 1)) {
      return build_binary(builder, OP_LOGICAL_OR, condition, if_false);
    }
    if (is_splat_of(if_false, 1) || is_opposite(condition, if_false)) {
      return build_binary(builder, OP_LOGICAL_OR,
                          build_unary(builder, OP_NOT, condition), if_true);
    }
    if (is_splat_of(if_true, 0)) {
      return build_binary(builder, OP_LOGICAL_AND,
                          build_unary(builder, OP_NOT, condition), if_false);
    }
  }
  return may_select ? build_select(builder, condition, if_true, if_false)
                    : NULL;
}

// Finds an `if` whose arms do nothing but give a temporary its value.
static void convert_branch(Simplifier *simplifier, Node *statement) {
  Block *then = statement->blocks, *otherwise = then->sibling;
  Node *first = then->last, *second = otherwise->last;
  if (!first || !second || first->kind != NODE_STORE ||
      second->kind != NODE_STORE || first->operands[0] != second->operands[0] ||
      first->operands[0]->kind != NODE_VARIABLE ||
      !is_scalar_or_vector(first->operands[1]->type)) {
    return;
  }
  Variable *local = local_root(first->operands[0]);
  uint32_t work[] = {speculative_work(then), speculative_work(otherwise)};
  if (!local || !local->is_temporary || (local->hint && !local->is_fresh) ||
      work[0] == NO_INDEX || work[1] == NO_INDEX) {
    return;
  }
  simplifier->module->context->word = statement->word;
  Builder builder =
      builder_after(simplifier->module, simplifier->function, statement);
  Node *value =
      join_arms(&builder, statement->operands[0], first->operands[1],
                second->operands[1], work[0] + work[1] <= MOST_SELECTED_WORK);
  if (!value) {
    return;
  }
  unlink_node(first);
  unlink_node(second);
  move_nodes(then->first, statement->block, statement);
  move_nodes(otherwise->first, statement->block, statement);
  Node *load = builder.before;
  if (load && load->kind == NODE_LOAD && load->operands[0] == local->node &&
      local->reads == 1) {
    replace_node(load, value);
  } else {
    build_store(&builder, local->node, value);
    simplifier->may_find_more = local->has_fewer_stores = true;
  }
  unlink_node(statement);
}

static void simplify_value(const Simplifier *simplifier, Node *node) {
  Builder builder =
      builder_before(simplifier->module, simplifier->function, node);
  Node *simpler = node->kind == NODE_LOAD || node->kind == NODE_ACCESS
                      ? known_value(node->operands[0])
                      : NULL;
  if (simpler && node->kind == NODE_ACCESS) {
    node->kind = NODE_EXTRACT;
    node->operands[0] = simpler;
    simpler = NULL;
  }
  simpler = simpler ? simpler : refold(&builder, node);
  if (simpler) {
    simpler->name =
        simpler->name || is_floating(simpler) ? simpler->name : node->name;
    replace_node(node, simpler);
  }
}

// The builder has folded each node, but for those that are unsettled.
static void simplify_block(Simplifier *simplifier, const Block *block) {
  for (Node *node = block->first; node; node = node->next) {
    if (operand_may_have(node, NODE_FORWARDED | NODE_UNSETTLED) ||
        node->flags & NODE_UNSETTLED) {
      resolve_each_operand(node);
      for (uint32_t i = 0; i < node->count; i++) {
        node->flags |= node->operands[i]->flags & NODE_UNSETTLED;
      }
      if (node->flags & NODE_UNSETTLED && node->kind < NODE_CALL) {
        simplify_value(simplifier, node);
      }
    }
    if (node->kind == NODE_STORE) {
      simplify_store(simplifier, node);
    } else if (has_blocks(node)) {
      for (const Block *child = node->blocks; child; child = child->sibling) {
        simplify_block(simplifier, child);
      }
      if (node->kind == NODE_IF) {
        convert_branch(simplifier, node);
      }
    }
  }
}

// Takes the counts that remove_dead_code leaves.
static bool has_new_single_store(const Function *function) {
  for (uint32_t i = 0; i < function->locals.count; i++) {
    if (function->locals.items[i]->has_fewer_stores &&
        function->locals.items[i]->writes == 1) {
      return true;
    }
  }
  return false;
}

void simplify(Module *module, Function *function) {
  Simplifier simplifier = {module, function, true, false};
  for (uint32_t round = 0; simplifier.may_find_more && round < MOST_ROUNDS;
       round++) {
    for (uint32_t i = 0; i < function->locals.count; i++) {
      Variable *local = function->locals.items[i];
      local->reads = local->writes = 0;
      local->has_fewer_stores = false;
      local->note = local->value = NULL;
    }
    simplifier.may_find_more = simplifier.has_variables = false;
    survey(function->body);
    simplify_block(&simplifier, function->body);
    // lower_expressions drops unused values; only variables and branches need
    // more.
    if (simplifier.has_variables || function->effects & EFFECT_BRANCHES) {
      simplifier.may_find_more =
          remove_dead_code(function) ||
          (simplifier.may_find_more && has_new_single_store(function));
      simplifier.may_find_more &=
          function->locals.count <= MOST_LOCALS_REVISITED;
    }
  }
}
