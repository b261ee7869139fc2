// Image instructions that take no sampler, and what all of them share.
#include "reader/images.h"

const SourceType *image_of(Reader *reader, const SourceType *type) {
  type = type->opcode == SpvOpTypeSampledImage ? type->element : type;
  if (type->opcode != SpvOpTypeImage) {
    fail_invalid(reader, "expected an image");
  }
  word(reader, type->declaration, IMAGE_FORMAT);
  return type;
}

static bool is_texel_buffer(const Node *node) {
  const Resource *resource = root_of(node)->resource;
  return resource && resource->role == ROLE_TEXEL_BUFFER &&
         node->type == root_of(node)->layout->type;
}

ImageUse begin_image_use(Reader *reader, Instruction instruction, uint32_t at) {
  const Id *id = use_id(reader, word(reader, instruction, at));
  ImageUse use = {.reader = reader,
                  .builder = &reader->builder,
                  .image = id->node,
                  .sampler = sampler_half(reader, id)};
  use.declared = image_of(reader, id->type)->declaration.words;
  if (use.image == reader->no_handle || use.sampler == reader->no_handle) {
    fail_invalid(reader, "a null or undefined image or sampler is used");
  }
  if (is_texel_buffer(use.image)) {
    return use;
  }
  if (use.image->type != &type_handle || use.sampler->type != &type_handle ||
      !root_of(use.image)->texture) {
    fail_invalid(
        reader,
        "an image or sampler does not come from a variable of its kind");
  }
  use.texture = &root_of(use.image)->texture->texture;
  use.is_promoted = use.declared[IMAGE_DIMENSION] == SpvDim1D &&
                    use.texture->dimension != DIMENSION_1D;
  return use;
}

Node *promote(const ImageUse *use, Node *value, Node *second) {
  if (!use->is_promoted) {
    return value;
  }
  return build_construct(use->builder, type_vector(second->type->scalar, 2),
                         NODES(value, second));
}

static Node *float_operand(ImageUse *use, Instruction instruction,
                           uint32_t at) {
  return build_convert(use->builder, TYPE_F32,
                       operand(use->reader, instruction, at).node);
}

void read_image_operands(ImageUse *use, Instruction instruction, uint32_t at) {
  enum {
    KNOWN = 0x17fff,
    HAS_SCOPE = SpvImageOperandsMakeTexelAvailableMask |
                SpvImageOperandsMakeTexelVisibleMask
  };
  Reader *reader = use->reader;
  uint32_t mask = at < instruction.count ? instruction.words[at++] : 0;
  if (mask & ~(uint32_t)KNOWN) {
    fail_invalid(reader, "an image instruction has an unknown operand");
  }
  if (mask & SpvImageOperandsBiasMask) {
    use->bias = float_operand(use, instruction, at++);
  }
  if (mask & SpvImageOperandsLodMask) {
    use->level = operand(reader, instruction, at++).node;
  }
  for (uint32_t i = 0; i < 2 && mask & SpvImageOperandsGradMask; i++) {
    use->gradients[i] = promote(use, float_operand(use, instruction, at++),
                                constant_f32(reader->module, 0));
  }
  if (mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask)) {
    Value offset = operand(reader, instruction, at);
    bool samples = instruction.opcode < SpvOpImageFetch;
    if (samples && mask & SpvImageOperandsConstOffsetMask &&
        !is_constant(offset.node)) {
      offset.node = freeze(reader, static_value(reader, instruction.words[at]));
    }
    use->offset = promote(use, as_integer(reader, offset, true),
                          constant_scalar(reader->module, TYPE_I32, 0));
    at++;
  }
  if (mask & SpvImageOperandsConstOffsetsMask) {
    use->offsets = operand(reader, instruction, at++).node;
  }
  if (mask & SpvImageOperandsSampleMask) {
    use->sample = index_operand(reader, instruction, at++);
  }
  if (mask & SpvImageOperandsMinLodMask) {
    use->least_level = float_operand(use, instruction, at++);
  }
  if (mask & SpvImageOperandsOffsetsMask) {
    use->offsets = operand(reader, instruction, at).node;
  }
  if (mask & HAS_SCOPE && root_of(use->image)->resource) {
    root_of(use->image)->resource->is_coherent = true;
  }
}

