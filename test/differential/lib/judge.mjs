// Judges one module: translates it, runs both forms on the same inputs, and compares.
import fs from 'node:fs';
import { addGuards } from '../spirv/guard.mjs';
import { entryPoints, interfaceOf } from '../spirv/interface.mjs';
import { isolateInvocations } from '../spirv/isolate.mjs';
import { Module } from '../spirv/module.mjs';
import { reverseInvocations } from '../spirv/reverse.mjs';
import { addProbe, feederModule } from '../spirv/stages.mjs';
import { Types } from '../spirv/types.mjs';
import { Comparison } from './compare.mjs';
import { constantSettings, frozenConstants } from './constants.mjs';
import { LOOP_FLAG, makePlan, withoutMipLevels } from './plan.mjs';
import { bindGroupsOf } from './reflected.mjs';
import { resourceKey } from './resources.mjs';
import { ServerDied } from './server.mjs';
import { defaultTranslator, optionsBeside, translate } from './translator.mjs';
import { ROUNDS } from './values.mjs';
import { Different, NotJudged, verdictOf } from './verdicts.mjs';
import { VulkanDriver } from './vulkan.mjs';
import { executors, runOnWebGpu } from './webgpu.mjs';

const NOT_ON_SWIFTSHADER = [
  'Int8',
  'Int16',
  'Int64',
  'Float16',
  'Float64',
  'StorageBuffer8BitAccess',
  'UniformAndStorageBuffer8BitAccess',
  'StoragePushConstant8',
  'StorageBuffer16BitAccess',
  'UniformAndStorageBuffer16BitAccess',
  'StoragePushConstant16',
  'PhysicalStorageBufferAddresses',
  'VariablePointers',
  'VariablePointersStorageBuffer',
];

const needsLavapipe = ({ module }) => NOT_ON_SWIFTSHADER.some((capability) => module.hasCapability(capability));

function parse(bytes) {
  try {
    return Module.parse(bytes);
  } catch (error) {
    throw error instanceof RangeError ? new NotJudged('it is not a SPIR-V binary') : error;
  }
}

function reflectedEntry(reflection, { name, stage }) {
  const entryPoint = reflection.entryPoints?.find((other) => other.sourceName === name && other.stage === stage);
  if (!entryPoint) throw new Different(`the ${stage} entry point ${name} is lost`);
  return entryPoint;
}

const isAt = (slot) => (other) => other.group === slot.group && other.binding === slot.binding;

// A texture whose own sampler an option has pooled away is given the key of the one that stays.
function notePooledSamplers(entries, pairs) {
  for (const pair of pairs) {
    const [texture, sampler] = [pair.texture, pair.sampler].map((slot) => entries.find(isAt(slot)));
    if (!entries.some((entry) => entry.sampler && resourceKey(entry.source) === resourceKey(texture.source)))
      texture.pooledSampler = resourceKey(sampler.source);
  }
}

// Where the shader filters, WebGPU's sampler is nearest and Vulkan's linear.
function noteLinearSamplers(entries, pairs, linearSlots = []) {
  for (const pair of pairs) {
    const [{ source }, sampler] = [pair.texture, pair.sampler].map((slot) => entries.find(isAt(slot)));
    if (linearSlots.includes(`${source.set}:${source.binding}`)) sampler.isLinear = true;
  }
}

// `vertex` is the stage that a fragment stage is linked with, if any.
export function translatedEntry(translation, entry, vertex) {
  const { code, vertexCode, reflection, subject, target, movesSamplers, linearSlots } = translation;
  const stages = [entry, vertex].filter(Boolean).map((each) => reflectedEntry(reflection, each));
  const [entryPoint, vertexEntryPoint] = stages;
  const entries = bindGroupsOf(reflection, entryPoint)
    .flatMap(({ group, entries }) => entries.map((entry) => ({ ...entry, group })))
    .filter((entry) => stages.some(({ bindings }) => bindings?.some(isAt(entry))));
  const pairs = stages.flatMap(({ samplerTexturePairs = [] }) => samplerTexturePairs);
  if (movesSamplers) notePooledSamplers(entries, pairs);
  noteLinearSamplers(entries, pairs, linearSlots);
  return { code, vertexCode, reflection, subject, target, entryPoint, vertexEntryPoint, entries };
}

function vulkanStages({ bytes, entry, shader, plan, vertex }, { guarded, reversed }) {
  const module = parse(bytes);
  if (guarded) addGuards(module, new Types(module), entry, plan);
  if (reversed && plan.groups) reverseInvocations(module, new Types(module), shader.workgroupSize, plan.groups);
  if (plan.probe) addProbe(module, entry, plan.probe);
  const own = { stage: entry.stage, name: entry.name, code: module.toBytes() };
  if (vertex) return [{ stage: 'vertex', name: vertex.entry.name, code: vertex.bytes }, own];
  return plan.varyings
    ? [{ stage: 'vertex', name: 'main', code: feederModule(shader.inputs, plan).toBytes() }, own]
    : [own];
}

// Owns one process for each driver, and judges one module at a time.
export class Judge {
  // `options` go to the translator. `only` picks Dawn or naga; `implementations` replaces both.
  constructor({
    translator = defaultTranslator(),
    options = [],
    rounds = ROUNDS,
    seed = 0,
    only,
    implementations,
  } = {}) {
    Object.assign(this, { translator, options, rounds, seed });
    this.lavapipe = new VulkanDriver('lavapipe');
    this.swiftShader = new VulkanDriver('swiftShader');
    this.implementations = implementations ?? executors(only);
  }

