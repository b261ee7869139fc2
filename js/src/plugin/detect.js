// Tells which imports are the plugin's.
import fs from 'node:fs';
import { getNodeValue, parseTree } from 'jsonc-parser';
import { stageOfPath } from '../glsl/stage.js';

export const CANDIDATES = /\.((vert|frag|comp)(\.glsl)?|spv|json)$/i;

/** @param {string} file */
export const isJson = (file) => /\.json$/i.test(file);

/** @param {any} stage */
function namesShader(stage) {
  const file = stage?.file ?? stage;
  return typeof file === 'string' && (/\.(spv|spirv|spvasm|glsl|hlsl)$/i.test(file) || !!stageOfPath(file));
}

/**
 * The parser reads past syntax errors, so that a project with one is still reported as a project.
 * @param {string} file
 */
export function isProject(file) {
  // Other plugins make up modules with such names.
  if (!fs.existsSync(file)) return false;
  const text = new TextDecoder().decode(fs.readFileSync(file));
  if (!text.includes('"pipelines"')) return false;
  const tree = parseTree(text);
  const { $schema, version, pipelines } = (tree && getNodeValue(tree)) ?? {};
  if (!pipelines) return false;
  return (typeof $schema === 'string' && /(^|\/)project\.schema\.json$/.test($schema))
    || (version !== undefined && Object.values(pipelines).some((pipeline) => [pipeline?.stages].flat().some(namesShader)));
}
