// Each entry point stores its parameters to its inputs, and builds its result
// from its outputs at each return. Variables that only entry points use become
// their locals, which `simplify` then mostly removes; the others become
// private.
#include "lower/interface.h"

Variable *declare_port(Module *module, Port *port) {
  if (!port->declared) {
    const char *hint = port->hint ? port->hint
                                  : arena_numbered(module->context, "location_",
                                                   port->varying.location);
    Variable *declared = port->declared =
        new_variable(module, SPACE_VALUE, port->type, hint);
    declared->is_parameter = true;
    declared->varying = &port->varying;
    declared->source_name = port->source && port->source->hint == hint
                                ? port->source->source_name
                                : NULL;
  }
  return port->declared;
}

Node *system_parameter(Lowering *lowering, SystemValue system) {
  return declare_port(lowering->module,
                      system_port(lowering->module,
                                  &lowering->interface->inputs, system))
      ->node;
}

// WGSL's integer builtins are unsigned, and its sample mask is not an array.
static Node *fit_builtin(Builder *builder, Node *value, const Type *type) {
  if (value->type->kind == TYPE_ARRAY && type->kind != TYPE_ARRAY) {
    value = build_extract_at(builder, value, 0);
  } else if (type->kind == TYPE_ARRAY && value->type->kind != TYPE_ARRAY) {
    return build_insert_at(builder, constant_zero(builder->module, type), 0,
                           fit_builtin(builder, value, type->element));
  }
  value = is_integer(type) && is_integer(value->type)
              ? build_convert(builder, type->scalar, value)
              : value;
  expect_type(builder, value, type);
  return value;
}

static Node *gather_input(Lowering *lowering, const Type *type,
                          uint32_t component, uint32_t *location) {
  Builder *builder = &lowering->builder;
  if (is_scalar_or_vector(type)) {
    Port *port = port_at(&lowering->interface->inputs, (*location)++);
    Node *parameter = port->pieces[0].port
                          ? unpack_input(lowering, port)
                          : declare_port(lowering->module, port)->node;
    return build_convert(
        builder, type->scalar,
        build_slice(builder, parameter, component, type->count));
  }
  if (is_empty_struct(type)) {
    return constant_zero(lowering->module, type);
  }
  Node **children = NEW_ARRAY(lowering->module->context, Node *, type->count);
  for (uint32_t i = 0; i < type->count; i++) {
    children[i] =
        gather_input(lowering, type_child(type, i), component, location);
  }
  return build_construct(builder, type, type->count, children);
}

static bool is_shared(Lowering *lowering, const Variable *variable) {
  return AT(lowering->module->context, lowering->is_shared, variable);
}

// Where this entry point keeps a module-scope variable.
static Node *home_of(const Variable *variable) {
  return variable->node->replacement ? variable->node->replacement
                                     : variable->node;
}

static Variable *localize(Lowering *lowering, Variable *variable) {
  lowering->module->context->word = variable->word;
  if (is_shared(lowering, variable) || variable->node->replacement) {
    return NULL;
  }
  Function *function = lowering->entry->function;
  if (variable->space == SPACE_PRIVATE &&
      lowering->module->entries.count == 1) {
    make_local(lowering->module, function, variable);
    variable->source_name = NULL;
    return variable;
  }
  const char *hint = variable->hint;
  if (!hint && variable->space != SPACE_PRIVATE && variable->varying->system) {
    hint = system_values[variable->varying->system].name;
  }
  Variable *local = new_local(lowering->module, function, variable->type, hint);
  local->is_temporary =
      variable->is_temporary || variable->space == SPACE_OUTPUT;
  variable->node->replacement = local->node;
  return local;
}

static void lower_inputs(Lowering *lowering) {
  Ports *inputs = &lowering->interface->inputs;
  for (uint32_t i = 0; i < inputs->variables.count; i++) {
    Variable *input = inputs->variables.items[i],
             *local = localize(lowering, input);
    uint32_t location = input->varying->location;
    Node *value =
        input->varying->system
            ? fit_builtin(&lowering->builder,
                          system_value(lowering, input->varying->system),
                          input->type)
            : gather_input(lowering, input->type, input->varying->component,
                           &location);
    if (local) {
      local->is_temporary |=
          value->kind == NODE_NAME || value->kind == NODE_CONSTANT;
    } else if (value->kind == NODE_NAME &&
               value->variable->hint == input->hint && input->hint) {
      value->variable->hint =
          arena_join(lowering->module->context, input->hint, "_in");
    }
    build_store(&lowering->builder, home_of(input), value);
  }
  Port *sorted[LIMIT_LOCATIONS + SYSTEM_COUNT + 1];
  for (uint32_t i = 0, count = sorted_ports(inputs, false, sorted); i < count;
       i++) {
    PUSH(lowering->module->context, lowering->entry->function->parameters,
         declare_port(lowering->module, sorted[i]));
    PUSH(lowering->module->context, lowering->entry->parameters,
         declare_port(lowering->module, inputs->all.items[i]));
  }
}

