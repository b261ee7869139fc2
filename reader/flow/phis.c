// Each phi is a variable: every edge stores it, and its block loads it once.
// The stores read values, never the variables, so no swap or lost copy can
// occur.
#include "reader/flow/flow.h"

enum { MOST_SEARCHED_WORDS = 24 };

// Steps `offset` over the next phi of a block. Has a count of 0 past the last.
static Instruction next_phi(const Reader *reader, const Label *label,
                            uint32_t *offset) {
  for (uint32_t at = *offset; at < label->body;) {
    Instruction instruction = instruction_at(reader, at);
    at += instruction.count;
    if (instruction.opcode == SpvOpPhi) {
      *offset = at;
      return instruction;
    }
    if (instruction.opcode != SpvOpLine && instruction.opcode != SpvOpNoLine &&
        instruction.opcode != SpvOpExtInst) {
      break;
    }
  }
  return (Instruction){0};
}

static void declare_phis(Reader *reader, Label *label) {
  LIST(Variable *) variables = {0};
  uint32_t offset = label->first;
  for (Instruction phi; (phi = next_phi(reader, label, &offset)).count;) {
    blame(reader, phi);
    Variable *variable =
        new_local(reader->module, reader->builder.function,
                  value_type(reader, result_type(reader, phi)), NULL);
    name_variable(variable,
                  name_of(reader, id_of(reader, word(reader, phi, 2))));
    variable->is_temporary = variable->is_phi = true;
    // A loop's phi may be undefined on entry, and so stored only inside the
    // loop.
    variable->is_fresh = !is_loop_header(reader, label);
    PUSH(reader->context, variables, variable);
  }
  label->phis = variables.items;
}

static uint32_t look_up(Reader *reader, Instruction phi, const Label *from) {
  void **is_indexed = KEY_SLOT(reader, KEY_PHI, offset_of(reader, phi), 0);
  for (uint32_t at = 4; !*is_indexed && at < phi.count; at += 2) {
    *KEY_SLOT(reader, KEY_PHI, offset_of(reader, phi), phi.words[at], 0) =
        (void *)&phi.words[at];
  }
  *is_indexed = reader;
  const uint32_t *found =
      *KEY_SLOT(reader, KEY_PHI, offset_of(reader, phi), from->id, 0);
  return found ? (uint32_t)(found - phi.words) : phi.count;
}

// Returns the index of the operand that an edge brings. A block's phis usually
// list their edges in one order, so `guess` is where the last one had it.
static uint32_t incoming(Reader *reader, Instruction phi, const Label *from,
                         uint32_t guess) {
  uint32_t at = guess + 1;
  if (at >= phi.count || phi.words[at] != from->id) {
    at = phi.count > MOST_SEARCHED_WORDS ? look_up(reader, phi, from) : 4;
    while (at < phi.count && phi.words[at] != from->id) {
      at += 2;
    }
  }
  if (at >= phi.count) {
    blame(reader, phi);
    fail_invalid(reader,
                 "a phi has no value for one of its block's predecessors");
  }
  return at - 1;
}

static bool loads_variable(const Node *node, const Variable *variable) {
  return node->kind == NODE_LOAD && node->operands[0] == variable->node;
}

void store_phis(Reader *reader, const Label *from, Label *to) {

  enter_label(reader, from);
  add_edge(from, to);
  uint32_t offset = to->first, index = 0, at = 3;
  for (Instruction phi; (phi = next_phi(reader, to, &offset)).count; index++) {
    if (!to->phis) {
      declare_phis(reader, to);
    }
    at = incoming(reader, phi, from, at);
    uint32_t declaration = id_of(reader, phi.words[at])->declaration;
    if (declaration &&
        instruction_at(reader, declaration).opcode == SpvOpUndef) {
      continue;
    }
    Node *value = operand(reader, phi, at);
    // A phi that an edge leaves as it is still holds that value.
    if (!loads_variable(value, to->phis[index])) {
      build_store(&reader->builder, to->phis[index]->node, value);
    }
  }
}

uint32_t load_phis(Reader *reader, Label *label) {
  enter_label(reader, label);
  uint32_t offset = label->first, index = 0;
  for (Instruction phi; (phi = next_phi(reader, label, &offset)).count;
       index++) {
    if (!label->phis) {
      declare_phis(reader, label);
    }
    blame(reader, phi);
    Node *value = build_load(&reader->builder, label->phis[index]->node);
    if (is_pointer_or_handle(result_type(reader, phi))) {
      define_pointer(reader, phi, value);
    } else {
      define(reader, phi, value)->holds = HOLDS_VALUE;
    }
  }
  return offset;
}
