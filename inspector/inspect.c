// Entry points, overrides, renames and features.
#include "inspector/inspect.h"

#include "ast/builder.h"

const char *take_scratch(Inspector *inspector) {
  const char *text = arena_string(inspector->context, inspector->scratch->data,
                                  inspector->scratch->length);
  inspector->scratch->length = 0;
  return text;
}

static bool holds(const char *const *items, uint32_t count, const char *text) {
  while (count && strcmp(items[count - 1], text) != 0) {
    count--;
  }
  return count;
}

const char *list_features(Inspector *inspector, uint32_t wanted) {
  const char *name = NULL;
  for (uint32_t i = 0; i < FEATURE_COUNT; i++) {
    name = wanted >> i & 1 ? features[i].name : name;
    if (name &&
        !holds(inspector->features.items, inspector->features.count, name)) {
      PUSH(inspector->context, inspector->features, name);
    }
  }
  return name;
}

void require_language_feature(Inspector *inspector, const char *feature) {
  if (!holds(inspector->language_features.items,
             inspector->language_features.count, feature)) {
    PUSH(inspector->context, inspector->language_features, feature);
  }
}

static const spirv2wgsl_varying *describe_ports(Inspector *inspector,
                                                const EntryPoint *entry,
                                                const VariableList *ports) {
  spirv2wgsl_varying *all =
      NEW_ARRAY(inspector->context, spirv2wgsl_varying, ports->count);
  for (uint32_t i = 0; i < ports->count; i++) {
    const Variable *port = ports->items[i];
    const Varying *varying = port->varying;
    spell_type(inspector->scratch, port->type);
    all[i] = (spirv2wgsl_varying){
        .name = port_name(inspector->module, entry, port),
        .type = take_scratch(inspector),
        .builtin = varying->system ? system_values[varying->system].name : NULL,
        .location = varying->location,
        .blend_source = varying->is_blended ? varying->blend_source : -1};
    if (varying->is_interpolated) {
      all[i].interpolation = interpolation_names[varying->interpolation];
      all[i].sampling =
          varying->interpolation == INTERPOLATE_FLAT && !varying->sampling

              ? "first"
              : sampling_names[varying->sampling];
    }
    if (varying->system == SYSTEM_SUBGROUP_ID ||
        varying->system == SYSTEM_NUM_SUBGROUPS) {
      require_language_feature(inspector, "subgroup_id");
    }
  }
  return all;
}

typedef LIST(uint32_t) IdList;

static void list_overrides(Inspector *inspector, const Node *node,
                           const EntryPoint *entry, IdList *ids) {
  Variable *override =
      node->kind == NODE_NAME && node->variable->space == SPACE_OVERRIDE
          ? node->variable
          : NULL;
  if (override &&
      AT(inspector->context, inspector->listed_for, override) != entry) {
    AT(inspector->context, inspector->listed_for, override) = entry;
    if (override->initializer) {
      list_overrides(inspector, override->initializer, entry, ids);
    } else {
      PUSH(inspector->context, *ids, override->id);
    }
  }
  for (uint32_t i = 0; is_inlined(node) && i < node->count; i++) {
    list_overrides(inspector, node->operands[i], entry, ids);
  }
}

static void describe_workgroup(Inspector *inspector, const EntryPoint *entry,
                               spirv2wgsl_entry_point *into) {
  IdList ids = {0};
  for (uint32_t i = 0; entry->stage == STAGE_COMPUTE && i < 3; i++) {
    const Node *size = entry->workgroup_size[i];
    list_overrides(inspector, size, entry, &ids);
    size = size->kind == NODE_CONVERT ? size->operands[0] : size;
    if (!is_constant(size)) {
      into->workgroup_size_overrides[i] = size->variable->name.text;
    }
    into->workgroup_size[i] = likely_workgroup_size(entry, i);
  }
  for (uint32_t i = 0; i < entry->globals.count; i++) {
    const Variable *global = entry->globals.items[i];
    list_overrides(inspector,
                   global->type->length ? global->type->length->node
                                        : global->node,
                   entry, &ids);
  }
  if (entry->stage == STAGE_COMPUTE) {
    describe_formulas(inspector, entry, into);
  }
  into->workgroup_storage_size = workgroup_storage_size(entry);
  into->subgroup_size = entry->subgroup_size;
  into->override_ids = ids.items;
  into->override_count = ids.count;
}

