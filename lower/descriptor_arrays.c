// WebGPU has no arrays of bindings. Each element becomes a variable, and each
// use through a dynamic index becomes a switch with a copy of that use in every
// case.
#include "lower/lower.h"

static bool is_path(const Node *node) {
  return node->kind == NODE_ACCESS || node->kind == NODE_VIEW;
}

// The step of a path that picks from a descriptor array, or NULL.
static Node *find_pick(Node *node) {
  while (is_path(node) && is_path(node->operands[0])) {
    node = node->operands[0];
  }
  const Resource *resource =
      node->kind == NODE_ACCESS ? root_of(node)->resource : NULL;
  return resource && resource->array_size ? node : NULL;
}

static Node *element_of(Module *module, Variable *array, uint32_t index) {
  if (!array->note) {
    array->note =
        NEW_ARRAY(module->context, Variable *, array->resource->array_size);
  }
  Variable **element = (Variable **)array->note + index;
  if (!*element) {
    *element = copy_variable(module, array, array->type->element);
    (*element)->resource->array_size = 0;
    (*element)->resource->element = index;
    const char *stem = array->hint ? array->hint : "element";
    (*element)->hint = arena_numbered(
        module->context, arena_join(module->context, stem, "_"), index);
  }
  return (*element)->node;
}

static Node *copy_path(Builder *builder, Node *path, const Node *pick,
                       uint32_t index) {
  if (path == pick) {
    return element_of(builder->module, root_of(pick), index);
  }
  Node *base = copy_path(builder, path->operands[0], pick, index),
       *copy = build_copy(builder, path);
  copy->operands[0] = base;
  return copy;
}

static const Node *first_pick(const Node *user) {
  const Node *pick = NULL;
  for (uint32_t i = 0; i < user->count && !pick; i++) {
    pick = find_pick(user->operands[i]);
  }
  return pick;
}

// Paths with the same index, such as a texture's and its sampler's, go
// together.
static Node *copy_user(Builder *builder, const Node *user, const Node *selector,
                       uint32_t index) {
  Node *copy = build_copy(builder, user);
  Builder before = builder_before(builder->module, builder->function, copy);
  for (uint32_t i = 0; i < user->count; i++) {
    const Node *pick = find_pick(user->operands[i]);
    if (pick && pick->operands[1] == selector) {
      copy->operands[i] =
          copy_path(&before, user->operands[i], pick,
                    min_u32(index, pick->operands[0]->type->count - 1));
    }
  }
  return copy;
}

static void expand(Module *module, Function *function, Node *user);

// In a switch, the invocations of a quad would part, and lose their
// derivatives.
static void sample_all(Builder *builder, Node *user, const Node *pick) {
  Node *selector = pick->operands[1], *result = NULL;
  for (uint32_t i = 0; i < pick->operands[0]->type->count; i++) {
    Node *copy = copy_user(builder, user, selector, i);
    result = i ? build_select(builder,
                              build_binary_with(builder, OP_EQUAL, selector, i),
                              copy, result)
               : copy;
    expand(builder->module, builder->function, copy);
  }
  replace_node(user, result);
}

static void expand(Module *module, Function *function, Node *user) {
  const Node *pick = first_pick(user);
  if (!pick) {
    return;
  }
  Builder builder = builder_before(module, function, user);
  if (user->flags & NODE_DIVERGES) {
    sample_all(&builder, user, pick);
    return;
  }
  Variable *result = NULL;
  if (user->type && user->type->kind != TYPE_VOID) {
    result = new_local(module, function, user->type, "picked");
    result->is_temporary = result->is_fresh = true;
  }
  Node *statement = build_switch(&builder, pick->operands[1]);
  Block *block = NULL;
  for (uint32_t i = 0, count = pick->operands[0]->type->count; i < count; i++) {
    block = build_case(&builder, statement, block, i + 1 < count);
    block->is_default = !block->selector_count;
    if (block->selector_count) {
      block->selectors[0] = i;
    }
    Builder inside = builder_in(&builder, block);
    Node *copy = copy_user(&inside, user, pick->operands[1], i);
    if (result) {
      build_store(&inside, result->node, copy);
    }
    expand(module, function, copy);
  }
  replace_node(user, result ? build_load(&builder, result->node) : NULL);
}

void lower_descriptor_arrays(Module *module) {
  for (uint32_t i = 0; i < module->functions.count; i++) {
    Function *function = module->functions.items[i];
    EACH_NODE(node, function) {
      resolve_operands(node);
      const Node *pick = find_pick(node);
      if (pick == node && is_constant(node->operands[1])) {
        replace_node(node,
                     element_of(module, root_of(node),
                                min_u32(node->operands[1]->bits,
                                        node->operands[0]->type->count - 1)));
      } else if (pick) {
        unlink_node(node); // serves only as the pattern for its copies
      } else {
        expand(module, function, node);
      }
    }
  }
}
