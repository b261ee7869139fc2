// Image instructions, as NODE_IMAGEs.
#include "ast/images.h"
#include "reader/instructions/instructions.h"

typedef struct ImageReader {
  Reader *reader;
  Instruction instruction;
  Node *operands[IMAGE_OPERAND_COUNT];
  uint32_t flags;
  const Texture *texture; // NULL for a texel buffer
  const Type *texel;
} ImageReader;

static uint32_t flags_of(const Reader *reader, const uint32_t *declared) {
  uint32_t dimension = declared[IMAGE_WORD_DIMENSION];
  return (dimension == SpvDim1D ? IMAGE_IS_1D : 0) |
         (dimension == SpvDimCube ? IMAGE_IS_CUBE : 0) |
         (dimension == SpvDim3D ? IMAGE_IS_3D : 0) |
         (reader->has_derivative_groups && reader->stages >> STAGE_COMPUTE & 1
              ? IMAGE_IN_COMPUTE
              : 0) |
         (dimension == SpvDimSubpassData ? IMAGE_IS_ATTACHMENT : 0) |
         (declared[IMAGE_WORD_ARRAYED] ? IMAGE_IS_ARRAYED : 0) |
         (reader->indexes_non_uniformly ? IMAGE_MAY_DIVERGE : 0);
}

static ImageReader begin_image(Reader *reader, Instruction instruction,
                               uint32_t at, bool samples) {
  const Id *id = use_id(reader, word(reader, instruction, at));
  const uint32_t *declared = image_of(reader, id->type)->declaration.words;
  Node *image = id->node, *sampler = sampler_half(reader, id);
  if (image == reader->no_handle || sampler == reader->no_handle) {
    fail_invalid(reader, "a null or undefined image or sampler is used");
  }
  const Variable *root = root_of(image);
  if (image->type != &type_handle || sampler->type != &type_handle ||
      (!root->texture && !is_texel_buffer(root)) ||
      (samples && is_texel_buffer(root_of(sampler)) &&
       !is_texel_buffer(root))) {
    fail_invalid(
        reader,
        "an image or sampler does not come from a variable of its kind");
  }
  const Texture *texture = root->texture ? &root->texture->texture : NULL;
  if (samples && (!texture || texture->access || texture->multisampled)) {
    fail_invalid(reader, "this kind of image cannot be sampled");
  }
  return (ImageReader){
      .reader = reader,
      .instruction = instruction,
      .operands = {[OPERAND_IMAGE] = image,
                   [OPERAND_SAMPLER] = samples ? sampler : NULL},
      .flags = flags_of(reader, declared),
      .texture = texture,
      .texel = type_vector(texture ? texture->channel
                                   : format_channel(root->resource->format),
                           4)};
}

static void take_float(ImageReader *image, ImageOperand which, uint32_t at) {
  image->operands[which] =
      build_convert(&image->reader->builder, TYPE_F32,
                    operand(image->reader, image->instruction, at));
}

static void take_index(ImageReader *image, ImageOperand which, uint32_t at) {
  image->operands[which] = index_operand(image->reader, image->instruction, at);
}

static void take_offset(ImageReader *image, uint32_t at,
                        bool is_constant_offset) {
  Reader *reader = image->reader;
  Node *offset = operand(reader, image->instruction, at);
  // WGSL samples with a varying offset only at level 0.
  if (image->instruction.opcode < SpvOpImageFetch && is_constant_offset &&
      !is_constant(offset)) {
    offset = freeze(reader, static_value(reader, image->instruction.words[at]));
  }
  image->operands[OPERAND_OFFSET] = build_convert(
      &reader->builder, TYPE_I32, as_integer(&reader->builder, offset, true));
}

