// Image operations that take no sampler, and what all of them share.
#include "lower/images.h"

Node *promote(const ImageUse *use, Node *value, Node *second) {
  if (!use->is_promoted || !value) {
    return value;
  }
  return build_construct(use->builder, type_vector(second->type->scalar, 2),
                         NODES(value, second));
}

Node *view_of(const ImageUse *use, Role role) {
  role = role == ROLE_TEXTURE && use->reads_floats ? ROLE_FLOAT_VIEW : role;
  const Type *type =
      role == ROLE_COMPARISON ? &type_comparison_sampler : &type_sampler;
  if (role == ROLE_TEXTURE) {
    type = root_of(use->image)->texture;
  } else if (role == ROLE_FLOAT_VIEW) {
    Texture texture = *use->texture;
    texture.depth = false;
    type = type_texture(&use->builder->module->types, texture);
  }
  Node *view =
      build_node(use->builder, NODE_VIEW, type,
                 NODES(is_sampler_role(role) ? use->sampler : use->image));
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

Node *refuse_image(const ImageUse *use, const char *subject) {
  Module *module = use->builder->module;
  report_error(module->context, FAIL_IMPOSSIBLE, "%s is not supported",
               subject);
  return use->node->type->is_constructible
             ? constant_zero(module, use->node->type)
             : NULL;
}

static void place_texel(ImageUse *use) {
  Builder *builder = use->builder;
  Node *given = use->coordinates;
  // A storage cube's third coordinate is already a layer of the 2D array.
  uint32_t count = texture_coordinate_count(use->texture) - use->is_promoted;
  use->coordinates =
      promote(use, build_slice(builder, given, 0, count),
              constant_scalar(builder->module, given->type->scalar, 0));
  use->layer = use->texture->arrayed && !use->element
                   ? build_slice(builder, given, count, 1)
                   : use->element;
  if (use->flags & IMAGE_IS_ATTACHMENT) {
    Node *position = build_slice(
        builder,
        build_load(builder, system_input(builder->module, SYSTEM_POSITION)), 0,
        2);
    use->offset = build_convert(builder, TYPE_I32, position);
  }
  if (use->offset) {
    use->coordinates = build_binary(
        builder, OP_ADD, build_convert(builder, TYPE_I32, use->coordinates),
        use->offset);
  }
}

// Where another format stands in, it must not show its own further channels.
static Node *keep_source_channels(const ImageUse *use, Node *texel) {
  const Texture *texture = use->texture;
  return texture->format == texture->source_format
             ? texel
             : widen_texel(
                   use->builder,
                   build_slice(use->builder, texel, 0,
                               texel_formats[texture->source_format].channels));
}

static BufferTexel place_in_buffer(const ImageUse *use) {
  Builder *builder = use->builder;
  Node *at = use->coordinates;
  if (use->offset) {
    // A layer has no offset.
    Lane lanes[4];
    for (uint32_t i = 0; i < at->type->count; i++) {
      lanes[i] = i < use->offset->type->count
                     ? (Lane){use->offset, i}
                     : (Lane){constant_scalar(builder->module, TYPE_I32, 0), 0};
    }
    at = build_binary(builder, OP_ADD, build_convert(builder, TYPE_I32, at),
                      build_lanes(builder, at->type->count, lanes));
  }
  return find_buffer_texel(builder, use->image, use->flags, at);
}

static Node *lower_read(ImageUse *use) {
  if (!use->texture) {
    return use->level && !is_splat_of(use->level, 0) &&
                   root_of(use->image)->resource->role == ROLE_IMAGE_BUFFER
               ? refuse_image(use, "mip levels of an image in a buffer")
               : load_buffer_texel(use->builder, place_in_buffer(use));
  }
  place_texel(use);
  Node *last = use->texture->multisampled ? use->sample : use->level;
  if (!last && !use->texture->access) {
    last = constant_scalar(use->builder->module, TYPE_I32, 0);
  }
  Node *texel = call_texture(
      use, BUILTIN_TEXTURE_LOAD,
      NODES(view_of(use, ROLE_TEXTURE), use->coordinates, use->layer, last));
  texel->is_kept = true;
  return keep_source_channels(use, widen_texel(use->builder, texel));
}

static Node *lower_write(ImageUse *use) {
  Node *texel = widen_texel(use->builder, use->texel);
  if (use->level) {
    return refuse_image(use, "writing to a chosen mip level");
  }
  if (!use->texture) {
    store_buffer_texel(use->builder, place_in_buffer(use), texel);
    return NULL;
  }
  place_texel(use);
  uint32_t source = use->texture->source_format;
  texel = texel_formats[source].bits == texel_formats[use->texture->format].bits
              ? keep_source_channels(use, texel)
              : round_texel(use->builder, source, texel);
  return call_texture(
      use, BUILTIN_TEXTURE_STORE,
      NODES(view_of(use, ROLE_TEXTURE), use->coordinates, use->layer, texel));
}

static Node *query(const ImageUse *use, Builtin builtin, Node *level) {
  Node *result =
      call_texture(use, builtin, NODES(view_of(use, ROLE_TEXTURE), level));
  result->is_kept = builtin != BUILTIN_TEXTURE_NUM_LAYERS;
  return result;
}

static Node *lower_size(const ImageUse *use) {
  Node *size =
      query(use, BUILTIN_TEXTURE_DIMENSIONS,
            use->level && !is_splat_of(use->level, 0) ? use->level : NULL);
  size = use->is_promoted ? build_slice(use->builder, size, 0, 1) : size;
  if (!(use->flags & IMAGE_IS_ARRAYED) || size->type->count > 2) {
    return size;
  }
  Node *layers = query(use, BUILTIN_TEXTURE_NUM_LAYERS, NULL);
  if (use->texture->access && use->flags & IMAGE_IS_CUBE) {
    layers = build_binary_with(use->builder, OP_DIVIDE, layers, 6);
  }
  return build_construct(use->builder,
                         type_vector(TYPE_U32, size->type->count + 1),
                         NODES(size, layers));
}

static Node *lower_query(const ImageUse *use) {
  if (!use->texture) {
    return buffer_size(use->builder, use->image, use->flags);
  }
  if (use->node->op == IMAGE_SIZE) {
    return lower_size(use);
  }
  return query(use,
               use->node->op == IMAGE_LEVELS ? BUILTIN_TEXTURE_NUM_LEVELS
                                             : BUILTIN_TEXTURE_NUM_SAMPLES,
               NULL);
}

static bool picks_layer(const Node *handle) {
  return handle && handle->kind == NODE_ACCESS && root_of(handle)->resource &&
         root_of(handle)->resource->is_layered;
}

static ImageUse begin_use(Builder *builder, const Node *node) {
  Node *given[IMAGE_OPERAND_COUNT];
  unpack_image(node, given);
  const Type *texture = root_of(given[OPERAND_IMAGE])->texture;
  ImageUse use = {
      .builder = builder,
      .node = node,
      .flags = node->image.flags,
      .image = given[OPERAND_IMAGE],
      .sampler = given[OPERAND_SAMPLER],
      .texture = texture ? &texture->texture : NULL,
      .is_promoted = node->image.flags & IMAGE_IS_1D && texture &&
                     texture->texture.dimension != DIMENSION_1D,
      .coordinates = given[OPERAND_COORDINATES],
      .reference = given[OPERAND_REFERENCE],
      .channel = given[OPERAND_CHANNEL],
      .texel = given[OPERAND_TEXEL],
      .bias = given[OPERAND_BIAS],
      .level = given[OPERAND_LEVEL],
      .gradients = {given[OPERAND_GRADIENT_X], given[OPERAND_GRADIENT_Y]},
      .offset = given[OPERAND_OFFSET],
      .offsets = given[OPERAND_OFFSETS],
      .sample = given[OPERAND_SAMPLE],
      .least_level = given[OPERAND_LEAST_LEVEL]};
  if (picks_layer(use.image)) {
    use.element = build_convert(builder, TYPE_I32, use.image->operands[1]);
    use.image = use.image->operands[0];
  }
  use.sampler =
      picks_layer(use.sampler) ? use.sampler->operands[0] : use.sampler;
  if (use.is_promoted) {
    use.gradients[0] =
        promote(&use, use.gradients[0], constant_f32(builder->module, 0));
    use.gradients[1] =
        promote(&use, use.gradients[1], constant_f32(builder->module, 0));
    use.offset = promote(&use, use.offset,
                         constant_scalar(builder->module, TYPE_I32, 0));
  }
  return use;
}

// Compatibility mode can only compare a depth texture.
static Node *read_depth_as_floats(ImageUse *use) {
  Texture floats = *use->texture;
  floats.depth = false;
  use->texture = &type_texture(&use->builder->module->types, floats)->texture;
  use->reads_floats = true;
  if (use->node->op == IMAGE_GATHER) {
    return lower_gather(use);
  }
  Node *texel =
      use->node->op == IMAGE_READ ? lower_read(use) : lower_sample(use);
  return widen_texel(use->builder, build_slice(use->builder, texel, 0, 1));
}

static Node *lower_operation(Builder *builder, const Node *node) {
  ImageUse use = begin_use(builder, node);
  bool reads = node->op == IMAGE_SAMPLE || node->op == IMAGE_READ ||
               node->op == IMAGE_GATHER;
  if (builder->module->target->level == TARGET_COMPATIBILITY && reads &&
      use.texture && use.texture->depth && !use.reference) {
    return read_depth_as_floats(&use);
  }
  switch (node->op) {
  case IMAGE_SAMPLE:
    return lower_sample(&use);
  case IMAGE_GATHER:
    return lower_gather(&use);
  case IMAGE_LEVEL_OF_DETAIL:
    return lower_level_query(&use);
  case IMAGE_READ:
    return lower_read(&use);
  case IMAGE_WRITE:
    return lower_write(&use);
  default:
    return build_slice(builder, lower_query(&use), 0, node->type->count);
  }
}

// Vulkan drops an atomic that is out of range.
static void lower_texel_atomic(Builder *builder, Node *atomic) {
  const Node *texel = atomic->operands[0];
  const Variable *image = root_of(texel);
  if (!is_texel_buffer(image)) {
    ask_for_image_buffer(builder->module, image->resource,
                         "WebGPU has no atomics on images");
    replace_node(atomic, atomic->type->kind == TYPE_VOID
                             ? NULL
                             : constant_zero(builder->module, atomic->type));
    return;
  }
  BufferTexel place = find_buffer_texel(builder, texel->operands[0],
                                        texel->image.flags, texel->operands[1]);
  if (!is_scalar(place.reference->type) ||
      texel_formats[image->resource->format].bits != 32 ||
      is_float(place.reference->type) != is_float(texel->type)) {
    fail(builder->module->context, FAIL_INVALID,
         "an atomic needs an image with one channel of 32 bits");
  }
  atomic->operands[0] = place.reference;
  run_only_if(builder, atomic, place.exists);
}

static void lower_function(Module *module, Function *function) {
  EACH_NODE(node, function) {
    if (node->kind == NODE_IMAGE) {
      Builder builder = builder_before(module, function, node);
      Node *value = lower_operation(&builder, node);
      if (value) {
        expect_type(&builder, value, node->type);
      }
      replace_node(node, value);
    } else if (node->kind == NODE_ATOMIC &&
               node->operands[0]->kind == NODE_TEXEL) {
      Builder builder = builder_before(module, function, node);
      lower_texel_atomic(&builder, node);
    } else if (node->kind == NODE_TEXEL ||
               (node->type == &type_handle && picks_layer(node))) {
      unlink_node(node);
    } else if (node->type == &type_handle && node->kind == NODE_ACCESS) {
      node->type = node->operands[0]->type->element;
    } else if (node->count && node->operands[0]->kind == NODE_TEXEL) {
      fail(module->context, FAIL_INVALID,
           "only an atomic can use a texel pointer");
    }
  }
}

bool lower_images(Module *module) {
  for (uint32_t i = 0; i < module->variables.count; i++) {
    Variable *variable = module->variables.items[i];
    if (is_texel_buffer(variable)) {
      lower_texel_buffer(module, variable);
    } else if (variable->resource && variable->resource->is_layered) {
      set_type(module, variable, &type_handle);
    }
  }
  EACH_FUNCTION(function, module) { lower_function(module, function); }
  return true;
}
