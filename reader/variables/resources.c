// Buffers, images and samplers: their slots, and the WGSL type of each texture.
#include "ast/images.h"
#include "ast/settings.h"
#include "reader/variables/variables.h"

static void ask_for_fact(Reader *reader, const Resource *resource,
                         const char *problem, const char *option,
                         const char *guess) {
  const char *value = arena_format(
      reader->context, "%s=%s", option_key(reader->context, resource), guess);
  Problem *reported =
      report_error(reader->context, FAIL_NEEDS_OPTION,
                   "%s; pass it, as in %s %s", problem, option, value);
  add_fix(reader->context, reported, option, value);
  reported->is_guess = true;
}

static uint32_t image_format(Reader *reader, const SourceType *image,
                             const Resource *resource, uint32_t access) {
  // Core WebGPU can both read and write only the first of each pair.
  static const uint8_t guesses[][2] = {
      [TYPE_I32] = {SpvImageFormatR32i, SpvImageFormatRgba32i},
      [TYPE_U32] = {SpvImageFormatR32ui, SpvImageFormatRgba32ui},
      [TYPE_F32] = {SpvImageFormatR32f, SpvImageFormatRgba32f}};
  uint32_t format = word(reader, image->declaration, IMAGE_WORD_FORMAT);
  TypeKind channel = image->element->scalar.is_float
                         ? TYPE_F32
                         : scalar_value_type(image->element->scalar)->scalar;
  if (format >= FORMAT_BGRA8UNORM) {
    fail_unsupported(reader->context, "a 64-bit texel format");
  }
  uint32_t given = find_fact(reader->module, SETTING_STORAGE_FORMAT, resource);
  format = given ? given : format;
  if (format &&
      is_integer_format(&texel_formats[format]) != (channel == TYPE_F32)) {
    return format;
  }
  if (format && !given) {
    fail_invalid(reader, "an image's format does not match its sampled type");
  }
  format = guesses[channel][access != (ACCESS_READ | ACCESS_WRITE)];
  ask_for_fact(reader, resource,
               given ? "WGSL needs the texel format, and the one given has the "
                       "wrong kind of channel"
                     : "WGSL needs the texel format, which this image does not "
                       "declare",
               "--storage-format", texel_formats[format].name);
  return format;
}

static uint8_t storage_access(Reader *reader, uint32_t variable) {
  uint32_t usage = handle_usage(reader, variable);
  uint32_t access = (usage & USE_READS ? ACCESS_READ : 0) |
                    (usage & USE_WRITES ? ACCESS_WRITE : 0);
  if (!access) {
    // A vertex stage may not even declare a writable texture.
    access = reader->stages >> STAGE_VERTEX & 1 ||
                     find_decoration(reader, variable, NO_INDEX,
                                     SpvDecorationNonWritable)
                 ? ACCESS_READ
                 : ACCESS_WRITE;
  }
  return (uint8_t)access;
}

static void describe_storage(Reader *reader, const SourceType *image,
                             uint32_t variable, Resource *resource,
                             Texture *texture) {
  resource->has_guessed_access =
      !handle_usage(reader, variable) &&
      !(shared_facts(reader->module, resource) &&
        shared_facts(reader->module, resource)->access);
  if (texture->multisampled) {
    fail_feature(reader->context, "multisampled storage images");
  }
  const BindingFacts *shared = shared_facts(reader->module, resource);
  texture->access =
      storage_access(reader, variable) | (shared ? shared->access : 0);
  uint32_t format = image_format(reader, image, resource, texture->access);
  texture->source_format = (uint8_t)format;
  texture->channel = format_channel(format);
  if (texture->dimension == DIMENSION_CUBE) {
    texture->dimension = DIMENSION_2D;
    texture->arrayed = true;
  }
  fit_storage_texture(reader->module, resource, texture);
}

// Vulkan ignores the type's Depth operand, so it counts only where no use
// speaks.
static bool is_depth(const SourceType *image, const Texture *texture,
                     uint32_t usage, uint32_t facts) {
  bool can_be =
      texture->channel == TYPE_F32 && texture->dimension != DIMENSION_3D;
  return can_be && (usage & USE_COMPARES || facts & TEXTURE_DEPTH ||
                    (!(usage & USE_READS) &&
                     image->declaration.words[IMAGE_WORD_DEPTH] == 1));
}

static void refuse_layers(Reader *reader, Resource *resource) {
  report_error(reader->context, FAIL_INVALID,
               "--texture %s=layers needs an array of descriptors of plain "
               "2D textures",
               option_key(reader->context, resource));
  resource->is_layered = false;
}

