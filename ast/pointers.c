#include "ast/pointers.h"

Node *build_dereference(Builder *builder, Node *root, Node *pointer,
                        Layout *layout, uint32_t facts) {
  Node *node =
      build_node(builder, NODE_DEREFERENCE,
                 layout ? layout->type : &type_handle, NODES(root, pointer));
  node->layout = layout;
  node->op = (uint8_t)facts;
  builder->module->forms |= root_of(root)->is_anywhere ? FORM_POINTERS : 0;
  return node;
}

Node *build_address(Builder *builder, Node *reference) {
  if (reference->kind == NODE_DEREFERENCE) {
    return reference->operands[1];
  }
  return build_node(builder, NODE_ADDRESS,
                    is_heap(root_of(reference)) ? type_scalar(TYPE_U64)
                                                : type_pointer(),
                    NODES(reference));
}

Resource *new_setless_resource(Module *module, Role role, const char *name) {
  Resource *resource = NEW(module->context, Resource);
  // The role keeps them from seeming to be on one binding.
  *resource = (Resource){.source = {NO_INDEX, role},
                         .element = NO_INDEX,
                         .role = (uint8_t)role,
                         .name = name};
  return resource;
}
