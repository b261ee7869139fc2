// Turns SPIR-V binaries into a module. Nothing after this knows SPIR-V.
//
// Reads only what the chosen entry points reach, and checks all that it relies
// on, so no validator has to run first.
//
// Each folder is a layer, and calls only those before it: index, operations,
// types, variables, instructions, flow.
#ifndef READER_READ_H
#define READER_READ_H

#include "ast/module.h"
#include "reader/index/binary.h"

// Reads the module's `binaries`.
bool read_module(Module *module);

#endif
