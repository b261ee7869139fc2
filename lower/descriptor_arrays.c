// WebGPU has no arrays of bindings. Each element becomes a variable, and each
// use through a dynamic index becomes a switch with a copy of that use in every
// case.
#include "lower/lower.h"

typedef struct Arrays {
  Module *module;
  Function *function;
  SIDE_ARRAY(Variable, Variable **) elements;
} Arrays;

// The step of a path that picks from a descriptor array, or NULL.
static Node *find_pick(Node *node) {
  while (has_trait(node, IS_PATH) && has_trait(node->operands[0], IS_PATH)) {
    node = node->operands[0];
  }
  return node->kind == NODE_ACCESS &&
                 node->operands[0]->type->kind == TYPE_DESCRIPTORS
             ? node
             : NULL;
}

static Node *element_of(Arrays *arrays, Variable *array, uint32_t index) {
  Module *module = arrays->module;
  Variable ***all = &AT(module->context, arrays->elements, array);
  *all =
      *all ? *all : NEW_ARRAY(module->context, Variable *, array->type->count);
  Variable **element = *all + index;
  if (!*element) {
    *element = copy_variable(module, array, array->type->element);

    (*element)->resource->element = index;
    const char *stem = array->hint ? array->hint : "element";
    (*element)->hint = arena_numbered(
        module->context, arena_join(module->context, stem, "_"), index);
  }
  return (*element)->node;
}

static Node *copy_path(Arrays *arrays, Builder *builder, Node *path,
                       const Node *pick, uint32_t index) {
  if (path == pick) {
    return element_of(arrays, root_of(pick), index);
  }
  Node *base = copy_path(arrays, builder, path->operands[0], pick, index),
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
static Node *copy_user(Arrays *arrays, Builder *builder, const Node *user,
                       const Node *selector, uint32_t index) {
  Node *copy = build_copy(builder, user);
  Builder before = builder_before(builder->module, builder->function, copy);
  for (uint32_t i = 0; i < user->count; i++) {
    const Node *pick = find_pick(user->operands[i]);
    if (pick && pick->operands[1] == selector) {
      copy->operands[i] =
          copy_path(arrays, &before, user->operands[i], pick,
                    min_u32(index, pick->operands[0]->type->count - 1));
    }
  }
  return copy;
}

static void expand(Arrays *arrays, Node *user);

// In a switch, the invocations of a quad would part, and lose their
// derivatives.
static void sample_all(Arrays *arrays, Builder *builder, Node *user,
                       const Node *pick) {
  Node *selector = pick->operands[1], *result = NULL;
  for (uint32_t i = 0; i < pick->operands[0]->type->count; i++) {
    Node *copy = copy_user(arrays, builder, user, selector, i);
    result = i ? build_select(builder,
                              build_binary_with(builder, OP_EQUAL, selector, i),
                              copy, result)
               : copy;
    expand(arrays, copy);
  }
  replace_node(user, result);
}

static void expand(Arrays *arrays, Node *user) {
  Module *module = arrays->module;
  Function *function = arrays->function;
  const Node *pick = first_pick(user);
  if (!pick) {
    return;
  }
  Builder builder = builder_before(module, function, user);
  if (user->is_divergent) {
    sample_all(arrays, &builder, user, pick);
    return;
  }
  Variable *result = NULL;
  if (user->type->kind != TYPE_VOID) {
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
    Node *copy = copy_user(arrays, &inside, user, pick->operands[1], i);
    if (result) {
      build_store(&inside, result->node, copy);
    }
    expand(arrays, copy);
  }
  replace_node(user, result ? build_load(&builder, result->node) : NULL);
}

bool lower_descriptor_arrays(Module *module) {
  Arrays *arrays = &(Arrays){.module = module};
  EACH_FUNCTION(function, module) {
    arrays->function = function;
    EACH_NODE(node, function) {
      const Node *pick = find_pick(node);
      if (pick == node && is_constant(node->operands[1])) {
        replace_node(node,
                     element_of(arrays, root_of(node),
                                min_u32(node->operands[1]->bits,
                                        node->operands[0]->type->count - 1)));
      } else if (pick) {
        unlink_node(node); // serves only as the pattern for its copies
      } else {
        expand(arrays, node);
      }
    }
    finish_replacing(function); // of the copies that were expanded in turn
  }
  return true;
}
