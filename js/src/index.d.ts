import type { Options } from './options.js';
import type { Reflection, TexelFormat } from './reflection.js';

export type { Options };
export type * from './reflection.js';

/** A SPIR-V binary of either byte order. */
export type Spirv = ArrayBuffer | ArrayBufferView;

/** `name` is for messages. */
export type Stage<Input = Spirv> = Input | { file: Input; name?: string };

export type OutputKind = 'wgsl' | 'reflection' | 'ast' | 'source-map';
type OutputKeys = { wgsl: 'wgsl'; reflection: 'reflection' | 'reflectionJson'; ast: 'ast'; 'source-map': 'sourceMap' };
type DefaultKind = 'wgsl' | 'reflection';
type Emitting<Kind> = Options & { emit?: Kind | readonly Kind[] | undefined };

/** Version 3. Its sources are the names in the module's debug information. */
export interface SourceMap {
  version: 3;
  sources: string[];
  names: string[];
  mappings: string;
}

/** What the option `emit` asked for. */
export type Outputs<Kind extends OutputKind = DefaultKind> = Pick<
  {
    wgsl: string;
    reflection: Reflection;
    /** The text that `reflection` was parsed from. */
    reflectionJson: string;
    ast: string;
    sourceMap: SourceMap;
  },
  OutputKeys[Kind]
>;

export interface Diagnostic {
  /** A translation has only warnings. A refusal has its errors first. */
  severity: 'error' | 'warning';
  code: 'invalid-input' | 'impossible' | 'needs-option' | 'over-limit' | 'out-of-memory' | 'internal-error'
    | 'unmatched-option' | 'frozen-constant' | 'beyond-defaults' | 'unwritten-input' | 'no-lines' | 'source';
  message: string;
  /** The index of the input at fault. */
  input: number;
  /** The offset of the instruction, in 32-bit words. */
  word?: number;
  function?: string;
  variable?: string;
  /** The shader's source, if the module has debug information. */
  file?: string;
  line?: number;
  column?: number;
  /** The arguments that mend it, as on the command line: `['--allow', 'point-size']`. */
  fix?: string[];
  /** `fix` holds a likely value for a fact that only you have. */
  guess?: true;
}

export type Result<Contents = Outputs> =
  | ({ ok: true; diagnostics: Diagnostic[] } & Contents)
  | { ok: false; diagnostics: [Diagnostic, ...Diagnostic[]] };

/** By their command-line names, as in a project file, or by the keys of `Options`. */
export type ProjectOptions = Record<string, boolean | string | number | readonly (string | number)[] | undefined>;

type TextureKind = 'depth' | 'unfilterable' | 'linear' | '2d' | 'one-level' | 'buffer' | 'layers';

/** What the shaders do not say about one binding of a set layout. */
export interface BindingFacts {
  dynamic?: boolean;
  texture?: TextureKind | readonly TextureKind[];
  'storage-format'?: TexelFormat;
  'array-size'?: number;
}

export interface ProjectPipeline {
  /** The name of each descriptor set's layout; null for a gap. */
  sets?: readonly (string | null)[];
  stages: readonly Stage[];
  options?: ProjectOptions;
}

/** A project file, with bytes in place of paths. */
export interface Project<Name extends string = string> {
  $schema?: string;
  version?: 1;
  options?: ProjectOptions;
  sets?: Record<string, Record<number, BindingFacts>>;
  pipelines: Record<Name, ProjectPipeline>;
}

export interface ProjectResult<Name extends string = string> {
  /** Whether every pipeline was translated. Those that were share their layouts in any case. */
  ok: boolean;
  /** About the whole project: options and facts that match nothing. */
  diagnostics: Diagnostic[];
  pipelines: Record<Name, Result<Outputs & Partial<Outputs<'ast' | 'source-map'>>>>;
}

/** A row of the library's option table. */
export interface OptionInfo {
  /** As in `Options`: `flipY`. */
  key: string;
  /** As on the command line, without the dashes: `flip-y`. */
  name: string;
  /** A placeholder for the value. A switch has none. */
  argument?: string;
  help: string;
  choices?: string[];
}

/** A refused shader is a result with `ok: false`. A wrong argument throws a `TypeError`. */
export interface Translator<Input = Spirv> {
  readonly version: string;
  readonly optionTable: readonly OptionInfo[];

  translate<Kind extends OutputKind = DefaultKind>(this: void, input: Input, options?: Emitting<Kind>): Result<Outputs<Kind>>;

  /** Translates the stages of one pipeline together, into one module. */
  link<Kind extends OutputKind = DefaultKind>(
    this: void, stages: readonly Stage<Input>[], options?: Emitting<Kind> & { splitStages?: false },
  ): Result<Outputs<Kind>>;
  /** Translates the stages of one pipeline together, into one module each. */
  link<Kind extends OutputKind = DefaultKind>(
    this: void, stages: readonly Stage<Input>[], options: Emitting<Kind> & { splitStages: true },
  ): Result<{ stages: Outputs<Kind>[] }>;
  link<Kind extends OutputKind = DefaultKind>(
    this: void, stages: readonly Stage<Input>[], options: Emitting<Kind>,
  ): Result<Outputs<Kind> | { stages: Outputs<Kind>[] }>;

  /** Translates pipelines that share descriptor set layouts, into one module each. `options` win over the project's. */
  project<Name extends string>(this: void, project: Project<Name>, options?: Options): ProjectResult<Name>;
}

/** @param wasm The bytes or compiled module of `spirv2wgsl.wasm`. By default it is loaded from beside this module. */
export function createTranslator(wasm?: BufferSource | WebAssembly.Module): Promise<Translator>;
