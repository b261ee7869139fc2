// Finds `for` and `while`, and drops empty arms and cases.
#include "shape/statements.h"

enum { LONGEST_SEARCH = 8, HEAVIEST_REPEATED = 8 };

static Node *negate(const Statements *statements, Node *condition) {
  Block apart = {0};
  Builder builder =
      builder_at(statements->module, statements->function, &apart, NULL);
  // What a `let` was computed from may have changed since.
  Node *negated = is_inlined(condition)
                      ? build_opposite(&builder, condition)
                      : build_unary(&builder, OP_NOT, condition);
  negated->block = negated->block == &apart ? NULL : negated->block;
  return negated;
}

static bool mentions(const Node *expression, const Node *variable) {
  for (uint32_t i = 0; i < expression->count; i++) {
    const Node *operand = expression->operands[i];
    if (operand == variable ||
        (is_inlined(operand) && mentions(operand, variable))) {
      return true;
    }
  }
  return false;
}

static bool uses_declarations_of(Statements *statements, const Node *expression,
                                 const Block *block) {
  for (uint32_t i = 0; i < expression->count; i++) {
    const Node *operand = expression->operands[i];
    const Lifetime *lifetime = lifetime_of(statements, operand);
    if (is_inlined(operand)
            ? uses_declarations_of(statements, operand, block)
            : (lifetime ? lifetime->first : operand)->block == block) {
      return true;
    }
  }
  return false;
}

static void take_initializer(Statements *statements, Node *loop,
                             const Node *counter) {
  const Lifetime *lifetime = lifetime_of(statements, counter);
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
static Node *find_step(Statements *statements, const Block *body,
                       const Node *test) {
  Node *node = body->last;
  for (uint32_t i = 0; i < LONGEST_SEARCH && node->kind == NODE_STORE;
       node = node->previous, i++) {
    const Node *counter = node->operands[0], *value = node->operands[1];
    if (counter->kind != NODE_VARIABLE || !mentions(test, counter)) {
      continue;
    }
    bool can_move = lifetime_of(statements, counter) &&
                    value->kind == NODE_BINARY && is_inlined(value) &&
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

// Counts the nodes of a value's own expression. What must not be evaluated
// twice counts as too many.
static uint32_t weigh(const Node *value) {
  bool is_plain = value->kind == NODE_LOAD
                      ? !spaces[root_of(value->operands[0])->space].is_shared ||
                            !is_mutable(root_of(value->operands[0]))
                      : !is_statement(value) && value->kind != NODE_CALL &&
                            value->kind != NODE_LET && !node_effects(value);
  uint32_t weight = is_plain ? 1 : HEAVIEST_REPEATED + 1;
  for (uint32_t i = 0; is_plain && i < value->count; i++) {
    weight += is_inlined(value->operands[i]) ? weigh(value->operands[i]) : 0;
  }
  return weight;
}

// The expression with the `let`s of a block written out.
static Node *expand(Module *module, Node *value, const Block *block) {
  if (!is_inlined(value) && value->block != block) {
    return value;
  }
  Block apart = {0};
  Builder builder = builder_at(module, NULL, &apart, NULL);
  Node *copy = build_copy(&builder, value);
  copy->block = NULL;
  for (uint32_t i = 0; i < value->count; i++) {
    copy->operands[i] = expand(module, value->operands[i], block);
  }
  return copy;
}

// A short `let` or two may come first; the condition then repeats them.
static Node *find_test(const Block *body) {
  Node *test = body->first;
  for (uint32_t weight = 0; test && !is_statement(test); test = test->next) {
    weight += weigh(test);
    if (weight > HEAVIEST_REPEATED) {
      return NULL;
    }
  }
  bool exits = test && test->kind == NODE_IF && !test->blocks->sibling->first &&
               test->blocks->first && test->blocks->first->kind == NODE_EXIT;
  return exits && (!test->previous ||
                   (is_inlined(test->operands[0]) &&
                    weigh(test->operands[0]) <= HEAVIEST_REPEATED))
             ? test
             : NULL;
}

static void shape_loop(Statements *statements, Node *loop) {
  Block *body = loop->blocks, *continuing = body->sibling;
  Node *test = find_test(body);
  if (!test) {
    return;
  }
  Node *condition = test->previous
                        ? expand(statements->module, test->operands[0], body)
                        : test->operands[0];
  Node *update = continuing->first ? continuing->first
                                   : find_step(statements, body, condition);
  bool is_update = update->kind == NODE_STORE &&
                   continuing->first == continuing->last &&
                   !uses_declarations_of(statements, update, body);
  if (continuing->first && !is_update) {
    return;
  }
  remove_jump(test->blocks->first);
  unlink_node(test);
  loop->count = 1;
  loop->operands[0] = negate(statements, condition);
  if (is_update &&
      (continuing->first ||
       (!AT(statements->module->context, statements->is_continued, loop) &&
        body->first != body->last && is_inlined(condition) &&
        mentions(condition, update->operands[0])))) {
    Block *home = update->block;
    take_initializer(statements, loop, update->operands[0]);
    if (home == body && continuing->sibling) {
      unlink_node(update);
      insert_node(continuing, NULL, update);
    }
    Variable *counter = lifetime_of(statements, update->operands[0])
                            ? update->operands[0]->variable
                            : NULL;
    if (counter && !counter->hint && is_integer(counter->type)) {
      static const char *const names[] = {"i", "j", "k"};
      counter->hint = names[scope_of(statements, loop->block)->loop_depth %
                            COUNT_OF(names)];
    }
  }
}

// A loop without an exit is an error unless it has a condition.
static void end_loop(Statements *statements, Node *loop) {
  Block *continuing = loop->blocks->sibling;
  Node *condition = constant_bool(statements->module, !continuing->first);
  if (continuing->first) {
    Builder builder =
        builder_at(statements->module, statements->function, continuing, NULL);
    build_node(&builder, NODE_BREAK_IF, type_void(), NODES(condition))->target =
        loop;
    loop->exit_count++;
  } else {
    loop->count = 1;
    loop->operands[0] = condition;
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

void shape_compound(Statements *statements, Node *node) {
  if (node->kind == NODE_IF && !node->blocks->first &&
      node->blocks->sibling->first) {
    node->operands[0] = negate(statements, node->operands[0]);
    move_nodes(node->blocks->sibling->first, node->blocks, NULL);
  } else if (node->kind == NODE_LOOP) {
    shape_loop(statements, node);
    if (!node->count && !node->exit_count) {
      end_loop(statements, node);
    }
  } else if (node->kind == NODE_SWITCH) {
    shape_switch(node);
  }
}
