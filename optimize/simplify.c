// Undoes what compiling did to the source: temporaries, the branches behind
// `&&` and `?:`, and assignments that were split into components.
#include "optimize/simplify.h"

// A function with more locals than that was generated, and gains little by a
// round.
enum { MOST_LOCALS_REVISITED = 128, MOST_ROUNDS = 4 };

// Takes the second store of a variable. Compilers start their own variables at
// zero, and fill a table twice.
static bool leaves_one_store(Simplifier *simplifier, Local *local,
                             Node *store) {
  Node *first = local->only_store;
  if (store->operands[0]->kind != NODE_VARIABLE ||
      !is_constant(first->operands[1]) ||
      !AT(simplifier->module->context, simplifier->is_open, first->block)) {
    return false;
  }
  if (first->operands[1] == store->operands[1] &&
      store->operands[1]->type->kind == TYPE_ARRAY) {
    return true; // it goes if no other store turns up
  }
  if (local->reads || first->block != store->block ||
      local->jumps_before != simplifier->jump_count) {
    return false;
  }
  unlink_node(first);
  local->only_store = store;
  return true;
}

// A use that rules out binding the variable counts as two writes.
HOT_INLINE void survey_use(Simplifier *simplifier, Node *node,
                           const Node *reference) {
  Local *local = local_of(simplifier, reference);
  if (!local) {
    return;
  }
  if (node->kind == NODE_STORE) {
    if (!local->only_store || !leaves_one_store(simplifier, local, node)) {
      local->only_store =
          !local->writes++ && reference->kind == NODE_VARIABLE ? node : NULL;
      local->jumps_before = simplifier->jump_count;
    }
    return;
  }

  const Node *store = local->only_store;
  local->reads++;
  if (node->kind == NODE_CALL || !store ||
      (store->block != node->block &&
       !AT(simplifier->module->context, simplifier->is_open, store->block))) {
    local->only_store = NULL;
    local->writes += 2;
  }
}

static void survey(Simplifier *simplifier, const Block *block) {
  bool *is_open = &AT(simplifier->module->context, simplifier->is_open, block);
  *is_open = true;
  for (Node *node = block->first; node; node = node->next) {
    if (node->kind == NODE_LOAD || node->kind == NODE_STORE) {
      survey_use(simplifier, node, node->operands[0]);
    } else if (node->kind == NODE_CALL) {
      for (uint32_t i = 0; i < node->count; i++) {
        if (is_reference(node->operands[i])) {
          survey_use(simplifier, node, node->operands[i]);
        }
      }
    } else {
      simplifier->jump_count += has_trait(node, IS_JUMP);
      EACH_BLOCK(child, node) { survey(simplifier, child); }
    }
  }
  *is_open = false;
}

// Returns what the variable's loads become.
static Node *bind_value(Node *store) {
  const Variable *variable = store->operands[0]->variable;
  Node *value = store->operands[1];
  bool is_table = is_constant(value) && value->type->kind == TYPE_ARRAY;
  if (variable->is_temporary || is_table) {
    bool has_name =
        variable->hint &&
        (variable->is_temporary ? !variable->source_name && !is_leaf(value)
                                : value->count);
    value->name = value->name || !has_name ? value->name : variable->hint;
    unlink_node(store);
    return value;
  }
  store->kind = NODE_LET;
  store->type = value->type;
  store->name = variable->hint;
  store->count = 1;
  store->operands[0] = value;
  return store;
}

// The value of a variable that is known, else NULL.
HOT_INLINE Node *known_value(Simplifier *simplifier, const Variable *variable) {
  if (is_local(variable)) {
    return local_of(simplifier, variable->node)->value;
  }
  return variable->space == SPACE_PRIVATE && !variable->is_written
             ? variable->initializer
             : NULL;
}

// The part of a variable's value that a reference into it stands for.
static Node *known_part(Builder *builder, Node *whole, const Node *reference) {
  if (reference->kind == NODE_VARIABLE) {
    return whole;
  }
  Node *parent = known_part(builder, whole, reference->operands[0]);
  return refine(builder, build_node(builder, NODE_EXTRACT, reference->type,
                                    NODES(parent, reference->operands[1])));
}

