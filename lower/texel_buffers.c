// A texel buffer is a storage buffer of integer channels, decoded by its
// format. So is an image buffer, after a header with its size.
#include "lower/images.h"

static bool is_packed(const TexelFormat *format) { return format->bits % 8; }

static Layout *texel_layout(Types *types, uint32_t index) {
  const TexelFormat *format = &texel_formats[index];
  bool is_signed =
      format->encoding == ENCODING_SINT || format->encoding == ENCODING_SNORM;
  Scalar scalar = {is_packed(format) ? 32 : format->bits,
                   format->encoding == ENCODING_FLOAT && format->bits == 32,
                   is_signed};
  Layout *texel = layout_scalar(types, scalar_value_type(scalar), scalar);
  if (format->channels > 1 && !is_packed(format)) {
    texel = layout_repeated(types, LAYOUT_VECTOR,
                            type_vector(texel->type->scalar, format->channels),
                            texel, format->channels, texel->size);
  }
  return texel;
}

void lower_texel_buffer(Module *module, Variable *variable) {
  Types *types = &module->types;
  Layout *texel = texel_layout(types, variable->resource->format);
  variable->layout = variable->resource->role == ROLE_IMAGE_BUFFER
                         ? layout_of_words(types, 0)
                         : layout_repeated(types, LAYOUT_ARRAY,
                                           type_array(types, texel->type, 0),
                                           texel, 0, texel->size);
  set_space(variable, SPACE_STORAGE);
  set_type(module, variable,
           variable->type->kind == TYPE_DESCRIPTORS
               ? type_descriptor_array(&module->types, variable->layout->type,
                                       variable->type->count)
               : variable->layout->type);
}

typedef struct Channel {
  uint32_t offset, bits; // the offset is within a packed word
} Channel;

static Channel channel_of(const TexelFormat *format, uint32_t index) {
  uint32_t offset = is_packed(format) ? index * format->bits : 0;
  return (Channel){offset, min_u32(format->bits, 32 - offset)};
}

static Node *largest_value(Module *module, const TexelFormat *format,
                           Channel channel) {
  return constant_f32(
      module,
      (float)((1U << (channel.bits - (format->encoding == ENCODING_SNORM))) -
              1));
}

// The 10- and 11-bit floats are halves without the sign and the lowest bits.
static uint32_t half_shift(Channel channel) {
  return channel.bits < 16 ? 15 - channel.bits : 0;
}

static Node *decode_channel(Builder *builder, const TexelFormat *format,
                            Channel channel, Node *value) {
  if (is_packed(format)) {
    value = build_binary_with(
        builder, OP_AND,
        build_binary_with(builder, OP_SHIFT_RIGHT, value, channel.offset),
        (1U << channel.bits) - 1);
  }
  if (is_integer_format(format) || format->bits == 32) {
    return value;
  }
  if (format->encoding == ENCODING_FLOAT) {
    value =
        build_binary_with(builder, OP_SHIFT_LEFT, value, half_shift(channel));
    return build_extract_at(
        builder,
        build_builtin(builder, BUILTIN_UNPACK_2X16_FLOAT, NODES(value)), 0);
  }
  value =
      build_binary(builder, OP_DIVIDE, build_convert(builder, TYPE_F32, value),
                   largest_value(builder->module, format, channel));
  return format->encoding == ENCODING_SNORM
             ? build_builtin(builder, BUILTIN_MAX,
                             NODES(value, constant_f32(builder->module, -1)))
             : value;
}

