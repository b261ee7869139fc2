// Finds the shaders below a folder.
#ifndef CLI_FOLDER_H
#define CLI_FOLDER_H

#include "cli/inputs.h"

// Adds those of one of the settings' inputs, sorted, each in its most compiled
// form. What cannot be read is reported and counted, and is no failure.
bool cli_add_folder(Inputs *inputs, const Settings *settings, size_t argument,
                    FileId id, Report *report);

#endif
