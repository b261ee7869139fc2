import type * as Base from '../index.js';

export type * from '../index.js';

export type ShaderStage = 'vertex' | 'fragment' | 'compute';

/** `true` is 1, and `false` leaves a macro undefined. The number 2.0 is the integer `2`: write a float as a string. */
export type Defines = Record<string, string | number | boolean | undefined>;

export interface SourceFile {
  /** Stands in diagnostics and source maps. */
  name: string;
  source: string;
}

/**
 * Returns the file, or undefined if there is none. A string is a file whose name is `request`.
 * @param includer The name of the file that has the `#include`.
 * @param isAngled Whether it was `#include <request>`.
 */
export type Include = (request: string, includer: string, isAngled: boolean) => SourceFile | string | undefined;

/** Vulkan's GLSL. */
export interface Glsl extends SourceFile {
  /** By default from `#pragma shader_stage`, or else from the name, such as `a.frag`. */
  stage?: ShaderStage | undefined;
  defines?: Defines | undefined;
  include?: Include | undefined;
}

export type Input = Base.Spirv | Glsl;

/** `includes` names the files that were read, also after an error. */
export type Compilation = Base.Result<{ spirv: Uint8Array<ArrayBuffer> }> & { includes: string[] };

export type ProjectOptions = Record<string, Base.ProjectOptions[string] | Defines> & { defines?: Defines };

export interface ProjectPipeline extends Omit<Base.ProjectPipeline, 'stages' | 'options'> {
  stages: readonly (Input | { file: Input; name?: string; stage?: ShaderStage; defines?: Defines })[];
  defines?: Defines;
  options?: ProjectOptions;
}

/** A project file, with bytes or GLSL in place of paths. */
export interface Project<Name extends string = string> extends Omit<Base.Project, 'options' | 'pipelines'> {
  options?: ProjectOptions;
  pipelines: Record<Name, ProjectPipeline>;
}

export interface Translator extends Base.Translator<Input> {
  /** Such as `12.0`. */
  readonly glslangVersion: string;

  /** Compiles GLSL to SPIR-V with line information, and does not translate it. */
  compile(this: void, glsl: Glsl): Compilation;

  project<Name extends string>(this: void, project: Project<Name>, options?: Base.Options): Base.ProjectResult<Name>;
}

/** Each argument is the bytes or compiled module of a file: `spirv2wgsl.wasm` and `glslang.wasm`. By default they are loaded. */
export function createTranslator(
  wasm?: BufferSource | WebAssembly.Module, glslangWasm?: BufferSource | WebAssembly.Module,
): Promise<Translator>;
