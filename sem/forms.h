// What a tree may hold that finished WGSL cannot. The pass table says which
// pass removes each form, and the verifier holds every pass to that.
#ifndef SEM_FORMS_H
#define SEM_FORMS_H

#include <stdint.h>

enum {
#define FORM(id, name) FORM_NUMBER_##id,
#include "sem/forms.def"
#undef FORM
  FORM_COUNT
};

// A set of forms is a uint32_t of these bits.
enum {
#define FORM(id, name) FORM_##id = 1 << FORM_NUMBER_##id,
#include "sem/forms.def"
#undef FORM
};

extern const char *const form_names[FORM_COUNT];

#endif
