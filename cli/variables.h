// Lists the resources and varyings of a SPIR-V binary, for the steps that give
// those of HLSL their bindings and locations.
#ifndef CLI_VARIABLES_H
#define CLI_VARIABLES_H

#include "cli/words.h"

typedef enum {
  KIND_OTHER,
  KIND_INPUT, // these two only with a location
  KIND_OUTPUT,
  KIND_CONSTANT_BUFFER, // the first resource
  KIND_SAMPLER,
  KIND_TEXTURE,
  KIND_TEXEL_BUFFER,
  KIND_READ_BUFFER,
  KIND_WRITE_BUFFER,
  KIND_WRITE_IMAGE,
} VariableKind;

typedef struct {
  uint32_t id;
  VariableKind kind;
  const char *name; // a block's if it has none of its own; never NULL
  const char *semantic;
  uint32_t set, slot; // the slot is a binding or a location
  size_t slot_word;   // where the binary holds it
  uint32_t location_count;
  SpvImageFormat format;
  uint64_t type_hash; // covers members' names and offsets
} Variable;

typedef struct {
  Words module; // holds the strings
  Variable *items;
  size_t count;
} Variables;

// Takes any bytes, and lists what it can make out.
Variables cli_read_variables(const Text *binary);
void cli_free_variables(Variables *variables);

// Returns NULL if there is none.
const Variable *cli_find_variable(const Variables *variables, uint32_t id);

// For the binary that `variable` was read from, in this machine's byte order.
void cli_set_slot(Text *binary, const Variable *variable, uint32_t slot);

#endif
