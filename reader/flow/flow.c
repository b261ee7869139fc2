// From blocks and branches to nested statements.
//
// Follows the merge instructions from the entry block, so only reachable blocks
// are read, each once. While a construct is open, its merge block names it, and
// every branch there becomes an exit from it. A loop's body is a region that
// `continue` exits. lower_exits turns all that into what WGSL can say.
#include "reader/flow/flow.h"

// An open two-way branch. Its arms may meet at a block before the merge.
struct Branch {
  Label *join;
  Node *statement;
};

Label *label_of(Reader *reader, uint32_t id) {
  Label *label = declared_label(reader, id);
  if (label->stamp <= reader->stamp) {
    PUSH(reader->context, reader->labels, label);
    *label = (Label){.id = id,
                     .first = label->first,
                     .body = label->body,
                     .merge = label->merge,
                     .last = label->last,
                     .predecessors = label->predecessors,
                     .stamp = reader->stamp + reader->labels.count};
  }
  return label;
}

bool is_exit(const Label *label) {
  return label->exit || label->loop || label->cases;
}

// Goes to a block whose phis have been stored.
static Label *enter(Reader *reader, Label *to, Branch *branch) {
  if (!is_exit(to) && branch && !branch->join &&
      to->predecessors > 1U + is_loop_header(reader, to)) {
    branch->join = to;
    to->exit = branch->statement =
        new_node(reader->module, NODE_IF, type_void(), 1);
  }
  if (to->exit) {
    to->is_reached = true;
    build_jump(&reader->builder, NODE_EXIT, to->exit);
  } else if (to->loop) {
    to->repeats = true;
    build_jump(&reader->builder, NODE_CONTINUE, to->loop);
  } else if (to->cases) {
    fall_through(reader, to);
  } else {
    return to;
  }
  return NULL;
}

Label *follow_edge(Reader *reader, const Label *from, Label *to,
                   Branch *branch) {
  store_phis(reader, from, to);
  return enter(reader, to, branch);
}

// One block may be the way out of a construct and of the one around it.
typedef struct Opening {
  Label *label;
  Node *exit;
  bool was_reached;
} Opening;

static Opening open_construct(Label *label, Node *statement) {
  Opening opening = {label, label->exit, label->is_reached};
  label->exit = statement;
  label->is_reached = false;
  return opening;
}

// Returns whether any branch went there.
static bool close_construct(Opening opening) {
  bool is_reached = opening.label->is_reached;
  opening.label->exit = opening.exit;
  opening.label->is_reached = opening.was_reached;
  return is_reached;
}

static void read_arm(Reader *reader, const Label *from, Label *to, Block *into,
                     Branch *branch) {
  Block *outside = reader->builder.block;
  reader->builder.block = into;
  read_blocks(reader, follow_edge(reader, from, to, branch), into, branch);
  reader->builder.block = outside;
}

// Makes `statement` a region around the `if` and what follows its arms.
static void read_join(Reader *reader, Node *statement, const Branch *branch) {
  Node *inner = branch->statement;
  inner->operands[0] = statement->operands[0];
  inner->blocks = statement->blocks;
  inner->blocks->parent = inner->blocks->sibling->parent = inner;
  statement->kind = NODE_REGION;
  statement->count = 0;
  statement->blocks = new_block(reader->module, statement);
  insert_node(statement->blocks, NULL, inner);
  branch->join->exit = NULL;
  read_blocks(reader, branch->join, statement->blocks, NULL);
}

static void read_arms(Reader *reader, const Label *header, Node *statement,
                      Label *const targets[2]) {
  Branch branch = {0};
  read_arm(reader, header, targets[0], statement->blocks, &branch);
  read_arm(reader, header, targets[1], statement->blocks->sibling, &branch);
  if (branch.join) {
    read_join(reader, statement, &branch);
  }
}

// Reads the condition and the targets; both are the same if only one is taken.
static Node *read_condition(Reader *reader, Instruction terminator,
                            Label *targets[2]) {
  Node *condition = operand(reader, terminator, 1);
  expect_type(&reader->builder, condition, type_scalar(TYPE_BOOL));
  targets[0] = label_of(
      reader, word(reader, terminator, is_splat_of(condition, 0) ? 3 : 2));
  targets[1] = label_of(
      reader, word(reader, terminator, is_splat_of(condition, 1) ? 2 : 3));
  return condition;
}

static Label *read_selection(Reader *reader, Label *header,
                             Instruction terminator, Branch *branch) {
  Label *merge =
      label_of(reader, word(reader, instruction_at(reader, header->merge), 1));
  Opening opening = open_construct(merge, NULL);
  if (terminator.opcode == SpvOpSwitch) {
    read_switch(reader, header, merge);
  } else {
    Label *targets[2];
    Node *condition = read_condition(reader, terminator, targets);
    if (targets[0] == targets[1]) {
      merge->exit = build_region(&reader->builder);
      read_arm(reader, header, targets[0], merge->exit->blocks, NULL);
    } else {
      merge->exit = build_if(&reader->builder, condition);
      read_arms(reader, header, merge->exit, targets);
    }
  }
  return close_construct(opening)
             ? enter(reader, merge, is_exit(merge) ? branch : NULL)
             : NULL;
}

