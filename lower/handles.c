// Splits each handle into the textures and samplers that its uses need. Callees
// go first, so a call knows which of them to pass for each handle argument.
#include "lower/lower.h"

// In the order in which a function takes them.
static const Role view_roles[] = {ROLE_TEXTURE, ROLE_FLOAT_VIEW, ROLE_SAMPLER,
                                  ROLE_NON_FILTERING, ROLE_COMPARISON};

typedef struct Handles {
  Module *module;
  Table slots; // variables on one slot share their views
  SIDE_ARRAY(Variable, Variable **) views; // of a handle, by role; or NULL
  NodeList loads;
} Handles;

static const char *view_hint(Module *module, const Variable *handle,
                             Role role) {
  if (!handle->hint) {
    return !is_sampler_role(role) ? "texture" : "texture_sampler";
  }
  if (role == ROLE_FLOAT_VIEW) {
    return arena_join(module->context, handle->hint, "_float");
  }
  return is_sampler_role(role) && handle->texture
             ? arena_join(module->context, handle->hint, "_sampler")
             : handle->hint;
}

static Variable *new_view(Handles *handles, const Variable *handle, Role role,
                          const Type *type) {
  void *unshared = NULL, **slot = &unshared;
  const Resource *resource = handle->resource;
  if (resource) {
    const uintptr_t key[] = {resource->source.group,
                             resource->source.binding,
                             resource->element,
                             role,
                             (uintptr_t)type,
                             is_sampler_role(role) && resource->shares_slot,
                             (uintptr_t)resource->separated_by};
    slot =
        table_slot(handles->module->context, &handles->slots, key, sizeof key);
  }
  if (!*slot) {
    Variable *view = *slot = copy_variable(handles->module, handle, type);
    view->hint = view_hint(handles->module, handle, role);
    view->source_name =
        role == ROLE_TEXTURE || !handle->texture ? handle->source_name : NULL;
    if (resource && role != ROLE_TEXTURE) {
      view->resource->role = (uint8_t)role;
    }
  }
  return *slot;
}

static Node *view_of(Handles *handles, Variable *handle, Role role,
                     const Type *type) {
  Context *context = handles->module->context;
  Variable ***all = &AT(context, handles->views, handle);
  *all = *all ? *all : NEW_ARRAY(context, Variable *, ROLE_COUNT);
  Variable **view = *all + role;
  *view = *view ? *view : new_view(handles, handle, role, type);
  return (*view)->node;
}

static bool takes_handles(const Function *function) {
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    if (function->parameters.items[i]->type == &type_handle) {
      return true;
    }
  }
  return false;
}

// Lists what replaces a function's parameters, or with `call`, its arguments.
static uint32_t expand(Handles *handles, const Function *function,
                       const Node *call, Node **into) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    const Variable *parameter = function->parameters.items[i];
    Variable *const *views =
        AT(handles->module->context, handles->views, parameter);
    if (count + COUNT_OF(view_roles) > LIMIT_WGSL_PARAMETERS &&
        parameter->type == &type_handle) {
      fail(handles->module->context, FAIL_LIMIT,
           "a function needs more than %d parameters", LIMIT_WGSL_PARAMETERS);
    }
    for (size_t j = 0; views && j < COUNT_OF(view_roles); j++) {
      Role role = view_roles[j];
      if (views[role]) {
        into[count++] = call ? view_of(handles, call->operands[i]->variable,
                                       role, views[role]->type)
                             : views[role]->node;
      }
    }
    if (parameter->type != &type_handle) {
      into[count++] = call ? call->operands[i] : parameter->node;
    }
  }
  return count;
}

static void lower_function(Handles *handles, Function *function,
                           Node **scratch) {
  EACH_NODE(node, function) {
    if (node->kind == NODE_VIEW) {
      replace_node(node, view_of(handles, root_of(node), node->op, node->type));
    } else if (node->kind == NODE_LET && node->type == &type_handle) {
      PUSH(handles->module->context, handles->loads, node);
    } else if (node->kind == NODE_CALL && takes_handles(node->callee)) {
      Builder builder = builder_before(handles->module, function, node);
      replace_node(node,
                   build_call(&builder, node->callee,
                              expand(handles, node->callee, node, scratch),
                              scratch));
    }
  }
}

// `_ = texture;` keeps the binding of a handle that is loaded for nothing.
static void settle_load(Handles *handles, Node *load) {
  Variable *handle = load->operands[0]->variable;
  if (AT(handles->module->context, handles->views, handle)) {
    unlink_node(load);
    return;
  }
  load->type = handle->texture ? handle->texture : &type_sampler;
  load->operands[0] =
      view_of(handles, handle, handle->texture ? ROLE_TEXTURE : ROLE_SAMPLER,
              load->type);
}

bool lower_handles(Module *module) {
  Handles handles = {.module = module};
  Node *scratch[LIMIT_WGSL_PARAMETERS * 2];
  for (uint32_t i = 0; i < module->functions.count; i++) {
    lower_function(&handles, module->functions.items[i], scratch);
  }
  for (uint32_t i = 0; i < handles.loads.count; i++) {
    settle_load(&handles, handles.loads.items[i]);
  }
  for (uint32_t i = 0; i < module->functions.count; i++) {
    Function *function = module->functions.items[i];
    uint32_t count = expand(&handles, function, NULL, scratch);
    function->parameters.count = 0;
    for (uint32_t j = 0; j < count; j++) {
      PUSH(module->context, function->parameters, scratch[j]->variable);
    }
  }
  return true;
}
