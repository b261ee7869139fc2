// Inputs for ten of ggml's kernels.

/**
 * @typedef {Uint8Array<ArrayBuffer> | Float32Array<ArrayBuffer>} Data
 *
 * @typedef {object} Kernel
 * @property {number[]} constants the specialization constants, from id 0
 * @property {[number, number, number]} groups
 * @property {number[]} push the words of the push constants
 * @property {Data[]} buffers by binding
 * @property {number} output the binding that it writes
 * @property {boolean} [isExact] whether that must match byte for byte; otherwise it holds floats
 */

let state = 1;
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
/** @param {number} count */
const floats = (count) => Float32Array.from({ length: count }, () => random() - 0.5);
/** @param {number} count */
const zeros = (count) => new Uint8Array(count);
/** @param {number} value */
const bits = (value) => new Uint32Array(Float32Array.of(value).buffer)[0];
/** A tensor's sizes and strides. @param {number} x @param {number} y */
const shape = (x, y) => [x, y, 1, 1, 1, x, x * y, x * y];

/**
 * Random quantized blocks, whose scales are small and finite.
 * @param {number} count
 * @param {number} size
 * @param {number[]} scales the offsets of the halves
 */
function blocks(count, size, scales) {
  const bytes = Uint8Array.from({ length: count * size }, () => random() * 256);
  for (let i = 0; i < count; i++) for (const at of scales) bytes[i * size + at + 1] = 0x20;
  return bytes;
}

/** @param {Data} matrix @param {number} rows @returns {Kernel} */
const matrixVector = (matrix, rows) => ({
  constants: [32, rows, 1], groups: [1024 / rows, 1, 1], output: 2,
  push: [4096, 4096, 4096, 1024, 4096 * 1024, 4096, 1024, 0, 0, 1, 1, 1, 1],
  buffers: [matrix, floats(4096), zeros(4096), zeros(16), zeros(16)],
});

/** @param {Data} matrix @param {number} depth @returns {Kernel} */
const matrixMatrix = (matrix, depth) => ({
  constants: [128, 64, 64, depth, 32, 32, 2, 4, 2, 1, 32, 1], groups: [4, 4, 1], output: 2,
  push: [256, 256, 512, 512, 512, 256, 131072, 131072, 65536, 0, 1, 512, 1, 1, 1, 1],
  buffers: [matrix, floats(131072), zeros(262144)],
});

const N = 524288;

/** @type {Record<string, () => Kernel>} By the name of the module. */
export const KERNELS = {
  matmul_f32_f32_fp32: () => matrixMatrix(floats(131072), 16),
  matmul_q4_0_f32_fp32: () => matrixMatrix(blocks(4096, 18, [0]), 32),
  mul_mat_vec_q4_0_f32_f32: () => matrixVector(blocks(131072, 18, [0]), 2),
  mul_mat_vec_q8_0_f32_f32: () => matrixVector(blocks(131072, 34, [0]), 1),
  mul_mat_vec_q2_k_f32_f32: () => matrixVector(blocks(16384, 84, [80, 82]), 2),
  mul_mat_vec_q6_k_f32_f32: () => matrixVector(blocks(16384, 210, [208]), 2),
  soft_max_f32: () => ({
    constants: [32], groups: [512, 1, 1], output: 3, buffers: [floats(N), zeros(16), zeros(16), zeros(4 * N)],
    push: [1024, 0, 1024, 512, 1, 1, 1, 0, 0, 0, bits(1), 0, 0, 0, 1, 512, 0],
  }),
  rms_norm_f32: () => ({
    constants: [0, 0], groups: [128, 1, 1], output: 2, buffers: [floats(N), zeros(16), zeros(4 * N)],
    push: [N, ...shape(4096, 128), ...shape(4096, 128), ...shape(4096, 128), 0, bits(1e-6), 0, 0],
  }),
  cpy_f32_q8_0: () => ({
    constants: [], groups: [512, 1, 1], output: 1, isExact: true, buffers: [floats(N), zeros(16384 * 34)],
    push: [N, N, 1, 1, 1, 1, N, N, N, N, 1, 1, 1, 1, 16384, 16384, 16384,
      0, 0, 0, 0, 0, 1, 1, 1, 0x131313, 1, 1, 1, 0x131313],
  }),
  contig_cpy_f32_bf16: () => ({
    constants: [], groups: [1, 2048, 1], output: 1, isExact: true, buffers: [floats(2 * N), zeros(4 * N)],
    push: [2 * N, ...Array(29).fill(0)],
  }),
};
