// Decides comparisons of integers by the branches that lead to them. Rust
// checks that a counter does not overflow, and that it is in bounds.
#include "optimize/flags.h"

enum { MOST_FACTS_TRIED = 16 };

Order order_of(const Node *condition, bool holds) {
  while (condition->kind == NODE_UNARY) {
    condition = condition->operands[0];
    holds = !holds;
  }
  if (!has_opposite(condition) || !is_in_class(condition->op, CLASS_ORDER) ||
      !is_scalar(condition->type)) {
    return (Order){0};
  }
  bool is_reversed =
           condition->op == OP_GREATER || condition->op == OP_LESS_EQUAL,
       is_strict = condition->op == OP_LESS || condition->op == OP_GREATER;
  return (Order){condition->operands[is_reversed],
                 condition->operands[!is_reversed], holds == is_strict};
}

static bool is_same(const Node *a, const Node *b) {
  return same_expression(a, b, false);
}

static bool is_successor(const Node *sum, const Node *value) {
  return sum->kind == NODE_BINARY && sum->op == OP_ADD &&
         sum->operands[0] == value && is_splat_of(sum->operands[1], 1);
}

static bool is_never_negative(Flags *pass, const Node *value) {
  return value->kind == NODE_LOAD &&
         value->operands[0]->kind == NODE_VARIABLE &&
         AT(pass->module->context, pass->is_never_negative,
            value->operands[0]->variable);
}

static bool proves_less(Flags *pass, Order known, const Node *less,
                        const Node *more) {
  if (!known.less || !known.holds) {
    return false;
  }
  if (known.less == less && is_successor(more, less)) {
    return true;
  }
  bool is_known =
      is_same(known.less, less) ||
      (less->kind == NODE_CONVERT && less->operands[0] == known.less &&
       is_never_negative(pass, known.less));
  return is_known && is_constant(more) && is_constant(known.more) &&
         constant_value(known.more, 0) <= constant_value(more, 0);
}

static Fact latest_fact(const Flags *pass, uint32_t age) {
  return pass->facts.items[pass->facts.count - 1 - age];
}

Node *decide(Flags *pass, const Node *condition) {
  Order asked = order_of(condition, true);
  for (uint32_t age = 0; age < min_u32(pass->facts.count, MOST_FACTS_TRIED);
       age++) {
    Fact fact = latest_fact(pass, age);
    Order known = order_of(fact.test->operands[0], fact.holds);
    if (fact.test->operands[0] == condition) {
      return constant_bool(pass->module, fact.holds);
    }
    if (asked.less && known.less && is_same(asked.less, known.less) &&
        is_same(asked.more, known.more)) {
      return constant_bool(pass->module, asked.holds == known.holds);
    }
    if (asked.less && proves_less(pass, known, asked.less, asked.more)) {
      return constant_bool(pass->module, asked.holds);
    }
  }
  return NULL;
}

bool keeps_sign(Flags *pass, const Node *store) {
  const Node *value = store->operands[1];
  if (value->type->kind != TYPE_I32 || is_constant(value)) {
    return value->type->kind == TYPE_I32 && value->bits <= INT32_MAX;
  }
  const Node *old = value->kind == NODE_BINARY ? value->operands[0] : value;
  if (old->kind != NODE_LOAD || old->operands[0] != store->operands[0]) {
    return false;
  }
  for (uint32_t age = 0;
       old != value && age < pass->facts.count && age < MOST_FACTS_TRIED * 8;
       age++) {
    Fact fact = latest_fact(pass, age);
    if (proves_less(pass, order_of(fact.test->operands[0], fact.holds), old,
                    value)) {
      return true;
    }
  }
  return old == value;
}
