// Checks a project file, and gives each of its pipelines and stages settings.
// docs/projects.md describes the format.
#ifndef CLI_PROJECT_FILE_H
#define CLI_PROJECT_FILE_H

#include "cli/document.h"
#include "cli/settings.h"

// Reports every mistake. The functions below need a file that has none.
bool cli_check_project(Document *document);

void cli_state_facts(Document *document, spirv2wgsl_project *project);

// The file's options, then the pipeline's, then the command line's.
void cli_pipeline_settings(Settings *settings, Document *document,
                           const Value *pipeline, const Settings *command);

// Whether the pipeline's own options hold one that a diagnostic names.
bool cli_has_own_option(const Value *pipeline, const char *option);

// These two return strings to be freed.
char *cli_stage_path(const Document *document, const Value *stage);
// As preprocessor lines, in an order that does not depend on the file's.
char *cli_stage_defines(const Document *document, const Value *pipeline,
                        const Value *stage, const Settings *command);

SourceOptions cli_stage_source(const Value *stage, const Settings *settings);

#endif
