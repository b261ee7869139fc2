// Chooses the WGSL type for each part of a buffer.
#include "lower/memory/storage.h"

#include <stdlib.h>

enum {
  ANY_ALIGNMENT = 16,
  MOST_COMPARED_VARIANTS = 16,
  MOST_WORD_MEMBERS = 64,
  MOST_IMMEDIATE_WORDS = 1023
};

typedef struct Planner {
  Module *module;
  Planning *planning;
  Space space;
  bool is_written;
  Usage usage;
} Planner;

typedef struct Attempt {
  const struct Attempt *next;
  uint32_t most_alignment, stride;
  const Storage *storage;
} Attempt;

// `stride`, if not 0, is the size that the type must have in an array.
static const Storage *plan(const Planner *planner, Layout *layout,
                           uint32_t most_alignment, uint32_t stride);

static Storage *new_storage(const Planner *planner, StorageKind kind,
                            const Type *type) {
  Storage *storage = NEW(planner->module->context, Storage);
  storage->kind = kind;
  storage->type = type;
  return storage;
}

static bool is_explicit(const Planner *planner) {
  return planner->space != SPACE_WORKGROUP;
}

static uint32_t lowest_bit(uint32_t bytes, uint32_t most) {
  return bytes ? min_u32(bytes & (0 - bytes), most) : most;
}

// Tint and naga count the elements of arrays outside storage buffers.
static const Type *array_of(const Planner *planner, const Type *element,
                            uint32_t count) {
  if (count > LIMIT_WGSL_ARRAY && planner->space != SPACE_STORAGE) {
    fail(planner->module->context, FAIL_LIMIT,
         "an array outside a storage buffer has more than %d elements",
         LIMIT_WGSL_ARRAY);
  }
  return type_array(&planner->module->types, element, count);
}

// Stores to part of a word must leave the rest to other invocations.
static const Type *word_type(const Planner *planner, const Layout *layout) {
  uint32_t holds = layout->holds & (HOLDS_F32 | HOLDS_I32 | HOLDS_OTHER);
  TypeKind scalar = holds == HOLDS_I32 ? TYPE_I32 : TYPE_U32;
  if (planner->is_written &&
      (demands_of(planner->planning, layout)->is_atomic ||
       (layout->holds & HOLDS_PART_WORDS && planner->usage.stores_parts))) {
    return type_atomic(scalar);
  }
  return type_scalar(holds == HOLDS_F32 ? TYPE_F32 : scalar);
}

// Words for `bytes` (0: to the end), where there are `room` bytes to take.
static const Storage *words(const Planner *planner, const Layout *layout,
                            uint32_t bytes, uint32_t alignment, uint32_t room,
                            uint32_t most_members) {
  const Type *word = word_type(planner, layout);
  uint32_t count = (bytes + 3) / 4, vectors = (count + 3) / 4;
  Storage *storage = NULL;
  if (alignment < 4 || count > room / 4) {
    return NULL;
  }
  if ((planner->space == SPACE_STORAGE && !planner->usage.loads_vectors) ||
      planner->space == SPACE_WORKGROUP) {
    storage =
        new_storage(planner, STORAGE_WORDS, array_of(planner, word, count));
  } else if (planner->space != SPACE_IMMEDIATE && alignment >= 16 &&
             vectors <= room / 16) {
    const Type *vector = type_vector(word->scalar, 4);
    storage =
        new_storage(planner, STORAGE_WORD_VECTORS,
                    vectors == 1 ? vector : array_of(planner, vector, vectors));
  } else if (count <= most_members) {
    storage = new_storage(planner, STORAGE_WORD_MEMBERS, word);
  } else {
    return NULL;
  }
  storage->word = word;
  storage->word_count = count;
  return storage;
}

static uint32_t extent(const Layout *layout) {
  return layout->holds & HOLDS_RUNTIME_ARRAY ? 0 : max_u32(layout->size, 1);
}

static const Storage *plan_numbers(const Planner *planner,
                                   const Layout *layout) {
  Scalar scalar = layout->scalar;
  if (demands_of(planner->planning, layout)->is_atomic && planner->is_written) {
    return layout->kind == LAYOUT_SCALAR
               ? new_storage(planner, STORAGE_ATOMIC,
                             type_atomic(layout->type->scalar))
               : NULL;
  }
  bool has_type =
      scalar.bits == 32 ||
      (scalar.is_float ? layout->type->scalar == TYPE_F16 : scalar.bits == 64);
  if (!has_type || demands_of(planner->planning, layout)->is_split ||
      (layout->type->kind == TYPE_ARRAY && planner->space != SPACE_STORAGE)) {
    return NULL;
  }
  if (layout->kind != LAYOUT_MATRIX) {
    return new_storage(planner, STORAGE_NATIVE, layout->type);
  }
  const Type *type = layout->row_major
                         ? type_matrix(layout->type->scalar,
                                       layout->element->count, layout->count)
                         : layout->type;
  // naga crashes on loading a matrix of two rows from a uniform buffer, if that
  // is in a nested struct or comes with its block.
  if (type_stride(type->element) != layout_matrix_stride(layout) ||
      (planner->space == SPACE_UNIFORM && type->element->count == 2)) {
    return NULL;
  }
  return new_storage(
      planner, layout->row_major ? STORAGE_TRANSPOSED : STORAGE_NATIVE, type);
}

