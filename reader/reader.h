// What the files of the reader share.
#ifndef READER_READER_H
#define READER_READER_H

#include <spirv/unified1/spirv.h>

#include "ast/builder.h"
#include "reader/read.h"

// Newer than the SPIRV-Headers that the project builds with.
enum {
  OP_TYPE_TENSOR = 4163,
  OP_TYPE_UNTYPED_POINTER = 4417,
  OP_UNTYPED_VARIABLE = 4418,
  OP_SUBGROUP_ROTATE = 4431,
  OP_EXT_INST_WITH_FORWARD_REFS = 4433,
  OP_TYPE_COOPERATIVE_MATRIX = 4456,
  OP_QUAD_ALL = 5110,
  OP_QUAD_ANY = 5111,
  OP_TYPE_COOPERATIVE_VECTOR = 5288,
  MODE_QUAD_DERIVATIVES = 5088,
  MODE_REQUIRE_FULL_QUADS = 5089,
  MODE_MAXIMALLY_RECONVERGES = 6023,
  MODE_FAST_MATH_DEFAULT = 6028,
};

typedef LIST(uint32_t) WordList;

typedef struct Instruction {
  const uint32_t *words; // words[0] holds the opcode
  uint32_t count;
  uint32_t opcode;
} Instruction;

// Not SPIR-V's: member names are kept as decorations.
#define DECORATION_MEMBER_NAME UINT32_MAX

typedef struct Decoration {
  const struct Decoration *next;
  uint32_t kind, member, value;
} Decoration;

typedef struct SourceType {
  uint32_t opcode, id;
  uint32_t count; // 1 for a scalar; components, columns or members
  Scalar scalar;  // of a number, vector or matrix; 0 bits for others
  uint8_t depth;
  struct SourceType *element; // also a pointee, or an image's channel
  struct SourceType **members;
  const Type *value; // made by value_type
  Instruction declaration;
} SourceType;

typedef struct Value {
  Node *node;
  SourceType *type;
} Value;

// What instructions do with an image.
enum {
  USE_READS = 1 << 0,
  USE_COMPARES = 1 << 1,
  USE_WRITES = 1 << 2,
  USE_SAMPLES = 1 << 3,
  USE_LEVELS = 1 << 4, // anything that a 1D texture lacks
};

// A block of a function. The reader resets all below `stamp` for each instance.
typedef struct Label {
  uint32_t id, first, merge, last; // the last three are instructions
  uint32_t body;                   // after its phis
  uint32_t predecessors;
  uint32_t stamp;
  bool is_read, is_reached, repeats;
  bool is_case;       // its phis are stored ahead of the switch, taken or not
  Node *exit;         // what a branch here leaves
  Node *loop;         // a loop header's, while a branch here is its back edge
  struct Case *cases; // the case that starts here, while its switch is open
  Variable **phis;
  const struct Label *dominator, *skip;
  uint32_t depth; // in the dominator tree
} Label;

typedef struct SourceFunction {
  uint32_t start, end;
  Label *entry;
  WordList callees;
  WordList image_uses; // the instructions that may pass on or use an image
  uint8_t search;      // 1 while scan_handle_usage is inside it, then 2
  bool is_instantiated;
} SourceFunction;

#define STAMP_GLOBAL UINT32_MAX

// What few ids have.
typedef struct Notes {
  const Decoration *decorations;
  union {
    Node *sampler;      // with FORM_SAMPLED_IMAGE
    Node *static_value; // a specialization constant at module scope
  };
  uint32_t name;         // an OpName
  uint32_t image_source; // a variable or parameter, or 0
  uint32_t usage;
} Notes;

// From FORM_VALUE on, an id's node can be an operand as it is.
enum { FORM_OTHER, FORM_SAMPLED_IMAGE, FORM_VALUE, FORM_PHI };

typedef struct Id {
  uint32_t declaration; // outside function bodies, or a label's; else 0
  uint32_t stamp;       // of the function instance or block that defines `node`
  uint32_t notes;       // its place in the reader's list
  uint8_t form;
  uint8_t lane; // if not 0, the value is this component of `node`, from 1
  bool has_name;
  bool holds_image; // a type: an image, or a pointer to one or more handles
  SourceType *type; // of a value; of a type, itself
  union {
    Node *node;
    Label *label;
    SourceFunction *function;
    uint32_t instruction_set;
  };
} Id;

enum { SET_GLSL = 1, SET_IGNORED, SET_UNKNOWN };

