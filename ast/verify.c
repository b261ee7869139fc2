// Links, definitions, scopes, jumps and forms.
#include "ast/verify.h"

#include "ast/builder.h"

typedef struct NodeFacts {
  const Function *defined_in; // once the walk has passed it
  uint32_t exits;
  bool is_checked;   // a leaf
  bool is_continued; // a loop, once a `continue` has been seen
  bool is_skipped;   // in a loop's body, after that
} NodeFacts;

typedef struct VariableFacts {
  const Function *owner;
  const Node *declaration;
} VariableFacts;

typedef struct Verifier {
  Module *module;
  const char *pass;
  const Function *function; // NULL at module scope

  SIDE_ARRAY(Node, NodeFacts) nodes;
  SIDE_ARRAY(Variable, VariableFacts) variables;
  SIDE_ARRAY(Block, bool) open;
  SIDE_ARRAY(Function, bool) is_listed;
} Verifier;

static NodeFacts *facts_of(Verifier *verifier, const Node *node) {
  return &AT(verifier->module->context, verifier->nodes, node);
}

static VariableFacts *facts_of_variable(Verifier *verifier,
                                        const Variable *variable) {
  return &AT(verifier->module->context, verifier->variables, variable);
}

static bool *is_open(Verifier *verifier, const Block *block) {
  return &AT(verifier->module->context, verifier->open, block);
}

static bool is_gone(const Verifier *verifier, uint32_t form) {
  return !(verifier->module->forms & form);
}

static void check(const Verifier *verifier, bool holds, const Node *node,
                  const char *otherwise) {
  if (!holds) {
    verifier->module->context->word = node->word;
    fail(verifier->module->context, FAIL_INTERNAL,
         "after the pass '%s', a node of kind '%s' %s", verifier->pass,
         node_kind_names[node->kind], otherwise);
  }
}

static bool is_in_scope(Verifier *verifier, const Node *definition) {
  const Block *block = definition->block;
  return *is_open(verifier, block) &&
         !(facts_of(verifier, definition)->is_skipped &&
           *is_open(verifier, block->sibling));
}

// Whether the walk is in another arm of a branch that holds the definition.
static bool is_in_other_arm(Verifier *verifier, const Node *definition) {
  const Block *block = definition->block;
  while (!*is_open(verifier, block) &&
         !*is_open(verifier, block->parent->block)) {
    block = block->parent->block;
  }
  bool found = false;
  for (const Block *arm = *is_open(verifier, block) ? NULL : block->sibling;
       arm; arm = arm->sibling) {
    found |= *is_open(verifier, arm);
  }
  return found;
}

static void verify_node(Verifier *verifier, const Node *node);

static void verify_variable(Verifier *verifier, const Node *user,
                            const Variable *variable) {
  const VariableFacts *facts = facts_of_variable(verifier, variable);
  check(verifier, is_global(variable) || facts->owner == verifier->function,
        user, "uses a variable of another function");
  if (is_local(variable) && is_gone(verifier, FORM_UNDECLARED) &&
      user->kind != NODE_DECLARE) {
    check(verifier,
          facts->declaration && is_in_scope(verifier, facts->declaration), user,
          "uses a variable outside its scope");
  }
}

static void verify_operand(Verifier *verifier, const Node *user,
                           const Node *operand) {
  check(verifier, operand && !operand->replacement, user,
        "has an operand that is missing or was replaced");
  check(verifier, !is_statement(operand), user,
        "has a statement as an operand");
  NodeFacts *facts = facts_of(verifier, operand);
  if (is_leaf(operand)) {
    if (!facts->is_checked) {
      facts->is_checked = true;
      verify_node(verifier, operand);
    }
    if (!is_constant(operand)) {
      verify_variable(verifier, user, operand->variable);
    }
  } else if (is_inlined(operand)) {
    check(verifier, is_gone(verifier, FORM_FLAT) || !verifier->function, user,
          "has an operand that is in no block");
    verify_node(verifier, operand);
  } else {
    check(verifier,
          verifier->function && facts->defined_in == verifier->function &&
              !is_in_other_arm(verifier, operand),
          user, "has an operand that is not defined before it");
    check(verifier,
          !is_gone(verifier, FORM_FAR_USES) || is_in_scope(verifier, operand),
          user, "has an operand that is out of scope");
  }
}

