// Plants one fault at a time in a small tree, and requires the verifier to name
// it. In C, since the tree's headers are.
#include <stdio.h>
#include <stdlib.h>

#include "api/options.h"
#include "ast/analyses.h"
#include "ast/builder.h"
#include "ast/verify.h"

// fn helper() { }
// fn main() {
//   let sum = total + 1;
//   loop { if sum < 9 { let inner = sum * 2; local = inner; break; } else {
//   local = sum; } } helper();
// }
typedef struct Tree {
  Module *module;
  Function *main, *helper;
  Variable *total, *local;
  Node *sum, *loop, *branch, *inner, *exit, *other_store, *call;
} Tree;

static Tree grow(Module *module) {
  const Type *word = type_scalar(TYPE_U32);
  Tree tree = {module, new_function(module, type_void(), "main"),
               new_function(module, type_void(), "helper"),
               .total = new_variable(module, SPACE_PRIVATE, word, "total")};
  tree.local = new_local(module, tree.main, word, "local");
  Builder builder = builder_at_start(module, tree.main);
  tree.sum = build_binary_with(&builder, OP_ADD,
                               build_load(&builder, tree.total->node), 1);
  tree.loop = build_loop(&builder);
  Builder body = builder_in(&builder, tree.loop->blocks);
  tree.branch = build_if(&body, build_binary_with(&body, OP_LESS, tree.sum, 9));
  Builder then = builder_in(&builder, tree.branch->blocks),
          otherwise = builder_in(&builder, tree.branch->blocks->sibling);
  tree.inner = build_binary_with(&then, OP_MULTIPLY, tree.sum, 2);
  build_store(&then, tree.local->node, tree.inner);
  tree.exit = build_jump(&then, NODE_EXIT, tree.loop);
  tree.other_store = build_store(&otherwise, tree.local->node, tree.sum);
  tree.call = build_call(&builder, tree.helper, 0, NULL);
  EntryPoint *entry = tree.main->entry = NEW(module->context, EntryPoint);
  *entry = (EntryPoint){.function = tree.main, .stage = STAGE_FRAGMENT};
  PUSH(module->context, module->entries, entry);
  require_analyses(module, ANALYSIS_ALL);
  module->analyses &= ~(uint32_t)ANALYSIS_DECLARATIONS;
  module->forms = FORM_FLAT | FORM_UNDECLARED | FORM_UNNAMED;
  return tree;
}

static Builder at_end(const Tree *tree, Function *function) {
  return builder_at(tree->module, function, function->body, NULL);
}

static void nothing(Tree *tree) { (void)tree; }
static void wrong_type(Tree *tree) { tree->sum->type = type_scalar(TYPE_I32); }
static void wrong_operand(Tree *tree) {
  tree->sum->operands[1] = constant_f32(tree->module, 1);
}
static void reference_as_value(Tree *tree) {
  tree->sum->operands[0] = tree->total->node;
}
static void removed_operand(Tree *tree) { unlink_node(tree->sum); }
static void unfinished_replacement(Tree *tree) {
  replace_node(tree->inner, tree->sum);
}
static void use_before_definition(Tree *tree) {
  tree->sum->operands[0] = tree->inner;
}
static void use_in_other_arm(Tree *tree) {
  tree->other_store->operands[1] = tree->inner;
}
static void broken_link(Tree *tree) { tree->inner->block = tree->main->body; }
static void miscounted_exit(Tree *tree) { unlink_node(tree->exit); }
static void unsayable_exit(Tree *tree) {
  retarget_jump(tree->exit, NODE_EXIT, tree->branch);
  tree->module->forms |= FORM_ENDLESS;
}
static void undeclared_local(Tree *tree) {
  tree->module->forms &= ~(uint32_t)FORM_UNDECLARED;
}
static void endless_loop(Tree *tree) { remove_jump(tree->exit); }
static void stale_calls(Tree *tree) { unlink_node(tree->call); }

static void use_out_of_scope(Tree *tree) {
  Builder builder = at_end(tree, tree->main);
  build_store(&builder, tree->local->node, tree->inner);
}

