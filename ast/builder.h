// Adds nodes to a function. Each call checks its operands' types through sem,
// refuses the module if they are wrong, and folds constants.
#ifndef AST_BUILDER_H
#define AST_BUILDER_H

#include "ast/module.h"

typedef struct Builder {
  Module *module;
  Function *function;
  Block *block;
  Node *before;      // NULL: at the end of the block
  FloatRules floats; // unless zero, float arithmetic is built as NODE_STRICT
} Builder;

static inline Builder builder_at(Module *module, Function *function,
                                 Block *block, Node *before) {
  return (Builder){
      .module = module, .function = function, .block = block, .before = before};
}

// These two also make failures blame `node`, and give new nodes its position.
static inline Builder builder_before(Module *module, Function *function,
                                     Node *node) {
  module->context->word = node->word;
  return builder_at(module, function, node->block, node);
}

static inline Builder builder_after(Module *module, Function *function,
                                    const Node *node) {
  module->context->word = node->word;
  return builder_at(module, function, node->block, node->next);
}

static inline Builder builder_at_start(Module *module, Function *function) {
  return builder_at(module, function, function->body, function->body->first);
}

static inline Builder builder_in(const Builder *builder, Block *block) {
  return builder_at(builder->module, builder->function, block, NULL);
}

// Constants. `bits` is cut to the width of an integer; see Node.bits.
Node *constant_scalar(Module *module, TypeKind scalar, uint64_t bits);
Node *constant_splat(Module *module, const Type *type, uint64_t bits);
// A node of its own, to be given a name. With `spells_zero`, it has children
// even if it is zero.
Node *copy_constant(Module *module, const Node *constant, bool spells_zero);
Node *constant_zero(Module *module, const Type *type);
Node *constant_composite(Module *module, const Type *type,
                         Node *const *children);
Node *constant_child(Module *module, const Node *constant, uint32_t index);
// A small whole number in every component of any scalar or vector type.
Node *constant_number(Module *module, const Type *type, int32_t number);
Node *constant_f32(Module *module, float value);
// Rounded to the type.
Node *constant_float(Module *module, TypeKind scalar, double value);
bool is_splat_of(const Node *node, uint64_t bits);
// Of a scalar or vector constant. Exact but for 64-bit integers.
double constant_value(const Node *constant, uint32_t lane);

HOT_INLINE Node *constant_u32(Module *module, uint32_t value) {
  Node *known = value < COUNT_OF(module->small_integers[1])
                    ? module->small_integers[1][value]
                    : NULL;
  return known ? known : constant_scalar(module, TYPE_U32, value);
}

static inline Node *constant_bool(Module *module, bool value) {
  return constant_scalar(module, TYPE_BOOL, value);
}

// Of a scalar or vector constant; a scalar has the same bits in every lane.
static inline uint64_t constant_bits(const Node *constant, uint32_t lane) {
  const Node *scalar = constant->count ? constant->operands[lane] : constant;
  return (uint64_t)scalar->high_bits << 32 | scalar->bits;
}

static inline uint32_t constant_lane(const Node *constant, uint32_t lane) {
  return (uint32_t)constant_bits(constant, lane);
}

static inline bool is_zero(const Node *node) {
  return is_constant(node) && !node->count && !node->payload;
}

// Whether a step picks a child that is known and exists.
static inline bool has_constant_index(const Node *step) {
  return (step->kind == NODE_ACCESS || step->kind == NODE_EXTRACT) &&
         is_constant(step->operands[1]) &&
         step->operands[1]->bits < step->operands[0]->type->count;
}

// Unchecked.
HOT_INLINE Node *build_node(Builder *builder, NodeKind kind, const Type *type,
                            uint32_t count, Node *const *operands) {
  Node *node = new_node(builder->module, kind, type, count);
  for (uint32_t i = 0; i < count; i++) {
    node->operands[i] = operands[i];
  }
  insert_node(builder->block, builder->before, node);
  return node;
}
Node *build_copy(Builder *builder, const Node *original);

