// The sixth layer: functions, from blocks and branches to nested statements.
#ifndef READER_FLOW_FLOW_H
#define READER_FLOW_FLOW_H

#include "reader/instructions/instructions.h"

// functions.c
// Reads every instance, and those that they call.
void read_instances(Reader *reader);
void begin_function(Reader *reader, Function *function);
void end_function(Reader *reader);

// flow.c and switches.c
typedef struct Branch Branch;
// A block, made ready for the function being read.
Label *label_of(Reader *reader, uint32_t id);
void read_blocks(Reader *reader, Label *label, Block *into, Branch *branch);
bool is_exit(const Label *label);
// Returns the block to go on with, or NULL after an exit.
Label *follow_edge(Reader *reader, const Label *from, Label *to,
                   Branch *branch);
void read_switch(Reader *reader, Label *header, Label *merge);
void fall_through(Reader *reader, Label *to);

// phis.c. These two also make `from` and `label` the current block.
void store_phis(Reader *reader, const Label *from, Label *to);
// Returns the offset of the first instruction that is not a phi.
uint32_t load_phis(Reader *reader, Label *label);

static inline bool is_loop_header(const Reader *reader, const Label *label) {
  return label->merge &&
         instruction_at(reader, label->merge).opcode == SpvOpLoopMerge;
}

#endif
