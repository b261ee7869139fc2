// Sampling, comparing and gathering.
#include "lower/images.h"
#include "util/half.h"

static Node *call(const ImageUse *use, Builtin builtin, uint32_t count,
                  Node *const *arguments) {
  return build_builtin(use->builder, builtin, count, arguments);
}

static Node *kept(Node *node) {
  node->is_kept = true;
  return node;
}

static Node *number(const ImageUse *use, float value) {
  return constant_f32(use->builder->module, value);
}

// Vulkan rounds the layer; a conversion alone would truncate it.
static Node *round_layer(const ImageUse *use, Node *layer) {
  float value = is_constant(layer) ? float_from_bits(layer->bits) : 0.5F;
  bool is_whole =
      (layer->kind == NODE_CONVERT && is_integer(layer->operands[0]->type)) ||
      (value >= 0 && value < 1e6F && value == (float)(int32_t)value);
  return build_convert(use->builder, TYPE_I32,
                       is_whole ? layer
                                : call(use, BUILTIN_ROUND, NODES(layer)));
}

static void place_sample(ImageUse *use) {
  Builder *builder = use->builder;
  Node *given = use->coordinates;
  uint32_t count = texture_coordinate_count(use->texture) - use->is_promoted;
  use->coordinates = build_slice(builder, given, 0, count);
  if (use->flags & IMAGE_PROJECTS) {
    Node *divisor = build_slice(builder, given, count, 1);
    use->coordinates =
        build_binary(builder, OP_DIVIDE, use->coordinates, divisor);
    use->reference = use->reference ? build_binary(builder, OP_DIVIDE,
                                                   use->reference, divisor)
                                    : NULL;
  }
  use->layer = use->element;
  if (use->texture->arrayed && !use->element &&
      use->node->op != IMAGE_LEVEL_OF_DETAIL) {
    use->layer = round_layer(use, build_slice(builder, given, count, 1));
  }
  use->coordinates = use->is_promoted
                         ? promote(use, use->coordinates, number(use, 0.5F))
                         : use->coordinates;
}

Node *sampler_of(const ImageUse *use) {
  if (use->reference) {
    return view_of(use, ROLE_COMPARISON);
  }
  bool filters = use->texture->channel == TYPE_F32 && !use->texture->depth &&
                 !use->reads_floats && !root_of(use->image)->is_unfilterable;
  return view_of(use, filters ? ROLE_SAMPLER : ROLE_NON_FILTERING);
}

Node *size_of(const ImageUse *use, Node *level) {
  return build_convert(use->builder, TYPE_F32,
                       call_texture(use, BUILTIN_TEXTURE_DIMENSIONS,
                                    NODES(view_of(use, ROLE_TEXTURE), level)));
}

static bool suits_wgsl(const Node *offset) {
  bool suits = is_constant(offset);
  for (uint32_t i = 0; suits && i < offset->type->count; i++) {
    suits = constant_lane(offset, i) + 8 < 16;
  }
  return suits;
}

static void take_derivatives(ImageUse *use) {
  for (uint32_t i = 0; i < 2; i++) {
    use->gradients[i] =
        call(use, i ? BUILTIN_DPDY : BUILTIN_DPDX, NODES(use->coordinates));
  }
}

Node *computed_level(ImageUse *use) {
  Builder *builder = use->builder;
  if (use->level) {
    return build_convert(builder, TYPE_F32, use->level);
  }
  if (!use->gradients[0]) {
    take_derivatives(use);
  }
  Node *scale = size_of(use, NULL), *lengths[2];
  if (use->texture->dimension == DIMENSION_CUBE) {
    Node *reach = call(use, BUILTIN_LENGTH, NODES(use->coordinates));
    scale =
        build_binary(builder, OP_DIVIDE, build_extract_at(builder, scale, 0),
                     build_binary_with(builder, OP_MULTIPLY, reach, 2));
  }
  for (uint32_t i = 0; i < 2; i++) {
    lengths[i] = call(
        use, BUILTIN_LENGTH,
        NODES(build_binary(builder, OP_MULTIPLY, use->gradients[i], scale)));
  }
  Node *longest =
      call(use, BUILTIN_MAX,
           NODES(call(use, BUILTIN_MAX, 2, lengths), number(use, 1e-30F)));
  Node *level = call(use, BUILTIN_LOG2, NODES(longest));
  return use->bias ? build_binary(builder, OP_ADD, level, use->bias) : level;
}