// Common to the modules that are linked.
typedef struct Shared {
  Table slot_usage, overrides;
  uint32_t cloned_words;
} Shared;

typedef enum Rounding {
  ROUND_ANY,
  ROUND_TO_EVEN,
  ROUND_TO_ZERO,
  ROUND_UP,
  ROUND_DOWN,
} Rounding;

// How much less freedom a float operation has than it has in WGSL.
typedef struct FloatRules {
  Rounding rounding;
  bool is_precise; // is neither fused nor reassociated
  bool keeps_special_values;
  bool fixes_denormals;
} FloatRules;

typedef struct Reader {
  Builder builder;
  Module *module;
  Context *context;
  Shared *shared;
  const uint32_t *words;
  uint32_t word_count, first_word, input;
  Id *ids; // from 1 to dense_count
  uint32_t dense_count, bound;
  LIST(Notes) notes; // the first stays empty
  Table table; // for sparse ids and caches, told apart by the key's first word
  // Instructions, in the module's order.
  WordList entry_points, modes, spec_constants, handle_variables;
  uint32_t workgroup_size; // the constant with that builtin, or 0
  bool is_slang, has_storage, asks_helper, indexes_non_uniformly;
  bool merges_usage, retries_atomics;
  bool has_float_rules; // a decoration or mode that read_strict_float reads
  FloatRules floats[3]; // that modes set for 16, 32 and 64 bits
  uint32_t stages;      // bits of those of its entry points

  LIST(struct Instance *) instances;
  WordList late_initializers;
  Variable *system_inputs[SYSTEM_COUNT];
  Node *no_handle; // what a null or undefined handle evaluates to
  // Stamps only grow. The function being read has the first, and each of its
  // blocks one of those that follow.
  uint32_t stamp;
  LIST(const Label *) labels;
  const SourceFunction *source;
  const Label *label;   // where operands are being used
  uint32_t label_stamp; // its stamp, or else the function's
  uint32_t nesting, declaration_depth;
  Block *prologue; // runs first in the function being read
  bool is_static;  // building a module-scope expression
} Reader;

enum {
  KEY_ID,
  KEY_LAYOUT,
  KEY_INSTANCE,
  KEY_PHI,
  KEY_CASE,
  KEY_IMAGE_SLOT,
  KEY_EVALUATED
};

#define KEY_SLOT(reader, ...)                                                  \
  table_slot((reader)->context, &(reader)->table, (uintptr_t[]){__VA_ARGS__},  \
             sizeof((uintptr_t[]){__VA_ARGS__}))

// decode.c
Reader *decode(Module *module, Shared *shared, const Binary *binary,
               uint32_t input);
_Noreturn void fail_short(Reader *reader, Instruction instruction);
_Noreturn void fail_invalid(Reader *reader, const char *problem);
Id *sparse_id(Reader *reader, uint32_t id);
// The result lasts until the next call.
Notes *edit_notes(Reader *reader, Id *id);
// The instruction that declares a module-scope id.
Instruction declaration_of(Reader *reader, uint32_t id, const char *expected);
// `member` is NO_INDEX for the id itself.
const Decoration *find_decoration(Reader *reader, uint32_t id, uint32_t member,
                                  uint32_t kind);

HOT_INLINE Id *id_of(Reader *reader, uint32_t id) {
  return id - 1 < reader->dense_count ? &reader->ids[id - 1]
                                      : sparse_id(reader, id);
}

static inline const Notes *notes_of(Reader *reader, uint32_t id) {
  return &reader->notes.items[id_of(reader, id)->notes];
}

static inline void enter_label(Reader *reader, const Label *label) {
  reader->label = label;
  reader->label_stamp = label ? label->stamp : reader->stamp;
}

// The block of this function that defines an id, if one does.
static inline const Label *home_of(const Reader *reader, const Id *id) {
  uint32_t index = id->stamp - reader->stamp - 1;
  return index < reader->labels.count ? reader->labels.items[index] : NULL;
}

HOT_INLINE Instruction instruction_at(const Reader *reader, uint32_t offset) {
  const uint32_t *words = reader->words + offset;
  return (Instruction){words, words[0] >> 16, words[0] & 0xffff};
}

static inline uint32_t offset_of(const Reader *reader,
                                 Instruction instruction) {
  return (uint32_t)(instruction.words - reader->words);
}

static inline void blame(Reader *reader, Instruction instruction) {
  reader->context->word = reader->first_word + offset_of(reader, instruction);
}

