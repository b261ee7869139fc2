// Judges one case. Cases are defined for every input, so one run on Vulkan is the answer for all their forms.
import fs from 'node:fs';
import { Comparison } from '../../differential/lib/compare.mjs';
import { constantOf, requiredConstants } from '../../differential/lib/constants.mjs';
import { Judge, translatedEntry } from '../../differential/lib/judge.mjs';
import { makePlan } from '../../differential/lib/plan.mjs';
import { installLavapipe26 } from '../../differential/lib/tools.mjs';
import { optionsFileOf, translate } from '../../differential/lib/translator.mjs';
import { FULL_RANGE_ROUNDS, ROUNDS } from '../../differential/lib/values.mjs';
import { Different, LACKING, verdictOf } from '../../differential/lib/verdicts.mjs';
import { entryPoints, interfaceOf, specializationConstants } from '../../differential/spirv/interface.mjs';
import { Module } from '../../differential/spirv/module.mjs';
import { Types } from '../../differential/spirv/types.mjs';
import { requireAcceptance } from './acceptance.mjs';
import { translateApart } from './apart.mjs';
import { buildForms } from './forms.mjs';
import { withStandIns } from './stand-ins.mjs';

const INPUTS = {
  real: ROUNDS.slice(0, 6).map((round, index) =>
    index === 1 ? round : { ...round, integers: FULL_RANGE_ROUNDS[0].integers },
  ),
  whole: [...FULL_RANGE_ROUNDS, ...FULL_RANGE_ROUNDS],
};

function constantsOf(module, assignments) {
  const declared = specializationConstants(module, new Types(module));
  return assignments.map((assignment) => {
    const [id, value] = assignment.split('=').map(Number);
    return constantOf(
      declared.find((constant) => constant.id === id),
      value,
    );
  });
}

function readStage(file) {
  const bytes = fs.readFileSync(file),
    module = Module.parse(bytes),
    [entry] = entryPoints(module);
  return { bytes, module, entry, shader: interfaceOf(module, new Types(module), entry) };
}

function linkedTrial(each, files, translation) {
  if (each.constants.length) throw new Error(`${each.name}: linked stages take no constants`);
  const [vertex, fragment] = files.map(readStage);
  const descriptors = [...vertex.shader.descriptors, ...fragment.shader.descriptors];
  const shader = {
    descriptors: [...new Map(descriptors.map((one) => [`${one.set}:${one.binding}`, one])).values()],
    pushType: vertex.shader.pushType ?? fragment.shader.pushType,
    inputs: vertex.shader.inputs,
    outputs: fragment.shader.outputs,
    topology: each.topology,
    drawsQuads: translation.drawsQuads,
  };
  const { entries } = translatedEntry(translation, fragment.entry, vertex.entry);
  const plan = makePlan('linked', shader, entries, INPUTS[each.inputs], 0, Number(each.samples));
  return { ...fragment, vertex, constants: [], plan };
}

// One for each entry point: with the defaults of the specialization constants, then with the case's values.
function trialsOf(each, original, translation) {
  const bytes = fs.readFileSync(original),
    module = Module.parse(bytes);
  const required = requiredConstants(module, translation.reflection),
    own = constantsOf(module, each.constants);
  const rest = required.filter(({ id }) => !own.some((constant) => constant.id === id));
  const settings = own.length ? [required, [...rest, ...own]] : [required];
  return settings.flatMap((constants) =>
    entryPoints(module).map((entry) => {
      const shader = interfaceOf(
        module,
        new Types(module, new Map(constants.map(({ id, word }) => [id, word]))),
        entry,
      );
      shader.drawsQuads = translation.drawsQuads;
      const { entries } = translatedEntry(translation, entry);
      const plan = makePlan(entry.stage, shader, entries, INPUTS[each.inputs], 0, Number(each.samples));
      return { bytes, module, entry, shader, constants, plan };
    }),
  );
}