Node *view_of(const ImageUse *use, Role role) {
  const Type *type =
      role == ROLE_COMPARISON ? &type_comparison_sampler : &type_sampler;
  if (role == ROLE_TEXTURE) {
    type = root_of(use->image)->texture;
  } else if (role == ROLE_FLOAT_VIEW) {
    Texture texture = *use->texture;
    texture.depth = false;
    type = type_texture(&use->reader->module->types, texture);
  }
  Node *view =
      build_node(use->builder, NODE_VIEW, type,
                 NODES(role < ROLE_SAMPLER ? use->image : use->sampler));
  view->op = (uint8_t)role;
  return view;
}

Node *call_texture(const ImageUse *use, Builtin builtin, uint32_t count,
                   Node *const *arguments) {
  Node *present[8];
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++) {
    present[kept] = arguments[i];
    kept += arguments[i] != NULL;
  }
  return build_builtin(use->builder, builtin, kept, present);
}

Node *widen_texel(Builder *builder, Node *texel) {
  Lane lanes[4];
  texel = build_convert(builder, texel->type->scalar, texel);
  for (uint32_t i = 0; i < 4; i++) {
    lanes[i] =
        i < texel->type->count
            ? (Lane){texel, i}
            : (Lane){constant_number(builder->module,
                                     type_scalar(texel->type->scalar), i == 3),
                     0};
  }
  return texel->type->count == 4 ? texel : build_lanes(builder, 4, lanes);
}

// Reads integer coordinates, and the operands after them.
static void read_texel_position(ImageUse *use, Instruction instruction,
                                uint32_t at, uint32_t operands_at) {
  Builder *builder = use->builder;
  Node *given = index_operand(use->reader, instruction, at);
  read_image_operands(use, instruction, operands_at);
  if (!use->texture) {
    use->coordinates = build_slice(builder, given, 0, 1);
    return;
  }
  // A storage cube's third coordinate is already a layer of the 2D array.
  uint32_t count = texture_coordinate_count(use->texture) - use->is_promoted;
  Node *coordinates =
      promote(use, build_slice(builder, given, 0, count),
              constant_scalar(builder->module, given->type->scalar, 0));
  use->layer =
      use->texture->arrayed ? build_slice(builder, given, count, 1) : NULL;
  if (use->declared[IMAGE_DIMENSION] == SpvDimSubpassData) {
    Node *position = build_slice(
        builder,
        build_load(builder, system_input(use->reader, SYSTEM_POSITION)), 0, 2);
    use->offset = build_convert(builder, TYPE_I32, position);
  }
  if (use->offset) {
    coordinates = build_binary(builder, OP_ADD,
                               build_convert(builder, TYPE_I32, coordinates),
                               use->offset);
  }
  use->coordinates = coordinates;
}

static Node *read_texel(Reader *reader, Instruction instruction) {
  ImageUse use = begin_image_use(reader, instruction, 3);
  read_texel_position(&use, instruction, 4, 5);
  if (!use.texture) {
    return load_buffer_texel(reader, use.image, use.coordinates);
  }
  Node *last = use.texture->multisampled ? use.sample : use.level;
  if (!last && !use.texture->access) {
    last = constant_scalar(reader->module, TYPE_I32, 0);
  }
  Node *texel = call_texture(
      &use, BUILTIN_TEXTURE_LOAD,
      NODES(view_of(&use, ROLE_TEXTURE), use.coordinates, use.layer, last));
  texel->flags |= NODE_KEEP;
  return widen_texel(use.builder, texel);
}

static void write_texel(Reader *reader, Instruction instruction) {
  ImageUse use = begin_image_use(reader, instruction, 1);
  read_texel_position(&use, instruction, 2, 4);
  Node *texel = widen_texel(use.builder, operand(reader, instruction, 3).node);
  if (!use.texture) {
    store_buffer_texel(reader, use.image, use.coordinates, texel);
    return;
  }
  if (use.level) {
    fail_feature(reader, "writes to a chosen mip level");
  }
  texel = build_convert(use.builder, use.texture->channel, texel);
  call_texture(
      &use, BUILTIN_TEXTURE_STORE,
      NODES(view_of(&use, ROLE_TEXTURE), use.coordinates, use.layer, texel));
}

static Node *query(const ImageUse *use, Builtin builtin, Node *level) {
  Node *result =
      call_texture(use, builtin, NODES(view_of(use, ROLE_TEXTURE), level));
  result->flags |= builtin == BUILTIN_TEXTURE_NUM_LAYERS ? 0 : NODE_KEEP;
  return result;
}

