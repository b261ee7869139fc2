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

typedef struct Analysis {
  Summary *summary;
  bool is_first, has_changed;
  Taint enough; // the walk may end once derivatives need this
  uint32_t
      outermost_exit; // the depth of what jumps so far leave; 0 for a return
} Analysis;

static Taint parameter_bit(uint32_t index) {
  return (Taint)2 << min_u32(index, PARAMETER_BITS - 1);
}

static void spread(Analysis *analysis, Taint *into, Taint taint) {
  analysis->has_changed |= (taint & ~*into) != 0 && !(*into & DIVERGENT);
  *into |= taint;
}

static Taint through_call(const Node *call, Taint taint) {
  Taint result = taint & DIVERGENT;
  for (uint32_t i = 0; i < call->count; i++) {
    result |= taint & parameter_bit(i) ? call->operands[i]->taint : 0;
  }
  return result;
}

static Taint analyze_call(Analysis *analysis, const Node *call, Taint control) {
  static const uint32_t effects[] = {EFFECT_BARRIER, EFFECT_DERIVATIVE,
                                     EFFECT_SUBGROUP};
  const Summary *callee = call->callee->note;
  for (uint32_t i = 0; i < NEED_COUNT; i++) {
    analysis->summary->needs[i] |=
        call->callee->effects & effects[i]
            ? control | through_call(call, callee->needs[i])
            : 0;
  }
  for (uint32_t i = 0; i < call->count; i++) {
    if (is_reference(call->operands[i])) {
      spread(analysis, &root_of(call->operands[i])->taint, DIVERGENT);
    }
  }
  return control | through_call(call, callee->result) |
         (callee->result & LOAD_BITS ? DIVERGENT : 0);
}

static Taint analyze_load(Analysis *analysis, Node *load, Taint taint) {
  const Node *reference = load->operands[0];
  const Variable *root = root_of(reference);
  Summary *summary = analysis->summary;
  if (root->space == SPACE_FUNCTION) {
    return taint | root->taint;
  }
  if (root->space != SPACE_WORKGROUP) {
    return taint | (is_mutable(root) ? DIVERGENT : 0);
  }
  if (analysis->is_first) {
    bool has_address = reference->kind == NODE_VARIABLE ||
                       reference->operands[0]->type->kind != TYPE_VECTOR;
    load->bits = 0;
    if (has_address && !(taint & DIVERGENT) &&
        summary->load_count < COUNT_OF(summary->loads)) {
      load->bits = FIRST_LOAD_BIT + summary->load_count;
      summary->loads[summary->load_count++] = load;
    }
  }
  return taint | (Taint)1 << load->bits;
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
  Taint after = 0;
  loop->taint = was_first ? 0 : loop->taint;
  for (uint32_t round = 0; !round || analysis->has_changed; round++) {
    analysis->has_changed = false;
    loop->taint |= round == MOST_ROUNDS ? DIVERGENT : 0;
    after =
        analyze_block(analysis, loop->blocks, control | loop->taint, depth + 1);
    after = analyze_block(analysis, loop->blocks->sibling, after, depth + 1);
    spread(analysis, &loop->taint, after & ~control);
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
  analysis->outermost_exit = statement->blocks->depth = (uint16_t)depth;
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
    if (has_one_or_two(node)) {
      taint |= node->operands[0]->taint | last_operand(node)->taint;
    } else {
      for (uint32_t i = 0; i < node->count; i++) {
        taint |= node->operands[i]->taint;
      }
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
        spread(analysis, &root_of(node->operands[0])->taint, taint);
      }
      break;
    case NODE_RETURN:
      analysis->summary->result |= taint;
      analysis->outermost_exit = 0;
      break;
    case NODE_EXIT:
    case NODE_CONTINUE:
    case NODE_BREAK_IF:
      analysis->outermost_exit =
          min_u32(analysis->outermost_exit, node->target->blocks->depth);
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
      node->taint = taint;
    }
  }
  return control;
}

static void analyze_function(Module *module, Function *function) {
  Analysis analysis = {
      .summary = function->note = NEW(module->context, Summary),
      .is_first = true,
      .has_changed = true,
      .enough =
          module->effects & (EFFECT_BARRIER | EFFECT_SUBGROUP) ? 0 : DIVERGENT};
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    Variable *parameter = function->parameters.items[i];
    parameter->taint =
        parameter->space == SPACE_FUNCTION ? DIVERGENT : parameter_bit(i);
    if (function->entry) {
      parameter->taint = function->entry->stage == STAGE_COMPUTE &&
                                 is_uniform_system(parameter->varying->system)
                             ? 0
                             : DIVERGENT;
    }
    parameter->node->taint =
        parameter->node->kind == NODE_NAME ? parameter->taint : 0;
  }
  for (uint32_t i = 0; i < function->locals.count; i++) {
    function->locals.items[i]->taint = 0;
  }
  analyze_block(&analysis, function->body, 0, 1);
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    function->parameters.items[i]->node->taint = 0;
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

void lower_uniformity(Module *module) {
  if (!(module->effects & EFFECT_BRANCHES) ||
      !(module->effects & (EFFECTS_CONVERGENT | EFFECT_BARRIER))) {
    return;
  }
  bool has_divergent_barrier = false;
  for (uint32_t i = 0; i < module->functions.count; i++) {
    Function *function = module->functions.items[i];
    analyze_function(module, function);
    const Taint *needs = ((const Summary *)function->note)->needs;
    has_divergent_barrier |=
        function->effects & EFFECT_BARRIER && needs[NEED_BARRIER] & DIVERGENT;
    module->allows_divergent_derivatives |=
        function->effects & EFFECT_DERIVATIVE &&
        needs[NEED_DERIVATIVE] & DIVERGENT;
    module->allows_divergent_subgroups |=
        function->effects & EFFECT_SUBGROUP &&
        needs[NEED_SUBGROUP] & (DIVERGENT | LOAD_BITS);
  }
  if (has_divergent_barrier) {
    module->allows_divergent_subgroups = module->effects & EFFECT_SUBGROUP;
    predicate_barriers(module);
    return;
  }
  for (uint32_t i = 0; i < module->functions.count; i++) {
    make_loads_uniform(module->functions.items[i]->note);
  }
}
