// Which sampler meets which texture, and which textures are queried.
#ifndef AST_TEXTURE_USES_H
#define AST_TEXTURE_USES_H

#include "ast/module.h"

typedef enum TextureUseKind {
  TEXTURE_SAMPLED,
  TEXTURE_LEVELS_READ,
  TEXTURE_SAMPLES_READ
} TextureUseKind;

typedef struct TextureUse {
  TextureUseKind kind;
  const Variable *texture, *sampler;
} TextureUse;

typedef LIST(TextureUse) TextureUseList;

// A list for each function, by its number. Needs ANALYSIS_DECLARATIONS.
const TextureUseList *find_texture_uses(const Module *module);

#endif
