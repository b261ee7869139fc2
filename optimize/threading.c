// A path that ends by setting a flag, on which the next branch only jumps, gets
// a copy of that jump.
#include "ast/fold.h"
#include "optimize/flags.h"

enum {
  LONGEST_APPROACH = 24,
  LONGEST_ARM = 12,
  LONGEST_SEARCH = 32,
  MOST_CASES = 64
};

static bool can_be_copied(Flags *pass, const Node *node) {
  if (node->kind == NODE_LOAD || node->kind == NODE_STORE) {
    return tracked(pass, node->operands[0]);
  }
  return has_trait(node, IS_COMPUTED) && !node_effects(node) &&
         !node->is_kept &&
         !is_reference(node->count ? node->operands[0] : node);
}

// Each path searches the cases.
static bool is_small_branch(const Node *node) {
  uint32_t cases = 0;
  EACH_BLOCK(block, node) { cases += max_u32(block->selector_count, 1); }
  return node->kind == NODE_IF ||
         (node->kind == NODE_SWITCH && cases <= MOST_CASES);
}

// The branch that follows a statement after a few plain nodes, or NULL.
static const Node *find_branch(Flags *pass, const Node *statement) {
  const Node *node = statement->next;
  for (uint32_t i = 0;
       node && i < LONGEST_APPROACH && can_be_copied(pass, node); i++) {
    node = node->next;
  }
  return node && is_small_branch(node) ? node : NULL;
}

static Node *find_store(const Block *block, const Node *variable) {
  Node *node = block->last;
  for (uint32_t i = 0; node && !has_blocks(node) && i < LONGEST_SEARCH;
       i++, node = node->previous) {
    if (node->kind == NODE_STORE && node->operands[0] == variable) {
      return node;
    }
  }
  return NULL;
}

typedef struct Path {
  Flags *pass;
  const Node *statement, *branch;
  Block *leaf;     // a block at whose end control leaves the statement
  Builder builder; // in a block apart, until the copy is known to be of use
  NodeList copied, spent; // the latter: stores that only the copied loads read
} Path;

static Node **copy_of(const Path *path, const Node *node) {
  return &AT(path->pass->module->context, path->pass->copies, node);
}

static Node *mapped(const Path *path, Node *node) {
  return *copy_of(path, node) ? *copy_of(path, node) : node;
}

static void copy_node(Path *path, Node *node) {
  Module *module = path->pass->module;
  PUSH(module->context, path->copied, node);
  if (node->kind == NODE_LOAD) {
    const Variable *variable = node->operands[0]->variable;
    Node *own = find_store(path->builder.block, variable->node),
         *store = own ? own : find_store(path->leaf, variable->node);
    // The copy may be too long to have been searched whole.
    if (own || (store && path->copied.count <= LONGEST_SEARCH)) {
      *copy_of(path, node) = store->operands[1];
      if (!own && variable->is_fresh &&
          tracked(path->pass, variable->node)->loads == 1) {
        PUSH(module->context, path->spent, store);
      }
      return;
    }
  }
  Node *copy = build_copy(&path->builder, node);
  for (uint32_t i = 0; i < node->count; i++) {
    copy->operands[i] = mapped(path, node->operands[i]);
  }
  Node *folded = has_trait(copy, IS_COMPUTED) ? fold_node(module, copy) : NULL;
  *copy_of(path, node) = folded ? folded : copy;
}

static bool only_jumps(const Path *path, const Block *arm) {
  const Node *node = arm->first;
  for (uint32_t i = 0;
       node && i < LONGEST_ARM && can_be_copied(path->pass, node); i++) {
    node = node->next;
  }
  return node && (node->kind == NODE_RETURN ||
                  (node->kind == NODE_EXIT && node->target != path->branch));
}

// What follows the jump's target must not use a node that the new path skips.
static bool is_used_beyond(const Path *path, const Node *jump) {
  for (uint32_t i = 0; jump->kind == NODE_EXIT && i < path->copied.count; i++) {
    if (extent_of(path->pass, path->copied.items[i])->last_use >
        extent_of(path->pass, jump->target)->end) {
      return true;
    }
  }
  return false;
}

static void follow_path(Path *path) {
  for (Node *node = path->statement->next; node != path->branch;
       node = node->next) {
    copy_node(path, node);
  }
  const Node *selector = mapped(path, path->branch->operands[0]);
  const Block *arm =
      is_constant(selector) ? taken_block(path->branch, selector) : NULL;
  if (!arm || !only_jumps(path, arm)) {
    return;
  }
  Node *jump = arm->first;
  for (; !has_trait(jump, IS_JUMP); jump = jump->next) {
    copy_node(path, jump);
  }
  if (is_used_beyond(path, jump)) {
    return;
  }
  if (path->leaf->last->kind == NODE_EXIT) {
    remove_jump(path->leaf->last);
  }
  if (jump->kind == NODE_EXIT) {
    build_jump(&path->builder, NODE_EXIT, jump->target);
  } else {
    build_return(&path->builder,
                 jump->count ? mapped(path, jump->operands[0]) : NULL);
  }
  for (uint32_t i = 0; i < path->spent.count; i++) {
    unlink_node(path->spent.items[i]);
  }
  move_nodes(path->builder.block->first, path->leaf, NULL);
  path->pass->has_changed = true;
}

static void try_leaf(Path *path, Block *block) {
  Block apart = {0};
  path->leaf = block;
  path->builder =
      builder_at(path->pass->module, path->pass->function, &apart, NULL);
  path->spent.count = 0;
  follow_path(path);
  for (; path->copied.count; path->copied.count--) {
    *copy_of(path, path->copied.items[path->copied.count - 1]) = NULL;
  }
}

static void try_ends(Path *path, const Node *statement) {
  for (Block *block = statement->kind == NODE_LOOP ? NULL : statement->blocks;
       block; block = block->sibling) {
    const Node *last = block->last;
    if (last && has_blocks(last)) {
      try_ends(path, last);
    } else if (last && !has_trait(last, IS_JUMP)) {
      try_leaf(path, block);
    }
  }
}

static void try_exits(Path *path, const Node *statement) {
  EACH_BLOCK(block, statement) {
    for (const Node *node = block->first; node && path->statement->exit_count;
         node = node->next) {
      try_exits(path, node);
    }
    if (block->last && block->last->kind == NODE_EXIT &&
        block->last->target == path->statement) {
      try_leaf(path, block);
    }
  }
}

// Backward, so that a branch has its own jumps by the time that others look at
// it.
void thread_jumps(Flags *pass, const Block *block) {
  for (const Node *node = block->last; node; node = node->previous) {
    const Node *branch = has_blocks(node) ? find_branch(pass, node) : NULL;
    if (branch) {
      pass->module->context->word = branch->word;
      Path path = {.pass = pass, .statement = node, .branch = branch};
      try_ends(&path, node);
      try_exits(&path, node);
    }
    EACH_BLOCK(child, node) { thread_jumps(pass, child); }
  }
}
