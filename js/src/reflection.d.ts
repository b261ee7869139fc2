// The reflection, as reflection.schema.json describes it. The parts that go to WebGPU fit its own types.

export interface Reflection {
  version: 1;
  entryPoints: EntryPoint[];
  /** In ascending order. A group that nothing uses is left out. */
  bindGroups: BindGroup[];
  /** How to draw, under the option `points: 'quads'`. */
  points?: { topology: 'triangle-strip'; vertexCount: 4; stepMode: 'instance' };
  immediateSize: number;
  /** `default` is null if the host must set it. */
  overrides: Override[];
  /** By name, each override that is computed from others. */
  derivedOverrides?: Record<string, Formula>;
  frozenConstants: (Constant & { value: number | boolean | null })[];
  structs: Struct[];
  requiredFeatures: Feature[];
  requiredLimits: Record<string, number>;
  requiredLanguageFeatures: string[];
  renames: Rename[];
  approximations: string[];
}

/** A number, an override's name, or an operation and its operands. */
export type Formula = number | string | [string, ...Formula[]];

export interface Slot {
  group: number;
  binding: number;
}

export interface EntryPoint {
  name: string;
  sourceName: string;
  stage: 'vertex' | 'fragment' | 'compute';
  workgroupSize?: [number, number, number];
  workgroupSizeOverrides?: [string | null, string | null, string | null];
  workgroupStorageSize?: number;
  /** If the option `subgroupSize` pinned it. */
  subgroupSize?: number;
  /** By name, each limit that depends on overrides. */
  limitFormulas?: Record<string, Formula>;
  inputs: Varying[];
  outputs: Varying[];
  overrides: number[];
  bindings: Slot[];
  samplerTexturePairs: { sampler: Slot; texture: Slot }[];
  textureQueries: (Slot & { query: 'levels' | 'samples' })[];
  /** Replaces the module's, where its entry points need different things in one slot. */
  bindGroups?: BindGroup[];
}

export interface Varying {
  name: string;
  type: string;
  builtin?: string;
  location?: number;
  blendSource?: number;
  interpolation?: 'perspective' | 'linear' | 'flat';
  sampling?: 'center' | 'centroid' | 'sample' | 'first' | 'either';
}

export interface BindGroup {
  group: number;
  /** In a project: a bind group made for this name serves every pipeline that lists it. */
  layout?: string;
  /** In a project: the pipeline's descriptor sets that the group holds. */
  sets?: number[];
  entries: BindGroupEntry[];
}

/** Goes unchanged to `createBindGroupLayout`. */
export interface BindGroupEntry {
  binding: number;
  visibility: number;
  buffer?: { type: 'uniform' | 'storage' | 'read-only-storage'; minBindingSize: number; hasDynamicOffset?: true };
  sampler?: { type: 'filtering' | 'non-filtering' | 'comparison' };
  texture?: {
    sampleType: 'float' | 'unfilterable-float' | 'depth' | 'sint' | 'uint';
    viewDimension: ViewDimension;
    multisampled: boolean;
  };
  storageTexture?: { access: 'read-only' | 'write-only' | 'read-write'; format: TexelFormat; viewDimension: ViewDimension };
  name: string;
  /** Where Vulkan had it. */
  source: { role: Role; set?: number; binding?: number; element?: number; format?: TexelFormat };
  contents?: Layout;
  /** Other blocks on the same bytes, such as another stage's part of the push constants. */
  aliases?: { name: string; contents: Layout }[];
  texelFormat?: TexelFormat;
  channelKind?: 'float' | 'sint' | 'uint';
  requiredFeature?: Feature;
}

export type Role =
  | 'buffer' | 'texture' | 'storage-texture' | 'sampler' | 'input-attachment' | 'comparison-sampler'
  | 'non-filtering-sampler' | 'float-view' | 'texel-buffer' | 'push-constants' | 'draw-parameters'
  | 'image-buffer' | 'viewport' | 'address-heap';

export type ViewDimension = '1d' | '2d' | '2d-array' | '3d' | 'cube' | 'cube-array';

type Channels = 'r' | 'rg' | 'rgba';
export type TexelFormat =
  | `${Channels}${8 | 16}${'unorm' | 'snorm'}`
  | `${Channels}${8 | 16 | 32}${'sint' | 'uint'}`
  | `${Channels}${16 | 32}float`
  | 'rg11b10ufloat' | 'rgb10a2unorm' | 'rgb10a2uint' | 'bgra8unorm';

export type Feature =
  | 'shader-f16' | 'subgroups' | 'clip-distances' | 'dual-source-blending' | 'primitive-index'
  | 'texture-formats-tier1' | 'texture-formats-tier2' | 'bgra8unorm-storage' | 'subgroup-size-control';

/** The bytes of a value as the SPIR-V declared them. */
export interface Layout {
  type: string;
  size: number;
  /** A name in `structs`. */
  struct?: string;
  scalar?: `f${16 | 32 | 64}` | `${'i' | 'u'}${8 | 16 | 32 | 64}`;
  rows?: number;
  columns?: number;
  matrixStride?: number;
  matrixOrder?: 'column-major' | 'row-major';
  /** 0 if runtime-sized. */
  arrayLength?: number;
  arrayStride?: number;
  element?: Layout;
}

export interface Struct {
  name: string;
  size: number;
  members: (Layout & { name: string; offset: number })[];
}

export interface Constant {
  id: number;
  name: string;
  type: string;
}

export interface Override extends Constant {
  /** null if the host must set it. */
  default: number | boolean | null;
  /** The SpecId, where it is not the id. */
  sourceId?: number;
  /** Which half of a 64-bit constant this is. */
  word?: 'low' | 'high';
  defaultStandsFor?: 'Infinity' | '-Infinity' | 'NaN';
}

export interface Rename {
  kind: 'entry-point' | 'function' | 'struct' | 'member' | 'variable' | 'varying' | 'override';
  from: string;
  to: string;
}
