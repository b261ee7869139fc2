// The half of the builder that makes control flow.
#include "ast/builder.h"

static Node *add_blocks(Builder *builder, Node *node, bool two) {
  node->blocks = new_block(builder->module, node);
  node->blocks->sibling = two ? new_block(builder->module, node) : NULL;
  return node;
}

Node *build_if(Builder *builder, Node *condition) {
  expect_type(builder, condition, type_scalar(TYPE_BOOL));
  return add_blocks(builder,
                    build_node(builder, NODE_IF, type_void(), NODES(condition)),
                    true);
}

Builder build_then(Builder *builder, Node *condition) {
  return builder_in(builder, build_if(builder, condition)->blocks);
}

Node *build_statement(Builder *builder, NodeKind kind) {
  return build_node(builder, kind, type_void(), 0, NULL);
}

Node *build_loop(Builder *builder) {
  // Leaves room for the condition of a `while`.
  Node *loop = build_node(builder, NODE_LOOP, type_void(), NODES(NULL));
  loop->count = 0;
  return add_blocks(builder, loop, true);
}

Node *build_region(Builder *builder) {
  // Leaves room for the selector of the switch that it may become.
  Node *region = build_node(builder, NODE_REGION, type_void(), NODES(NULL));
  region->count = 0;
  return add_blocks(builder, region, false);
}

Node *build_switch(Builder *builder, Node *selector) {
  if (!is_integer(selector->type) || selector->type->count != 1) {
    fail(builder->module->context, FAIL_INVALID, "cannot switch on %s",
         type_description(selector->type));
  }
  return build_node(builder, NODE_SWITCH, type_void(), NODES(selector));
}

Block *build_case(Builder *builder, Node *statement, Block *previous,
                  uint32_t selector_count) {
  Block *block = new_block(builder->module, statement);
  block->selectors =
      NEW_ARRAY(builder->module->context, uint64_t, selector_count);
  block->selector_count = (uint16_t)selector_count;
  *(previous ? &previous->sibling : &statement->blocks) = block;
  return block;
}

Node *build_jump(Builder *builder, NodeKind kind, Node *target) {
  Node *jump = build_node(builder, kind, type_void(), 0, NULL);
  jump->target = target;
  target->exit_count += kind == NODE_EXIT;
  return jump;
}

void build_exit_if(Builder *builder, Node *condition, Node *target) {
  Builder then = build_then(builder, condition);
  build_jump(&then, NODE_EXIT, target);
}

Node *build_return(Builder *builder, Node *value) {
  const Type *result = builder->function->result;
  if (!value && result->kind == TYPE_VOID) {
    return build_node(builder, NODE_RETURN, type_void(), 0, NULL);
  }
  value = value ? value : constant_zero(builder->module, result);
  expect_type(builder, value, result);
  return build_node(builder, NODE_RETURN, type_void(), NODES(value));
}

Node *build_temporary(Builder *builder, Node *value, const char *hint) {
  Variable *variable =
      new_local(builder->module, builder->function, value->type, hint);
  variable->is_temporary = variable->is_fresh = true;
  build_store(builder, variable->node, value);
  return variable->node;
}

CountedLoop build_counted_loop(Builder *builder, Node *count) {
  Node *counter =
      build_temporary(builder, constant_u32(builder->module, 0), "i");
  Node *loop = build_loop(builder);
  Builder body = builder_in(builder, loop->blocks);
  Node *index = build_load(&body, counter);
  build_exit_if(&body, build_binary(&body, OP_GREATER_EQUAL, index, count),
                loop);
  Builder next = builder_in(builder, loop->blocks->sibling);
  build_store(&next, counter,
              build_binary_with(&next, OP_ADD, build_load(&next, counter), 1));
  return (CountedLoop){body, index};
}
