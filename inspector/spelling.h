// How WGSL and WebGPU spell types and enumerants.
#ifndef INSPECTOR_SPELLING_H
#define INSPECTOR_SPELLING_H

#include "ast/module.h"
#include "util/text.h"

extern const char *const interpolation_names[3], *const sampling_names[4];

void spell_type(Text *text, const Type *type);

// What stands in the angle brackets after `var`.
const char *space_name(const Variable *variable);

// A lone result has no name in WGSL, and goes by its source's.
const char *port_name(const Module *module, const EntryPoint *entry,
                      const Variable *port);

// The length of an array that an override may size, at its default.
uint32_t default_length(const Type *array);

#endif