// Vulkan's rule for a nearest mipmap filter.
static Node *nearest_level(const ImageUse *use, Node *level) {
  if (is_splat_of(level, 0)) {
    return constant_scalar(use->builder->module, TYPE_I32, 0);
  }
  return build_convert(use->builder, TYPE_I32,
                       call(use, BUILTIN_CEIL,
                            NODES(build_binary(use->builder, OP_SUBTRACT, level,
                                               number(use, 0.5F)))));
}

Node *last_level(const ImageUse *use) {
  Node *count =
      call(use, BUILTIN_TEXTURE_NUM_LEVELS, NODES(view_of(use, ROLE_TEXTURE)));
  return build_binary_with(use->builder, OP_SUBTRACT,
                           build_convert(use->builder, TYPE_I32, count), 1);
}

// Moves the coordinates by an offset in texels of a level.
static Node *moved_coordinates(const ImageUse *use, Node *offset, Node *level) {
  Node *texels = build_convert(use->builder, TYPE_F32, offset);
  return build_binary(
      use->builder, OP_ADD, use->coordinates,
      build_binary(use->builder, OP_DIVIDE, texels, size_of(use, level)));
}

static Node *gather_at(const ImageUse *use, uint32_t component,
                       Node *coordinates, Node *offset) {
  Node *channel = use->texture->depth ? NULL
                                      : constant_scalar(use->builder->module,
                                                        TYPE_I32, component);
  Node *texture = view_of(use, ROLE_TEXTURE);
  return call_texture(use,
                      use->reference ? BUILTIN_TEXTURE_GATHER_COMPARE
                                     : BUILTIN_TEXTURE_GATHER,
                      NODES(channel, texture, sampler_of(use), coordinates,
                            use->layer, use->reference, offset));
}

static Node *fetch_nearest(const ImageUse *use, Node *coordinates,
                           Node *level) {
  Builder *builder = use->builder;
  Node *size = size_of(use, level), *layer = use->layer,
       *zero = constant_zero(builder->module, size->type);
  Node *texel = build_binary(builder, OP_MULTIPLY, coordinates, size);
  texel = call(
      use, BUILTIN_CLAMP,
      NODES(texel, zero, build_binary_with(builder, OP_SUBTRACT, size, 1)));
  if (layer) {
    Node *count = build_convert(builder, TYPE_I32,
                                call(use, BUILTIN_TEXTURE_NUM_LAYERS,
                                     NODES(view_of(use, ROLE_TEXTURE))));
    layer = call(use, BUILTIN_CLAMP,
                 NODES(layer, constant_zero(builder->module, layer->type),
                       build_binary_with(builder, OP_SUBTRACT, count, 1)));
  }
  texel = build_convert(builder, TYPE_I32, texel);
  return call_texture(use, BUILTIN_TEXTURE_LOAD,
                      NODES(view_of(use, ROLE_TEXTURE), texel, layer, level));
}

// A gather goes through the sampler's address modes, but only at level 0. Its
// last texel is the wanted one if it is centred on that texel's far corner.
static Node *gather_nearest(const ImageUse *use, Node *coordinates) {
  Builder *builder = use->builder;
  if (use->texture->dimension == DIMENSION_2D) {
    Node *size = size_of(use, NULL);
    Node *texel =
        call(use, BUILTIN_FLOOR,
             NODES(build_binary(builder, OP_MULTIPLY, coordinates, size)));
    coordinates = build_binary(
        builder, OP_DIVIDE, build_binary_with(builder, OP_ADD, texel, 1), size);
  }
  Lane lanes[4];
  for (uint32_t i = 0; i < 4; i++) {
    lanes[i] = (Lane){gather_at(use, i, coordinates, NULL), 3};
  }
  return build_lanes(builder, 4, lanes);
}

