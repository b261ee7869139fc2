// Judges one case. Cases are defined for every input, so one run on Vulkan is the answer for all their forms.
import fs from 'node:fs';
import { Comparison } from '../../differential/lib/compare.mjs';
import { Judge, translatedEntry } from '../../differential/lib/judge.mjs';
import { makePlan } from '../../differential/lib/plan.mjs';
import { translate } from '../../differential/lib/translator.mjs';
import { FULL_RANGE_ROUNDS, ROUNDS } from '../../differential/lib/values.mjs';
import { Different, verdictOf } from '../../differential/lib/verdicts.mjs';
import { entryPoints, interfaceOf, specializationConstants } from '../../differential/spirv/interface.mjs';
import { Module } from '../../differential/spirv/module.mjs';
import { Types } from '../../differential/spirv/types.mjs';
import { requireAcceptance } from './acceptance.mjs';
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
    const isFloat = declared.find((constant) => constant.id === id).type.scalar === 'float';
    return { id, value, word: isFloat ? new Uint32Array(Float32Array.of(value).buffer)[0] : value >>> 0 };
  });
}

// One for each entry point: with the defaults of the specialization constants, then with the case's values.
function trialsOf(each, original, translation) {
  const bytes = fs.readFileSync(original),
    module = Module.parse(bytes);
  const settings = each.constants.length ? [[], constantsOf(module, each.constants)] : [[]];
  return settings.flatMap((constants) =>
    entryPoints(module).map((entry) => {
      const shader = interfaceOf(
        module,
        new Types(module, new Map(constants.map(({ id, word }) => [id, word]))),
        entry,
      );
      const plan = makePlan(entry.stage, shader, translatedEntry(translation, entry).entries, INPUTS[each.inputs], 0);
      return { bytes, module, entry, shader, constants, plan };
    }),
  );
}

// For what execution cannot show, such as a race or a derivative in divergent flow.
function requireWords({ has, lacks }, code) {
  if (!code.includes(has)) throw new Different(`the WGSL lacks "${has}"`);
  if (lacks && code.includes(lacks)) throw new Different(`the WGSL has "${lacks}"`);
}

export class Examiner {
  #judge = new Judge();

  constructor(folder) {
    this.folder = folder;
  }

  // Resolves to a line for each form that failed.
  async examine(each) {
    const faults = [];
    const attempt = async (label, work) => {
      const { message } = await verdictOf(work);
      if (message) faults.push(`${label}: ${message}`);
    };
    await attempt('source', async () => {
      const { original, forms } = await buildForms(each, this.folder);
      let trials;
      for (const { label, file, options } of forms) {
        await attempt(label, async () => {
          const translation = await translate(this.#judge.translator, [...options, file]);
          fs.writeFileSync(file.replace(/spv$/, 'wgsl'), translation.code);
          await requireAcceptance(translation.code);
          trials ??= trialsOf(each, original, translation);
          for (const trial of trials) await this.#compare(each, trial, withStandIns(translation));
          requireWords(each, translation.code);
        });
      }
    });
    return faults;
  }

  async #compare({ driver }, trial, translation) {
    const judge = this.#judge;
    // Dawn runs over SwiftShader, so a run there filters and rounds alike.
    trial.expected ??= await (driver === 'lavapipe' ? judge.runOriginal(trial) : judge.runGuarded(trial));
    const actual = await judge.runTranslation({ ...trial, translated: translatedEntry(translation, trial.entry) });
    new Comparison().add(trial.plan, actual, trial.expected, trial.expected).conclude();
  }
}
