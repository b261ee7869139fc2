// Makes each address arithmetic, and gives each use of a pointer its real root.
// Where there are several, a switch has a copy of the use for each.
#include "ast/fold.h"
#include "lower/roots.h"

typedef struct Pointers {
  Roots roots;
  Module *module;
  SIDE_ARRAY(Variable, uint32_t) numbers; // a root's part of the high word
  Table layouts;
  Function *function;
} Pointers;

static uint32_t number_of(Pointers *pass, const Variable *root) {
  return AT(pass->module->context, pass->numbers, root);
}

static bool share_memory(const Variable *a, const Variable *b) {
  const Resource *first = a->resource, *second = b->resource;
  if (!first || !second) {
    return a->is_overlaid && b->is_overlaid;
  }
  return spaces[a->space].has_layout && a->space == b->space &&
         first->role == second->role &&
         first->separated_by == second->separated_by &&
         memcmp(&first->source, &second->source, sizeof(Slot)) == 0;
}

// Aliases differ only in the bits that a comparison leaves out.
static void number_roots(Pointers *pass) {
  Context *context = pass->module->context;
  const VariableList *all = &pass->roots.all;
  uint32_t memories = 0;
  for (uint32_t i = 0; i < all->count; i++) {
    uint32_t after = i;
    while (after && !share_memory(all->items[after - 1], all->items[i])) {
      after--;
    }
    uint32_t number = after ? number_of(pass, all->items[after - 1]) +
                                  (1U << POINTER_ALIAS_SHIFT)
                            : ++memories;
    if (memories >> POINTER_ALIAS_SHIFT || number >> POINTER_ELEMENT_SHIFT) {
      fail(context, FAIL_LIMIT,
           "pointers lead to more than %d variables, or to more than %d that "
           "alias each other",
           (1 << POINTER_ALIAS_SHIFT) - 1,
           1 << (POINTER_ELEMENT_SHIFT - POINTER_ALIAS_SHIFT));
    }
    AT(context, pass->numbers, all->items[i]) = number;
  }
}

static Node *pair(Builder *builder, Node *low, Node *high) {
  return build_construct(builder, type_pointer(), NODES(low, high));
}

// Only a device address carries into its high word.
static Node *advance(Builder *builder, Node *pointer, Node *index,
                     uint32_t stride, bool carries) {
  Node *factors[] = {build_convert(builder, TYPE_U32, index),
                     constant_u32(builder->module, stride)};
  Node *bytes = build_binary(builder, OP_MULTIPLY, factors[0], factors[1]);
  if (is_splat_of(bytes, 0)) {
    return pointer;
  }
  if (!carries) {
    return pair(builder,
                build_binary(builder, OP_ADD,
                             build_extract_at(builder, pointer, 0), bytes),
                build_extract_at(builder, pointer, 1));
  }
  Node *high =
      is_constant(index)
          ? constant_u32(builder->module,
                         (uint32_t)((uint64_t)index->bits * stride >> 32))
          : build_builtin(builder, BUILTIN_MULTIPLY_HIGH, 2, factors);
  return build_builtin(builder, BUILTIN_ADD_64,
                       NODES(pointer, pair(builder, bytes, high)));
}