// Integer textures are always filtered to the nearest texel, but WGSL only
// loads and gathers them. A load cannot know how the sampler wraps coordinates.
static Node *sample_integers(ImageUse *use) {
  Builder *builder = use->builder;
  const Variable *image = root_of(use->image);
  bool is_flat = use->texture->dimension == DIMENSION_2D;
  Node *level = constant_scalar(builder->module, TYPE_I32, 0);
  if (!is_flat) {
    require_approximation(builder->module, ALLOW_INTEGER_SAMPLING,
                          "the shader samples a 3D or cube texture of "
                          "integers, which WGSL cannot");
  }
  if (!image->has_one_level && !(use->level && is_splat_of(use->level, 0))) {
    Context *context = builder->module->context;
    require_approximation(
        builder->module, ALLOW_INTEGER_SAMPLING,
        arena_format(
            context,
            "WGSL can sample a texture of integers only at level 0; if "
            "it has no other, pass --texture %s=one-level",
            image->resource
                ? arena_format(context, "%u:%u", image->resource->source.group,
                               image->resource->source.binding)
                : "SET:BINDING"));
    level = call(
        use, BUILTIN_CLAMP,
        NODES(nearest_level(use, computed_level(use)), level, last_level(use)));
  }
  Node *coordinates = use->offset ? moved_coordinates(use, use->offset, level)
                                  : use->coordinates;
  if (use->texture->dimension == DIMENSION_3D) {
    return fetch_nearest(use, coordinates, level);
  }
  Node *gathered = gather_nearest(use, coordinates);
  if (!is_flat || is_constant(level)) {
    return gathered;
  }
  Node *fetched =
      fetch_nearest(use, call(use, BUILTIN_FRACT, NODES(coordinates)), level);
  return build_select(builder, build_binary_with(builder, OP_GREATER, level, 0),
                      fetched, gathered);
}

static bool is_picked(const Node *handle) {
  return handle->kind == NODE_ACCESS && !is_constant(handle->operands[1]);
}

static bool diverges(const ImageUse *use) {
  return use->flags & IMAGE_MAY_DIVERGE &&
         (is_picked(use->image) || is_picked(use->sampler));
}

static Node *sampled(const ImageUse *use, Node *call) {
  call->is_divergent =
      diverges(use) && builtins[call->op].effects & EFFECT_DERIVATIVE;
  return kept(call);
}

static Node *sample_comparing(ImageUse *use) {
  bool is_explicit = use->level || use->gradients[0];
  bool is_first_level = use->gradients[0]
                            ? is_splat_of(use->gradients[0], 0) &&
                                  is_splat_of(use->gradients[1], 0)
                            : use->level && is_splat_of(use->level, 0);
  if ((is_explicit && !is_first_level) ||
      (use->bias && !is_splat_of(use->bias, 0))) {
    require_approximation(use->builder->module, ALLOW_COMPARE_LEVEL,
                          "the shader compares depth at a chosen mip level, "
                          "and WGSL only at the first");
  }
  Node *texture = view_of(use, ROLE_TEXTURE);
  return sampled(use,
                 call_texture(use,
                              is_explicit ? BUILTIN_TEXTURE_SAMPLE_COMPARE_LEVEL
                                          : BUILTIN_TEXTURE_SAMPLE_COMPARE,
                              NODES(texture, sampler_of(use), use->coordinates,
                                    use->layer, use->reference, use->offset)));
}

// A switch will pick the texture, and the invocations of a quad may part there.
static void take_derivatives_early(ImageUse *use) {
  take_derivatives(use);
  for (uint32_t i = 0; use->bias && i < 2; i++) {
    use->gradients[i] =
        build_binary(use->builder, OP_MULTIPLY, use->gradients[i],
                     call(use, BUILTIN_EXP2, NODES(use->bias)));
  }
  use->bias = NULL;
}

static Node *sample_floats(ImageUse *use) {
  if (use->least_level && use->texture->dimension != DIMENSION_1D) {
    use->level =
        call(use, BUILTIN_MAX, NODES(computed_level(use), use->least_level));
  } else if (diverges(use) && !use->level && !use->gradients[0] &&
             !use->texture->depth && use->texture->dimension != DIMENSION_1D) {
    take_derivatives_early(use);
  }
  Builtin builtin = BUILTIN_TEXTURE_SAMPLE;
  Node *extra[2] = {0};
  if (use->level) {
    builtin = BUILTIN_TEXTURE_SAMPLE_LEVEL;
    extra[0] = use->texture->depth ? nearest_level(use, computed_level(use))
                                   : computed_level(use);
  } else if (use->gradients[0]) {
    builtin = BUILTIN_TEXTURE_SAMPLE_GRAD;
    memcpy(extra, use->gradients, sizeof extra);
  } else if (use->bias) {
    builtin = BUILTIN_TEXTURE_SAMPLE_BIAS;
    extra[0] = use->bias;
  }
  Node *texture = view_of(use, use->texture->depth && extra[0] && !use->level
                                   ? ROLE_FLOAT_VIEW
                                   : ROLE_TEXTURE);
  Node *texel = sampled(
      use, call_texture(use, builtin,
                        NODES(texture, sampler_of(use), use->coordinates,
                              use->layer, extra[0], extra[1], use->offset)));
  return use->texture->depth
             ? widen_texel(use->builder, build_slice(use->builder, texel, 0, 1))
             : texel;
}

