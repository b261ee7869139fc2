// Fits overrides to WGSL: ids of 16 bits, finite defaults, and initializers
// that no values can make fail.
#include "lower/lower.h"
#include "util/half.h"

enum { LARGEST_OVERRIDE_ID = 65535 };

// No override is infinite or NaN, so the finite number next to the largest,
// which no host is likely to pass, stands for such a default.
static Node *finite_stand_in(Module *module, const Node *value) {
  uint32_t size =
      value->type->scalar == TYPE_F16 ? float_bits(65472) : 0x7f7ffffe;
  return constant_scalar(module, value->type->scalar,
                         (value->bits & 0x80000000) | size);
}

// WGSL's ids have 16 bits. Those that need one take the highest that are free.
static void renumber(Module *module) {
  enum { WORDS = (LARGEST_OVERRIDE_ID + 1) / 32 };
  uint32_t *taken = NEW_ARRAY(module->context, uint32_t, WORDS);
  const VariableList *overrides = &module->overrides;
  for (uint32_t i = 0; i < overrides->count; i++) {
    uint32_t id = overrides->items[i]->id;
    taken[id / 32 % WORDS] |= (uint32_t)(id <= LARGEST_OVERRIDE_ID) << id % 32;
  }
  for (uint32_t i = 0, id = LARGEST_OVERRIDE_ID + 1; i < overrides->count;
       i++) {
    Variable *override = overrides->items[i];
    if (!override->specialization || override->is_frozen ||
        override->id <= LARGEST_OVERRIDE_ID) {
      continue;
    }
    do {
      if (!id--) {
        fail(module->context, FAIL_LIMIT, "WGSL has only %d override ids",
             LARGEST_OVERRIDE_ID + 1);
      }
    } while (taken[id / 32] >> id % 32 & 1);
    override->id = id;
  }
}

static void restore_non_finite(Module *module, Function *function) {
  EACH_NODE(node, function) {
    for (uint32_t i = 0; i < node->count; i++) {
      Node *name = node->operands[i];
      const Specialization *source =
          name->kind == NODE_NAME ? name->variable->specialization : NULL;
      if (source && source->non_finite) {
        Builder builder = builder_before(module, function, node);
        node->operands[i] = build_select(
            &builder, build_binary(&builder, OP_EQUAL, name, source->likely),
            source->non_finite, name);
      }
    }
  }
}

bool lower_overrides(Module *module) {
  bool renumbers = false, has_non_finite = false;
  for (uint32_t i = 0; i < module->overrides.count; i++) {
    Variable *override = module->overrides.items[i];
    Specialization *source = override->specialization;
    if (override->definition) {
      lower_derived_override(module, override);
    }
    renumbers |= source && override->id > LARGEST_OVERRIDE_ID;
    if (source && source->likely->is_non_finite && !override->is_frozen) {
      source->non_finite = source->likely;
      source->likely = finite_stand_in(module, source->likely);
      override->default_value = override->default_value ? source->likely : NULL;
      has_non_finite = true;
    }
  }
  if (renumbers) {
    renumber(module);
  }
  for (uint32_t i = 0; has_non_finite && i < module->functions.count; i++) {
    restore_non_finite(module, module->functions.items[i]);
  }
  return true;
}
