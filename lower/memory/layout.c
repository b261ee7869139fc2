// Finds what each buffer and workgroup variable needs, and rewrites its uses.
#include "ast/fold.h"
#include "lower/memory/neighbours.h"

// A buffer or workgroup variable.
typedef struct Memory {
  Variable *variable;
  struct Memory *shared; // one that holds the same binding
  bool is_aliased; // by a variable of another layout, or through a pointer
  Layout extent;   // of all that alias it
  bool has_tail;   // an alias may reach bytes after the last whole vec4
  Usage usage;
  const Storage *storage;
  Variable *declared; // what WGSL has for it, if that is not native
  Heaps *heaps;
} Memory;

typedef struct Pass {
  Module *module;
  Planning planning;
  LIST(Memory *) memories;
  SIDE_ARRAY(Variable, Memory *) memory_of;
  SIDE_ARRAY(Node, Place *) places; // of references into converted memory
  Table layouts, accessors;
  Neighbours neighbours;
  // Stores to components of one vector that follow each other.
  const Node *run;
  uint32_t run_components;
} Pass;

static Memory *memory_of(Pass *pass, const Variable *variable) {
  return spaces[variable->space].has_layout
             ? AT(pass->module->context, pass->memory_of, variable)
             : NULL;
}

static Memory *representative(Memory *memory) {
  while (memory->shared) {
    memory = memory->shared;
  }
  return memory;
}

typedef enum Mark { MARK_NONE, MARK_ATOMIC, MARK_SPLIT } Mark;

// Marks the layouts from a variable down to a reference, and returns the last.
static Layout *mark_path(Pass *pass, const Node *reference, Mark mark) {
  Layout *layout = NULL;
  if (reference->kind == NODE_ACCESS) {
    Layout *parent = mark_path(pass, reference->operands[0], mark);
    expect_parts(pass->module->context, parent);
    layout = parent->members ? parent->members[reference->operands[1]->bits]
                             : parent->element;
  } else if (reference->kind == NODE_DEREFERENCE) {
    layout = reference->layout;
    demands_of(&pass->planning,
               &representative(memory_of(pass, root_of(reference)))->extent)
        ->is_atomic |= mark == MARK_ATOMIC;
  } else {
    // Workgroup memory has no offsets; its layout only carries the marks.
    Variable *variable = reference->variable;
    layout = variable->layout =
        variable->layout ? variable->layout
                         : natural_layout(&pass->module->types, &pass->layouts,
                                          variable, variable->type, false);
  }
  Demands *demands = demands_of(&pass->planning, layout);
  demands->is_atomic |= mark == MARK_ATOMIC;
  demands->is_split |= mark == MARK_SPLIT;
  return layout;
}

