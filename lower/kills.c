// After `discard`, an invocation runs on, though it writes nothing. That is all
// a kill needs, and keeps its neighbours' derivatives defined, unless a loop or
// a subgroup operation can follow. Then it must return, from its callers too.
#include "lower/lower.h"

// An atomic may become a loop.
enum { EFFECTS_NOTICING = EFFECT_LOOPS | EFFECT_SUBGROUP | EFFECT_ATOMIC };

// A function's `note` is the flag, if its callers must learn of its kills.
static void lower_function(Module *module, Function *function, Variable *flag) {
  uint32_t noticing = 0;
  for (uint32_t i = function->operations.count; i--;) {
    Node *node = function->operations.items[i];
    bool is_followed = noticing & EFFECTS_NOTICING;
    noticing |= node_effects(node);
    if (!(node_effects(node) & EFFECT_KILL)) {
      continue;
    }
    bool must_end = function->note || is_followed || enclosing_loop(node);
    Builder builder = builder_after(module, function, node);
    if (node->kind == NODE_CALL && must_end) {
      node->callee->note = flag;
      Builder then = builder_in(
          &builder,
          build_if(&builder, build_load(&builder, flag->node))->blocks);
      build_return(&then, NULL);
    } else if (node->kind == NODE_DISCARD && function->note) {
      build_store(&builder, flag->node, constant_bool(module, true));
    } else if (node->kind == NODE_DISCARD && !must_end) {
      node->next->flags |= NODE_OPTIONAL;
    }
  }
}

void lower_kills(Module *module) {
  Variable *flag =
      new_variable(module, SPACE_PRIVATE, type_scalar(TYPE_BOOL), "discarded");
  for (uint32_t i = 0; i < module->functions.count; i++) {
    module->functions.items[i]->note = NULL;
  }
  for (uint32_t i = module->functions.count; i--;) {
    if (module->functions.items[i]->effects & EFFECT_KILL) {
      lower_function(module, module->functions.items[i], flag);
    }
  }
}