static void apply_layers(Reader *reader, Resource *resource, Texture *texture) {
  if (!resource->is_layered || texture->dimension != DIMENSION_2D ||
      texture->arrayed || texture->multisampled) {
    refuse_layers(reader, resource);
    return;
  }
  texture->arrayed = true;
}

static void describe_texture(Reader *reader, Variable *variable,
                             const SourceType *image, uint32_t id) {
  static const uint8_t dimensions[] = {[SpvDim1D] = DIMENSION_1D,
                                       [SpvDim2D] = DIMENSION_2D,
                                       [SpvDim3D] = DIMENSION_3D,
                                       [SpvDimCube] = DIMENSION_CUBE};
  const uint32_t *words = image->declaration.words;
  Resource *resource = variable->resource;
  uint32_t usage = handle_usage(reader, id),
           facts = find_fact(reader->module, SETTING_TEXTURE, resource);
  uint32_t dimension = words[IMAGE_WORD_DIMENSION];
  Texture texture = {
      .dimension = dimension < COUNT_OF(dimensions) ? dimensions[dimension]
                                                    : DIMENSION_2D,
      .channel = image->element->scalar.is_float
                     ? TYPE_F32
                     : scalar_value_type(image->element->scalar)->scalar,
      .arrayed = words[IMAGE_WORD_ARRAYED],
      .multisampled = words[IMAGE_WORD_MULTISAMPLED]};
  if (dimension == SpvDimSubpassData) {
    resource->role = ROLE_INPUT_ATTACHMENT;
  } else if (dimension == SpvDimRect) {
    fail_unsupported(reader->context, "a rectangle texture");
  } else if (dimension > SpvDimCube) {
    fail_feature(reader->context, "tile images");
  }
  if (resource->role != ROLE_INPUT_ATTACHMENT &&
      words[IMAGE_WORD_SAMPLED] == 2) {
    resource->role = ROLE_STORAGE_TEXTURE;
    describe_storage(reader, image, id, resource, &texture);
  } else {
    texture.depth = is_depth(image, &texture, usage, facts);
  }
  bool outgrows_1d = texture.arrayed || texture.depth || usage & USE_LEVELS ||
                     facts & (TEXTURE_2D | TEXTURE_LINEAR) ||
                     (reader->has_derivative_groups && usage & USE_SAMPLES) ||
                     (texture.channel != TYPE_F32 && usage & USE_SAMPLES);
  if (texture.dimension == DIMENSION_1D && outgrows_1d) {
    texture.dimension = DIMENSION_2D;
  }
  if (texture.multisampled && texture.arrayed) {
    fail_feature(reader->context, "multisampled array textures");
  }
  if ((texture.multisampled && texture.dimension != DIMENSION_2D) ||
      (texture.arrayed && texture.dimension == DIMENSION_3D)) {
    fail_invalid(reader,
                 "an image type has a shape that Vulkan does not allow");
  }
  if (facts & TEXTURE_LAYERS) {
    apply_layers(reader, resource, &texture);
  }
  variable->texture = type_texture(&reader->module->types, texture);
  variable->filters_linearly = facts & TEXTURE_LINEAR;
  variable->is_unfilterable = facts & (TEXTURE_UNFILTERABLE | TEXTURE_LINEAR);
  variable->has_one_level = facts & TEXTURE_ONE_LEVEL;
}

static bool lives_in_buffer(Reader *reader, const SourceType *image,
                            const Resource *resource) {
  const uint32_t *words = image->declaration.words;
  if (!(find_fact(reader->module, SETTING_TEXTURE, resource) &
        TEXTURE_BUFFER)) {
    return false;
  }
  bool can = words[IMAGE_WORD_SAMPLED] == 2 &&
             words[IMAGE_WORD_DIMENSION] <= SpvDimCube &&
             !words[IMAGE_WORD_MULTISAMPLED] && !resource->is_layered;
  if (!can) {
    report_error(reader->context, FAIL_INVALID,
                 "--texture %s=buffer needs a storage image with one sample, "
                 "and no layers option",
                 option_key(reader->context, resource));
  }
  return can;
}

