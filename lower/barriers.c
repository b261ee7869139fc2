// WGSL has only barriers at which a whole workgroup waits.
//
// A fence orders memory only together with a barrier or an atomic. So one that
// stands alone lends its kinds of memory to the module's barriers; or, if the
// module reads the results of atomics, it becomes a barrier itself.
#include "lower/lower.h"

enum { FENCE_MEMORY = FENCE_WORKGROUP | FENCE_BUFFER | FENCE_IMAGE };

static const struct {
  uint32_t memory;
  Builtin builtin;
} barriers[] = {{FENCE_WORKGROUP, BUILTIN_WORKGROUP_BARRIER},
                {FENCE_BUFFER, BUILTIN_STORAGE_BARRIER},
                {FENCE_IMAGE, BUILTIN_TEXTURE_BARRIER}};

typedef struct Survey {
  uint32_t written; // the kinds of memory that a fence can matter for
  uint32_t lone;    // the kinds that fences without a barrier order
  bool observes;
  bool writes_texels; // of a texel buffer: image memory in Vulkan, but not here
} Survey;

static void survey_fence(Survey *survey, Node *fence) {
  if (fence->previous && fence->previous->kind == NODE_FENCE) {
    fence->fence |= fence->previous->fence;
    unlink_node(fence->previous);
  }
  if (!(fence->fence & FENCE_WAITS) &&
      !(fence->next && fence->next->kind == NODE_FENCE)) {
    survey->lone |= fence->fence & FENCE_MEMORY;
  }
}

static void survey_node(Survey *survey, Node *node) {
  for (uint32_t i = 0; i < node->count; i++) {
    survey->observes |= node->operands[i]->kind == NODE_ATOMIC;
  }
  if (node->kind == NODE_FENCE) {
    survey_fence(survey, node);
    return;
  }
  uint32_t effects = node->kind == NODE_CALL ? 0 : node_effects(node);
  if (effects & EFFECT_STORES) {
    bool is_image = node->kind == NODE_BUILTIN;

    survey->writes_texels |= is_texel_buffer(root_of(node->operands[0]));
    survey->written |= !is_image ? FENCE_BUFFER : 0;
    survey->written |=
        is_image && node->operands[0]->type->texture.access & ACCESS_READ
            ? FENCE_IMAGE
            : 0;
  }
}

// `stages` has a bit for each stage that reaches the function.
static void lower_fence(Module *module, Function *function,
                        const Survey *survey, Node *fence, uint32_t stages) {
  bool in_compute = stages >> STAGE_COMPUTE & 1,
       elsewhere = stages & ~(1U << STAGE_COMPUTE);
  Builder builder = builder_before(module, function, fence);
  bool waits = fence->fence & FENCE_WAITS;
  uint32_t memory = fence->fence | (waits ? survey->lone : 0);
  memory =
      (memory |
       (survey->writes_texels && memory & FENCE_IMAGE ? FENCE_BUFFER : 0)) &
      survey->written;
  bool is_needed = waits || (survey->observes && memory);
  if (is_needed && elsewhere &&
      (in_compute || (waits && memory & ~(uint32_t)FENCE_WORKGROUP))) {
    report_error(module->context, FAIL_IMPOSSIBLE,
                 "WebGPU has barriers only in compute shaders");
  }
  if (is_needed && !elsewhere) {
    for (size_t i = 0; i < COUNT_OF(barriers); i++) {
      if ((memory ? memory : FENCE_WORKGROUP) & barriers[i].memory) {
        build_builtin(&builder, barriers[i].builtin, 0, NULL);
      }
    }
  }
  unlink_node(fence);
}

bool lower_barriers(Module *module) {
  Survey survey = {.written = FENCE_WORKGROUP};
  SIDE_ARRAY(Function, uint32_t) stages = {0};
  EACH_FUNCTION(function, module) {
    EACH_NODE(node, function) { survey_node(&survey, node); }
  }
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    for (uint32_t j = 0; j < entry->functions.count; j++) {
      AT(module->context, stages, entry->functions.items[j]) |= 1U
                                                                << entry->stage;
    }
  }
  EACH_FUNCTION(function, module) {
    EACH_NODE(node, function) {
      if (node->kind == NODE_FENCE) {
        lower_fence(module, function, &survey, node,
                    AT(module->context, stages, function));
      }
    }
  }
  return true;
}
