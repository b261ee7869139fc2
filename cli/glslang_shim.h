// Calls glslang's C++ interface. Its C interface cannot set an entry point or
// resolve #include.
#ifndef CLI_GLSLANG_SHIM_H
#define CLI_GLSLANG_SHIM_H

#ifdef __cplusplus
extern "C" {
#endif

#include "cli/interrupt.h"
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

// The Binding decorations of compiled HLSL are provisional. A register is
// marked by adding this. Resources without one count from 1 in the order of
// their declarations, or have 0 if unused.
enum { REGISTER_MARK = 4096 };

// Fills `binary` on success, and `log` in any case. For HLSL, `declarations`
// gets the module as it was before unused variables were removed.
bool cli_run_glslang(const Compilation *compilation, Text *binary,
                     Text *declarations, Text *log);

// Gives what it can: errors are left for the compilation to report.
void cli_run_preprocessor(const Compilation *compilation, Text *code);

bool cli_glslang_has_hlsl(void);
const char *cli_glslang_version(void);

#ifdef __cplusplus
}
#endif

#endif
