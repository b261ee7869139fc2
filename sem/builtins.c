#include "sem/builtins.h"

enum {
  BOOLS = 1 << TYPE_BOOL,
  SIGNED = 1 << TYPE_I8 | 1 << TYPE_I16 | 1 << TYPE_I32 | 1 << TYPE_I64,
  INTEGERS =
      SIGNED | 1 << TYPE_U8 | 1 << TYPE_U16 | 1 << TYPE_U32 | 1 << TYPE_U64,
  F32S = 1 << TYPE_F32,
  FLOATS = F32S | 1 << TYPE_F16 | 1 << TYPE_F64,
  NUMBERS = INTEGERS | FLOATS,
};

const BuiltinInfo builtins[BUILTIN_COUNT] = {
    {"", "", NULL, 0, 0, false, 0},
#define BUILTIN(id, name, overloads, scalars, effects)                         \
  {name, overloads, NULL, scalars, effects, false, 0},
#define TEXTURE(id, name, overloads, scalars, effects)                         \
  {name, overloads, NULL, scalars, effects, true, 0},
#define HELPER(id, name, overloads, scalars, effects, source)                  \
  {name, overloads, source, scalars, effects, false, 0},
#define LOWERED(id, name, overloads, scalars, effects, form)                   \
  {name, overloads, NULL, scalars, effects, false, form},
#include "sem/builtins.def"
#undef BUILTIN
#undef TEXTURE
#undef HELPER
#undef LOWERED
};

typedef struct Match {
  Builtin builtin;
  const Type *bound;
  const Texture *texture;
} Match;

// Never the same type as a module's struct, which may have this name too.
static const Type *result_struct(Types *types, const char *name,
                                 const char *first, const Type *first_type,
                                 const char *second, const Type *second_type) {
  const void *key[] = {name, first_type, second_type};
  void **slot = table_slot(types->context, &types->interned, key, sizeof key);
  if (*slot) {
    return *slot;
  }
  Member *members = NEW_ARRAY(types->context, Member, 2);
  members[0] =
      (Member){.source_name = first,
               .name = new_identifier(types->context, first, strlen(first)),
               .type = first_type};
  members[1] =
      (Member){.source_name = second,
               .name = new_identifier(types->context, second, strlen(second)),
               .type = second_type};
  const Type *type = type_unique_struct(types, name, members, 2);
  *slot = (void *)type;
  type->structure->is_predeclared = true;
  type->structure->name = name;
  return type;
}

static const Type *texture_letter_type(const Texture *texture, char letter) {
  uint32_t count = texture_coordinate_count(texture);
  switch (letter) {
  case 'c':
    return type_vector(TYPE_F32, count);
  case 'o':
    return count == 1 || texture->dimension == DIMENSION_CUBE
               ? NULL
               : type_vector(TYPE_I32, count);
  case 'X':
    return type_vector(texture->channel, texture->depth ? 1 : 4);
  case 'Y':
    return type_vector(texture->channel, 4);
  case 'D':
    return type_vector(TYPE_U32,
                       texture->dimension == DIMENSION_CUBE ? 2 : count);
  default:
    return NULL;
  }
}

static const Type *bound_letter_type(Types *types, const Type *bound,
                                     char letter) {
  switch (letter) {
  case 'T':
    return bound;
  case 'S':
    return type_scalar(bound->scalar);
  case 'B':
    return type_vector(TYPE_BOOL, bound->count);
  case 'I':
    return type_vector(TYPE_I32, bound->count);
  case 'R':
    return type_matrix(bound->scalar, bound->element->count, bound->count);
  case 'm':
    return result_struct(types, "__modf_result", "fract", bound, "whole",
                         bound);
  case 'e':
    return result_struct(types, "__frexp_result", "fract", bound, "exp",
                         type_vector(TYPE_I32, bound->count));
  case 'w':
    return result_struct(types, "__atomic_compare_exchange_result", "old_value",
                         bound, "exchanged", type_scalar(TYPE_BOOL));
  default:
    return NULL;
  }
}

