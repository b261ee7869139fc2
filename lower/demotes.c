// A demoted invocation must go on to help its neighbours with derivatives and
// subgroup operations. WGSL's `discard` does that, but naga's ends the
// invocation. Where it matters, a flag guards the stores instead, and the
// `discard` comes last.
#include "lower/lower.h"

typedef struct Demotes {
  Module *module;
  Variable *flag;
  // Whether a function's neighbours may be needed after it returns.
  SIDE_ARRAY(Function, bool) is_followed;
  SIDE_ARRAY(Function, bool) is_guarded;
} Demotes;

// Takes callers first. Returns whether the function now sets the flag.
static bool defer_demotes(Demotes *demotes, Function *function) {
  Module *module = demotes->module;
  NodeList nodes =
      list_effects(module, function, EFFECTS_CONVERGENT | EFFECT_DISCARD);
  bool is_followed = AT(module->context, demotes->is_followed, function),
       has_deferred = false;
  for (uint32_t i = nodes.count; i--;) {
    Node *node = nodes.items[i];
    bool matters = is_followed || (function->effects & EFFECTS_CONVERGENT &&
                                   enclosing_loop(node));
    if (matters && node->kind == NODE_CALL) {
      AT(module->context, demotes->is_followed, node->callee) = true;
    } else if (matters && node->kind == NODE_DEMOTE) {
      Builder builder = builder_before(module, function, node);
      build_store(&builder, demotes->flag->node, constant_bool(module, true));
      unlink_node(node);
      has_deferred = true;
    } else if (node->kind == NODE_DEMOTE) {
      node->kind = NODE_DISCARD;
    }
    is_followed |= (node_effects(node) & EFFECTS_CONVERGENT) != 0;
  }
  return has_deferred;
}

void run_only_if(Builder *builder, Node *node, Node *condition) {
  Module *module = builder->module;
  bool has_result = node->type->kind != TYPE_VOID;
  Node *result =
      has_result
          ? build_temporary(builder, constant_zero(module, node->type), "old")
          : NULL;
  Builder then = build_then(builder, condition);
  Node *copy = build_copy(&then, node);
  if (result) {
    build_store(&then, result, copy);
  }
  replace_node(node, result ? build_load(builder, result) : NULL);
}

void skip_if(Builder *builder, Node *node, Node *flag) {
  run_only_if(builder, node,
              build_unary(builder, OP_NOT, build_load(builder, flag)));
}

static void guard_function(Module *module, Function *function, Variable *flag) {
  EACH_NODE(node, function) {
    Builder builder = builder_before(module, function, node);
    if (node->kind != NODE_CALL && node_effects(node) & EFFECT_STORES) {
      skip_if(&builder, node, flag->node);
    } else if (node->kind == NODE_RETURN && function->entry &&
               !(node->previous && (node->previous->kind == NODE_DISCARD ||
                                    node->previous->kind == NODE_KILL))) {
      Builder then = build_then(&builder, build_load(&builder, flag->node));
      build_statement(&then, NODE_DISCARD);
    }
  }
}

bool lower_demotes(Module *module) {
  Demotes demotes = {.module = module,
                     .flag = new_variable(module, SPACE_PRIVATE,
                                          type_scalar(TYPE_BOOL), "demoted")};
  bool has_deferred = false;
  for (uint32_t i = module->functions.count; i--;) {
    has_deferred |= defer_demotes(&demotes, module->functions.items[i]);
  }
  for (uint32_t i = 0; has_deferred && i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    for (uint32_t j = 0; entry->function->effects & EFFECT_DISCARD &&
                         j < entry->functions.count;
         j++) {
      Function *function = entry->functions.items[j];
      if (!AT(module->context, demotes.is_guarded, function)) {
        AT(module->context, demotes.is_guarded, function) = true;
        guard_function(module, function, demotes.flag);
      }
    }
  }
  return true;
}
