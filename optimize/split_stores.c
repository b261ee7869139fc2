// glslang assigns a swizzle one component at a time, and a struct from a buffer
// one member at a time. Memory that no other invocation sees can take them at
// once.
#include "optimize/simplify.h"

enum { LONGEST_SEARCH = 8, MOST_CHILDREN = 256 };

static Node *previous_store(const Node *store) {
  Node *node = store->previous;
  for (uint32_t i = 0; node && i < LONGEST_SEARCH; node = node->previous, i++) {
    if (node->kind != NODE_ACCESS && node->kind != NODE_EXTRACT &&
        node->kind != NODE_SWIZZLE) {
      break;
    }
  }
  return node && node->kind == NODE_STORE ? node : NULL;
}

static Node *vector_of_component(const Node *reference) {
  bool is_component = reference->kind == NODE_ACCESS &&
                      reference->operands[0]->type->kind == TYPE_VECTOR &&
                      has_constant_index(reference);
  return is_component && spaces[root_of(reference)->space].is_own
             ? reference->operands[0]
             : NULL;
}

// `v.x = t.x; v.y = t.y;` becomes `v = vec3f(t, v.z);`. A store made here takes
// in further components.
static bool merge_components(Simplifier *simplifier, Builder *builder,
                             Node *store) {
  Context *context = simplifier->module->context;
  Node *vector = vector_of_component(store->operands[0]),
       *earlier = vector ? previous_store(store) : NULL;
  if (!earlier) {
    return false;
  }
  Node *value = earlier->operands[1];
  const Node *target = vector_of_component(earlier->operands[0]);
  if (target && value->kind == NODE_EXTRACT &&
      store->operands[1]->kind == NODE_EXTRACT &&
      value->operands[0] == store->operands[1]->operands[0] &&
      same_expression(target, vector, false)) {
    value = replace_lane(builder, build_load(builder, vector),
                         earlier->operands[0]->operands[1]->bits, value);
  } else if (!AT(context, simplifier->is_merged, earlier) ||
             !same_expression(earlier->operands[0], vector, false)) {
    return false;
  }
  unlink_node(earlier);
  store->operands[1] =
      replace_lane(builder, value, store->operands[0]->operands[1]->bits,
                   store->operands[1]);
  store->operands[0] = vector;
  AT(context, simplifier->is_merged, store) = true;
  return true;
}

static bool stores_child(const Node *store, const Node *whole, uint32_t index) {
  const Node *reference = store->operands[0];
  return reference->kind == NODE_ACCESS &&
         is_constant(reference->operands[1]) &&
         reference->operands[1]->bits == index &&
         same_expression(reference->operands[0], whole, false);
}

// The statement before `node`, if nothing in between can read the variable.
static Node *previous_statement(Node *node, const Variable *variable) {
  for (node = node->previous;
       node && !has_trait(node, IS_NEEDED | IS_STATEMENT);
       node = node->previous) {
    if (node->kind == NODE_LOAD && root_of(node->operands[0]) == variable) {
      return NULL;
    }
  }
  return node;
}

// Takes the store to a last child, if those to all others come just before it.
static bool merge_children(Builder *builder, Node *store) {
  Node *whole = store->operands[0]->kind == NODE_ACCESS
                    ? store->operands[0]->operands[0]
                    : NULL;
  uint32_t count = whole ? whole->type->count : 0;
  if (!whole || count > MOST_CHILDREN ||
      !stores_child(store, whole, count - 1) ||
      !spaces[root_of(whole)->space].is_own ||
      (whole->type->structure && whole->type->structure->is_generated)) {
    return false;
  }
  Node *parts[MOST_CHILDREN], *node = store;
  for (uint32_t i = count; i--;
       node = i ? previous_statement(node, root_of(whole)) : node) {
    if (!node || node->kind != NODE_STORE || !stores_child(node, whole, i)) {
      return false;
    }
    parts[i] = node;
  }
  for (uint32_t i = 0; i < count; i++) {
    if (parts[i] != store) {
      unlink_node(parts[i]);
    }
    parts[i] = parts[i]->operands[1];
  }
  store->operands[1] =
      refine(builder, build_construct(builder, whole->type, count, parts));
  store->operands[0] = whole;
  return true;
}

bool merge_split_stores(Simplifier *simplifier, Node *store) {
  Builder builder =
      builder_before(simplifier->module, simplifier->function, store);
  bool has_merged = merge_components(simplifier, &builder, store);
  while (merge_children(&builder, store)) {
    has_merged = true;
  }
  return has_merged;
}