static void take_optional_operands(ImageReader *image, uint32_t at) {
  enum {
    KNOWN = 0x17fff,
    HAS_SCOPE = SpvImageOperandsMakeTexelAvailableMask |
                SpvImageOperandsMakeTexelVisibleMask
  };
  Reader *reader = image->reader;
  Instruction instruction = image->instruction;
  uint32_t mask = at < instruction.count ? instruction.words[at++] : 0;
  if (mask & ~(uint32_t)KNOWN) {
    fail_invalid(reader, "an image instruction has an unknown operand");
  }
  if (mask & SpvImageOperandsBiasMask) {
    take_float(image, OPERAND_BIAS, at++);
  }
  if (mask & SpvImageOperandsLodMask) {
    (image->operands[OPERAND_SAMPLER] ? take_float
                                      : take_index)(image, OPERAND_LEVEL, at++);
  }
  if (mask & SpvImageOperandsGradMask) {
    take_float(image, OPERAND_GRADIENT_X, at++);
    take_float(image, OPERAND_GRADIENT_Y, at++);
  }
  if (mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask)) {
    take_offset(image, at++, mask & SpvImageOperandsConstOffsetMask);
  }
  if (mask & SpvImageOperandsConstOffsetsMask) {
    image->operands[OPERAND_OFFSETS] = operand(reader, instruction, at++);
  }
  if (mask & SpvImageOperandsSampleMask) {
    take_index(image, OPERAND_SAMPLE, at++);
  }
  if (mask & SpvImageOperandsMinLodMask) {
    take_float(image, OPERAND_LEAST_LEVEL, at++);
  }
  if (mask & SpvImageOperandsOffsetsMask) {
    image->operands[OPERAND_OFFSETS] = operand(reader, instruction, at);
  }
  // The binding would need the other sample type. A format settles it.
  if (image->texture && !image->texture->access && is_integer(image->texel) &&
      mask & (is_signed(image->texel) ? SpvImageOperandsZeroExtendMask
                                      : SpvImageOperandsSignExtendMask)) {
    fail_unsupported(
        reader->context,
        "SignExtend or ZeroExtend against the signedness of a sampled image");
  }
  Resource *resource = root_of(image->operands[OPERAND_IMAGE])->resource;
  if (mask & HAS_SCOPE && resource) {
    resource->is_coherent = true;
  }
}

// The result may have fewer channels, and narrower ones.
static void define_result(const ImageReader *image, ImageOperation operation,
                          const Type *type) {
  Reader *reader = image->reader;
  Builder *builder = &reader->builder;
  const Type *wanted =
      value_type(reader, result_type(reader, image->instruction));
  Node *result =
      build_image(builder, operation, type, image->flags, image->operands);
  if (wanted != type && is_scalar_or_vector(wanted) &&
      is_float(wanted) == is_float(type)) {
    result = build_convert(builder, wanted->scalar,
                           build_slice(builder, result, 0, wanted->count));
  }
  define_value(reader, image->instruction, result);
}

static void read_sample(Reader *reader, Instruction instruction) {
  // The eight opcodes count these three in binary.
  uint32_t form = instruction.opcode - SpvOpImageSampleImplicitLod;
  bool is_explicit = form & 1, compares = form & 2, projects = form & 4;
  ImageReader image = begin_image(reader, instruction, 3, true);
  image.flags |= projects ? IMAGE_PROJECTS : 0;
  take_float(&image, OPERAND_COORDINATES, 4);
  if (compares) {
    take_float(&image, OPERAND_REFERENCE, 5);
  }
  take_optional_operands(&image, compares ? 6 : 5);
  if (is_explicit !=
      (image.operands[OPERAND_LEVEL] || image.operands[OPERAND_GRADIENT_X])) {
    fail_invalid(reader, "a level or gradients must come with explicit "
                         "sampling, and only with that");
  }
  define_result(&image, IMAGE_SAMPLE,
                compares ? type_scalar(TYPE_F32) : image.texel);
}

static void read_gather(Reader *reader, Instruction instruction) {
  ImageReader image = begin_image(reader, instruction, 3, true);
  take_float(&image, OPERAND_COORDINATES, 4);
  if (instruction.opcode == SpvOpImageDrefGather) {
    take_float(&image, OPERAND_REFERENCE, 5);
  } else {
    image.operands[OPERAND_CHANNEL] = constant_u32(
        reader->module, constant_operand(reader, instruction, 5) & 3);
  }
  take_optional_operands(&image, 6);
  define_result(&image, IMAGE_GATHER, image.texel);
}

