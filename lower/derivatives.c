// Derivatives in compute shaders. The invocations of a quad trade their values
// through workgroup memory, between two barriers.
#include "lower/lower.h"

typedef struct Quads {
  Module *module;
  uint32_t invocations, width, groups; // of every entry point that uses it
  Variable *exchange;
} Quads;

static bool is_derivative(const Node *node) {
  return node->kind == NODE_BUILTIN &&
         builtins[node->op].effects & EFFECT_DERIVATIVE &&
         !builtins[node->op].takes_texture;
}

static Node *load_at(const Quads *quads, Builder *builder, Node *index,
                     uint32_t count) {
  return build_slice(
      builder,
      build_load(builder, build_access(builder, quads->exchange->node, index)),
      0, count);
}

static Node *difference(const Quads *quads, Builder *builder, Node *index,
                        bool is_vertical, uint32_t count) {
  uint32_t step = 1;
  if (is_vertical) {
    step = quads->groups == GROUPS_OF_QUADS ? quads->width : 2;
  }
  Node *is_second = build_binary_with(
      builder, OP_AND, build_binary_with(builder, OP_DIVIDE, index, step), 1);
  Node *first =
      build_binary(builder, OP_SUBTRACT, index,
                   build_binary_with(builder, OP_MULTIPLY, is_second, step));
  Node *before = load_at(quads, builder, first, count);
  return build_binary(builder, OP_SUBTRACT,
                      load_at(quads, builder,
                              build_binary_with(builder, OP_ADD, first, step),
                              count),
                      before);
}

static Node *lower_derivative(const Quads *quads, Builder *builder,
                              const Node *call) {
  Module *module = quads->module;
  Node *value = call->operands[0],
       *index = build_load(builder, system_input(module, SYSTEM_LOCAL_INDEX));
  uint32_t count = value->type->count,
           width = quads->exchange->type->element->count;
  Lane lanes[4];
  for (uint32_t i = 0; i < 4; i++) {
    lanes[i] = (Lane){value, min_u32(i, count - 1)};
  }
  build_store(builder, build_access(builder, quads->exchange->node, index),
              build_lanes(builder, width, lanes));
  build_builtin(builder, BUILTIN_WORKGROUP_BARRIER, 0, NULL);
  bool is_x = call->op == BUILTIN_DPDX || call->op == BUILTIN_DPDX_FINE ||
              call->op == BUILTIN_DPDX_COARSE,
       is_y = call->op == BUILTIN_DPDY || call->op == BUILTIN_DPDY_FINE ||
              call->op == BUILTIN_DPDY_COARSE;
  Node *result = difference(quads, builder, index, is_y, count);
  if (!is_x && !is_y) {
    Node *across = build_builtin(builder, BUILTIN_ABS, NODES(result));
    result = build_binary(
        builder, OP_ADD, across,
        build_builtin(builder, BUILTIN_ABS,
                      NODES(difference(quads, builder, index, true, count))));
  }
  build_builtin(builder, BUILTIN_WORKGROUP_BARRIER, 0, NULL);
  return result;
}

static bool survey_entries(Quads *quads) {
  Module *module = quads->module;
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    if (entry->stage != STAGE_COMPUTE || !entry->derivative_groups) {
      continue;
    }
    Node *const *size = entry->workgroup_size;
    uint64_t invocations =
        (uint64_t)size[0]->bits * size[1]->bits * size[2]->bits;
    module->context->word = entry->function->word;
    if (invocations % 4 || invocations > LIMIT_WGSL_WORKGROUP_SIZE ||
        (entry->derivative_groups == GROUPS_OF_QUADS &&
         (size[0]->bits | size[1]->bits) % 2)) {
      fail(module->context, FAIL_INVALID,
           "the workgroup cannot be divided into quads for derivatives");
    }
    if (quads->groups && (quads->groups != entry->derivative_groups ||
                          quads->width != size[0]->bits)) {
      fail(module->context, FAIL_NEEDS_OPTION,
           "the entry points form quads in different ways; pick one with "
           "--entry-point");
    }
    *quads = (Quads){module, max_u32(quads->invocations, (uint32_t)invocations),
                     size[0]->bits, entry->derivative_groups, NULL};
  }
  return quads->groups;
}

bool lower_derivatives(Module *module) {
  Quads quads = {.module = module};
  if (!survey_entries(&quads)) {
    return false;
  }
  require_analyses(module, ANALYSIS_CALLS);
  NodeList calls = {0};
  FunctionList homes = {0};
  SIDE_ARRAY(Function, bool) is_listed = {0};
  uint32_t widest = 1;
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    for (uint32_t j = 0; entry->derivative_groups && j < entry->functions.count;
         j++) {
      Function *function = entry->functions.items[j];
      bool *was_listed = &AT(module->context, is_listed, function);
      for (Node *node = *was_listed ? NULL : function->body->first; node;
           node = next_node(node)) {
        if (is_derivative(node)) {
          widest = max_u32(widest, node->type->count);
          PUSH(module->context, calls, node);
          PUSH(module->context, homes, function);
        }
      }
      *was_listed = true;
    }
  }
  quads.exchange =
      new_variable(module, SPACE_WORKGROUP,
                   type_array(&module->types, type_vector(TYPE_F32, widest),
                              quads.invocations),
                   "quad_values");
  for (uint32_t i = 0; i < calls.count; i++) {
    Builder builder = builder_before(module, homes.items[i],
                                     apply_replacements(calls.items[i]));
    replace_node(calls.items[i],
                 lower_derivative(&quads, &builder, calls.items[i]));
  }
  EACH_FUNCTION(function, module) { finish_replacing(function); }
  return true;
}
