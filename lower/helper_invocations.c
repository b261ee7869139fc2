// What a fragment shader needs to know of being a helper: a demotion must
// change what it reads, and since a helper's atomics change nothing, it must
// not wait for one to succeed.
#include "lower/lower.h"

static bool is_raw(const Node *path) {
  while (path->kind == NODE_ACCESS) {
    path = path->operands[0];
  }
  return path->kind == NODE_DEREFERENCE;
}

// As lower_atomic decides, which cannot know the stage.
static bool may_retry(const Node *atomic) {
  bool orders =
      atomic->op == BUILTIN_ATOMIC_MIN || atomic->op == BUILTIN_ATOMIC_MAX;
  return atomic->op == BUILTIN_ATOMIC_COMPARE_EXCHANGE ||
         ((orders || atomic->op == BUILTIN_ATOMIC_ADD) &&
          is_float(atomic->type)) ||
         // Words may have another signedness than what they hold.
         (orders && (atomic->type != atomic->operands[0]->type ||
                     is_raw(atomic->operands[0])));
}

bool lower_helper_invocations(Module *module) {
  SIDE_ARRAY(Function, bool) is_guarded = {0};
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    for (uint32_t j = 0;
         entry->stage == STAGE_FRAGMENT && j < entry->functions.count; j++) {
      Function *function = entry->functions.items[j];
      if (AT(module->context, is_guarded, function)) {
        continue;
      }
      AT(module->context, is_guarded, function) = true;
      EACH_NODE(node, function) {
        if (node->kind == NODE_ATOMIC && may_retry(node)) {
          Builder builder = builder_before(module, function, node);
          skip_if(&builder, node, system_input(module, SYSTEM_HELPER));
        }
      }
    }
  }
  Variable *helper = module->system_inputs[SYSTEM_HELPER];
  for (uint32_t i = 0; helper && i < module->functions.count; i++) {
    EACH_NODE(node, module->functions.items[i]) {
      if (node->kind == NODE_DEMOTE) {
        Builder builder =
            builder_after(module, module->functions.items[i], node);
        build_store(&builder, helper->node, constant_bool(module, true));
        helper->is_written = true;
      }
    }
  }
  return helper;
}
