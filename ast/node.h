// A function is nested blocks of nodes. A node is a statement, or a value that
// later nodes name as an operand. docs/architecture.md describes the tree, and
// ast/kinds.def each kind of node.
#ifndef AST_NODE_H
#define AST_NODE_H

#include "sem/builtins.h"
#include "sem/operators.h"

typedef struct Node Node;
typedef struct Block Block;
typedef struct Variable Variable;
typedef struct Function Function;
typedef LIST(Node *) NodeList;

typedef enum NodeKind {
#define KIND(id, ...) NODE_##id,
#include "ast/kinds.def"
#undef KIND
  NODE_KIND_COUNT
} NodeKind;

enum {
  IS_LEAF = 1 << 0,      // belongs to no block, and may be shared by functions
  IS_REFERENCE = 1 << 1, // denotes memory; its type is that of the contents
  IS_PATH = 1 << 2,      // leads to a variable through its first operand
  IS_STEP = 1 << 3,      // only reads or picks a part; printed as a suffix
  IS_COMPUTED = 1 << 4,  // WGSL evaluates it early if its operands are constant
  IS_NEEDED = 1 << 5,    // a value that matters even if unused
  IS_STATEMENT = 1 << 6, // has no value
  IS_JUMP = 1 << 7,      // control never goes on to the next node
  HAS_BLOCKS = 1 << 8,
};

typedef struct NodeKindInfo {
  uint32_t traits, forms;
} NodeKindInfo;

extern const NodeKindInfo node_kinds[NODE_KIND_COUNT];
extern const char *const node_kind_names[NODE_KIND_COUNT];

#define FENCE_NAMES "workgroup buffer image waits device"

enum {
  FENCE_WORKGROUP = 1,
  FENCE_BUFFER = 2,
  FENCE_IMAGE = 4,
  FENCE_WAITS = 8,   // a control barrier
  FENCE_DEVICE = 16, // orders memory between workgroups
};

typedef enum Rounding { ROUND_ANY, ROUND_TO_EVEN, ROUND_TO_ZERO } Rounding;

// How much less freedom a float operation has than it has in WGSL.
typedef struct FloatRules {
  uint8_t rounding;
  bool is_precise; // is neither fused nor reassociated
} FloatRules;

typedef struct ImageDetails {
  uint16_t operands; // a bit for each ImageOperand that it has
  uint16_t flags;    // IMAGE_*
} ImageDetails;

struct Node {
  uint8_t kind;
  uint8_t op;
  uint16_t count;
  uint32_t number; // for side arrays
  const Type *type;
  Node *previous, *next;
  Block *block;               // NULL in a leaf, and inside an expression tree
  const char *name;           // a hint, until assign_names
  Node *replacement;          // set by replace_node
  uint32_t word;              // the instruction to blame
  unsigned exit_count : 24;   // with blocks: the exits and `break if`s from it
  unsigned is_kept : 1;       // a value that stays though unused, for a binding
  unsigned is_non_finite : 1; // a constant that holds an infinity or a NaN
  unsigned is_optional : 1;   // a return after a discard, which may be dropped
  unsigned is_loop_body : 1;  // a region whose exits can be `continue`s
  unsigned is_divergent : 1;  // samples a texture that a quad may differ on
  union {
    // NODE_CONSTANT. A narrow integer is extended to 32 bits, an f16 has the
    // bits of the equal f32, and only a 64-bit number has high bits.
    struct {
      uint32_t bits, high_bits;
    };
    uint32_t lanes; // NODE_SWIZZLE: two bits for each
    uint32_t fence; // NODE_FENCE: FENCE_*
    struct {
      uint8_t kind; // NODE_BINARY, NODE_CONVERT or NODE_BUILTIN
      FloatRules rules;
    } strict;
    ImageDetails image;
    Variable *variable;    // NODE_NAME, NODE_VARIABLE
    struct Layout *layout; // NODE_DEREFERENCE, unless it is a handle
    Function *callee;
    Node *target;
    Block *blocks;
    uint64_t payload; // whichever of these it has
  };
  Node *operands[];
};

struct Block {
  Node *first, *last;
  Node *parent; // NULL for a function's body
  Block *sibling;
  uint32_t number;
  // Of a switch's case. The selectors are as constant_bits gives them.
  uint16_t selector_count;
  bool is_default;
  bool is_unreachable; // it is empty, and control never gets there
  uint64_t *selectors;
};

