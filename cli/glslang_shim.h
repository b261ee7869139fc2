// Calls glslang's C++ interface. Its C interface cannot set an entry point or
// resolve #include.
#ifndef CLI_GLSLANG_SHIM_H
#define CLI_GLSLANG_SHIM_H

#ifdef __cplusplus
extern "C" {
#endif

#include "cli/language.h"

// Both strings last until the compilation ends. Without a path, `text` says why
// there is no such file.
typedef struct {
  const char *path, *text;
} SourceFile;

typedef struct {
  Language language;
  Stage stage;
  SourceFile source;
  const char *preamble, *entry_point;
  // `includer` is the including file's path, or NULL for #include <name>.
  SourceFile (*include)(void *context, const char *name, const char *includer,
                        size_t depth);
  void *context;
} Compilation;

// Fills `binary` on success, and `log` in any case.
bool cli_run_glslang(const Compilation *compilation, Text *binary, Text *log);

#ifdef __cplusplus
}
#endif

#endif