static void describe_entry_points(Inspector *inspector) {
  const Program *program = inspector->program;
  spirv2wgsl_entry_point *all = NEW_ARRAY(
      inspector->context, spirv2wgsl_entry_point, program->entries.count);
  BindingList merged = {0};
  for (uint32_t i = 0; i < program->entries.count; i++) {
    const EntryPoint *entry = program->entries.items[i];
    const char *source_name = entry->function->source_name;
    BindingList bindings = list_bindings(inspector, entry);
    all[i] = (spirv2wgsl_entry_point){
        .name = entry->function->name,
        .source_name =
            printable_copy(inspector->context, source_name ? source_name : ""),
        .stage = stage_names[entry->stage],
        .input_count = entry->parameters.count,
        .output_count = entry->results.count,
        .bindings = bindings.items,
        .binding_count = bindings.count};
    all[i].inputs = describe_ports(inspector, entry, &entry->parameters);
    all[i].outputs = describe_ports(inspector, entry, &entry->results);
    describe_workgroup(inspector, entry, &all[i]);
    list_texture_uses(inspector, entry, &all[i]);
    merge_bindings(inspector, &merged, &bindings);
  }
  // Linked stages that are written apart still have one layout.
  for (uint32_t i = 0;
       program->input != NO_INDEX && i < inspector->module->entries.count;
       i++) {
    BindingList bindings =
        list_bindings(inspector, inspector->module->entries.items[i]);
    merge_bindings(inspector, &merged, &bindings);
  }
  inspector->reflection->entry_points = all;
  inspector->reflection->entry_point_count = program->entries.count;
  inspector->reflection->bindings = merged.items;
  inspector->reflection->binding_count = merged.count;
}

static spirv2wgsl_constant describe_constant(Inspector *inspector,
                                             const Variable *override) {
  const Node *value = override->default_value;
  const Specialization *source = override->specialization;
  spirv2wgsl_constant constant = {
      .id = override->is_frozen ? source->id : override->id,
      .source_id = source->id,
      .type = override->type->spelling,
      .has_value = value && !value->is_non_finite,
      .name = override->is_frozen
                  ? printable_copy(inspector->context, override->hint)
                  : override->name.text};
  if (constant.has_value && !is_scalar(value->type)) {
    constant.type = "u64";
    constant.value = value->count ? value->operands[0]->bits +
                                        value->operands[1]->bits * 0x1p32
                                  : 0;
  } else if (constant.has_value) {
    constant.value = constant_value(value, 0);
  }
  if (source->high) {
    constant.word = override == source->high ? "high" : "low";
  }
  if (source->non_finite) {
    uint32_t bits = source->non_finite->bits;
    constant.stands_for = bits >> 31 ? "-Infinity" : "Infinity";
    constant.stands_for = bits << 9 ? "NaN" : constant.stands_for;
  }
  return constant;
}

static void describe_constants(Inspector *inspector) {
  const VariableList *overrides = &inspector->module->overrides;
  spirv2wgsl_reflection *reflection = inspector->reflection;
  spirv2wgsl_constant *live =
      NEW_ARRAY(inspector->context, spirv2wgsl_constant, overrides->count);
  spirv2wgsl_constant *frozen =
      NEW_ARRAY(inspector->context, spirv2wgsl_constant, overrides->count);
  for (uint32_t i = 0; i < overrides->count; i++) {
    const Variable *override = overrides->items[i];
    if (!override->initializer &&

        (inspector->program->input == NO_INDEX ||
         override->input == inspector->program->input)) {
      *(override->is_frozen ? &frozen[reflection->frozen_constant_count++]
                            : &live[reflection->override_count++]) =
          describe_constant(inspector, override);
    }
  }
  reflection->overrides = live;
  reflection->frozen_constants = frozen;
}

typedef LIST(spirv2wgsl_rename) RenameList;

static void note_rename(Inspector *inspector, RenameList *renames,
                        const char *kind, const char *from, const char *to) {
  if (from && strcmp(from, to) != 0) {
    PUSH(inspector->context, *renames,
         (spirv2wgsl_rename){kind, printable_copy(inspector->context, from),
                             to});
  }
}

