// WGSL's uniformity analysis, a little more pessimistic: a variable is as
// divergent as the worst store that can come before. Each value gets the set of
// things that it may vary with, and each function a summary in terms of its
// parameters.
#include "lower/lower.h"

typedef uint64_t Taint;

// Bit 0; then a bit for each parameter; then one for each load of workgroup
// memory that workgroupUniformLoad could make uniform.
enum {
  DIVERGENT = 1,
  PARAMETER_BITS = 31,
  FIRST_LOAD_BIT = 32,
  MOST_ROUNDS = 16
};
#define LOAD_BITS (~(Taint)0 << FIRST_LOAD_BIT)

enum { NEED_BARRIER, NEED_DERIVATIVE, NEED_SUBGROUP, NEED_COUNT };

typedef struct Summary {
  Taint result;
  Taint needs[NEED_COUNT]; // what must be uniform, for each kind of operation
  Node *loads[64 - FIRST_LOAD_BIT];
  uint32_t load_count;
} Summary;

typedef struct Facts {
  Taint taint;       // of a value, or of all that a loop's iterations run under
  uint32_t depth;    // of a statement with blocks
  uint32_t load_bit; // of a load of workgroup memory
} Facts;

typedef struct Analysis {
  Module *module;
  SIDE_ARRAY(Node, Facts)
  nodes; // a variable's own node has its contents' taint
  SIDE_ARRAY(Function, Summary *) summaries;
  Summary *summary; // of the function being analyzed
  bool is_first, has_changed;
  Taint enough; // the walk may end once derivatives need this
  uint32_t
      outermost_exit; // the depth of what jumps so far leave; 0 for a return
} Analysis;

HOT_INLINE Facts *facts_of(Analysis *analysis, const Node *node) {
  return &AT(analysis->module->context, analysis->nodes, node);
}

// A reference is as divergent as its indices.
HOT_INLINE Taint taint_of(Analysis *analysis, const Node *operand) {
  return operand->block || operand->kind == NODE_NAME
             ? facts_of(analysis, operand)->taint
             : 0;
}

static Taint *contents_of(Analysis *analysis, const Variable *variable) {
  return &facts_of(analysis, variable->node)->taint;
}

static Summary *summary_of(Analysis *analysis, const Function *function) {
  return AT(analysis->module->context, analysis->summaries, function);
}

static Taint parameter_bit(uint32_t index) {
  return (Taint)2 << min_u32(index, PARAMETER_BITS - 1);
}

static void spread(Analysis *analysis, Taint *into, Taint taint) {
  analysis->has_changed |= (taint & ~*into) != 0 && !(*into & DIVERGENT);
  *into |= taint;
}

static Taint through_call(Analysis *analysis, const Node *call, Taint taint) {
  Taint result = taint & DIVERGENT;
  for (uint32_t i = 0; i < call->count; i++) {
    result |=
        taint & parameter_bit(i) ? taint_of(analysis, call->operands[i]) : 0;
  }
  return result;
}

static Taint analyze_call(Analysis *analysis, const Node *call, Taint control) {
  static const uint32_t effects[] = {[NEED_BARRIER] = EFFECT_BARRIER,
                                     [NEED_DERIVATIVE] = EFFECT_DERIVATIVE,
                                     [NEED_SUBGROUP] = EFFECT_SUBGROUP};
  const Summary *callee = summary_of(analysis, call->callee);
  for (uint32_t i = 0; i < NEED_COUNT; i++) {
    analysis->summary->needs[i] |=
        call->callee->effects & effects[i]
            ? control | through_call(analysis, call, callee->needs[i])
            : 0;
  }
  for (uint32_t i = 0; i < call->count; i++) {
    if (is_reference(call->operands[i])) {
      spread(analysis, contents_of(analysis, root_of(call->operands[i])),
             DIVERGENT);
    }
  }
  return control | through_call(analysis, call, callee->result) |
         (callee->result & LOAD_BITS ? DIVERGENT : 0);
}

static Taint analyze_load(Analysis *analysis, Node *load, Taint taint) {
  const Node *reference = load->operands[0];
  const Variable *root = root_of(reference);
  Summary *summary = analysis->summary;
  if (root->space == SPACE_FUNCTION) {
    return taint | *contents_of(analysis, root);
  }
  if (root->space != SPACE_WORKGROUP) {
    return taint | (is_mutable(root) || root->is_granted ? DIVERGENT : 0);
  }
  uint32_t *bit = &facts_of(analysis, load)->load_bit;
  if (analysis->is_first) {
    bool has_address = reference->kind == NODE_VARIABLE ||
                       reference->operands[0]->type->kind != TYPE_VECTOR;
    *bit = 0;
    if (has_address && !(taint & DIVERGENT) &&
        summary->load_count < COUNT_OF(summary->loads)) {
      *bit = FIRST_LOAD_BIT + summary->load_count;
      summary->loads[summary->load_count++] = load;
    }
  }
  return taint | (Taint)1 << *bit;
}

static Taint analyze_builtin(Analysis *analysis, const Node *call,
                             Taint control) {
  uint32_t effects = builtins[call->op].effects;
  Taint *needs = analysis->summary->needs;
  needs[NEED_BARRIER] |= effects & EFFECT_BARRIER ? control : 0;
  needs[NEED_DERIVATIVE] |= effects & EFFECT_DERIVATIVE ? control : 0;
  needs[NEED_SUBGROUP] |= effects & EFFECT_SUBGROUP ? control : 0;
  return node_effects(call) ? DIVERGENT : 0;
}

