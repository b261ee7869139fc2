// Marks the parts of memory that must be atomic, and the vectors that must be
// split.
#include "lower/memory/layout.h"

typedef enum Mark { MARK_NONE, MARK_ATOMIC, MARK_SPLIT } Mark;

// Marks the layouts from a variable down to a reference, and returns the last.
static Layout *mark_path(Pass *pass, const Node *reference, Mark mark) {
  Layout *layout = NULL;
  if (reference->kind == NODE_ACCESS) {
    Layout *parent = mark_path(pass, reference->operands[0], mark);
    expect_parts(pass->module->context, parent);
    layout = parent->members ? parent->members[reference->operands[1]->bits]
                             : parent->element;
  } else if (reference->kind == NODE_DEREFERENCE) {
    layout = reference->layout;
    demands_of(&pass->planning,
               &representative(memory_of(pass, root_of(reference)))->extent)
        ->is_atomic |= mark == MARK_ATOMIC;
  } else {
    // Workgroup memory has no offsets; its layout only carries the marks.
    Variable *variable = reference->variable;
    layout = variable->layout =
        variable->layout ? variable->layout
                         : natural_layout(&pass->module->types, &pass->layouts,
                                          variable, variable->type, false);
  }
  Demands *demands = demands_of(&pass->planning, layout);
  demands->is_atomic |= mark == MARK_ATOMIC;
  demands->is_split |= mark == MARK_SPLIT;
  return layout;
}

// WGSL lets a store to one component write the whole vector. That matters only
// if invocations can write different components of one vector without racing in
// Vulkan: so, unless some component is part of every run of such stores.
static void end_run(Pass *pass) {
  if (pass->run) {
    Demands *vector =
        demands_of(&pass->planning, mark_path(pass, pass->run, MARK_NONE));
    vector->left_out |= ~pass->run_components & 0xf;
    if (vector->left_out == 0xf) {
      mark_path(pass, pass->run, MARK_SPLIT);
    }
  }
  pass->run = NULL;
  pass->run_components = 0;
}

// The columns of a row-major matrix are components of the vectors in memory.
static const Node *row_major_column(Pass *pass, const Node *reference) {
  for (uint32_t i = 0; i < 2 && reference->kind == NODE_ACCESS &&
                       root_of(reference)->space == SPACE_STORAGE;
       i++) {
    if (reference->operands[0]->type->kind == TYPE_MATRIX) {
      return mark_path(pass, reference->operands[0], MARK_NONE)->row_major
                 ? reference
                 : NULL;
    }
    reference = reference->operands[0];
  }
  return NULL;
}

static void mark_store(Pass *pass, const Node *reference) {
  const Node *column = row_major_column(pass, reference);
  reference = column ? column : reference;
  const Node *vector =
      reference->kind == NODE_ACCESS ? reference->operands[0] : NULL;
  const Variable *root = root_of(reference);
  bool is_partial = vector && (column || vector->type->kind == TYPE_VECTOR) &&
                    memory_of(pass, root);
  if (!is_partial || !pass->run || pass->run->block != vector->block ||
      !same_expression(pass->run, vector, true)) {
    end_run(pass);
  }
  if (is_partial) {
    pass->run = vector;
    pass->run_components |=
        has_constant_index(reference) ? 1U << reference->operands[1]->bits : 0;
  }
}

void mark_demands(Pass *pass, Function *function) {
  EACH_NODE(node, function) {
    if (node->kind == NODE_ATOMIC) {
      pass->module->context->word = node->word;
      mark_path(pass, node->operands[0], MARK_ATOMIC);
    } else if (node->kind == NODE_STORE) {
      mark_store(pass, node->operands[0]);
    }
    if (!node->next || has_blocks(node) || node->kind == NODE_CALL) {
      end_run(pass);
    }
  }
}