static Node *compute_address(Pointers *pass, Builder *builder, Node *path,
                             const Layout **layout) {
  Module *module = pass->module;
  Variable *root = root_of(path);
  if (path->kind == NODE_DEREFERENCE) {
    *layout = path->layout;
    return path->operands[1];
  }
  if (path->kind != NODE_ACCESS ||
      path->operands[0]->type->kind == TYPE_DESCRIPTORS) {
    if (root->space == SPACE_WORKGROUP && !root->layout) {
      root->layout = natural_layout(&module->types, &pass->layouts, root,
                                    root->type, true);
    }
    *layout = root->layout;
    Node *high = constant_u32(module, number_of(pass, root));
    if (path->kind == NODE_ACCESS) {
      high = build_binary(
          builder, OP_OR, high,
          build_binary_with(builder, OP_SHIFT_LEFT,
                            build_convert(builder, TYPE_U32, path->operands[1]),
                            POINTER_ELEMENT_SHIFT));
    }
    return pair(builder, constant_u32(module, 0), high);
  }
  Node *pointer = compute_address(pass, builder, path->operands[0], layout),
       *index = path->operands[1];
  const Layout *parent = *layout;
  expect_parts(module->context, parent);
  if (parent->row_major) {
    fail(module->context, FAIL_IMPOSSIBLE,
         "pointers into row-major matrices as values are not supported");
  }
  *layout = parent->members ? parent->members[index->bits] : parent->element;
  return parent->members
             ? advance(builder, pointer, constant_u32(module, 1),
                       parent->offsets[index->bits], is_heap(root))
             : advance(builder, pointer, index, parent->stride, is_heap(root));
}

// The step of a path that still goes through a pointer to anywhere, or NULL.
static Node *find_open(Node *node) {
  while (has_trait(node, IS_PATH) && node->kind != NODE_DEREFERENCE) {
    node = node->operands[0];
  }
  return node->kind == NODE_DEREFERENCE && root_of(node)->is_anywhere ? node
                                                                      : NULL;
}

// The reader could not know what is done with an image through pointers.
static Texture texture_for_use(Module *module, const Variable *image,
                               const Node *use) {
  Node *operands[IMAGE_OPERAND_COUNT];
  unpack_image(use, operands);
  Texture texture = image->texture->texture;
  texture.depth |= operands[OPERAND_REFERENCE] != NULL;
  bool is_plain = use->op == IMAGE_WRITE ||
                  (use->op == IMAGE_SAMPLE
                       ? use->count == 3 && texture.channel == TYPE_F32 &&
                             !(use->image.flags & IMAGE_IN_COMPUTE)
                       : (use->op == IMAGE_READ || use->op == IMAGE_SIZE) &&
                             (!operands[OPERAND_LEVEL] ||
                              is_splat_of(operands[OPERAND_LEVEL], 0)));
  texture.dimension = texture.dimension == DIMENSION_1D && !is_plain
                          ? DIMENSION_2D
                          : texture.dimension;
  if (texture.access && (use->op == IMAGE_READ || use->op == IMAGE_WRITE)) {
    texture.access =
        (image->resource->has_guessed_access ? 0 : texture.access) |
        (use->op == IMAGE_READ ? ACCESS_READ : ACCESS_WRITE);
    image->resource->has_guessed_access = false;
    fit_storage_texture(module, image->resource, &texture);
  }
  return texture;
}

// Linked stages have a variable each for one image.
static void fit_texture(Module *module, const Variable *image,
                        const Node *use) {
  const Type *old = image->texture,
             *fitted = type_texture(&module->types,
                                    texture_for_use(module, image, use));
  for (uint32_t i = 0; fitted != old && i < module->variables.count; i++) {
    Variable *each = module->variables.items[i];
    if (each->texture == old && each->resource &&
        memcmp(&each->resource->source, &image->resource->source,
               sizeof(Slot)) == 0) {
      each->texture = fitted;
    }
  }
}

static void note_use(Module *module, Variable *root, const Variable *anywhere,
                     const Node *user) {
  if (user->kind == NODE_STORE ||
      (user->kind == NODE_ATOMIC && user->op != BUILTIN_ATOMIC_LOAD)) {
    if (root->space != SPACE_HANDLE &&
        (!spaces[root->space].is_shared ||
         (root->resource && root->resource->role == ROLE_PUSH_CONSTANTS))) {
      fail(module->context, FAIL_INVALID, "a store goes to read-only memory");
    }
    root->is_written = true;
  }
  if (root->resource) {
    root->resource->is_coherent |= anywhere->resource->is_coherent;
    root->resource->is_volatile |= anywhere->resource->is_volatile;
  }
  if (user->kind == NODE_IMAGE && root->texture && anywhere->texture) {
    fit_texture(module, root, user);
  }
}

