#include "lower/memory/neighbours.h"

enum { MOST_TERMS = 4, REMEMBERED = 8, DEEPEST_COMPARISON = 5 };

// An address as a constant plus some indices, each of which counts whole words,
// or at least pairs of bytes.
typedef struct Spot {
  Node *access;
  const Node *root;
  const Layout *layout;
  const Node *terms[MOST_TERMS];
  uint32_t strides[MOST_TERMS], term_count, offset;
  bool is_known, counts_pairs;
} Spot;

// Stores that may yet fill a word, or a pair of bytes.
typedef struct OpenWord {
  Spot spot; // of the first
  Node *stores[4];
  uint32_t count, bytes;
} OpenWord;

typedef struct Walk {
  Neighbours *neighbours;
  uint32_t boundary; // the position of the last call or branch
  Spot loads[REMEMBERED];
  uint32_t load_count;
  OpenWord words[REMEMBERED]; // all at constant distances from each other
  uint32_t word_count;
} Walk;

static uint32_t *version_of(const Walk *walk, const Node *node) {
  return &AT(walk->neighbours->module->context, walk->neighbours->versions,
             node);
}

static SharedWord **word_of(const Walk *walk, const Node *access) {
  return &AT(walk->neighbours->module->context, walk->neighbours->words,
             access);
}

static void add_term(Spot *spot, const Node *term, uint32_t stride) {
  spot->is_known &= term && spot->term_count < MOST_TERMS;
  if (spot->is_known) {
    spot->terms[spot->term_count] = term;
    spot->strides[spot->term_count++] = stride;
  }
}

static Spot locate(const Walk *walk, const Node *reference) {
  if (reference->kind == NODE_VARIABLE) {
    return (Spot){.root = reference,
                  .layout = reference->variable->layout,
                  .is_known = true};
  }
  Node *index = reference->operands[1];
  if (reference->kind == NODE_DEREFERENCE) {
    Spot spot = {.root = reference->operands[0],
                 .layout = reference->layout,
                 .is_known = true};
    add_term(&spot, reference->op & POINTER_AT_WORD ? index : NULL, 0);
    return spot;
  }
  Spot spot = locate(walk, reference->operands[0]);
  const Layout *layout = spot.layout;
  if (!layout) {
    return spot;
  }
  expect_parts(walk->neighbours->module->context, layout);
  spot.layout =
      layout->members ? layout->members[index->bits] : layout->element;
  if (layout->members) {
    spot.offset += layout->offsets[index->bits];
  } else if (is_constant(index)) {
    spot.is_known &= (uint64_t)index->bits * layout->stride + spot.offset <
                     LIMIT_WGSL_TYPE_SIZE / 2;
    spot.offset += index->bits * layout->stride;
  } else if (layout->stride % 4) {
    SplitIndex split = split_index(walk->neighbours, index, layout->stride);
    add_term(&spot, split.alignment > 1 ? split.term : NULL, layout->stride);
    spot.counts_pairs |= split.alignment == 2;
    spot.offset += split.constant * layout->stride;
  } else {
    add_term(&spot, index, layout->stride);
  }
  return spot;
}

static bool is_same_value(const Walk *walk, const Node *a, const Node *b,
                          uint32_t depth) {
  if (a == b || is_constant(a)) {
    return same_expression(a, b, false);
  }
  uint64_t kinds = KIND_BIT(LOAD) | KIND_BIT(ACCESS) | KIND_BIT(EXTRACT) |
                   KIND_BIT(BINARY) | KIND_BIT(CONVERT);
  bool is_same = depth < DEEPEST_COMPARISON && is_one_of(a, kinds) &&
                 a->kind == b->kind && a->op == b->op && a->type == b->type &&
                 *version_of(walk, a) == *version_of(walk, b);
  for (uint32_t i = 0; is_same && i < a->count; i++) {
    is_same = is_same_value(walk, a->operands[i], b->operands[i], depth + 1);
  }
  return is_same;
}

static bool has_same_terms(const Walk *walk, const Spot *a, const Spot *b) {
  bool is_same = a->root == b->root && a->term_count == b->term_count &&
                 a->counts_pairs == b->counts_pairs;
  for (uint32_t i = 0; is_same && i < a->term_count; i++) {
    is_same = a->strides[i] == b->strides[i] &&
              is_same_value(walk, a->terms[i], b->terms[i], 0);
  }
  return is_same;
}

// The bytes of a narrow scalar or vector whose place in its word or pair is
// known; otherwise 0.
static uint32_t narrow_size(const Spot *spot) {
  const Layout *layout = spot->layout;
  bool is_dense = layout->kind == LAYOUT_SCALAR ||
                  (layout->kind == LAYOUT_VECTOR &&
                   layout->stride * 8 == layout->scalar.bits);
  return spot->is_known && is_dense ? layout->size : 0;
}

static uint32_t unit_of(const Spot *spot) { return spot->counts_pairs ? 2 : 4; }

static SharedWord *new_word(const Walk *walk, const Spot *spot) {
  SharedWord *word = NEW(walk->neighbours->module->context, SharedWord);
  word->is_pair = spot->counts_pairs;
  word->starts_high = spot->offset % 2;
  return word;
}

