// Repairs barriers that WGSL cannot prove uniform.
//
// Every invocation runs through every statement that holds a barrier. A flag
// says whether it is really there, and guards all other work; a jump clears the
// flag, and the jump's target sets it again. A loop goes round until a vote
// finds that no invocation is left in it, so it ends exactly when it did
// before.
#include "lower/lower.h"

// Of a statement with blocks.
typedef struct Arrivals {
  Node *exited, *continued;
  bool holds_barrier, is_continued;
} Arrivals;

typedef struct Predicator {
  Module *module;
  Function *function, *vote;
  Node *active, *result;
  SIDE_ARRAY(Node, Arrivals) arrivals;
} Predicator;

static Arrivals *arrivals_at(Predicator *predicator, const Node *statement) {
  return &AT(predicator->module->context, predicator->arrivals, statement);
}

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
  Builder builder = builder_at_start(module, vote);
  // Only the first invocation that says yes writes, so nothing races.
  Node *is_first =
      build_temporary(&builder, constant_bool(module, false), "is_first");
  Builder then = build_then(&builder, new_parameter(module, vote, SPACE_VALUE,
                                                    vote->result, "condition")
                                          ->node);
  build_store(&then, is_first,
              build_binary(&then, OP_EQUAL,
                           build_builtin(&then, BUILTIN_ATOMIC_EXCHANGE,
                                         NODES(claim, one)),
                           zero));
  then = build_then(&builder, build_load(&builder, is_first));
  build_store(&then, outcome, one);
  Node *any =
      build_builtin(&builder, BUILTIN_WORKGROUP_UNIFORM_LOAD, NODES(outcome));
  any->name = "outcome";
  then = build_then(&builder, build_load(&builder, is_first));
  build_builtin(&then, BUILTIN_ATOMIC_STORE, NODES(claim, zero));
  build_store(&then, outcome, zero);
  build_builtin(&builder, BUILTIN_WORKGROUP_BARRIER, 0, NULL);
  build_return(&builder, build_binary(&builder, OP_NOT_EQUAL, any, zero));
  vote->effects = EFFECT_BARRIER | EFFECT_WRITES;
  return vote;
}

static bool holds_barrier(Predicator *predicator, const Node *node) {
  return has_blocks(node) ? arrivals_at(predicator, node)->holds_barrier
                          : node_effects(node) & EFFECT_BARRIER;
}

static bool mark_barriers(Predicator *predicator, const Block *block) {
  bool found = false;
  for (; block; block = block->sibling) {
    for (Node *node = block->first; node; node = node->next) {
      if (has_blocks(node)) {
        bool holds = mark_barriers(predicator, node->blocks);
        arrivals_at(predicator, node)->holds_barrier = holds;
      } else if (node->kind == NODE_CONTINUE) {
        arrivals_at(predicator, node->target)->is_continued = true;
      }
      found |= holds_barrier(predicator, node);
    }
  }
  return found;
}

static void replace_jumps(Predicator *predicator, const Block *block,
                          Node *region) {
  Module *module = predicator->module;
  for (; block; block = block->sibling) {
    for (Node *node = block->first; node; node = node->next) {
      if (has_blocks(node)) {
        replace_jumps(predicator, node->blocks, region);
      } else if (node_terminates(node) &&
                 (node->kind == NODE_RETURN ||
                  holds_barrier(predicator, node->target))) {
        Builder builder = builder_before(module, predicator->function, node);
        if (node->kind != NODE_RETURN) {
          const Arrivals *arrivals = arrivals_at(predicator, node->target);
          build_store(&builder,
                      node->kind == NODE_EXIT ? arrivals->exited
                                              : arrivals->continued,
                      constant_bool(module, true));
        } else if (node->count) {
          build_store(&builder, predicator->result, node->operands[0]);
        }
        build_store(&builder, predicator->active, constant_bool(module, false));
        build_jump(&builder, NODE_EXIT, region);
        remove_jump(node);
      }
    }
  }
}

