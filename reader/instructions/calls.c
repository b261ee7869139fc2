// Functions and calls. A function is read once for each shape of its arguments.
//
// WGSL takes pointers only to whole local variables that do not alias. So a
// pointer is passed as its variable and its indices: the callee names a
// module-scope variable directly, gets one parameter for each distinct local,
// and rebuilds the access chain. Every reference then has a known root.
#include "ast/images.h"
#include "reader/instructions/instructions.h"

// The parts of an instance's key.
enum {
  ROOT_VALUE,
  ROOT_GLOBAL,
  ROOT_LOCAL,
  ROOT_ALIAS,
  ROOT_HANDLE,
  ROOT_FACTS
};

// Planning a call goes over the arguments twice if the instance is new: first
// for its key, then, with `callee` set, to declare its parameters.
typedef struct Plan {
  Reader *reader;
  Function *callee;
  LIST(uintptr_t) key;
  LIST(Node *) arguments;
} Plan;

// Returns the parameter that receives the argument, when there is a callee.
static Variable *pass(Plan *plan, Node *node, Space space, const char *name) {
  PUSH(plan->reader->context, plan->arguments, node);
  if (!plan->callee) {
    return NULL;
  }
  Variable *parameter = new_parameter(plan->reader->module, plan->callee, space,
                                      node->type, NULL);
  name_variable(parameter, name);
  return parameter;
}

static void add_key(Plan *plan, uintptr_t kind, uintptr_t detail) {
  PUSH(plan->reader->context, plan->key, kind);
  PUSH(plan->reader->context, plan->key, detail);
}

static Node *plan_root(Plan *plan, Node *root, const char *name) {
  if (root->variable->space != SPACE_FUNCTION) {
    add_key(plan, ROOT_GLOBAL, (uintptr_t)root);
    return root;
  }
  for (uint32_t i = 0; i < plan->arguments.count; i++) {
    if (plan->arguments.items[i] == root) {
      add_key(plan, ROOT_ALIAS, i);
      return plan->callee ? plan->callee->parameters.items[i]->node : NULL;
    }
  }
  add_key(plan, ROOT_LOCAL, (uintptr_t)root->type);
  const Variable *parameter = pass(plan, root, SPACE_FUNCTION, name);
  return parameter ? parameter->node : NULL;
}

// A texture and a sampler that one index picks need only one switch.
static Node *plan_index(Plan *plan, Node *index, bool picks_descriptor) {
  for (uint32_t i = 0; picks_descriptor && i < plan->arguments.count; i++) {
    if (plan->arguments.items[i] == index) {
      add_key(plan, ROOT_ALIAS, i);
      return plan->callee ? plan->callee->parameters.items[i]->node : NULL;
    }
  }
  add_key(plan, ROOT_VALUE, (uintptr_t)index->type);
  const Variable *parameter = pass(plan, index, SPACE_VALUE, "index");
  return parameter ? parameter->node : NULL;
}

static void plan_reference(Plan *plan, Node *reference, const char *name,
                           Recipe *recipe, uint32_t depth) {
  if (reference->kind == NODE_TEXEL) {
    fail_invalid(plan->reader, "a pointer to a texel is passed to a function");
  }
  if (reference->kind != NODE_ACCESS) {
    recipe->root = plan_root(plan, reference, name);
    recipe->indices =
        plan->callee ? NEW_ARRAY(plan->reader->context, Node *, depth) : NULL;
    return;
  }
  Node *base = reference->operands[0], *index = reference->operands[1];
  plan_reference(plan, base, name, recipe, depth + 1);
  bool picks_descriptor = base->type->kind == TYPE_DESCRIPTORS;
  if (base->type->structure || (is_constant(index) && picks_descriptor)) {
    add_key(plan, ROOT_VALUE, index->bits);
  } else {
    index = plan_index(plan, index, picks_descriptor);
  }
  if (recipe->indices) {
    recipe->indices[recipe->index_count++] = index;
  }
}