static void foreign_local(Tree *tree) {
  Builder builder = at_end(tree, tree->helper);
  build_load(&builder, tree->local->node);
}

static void jump_from_outside(Tree *tree) {
  Builder builder = at_end(tree, tree->main);
  build_jump(&builder, NODE_CONTINUE, tree->loop);
}

static void kind_that_is_gone(Tree *tree) {
  Builder builder = at_end(tree, tree->main);
  build_statement(&builder, NODE_FENCE);
  tree->module->forms &= ~(uint32_t)FORM_FENCE;
}

static void type_that_is_gone(Tree *tree) {
  Builder builder = at_end(tree, tree->main);
  build_convert(&builder, TYPE_U64, tree->sum);
  tree->module->forms &= ~(uint32_t)FORM_NUMBERS;
}

static void store_to_read_only(Tree *tree) {
  tree->other_store->operands[0] = tree->total->node;
}

static void stale_effects(Tree *tree) {
  Builder builder = at_end(tree, tree->helper);
  build_statement(&builder, NODE_DISCARD);
}

static void stale_globals(Tree *tree) {
  tree->sum->operands[1] =
      new_variable(tree->module, SPACE_OVERRIDE, tree->sum->type, "step")->node;
}

static void stale_declarations(Tree *tree) {
  Builder builder = at_end(tree, tree->main);
  build_builtin(&builder, BUILTIN_ABS, NODES(tree->sum));
  tree->module->analyses = ANALYSIS_ALL;
}

#define FAULT(plant, message)                                                  \
  { #plant, plant, message }

static const struct {
  const char *name;
  void (*plant)(Tree *tree);
  const char *message;
} faults[] = {
    FAULT(nothing, "sound"),
    FAULT(wrong_type, "'binary' has the wrong type"),
    FAULT(wrong_operand, "'binary' has the wrong type or operands"),
    FAULT(reference_as_value, "'binary' has the wrong type or operands"),
    FAULT(store_to_read_only, "'assign' has the wrong type or operands"),
    FAULT(removed_operand, "not defined before it"),
    FAULT(unfinished_replacement, "was replaced"),
    FAULT(use_before_definition, "not defined before it"),
    FAULT(use_in_other_arm, "not defined before it"),
    FAULT(use_out_of_scope, "out of scope"),
    FAULT(foreign_local, "of another function"),
    FAULT(undeclared_local, "outside its scope"),
    FAULT(broken_link, "wrongly linked"),
    FAULT(miscounted_exit, "wrong count of exits"),
    FAULT(unsayable_exit, "WGSL cannot say"),
    FAULT(jump_from_outside, "not inside its target"),
    FAULT(endless_loop, "gone: endless-loops"),
    FAULT(kind_that_is_gone, "gone: fences"),
    FAULT(type_that_is_gone, "gone: other-numbers"),
    FAULT(stale_calls, "calls is stale"),
    FAULT(stale_effects, "effects is stale"),
    FAULT(stale_globals, "globals is stale"),
    FAULT(stale_declarations, "declarations is stale"),
};

static const char *verdict(Module *module, void (*plant)(Tree *tree)) {
  if (setjmp(*module->context->escape)) {
    return module->context->failure == FAIL_INTERNAL
               ? module->context->message
               : "the tree cannot be built";
  }
  Tree tree = grow(module);
  plant(&tree);
  verify_module(module, "planting");
  return "sound";
}

int main(void) {
  int missed = 0;
  for (size_t i = 0; i < COUNT_OF(faults); i++) {
    jmp_buf escape;
    Context context = {.escape = &escape};
    Module module = {.context = &context,
                     .options = &default_options,
                     .types = {.context = &context}};
    const char *found = verdict(&module, faults[i].plant);
    bool is_right = strstr(found, faults[i].message);
    missed += !is_right;
    printf("%s %s: %s\n", is_right ? "ok" : "MISSED", faults[i].name, found);
    arena_release(context.chunks);
    arena_release(context.scratch_chunks);
  }
  return missed ? EXIT_FAILURE : EXIT_SUCCESS;
}
