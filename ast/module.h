// The one tree that the reader builds, the passes rewrite and the writers
// print: its variables, functions and entry points.
#ifndef AST_MODULE_H
#define AST_MODULE_H

#include "ast/node.h"
#include "sem/layout.h"
#include "util/options.h"
#include "util/problems.h"

typedef LIST(Variable *) VariableList;
typedef LIST(Function *) FunctionList;
typedef LIST(const Type *) TypeList;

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
  uint8_t placed_as; // the same, but ROLE_SAMPLER for a slot's first sampler
  uint8_t format;    // of a texel buffer
  bool shares_slot;  // a sampler whose texture has the same binding
  bool is_combined;
  bool is_coherent, is_volatile;
  // What options may call it: its variable, with and without what the compiler
  // put in front, and its block.
  const char *name, *full_name, *block_name;
  const Setting *separated_by; // a --bind by name, from the others on its slot
  const Variable *alias;       // the next that this buffer also stands for
} Resource;

// What an override stands for in SPIR-V.
typedef struct Specialization {
  uint32_t id;            // its SpecId, which WGSL may not be able to use
  Node *likely;           // its default, or the likeliest of several
  Node *non_finite;       // the default that its own finite one stands for
  Variable *low, *high;   // both words of a 64-bit integer
  bool is_given;          // by --constant, or by the fix of an error
  uint8_t workgroup_axes; // bits of those that it sizes
} Specialization;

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
  Node *value; // what `simplify` knows it to hold; a derived override's, as
               // SPIR-V has it
  Resource *resource;
  Specialization *specialization;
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
  // The EFFECTS_CONVERGENT that a mode defines in divergent flow, and those
  // that it defines anywhere, more closely than WGSL does.
  uint32_t reconverges, needs_full_quads;
  uint32_t mode_word; // of such a mode
  bool is_per_sample;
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
  bool skips_impossible; // the reader reports such an instruction, and goes on
  struct Matches *matches; // NULL if no option names anything
  bool has_handles, has_descriptor_arrays;
  bool has_overrides; // that are not frozen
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

// An error unless the options allow it. `what` says what the shader does.
void require_approximation(Module *module, Approximation approximation,
                           const char *what);

// Fills the lists of functions and entry points, and adds up effects.
void collect_uses(Module *module);

// For messages.
const char *variable_label(const Variable *variable);

// An override's default, or the likeliest if it has several.
static inline const Node *likely_value(const Variable *override) {
  return override->specialization ? override->specialization->likely
                                  : override->default_value;
}

static inline bool is_local(const Variable *variable) {
  return variable->space == SPACE_FUNCTION || variable->is_parameter;
}

// Whether two loads of it can differ.
static inline bool is_mutable(const Variable *variable) {
  return variable->space == SPACE_STORAGE
             ? variable->is_written
             : variable->space != SPACE_UNIFORM &&
                   variable->space != SPACE_IMMEDIATE;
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

#endif
