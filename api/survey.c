#include "api/survey.h"

#include <stdio.h>
#include <stdlib.h>

static BindingFacts facts_of(const Module *module, const Described *described) {
  const Variable *variable = described->variable;
  const Resource *resource = variable->resource;
  BindingFacts facts = {.binding = resource->source.binding,
                        .separation = separation_of(resource),
                        .is_in_vertex =
                            described->entry->stage == STAGE_VERTEX};
  if (variable->type->kind == TYPE_SAMPLER) {
    facts.sampler_roles =
        1U << (resource->role == ROLE_SAMPLER && variable->is_unfilterable
                   ? ROLE_NON_FILTERING
                   : resource->role);
  } else if (variable->type->kind == TYPE_TEXTURE) {
    const Texture *texture = &variable->texture->texture;
    facts.texture = (texture->depth ? TEXTURE_DEPTH : 0) |
                    (variable->is_unfilterable ? TEXTURE_UNFILTERABLE : 0) |
                    (texture->dimension == DIMENSION_2D ? TEXTURE_2D : 0);
    facts.access = texture->access;
  } else if (variable->space == SPACE_STORAGE &&
             resource->source.group != NO_INDEX) {
    facts.is_written = variable->is_written;
    facts.wants_write_access = wants_write_access(module->options, resource);
  }
  return facts;
}

static void fill_use(const Module *module, const Described *described,
                     Use *use) {
  const Variable *variable = described->variable;
  const Resource *resource = variable->resource;
  *use = (Use){.set = resource->source.group,
               .input = described->entry->input,
               .word = variable->word,
               .facts = facts_of(module, described),
               .entry = {.key = key_of(resource),
                         .preferred = resource->slot.binding,
                         .visibility = described->binding.visibility,
                         .size = described->binding.min_binding_size,
                         .limit = limit_of(variable)},
               .texture = variable->type->kind == TYPE_TEXTURE
                              ? variable->type->texture
                              : (Texture){0},
               .described = described->binding};
  use->described.name = use->described.role = NULL;
  use->described.contents = NULL;
  use->described.aliases = NULL;
  use->described.alias_count = 0;
  (void)snprintf(use->name, sizeof use->name, "%s",
                 variable->hint ? variable->hint : described->binding.name);
}

void take_survey(const Program *program, Text *scratch, Survey *survey) {
  DescribedList all = describe_resources(program, scratch);
  free(survey->uses);
  *survey = (Survey){calloc(all.count + 1U, sizeof(Use)), all.count};
  if (!survey->uses) {
    survey->count = 0;
    fail(program->module->context, FAIL_MEMORY, "out of memory");
  }
  for (uint32_t i = 0; i < all.count; i++) {
    fill_use(program->module, &all.items[i], &survey->uses[i]);
  }
}