static void plan_handle(Plan *plan, Node *handle, const char *name,
                        Recipe *recipe) {
  const Variable *root = root_of(handle);
  // A switch at the call would need a case for each combination of indices, so
  // the callee picks. naga cannot store to a texture that is a parameter.
  // Only a module-scope handle can become a value or a layer.
  if (handle->type != &type_handle || handle == plan->reader->no_handle ||
      plan->reader->has_handle_values ||
      (root->resource && root->resource->is_layered) ||
      (handle->kind == NODE_ACCESS && !is_constant(handle->operands[1])) ||
      is_texel_buffer(root) ||
      (root->texture && root->texture->texture.access)) {
    plan_reference(plan, handle, name, recipe, 0);
    return;
  }
  add_key(plan, ROOT_HANDLE, (uintptr_t)root->texture);
  add_key(plan, ROOT_FACTS,
          root->is_unfilterable + 2U * root->has_one_level +
              4U * root->filters_linearly);
  Variable *parameter = pass(plan, handle, SPACE_HANDLE, name);
  if (parameter) {
    parameter->texture = root->texture;
    parameter->is_unfilterable = root->is_unfilterable;
    parameter->has_one_level = root->has_one_level;
    parameter->filters_linearly = root->filters_linearly;
    recipe->root = parameter->node;
  }
}

static bool is_passed_as_value(const Reader *reader, const Id *given) {
  return root_of(given->node)->is_anywhere ||
         root_of(sampler_half(reader, given))->is_anywhere ||
         is_device_pointer(given->type->declaration);
}

static void plan_argument(Plan *plan, Instruction call, uint32_t at,
                          Instruction parameter, Recipe *recipes) {
  Reader *reader = plan->reader;
  SourceType *type = result_type(reader, parameter);
  const char *name =
      plan->callee ? name_of(reader, id_of(reader, word(reader, parameter, 2)))
                   : NULL;
  const Id *given = use_id(reader, word(reader, call, at));
  if (type->opcode != given->type->opcode) {
    fail_invalid(reader, "an argument does not match its parameter");
  }
  if (is_pointer_or_handle(type) && !is_passed_as_value(reader, given)) {
    plan_handle(plan, given->node, name, &recipes[0]);
    if (given->holds == HOLDS_SAMPLED_IMAGE) {
      add_key(plan, ROOT_ALIAS, UINTPTR_MAX);
      plan_handle(plan, sampler_half(reader, given), name, &recipes[1]);
    }
    return;
  }
  Node *value = operand(reader, call, at);
  expect_type(&reader->builder, value, value_type(reader, type));
  add_key(plan, ROOT_ALIAS, UINTPTR_MAX - 1);
  const Variable *variable = pass(plan, value, SPACE_VALUE, name);
  recipes[0].root = variable ? variable->node : NULL;
  recipes[0].is_value = true;
}

// Steps `offset` to a function's next parameter. Has a count of 0 past the
// last.
static Instruction next_parameter(const Reader *reader,
                                  const SourceFunction *source,
                                  uint32_t *offset) {
  while (*offset < source->entry->first) {
    Instruction instruction = instruction_at(reader, *offset);
    *offset += instruction.count;
    if (instruction.opcode == SpvOpFunctionParameter) {
      return instruction;
    }
  }
  return (Instruction){0};
}

static void plan_call(Plan *plan, Instruction call,
                      const SourceFunction *source, Recipe *recipes) {
  uint32_t at = 4, offset = source->start;
  plan->key.count = plan->arguments.count = 0;
  add_key(plan, KEY_INSTANCE, source->start);
  for (Instruction parameter;
       (parameter = next_parameter(plan->reader, source, &offset)).count;
       at++) {
    Recipe unused[2] = {0};
    plan_argument(plan, call, at, parameter,
                  recipes ? recipes + (size_t)(at - 4) * 2 : unused);
  }
  if (at != call.count) {
    fail_invalid(plan->reader, "a call has too many arguments");
  }
}

