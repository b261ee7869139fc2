// Repairs barriers that WGSL cannot prove uniform.
//
// Every invocation runs through every statement that holds a barrier. A flag
// says whether it is really there, and guards all other work; a jump clears the
// flag, and the jump's target sets it again. A loop goes round until a vote
// finds that no invocation is left in it, so it ends exactly when it did
// before.
#include "lower/lower.h"

// The `note` of a loop or switch that holds a barrier.
typedef struct Arrivals {
  Node *exited, *continued;
  bool is_continued;
} Arrivals;

typedef struct Predicator {
  Module *module;
  Function *function, *vote;
  Node *active, *result;
} Predicator;

static Function *build_vote(Module *module) {
  const Type *word = type_scalar(TYPE_U32);
  Function *vote =
      new_function(module, type_scalar(TYPE_BOOL), "workgroup_any");
  Node *claim =
      new_variable(module, SPACE_WORKGROUP, type_atomic(TYPE_U32), "vote_claim")
          ->node;
  Node *outcome =
      new_variable(module, SPACE_WORKGROUP, word, "vote_outcome")->node;
  Node *zero = constant_u32(module, 0), *one = constant_u32(module, 1);
  Builder builder = {module, vote, vote->body, NULL};
  // Only the first invocation that says yes writes, so nothing races.
  Node *is_first =
      build_temporary(&builder, constant_bool(module, false), "is_first");
  Builder then = builder_in(
      &builder, build_if(&builder, new_parameter(module, vote, SPACE_VALUE,
                                                 vote->result, "condition")
                                       ->node)
                    ->blocks);
  build_store(&then, is_first,
              build_binary(&then, OP_EQUAL,
                           build_builtin(&then, BUILTIN_ATOMIC_EXCHANGE,
                                         NODES(claim, one)),
                           zero));
  then = builder_in(&builder,
                    build_if(&builder, build_load(&builder, is_first))->blocks);
  build_store(&then, outcome, one);
  Node *any =
      build_builtin(&builder, BUILTIN_WORKGROUP_UNIFORM_LOAD, NODES(outcome));
  any->name = "outcome";
  then = builder_in(&builder,
                    build_if(&builder, build_load(&builder, is_first))->blocks);
  build_builtin(&then, BUILTIN_ATOMIC_STORE, NODES(claim, zero));
  build_store(&then, outcome, zero);
  build_builtin(&builder, BUILTIN_WORKGROUP_BARRIER, 0, NULL);
  build_return(&builder, build_binary(&builder, OP_NOT_EQUAL, any, zero));
  vote->effects = EFFECT_BARRIER | EFFECT_WRITES;
  return vote;
}

static bool holds_barrier(const Node *node) {
  return has_blocks(node) ? node->note != NULL
                          : node_effects(node) & EFFECT_BARRIER;
}

static bool mark_barriers(Module *module, const Block *block) {
  bool found = false;
  for (; block; block = block->sibling) {
    for (Node *node = block->first; node; node = node->next) {
      if (has_blocks(node)) {
        Arrivals *arrivals = node->note = NEW(module->context, Arrivals);
        node->note = mark_barriers(module, node->blocks) ? arrivals : NULL;
      } else if (node->kind == NODE_CONTINUE) {
        ((Arrivals *)node->target->note)->is_continued = true;
      }
      found |= holds_barrier(node);
    }
  }
  return found;
}

static void replace_jumps(const Predicator *predicator, const Block *block,
                          Node *region) {
  Module *module = predicator->module;
  for (; block; block = block->sibling) {
    for (Node *node = block->first; node; node = node->next) {
      if (has_blocks(node)) {
        replace_jumps(predicator, node->blocks, region);
      } else if (node_terminates(node) &&
                 (node->kind == NODE_RETURN || node->target->note)) {
        Builder builder = builder_before(module, predicator->function, node);
        if (node->kind != NODE_RETURN) {
          const Arrivals *arrivals = node->target->note;
          build_store(&builder,
                      node->kind == NODE_EXIT ? arrivals->exited
                                              : arrivals->continued,
                      constant_bool(module, true));
        } else if (node->count) {
          build_store(&builder, predicator->result, node->operands[0]);
        }
        build_store(&builder, predicator->active, constant_bool(module, false));
        build_jump(&builder, NODE_EXIT, region);
        unlink_node(node);
      }
    }
  }
}

// Guards the work from `node` up to the next barrier, and returns that.
static Node *guard_work(const Predicator *predicator, Node *node) {
  Builder builder =
      builder_before(predicator->module, predicator->function, node);
  // Every invocation starts an entry point.
  if (node != predicator->function->body->first ||
      !predicator->function->entry) {
    builder = builder_in(
        &builder,
        build_if(&builder, build_load(&builder, predicator->active))->blocks);
  }
  Node *region = build_region(&builder);
  while (node && !holds_barrier(node)) {
    Node *next = node->next;
    unlink_node(node);
    insert_node(region->blocks, NULL, node);
    node = next;
  }
  replace_jumps(predicator, region->blocks, region);
  return node;
}

static void predicate_block(const Predicator *predicator, const Block *block);

static void merge_into(Builder *builder, Node *flag, Node *other) {
  Node *first = build_load(builder, flag);
  build_store(
      builder, flag,
      build_binary(builder, OP_LOGICAL_OR, first, build_load(builder, other)));
}