static const Storage *plan_array(const Planner *planner, const Layout *layout,
                                 uint32_t most_alignment) {
  uint32_t stride = is_explicit(planner) ? layout->stride : 0,
           alignment = lowest_bit(stride, most_alignment);
  if (planner->space == SPACE_IMMEDIATE ||
      (planner->space == SPACE_UNIFORM && alignment < 16)) {
    return NULL;
  }
  const Storage *element = plan(planner, layout->element, alignment, stride);
  if (!element) {
    element =
        stride ? words(planner, layout->element, stride, alignment, stride, 0)
               : words(planner, layout->element, layout->element->size, 4,
                       UINT32_MAX, 0);
  }
  if (!element) {
    return NULL;
  }
  const Type *type =
      layout->type->length
          ? type_override_array(&planner->module->types, element->type, 1,
                                layout->type->length)
          : array_of(planner, element->type, layout->count);
  Storage *storage = new_storage(
      planner, element->kind == STORAGE_NATIVE ? STORAGE_NATIVE : STORAGE_ARRAY,
      type);
  storage->element = element;
  return storage;
}

// Uniform buffers keep structs and arrays on 16-byte boundaries, and the next
// member off a struct's last one.
static const Storage *plan_member(const Planner *planner, Layout *layout,
                                  uint32_t alignment, uint32_t room) {
  bool is_boxed =
      planner->space == SPACE_UNIFORM &&
      (layout->kind == LAYOUT_ARRAY || layout->kind == LAYOUT_STRUCT);
  for (uint32_t most = alignment; !is_boxed || alignment >= 16; most = 4) {
    const Storage *storage = plan(planner, layout, most, 0);
    if (storage &&
        (is_runtime_sized(storage->type) ||
         round_up(type_size(storage->type), is_boxed ? 16 : 1) <= room)) {
      return storage;
    }
    if (most <= 4 || layout->kind != LAYOUT_STRUCT) {
      break;
    }
  }
  return words(planner, layout, extent(layout), alignment, room,
               planner->space == SPACE_IMMEDIATE ? MOST_IMMEDIATE_WORDS
                                                 : MOST_WORD_MEMBERS);
}

typedef struct Fields {
  LIST(Member) members;
  uint32_t end;
} Fields;

static void add_field(const Planner *planner, Fields *fields, const char *name,
                      const Type *type, uint32_t offset) {
  Context *context = planner->module->context;
  if (offset && !fields->members.count) {
    PUSH(context, fields->members,
         (Member){.source_name = "padding",
                  .type = type_scalar(offset < 4 ? TYPE_F16 : TYPE_U32)});
    fields->end = min_u32(offset, 4);
  }
  if (is_explicit(planner) &&
      round_up(fields->end, type_alignment(type)) != offset) {
    Member *previous = &fields->members.items[fields->members.count - 1];
    previous->padded_size = offset - previous->offset;
  }
  PUSH(context, fields->members,
       (Member){.source_name = name, .type = type, .offset = offset});
  fields->end = offset + (uint32_t)type_size(type);
}

static void add_fields(const Planner *planner, Fields *fields, const char *name,
                       const Layout *layout, const Storage *storage,
                       uint32_t offset) {
  static const char *const components[] = {"_x", "_y", "_z", "_w"};
  Context *context = planner->module->context;
  if (storage->kind != STORAGE_WORD_MEMBERS) {
    add_field(planner, fields, name, storage->type, offset);
    return;
  }
  name = name ? name : "word";
  bool is_vector = layout->kind == LAYOUT_VECTOR && layout->scalar.bits == 32;
  for (uint32_t i = 0; i < storage->word_count; i++) {
    const char *own =
        is_vector ? arena_join(context, name, components[i])
                  : arena_numbered(context, arena_join(context, name, "_"), i);
    add_field(planner, fields, storage->word_count > 1 ? own : name,
              storage->type, offset + i * 4);
  }
}

static bool has_fields(const Type *type, const Fields *fields, bool and_sizes) {
  bool same = type->count == fields->members.count;
  for (uint32_t i = 0; same && i < type->count; i++) {
    const Member *own = &type->structure->members[i],
                 *wanted = &fields->members.items[i];
    same = own->type == wanted->type &&
           own->source_name == wanted->source_name &&
           (!and_sizes || own->padded_size == wanted->padded_size);
  }
  return same;
}

