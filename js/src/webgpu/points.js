// The pipeline state that draws each point as an instance of four vertices.
/** @import { Reflection } from '../reflection.js' */

/**
 * @typedef {object} State
 * @property {(GPUVertexBufferLayout | null | undefined)[]} buffers
 * @property {GPUPrimitiveState} [primitive]
 * @property {GPUDepthStencilState} [depthStencil]
 *
 * @typedef {object} Quads
 * @property {State} state
 * @property {number} vertexCount
 * @property {{ slot: number, stride: number }[]} perInstance Buffers that each draw must move to its instance.
 */

/**
 * @param {NonNullable<Reflection['points']>} points
 * @param {State} asked As for a list of points.
 * @returns {Quads}
 */
export function drawAsQuads({ topology, vertexCount, stepMode }, { buffers, primitive, depthStencil }) {
  if ((primitive?.topology ?? 'point-list') !== 'point-list') {
    throw new TypeError(`the shader was translated with --points quads, so it draws a point-list, not a ${primitive?.topology}`);
  }
  return {
    vertexCount,
    perInstance: buffers.flatMap((buffer, slot) => (buffer?.stepMode === 'instance' ? [{ slot, stride: buffer.arrayStride }] : [])),
    state: {
      buffers: buffers.map((buffer) => buffer && { ...buffer, stepMode, arrayStride: buffer.stepMode === 'instance' ? 0 : buffer.arrayStride }),
      // Points face the front, and are neither culled nor biased.
      primitive: { ...primitive, topology, cullMode: 'none' },
      depthStencil: depthStencil && { ...depthStencil, stencilBack: depthStencil.stencilFront, depthBias: 0, depthBiasSlopeScale: 0 },
    },
  };
}