static Node *encode_channel(Builder *builder, const TexelFormat *format,
                            Channel channel, Node *value) {
  Module *module = builder->module;
  if (is_integer_format(format) || format->bits == 32) {
    return value;
  }
  if (format->encoding == ENCODING_FLOAT) {
    value = is_packed(format)
                ? build_builtin(builder, BUILTIN_MAX,
                                NODES(value, constant_f32(module, 0)))
                : value;
    return build_binary_with(
        builder, OP_SHIFT_RIGHT,
        build_builtin(builder, BUILTIN_HALF_BITS, NODES(value)),
        half_shift(channel));
  }
  bool is_signed = format->encoding == ENCODING_SNORM;
  value = build_builtin(builder, BUILTIN_CLAMP,
                        NODES(value, constant_f32(module, is_signed ? -1 : 0),
                              constant_f32(module, 1)));
  value = build_binary(builder, OP_MULTIPLY, value,
                       largest_value(module, format, channel));
  return build_convert(builder, is_signed ? TYPE_I32 : TYPE_U32,
                       build_builtin(builder, BUILTIN_ROUND, NODES(value)));
}

static Node *clamp_integer(Builder *builder, Node *value, uint32_t bits) {
  uint32_t largest = UINT32_MAX >> (32 - bits + is_signed(value->type));
  Node *high = constant_splat(builder->module, value->type, largest);
  return is_signed(value->type)
             ? build_builtin(builder, BUILTIN_CLAMP,
                             NODES(value,
                                   build_unary(builder, OP_COMPLEMENT, high),
                                   high))
             : build_builtin(builder, BUILTIN_MIN, NODES(value, high));
}

Node *round_texel(Builder *builder, uint32_t number, Node *texel) {
  const TexelFormat *format = &texel_formats[number];
  Lane lanes[4] = {{texel, 0}};
  for (uint32_t i = 0; i < format->channels; i++) {
    Channel channel = {0, channel_of(format, i).bits};
    Node *value = build_extract_at(builder, texel, i);
    lanes[i].source =
        is_integer_format(format)
            ? clamp_integer(builder, value, channel.bits)
            : decode_channel(builder, format, channel,
                             encode_channel(builder, format, channel, value));
  }
  return widen_texel(builder, build_lanes(builder, format->channels, lanes));
}

static uint32_t memory_order(uint32_t format, uint32_t channel) {
  return format == FORMAT_BGRA8UNORM && channel < 3 ? 2 - channel : channel;
}

// The words of an image buffer's header.
enum {
  HEADER_WIDTH,
  HEADER_HEIGHT,
  HEADER_DEPTH,
  HEADER_ROW,
  HEADER_BYTES = 256
};

static Node *header(Builder *builder, Node *buffer, uint32_t word) {
  return build_load(builder, build_access_at(builder, buffer, word));
}

// The header's word for each coordinate. Returns how many there are.
static uint32_t list_axes(uint32_t flags, uint32_t axes[3]) {
  uint32_t count = 0;
  axes[count++] = HEADER_WIDTH;
  if (!(flags & IMAGE_IS_1D)) {
    axes[count++] = HEADER_HEIGHT;
  }
  if (flags & (IMAGE_IS_3D | IMAGE_IS_CUBE | IMAGE_IS_ARRAYED)) {
    axes[count++] = HEADER_DEPTH;
  }
  return count;
}

Node *buffer_size(Builder *builder, Node *buffer, uint32_t flags) {
  if (root_of(buffer)->resource->role == ROLE_TEXEL_BUFFER) {
    return build_builtin(builder, BUILTIN_ARRAY_LENGTH, NODES(buffer));
  }
  uint32_t axes[3], count = list_axes(flags, axes);
  Lane lanes[3] = {{buffer, 0}};
  for (uint32_t i = 0; i < count; i++) {
    lanes[i] = (Lane){header(builder, buffer, axes[i]), 0};
  }
  if (flags & IMAGE_IS_CUBE) {
    lanes[count - 1].source =
        build_binary_with(builder, OP_DIVIDE, lanes[count - 1].source, 6);
  }
  return build_lanes(builder, count, lanes);
}

