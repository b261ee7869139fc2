// The branches behind `&&`, `||` and `?:`.
#include "optimize/simplify.h"

enum { MOST_SELECTED_WORK = 3 };

static bool is_harmless_call(const Node *node) {
  bool is_harmless =
      node->kind == NODE_CALL &&
      !(node->callee->effects & ~(uint32_t)(EFFECT_READS | EFFECT_BRANCHES));
  for (uint32_t i = 0; i < node->count; i++) {
    is_harmless = is_harmless && !is_reference(node->operands[i]);
  }
  return is_harmless;
}

// How much work an arm does before its last node, or NO_INDEX if that work must
// not be done when the arm is not taken.
static uint32_t speculative_work(const Block *arm) {
  uint32_t work = 0;
  for (const Node *node = arm->first; node != arm->last; node = node->next) {
    bool is_shared = node->kind == NODE_LOAD &&
                     is_mutable(root_of(node->operands[0])) &&
                     !spaces[root_of(node->operands[0])->space].is_own;
    if (node->kind == NODE_LET ||
        (has_trait(node, IS_NEEDED | IS_STATEMENT) &&
         !is_harmless_call(node)) ||
        (node->kind == NODE_BUILTIN && builtins[node->op].effects)) {
      return NO_INDEX;
    }
    work += is_shared || node->kind == NODE_CALL || node->is_kept
                ? MOST_SELECTED_WORK + 1
                : !has_trait(node, IS_STEP | IS_PATH);
  }
  return work;
}

static bool is_opposite(const Node *a, const Node *b) {
  if (a->kind == NODE_UNARY) {
    return a->operands[0] == b;
  }
  return has_opposite(a) && has_opposite(b) &&
         a->op == operators[b->op].opposite &&
         a->operands[0] == b->operands[0] && a->operands[1] == b->operands[1];
}

static Node *join_arms(Builder *builder, Node *condition, Node *if_true,
                       Node *if_false, bool may_select) {
  if (same_expression(if_true, if_false, false)) {
    return if_true;
  }
  if (if_true->type->kind == TYPE_BOOL) {
    if (if_false == condition || is_splat_of(if_false, 0)) {
      return build_binary(builder, OP_LOGICAL_AND, condition, if_true);
    }
    if (if_true == condition || is_splat_of(if_true, 1)) {
      return build_binary(builder, OP_LOGICAL_OR, condition, if_false);
    }
    if (is_splat_of(if_false, 1) || is_opposite(condition, if_false)) {
      return build_binary(builder, OP_LOGICAL_OR,
                          build_opposite(builder, condition), if_true);
    }
    if (is_splat_of(if_true, 0)) {
      return build_binary(builder, OP_LOGICAL_AND,
                          build_opposite(builder, condition), if_false);
    }
  }
  return may_select ? build_select(builder, condition, if_true, if_false)
                    : NULL;
}

void convert_branch(Simplifier *simplifier, Node *statement) {
  Block *then = statement->blocks, *otherwise = then->sibling;
  Node *first = then->last, *second = otherwise->last;
  if (!first || !second || first->kind != NODE_STORE ||
      second->kind != NODE_STORE || first->operands[0] != second->operands[0] ||
      first->operands[0]->kind != NODE_VARIABLE ||
      !is_scalar_or_vector(first->operands[1]->type)) {
    return;
  }
  const Variable *variable = first->operands[0]->variable;
  Local *local = local_of(simplifier, variable->node);
  uint32_t work[] = {speculative_work(then), speculative_work(otherwise)};
  if (!local || !variable->is_temporary ||
      (variable->hint && !variable->is_fresh) || work[0] == NO_INDEX ||
      work[1] == NO_INDEX) {
    return;
  }
  simplifier->module->context->word = statement->word;
  Builder builder =
      builder_after(simplifier->module, simplifier->function, statement);
  Node *value =
      join_arms(&builder, statement->operands[0], first->operands[1],
                second->operands[1], work[0] + work[1] <= MOST_SELECTED_WORK);
  if (!value) {
    return;
  }
  value = refine(&builder, value);
  unlink_node(first);
  unlink_node(second);
  move_nodes(then->first, statement->block, statement);
  move_nodes(otherwise->first, statement->block, statement);
  Node *load = builder.before;
  if (load && load->kind == NODE_LOAD && load->operands[0] == variable->node &&
      local->reads == 1) {
    replace_node(load, value);
  } else {
    build_store(&builder, variable->node, value);
    simplifier->may_find_more = local->has_fewer_stores = true;
  }
  unlink_node(statement);
}
