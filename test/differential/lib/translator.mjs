// Runs the translator under test, through its command line only.
import fs from 'node:fs';
import path from 'node:path';
import { execute, root } from './tools.mjs';
import { Different, NotJudged } from './verdicts.mjs';

export const REFUSED = 'the translator refuses it';

export const defaultTranslator = () => process.env.SPIRV2WGSL || path.join(root, 'build/spirv2wgsl');

/** The file beside NAME.spv that holds its own options, one argument a line. @param {string} module */
export const optionsFileOf = (module) => `${module.replace(/\.spv$/, '')}.options`;

/** @param {string} module @returns {string[]} */
export function optionsBeside(module) {
  const file = optionsFileOf(module);
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
}

/** Splits a command line at `--`. @returns {{args: string[], options: string[]}} The test's, and the translator's. */
export function splitArguments() {
  const all = process.argv.slice(2),
    end = all.includes('--') ? all.indexOf('--') : all.length;
  return { args: all.slice(0, end), options: all.slice(end + 1) };
}

async function output(translator, parameters) {
  const { status, output, errors } = await execute(translator, parameters);
  // Warnings may come first, and fail nothing.
  const lines = errors.split('\n');
  const firstLine = lines.find((line) => line.includes('error: ')) ?? lines[0];
  if (errors.includes('[internal-error]')) throw new Different(firstLine);
  if (status === 1) throw new NotJudged(REFUSED, firstLine.replace(/^.*?error: /, ''));
  if (status !== 0) throw new Different(`the translator ended with ${status} ${firstLine}`);
  return output.toString();
}

/**
 * The device that the options promise, taken from them so that a wrong reflection cannot ask for more.
 * @param {string[]} parameters
 * @returns {import('../webgpu/device.mjs').Target | undefined}
 */
function targetOf(parameters) {
  const valuesOf = (option) => parameters.filter((_, index) => parameters[index - 1] === option);
  const [levels, features, limits] = ['--target', '--feature', '--limit'].map(valuesOf);
  if (!levels.length && !features.length && !limits.length) return undefined;
  return {
    featureLevel: levels.at(-1) ?? 'core',
    features,
    limits: Object.fromEntries(limits.map((limit) => limit.split('=')).map(([name, value]) => [name, Number(value)])),
  };
}

// Two runs that print, since a wrapper that alters the WGSL need then know nothing of output files.
export async function translate(translator, parameters) {
  const code = await output(translator, ['--verify', ...parameters]);
  const json = await output(translator, ['--emit', 'reflection', ...parameters]);
  try {
    const movesSamplers = parameters.some((parameter) => parameter.includes('.sampler='));
    // What the options say of Vulkan's side.
    const linearSlots = parameters.flatMap((parameter) => /^(\d+:\d+)=linear$/.exec(parameter)?.[1] ?? []);
    const drawsQuads = parameters.includes('quads');
    return { code, reflection: JSON.parse(json), target: targetOf(parameters), movesSamplers, linearSlots, drawsQuads };
  } catch (error) {
    throw new Different(`the reflection is not JSON: ${error.message}`);
  }
}
