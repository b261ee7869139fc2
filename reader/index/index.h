// The first layer: where things are in a module, and what they are called.
#ifndef READER_INDEX_INDEX_H
#define READER_INDEX_INDEX_H

#include "reader/index/state.h"

// decode.c
Reader *decode(Module *module, Shared *shared, const Binary *binary,
               uint32_t input);
_Noreturn void fail_short(Reader *reader, Instruction instruction);
_Noreturn void fail_invalid(Reader *reader, const char *problem);
Id *sparse_id(Reader *reader, uint32_t id);
// The result lasts until the next call.
Notes *edit_notes(Reader *reader, Id *id);
// The instruction that declares a module-scope id.
Instruction declaration_of(Reader *reader, uint32_t id, const char *expected);
// The id of a variable's type, or 0 if it is untyped and has none.
uint32_t data_type_of(Reader *reader, Instruction variable);
Label *declared_label(Reader *reader, uint32_t id);
SourceFunction *function_of(Reader *reader, uint32_t id);
// `member` is NO_INDEX for the id itself.
const Decoration *find_decoration(Reader *reader, uint32_t id, uint32_t member,
                                  uint32_t kind);

HOT_INLINE Id *id_of(Reader *reader, uint32_t id) {
  return id - 1 < reader->dense_count ? &reader->ids[id - 1]
                                      : sparse_id(reader, id);
}

static inline const Notes *notes_of(Reader *reader, uint32_t id) {
  return &reader->notes.items[id_of(reader, id)->notes];
}

static inline void enter_label(Reader *reader, const Label *label) {
  reader->label = label;
  reader->label_stamp = label ? label->stamp : reader->stamp;
}

// The block of this function that defines an id, if one does.
static inline const Label *home_of(const Reader *reader, const Id *id) {
  uint32_t index = id->stamp - reader->stamp - 1;
  return index < reader->labels.count ? reader->labels.items[index] : NULL;
}

HOT_INLINE Instruction instruction_at(const Reader *reader, uint32_t offset) {
  const uint32_t *words = reader->words + offset;
  return (Instruction){words, words[0] >> 16, words[0] & 0xffff};
}

static inline uint32_t offset_of(const Reader *reader,
                                 Instruction instruction) {
  return (uint32_t)(instruction.words - reader->words);
}

static inline void blame(Reader *reader, Instruction instruction) {
  reader->context->word = reader->first_word + offset_of(reader, instruction);
}

HOT_INLINE uint32_t word(Reader *reader, Instruction instruction,
                         uint32_t index) {
  if (index >= instruction.count) {
    fail_short(reader, instruction);
  }
  return instruction.words[index];
}

// features.c
_Noreturn void fail_opcode(Reader *reader, uint32_t opcode);
// Fails if the opcode belongs to a feature that has a name.
void check_opcode(Reader *reader, uint32_t opcode);
_Noreturn void fail_storage_class(Reader *reader, uint32_t storage);
// The first is for what WebGPU cannot do, the second for what is not built.
_Noreturn void fail_feature(Context *context, const char *feature);
_Noreturn void fail_unsupported(Context *context, const char *subject);
void check_decorations(Reader *reader, uint32_t id);
Stage stage_of_model(Reader *reader, uint32_t model);
void check_execution_mode(Reader *reader, Instruction mode);
// SYSTEM_NONE for those that WebGPU lacks; fail_builtin says which it was.
SystemValue system_value_of(uint32_t builtin);
_Noreturn void fail_builtin(Reader *reader, uint32_t builtin);

// names.c. Names are NULL where the module has none.
size_t copy_string(Instruction instruction, uint32_t first, char *into,
                   size_t capacity);
const char *read_string(Reader *reader, Instruction instruction,
                        uint32_t first);
const char *name_of(Reader *reader, const Id *id);
const char *function_hint(Reader *reader, const char *name);
const char *type_hint(Reader *reader, const char *name);
void name_variable(Variable *variable, const char *name);

// recovery.c
typedef void ReadStep(Reader *reader, Instruction instruction);
// Returns false if the step was skipped; see Module.skips_impossible.
bool try_reading(Reader *reader, ReadStep *step, Instruction instruction);

// dominance.c
void add_edge(const Label *from, Label *to);
// Once all edges to it have been added.
void attach_label(Label *label);
void check_dominance(Reader *reader, uint32_t id, const Label *home);

#endif