static void describe_renames(Inspector *inspector) {
  const Program *program = inspector->program;
  RenameList renames = {0};
  for (uint32_t i = 0; i < program->functions.count; i++) {
    const Function *function = program->functions.items[i];
    const EntryPoint *entry = function->entry;
    note_rename(inspector, &renames, entry ? "entry-point" : "function",
                function->source_name, function->name);
    for (uint32_t j = 0;
         entry && j < entry->parameters.count + entry->results.count; j++) {
      const Variable *port =
          j < entry->parameters.count
              ? entry->parameters.items[j]
              : entry->results.items[j - entry->parameters.count];
      note_rename(inspector, &renames, "varying", port->source_name,
                  port_name(inspector->module, entry, port));
    }
  }
  for (uint32_t i = 0; i < program->globals.count; i++) {
    const Variable *global = program->globals.items[i];
    note_rename(inspector, &renames,
                global->space == SPACE_OVERRIDE ? "override" : "variable",
                global->source_name, global->name.text);
  }
  for (uint32_t i = 0; i < program->structs.count; i++) {
    const Type *type = program->structs.items[i];
    if (!type->structure->is_generated) {
      note_rename(inspector, &renames, "struct", type->structure->source_name,
                  type->structure->name);
      for (uint32_t j = 0; j < type->count; j++) {
        note_rename(inspector, &renames, "member",
                    type->structure->members[j].source_name,
                    type->structure->members[j].name.text);
      }
    }
  }
  inspector->reflection->renames = renames.items;
  inspector->reflection->rename_count = renames.count;
}

static void describe_needs(Inspector *inspector) {
  spirv2wgsl_reflection *reflection = inspector->reflection;
  list_features(inspector, inspector->program->extensions);
  reflection->required_features = inspector->features.items;
  reflection->required_feature_count = inspector->features.count;
  reflection->required_language_features = inspector->language_features.items;
  reflection->required_language_feature_count =
      inspector->language_features.count;
  const char **approximations =
      NEW_ARRAY(inspector->context, const char *, ALLOW_COUNT);
  for (uint32_t i = 0, length = 0; i < ALLOW_COUNT; i++) {
    if (inspector->module->approximations >> i & 1) {
      const char *name = word_at(APPROXIMATION_NAMES, i, &length);
      approximations[reflection->approximation_count++] =
          arena_string(inspector->context, name, length);
    }
  }
  reflection->approximations = approximations;
}

static Inspector begin_inspecting(const Program *program, Text *scratch) {
  Context *context = program->module->context;
  Inspector inspector = {.context = context,
                         .module = program->module,
                         .program = program,
                         .scratch = scratch,
                         .reflection = NEW(context, spirv2wgsl_reflection)};
  for (uint32_t i = 0; i < program->structs.count; i++) {
    AT(context, inspector.is_declared, program->structs.items[i]->structure) =
        true;
  }
  find_filtered(&inspector);
  return inspector;
}

DescribedList describe_resources(const Program *program, Text *scratch) {
  Inspector inspector = begin_inspecting(program, scratch);
  DescribedList all = {0};
  for (uint32_t i = 0; i < program->entries.count; i++) {
    const EntryPoint *entry = program->entries.items[i];
    for (uint32_t j = 0; j < entry->globals.count; j++) {
      const Variable *global = entry->globals.items[j];
      if (global->resource && global->space != SPACE_IMMEDIATE) {
        PUSH(inspector.context, all,
             (Described){entry, global,
                         describe_binding(&inspector, entry, global)});
      }
    }
  }
  return all;
}

const spirv2wgsl_reflection *inspect(const Program *program, Text *scratch) {
  Inspector inspector = begin_inspecting(program, scratch);
  describe_entry_points(&inspector);
  if (program->module->layout) {
    adopt_layout(&inspector, program->module->layout);
  }
  describe_constants(&inspector);
  describe_renames(&inspector);
  describe_needs(&inspector);
  for (uint32_t i = 0; i < program->entries.count; i++) {
    inspector.reflection->draws_points_as_quads |=
        program->module->options->draws_quads &&
        program->entries.items[i]->stage != STAGE_COMPUTE;
  }
  find_limits(&inspector);
  inspector.reflection->structs = inspector.structs.items;
  inspector.reflection->struct_count = inspector.structs.count;
  return inspector.reflection;
}
