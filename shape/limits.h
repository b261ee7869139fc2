// What the files of the `needs` pass share.
#ifndef SHAPE_LIMITS_H
#define SHAPE_LIMITS_H

#include "ast/program.h"

// Fills the program's `needs`.
void measure_program(Program *program);

#endif
