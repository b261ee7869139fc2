// Serves glslang the files that a source includes.
#ifndef CLI_INCLUDES_H
#define CLI_INCLUDES_H

#include "cli/glslang_shim.h"
#include "cli/report.h"

// For one run of glslang.
typedef struct {
  const Strings *folders;
  const char *name; // of the source
  Report *report;
  Strings paths; // of the included files, once each
  Strings kept;  // for as long as glslang runs
  size_t include_count, included_bytes;
  // A file that takes the count past the room is not served: the stack might
  // not hold it.
  size_t token_count, token_room;
  bool stopped; // an error is reported, and the rest is noise
} Includes;

// Points the compilation at a source, a preamble and these includes.
void cli_serve_source(Includes *includes, const char *text,
                      const char *preamble, Compilation *compilation);
void cli_free_includes(Includes *includes);

#endif