static const Type *letter_type(Types *types, const Match *match, char letter) {
  switch (letter) {
  case '-':
    return type_scalar(TYPE_VOID);
  case 'b':
    return type_scalar(TYPE_BOOL);
  case 'f':
    return type_scalar(TYPE_F32);
  case 'u':
    return type_scalar(TYPE_U32);
  case '2':
  case '4':
    return type_vector(TYPE_F32, (uint32_t)(letter - '0'));
  case 'p':
  case 'q':
    return type_vector(TYPE_U32, letter == 'p' ? 2 : 4);
  case 's':
    return &type_sampler;
  case 'k':
    return &type_comparison_sampler;
  default:
    if (match->texture) {
      return texture_letter_type(match->texture, letter);
    }
    return match->bound ? bound_letter_type(types, match->bound, letter) : NULL;
  }
}

// The limits on a texture's shape and access that its class does not express.
static bool takes_texture(Builtin builtin, const Texture *texture) {
  uint32_t scalars = builtins[builtin].scalars;
  if (scalars && !(scalars >> texture->channel & 1)) {
    return false;
  }
  switch (builtin) {
  case BUILTIN_TEXTURE_GATHER:
    return texture->dimension == DIMENSION_2D ||
           texture->dimension == DIMENSION_CUBE;
  case BUILTIN_TEXTURE_LOAD:
    return texture->dimension != DIMENSION_CUBE &&
           texture->access != ACCESS_WRITE;
  case BUILTIN_TEXTURE_STORE:
    return texture->access & ACCESS_WRITE;
  case BUILTIN_TEXTURE_NUM_LAYERS:
    return texture->arrayed;
  case BUILTIN_TEXTURE_SAMPLE_BIAS:
  case BUILTIN_TEXTURE_SAMPLE_GRAD:
  case BUILTIN_TEXTURE_SAMPLE_LEVEL:
    return texture->dimension != DIMENSION_1D;
  default:
    return true;
  }
}

static char texture_class(const Texture *texture) {
  if (texture->access || texture->multisampled) {
    return texture->access ? 'z' : 'y';
  }
  return texture->depth ? 'd' : 'x';
}

static bool bind(Match *match, const Type *type, bool has_shape) {
  match->bound = type;
  return has_shape && builtins[match->builtin].scalars >> type->scalar & 1;
}

static bool matches(Types *types, Match *match, char letter, const Type *type) {
  switch (letter) {
  case 'T':
    return match->bound ? type == match->bound
                        : bind(match, type, is_scalar_or_vector(type));
  case 'V':
  case 'W':
    return bind(match, type,
                type->kind == TYPE_VECTOR &&
                    (letter == 'V' || type->count == 3));
  case 'M':
  case 'Q':
    return bind(match, type,
                type->kind == TYPE_MATRIX &&
                    (letter == 'M' || type->count == type->element->count));
  case 'A':
    return type->kind == TYPE_ATOMIC && bind(match, type->element, true);
  case 'P':
    match->bound = type;
    return type->is_constructible;
  case 'L':
    return type->kind == TYPE_ARRAY && !type->count;
  case 'x':
  case 'd':
  case 'y':
  case 'z':
    match->texture = &type->texture;
    return type->kind == TYPE_TEXTURE &&
           texture_class(match->texture) == letter &&
           takes_texture(match->builtin, match->texture);
  case 'C':
    return match->texture && is_integer(type) && type->bits == 32 &&
           type->count == texture_coordinate_count(match->texture);
  case 'a':
  case 'l':
    return is_integer(type) && type->bits == 32 && type->count == 1;
  default:
    return type == letter_type(types, match, letter);
  }
}

const Type *builtin_result(Types *types, Builtin builtin,
                           const Type *const *arguments, uint32_t count) {
  for (const char *at = builtins[builtin].overloads; *at; at += *at == '|') {
    Match match = {.builtin = builtin};
    char result = at[0];
    uint32_t taken = 0;
    bool fits = true;
    for (at += 2; *at && *at != '|'; at++) {
      bool absent =
          (*at == 'a' && !(match.texture && match.texture->arrayed)) ||
          (*at == 'o' && taken == count);
      if (fits && !absent) {
        fits = taken < count && matches(types, &match, *at, arguments[taken++]);
      }
    }
    if (fits && taken == count) {
      return letter_type(types, &match, result);
    }
  }
  return NULL;
}
