// The last touches on expression trees: each variable is declared in the
// innermost block that holds all its uses, and loops and branches get their
// usual forms.
#include "lower/lower.h"

enum { LONGEST_SEARCH = 8 };

// The `note` of a local variable.
typedef struct Lifetime {
  Node *first;           // the statement of its block that first uses it
  const Node *latest;    // the statement that last uses it, at any depth
  const Block *assigned; // from a store to all of it, to the end of this block
  bool starts_with_store;
  bool is_carried; // it may be read before it is assigned
} Lifetime;

typedef struct Statements {
  Module *module;
  Function *function;
  NodeList compounds; // the statements with blocks, inner ones first
  Block scratch;      // holds new expressions until they are inlined
} Statements;

static Lifetime *lifetime_of(const Node *node) {
  return node->kind == NODE_VARIABLE && node->flags & NODE_NAMES_LOCAL
             ? node->variable->note
             : NULL;
}

HOT_INLINE void note_use(Lifetime *lifetime, Node *statement) {
  lifetime->latest = statement;
  lifetime->first = lifetime->first ? lifetime->first : statement;
  while (!lifetime->first->block->is_open) {
    lifetime->first = lifetime->first->block->parent;
  }
}

// Takes a node with NODE_NAMES_LOCAL.
static void note_reads(const Node *node, Node *statement) {
  while (node->kind != NODE_VARIABLE) {
    Node *const *operand = node->operands;
    for (uint32_t i = 1; i < node->count; i++) {
      if (operand[i]->flags & NODE_NAMES_LOCAL) {
        note_reads(operand[i], statement);
      }
    }
    node = operand[0];
    if (!(node->flags & NODE_NAMES_LOCAL)) {
      return;
    }
  }
  Lifetime *lifetime = node->variable->note;
  note_use(lifetime, statement);
  lifetime->is_carried |= !lifetime->assigned || !lifetime->assigned->is_open;
}

static void note_assignment(Lifetime *lifetime, Node *store) {
  const Block *block = store->block, *before = lifetime->assigned;
  lifetime->starts_with_store |= !lifetime->first;
  note_use(lifetime, store);
  if (before && before->sibling == block && block->parent->kind == NODE_IF) {
    lifetime->assigned = block->parent->block;
  } else if (!before || !before->is_open) {
    lifetime->assigned = block;
  }
}

static void find_lifetimes(Statements *statements, Block *block) {
  block->is_open = true;
  for (Node *node = block->first; node; node = node->next) {
    Lifetime *assigned =
        node->kind == NODE_STORE ? lifetime_of(node->operands[0]) : NULL;
    const Node *value = assigned ? node->operands[1] : NULL;
    if (value && value->kind == NODE_LOAD && value->flags & NODE_INLINE &&
        value->operands[0] == node->operands[0]) {
      unlink_node(node);
      continue;
    }
    for (uint32_t i = assigned != NULL; i < node->count; i++) {
      if (node->operands[i]->flags & NODE_NAMES_LOCAL) {
        note_reads(node->operands[i], node);
      }
    }
    if (assigned) {
      note_assignment(assigned, node);
    }
    if (has_blocks(node)) {
      for (Block *child = node->blocks; child; child = child->sibling) {
        find_lifetimes(statements, child);
      }
      PUSH(statements->module->context, statements->compounds, node);
    }
  }
  block->is_open = false;
}

// A `var` in a loop is zeroed each time round.
static void declare(Statements *statements, Variable *local) {
  Lifetime *lifetime = local->note;
  while (lifetime->is_carried && !local->is_fresh &&
         lifetime->first->block->loop_depth) {
    lifetime->first = lifetime->first->block->parent;
  }
  if (lifetime->first->kind == NODE_STORE && lifetime->starts_with_store) {
    lifetime->first->kind = NODE_DECLARE;
  } else {
    Builder builder = builder_before(statements->module, statements->function,
                                     lifetime->first);
    lifetime->first =
        build_node(&builder, NODE_DECLARE, NULL, NODES(local->node));
  }
}

static Node *negate(Statements *statements, Node *condition) {
  Builder builder = {statements->module, statements->function,
                     &statements->scratch, NULL};
  bool can_fold = is_floating(condition) || condition->flags & NODE_INLINE;
  Node *negated = can_fold ? build_unary(&builder, OP_NOT, condition)
                           : build_node(&builder, NODE_UNARY, condition->type,
                                        NODES(condition));
  if (negated->block == &statements->scratch) {
    negated->op = can_fold ? negated->op : OP_NOT;
    negated->flags |= NODE_INLINE | NODE_NAMES_GLOBAL;
  }
  return negated;
}

static bool mentions(const Node *expression, const Node *variable) {
  for (uint32_t i = 0; i < expression->count; i++) {
    const Node *operand = expression->operands[i];
    if (operand == variable ||
        (operand->flags & NODE_INLINE && mentions(operand, variable))) {
      return true;
    }
  }
  return false;
}

static bool uses_declarations_of(const Node *expression, const Block *block) {
  for (uint32_t i = 0; i < expression->count; i++) {
    const Node *operand = expression->operands[i];
    const Lifetime *lifetime = lifetime_of(operand);
    if (operand->flags & NODE_INLINE
            ? uses_declarations_of(operand, block)
            : (lifetime ? lifetime->first : operand)->block == block) {
      return true;
    }
  }
  return false;
}

