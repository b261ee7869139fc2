// Removes the flags and tags that a compiler passes from one branch to the
// next.
//
// In rounds: a path that sets a flag only to jump on it takes that jump at
// once; loads get the value that is known to be there; and branches that are
// then decided go. That leaves a Rust range loop as a counter and a test.
#include "optimize/flags.h"

#include "optimize/simplify.h"

enum { MOST_ROUNDS = 8 };

static bool is_candidate(const Node *reference) {
  return reference->kind == NODE_VARIABLE && is_local(reference->variable) &&
         reference->variable->is_temporary && !reference->variable->source_name;
}

Tracked *tracked(Flags *pass, const Node *reference) {
  Tracked *variable =
      is_candidate(reference) ||
              (reference->kind == NODE_VARIABLE && reference->variable->is_phi)
          ? &AT(pass->module->context, pass->variables, reference->variable)
          : NULL;
  return variable && !variable->is_untracked ? variable : NULL;
}

Block *taken_block(const Node *statement, const Node *selector) {
  if (statement->kind == NODE_IF) {
    return selector->bits ? statement->blocks : statement->blocks->sibling;
  }
  Block *otherwise = NULL;
  EACH_BLOCK(block, statement) {
    otherwise = block->is_default ? block : otherwise;
    for (uint32_t i = 0; i < block->selector_count; i++) {
      if ((uint32_t)block->selectors[i] == selector->bits) {
        return block;
      }
    }
  }
  return otherwise;
}

// Takes NULL for a value that is no constant. Returns whether that was news.
static bool may_hold(Tracked *variable, Node *constant) {
  if (variable->varies ||
      (constant && variable->constant &&
       same_expression(variable->constant, constant, false))) {
    return false;
  }
  variable->varies = !constant || variable->constant;
  variable->constant = constant;
  return true;
}

static void survey_store(Flags *pass, Tracked *variable, const Node *store) {
  Node *value = store->operands[1];
  *(variable->last_store ? &extent_of(pass, variable->last_store)->end
                         : &variable->next_store) = pass->position;
  extent_of(pass, store)->end = UINT32_MAX;
  variable->last_store = store;
  variable->constant_stores += is_constant(value);
  Tracked *source =
      value->kind == NODE_LOAD ? tracked(pass, value->operands[0]) : NULL;
  if (source) {
    Copy *copy = scratch_alloc(pass->module->context, sizeof *copy);
    *copy = (Copy){variable, source->copies};
    source->copies = copy;
  } else {
    may_hold(variable, is_constant(value) ? value : NULL);
  }
}

// A variable that only gets one constant, also through others, always has it.
static void spread_constants(Flags *pass) {
  Context *context = pass->module->context;
  const VariableList *locals = &pass->function->locals;
  LIST(Tracked *) pending = {0};
  for (uint32_t i = 0; i < locals->count; i++) {
    Tracked *variable = &AT(context, pass->variables, locals->items[i]);

    variable->varies |= variable->is_untracked || !variable->last_store;
    if (variable->copies && (variable->varies || variable->constant)) {
      PUSH(context, pending, variable);
    }
  }
  while (pending.count) {
    const Tracked *source = pending.items[--pending.count];
    for (const Copy *copy = source->copies; copy; copy = copy->next) {
      if (may_hold(copy->target, source->varies ? NULL : source->constant)) {
        PUSH(context, pending, copy->target);
      }
    }
  }
}

// An exit that control would take anyway only hides that it goes on.
static void strip_exit(const Block *block, const Node *target) {
  Node *last = block->last;
  if (last && last->kind == NODE_EXIT && last->target == target) {
    remove_jump(last);
  } else if (last && last->kind != NODE_LOOP) {
    EACH_BLOCK(child, last) { strip_exit(child, target); }
  }
}