HOT_INLINE uint32_t word(Reader *reader, Instruction instruction,
                         uint32_t index) {
  if (index >= instruction.count) {
    fail_short(reader, instruction);
  }
  return instruction.words[index];
}

// features.c
_Noreturn void fail_opcode(Reader *reader, uint32_t opcode);
_Noreturn void fail_feature(Reader *reader, const char *feature);
Stage stage_of_model(Reader *reader, uint32_t model);
void check_execution_mode(Reader *reader, Instruction mode);
// SYSTEM_NONE for those that WebGPU lacks; fail_builtin says which it was.
SystemValue system_value_of(uint32_t builtin);
_Noreturn void fail_builtin(Reader *reader, uint32_t builtin);

// names.c. Names are NULL where the module has none.
size_t copy_string(Instruction instruction, uint32_t first, char *into,
                   size_t capacity);
const char *read_string(Reader *reader, Instruction instruction,
                        uint32_t first);
const char *name_of(Reader *reader, const Id *id);
const char *function_hint(Reader *reader, const char *name);
const char *type_hint(Reader *reader, const char *name);
void name_variable(Variable *variable, const char *name);

// types.c
SourceType *read_type(Reader *reader, uint32_t id);
const Type *make_value_type(Reader *reader, SourceType *type);
uint32_t array_length(Reader *reader, const SourceType *array);
// Also makes the resource coherent or volatile if any member is.
Layout *explicit_layout(Reader *reader, SourceType *block, uint32_t owner,
                        Resource *resource);

HOT_INLINE SourceType *type_of(Reader *reader, uint32_t id) {
  const Id *known = id_of(reader, id);
  return known->type && known->type->id == id ? known->type
                                              : read_type(reader, id);
}

HOT_INLINE const Type *value_type(Reader *reader, SourceType *type) {
  return type->value ? type->value : make_value_type(reader, type);
}

HOT_INLINE SourceType *result_type(Reader *reader, Instruction instruction) {
  return type_of(reader, word(reader, instruction, 1));
}

static inline bool is_handle_type(const SourceType *type) {
  return type->opcode >= SpvOpTypeImage &&
         type->opcode <= SpvOpTypeSampledImage;
}

static inline bool is_array_type(const SourceType *type) {
  return type->opcode == SpvOpTypeArray ||
         type->opcode == SpvOpTypeRuntimeArray;
}

// A 64-bit integer, or a vector of them.
static inline bool is_wide(const SourceType *type) {
  return type->scalar.bits == 64 && !type->scalar.is_float;
}

// recovery.c
typedef void ReadStep(Reader *reader, Instruction instruction);
// Returns false if the step was skipped; see Module.skips_impossible.
bool try_reading(Reader *reader, ReadStep *step, Instruction instruction);
// Gives a skipped instruction's result some value, if its type has values.
void define_unknown(Reader *reader, Instruction instruction);

// dominance.c
void add_edge(const Label *from, Label *to);
// Once all edges to it have been added.
void attach_label(Label *label);
void check_dominance(Reader *reader, uint32_t id, const Label *home);

// strict_floats.c. Both return whether the instruction was theirs.
bool read_float_mode(Reader *reader, Instruction mode);
bool read_strict_float(Reader *reader, Instruction instruction);
void make_floats_precise(Reader *reader);

// lanes.c
// Has no source unless the operand is a scalar.
Lane lane_operand(Reader *reader, Instruction instruction, uint32_t index);
void define_lane(Reader *reader, Instruction instruction, Node *vector,
                 uint32_t lane);
// Reads a float operator, and maybe more up to `end`. Returns the next offset.
uint32_t read_componentwise(Reader *reader, Instruction first, uint32_t end);

// overrides.c
// Finds the --constant for each id. Runs for all stages before any is read.
void match_constants(Reader *reader);
void declare_overrides(Reader *reader);
Node *read_override(Reader *reader, Instruction instruction);
Variable *find_override(Reader *reader, uint32_t number);
void freeze_override(Variable *override);
void ask_for_constant(Context *context, Problem *problem, uint32_t id,
                      int64_t guess);
// Reports those that were frozen, and gives the others ids that WGSL allows.
void settle_overrides(Module *module);

