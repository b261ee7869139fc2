// Turns glslang's log into messages.
#ifndef CLI_GLSLANG_LOG_H
#define CLI_GLSLANG_LOG_H

#include "cli/shader.h"

// Takes `log` apart. Returns whether it was free of errors.
bool cli_report_log(const Shader *shader, char *log, Report *report);

#endif
