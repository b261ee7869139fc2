#include "cli/glslang_log.h"

#include <stdlib.h>
#include <string.h>

#include "cli/ascii.h"
#include "cli/code.h"
#include "cli/glslang_shim.h"

#define USE_A_VERSION "start with '#version 450'"
#define USE_IN_AND_OUT "write 'layout(location = N) in' or 'out'"
#define USE_AN_OUTPUT "declare 'layout(location = 0) out vec4 color;'"
#define USE_TEXTURE "call texture() and its kin, whatever the sampler"

// What glslang says of GLSL for OpenGL, and what Vulkan wants instead.
static const struct {
  const char *sign, *advice;
} opengl_signs[] = {
    {"non-opaque uniforms outside a block",
     "put them in a 'layout(binding = N) uniform NAME { ... };' block"},
    {"SPIR-V requires location", "add 'layout(location = N)'"},
    {"layout(binding=X)", "add 'layout(binding = N)'"},
    {"SPIR-V require version", USE_A_VERSION},
    {"'location qualifier on", USE_A_VERSION},
    {"'location' : not supported", USE_A_VERSION},
    {"'binding' : not supported", USE_A_VERSION},
    {"compatibility profile", USE_A_VERSION},
    {"'varying'", USE_IN_AND_OUT},
    {"'attribute'", USE_IN_AND_OUT},
    {"'gl_FragColor'", USE_AN_OUTPUT},
    {"'gl_FragData'", USE_AN_OUTPUT},
    {"'gl_VertexID'", "use gl_VertexIndex"},
    {"'gl_InstanceID'", "use gl_InstanceIndex"},
    {"'gl_ModelView", "pass the matrix in a uniform block"},
    {"'texture2D", USE_TEXTURE},
    {"'textureCube", USE_TEXTURE},
    {"'atomic counter types'", "use atomicAdd on a storage buffer"},
    {"'subroutine'", "choose the function with a switch"},
};

// Splits "FILE:LINE: TEXT" or "TEXT" in place. Returns the next line.
static char *parse_log_line(char *line, Message *message) {
  char *colon = line + strcspn(line, ":\n"), *end = colon;
  unsigned long number = *colon == ':' ? strtoul(colon + 1, &end, 10) : 0;
  if (end > colon + 1 && *end == ':') {
    *colon = '\0';
    message->file = cli_decode(line);
    message->line = (uint32_t)number;
    line = end + 1;
  }
  line += strspn(line, " ");
  line += cli_starts_with(line, "'' :") ? 4 : 0;
  line += strspn(line, " ");
  end = line + strcspn(line, "\n");
  char *next = end + (*end != '\0');
  while (end > line && end[-1] == ' ') {
    end--;
  }
  *end = '\0';
  message->text = cli_decode(line);
  return next;
}

// Bison's words for a full parse stack, which holds 10,000 symbols.
static bool is_too_deep(const char *text) {
  return cli_starts_with(text, "memory exhausted");
}

// Returns the text, to be freed, with the cause and the way out where known.
static char *explain(const Shader *shader, const Message *message) {
  const char *text = message->text;
  if (is_too_deep(text)) {
    return cli_copy("the code nests too deeply for glslang's parser");
  }
  // cli_encode_source has put it in the place of the user's character.
  if (cli_starts_with(text, "'`' : unexpected token")) {
    return cli_copy("a character that is not ASCII, such as a no-break space, "
                    "or a backquote stands outside a comment");
  }
  if (strstr(text, "extension not supported")) {
    return cli_format("%s; the glslang built in (%s) does not know it: compile "
                      "the shader with a newer glslang or glslc, and pass the "
                      "SPIR-V",
                      text, cli_glslang_version());
  }
  for (size_t i = 0; shader->language == LANGUAGE_GLSL &&
                     !message->is_warning && i < COUNT_OF(opengl_signs);
       i++) {
    if (strstr(text, opengl_signs[i].sign)) {
      return cli_format(
          "%s; this is GLSL for OpenGL, and Vulkan's is needed: %s", text,
          opengl_signs[i].advice);
    }
  }
  return cli_copy(text);
}