Node *lower_sample(ImageUse *use) {
  place_sample(use);
  if (use->least_level) {
    require_approximation(
        use->builder->module, ALLOW_MIN_LOD,
        "the shader limits the mip level with MinLod, which WGSL lacks");
  }
  use->offset = use->offset && is_splat_of(use->offset, 0) ? NULL : use->offset;
  if (use->texture->channel != TYPE_F32 && !use->reference) {
    return sample_integers(use);
  }
  if (root_of(use->image)->filters_linearly && !use->reference) {
    return filter_in_shader(use);
  }
  if (use->flags & IMAGE_IN_COMPUTE && !use->level && !use->gradients[0]) {
    take_derivatives_early(use);
  }
  // Every level of detail then means the only level.
  if (use->reference && root_of(use->image)->has_one_level &&
      (use->level || use->gradients[0] || use->bias)) {
    use->level = number(use, 0);
    use->bias = use->gradients[0] = use->gradients[1] = NULL;
  }
  if (use->offset && !suits_wgsl(use->offset)) {
    if (!use->level || !is_splat_of(use->level, 0)) {
      return refuse_image(
          use, "a sampling offset that varies or lies outside -8 to 7, "
               "except at level 0,");
    }
    use->coordinates = moved_coordinates(use, use->offset, NULL);
    use->offset = NULL;
  }
  return use->reference ? sample_comparing(use) : sample_floats(use);
}

static Node *gather_with_offset(const ImageUse *use, uint32_t component,
                                Node *offset) {
  if (!offset || suits_wgsl(offset)) {
    return kept(gather_at(use, component, use->coordinates, offset));
  }
  // From the middle of the four texels, rounding cannot pick other ones.
  Builder *builder = use->builder;
  Node *size = size_of(use, NULL);
  Node *middle =
      build_binary(builder, OP_ADD,
                   build_binary(builder, OP_MULTIPLY, use->coordinates, size),
                   number(use, 0.5F));
  middle = call(use, BUILTIN_FLOOR, NODES(middle));
  middle = build_binary(builder, OP_ADD, middle,
                        build_convert(builder, TYPE_F32, offset));
  return kept(gather_at(use, component,
                        build_binary(builder, OP_DIVIDE, middle, size), NULL));
}

Node *lower_gather(ImageUse *use) {
  uint32_t component = use->channel ? use->channel->bits : 0;
  place_sample(use);
  if (use->bias || use->level) {
    return refuse_image(use, "gathering with a bias or a level");
  }
  if ((use->texture->depth || use->reads_floats) && component) {
    return constant_number(use->builder->module, type_vector(TYPE_F32, 4),
                           component == 3);
  }
  if (!use->offsets) {
    return gather_with_offset(use, component, use->offset);
  }
  Lane lanes[4];
  for (uint32_t i = 0; i < 4; i++) {
    Node *offset =
        build_convert(use->builder, TYPE_I32,
                      build_extract_at(use->builder, use->offsets, i));
    lanes[i] = (Lane){gather_with_offset(use, component, offset), 3};
  }
  return build_lanes(use->builder, 4, lanes);
}

Node *lower_level_query(ImageUse *use) {
  require_approximation(
      use->builder->module, ALLOW_LOD_QUERY,
      "the shader queries the level of detail, which WGSL cannot");
  place_sample(use);
  Node *level = computed_level(use);
  Node *clamped =
      call(use, BUILTIN_CLAMP,
           NODES(level, number(use, 0),
                 build_convert(use->builder, TYPE_F32, last_level(use))));
  return build_construct(use->builder, type_vector(TYPE_F32, 2),
                         NODES(clamped, level));
}