static bool is_whole(Module *module, const Node *open, const Variable *root) {
  if (is_heap(root) || !layouts_equal(open->layout, root->layout)) {
    return false;
  }
  const Node *offset =
      fold_extract(module, open->operands[1], constant_u32(module, 0));
  return !(open->op & POINTER_UNTYPED) || (offset && is_splat_of(offset, 0));
}

static Node *copy_path(Builder *builder, Node *path, const Node *open,
                       Variable *root) {
  Node *base = root->node;
  if (path != open) {
    base = copy_path(builder, path->operands[0], open, root);
  } else {
    if (root->type->kind == TYPE_DESCRIPTORS) {
      base = build_access(
          builder, base,
          build_binary_with(builder, OP_SHIFT_RIGHT,
                            build_extract_at(builder, open->operands[1], 1),
                            POINTER_ELEMENT_SHIFT));
    }
    // A pointer to all of a variable needs no words.
    if (!open->layout || is_whole(builder->module, open, root)) {
      return base;
    }
  }
  Node *copy = build_copy(builder, path);
  copy->operands[0] = base;
  return copy;
}

static void expand(Pointers *pass, Node *user, uint32_t from);

static bool has_only_combined(const VariableList *samplers) {
  for (uint32_t i = 0; i < samplers->count; i++) {
    if (!samplers->items[i]->resource->is_combined) {
      return false;
    }
  }
  return true;
}

// Whether an image's sampler can only be that of the same combined descriptor.
static bool samples_itself(Pointers *pass, const Node *user, const Node *open) {
  const Node *sampler =
      user->kind == NODE_IMAGE && user->image.operands >> OPERAND_SAMPLER & 1
          ? user->operands[1]
          : NULL;
  if (sampler == open || !sampler || sampler->kind != NODE_DEREFERENCE) {
    return sampler == open;
  }
  VariableList samplers = roots_behind(&pass->roots, sampler);
  return sampler->operands[1]->kind == NODE_SWIZZLE &&
         sampler->operands[1]->operands[0] == open->operands[1] &&
         has_only_combined(&samplers);
}

// Returns the copy, which may since have been replaced.
static Node *copy_user(Pointers *pass, Builder *builder, const Node *user,
                       uint32_t at, Variable *root) {
  const Node *open = find_open(user->operands[at]);
  note_use(pass->module, root, root_of(open), user);
  Node *path = copy_path(builder, user->operands[at], open, root),
       *copy = build_copy(builder, user);
  copy->operands[at] = path;
  if (!at && samples_itself(pass, user, open)) {
    copy->operands[1] = path;
  }
  expand(pass, copy, at + 1);
  return copy->replacement ? copy->replacement : copy;
}

static Node *selector_of(Builder *builder, const Node *open,
                         const VariableList *roots) {
  Node *high = build_extract_at(builder, open->operands[1], 1);
  for (uint32_t i = 0; i < roots->count; i++) {
    if (roots->items[i]->type->kind == TYPE_DESCRIPTORS) {
      return build_binary_with(builder, OP_AND, high,
                               (1U << POINTER_ELEMENT_SHIFT) - 1);
    }
  }
  return high;
}

// In a switch, the invocations of a quad would part, and lose their
// derivatives.
static bool needs_whole_quad(const Node *user) {
  return user->kind == NODE_IMAGE && user->image.flags & IMAGE_MAY_DIVERGE &&
         (user->op == IMAGE_SAMPLE || user->op == IMAGE_LEVEL_OF_DETAIL) &&
         !(user->image.operands &
           (1 << OPERAND_LEVEL | 1 << OPERAND_GRADIENT_X));
}

