// Reads on past what WebGPU cannot do, so that one run reports every cause. The
// tree that results is checked further, and never written.
#include "reader/values.h"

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
  reader->prologue = before.prologue;
  reader->label_stamp = before.label_stamp;
  reader->declaration_depth = before.declaration_depth;
  reader->is_static = before.is_static;
  return false;
}

void define_unknown(Reader *reader, Instruction instruction) {
  SourceType *type = result_type(reader, instruction);
  if (type->opcode >= SpvOpTypeBool && type->opcode <= SpvOpTypeStruct &&
      !is_handle_type(type)) {
    const Variable *unknown =
        new_local(reader->module, reader->builder.function,
                  value_type(reader, type), NULL);
    define_value(reader, instruction,
                 build_load(&reader->builder, unknown->node));
  }
}
