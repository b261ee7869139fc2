#include "api/passes.h"

#include "ast/verify.h"
#include "lower/lower.h"
#include "optimize/optimize.h"
#include "reader/read.h"
#include "shape/shape.h"

enum {
  CALLS = ANALYSIS_CALLS,
  EFFECTS = ANALYSIS_EFFECTS,
  GLOBALS = ANALYSIS_GLOBALS,
  USES = CALLS | EFFECTS | GLOBALS,
  FIRST_FORMS = FORM_JUMPS | FORM_VARYINGS | FORM_FAR_USES | FORM_HAZARDS |
                FORM_FLAT | FORM_UNDECLARED | FORM_ENDLESS | FORM_UNBOUND |
                FORM_UNNAMED,
};

// clang-format off
static const Pass passes[] = {
    {"read", "reads SPIR-V into the tree", .run = read_module},
    {"frozen", "puts in the values of frozen overrides", .run = lower_frozen,
     .when = FORM_FROZEN, .removes = FORM_FROZEN},
    {"wide-varyings", "passes 64-bit inputs and outputs as words", .run = lower_wide_varyings,
     .when = FORM_NUMBERS},
    {"subgroups", "emulates the subgroup operations that WGSL lacks", .run = lower_subgroups,
     .when = FORM_GROUP, .after = FORM_FROZEN, .removes = FORM_GROUP},
    {"numbers", "makes 8-, 16- and 64-bit integers and doubles of 32-bit numbers", .run = lower_numbers,
     .when = FORM_NUMBERS, .after = FORM_FROZEN | FORM_GROUP, .removes = FORM_NUMBERS},
    {"floats", "keeps precise operations and rounding modes", .run = lower_strict_floats,
     .when = FORM_STRICT, .after = FORM_NUMBERS, .removes = FORM_STRICT},
    {"halves", "computes halves in floats, if the target or the shader has no arithmetic on them", .run = lower_halves,
     .when = FORM_HALVES, .after = FORM_NUMBERS | FORM_STRICT},
    {"pointers", "makes pointers numbers, and gives each use its root", .run = lower_pointers,
     .when = FORM_POINTERS, .after = FORM_NUMBERS, .removes = FORM_POINTERS},
    {"lanes", "loads uniforms by the vector, and puts together arithmetic on components", .run = combine_lanes,
     .kind = PASS_OPTIONAL, .after = FORM_NUMBERS},
    {"derivations", "simplifies the definitions of derived overrides", .run = simplify_derivations,
     .kind = PASS_OPTIONAL, .when = FORM_SPECIALIZATION, .after = FORM_NUMBERS},
    {"structs", "splits temporary structs into their members", .run = split_structs,
     .kind = PASS_OPTIONAL, .after = FORM_NUMBERS},
    {"flags", "threads jumps through flags and tags, and removes the branches that are decided", .run = remove_flags,
     .kind = PASS_OPTIONAL, .after = FORM_NUMBERS},
    {"phis", "merges the variables of phis that feed each other", .run = coalesce_phis,
     .kind = PASS_OPTIONAL},
    {"overrides", "fits ids, defaults and derived overrides to WGSL", .run = lower_overrides,
     .when = FORM_SPECIALIZATION, .after = FORM_FROZEN | FORM_NUMBERS, .removes = FORM_SPECIALIZATION},
    {"images", "turns image operations into texture builtins and buffer accesses", .run = lower_images,
     .when = FORM_IMAGE | FORM_HANDLE, .after = FORM_NUMBERS, .removes = FORM_IMAGE},
    {"derivatives", "takes derivatives in compute shaders through workgroup memory", .run = lower_derivatives,
     .after = FORM_IMAGE},
    {"points", "draws each point as a quad", .run = lower_points,
     .needs = USES},
    {"clipping", "passes clip distances between linked stages, and discards if the target cannot clip", .run = lower_clipping},
    {"helpers", "keeps helper invocations from waiting for atomics", .run = lower_helper_invocations,
     .when = FORM_ATOMIC | FORM_DEMOTE, .needs = CALLS, .keeps = CALLS},
    {"stages", "refuses what a stage cannot do", .run = check_stages,
     .after = FORM_IMAGE, .needs = USES},
    {"memory-order", "refuses what relies on order between workgroups", .run = check_memory_order,
     .after = FORM_IMAGE, .needs = USES},
    {"demotes", "defers a demotion that a derivative can follow", .run = lower_demotes,
     .when = FORM_DEMOTE, .after = FORM_IMAGE, .removes = FORM_DEMOTE, .needs = CALLS | EFFECTS, .keeps = CALLS},
    {"kills", "makes a kill a discard, and a return where running on could hang", .run = lower_kills,
     .when = FORM_KILL, .after = FORM_DEMOTE, .removes = FORM_KILL, .needs = CALLS | EFFECTS, .keeps = CALLS},
    {"barriers", "merges fences into barriers", .run = lower_barriers,
     .when = FORM_FENCE, .after = FORM_IMAGE, .removes = FORM_FENCE, .needs = CALLS, .keeps = CALLS | GLOBALS},
    {"exits", "turns exits into else, break, continue, return or flags", .run = lower_exits,
     .after = FORM_KILL | FORM_FENCE | FORM_NUMBERS, .removes = FORM_JUMPS, .needs = EFFECTS, .keeps = USES},
    {"descriptor-arrays", "gives each element a variable, and a dynamic index a switch", .run = lower_descriptor_arrays,
     .when = FORM_DESCRIPTORS, .after = FORM_IMAGE, .removes = FORM_DESCRIPTORS},
    {"layout", "gives buffers and atomics WGSL types with the declared offsets", .run = lower_layout,
     .after = FORM_DESCRIPTORS | FORM_NUMBERS | FORM_IMAGE, .removes = FORM_ATOMIC | FORM_RAW, .needs = GLOBALS},
    {"access", "makes buffers read_write by an option or for a shared layout", .run = grant_access,
     .needs = GLOBALS},
    {"initializers", "moves first stores back to their declarations", .run = hoist_initializers,
     .kind = PASS_OPTIONAL, .needs = GLOBALS, .keeps = USES},
    {"uniform-inputs", "passes builtins that a workgroup shares as arguments", .run = pass_uniform_inputs,
     .after = FORM_FENCE, .needs = USES, .keeps = CALLS},
    {"inputs", "passes inputs to the few functions that read them", .run = pass_inputs,
     .kind = PASS_OPTIONAL, .needs = USES, .keeps = CALLS | EFFECTS},
    {"interface", "turns inputs and outputs into parameters and results, and links stages", .run = lower_interface,
     .after = FORM_JUMPS | FORM_NUMBERS, .removes = FORM_VARYINGS, .needs = USES, .keeps = CALLS | EFFECTS},
    {"handles", "gives each handle a texture or sampler for each way that it is used", .run = lower_handles,
     .when = FORM_HANDLE, .after = FORM_DESCRIPTORS | FORM_IMAGE, .removes = FORM_HANDLE, .needs = CALLS, .keeps = CALLS | EFFECTS},
    {"parameters", "passes by value what need not be a pointer", .run = simplify_parameters,
     .kind = PASS_OPTIONAL, .after = FORM_JUMPS | FORM_HANDLE, .needs = CALLS, .keeps = USES},
    {"simplify", "shortens values, and removes temporaries, short branches and dead code", .run = simplify,
     .kind = PASS_OPTIONAL, .after = FORM_JUMPS | FORM_NUMBERS | FORM_ATOMIC | FORM_HANDLE, .needs = EFFECTS, .keeps = EFFECTS | GLOBALS},
    {"defaults", "drops the arms that only hand old values to phis", .run = hoist_defaults,
     .kind = PASS_OPTIONAL, .after = FORM_JUMPS, .keeps = USES},
    {"reloads", "reads the phis of loops where they are used, and drops stores that change nothing", .run = reload_phis,
     .kind = PASS_OPTIONAL, .after = FORM_JUMPS, .needs = EFFECTS, .keeps = USES},
    {"sample-shading", "gives each sample its own position and mask", .run = lower_sample_shading,
     .after = FORM_VARYINGS},
    {"uniformity", "satisfies WGSL's uniformity analysis, or switches it off where that is exact", .run = lower_uniformity,
     .after = FORM_JUMPS | FORM_VARYINGS | FORM_ATOMIC | FORM_HANDLE, .needs = EFFECTS},
    {"simplify-guards", "simplifies the flags that uniformity added", .run = simplify_guards,
     .kind = PASS_OPTIONAL, .when = FORM_GUARDS, .needs = EFFECTS, .keeps = EFFECTS | GLOBALS},
    {"reconvergence", "refuses modes that promise more than uniformity could prove", .run = check_reconvergence,
     .needs = EFFECTS},
    {"subgroup-size", "pins the subgroup size", .run = pin_subgroup_size,
     .after = FORM_VARYINGS, .needs = EFFECTS},
    {"compatibility", "refuses or approximates what compatibility mode lacks", .run = lower_compatibility,
     .after = FORM_VARYINGS | FORM_HANDLE, .keeps = USES},
    {"stack", "makes private what a function has no room for", .run = relieve_stack,
     .keeps = CALLS},
    {"scopes", "carries values out of their blocks in variables", .run = shape_scopes,
     .after = FORM_JUMPS | FORM_HANDLE, .removes = FORM_FAR_USES, .needs = EFFECTS, .keeps = USES},
    {"constants", "spells constants, and hides from early evaluation what it would reject", .run = shape_constants,
     .after = FORM_FAR_USES | FORM_SPECIALIZATION, .removes = FORM_HAZARDS, .keeps = CALLS | EFFECTS},
    {"expressions", "inlines values into their users", .run = shape_expressions,
     .after = FORM_FAR_USES | FORM_HAZARDS, .removes = FORM_FLAT, .needs = EFFECTS, .keeps = EFFECTS},
    {"copies", "merges temporaries with the variables that they are copied to", .run = merge_temporaries,
     .kind = PASS_OPTIONAL, .after = FORM_FLAT, .keeps = EFFECTS},
    {"statements", "declares variables, and finds for and while", .run = shape_statements,
     .after = FORM_FLAT, .removes = FORM_UNDECLARED | FORM_ENDLESS},
    {"bindings", "gives each resource its WebGPU slot", .run = assign_bindings,
     .after = FORM_HANDLE | FORM_DESCRIPTORS, .removes = FORM_UNBOUND, .needs = ANALYSIS_ALL},
    {"program", "lists what an output declares", .run = collect_program,
     .kind = PASS_PER_OUTPUT, .needs = ANALYSIS_ALL},
    {"needs", "finds the features and limits that an output needs, and holds them to the target", .run = check_needs,
     .kind = PASS_PER_OUTPUT, .needs = ANALYSIS_ALL},
    {"names", "gives everything its identifier", .run = assign_names,
     .kind = PASS_PER_OUTPUT, .removes = FORM_UNNAMED, .needs = ANALYSIS_ALL},
};
// clang-format on

