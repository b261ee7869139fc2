// Buffer device addresses. Each kind of access to a word is one function, which
// picks the heap and checks the bounds.
#include "lower/memory/storage.h"

typedef struct Accessor {
  Builtin operation;
  const Type *type;
  Function *function;
} Accessor;

struct Heaps {
  VariableList buffers;
  LIST(Accessor) accessors;
};

Heaps *declare_heaps(Module *module, const Variable *pattern) {
  Heaps *heaps = NEW(module->context, Heaps);
  for (uint32_t i = 0; i < max_u32(module->options->heap_count, 1); i++) {
    Variable *buffer = copy_variable(module, pattern, pattern->type);
    buffer->is_anywhere = false;
    buffer->hint = arena_numbered(module->context, "heap_", i);
    buffer->resource->element = i;
    PUSH(module->context, heaps->buffers, buffer);
  }
  return heaps;
}

static void access_buffer(Builder *builder, const Variable *buffer, Node *word,
                          const Node *atomic) {
  Node *length =
      build_builtin(builder, BUILTIN_ARRAY_LENGTH, NODES(buffer->node));
  Builder then =
      build_then(builder, build_binary(builder, OP_LESS, word, length));
  Node *reference = build_access(&then, buffer->node, word), *result = NULL;
  if (reference->type->kind == TYPE_ATOMIC) {
    result = lower_atomic(&then, atomic, reference);
  } else if (atomic->count == 1) {
    result = build_bitcast(&then, atomic->type->scalar,
                           build_load(&then, reference));
  } else {
    build_store(
        &then, reference,
        build_bitcast(&then, reference->type->scalar, atomic->operands[1]));
  }
  if (result) {
    build_return(&then, result);
  }
}

static const char *hint_for(Context *context, Builtin operation) {
  if (operation == BUILTIN_ATOMIC_LOAD || operation == BUILTIN_ATOMIC_STORE) {
    return operation == BUILTIN_ATOMIC_LOAD ? "heap_load" : "heap_store";
  }
  return arena_join(context, "heap_", builtins[operation].name);
}

static Function *make_accessor(Module *module, const Heaps *heaps,
                               const Node *atomic) {
  Function *function =
      new_function(module, atomic->type, hint_for(module->context, atomic->op));
  const Type *index = type_scalar(TYPE_U32);
  Node *heap =
           new_parameter(module, function, SPACE_VALUE, index, "heap")->node,
       *word =
           new_parameter(module, function, SPACE_VALUE, index, "word")->node;
  Node *pattern = new_node(module, NODE_ATOMIC, atomic->type, atomic->count);
  pattern->op = atomic->op;
  for (uint32_t i = 1; i < atomic->count; i++) {
    pattern->operands[i] =
        new_parameter(module, function, SPACE_VALUE, atomic->operands[i]->type,
                      i + 1U < atomic->count ? "expected" : "value")
            ->node;
  }
  Builder builder = builder_at_start(module, function);
  Node *statement = build_switch(&builder, heap);
  Block *block = NULL;
  for (uint32_t i = 0; i < heaps->buffers.count; i++) {
    block = build_case(&builder, statement, block, 1);
    block->selectors[0] = i + 1;
    Builder inside = builder_in(&builder, block);
    access_buffer(&inside, heaps->buffers.items[i], word, pattern);
  }
  build_case(&builder, statement, block, 0)->is_default = true;
  if (atomic->type->kind != TYPE_VOID) {
    build_return(&builder, NULL);
  }
  PUSH(module->context, module->functions, function);
  return function;
}

Node *access_heap(Builder *builder, Place place, Node *word,
                  const Node *atomic) {
  Heaps *heaps = place.heaps;
  const Type *type =
      atomic->count > 1 ? atomic->operands[1]->type : atomic->type;
  uint32_t at = 0;
  while (at < heaps->accessors.count &&
         (heaps->accessors.items[at].operation != atomic->op ||
          heaps->accessors.items[at].type != type)) {
    at++;
  }
  if (at == heaps->accessors.count) {
    PUSH(builder->module->context, heaps->accessors,
         (Accessor){atomic->op, type,
                    make_accessor(builder->module, heaps, atomic)});
  }
  Node *arguments[4] = {place.heap, word};
  for (uint32_t i = 1; i < atomic->count; i++) {
    arguments[i + 1] = atomic->operands[i];
  }
  return build_call(builder, heaps->accessors.items[at].function,
                    atomic->count + 1U, arguments);
}
