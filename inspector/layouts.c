// Buffer layouts as the host must write them.
#include "inspector/inspect.h"

// The layouts that go by one name. A struct that two buffers lay out
// differently gets a numbered name for the second.
typedef struct Namesakes {
  LIST(Layout *) layouts;
} Namesakes;

static spirv2wgsl_layout describe(Inspector *inspector, Layout *layout);

static void add_struct(Inspector *inspector, const Layout *layout,
                       const char *struct_name) {
  spirv2wgsl_member *members =
      NEW_ARRAY(inspector->context, spirv2wgsl_member, layout->count);
  for (uint32_t i = 0; i < layout->count; i++) {
    const Member *member = &layout->type->structure->members[i];
    const char *name = member->name.text && !inspector->module->options->minify
                           ? member->name.text
                           : member->source_name;
    members[i].name = name ? printable_copy(inspector->context, name)
                           : arena_numbered(inspector->context, "member_", i);
    members[i].offset = layout->offsets[i];
    members[i].layout = describe(inspector, layout->members[i]);
  }
  PUSH(inspector->context, inspector->structs,
       (spirv2wgsl_struct){struct_name, layout->size, members, layout->count});
}

static const char *struct_name(Inspector *inspector, Layout *layout) {
  enum { MOST_COMPARED = 16 };
  const char **known = &AT(inspector->context, inspector->struct_names, layout);
  if (*known) {
    return *known;
  }
  const Struct *structure = layout->type->structure;
  const char *name =
      AT(inspector->context, inspector->is_declared, structure) &&
              !inspector->module->options->minify
          ? structure->name
          : structure->source_name;
  name = name ? printable_copy(inspector->context, name) : "Data";
  void **slot =
      table_slot(inspector->context, &inspector->table, name, strlen(name));
  Namesakes *namesakes = *slot =
      *slot ? *slot : NEW(inspector->context, Namesakes);
  for (uint32_t i = 0; i < namesakes->layouts.count && i < MOST_COMPARED; i++) {
    if (layouts_equal(layout, namesakes->layouts.items[i])) {
      return *known = AT(inspector->context, inspector->struct_names,
                         namesakes->layouts.items[i]);
    }
  }
  // No WGSL name has this form, so it cannot be another struct's.
  *known = namesakes->layouts.count
               ? arena_numbered(inspector->context,
                                arena_join(inspector->context, name, "#"),
                                namesakes->layouts.count + 1)
               : name;
  PUSH(inspector->context, namesakes->layouts, layout);
  add_struct(inspector, layout, *known);
  return *known;
}

static const char *scalar_name(Inspector *inspector, Scalar scalar) {
  const char *prefix = scalar.is_signed ? "i" : "u";
  return arena_numbered(inspector->context, scalar.is_float ? "f" : prefix,
                        scalar.bits);
}

static void describe_numbers(Inspector *inspector, const Layout *layout,
                             spirv2wgsl_layout *into) {
  Text *text = inspector->scratch;
  bool is_matrix = layout->kind == LAYOUT_MATRIX;
  into->scalar = scalar_name(inspector, layout->scalar);
  into->columns = is_matrix ? layout->count : 1;
  into->rows = is_matrix ? layout->element->count : max_u32(layout->count, 1);
  if (is_matrix) {
    into->matrix_stride = layout_matrix_stride(layout);
    into->matrix_order = layout->row_major ? "row-major" : "column-major";
  }
  if (layout->scalar.bits == 32 || layout->kind == LAYOUT_SCALAR) {
    into->type =
        layout->kind == LAYOUT_SCALAR ? into->scalar : layout->type->spelling;
    return;
  }
  if (layout->scalar.is_float && layout->scalar.bits == 16) {
    into->type = (is_matrix ? type_matrix(TYPE_F16, into->columns, into->rows)
                            : type_vector(TYPE_F16, into->rows))
                     ->spelling;
    return;
  }
  text_add(text, is_matrix ? "mat" : "vec");
  if (is_matrix) {
    text_unsigned(text, into->columns);
    text_char(text, 'x');
  }
  text_unsigned(text, into->rows);
  text_char(text, '<');
  text_add(text, into->scalar);
  text_char(text, '>');
  into->type = take_scratch(inspector);
}

static spirv2wgsl_layout describe(Inspector *inspector, Layout *layout) {
  spirv2wgsl_layout result = {.size = layout->size};
  if (layout->kind == LAYOUT_STRUCT) {
    result.type = result.struct_name = struct_name(inspector, layout);
  } else if (layout->kind == LAYOUT_ARRAY) {
    result.element = describe_layout(inspector, layout->element);
    result.array_length = layout->count;
    result.array_stride = layout->stride;
    result.matrix_stride = result.element->matrix_stride;
    result.matrix_order = result.element->matrix_order;
    text_add(inspector->scratch, "array<");
    text_add(inspector->scratch, result.element->type);
    text_add(inspector->scratch,
             layout->count
                 ? arena_numbered(inspector->context, ", ", layout->count)
                 : "");
    text_char(inspector->scratch, '>');
    result.type = take_scratch(inspector);
  } else {
    describe_numbers(inspector, layout, &result);
  }
  return result;
}

const spirv2wgsl_layout *describe_layout(Inspector *inspector, Layout *layout) {
  spirv2wgsl_layout *result = NEW(inspector->context, spirv2wgsl_layout);
  *result = describe(inspector, layout);
  return result;
}