// WGSL lets a store to one component write the whole vector. That matters only
// if invocations can write different components of one vector without racing in
// Vulkan: so, unless some component is part of every run of such stores.
static void end_run(Pass *pass) {
  if (pass->run) {
    Demands *vector =
        demands_of(&pass->planning, mark_path(pass, pass->run, MARK_NONE));
    vector->left_out |= ~pass->run_components & 0xf;
    if (vector->left_out == 0xf) {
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
                    memory_of(pass, root);
  if (!is_partial || !pass->run || pass->run->block != vector->block ||
      !same_expression(pass->run, vector, true)) {
    end_run(pass);
  }
  if (is_partial) {
    pass->run = vector;
    pass->run_components |=
        has_constant_index(reference) ? 1U << reference->operands[1]->bits : 0;
  }
}

static void mark_function(Pass *pass, Function *function) {
  EACH_NODE(node, function) {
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
  if (first->variable->resource) {
    first->variable->resource->is_read_only &=
        second->variable->resource->is_read_only;
  }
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
    Memory *overlaid = NULL;
    for (uint32_t j = 0; j < globals->count; j++) {
      Variable *variable = globals->items[j];
      if (!spaces[variable->space].has_layout) {
        continue;
      }
      Memory *memory = memory_of(pass, variable);
      if (!memory) {
        memory = NEW(module->context, Memory);
        memory->variable = variable;
        memory->extent.number = module->types.layout_count++;
        AT(module->context, pass->memory_of, variable) = memory;
        PUSH(module->context, pass->memories, memory);
      }
      const Resource *resource = variable->resource;
      if (variable->is_overlaid) {
        memory->is_aliased = true;
        join_binding(overlaid = overlaid ? overlaid : memory, memory);
      } else if (resource && !resource->separated_by) {
        const uint32_t key[] = {i, resource->source.group,
                                resource->source.binding, resource->element};
        void **slot = table_slot(module->context, &bindings, key, sizeof key);
        *slot = *slot ? *slot : memory;
        join_binding(*slot, memory);
        if (module->is_linked && !module->options->split_stages) {
          join_stages(pass, &bindings, memory);
        }
      }
    }
  }
}

// Whatever a pointer leads into becomes words, as far as the pointer may reach.
static void find_raw_uses(Pass *pass, const Function *function) {
  EACH_NODE(node, function) {
    if (node->kind != NODE_DEREFERENCE) {
      continue;
    }
    Memory *memory = representative(memory_of(pass, root_of(node)));
    const Node *offset = fold_extract(pass->module, node->operands[1],
                                      constant_u32(pass->module, 0));
    uint64_t end = (offset && is_constant(offset) ? offset->bits : 0ULL) +
                   node->layout->size;
    bool is_storage = memory->variable->space == SPACE_STORAGE &&
                      memory->variable->resource->role != ROLE_PUSH_CONSTANTS;
    memory->is_aliased = memory->has_tail = true;
    memory->extent.holds |= (node->layout->holds & ~HOLDS_RUNTIME_ARRAY) |
                            (is_storage ? HOLDS_RUNTIME_ARRAY : 0);
    if (memory->variable->space != SPACE_WORKGROUP &&
        end <= LIMIT_WGSL_TYPE_SIZE) {
      memory->extent.size = max_u32(memory->extent.size, (uint32_t)end);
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
  memory->usage.loads_vectors &=
      !variable->is_written &&
      (!memory->has_tail || module->options->has_padded_buffers);
  memory->storage =
      memory->is_aliased
          ? plan_words(&pass->planning, variable, &memory->extent,
                       memory->usage)
          : plan_storage(&pass->planning, variable, memory->usage);
  if (memory->storage->kind == STORAGE_NATIVE) {
    return false;
  }
  memory->declared = copy_variable(module, variable, memory->storage->type);
  memory->heaps =
      is_heap(variable) ? declare_heaps(module, memory->declared) : NULL;
  return true;
}

static void rewrite_access(Pass *pass, Builder *builder, Node *node,
                           Place place) {
  Context *context = pass->module->context;
  if (node->kind == NODE_DEREFERENCE) {
    place = words_at(builder, place, node);
  } else {
    expect_parts(context, place.layout);
    Node *index = node->operands[1];
    SplitIndex split =
        is_words(place.storage) && !is_constant(index) &&
                place.layout->stride % 4 &&
                AT(context, pass->neighbours.leads_to_word, node)
            ? split_index(&pass->neighbours, index, place.layout->stride)
            : (SplitIndex){0};
    place = split.term
                ? words_step_aligned(builder, place, split.term, split.constant)
                : place_step(builder, place, index);
  }
  if (place.storage->kind == STORAGE_NATIVE) {
    replace_node(node, place.reference);
    return;
  }
  Place *kept = NEW(context, Place);
  *kept = place;
  AT(context, pass->places, node) = kept;
  unlink_node(node);
}

static bool find_place(Pass *pass, const Node *reference, Place *place) {
  if (has_trait(reference, IS_PATH)) {
    const Place *kept = AT(pass->module->context, pass->places, reference);
    *place = kept ? *kept : *place;
    return kept;
  }
  Memory *memory = memory_of(pass, reference->variable);
  if (!memory) {
    return false; // made by this pass
  }
  memory = representative(memory);
  *place =
      (Place){.reference = memory->declared ? memory->declared->node : NULL,
              .storage = memory->storage,
              .layout = reference->variable->layout,
              .heaps = memory->heaps};
  return memory->declared;
}

static void rewrite_node(Pass *pass, Builder *builder, Node *node) {
  Place place = {0};
  bool is_converted = find_place(pass, node->operands[0], &place);
  place.accessors = &pass->accessors;
  place.shared = is_converted
                     ? AT(pass->module->context, pass->neighbours.words, node)
                     : NULL;
  if (node->kind == NODE_ATOMIC &&
      !root_of(is_converted ? place.reference : node->operands[0])
           ->is_written) {
    // Memory that nothing writes need not be atomic, and so can be read-only.
    replace_node(node, is_converted ? place_load(builder, place)
                                    : build_load(builder, node->operands[0]));
  } else if (!is_converted) {
    return;
  } else if (has_trait(node, IS_PATH)) {
    rewrite_access(pass, builder, node, place);
  } else if (node->kind == NODE_ATOMIC) {
    replace_node(node, is_words(place.storage)
                           ? words_atomic(builder, place, node)
                           : lower_atomic(builder, node, place.reference));
  } else if (node->kind == NODE_STORE) {
    place_store(builder, place, node->operands[1]);
    unlink_node(node);
  } else {
    replace_node(node, node->kind == NODE_LOAD ? place_load(builder, place)
                                               : place_length(builder, place));
  }
}

static void rewrite_function(Pass *pass, Function *function) {
  EACH_NODE(node, function) {
    if (node->count && is_reference(node->operands[0]) &&
        spaces[root_of(node->operands[0])->space].has_layout) {
      Builder builder = builder_before(pass->module, function, node);
      rewrite_node(pass, &builder, node);
    }
  }
}

// Returns whether a variable is replaced by another of the same layout.
static bool merge_equals(const Pass *pass) {
  bool replaces = false;
  for (uint32_t i = 0; i < pass->memories.count; i++) {
    Memory *memory = pass->memories.items[i], *owner = representative(memory);
    if (owner != memory && !owner->is_aliased) {
      memory->variable->node->replacement = owner->variable->node;
      replaces = true;
    } else if (owner != memory && memory->variable->resource) {
      memory->variable->resource->alias = owner->variable->resource->alias;
      owner->variable->resource->alias = memory->variable;
    }
  }
  return replaces;
}

// The runtime-sized array that ends a block, if it is made of whole vec4s.
static const Layout *array_of_sixteens(const Layout *block) {
  uint32_t last = block->count - 1;
  const Layout *array =
      block->members && block->count ? block->members[last] : NULL;
  return array && array->kind == LAYOUT_ARRAY && !array->count &&
                 (array->stride | block->offsets[last]) % 16 == 0
             ? array
             : NULL;
}

static void find_usage(Pass *pass) {
  uint32_t holds = 0;
  for (uint32_t i = 0; i < pass->memories.count; i++) {
    const Memory *memory = pass->memories.items[i];
    holds |= memory->extent.holds |
             (memory->variable->layout ? memory->variable->layout->holds : 0);
  }
  for (uint32_t i = 0;
       holds & HOLDS_PART_WORDS && i < pass->module->functions.count; i++) {
    find_neighbours(&pass->neighbours, pass->module->functions.items[i]);
  }
  const VariableList *roots = &pass->neighbours.partly_stored;
  for (uint32_t i = 0; i < roots->count; i++) {
    representative(memory_of(pass, roots->items[i]))->usage.stores_parts = true;
  }
}

static void measure_extents(Pass *pass) {
  for (uint32_t i = 0; i < pass->memories.count; i++) {
    const Layout *layout = pass->memories.items[i]->variable->layout;
    Memory *owner = representative(pass->memories.items[i]);
    if (owner->is_aliased) {
      owner->extent.size = max_u32(owner->extent.size, layout->size);
      owner->extent.holds |= layout->holds;
      const Layout *array = array_of_sixteens(layout);
      owner->has_tail |= !array;
      owner->usage.loads_vectors |= array &&
                                    array->element->kind == LAYOUT_VECTOR &&
                                    array->element->scalar.bits == 32;
      demands_of(&pass->planning, &owner->extent)->is_atomic |=
          demands_of(&pass->planning, layout)->is_atomic;
    }
  }
}

bool lower_layout(Module *module) {
  Pass pass = {.module = module,
               .planning = {.module = module},
               .neighbours = {.module = module}};
  find_memories(&pass);
  for (uint32_t i = 0; module->forms & FORM_RAW && i < module->functions.count;
       i++) {
    find_raw_uses(&pass, module->functions.items[i]);
  }
  bool rewrites = merge_equals(&pass) || module->forms & FORM_ATOMIC,
       has_writes = false;
  for (uint32_t i = 0; i < pass.memories.count; i++) {
    has_writes |= pass.memories.items[i]->variable->is_written;
  }
  for (uint32_t i = 0; has_writes && i < module->functions.count; i++) {
    mark_function(&pass, module->functions.items[i]);
  }
  measure_extents(&pass);
  find_usage(&pass);
  for (uint32_t i = 0; i < pass.memories.count; i++) {
    rewrites |= plan_memory(&pass, pass.memories.items[i]);
  }
  // The functions that it adds need no rewriting.
  for (uint32_t i = 0, count = module->functions.count; rewrites && i < count;
       i++) {
    rewrite_function(&pass, module->functions.items[i]);
  }
  // Padding that a buffer gave a struct moves what follows it in other structs.
  for (uint32_t i = 0;
       pass.planning.has_padded && i < module->types.structs.count; i++) {
    update_struct_layout(module->types.structs.items[i]);
  }
  return rewrites;
}
