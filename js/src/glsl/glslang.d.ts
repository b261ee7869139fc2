// The loader that Emscripten generates. js/glslang/shim.cc describes the functions.
import type { Loader, Runtime } from '../spirv2wgsl.js';

export interface Glslang extends Runtime {
  host: {
    include(request: number, includer: number, isAngled: number, depth: number): number;
    text(text: number): void;
    binary(bytes: number, size: number): void;
  };
  _compile(stage: number, source: number, preamble: number): void;
  _preprocess(stage: number, source: number, preamble: number): void;
  _version_major(): number;
  _version_minor(): number;
}

declare const createGlslang: Loader<Glslang>;
export default createGlslang;
