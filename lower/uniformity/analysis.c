// WGSL's uniformity analysis, a little more pessimistic: a variable is as
// divergent as the worst store that can come before. Each value gets the set of
// things that it may vary with, and each function a summary in terms of its
// parameters.
#include "lower/uniformity/uniformity.h"

enum { MOST_ROUNDS = 16 };

static Taint *contents_of(Analysis *analysis, const Variable *variable) {
  return &facts_of(analysis, variable->node)->taint;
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
  for (uint32_t i = analysis->is_guarded ? NEED_BARRIER + 1 : 0; i < NEED_COUNT;
       i++) {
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
  uint8_t *bit = &facts_of(analysis, load)->load_bit;
  if (analysis->is_first) {
    bool has_address = reference->kind == NODE_VARIABLE ||
                       reference->operands[0]->type->kind != TYPE_VECTOR;
    *bit = 0;
    if (has_address && !(taint & DIVERGENT) &&
        summary->load_count < COUNT_OF(summary->loads)) {
      *bit = (uint8_t)(FIRST_LOAD_BIT + summary->load_count);
      summary->loads[summary->load_count++] = load;
    }
  }
  return taint | (Taint)1 << *bit;
}

static Taint analyze_builtin(Analysis *analysis, const Node *call,
                             Taint control) {
  uint32_t effects = builtins[call->op].effects;
  Taint *needs = analysis->summary->needs;
  needs[NEED_BARRIER] |=
      effects & EFFECT_BARRIER && !analysis->is_guarded ? control : 0;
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

// All invocations must enter a stretch, and its guards make the rest divergent.
static Taint enter_stretch(Analysis *analysis, Taint control) {
  analysis->summary->needs[NEED_BARRIER] |= analysis->is_guarded ? 0 : control;
  analysis->is_guarded = true;
  return control | DIVERGENT;
}

// Control is as uniform after a statement as before, unless a jump leaves it.
static Taint analyze_statement(Analysis *analysis, Node *statement,
                               Taint control, Taint condition, uint32_t depth) {
  uint32_t outermost_before = analysis->outermost_exit;
  bool was_guarded = analysis->is_guarded;
  Facts *facts = facts_of(analysis, statement);
  Taint after = 0;
  analysis->outermost_exit = facts->depth = (uint16_t)depth;
  condition |= facts->is_stretch ? enter_stretch(analysis, control) : 0;
  if (statement->kind == NODE_LOOP) {
    after = analyze_loop(analysis, statement, condition, depth);
  } else {
    for (const Block *block = statement->blocks; block;
         block = block->sibling) {
      after |= analyze_block(analysis, block, condition, depth + 1);
    }
  }
  facts->is_left = analysis->outermost_exit < depth;
  analysis->outermost_exit =
      min_u32(analysis->outermost_exit, outermost_before);
  analysis->is_guarded = was_guarded;
  return facts->is_left ? after : control;
}

static Taint analyze_block(Analysis *analysis, const Block *block,
                           Taint control, uint32_t depth) {
  for (Node *node = block->first; node; node = node->next) {
    control = node == analysis->first_guarded ? enter_stretch(analysis, control)
                                              : control;
    Facts *facts = facts_of(analysis, node);
    facts->is_partial = control & DIVERGENT;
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
      facts->taint = taint;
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
  const Repair *repair = repair_of(analysis, function);
  analysis->first_guarded = repair->first_guarded;
  analysis->is_guarded = false;
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    const Variable *parameter = function->parameters.items[i];
    Taint taint = parameter->space == SPACE_FUNCTION ||
                          repair->divergent_parameters & parameter_bit(i)
                      ? DIVERGENT
                      : parameter_bit(i);
    if (function->entry) {
      taint = function->entry->stage == STAGE_COMPUTE &&
                      is_uniform_system(parameter->varying->system)
                  ? 0
                  : DIVERGENT;
    }
    *contents_of(analysis, parameter) = taint;
  }
  for (uint32_t i = 0; i < function->locals.count; i++) {
    *contents_of(analysis, function->locals.items[i]) = 0;
  }
  analyze_block(analysis, function->body, 0, 1);
}

uint32_t analyze_uniformity(Analysis *analysis) {
  uint32_t divergent = 0;
  EACH_FUNCTION(function, analysis->module) {
    analyze_function(analysis, function);
    const Taint *needs = analysis->summary->needs;
    divergent |=
        function->effects &
        ((needs[NEED_BARRIER] & DIVERGENT ? EFFECT_BARRIER : 0) |
         (needs[NEED_DERIVATIVE] & DIVERGENT ? EFFECT_DERIVATIVE : 0) |
         (needs[NEED_SUBGROUP] & (DIVERGENT | LOAD_BITS) ? EFFECT_SUBGROUP
                                                         : 0));
  }
  return divergent;
}
