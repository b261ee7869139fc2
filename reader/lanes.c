// Components of vectors, and arithmetic that a compiler split into them.
//
// The id of a component names the vector and a lane, and gets a node only where
// it is used alone. rust-gpu writes `a * s` as one instruction for each lane;
// those are put together again as they are read.
#include "reader/values.h"

static inline Lane lane_of(const Id *id) {
  if (id->lane) {
    return (Lane){id->node, id->lane - 1U};
  }
  return (Lane){id->type->value && is_scalar(id->type->value) ? id->node : NULL,
                0};
}

Lane lane_operand(Reader *reader, Instruction instruction, uint32_t index) {
  return lane_of(use_id(reader, word(reader, instruction, index)));
}

void define_lane(Reader *reader, Instruction instruction, Node *vector,
                 uint32_t lane) {
  Id *id = define(reader, instruction, vector);
  if (lane >= vector->type->count ||
      value_type(reader, id->type) != vector->type->element) {
    fail_invalid(reader,
                 "a vector has no such component, or it is of another type");
  }
  id->lane = (uint8_t)(lane + 1);
}

// The operands on one side of a run of instructions.
typedef struct Column {
  Lane lanes[4];
  bool is_vector; // lanes 0, 1, ... of one; else one scalar, or constants
} Column;

static bool same_source(const Node *a, const Node *b) {
  return a == b || (a->kind == NODE_LOAD && same_expression(a, b, false));
}

static bool extend(Column *column, uint32_t count, Lane lane) {
  Lane first = column->lanes[0];
  column->lanes[count] = lane;
  if (is_constant(first.source) && is_constant(lane.source)) {
    return !column->is_vector && is_scalar(first.source->type) &&
           lane.source->type == first.source->type;
  }
  if (count == 1) {
    column->is_vector = !first.index && lane.index;
  }
  return same_source(first.source, lane.source) &&
         lane.index == (column->is_vector ? count : first.index);
}

typedef struct Run {
  Instruction instructions[4];
  Column columns[2];
  uint32_t count;
} Run;

static bool extend_run(Reader *reader, Run *run, Instruction next) {
  Instruction first = run->instructions[0];
  if (next.words[0] != first.words[0] || next.words[1] != first.words[1]) {
    return false;
  }
  blame(reader, next);
  for (uint32_t side = 0; side < 2; side++) {
    uint32_t id = next.words[first.opcode == SpvOpFNegate ? 3 : 3 + side];
    const Id *known = id_of(reader, id);
    // One that is not defined yet is a result of the run.
    Lane lane = known->declaration || known->stamp >= reader->stamp
                    ? lane_of(use_id(reader, id))
                    : (Lane){0};
    if (!lane.source || !extend(&run->columns[side], run->count, lane)) {
      return false;
    }
  }
  run->instructions[run->count++] = next;
  return true;
}

static Node *build_column(Builder *builder, Column *column, uint32_t count) {
  bool is_one_scalar =
      !column->is_vector && !is_constant(column->lanes[0].source);
  return build_lanes(builder, is_one_scalar ? 1 : count, column->lanes);
}

// Two lanes of a longer vector are more often the start of a dot product.
static bool is_worthwhile(const Run *run) {
  const Column *column = &run->columns[!run->columns[0].is_vector];
  return run->count > 1 && column->is_vector &&
         (run->count > 2 || column->lanes[0].source->type->count == 2);
}

static bool is_in_between(uint32_t opcode) {
  return opcode == SpvOpCompositeExtract || opcode == SpvOpLoad ||
         opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain;
}

static Operator float_operator(uint32_t opcode) {
  return opcode == SpvOpFDiv ? OP_DIVIDE : OP_ADD + (opcode - SpvOpFAdd) / 2;
}

static Node *build_run(Builder *builder, Run *run) {
  uint32_t opcode = run->instructions[0].opcode;
  Node *left = build_column(builder, &run->columns[0], run->count);
  if (opcode == SpvOpFNegate) {
    return build_unary(builder, OP_NEGATE, left);
  }
  return build_binary(builder, float_operator(opcode), left,
                      build_column(builder, &run->columns[1], run->count));
}

static uint32_t read_run(Reader *reader, Instruction first,
                         const Lane operands[2], uint32_t end) {
  uint32_t offset = offset_of(reader, first) + first.count;
  Run run;
  run.instructions[0] = first;
  run.count = 1;
  for (uint32_t side = 0; side < 2; side++) {
    run.columns[side].lanes[0] = operands[side];
    run.columns[side].is_vector = false;
  }
  // What lies between cannot use a float of the run, so it may go first.
  while (run.count < 4 && offset < end) {
    Instruction next = instruction_at(reader, offset);
    if (is_in_between(next.opcode)) {
      read_instructions(reader, offset, offset + next.count);
    } else if (!extend_run(reader, &run, next)) {
      break;
    }
    offset += next.count;
  }
  blame(reader, first);
  Node *vector = is_worthwhile(&run) ? build_run(&reader->builder, &run) : NULL;
  for (uint32_t i = 0; i < run.count; i++) {
    blame(reader, run.instructions[i]);
    if (vector) {
      define_lane(reader, run.instructions[i], vector, i);
    } else {
      define_value(reader, run.instructions[i],
                   read_arithmetic(reader, run.instructions[i]));
    }
  }
  return offset;
}

uint32_t read_componentwise(Reader *reader, Instruction first, uint32_t end) {
  const Id *left = use_id(reader, word(reader, first, 3));
  const Id *right = first.opcode == SpvOpFNegate
                        ? left
                        : use_id(reader, word(reader, first, 4));
  if ((left->lane == 1 || right->lane == 1) && !reader->has_float_rules) {
    const Lane operands[] = {lane_of(left), lane_of(right)};
    if (operands[0].source && operands[1].source) {
      return read_run(reader, first, operands, end);
    }
  }
  define_value(reader, first,
               left->form >= FORM_VALUE && right->form >= FORM_VALUE &&
                       first.opcode != SpvOpFNegate
                   ? build_binary(&reader->builder,
                                  float_operator(first.opcode), left->node,
                                  right->node)
                   : read_arithmetic(reader, first));
  return offset_of(reader, first) + first.count;
}
