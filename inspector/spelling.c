#include "inspector/spelling.h"

const char *const interpolation_names[3] = {"perspective", "linear", "flat"};
const char *const sampling_names[4] = {"center", "centroid", "sample",
                                       "either"};

static void spell_texture(Text *text, const Texture *texture) {
  static const char *const dimensions[] = {"1d", "2d", "3d", "cube"};
  static const char *const accesses[] = {"", ", read>", ", write>",
                                         ", read_write>"};
  text_add(text, texture->access ? "texture_storage_" : "texture_");
  text_add(text, texture->depth ? "depth_" : "");
  text_add(text, texture->multisampled ? "multisampled_" : "");
  text_add(text, dimensions[texture->dimension]);
  text_add(text, texture->arrayed ? "_array" : "");
  if (!texture->depth) {
    text_char(text, '<');
    text_add(text, texture->access ? texel_formats[texture->format].name
                                   : type_scalar(texture->channel)->spelling);
    text_add(text, texture->access ? accesses[texture->access] : ">");
  }
}

uint32_t default_length(const Type *array) {
  if (!array->length) {
    return array->count;
  }
  return likely_value(array->length)->bits;
}

void spell_type(Text *text, const Type *type) {
  if (type->spelling || type->structure) {
    text_name(text, type->spelling ? type->spelling : type->structure->name);
  } else if (type->kind == TYPE_TEXTURE) {
    spell_texture(text, &type->texture);
  } else {
    text_add(text, type->kind == TYPE_ARRAY ? "array<" : "binding_array<");
    spell_type(text, type->element);
    if (type->length && !type->length->is_frozen) {
      text_add(text, ", ");
      text_name(text, type->length->name.text);
    } else if (type->count) {
      text_add(text, ", ");
      text_unsigned(text, default_length(type));
    }
    text_char(text, '>');
  }
}

const char *port_name(const Module *module, const EntryPoint *entry,
                      const Variable *port) {
  const Struct *result = entry->function->result->structure;
  if (port->member == NO_INDEX) {
    return port->name.text;
  }
  return result ? result->members[port->member].name.text
                : printable_copy(module->context, port->hint);
}

const char *space_name(const Variable *variable) {
  if (variable->space == SPACE_STORAGE) {
    return is_writable(variable) ? "storage, read_write" : "storage, read";
  }
  return spaces[variable->space].name;
}