#define KIND_BIT(id) ((uint64_t)1 << NODE_##id)

HOT_INLINE bool is_one_of(const Node *node, uint64_t kinds) {
  return kinds >> node->kind & 1;
}

HOT_INLINE bool has_trait(const Node *node, uint32_t traits) {
  return node_kinds[node->kind].traits & traits;
}
static inline bool has_blocks(const Node *node) {
  return has_trait(node, HAS_BLOCKS);
}
static inline bool is_leaf(const Node *node) {
  return has_trait(node, IS_LEAF);
}
static inline bool is_statement(const Node *node) {
  return has_trait(node, IS_STATEMENT);
}
static inline bool is_reference(const Node *node) {
  return has_trait(node, IS_REFERENCE);
}
static inline bool is_constant(const Node *node) {
  return node->kind == NODE_CONSTANT;
}
static inline bool is_call_of(const Node *node, Builtin builtin) {
  return node->kind == NODE_BUILTIN && node->op == builtin;
}

// Whether it is written where it is used. Only after shape_expressions.
static inline bool is_inlined(const Node *node) {
  return !node->block && !is_leaf(node);
}

// Whether a node other than a statement with blocks matters even if unused.
static inline bool must_run(const Node *node) {
  return has_trait(node, IS_NEEDED | IS_STATEMENT) ||
         (node->kind == NODE_BUILTIN &&
          builtins[node->op].effects & EFFECT_WRITES);
}

static inline uint32_t swizzle_lane(const Node *swizzle, uint32_t index) {
  return swizzle->lanes >> index * 2 & 3;
}

// The variable behind a reference or a handle.
HOT_INLINE Variable *root_of(const Node *node) {
  while (has_trait(node, IS_PATH)) {
    node = node->operands[0];
  }
  return node->variable;
}

HOT_INLINE Node *last_operand(const Node *node) {
  return node->operands[node->count - 1U];
}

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

// Unlinks `node`. A walk that reaches a user of it puts `replacement` there;
// the pass must reach them all. The replacement takes the name if it has none.
void replace_node(Node *node, Node *replacement);
// Moves `first` and all that follows it in its block.
void move_nodes(Node *first, Block *block, Node *before);

// These two keep the target's exit_count.
void retarget_jump(Node *jump, NodeKind kind, Node *target);
void remove_jump(Node *jump);

// Whether control never reaches the end of a block or statement.
bool block_terminates(const Block *block);
bool node_terminates(const Node *node);

// The forms that a node has, apart from those of its operands.
uint32_t node_forms(const Node *node);

// NULL if there is none.
const Node *enclosing_loop(const Node *node);

// Whether two operands are the same name, constant or path. With `loads`, loads
// of the same path are too: the caller knows that nothing writes in between.
bool same_expression(const Node *a, const Node *b, bool loads);

void apply_each_replacement(Node *node);

// Takes and returns NULL too. Nearly every node has one operand or two, and
// testing the first and the last leaves no branch to mispredict.
HOT_INLINE Node *apply_replacements(Node *node) {
  if (node && node->count &&
      (node->count > 2 || ((uintptr_t)node->operands[0]->replacement |
                           (uintptr_t)last_operand(node)->replacement))) {
    apply_each_replacement(node);
  }
  return node;
}

Node *next_node_outside(const Node *node);

HOT_INLINE Node *next_node(const Node *node) {
  return apply_replacements(
      node->next && !has_blocks(node) ? node->next : next_node_outside(node));
}

// Walks a function in source order, entering each statement's blocks after it.
// Nodes inserted before the current one are not visited.
#define EACH_NODE(node, function)                                              \
  for (Node *node = apply_replacements((function)->body->first); node;         \
       node = next_node(node))

// Walks one block, without entering others.
#define EACH_IN_BLOCK(node, block)                                             \
  for (Node *node = apply_replacements((block)->first); node;                  \
       node = apply_replacements(node->next))

// A statement's blocks; none for other nodes.
#define EACH_BLOCK(block, node)                                                \
  for (Block *block = has_blocks(node) ? (node)->blocks : NULL; block;         \
       block = block->sibling)

#endif
