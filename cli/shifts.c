#include "cli/shifts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
  MAX_NUMBER = 1 << 30,
  B_KINDS = 1 << KIND_CONSTANT_BUFFER,
  T_KINDS = 1 << KIND_TEXTURE | 1 << KIND_TEXEL_BUFFER | 1 << KIND_READ_BUFFER,
  U_KINDS = 1 << KIND_WRITE_BUFFER | 1 << KIND_WRITE_IMAGE,
  S_KINDS = 1 << KIND_SAMPLER,
};

const spirv2wgsl_option_info cli_shift_options[SHIFT_OPTION_COUNT] = {
    {"-fvk-b-shift", "N SPACE",
     "add N to the b registers of a space, or of all", NULL},
    {"-fvk-t-shift", "N SPACE",
     "add N to the t registers of a space, or of all", NULL},
    {"-fvk-s-shift", "N SPACE",
     "add N to the s registers of a space, or of all", NULL},
    {"-fvk-u-shift", "N SPACE",
     "add N to the u registers of a space, or of all", NULL},
    {"-fubo-binding-base", "N", "add N to b registers", NULL},
    {"-fcbuffer-binding-base", "N", "add N to b registers", NULL},
    {"-ftexture-binding-base", "N", "add N to t registers", NULL},
    {"-fsampler-binding-base", "N", "add N to s registers", NULL},
    {"-fuav-binding-base", "N", "add N to u registers", NULL},
    {"-fimage-binding-base", "N",
     "add N to writable textures and typed buffers", NULL},
    {"-fssbo-binding-base", "N", "add N to structured and byte-address buffers",
     NULL},
};

static const struct {
  const char *options;
  uint32_t kinds;
} shifted_kinds[] = {
    {"-fvk-b-shift -fubo-binding-base -fcbuffer-binding-base", B_KINDS},
    {"-fvk-t-shift -ftexture-binding-base", T_KINDS},
    {"-fvk-u-shift -fuav-binding-base", U_KINDS},
    {"-fvk-s-shift -fsampler-binding-base", S_KINDS},
    {"-fimage-binding-base", 1 << KIND_WRITE_IMAGE},
    {"-fssbo-binding-base", 1 << KIND_READ_BUFFER | 1 << KIND_WRITE_BUFFER},
};

char cli_register_letter(VariableKind kind) {
  int bit = 1 << kind;
  return (char)(bit & B_KINDS   ? 'b'
                : bit & T_KINDS ? 't'
                : bit & U_KINDS ? 'u'
                                : 's');
}

static bool is_from_dxc(const char *option) {
  return cli_starts_with(option, "-fvk-");
}

bool cli_shift_takes_more(const char *option, const char *first) {
  return !strchr(first, ' ') &&
         (is_from_dxc(option) || cli_stage_named(first, strlen(first)));
}

static bool parse_number(const char *text, size_t length, uint32_t *number) {
  char *end;
  unsigned long value = strtoul(text, &end, 10);
  *number = (uint32_t)value;
  return isdigit((unsigned char)*text) && end == text + length &&
         value <= MAX_NUMBER;
}

const char *cli_add_shift(Shifts *shifts, const char *option,
                          const char *value) {
  Shift shift = {.space = ALL_SPACES, .is_base = !is_from_dxc(option)};
  for (size_t i = 0; i < COUNT_OF(shifted_kinds); i++) {
    if (cli_list_has(shifted_kinds[i].options, option)) {
      shift.kinds = shifted_kinds[i].kinds;
    }
  }
  size_t length = strcspn(value, " ");
  const char *last = value[length] ? value + length + 1 : value;
  if (shift.is_base) {
    shift.stage = cli_stage_named(value, length);
    if ((last != value && !shift.stage) ||
        !parse_number(last, strlen(last), &shift.amount)) {
      return "expected a number, or a stage and a number";
    }
  } else if (last == value || !parse_number(value, length, &shift.amount) ||
             (strcmp(last, "all") != 0 &&
              !parse_number(last, strlen(last), &shift.space))) {
    return "expected a number, and then a register space's number or 'all'";
  }
  shifts->items = cli_grow(shifts->items, shifts->count, sizeof shift);
  shifts->items[shifts->count++] = shift;
  return NULL;
}

static int narrowness(const Shift *shift) {
  bool is_whole_class = shift->kinds == T_KINDS || shift->kinds == U_KINDS;
  return 2 * (shift->space != ALL_SPACES || shift->stage) + !is_whole_class;
}

const Shift *cli_find_shift(const Shifts *shifts, const Variable *resource,
                            Stage stage) {
  const Shift *best = NULL;
  for (size_t i = 0; i < shifts->count; i++) {
    const Shift *shift = &shifts->items[i];
    if (shift->kinds >> resource->kind & 1 &&
        (shift->space == ALL_SPACES || shift->space == resource->set) &&
        (!shift->stage || shift->stage == stage) &&
        (!best || narrowness(shift) >= narrowness(best))) {
      best = shift;
    }
  }
  return best;
}
