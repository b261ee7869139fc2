#include "cli/source_limits.h"

#include <ctype.h>
#include <string.h>

#include "cli/code.h"

enum {
  MAX_TOKENS = 1000000,
  // No stack helps with these two: glslang's memory is quadratic in nested
  // macro calls, and HLSL's optimizer is quadratic in a chain of `else if`.
  MAX_NESTING = 1024,
  // Chains in deeper blocks share one count.
  TRACKED_BLOCKS = 256,
};

// glslang 12 on x86-64 takes up to 1 KiB a token. An open parenthesis of HLSL
// takes 2 KiB, which the base covers up to MAX_NESTING.
enum { BASE_MEBIBYTES = 8, TOKENS_PER_MEBIBYTE = 512 };

typedef struct {
  size_t parentheses, blocks;
  size_t else_ifs[TRACKED_BLOCKS]; // of the latest chain in each open block
  bool follows_else;
} Nesting;

static bool is_token(const char *start, size_t length, const char *word) {
  return length == strlen(word) && memcmp(start, word, length) == 0;
}

// Returns NULL, or what the token nests too deeply.
static const char *nest(Nesting *nesting, const char *token, size_t length) {
  size_t block =
      nesting->blocks < TRACKED_BLOCKS ? nesting->blocks : TRACKED_BLOCKS - 1;
  size_t *chain = &nesting->else_ifs[block];
  if (*token == '(') {
    nesting->parentheses++;
  } else if (*token == ')' && nesting->parentheses) {
    nesting->parentheses--;
  } else if (*token == '{') {
    nesting->blocks++;
  } else if (*token == '}' && nesting->blocks) {
    nesting->blocks--;
  } else if (is_token(token, length, "if")) {
    *chain = nesting->follows_else ? *chain + 1 : 0;
  }
  nesting->follows_else = is_token(token, length, "else");
  return nesting->parentheses > MAX_NESTING ? "parentheses"
         : *chain > MAX_NESTING             ? "'else if' branches"
                                            : NULL;
}

bool cli_measure_code(const char *input, const char *code, size_t *token_count,
                      Report *report) {
  Nesting nesting = {0};
  for (size_t length; *code; code += length) {
    length = 1;
    if (isspace((unsigned char)*code)) {
      continue;
    }
    while (cli_is_word_part(*code) && cli_is_word_part(code[length])) {
      length++;
    }
    const char *too_deep = nest(&nesting, code, length);
    if (too_deep) {
      return cli_error(report, CODE_OVER_LIMIT, input,
                       "%s nest more than %d deep", too_deep, MAX_NESTING);
    }
    if (++*token_count > MAX_TOKENS) {
      return cli_error(report, CODE_OVER_LIMIT, input,
                       "the source passes the limit of %d tokens; compile it "
                       "with glslc or DXC, and pass the SPIR-V",
                       MAX_TOKENS);
    }
  }
  return true;
}

size_t cli_stack_for_tokens(size_t token_count) {
  return (BASE_MEBIBYTES + token_count / TOKENS_PER_MEBIBYTE) << 20;
}
