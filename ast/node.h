// A function is nested blocks of nodes. A node is a statement, or a value that
// later nodes name as an operand; constants and names belong to no block. Until
// lower_scopes, a value may be used wherever it dominates. After
// lower_expressions, the values still in a block are `let`s, and the others
// hang off their users as expression trees.
#ifndef AST_NODE_H
#define AST_NODE_H

#include "sem/builtins.h"

typedef struct Node Node;
typedef struct Block Block;
typedef struct Variable Variable;
typedef struct Function Function;
typedef LIST(Node *) NodeList;

typedef enum NodeKind {
  // In no block.
  NODE_CONSTANT, // a scalar's bits; a composite's children, or none for zero
  NODE_NAME,     // a parameter, override, constant or handle
  NODE_VARIABLE, // a reference to a variable
  // Written out at every use.
  NODE_ACCESS, // reference, index: a reference to a child
  NODE_VIEW,   // handle: its texture or sampler; op is the Role
  // Values.
  NODE_LOAD,
  NODE_EXTRACT, // value, index
  NODE_SWIZZLE, // bits holds two for each lane
  NODE_UNARY,
  NODE_BINARY,
  NODE_CONSTRUCT, // a vector's single scalar operand fills it
  NODE_CONVERT,
  NODE_BITCAST,
  NODE_LET, // a value that keeps its own name
  NODE_BUILTIN,
  NODE_CALL,
  NODE_ATOMIC, // reference, values; op is the Builtin. Until lower_layout
  // Statements.
  NODE_STORE,
  NODE_DECLARE, // variable, and maybe its initializer
  NODE_FENCE,   // bits holds FENCE_*. Until lower_barriers
  NODE_DISCARD,
  NODE_RETURN,
  NODE_EXIT,     // leaves `target`; a `break` after lower_exits
  NODE_CONTINUE, // to the continuing block of `target`
  NODE_BREAK_IF,
  // Statements with blocks.
  NODE_IF,     // then, else
  NODE_SWITCH, // one for each case
  NODE_LOOP,   // body, continuing, and a `for`'s initializer
  NODE_REGION, // only something to exit from. Until lower_exits
} NodeKind;

enum {
  NODE_KEEP = 1 << 0,       // stays even if unused
  NODE_NON_FINITE = 1 << 1, // a constant that WGSL cannot spell
  NODE_OPTIONAL = 1 << 2,   // a return that only follows a discard
  NODE_KILLS = 1 << 3,      // a discard that ends the invocation
  NODE_LOOP_BODY = 1 << 4,  // a region whose exits are `continue`s
  NODE_DIVERGES = 1 << 5,   // samples a texture that a quad may differ on
  NODE_FORWARDED = 1 << 6,  // has been replaced
  NODE_TABLE = 1 << 7,      // a constant that is declared under a name
  NODE_STATIC = 1 << 8,     // no literal, but WGSL would evaluate it early
  NODE_FAR = 1 << 10,       // has a use in another block
  NODE_INLINE = 1 << 11,

  // An inlined expression passes these on to its user.
  NODE_ORDERED = 1 << 12,      // must not be skipped
  NODE_COSTLY = 1 << 13,       // is not worth repeating
  NODE_NAMES_LOCAL = 1 << 14,  // is or holds a local variable
  NODE_NAMES_GLOBAL = 1 << 15, // is or holds what collect_uses lists

  NODE_UNSETTLED = 1 << 16, // it or its users may fold further
  NODE_LIVE = 1 << 17,      // for remove_dead_code
  NODE_PASSED = 1 << 18,    // for lower_parameters
  NODE_CARRIED = 1 << 19,   // by the variable in `note`, for lower_scopes
  NODE_MARKED = 1 << 20,    // for one pass at a time
};

enum {
  FENCE_WORKGROUP = 1,
  FENCE_BUFFER = 2,
  FENCE_IMAGE = 4,
  FENCE_WAITS = 8,   // a control barrier
  FENCE_DEVICE = 16, // orders memory between workgroups
};