// specialization.c
Node *read_spec_constant(Reader *reader, Instruction instruction);
Node *read_scalar_constant(Reader *reader, Instruction instruction);
// A constant's value as an expression that stands in no function.
Node *static_value(Reader *reader, uint32_t id);
// Evaluates such an expression at the defaults of its overrides.
Node *evaluate_expression(Reader *reader, Node *expression, bool freezes);
// The same, making constants of the overrides.
Node *freeze(Reader *reader, Node *expression);

// counts.c. `expression` is the constant `id`, or a literal if that is 0.
uint32_t frozen_count(Reader *reader, Node *expression, uint32_t id,
                      const char *problem);
// A constant, or the name of an override.
Node *static_count(Reader *reader, Node *expression, uint32_t id,
                   const char *hint);

// variables.c
Node *read_global_variable(Reader *reader, Instruction instruction);
void read_local_variable(Reader *reader, Instruction instruction);
Node *system_input(Reader *reader, SystemValue system);
// A block whose members are variables of their own.
static inline bool is_split(const Node *reference) {
  return reference->kind == NODE_VARIABLE && reference->variable->note;
}
Node *split_member(Reader *reader, Node *reference, uint32_t index);
void list_varyings(Reader *reader, uint32_t id, VariableList *list);
void initialize_variable(Reader *reader, Instruction declaration);

// resources.c
Variable *read_resource(Reader *reader, Instruction instruction,
                        SourceType *type, const char *name);

// handle_usage.c
void scan_handle_usage(Reader *reader, uint32_t function);
// Finds the variable or parameter that an image comes from.
void trace_handle(Reader *reader, Instruction instruction);
void share_handle_usage(Reader *reader);
uint32_t handle_usage(Reader *reader, uint32_t variable);
bool source_slot(Reader *reader, uint32_t variable, Slot *slot);

static inline bool is_picked_divergently(const Reader *reader,
                                         const Node *handle) {
  return reader->indexes_non_uniformly && handle->kind == NODE_ACCESS &&
         !is_constant(handle->operands[1]);
}

// calls.c
SourceFunction *function_of(Reader *reader, uint32_t id);
Function *instantiate_entry(Reader *reader, uint32_t id);
void read_call(Reader *reader, Instruction instruction);
void read_instances(Reader *reader);
void begin_function(Reader *reader, Function *function);
void end_function(Reader *reader);

// flow.c, switches.c and phis.c
typedef struct Branch Branch;
Label *declared_label(Reader *reader, uint32_t id);
// The same, made ready for the function being read.
Label *label_of(Reader *reader, uint32_t id);
void read_blocks(Reader *reader, Label *label, Block *into, Branch *branch);
bool is_loop_header(const Reader *reader, const Label *label);
bool is_exit(const Label *label);
// Returns the block to go on with, or NULL after an exit.
Label *follow_edge(Reader *reader, const Label *from, Label *to,
                   Branch *branch);
void read_switch(Reader *reader, Label *header, Label *merge);
void fall_through(Reader *reader, Label *to);
// These two also make `from` and `label` the current block.
void store_phis(Reader *reader, const Label *from, Label *to);
// Returns the offset of the first instruction that is not a phi.
uint32_t load_phis(Reader *reader, Label *label);

// instructions.c, and one file for each family.
void read_instructions(Reader *reader, uint32_t offset, uint32_t end);
// NULL if it is not an operation on plain values.
Node *read_operation(Reader *reader, Instruction instruction);
Node *load_reference(Reader *reader, Node *reference);
void store_reference(Reader *reader, Node *reference, Node *value);
Node *access_reference(Reader *reader, Node *reference, Node *index);
void read_load(Reader *reader, Instruction instruction);
void read_store(Reader *reader, Instruction instruction);
void read_access_chain(Reader *reader, Instruction instruction);
void read_array_length(Reader *reader, Instruction instruction);
Node *read_shuffle(Reader *reader, Instruction instruction);
Node *read_composite(Reader *reader, Instruction instruction);
Node *read_arithmetic(Reader *reader, Instruction instruction);
Node *read_conversion(Reader *reader, Instruction instruction);
Node *read_wide(Reader *reader, Instruction instruction);
Node *read_glsl(Reader *reader, Instruction instruction);
Node *read_subgroup(Reader *reader, Instruction instruction);
bool may_need_retries(uint32_t opcode);
bool read_synchronization(Reader *reader, Instruction instruction);
bool read_image_instruction(Reader *reader, Instruction instruction);

// One component of a scalar or vector of any width.
Value component_of(Reader *reader, Value value, uint32_t index);
Node *join_components(Reader *reader, SourceType *type,
                      Node *const *components);

#endif
