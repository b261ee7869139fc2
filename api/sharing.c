// The union of what a project's pipelines ask of each set.
//
// A texture's type decides which samplers read it, and those decide the slots.
// So facts are merged in that order, and each step surveys again the pipelines
// that it may have changed.
#include "api/project.h"

#include <stdlib.h>

SharedSet *set_named(Project *project, const char *name) {
  Context *context = &project->context;
  void **slot = table_slot(context, &project->sets_by_name, name, strlen(name));
  if (!*slot) {
    SharedSet *set = NEW(context, SharedSet);
    set->name = arena_string(context, name, strlen(name));
    PUSH(context, project->sets, set);
    *slot = set;
  }
  return *slot;
}

Binding *binding_of(Project *project, SharedSet *set, uint32_t number,
                    const char *separation) {
  Binding *binding = (Binding *)find_facts(set, number, separation);
  if (!binding) {
    binding = NEW(&project->context, Binding);
    binding->facts =
        (BindingFacts){.binding = number, .separation = separation};
    PUSH(&project->context, set->facts, &binding->facts);
  }
  return binding;
}

static const char *role_name(Project *project, Role role) {
  uint32_t length = 0;
  const char *name = word_at(ROLE_NAMES, role, &length);
  return arena_string(&project->context, name, length);
}

SharedSet *set_of_use(Project *project, const Pipeline *pipeline,
                      const Use *use) {
  if (use->set != NO_INDEX) {
    return pipeline->layout.sets[use->set];
  }
  Role role = use->entry.key.role;
  // A vertex stage could not use heaps that another pipeline writes.
  bool is_variant = role == ROLE_ADDRESS_HEAP
                        ? !same_text(use->described.buffer_type, "storage")
                        : use->entry.limit != MAX_UNIFORM_BUFFERS;
  const char *suffix = role == ROLE_ADDRESS_HEAP ? "-read-only" : "-storage";
  SharedSet **set = &project->role_sets[role][is_variant];
  if (!*set) {
    *set = NEW(&project->context, SharedSet);
    (*set)->name = arena_join(&project->context, role_name(project, role),
                              is_variant ? suffix : "");
  }
  return *set;
}

static Binding *binding_of_use(Project *project, const Pipeline *pipeline,
                               const Use *use) {
  return binding_of(project, set_of_use(project, pipeline, use),
                    use->facts.binding, use->facts.separation);
}

static const char *describe_use(Project *project, const Pipeline *pipeline,
                                const Use *use) {
  Context *context = &project->context;
  const spirv2wgsl_binding *own = &use->described;
  const char *file = pipeline->given->inputs[use->input].name,
             *kind = "a sampler";
  if (own->buffer_type) {
    kind = arena_format(context, "a %s buffer",
                        use->facts.is_in_vertex &&
                                use->entry.limit == MAX_STORAGE_BUFFERS
                            ? "vertex stage's storage"
                            : own->buffer_type);
  } else if (own->access) {
    kind = arena_format(context, "a %s %s %s storage texture", own->access,
                        own->view_dimension,
                        own->source_format ? own->source_format : own->format);
  } else if (own->sample_type) {
    kind = arena_format(context, "a %s%s %s texture",
                        own->multisampled ? "multisampled " : "",
                        own->view_dimension, own->sample_type);
  }
  const char *shader =
      file ? file : arena_numbered(context, "input ", use->input);
  size_t length = strlen(shader);
  return arena_format(context, "'%.30s' of %s (pipeline '%.40s') is %s",
                      use->name, shader + (length > 60 ? length - 60 : 0),
                      pipeline->given->name ? pipeline->given->name : "", kind);
}

static void refuse(Project *project, Pipeline *pipeline, const Use *use,
                   const Witness *other) {
  Context *context = &project->context;
  const char *name = set_of_use(project, pipeline, use)->name;
  Refusal *refusal = NEW(context, Refusal);
  *refusal = (Refusal){
      pipeline->refusals, FAIL_IMPOSSIBLE,
      arena_format(context,
                   "no one layout serves binding %u of the set '%.40s': %s, "
                   "but %s; give one of them a set name of its own",
                   use->facts.binding, name ? name : "",
                   describe_use(project, pipeline, use),
                   describe_use(project, other->pipeline, &other->use)),
      use->word};
  pipeline->refusals = refusal;
  pipeline->has_failed = true;
}