BufferTexel find_buffer_texel(Builder *builder, Node *buffer, uint32_t flags,
                              Node *coordinates) {
  Module *module = builder->module;
  const Resource *resource = root_of(buffer)->resource;
  coordinates = build_convert(builder, TYPE_U32, coordinates);
  if (resource->role == ROLE_TEXEL_BUFFER) {
    Node *index = build_slice(builder, coordinates, 0, 1);
    return (BufferTexel){build_access(builder, buffer, index),
                         build_binary(builder, OP_LESS, index,
                                      buffer_size(builder, buffer, flags))};
  }
  uint32_t axes[3], count = list_axes(flags, axes);
  Node *zero = constant_u32(module, 0), *at[3] = {zero, zero, zero},
       *exists = NULL;
  for (uint32_t i = 0; i < count; i++) {
    at[axes[i]] = build_slice(builder, coordinates, i, 1);
    Node *is_within = build_binary(builder, OP_LESS, at[axes[i]],
                                   header(builder, buffer, axes[i]));
    exists = exists ? build_binary(builder, OP_LOGICAL_AND, exists, is_within)
                    : is_within;
  }
  Layout *layout = texel_layout(&module->types, resource->format);
  Node *row = at[HEADER_HEIGHT],
       *offset = build_binary_with(builder, OP_MULTIPLY, at[HEADER_WIDTH],
                                   layout->size);
  if (axes[count - 1] == HEADER_DEPTH) {
    row = build_binary(builder, OP_ADD,
                       build_binary(builder, OP_MULTIPLY, at[HEADER_DEPTH],
                                    header(builder, buffer, HEADER_HEIGHT)),
                       row);
  }
  if (count > 1) {
    offset = build_binary(builder, OP_ADD,
                          build_binary(builder, OP_MULTIPLY, row,
                                       header(builder, buffer, HEADER_ROW)),
                          offset);
  }
  Node *pointer = build_construct(
      builder, type_pointer(),
      NODES(build_binary_with(builder, OP_ADD, offset, HEADER_BYTES), zero));
  return (BufferTexel){
      build_dereference(builder, buffer, pointer, layout,
                        layout->size % 4 ? 0 : POINTER_AT_WORD),
      exists};
}

Node *load_buffer_texel(Builder *builder, BufferTexel place) {
  uint32_t number = root_of(place.reference)->resource->format;
  const TexelFormat *format = &texel_formats[number];
  Node *stored = build_load(builder, place.reference);
  if (place.reference->kind == NODE_DEREFERENCE) {
    stored = build_select(builder, place.exists, stored,
                          constant_zero(builder->module, stored->type));
  }
  Lane lanes[4] = {{stored, 0}};
  for (uint32_t i = 0; i < format->channels; i++) {
    Node *value = is_packed(format) ? stored
                                    : build_slice(builder, stored,
                                                  memory_order(number, i), 1);
    lanes[i] = (Lane){
        decode_channel(builder, format, channel_of(format, i), value), 0};
  }
  return widen_texel(builder, build_lanes(builder, format->channels, lanes));
}

void store_buffer_texel(Builder *builder, BufferTexel place, Node *texel) {
  uint32_t number = root_of(place.reference)->resource->format;
  const TexelFormat *format = &texel_formats[number];
  Node *packed = constant_u32(builder->module, 0);
  Lane lanes[4] = {{packed, 0}};

  for (uint32_t i = 0; i < format->channels; i++) {
    Channel channel = channel_of(format, i);
    Node *value =
        encode_channel(builder, format, channel,
                       build_slice(builder, texel, memory_order(number, i), 1));
    lanes[i] = (Lane){value, 0};
    if (is_packed(format)) {
      value =
          build_binary_with(builder, OP_AND, value, (1U << channel.bits) - 1);
      packed = build_binary(
          builder, OP_OR, packed,
          build_binary_with(builder, OP_SHIFT_LEFT, value, channel.offset));
    }
  }
  Node *stored = is_packed(format)
                     ? packed
                     : build_lanes(builder, format->channels, lanes);
  // Vulkan drops a write out of range; WGSL may move it to another texel.
  Builder then = build_then(builder, place.exists);
  root_of(place.reference)->is_written = true;
  build_store(&then, place.reference, stored);
}