static Node *try_all(Pointers *pass, Builder *builder, const Node *user,
                     uint32_t at, const VariableList *roots) {
  Node *selector = selector_of(builder, find_open(user->operands[at]), roots),
       *result = copy_user(pass, builder, user, at, roots->items[0]);
  for (uint32_t i = 1; i < roots->count; i++) {
    Node *copy = copy_user(pass, builder, user, at, roots->items[i]);
    result = build_select(builder,
                          build_binary_with(builder, OP_EQUAL, selector,
                                            number_of(pass, roots->items[i])),
                          copy, result);
  }
  return result;
}

static Node *switch_on_root(Pointers *pass, Builder *builder, const Node *user,
                            uint32_t at, const VariableList *roots) {
  Variable *result =
      user->type->kind == TYPE_VOID
          ? NULL
          : new_local(pass->module, pass->function, user->type, "picked");
  Node *statement = build_switch(
      builder, selector_of(builder, find_open(user->operands[at]), roots));
  Block *block = NULL;
  for (uint32_t i = 0; i < roots->count; i++) {
    block = build_case(builder, statement, block, i + 1 < roots->count);
    block->is_default = !block->selector_count;
    if (block->selector_count) {
      block->selectors[0] = number_of(pass, roots->items[i]);
    }
    Builder inside = builder_in(builder, block);
    Node *copy = copy_user(pass, &inside, user, at, roots->items[i]);
    if (result) {
      result->is_temporary = result->is_fresh = true;
      build_store(&inside, result->node, copy);
    }
  }
  return result ? build_load(builder, result->node) : NULL;
}

static void ask_for_heaps(Module *module) {
  Problem *problem =
      report_error(module->context, FAIL_NEEDS_OPTION,
                   "the shader uses buffer device addresses, which need the "
                   "host to bind the buffers that they point into; pass their "
                   "number, as in --device-addresses 1");
  add_fix(module->context, problem, "--device-addresses", "1");
  problem->is_guess = true;
}

// Takes the operands from `from` on.
static void expand(Pointers *pass, Node *user, uint32_t from) {
  while (from < user->count && !find_open(user->operands[from])) {
    from++;
  }
  if (from == user->count) {
    return;
  }
  Builder builder = builder_before(pass->module, pass->function, user);
  const Node *open = find_open(user->operands[from]);
  VariableList roots = roots_behind(&pass->roots, open);
  Node *value = NULL;
  if (is_heap(root_of(open))) {
    if (!pass->module->options->heap_count) {
      ask_for_heaps(pass->module);
    }
    value = copy_user(pass, &builder, user, from, root_of(open));
  } else if (!roots.count) {
    value =
        user->type->kind == TYPE_VOID
            ? NULL
            : constant_zero(pass->module, user->type); // the pointer is null
  } else if (roots.count == 1) {
    value = copy_user(pass, &builder, user, from, roots.items[0]);
  } else {
    value = (needs_whole_quad(user) ? try_all : switch_on_root)(
        pass, &builder, user, from, &roots);
  }
  replace_node(user, value);
}

bool lower_pointers(Module *module) {
  Pointers pass = {.module = module, .roots = {.module = module}};
  find_roots(&pass.roots);
  number_roots(&pass);
  // Addresses go first, since they lay out workgroup variables.
  EACH_FUNCTION(function, module) {
    EACH_NODE(node, function) {
      if (node->kind == NODE_ADDRESS) {
        Builder builder = builder_before(module, function, node);
        replace_node(node, compute_address(&pass, &builder, node->operands[0],
                                           &(const Layout *){NULL}));
      }
    }
  }
  EACH_FUNCTION(function, module) {
    pass.function = function;
    EACH_NODE(node, function) {
      if (find_open(node)) {
        unlink_node(node); // serves only as the pattern for its copies
      } else if (!has_trait(node, IS_PATH)) {
        expand(&pass, node, 0);
      }
    }
  }
  return true;
}