// A conditional branch without a merge, which usually has an exit for a target.
static Label *read_conditional(Reader *reader, const Label *label,
                               Instruction terminator, Branch *branch) {
  Label *targets[2];
  Node *condition = read_condition(reader, terminator, targets);
  if (targets[0] == targets[1]) {
    return follow_edge(reader, label, targets[0], branch);
  }
  if (!is_exit(targets[0]) && !is_exit(targets[1])) {
    read_arms(reader, label, build_if(&reader->builder, condition), targets);
    return NULL;
  }
  // What stays in the loop reads best after the `if`.
  bool stays = !is_exit(targets[0]) || targets[0]->loop ||
               (targets[0]->exit && targets[0]->exit->is_loop_body);
  bool second_leaves = stays && is_exit(targets[1]);
  condition =
      second_leaves ? build_opposite(&reader->builder, condition) : condition;
  read_arm(reader, label, targets[second_leaves],
           build_if(&reader->builder, condition)->blocks, NULL);
  return follow_edge(reader, label, targets[!second_leaves], branch);
}

static Label *read_terminator(Reader *reader, Label *label, Branch *branch) {
  Builder *builder = &reader->builder;
  Instruction terminator = instruction_at(reader, label->last);
  bool selects = label->merge && !is_loop_header(reader, label);
  blame(reader, terminator);
  switch (terminator.opcode) {
  case SpvOpBranch:
    return follow_edge(reader, label,
                       label_of(reader, word(reader, terminator, 1)), branch);
  case SpvOpBranchConditional:
    return selects ? read_selection(reader, label, terminator, branch)
                   : read_conditional(reader, label, terminator, branch);
  case SpvOpSwitch:
    if (!selects) {
      fail_invalid(reader, "OpSwitch has no OpSelectionMerge");
    }
    return read_selection(reader, label, terminator, branch);
  case SpvOpKill:
  case SpvOpTerminateInvocation:
    build_statement(builder, NODE_KILL);
    build_return(builder, NULL);
    return NULL;
  case SpvOpReturn:
  case SpvOpReturnValue:
    build_return(builder, terminator.opcode == SpvOpReturn
                              ? NULL
                              : operand(reader, terminator, 1));
    return NULL;
  case OP_ABORT:
    fail_opcode(reader, OP_ABORT);
  default: // OpUnreachable: whatever follows will do
    builder->block->is_unreachable = !builder->block->first;
    return NULL;
  }
}

static Label *read_loop(Reader *reader, Label *header, Branch *branch) {
  Instruction declaration = instruction_at(reader, header->merge);
  Label *merge = label_of(reader, word(reader, declaration, 1)),
        *next = label_of(reader, word(reader, declaration, 2));
  Block *outside = reader->builder.block;
  blame(reader, declaration);
  Node *loop = build_loop(&reader->builder);
  Opening opening = open_construct(merge, loop);
  reader->builder.block = loop->blocks;
  read_instructions(reader, load_phis(reader, header), header->last);
  if (next == header) {
    header->loop = loop;
    read_blocks(reader, read_terminator(reader, header, NULL), loop->blocks,
                NULL);
  } else {
    Node *body = build_region(&reader->builder);
    body->is_loop_body = true;
    Opening continuing = open_construct(next, body);
    reader->builder.block = body->blocks;
    read_blocks(reader, read_terminator(reader, header, NULL), body->blocks,
                NULL);
    header->loop = loop;
    read_blocks(reader, close_construct(continuing) ? next : NULL, loop->blocks,
                NULL);
    body->is_loop_body = header->repeats;
  }
  header->loop = NULL;
  if (!header->repeats) {
    loop->kind = NODE_REGION;
    loop->blocks->sibling = NULL;
  }
  reader->builder.block = outside;
  if (!close_construct(opening)) {
    return NULL;
  }
  // The phis are stored only on the way to the header, so they still hold what
  // it loaded. Loading them again spares a copy to carry each out of the loop.
  load_phis(reader, header);
  return enter(reader, merge, is_exit(merge) ? branch : NULL);
}

static void begin_block(Reader *reader, Label *label) {
  if (label->is_read) {
    fail_invalid(reader,
                 "control flow is not structured: a block is reached from two "
                 "constructs, or by a back edge outside a continue construct");
  }
  if (label->first < reader->source->start ||
      label->first > reader->source->end) {
    fail_invalid(reader, "a branch leaves its function");
  }
  if (!label->last) {
    reader->context->word = reader->first_word + label->first;
    fail_invalid(reader, "a block does not end with a branch or a return");
  }
  label->is_read = true;
  attach_label(label);
}

void read_blocks(Reader *reader, Label *label, Block *into, Branch *branch) {
  Block *outside = reader->builder.block;
  if (++reader->nesting > LIMIT_NESTING) {
    fail(reader->context, FAIL_LIMIT, "control flow nests more than %d deep",
         LIMIT_NESTING);
  }
  reader->builder.block = into;
  while (label) {
    begin_block(reader, label);
    if (is_loop_header(reader, label)) {
      label = read_loop(reader, label, branch);
    } else {
      read_instructions(reader, load_phis(reader, label), label->last);
      label = read_terminator(reader, label, branch);
    }
  }
  reader->builder.block = outside;
  reader->nesting--;
}
