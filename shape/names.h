// Identifiers. A name that is legal and free is kept as it is.
#ifndef SHAPE_NAMES_H
#define SHAPE_NAMES_H

#include "shape/shape.h"

typedef struct Names {
  Context *context;
  const Program *program;
  bool minifies;
  Table table;
  LIST(struct Name *) temporaries; // v1, v2 and so on, which need no table
  uint32_t last_numbered;          // the highest such name that the table has
  LIST(struct Name *) locals;      // in scope, the innermost last
  uint32_t scope;                  // the function or struct being named
  uint32_t next_short, first_local_short, next_temporary;
} Names;

// Names everything at module scope, and the members of structs.
void name_program(Names *names, Program *program);

// A local may shadow what its function does not use, and reuse the name of one
// that has gone out of scope.
void begin_function_names(Names *names, const Function *function);
Identifier name_local(Names *names, const char *hint);
// Ends the scope of the locals after the first `count`.
void release_locals(Names *names, uint32_t count);

// Keywords, reserved words and types; with `predeclared`, also enumerants.
bool is_reserved_word(const char *name, bool predeclared);
// Replaces what an identifier cannot hold. NULL if nothing is left.
const char *make_identifier(Context *context, const char *text);

#endif
