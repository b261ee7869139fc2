// The last touches on expression trees: each variable is declared in the
// innermost block that holds all its uses, and loops and branches get their
// usual forms.
#include "shape/statements.h"

HOT_INLINE bool is_open(Statements *statements, const Block *block) {
  return scope_of(statements, block)->is_open;
}

HOT_INLINE void note_use(Statements *statements, Lifetime *lifetime,
                         Node *statement) {
  lifetime->latest = statement;
  lifetime->first = lifetime->first ? lifetime->first : statement;
  while (lifetime->first->block != statement->block &&
         !is_open(statements, lifetime->first->block)) {
    lifetime->first = lifetime->first->block->parent;
  }
}

// Of the operands from `first` on.
static void note_reads(Statements *statements, const Node *node, uint32_t first,
                       Node *statement) {
  for (uint32_t i = first; i < node->count; i++) {
    const Node *operand = node->operands[i];
    if (operand->block || is_constant(operand)) {
      continue;
    }
    Lifetime *lifetime = lifetime_of(statements, operand);
    if (lifetime) {
      note_use(statements, lifetime, statement);
      lifetime->is_carried |=
          !lifetime->assigned || !is_open(statements, lifetime->assigned);
    } else if (is_inlined(operand)) {
      note_reads(statements, operand, 0, statement);
    }
  }
}

static void note_assignment(Statements *statements, Lifetime *lifetime,
                            Node *store) {
  const Block *block = store->block, *before = lifetime->assigned;
  lifetime->starts_with_store |= !lifetime->first;
  note_use(statements, lifetime, store);
  if (before && before->sibling == block && block->parent->kind == NODE_IF) {
    lifetime->assigned = block->parent->block;
  } else if (!before || !is_open(statements, before)) {
    lifetime->assigned = block;
  }
}

static void find_lifetimes(Statements *statements, const Block *block,
                           uint32_t loop_depth) {
  Context *context = statements->module->context;
  *scope_of(statements, block) = (Scope){true, (uint16_t)loop_depth};
  for (Node *node = block->first; node; node = node->next) {
    Lifetime *assigned = node->kind == NODE_STORE
                             ? lifetime_of(statements, node->operands[0])
                             : NULL;
    const Node *value = assigned ? node->operands[1] : NULL;
    if (value && value->kind == NODE_LOAD && is_inlined(value) &&
        value->operands[0] == node->operands[0]) {
      unlink_node(node);
      continue;
    }
    note_reads(statements, node, assigned != NULL, node);
    if (assigned) {
      note_assignment(statements, assigned, node);
    } else if (node->kind == NODE_CONTINUE) {
      AT(context, statements->is_continued, node->target) = true;
    } else if (has_blocks(node)) {
      EACH_BLOCK(child, node) {
        find_lifetimes(statements, child,
                       loop_depth + (node->kind == NODE_LOOP));
      }
      PUSH(context, statements->compounds, node);
    }
  }
  scope_of(statements, block)->is_open = false;
}

// A `var` in a loop is zeroed each time round.
static void declare(Statements *statements, Variable *local) {
  Lifetime *lifetime = lifetime_of(statements, local->node);
  if (!lifetime->first) {
    return;
  }
  while (lifetime->is_carried && !local->is_fresh &&
         scope_of(statements, lifetime->first->block)->loop_depth) {
    lifetime->first = lifetime->first->block->parent;
  }
  if (lifetime->first->kind == NODE_STORE && lifetime->starts_with_store) {
    lifetime->first->kind = NODE_DECLARE;
  } else {
    Builder builder = builder_before(statements->module, statements->function,
                                     lifetime->first);
    lifetime->first =
        build_node(&builder, NODE_DECLARE, type_void(), NODES(local->node));
  }
}

bool shape_statements(Module *module) {
  Statements statements = {.module = module};
  RESERVE(module->context, statements.lifetimes, module->variables.count);
  EACH_FUNCTION(function, module) {
    module->context->word = function->word;
    statements.function = function;
    statements.compounds.count = 0;
    find_lifetimes(&statements, function->body, 0);
    for (uint32_t i = 0; i < function->locals.count; i++) {
      declare(&statements, function->locals.items[i]);
    }
    for (uint32_t i = 0; i < statements.compounds.count; i++) {
      shape_compound(&statements, statements.compounds.items[i]);
    }
    if (function->result->kind != TYPE_VOID &&
        !block_terminates(function->body)) {
      Builder builder = builder_at(module, function, function->body, NULL);
      build_return(&builder, NULL);
    }
  }
  return true;
}
