// Clip distances as varyings of linked stages: for a fragment stage that reads
// them, and for a target that cannot clip, where that stage then discards.
#include "lower/linked.h"

enum { MOST_DISTANCES = 8 };

static bool is_float_array(const Variable *variable) {
  return variable && variable->type->kind == TYPE_ARRAY &&
         variable->type->element->kind == TYPE_F32 &&
         variable->type->count - 1 < MOST_DISTANCES;
}

// Returns up to four distances, as the fragment stage gets them.
static Node *pass_on(const BuilderList *returns, Builder *fragment,
                     const Variable *output, uint32_t first) {
  uint32_t count = min_u32(output->type->count - first, 4);
  Link link = add_varying(fragment->module, type_vector(TYPE_F32, count),
                          "clip_distances");
  for (uint32_t i = 0; i < returns->count; i++) {
    Builder *builder = &returns->items[i];
    Lane lanes[4] = {{NULL, 0}};
    for (uint32_t j = 0; j < count; j++) {
      lanes[j].source = build_load(
          builder, build_access_at(builder, output->node, first + j));
    }
    build_store(builder, link.output, build_lanes(builder, count, lanes));
  }
  return build_load(fragment, link.input);
}

bool lower_clipping(Module *module) {
  const EntryPoint *vertex = linked_stage(module, STAGE_VERTEX),
                   *fragment = linked_stage(module, STAGE_FRAGMENT);
  if (!vertex || !fragment) {
    return false;
  }
  Variable *output = find_system(module, SPACE_OUTPUT, SYSTEM_CLIP_DISTANCES),
           *input = find_system(module, SPACE_INPUT, SYSTEM_CLIP_DISTANCES);
  bool discards = !target_has(module->target, FEATURE_BIT(CLIP_DISTANCES));
  input = is_float_array(input) ? input : NULL;
  if (input) {
    make_private(module, input);
  }
  if (!is_float_array(output) || (!input && !discards)) {
    return input;
  }
  module->context->word = output->word;
  BuilderList returns = builders_at_returns(module, vertex->function);
  Builder builder = builder_at_start(module, fragment->function);
  for (uint32_t first = 0; first < output->type->count; first += 4) {
    Node *distances = pass_on(&returns, &builder, output, first);
    for (uint32_t i = 0;
         input && i < distances->type->count && first + i < input->type->count;
         i++) {
      build_store(&builder, build_access_at(&builder, input->node, first + i),
                  build_component(&builder, distances, i));
    }
    if (discards) {
      Node *is_outside = build_binary_with(&builder, OP_LESS, distances, 0);
      Builder then = build_then(
          &builder, build_builtin(&builder, BUILTIN_ANY, NODES(is_outside)));
      build_statement(&then, NODE_DEMOTE);
    }
  }
  if (discards) {
    make_private(module, output);
  }
  return true;
}
