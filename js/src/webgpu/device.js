// Works out what shaders need of a device, and requests one.
/** @import { Reflection } from '../reflection.js' */
/** @import { Constants, Needs } from './index.js' */
import { checkNames, resolveConstants } from './constants.js';
import { evaluateLimits } from './formulas.js';
import { listModules } from './shaders.js';

/**
 * @typedef {object} Demand
 * @property {string} who For messages.
 * @property {readonly string[]} features
 * @property {Record<string, number | undefined>} limits
 * @property {readonly string[]} [languageFeatures]
 */

/**
 * `requiredLimits` holds for the constants' defaults, so a formula takes its place where every kernel has one.
 * @param {Reflection} reflection
 * @param {Constants} constants
 */
function limitsWith(reflection, constants) {
  const evaluated = reflection.entryPoints.filter(({ stage }) => stage === 'compute').map((kernel) =>
    evaluateLimits(reflection, kernel, resolveConstants(reflection, kernel, [constants]).constants));
  const limits = { ...reflection.requiredLimits };
  for (const name of evaluated.flatMap(Object.keys)) {
    limits[name] = Math.max(...evaluated.map((each) => each[name] ?? reflection.requiredLimits[name] ?? 0));
  }
  return limits;
}

/**
 * @param {Needs} needs
 * @param {string} [who]
 * @returns {Demand[]}
 */
function listDemands(needs, who) {
  const given = /** @type {any} */ (needs);
  if (Array.isArray(given)) return given.flatMap((each) => listDemands(each, who));
  if (given?.pipelines) return Object.entries(given.pipelines).flatMap(([name, each]) => listDemands(each, `the pipeline ${name}`));
  const modules = listModules(given?.shader ?? given), constants = given.constants ?? {};
  checkNames(modules.map(({ reflection }) => reflection), constants);
  return modules.map(({ reflection, sourceMap }) => ({
    who: who ?? sourceMap?.sources[0] ?? 'a shader',
    features: reflection.requiredFeatures,
    limits: limitsWith(reflection, constants),
    languageFeatures: reflection.requiredLanguageFeatures,
  }));
}

/** An alignment is the better the smaller it is. @param {string} limit */
const bestOf = (limit) => (limit.startsWith('min') ? Math.min : Math.max);

/**
 * @param {GPUAdapter | GPUDevice} offer
 * @param {Demand} demand
 * @returns {string[]}
 */
export function listLacks(offer, { who, features, limits }) {
  const lacks = features.filter((feature) => !offer.features.has(feature)).map((feature) => `the feature ${feature}`);
  for (const [name, needed] of Object.entries(limits)) {
    const offered = /** @type {any} */ (offer.limits)[name];
    if (needed === undefined || bestOf(name)(needed, offered) === offered) continue;
    lacks.push(`${name} of ${needed}, but ${offered === undefined ? 'there is no such limit' : `the limit is ${offered}`}`);
  }
  return lacks.map((lack) => `\n  ${who} needs ${lack}`);
}

/** @param {GPU} gpu @param {GPUAdapter} adapter @param {Demand[]} demands */
function checkAdapter(gpu, adapter, demands) {
  const lacks = new Set(demands.flatMap((demand) => [
    ...listLacks(adapter, demand),
    ...(demand.languageFeatures ?? []).filter((name) => !gpu.wgslLanguageFeatures.has(name))
      .map((name) => `\n  ${demand.who} needs the WGSL language feature ${name}`),
  ]));
  if (lacks.size) {
    throw new Error(`the WebGPU adapter lacks what is needed:${[...lacks].join('')}\nWith --target core, a shader needs no feature and no raised limit.`);
  }
}

/** @type {typeof import('./index.js').requestDevice} */
export async function requestDevice(shaders, { gpu = globalThis.navigator?.gpu, adapter, adapterOptions, ...descriptor } = {}) {
  const own = { who: 'the host', features: [...(descriptor.requiredFeatures ?? [])], limits: descriptor.requiredLimits ?? {} };
  const demands = [...listDemands(shaders), own];
  if (!gpu) throw new Error('there is no WebGPU here: a page needs a browser that has it and HTTPS or localhost, and Node the option gpu');
  const chosen = adapter ?? (await gpu.requestAdapter(adapterOptions));
  if (!chosen) throw new Error('WebGPU offers no adapter on this machine');
  checkAdapter(gpu, chosen, demands);

  /** @type {Record<string, number>} */
  const requiredLimits = {};
  for (const [name, needed] of demands.flatMap(({ limits }) => Object.entries(limits))) {
    if (needed !== undefined) requiredLimits[name] = bestOf(name)(needed, requiredLimits[name] ?? needed);
  }
  const requiredFeatures = /** @type {GPUFeatureName[]} */ ([...new Set(demands.flatMap(({ features }) => features))]);
  return chosen.requestDevice({ ...descriptor, requiredFeatures, requiredLimits });
}