static void take_initializer(Statements *statements, Node *loop,
                             const Node *counter) {
  const Lifetime *lifetime = lifetime_of(counter);
  Node *node = loop->previous;
  if (!lifetime) {
    return;
  }
  for (uint32_t i = 0;
       i < LONGEST_SEARCH && node && node->kind == NODE_DECLARE &&
       node != lifetime->first && !mentions(node, counter) &&
       lifetime->first->count == 2 && is_constant(lifetime->first->operands[1]);
       i++) {
    node = node->previous;
  }
  const Node *latest = lifetime->latest;
  while (latest && latest != loop) {
    latest = latest->block->parent;
  }
  bool declares = node == lifetime->first && latest && node->count == 2;
  if (declares || (node && node == loop->previous && node->kind == NODE_STORE &&
                   node->operands[0] == counter && is_integer(counter->type))) {
    unlink_node(node);
    insert_node(loop->blocks->sibling->sibling =
                    new_block(statements->module, loop),
                NULL, node);
  }
}

// Finds the step of a counter that the test reads, among the stores that end
// the body, if those after it can go first.
static Node *find_step(const Block *body, const Node *test) {
  Node *node = body->last;
  for (uint32_t i = 0; i < LONGEST_SEARCH && node->kind == NODE_STORE;
       node = node->previous, i++) {
    const Node *counter = node->operands[0], *value = node->operands[1];
    if (counter->kind != NODE_VARIABLE || !mentions(test, counter)) {
      continue;
    }
    bool can_move = lifetime_of(counter) && value->kind == NODE_BINARY &&
                    value->flags & NODE_INLINE &&
                    is_constant(value->operands[1]) &&
                    value->operands[0]->kind == NODE_LOAD &&
                    value->operands[0]->operands[0] == counter;
    for (const Node *later = node->next; later; later = later->next) {
      can_move = can_move && !mentions(later, counter);
    }
    return can_move ? node : body->last;
  }
  return body->last;
}

// A loop's `op` still says whether it has a `continue`.
static void shape_loop(Statements *statements, Node *loop) {
  Block *body = loop->blocks, *continuing = body->sibling;
  Node *test = body->first;
  if (!test || test->kind != NODE_IF || test->blocks->sibling->first ||
      !test->blocks->first || test->blocks->first->kind != NODE_EXIT) {
    return;
  }
  Node *update = continuing->first ? continuing->first : find_step(body, test);
  bool is_update = update->kind == NODE_STORE &&
                   continuing->first == continuing->last &&
                   !uses_declarations_of(update, body);
  if (continuing->first && !is_update) {
    return;
  }
  unlink_node(test);
  loop->count = 1;
  loop->operands[0] = negate(statements, test->operands[0]);
  if (is_update &&
      (continuing->first || (!loop->op && body->first != body->last &&
                             mentions(test, update->operands[0])))) {
    Block *home = update->block;
    take_initializer(statements, loop, update->operands[0]);
    if (home == body && continuing->sibling) {
      unlink_node(update);
      insert_node(continuing, NULL, update);
    }
    Variable *counter =
        lifetime_of(update->operands[0]) ? update->operands[0]->variable : NULL;
    if (counter && !counter->hint && is_integer(counter->type)) {
      static const char *const names[] = {"i", "j", "k"};
      counter->hint = names[loop->block->loop_depth % COUNT_OF(names)];
    }
  }
}

static void shape_switch(Node *statement) {
  const Block *otherwise = statement->blocks;
  while (!otherwise->is_default) {
    otherwise = otherwise->sibling;
  }
  for (Block **link = &statement->blocks; *link && !otherwise->first;) {
    (*link)->selector_count = (*link)->first ? (*link)->selector_count : 0;
    if (!(*link)->first && !(*link)->is_default) {
      *link = (*link)->sibling;
    } else {
      link = &(*link)->sibling;
    }
  }
}

static void shape(Statements *statements, Node *node) {
  if (node->kind == NODE_IF && !node->blocks->first &&
      node->blocks->sibling->first) {
    node->operands[0] = negate(statements, node->operands[0]);
    move_nodes(node->blocks->sibling->first, node->blocks, NULL);
  } else if (node->kind == NODE_LOOP) {
    shape_loop(statements, node);
  } else if (node->kind == NODE_SWITCH) {
    shape_switch(node);
  }
}

void lower_statements(Module *module, Function *function) {
  Statements statements = {.module = module, .function = function};
  const VariableList *locals = &function->locals;
  Lifetime *lifetimes = NEW_ARRAY(module->context, Lifetime, locals->count);
  for (uint32_t i = 0; i < locals->count; i++) {
    locals->items[i]->note = &lifetimes[i];
  }
  find_lifetimes(&statements, function->body);
  for (uint32_t i = 0; i < locals->count; i++) {
    if (lifetimes[i].first) {
      declare(&statements, locals->items[i]);
    }
  }
  for (uint32_t i = 0; i < statements.compounds.count; i++) {
    shape(&statements, statements.compounds.items[i]);
  }
  if (function->result->kind != TYPE_VOID &&
      !block_terminates(function->body)) {
    build_return(&(Builder){module, function, function->body, NULL}, NULL);
  }
}
