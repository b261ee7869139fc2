// The fourth layer: module-scope variables, and how images are used.
#ifndef READER_VARIABLES_VARIABLES_H
#define READER_VARIABLES_VARIABLES_H

#include "reader/types/types.h"

// A block whose members are variables of their own. Its own is never used.
typedef struct Split {
  SourceType *type;
  Variable **members;
  Varying *varyings;
  uint32_t *builtins;
} Split;

// variables.c
// Defines a module-scope variable's id, the first time.
Id *read_variable(Reader *reader, uint32_t id);
// What references through pointers of a storage class start from.
Node *root_of_pointers(Reader *reader, uint32_t storage);
// NULL for an untyped buffer that declares none.
SourceType *pointee_of(Reader *reader, Instruction variable);

// varyings.c
Variable *read_varying(Reader *reader, uint32_t id, Space space,
                       SourceType *type);
Variable *new_split(Reader *reader, Space space, SourceType *type);
Node *split_member(Reader *reader, Node *reference, uint32_t index);

// NULL for any other reference.
HOT_INLINE Split *split_of(Reader *reader, const Node *reference) {
  return reference->kind == NODE_VARIABLE &&
                 !spaces[reference->variable->space].is_own
             ? AT(reader->context, reader->splits, reference->variable)
             : NULL;
}

// resources.c
Variable *read_resource(Reader *reader, Instruction instruction,
                        SourceType *type, const char *name);

// The same as root_of_pointers, for an image or a sampler.
Node *root_of_handles(Reader *reader, const SourceType *type);

// handle_usage.c
void scan_handle_usage(Reader *reader, uint32_t function);
// Finds the variable or parameter that an image comes from.
void trace_handle(Reader *reader, Instruction instruction);
void share_handle_usage(Reader *reader);
uint32_t handle_usage(Reader *reader, uint32_t variable);
bool source_slot(Reader *reader, uint32_t variable, Slot *slot);

#endif
