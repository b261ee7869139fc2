// Puts a pipeline's sets into bind groups. docs/projects.md states the rule.
#include <stdlib.h>

#include "api/project.h"

// A set, or a role that Vulkan keeps outside sets.
typedef struct Tenant {
  const SharedSet *set;
  uint32_t index; // in the pipeline, or NO_INDEX
  bool is_used;   // by this pipeline
  uint32_t group; // NO_INDEX if it has none
} Tenant;

typedef struct Placer {
  Project *project;
  Pipeline *pipeline;
  Target target;
  Tenant tenants[LIMIT_SETS + ROLE_COUNT * 2]; // sets first
  uint32_t count, group_count;
} Placer;

static bool is_used(Placer *placer, const SharedSet *set, uint32_t index) {
  const Survey *survey = &placer->pipeline->survey;
  for (uint32_t i = 0; set && i < survey->count; i++) {
    if (survey->uses[i].set == index &&
        set_of_use(placer->project, placer->pipeline, &survey->uses[i]) ==
            set) {
      return true;
    }
  }
  return false;
}

static void list_tenants(Placer *placer) {
  const PipelineLayout *layout = &placer->pipeline->layout;
  const char *pipeline = placer->pipeline->given->name;
  for (uint32_t i = 0; i < layout->set_count; i++) {
    SharedSet *set = layout->sets[i];
    if (set && set->entries.count) {
      set->name =
          set->name ? set->name
                    : arena_numbered(&placer->project->context,
                                     arena_join(&placer->project->context,
                                                pipeline ? pipeline : "", ":"),
                                     i);
      placer->tenants[placer->count++] =
          (Tenant){set, i, is_used(placer, set, i),
                   i < placer->group_count ? i : NO_INDEX};
    }
  }
  for (uint32_t i = 0; i < ROLE_COUNT * 2; i++) {
    const SharedSet *set = placer->project->role_sets[i / 2][i % 2];
    if (is_used(placer, set, NO_INDEX)) {
      placer->tenants[placer->count++] =
          (Tenant){set, NO_INDEX, true, NO_INDEX};
    }
  }
}

static Tenant *first_in(Placer *placer, uint32_t group) {
  for (uint32_t i = 0; i < placer->count; i++) {
    if (placer->tenants[i].group == group) {
      return &placer->tenants[i];
    }
  }
  return NULL;
}

// An empty group past the pipeline's sets, any empty one, one whose set the
// pipeline does not use, or else the last.
static uint32_t find_group(Placer *placer) {
  uint32_t count = placer->group_count,
           past = (uint32_t)min_u32(
               (uint32_t)placer->pipeline->given->set_count, count);
  for (uint32_t i = 0; i < count; i++) {
    if (!first_in(placer, (past + i) % count)) {
      return (past + i) % count;
    }
  }
  for (uint32_t group = count; group--;) {
    Tenant *tenant = first_in(placer, group);
    if (!tenant->is_used) {
      tenant->group = NO_INDEX;
      return group;
    }
  }
  return count - 1;
}

static void choose_groups(Placer *placer) {
  uint32_t group_of_roles = NO_INDEX;
  for (uint32_t i = 0; i < placer->count; i++) {
    Tenant *tenant = &placer->tenants[i];
    if (tenant->index == NO_INDEX) {
      tenant->group = group_of_roles =
          group_of_roles == NO_INDEX ? find_group(placer) : group_of_roles;
    } else if (tenant->group == NO_INDEX && tenant->is_used) {
      tenant->group = find_group(placer);
    }
  }
}

// Names are made of the user's, so two layouts could come to the same one.
static const char *name_layout(Placer *placer, const SharedSet *const *sets,
                               uint32_t count) {
  Project *project = placer->project;
  Context *context = &project->context;
  const char *name = sets[0]->name;
  if (count == 1 && *table_slot(context, &project->sets_by_name, name,
                                strlen(name)) == sets[0]) {
    return name;
  }
  void **known = table_slot(context, &project->layouts_by_name, sets,
                            count * sizeof(SharedSet *));
  if (!*known) {
    for (uint32_t i = 1; i < count; i++) {
      name = arena_join(context, arena_join(context, name, "+"), sets[i]->name);
    }
    const char *stem = arena_join(context, name, "#");
    void **taken = NULL;
    for (uint32_t i = 2; *(taken = table_slot(context, &project->sets_by_name,
                                              name, strlen(name)));
         i++) {
      name = arena_numbered(context, stem, i);
    }
    *taken = project;
    *known = (void *)name;
  }
  return *known;
}

static int compare_bindings(const void *a, const void *b) {
  uint32_t x = ((const PlacedEntry *)a)->slot.binding,
           y = ((const PlacedEntry *)b)->slot.binding;
  return (x > y) - (x < y);
}

// Entries keep their own numbers if they can, and else count up from 0.
static void number_entries(Placer *placer, PlacedEntry *entries,
                           uint32_t count) {
  Context *context = &placer->project->context;
  PlacedEntry *sorted = memcpy(NEW_ARRAY(context, PlacedEntry, count), entries,
                               count * sizeof *entries);
  qsort(sorted, count, sizeof *sorted, compare_bindings);
  bool fits = sorted[count - 1].slot.binding <
              target_limit(&placer->target, MAX_BINDINGS);
  for (uint32_t i = 1; i < count; i++) {
    fits &= sorted[i].slot.binding != sorted[i - 1].slot.binding;
  }
  for (uint32_t i = 0; i < count; i++) {
    entries[i] = fits ? sorted[i] : entries[i];
    entries[i].slot.binding = fits ? entries[i].slot.binding : i;
  }
}

static void fill_group(Placer *placer, uint32_t group) {
  Context *context = &placer->project->context;
  PipelineLayout *layout = &placer->pipeline->layout;
  const SharedSet *sets[COUNT_OF(placer->tenants)];
  uint32_t count = 0, first = layout->entries.count;
  for (uint32_t i = 0; i < placer->count; i++) {
    const Tenant *tenant = &placer->tenants[i];
    if (tenant->group != group) {
      continue;
    }
    sets[count++] = tenant->set;
    if (tenant->index != NO_INDEX) {
      PUSH(context, layout->groups[group].sets, tenant->index);
    }
    for (uint32_t j = 0; j < tenant->set->entries.count; j++) {
      const SharedEntry *entry = tenant->set->entries.items[j];
      PUSH(context, layout->entries,
           (PlacedEntry){entry, tenant->index, {group, entry->preferred}});
    }
  }
  if (count) {
    layout->groups[group].name = name_layout(placer, sets, count);
    number_entries(placer, layout->entries.items + first,
                   layout->entries.count - first);
  }
}

void place_pipeline(Project *project, Pipeline *pipeline) {
  Placer placer = {.project = project,
                   .pipeline = pipeline,
                   .target = make_target(pipeline->options)};
  PipelineLayout *layout = &pipeline->layout;
  layout->group_count = placer.group_count =
      target_limit(&placer.target, MAX_GROUPS);
  layout->groups =
      NEW_ARRAY(&project->context, PlacedGroup, layout->group_count);
  list_tenants(&placer);
  choose_groups(&placer);
  for (uint32_t i = 0; i < layout->group_count; i++) {
    fill_group(&placer, i);
  }
  layout->is_placed = true;
}
