// When a fragment shader runs once for each sample, Vulkan gives it that
// sample's position and bit of the mask. WGSL may give it the pixel's centre
// and the whole mask.
#include "ast/dependence.h"
#include "lower/lower.h"

static Variable *find_input(const Function *function, SystemValue system) {
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    if (function->parameters.items[i]->varying->system == system) {
      return function->parameters.items[i];
    }
  }
  return NULL;
}

static bool only_moves(const Node *node) {
  return node->kind == NODE_ACCESS || node->kind == NODE_LOAD ||
         node->kind == NODE_EXTRACT || node->kind == NODE_SWIZZLE ||
         node->kind == NODE_CONSTRUCT || node->kind == NODE_LET;
}

// Vulkan says of x and y alone that they are the sample's.
static bool passes_xy(const Node *node) {
  bool is_z_or_w =
      node->kind == NODE_EXTRACT && node->operands[0]->kind == NODE_NAME &&
      node->operands[0]->variable->varying && is_constant(node->operands[1]) &&
      node->operands[1]->bits >= 2;
  return only_moves(node) && !is_z_or_w;
}

static bool drops_fraction(const Node *node) {
  return (node->kind == NODE_CONVERT && is_integer(node->type)) ||
         (node->kind == NODE_BUILTIN &&
          (node->op == BUILTIN_FLOOR || node->op == BUILTIN_TRUNC));
}

static bool is_passed_on(const Function *function, const Node *node) {
  if (node->kind == NODE_STORE) {
    return root_of(node->operands[0])->space != SPACE_STORAGE;
  }
  return node->kind == NODE_RETURN
             ? !function->entry
             : node->kind == NODE_CALL || only_moves(node);
}

// The first node that takes more of the position than its pixel, or NULL.
static const Node *find_fine_use(Module *module, const Variable *position) {
  Dependence on_position = {.module = module, .passes_on = passes_xy};
  add_source(&on_position, position->node);
  spread_dependence(&on_position);
  for (uint32_t i = 0; i < module->functions.count; i++) {
    const Function *function = module->functions.items[i];
    EACH_NODE(node, function) {
      for (uint32_t j = 0; !drops_fraction(node) &&
                           !is_passed_on(function, node) && j < node->count;
           j++) {
        if (depends(&on_position, node->operands[j])) {
          return node;
        }
      }
    }
  }
  return NULL;
}

// Makes the function use `value`, which its first nodes compute, for an input.
static void replace_input(const Variable *input, Node *value,
                          Node *first_user) {
  for (Node *node = first_user; node; node = next_node(node)) {
    for (uint32_t i = 0; i < node->count; i++) {
      node->operands[i] =
          node->operands[i] == input->node ? value : node->operands[i];
    }
  }
}

static void ask_for_samples(Module *module) {
  if (module->options->allowed >> ALLOW_SAMPLE_SHADING & 1) {
    module->approximations |= 1U << ALLOW_SAMPLE_SHADING;
    return;
  }
  Problem *problem =
      report_error(module->context, FAIL_NEEDS_OPTION,
                   "the shader runs for each sample and reads its position, "
                   "which depends on "
                   "how many there are; accept the pixel's centre with --allow "
                   "sample-shading, or pass their number, as in --samples 4");
  add_fix(module->context, problem, "--samples", "4");
  problem->is_guess = true;
}

static void lower_entry(Module *module, Function *function) {
  const Variable *index = find_input(function, SYSTEM_SAMPLE_INDEX),
                 *mask = find_input(function, SYSTEM_SAMPLE_MASK),
                 *position = find_input(function, SYSTEM_POSITION);
  Builder builder = builder_at_start(module, function);
  if (mask && index) {
    Node *bit = build_binary(&builder, OP_SHIFT_LEFT, constant_u32(module, 1),
                             index->node);
    Node *own = build_binary(&builder, OP_AND, mask->node, bit);
    replace_input(mask, own, builder.before);
  }
  const Node *use = position && module->options->samples != 1
                        ? find_fine_use(module, position)
                        : NULL;
  if (use && !module->options->samples) {
    module->context->word = use->word;
    ask_for_samples(module);
  } else if (use) {
    Node *own = build_builtin(&builder, BUILTIN_SAMPLE_POSITION,
                              NODES(position->node, index->node));
    replace_input(position, own, builder.before);
  }
}

bool lower_sample_shading(Module *module) {
  bool has_changed = false;
  for (uint32_t i = 0; i < module->entries.count; i++) {
    if (module->entries.items[i]->is_per_sample) {
      lower_entry(module, module->entries.items[i]->function);
      has_changed = true;
    }
  }
  return has_changed;
}