static Node *matches_case(Builder *builder, const Node *statement,
                          const Block *taken) {
  Node *selector = statement->operands[0],
       *result = constant_bool(builder->module, false);
  if (statement->kind == NODE_IF) {
    return taken == statement->blocks ? selector
                                      : build_unary(builder, OP_NOT, selector);
  }
  for (const Block *block = statement->blocks; block; block = block->sibling) {
    for (uint32_t i = 0;
         (block == taken) != taken->is_default && i < block->selector_count;
         i++) {
      result = build_binary(
          builder, OP_LOGICAL_OR, result,
          build_binary_with(builder, OP_EQUAL, selector, block->selectors[i]));
    }
  }
  return taken->is_default ? build_unary(builder, OP_NOT, result) : result;
}

// The arms run one after the other.
static void predicate_choice(const Predicator *predicator, Node *statement) {
  Builder builder =
      builder_before(predicator->module, predicator->function, statement);
  Arrivals *arrivals = statement->note;
  Node *entered = build_load(&builder, predicator->active);
  arrivals->exited = build_temporary(
      &builder, constant_bool(predicator->module, false), "rejoins");
  for (const Block *block = statement->blocks; block; block = block->sibling) {
    build_store(&builder, predicator->active,
                build_binary(&builder, OP_LOGICAL_AND, entered,
                             matches_case(&builder, statement, block)));
    predicate_block(predicator, block);
    move_nodes(block->first, statement->block, statement);
    merge_into(&builder, arrivals->exited, predicator->active);
  }
  build_store(&builder, predicator->active,
              build_load(&builder, arrivals->exited));
  unlink_node(statement);
}

static void predicate_loop(const Predicator *predicator, Node *loop) {
  Module *module = predicator->module;
  Builder builder = builder_before(module, predicator->function, loop);
  Block *body = loop->blocks, *continuing = body->sibling;
  Arrivals *arrivals = loop->note;
  Node *no = constant_bool(module, false);
  arrivals->exited = build_temporary(&builder, no, "left_loop");
  arrivals->continued = arrivals->is_continued
                            ? build_temporary(&builder, no, "continues")
                            : NULL;
  if (continuing->last && continuing->last->kind == NODE_BREAK_IF) {
    Node *test = continuing->last;
    builder = builder_in(&builder, continuing);
    build_exit_if(&builder, test->operands[0], loop);
    unlink_node(test);
  }
  predicate_block(predicator, body);
  predicate_block(predicator, continuing);
  builder = builder_in(&builder, body);
  if (arrivals->continued) {
    merge_into(&builder, predicator->active, arrivals->continued);
    build_store(&builder, arrivals->continued, no);
  }
  move_nodes(continuing->first, body, NULL);
  builder.before = body->first;
  loop->uses = 0;
  Node *any = build_call(&builder, predicator->vote,
                         NODES(build_load(&builder, predicator->active)));
  build_exit_if(&builder, build_unary(&builder, OP_NOT, any), loop);
  builder = builder_after(module, predicator->function, loop);
  build_store(&builder, predicator->active,
              build_load(&builder, arrivals->exited));
}

// Returns the next node. The result is taken under a guard, so that an
// invocation that is not there keeps the value that it had.
static Node *predicate_call(const Predicator *predicator, Node *call) {
  Builder builder =
      builder_before(predicator->module, predicator->function, call);
  Node **arguments =
      NEW_ARRAY(predicator->module->context, Node *, call->count + 1U);
  memcpy(arguments, call->operands, call->count * sizeof(Node *));
  arguments[call->count] = build_load(&builder, predicator->active);
  Node *result =
      build_call(&builder, call->callee, call->count + 1U, arguments);
  if (call->type->kind == TYPE_VOID) {
    unlink_node(call);
    return call->next;
  }
  replace_node(call, build_let(&builder, result, NULL));
  return call->forward;
}

static void predicate_block(const Predicator *predicator, const Block *block) {
  for (Node *node = block->first; node;) {
    Node *next = node->next;
    if (!holds_barrier(node)) {
      next = guard_work(predicator, node);
    } else if (node->kind == NODE_CALL) {
      next = predicate_call(predicator, node);
    } else if (node->kind == NODE_LOOP) {
      predicate_loop(predicator, node);
    } else if (has_blocks(node)) {
      predicate_choice(predicator, node);
    }
    node = next;
  }
}

static void predicate_function(Module *module, Function *function,
                               Function *vote) {
  Predicator predicator = {
      module, function, vote,
      new_local(module, function, type_scalar(TYPE_BOOL), "is_active")->node,
      NULL};
  if (function->result->kind != TYPE_VOID) {
    predicator.result =
        new_local(module, function, function->result, "result")->node;
  }
  mark_barriers(module, function->body);
  predicate_block(&predicator, function->body);
  Builder builder = {module, function, function->body, function->body->first};
  build_store(&builder, predicator.active,
              function->entry
                  ? constant_bool(module, true)
                  : new_parameter(module, function, SPACE_VALUE,
                                  type_scalar(TYPE_BOOL), "is_called")
                        ->node);
  if (predicator.result) {
    builder.before = NULL;
    build_return(&builder, build_load(&builder, predicator.result));
  }
  function->effects |= EFFECT_BRANCHES;
  lower_exits(module, function);
  simplify(module, function);
}

void predicate_barriers(Module *module) {
  Function *vote = build_vote(module);
  for (uint32_t i = 0; i < module->functions.count; i++) {
    if (module->functions.items[i]->effects & EFFECT_BARRIER) {
      predicate_function(module, module->functions.items[i], vote);
    }
  }
  collect_uses(module);
}
