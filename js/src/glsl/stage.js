// Finds a source's stage, by the rules of cli/language.c.
/** @import { ShaderStage } from './index.js' */

/** @typedef {ShaderStage | 'other'} Stage */

const NAMES = {
  vertex: 'vert vertex vs vsh vshader vp glslv',
  fragment: 'frag fragment fs fsh fshader fp glslf ps psh pixel',
  compute: 'comp compute cs csh',
  other: 'geom geometry tesc tesscontrol tese tesseval mesh task rgen rint rahit rchit rmiss rcall gs gsh hs ds tcs tes',
};

export function stageNamed(name = '') {
  return /** @type {Stage | undefined} */ (Object.entries(NAMES).find(([, names]) => names.split(' ').includes(name.toLowerCase()))?.[0]);
}

/**
 * As in blur_frag.glsl, PixelShader.glsl and vs_blur.glsl. Words such as "mesh" more often name a subject than a stage.
 * @param {string} stem
 */
function stageInWords(stem) {
  const words = stem.replace(/(.)[._-]?shader$/i, '$1').replace(/([^A-Z])([A-Z])/g, '$1.$2').split(/[._-]/);
  const stage = stageNamed(words.at(-1)) ?? stageNamed(/^(..)[_-]/.exec(stem)?.[1]);
  return stage === 'other' ? undefined : stage;
}

/** @param {string} path */
export function stageOfPath(path) {
  const base = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  const stem = base.replace(/\.glsl$/i, '');
  const byExtension = base.includes('.') ? stageNamed(stem.split('.').at(-1)) : undefined;
  return byExtension ?? (stem === base ? undefined : stageInWords(stem));
}

/** @param {string} code After the preprocessor. */
export const stageOfCode = (code) => stageNamed(/^[ \t]*#[ \t]*pragma[ \t]+shader_stage[ \t]*\([ \t]*([a-z]+)/m.exec(code)?.[1]);
