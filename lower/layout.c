// Finds what each buffer and workgroup variable needs, and rewrites its uses.
#include "lower/storage.h"

// The `note` of a variable that this pass looks at.
typedef struct Memory {
  Variable *variable;
  struct Memory *shared; // one that holds the same binding
  bool is_aliased;       // by a variable of another layout
  Layout extent;         // of all that alias it
  const Storage *storage;
  Variable *declared; // what WGSL has for it, if that is not native
} Memory;

typedef struct Pass {
  Module *module;
  LIST(Memory *) memories;
  Table layouts;
  // Stores to components of one vector that follow each other.
  const Node *run;
  uint32_t run_components;
} Pass;

static Memory *memory_of(const Variable *variable) {
  bool has_one =
      variable->space >= SPACE_WORKGROUP && variable->space <= SPACE_IMMEDIATE;
  return has_one ? variable->note : NULL;
}

static Memory *representative(Memory *memory) {
  while (memory->shared) {
    memory = memory->shared;
  }
  return memory;
}

// Workgroup memory has no offsets; its layout only carries the marks.
static Layout *natural_layout(Pass *pass, const Variable *owner,
                              const Type *type) {
  Context *context = pass->module->context;
  if (is_scalar(type)) {
    return layout_scalar(
        context, type, (Scalar){32, is_float(type), type->scalar == TYPE_I32});
  }
  if (!type->structure) {
    Layout *element = natural_layout(pass, owner, type->element);
    LayoutKind kind = LAYOUT_VECTOR + (type->kind - TYPE_VECTOR);
    return layout_repeated(context, kind, type, element, type->count,
                           element->size);
  }
  const void *key[] = {owner, type};
  void **slot = table_slot(context, &pass->layouts, key, sizeof key);
  if (!*slot) {
    Layout **members = NEW_ARRAY(context, Layout *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
      members[i] = natural_layout(pass, owner, type_child(type, i));
    }
    *slot =
        layout_struct(context, type, members,
                      NEW_ARRAY(context, uint32_t, type->count), type->count);
  }
  return *slot;
}

typedef enum Mark { MARK_NONE, MARK_ATOMIC, MARK_SPLIT } Mark;

// The WGSL types of a 64-bit integer and of an empty struct have parts, so the
// builder lets a damaged module index into them.
static void expect_parts(Context *context, const Layout *layout) {
  if (layout->kind == LAYOUT_SCALAR || !layout->type->depth ||
      (layout->kind == LAYOUT_STRUCT && !layout->count)) {
    fail(context, FAIL_INVALID,
         "an access chain goes into a scalar or an empty struct");
  }
}

// Marks the layouts from a variable down to a reference, and returns the last.
static Layout *mark_path(Pass *pass, const Node *reference, Mark mark) {
  Layout *layout = NULL;
  if (reference->kind == NODE_ACCESS) {
    Layout *parent = mark_path(pass, reference->operands[0], mark);
    expect_parts(pass->module->context, parent);
    layout = parent->members ? parent->members[reference->operands[1]->bits]
                             : parent->element;
  } else {
    Variable *variable = reference->variable;
    layout = variable->layout =
        variable->layout ? variable->layout
                         : natural_layout(pass, variable, variable->type);
  }
  layout->is_atomic |= mark == MARK_ATOMIC;
  layout->is_split |= mark == MARK_SPLIT;
  return layout;
}

// WGSL lets a store to one component write the whole vector. That matters only
// if invocations can write different components of one vector without racing in
// Vulkan: so, unless some component is part of every run of such stores.
static void end_run(Pass *pass) {
  if (pass->run) {
    Layout *vector = mark_path(pass, pass->run, MARK_NONE);
    vector->common_written &= (uint8_t)pass->run_components;
    if (!vector->common_written) {
      mark_path(pass, pass->run, MARK_SPLIT);
    }
  }
  pass->run = NULL;
  pass->run_components = 0;
}

// The columns of a row-major matrix are components of the vectors in memory.
static const Node *row_major_column(Pass *pass, const Node *reference) {
  for (uint32_t i = 0; i < 2 && reference->kind == NODE_ACCESS &&
                       root_of(reference)->space == SPACE_STORAGE;
       i++) {
    if (reference->operands[0]->type->kind == TYPE_MATRIX) {
      return mark_path(pass, reference->operands[0], MARK_NONE)->row_major
                 ? reference
                 : NULL;
    }
    reference = reference->operands[0];
  }
  return NULL;
}

