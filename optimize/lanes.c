// Makes vectors the unit of work. Uniforms are loaded by the vector, and
// arithmetic that a compiler split into components is put together: rust-gpu
// writes `a * s` as one instruction for each lane.
#include "optimize/peephole.h"

// The operands on one side of a run of operations.
typedef struct Column {
  Node *operands[4];
  bool is_vector; // lanes 0, 1, ... of one; else one scalar, or constants
} Column;

typedef struct Run {
  Node *nodes[4];
  Column columns[2];
  uint32_t count;
} Run;

typedef struct Lanes {
  Module *module;
  Function *function;
  bool has_leftovers; // values that the function no longer uses
  SIDE_ARRAY(Node, bool) is_used;
} Lanes;

// A component that the source named stays a value of its own.
static Lane lane_of(Node *scalar) {
  bool is_lane = scalar->kind == NODE_EXTRACT && has_constant_index(scalar) &&
                 scalar->operands[0]->type->kind == TYPE_VECTOR &&
                 !scalar->name;
  return is_lane ? (Lane){scalar->operands[0], scalar->operands[1]->bits}
                 : (Lane){scalar, 0};
}

static bool is_first_lane(Node *scalar) {
  return lane_of(scalar).source != scalar && !lane_of(scalar).index;
}

// Loads of neighbouring components are then seen to be of one vector.
HOT_INLINE void load_whole_vector(Module *module, Function *function,
                                  Node *load) {
  Node *path = load->operands[0];
  if (path->kind != NODE_ACCESS ||
      path->operands[0]->type->kind != TYPE_VECTOR ||
      !has_constant_index(path)) {
    return;
  }
  Space space = root_of(path)->space;
  if (space == SPACE_UNIFORM || space == SPACE_INPUT) {
    Builder builder = builder_before(module, function, load);
    load->name = NULL;
    replace_node(load, build_extract(&builder,
                                     build_load(&builder, path->operands[0]),
                                     path->operands[1]));
  }
}

// Reading only the part spares lower_layout from converting the whole.
HOT_INLINE void load_part(Lanes *pass, Node *extract) {
  Node *whole = extract->operands[0];
  if (whole->kind != NODE_LOAD || whole->type->scalar != TYPE_VOID ||
      !has_constant_index(extract) ||
      root_of(whole->operands[0])->space != SPACE_UNIFORM) {
    return;
  }
  Builder builder = builder_before(pass->module, pass->function, extract);
  pass->has_leftovers = true;
  replace_node(extract,
               build_load(&builder, build_access(&builder, whole->operands[0],
                                                 extract->operands[1])));
}

HOT_INLINE void fit_load(Lanes *pass, Node *node) {
  if (node->kind == NODE_LOAD) {
    load_whole_vector(pass->module, pass->function, node);
  } else {
    load_part(pass, node);
  }
}

static bool extend(Column *column, uint32_t count, Node *operand) {
  Lane first = lane_of(column->operands[0]), lane = lane_of(operand);
  column->operands[count] = operand;
  if (is_constant(first.source) && is_constant(lane.source)) {
    return !column->is_vector && is_scalar(first.source->type) &&
           lane.source->type == first.source->type;
  }
  bool is_vector = count == 1 ? !first.index && lane.index : column->is_vector;
  bool is_same = first.source == lane.source ||
                 (first.source->kind == NODE_LOAD &&
                  same_expression(first.source, lane.source, false));
  column->is_vector = is_vector;
  return is_same && lane.index == (is_vector ? count : first.index);
}

static bool extend_run(Run *run, Node *next) {
  const Node *first = run->nodes[0];
  if (next->kind != first->kind || next->op != first->op ||
      next->type != first->type ||
      !extend(&run->columns[0], run->count, next->operands[0]) ||
      !extend(&run->columns[1], run->count, last_operand(next))) {
    return false;
  }
  run->nodes[run->count++] = next;
  return true;
}

// Two lanes of a longer vector are more often the start of a dot product.
static bool is_worthwhile(const Run *run) {
  const Column *column = &run->columns[!run->columns[0].is_vector];
  return run->count > 1 && column->is_vector &&
         (run->count > 2 ||
          lane_of(column->operands[0]).source->type->count == 2);
}

static Node *build_column(Builder *builder, const Column *column,
                          uint32_t count) {
  Node *first = column->operands[0];
  if (column->is_vector) {
    return build_slice(builder, lane_of(first).source, 0, count);
  }
  return is_constant(first)
             ? build_construct(builder, type_vector(first->type->scalar, count),
                               count, column->operands)
             : first;
}

