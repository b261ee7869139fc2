// Declares an override for each specialization constant, or two for 64 bits.
#include <float.h>

#include "ast/settings.h"
#include "reader/values.h"
#include "util/half.h"

enum { LARGEST_OVERRIDE_ID = 65535 };

static const Setting *find_value(const Reader *reader, uint32_t id,
                                 const char *name) {
  const Setting *latest = NULL;
  for (const Setting *each = reader->module->options->settings; each;
       each = each->next) {
    if (each->kind == SETTING_CONSTANT &&
        (each->name[0] ? name && strcmp(each->name, name) == 0
                       : each->from.binding == id)) {
      mark_matched(reader->module, each);
      latest = latest ? latest : each;
    }
  }
  return latest;
}

static Node *given_value(Reader *reader, const Setting *setting,
                         SourceType *source, uint32_t id) {
  const Type *type = value_type(reader, source);
  uint32_t width = source->scalar.bits ? source->scalar.bits : 1;
  if (is_float(type) &&
      (setting->number < 0 ? -setting->number : setting->number) <=
          (width == 16 ? HALF_MAX : FLT_MAX)) {
    float value = width == 16 ? half_to_float(half_from_double(setting->number))
                              : (float)setting->number;
    return constant_scalar(reader->module, type->scalar, float_bits(value));
  }
  uint64_t largest = UINT64_MAX >> (64 - width + source->scalar.is_signed);
  if (setting->is_negative) {
    largest = source->scalar.is_signed ? largest + 1 : 0;
  }
  if (is_float(type) || !setting->is_integer || setting->magnitude > largest) {
    report_error(
        reader->context, FAIL_NEEDS_OPTION,
        "the value of --constant does not fit specialization constant %u, "
        "which is %s",
        id, is_wide(source) ? "a 64-bit integer" : type->spelling);
    return constant_number(reader->module, type, 1);
  }
  uint64_t bits =
      setting->is_negative ? 0 - setting->magnitude : setting->magnitude;
  Node *halves[] = {
      constant_scalar(reader->module, type->scalar, (uint32_t)bits),
      constant_u32(reader->module, (uint32_t)(bits >> 32))};
  return is_wide(source) ? constant_composite(reader->module, type, halves)
                         : halves[0];
}

// Every use names the same node, so changing it in place changes them all.
static void freeze_word(Variable *override) {
  const Node *value = override->default_value
                          ? override->default_value
                          : override->specialization->likely;
  override->is_frozen = true;
  override->node->kind = NODE_CONSTANT;
  override->node->variable = NULL;
  override->node->bits = value->bits;
  override->node->flags = value->flags | NODE_UNSETTLED;
}

void freeze_override(Variable *override) {
  const Specialization *source = override->specialization;
  freeze_word(source->low ? source->low : override);
  if (source->high) {
    freeze_word(source->high);
  }
}

static Variable *new_override(Reader *reader, const char *name, uint32_t number,
                              Node *value) {
  Variable *override =
      new_variable(reader->module, SPACE_OVERRIDE, value->type, NULL);
  name_variable(override, name);
  override->hint = override->hint
                       ? override->hint
                       : arena_numbered(reader->context, "constant_", number);
  override->id = number;
  override->input = (uint8_t)reader->input;
  override->default_value = value;
  override->specialization = NEW(reader->context, Specialization);
  *override->specialization = (Specialization){.id = number, .likely = value};
  PUSH(reader->context, reader->module->overrides, override);
  return override;
}

static void add_high_word(Reader *reader, Variable *low, Node *value) {
  Variable *high = new_override(reader, NULL, low->id, value);
  high->hint = arena_join(reader->context, low->hint, "_high");
  high->id = LARGEST_OVERRIDE_ID + 1;
  high->specialization->low = low->specialization->low = low;
  high->specialization->high = low->specialization->high = high;
}

// Constants that share an id may differ until the host sets it. One override
// cannot, so the host must set it. A default of 1 is often a placeholder.
static void merge_default(Variable *override, Node *value) {
  Specialization *source = override->specialization;
  if (source->likely->bits != value->bits) {
    override->default_value = NULL;
    source->likely = source->likely->bits == 1 ? value : source->likely;
  }
}

