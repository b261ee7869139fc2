// Gives loads the values that are known to be there, and removes the branches
// that are then decided.
#include "optimize/flags.h"

static void set_value(Flags *pass, Tracked *variable, Node *value) {
  PUSH(pass->module->context, pass->undo,
       (Change){variable, variable->value, variable->loop_depth});
  variable->value = value;
  variable->loop_depth = pass->loops.count;
}

// A value from before a loop lasts only if nothing in that loop stores.
static Node *value_of(const Flags *pass, const Tracked *variable) {
  if (variable->constant && !variable->varies) {
    return variable->constant;
  }
  const Extent *loop = variable->loop_depth < pass->loops.count
                           ? &pass->loops.items[variable->loop_depth]
                           : NULL;
  bool is_overwritten = loop && (variable->previous_store > loop->position ||
                                 variable->next_store <= loop->end);
  return is_overwritten ? NULL : variable->value;
}

// Removes a node and all that follows it in its block.
static void discard(Flags *pass, Node *node) {
  for (; node; node = node->next) {
    EACH_BLOCK(child, node) { discard(pass, child->first); }
    if (node->kind == NODE_EXIT || node->kind == NODE_BREAK_IF) {
      remove_jump(node);
    } else {
      unlink_node(node);
    }
    extent_of(pass, node)->is_discarded = pass->has_changed = true;
  }
}

// The tree lets control run on from an OpUnreachable, so only such a use shows
// that a node is never reached.
static bool uses_discarded(Flags *pass, const Node *node) {
  bool found = false;
  for (uint32_t i = 0; i < node->count; i++) {
    found |= extent_of(pass, node->operands[i])->is_discarded;
  }
  return found;
}

static void forward_store(Flags *pass, Node *store) {
  Tracked *variable = tracked(pass, store->operands[0]);
  if (!variable) {
    return;
  }
  bool is_useless = !variable->loads ||
                    (variable->constant && !variable->varies) ||
                    value_of(pass, variable) == store->operands[1];
  variable->previous_store = extent_of(pass, store)->position;
  variable->next_store = extent_of(pass, store)->end;
  if (is_useless) {
    unlink_node(store);
    pass->has_changed = true;
  } else {
    variable->may_turn_negative |= !keeps_sign(pass, store);
    set_value(pass, variable, store->operands[1]);
    PUSH(pass->module->context, pass->stored, variable);
  }
}

static void forward_value(Flags *pass, Node *node) {
  Tracked *variable =
      node->kind == NODE_LOAD ? tracked(pass, node->operands[0]) : NULL;
  Node *known = variable ? value_of(pass, variable) : NULL;
  if (variable && !known) {
    set_value(pass, variable, node);
  } else if (!variable && may_rewrite(node)) {
    Builder builder = builder_before(pass->module, pass->function, node);
    known = rewrite_value(&builder, node);
  }
  if (known) {
    replace_node(node, known);
    pass->has_changed |= variable != NULL;
  }
}

static bool names_resource(const Node *statement, const Block *except) {
  bool found = statement->kind == NODE_CALL;
  for (uint32_t i = 0; i < statement->count; i++) {
    const Node *operand = statement->operands[i];
    found |= is_leaf(operand) && !is_constant(operand) &&
             operand->variable->resource;
  }
  EACH_BLOCK(block, statement) {
    for (const Node *node = block == except ? NULL : block->first;
         node && !found; node = node->next) {
      found = names_resource(node, NULL);
    }
  }
  return found;
}

static void fold_branch(Flags *pass, Node *statement, const Node *selector) {
  Block *taken = taken_block(statement, selector);
  // A host with an automatic layout would find one of its bindings gone.
  if (names_resource(statement, taken)) {
    return;
  }
  EACH_BLOCK(block, statement) {
    if (block != taken) {
      discard(pass, block->first);
    }
  }
  *taken =
      (Block){taken->first, taken->last, statement, .number = taken->number};
  statement->kind = NODE_REGION;
  statement->count = 0;
  statement->blocks = taken;
  pass->has_changed = true;
}

static void forward_block(Flags *pass, const Block *block);

// Takes back what a block has learned, and lists the variables that it changed.
static void roll_back(Flags *pass, uint32_t mark, uint32_t fact_count,
                      ChangeList *changed) {
  for (; pass->undo.count > mark; pass->undo.count--) {
    Change old = pass->undo.items[pass->undo.count - 1];
    PUSH(pass->module->context, *changed,
         (Change){old.variable, old.variable->value, old.variable->loop_depth});
    old.variable->value = old.value;
    old.variable->loop_depth = old.loop_depth;
  }
  pass->facts.count = fact_count;
}

