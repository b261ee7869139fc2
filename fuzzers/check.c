#include "fuzzers/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *claim) {
  if (!holds) {
    (void)fprintf(stderr, "it does not hold that %s\n", claim);
    abort();
  }
}

static bool has_no_controls(const char *text) {
  for (; text && *text; text++) {
    if ((unsigned char)*text < ' ' && *text != '\n') {
      return false;
    }
  }
  return true;
}

spirv2wgsl_options *permissive_options(void) {
  spirv2wgsl_options *options = spirv2wgsl_options_create();
  require(!spirv2wgsl_options_set(options, "verify", NULL),
          "verify is an option");
  require(!spirv2wgsl_options_set(options, "emit", "wgsl,reflection,ast"),
          "every output can be asked for");
  require(!spirv2wgsl_options_set(options, "device-addresses", "2"),
          "there can be heaps");
  for (size_t i = 0; spirv2wgsl_option_at(i); i++) {
    const spirv2wgsl_option_info *info = spirv2wgsl_option_at(i);
    for (const char *at = strcmp(info->name, "allow") == 0 ? info->choices : "";
         *at;) {
      char name[64] = {0};
      size_t length = strcspn(at, " ");
      memcpy(name, at, length);
      require(!spirv2wgsl_options_set(options, "allow", name),
              "every approximation can be allowed");
      at += length + (at[length] == ' ');
    }
  }
  return options;
}

void check_result(spirv2wgsl_result *result) {
  const spirv2wgsl_result *outputs = spirv2wgsl_result_stage(result, 0)
                                         ? spirv2wgsl_result_stage(result, 0)
                                         : result;
  const char *texts[] = {spirv2wgsl_result_wgsl(outputs),
                         spirv2wgsl_result_ast(outputs),
                         spirv2wgsl_result_reflection_json(outputs),
                         spirv2wgsl_result_source_map(outputs)};
  bool has_output = texts[0] || texts[1] || texts[2] || texts[3];
  require(has_output == (spirv2wgsl_result_status(result) == SPIRV2WGSL_OK),
          "there is output exactly on success");
  const spirv2wgsl_diagnostic *each;
  for (size_t i = 0; (each = spirv2wgsl_result_diagnostic(result, i)); i++) {
    require(each->status != SPIRV2WGSL_INTERNAL_ERROR, each->message);
    require(!has_output || each->status == SPIRV2WGSL_OK,
            "only warnings come with output");
    require(each->message[0] && has_no_controls(each->message) &&
                !strchr(each->message, '\n'),
            "a message is one line of text");
    for (size_t j = 0; j < each->fix_count; j++) {
      require(each->fix[j] && has_no_controls(each->fix[j]), "a fix is text");
    }
  }
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    require(has_no_controls(texts[i]), "outputs are text");
  }
  spirv2wgsl_result_free(result);
}

void check_module(const uint8_t *data, size_t size) {
  spirv2wgsl_options *plain = spirv2wgsl_options_create();
  spirv2wgsl_options_set(plain, "verify", NULL);
  spirv2wgsl_result *result = spirv2wgsl_translate(data, size, plain);
  spirv2wgsl_options_free(plain);
  bool may_go_further =
      spirv2wgsl_result_status(result) == SPIRV2WGSL_OK ||
      spirv2wgsl_result_status(result) == SPIRV2WGSL_NEEDS_OPTION;
  check_result(result);
  if (may_go_further) {
    spirv2wgsl_options *options = permissive_options();
    check_result(spirv2wgsl_translate(data, size, options));
    spirv2wgsl_options_free(options);
  }
}
