// Splits temporary structs into a variable for each member. rust-gpu keeps
// ranges and options in such structs, where no other pass can follow them.
#include "optimize/peephole.h"

enum { MOST_MEMBERS = 16, DEEPEST = 3 };

typedef struct Parts {
  bool is_needed_whole;
  Variable **members;
} Parts;

typedef struct Splitter {
  Module *module;
  Function *function;
  SIDE_ARRAY(Variable, Parts) variables;
} Splitter;

static bool is_candidate(const Variable *variable) {
  return variable->type->structure && is_local(variable) &&
         variable->is_temporary && variable->type->count <= MOST_MEMBERS;
}

// NULL unless the node is such a variable.
static Parts *parts_of(Splitter *pass, const Node *node) {
  return node->kind == NODE_VARIABLE && is_candidate(node->variable)
             ? &AT(pass->module->context, pass->variables, node->variable)
             : NULL;
}

// Splitting what is used whole would only take it apart and put it together.
static void survey_node(Splitter *pass, const Node *node) {
  bool copies = node->kind == NODE_STORE && parts_of(pass, node->operands[0]);
  for (uint32_t i = 0; i < node->count; i++) {
    const Node *operand = node->operands[i];
    Parts *loaded = operand->kind == NODE_LOAD
                        ? parts_of(pass, operand->operands[0])
                        : NULL,
          *named = parts_of(pass, operand);
    if (loaded) {
      loaded->is_needed_whole |=
          node->kind != NODE_EXTRACT && node->kind != NODE_CONSTRUCT && !copies;
    } else if (named && node->kind == NODE_STORE) {
      const Node *value = node->operands[1];
      bool is_apart =
          value->kind == NODE_CONSTRUCT || is_constant(value) ||
          (value->kind == NODE_LOAD && parts_of(pass, value->operands[0]));
      named->is_needed_whole |= !is_apart && operand->type->count > 2;
    } else if (named) {
      named->is_needed_whole |=
          node->kind != NODE_LOAD && node->kind != NODE_ACCESS;
    }
  }
}

static bool declare_members(Splitter *pass) {
  Context *context = pass->module->context;
  VariableList *locals = &pass->function->locals;
  uint32_t count = locals->count;
  for (uint32_t i = 0; i < count; i++) {
    const Variable *whole = locals->items[i];
    Parts *parts = parts_of(pass, whole->node);
    if (!parts || parts->is_needed_whole || parts->members) {
      continue;
    }
    parts->members = NEW_ARRAY(context, Variable *, whole->type->count);
    for (uint32_t j = 0; j < whole->type->count; j++) {
      const char *name = whole->type->structure->members[j].source_name;
      Variable *member = parts->members[j] =
          new_local(pass->module, pass->function, type_child(whole->type, j),
                    name && name[0] > '9' ? name : NULL);
      member->is_temporary = true;
      member->is_fresh = whole->is_fresh;
      member->is_phi = whole->is_phi;
    }
  }
  return locals->count > count;
}

static void split_use(Builder *builder, Node *node, Variable *const *members) {
  const Type *type = node->operands[0]->type;
  if (node->kind == NODE_ACCESS) {
    replace_node(node, members[node->operands[1]->bits]->node);
    return;
  }
  Node *values[MOST_MEMBERS] = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    values[i] = node->kind == NODE_LOAD
                    ? build_load(builder, members[i]->node)
                    : build_extract_at(builder, node->operands[1], i);
  }
  for (uint32_t i = 0; node->kind == NODE_STORE && i < type->count; i++) {
    build_store(builder, members[i]->node, values[i]);
  }
  replace_node(node, node->kind == NODE_LOAD
                         ? build_construct(builder, type, type->count, values)
                         : NULL);
}

static bool split_function(Splitter *pass) {
  Function *function = pass->function;
  bool has_candidates = false;
  for (uint32_t i = 0; i < function->locals.count; i++) {
    const Parts *parts = parts_of(pass, function->locals.items[i]->node);
    has_candidates |= parts && !parts->members && !parts->is_needed_whole;
  }
  if (!has_candidates) {
    return false;
  }
  EACH_NODE(node, function) { survey_node(pass, node); }
  if (!declare_members(pass)) {
    return false;
  }
  EACH_NODE(node, function) {
    Builder builder = builder_before(pass->module, function, node);
    const Parts *parts = node->count ? parts_of(pass, node->operands[0]) : NULL;
    if (parts && parts->members) {
      split_use(&builder, node, parts->members);
    } else if (node->kind == NODE_EXTRACT &&
               node->operands[0]->kind == NODE_CONSTRUCT &&
               node->operands[0]->type->structure) {
      replace_node(node, node->operands[0]->operands[node->operands[1]->bits]);
    }
  }
  return true;
}

bool split_structs(Module *module) {
  Splitter pass = {.module = module};
  bool has_changed = false;
  EACH_FUNCTION(function, module) {
    pass.function = function;
    for (uint32_t depth = 0; depth < DEEPEST && split_function(&pass);
         depth++) {
      has_changed = true;
    }
  }
  return has_changed;
}
