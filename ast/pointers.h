// Pointers as values, and references through them.
//
// A pointer has two words. The low one is an offset in bytes. The high one of a
// device address is its heap's number plus 1, and of any other pointer is what
// lower_pointers gives its root. An image or sampler that is a value is a
// pointer too; a sampled image has its sampler's root in the low word.
//
// The root of a NODE_DEREFERENCE is at first a variable that `is_anywhere`.
// lower_pointers puts each real root there, and lower_layout makes that words.
#ifndef AST_POINTERS_H
#define AST_POINTERS_H

#include "ast/builder.h"

// The high word of a pointer that is no device address, from its lowest bit:
// the number of its memory; which of the variables that share that memory is
// its root; and its element, if the root is an array of descriptors.
enum {
  POINTER_ALIAS_SHIFT = 10,
  POINTER_ELEMENT_SHIFT = 16,
  POINTER_ALIAS_MASK = (1 << POINTER_ELEMENT_SHIFT) - (1 << POINTER_ALIAS_SHIFT)
};

static inline const Type *type_pointer(void) {
  return type_vector(TYPE_U32, 2);
}

static inline bool is_heap(const Variable *variable) {
  return variable->resource && variable->resource->role == ROLE_ADDRESS_HEAP;
}

// What the `op` of a NODE_DEREFERENCE says of its pointer.
enum {
  POINTER_AT_WORD = 1, // the offset is a multiple of 4
  POINTER_UNTYPED = 2  // the type says nothing of where in its root it points
};

Node *build_dereference(Builder *builder, Node *root, Node *pointer,
                        Layout *layout, uint32_t facts);
// Of type_pointer, or u64 for a device address.
Node *build_address(Builder *builder, Node *reference);

// A resource that Vulkan has in no set.
Resource *new_setless_resource(Module *module, Role role, const char *name);

#endif