_Static_assert(COUNT_OF(passes) <= 64,
               "Options.skipped_passes has a bit for each");

const Pass *pass_at(uint32_t index) {
  return index < COUNT_OF(passes) ? &passes[index] : NULL;
}

uint32_t find_pass(const char *name, size_t length) {
  for (uint32_t i = 0; i < COUNT_OF(passes); i++) {
    if (strlen(passes[i].name) == length &&
        memcmp(passes[i].name, name, length) == 0) {
      return i;
    }
  }
  return NO_INDEX;
}

void list_passes(Text *text) {
  enum { NAME_WIDTH = 19 };
  for (const Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
    text_add(text, pass->name);
    for (size_t at = strlen(pass->name); at < NAME_WIDTH; at++) {
      text_char(text, ' ');
    }
    text_add(text, pass->summary);
    text_add(text, pass->kind == PASS_OPTIONAL ? " (optional)" : "");
    for (uint32_t i = 0; i < FORM_COUNT; i++) {
      if (pass->removes >> i & 1) {
        text_add(text, pass->removes & ((1U << i) - 1) ? ", " : "; removes ");
        text_add(text, form_names[i]);
      }
    }
    text_char(text, '\n');
  }
}

static bool is_wanted(const Module *module, const Pass *pass) {
  const Options *options = module->options;
  if (pass->kind == PASS_OPTIONAL &&
      (options->skips_optimization ||
       options->skipped_passes >> (pass - passes) & 1)) {
    return false;
  }
  return !pass->when || module->forms & pass->when;
}