// Returns the option, to be freed, for a usual name that the source has.
static char *guess_entry_point(const Shader *shader) {
  static const char *const usual_names[][8] = {
      [STAGE_VERTEX] = {"VSMain", "MainVS", "mainVS", "vs_main", "VS", "vert",
                        "vertexMain", "main"},
      [STAGE_FRAGMENT] = {"PSMain", "MainPS", "mainPS", "ps_main", "PS", "frag",
                          "fragmentMain", "main"},
      [STAGE_COMPUTE] = {"CSMain", "MainCS", "mainCS", "cs_main", "CS", "comp",
                         "computeMain", "main"},
  };
  for (size_t i = 0; i < COUNT_OF(*usual_names); i++) {
    const char *name = usual_names[shader->source.stage][i];
    if (strcmp(name, shader->source.entry_point) != 0 &&
        cli_has_function(shader->code, name)) {
      return cli_format("-fentry-point=%s", name);
    }
  }
  return NULL;
}

// glslang would go on, and make an empty shader.
static void report_missing_entry_point(const Shader *shader, Report *report) {
  char *fix = guess_entry_point(shader);
  char *text =
      cli_format("the entry point '%s' is not defined; name it with %s",
                 shader->source.entry_point, fix ? fix : "-fentry-point=NAME");
  cli_report(report, &(Message){.code = CODE_NEEDS_OPTION,
                                .text = text,
                                .input = shader->name,
                                .fix = (const char *[]){fix},
                                .fix_count = fix != NULL,
                                .is_guess = fix != NULL});
  free(text);
  free(fix);
}

// glslang only warns of an attribute that it ignores, but without these the
// shader reads other bytes or writes another output.
static const char *find_lost_attribute(const char *text) {
  if (cli_starts_with(text, "'offset' : unrecognized attribute")) {
    return "glslang ignores vk::offset; use packoffset or padding, or pass the "
           "SPIR-V of 'dxc -spirv'";
  }
  if (cli_starts_with(text, "'index' : unrecognized attribute")) {
    return "glslang ignores vk::index; pass the SPIR-V of 'dxc -spirv'";
  }
  return NULL;
}

static bool is_noise(const char *text) {
  return strstr(text, "compilation terminated") ||
         strstr(text, "compilation errors.") ||
         strstr(text, "AST will form illegal SPIR-V");
}

bool cli_report_log(const Shader *shader, char *log, Report *report) {
  // A line with no prefix is an error too: "Missing functionality" means that
  // glslang dropped part of the shader.
  static const struct {
    const char *prefix;
    bool is_warning;
  } kinds[] = {
      {"WARNING: ", true}, {"warning: ", true}, {"ERROR: ", false},
      {"error: ", false},  {"", false},
  };
  bool clean = true;
  while (*(log += strspn(log, " \n"))) {
    size_t kind = 0;
    while (!cli_starts_with(log, kinds[kind].prefix)) {
      kind++;
    }
    Message message = {.is_warning = kinds[kind].is_warning,
                       .code = CODE_INVALID,
                       .input = shader->name};
    log = parse_log_line(log + strlen(kinds[kind].prefix), &message);
    if (shader->language == LANGUAGE_HLSL &&
        strstr(message.text, "Entry point not found")) {
      report_missing_entry_point(shader, report);
      clean = false;
    } else if (!is_noise(message.text) && (*kinds[kind].prefix || clean)) {
      char *text = explain(shader, &message);
      const char *lost = find_lost_attribute(text);
      message.code = is_too_deep(message.text) ? CODE_OVER_LIMIT : message.code;
      message.text = lost ? lost : text;
      message.is_warning &= !lost;
      message.code = lost ? CODE_IMPOSSIBLE : message.code;
      message.code = message.is_warning ? "source" : message.code;
      cli_report(report, &message);
      clean &= message.is_warning;
      free(text);
    }
  }
  return clean;
}