static void give_word(const Walk *walk, const Node *access, SharedWord *word) {
  *word_of(walk, access) = word;
  for (const Node *step = access->operands[0]; step->kind == NODE_ACCESS;
       step = step->operands[0]) {
    AT(walk->neighbours->module->context, walk->neighbours->leads_to_word,
       step) = true;
  }
}

static void note_load(Walk *walk, const Spot *spot) {
  uint32_t size = spot->counts_pairs ? 0 : narrow_size(spot);
  if (size) {
    give_word(walk, spot->access, new_word(walk, spot));
  }
  if (!size || spot->offset % 4 + size > 4 ||
      is_mutable(spot->root->variable)) {
    return;
  }
  for (uint32_t i = 0; i < min_u32(walk->load_count, REMEMBERED); i++) {
    if (walk->loads[i].offset / 4 == spot->offset / 4 &&
        has_same_terms(walk, &walk->loads[i], spot)) {
      *word_of(walk, spot->access) = *word_of(walk, walk->loads[i].access);
      return;
    }
  }
  walk->loads[walk->load_count++ % REMEMBERED] = *spot;
}

static void note_part(const Walk *walk, const Spot *spot) {
  PUSH(walk->neighbours->module->context, walk->neighbours->partly_stored,
       spot->root->variable);
}

static void end_stores(Walk *walk) {
  if (walk->word_count) {
    note_part(walk, &walk->words[0].spot);
  }
  walk->word_count = 0;
}

static OpenWord *open_word(Walk *walk, const Spot *spot, uint32_t bytes) {
  if (walk->word_count && !has_same_terms(walk, &walk->words[0].spot, spot)) {
    end_stores(walk);
  }
  OpenWord *word = walk->words;
  while (word < walk->words + walk->word_count &&
         word->spot.offset / unit_of(spot) != spot->offset / unit_of(spot)) {
    word++;
  }
  bool is_new = word == walk->words + walk->word_count;
  if (is_new ? walk->word_count == REMEMBERED : word->bytes & bytes) {
    end_stores(walk);
  } else if (!is_new) {
    return word;
  }
  walk->words[walk->word_count] = (OpenWord){.spot = *spot};
  return &walk->words[walk->word_count++];
}

static void note_store(Walk *walk, const Spot *spot) {
  uint32_t size = narrow_size(spot), unit = unit_of(spot),
           first = spot->offset % unit;
  if (spot->counts_pairs) {
    note_part(walk, spot);
  }
  if (!size || first + size > unit) {
    end_stores(walk);
    if (size && !first && size % unit == 0) {
      give_word(walk, spot->access, new_word(walk, spot));
    } else {
      note_part(walk, spot);
    }
    return;
  }
  uint32_t bytes = ((1U << size) - 1) << first;
  OpenWord *word = open_word(walk, spot, bytes);
  word->stores[word->count++] = spot->access;
  word->bytes |= bytes;
  if (word->bytes == (1U << unit) - 1) {
    SharedWord *shared = new_word(walk, &word->spot);
    for (uint32_t i = 0; i < word->count; i++) {
      give_word(walk, word->stores[i], shared);
    }
    *word = walk->words[--walk->word_count];
  }
}

// The first stores of a word wait for the last, so nothing between them may
// look at shared memory.
static void visit_access(Walk *walk, Node *node) {
  const Variable *root = root_of(node->operands[0]);
  bool is_shared = spaces[root->space].is_shared && is_mutable(root);
  uint32_t *version = version_of(walk, root->node);
  if (node->kind == NODE_STORE) {
    *version = walk->neighbours->position;
  } else if (is_mutable(root)) {
    *version_of(walk, node) = is_shared ? walk->neighbours->position
                                        : max_u32(*version, walk->boundary);
  }
  Spot spot = spaces[root->space].has_layout ? locate(walk, node->operands[0])
                                             : (Spot){0};
  bool is_narrow = spot.layout && spot.layout->holds & HOLDS_PART_WORDS;
  spot.access = node;
  if (is_shared && !(is_narrow && node->kind == NODE_STORE)) {
    end_stores(walk);
  }
  if (is_narrow) {
    (node->kind == NODE_STORE ? note_store : note_load)(walk, &spot);
  }
}

void find_neighbours(Neighbours *neighbours, const Function *function) {
  Walk walk = {.neighbours = neighbours, .boundary = ++neighbours->position};
  find_zero_bits(neighbours, function);
  EACH_NODE(node, function) {
    walk.neighbours->position++;
    if (node->kind == NODE_LOAD || node->kind == NODE_STORE) {
      visit_access(&walk, node);
    } else if (must_run(node) ||
               (node->kind == NODE_BUILTIN && builtins[node->op].effects)) {
      end_stores(&walk);
      walk.boundary = walk.neighbours->position;
    }
    if (!node->next || has_blocks(node)) {
      end_stores(&walk);
      walk.boundary = walk.neighbours->position;
      walk.load_count = 0;
    }
  }
}