// Apart from what facts can mend: depth, access, and a 1D texture as a 2D one.
static bool are_alike(const Use *a, const Use *b) {
  const Texture *x = &a->texture, *y = &b->texture;
  return a->entry.limit == b->entry.limit &&
         (a->entry.key.role == ROLE_IMAGE_BUFFER) ==
             (b->entry.key.role == ROLE_IMAGE_BUFFER) &&
         (a->entry.key.role == ROLE_TEXEL_BUFFER) ==
             (b->entry.key.role == ROLE_TEXEL_BUFFER) &&
         max_u32(x->dimension, DIMENSION_2D) ==
             max_u32(y->dimension, DIMENSION_2D) &&
         x->arrayed == y->arrayed && x->channel == y->channel &&
         x->multisampled == y->multisampled &&
         x->source_format == y->source_format;
}

static bool is_writer(const Use *use) {
  return use->facts.is_written || use->facts.access & ACCESS_WRITE;
}

// The earlier use that rules this one out, or NULL.
static const Witness *find_conflict(const Pipeline *pipeline,
                                    const Binding *binding, const Use *use) {
  const Witness *main = &binding->main;
  if (use->entry.limit == MAX_SAMPLERS) {
    return main->pipeline && main->use.entry.limit != MAX_SAMPLED_TEXTURES
               ? main
               : NULL;
  }
  if (!main->pipeline) {
    return binding->first.pipeline && use->entry.limit != MAX_SAMPLED_TEXTURES
               ? &binding->first
               : NULL;
  }
  Target target = make_target(pipeline->options);
  if (!are_alike(&main->use, use) ||
      (use->facts.access &&
       !fit_format(&target, use->texture.source_format,
                   use->facts.access | binding->facts.access))) {
    return main;
  }
  if (use->facts.is_in_vertex && binding->writer.pipeline) {
    return &binding->writer;
  }
  return is_writer(use) && binding->vertex.pipeline ? &binding->vertex : NULL;
}

static void witness(Witness *into, bool applies, const Pipeline *pipeline,
                    const Use *use) {
  if (applies && !into->pipeline) {
    *into = (Witness){pipeline, *use};
  }
}

static void add_use(Binding *binding, const Pipeline *pipeline,
                    const Use *use) {
  BindingFacts *facts = &binding->facts;
  facts->texture |= use->facts.texture;
  facts->access |= use->facts.access;
  facts->is_written |= use->facts.is_written;
  facts->wants_write_access |= use->facts.wants_write_access;
  facts->is_in_vertex |= use->facts.is_in_vertex;
  witness(&binding->first, true, pipeline, use);
  witness(&binding->main, use->entry.limit != MAX_SAMPLERS, pipeline, use);
  witness(&binding->writer, is_writer(use), pipeline, use);
  witness(&binding->vertex, use->facts.is_in_vertex, pipeline, use);
}

static void check_use(Project *project, Pipeline *pipeline, const Use *use) {
  const Binding *shared = binding_of_use(project, pipeline, use);
  // A pipeline may list one layout for several sets, which must agree too.
  Binding binding = *shared;
  for (const Use *other = pipeline->survey.uses; other < use; other++) {
    if (other->set != use->set && other->facts.binding == use->facts.binding &&
        binding_of_use(project, pipeline, other) == shared) {
      add_use(&binding, pipeline, other);
    }
  }
  const Witness *conflict = find_conflict(pipeline, &binding, use);
  if (conflict) {
    refuse(project, pipeline, use, conflict);
  }
}

static void merge_facts(Project *project, Pipeline *pipeline) {
  const Survey *survey = &pipeline->survey;
  for (uint32_t i = 0; i < survey->count; i++) {
    if (survey->uses[i].set != NO_INDEX) {
      check_use(project, pipeline, &survey->uses[i]);
    }
  }
  for (uint32_t i = 0; !pipeline->has_failed && i < survey->count; i++) {
    const Use *use = &survey->uses[i];
    add_use(binding_of_use(project, pipeline, use), pipeline, use);
  }
}

