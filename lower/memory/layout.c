// Gives each buffer and workgroup variable its storage, and rewrites its uses.
#include "lower/memory/layout.h"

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
    place = split.alignment == 4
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

bool lower_layout(Module *module) {
  Pass pass = {.module = module,
               .planning = {.module = module},
               .neighbours = {.module = module}};
  find_memories(&pass);
  for (uint32_t i = 0; module->forms & FORM_RAW && i < module->functions.count;
       i++) {
    find_raw_uses(&pass, module->functions.items[i]);
  }
  bool rewrites = merge_equal_memories(&pass) || module->forms & FORM_ATOMIC,
       has_writes = false;
  for (uint32_t i = 0; i < pass.memories.count; i++) {
    has_writes |= pass.memories.items[i]->variable->is_written;
  }
  for (uint32_t i = 0; has_writes && i < module->functions.count; i++) {
    mark_demands(&pass, module->functions.items[i]);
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