struct Node {
  uint8_t kind;
  uint8_t op; // an Operator, Builtin or Role
  uint16_t count;
  uint32_t flags;
  const Type *type; // of a reference: what it refers to
  Node *previous, *next;
  Block *block;
  const char *name;
  uint32_t word;
  uint32_t uses;
  // For one pass at a time, which must leave it 0 in constants and names that
  // are still in use.
  union {
    struct { // for lower_expressions
      uint32_t deadline;
      union {
        uint32_t last_use, weight;
      };
    };
    uint64_t taint;
    void *note;
    Node *forward; // with NODE_FORWARDED: what resolve_operands puts instead
  };
  union {
    uint32_t bits;
    Variable *variable;
    Function *callee;
    Node *target;
    Block *blocks;
  };
  Node *operands[];
};

struct Block {
  Node *first, *last;
  Node *parent; // NULL for a function's body
  Block *sibling;
  uint32_t *selectors;
  uint16_t selector_count;
  bool is_default;
  bool is_open; // while a recursive walk is inside it
  uint16_t depth, loop_depth;
};

HOT_INLINE void insert_node(Block *block, Node *before, Node *node) {
  node->block = block;
  node->next = before;
  node->previous = before ? before->previous : block->last;
  *(node->previous ? &node->previous->next : &block->first) = node;
  *(before ? &before->previous : &block->last) = node;
}

// The node keeps its own links, so a walk can go on from it.
HOT_INLINE void unlink_node(Node *node) {
  *(node->previous ? &node->previous->next : &node->block->first) = node->next;
  *(node->next ? &node->next->previous : &node->block->last) = node->previous;
}

// Later walks put `replacement` wherever `node` is used. NULL takes that back.
static inline void forward_node(Node *node, Node *replacement) {
  node->forward = replacement;
  node->flags = replacement ? node->flags | NODE_FORWARDED
                            : node->flags & ~(uint32_t)NODE_FORWARDED;
}

void replace_node(Node *node, Node *replacement);
// Moves `first` and all that follows it in its block.
void move_nodes(Node *first, Block *block, Node *before);

// Whether control never reaches the end of a block or statement.
bool block_terminates(const Block *block);
bool node_terminates(const Node *node);

// NULL if there is none.
const Node *enclosing_loop(const Node *node);

// Whether two operands are the same name, constant or path. With `loads`, loads
// of the same path are too: the caller knows that nothing writes in between.
bool same_expression(const Node *a, const Node *b, bool loads);

// Whether a node other than a statement with blocks matters even if unused.
static inline bool must_run(const Node *node) {
  return node->kind >= NODE_CALL ||
         (node->kind == NODE_BUILTIN &&
          builtins[node->op].effects & EFFECT_WRITES);
}

static inline bool has_blocks(const Node *node) {
  return node->kind >= NODE_IF;
}
static inline bool is_floating(const Node *node) {
  return node->kind <= NODE_VARIABLE;
}
static inline bool is_reference(const Node *node) {
  return node->kind == NODE_VARIABLE || node->kind == NODE_ACCESS;
}
static inline bool is_constant(const Node *node) {
  return node->kind == NODE_CONSTANT;
}

// The variable behind a reference or a handle.
HOT_INLINE Variable *root_of(const Node *node) {
  while (node->kind == NODE_ACCESS || node->kind == NODE_VIEW) {
    node = node->operands[0];
  }
  return node->variable;
}

HOT_INLINE Node *resolved(Node *node) {
  while (node->flags & NODE_FORWARDED) {
    node = node->forward;
  }
  return node;
}

// Nearly every node has one operand or two. A walk that takes the first and the
// last, and leaves other nodes to a loop, has no branch to mispredict.
HOT_INLINE bool has_one_or_two(const Node *node) {
  return node->count - 1U < 2;
}

HOT_INLINE Node *last_operand(const Node *node) {
  return node->operands[node->count - 1U];
}

// False only if no operand has any of the flags.
HOT_INLINE bool operand_may_have(const Node *node, uint32_t flags) {
  return !has_one_or_two(node) ||
         (node->operands[0]->flags | last_operand(node)->flags) & flags;
}

// Also unsettles the node, if an operand was forwarded.
void resolve_each_operand(Node *node);

HOT_INLINE void resolve_operands(Node *node) {
  if (operand_may_have(node, NODE_FORWARDED)) {
    resolve_each_operand(node);
  }
}

Node *next_node_outside(const Node *node);

// Walks a function in source order, entering each statement's blocks after it.
HOT_INLINE Node *next_node(const Node *node) {
  return node->next && !has_blocks(node) ? node->next : next_node_outside(node);
}

#define EACH_NODE(node, function)                                              \
  for (Node *node = (function)->body->first; node; node = next_node(node))

#endif
