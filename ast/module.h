// The one tree that the reader builds, the passes rewrite and the writers
// print.
//
// A function is nested blocks of nodes. A node is a statement, or a value that
// later nodes name as an operand; constants and names belong to no block. Until
// lower_scopes, a value may be used wherever it dominates. After
// lower_expressions, the values still in a block are `let`s, and the others
// hang off their users as expression trees.
#ifndef AST_MODULE_H
#define AST_MODULE_H

#include "sem/builtins.h"
#include "sem/layout.h"
#include "util/options.h"

typedef struct Node Node;
typedef struct Block Block;
typedef struct Variable Variable;
typedef struct Function Function;
typedef LIST(Node *) NodeList;
typedef LIST(Variable *) VariableList;
typedef LIST(Function *) FunctionList;
typedef LIST(const Type *) TypeList;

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
  NODE_BEHIND_LET = 1 << 9, // static only to naga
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
  union {    // for one pass at a time, which leaves it 0 in constants and names
    struct { // lower_expressions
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

typedef enum Space {
  SPACE_FUNCTION,
  SPACE_PRIVATE,
  SPACE_WORKGROUP,
  SPACE_UNIFORM,
  SPACE_STORAGE,
  SPACE_IMMEDIATE,
  SPACE_INPUT, // these two until lower_interface
  SPACE_OUTPUT,
  // Not memory: these are NODE_NAMEs.
  SPACE_HANDLE,
  SPACE_VALUE,
  SPACE_OVERRIDE,
  SPACE_CONSTANT,
} Space;

typedef enum Stage { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_COMPUTE } Stage;

// What a stage input or output is, if not a location.
typedef enum SystemValue {
  SYSTEM_NONE,
#define SYSTEM(id, ...) SYSTEM_##id,
#include "ast/system_values.def"
#undef SYSTEM
  SYSTEM_COUNT,
} SystemValue;

typedef struct SystemValueInfo {
  const char *name;
  uint8_t scalar, count;   // its WGSL type
  uint8_t inputs, outputs; // bits of the stages that have it
} SystemValueInfo;

extern const SystemValueInfo system_values[SYSTEM_COUNT];

// Whether WGSL knows it to be the same in a whole workgroup.
static inline bool is_uniform_system(SystemValue system) {
  return system == SYSTEM_WORKGROUP_ID || system == SYSTEM_NUM_WORKGROUPS ||
         system == SYSTEM_SUBGROUP_SIZE || system == SYSTEM_NUM_SUBGROUPS;
}

enum { INTERPOLATE_PERSPECTIVE, INTERPOLATE_LINEAR, INTERPOLATE_FLAT };
enum { SAMPLING_CENTER, SAMPLING_CENTROID, SAMPLING_SAMPLE };

typedef struct Varying {
  uint32_t location, component;
  uint8_t system;
  uint8_t interpolation, sampling;
  uint8_t blend_source;
  bool is_blended, is_interpolated, is_invariant;
  // In an array of blocks: how each location of one element is interpolated.
  const struct Varying *members;
  uint32_t member_count;
} Varying;

typedef struct Resource {
  Slot source, slot;
  uint32_t element;    // of a descriptor array, or NO_INDEX
  uint32_t array_size; // until lower_descriptor_arrays
  uint8_t role;
  uint8_t format;   // of a texel buffer
  bool shares_slot; // a sampler whose texture has the same binding
  bool is_combined;
  bool is_coherent;
  const char *name;      // that --bind may go by
  const Variable *alias; // the next that this buffer also stands for
} Resource;

struct Variable {
  uint8_t space;
  bool is_parameter;
  bool is_written;      // anywhere
  bool is_temporary;    // its name means nothing to a reader
  bool is_fresh;        // always stored before it is read, in each iteration
  bool is_unfilterable; // a texture, or a sampler that reads only such
  bool has_one_level;   // a texture, by the user's word
  bool is_frozen;       // an override that became a constant
  uint8_t input;        // the linked module that declares an override
  const Type *type;
  const char *source_name; // as in the module; may be NULL
  const char *hint;        // what the writer makes `name` of
  Identifier name;
  Node *node;
  Node *initializer;
  Node *value; // what `simplify` knows it to hold
  Resource *resource;
  Layout *layout;
  union {
    Varying *varying;
    const Type *texture; // a handle's main view
    Node *default_value; // an override's; NULL if the host must set it
  };
  uint32_t id; // of an override, or NO_INDEX
  uint32_t word;
  uint32_t stamp;
  // For one pass at a time.
  bool has_fewer_stores;
  uint32_t reads, writes;
  union {
    void *note;
    uint64_t taint;
  };
};

struct Function {
  const char *source_name, *hint, *name;
  const Type *result;
  const Varying *result_varying;
  VariableList parameters, locals;
  Block *body;
  struct EntryPoint *entry;
  uint32_t effects; // its own; after collect_uses, its callees' too
  uint32_t word;
  uint32_t stamp;
  // From collect_uses, in order of first use.
  VariableList globals;
  FunctionList callees;
  NodeList operations; // all but arithmetic and memory accesses
  TypeList types;   // that its body spells, if they need a declaration or f16
  NodeList returns; // other than at its end, from lower_exits
  bool has_dead_loads; // of composites, left by folding
  void *note;
};

typedef struct EntryPoint {
  Function *function;
  Stage stage;
  uint32_t input; // which of the linked modules it came from
  Node *workgroup_size[3];
  bool has_early_tests;
  VariableList inputs, outputs; // as the module lists them, by id
  // From lower_interface: the same as WGSL has them. Each has a type, a varying
  // and a name; an output's name is that of the result's member `id`.
  VariableList parameters, results;
  // From collect_uses. Callees come before their callers.
  FunctionList functions;
  VariableList globals;
} EntryPoint;

typedef struct Module {
  Context *context;
  const Options *options;
  Types types;
  LIST(EntryPoint *) entries;
  FunctionList functions; // after collect_uses: the reachable, callees first
  VariableList overrides;
  uint32_t effects;
  uint32_t approximations;
  uint32_t stamp;
  bool is_linked;
  bool has_handles, has_descriptor_arrays;
  bool allows_divergent_derivatives, allows_divergent_subgroups;
  Node *small_integers[2][16];
  Table tables; // the variable that declares each NODE_TABLE
} Module;

extern const char *const stage_names[3];

Variable *new_variable(Module *module, Space space, const Type *type,
                       const char *hint);
Variable *new_local(Module *module, Function *function, const Type *type,
                    const char *hint);
void make_local(Module *module, Function *function, Variable *variable);
Variable *new_parameter(Module *module, Function *function, Space space,
                        const Type *type, const char *hint);
Variable *copy_variable(Module *module, const Variable *original,
                        const Type *type);
Function *new_function(Module *module, const Type *result, const char *hint);

Block *new_block(Module *module, Node *parent);

HOT_INLINE Node *new_node(Module *module, NodeKind kind, const Type *type,
                          uint32_t count) {
  Node *node =
      arena_take(module->context, sizeof(Node) + count * sizeof(Node *),
                 kind > NODE_VARIABLE);
  *node = (Node){.kind = (uint8_t)kind,
                 .count = (uint16_t)count,
                 .type = type,
                 .word = module->context->word};
  return node;
}

// Refuses unless the options allow it. `what` says what the shader does.
void require_approximation(Module *module, Approximation approximation,
                           const char *what);

// Fills the lists of functions and entry points, and adds up effects.
void collect_uses(Module *module);

// For messages.
const char *variable_label(const Variable *variable);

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

// NULL takes it back.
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
static inline bool is_local(const Variable *variable) {
  return variable->space == SPACE_FUNCTION || variable->is_parameter;
}

// The variable behind a reference or a handle.
HOT_INLINE Variable *root_of(const Node *node) {
  while (node->kind == NODE_ACCESS || node->kind == NODE_VIEW) {
    node = node->operands[0];
  }
  return node->variable;
}

// Whether two loads of it can differ.
static inline bool is_mutable(const Variable *variable) {
  return variable->space == SPACE_STORAGE
             ? variable->is_written
             : variable->space != SPACE_UNIFORM &&
                   variable->space != SPACE_IMMEDIATE;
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

void resolve_each_operand(Node *node);

HOT_INLINE void resolve_operands(Node *node) {
  if (operand_may_have(node, NODE_FORWARDED)) {
    resolve_each_operand(node);
  }
}

// EFFECT_* of a value or statement, without those of its blocks.
HOT_INLINE uint32_t node_effects(const Node *node) {
  switch (node->kind) {
  case NODE_LOAD: {
    const Variable *root = root_of(node->operands[0]);
    return root->space != SPACE_FUNCTION && is_mutable(root) ? EFFECT_READS : 0;
  }
  case NODE_STORE:
  case NODE_ATOMIC: {
    Space space = root_of(node->operands[0])->space;
    bool stores = space == SPACE_STORAGE && node->op != BUILTIN_ATOMIC_LOAD;
    return (space != SPACE_FUNCTION ? EFFECT_WRITES : 0) |
           (stores ? EFFECT_STORES : 0) |
           (node->kind == NODE_ATOMIC ? EFFECT_READS | EFFECT_ATOMIC : 0);
  }
  case NODE_BUILTIN:
    if (node->op == BUILTIN_TEXTURE_LOAD &&
        !(node->operands[0]->type->texture.access & ACCESS_WRITE)) {
      return 0;
    }
    return builtins[node->op].effects;
  case NODE_CALL:
    return node->callee->effects;
  case NODE_FENCE:
    return EFFECT_FENCE | EFFECT_WRITES;
  case NODE_DISCARD:
    return EFFECT_DISCARD | EFFECT_WRITES |
           (node->flags & NODE_KILLS ? EFFECT_KILL : 0);
  case NODE_LOOP:
    return EFFECT_LOOPS | EFFECT_BRANCHES;
  default:
    return has_blocks(node) ? EFFECT_BRANCHES : 0;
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
