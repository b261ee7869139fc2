// OpSwitch. Cases that fall into each other become one case, whose parts are
// guarded by tests of the selector, so no code is repeated.
#include "reader/flow/flow.h"

typedef struct Case {
  struct Switch *owner;
  Label *label;
  LIST(uint64_t) selectors;
  bool is_default, is_fallen_into;
  struct Case *next; // that it falls into
  Node *region;      // around its code
} Case;

typedef struct Switch {
  LIST(Case *) cases;
  Case *current;
  Node *selector;
} Switch;

void fall_through(Reader *reader, Label *to) {
  Case *from = to->cases->owner->current;
  if (from->next != to->cases && (from->next || to->cases->is_fallen_into)) {
    fail_invalid(reader,
                 "a case falls into two others, or two cases fall into one");
  }
  from->next = to->cases;
  to->cases->is_fallen_into = true;
  build_jump(&reader->builder, NODE_EXIT, from->region);
}

static Case *case_for(Reader *reader, Switch *statement, uint32_t target) {
  void **slot = KEY_SLOT(reader, KEY_CASE, (uintptr_t)statement, target);
  if (!*slot) {
    Case *added = *slot = NEW(reader->context, Case);
    added->owner = statement;
    added->label = label_of(reader, target);
    PUSH(reader->context, statement->cases, added);
  }
  return *slot;
}

static void read_cases(Reader *reader, Switch *statement,
                       Instruction terminator) {
  Node *selector = statement->selector = operand(reader, terminator, 1);
  uint32_t step = selector->type->bits == 64 ? 3 : 2,
           otherwise = word(reader, terminator, 2);
  if (!is_integer(selector->type) || !is_scalar(selector->type)) {
    fail_invalid(reader, "a switch's selector is not an integer");
  }
  if (terminator.count / step > LIMIT_WGSL_CASES) {
    fail(reader->context, FAIL_LIMIT, "a switch has more than %d cases",
         LIMIT_WGSL_CASES);
  }
  for (uint32_t at = 3; at < terminator.count; at += step) {
    uint32_t target = word(reader, terminator, at + step - 1);
    uint64_t high = step == 3 ? terminator.words[at + 1] : 0;
    const Node *literal =
        constant_scalar(reader->module, selector->type->scalar,
                        high << 32 | terminator.words[at]);
    void **seen = KEY_SLOT(reader, KEY_CASE, (uintptr_t)statement,
                           literal->bits, literal->high_bits);
    if (*seen) {
      fail_invalid(reader, "a switch has one literal twice");
    }
    *seen = statement;
    if (is_constant(selector)) {
      otherwise = literal->payload == selector->payload ? target : otherwise;
    } else {
      Case *taken = case_for(reader, statement, target);
      PUSH(reader->context, taken->selectors, constant_bits(literal, 0));
    }
  }
  case_for(reader, statement, otherwise)->is_default = true;
}

static Node *test_selectors(Builder *builder, const Switch *statement,
                            const Case *part, Operator test, Node *so_far) {
  for (uint32_t i = 0; i < part->selectors.count; i++) {
    Node *result =
        build_binary(builder, test, statement->selector,
                     constant_splat(builder->module, statement->selector->type,
                                    part->selectors.items[i]));
    so_far =
        build_binary(builder, test == OP_EQUAL ? OP_LOGICAL_OR : OP_LOGICAL_AND,
                     so_far, result);
  }
  return so_far;
}

static void place_chain(Builder *builder, const Switch *statement,
                        const Case *first) {
  Node *entered = constant_bool(builder->module, false);
  for (const Case *part = first; part; part = part->next) {
    Block *into = builder->block;
    if (part->next && part->is_default) {
      entered = constant_bool(builder->module, true);
      for (const Case *later = part->next; later; later = later->next) {
        entered =
            test_selectors(builder, statement, later, OP_NOT_EQUAL, entered);
      }
    } else if (part->next) {
      entered = test_selectors(builder, statement, part, OP_EQUAL, entered);
    }
    if (part->next) {
      into = build_if(builder, entered)->blocks;
    }
    insert_node(into, NULL, part->region);
  }
}

// Returns how many cases the chain has.
static uint32_t add_chain(Reader *reader, const Switch *statement, Node *node,
                          Block **last, const Case *first) {
  uint32_t count = 0, parts = 0;
  for (const Case *part = first; part; part = part->next) {
    count += part->selectors.count;
  }
  Block *block = *last = build_case(&reader->builder, node, *last, count);
  count = 0;
  for (const Case *part = first; part; part = part->next, parts++) {
    for (uint32_t i = 0; i < part->selectors.count; i++) {
      block->selectors[count++] = part->selectors.items[i];
    }
    block->is_default |= part->is_default;
  }
  Builder builder = builder_in(&reader->builder, block);
  place_chain(&builder, statement, first);
  return parts;
}

static void read_case(Reader *reader, const Label *header, Case *each) {
  Builder outside = reader->builder;
  reader->builder.block = new_block(reader->module, NULL);
  each->region = build_region(&reader->builder);
  each->owner->current = each;
  reader->builder.block = each->region->blocks;
  Label *label = each->label->cases == each
                     ? each->label
                     : follow_edge(reader, header, each->label, NULL);
  read_blocks(reader, label, each->region->blocks, NULL);
  reader->builder = outside;
}

void read_switch(Reader *reader, Label *header, Label *merge) {
  Switch *statement = NEW(reader->context, Switch);
  read_cases(reader, statement, instruction_at(reader, header->last));
  Case **cases = statement->cases.items;
  uint32_t count = statement->cases.count, placed = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (cases[i]->label != merge && !is_exit(cases[i]->label)) {
      store_phis(reader, header, cases[i]->label);
      cases[i]->label->cases = cases[i];
    }
  }
  Node *node = merge->exit =
      count > 1 ? build_switch(&reader->builder, statement->selector)
                : build_region(&reader->builder);
  for (uint32_t i = 0; i < count; i++) {
    read_case(reader, header, cases[i]);
  }
  Block *last = NULL;
  reader->context->word = node->word;
  for (uint32_t i = 0; i < count; i++) {
    cases[i]->label->cases =
        cases[i]->label->cases == cases[i] ? NULL : cases[i]->label->cases;
    placed += cases[i]->is_fallen_into
                  ? 0
                  : add_chain(reader, statement, node, &last, cases[i]);
  }
  if (placed != count) {
    fail_invalid(reader, "cases fall into each other in a circle");
  }
}