static void mark_store(Pass *pass, const Node *reference) {
  const Node *column = row_major_column(pass, reference);
  reference = column ? column : reference;
  const Node *vector =
      reference->kind == NODE_ACCESS ? reference->operands[0] : NULL;
  const Variable *root = root_of(reference);
  bool is_partial = vector && (column || vector->type->kind == TYPE_VECTOR) &&
                    memory_of(root);
  if (!is_partial || !pass->run || pass->run->block != vector->block ||
      !same_expression(pass->run, vector, true)) {
    end_run(pass);
  }
  if (is_partial) {
    pass->run = vector;
    pass->run_components |= is_constant(reference->operands[1])
                                ? 1U << reference->operands[1]->bits
                                : 0;
  }
}

static void mark_function(Pass *pass, Function *function) {
  EACH_NODE(node, function) {
    resolve_operands(node);
    if (node->kind == NODE_ATOMIC) {
      pass->module->context->word = node->word;
      mark_path(pass, node->operands[0], MARK_ATOMIC);
    } else if (node->kind == NODE_STORE) {
      mark_store(pass, node->operands[0]);
    }
    if (!node->next || has_blocks(node) || node->kind == NODE_CALL) {
      end_run(pass);
    }
  }
}

static void join_binding(Memory *first, Memory *second) {
  first = representative(first);
  second = representative(second);
  if (first == second) {
    return;
  }
  if (first->variable->space != second->variable->space) {
    return; // assign_bindings reports the collision
  }
  second->shared = first;
  first->is_aliased |=
      second->is_aliased ||
      !layouts_equal(first->variable->layout, second->variable->layout);
  first->variable->is_written |= second->variable->is_written;
}

// Linked stages that are written as one module need one declaration of a block.
static void join_stages(Pass *pass, Table *bindings, Memory *memory) {
  const Variable *variable = memory->variable;
  const uint32_t key[] = {NO_INDEX, variable->resource->source.group,
                          variable->resource->source.binding,
                          variable->resource->element};
  void **slot = table_slot(pass->module->context, bindings, key, sizeof key);
  const Variable *first =
      ((Memory *)(*slot = *slot ? *slot : memory))->variable;
  if (!first->is_written && !variable->is_written &&
      first->space == variable->space &&
      layouts_equal(first->layout, variable->layout)) {
    join_binding(*slot, memory);
  }
}

static void find_memories(Pass *pass) {
  Module *module = pass->module;
  Table bindings = {0};
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const VariableList *globals = &module->entries.items[i]->globals;
    for (uint32_t j = 0; j < globals->count; j++) {
      Variable *variable = globals->items[j];
      if (variable->space < SPACE_WORKGROUP ||
          variable->space > SPACE_IMMEDIATE) {
        continue;
      }
      if (!variable->note) {
        Memory *memory = variable->note = NEW(module->context, Memory);
        memory->variable = variable;
        PUSH(module->context, pass->memories, memory);
      }
      const Resource *resource = variable->resource;
      if (resource && !resource->separated_by) {
        const uint32_t key[] = {i, resource->source.group,
                                resource->source.binding, resource->element};
        void **slot = table_slot(module->context, &bindings, key, sizeof key);
        *slot = *slot ? *slot : variable->note;
        join_binding(*slot, variable->note);
        if (module->is_linked && !module->options->split_stages) {
          join_stages(pass, &bindings, variable->note);
        }
      }
    }
  }
}

// Returns whether the variable's uses need rewriting.
static bool plan_memory(Pass *pass, Memory *memory) {
  Module *module = pass->module;
  Variable *variable = memory->variable;
  module->context->word = variable->word;
  if (memory->shared || !variable->layout) {
    return false;
  }
  memory->storage = memory->is_aliased
                        ? plan_words(module, variable, &memory->extent)
                        : plan_storage(module, variable);
  if (memory->storage->kind == STORAGE_NATIVE) {
    return false;
  }
  memory->declared = copy_variable(module, variable, memory->storage->type);
  return true;
}

static void rewrite_access(Builder *builder, Node *node, Place place) {
  expect_parts(builder->module->context, place.layout);
  place = place_step(builder, place, node->operands[1]);
  if (place.storage->kind == STORAGE_NATIVE) {
    replace_node(node, place.reference);
    return;
  }
  node->flags |= NODE_MARKED;
  node->note = memcpy(arena_reserve(builder->module->context, sizeof place),
                      &place, sizeof place);
  unlink_node(node);
}

