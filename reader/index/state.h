// The data that the layers of the reader share.
#ifndef READER_INDEX_STATE_H
#define READER_INDEX_STATE_H

#include <spirv/unified1/spirv.h>

#include "ast/builder.h"
#include "reader/index/binary.h"

// Newer than the SPIRV-Headers that the project builds with.
enum {
  OP_TYPE_TENSOR = 4163,
  OP_TYPE_UNTYPED_POINTER = 4417,
  OP_UNTYPED_VARIABLE = 4418,
  OP_UNTYPED_ACCESS_CHAIN = 4419,
  OP_UNTYPED_IN_BOUNDS_ACCESS_CHAIN = 4420,
  OP_UNTYPED_PTR_ACCESS_CHAIN = 4423,
  OP_UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN = 4424,
  OP_UNTYPED_ARRAY_LENGTH = 4425,
  OP_UNTYPED_PREFETCH = 4426,
  OP_FMA = 4427,
  OP_SUBGROUP_ROTATE = 4431,
  OP_EXT_INST_WITH_FORWARD_REFS = 4433,
  OP_TYPE_COOPERATIVE_MATRIX = 4456,
  OP_CONSTANT_REPLICATE = 4461,
  OP_SPEC_CONSTANT_REPLICATE = 4462,
  OP_CONSTRUCT_REPLICATE = 4463,
  OP_TYPE_NODE_PAYLOADS = 5076,
  OP_QUAD_ALL = 5110,
  OP_QUAD_ANY = 5111,
  OP_TYPE_BUFFER = 5115,
  OP_ABORT = 5121,
  OP_CONSTANT_SIZE_OF = 5129,
  OP_CONSTANT_DATA = 5147,
  OP_SPEC_CONSTANT_DATA = 5148,
  OP_POISON = 5158,
  OP_FREEZE = 5159,
  OP_TYPE_HIT_OBJECT_NV = 5281,
  OP_TYPE_COOPERATIVE_VECTOR = 5288,
  OP_TYPE_HIT_OBJECT = 5313,
  OP_TYPE_TENSOR_LAYOUT = 5370,
  OP_TYPE_TENSOR_VIEW = 5371,
  OP_RAW_ACCESS_CHAIN = 5398,
  OP_DOT_2_TO_32 = 6916,
  OP_DOT_2_TO_16 = 6917,
  MODE_EARLY_AND_LATE_TESTS = 5017,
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
  struct SourceType
      *element; // also an image's channel; of a pointer, see pointee_type
  struct SourceType **members;
  const Type *value; // made by value_type
  Instruction declaration;
} SourceType;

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
  bool is_being_scanned, is_scanned; // by scan_handle_usage
  bool is_instantiated;
} SourceFunction;

#define STAMP_GLOBAL UINT32_MAX

// What few ids have.
typedef struct Notes {
  const Decoration *decorations;
  Node *sampler;         // with HOLDS_SAMPLED_IMAGE
  Node *static_value;    // an expression on overrides, outside any function
  uint32_t name;         // an OpName
  uint32_t image_source; // a variable or parameter, or 0
  uint32_t usage;
} Notes;

typedef enum Holds {
  HOLDS_UNCHECKED, // make_operand must look at it first
  HOLDS_SAMPLED_IMAGE,
  HOLDS_VALUE, // its node can be an operand as it is
} Holds;

typedef struct Id {
  uint32_t declaration; // outside function bodies, or a label's; else 0
  uint32_t stamp;       // of the function instance or block that defines `node`
  uint32_t notes;       // its place in the reader's list
  uint8_t holds;
  bool has_name;
  bool holds_image; // a type: a handle, an array of them, or a pointer to those
  SourceType *type; // of a value; of a type, itself
  union {
    Node *node;
    Label *label;
    SourceFunction *function;
    uint32_t instruction_set;
  };
} Id;

enum { SET_GLSL = 1, SET_TRINARY, SET_IGNORED, SET_UNKNOWN };

// Common to the modules that are linked.
typedef struct Shared {
  Table slot_usage, overrides;
  uint32_t cloned_words;
} Shared;

// What the source asks of float operations.
typedef struct FloatModes {
  FloatRules rules;
  bool keeps_special_values;
  bool fixes_denormals;
} FloatModes;

typedef struct Reader {
  Module *module;
  Context *context;
  Shared *shared;

  // The index.
  const uint32_t *words;
  uint32_t word_count, first_word, input;
  Id *ids; // from 1 to dense_count
  uint32_t dense_count, bound;
  LIST(Notes) notes; // the first stays empty
  Table table; // for sparse ids and caches, told apart by the key's first word
  // Instructions, in the module's order.
  WordList entry_points, modes, spec_constants, handle_variables;
  uint32_t workgroup_size; // the constant with that builtin, or 0
  bool is_slang, has_storage, indexes_non_uniformly, retries_atomics;
  bool has_handle_values; // that are selected, stored or returned
  bool has_untyped_pointers, has_workgroup_blocks, has_derivative_groups;
  bool has_float_rules; // any decoration or mode that float_rules_of reads

  // Types and constants.
  uint32_t declaration_depth;
  SIDE_ARRAY(Variable, Node *) derived_from; // of a derived override

  // Variables.
  uint32_t stages; // bits of those of its entry points
  bool merges_usage, has_invariant_output;
  WordList late_initializers;
  SIDE_ARRAY(Variable, struct Split *) splits;

  // Instructions.
  Builder builder;
  Block *prologue;      // runs first in the function being read
  FloatModes floats[3]; // that modes set for 16, 32 and 64 bits
  Node *
      anywhere[3]; // the roots of pointers: to heaps, buffers, workgroup memory
  Node *no_handle; // what a null or undefined handle evaluates to
  SIDE_ARRAY(Variable, bool) is_binding_kept;
  LIST(struct Instance *) instances;

  // Control flow. A stamp tells where an id was defined, and stamps only grow:
  // the function being read has `stamp`, and its blocks those that follow.
  uint32_t stamp;
  LIST(const Label *) labels;
  const SourceFunction *source;
  const Label *label;   // where operands are being used
  uint32_t label_stamp; // its stamp, or else the function's
  uint32_t nesting;
} Reader;

enum {
  KEY_ID,
  KEY_LAYOUT,
  KEY_INSTANCE,
  KEY_PHI,
  KEY_CASE,
  KEY_IMAGE_SLOT,
  KEY_EVALUATED,
  KEY_ANY_HANDLE,

};

#define KEY_SLOT(reader, ...)                                                  \
  table_slot((reader)->context, &(reader)->table, (uintptr_t[]){__VA_ARGS__},  \
             sizeof((uintptr_t[]){__VA_ARGS__}))

#endif
