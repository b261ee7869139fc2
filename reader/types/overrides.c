// Declares an override for each specialization constant.
#include <float.h>

#include "ast/settings.h"
#include "reader/types/types.h"
#include "util/half.h"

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
                         const Type *type, uint32_t id) {
  if (is_float(type) &&
      (setting->number < 0 ? -setting->number : setting->number) <=
          (type->bits == 16 ? HALF_MAX : FLT_MAX)) {
    return constant_float(reader->module, type->scalar, setting->number);
  }
  uint64_t largest =
      UINT64_MAX >> (64 - max_u32(type->bits, 1) + is_signed(type));
  if (setting->is_negative) {
    largest = is_signed(type) ? largest + 1 : 0;
  }
  if (is_float(type) || !setting->is_integer || setting->magnitude > largest) {
    report_error(reader->context, FAIL_NEEDS_OPTION,
                 "the value of --constant does not fit specialization constant "
                 "%u, which is %s",
                 id,
                 is_wide_integer(type) ? "a 64-bit integer" : type->spelling);
    return constant_number(reader->module, type, 1);
  }
  return constant_scalar(reader->module, type->scalar,
                         setting->is_negative ? 0 - setting->magnitude
                                              : setting->magnitude);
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
  reader->module->forms |= FORM_SPECIALIZATION;
  return override;
}

// Constants that share an id may differ until the host sets it. One override
// cannot, so the host must set it. A default of 1 is often a placeholder.
static void merge_default(Variable *override, Node *value) {
  Specialization *source = override->specialization;
  if (source->likely->payload != value->payload) {
    override->default_value = NULL;
    source->likely = source->likely->bits == 1 ? value : source->likely;
  }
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

Node *read_override(Reader *reader, Builder *builder, uint32_t id,
                    Node *value) {
  const Decoration *decoration =
      find_decoration(reader, id, NO_INDEX, SpvDecorationSpecId);
  if (!decoration) {
    return value;
  }
  uint32_t number = decoration->value;
  const Type *type = value->type;
  const char *name = name_of(reader, id_of(reader, id));
  const Setting *setting = *given_slot(reader, number);
  if (setting) {
    return read_given(reader, name, number,
                      given_value(reader, setting, type, number));
  }
  void **slot = override_slot(reader, number);
  Variable *override = *slot =
      *slot ? *slot : new_override(reader, name, number, value);
  if (override->type != type &&
      !(is_integer(override->type) && is_integer(type) &&
        override->type->bits == type->bits)) {
    ask_for_constant(reader->context,
                     report_error(reader->context, FAIL_NEEDS_OPTION,
                                  "specialization constant %u has two types; "
                                  "pass its value, as in --constant %u=1",
                                  number, number),
                     number, 1);
    return value;
  }
  merge_default(override,
                constant_scalar(reader->module, override->type->scalar,
                                constant_bits(value, 0)));
  return as_result(builder, current_value(override->node), type);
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