void expect_type(Builder *builder, const Node *value, const Type *type);

Node *build_access(Builder *builder, Node *reference, Node *index);
Node *build_access_at(Builder *builder, Node *reference, uint32_t index);
Node *build_load(Builder *builder, Node *reference);
Node *build_store(Builder *builder, Node *reference, Node *value);
Node *build_extract(Builder *builder, Node *value, Node *index);
Node *build_extract_at(Builder *builder, Node *value, uint32_t index);
Node *build_insert_at(Builder *builder, Node *value, uint32_t index,
                      Node *child);
Node *build_construct(Builder *builder, const Type *type, uint32_t count,
                      Node *const *operands);
Node *build_splat(Builder *builder, Node *scalar, uint32_t count);
Node *build_unary(Builder *builder, Operator op, Node *operand);
Node *build_binary(Builder *builder, Operator op, Node *left, Node *right);
// The right operand is a whole number, of whatever type the operator needs.
Node *build_binary_with(Builder *builder, Operator op, Node *left,
                        uint32_t right);
// Whether it is a comparison that another operator negates. With a NaN, none
// does.
static inline bool has_opposite(const Node *node) {
  return node->kind == NODE_BINARY && is_in_class(node->op, CLASS_COMPARISON) &&
         !is_float(node->operands[0]->type);
}

// `!condition`, in its shortest form.
Node *build_opposite(Builder *builder, Node *condition);
// By value, keeping the shape. Between integers that extends or cuts the bits.
Node *build_convert(Builder *builder, TypeKind scalar, Node *value);
Node *build_bitcast(Builder *builder, TypeKind scalar, Node *value);
// To any scalar or vector of as many bits.
Node *build_bitcast_to(Builder *builder, const Type *type, Node *value);
Node *build_let(Builder *builder, Node *value, const char *name);
// For any type, with a scalar or, for vectors, a vector condition.
Node *build_select(Builder *builder, Node *condition, Node *if_true,
                   Node *if_false);
Node *build_builtin(Builder *builder, Builtin builtin, uint32_t count,
                    Node *const *arguments);
Node *build_call(Builder *builder, Function *callee, uint32_t count,
                 Node *const *arguments);

// The same call with one more argument.
Node *build_longer_call(Builder *builder, const Node *call, Node *last);

#define NODES(...)                                                             \
  sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *), (Node *[]) { __VA_ARGS__ }

// One component of a vector, or a scalar.
typedef struct Lane {
  Node *source;
  uint32_t index;
} Lane;

// The vector or scalar of these lanes.
Node *build_lanes(Builder *builder, uint32_t count, const Lane *lanes);
// A scalar is its own component.
Node *build_component(Builder *builder, Node *source, uint32_t index);
Node *build_swizzle(Builder *builder, Node *vector, uint32_t count,
                    const uint32_t *indices);
Node *build_slice(Builder *builder, Node *vector, uint32_t first,
                  uint32_t count);

// Statements.
Node *build_if(Builder *builder, Node *condition);
// A builder in the `then` block of a new `if`.
Builder build_then(Builder *builder, Node *condition);
Node *build_statement(Builder *builder, NodeKind kind);
Node *build_loop(Builder *builder);
Node *build_region(Builder *builder);
Node *build_switch(Builder *builder, Node *selector);
// `previous` is the switch's last case, or NULL.
Block *build_case(Builder *builder, Node *statement, Block *previous,
                  uint32_t selector_count);
Node *build_jump(Builder *builder, NodeKind kind, Node *target);
void build_exit_if(Builder *builder, Node *condition, Node *target);
// With a NULL value, returns the zero value if the function has a result.
Node *build_return(Builder *builder, Node *value);
// A variable that starts with `value` each time that control gets here.
Node *build_temporary(Builder *builder, Node *value, const char *hint);

// A loop over 0 to count - 1. Fill `body`, which has the counter as `index`.
typedef struct CountedLoop {
  Builder body;
  Node *index;
} CountedLoop;
CountedLoop build_counted_loop(Builder *builder, Node *count);

#endif