static bool find_place(const Node *reference, Place *place) {
  if (reference->kind == NODE_ACCESS && reference->flags & NODE_MARKED) {
    *place = *(const Place *)reference->note;
    return true;
  }
  Memory *memory =
      reference->kind == NODE_VARIABLE ? memory_of(reference->variable) : NULL;
  memory = memory ? representative(memory) : NULL;
  if (memory && memory->declared) {
    *place = (Place){.reference = memory->declared->node,
                     .storage = memory->storage,
                     .layout = reference->variable->layout};
  }
  return memory && memory->declared;
}

static void rewrite_node(Builder *builder, Node *node) {
  Place place;
  bool is_converted = find_place(node->operands[0], &place);
  if (node->kind == NODE_ATOMIC &&
      !root_of(is_converted ? place.reference : node->operands[0])
           ->is_written) {
    // Memory that nothing writes need not be atomic, and so can be read-only.
    replace_node(node, is_converted ? place_load(builder, place)
                                    : build_load(builder, node->operands[0]));
  } else if (!is_converted) {
    return;
  } else if (node->kind == NODE_ACCESS) {
    rewrite_access(builder, node, place);
  } else if (node->kind == NODE_ATOMIC) {
    replace_node(node, lower_atomic(builder, node,
                                    is_words(place.storage)
                                        ? words_reference(builder, place)
                                        : place.reference));
  } else if (node->kind == NODE_STORE) {
    place_store(builder, place, node->operands[1]);
    unlink_node(node);
  } else {
    replace_node(node, node->kind == NODE_LOAD ? place_load(builder, place)
                                               : place_length(builder, place));
  }
}

// References into converted memory are marked.
static void rewrite_block(Module *module, Function *function,
                          const Block *block) {
  for (Node *node = block->first; node; node = node->next) {
    if (operand_may_have(node, NODE_FORWARDED | NODE_MARKED) ||
        node->kind == NODE_ATOMIC) {
      resolve_each_operand(node);
      if (node->count && is_reference(node->operands[0]) &&
          root_of(node->operands[0])->space > SPACE_PRIVATE) {
        Builder builder = builder_before(module, function, node);
        rewrite_node(&builder, node);
      }
    }
    for (const Block *child = has_blocks(node) ? node->blocks : NULL; child;
         child = child->sibling) {
      rewrite_block(module, function, child);
    }
  }
}

static void rewrite_memories(const Pass *pass) {
  Module *module = pass->module;
  for (uint32_t i = 0; i < pass->memories.count; i++) {
    Memory *memory = pass->memories.items[i];
    memory->variable->node->flags |=
        representative(memory)->declared ? NODE_MARKED : 0;
  }
  for (uint32_t i = 0; i < module->functions.count; i++) {
    Function *function = module->functions.items[i];
    // A load that fold_extract made unnecessary may be costly to convert.
    if (function->has_dead_loads) {
      remove_dead_code(function);
    }
    rewrite_block(module, function, function->body);
  }
}

void lower_layout(Module *module) {
  Pass pass = {.module = module};
  bool may_mark = false, rewrites = false;
  find_memories(&pass);
  for (uint32_t i = 0; i < pass.memories.count; i++) {
    Memory *memory = pass.memories.items[i], *owner = representative(memory);
    may_mark |= memory->variable->is_written;
    if (owner != memory && !owner->is_aliased) {
      forward_node(memory->variable->node, owner->variable->node);
    } else if (owner != memory) {
      memory->variable->resource->alias = owner->variable->resource->alias;
      owner->variable->resource->alias = memory->variable;
    }
  }
  for (uint32_t i = 0; may_mark && i < module->functions.count; i++) {
    mark_function(&pass, module->functions.items[i]);
  }
  for (uint32_t i = 0; i < pass.memories.count; i++) {
    const Layout *layout = pass.memories.items[i]->variable->layout;
    Layout *extent = &representative(pass.memories.items[i])->extent;
    if (layout) {
      extent->size = max_u32(extent->size, layout->size);
      extent->holds |= layout->holds;
      extent->is_atomic |= layout->is_atomic;
    }
  }
  for (uint32_t i = 0; i < pass.memories.count; i++) {
    rewrites |= plan_memory(&pass, pass.memories.items[i]);
  }
  if (rewrites || module->effects & EFFECT_ATOMIC) {
    rewrite_memories(&pass);
  }
  // Shared bindings, atomics and loops over arrays all change effects.
  if (may_mark || rewrites || module->effects & EFFECT_ATOMIC) {
    collect_uses(module);
  }
  // Padding that a buffer gave a struct moves what follows it in other structs.
  for (uint32_t i = 0;
       module->types.has_padding && i < module->types.structs.count; i++) {
    update_struct_layout(module->types.structs.items[i]);
  }
}