// Whether the port's member of the result can simply be the variable.
static bool is_direct(Lowering *lowering, const Port *port) {
  const Variable *source = port->source;
  return lowering->result && source && !is_shared(lowering, source) &&
         source->type == port->type;
}

static void declare_result(Lowering *lowering) {
  Module *module = lowering->module;
  Function *function = lowering->entry->function;
  Ports *outputs = &lowering->interface->outputs;
  Port *sorted[LIMIT_LOCATIONS + SYSTEM_COUNT + 1];
  uint32_t count =
      sorted_ports(outputs, lowering->entry->stage == STAGE_VERTEX, sorted);
  Member *members = NEW_ARRAY(module->context, Member, count);
  for (uint32_t i = 0; i < count; i++) {
    Variable *declared = declare_port(module, sorted[i]);
    declared->member = i;
    members[i] = (Member){.source_name = declared->hint,
                          .type = declared->type,
                          .varying = declared->varying};
    PUSH(module->context, lowering->entry->results,
         declare_port(module, outputs->all.items[i]));
  }
  if (count == 1) {
    function->result = members[0].type;
    function->result_varying = members[0].varying;
  } else if (count) {
    function->result = type_unique_struct(&module->types,
                                          lowering->entry->stage == STAGE_VERTEX
                                              ? "VertexOutput"
                                              : "FragmentOutput",
                                          members, count);
    function->result->structure->is_generated = true;
    lowering->result =
        new_local(module, function, function->result, "out")->node;
  }
  for (uint32_t i = 0; i < count; i++) {
    if (is_direct(lowering, sorted[i])) {
      sorted[i]->source->node->replacement =
          build_access_at(&lowering->builder, lowering->result, i);
    }
  }
}

static void scatter_output(Builder *builder, Ports *outputs, Node *value,
                           uint32_t component, uint32_t *location) {
  if (!is_scalar_or_vector(value->type)) {
    for (uint32_t i = 0;
         i < value->type->count && !is_empty_struct(value->type); i++) {
      scatter_output(builder, outputs, build_extract_at(builder, value, i),
                     component, location);
    }
    return;
  }
  Port *port = port_at(outputs, (*location)++);
  value = build_convert(builder, port->type->scalar, value);
  for (uint32_t i = 0; i < value->type->count; i++) {
    port->lanes[component + i] = (Lane){value, i};
  }
}

static Node *port_value(Lowering *lowering, Builder *builder, Port *port) {
  if (port->pieces[0].port) {
    Port *position = lowering->interface->outputs.systems[SYSTEM_POSITION];
    return pack_output(builder, port,
                       port->is_scaled ? port_value(lowering, builder, position)
                                       : NULL);
  }
  if (!port->source) {
    return constant_zero(lowering->module, port->type);
  }
  if (port->varying.system) {
    return fit_builtin(builder, build_load(builder, home_of(port->source)),
                       port->type);
  }
  for (uint32_t i = 0; i < port->type->count; i++) {
    if (!(port->occupied >> i & 1)) {
      bool is_alpha = i == 3 && lowering->entry->stage == STAGE_FRAGMENT;
      port->lanes[i] =
          (Lane){constant_number(lowering->module,
                                 type_scalar(port->type->scalar), is_alpha),
                 0};
    }
  }
  return build_lanes(builder, port->type->count, port->lanes);
}

static void build_epilogue(Lowering *lowering, Builder builder) {
  Ports *outputs = &lowering->interface->outputs;
  for (uint32_t i = 0; i < outputs->variables.count; i++) {
    const Variable *output = outputs->variables.items[i];
    uint32_t location = first_location(output);
    if (!output->varying->system && home_of(output)->kind == NODE_VARIABLE) {
      scatter_output(&builder, outputs, build_load(&builder, home_of(output)),
                     output->varying->component, &location);
    }
  }
  Node *value = NULL;
  for (uint32_t i = 0; i < outputs->all.count; i++) {
    Port *port = outputs->all.items[i];
    bool flips = lowering->module->options->flip_y &&
                 port->varying.system == SYSTEM_POSITION;
    if (is_direct(lowering, port)) {
      Node *y =
          flips ? build_access_at(&builder, home_of(port->source), 1) : NULL;
      if (y) {
        build_store(&builder, y,
                    build_unary(&builder, OP_NEGATE, build_load(&builder, y)));
      }
      continue;
    }
    value = port_value(lowering, &builder, port);
    if (flips) {
      value =
          build_insert_at(&builder, value, 1,
                          build_unary(&builder, OP_NEGATE,
                                      build_extract_at(&builder, value, 1)));
    }
    if (lowering->result) {
      build_store(
          &builder,
          build_access_at(&builder, lowering->result, port->declared->member),
          value);
    }
  }
  build_return(&builder, lowering->result
                             ? build_load(&builder, lowering->result)
                             : value);
}

