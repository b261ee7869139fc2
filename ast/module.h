// The one tree that the reader builds, the passes rewrite and the writers
// print: its variables, functions and entry points.
#ifndef AST_MODULE_H
#define AST_MODULE_H

#include "ast/node.h"
#include "sem/layout.h"
#include "util/options.h"
#include "util/problems.h"
#include "util/side_array.h"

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
  SPACE_HANDLE,
  SPACE_VALUE, // a parameter
  SPACE_OVERRIDE,
  SPACE_CONSTANT,
  SPACE_COUNT,
} Space;

typedef struct SpaceInfo {
  const char *name;
  bool is_memory;  // its variables are NODE_VARIABLEs; others are NODE_NAMEs
  bool is_own;     // only the invocation itself sees it
  bool is_shared;  // other invocations can write it
  bool has_layout; // lower_layout chooses its WGSL type
  bool is_static;  // known by the time a pipeline is created
} SpaceInfo;

extern const SpaceInfo spaces[SPACE_COUNT];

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
  uint16_t features;
} SystemValueInfo;

extern const SystemValueInfo system_values[SYSTEM_COUNT];

// Whether WGSL knows it to be the same in a whole workgroup.
static inline bool is_uniform_system(SystemValue system) {
  return system == SYSTEM_WORKGROUP_ID || system == SYSTEM_NUM_WORKGROUPS ||
         system == SYSTEM_SUBGROUP_SIZE || system == SYSTEM_NUM_SUBGROUPS;
}

static inline bool is_subgroup_system(SystemValue system) {
  return system_values[system].features & FEATURE_BIT(SUBGROUPS);
}

enum { INTERPOLATE_PERSPECTIVE, INTERPOLATE_LINEAR, INTERPOLATE_FLAT };
enum { SAMPLING_CENTER, SAMPLING_CENTROID, SAMPLING_SAMPLE, SAMPLING_EITHER };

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
  uint32_t element; // of a descriptor array, or NO_INDEX

  uint8_t role;
  uint8_t placed_as; // the same, but ROLE_SAMPLER for a slot's first sampler
  uint8_t format;    // of a texel buffer or image buffer
  bool shares_slot;  // a sampler whose texture has the same binding
  bool is_combined;
  bool is_coherent, is_volatile;
  bool is_read_only; // by declaration; known only if --storage-access asks
  bool is_layered;   // an array of descriptors that is one array texture
  bool has_guessed_access; // a storage image that is only reached through
                           // pointers, if at all
  uint32_t handle_type;    // the id of a handle's type in its module
  bool is_pooled;          // a sampler that --bind may have put with others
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
  Variable *low, *high;   // both words of a 64-bit integer, from lower_numbers
  bool is_given;          // by --constant, or by the fix of an error
  uint8_t workgroup_axes; // bits of those that it sizes
} Specialization;

struct Variable {
  uint8_t space;
  bool is_parameter;
  bool is_written;  // may be, anywhere; not kept for locals
  bool is_anywhere; // stands for whatever a pointer may lead to
  bool is_overlaid; // a workgroup block, which shares its bytes with all others
  bool filters_linearly; // a texture that the shader must filter itself
  bool is_granted;     // a buffer that is read_write even if it is not written
  bool is_temporary;   // its name means nothing to a reader
  bool is_fresh;       // its value need not last from one iteration to the next
  bool hides_constant; // keeps naga from evaluating its value early
  bool is_phi;         // stands for a phi of the source
  bool is_unfilterable; // a texture, or a sampler that reads only such
  bool has_one_level;   // a texture, by the user's word
  bool is_frozen;       // an override that became a constant
  uint8_t input;        // the linked module that declares an override
  uint32_t number;      // for side arrays
  uint32_t word;
  uint32_t id;     // of an override, or NO_INDEX
  uint32_t member; // of a stage's result: its place in the struct; or NO_INDEX
  const Type *type;
  const char *source_name; // as in the module; may be NULL
  const char *hint;        // what assign_names makes `name` of
  Identifier name;
  Node *node;
  Node *initializer; // a constant; of an override, an expression tree on others
  Resource *resource;
  Layout *layout;
  Varying *varying;
  const Type *texture; // a handle's main view
  // Of an override.
  Specialization *specialization; // NULL if it is derived from others
  Node *default_value;            // NULL if the host must set it
  Function *definition; // returns a derived one, until lower_overrides
};

struct Function {
  const char *source_name, *hint, *name;
  const Type *result;
  const Varying *result_varying;
  VariableList parameters, locals;
  Block *body;
  struct EntryPoint *entry;
  uint32_t number, word;
  // See ast/analyses.h.
  FunctionList callees;
  uint32_t effects;
  VariableList globals;
  NodeList calls;
  TypeList types;
};

enum { GROUPS_NONE, GROUPS_OF_QUADS, GROUPS_IN_LINE };

