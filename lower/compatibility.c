// What WebGPU's compatibility mode lacks, beyond its limits and formats.
#include "lower/lower.h"

static void refuse(Module *module, uint32_t word, const char *what) {
  module->context->word = word;
  add_fix(module->context,
          report_error(module->context, FAIL_NEEDS_OPTION,
                       "compatibility mode does not have %s; for other "
                       "devices, pass --target core",
                       what),
          "--target", "core");
}

static void check_port(Module *module, const EntryPoint *entry,
                       Varying *varying) {
  uint32_t word = entry->function->word;
  if (varying->system == SYSTEM_SAMPLE_INDEX ||
      varying->system == SYSTEM_SAMPLE_MASK ||
      varying->sampling == SAMPLING_SAMPLE) {
    refuse(module, word,
           "sample shading or sample masks, which also tell helper invocations "
           "apart");
  } else if (varying->is_interpolated &&
             varying->interpolation == INTERPOLATE_LINEAR) {
    refuse(
        module, word,
        "linear interpolation, except at the centre and between linked stages");
  } else if (varying->is_interpolated &&
             varying->interpolation == INTERPOLATE_FLAT) {
    module->context->word = word;
    if (!module->options->draws_quads) {
      require_approximation(
          module, ALLOW_PROVOKING_VERTEX,
          "the shader has a flat varying, which compatibility "
          "mode may take from the first vertex or the last");
    }
    varying->sampling = SAMPLING_EITHER;
  }
}

static void coarsen(Module *module, Node *call) {
  static const Builtin pairs[][2] = {{BUILTIN_DPDX_FINE, BUILTIN_DPDX},
                                     {BUILTIN_DPDY_FINE, BUILTIN_DPDY},
                                     {BUILTIN_FWIDTH_FINE, BUILTIN_FWIDTH}};
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    if (call->op == pairs[i][0]) {
      module->context->word = call->word;
      require_approximation(
          module, ALLOW_COARSE_DERIVATIVES,
          "the shader takes fine derivatives, which compatibility mode lacks");
      call->op = (uint8_t)pairs[i][1];
    }
  }
}

static void check_entry(Module *module, const EntryPoint *entry) {
  const VariableList *lists[] = {&entry->parameters, &entry->results};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    for (uint32_t j = 0; j < lists[i]->count; j++) {
      check_port(module, entry, lists[i]->items[j]->varying);
    }
  }
  for (uint32_t i = 0; i < entry->globals.count; i++) {
    const Variable *global = entry->globals.items[i];
    if (global->type->kind == TYPE_TEXTURE && global->type->texture.arrayed &&
        global->type->texture.dimension == DIMENSION_CUBE) {
      refuse(module, global->word, "arrays of cube textures");
    }
  }
}

bool lower_compatibility(Module *module) {
  if (module->target->level != TARGET_COMPATIBILITY) {
    return false;
  }
  require_analyses(module, ANALYSIS_GLOBALS);
  for (uint32_t i = 0; i < module->entries.count; i++) {
    check_entry(module, module->entries.items[i]);
  }
  EACH_FUNCTION(function, module) {
    EACH_NODE(node, function) {
      if (node->kind == NODE_BUILTIN) {
        coarsen(module, node);
      }
    }
  }
  return true;
}
