// What ../build.js puts into the bundle.
/* global BUILT */

/**
 * @typedef {object} Built
 * @property {string} version
 * @property {boolean} hasGlsl Whether the package was built with glslang. Without it, the examples are SPIR-V.
 * @property {readonly import('spirv2wgsl').OptionInfo[]} optionTable
 * @property {Record<string, string>} approximations What each name of `--allow` changes.
 * @property {{ title: string, workspace: import('./workspace-format.js').StoredWorkspace }[]} examples
 */

/** @type {Built} */
// @ts-expect-error: the bundler defines it.
export const built = BUILT;