static void lower_entry(Lowering *lowering) {
  Module *module = lowering->module;
  Function *function = lowering->entry->function;
  const VariableList *globals = &lowering->entry->globals,
                     *outputs = &lowering->interface->outputs.variables;
  const Node *last = function->body->last;
  lowering->builder = builder_at_start(module, function);
  lowering->result = NULL;
  function->effects |= EFFECT_READS | EFFECT_WRITES;
  module->effects |= function->effects;
  lower_inputs(lowering);
  declare_result(lowering);
  for (uint32_t i = 0; i < outputs->count; i++) {
    localize(lowering, outputs->items[i]);
  }
  for (uint32_t i = 0; i < globals->count; i++) {
    Variable *global = globals->items[i];
    if (global->space == SPACE_PRIVATE &&
        (global->is_written || !global->initializer) &&
        localize(lowering, global) && global->initializer) {
      build_store(&lowering->builder, home_of(global), global->initializer);
    }
  }
  bool has_result = function->result->kind != TYPE_VOID;
  EACH_NODE(node, function) {
    if (node->kind == NODE_RETURN && has_result) {
      build_epilogue(lowering, builder_before(module, function, node));
      unlink_node(node);
    }
  }
  if (has_result && !block_terminates(function->body)) {
    module->context->word = last ? last->word : function->word;
    build_epilogue(lowering, builder_in(&lowering->builder, function->body));
  }
  const VariableList *lists[] = {&lowering->interface->inputs.variables,
                                 outputs, globals};
  for (uint32_t i = 0; i < COUNT_OF(lists); i++) {
    for (uint32_t j = 0; j < lists[i]->count; j++) {
      lists[i]->items[j]->node->replacement = NULL;
    }
  }
}

static void link_stages(Module *module, Interface *interfaces) {
  Interface *stages[3] = {0};
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    module->context->word = entry->function->word;
    if (stages[entry->stage]) {
      fail(module->context, FAIL_NEEDS_OPTION,
           "a pipeline has one %s stage, and the linked inputs have more; pick "
           "one with --entry-point",
           stage_names[entry->stage]);
    }
    stages[entry->stage] = &interfaces[i];
  }
  if (stages[STAGE_COMPUTE] && module->entries.count > 1) {
    fail(module->context, FAIL_INVALID,
         "a compute stage and a %s stage cannot be in one pipeline",
         stages[STAGE_VERTEX] ? "vertex" : "fragment");
  }
  if (stages[STAGE_VERTEX] && stages[STAGE_FRAGMENT]) {
    reconcile_stages(module, stages[STAGE_VERTEX], stages[STAGE_FRAGMENT]);
  }
  if (stages[STAGE_VERTEX] && module->target->level != TARGET_ANY) {
    fit_varyings(module, stages[STAGE_VERTEX], stages[STAGE_FRAGMENT]);
  }
}

bool lower_interface(Module *module) {
  Lowering lowering = {.module = module};
  EACH_FUNCTION(function, module) {
    for (uint32_t i = 0; !function->entry && i < function->globals.count; i++) {
      AT(module->context, lowering.is_shared, function->globals.items[i]) =
          true;
    }
  }
  Interface *interfaces = plan_interfaces(module);
  if (module->is_linked) {
    link_stages(module, interfaces);
  }
  for (uint32_t i = 0; i < module->entries.count; i++) {
    lowering.entry = module->entries.items[i];
    lowering.interface = &interfaces[i];
    lower_entry(&lowering);
  }
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const VariableList *globals = &module->entries.items[i]->globals;
    for (uint32_t j = 0; j < globals->count; j++) {
      Variable *global = globals->items[j];
      if (global->space == SPACE_INPUT || global->space == SPACE_OUTPUT) {
        global->hint = global->hint || !global->varying->system
                           ? global->hint
                           : system_values[global->varying->system].name;
        global->space = SPACE_PRIVATE;
      }
    }
  }
  return true;
}