static Taint analyze_block(Analysis *analysis, const Block *block,
                           Taint control, uint32_t depth);

// Goes round until nothing changes, or else takes the loop to be divergent.
static Taint analyze_loop(Analysis *analysis, Node *loop, Taint control,
                          uint32_t depth) {
  bool was_first = analysis->is_first, has_changed = analysis->has_changed;
  Taint after = 0, *repeats = &facts_of(analysis, loop)->taint;
  *repeats = was_first ? 0 : *repeats;
  for (uint32_t round = 0; !round || analysis->has_changed; round++) {
    analysis->has_changed = false;
    *repeats |= round == MOST_ROUNDS ? DIVERGENT : 0;
    after =
        analyze_block(analysis, loop->blocks, control | *repeats, depth + 1);
    after = analyze_block(analysis, loop->blocks->sibling, after, depth + 1);
    spread(analysis, repeats, after & ~control);
    has_changed |= analysis->has_changed;
    analysis->is_first = false;
  }
  analysis->is_first = was_first;
  analysis->has_changed = has_changed;
  return after;
}

// Control is as uniform after a statement as before, unless a jump leaves it.
static Taint analyze_statement(Analysis *analysis, Node *statement,
                               Taint control, Taint condition, uint32_t depth) {
  uint32_t outermost_before = analysis->outermost_exit;
  Taint after = 0;
  analysis->outermost_exit = facts_of(analysis, statement)->depth = depth;
  if (statement->kind == NODE_LOOP) {
    after = analyze_loop(analysis, statement, control, depth);
  } else {
    for (const Block *block = statement->blocks; block;
         block = block->sibling) {
      after |= analyze_block(analysis, block, condition, depth + 1);
    }
  }
  bool is_left = analysis->outermost_exit < depth;
  analysis->outermost_exit =
      min_u32(analysis->outermost_exit, outermost_before);
  return is_left ? after : control;
}

static Taint analyze_block(Analysis *analysis, const Block *block,
                           Taint control, uint32_t depth) {
  for (Node *node = block->first; node; node = node->next) {
    Taint taint = control;
    for (uint32_t i = 0; i < node->count; i++) {
      taint |= taint_of(analysis, node->operands[i]);
    }
    switch (node->kind) {
    case NODE_LOAD:
      taint = analyze_load(analysis, node, taint);
      break;
    case NODE_BUILTIN:
      taint |= analyze_builtin(analysis, node, control);
      break;
    case NODE_CALL:
      taint = analyze_call(analysis, node, control);
      break;
    case NODE_STORE:
      if (root_of(node->operands[0])->space == SPACE_FUNCTION) {
        spread(analysis, contents_of(analysis, root_of(node->operands[0])),
               taint);
      }
      break;
    case NODE_RETURN:
      analysis->summary->result |= taint;
      analysis->outermost_exit = 0;
      break;
    case NODE_EXIT:
    case NODE_CONTINUE:
    case NODE_BREAK_IF:
      analysis->outermost_exit = min_u32(
          analysis->outermost_exit, facts_of(analysis, node->target)->depth);
      control = taint;
      break;
    default:
      break;
    }
    if (has_blocks(node)) {
      control = analyze_statement(analysis, node, control, taint, depth);
      if (analysis->summary->needs[NEED_DERIVATIVE] & analysis->enough) {
        break;
      }
    } else {
      facts_of(analysis, node)->taint = taint;
    }
  }
  return control;
}

static void analyze_function(Analysis *analysis, const Function *function) {
  Context *context = analysis->module->context;
  analysis->summary = NEW(context, Summary);
  AT(context, analysis->summaries, function) = analysis->summary;
  analysis->is_first = analysis->has_changed = true;
  analysis->outermost_exit = 0;
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    const Variable *parameter = function->parameters.items[i];
    Taint taint =
        parameter->space == SPACE_FUNCTION ? DIVERGENT : parameter_bit(i);
    if (function->entry) {
      taint = function->entry->stage == STAGE_COMPUTE &&
                      is_uniform_system(parameter->varying->system)
                  ? 0
                  : DIVERGENT;
    }
    *contents_of(analysis, parameter) = taint;
  }
  analyze_block(analysis, function->body, 0, 1);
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
  uint32_t divergent = 0;
  EACH_FUNCTION(function, module) {
    analyze_function(&analysis, function);
    const Taint *needs = analysis.summary->needs;
    divergent |=
        function->effects &
        ((needs[NEED_BARRIER] & DIVERGENT ? EFFECT_BARRIER : 0) |
         (needs[NEED_DERIVATIVE] & DIVERGENT ? EFFECT_DERIVATIVE : 0) |
         (needs[NEED_SUBGROUP] & (DIVERGENT | LOAD_BITS) ? EFFECT_SUBGROUP
                                                         : 0));
  }
  module->divergent_effects = divergent & EFFECTS_CONVERGENT;
  if (divergent & EFFECT_BARRIER) {
    module->divergent_effects |= module->effects & EFFECT_SUBGROUP;
    predicate_barriers(module);
    return true;
  }
  EACH_FUNCTION(function, module) {
    make_loads_uniform(summary_of(&analysis, function));
  }
  return module->effects & EFFECT_BARRIER;
}