// The first buffer that differs from the plain struct only in padding adds that
// to the plain struct, so that one name serves both.
static const Type *struct_of(const Planner *planner, const Type *plain,
                             const Fields *fields) {
  Struct *structure = plain->structure;
  if (has_fields(plain, fields,
                 structure->is_laid_out && is_explicit(planner))) {
    for (uint32_t i = 0; is_explicit(planner) && i < plain->count; i++) {
      structure->members[i].padded_size = fields->members.items[i].padded_size;
      structure->is_laid_out = true;
      planner->planning->has_padded |= structure->members[i].padded_size;
    }
    if (planner->planning->has_padded) {
      update_struct_layout(plain);
    }
    return plain;
  }
  const Type *variant = structure->variant;
  for (uint32_t i = 0; variant && i < MOST_COMPARED_VARIANTS;
       variant = variant->structure->variant, i++) {
    if (has_fields(variant, fields, true)) {
      return variant;
    }
  }
  variant = type_unique_struct(&planner->module->types, structure->source_name,
                               fields->members.items, fields->members.count);
  variant->structure->suffix =
      planner->space == SPACE_UNIFORM ? "_uniform" : "_stored";
  variant->structure->variant = structure->variant;
  return structure->variant = variant;
}

static int compare_keys(const void *a, const void *b) {
  uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
  return (x > y) - (x < y);
}

// Returns each member's offset and index in one key, in the order of memory.
static uint64_t *sort_members(const Planner *planner, const Layout *layout) {
  uint64_t *keys = NEW_ARRAY(planner->module->context, uint64_t, layout->count);
  bool is_sorted = true;
  for (uint32_t i = 0; i < layout->count; i++) {
    keys[i] = (uint64_t)layout->offsets[i] << 32 | i;
    is_sorted &= !i || keys[i - 1] < keys[i];
  }
  if (!is_sorted) {
    qsort(keys, layout->count, sizeof *keys, compare_keys);
  }
  return keys;
}

// Slang wraps each matrix in a struct with an array of its columns.
static const Storage *plan_columns(const Planner *planner, const Layout *layout,
                                   uint32_t most_alignment, uint32_t stride) {
  const char *name = layout->type->structure->source_name;
  Layout *array =
      layout->count == 1 && !layout->offsets[0] ? layout->members[0] : NULL;
  if (!array || !name || strncmp(name, "_MatrixStorage", 14) != 0 ||
      !is_explicit(planner) || array->kind != LAYOUT_ARRAY ||
      array->count < 2 || array->count > 4 ||
      array->element->kind != LAYOUT_VECTOR ||
      !is_float(array->element->type)) {
    return NULL;
  }
  const Storage *column =
      plan(planner, array->element, most_alignment, array->stride);
  if (!column || (stride && stride != array->count * array->stride)) {
    return NULL;
  }
  Storage *columns = new_storage(
      planner, STORAGE_ARRAY,
      type_matrix(column->type->scalar, array->count, column->type->count));
  Storage *storage = new_storage(planner, STORAGE_COLUMNS, columns->type);
  columns->element = column;
  storage->element = columns;
  return storage;
}

// rust-gpu's matrices are structs of vectors.
static const Storage *plan_matrix(const Planner *planner, const Layout *layout,
                                  uint32_t most_alignment, uint32_t stride) {
  const Type *vector = type_vector(TYPE_F32, 4);
  bool fits = layout->type->structure->acts_as_matrix &&
              planner->space == SPACE_UNIFORM && layout->count >= 3 &&
              layout->count <= 4 && (!stride || stride == layout->count * 16);
  for (uint32_t i = 0; fits && i < layout->count; i++) {
    fits = layout->members[i]->type == vector &&
           layout->members[i]->scalar.bits == 32 &&
           layout->offsets[i] == i * 16;
  }
  const Storage *column =
      fits ? plan(planner, layout->members[0], most_alignment, 16) : NULL;
  if (!column) {
    return NULL;
  }
  Storage *storage = new_storage(planner, STORAGE_ARRAY,
                                 type_matrix(TYPE_F32, layout->count, 4));
  storage->element = column;
  return storage;
}