// Guards the work from `node` up to the next barrier, and returns that.
static Node *guard_work(Predicator *predicator, Node *node) {
  Builder builder =
      builder_before(predicator->module, predicator->function, node);
  // Every invocation starts an entry point.
  if (node != predicator->function->body->first ||
      !predicator->function->entry) {
    builder = build_then(&builder, build_load(&builder, predicator->active));
  }
  Node *region = build_region(&builder);
  while (node && !holds_barrier(predicator, node)) {
    Node *next = node->next;
    unlink_node(node);
    insert_node(region->blocks, NULL, node);
    node = next;
  }
  replace_jumps(predicator, region->blocks, region);
  return node;
}

static void predicate_block(Predicator *predicator, const Block *block);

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
      result = build_binary(builder, OP_LOGICAL_OR, result,
                            build_binary_with(builder, OP_EQUAL, selector,
                                              (uint32_t)block->selectors[i]));
    }
  }
  return taken->is_default ? build_unary(builder, OP_NOT, result) : result;
}

// The arms run one after the other.
static void predicate_choice(Predicator *predicator, Node *statement) {
  Builder builder =
      builder_before(predicator->module, predicator->function, statement);
  Arrivals *arrivals = arrivals_at(predicator, statement);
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

static void predicate_loop(Predicator *predicator, Node *loop) {
  Module *module = predicator->module;
  Builder builder = builder_before(module, predicator->function, loop);
  Block *body = loop->blocks, *continuing = body->sibling;
  Arrivals *arrivals = arrivals_at(predicator, loop);
  Node *no = constant_bool(module, false);
  arrivals->exited = build_temporary(&builder, no, "left_loop");
  arrivals->continued = arrivals->is_continued
                            ? build_temporary(&builder, no, "continues")
                            : NULL;
  if (continuing->last && continuing->last->kind == NODE_BREAK_IF) {
    Node *test = continuing->last;
    builder = builder_in(&builder, continuing);
    build_exit_if(&builder, test->operands[0], loop);
    remove_jump(test);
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

  Node *any = build_call(&builder, predicator->vote,
                         NODES(build_load(&builder, predicator->active)));
  build_exit_if(&builder, build_unary(&builder, OP_NOT, any), loop);
  builder = builder_after(module, predicator->function, loop);
  build_store(&builder, predicator->active,
              build_load(&builder, arrivals->exited));
}

// Returns the next node. The result is taken under a guard, so that an
// invocation that is not there keeps the value that it had.
static Node *predicate_call(Predicator *predicator, Node *call) {
  Builder builder =
      builder_before(predicator->module, predicator->function, call);
  Node *result = build_longer_call(&builder, call,
                                   build_load(&builder, predicator->active));
  if (call->type->kind == TYPE_VOID) {
    unlink_node(call);
    return call->next;
  }
  replace_node(call, build_let(&builder, result, NULL));
  return call->replacement;
}

static void predicate_block(Predicator *predicator, const Block *block) {
  for (Node *node = block->first; node;) {
    Node *next = node->next;
    if (!holds_barrier(predicator, node)) {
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

static void predicate_function(Predicator *predicator, Function *function) {
  Module *module = predicator->module;
  const Type *flag = type_scalar(TYPE_BOOL);
  predicator->function = function;
  predicator->active = new_local(module, function, flag, "is_active")->node;
  predicator->result =
      function->result->kind != TYPE_VOID
          ? new_local(module, function, function->result, "result")->node
          : NULL;
  mark_barriers(predicator, function->body);
  predicate_block(predicator, function->body);
  Builder builder = builder_at_start(module, function);
  build_store(&builder, predicator->active,
              function->entry ? constant_bool(module, true)
                              : new_parameter(module, function, SPACE_VALUE,
                                              flag, "is_called")
                                    ->node);
  if (predicator->result) {
    builder.before = NULL;
    build_return(&builder, build_load(&builder, predicator->result));
  }
  function->effects |= EFFECT_BRANCHES;
  finish_replacing(function);
}

void predicate_barriers(Module *module) {
  Predicator predicator = {.module = module, .vote = build_vote(module)};
  FunctionList changed = {0};
  EACH_FUNCTION(function, module) {
    if (function->effects & EFFECT_BARRIER) {
      predicate_function(&predicator, function);
      PUSH(module->context, changed, function);
    }
  }
  lower_exits_of(module, &changed);
  PUSH(module->context, module->functions, predicator.vote);
  module->forms |= FORM_GUARDS;
}