static Node *read_query(Reader *reader, Instruction instruction) {
  ImageUse use = begin_image_use(reader, instruction, 3);
  if (!use.texture) {
    return build_builtin(use.builder, BUILTIN_ARRAY_LENGTH, NODES(use.image));
  }
  if (instruction.opcode == SpvOpImageQueryLevels ||
      instruction.opcode == SpvOpImageQuerySamples) {
    return query(&use,
                 instruction.opcode == SpvOpImageQueryLevels
                     ? BUILTIN_TEXTURE_NUM_LEVELS
                     : BUILTIN_TEXTURE_NUM_SAMPLES,
                 NULL);
  }
  Node *level = instruction.opcode == SpvOpImageQuerySizeLod
                    ? index_operand(reader, instruction, 4)
                    : NULL;
  Node *size = query(&use, BUILTIN_TEXTURE_DIMENSIONS,
                     level && !is_splat_of(level, 0) ? level : NULL);
  size = use.is_promoted ? build_slice(use.builder, size, 0, 1) : size;
  if (!use.declared[IMAGE_ARRAYED] || size->type->count > 2) {
    return size;
  }
  Node *layers = query(&use, BUILTIN_TEXTURE_NUM_LAYERS, NULL);
  if (use.texture->access && use.declared[IMAGE_DIMENSION] == SpvDimCube) {
    layers = build_binary_with(use.builder, OP_DIVIDE, layers, 6);
  }
  return build_construct(use.builder,
                         type_vector(TYPE_U32, size->type->count + 1),
                         NODES(size, layers));
}

static void define_result(Reader *reader, Instruction instruction,
                          Node *result) {
  SourceType *type = result_type(reader, instruction);
  const Type *wanted = value_type(reader, type);
  if (is_scalar_or_vector(wanted) &&
      is_float(wanted) == is_float(result->type)) {
    result = build_slice(&reader->builder, result, 0, wanted->count);
    result = is_float(wanted)
                 ? build_convert(&reader->builder, wanted->scalar, result)
                 : as_result(reader, result, type);
  }
  define_value(reader, instruction, result);
}

static void read_handle(Reader *reader, Instruction instruction) {
  const Id *image = use_id(reader, word(reader, instruction, 3));
  const Id *sampler = instruction.opcode == SpvOpImage
                          ? image
                          : use_id(reader, word(reader, instruction, 4));
  if (!is_handle_type(image->type) || !is_handle_type(sampler->type) ||
      !is_handle_type(result_type(reader, instruction))) {
    fail_invalid(reader, "expected an image or a sampler");
  }
  Node *second = sampler->node;
  set_sampler(reader, define(reader, instruction, image->node), second);
}

// Only a texel buffer's texels are memory that atomics can reach.
static void read_texel_pointer(Reader *reader, Instruction instruction) {
  Node *buffer = pointer_operand(reader, instruction, 3).node;
  if (!is_texel_buffer(buffer) ||
      result_type(reader, instruction)->opcode != SpvOpTypePointer) {
    fail_opcode(reader, instruction.opcode);
  }
  define(reader, instruction,
         build_access(&reader->builder, buffer,
                      index_operand(reader, instruction, 4)));
}

bool read_image_instruction(Reader *reader, Instruction instruction) {
  switch (instruction.opcode) {
  case SpvOpSampledImage:
  case SpvOpImage:
    read_handle(reader, instruction);
    return true;
  case SpvOpImageTexelPointer:
    read_texel_pointer(reader, instruction);
    return true;
  case SpvOpImageWrite:
    write_texel(reader, instruction);
    return true;
  case SpvOpImageFetch:
  case SpvOpImageRead:
    define_result(reader, instruction, read_texel(reader, instruction));
    return true;
  case SpvOpImageGather:
  case SpvOpImageDrefGather:
    define_result(reader, instruction, read_gather(reader, instruction));
    return true;
  case SpvOpImageQuerySizeLod:
  case SpvOpImageQuerySize:
  case SpvOpImageQueryLevels:
  case SpvOpImageQuerySamples:
    define_result(reader, instruction, read_query(reader, instruction));
    return true;
  case SpvOpImageQueryLod:
    define_result(reader, instruction, read_level_query(reader, instruction));
    return true;
  default:
    if (instruction.opcode < SpvOpImageSampleImplicitLod ||
        instruction.opcode > SpvOpImageSampleProjDrefExplicitLod) {
      return false;
    }
    define_result(reader, instruction, read_sample(reader, instruction));
    return true;
  }
}
