#include "sem/forms.h"

const char *const form_names[FORM_COUNT] = {
#define FORM(id, name) name,
#include "sem/forms.def"
#undef FORM
};
