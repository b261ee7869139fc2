#include "ast/images.h"

Node *build_image(Builder *builder, ImageOperation operation, const Type *type,
                  uint32_t flags, Node *const operands[IMAGE_OPERAND_COUNT]) {
  Node *present[IMAGE_OPERAND_COUNT];
  uint32_t count = 0, mask = 0;
  for (uint32_t i = 0; i < IMAGE_OPERAND_COUNT; i++) {
    if (operands[i]) {
      present[count++] = operands[i];
      mask |= 1U << i;
    }
  }
  Node *node = build_node(builder, NODE_IMAGE, type, count, present);
  node->op = (uint8_t)operation;
  node->image = (ImageDetails){(uint16_t)mask, (uint16_t)flags};
  return node;
}

void unpack_image(const Node *node, Node *operands[IMAGE_OPERAND_COUNT]) {
  for (uint32_t i = 0, at = 0; i < IMAGE_OPERAND_COUNT; i++) {
    operands[i] = node->image.operands >> i & 1 ? node->operands[at++] : NULL;
  }
}

void ask_for_image_buffer(Module *module, const Resource *resource,
                          const char *what) {
  Context *context = module->context;
  const char *value =
      arena_join(context, option_key(context, resource), "=buffer");
  add_fix(context,
          report_error(context, FAIL_NEEDS_OPTION,
                       "%s; to keep the image in a buffer, pass --texture %s",
                       what, value),
          "--texture", value);
}

void fit_storage_texture(Module *module, const Resource *resource,
                         Texture *texture) {
  uint32_t format = texture->source_format;
  texture->format =
      (uint8_t)fit_format(module->target, format, texture->access);
  if (!texture->format) {
    texture->format = texture->source_format;
    bool has_feature =
        format_features(format, texture->access) == FEATURE_BIT(FORMATS_2);
    ask_for_image_buffer(
        module, resource,
        arena_format(
            module->context, "WebGPU cannot %s a storage image of format %s%s",
            texture->access == ACCESS_READ ? "read" : "both read and write",
            texel_formats[format].name,
            has_feature ? " without the feature texture-formats-tier2" : ""));
  }
}
