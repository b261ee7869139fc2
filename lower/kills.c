// After `discard`, an invocation runs on, though it writes nothing. That is all
// a kill needs, and keeps its neighbours' derivatives defined, unless a loop or
// a subgroup operation can follow. Then it must return, from its callers too.
#include "lower/lower.h"

// An atomic may become a loop.
enum { EFFECTS_NOTICING = EFFECT_LOOPS | EFFECT_SUBGROUP | EFFECT_ATOMIC };

typedef struct Kills {
  Module *module;
  Variable *flag;
  SIDE_ARRAY(Function, bool) tells_callers;
} Kills;

// Takes callers first.
static void lower_function(Kills *kills, Function *function) {
  Module *module = kills->module;
  NodeList nodes =
      list_effects(module, function, EFFECTS_NOTICING | EFFECT_KILL);
  bool tells_callers = AT(module->context, kills->tells_callers, function);
  uint32_t later_effects = 0;
  for (uint32_t i = nodes.count; i--;) {
    Node *node = nodes.items[i];
    bool is_followed = later_effects & EFFECTS_NOTICING;
    later_effects |= node_effects(node);
    if (!(node_effects(node) & EFFECT_KILL)) {
      continue;
    }
    bool must_end = tells_callers || is_followed || enclosing_loop(node);
    Builder builder = builder_after(module, function, node);
    if (node->kind == NODE_KILL) {
      node->kind = NODE_DISCARD;
      node->next->is_optional = !must_end;
      if (tells_callers) {
        build_store(&builder, kills->flag->node, constant_bool(module, true));
      }
    } else if (must_end) {
      AT(module->context, kills->tells_callers, node->callee) = true;
      Builder then =
          build_then(&builder, build_load(&builder, kills->flag->node));
      build_return(&then, NULL);
    }
  }
}

bool lower_kills(Module *module) {
  Kills kills = {.module = module,
                 .flag = new_variable(module, SPACE_PRIVATE,
                                      type_scalar(TYPE_BOOL), "discarded")};
  for (uint32_t i = module->functions.count; i--;) {
    if (module->functions.items[i]->effects & EFFECT_KILL) {
      lower_function(&kills, module->functions.items[i]);
    }
  }
  return true;
}