static void verify_forms(Verifier *verifier, const Node *node) {
  uint32_t forms = node_forms(node);
  bool picks = node->kind == NODE_ACCESS || node->kind == NODE_EXTRACT;
  if (picks && is_constant(node->operands[1]) &&
      node->operands[0]->type->count && !node->operands[0]->type->length &&
      !has_constant_index(node)) {
    forms |= FORM_HAZARDS;
  }
  if (node->block && !is_statement(node) &&
      (has_trait(node, IS_PATH) || node->type->kind == TYPE_VOID)) {
    forms |= FORM_FLAT;
  }
  forms |= node->kind == NODE_LOOP && !node->count && !node->exit_count
               ? FORM_ENDLESS
               : 0;
  for (uint32_t i = 0; i < FORM_COUNT; i++) {
    if (forms >> i & 1 && is_gone(verifier, 1U << i)) {
      check(verifier, false, node,
            arena_join(verifier->module->context,
                       "has a form that must be gone: ", form_names[i]));
    }
  }
}

static void verify_node(Verifier *verifier, const Node *node) {
  for (uint32_t i = 0; i < node->count; i++) {
    verify_operand(verifier, node, node->operands[i]);
  }
  const char *problem =
      verify_types(verifier->module, verifier->function, node);
  check(verifier, !problem, node, problem);
  verify_forms(verifier, node);
  if (node->kind == NODE_CALL) {
    check(verifier,
          AT(verifier->module->context, verifier->is_listed, node->callee),
          node, "calls a function that the module does not list");
  }
}

static void verify_jump(Verifier *verifier, const Node *jump) {
  const Node *target = jump->target, *caught = NULL;
  const Block *block = jump->block;
  for (; block->parent && block->parent != target;
       block = block->parent->block) {
    bool catches =
        block->parent->kind == NODE_LOOP ||
        (block->parent->kind == NODE_SWITCH && jump->kind != NODE_CONTINUE);
    caught = catches ? block->parent : caught;
  }
  check(verifier, target && block->parent == target, jump,
        "is not inside its target");
  check(verifier, jump->kind == NODE_EXIT || target->kind == NODE_LOOP, jump,
        "does not go to a loop");
  bool is_continuing = target->kind == NODE_LOOP && block != target->blocks;
  bool is_plain =
      !caught && (target->kind == NODE_LOOP || target->kind == NODE_SWITCH) &&
      (jump->kind == NODE_BREAK_IF ? is_continuing && block->last == jump
                                   : !is_continuing);
  check(verifier, is_plain || !is_gone(verifier, FORM_JUMPS), jump,
        "is a jump that WGSL cannot say");
  facts_of(verifier, target)->exits += jump->kind != NODE_CONTINUE;
  facts_of(verifier, target)->is_continued |= jump->kind == NODE_CONTINUE;
}

static void verify_block(Verifier *verifier, const Block *block,
                         const Node *parent);

static void verify_compound(Verifier *verifier, const Node *node) {
  uint32_t count = 0, defaults = 0;
  EACH_BLOCK(block, node) {
    count++;
    defaults += block->is_default;
  }
  bool is_loop = node->kind == NODE_LOOP;
  check(verifier,
        node->kind == NODE_SWITCH
            ? defaults == 1
            : count == (node->kind == NODE_REGION ? 1U : 2U) ||
                  (is_loop && count == 3),
        node, "has the wrong blocks");
  const Block *initializer = is_loop ? node->blocks->sibling->sibling : NULL;
  if (initializer) {
    verify_block(verifier, initializer, node);
  }
  verify_node(verifier, node);
  for (const Block *block = node->blocks; block != initializer;
       block = block->sibling) {
    verify_block(verifier, block, node);
    *is_open(verifier, block) = is_loop;
  }
  EACH_BLOCK(block, node) { *is_open(verifier, block) = false; }
  check(verifier, facts_of(verifier, node)->exits == node->exit_count, node,
        "has the wrong count of exits");
}

