// Chooses the least code to predicate. A stretch is a statement that all
// invocations enter and that no jump leaves, or else the end of a function.
// What it assigns becomes divergent, which can call for another stretch.
#include "lower/uniformity/uniformity.h"

enum { MOST_ROUNDS = 12 };

static void guard_whole(Analysis *analysis, const Function *function) {
  *repair_of(analysis, function) =
      (Repair){function->body->first, ~(Taint)0, !function->entry};
}

static void blame_call(Analysis *analysis, const Node *call) {
  if (facts_of(analysis, call)->is_partial) {
    guard_whole(analysis, call->callee);
  }
  Taint needs = summary_of(analysis, call->callee)->needs[NEED_BARRIER];
  for (uint32_t i = 0; i < call->count; i++) {
    if (taint_of(analysis, call->operands[i]) & DIVERGENT) {
      repair_of(analysis, call->callee)->divergent_parameters |=
          needs & parameter_bit(i);
    }
  }
}

// Returns whether the node holds a divergent barrier that no stretch in it
// takes care of.
static bool find_strays(Analysis *analysis, const Node *node) {
  Facts *facts = facts_of(analysis, node);
  if (!has_blocks(node)) {
    return node_effects(node) & EFFECT_BARRIER && facts->is_partial;
  }
  bool has_strays = false;
  for (const Block *block = node->blocks; block && !facts->is_stretch;
       block = block->sibling) {
    for (const Node *inner = block->first; inner; inner = inner->next) {
      has_strays |= find_strays(analysis, inner);
    }
  }
  facts->is_stretch |= has_strays && !facts->is_partial && !facts->is_left;
  return has_strays && !facts->is_stretch;
}

static void find_stretches(Analysis *analysis, const Function *function) {
  Repair *repair = repair_of(analysis, function);
  Node *last_uniform = function->body->first;
  for (Node *node = last_uniform; node != repair->first_guarded;
       node = node->next) {
    last_uniform = facts_of(analysis, node)->is_partial ? last_uniform : node;
    if (find_strays(analysis, node)) {
      repair->first_guarded = last_uniform;
      return;
    }
  }
}

// Takes the newest analysis, in which calls inside stretches are partial too.
// Returns whether a callee's repair grew.
static bool blame_calls(Analysis *analysis, const Function *function) {
  bool has_grown = false;
  EACH_NODE(node, function) {
    if (node->kind == NODE_CALL && node->callee->effects & EFFECT_BARRIER) {
      const Repair *repair = repair_of(analysis, node->callee),
                   before = *repair;
      blame_call(analysis, node);
      has_grown |= repair->divergent_parameters != before.divergent_parameters;
    }
  }
  return has_grown;
}

// Returns the divergent effects that remain.
static uint32_t plan_repairs(Analysis *analysis) {
  uint32_t divergent = EFFECT_BARRIER;
  for (uint32_t round = 0;; round++) {
    bool has_grown = false;
    EACH_FUNCTION(function, analysis->module) {
      if (function->effects & EFFECT_BARRIER && round == MOST_ROUNDS) {
        guard_whole(analysis, function);
        has_grown = true;
      } else if (function->effects & EFFECT_BARRIER) {
        find_stretches(analysis, function);
        has_grown |= blame_calls(analysis, function);
      }
    }
    if (!has_grown && !(divergent & EFFECT_BARRIER)) {
      return divergent;
    }
    divergent = analyze_uniformity(analysis);
    if (round == MOST_ROUNDS) {
      return divergent;
    }
  }
}

static void make_loads_uniform(const Summary *summary) {
  for (uint32_t i = 0; i < summary->load_count; i++) {
    if (summary->needs[NEED_BARRIER] >> (FIRST_LOAD_BIT + i) & 1) {
      summary->loads[i]->kind = NODE_BUILTIN;
      summary->loads[i]->op = BUILTIN_WORKGROUP_UNIFORM_LOAD;
    }
  }
}

bool lower_uniformity(Module *module) {
  if (!(module->effects & EFFECT_BRANCHES) ||
      !(module->effects & (EFFECTS_CONVERGENT | EFFECT_BARRIER))) {
    return false;
  }
  Analysis analysis = {
      .module = module,
      .enough =
          module->effects & (EFFECT_BARRIER | EFFECT_SUBGROUP) ? 0 : DIVERGENT};
  uint32_t divergent = analyze_uniformity(&analysis);
  bool predicates = divergent & EFFECT_BARRIER;
  divergent = predicates ? plan_repairs(&analysis) : divergent;
  module->divergent_effects = divergent & EFFECTS_CONVERGENT;
  EACH_FUNCTION(function, module) {
    make_loads_uniform(summary_of(&analysis, function));
  }
  if (predicates) {
    predicate_barriers(&analysis);
  }
  return module->effects & EFFECT_BARRIER;
}
