// A condition that WGSL knows to be uniform, from one that it does not.
#include "lower/uniformity/uniformity.h"

static Function *make_vote(Module *module) {
  const Type *word = type_scalar(TYPE_U32);
  Function *vote =
      new_function(module, type_scalar(TYPE_BOOL), "workgroup_any");
  Node *claim =
      new_variable(module, SPACE_WORKGROUP, type_atomic(TYPE_U32), "vote_claim")
          ->node;
  Node *outcome =
      new_variable(module, SPACE_WORKGROUP, word, "vote_outcome")->node;
  Node *zero = constant_u32(module, 0), *one = constant_u32(module, 1);
  Builder builder = builder_at_start(module, vote);
  // Only the first invocation that says yes writes, so nothing races.
  Node *is_first =
      build_temporary(&builder, constant_bool(module, false), "is_first");
  Builder then = build_then(&builder, new_parameter(module, vote, SPACE_VALUE,
                                                    vote->result, "condition")
                                          ->node);
  build_store(&then, is_first,
              build_binary(&then, OP_EQUAL,
                           build_builtin(&then, BUILTIN_ATOMIC_EXCHANGE,
                                         NODES(claim, one)),
                           zero));
  then = build_then(&builder, build_load(&builder, is_first));
  build_store(&then, outcome, one);
  Node *any =
      build_builtin(&builder, BUILTIN_WORKGROUP_UNIFORM_LOAD, NODES(outcome));
  any->name = "outcome";
  then = build_then(&builder, build_load(&builder, is_first));
  build_builtin(&then, BUILTIN_ATOMIC_STORE, NODES(claim, zero));
  build_store(&then, outcome, zero);
  build_builtin(&builder, BUILTIN_WORKGROUP_BARRIER, 0, NULL);
  build_return(&builder, build_binary(&builder, OP_NOT_EQUAL, any, zero));
  vote->effects = EFFECT_BARRIER | EFFECT_WRITES;
  return vote;
}

Node *build_vote(Predicator *predicator, Builder *builder, Node *condition) {
  if (!predicator->vote) {
    predicator->vote = make_vote(predicator->module);
  }
  return build_call(builder, predicator->vote, NODES(condition));
}
