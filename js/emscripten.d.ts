// What Emscripten gives a --js-library file.
declare const LibraryManager: { library: object };
declare const Module: import('./src/glsl/glslang.js').Glslang;
declare function mergeInto(library: object, functions: Record<string, (...words: number[]) => number | void>): void;
declare function UTF8ToString(pointer: number): string;