static void follow_textures(Project *project, Pipeline *pipeline) {
  for (uint32_t i = 0; i < pipeline->survey.count; i++) {
    const Use *use = &pipeline->survey.uses[i];
    const BindingFacts *facts = &binding_of_use(project, pipeline, use)->facts;
    uint32_t added = facts->texture & ~use->facts.texture &
                     (TEXTURE_DEPTH | TEXTURE_UNFILTERABLE | TEXTURE_2D);
    if (use->texture.channel && (added || facts->access != use->facts.access)) {
      survey_pipeline(pipeline);
      return;
    }
  }
}

static void merge_samplers(Project *project, Pipeline *pipeline) {
  for (uint32_t i = 0; i < pipeline->survey.count; i++) {
    const Use *use = &pipeline->survey.uses[i];
    binding_of_use(project, pipeline, use)->facts.sampler_roles |=
        use->facts.sampler_roles;
  }
}

// Some rules also move a texture once it has a sampler.
static void follow_samplers(Project *project, Pipeline *pipeline) {
  for (uint32_t i = 0; i < pipeline->survey.count; i++) {
    const Use *use = &pipeline->survey.uses[i];
    uint32_t roles =
        binding_of_use(project, pipeline, use)->facts.sampler_roles;
    if (roles & (roles - 1) ||
        (roles && pipeline->options->sampler_rule != SAMPLERS_OFFSET)) {
      survey_pipeline(pipeline);
      return;
    }
  }
}

static SharedEntry *find_entry(const SharedSet *set, const EntryKey *key) {
  for (uint32_t i = 0; i < set->entries.count; i++) {
    if (same_key(&set->entries.items[i]->key, key)) {
      return set->entries.items[i];
    }
  }
  return NULL;
}

static SharedEntry *add_entry(Project *project, SharedSet *set,
                              const Use *use) {
  Context *context = &project->context;
  SharedEntry *entry = NEW(context, SharedEntry);
  *entry = use->entry;
  entry->described = NEW(context, spirv2wgsl_binding);
  *entry->described = use->described;
  entry->described->name = arena_string(context, use->name, strlen(use->name));
  entry->described->role = role_name(project, use->entry.key.role);
  PUSH(context, set->entries, entry);
  for (uint32_t i = set->entries.count - 1;
       i && set->entries.items[i - 1]->preferred > entry->preferred; i--) {
    set->entries.items[i] = set->entries.items[i - 1];
    set->entries.items[i - 1] = entry;
  }
  return entry;
}

static bool is_float_texture(const spirv2wgsl_binding *binding) {
  return binding->sample_type && strstr(binding->sample_type, "float");
}

static void merge_entries(Project *project, Pipeline *pipeline) {
  for (uint32_t i = 0; i < pipeline->survey.count; i++) {
    Use *use = &pipeline->survey.uses[i];
    SharedSet *set = set_of_use(project, pipeline, use);
    const Binding *binding = binding_of_use(project, pipeline, use);
    if (use->entry.limit == MAX_STORAGE_BUFFERS &&
        is_shared_writable(&binding->facts)) {
      use->described.buffer_type = "storage";
    }
    SharedEntry *entry = find_entry(set, &use->entry.key);
    entry = entry ? entry : add_entry(project, set, use);
    // One that any stage filters must be filterable.
    if (is_float_texture(entry->described) &&
        is_float_texture(&use->described) &&
        !same_entry(entry->described, &use->described)) {
      entry->described->sample_type = use->described.sample_type = "float";
    }
    // Options that differ between pipelines can still part them.
    if (!same_entry(entry->described, &use->described) &&
        binding->first.pipeline != pipeline) {
      refuse(project, pipeline, use,
             binding->main.pipeline ? &binding->main : &binding->first);
    }
    entry->visibility |= use->entry.visibility;
    entry->size = max_u32(entry->size, use->entry.size);
    entry->is_dynamic = use->described.buffer_type &&
                        (binding->facts.is_dynamic ||
                         changes_with_each_draw(use->entry.key.role));
  }
}

void unite_sets(Project *project) {
  static void (*const steps[])(Project *, Pipeline *) = {
      merge_facts, follow_textures, merge_samplers, follow_samplers,
      merge_entries};
  for (size_t step = 0; step < COUNT_OF(steps); step++) {
    for (size_t i = 0; i < project->count; i++) {
      if (!project->pipelines[i].has_failed) {
        steps[step](project, &project->pipelines[i]);
      }
    }
  }
}
