import type { Options } from './options.js';
import type { Reflection } from './reflection.js';

export type { Options };
export type * from './reflection.js';

/** A SPIR-V binary of either byte order. */
export type Spirv = ArrayBuffer | ArrayBufferView;

export type OutputKind = 'wgsl' | 'reflection' | 'ast';
type DefaultKind = 'wgsl' | 'reflection';
type Emitting<Kind> = Options & { emit?: Kind | readonly Kind[] | undefined };

/** What the option `emit` asked for. */
export type Outputs<Kind extends OutputKind = DefaultKind> = Pick<
  {
    wgsl: string;
    reflection: Reflection;
    /** The text that `reflection` was parsed from. */
    reflectionJson: string;
    ast: string;
  },
  Kind | (Kind extends 'reflection' ? 'reflectionJson' : never)
>;

export interface Diagnostic {
  /** A translation has only warnings. A refusal has its errors first. */
  severity: 'error' | 'warning';
  code: 'invalid-input' | 'impossible' | 'needs-option' | 'over-limit' | 'out-of-memory' | 'internal-error'
    | 'unmatched-option' | 'frozen-constant';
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
export interface Translator {
  readonly version: string;
  readonly optionTable: readonly OptionInfo[];

  translate<Kind extends OutputKind = DefaultKind>(this: void, spirv: Spirv, options?: Emitting<Kind>): Result<Outputs<Kind>>;

  /** Translates the stages of one pipeline together, into one module. */
  link<Kind extends OutputKind = DefaultKind>(
    this: void, stages: readonly Spirv[], options?: Emitting<Kind> & { splitStages?: false },
  ): Result<Outputs<Kind>>;
  /** Translates the stages of one pipeline together, into one module each. */
  link<Kind extends OutputKind = DefaultKind>(
    this: void, stages: readonly Spirv[], options: Emitting<Kind> & { splitStages: true },
  ): Result<{ stages: Outputs<Kind>[] }>;
  link<Kind extends OutputKind = DefaultKind>(
    this: void, stages: readonly Spirv[], options: Emitting<Kind>,
  ): Result<Outputs<Kind> | { stages: Outputs<Kind>[] }>;
}

/** @param wasm The bytes or compiled module of `spirv2wgsl.wasm`. By default it is loaded from beside this module. */
export function createTranslator(wasm?: BufferSource | WebAssembly.Module): Promise<Translator>;