// `gone` has the forms that this pass and the earlier ones remove.
static void run_pass(Module *module, const Pass *pass, uint32_t gone) {
  bool runs = is_wanted(module, pass),
       verifies = runs && module->options->verifies;
  if (verifies && module->forms & pass->after) {
    fail(module->context, FAIL_INTERNAL, "the pass '%s' comes too early",
         pass->name);
  }
  if (runs) {
    require_analyses(module, pass->needs);
    if (pass->run(module)) {
      module->analyses &= pass->keeps;
    }
    reset_scratch(module->context);
  }
  module->forms &= ~gone;
  if (verifies) {
    verify_module(module, pass->name);
    reset_scratch(module->context);
  }
}

void run_module_passes(Module *module) {
  uint32_t gone = 0;
  module->forms = FIRST_FORMS;
  for (const Pass *pass = passes; pass->kind != PASS_PER_OUTPUT; pass++) {
    run_pass(module, pass, gone |= pass->removes);
    if (pass->name == module->options->dump_after) {
      return;
    }
  }
}

const Program *run_output_passes(Module *module, uint32_t input) {
  module->program = NEW(module->context, Program);
  *module->program = (Program){.module = module, .input = input};
  // Naming an unfinished tree, for a dump, does not make it a finished one.
  uint32_t removable = module->forms & FORM_UNDECLARED ? 0 : FORM_UNNAMED;
  module->forms |= FORM_UNNAMED;
  for (const Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
    if (pass->kind == PASS_PER_OUTPUT) {
      run_pass(module, pass, pass->removes & removable);
    }
  }
  return module->program;
}
