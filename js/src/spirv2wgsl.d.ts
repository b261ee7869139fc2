// The loader that Emscripten generates. Pointers are numbers; api/spirv2wgsl.h describes the functions.
export interface Runtime {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  stackSave(): number;
  stackRestore(pointer: number): void;
  _malloc(size: number): number;
  _free(pointer: number): void;
}

export interface Library extends Runtime {
  _spirv2wgsl_version(): number;
  _spirv2wgsl_option_at(index: number): number;
  _spirv2wgsl_options_create(): number;
  _spirv2wgsl_options_free(options: number): void;
  _spirv2wgsl_options_set(options: number, name: number, value: number): number;
  _spirv2wgsl_translate(bytes: number, size: number, options: number): number;
  _spirv2wgsl_link(inputs: number, count: number, options: number): number;
  _spirv2wgsl_project_create(pipelines: number, count: number): number;
  _spirv2wgsl_project_free(project: number): void;
  _spirv2wgsl_project_set(project: number, set: number, binding: number, name: number, value: number): number;
  _spirv2wgsl_project_plan(project: number): number;
  _spirv2wgsl_project_link(project: number, pipeline: number): number;
  _spirv2wgsl_result_free(result: number): void;
  _spirv2wgsl_result_status(result: number): number;
  _spirv2wgsl_result_diagnostic(result: number, index: number): number;
  _spirv2wgsl_result_wgsl(result: number): number;
  _spirv2wgsl_result_ast(result: number): number;
  _spirv2wgsl_result_source_map(result: number): number;
  _spirv2wgsl_result_reflection_json(result: number): number;
  _spirv2wgsl_result_stage(result: number, input: number): number;
}

export type Loader<Module> = (settings: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
  printErr?(text: string): void;
}) => Promise<Module>;

declare const createLibrary: Loader<Library>;
export default createLibrary;
