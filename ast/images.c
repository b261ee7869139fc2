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