// What the blocks learn lasts only if control can get past in just one way.
static void forward_blocks(Flags *pass, const Node *statement) {
  Context *context = pass->module->context;
  uint32_t mark = pass->undo.count, fact_count = pass->facts.count, ways = 0,
           first = 0, end = 0;
  ChangeList changed = {0};
  FactList facts = {0};
  EACH_BLOCK(block, statement) {
    if (statement->kind == NODE_IF) {
      PUSH(context, pass->facts, (Fact){statement, block == statement->blocks});
    }
    forward_block(pass, block);
    bool goes_on = !block_terminates(block);
    for (uint32_t i = fact_count; goes_on && !ways && i < pass->facts.count;
         i++) {
      PUSH(context, facts, pass->facts.items[i]);
    }
    first = goes_on ? changed.count : first;
    roll_back(pass, mark, fact_count, &changed);
    end = goes_on ? changed.count : end;
    ways += goes_on;
  }
  bool is_only_way =
      ways == 1 && !statement->exit_count && statement->kind != NODE_LOOP;
  for (uint32_t i = is_only_way ? end : changed.count;
       i > (is_only_way ? first : 0); i--) {
    const Change *change = &changed.items[i - 1];
    Node *value = is_only_way ? change->value : NULL;
    if (change->variable->value != value) {
      set_value(pass, change->variable, value);
    }
  }
  for (uint32_t i = 0; is_only_way && i < facts.count; i++) {
    PUSH(context, pass->facts, facts.items[i]);
  }
}

// An exit brings along the stores of an arm that does not go on.
static void forget_stores(Flags *pass, uint32_t first) {
  for (uint32_t i = first; i < pass->stored.count; i++) {
    if (pass->stored.items[i]->value) {
      set_value(pass, pass->stored.items[i], NULL);
    }
  }
}

static void forward_statement(Flags *pass, Node *statement) {
  uint32_t first_store = pass->stored.count;
  if (statement->kind == NODE_LOOP) {
    PUSH(pass->module->context, pass->loops, *extent_of(pass, statement));
  } else if (statement->count) {
    pass->has_changed |=
        statement->kind == NODE_IF && open_range(pass, statement);
    const Node *selector = statement->operands[0];
    selector = statement->kind == NODE_IF && !is_constant(selector)
                   ? decide(pass, selector)
                   : selector;
    if (selector && is_constant(selector)) {
      fold_branch(pass, statement, selector);
    }
  }
  forward_blocks(pass, statement);
  pass->loops.count -= statement->kind == NODE_LOOP;
  if (statement->exit_count) {
    forget_stores(pass, first_store);
  }
  // What follows an endless loop may use values that have gone.
  if (statement->kind == NODE_LOOP && !statement->exit_count &&
      !(statement->next && statement->next->kind == NODE_RETURN &&
        !statement->next->count)) {
    discard(pass, statement->next);
    Builder builder = builder_after(pass->module, pass->function, statement);
    build_return(&builder, NULL);
  }
}

static void forward_block(Flags *pass, const Block *block) {
  EACH_IN_BLOCK(node, block) {
    if (uses_discarded(pass, node)) {
      Builder builder = builder_before(pass->module, pass->function, node);
      build_return(&builder, NULL);
      discard(pass, node);
      return;
    }
    if (has_blocks(node)) {
      forward_statement(pass, node);
    } else if (node->kind == NODE_STORE) {
      forward_store(pass, node);
    } else if (!is_statement(node)) {
      forward_value(pass, node);
    }
    if (node_terminates(node)) {
      discard(pass, node->next);
    }
    dissolve_if_idle(node);
  }
}

void forward_values(Flags *pass) {
  forward_block(pass, pass->function->body);
  pass->undo.count = pass->facts.count = pass->stored.count = 0;
  const VariableList *locals = &pass->function->locals;
  for (uint32_t i = 0; i < locals->count; i++) {
    const Tracked *variable = tracked(pass, locals->items[i]->node);
    bool *is_known =
        &AT(pass->module->context, pass->is_never_negative, locals->items[i]);
    if (variable && variable->loads && !variable->may_turn_negative &&
        locals->items[i]->type->kind == TYPE_I32 && !*is_known) {
      pass->has_changed = *is_known = true;
    }
  }
}
