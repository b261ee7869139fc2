// Repairs barriers that WGSL cannot prove uniform.
//
// In a stretch, every invocation runs through every statement that holds a
// barrier. A flag says whether it is really there, and guards all other work; a
// jump clears the flag, and the jump's target sets it again. Unless it is in
// lockstep, a loop goes round until a vote finds that no invocation is left in
// it, so it ends exactly when it did before.
#include "lower/uniformity/uniformity.h"

// Which invocations are known to be active. While all are, the flag is not kept
// up to date.
typedef enum Presence { MAYBE_NONE, SOME, ALL } Presence;

static bool mark_barriers(Predicator *predicator, const Block *block) {
  bool found = false;
  for (; block; block = block->sibling) {
    for (Node *node = block->first; node; node = node->next) {
      if (has_blocks(node)) {
        bool holds = mark_barriers(predicator, node->blocks);
        treatment_of(predicator, node)->holds_barrier = holds;
      } else if (node->kind == NODE_CONTINUE) {
        treatment_of(predicator, node->target)->is_continued = true;
      }
      found |= holds_barrier(predicator, node);
    }
  }
  return found;
}

static Builder before(const Predicator *predicator, Node *node) {
  return builder_before(predicator->module, predicator->function, node);
}

static void set_flag(Builder *builder, Node *flag, bool value) {
  build_store(builder, flag, constant_bool(builder->module, value));
}

static void update_flag(const Predicator *predicator, Builder *builder,
                        Presence presence) {
  if (presence == ALL) {
    set_flag(builder, predicator->active, true);
  }
}

// Returns whether there were any.
static bool replace_jumps(Predicator *predicator, const Block *block,
                          Node *region) {
  bool found = false;
  for (; block; block = block->sibling) {
    for (Node *node = block->first; node; node = node->next) {
      if (has_blocks(node)) {
        found |= replace_jumps(predicator, node->blocks, region);
      } else if (has_trait(node, IS_JUMP) &&
                 (node->kind == NODE_RETURN ||
                  holds_barrier(predicator, node->target))) {
        Builder builder = before(predicator, node);
        if (node->kind != NODE_RETURN) {
          const Treatment *target = treatment_of(predicator, node->target);
          set_flag(&builder,
                   node->kind == NODE_EXIT ? target->exited : target->continued,
                   true);
        } else if (node->count) {
          build_store(&builder, predicator->result, node->operands[0]);
        }
        set_flag(&builder, predicator->active, false);
        build_jump(&builder, NODE_EXIT, region);
        remove_jump(node);
        found = true;
      }
    }
  }
  return found;
}

static bool is_for_all(Predicator *predicator, const Node *node) {
  return holds_barrier(predicator, node) ||
         treatment_of(predicator, node)->is_lockstep;
}

static bool is_plain_return(const Node *node) {
  const Node *jump = node->kind == NODE_IF && !node->blocks->sibling->first
                         ? node->blocks->first
                         : NULL;
  return jump && jump->kind == NODE_RETURN && !jump->count;
}

// Guards the work from `*node` up to the next statement that all run, and
// advances `*node` to that. Values that all compute go in front. Where all are
// active, nothing needs a guard before the first jump.
static Presence guard_work(Predicator *predicator, Node **node,
                           Presence presence) {
  Builder builder = before(predicator, *node);
  if (presence == ALL && is_plain_return(*node)) {
    build_store(&builder, predicator->active,
                build_opposite(&builder, (*node)->operands[0]));
    unlink_node(*node);
    *node = (*node)->next;
    return MAYBE_NONE;
  }
  if (presence == ALL && !facts_of(predicator->analysis, *node)->is_left &&
      !has_trait(*node, IS_JUMP)) {
    *node = (*node)->next;
    return ALL;
  }
  update_flag(predicator, &builder, presence);
  Node *flag =
      presence == ALL ? NULL : build_load(&builder, predicator->active);
  Builder inside = flag ? build_then(&builder, flag) : builder;
  Node *region = build_region(&inside), *work = *node;
  do {
    Node *next = work->next;
    unlink_node(work);
    bool is_shared = is_for_all(predicator, work);
    insert_node(is_shared ? builder.block : region->blocks,
                is_shared ? flag : NULL, work);
    work = next;
  } while (flag && work && !holds_barrier(predicator, work) &&
           !(is_statement(work) && is_for_all(predicator, work)));
  *node = work;
  return replace_jumps(predicator, region->blocks, region) ? MAYBE_NONE
                                                           : presence;
}

