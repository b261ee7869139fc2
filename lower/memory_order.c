// WGSL orders memory only within a workgroup, at barriers: its atomics are
// relaxed, and a plain load may never see another workgroup's store.
//
// A shader needs more if one invocation can learn that another has got
// somewhere, and a fence makes that say something about other memory.
#include "ast/dependence.h"
#include "lower/lower.h"

typedef struct Survey {
  Module *module;
  Dependence on_loads; // of coherent memory that the shader writes
  const Node *fence;   // one between workgroups, after what they can see
  const Node *lone;    // one between workgroups with no barrier beside it
  const Node *pending; // the last, if only other work has followed it
  const Node *atomic;  // the first on a buffer
  bool observes_atomic, has_two_atomics, reads_coherent, writes_coherent;
} Survey;

static bool is_coherent(const Node *reference) {
  const Resource *resource = root_of(reference)->resource;
  return resource && resource->is_coherent;
}

// Another block on the same binding may be the one that is written.
static bool is_slot_written(const EntryPoint *entry, const Variable *variable) {
  for (uint32_t i = 0; i < entry->globals.count; i++) {
    const Variable *other = entry->globals.items[i];
    if (other->is_written && other->resource &&
        other->resource->source.group == variable->resource->source.group &&
        other->resource->source.binding == variable->resource->source.binding) {
      return true;
    }
  }
  return false;
}

static bool reads_coherent(const EntryPoint *entry, const Node *node) {
  if (node->kind == NODE_LOAD) {
    return is_coherent(node->operands[0]) &&
           is_slot_written(entry, root_of(node->operands[0]));
  }
  return node->kind == NODE_BUILTIN && node->op == BUILTIN_TEXTURE_LOAD &&
         node_effects(node) && is_coherent(node->operands[0]);
}

static bool is_buffer_atomic(const Node *node) {
  return node->kind == NODE_ATOMIC &&
         root_of(node->operands[0])->space == SPACE_STORAGE;
}

static void survey_atomic(Survey *survey, const Function *function,
                          const Node *atomic) {
  bool varies = false;
  for (const Node *path = atomic->operands[0]; has_trait(path, IS_PATH);
       path = path->operands[0]) {
    varies |= !is_constant(path->operands[1]);
  }
  survey->has_two_atomics |=
      (varies && (!function->entry || enclosing_loop(atomic))) ||
      (survey->atomic && !same_expression(survey->atomic->operands[0],
                                          atomic->operands[0], false));
  survey->atomic = survey->atomic ? survey->atomic : atomic;
}

static void survey_fence(Survey *survey, const Function *function,
                         const Node *fence) {
  bool follows_barrier = fence->previous &&
                         fence->previous->kind == NODE_FENCE &&
                         fence->previous->fence & FENCE_WAITS;
  bool may_release = survey->atomic || survey->writes_coherent ||
                     !function->entry || enclosing_loop(fence);
  survey->fence =
      fence->fence & FENCE_DEVICE && may_release ? fence : survey->fence;
  if (fence->fence & FENCE_WAITS) {
    survey->pending = NULL;
  } else if (fence->fence & FENCE_DEVICE && !follows_barrier) {
    survey->pending = fence;
  }
}

static void end_pending(Survey *survey) {
  survey->lone = survey->pending ? survey->pending : survey->lone;
  survey->pending = NULL;
}

static void survey_function(Survey *survey, const EntryPoint *entry,
                            const Function *function) {
  EACH_NODE(node, function) {
    for (uint32_t i = 0; i < node->count; i++) {
      survey->observes_atomic |= is_buffer_atomic(node->operands[i]);
    }
    bool reads = reads_coherent(entry, node),
         writes = (node->kind == NODE_STORE || node->kind == NODE_BUILTIN) &&
                  node_effects(node) & EFFECT_STORES &&
                  is_coherent(node->operands[0]);
    if (node->kind == NODE_FENCE) {
      survey_fence(survey, function, node);
    } else if (is_buffer_atomic(node)) {
      survey_atomic(survey, function, node);
    } else if (reads) {
      add_source(&survey->on_loads, node);
    }
    if (reads || writes) {
      end_pending(survey);
    }
    survey->reads_coherent |= reads;
    survey->writes_coherent |= writes;
  }
  // Its caller may go on with a barrier.
  survey->pending = function->entry || function->body->last != survey->pending
                        ? survey->pending
                        : NULL;
  end_pending(survey);
}