static void describe_handle(Reader *reader, Variable *variable,
                            const SourceType *type, uint32_t id) {
  Resource *resource = variable->resource;
  if (!is_handle_type(type)) {
    fail_unsupported(reader->context, "a uniform outside a buffer");
  }
  resource->handle_type =
      (type->opcode == SpvOpTypeSampledImage ? type->element : type)->id;
  if (type->opcode == SpvOpTypeSampler) {
    resource->role = ROLE_SAMPLER;
    resource->shares_slot =
        !resource->separated_by &&
        *KEY_SLOT(reader, KEY_IMAGE_SLOT, resource->source.group,
                  resource->source.binding);
  } else {
    const SourceType *image = image_of(reader, type);
    if (!image->element->scalar.bits || image->element->count != 1 ||
        image->element->scalar.bits == 64) {
      fail_unsupported(reader->context,
                       "an image of anything but 32-bit or narrower numbers");
    }
    resource->shares_slot = resource->is_combined =
        type->opcode == SpvOpTypeSampledImage;
    bool is_buffer =
        image->declaration.words[IMAGE_WORD_DIMENSION] == SpvDimBuffer;
    if (is_buffer && resource->is_layered) {
      refuse_layers(reader, resource);
    }
    if (is_buffer || lives_in_buffer(reader, image, resource)) {
      resource->role = is_buffer ? ROLE_TEXEL_BUFFER : ROLE_IMAGE_BUFFER;
      resource->format =
          (uint8_t)image_format(reader, image, resource, ACCESS_READ);
      return;
    }
    describe_texture(reader, variable, image, id);
  }
}

static bool can_be_layers(Reader *reader, const SourceType *element) {
  if (element->opcode != SpvOpTypeImage &&
      element->opcode != SpvOpTypeSampledImage) {
    return false;
  }
  const uint32_t *words = image_of(reader, element)->declaration.words;
  return words[IMAGE_WORD_DIMENSION] == SpvDim2D &&
         !words[IMAGE_WORD_ARRAYED] && !words[IMAGE_WORD_MULTISAMPLED];
}

static uint32_t descriptor_count(Reader *reader, const SourceType *array,
                                 Resource *resource) {
  if (is_array_type(array->element)) {
    fail_invalid(reader, "Vulkan does not allow arrays of descriptor arrays");
  }
  if (is_handle_type(array->element) &&
      find_fact(reader->module, SETTING_TEXTURE, resource) & TEXTURE_LAYERS) {
    resource->is_layered = true;
    return 1;
  }
  uint32_t count = array_length(reader, array);
  count =
      count ? count : find_fact(reader->module, SETTING_ARRAY_SIZE, resource);
  if (count - 1 < LIMIT_DESCRIPTOR_ARRAY) {
    return count;
  }
  const char *key = option_key(reader->context, resource);
  if (can_be_layers(reader, array->element)) {
    ask_for_fact(
        reader, resource,
        count ? "a bind group has no room for this descriptor array, but it "
                "can be the layers of one texture"
              : arena_format(
                    reader->context,
                    "WebGPU needs the length of this descriptor array, as in "
                    "--array-size %s=8, unless it is the layers of one texture",
                    key),
        "--texture", "layers");
  } else if (!count) {
    ask_for_fact(reader, resource,
                 "WebGPU needs the length of this descriptor array",
                 "--array-size", "8");
  } else {
    fail(
        reader->context, FAIL_LIMIT,
        "a descriptor array has %u elements, and a bind group only %d bindings",
        count, LIMIT_DESCRIPTOR_ARRAY);
  }
  return 1;
}

static Space buffer_space(Reader *reader, uint32_t storage,
                          const SourceType *block) {
  static const Space push_spaces[] = {[PUSH_UNIFORM] = SPACE_UNIFORM,
                                      [PUSH_STORAGE] = SPACE_STORAGE,
                                      [PUSH_IMMEDIATE] = SPACE_IMMEDIATE};
  if (storage == SpvStorageClassPushConstant) {
    return push_spaces[reader->module->options->push_space];
  }
  bool is_old_style = block && find_decoration(reader, block->id, NO_INDEX,
                                               SpvDecorationBufferBlock);
  return storage == SpvStorageClassStorageBuffer || is_old_style
             ? SPACE_STORAGE
             : SPACE_UNIFORM;
}

static void describe_buffer(Reader *reader, Variable *variable,
                            SourceType *block, Instruction instruction) {
  if (block && block->opcode != SpvOpTypeStruct) {
    fail_invalid(reader, "a buffer's type is not a struct");
  }
  set_space(variable, buffer_space(reader, instruction.words[3], block));
  variable->layout = block
                         ? explicit_layout(reader, block, instruction.words[2],
                                           variable->resource)
                         : layout_of_words(&reader->module->types,
                                           instruction.words[3] !=
                                               SpvStorageClassStorageBuffer);
  set_type(reader->module, variable, variable->layout->type);
  if (is_runtime_sized(variable->type) &&
      (variable->space != SPACE_STORAGE ||
       variable->resource->role != ROLE_BUFFER)) {
    fail_unsupported(reader->context,
                     "a runtime-sized array outside a storage buffer");
  }
}

