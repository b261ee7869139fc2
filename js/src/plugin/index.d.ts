import type { Defines } from '../glsl/index.js';
import type { Options, Reflection, SourceMap } from '../index.js';

/** Beside these, every option of `translate`. In a project they count as the command line's do. */
export type PluginOptions = Omit<Options, 'emit' | 'splitStages' | 'dumpAfter' | 'listPasses'> & {
  /** Macros for every GLSL source. */
  defines?: Defines | undefined;
  /** Folders to search for `#include` files, relative to the bundler's root. */
  include?: string | readonly string[] | undefined;
  /** Whether to write a declaration file beside each imported file. By default true. */
  types?: boolean | undefined;
};

/** What importing a shader gives. */
export interface Shader {
  wgsl: string;
  reflection: Reflection;
  sourceMap: SourceMap;
}

export type NumberArray =
  | Float32Array | Float64Array | Int8Array | Int16Array | Int32Array | Uint8Array | Uint8ClampedArray | Uint16Array | Uint32Array;
/** The numbers of vectors or matrices, end to end. */
export type TypedArray<Scalar> = Scalar extends bigint ? BigInt64Array | BigUint64Array : NumberArray;
export type Vector<Scalar = number> = readonly Scalar[] | TypedArray<Scalar>;
/** Column by column, whatever its order in the buffer. */
export type Matrix = Vector | readonly Vector[];

// These shapes fit each bundler's own type, and need none of them to be installed.
declare const spirv2wgsl: {
  vite(options?: PluginOptions): { name: string };
  rollup(options?: PluginOptions): { name: string };
  webpack(options?: PluginOptions): { apply(compiler: any): void };
  esbuild(options?: PluginOptions): { name: string; setup(build: any): void | Promise<void> };
};
export default spirv2wgsl;