static Node *use_override(Reader *reader, Variable *override,
                          const SourceType *type) {
  Builder *builder = &reader->builder;
  const Specialization *source = override->specialization;
  if (source->high) {
    return build_construct(builder, type_vector(TYPE_U32, 2),
                           NODES(override->node, source->high->node));
  }
  if (source->non_finite) {
    return build_select(
        builder,
        build_binary(builder, OP_EQUAL, override->node, source->likely),
        source->non_finite, override->node);
  }
  return as_result(reader, override->node, type);
}

// No override is infinite or NaN, so the finite number next to the largest,
// which no host is likely to pass, stands for such a default.
static Node *finite_stand_in(Module *module, const Node *value) {
  uint32_t size =
      value->type->scalar == TYPE_F16 ? float_bits(65472) : 0x7f7ffffe;
  return constant_scalar(module, value->type->scalar,
                         (value->bits & 0x80000000) | size);
}

static void **override_slot(Reader *reader, uint32_t number) {
  const uint32_t key[] = {
      reader->module->options->split_stages ? reader->input : 0, number};
  return table_slot(reader->context, &reader->shared->overrides, key,
                    sizeof key);
}

Variable *find_override(Reader *reader, uint32_t number) {
  return *override_slot(reader, number);
}

static Node *read_given(Reader *reader, const char *name, uint32_t number,
                        Node *value) {
  void **slot = override_slot(reader, number);
  Variable *override = *slot =
      *slot ? *slot : new_override(reader, name, number, value);
  override->is_frozen = override->specialization->is_given = true;
  return value;
}

// A value that is given for a name holds for all constants with its id.
static void **given_slot(Reader *reader, uint32_t number) {
  const uint32_t key[] = {
      reader->module->options->split_stages ? reader->input : 0, number, 0};
  return table_slot(reader->context, &reader->shared->overrides, key,
                    sizeof key);
}

Node *read_override(Reader *reader, Instruction instruction) {
  Module *module = reader->module;
  const Id *id = id_of(reader, word(reader, instruction, 2));
  SourceType *type = result_type(reader, instruction);
  Node *value = read_scalar_constant(reader, instruction);
  expect_type(&reader->builder, value, value_type(reader, type));
  const Decoration *decoration = find_decoration(reader, instruction.words[2],
                                                 NO_INDEX, SpvDecorationSpecId);
  if (!decoration) {
    return value;
  }
  uint32_t number = decoration->value;
  const char *name = name_of(reader, id);
  const Setting *setting = *given_slot(reader, number);
  if (setting) {
    return read_given(reader, name, number,
                      given_value(reader, setting, type, number));
  }
  Node *own = is_wide(type) ? constant_child(module, value, 0) : value;
  own = own->flags & NODE_NON_FINITE ? finite_stand_in(module, own) : own;
  void **slot = override_slot(reader, number);
  if (!*slot) {
    Variable *added = *slot = new_override(reader, name, number, own);
    added->specialization->non_finite =
        value->flags & NODE_NON_FINITE ? value : NULL;
    if (is_wide(type)) {
      add_high_word(reader, added, constant_child(module, value, 1));
    }
  }
  Variable *override = *slot, *high = override->specialization->high;
  if ((override->type != own->type &&
       !(is_integer(override->type) && is_integer(own->type))) ||
      is_wide(type) != (high != NULL)) {
    ask_for_constant(
        reader->context,
        report_error(
            reader->context, FAIL_NEEDS_OPTION,
            "specialization constant %u has two types; pass its value, "
            "as in --constant %u=1",
            number, number),
        number, 1);
    return value;
  }
  merge_default(override, own);
  if (high) {
    merge_default(high, constant_child(module, value, 1));
  }
  return use_override(reader, override, type);
}

void match_constants(Reader *reader) {
  for (uint32_t i = 0;
       reader->module->matches && i < reader->spec_constants.count; i++) {
    uint32_t id =
        instruction_at(reader, reader->spec_constants.items[i]).words[2];
    const Decoration *number =
        find_decoration(reader, id, NO_INDEX, SpvDecorationSpecId);
    if (!number) {
      continue;
    }
    const char *name = name_of(reader, id_of(reader, id));
    const Setting *setting = find_value(reader, number->value, name),
                  *known = *given_slot(reader, number->value);
    if (setting && (!known || known->index < setting->index)) {
      *given_slot(reader, number->value) = (void *)setting;
    }
    offer_name(reader->module, SETTING_CONSTANT, name,
               arena_numbered(reader->context, "", number->value));
  }
}

