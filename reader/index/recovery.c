// Reads on past what WebGPU cannot do, so that one run reports every cause. The
// tree that results is checked further, and never written.
#include "reader/index/index.h"

static bool returns(Reader *reader, ReadStep *step, Instruction instruction) {
  if (setjmp(*reader->context->escape)) {
    return false;
  }
  step(reader, instruction);
  return true;
}

bool try_reading(Reader *reader, ReadStep *step, Instruction instruction) {
  if (!reader->module->skips_impossible) {
    step(reader, instruction);
    return true;
  }
  Context *context = reader->context;
  const Reader before = *reader;
  jmp_buf escape, *outer = context->escape;
  context->escape = &escape;
  bool is_read = returns(reader, step, instruction);
  context->escape = outer;
  if (is_read) {
    return true;
  }
  // An instruction that uses a skipped one seems invalid.
  if (context->failure == FAIL_IMPOSSIBLE) {
    report_error(context, FAIL_IMPOSSIBLE, "%s", context->message);
  } else if (context->failure != FAIL_INVALID ||
             !context->problems->has_impossible) {
    longjmp(*outer, 1);
  }
  reader->builder = before.builder;
  reader->declaration_depth = before.declaration_depth;

  return false;
}
