// What the files of the `uniformity` pass share.
#ifndef LOWER_UNIFORMITY_UNIFORMITY_H
#define LOWER_UNIFORMITY_UNIFORMITY_H

#include "lower/lower.h"

// What a value may vary with: bit 0; then a bit for each parameter; then one
// for each load of workgroup memory that workgroupUniformLoad could make
// uniform.
typedef uint64_t Taint;

enum { DIVERGENT = 1, PARAMETER_BITS = 31, FIRST_LOAD_BIT = 32 };
#define LOAD_BITS (~(Taint)0 << FIRST_LOAD_BIT)

enum { NEED_BARRIER, NEED_DERIVATIVE, NEED_SUBGROUP, NEED_COUNT };

typedef struct Summary {
  Taint result;
  Taint needs[NEED_COUNT]; // what must be uniform, for each kind of operation
  Node *loads[64 - FIRST_LOAD_BIT];
  uint32_t load_count;
} Summary;

// What predication is to do with a function. It only grows from one analysis to
// the next.
typedef struct Repair {
  Node *first_guarded; // from this node of the body on, all is one stretch
  Taint divergent_parameters;
  bool is_called_by_some; // then its callers say who is really there
} Repair;

typedef struct Facts {
  Taint taint; // of a value, of a variable's contents, or of all that a loop's
               // iterations run under
  uint16_t depth;   // of a statement with blocks
  uint8_t load_bit; // of a load of workgroup memory
  bool is_partial;  // WGSL must assume that only some invocations get here
  bool is_left;     // a statement with a jump to beyond its end
  bool is_stretch;  // a statement that is predicated, with all that it holds
} Facts;

typedef struct Analysis {
  Module *module;
  SIDE_ARRAY(Node, Facts) nodes;
  SIDE_ARRAY(Function, Summary *) summaries;
  SIDE_ARRAY(Function, Repair) repairs;
  // Of the function being analyzed.
  Summary *summary;
  const Node *first_guarded;
  bool is_first, has_changed, is_guarded;
  Taint enough; // the walk may end once derivatives need this
  // The depth of what the jumps so far leave; 0 for a return.
  uint32_t outermost_exit;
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

static inline Summary *summary_of(Analysis *analysis,
                                  const Function *function) {
  return AT(analysis->module->context, analysis->summaries, function);
}

static inline Repair *repair_of(Analysis *analysis, const Function *function) {
  return &AT(analysis->module->context, analysis->repairs, function);
}

static inline Taint parameter_bit(uint32_t index) {
  return (Taint)2 << min_u32(index, PARAMETER_BITS - 1);
}

// analysis.c. Takes the repairs as done. Returns the effects that WGSL would
// still find in divergent flow.
uint32_t analyze_uniformity(Analysis *analysis);

// What predication does with a node of a stretch.
typedef struct Treatment {
  bool holds_barrier; // a statement with blocks
  bool is_continued;  // a loop
  // All invocations run it, active or not, since they agree on its operands.
  bool is_lockstep;
  bool is_counted; // a lockstep loop that ends at a bound which the host chose
  Node *exited, *continued; // the flags of those who jumped there
} Treatment;

typedef struct Predicator {
  Module *module;
  Analysis *analysis;
  Function *function, *vote;
  Node *active, *result;
  SIDE_ARRAY(Node, Treatment) treatments;
} Predicator;

static inline Treatment *treatment_of(Predicator *predicator,
                                      const Node *node) {
  return &AT(predicator->module->context, predicator->treatments, node);
}

static inline bool holds_barrier(Predicator *predicator, const Node *node) {
  return has_blocks(node) ? treatment_of(predicator, node)->holds_barrier
                          : node_effects(node) & EFFECT_BARRIER;
}

// lockstep.c
void find_lockstep(Predicator *predicator);

// vote.c. Whether the condition holds in any invocation of the workgroup.
Node *build_vote(Predicator *predicator, Builder *builder, Node *condition);

// predication.c
void predicate_barriers(Analysis *analysis);

#endif
