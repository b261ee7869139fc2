// Takes apart the shapes in which shaders come: imports, and the results of translate, link and project.
/** @import { BindGroup, Reflection, Rename } from '../reflection.js' */
/** @import { Reflected, Shader } from './index.js' */
import { describeValue, listNames, ShaderError } from './errors.js';

/**
 * @param {Reflected} stages
 * @returns {(Partial<Shader> & { reflection: Reflection })[]}
 */
export function listModules(stages) {
  const given = /** @type {any} */ (stages);
  if (Array.isArray(given)) return given.flatMap(listModules);
  if (given?.pipelines) throw new TypeError(`this is a project; pass one of its pipelines: ${listNames(Object.keys(given.pipelines))}`);
  if (given?.ok === false) throw new ShaderError(given.diagnostics);
  if (given?.stages) return listModules(given.stages);
  const module = given?.entryPoints ? { reflection: given } : given;
  if (!module?.reflection?.entryPoints) throw new TypeError(`expected a shader with its reflection, not ${describeValue(given)}`);
  const { version } = module.reflection;
  if (version !== 1) throw new Error(`the reflection has version ${version}, and this spirv2wgsl reads version 1`);
  return [module];
}

/**
 * With those that entry points have of their own.
 * @param {Reflection} reflection
 */
export const allEntries = (reflection) =>
  [reflection, ...reflection.entryPoints].flatMap(({ bindGroups = /** @type {BindGroup[]} */ ([]) }) => bindGroups)
    .flatMap(({ entries }) => entries);

/**
 * @param {Reflection} reflection
 * @param {Rename['kind']} kind
 * @param {string} name In the WGSL.
 */
export const sourceName = ({ renames }, kind, name) => renames.find((rename) => rename.kind === kind && rename.to === name)?.from ?? name;