static const Storage *plan_struct(const Planner *planner, const Layout *layout,
                                  uint32_t most_alignment, uint32_t stride) {
  Context *context = planner->module->context;
  Storage *storage = new_storage(planner, STORAGE_NATIVE, NULL);
  storage->members = NEW_ARRAY(context, const Storage *, layout->count);
  storage->member_indices = NEW_ARRAY(context, uint32_t, layout->count);
  const uint64_t *keys = sort_members(planner, layout);
  Fields fields = {0};
  uint32_t alignment = 1;
  for (uint32_t k = 0; k < layout->count; k++) {
    uint32_t i = (uint32_t)keys[k], offset = layout->offsets[i],
             end = stride ? stride : UINT32_MAX;
    end = k + 1 < layout->count ? (uint32_t)(keys[k + 1] >> 32) : end;
    // An empty struct at the end gets no room, unless words would take more.
    bool is_void = !layout->members[i]->holds &&
                   (planner->space != SPACE_UNIFORM || offset % 16 == 0);
    end = is_void && end == UINT32_MAX ? offset : end;
    const Storage *member = plan_member(
        planner, layout->members[i], lowest_bit(offset, most_alignment),
        is_explicit(planner) ? end - offset : UINT32_MAX);
    if (!member || (is_runtime_sized(member->type) && k + 1 < layout->count) ||
        (!k && offset && most_alignment < 4)) {
      return NULL;
    }
    storage->members[i] = member;
    storage->kind =
        member->kind == STORAGE_NATIVE ? storage->kind : STORAGE_STRUCT;
    add_fields(planner, &fields,
               layout->type->structure->members[i].source_name,
               layout->members[i], member, offset);
    storage->member_indices[i] =
        fields.members.count -
        (member->kind == STORAGE_WORD_MEMBERS ? member->word_count : 1);
    storage->kind =
        storage->member_indices[i] == i ? storage->kind : STORAGE_STRUCT;
    alignment = max_u32(alignment, type_alignment(member->type));
  }
  if (stride && round_up(fields.end, alignment) != stride) {
    Member *last = &fields.members.items[fields.members.count - 1];
    last->padded_size = stride - last->offset;
  }
  storage->type = struct_of(planner, layout->type, &fields);
  storage->kind =
      storage->type == layout->type ? storage->kind : STORAGE_STRUCT;
  return storage;
}

static const Storage *plan(const Planner *planner, Layout *layout,
                           uint32_t most_alignment, uint32_t stride) {
  const Storage *storage = NULL;
  if (!is_explicit(planner) &&
      !demands_of(planner->planning, layout)->is_atomic &&
      !demands_of(planner->planning, layout)->is_split) {
    return new_storage(planner, STORAGE_NATIVE, layout->type);
  }
  if (layout->kind == LAYOUT_STRUCT) {
    // One struct may stand in many places, so both outcomes are remembered.
    for (const Attempt *each = demands_of(planner->planning, layout)->attempts;
         each; each = each->next) {
      if (each->most_alignment == most_alignment && each->stride == stride) {
        return each->storage;
      }
    }
    storage = plan_columns(planner, layout, most_alignment, stride);
    storage = storage ? storage
                      : plan_matrix(planner, layout, most_alignment, stride);
    storage = storage || !layout->count
                  ? storage
                  : plan_struct(planner, layout, most_alignment, stride);
    Attempt *attempt = NEW(planner->module->context, Attempt);
    *attempt = (Attempt){demands_of(planner->planning, layout)->attempts,
                         most_alignment, stride, storage};
    demands_of(planner->planning, layout)->attempts = attempt;
    return storage;
  }
  storage = layout->kind == LAYOUT_ARRAY
                ? plan_array(planner, layout, most_alignment)
                : plan_numbers(planner, layout);
  bool fits = storage && type_alignment(storage->type) <= most_alignment &&
              (!stride || type_stride(storage->type) == stride);
  return fits ? storage : NULL;
}

const Storage *plan_words(Planning *planning, Variable *variable,
                          const Layout *layout, Usage usage) {
  Module *module = planning->module;
  Planner planner = {module, planning, variable->space, variable->is_written,
                     usage};
  Storage *storage =
      (Storage *)words(&planner, layout, extent(layout), ANY_ALIGNMENT,
                       UINT32_MAX, MOST_IMMEDIATE_WORDS);
  if (!storage) {
    fail(module->context, FAIL_LIMIT,
         "the push constants are too large for var<immediate>");
  }
  if (storage->kind == STORAGE_WORD_MEMBERS) {
    Fields fields = {0};
    add_fields(&planner, &fields, NULL, layout, storage, 0);
    storage->type = type_unique_struct(
        &module->types, "Words", fields.members.items, fields.members.count);
    storage->type->structure->is_generated = true;
  }
  return storage;
}

const Storage *plan_storage(Planning *planning, Variable *variable,
                            Usage usage) {
  Module *module = planning->module;
  Planner planner = {module, planning, variable->space, variable->is_written,
                     usage};
  const Storage *storage = plan(&planner, variable->layout, ANY_ALIGNMENT, 0);
  return storage ? storage
                 : plan_words(planning, variable, variable->layout, usage);
}