  stop() {
    for (const part of [this.lavapipe.server, this.swiftShader.server, ...this.implementations]) part.stop();
  }

  // Resolves to { verdict, reason, message }.
  judge(file) {
    return verdictOf(async () => {
      const comparison = new Comparison();
      for (const trial of await this.trialsOf(file)) {
        if (trial.plan.resources.some(({ isHeap }) => isHeap)) await this.#dropFaultingRounds(trial);
        const guarded = await this.runGuarded(trial);
        const ends = (_, index) => !guarded[index].get(LOOP_FLAG)[4];
        trial.plan.rounds = trial.plan.rounds.filter(ends);
        if (!trial.plan.rounds.length) continue;
        const original = await this.runOriginal(trial);
        comparison.add(trial.plan, await this.runTranslation(trial), original, guarded.filter(ends));
        if (comparison.wrong.length && trial.plan.groups) await this.#recheck(trial, comparison);
        if (comparison.wrong.length && (await this.#differsOnlyInDivergentLevels(trial)))
          throw new NotJudged('a mip level comes from derivatives in a divergent branch');
      }
      comparison.conclude();
    });
  }

  // A trial is one entry point with one setting of the specialization constants, and one count of samples.
  async trialsOf(file) {
    const bytes = fs.readFileSync(file),
      module = parse(bytes);
    const translation = {
      ...(await translate(this.translator, [...this.options, ...optionsBeside(file), file])),
      subject: file,
    };
    const entries = entryPoints(module).filter(({ stage }) => stage);
    const frozen = frozenConstants(module, translation.reflection);
    const [{ fullRange }] = this.rounds;
    const settings = constantSettings(module, translation.reflection, fullRange).map((free) => [...frozen, ...free]);
    const shadesSamples = ({ stage }) => stage === 'fragment' && module.hasCapability('SampleRateShading');
    return settings.flatMap((constants, setting) =>
      entries.flatMap((entry) => {
        const types = new Types(module, new Map(constants.map(({ id, word }) => [id, word])));
        const shader = { ...interfaceOf(module, types, entry), drawsQuads: translation.drawsQuads },
          translated = translatedEntry(translation, entry);
        // Only SwiftShader runs unsized arrays of descriptors, and drivers filter differently.
        if (shader.descriptors.some(({ count }) => !count)) translated.nagaDriver = 'swiftShader';
        return (shadesSamples(entry) ? [1, 4] : [1]).map((samples) => {
          const plan = makePlan(entry.stage, shader, translated.entries, this.rounds, this.seed + setting, samples);
          return { bytes, module, entry, shader, translated, constants, plan };
        });
      }),
    );
  }

  runOriginal(trial) {
    // Debian 12's lavapipe cannot compile a few modules from Slang.
    return this.#runOnVulkan(this.lavapipe, trial, {}).catch((error) => {
      if (!(error instanceof NotJudged) || needsLavapipe(trial)) throw error;
      return this.#runOnVulkan(this.swiftShader, trial, {});
    });
  }

  runGuarded(trial) {
    return this.#runOnVulkan(needsLavapipe(trial) ? this.lavapipe : this.swiftShader, trial, {
      guarded: true,
      reversed: true,
    });
  }

  runTranslation({ plan, translated, constants }) {
    return runOnWebGpu(this.implementations, plan, translated, constants);
  }

  // Robust access does not cover device addresses, so an input that makes one wild ends the driver.
  async #dropFaultingRounds(trial) {
    const survives = async (rounds) =>
      (await verdictOf(() => this.runOriginal({ ...trial, plan: { ...trial.plan, rounds } }))).verdict === 'same';
    if (await survives(trial.plan.rounds)) return;
    const kept = [];
    for (const round of trial.plan.rounds) if (await survives([round])) kept.push(round);
    if (kept.length) trial.plan.rounds = kept;
  }

  // Vulkan leaves such a level undefined, and both drivers may still happen to pick the same one.
  async #differsOnlyInDivergentLevels(trial) {
    // A full-range module is defined for every input, and may name the levels that would be taken away.
    if (this.rounds[0].fullRange || !trial.translated.code.includes('derivative_uniformity')) return false;
    const flat = { ...trial, plan: withoutMipLevels(trial.plan) };
    const runs = [await this.runTranslation(flat), await this.runOriginal(flat), await this.runGuarded(flat)];
    return !new Comparison().add(flat.plan, ...runs).wrong.length;
  }

  // Further runs of the SPIR-V, for values that the first two got wrong or could not show. A race among many has more
  // outcomes than two, and Dawn's workgroups run in SwiftShader's order. The differences stand if these runs fail.
  async #recheck(trial, comparison) {
    const { plan, shader } = trial;
    const driver = needsLavapipe(trial) ? this.lavapipe : this.swiftShader;
    const excuse = (variant, changes) =>
      verdictOf(async () => comparison.excuse(plan, await this.#runOnVulkan(driver, variant, changes)));
    await excuse(trial, { guarded: true });
    const module = parse(trial.bytes);
    if (!isolateInvocations(module, new Types(module))) return;
    const groups = plan.groups.map((count, axis) => count * shader.workgroupSize[axis]);
    await excuse({ ...trial, bytes: module.toBytes(), plan: { ...plan, groups } }, {});
  }

  async #runOnVulkan(driver, trial, changes) {
    try {
      return await driver.run(trial.plan, vulkanStages(trial, changes), trial.constants);
    } catch (error) {
      if (!(error instanceof ServerDied)) throw error;
      throw new NotJudged(
        `${driver === this.lavapipe ? 'lavapipe' : 'SwiftShader'} cannot run the original`,
        error.message,
      );
    }
  }
}