// Returns the last node that it has dealt with.
static Node *combine_run(Lanes *pass, Node *first) {
  Run run = {{first},
             {{{first->operands[0]}, false}, {{last_operand(first)}, false}},
             1};
  // A step cannot use a float of the run, so it may go first.
  for (Node *next = apply_replacements(first->next); next && run.count < 4;
       next = apply_replacements(next->next)) {
    if (next->kind == NODE_LOAD || next->kind == NODE_EXTRACT) {
      fit_load(pass, next);
    } else if (next->kind != NODE_ACCESS && !extend_run(&run, next)) {
      break;
    }
  }
  if (!is_worthwhile(&run)) {
    return first;
  }
  Builder builder = builder_before(pass->module, pass->function, first);
  Node *left = build_column(&builder, &run.columns[0], run.count);
  Node *vector =
      first->kind == NODE_UNARY
          ? build_unary(&builder, first->op, left)
          : build_binary(&builder, first->op, left,
                         build_column(&builder, &run.columns[1], run.count));
  for (uint32_t i = 0; i < run.count; i++) {
    Node *lane = run.nodes[i];
    lane->name = NULL;
    if (lane->count == 2) {
      lane->kind = NODE_EXTRACT;
      lane->op = 0;
      lane->operands[0] = vector;
      lane->operands[1] = constant_u32(pass->module, i);
    } else {
      builder.before = lane;
      replace_node(lane, build_extract_at(&builder, vector, i));
    }
  }
  pass->has_leftovers = true;
  return run.nodes[run.count - 1];
}

// The struct that a term scales a member of, if it is that member.
static Struct *scaled_struct(const Node *term, uint32_t member) {
  const Node *column = term->kind == NODE_BINARY && term->op == OP_MULTIPLY
                           ? term->operands[0]
                           : term;
  const Node *whole =
                 column->kind == NODE_SWIZZLE ? column->operands[0] : column,
             *path = column != term && whole->kind == NODE_LOAD
                         ? whole->operands[0]
                         : NULL;
  return path && path->kind == NODE_ACCESS &&
                 is_splat_of(path->operands[1], member)
             ? path->operands[0]->type->structure
             : NULL;
}

// A math library's matrix is a struct of columns.
static void note_matrix(const Node *node) {
  if (node->kind != NODE_BINARY || node->op != OP_ADD) {
    return;
  }
  Struct *structure = scaled_struct(node->operands[0], 0);
  if (structure && structure == scaled_struct(node->operands[1], 1)) {
    structure->acts_as_matrix = true;
  }
}

// Later passes then have a third of the nodes to walk, and lower_layout turns
// no unused load into a loop.
static void remove_leftovers(Lanes *pass, const Block *block) {
  Context *context = pass->module->context;
  for (Node *node = block->last; node; node = node->previous) {
    if (node->kind == NODE_LOOP) {
      remove_leftovers(pass, node->blocks->sibling);
      remove_leftovers(pass, node->blocks);
    } else if (has_blocks(node)) {
      EACH_BLOCK(child, node) { remove_leftovers(pass, child); }
    } else if (!AT(context, pass->is_used, node) &&
               (is_one_of(node, KIND_BIT(EXTRACT) | KIND_BIT(SWIZZLE) |
                                    KIND_BIT(ACCESS)) ||
                (node->kind == NODE_LOAD &&
                 root_of(node->operands[0])->space == SPACE_UNIFORM)) &&
               node->type != &type_handle) {
      unlink_node(node);
      continue;
    }
    note_matrix(node);
    for (uint32_t i = 0; i < node->count; i++) {
      AT(context, pass->is_used, node->operands[i]) = true;
    }
  }
}

static void combine_function(Lanes *pass, Function *function) {
  pass->function = function;
  pass->has_leftovers = false;
  EACH_NODE(node, function) {
    if (node->kind == NODE_LOAD || node->kind == NODE_EXTRACT) {
      fit_load(pass, node);
    } else if (node->kind == NODE_CONSTRUCT && pass->has_leftovers) {
      Builder builder = builder_before(pass->module, function, node);
      Node *whole = rewrite_value(&builder, node);
      if (whole) {
        replace_node(node, whole);
      }
    } else if ((node->kind == NODE_BINARY || node->kind == NODE_UNARY) &&
               is_scalar(node->type) && is_float(node->type) &&
               node->op != OP_REMAINDER &&
               (is_first_lane(node->operands[0]) ||
                is_first_lane(last_operand(node)))) {
      node = combine_run(pass, node);
    }
  }
}

bool combine_lanes(Module *module) {
  Lanes pass = {.module = module};
  EACH_FUNCTION(function, module) {
    combine_function(&pass, function);
    if (pass.has_leftovers) {
      if (!pass.is_used.reserved) {
        RESERVE(module->context, pass.is_used, module->node_count);
      }
      remove_leftovers(&pass, function->body);
    }
  }
  return true;
}