static Instance *new_instance(Reader *reader, uint32_t id) {
  SourceFunction *source = function_of(reader, id);
  Instruction header = instruction_at(reader, source->start);
  reader->shared->cloned_words +=
      source->is_instantiated ? source->end - source->start : 0;
  if (reader->shared->cloned_words > LIMIT_CLONED_WORDS) {
    fail(reader->context, FAIL_LIMIT,
         "copying functions for their pointer and handle arguments takes more "
         "than %d words",
         LIMIT_CLONED_WORDS);
  }
  source->is_instantiated = true;
  const char *name = name_of(reader, id_of(reader, id));
  Instance *instance = NEW(reader->context, Instance);
  instance->source = source;
  instance->function = new_function(
      reader->module, value_type(reader, result_type(reader, header)),
      function_hint(reader, name));
  instance->function->source_name = name;
  instance->function->word = reader->first_word + source->start;
  if (instance->function->result->kind != TYPE_VOID &&
      !instance->function->result->is_constructible) {
    fail_invalid(reader, "a function returns a type that has no values");
  }
  PUSH(reader->context, reader->instances, instance);
  PUSH(reader->context, reader->module->functions, instance->function);
  return instance;
}

// Never shared, since WGSL cannot call an entry point.
Function *instantiate_entry(Reader *reader, uint32_t id) {
  const Instance *instance = new_instance(reader, id);
  uint32_t offset = instance->source->start;
  if (instance->function->result->kind != TYPE_VOID ||
      next_parameter(reader, instance->source, &offset).count) {
    fail_invalid(reader, "an entry point has parameters or a result");
  }
  return instance->function;
}

void read_call(Reader *reader, Instruction instruction) {
  const SourceFunction *source =
      function_of(reader, word(reader, instruction, 3));
  if (instruction.count - 4 > LIMIT_WGSL_PARAMETERS) {
    fail(reader->context, FAIL_LIMIT, "a call has more than %d arguments",
         LIMIT_WGSL_PARAMETERS);
  }
  uintptr_t key[32];
  Node *arguments[16];
  Plan plan = {.reader = reader,
               .key = {key, 0, COUNT_OF(key)},
               .arguments = {arguments, 0, COUNT_OF(arguments)}};
  plan_call(&plan, instruction, source, NULL);
  void **slot = table_slot(reader->context, &reader->table, plan.key.items,
                           plan.key.count * sizeof *key);
  if (!*slot) {
    Instance *instance = new_instance(reader, instruction.words[3]);
    instance->recipes =
        NEW_ARRAY(reader->context, Recipe, (size_t)(instruction.count - 4) * 2);
    *slot = plan.callee = instance->function;
    plan_call(&plan, instruction, source, instance->recipes);
  }
  define_value(reader, instruction,
               build_call(&reader->builder, *slot, plan.arguments.count,
                          plan.arguments.items));
}

static Node *follow_recipe(Reader *reader, const Recipe *recipe) {
  Node *node = recipe->root;
  for (uint32_t i = 0; i < recipe->index_count; i++) {
    node = build_access(&reader->builder, node, recipe->indices[i]);
  }
  return node;
}

void read_parameters(Reader *reader, const Instance *instance) {
  const Recipe *recipes = instance->recipes;
  uint32_t offset = instance->source->start;
  for (Instruction parameter;
       (parameter = next_parameter(reader, instance->source, &offset)).count;
       recipes += 2) {
    blame(reader, parameter);
    if (recipes[0].is_value &&
        is_pointer_or_handle(result_type(reader, parameter))) {
      define_pointer(reader, parameter, recipes[0].root);
      continue;
    }
    Id *id = define(reader, parameter, follow_recipe(reader, &recipes[0]));
    if (recipes[1].root) {
      set_sampler(reader, id, follow_recipe(reader, &recipes[1]));
    }
  }
}
