// What the plugin passes on of a translation.
/** @import { Diagnostic } from '../index.js' */
/** @import { Shader } from './index.js' */

/** @param {any} result @returns {Shader} */
export const shaderOf = ({ wgsl, reflection, sourceMap }) => ({ wgsl, reflection, sourceMap });

/**
 * It is the plugin that asks for a source map, so a binary without lines is no fault.
 * @param {Diagnostic} diagnostic
 */
export const isWorthTelling = ({ code }) => code !== 'no-lines';