static bool passes_anything(const Node *node) { return !has_blocks(node); }

typedef struct LoopSurvey {
  const Node *load; // of coherent memory, on which an exit may depend
  bool tests, waits, advances;
} LoopSurvey;

typedef struct Decisions {
  bool has_any;     // depends on such a load
  const Node *spin; // a load that a loop repeats until another changes it
} Decisions;

static LoopSurvey survey_decisions(Survey *survey, const EntryPoint *entry,
                                   const Block *block, Decisions *decisions) {
  LoopSurvey found = {0};
  for (; block; block = block->sibling) {
    for (const Node *node = block->first; node; node = node->next) {
      LoopSurvey own = {0};
      if (has_blocks(node)) {
        own = survey_decisions(survey, entry, node->blocks, decisions);
        own.tests |=
            node->count && depends(&survey->on_loads, node->operands[0]);
      } else {
        own.load = reads_coherent(entry, node) ? node : NULL;
        own.waits = node->kind == NODE_FENCE
                        ? node->fence & FENCE_WAITS
                        : node_effects(node) & EFFECT_FENCE;
        own.advances = node->kind == NODE_CALL || node->kind == NODE_ATOMIC ||
                       (node->kind == NODE_STORE &&
                        (root_of(node->operands[0])->space == SPACE_STORAGE ||
                         node->operands[1]->kind == NODE_BINARY));
      }
      if (node->kind == NODE_LOOP && own.load && own.tests && !own.waits &&
          (!own.advances ||
           root_of(own.load->operands[0])->resource->is_volatile)) {
        decisions->spin = own.load;
      }
      decisions->has_any |= own.tests;
      found = (LoopSurvey){own.load ? own.load : found.load,
                           found.tests || own.tests, found.waits || own.waits,
                           found.advances || own.advances};
    }
  }
  return found;
}

static void refuse(Module *module, const Node *node, const char *what) {
  module->context->word = node->word;
  require_approximation(module, ALLOW_MEMORY_ORDER, what);
}

static void check_entry(Module *module, const EntryPoint *entry) {
  Survey survey = {
      .module = module,
      .on_loads = {.module = module, .passes_on = passes_anything}};
  for (uint32_t i = 0; i < entry->functions.count; i++) {
    survey_function(&survey, entry, entry->functions.items[i]);
  }
  bool passes_data = survey.reads_coherent && survey.writes_coherent;
  if (survey.fence && survey.observes_atomic &&
      (passes_data || survey.has_two_atomics)) {
    refuse(module, survey.fence,
           "the shader passes data between workgroups behind an atomic and a "
           "fence, which WGSL does not order");
    return;
  }
  if (!survey.reads_coherent) {
    return;
  }
  spread_dependence(&survey.on_loads);
  Decisions decisions = {0};
  for (uint32_t i = 0; i < entry->functions.count; i++) {
    survey_decisions(&survey, entry, entry->functions.items[i]->body,
                     &decisions);
  }
  if (decisions.spin) {
    refuse(module, decisions.spin,
           "the shader waits for another invocation to change coherent memory, "
           "which in WGSL it may never see");
  } else if (survey.lone && decisions.has_any) {
    refuse(
        module, survey.lone,
        "the shader passes data between workgroups behind a coherent flag and "
        "a fence, which WGSL does not order");
  }
}

bool check_memory_order(Module *module) {
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    bool may_order = entry->function->effects & EFFECT_FENCE;
    for (uint32_t j = 0; j < entry->globals.count; j++) {
      const Resource *resource = entry->globals.items[j]->resource;
      may_order |= resource && resource->is_coherent;
    }
    if (may_order && entry->function->effects & EFFECT_STORES) {
      check_entry(module, entry);
    }
  }
  return false;
}