static Presence predicate_from(Predicator *predicator, Node *node,
                               Presence presence);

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
static Presence predicate_choice(Predicator *predicator, Node *statement,
                                 Presence presence) {
  Module *module = predicator->module;
  Builder builder = before(predicator, statement);
  bool is_left = facts_of(predicator->analysis, statement)->is_left;
  Node *entered =
           presence == ALL ? NULL : build_load(&builder, predicator->active),
       *rejoins = is_left || statement->exit_count
                      ? build_temporary(&builder, constant_bool(module, false),
                                        "rejoins")
                      : NULL;
  treatment_of(predicator, statement)->exited = rejoins;
  for (const Block *block = statement->blocks; block; block = block->sibling) {
    if (!block->first && !is_left) {
      continue;
    }
    // The only case of a switch is entered by whoever got here.
    bool is_only = !statement->blocks->sibling;
    if (!is_only) {
      Node *matches = matches_case(&builder, statement, block);
      build_store(&builder, predicator->active,
                  entered
                      ? build_binary(&builder, OP_LOGICAL_AND, entered, matches)
                      : matches);
    }
    Presence after = predicate_from(predicator, block->first,
                                    is_only ? presence : MAYBE_NONE);
    move_nodes(block->first, statement->block, statement);
    if (is_left) {
      update_flag(predicator, &builder, after);
      merge_into(&builder, rejoins, predicator->active);
    }
  }
  if (is_left || entered) {
    build_store(&builder, predicator->active,
                is_left ? build_load(&builder, rejoins) : entered);
  }
  unlink_node(statement);
  return is_left ? MAYBE_NONE : presence;
}

static Presence predicate_arms(Predicator *predicator, const Node *statement,
                               Presence presence) {
  Block *arms[] = {statement->blocks, statement->blocks->sibling};
  Presence after[] = {predicate_from(predicator, arms[0]->first, presence),
                      predicate_from(predicator, arms[1]->first, presence)};
  for (uint32_t i = 0; i < 2 && after[0] != after[1]; i++) {
    Builder builder =
        builder_at(predicator->module, predicator->function, arms[i], NULL);
    update_flag(predicator, &builder, after[i]);
  }
  return after[0] < after[1] ? after[0] : after[1];
}

// No invocation leaves such a loop early. One that might never end when nobody
// is in it gets a single vote, at its start.
static void predicate_lockstep_loop(Predicator *predicator, Node *loop,
                                    Presence presence) {
  if (presence == MAYBE_NONE && !treatment_of(predicator, loop)->is_counted) {
    Builder builder = before(predicator, loop);
    Builder then = build_then(
        &builder, build_vote(predicator, &builder,
                             build_load(&builder, predicator->active)));
    unlink_node(loop);
    insert_node(then.block, NULL, loop);
    presence = SOME;
  }
  EACH_BLOCK(block, loop) {
    predicate_from(predicator, block->first, presence);
  }
}

static Presence predicate_loop(Predicator *predicator, Node *loop,
                               Presence presence) {
  Module *module = predicator->module;
  Builder builder = before(predicator, loop);
  Block *body = loop->blocks, *continuing = body->sibling;
  Treatment *treatment = treatment_of(predicator, loop);
  Node *no = constant_bool(module, false);
  update_flag(predicator, &builder, presence);
  treatment->exited = build_temporary(&builder, no, "left_loop");
  treatment->continued = treatment->is_continued
                             ? build_temporary(&builder, no, "continues")
                             : NULL;
  if (continuing->last && continuing->last->kind == NODE_BREAK_IF) {
    Node *test = continuing->last;
    builder = builder_in(&builder, continuing);
    build_exit_if(&builder, test->operands[0], loop);
    remove_jump(test);
  }
  predicate_from(predicator, body->first, SOME);
  predicate_from(predicator, continuing->first, MAYBE_NONE);
  builder = builder_in(&builder, body);
  if (treatment->continued) {
    merge_into(&builder, predicator->active, treatment->continued);
    build_store(&builder, treatment->continued, no);
  }
  move_nodes(continuing->first, body, NULL);
  builder.before = body->first;
  Node *any = build_vote(predicator, &builder,
                         build_load(&builder, predicator->active));
  build_exit_if(&builder, build_unary(&builder, OP_NOT, any), loop);
  presence =
      facts_of(predicator->analysis, loop)->is_left ? MAYBE_NONE : presence;
  if (presence != ALL) {
    builder = builder_after(module, predicator->function, loop);
    build_store(&builder, predicator->active,
                build_load(&builder, treatment->exited));
  }
  return presence;
}

