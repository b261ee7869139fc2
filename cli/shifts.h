// The options of glslc and DXC that add a number to HLSL's registers.
#ifndef CLI_SHIFTS_H
#define CLI_SHIFTS_H

#include "cli/language.h"
#include "cli/variables.h"
#include "spirv2wgsl.h"

#define ALL_SPACES UINT32_MAX

typedef struct {
  uint32_t kinds; // a bit for each VariableKind that it moves
  uint32_t amount, space;
  Stage stage;  // STAGE_UNKNOWN: every stage
  bool is_base; // glslc's are also where automatic bindings start
} Shift;

typedef struct {
  Shift *items;
  size_t count;
} Shifts;

enum { SHIFT_OPTION_COUNT = 11 };
extern const spirv2wgsl_option_info cli_shift_options[SHIFT_OPTION_COUNT];

// The letter of the registers that a kind of resource takes: b, t, u or s.
char cli_register_letter(VariableKind kind);

// Whether the option takes a second word after `first`.
bool cli_shift_takes_more(const char *option, const char *first);

// `value` is "N SPACE" for DXC's options, and "N" or "STAGE N" for glslc's.
// Returns NULL, or what is wrong with it.
const char *cli_add_shift(Shifts *shifts, const char *option,
                          const char *value);

// Returns the narrowest that applies, and of equals the last; or NULL.
const Shift *cli_find_shift(const Shifts *shifts, const Variable *resource,
                            Stage stage);

#endif
