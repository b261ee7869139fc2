// Linear filtering of a texture that WebGPU cannot filter. Each texel is
// sampled at its centre, so that the sampler still wraps or clamps the
// coordinates.
#include "lower/images.h"

typedef struct Footprint {
  ImageUse *use;
  Node *level, *size;
  Node *first; // the centre of the first texel, in texels
  Node *weights;
} Footprint;

// Blends along the first `axes` axes. `corner` has a bit for each of the
// others.
static Node *blend(const Footprint *footprint, uint32_t axes, uint32_t corner) {
  const ImageUse *use = footprint->use;
  Builder *builder = use->builder;
  if (axes) {
    Node *near = blend(footprint, axes - 1, corner),
         *far = blend(footprint, axes - 1, corner | 1U << (axes - 1));
    return build_builtin(
        builder, BUILTIN_MIX,
        NODES(near, far,
              build_extract_at(builder, footprint->weights, axes - 1)));
  }
  Node *steps[3] = {0};
  for (uint32_t i = 0; i < footprint->size->type->count; i++) {
    steps[i] = constant_f32(builder->module, corner >> i & 1 ? 1 : 0);
  }
  Node *centre =
      corner ? build_binary(builder, OP_ADD, footprint->first,
                            constant_composite(builder->module,
                                               footprint->size->type, steps))
             : footprint->first;
  Node *texture = view_of(use, ROLE_TEXTURE), *sampler = sampler_of(use);
  Node *coordinates = build_binary(builder, OP_DIVIDE, centre, footprint->size);
  return call_texture(
      use, BUILTIN_TEXTURE_SAMPLE_LEVEL,
      NODES(texture, sampler, coordinates, use->layer,
            build_convert(builder, use->texture->depth ? TYPE_I32 : TYPE_F32,
                          footprint->level)));
}

// Some drivers answer a query of a level's size for one invocation only.
static Node *size_at(const ImageUse *use, Node *level) {
  Builder *builder = use->builder;
  if (is_splat_of(level, 0)) {
    return size_of(use, NULL);
  }
  Node *size = call_texture(use, BUILTIN_TEXTURE_DIMENSIONS,
                            NODES(view_of(use, ROLE_TEXTURE)));
  Node *count = build_splat(builder, build_convert(builder, TYPE_U32, level),
                            size->type->count);
  size = build_builtin(builder, BUILTIN_MAX,
                       NODES(build_binary(builder, OP_SHIFT_RIGHT, size, count),
                             constant_splat(builder->module, size->type, 1)));
  return build_convert(builder, TYPE_F32, size);
}

static Node *filter_level(ImageUse *use, Node *level) {
  Builder *builder = use->builder;
  Node *size = size_at(use, level), *half = constant_f32(builder->module, 0.5F);
  Node *place = build_binary(
      builder, OP_SUBTRACT,
      build_binary(builder, OP_MULTIPLY, use->coordinates, size), half);
  if (use->offset) {
    place = build_binary(builder, OP_ADD, place,
                         build_convert(builder, TYPE_F32, use->offset));
  }
  Node *whole = build_builtin(builder, BUILTIN_FLOOR, NODES(place));
  Footprint footprint = {use, level, size,
                         build_binary(builder, OP_ADD, whole, half),
                         build_binary(builder, OP_SUBTRACT, place, whole)};
  return blend(&footprint, size->type->count, 0);
}

Node *filter_in_shader(ImageUse *use) {
  Builder *builder = use->builder;
  Module *module = builder->module;
  if (use->texture->dimension == DIMENSION_CUBE) {
    report_error(module->context, FAIL_IMPOSSIBLE,
                 "filtering a cube texture in the shader is not supported");
    return constant_zero(module, use->node->type);
  }
  if (root_of(use->image)->has_one_level ||
      (use->level && is_splat_of(use->level, 0) && !use->least_level)) {
    return widen_texel(builder,
                       filter_level(use, constant_scalar(module, TYPE_I32, 0)));
  }
  Node *last = last_level(use), *level = computed_level(use);
  level = use->least_level ? build_builtin(builder, BUILTIN_MAX,
                                           NODES(level, use->least_level))
                           : level;
  level = build_builtin(builder, BUILTIN_CLAMP,
                        NODES(level, constant_f32(module, 0),
                              build_convert(builder, TYPE_F32, last)));
  Node *fine = build_convert(builder, TYPE_I32, level);
  fine = is_constant(fine) ? build_let(builder, fine, NULL) : fine;
  Node *coarse =
      build_builtin(builder, BUILTIN_MIN,
                    NODES(build_binary_with(builder, OP_ADD, fine, 1), last));
  Node *first = filter_level(use, fine), *second = filter_level(use, coarse);
  return widen_texel(
      builder, build_builtin(
                   builder, BUILTIN_MIX,
                   NODES(first, second,
                         build_builtin(builder, BUILTIN_FRACT, NODES(level)))));
}