// Whether a named variable gets what the branch before it left in a temporary.
// It stays a variable then, for merge_temporaries to assign in the arms.
static bool takes_choice(Simplifier *simplifier, const Node *store) {
  const Node *load = store->operands[1];
  if (store->operands[0]->variable->is_temporary || load != store->previous ||
      load->kind != NODE_LOAD || load->operands[0]->kind != NODE_VARIABLE ||
      !load->previous || load->previous->kind != NODE_IF) {
    return false;
  }
  const Local *source = local_of(simplifier, load->operands[0]);
  return source && load->operands[0]->variable->is_temporary &&
         source->reads == 1;
}

static void simplify_store(Simplifier *simplifier, Node *store) {
  Local *local = local_of(simplifier, store->operands[0]);
  if (local && (!local->reads || local->value)) {
    unlink_node(store);
  } else if (local && local->only_store == store &&
             !takes_choice(simplifier, store)) {
    local->value = bind_value(store);
  } else {
    const Struct *structure = root_of(store->operands[0])->type->structure;
    simplifier->has_variables |=
        local && !(structure && structure->is_generated);
    if (store->operands[0]->kind == NODE_ACCESS &&
        merge_split_stores(simplifier, store) && local) {
      simplifier->may_find_more = local->has_fewer_stores = true;
    }
  }
}

HOT_INLINE void simplify_value(Simplifier *simplifier, Node *node) {
  Node *known = node->kind == NODE_LOAD
                    ? known_value(simplifier, root_of(node->operands[0]))
                    : NULL;
  if (known || may_rewrite(node)) {
    Builder builder =
        builder_before(simplifier->module, simplifier->function, node);
    Node *simpler = known ? known_part(&builder, known, node->operands[0])
                          : rewrite_value(&builder, node);
    if (simpler) {
      replace_node(node, simpler);
    }
  }
}

static void simplify_block(Simplifier *simplifier, const Block *block) {
  Steps steps = {.count = 0};
  EACH_IN_BLOCK(node, block) {
    if (!is_statement(node)) {
      simplify_value(simplifier, node);
    } else if (node->kind == NODE_STORE) {
      simplify_store(simplifier, node);
      if (node == (node->previous ? node->previous->next : block->first)) {
        delay_steps(&steps, node);
      }
    } else {
      steps.count = 0;
      EACH_BLOCK(child, node) { simplify_block(simplifier, child); }
      if (node->kind == NODE_IF) {
        convert_branch(simplifier, node);
      }
    }
  }
}

// Takes the counts that remove_dead_code leaves. Of two stores, the first may
// be needless.
static bool has_new_single_store(Simplifier *simplifier) {
  const VariableList *locals = &simplifier->function->locals;
  for (uint32_t i = 0; i < locals->count; i++) {
    const Local *local = local_of(simplifier, locals->items[i]->node);
    if (local->has_fewer_stores && local->writes && local->writes <= 2) {
      return true;
    }
  }
  return false;
}

static void simplify_function(Simplifier *simplifier, Function *function) {
  simplifier->function = function;
  simplifier->may_find_more = true;
  for (uint32_t round = 0; simplifier->may_find_more && round < MOST_ROUNDS;
       round++) {
    for (uint32_t i = 0; round && i < function->locals.count; i++) {
      *local_of(simplifier, function->locals.items[i]->node) = (Local){0};
    }
    simplifier->may_find_more = simplifier->has_variables = false;
    survey(simplifier, function->body);
    simplify_block(simplifier, function->body);
    // shape_expressions drops unused values; only variables and branches need
    // more.
    if (simplifier->has_variables || function->effects & EFFECT_BRANCHES) {
      simplifier->may_find_more =
          remove_dead_code(simplifier) ||
          (simplifier->may_find_more && has_new_single_store(simplifier));
      simplifier->may_find_more &=
          function->locals.count <= MOST_LOCALS_REVISITED;
    }
  }
}

bool simplify(Module *module) {
  Simplifier simplifier = {.module = module};
  RESERVE(module->context, simplifier.locals, module->variables.count);
  RESERVE(module->context, simplifier.is_live, module->node_count);
  EACH_FUNCTION(function, module) { simplify_function(&simplifier, function); }
  return true;
}

bool simplify_guards(Module *module) {
  Simplifier simplifier = {.module = module};
  EACH_FUNCTION(function, module) {
    if (function->effects & EFFECT_BARRIER) {
      simplify_function(&simplifier, function);
    }
  }
  return true;
}