// Takes the first case's place for a default that is never reached.
static void drop_unreachable_default(Node *statement) {
  for (Block **link = &statement->blocks; *link; link = &(*link)->sibling) {
    const Block *block = *link;
    if (block->is_default && block->is_unreachable && !block->first &&
        (block->sibling || link != &statement->blocks)) {
      *link = block->sibling;
      statement->blocks->is_default = true;
      statement->blocks->selector_count = 0;
      return;
    }
  }
}

static void survey(Flags *pass, const Block *block) {
  for (Node *node = block->first; node; node = node->next) {
    pass->position++;
    extent_of(pass, node)->position = pass->position;
    extent_of(pass, node)->uses = 0;
    for (uint32_t i = 0; i < node->count; i++) {
      Tracked *variable = tracked(pass, node->operands[i]);
      extent_of(pass, node->operands[i])->last_use = pass->position;
      extent_of(pass, node->operands[i])->uses++;
      if (variable && node->kind == NODE_STORE) {
        survey_store(pass, variable, node);
      } else if (variable) {
        variable->loads++;
        variable->is_untracked = node->kind != NODE_LOAD;
      }
    }
    EACH_BLOCK(child, node) {
      if (node->exit_count && node->kind != NODE_LOOP) {
        strip_exit(child, node);
      }
      survey(pass, child);
    }
    if (node->kind == NODE_SWITCH) {
      drop_unreachable_default(node);
    }
    if (has_blocks(node)) {
      extent_of(pass, node)->end = pass->position;
    }
    dissolve_if_idle(node);
  }
}

// Returns whether some variable looks like a flag.
static bool survey_function(Flags *pass) {
  const VariableList *locals = &pass->function->locals;
  if (!pass->extents.reserved) {
    RESERVE(pass->module->context, pass->extents, pass->module->node_count);
    RESERVE(pass->module->context, pass->variables,
            pass->module->variables.count);
  }
  for (uint32_t i = 0; i < locals->count; i++) {
    AT(pass->module->context, pass->variables, locals->items[i]) =
        (Tracked){.next_store = UINT32_MAX};
  }
  survey(pass, pass->function->body);
  spread_constants(pass);
  bool found = false;
  for (uint32_t i = 0; i < locals->count; i++) {
    const Tracked *variable = tracked(pass, locals->items[i]->node);
    found |= variable && variable->loads && variable->constant_stores > 1;
  }
  return found;
}

static bool has_flags(const Function *function) {
  for (uint32_t i = 0; i < function->locals.count; i++) {
    const Variable *local = function->locals.items[i];
    if (local->is_phi && is_scalar(local->type) && !is_float(local->type)) {
      return true;
    }
  }
  return false;
}

// A read of such an input sets the rate of shading, even in dead code.
static bool shades_samples(const Module *module) {
  bool found = false;
  for (uint32_t i = 0; i < module->variables.count; i++) {
    const Variable *variable = module->variables.items[i];
    const Varying *varying =
        variable->space == SPACE_INPUT ? variable->varying : NULL;
    found |=
        varying && (varying->sampling == SAMPLING_SAMPLE || varying->members ||
                    varying->system == SYSTEM_SAMPLE_INDEX ||
                    varying->system == SYSTEM_SAMPLE_POSITION);
  }
  return found;
}

bool remove_flags(Module *module) {
  if (shades_samples(module)) {
    return false;
  }
  Flags pass = {.module = module};
  Simplifier sweeper = {.module = module};
  bool has_changed = false;
  EACH_FUNCTION(function, module) {
    pass.function = sweeper.function = function;
    pass.has_changed = has_flags(function) && survey_function(&pass);
    for (uint32_t round = 0; pass.has_changed && round < MOST_ROUNDS; round++) {
      pass.has_changed = false;
      has_changed = true;
      thread_jumps(&pass, function->body);
      if (pass.has_changed) {
        survey_function(&pass);
      }
      forward_values(&pass);
      pass.has_changed |= remove_dead_code(&sweeper);
      if (pass.has_changed) {
        survey_function(&pass);
      }
    }
  }
  return has_changed;
}
