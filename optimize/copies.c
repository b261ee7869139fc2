// Merges a temporary with the variable that it is copied to or from, if the two
// are never needed at once. Such copies come from `out` and `inout` arguments,
// phis and `?:`. It works on expression trees, where each read has its place.
#include "optimize/optimize.h"

// Positions count statements.
typedef struct Life {
  const Node *first;   // the statement that first names it
  uint32_t start, end; // of that, and of the last
  uint32_t latest;     // before the statement that the walk is at
  uint32_t reads, writes;
} Life;

typedef struct BlockFacts {
  uint32_t end;
  uint32_t escape; // the latest jump from inside it to beyond it
} BlockFacts;

typedef struct Copies {
  Module *module;
  Function *function;
  SIDE_ARRAY(Variable, Life) lives;
  SIDE_ARRAY(Block, BlockFacts) blocks;
  uint32_t position;
  bool has_merged;
} Copies;

static Life *life_of(Copies *pass, const Node *node) {
  return node->kind == NODE_VARIABLE && is_local(node->variable)
             ? &AT(pass->module->context, pass->lives, node->variable)
             : NULL;
}

static BlockFacts *facts_of(Copies *pass, const Block *block) {
  return &AT(pass->module->context, pass->blocks, block);
}

// The local that a store copies whole, or NULL.
static Node *copied_local(const Node *node) {
  const Node *value = node->kind == NODE_STORE ? node->operands[1] : NULL;
  return value && value->kind == NODE_LOAD && is_inlined(value) &&
                 value->operands[0]->kind == NODE_VARIABLE &&
                 is_local(value->operands[0]->variable) &&
                 !value->operands[0]->variable->hides_constant
             ? value->operands[0]
             : NULL;
}

static bool copies_temporaries(const Block *block) {
  for (const Node *node = block->first; node; node = node->next) {
    EACH_BLOCK(child, node) {
      if (copies_temporaries(child)) {
        return true;
      }
    }
    const Node *source = copied_local(node);
    if (source && (source->variable->is_temporary ||
                   (node->operands[0]->kind == NODE_VARIABLE &&
                    node->operands[0]->variable->is_temporary))) {
      return true;
    }
  }
  return false;
}

static void survey_names(Copies *pass, const Node *node,
                         const Node *statement) {
  for (uint32_t i = 0; i < node->count; i++) {
    Life *life = life_of(pass, node->operands[i]);
    if (life) {
      life->start = life->first ? life->start : pass->position;
      life->first = life->first ? life->first : statement;
      life->end = pass->position;
      *(node->kind == NODE_STORE ? &life->writes : &life->reads) += 1;
    } else if (is_inlined(node->operands[i])) {
      survey_names(pass, node->operands[i], statement);
    }
  }
}

static void survey(Copies *pass, const Block *block) {
  for (const Node *node = block->first; node; node = node->next) {
    pass->position++;
    survey_names(pass, node, node);
    EACH_BLOCK(child, node) { survey(pass, child); }
  }
  facts_of(pass, block)->end = pass->position;
}

static bool mentions(const Node *node, const Node *variable) {
  for (uint32_t i = 0; i < node->count; i++) {
    const Node *operand = node->operands[i];
    while (operand->replacement && is_leaf(operand)) {
      operand = operand->replacement;
    }
    if (operand == variable ||
        (is_inlined(operand) && mentions(operand, variable))) {
      return true;
    }
  }
  return false;
}

static bool is_initializer(const Node *statement, const Node *variable) {
  return statement->kind == NODE_STORE && statement->operands[0] == variable &&
         statement->operands[1] != variable &&
         !(is_inlined(statement->operands[1]) &&
           mentions(statement->operands[1], variable));
}

// Whether a function gives a pointer parameter its value before anything else
// can happen to it.
static bool writes_first(const Function *function, const Node *parameter) {
  enum { LONGEST_SEARCH = 32 };
  const Node *node = function->body->first;
  for (uint32_t i = 0; node && i < LONGEST_SEARCH && !has_blocks(node) &&
                       !mentions(node, parameter);
       i++) {
    node = node->next;
  }
  return node && is_initializer(node, parameter);
}

static uint32_t count_mentions(const Node *node, const Node *variable) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < node->count; i++) {
    const Node *operand = node->operands[i];
    count += is_inlined(operand) ? count_mentions(operand, variable)
                                 : operand == variable;
  }
  return count;
}

// Whether the statement is a call that needs nothing of what the variable held.
static bool is_out_argument(const Node *statement, const Node *variable) {
  const Node *call = statement->count && is_inlined(last_operand(statement)) &&
                             statement->kind != NODE_CALL
                         ? last_operand(statement)
                         : statement;
  for (uint32_t i = 0;
       call->kind == NODE_CALL && !has_blocks(statement) && i < call->count;
       i++) {
    if (call->operands[i] == variable) {
      return !enclosing_loop(statement) ||
             (count_mentions(statement, variable) == 1 &&
              writes_first(call->callee,
                           call->callee->parameters.items[i]->node));
    }
  }
  return false;
}

static void merge(Copies *pass, Node *copy, Variable *gone, Variable *kept) {
  Life *from = life_of(pass, gone->node), *into = life_of(pass, kept->node);
  if (from->start < into->start) {
    into->first = from->first;
    into->start = from->start;
  }
  into->end = max_u32(into->end, from->end);
  into->reads += from->reads;
  into->writes += from->writes;
  into->latest = pass->position;
  kept->is_fresh = false;
  gone->node->replacement = kept->node;
  pass->has_merged = true;
  unlink_node(copy);
}

