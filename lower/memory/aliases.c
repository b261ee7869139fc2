// Finds the variables that share memory, and how far each group reaches.
#include "ast/fold.h"
#include "lower/memory/layout.h"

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

void find_memories(Pass *pass) {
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
void find_raw_uses(Pass *pass, const Function *function) {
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

bool merge_equal_memories(const Pass *pass) {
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

// The runtime-sized array that is or ends a block, if it is made of whole
// vec4s.
static const Layout *array_of_sixteens(const Layout *block) {
  uint32_t last = block->count - 1;
  bool has_members = block->members && block->count;
  const Layout *array = has_members ? block->members[last] : block;
  uint32_t offset = has_members ? block->offsets[last] : 0;
  return array->kind == LAYOUT_ARRAY && !array->count &&
                 (array->stride | offset) % 16 == 0
             ? array
             : NULL;
}

void measure_extents(Pass *pass) {
  for (uint32_t i = 0; i < pass->memories.count; i++) {
    Variable *variable = pass->memories.items[i]->variable;
    const Layout *layout = variable->layout;
    Memory *owner = representative(pass->memories.items[i]);
    if (owner->is_aliased) {
      // A view that is only read still changes with the others.
      variable->is_written |= owner->variable->is_written;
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