// For what execution cannot show, such as a race or a derivative in divergent flow.
function requireWords({ has, lacks, reads }, label, code) {
  for (const text of label === 'compiled' ? [...has, ...reads] : has)
    if (!code.includes(text)) throw new Different(`the WGSL lacks "${text}"`);
  // Leaving things out is the optimizer's work.
  for (const text of label === 'literal' ? [] : lacks)
    if (code.includes(text)) throw new Different(`the WGSL has "${text}"`);
}

export class Examiner {
  #judge;

  /**
   * @param {string} folder Takes the modules, their options and their WGSL.
   * @param {import('../../differential/lib/implementations.mjs').Implementation[]} implementations
   */
  constructor(folder, implementations) {
    this.folder = folder;
    this.#judge = new Judge({ implementations });
  }

  // Resolves to a line for each form that failed, and whether no implementation has the features to run the case.
  async examine(each) {
    const faults = [];
    let isExcused = false;
    const attempt = async (label, work) => {
      const { message } = await verdictOf(work);
      if (message) faults.push(`${label}: ${message}`);
    };
    await attempt('source', async () => {
      const { original, forms, vertex } = await buildForms(each, this.folder);
      let trials;
      for (const [index, { label, file, options }] of forms.entries()) {
        await attempt(label, async () => {
          for (const module of options.length ? [file, vertex?.forms[index].file].filter(Boolean) : [])
            fs.writeFileSync(optionsFileOf(module), `${options.join('\n')}\n`);
          const parameters = [...options, ...(vertex ? ['--link', vertex.forms[index].file] : []), file];
          const translation = await (each.stages === 'apart'
            ? translateApart(this.#judge.translator, options, [vertex.forms[index].file, file])
            : translate(this.#judge.translator, parameters));
          translation.subject = each.name;
          fs.writeFileSync(file.replace(/spv$/, 'wgsl'), translation.code);
          await requireAcceptance(translation.code);
          requireWords(each, label, translation.code);
          trials ??= vertex
            ? [linkedTrial(each, [vertex.original, original], translation)]
            : trialsOf(each, original, translation);
          for (const trial of trials) isExcused ||= !(await this.#compare(each, trial, withStandIns(translation)));
        });
      }
    });
    return { faults, isExcused };
  }

  // Resolves to false if no implementation could run it.
  async #compare({ driver, naga }, trial, translation) {
    const judge = this.#judge;
    trial.expected ??= await (driver === 'lavapipe' ? judge.runOriginal(trial) : judge.runGuarded(trial));
    const translated = { ...translatedEntry(translation, trial.entry, trial.vertex?.entry), nagaDriver: naga };
    const actual = await judge.runTranslation({ ...trial, translated }).catch((error) => {
      if (error.reason !== LACKING) throw error;
    });
    // Only the machine can excuse Dawn, from halves. For any other lack, the case needs a stand-in.
    const missesDawn = judge.implementations.some(({ name }) => name === 'Dawn' && !actual?.has(name));
    if (missesDawn && !(translation.reflection.requiredFeatures.includes('shader-f16') && !installLavapipe26()))
      throw new Different('Dawn lacks a feature or limit that it needs');
    if (!actual) return false;
    const { plan, expected } = trial;
    for (const [name, rounds] of actual) {
      const comparison = new Comparison().add(plan, new Map([[name, rounds]]), expected, expected);
      // Drivers filter and round differently. Dawn runs over SwiftShader, and the others over lavapipe.
      if (comparison.wrong.length && name !== 'Dawn')
        comparison.excuse(plan, (trial.onLavapipe ??= await judge.runOriginal(trial)));
      if (comparison.wrong.length) comparison.conclude();
    }
    // Nothing is wrong. That counts only if the answer is finite and varies.
    new Comparison().add(plan, new Map([['Vulkan', expected]]), expected, expected).conclude();
    return true;
  }
}
