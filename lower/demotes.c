// A demoted invocation must go on to help its neighbours with derivatives and
// subgroup operations. WGSL's `discard` does that, but naga's ends the
// invocation. Where it matters, a flag guards the stores instead, and the
// `discard` comes last.
#include "lower/lower.h"

// Takes callers first. A function has `followed` as its stamp if its neighbours
// may be needed after it returns. Returns whether it now sets the flag.
static bool defer_demotes(Module *module, Function *function, Variable *flag,
                          uint32_t followed) {
  bool is_followed = function->stamp == followed, has_deferred = false;
  for (uint32_t i = function->operations.count; i--;) {
    Node *node = function->operations.items[i];
    bool matters = is_followed || (function->effects & EFFECTS_CONVERGENT &&
                                   enclosing_loop(node));
    if (matters && node->kind == NODE_CALL) {
      node->callee->stamp = followed;
    } else if (matters && node->kind == NODE_DISCARD &&
               !(node->flags & NODE_KILLS)) {
      Builder builder = builder_before(module, function, node);
      build_store(&builder, flag->node, constant_bool(module, true));
      unlink_node(node);
      has_deferred = true;
    }
    is_followed |= (node_effects(node) & EFFECTS_CONVERGENT) != 0;
  }
  return has_deferred;
}

static void guard_store(Builder *builder, Node *node, Variable *flag) {
  Module *module = builder->module;
  bool has_result = node->type && node->type->kind != TYPE_VOID;
  Node *result =
      has_result
          ? build_temporary(builder, constant_zero(module, node->type), "old")
          : NULL;
  Node *is_live = build_unary(builder, OP_NOT, build_load(builder, flag->node));
  Builder then = builder_in(builder, build_if(builder, is_live)->blocks);
  Node *copy = build_copy(&then, node);
  if (result) {
    build_store(&then, result, copy);
  }
  replace_node(node, result ? build_load(builder, result) : NULL);
}

static void guard_function(Module *module, Function *function, Variable *flag) {
  EACH_NODE(node, function) {
    resolve_operands(node);
    Builder builder = builder_before(module, function, node);
    if (node->kind != NODE_CALL && node_effects(node) & EFFECT_STORES) {
      guard_store(&builder, node, flag);
    } else if (node->kind == NODE_RETURN && function->entry &&
               !(node->previous && node->previous->kind == NODE_DISCARD)) {
      Builder then = builder_in(
          &builder,
          build_if(&builder, build_load(&builder, flag->node))->blocks);
      build_node(&then, NODE_DISCARD, NULL, 0, NULL);
    }
  }
}

void lower_demotes(Module *module) {
  Variable *flag =
      new_variable(module, SPACE_PRIVATE, type_scalar(TYPE_BOOL), "demoted");
  uint32_t followed = ++module->stamp, guarded = ++module->stamp;
  bool has_deferred = false;
  for (uint32_t i = module->functions.count; i--;) {
    has_deferred |=
        defer_demotes(module, module->functions.items[i], flag, followed);
  }
  for (uint32_t i = 0; has_deferred && i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    for (uint32_t j = 0; entry->function->effects & EFFECT_DISCARD &&
                         j < entry->functions.count;
         j++) {
      Function *function = entry->functions.items[j];
      if (function->stamp != guarded) {
        function->stamp = guarded;
        guard_function(module, function, flag);
      }
    }
  }
  if (has_deferred) {
    collect_uses(module);
  }
}