// A GLSL block without an instance name goes by the block's name.
static const char *instance_name(Reader *reader, const char *block_name) {
  char *name = arena_string(reader->context, block_name, strlen(block_name));
  for (char *at = name; *at >= 'A' && *at <= 'Z' && (at == name || at[1] < 'a');
       at++) {
    *at = (char)(*at - 'A' + 'a');
  }
  return name;
}

static bool is_read_only(Reader *reader, uint32_t variable,
                         const SourceType *block) {
  if (!block) {
    return find_decoration(reader, variable, NO_INDEX,
                           SpvDecorationNonWritable);
  }
  uint32_t members = 0;
  for (const Decoration *each = notes_of(reader, block->id)->decorations; each;
       each = each->next) {
    members += each->kind == SpvDecorationNonWritable;
  }
  // A uniform texel buffer has no decoration to say so.
  bool is_sampled =
      is_handle_type(block) && block->opcode != SpvOpTypeSampler &&
      image_of(reader, block)->declaration.words[IMAGE_WORD_SAMPLED] != 2;
  return is_sampled || members >= block->count ||
         find_decoration(reader, variable, NO_INDEX, SpvDecorationNonWritable);
}

Variable *read_resource(Reader *reader, Instruction instruction,
                        SourceType *type, const char *name) {
  uint32_t id = instruction.words[2], storage = instruction.words[3],
           array_size = 0;
  Variable *variable =
      new_variable(reader->module, SPACE_HANDLE, &type_handle, NULL);
  Resource *resource = variable->resource = NEW(reader->context, Resource);
  name_variable(variable, name);
  resource->element = NO_INDEX;
  resource->is_volatile =
      find_decoration(reader, id, NO_INDEX, SpvDecorationVolatile);
  resource->is_coherent =
      resource->is_volatile ||
      find_decoration(reader, id, NO_INDEX, SpvDecorationCoherent);
  const SourceType *block = type && is_array_type(type) ? type->element : type;
  resource->role = block ? ROLE_TEXTURE : ROLE_BUFFER;
  resource->is_read_only =
      reader->module->options->storage_access == WRITABLE_IF_DECLARED &&
      is_read_only(reader, id, block);
  if (block && block->opcode == SpvOpTypeStruct) {
    resource->block_name =
        type_hint(reader, name_of(reader, id_of(reader, block->id)));
    resource->role = ROLE_BUFFER;
  }
  if (!variable->hint && resource->block_name) {
    variable->hint = instance_name(reader, resource->block_name);
  }
  resource->name = variable->hint;
  resource->full_name = name;
  resource->separated_by = find_separating_move(reader->module, resource);
  if (storage == SpvStorageClassPushConstant) {
    resource->role = ROLE_PUSH_CONSTANTS;
    resource->source = (Slot){NO_INDEX, NO_INDEX};
  } else if (!source_slot(reader, id, &resource->source)) {
    fail_invalid(reader, "a buffer, image or sampler has no Binding");
  } else if (type && is_array_type(type)) {
    array_size = descriptor_count(reader, type, resource);
    type = type->element;
  }
  if (storage == SpvStorageClassUniformConstant) {
    describe_handle(reader, variable, type, id);
  } else {
    describe_buffer(reader, variable, type, instruction);
  }
  if (array_size) {
    set_type(reader->module, variable,
             type_descriptor_array(&reader->module->types, variable->type,
                                   array_size));
  }
  return variable;
}

// It has as much of a description as reading an image instruction needs.
Node *root_of_handles(Reader *reader, const SourceType *type) {
  type = type->opcode == SpvOpTypeSampledImage ? type->element : type;
  void **slot = KEY_SLOT(reader, KEY_ANY_HANDLE, type->id);
  if (*slot) {
    return *slot;
  }
  Variable *root =
      new_variable(reader->module, SPACE_HANDLE, &type_handle, "handle");
  root->is_anywhere = true;
  root->resource = new_setless_resource(
      reader->module,
      type->opcode == SpvOpTypeSampler ? ROLE_SAMPLER : ROLE_TEXTURE, NULL);
  root->resource->handle_type = type->id;
  if (type->opcode == SpvOpTypeImage) {
    Scalar channel = image_of(reader, type)->element->scalar;
    root->texture = type_texture(
        &reader->module->types,
        (Texture){.channel = channel.is_float
                                 ? TYPE_F32
                                 : integer_kind(32, channel.is_signed)});
  }
  return *slot = root->node;
}