// `source = ...; work on source; target = source`, with no use of the target
// between.
static bool ends_in_target(Copies *pass, const Node *copy, const Node *source,
                           const Life *target) {
  const Life *life = life_of(pass, source);
  if (life->end != pass->position || life->first->block != copy->block ||
      life->first == copy ||
      facts_of(pass, copy->block)->escape >= life->start) {
    return false;
  }
  return is_initializer(life->first, source)
             ? target->latest <= life->start
             : target->latest < life->start &&
                   is_out_argument(life->first, source);
}

// `source = ...; work on source; target = source; work on target`, all in one
// block.
static bool starts_from_source(Copies *pass, const Node *copy,
                               const Node *source, const Life *target) {
  const Life *life = life_of(pass, source);
  return life->end == pass->position && target->first == copy &&
         target->end <= facts_of(pass, copy->block)->end &&
         life->first->block == copy->block &&
         is_initializer(life->first, source);
}

static bool is_fixed_path(const Node *reference) {
  for (; reference->kind == NODE_ACCESS; reference = reference->operands[0]) {
    if (!is_constant(reference->operands[1])) {
      return false;
    }
  }
  return true;
}

static void redirect(Node *store, Node *target) {
  const Node *value = store->operands[1];
  store->operands[0] = target;
  if (value->kind == NODE_LOAD && is_inlined(value) &&
      same_expression(value->operands[0], target, false)) {
    unlink_node(store);
  }
}

// Counts the stores that end the arms of a branch, or redirects them. NO_INDEX
// if an arm goes on without one.
static uint32_t visit_ends(const Node *branch, const Node *source,
                           Node *target) {
  uint32_t count = 0;
  if (!branch || !has_blocks(branch) || branch->kind == NODE_LOOP ||
      branch->exit_count) {
    return NO_INDEX;
  }
  EACH_BLOCK(block, branch) {
    Node *last = block->last;
    bool stores =
        last && last->kind == NODE_STORE && last->operands[0] == source;
    uint32_t own = stores ? 1 : visit_ends(last, source, target);
    if (own == NO_INDEX && !block_terminates(block)) {
      return NO_INDEX;
    }
    count += own == NO_INDEX ? 0 : own;
    if (stores && target) {
      redirect(last, target);
    }
  }
  return count;
}

static void try_copy(Copies *pass, Node *copy, Node *source) {
  Node *target = copy->operands[0];
  const Life *life = life_of(pass, source), *into = life_of(pass, target);
  bool is_temporary = source->variable->is_temporary;
  if (source == target) {
    return;
  }
  if (is_temporary && life->reads == 1 && is_fixed_path(target) &&
      spaces[root_of(target)->space].is_own &&
      visit_ends(copy->previous, source, NULL) == life->writes) {
    visit_ends(copy->previous, source, target);
    Life *root = life_of(pass, root_of(target)->node);
    if (root) {
      // Its first statement is now somewhere in the branch.
      root->first =
          root->start == pass->position ? copy->previous : root->first;
      root->latest = pass->position;
      root->writes += life->writes - 1;
    }
    unlink_node(copy);
  } else if (into && is_temporary && ends_in_target(pass, copy, source, into)) {
    merge(pass, copy, source->variable, target->variable);
  } else if (into && target->variable->is_temporary &&
             starts_from_source(pass, copy, source, into)) {
    merge(pass, copy, target->variable, source->variable);
  }
}

static void rename_all(Copies *pass, Node *node, bool touches) {
  apply_each_replacement(node);
  for (uint32_t i = 0; i < node->count; i++) {
    Life *life = touches ? life_of(pass, node->operands[i]) : NULL;
    if (life) {
      life->latest = pass->position;
    } else if (is_inlined(node->operands[i])) {
      rename_all(pass, node->operands[i], touches);
    }
  }
}

static void merge_copies(Copies *pass, const Block *block) {
  for (Node *node = block->first; node; node = node->next) {
    pass->position++;
    if (node->kind == NODE_STORE && node->operands[1]->kind == NODE_LOAD) {
      rename_all(pass, node, false);
      if (copied_local(node)) {
        try_copy(pass, node, copied_local(node));
      }
    }
    rename_all(pass, node, true);
    if (node->kind == NODE_EXIT || node->kind == NODE_CONTINUE ||
        node->kind == NODE_BREAK_IF) {
      for (const Node *inner = node; inner != node->target;
           inner = inner->block->parent) {
        facts_of(pass, inner->block)->escape = pass->position;
      }
    }
    EACH_BLOCK(child, node) { merge_copies(pass, child); }
  }
}

bool merge_temporaries(Module *module) {
  Copies pass = {.module = module};
  bool has_changed = false;
  EACH_FUNCTION(function, module) {
    if (!function->locals.count || !copies_temporaries(function->body)) {
      continue;
    }
    uint32_t start = pass.position;
    pass.function = function;
    pass.has_merged = false;
    survey(&pass, function->body);
    pass.position = start;
    merge_copies(&pass, function->body);
    for (Node *node = pass.has_merged ? function->body->first : NULL; node;
         node = next_node(node)) {
      rename_all(&pass, node, false);
    }
    has_changed = true;
  }
  return has_changed;
}
