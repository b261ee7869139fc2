// Each function lists its uses in terms of its own parameters; callers
// substitute theirs.
#include "ast/texture_uses.h"

typedef struct Finder {
  Context *context;
  TextureUseList *lists;
  Table known;
} Finder;

static void add_use(Finder *finder, const Function *function, TextureUse use) {
  TextureUseList *uses = &finder->lists[function->number];
  const uintptr_t key[] = {(uintptr_t)function, use.kind,
                           (uintptr_t)use.texture, (uintptr_t)use.sampler};
  void **slot = table_slot(finder->context, &finder->known, key, sizeof key);
  if (!*slot) {
    *slot = uses;
    PUSH(finder->context, *uses, use);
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

static void add_builtin(Finder *finder, const Function *function,
                        const Node *call) {
  Node *const *operands =
      call->operands + (call->operands[0]->type->kind != TYPE_TEXTURE);
  const Variable *texture = operands[0]->variable;
  const Texture *kind = &texture->type->texture;
  if (call->count > 1 && operands[1]->type->kind == TYPE_SAMPLER) {
    add_use(finder, function,
            (TextureUse){TEXTURE_SAMPLED, texture, operands[1]->variable});
  } else if (call->op == BUILTIN_TEXTURE_NUM_LEVELS ||
             call->op == BUILTIN_TEXTURE_NUM_SAMPLES ||
             (call->op == BUILTIN_TEXTURE_LOAD && !kind->access)) {
    add_use(finder, function,
            (TextureUse){kind->multisampled ? TEXTURE_SAMPLES_READ
                                            : TEXTURE_LEVELS_READ,
                         texture, NULL});
  }
}

static void add_node(Finder *finder, const Function *function,
                     const Node *node) {
  if (node->kind == NODE_BUILTIN && builtins[node->op].takes_texture) {
    add_builtin(finder, function, node);
  }
  const TextureUseList *uses =
      node->kind == NODE_CALL ? &finder->lists[node->callee->number] : NULL;
  for (uint32_t i = 0; uses && i < uses->count; i++) {
    TextureUse use = uses->items[i];
    add_use(finder, function,
            (TextureUse){use.kind, substitute(node, use.texture),
                         substitute(node, use.sampler)});
  }
}

const TextureUseList *find_texture_uses(const Module *module) {
  Finder finder = {.context = module->context,
                   .lists = NEW_ARRAY(module->context, TextureUseList,
                                      module->function_count)};
  EACH_FUNCTION(function, module) {
    for (uint32_t i = 0; i < function->calls.count; i++) {
      add_node(&finder, function, function->calls.items[i]);
    }
  }
  return finder.lists;
}
