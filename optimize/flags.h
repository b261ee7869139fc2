// What the files of the `flags` pass share.
#ifndef OPTIMIZE_FLAGS_H
#define OPTIMIZE_FLAGS_H

#include "optimize/peephole.h"

// What one round knows of a temporary that is only loaded and stored whole.
typedef struct Tracked {
  uint32_t loads, constant_stores;
  bool is_untracked, varies;
  Node *constant; // that every store gives it, unless it varies
  const Node *last_store;
  struct Copy *copies; // the variables that get its value
  // The positions of the last store that the walk has met, and of the next.
  uint32_t previous_store, next_store;
  Node *value;         // what it holds where the walk is, or NULL
  uint32_t loop_depth; // where it got that
  bool may_turn_negative;
} Tracked;

typedef struct Copy {
  Tracked *target;
  struct Copy *next;
} Copy;

// Of a node, in the order of the source.
typedef struct Extent {
  uint32_t position, uses, last_use;
  uint32_t end; // of a statement with blocks; of a store, the position of the
                // variable's next
  bool is_discarded;
} Extent;

// A branch whose outcome is known where the walk is.
typedef struct Fact {
  const Node *test; // an `if`
  bool holds;
} Fact;

typedef struct Change {
  Tracked *variable;
  Node *value;
  uint32_t loop_depth;
} Change;

typedef LIST(Change) ChangeList;
typedef LIST(Fact) FactList;

typedef struct Flags {
  Module *module;
  Function *function;
  SIDE_ARRAY(Variable, Tracked) variables;
  SIDE_ARRAY(Variable, bool) is_never_negative; // found by an earlier round
  SIDE_ARRAY(Node, Extent) extents;
  SIDE_ARRAY(Node, Node *) copies;
  uint32_t position;
  ChangeList undo;
  LIST(Tracked *) stored; // by each store that the walk has kept
  FactList facts;
  LIST(Extent) loops;
  bool has_changed;
} Flags;

// NULL for any other reference.
Tracked *tracked(Flags *pass, const Node *reference);

static inline Extent *extent_of(Flags *pass, const Node *node) {
  return &AT(pass->module->context, pass->extents, node);
}

// Puts the contents of a region that has no exit in its place.
static inline void dissolve_if_idle(Node *node) {
  if (node->kind == NODE_REGION && !node->exit_count) {
    move_nodes(node->blocks->first, node->block, node);
    unlink_node(node);
  }
}

// The block that a statement runs for a constant selector.
Block *taken_block(const Node *statement, const Node *selector);

// `less < more`, or its opposite.
typedef struct Order {
  const Node *less, *more;
  bool holds;
} Order;

// conditions.c
// All zero unless the condition compares two integers.
Order order_of(const Node *condition, bool holds);
// A constant, if the facts decide the condition; else NULL.
Node *decide(Flags *pass, const Node *condition);
// Whether a store leaves its variable at 0 or above, if it was.
bool keeps_sign(Flags *pass, const Node *store);

// ranges.c
// Takes an `if`. Returns whether it was the step of an inclusive range, and now
// counts on.
bool open_range(Flags *pass, Node *statement);

// threading.c
void thread_jumps(Flags *pass, const Block *block);

// forwarding.c
void forward_values(Flags *pass);

#endif