static void read_texel(Reader *reader, Instruction instruction) {
  ImageReader image = begin_image(reader, instruction, 3, false);
  take_index(&image, OPERAND_COORDINATES, 4);
  take_optional_operands(&image, 5);
  define_result(&image, IMAGE_READ, image.texel);
}

static void read_write(Reader *reader, Instruction instruction) {
  ImageReader image = begin_image(reader, instruction, 1, false);
  take_index(&image, OPERAND_COORDINATES, 2);
  take_optional_operands(&image, 4);
  image.operands[OPERAND_TEXEL] = build_convert(
      &reader->builder, image.texel->scalar, operand(reader, instruction, 3));
  build_image(&reader->builder, IMAGE_WRITE, type_void(), image.flags,
              image.operands);
}

static void read_query(Reader *reader, Instruction instruction,
                       ImageOperation operation) {
  ImageReader image = begin_image(reader, instruction, 3, false);
  const Type *wanted = value_type(reader, result_type(reader, instruction));
  if (instruction.opcode == SpvOpImageQuerySizeLod) {
    take_index(&image, OPERAND_LEVEL, 4);
  }
  define_result(
      &image, operation,
      type_vector(TYPE_U32, wanted->kind == TYPE_VECTOR ? wanted->count : 1));
}

static void read_level_query(Reader *reader, Instruction instruction) {
  ImageReader image = begin_image(reader, instruction, 3, true);
  take_float(&image, OPERAND_COORDINATES, 4);
  define_result(&image, IMAGE_LEVEL_OF_DETAIL, type_vector(TYPE_F32, 2));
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

static void read_texel_pointer(Reader *reader, Instruction instruction) {
  Node *image = pointer_operand(reader, instruction, 3);
  SourceType *pointer = result_type(reader, instruction),
             *declared = pointee_type(
                 reader, id_of(reader, instruction.words[3])->type);
  if (root_of(image)->space != SPACE_HANDLE && declared &&
      is_handle_type(declared)) {
    image =
        build_dereference(&reader->builder, root_of_handles(reader, declared),
                          load_reference(reader, image), NULL, 0);
  }
  const Variable *root = root_of(image);
  if (image->type != &type_handle || !root->resource ||
      (!root->texture && !is_texel_buffer(root)) || !declared ||
      pointer->opcode != SpvOpTypePointer || !pointee_type(reader, pointer)) {
    fail_invalid(reader, "a texel pointer needs a storage image");
  }
  Node *coordinates = index_operand(reader, instruction, 4);
  Node *texel = build_node(&reader->builder, NODE_TEXEL,
                           value_type(reader, pointer->element),
                           NODES(image, coordinates));
  texel->image.flags =
      (uint16_t)flags_of(reader, image_of(reader, declared)->declaration.words);
  define(reader, instruction, texel);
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
    read_write(reader, instruction);
    return true;
  case SpvOpImageFetch:
  case SpvOpImageRead:
    read_texel(reader, instruction);
    return true;
  case SpvOpImageGather:
  case SpvOpImageDrefGather:
    read_gather(reader, instruction);
    return true;
  case SpvOpImageQuerySizeLod:
  case SpvOpImageQuerySize:
    read_query(reader, instruction, IMAGE_SIZE);
    return true;
  case SpvOpImageQueryLevels:
    read_query(reader, instruction, IMAGE_LEVELS);
    return true;
  case SpvOpImageQuerySamples:
    read_query(reader, instruction, IMAGE_SAMPLES);
    return true;
  case SpvOpImageQueryLod:
    read_level_query(reader, instruction);
    return true;
  default:
    if (instruction.opcode < SpvOpImageSampleImplicitLod ||
        instruction.opcode > SpvOpImageSampleProjDrefExplicitLod) {
      return false;
    }
    read_sample(reader, instruction);
    return true;
  }
}
