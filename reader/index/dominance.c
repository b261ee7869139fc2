// The dominator tree, grown as blocks are read: every way into a block, but for
// back edges, is read before it. Later passes rely on values dominating their
// uses.
#include "reader/index/index.h"

// `skip` pointers reach any ancestor in a logarithmic number of steps.
static const Label *ancestor_at(const Label *label, uint32_t depth) {
  while (label->depth > depth) {
    label = label->skip->depth >= depth ? label->skip : label->dominator;
  }
  return label;
}

void add_edge(const Label *from, Label *to) {
  if (to->is_read) {
    return;
  }
  const Label *other =
      to->dominator ? ancestor_at(to->dominator, from->depth) : from;
  from = ancestor_at(from, other->depth);
  while (from != other) {
    bool skips = from->skip != other->skip;
    from = skips ? from->skip : from->dominator;
    other = skips ? other->skip : other->dominator;
  }
  to->dominator = from;
}

void attach_label(Label *label) {
  const Label *parent = label->dominator;
  label->skip = parent ? parent : label;
  if (parent) {
    label->depth = parent->depth + 1;
    if (parent->depth - parent->skip->depth ==
        parent->skip->depth - parent->skip->skip->depth) {
      label->skip = parent->skip->skip;
    }
  }
}

void check_dominance(Reader *reader, uint32_t id, const Label *home) {
  if (ancestor_at(reader->label, home->depth) != home) {
    fail(reader->context, FAIL_INVALID,
         "%%%u is used where its definition does not dominate", id);
  }
}
