// Which sampler meets which texture, and which textures are queried. Each
// function lists these in terms of its own parameters; callers substitute
// theirs.
#include "inspector/inspect.h"

typedef enum UseKind { USE_PAIR, USE_LEVELS, USE_SAMPLES } UseKind;

typedef struct Use {
  UseKind kind;
  const Variable *texture, *sampler;
} Use;

typedef struct UseList {
  Use *items;
  uint32_t count, capacity;
} UseList;

static UseList *uses_of(Inspector *inspector, const Function *function) {
  UseList **uses = &AT(inspector->context, inspector->texture_uses, function);
  return *uses = *uses ? *uses : NEW(inspector->context, UseList);
}

static void add_use(Inspector *inspector, const Function *function, Use use) {
  UseList *uses = uses_of(inspector, function);
  const uintptr_t key[] = {KEY_USE, (uintptr_t)function, use.kind,
                           (uintptr_t)use.texture, (uintptr_t)use.sampler};
  void **slot =
      table_slot(inspector->context, &inspector->table, key, sizeof key);
  if (!*slot) {
    *slot = uses;
    PUSH(inspector->context, *uses, use);
  }
}

static const Variable *substitute(const Node *call, const Variable *variable) {
  for (uint32_t i = 0; variable && variable->is_parameter && i < call->count;
       i++) {
    if (call->callee->parameters.items[i] == variable) {
      return call->operands[i]->variable;
    }
  }
  return variable;
}

static void add_builtin(Inspector *inspector, const Function *function,
                        const Node *call) {
  Node *const *operands =
      call->operands + (call->operands[0]->type->kind != TYPE_TEXTURE);
  const Variable *texture = operands[0]->variable;
  const Texture *kind = &texture->type->texture;
  if (call->count > 1 && operands[1]->type->kind == TYPE_SAMPLER) {
    add_use(inspector, function,
            (Use){USE_PAIR, texture, operands[1]->variable});
  } else if (call->op == BUILTIN_TEXTURE_NUM_LEVELS ||
             call->op == BUILTIN_TEXTURE_NUM_SAMPLES ||
             (call->op == BUILTIN_TEXTURE_LOAD && !kind->access)) {
    add_use(
        inspector, function,
        (Use){kind->multisampled ? USE_SAMPLES : USE_LEVELS, texture, NULL});
  }
}

static void add_node(Inspector *inspector, const Function *function,
                     const Node *node) {
  if (node->kind == NODE_BUILTIN && builtins[node->op].takes_texture) {
    add_builtin(inspector, function, node);
  }
  const UseList *uses =
      node->kind == NODE_CALL ? uses_of(inspector, node->callee) : NULL;
  for (uint32_t i = 0; uses && i < uses->count; i++) {
    Use use = uses->items[i];
    add_use(inspector, function,
            (Use){use.kind, substitute(node, use.texture),
                  substitute(node, use.sampler)});
  }
}

static void **filtered_slot(Inspector *inspector, const Variable *texture) {
  const uintptr_t key[] = {KEY_FILTERED, texture->resource->slot.group,
                           texture->resource->slot.binding,
                           (uintptr_t)texture->type};
  return table_slot(inspector->context, &inspector->table, key, sizeof key);
}

bool is_filtered(Inspector *inspector, const Variable *texture) {
  return *filtered_slot(inspector, texture);
}

// Covers the whole module, since linked stages share one layout.
void find_texture_uses(Inspector *inspector) {
  const FunctionList *functions = &inspector->module->functions;
  for (uint32_t i = 0; i < functions->count; i++) {
    Function *function = functions->items[i];
    const UseList *uses = uses_of(inspector, function);
    for (uint32_t j = 0; j < function->calls.count; j++) {
      add_node(inspector, function, function->calls.items[j]);
    }
    for (uint32_t j = 0; function->entry && j < uses->count; j++) {
      if (uses->items[j].kind == USE_PAIR) {
        *filtered_slot(inspector, uses->items[j].texture) = function;
      }
    }
  }
}

static spirv2wgsl_slot slot_of(const Variable *variable) {
  return (spirv2wgsl_slot){variable->resource->slot.group,
                           variable->resource->slot.binding};
}

void list_texture_uses(Inspector *inspector, const EntryPoint *entry,
                       spirv2wgsl_entry_point *into) {
  const UseList *uses = uses_of(inspector, entry->function);
  spirv2wgsl_sampler_texture_pair *pairs = NEW_ARRAY(
      inspector->context, spirv2wgsl_sampler_texture_pair, uses->count);
  spirv2wgsl_texture_query *queries =
      NEW_ARRAY(inspector->context, spirv2wgsl_texture_query, uses->count);
  for (uint32_t i = 0; i < uses->count; i++) {
    Use use = uses->items[i];
    if (use.kind == USE_PAIR) {
      pairs[into->sampler_texture_pair_count++] =
          (spirv2wgsl_sampler_texture_pair){slot_of(use.sampler),
                                            slot_of(use.texture)};
    } else {
      queries[into->texture_query_count++] = (spirv2wgsl_texture_query){
          slot_of(use.texture), use.kind == USE_LEVELS ? "levels" : "samples"};
    }
  }
  into->sampler_texture_pairs = pairs;
  into->texture_queries = queries;
}
