// Makes the sources of a map resolve from where the map is written.
#ifndef CLI_SOURCE_MAP_H
#define CLI_SOURCE_MAP_H

#include "cli/shader.h"

// Takes the library's map of these shaders, and returns a text to be freed.
char *cli_place_source_map(const char *map, const char *path,
                           const Shader *shaders, size_t count);

#endif
