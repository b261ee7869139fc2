// Puts in the values of the overrides that the reader had to freeze, and tells
// the user of each.
#include "ast/fold.h"
#include "ast/settings.h"
#include "lower/lower.h"

static int64_t likely_number(const Node *value) {
  if (is_float(value->type)) {
    return 1;
  }
  return value->type->bits == 64 ? (int64_t)constant_bits(value, 0)
                                 : (int64_t)constant_value(value, 0);
}

static void report_frozen(Context *context, const Variable *override) {
  enum { LIKELY_WORKGROUP = 64 };
  static const char reason[] =
      "gives a length, an offset or an operand that WGSL needs as a constant";
  const Specialization *source = override->specialization;
  const char *label =
      override->source_name
          ? arena_format(context, "%u ('%.100s')", source->id, override->hint)
          : arena_numbered(context, "", source->id);
  int64_t value = likely_number(source->likely);
  bool is_placeholder = override->default_value && source->workgroup_axes &&
                        value == 1 && !override->source_name;
  context->word = override->word;
  if (is_placeholder || !override->default_value) {
    value =
        is_placeholder && source->workgroup_axes & 1 ? LIKELY_WORKGROUP : value;
    ask_for_constant(
        context,
        report_error(
            context, FAIL_NEEDS_OPTION,
            "specialization constant %s %s, and %s; pass its value, as "
            "in --constant %u=%lld",
            label, reason,
            is_placeholder ? "its default of 1 is only a placeholder "
                             "for a workgroup size"
                           : "it has two different defaults",
            source->id, (long long)value),
        source->id, value);
    return;
  }
  ask_for_constant(
      context,
      report_warning(context, "frozen-constant",
                     "specialization constant %s %s, so it is frozen at its "
                     "default; choose its value with --constant %u=%lld",
                     label, reason, source->id, (long long)value),
      source->id, value);
}

bool lower_frozen(Module *module) {
  EACH_FUNCTION(function, module) {
    EACH_NODE(node, function) {
      for (uint32_t i = 0; i < node->count; i++) {
        node->operands[i] = current_value(node->operands[i]);
      }
      Node *folded = fold_node(module, node);
      if (folded) {
        replace_node(node, folded);
      }
    }
  }
  for (uint32_t i = 0; i < module->entries.count; i++) {
    Node **size = module->entries.items[i]->workgroup_size;
    for (uint32_t axis = 0; axis < 3 && size[axis]; axis++) {
      size[axis] = current_value(size[axis]);
    }
  }
  for (uint32_t i = 0; i < module->overrides.count; i++) {
    const Variable *override = module->overrides.items[i];
    if (override->is_frozen && !override->specialization->is_given) {
      report_frozen(module->context, override);
    }
  }
  return true;
}