// Leaves it open.
static void verify_block(Verifier *verifier, const Block *block,
                         const Node *parent) {
  const Node *previous = NULL, *loop = parent && parent->kind == NODE_LOOP &&
                                               block == parent->blocks
                                           ? parent
                                           : NULL;
  *is_open(verifier, block) = true;
  for (const Node *node = block->first; node;
       previous = node, node = node->next) {
    NodeFacts *facts = facts_of(verifier, node);
    check(verifier,
          node->block == block && node->previous == previous &&
              (node->next || block->last == node) && block->parent == parent &&
              !facts->defined_in && !is_leaf(node) && !node->replacement,
          node, "is wrongly linked");
    facts->is_skipped = loop && facts_of(verifier, loop)->is_continued;
    (has_blocks(node) ? verify_compound : verify_node)(verifier, node);
    facts->defined_in = verifier->function;
    if (node->kind == NODE_EXIT || node->kind == NODE_CONTINUE ||
        node->kind == NODE_BREAK_IF) {
      verify_jump(verifier, node);
    } else if (node->kind == NODE_DECLARE) {
      facts_of_variable(verifier, node->operands[0]->variable)->declaration =
          node;
    } else if (node->kind == NODE_KILL) {
      check(verifier, node->next && node->next->kind == NODE_RETURN, node,
            "has no return after it");
    }
    bool is_printed =
        verifier->function->name && is_gone(verifier, FORM_UNNAMED);
    check(verifier,
          !is_printed || (node->kind == NODE_DECLARE
                              ? node->operands[0]->variable->name.text != NULL
                              : is_statement(node) || node->name),
          node, "has no name");
  }
}

static void own_variables(Verifier *verifier, const VariableList *variables) {
  for (uint32_t i = 0; i < variables->count; i++) {
    facts_of_variable(verifier, variables->items[i])->owner =
        verifier->function;
  }
}

static void verify_module_scope(Verifier *verifier) {
  Module *module = verifier->module;
  for (uint32_t i = 0; i < module->variables.count; i++) {
    const Variable *variable = module->variables.items[i];
    const Node *name = variable->node;
    if (variable->initializer) {
      verify_operand(verifier, name, variable->initializer);
      check(verifier, variable->initializer->type == variable->type, name,
            "has an initializer of another type");
    }
    check(verifier,
          !variable->definition ||
              (!is_gone(verifier, FORM_SPECIALIZATION) &&
               AT(module->context, verifier->is_listed, variable->definition)),
          name, "has a definition that no pass will lower");
  }
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    for (uint32_t axis = 0; entry->stage == STAGE_COMPUTE && axis < 3; axis++) {
      verify_operand(verifier, entry->workgroup_size[axis],
                     entry->workgroup_size[axis]);
    }
  }
}

void verify_module(Module *module, const char *pass) {
  Verifier verifier = {.module = module, .pass = pass};
  uint32_t word = module->context->word;
  EACH_FUNCTION(function, module) {
    AT(module->context, verifier.is_listed, function) = true;
  }
  verify_module_scope(&verifier);
  EACH_FUNCTION(function, module) {
    verifier.function = function;
    own_variables(&verifier, &function->parameters);
    own_variables(&verifier, &function->locals);
    verify_block(&verifier, function->body, NULL);
    *is_open(&verifier, function->body) = false;
  }
  const char *problem = verify_analyses(module);
  if (problem) {
    module->context->word = 0;
    fail(module->context, FAIL_INTERNAL, "after the pass '%s', %s", pass,
         problem);
  }
  module->context->word = word;
}
