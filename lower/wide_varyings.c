// Stage inputs and outputs of 64 bits, as the words that Vulkan has at their
// locations. The variable becomes private, with a new one for each location.
#include "lower/linked.h"

typedef struct Splitter {
  Module *module;
  EntryPoint *entry;
  const Varying *varying; // of the whole
  const char *hint;
  bool is_input;
  uint32_t location;
  Builder prologue;
  BuilderList returns;
} Splitter;

static bool holds_wide(const Type *type) {
  bool holds = type->bits == 64;
  for (uint32_t i = 0; type->forms & FORM_NUMBERS && !type->scalar &&
                       i < (type->structure ? type->count : 1);
       i++) {
    holds |= holds_wide(type_child(type, i));
  }
  return holds;
}

static Node *add_part(Splitter *splitter, const Type *type) {
  Module *module = splitter->module;
  const Varying *whole = splitter->varying;
  Variable *part =
      new_variable(module, splitter->is_input ? SPACE_INPUT : SPACE_OUTPUT,
                   type, splitter->hint);
  part->varying = NEW(module->context, Varying);
  *part->varying = whole->members
                       ? whole->members[(splitter->location - whole->location) %
                                        whole->member_count]
                       : *whole;
  part->varying->location = splitter->location++;
  PUSH(module->context,
       *(splitter->is_input ? &splitter->entry->inputs
                            : &splitter->entry->outputs),
       part);
  return part->node;
}

// A location holds two such numbers.
static void copy_leaf(Splitter *splitter, Node *reference) {
  const Type *type = reference->type;
  bool is_wide = type->bits == 64;
  Lane lanes[4] = {{reference, 0}};
  for (uint32_t first = 0, count = 0; first < type->count; first += count) {
    count = is_wide ? min_u32(type->count - first, 2) : type->count;
    Node *part =
        add_part(splitter, is_wide ? type_vector(TYPE_U32, count * 2) : type);
    for (uint32_t i = 0; i < splitter->returns.count; i++) {
      Builder *builder = &splitter->returns.items[i];
      Node *value =
          build_slice(builder, build_load(builder, reference), first, count);
      build_store(builder, part,
                  is_wide ? build_bitcast_to(builder, part->type, value)
                          : value);
    }
    if (splitter->is_input) {
      Node *value = build_load(&splitter->prologue, part);
      value = is_wide
                  ? build_bitcast_to(&splitter->prologue,
                                     type_vector(type->scalar, count), value)
                  : value;
      for (uint32_t i = 0; i < count; i++) {
        lanes[first + i] = (Lane){value, i};
      }
    }
  }
  if (splitter->is_input) {
    build_store(&splitter->prologue, reference,
                build_lanes(&splitter->prologue, type->count, lanes));
  }
}

static void copy_parts(Splitter *splitter, Node *reference) {
  if (is_scalar_or_vector(reference->type)) {
    copy_leaf(splitter, reference);
    return;
  }
  for (uint32_t i = 0;
       i < reference->type->count && !is_empty_struct(reference->type); i++) {
    copy_parts(splitter, build_access_at(&splitter->prologue, reference, i));
  }
}

bool lower_wide_varyings(Module *module) {
  VariableList split = {0};
  for (uint32_t i = 0; i < module->entries.count * 2; i++) {
    EntryPoint *entry = module->entries.items[i / 2];
    const VariableList *list = i % 2 ? &entry->outputs : &entry->inputs;
    for (uint32_t j = 0, count = list->count; j < count; j++) {
      Variable *variable = list->items[j];
      if (variable->varying->system || !holds_wide(variable->type)) {
        continue;
      }
      module->context->word = variable->word;
      Splitter splitter = {.module = module,
                           .entry = entry,
                           .varying = variable->varying,
                           .hint = variable->hint,
                           .is_input = !(i % 2),
                           .location = variable->varying->location,
                           .prologue =
                               builder_at_start(module, entry->function)};
      splitter.returns = splitter.is_input
                             ? splitter.returns
                             : builders_at_returns(module, entry->function);
      copy_parts(&splitter, variable->node);
      PUSH(module->context, split, variable);
    }
  }
  for (uint32_t i = 0; i < split.count; i++) {
    if (split.items[i]->varying) {
      make_private(module, split.items[i]);
    }
  }
  return split.count;
}
