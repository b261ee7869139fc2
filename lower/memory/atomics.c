// WGSL's atomics are integers of one signedness, with a compare-exchange that
// may fail for no reason. Everything else is a loop around that.
#include "lower/memory/storage.h"

typedef struct Retry {
  Node *loop, *seen;
  Builder body;
} Retry;

static Retry begin_retry(Builder *builder, Node *first) {
  Node *seen = build_temporary(builder, first, "seen"),
       *loop = build_loop(builder);
  return (Retry){loop, seen, builder_in(builder, loop->blocks)};
}

// Returns whether it exchanged, and leaves what it found in `seen`.
static Node *try_exchange(Retry *retry, Node *reference, Node *expected,
                          Node *value) {
  Node *result = build_builtin(&retry->body, BUILTIN_ATOMIC_COMPARE_EXCHANGE,
                               NODES(reference, expected, value));
  result->name = "attempt";
  build_store(&retry->body, retry->seen,
              build_extract_at(&retry->body, result, 0));
  return build_extract_at(&retry->body, result, 1);
}

static Node *compare_exchange(Builder *builder, Node *reference, Node *expected,
                              Node *value) {
  Retry retry = begin_retry(builder, expected);
  Node *exchanged = try_exchange(&retry, reference, expected, value);
  Node *differs = build_binary(&retry.body, OP_NOT_EQUAL,
                               build_load(&retry.body, retry.seen), expected);
  build_exit_if(&retry.body,
                build_binary(&retry.body, OP_LOGICAL_OR, exchanged, differs),
                retry.loop);
  return build_load(builder, retry.seen);
}

static Node *update_by_loop(Builder *builder, Node *reference,
                            Builtin operation, Node *operand) {
  Retry retry = begin_retry(
      builder, build_builtin(builder, BUILTIN_ATOMIC_LOAD, NODES(reference)));
  Builder *body = &retry.body;
  Node *expected = build_load(body, retry.seen),
       *old = build_bitcast(body, operand->type->scalar, expected);
  Node *value =
      operation == BUILTIN_ATOMIC_ADD
          ? build_binary(body, OP_ADD, old, operand)
          : build_builtin(body,
                          operation == BUILTIN_ATOMIC_MIN ? BUILTIN_MIN
                                                          : BUILTIN_MAX,
                          NODES(old, operand));
  build_exit_if(
      body,
      try_exchange(&retry, reference, expected,
                   build_bitcast(body, expected->type->scalar, value)),
      retry.loop);
  return build_load(builder, retry.seen);
}

Node *lower_atomic(Builder *builder, const Node *atomic, Node *reference) {
  TypeKind stored = reference->type->element->scalar,
           wanted = atomic->type->scalar; // void for a store
  Builtin operation = atomic->op;
  bool orders =
      operation == BUILTIN_ATOMIC_MIN || operation == BUILTIN_ATOMIC_MAX;
  Node *result = NULL;
  if ((orders && stored != wanted) ||
      (operation == BUILTIN_ATOMIC_ADD && wanted == TYPE_F32)) {
    result = update_by_loop(builder, reference, operation, atomic->operands[1]);
  } else {
    Node *arguments[3] = {reference};
    for (uint32_t i = 1; i < atomic->count; i++) {
      arguments[i] = build_bitcast(builder, stored, atomic->operands[i]);
    }
    result =
        atomic->count == 3
            ? compare_exchange(builder, reference, arguments[1], arguments[2])
            : build_builtin(builder, operation, atomic->count, arguments);
  }
  return operation == BUILTIN_ATOMIC_STORE
             ? NULL
             : build_bitcast(builder, wanted, result);
}

Node *atomic_pattern(Module *module, Builtin operation, const Type *type,
                     Node *value) {
  Node *atomic = new_node(module, NODE_ATOMIC, type, value ? 2 : 1);
  atomic->op = (uint8_t)operation;
  atomic->operands[value ? 1 : 0] = value;
  return atomic;
}
