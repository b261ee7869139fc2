// What one pipeline asks of its descriptor sets.
#ifndef API_SURVEY_H
#define API_SURVEY_H

#include "inspector/inspect.h"

enum { LONGEST_USE_NAME = 100 };

// One resource of one stage. It refers to nothing in the translation's memory.
typedef struct Use {
  uint32_t set; // NO_INDEX for what Vulkan keeps outside sets
  uint32_t input, word;
  BindingFacts facts; // by this use alone
  SharedEntry entry;
  Texture texture; // its `channel` is TYPE_VOID if it has none
  spirv2wgsl_binding described;
  char name[LONGEST_USE_NAME + 1];
} Use;

typedef struct Survey {
  Use *uses; // from malloc
  uint32_t count;
} Survey;

void take_survey(const Program *program, Text *scratch, Survey *survey);

#endif
