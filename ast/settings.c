#include "ast/settings.h"

#include "util/distance.h"

typedef struct Candidate {
  SettingKind kind;
  const char *name, *number; // either may be NULL
} Candidate;

typedef struct Match {
  bool is_matched, is_declared;
} Match;

typedef struct Matches {
  Match *by_index;
  Table slots; // that the name in a setting stands for
  LIST(Candidate) candidates;
} Matches;

#define EACH_SETTING(each, module)                                             \
  for (const Setting *each = (module)->options->settings; each;                \
       each = each->next)

void begin_settings(Module *module) {
  const Setting *latest = module->options->settings;
  if (latest) {
    module->matches = NEW(module->context, Matches);
    module->matches->by_index =
        NEW_ARRAY(module->context, Match, latest->index + 1U);
  }
}

static bool is_name(const Setting *setting, const char *name) {
  return name && setting->name[0] && strcmp(setting->name, name) == 0;
}

bool names_resource(const Setting *setting, const Resource *resource) {
  return is_name(setting, resource->name) ||
         is_name(setting, resource->full_name) ||
         is_name(setting, resource->block_name);
}

static bool names_sampler(const Setting *setting, const Resource *resource) {
  size_t length = resource->name ? strlen(resource->name) : 0;
  return length && strncmp(setting->name, resource->name, length) == 0 &&
         strcmp(setting->name + length, "_sampler") == 0;
}

static void **named_slot(Module *module, const Setting *setting, Slot slot) {
  const uint32_t key[] = {setting->index, slot.group, slot.binding};
  return table_slot(module->context, &module->matches->slots, key, sizeof key);
}

void declare_resource_names(Module *module, const Resource *resource) {
  EACH_SETTING(each, module) {
    bool is_named = names_resource(each, resource);
    module->matches->by_index[each->index].is_declared |= is_named;
    if (is_named && !resource->separated_by) {
      *named_slot(module, each, resource->source) = module;
    }
  }
}

bool is_declared_name(const Module *module, const Setting *setting) {
  return module->matches->by_index[setting->index].is_declared;
}

const Setting *find_separating_move(const Module *module,
                                    const Resource *resource) {
  EACH_SETTING(each, module) {
    bool moves_part = each->role != NO_INDEX && each->role != resource->role;
    if (each->kind == SETTING_BIND && !moves_part &&
        names_resource(each, resource)) {
      return each;
    }
  }
  return NULL;
}

static bool is_about(Module *module, const Setting *setting,
                     const Resource *resource) {
  if (!setting->name[0]) {
    return setting->from.group == resource->source.group &&
           setting->from.binding == resource->source.binding;
  }
  if (!is_declared_name(module, setting)) {
    return names_resource(setting, resource) ||
           names_sampler(setting, resource);
  }
  return names_resource(setting, resource) ||
         (!resource->separated_by &&
          *named_slot(module, setting, resource->source));
}

uint32_t find_fact(Module *module, SettingKind kind, const Resource *resource) {
  uint32_t value = 0;
  EACH_SETTING(each, module) {
    if (each->kind == kind && is_about(module, each, resource)) {
      mark_matched(module, each);
      value |= kind == SETTING_TEXTURE || !value ? each->value : 0;
    }
  }
  offer_resource(module, kind, resource);
  const BindingFacts *shared = shared_facts(module, resource);
  if (shared && kind == SETTING_TEXTURE) {
    return value | shared->texture;
  }
  if (shared && !value) {
    return kind == SETTING_ARRAY_SIZE ? shared->array_size : shared->format;
  }
  return value;
}

void mark_matched(Module *module, const Setting *setting) {
  module->matches->by_index[setting->index].is_matched = true;
}

void offer_name(Module *module, SettingKind kind, const char *name,
                const char *number) {
  if (module->matches) {
    PUSH(module->context, module->matches->candidates,
         (Candidate){kind, name, number});
  }
}

static const char *spell_slot(Module *module, Slot slot) {
  return arena_format(module->context, "%u:%u", slot.group, slot.binding);
}

void offer_resource(Module *module, SettingKind kind,
                    const Resource *resource) {
  if (module->matches) {
    offer_name(module, kind, resource->name,
               resource->source.group == NO_INDEX
                   ? NULL
                   : spell_slot(module, resource->source));
    offer_name(module, kind, resource->block_name, NULL);
  }
}

// Numbers are compared with numbers, and names with names if there are any.
static const Candidate *find_nearest(Module *module, const Setting *setting,
                                     uint32_t *distance) {
  const char *given = setting->name;
  if (!*given) {
    given = setting->kind == SETTING_CONSTANT
                ? arena_numbered(module->context, "", setting->from.binding)
                : spell_slot(module, (Slot){setting->from.group,
                                            setting->from.binding == NO_INDEX
                                                ? 0
                                                : setting->from.binding});
  }
  const Candidate *nearest = NULL;
  for (uint32_t i = 0; i < module->matches->candidates.count; i++) {
    const Candidate *each = &module->matches->candidates.items[i];
    const char *text = setting->name[0] ? each->name : each->number;
    if (each->kind != setting->kind || (!each->name && !each->number)) {
      continue;
    }
    uint32_t edits = text ? edit_distance(given, text) : LONGEST_COMPARED + 1;
    if (edits < *distance) {
      nearest = each;
      *distance = edits;
    }
  }
  return nearest;
}

static const char *suggest(Module *module, const Candidate *nearest,
                           uint32_t distance) {
  if (!nearest) {
    return "it has nothing that this option applies to";
  }
  if (!distance) {
    return "the resource has no such element or role";
  }
  return nearest->name && nearest->number
             ? arena_format(module->context, "the nearest is '%.100s' (%s)",
                            nearest->name, nearest->number)
             : arena_format(module->context, "the nearest is '%.100s'",
                            nearest->name ? nearest->name : nearest->number);
}

void report_unmatched_settings(Module *module) {
  const Setting *latest = module->options->settings;
  uint32_t count = latest ? latest->index + 1 : 0;
  const Setting **in_order = NEW_ARRAY(module->context, const Setting *, count);
  EACH_SETTING(each, module) { in_order[each->index] = each; }
  module->context->word = 0;
  for (uint32_t i = 0; i < count; i++) {
    const Setting *each = in_order[i];
    if (each->kind == SETTING_ENTRY_POINT ||
        module->matches->by_index[i].is_matched) {
      continue;
    }
    uint32_t distance = UINT32_MAX;
    const Candidate *nearest = find_nearest(module, each, &distance);
    Problem *problem =
        report_warning(module->context, "unmatched-option",
                       "%.200s matches nothing that the shader uses; %s",
                       each->spelling, suggest(module, nearest, distance));
    problem->option = each->spelling;
    problem->distance = distance;
  }
}

void ask_for_constant(Context *context, Problem *problem, uint32_t id,
                      int64_t guess) {
  add_fix(context, problem, "--constant",
          arena_format(context, "%u=%lld", id, (long long)guess));
  problem->is_guess = true;
}