typedef struct EntryPoint {
  Function *function;
  Stage stage;
  uint32_t input;          // which of the linked modules it came from
  Node *workgroup_size[3]; // constants, or overrides
  bool has_early_tests;
  // The EFFECTS_CONVERGENT that a mode defines in divergent flow, and those
  // that it defines anywhere, more closely than WGSL does.
  uint32_t reconverges, needs_full_quads;
  uint32_t mode_word; // of such a mode
  bool is_per_sample;
  uint8_t derivative_groups;    // how a compute shader forms quads
  uint32_t subgroup_size;       // if it is pinned
  VariableList inputs, outputs; // as the module lists them, by id
  // From lower_interface: the same as WGSL has them. Each has a type, a varying
  // and a name; an output's name is that of its member of the result.
  VariableList parameters, results;
  // See ast/analyses.h.
  FunctionList functions;
  VariableList globals;
} EntryPoint;

typedef struct Module {
  Context *context;
  const Options *options;
  const Target *target;
  const struct PipelineLayout *layout; // NULL outside a project
  Types types;
  LIST(EntryPoint *) entries;
  FunctionList functions; // all that the entry points reach, and maybe others
  VariableList variables; // all, by number
  VariableList overrides;
  Variable *system_inputs[SYSTEM_COUNT]; // see system_input
  uint32_t node_count, block_count, function_count;
  uint32_t forms;    // that the tree may hold
  uint32_t analyses; // that are valid
  uint32_t effects;
  uint32_t approximations;
  bool is_linked;
  bool skips_impossible; // the reader reports such an instruction, and goes on
  struct Binary *binaries; // the inputs
  uint32_t binary_count;
  struct Matches *matches; // NULL if no option names anything
  // The EFFECTS_CONVERGENT that WGSL's analysis may find in divergent flow.
  uint32_t divergent_effects;
  Node *small_integers[2][16];
  struct Program *program; // the output being made
} Module;

// The loop must not add a function.
#define EACH_FUNCTION(function, module)                                        \
  for (Function **function##_at = (module)->functions.items, *function = NULL; \
       function##_at &&                                                        \
       function##_at <                                                         \
           (module)->functions.items + (module)->functions.count &&            \
       (function = *function##_at);                                            \
       function##_at++)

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
// These two also change the variable's node.
void set_space(Variable *variable, Space space);
void set_type(Module *module, Variable *variable, const Type *type);
// The caller adds it to the module's functions.
Function *new_function(Module *module, const Type *result, const char *hint);

// A reference to a builtin input, whether or not the source declares one.
Node *system_input(Module *module, SystemValue system);

Block *new_block(Module *module, Node *parent);

HOT_INLINE Node *new_node(Module *module, NodeKind kind, const Type *type,
                          uint32_t count) {
  Node *node = arena_take(
      module->context, sizeof(Node) + count * sizeof(Node *),
      kind != NODE_CONSTANT && kind != NODE_NAME && kind != NODE_VARIABLE);
  *node = (Node){.kind = (uint8_t)kind,
                 .count = (uint16_t)count,
                 .number = module->node_count++,
                 .type = type,
                 .word = module->context->word};
  module->forms |= node_kinds[kind].forms | type->forms;
  return node;
}

// Applies every pending replacement, for a pass whose own walk does not.
void finish_replacing(const Function *function);

// An error unless the options allow it. `what` says what the shader does.
void require_approximation(Module *module, Approximation approximation,
                           const char *what);

// The same for points, which --points quads makes exact.
void require_points(Module *module, Approximation approximation,
                    const char *what);

static inline void require_rounding_freedom(Module *module) {
  require_approximation(module, ALLOW_FLOAT_MODES,
                        "the shader has a rounding mode for arithmetic that "
                        "WGSL may round either way");
}

// An error unless the target has the feature. `purpose` ends the sentence "the
// shader needs it".
void require_feature(Module *module, Feature feature, const char *purpose);

// How an option refers to a resource.
const char *option_key(Context *context, const Resource *resource);

// Whether each invocation is a subgroup of its own.
static inline bool has_lone_invocations(const Module *module) {
  return module->options->subgroup_size == 1 ||
         !target_has(module->target, FEATURE_BIT(SUBGROUPS));
}

// Whether any override is left for the host to set.
bool has_overrides(const Module *module);

// For messages.
const char *variable_label(const Variable *variable);

// An override's default, or the likeliest if it has several.
static inline const Node *likely_value(const Variable *override) {
  return override->specialization ? override->specialization->likely
                                  : override->default_value;
}

// An operand, or its value if it names an override that has been frozen.
static inline Node *current_value(Node *node) {
  return node->kind == NODE_NAME && node->variable->is_frozen
             ? node->variable->specialization->likely
             : node;
}

static inline bool is_override(const Node *value) {
  return value->kind == NODE_NAME && value->variable->space == SPACE_OVERRIDE;
}

// A variable that its function declares.
static inline bool is_local(const Variable *variable) {
  return variable->space == SPACE_FUNCTION && !variable->is_parameter;
}

static inline bool is_global(const Variable *variable) {
  return variable->space != SPACE_FUNCTION && !variable->is_parameter;
}

// Of a storage buffer: whether WGSL declares it read_write.
static inline bool is_writable(const Variable *buffer) {
  return buffer->is_written || buffer->is_granted;
}

// Whether two loads of it can differ. WebGPU lets no writable binding overlap
// another.
static inline bool is_mutable(const Variable *variable) {
  return variable->space == SPACE_STORAGE
             ? variable->is_written
             : variable->space != SPACE_UNIFORM &&
                   variable->space != SPACE_IMMEDIATE;
}

#endif
