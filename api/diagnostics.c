#include "api/diagnostics.h"

// Finding a position reads the whole module.
enum { MOST_LOCATED = LIMIT_ERRORS + 28 };

const spirv2wgsl_diagnostic out_of_memory = {.status = SPIRV2WGSL_OUT_OF_MEMORY,
                                             .code = "out-of-memory",
                                             .message = "out of memory"};

static const struct {
  Failure failure;
  spirv2wgsl_status status;
  const char *code;
} kinds_in_order[] = {
    {FAIL_INTERNAL, SPIRV2WGSL_INTERNAL_ERROR, "internal-error"},
    {FAIL_IMPOSSIBLE, SPIRV2WGSL_IMPOSSIBLE, "impossible"},
    {FAIL_INVALID, SPIRV2WGSL_INVALID_INPUT, "invalid-input"},
    {FAIL_NEEDS_OPTION, SPIRV2WGSL_NEEDS_OPTION, "needs-option"},
    {FAIL_LIMIT, SPIRV2WGSL_OVER_LIMIT, "over-limit"},
    {FAIL_NONE, SPIRV2WGSL_OK, NULL},
};

static const char *copy(Context *into, const char *text) {
  return text && *text ? printable_copy(into, text) : NULL;
}

static void locate(Context *into, const Binary *binaries, uint32_t word,
                   spirv2wgsl_diagnostic *diagnostic) {
  size_t input = 0;
  while (input + 1 < LIMIT_LINKED_INPUTS && binaries[input + 1].first_word &&
         binaries[input + 1].first_word <= word) {
    input++;
  }
  Location location = {0};
  word -= binaries[input].first_word;
  locate_instruction(&binaries[input], word, &location);
  diagnostic->input = input;
  diagnostic->word = word;
  diagnostic->function = copy(into, location.function);
  diagnostic->variable = copy(into, location.variable);
  diagnostic->file = copy(into, location.file);
  diagnostic->line = location.line;
  diagnostic->column = location.column;
}

static spirv2wgsl_diagnostic describe(Context *into, const Problem *problem) {
  const char **fix = NEW_ARRAY(into, const char *, problem->fix.count);
  for (uint32_t i = 0; i < problem->fix.count; i++) {
    fix[i] = copy(into, problem->fix.items[i]);
  }
  return (spirv2wgsl_diagnostic){.message = copy(into, problem->message),
                                 .fix = problem->fix.count ? fix : NULL,
                                 .fix_count = problem->fix.count,
                                 .is_guess = problem->is_guess,
                                 .option = copy(into, problem->option),
                                 .distance = problem->distance};
}

// After an error, the translation went on from a guess or a gap, so the module
// may only seem invalid.
static bool ended_with_news(const Context *context) {
  const Problems *problems = context->problems;
  for (uint32_t i = 0; i < problems->list.count; i++) {
    if (strcmp(problems->list.items[i]->message, context->message) == 0) {
      return false;
    }
  }
  return context->failure &&
         (context->failure != FAIL_INVALID || !problems->error_count);
}

static void list_problems(Context *into, const Context *context,
                          const Binary *binaries, Diagnostics *diagnostics) {
  const Problems *problems = context->problems;
  const Problem last = {.failure = context->failure,
                        .message = context->message,
                        .word = context->word};
  uint32_t count = problems->list.count + ended_with_news(context);
  spirv2wgsl_diagnostic *all = NEW_ARRAY(into, spirv2wgsl_diagnostic, count);
  diagnostics->items = all;
  for (size_t kind = 0; kind < COUNT_OF(kinds_in_order); kind++) {
    for (uint32_t i = 0; i < count; i++) {
      const Problem *problem =
          i < problems->list.count ? problems->list.items[i] : &last;
      if (problem->failure != kinds_in_order[kind].failure) {
        continue;
      }
      spirv2wgsl_diagnostic *added = &all[diagnostics->count++];
      *added = describe(into, problem);
      added->status = kinds_in_order[kind].status;
      added->code =
          problem->failure ? kinds_in_order[kind].code : problem->warning;
      if (diagnostics->count <= MOST_LOCATED) {
        locate(into, binaries, problem->word, added);
      }
    }
  }
}

static bool try_listing(Context *into, const Context *context,
                        const Binary *binaries, Diagnostics *diagnostics) {
  if (setjmp(*into->escape)) {
    return false;
  }
  list_problems(into, context, binaries, diagnostics);
  return true;
}

Diagnostics make_diagnostics(const Context *context, const Binary *binaries) {
  Diagnostics diagnostics = {0};
  if (!context->failure && !context->problems->list.count) {
    return diagnostics;
  }
  jmp_buf escape;
  Context own = {.escape = &escape};
  if (context->failure == FAIL_MEMORY ||
      !try_listing(&own, context, binaries, &diagnostics)) {
    diagnostics = (Diagnostics){.items = &out_of_memory, .count = 1};
  }
  diagnostics.arena = own.chunks;
  return diagnostics;
}