// Those that nothing reads are declared too, since WebGPU rejects unknown ids.
void declare_overrides(Reader *reader) {
  for (uint32_t i = 0; i < reader->spec_constants.count; i++) {
    Instruction instruction =
        instruction_at(reader, reader->spec_constants.items[i]);
    blame(reader, instruction);
    Scalar scalar = result_type(reader, instruction)->scalar;
    if (!scalar.is_float || scalar.bits != 64) {
      static_value(reader, instruction.words[2]);
    }
  }
}

void ask_for_constant(Context *context, Problem *problem, uint32_t id,
                      int64_t guess) {
  add_fix(context, problem, "--constant",
          arena_format(context, "%u=%lld", id, (long long)guess));
  problem->is_guess = true;
}

static int64_t likely_number(const Specialization *source) {
  const Node *value = source->likely;
  if (source->high) {
    return (int64_t)((uint64_t)source->high->specialization->likely->bits
                         << 32 |
                     value->bits);
  }
  if (is_float(value->type)) {
    return 1;
  }
  return value->type->scalar == TYPE_I32 ? (int32_t)value->bits
                                         : (int64_t)value->bits;
}

static void report_frozen(Context *context, const Variable *override) {
  enum { LIKELY_WORKGROUP = 64 };
  static const char reason[] =
      "gives a length, an offset or an operand that WGSL needs as a constant";
  const Specialization *source = override->specialization;
  const char *label =
      override->source_name
          ? arena_format(context, "%u ('%.100s')", source->id, override->hint)
          : arena_numbered(context, "", source->id);
  int64_t value = likely_number(source);
  bool is_placeholder = override->default_value && source->workgroup_axes &&
                        value == 1 && !override->source_name;
  context->word = override->word;
  if (is_placeholder || !override->default_value) {
    value =
        is_placeholder && source->workgroup_axes & 1 ? LIKELY_WORKGROUP : value;
    ask_for_constant(
        context,
        report_error(
            context, FAIL_NEEDS_OPTION,
            "specialization constant %s %s, and %s; pass its value, as "
            "in --constant %u=%lld",
            label, reason,
            is_placeholder ? "its default of 1 is only a placeholder "
                             "for a workgroup size"
                           : "it has two different defaults",
            source->id, (long long)value),
        source->id, value);
    return;
  }
  ask_for_constant(
      context,
      report_warning(context, "frozen-constant",
                     "specialization constant %s %s, so it is frozen at its "
                     "default; choose its value with --constant %u=%lld",
                     label, reason, source->id, (long long)value),
      source->id, value);
}

// WGSL's ids have 16 bits. Those that need one take the highest that are free.
static void renumber(Module *module) {
  enum { WORDS = (LARGEST_OVERRIDE_ID + 1) / 32 };
  uint32_t *taken = NEW_ARRAY(module->context, uint32_t, WORDS);
  const VariableList *overrides = &module->overrides;
  for (uint32_t i = 0; i < overrides->count; i++) {
    uint32_t id = overrides->items[i]->id;
    taken[id / 32 % WORDS] |= (uint32_t)(id <= LARGEST_OVERRIDE_ID) << id % 32;
  }
  for (uint32_t i = 0, id = LARGEST_OVERRIDE_ID + 1; i < overrides->count;
       i++) {
    Variable *override = overrides->items[i];
    if (!override->specialization || override->is_frozen ||
        override->id <= LARGEST_OVERRIDE_ID) {
      continue;
    }
    do {
      if (!id--) {
        fail(module->context, FAIL_LIMIT, "WGSL has only %d override ids",
             LARGEST_OVERRIDE_ID + 1);
      }
    } while (taken[id / 32] >> id % 32 & 1);
    override->id = id;
  }
}

void settle_overrides(Module *module) {
  bool renumbers = false;
  for (uint32_t i = 0; i < module->overrides.count; i++) {
    Variable *override = module->overrides.items[i];
    const Specialization *source = override->specialization;
    module->has_overrides |= !override->is_frozen;
    if (!source) {
      continue;
    }
    renumbers |= override->id > LARGEST_OVERRIDE_ID;
    if (override->is_frozen && !source->is_given && source->high != override) {
      report_frozen(module->context, override);
    }
  }
  if (renumbers) {
    renumber(module);
  }
}