// Returns the next node. The result is taken under a guard, so that an
// invocation that is not there keeps the value that it had.
static Node *predicate_call(Predicator *predicator, Node *call,
                            Presence presence) {
  if (!repair_of(predicator->analysis, call->callee)->is_called_by_some) {
    return call->next;
  }
  Builder builder = before(predicator, call);
  Node *result = build_longer_call(
      &builder, call,
      presence == ALL ? constant_bool(predicator->module, true)
                      : build_load(&builder, predicator->active));
  if (call->type->kind == TYPE_VOID) {
    unlink_node(call);
    return call->next;
  }
  replace_node(call, build_let(&builder, result, NULL));
  return call->replacement;
}

static Presence predicate_statement(Predicator *predicator, Node *statement,
                                    Presence presence) {
  bool is_lockstep = treatment_of(predicator, statement)->is_lockstep;
  if (statement->kind != NODE_LOOP) {
    return is_lockstep ? predicate_arms(predicator, statement, presence)
                       : predicate_choice(predicator, statement, presence);
  }
  if (!is_lockstep) {
    return predicate_loop(predicator, statement, presence);
  }
  predicate_lockstep_loop(predicator, statement, presence);
  return presence;
}

// To the end of the block.
static Presence predicate_from(Predicator *predicator, Node *node,
                               Presence presence) {
  while (node) {
    Node *next = node->next;
    if (!is_for_all(predicator, node)) {
      presence = guard_work(predicator, &node, presence);
      continue;
    }
    if (node->kind == NODE_CALL) {
      next = predicate_call(predicator, node, presence);
    } else if (has_blocks(node) && holds_barrier(predicator, node)) {
      presence = predicate_statement(predicator, node, presence);
    }
    node = next;
  }
  return presence;
}

static void begin_stretch(Predicator *predicator) {
  Variable *flag = new_local(predicator->module, predicator->function,
                             type_scalar(TYPE_BOOL), "is_active");
  flag->is_fresh = true;
  predicator->active = flag->node;
}

// Walks the code outside stretches.
static void find_work(Predicator *predicator, Node *node, const Node *end) {
  for (Node *next = NULL; node != end; node = next) {
    next = node->next;
    if (!holds_barrier(predicator, node)) {
      continue;
    }
    if (node->kind == NODE_CALL) {
      predicate_call(predicator, node, ALL);
    } else if (facts_of(predicator->analysis, node)->is_stretch) {
      begin_stretch(predicator);
      predicate_statement(predicator, node, ALL);
    } else {
      EACH_BLOCK(block, node) { find_work(predicator, block->first, NULL); }
    }
  }
}

static void predicate_end(Predicator *predicator, const Repair *repair) {
  Module *module = predicator->module;
  Function *function = predicator->function;
  module->context->word = function->word;
  Builder builder = builder_at_start(module, function);
  begin_stretch(predicator);
  predicator->result =
      function->result->kind != TYPE_VOID
          ? new_local(module, function, function->result, "result")->node
          : NULL;
  if (repair->is_called_by_some) {
    build_store(&builder, predicator->active,
                new_parameter(module, function, SPACE_VALUE,
                              predicator->active->type, "is_called")
                    ->node);
  }
  predicate_from(predicator, repair->first_guarded,
                 repair->is_called_by_some ? MAYBE_NONE : ALL);
  if (predicator->result) {
    builder.before = NULL;
    build_return(&builder, build_load(&builder, predicator->result));
  }
}

void predicate_barriers(Analysis *analysis) {
  Module *module = analysis->module;
  Predicator predicator = {.module = module, .analysis = analysis};
  FunctionList changed = {0};
  EACH_FUNCTION(function, module) {
    if (!(function->effects & EFFECT_BARRIER)) {
      continue;
    }
    const Repair *repair = repair_of(analysis, function);
    predicator.function = function;
    mark_barriers(&predicator, function->body);
    find_lockstep(&predicator);
    find_work(&predicator, function->body->first, repair->first_guarded);
    if (repair->first_guarded) {
      predicate_end(&predicator, repair);
    }
    function->effects |= EFFECT_BRANCHES;
    finish_replacing(function);
    PUSH(module->context, changed, function);
  }
  lower_exits_of(module, &changed);
  if (predicator.vote) {
    PUSH(module->context, module->functions, predicator.vote);
  }
  module->forms |= FORM_GUARDS;
}
