// A project's state, shared by the steps of planning.
#ifndef API_PROJECT_H
#define API_PROJECT_H

#include "api/survey.h"
#include "api/translate.h"

typedef struct Pipeline {
  const spirv2wgsl_pipeline *given;
  const Options *options;
  PipelineLayout layout;
  Survey survey;
  bool is_surveyed, has_failed, lacks_memory;
  const Refusal *refusals;
} Pipeline;

// The first use of some kind that a binding had.
typedef struct Witness {
  const Pipeline *pipeline; // NULL if there was none
  Use use;
} Witness;

// The SharedSets of a project list these as their facts.
typedef struct Binding {
  BindingFacts facts;
  bool is_stated;                      // by spirv2wgsl_project_set
  Witness first, main, writer, vertex; // `main` is not a sampler
} Binding;

struct spirv2wgsl_project {
  Context context;
  Problems problems;
  Pipeline *pipelines;
  size_t count;
  Table sets_by_name, layouts_by_name;
  LIST(SharedSet *) sets;
  SharedSet *role_sets[ROLE_COUNT][2]; // for what is in no set, in two variants
  bool is_planned;
  spirv2wgsl_result result;
};

typedef struct spirv2wgsl_project Project;

// project.c
void survey_pipeline(Pipeline *pipeline);

// sharing.c
// These two make what they do not find.
SharedSet *set_named(Project *project, const char *name);
Binding *binding_of(Project *project, SharedSet *set, uint32_t number,
                    const char *separation);
SharedSet *set_of_use(Project *project, const Pipeline *pipeline,
                      const Use *use);
// Fills each set with the union of its uses, and fails the pipelines that do
// not fit.
void unite_sets(Project *project);

// groups.c
void place_pipeline(Project *project, Pipeline *pipeline);

#endif
