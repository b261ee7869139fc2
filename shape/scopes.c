// A value may be used wherever it dominates, but a `let` only in its block, so
// other uses go through a variable.
#include "shape/shape.h"

typedef struct Facts {
  Node *carrier;     // the variable that holds the value
  bool is_skipped;   // in a loop's body, after a `continue` of that loop
  bool is_continued; // a loop, once a `continue` has been seen
} Facts;

typedef struct Scopes {
  Module *module;
  Function *function;
  SIDE_ARRAY(Node, Facts) nodes;
  SIDE_ARRAY(Block, bool) open; // while the walk is in its scope
} Scopes;

static Facts *facts_of(Scopes *scopes, const Node *node) {
  return &AT(scopes->module->context, scopes->nodes, node);
}

static bool *is_open(Scopes *scopes, const Block *block) {
  return &AT(scopes->module->context, scopes->open, block);
}

// A continuing block sees only what no `continue` can skip.
static bool is_in_scope(Scopes *scopes, const Node *value) {
  const Block *block = value->block;
  return *is_open(scopes, block) &&
         !(block->sibling && *is_open(scopes, block->sibling) &&
           facts_of(scopes, value)->is_skipped);
}

static Node *bring_into_scope(Scopes *scopes, Builder *builder, Node *value) {
  if (is_leaf(value) || is_in_scope(scopes, value)) {
    return value;
  }
  if (value->kind == NODE_ACCESS) {
    Node *base = bring_into_scope(scopes, builder, value->operands[0]),
         *index = bring_into_scope(scopes, builder, value->operands[1]);
    return build_node(builder, NODE_ACCESS, value->type, NODES(base, index));
  }
  Node **carrier = &facts_of(scopes, value)->carrier;
  if (!*carrier && value->kind == NODE_LET && value->name) {
    *carrier = make_variable(builder, value);
  } else if (!*carrier) {
    Builder after = builder_after(builder->module, builder->function, value);
    *carrier = build_temporary(&after, value, value->name);
  }
  return build_load(builder, *carrier);
}

static void visit_block(Scopes *scopes, Block *block) {
  const Node *loop = block->parent && block->parent->kind == NODE_LOOP &&
                             block == block->parent->blocks
                         ? block->parent
                         : NULL;
  bool is_skipped = false;
  *is_open(scopes, block) = true;
  for (Node *node = block->first; node; node = node->next) {
    for (uint32_t i = 0; i < node->count; i++) {
      if (node->operands[i]->block && node->operands[i]->block != block) {
        Builder builder =
            builder_before(scopes->module, scopes->function, node);
        node->operands[i] =
            bring_into_scope(scopes, &builder, node->operands[i]);
      }
    }
    if (is_skipped) {
      facts_of(scopes, node)->is_skipped = true;
    }
    if (node->kind == NODE_CONTINUE) {
      facts_of(scopes, node->target)->is_continued = true;
    }
    if (has_blocks(node)) {
      EACH_BLOCK(child, node) {
        visit_block(scopes, child);
        *is_open(scopes, child) =
            node->kind == NODE_LOOP && child == node->blocks;
      }
      *is_open(scopes, node->blocks) = false;
      is_skipped = loop && facts_of(scopes, loop)->is_continued;
    }
  }
}

bool shape_scopes(Module *module) {
  Scopes scopes = {.module = module};
  EACH_FUNCTION(function, module) {
    if (function->effects & EFFECT_BRANCHES) {
      scopes.function = function;
      visit_block(&scopes, function->body);
    }
  }
  return true;
}
