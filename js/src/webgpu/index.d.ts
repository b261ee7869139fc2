// The GPU types are the global ones of TypeScript's DOM library, or of @webgpu/types.
import type { Result, SourceMap } from '../index.js';
import type { Reflection, TexelFormat } from '../reflection.js';

/** What importing a shader gives, and what `translate`, `link` and each pipeline of `project` give. */
export interface Shader {
  wgsl: string;
  reflection: Reflection;
  sourceMap?: SourceMap | undefined;
}

type Refusal = Extract<Result, { ok: false }>;
type Nested<Item> = Item | Refusal | { stages: readonly Item[] } | readonly Nested<Item>[];

/** The stages of one pipeline: one module, or one for each stage. A refusal throws its diagnostics. */
export type Stages = Nested<Shader>;
/** As `Stages`, where the WGSL is not needed. */
export type Reflected = Nested<Reflection | { reflection: Reflection }>;
/** Any number of shaders and projects. With `constants`, the limits are those of these values. */
export type Needs =
  | Reflected
  | { pipelines: Readonly<Record<string, Reflected>> }
  | { shader: Reflected; constants: Constants }
  | readonly Needs[];

/** Specialization constants, by their `constant_id` or their name in the source. */
export type Constants = Readonly<Record<number | string, number | bigint | boolean>>;

export interface ShaderMessage {
  severity: 'error' | 'warning' | 'info';
  message: string;
  /** In the shader's source. */
  file?: string;
  line?: number;
  column?: number;
  /** In the WGSL, if it was WebGPU that complained. */
  wgslLine?: number;
  wgslColumn?: number;
}

/** A shader that was refused, by the translator or by WebGPU. */
export class ShaderError extends Error {
  constructor(diagnostics: readonly ShaderMessage[], options?: ErrorOptions);
  readonly diagnostics: readonly ShaderMessage[];
}

export interface DeviceOptions extends GPUDeviceDescriptor {
  /** By default `navigator.gpu`. */
  gpu?: GPU;
  /** By default one is requested, with `adapterOptions`. */
  adapter?: GPUAdapter;
  adapterOptions?: GPURequestAdapterOptions;
}

/** Requests a device with what the shaders need, and what `options` asks besides. */
export function requestDevice(shaders: Needs, options?: DeviceOptions): Promise<GPUDevice>;

export interface StageOptions {
  /** Its name in the source. Needed only if there are several of its stage. */
  entryPoint?: string;
  constants?: Constants;
}

export interface PipelineOptions {
  label?: string;
  /** For every stage. */
  constants?: Constants;
  /** By set, the bindings that take dynamic offsets, beyond those that a project states. */
  dynamic?: Readonly<Record<number, readonly number[]>>;
}

export interface ComputePipelineOptions extends PipelineOptions, StageOptions {}

export interface RenderPipelineOptions extends PipelineOptions {
  /** Without `buffers`: one buffer, with the shader's attributes side by side in the order of their locations. */
  vertex?: StageOptions & { buffers?: Iterable<GPUVertexBufferLayout | null | undefined> };
  /** `null` leaves the stage out. */
  fragment?: (StageOptions & { targets?: Iterable<GPUColorTargetState | null | undefined> }) | null;
  primitive?: GPUPrimitiveState;
  depthStencil?: GPUDepthStencilState;
  multisample?: GPUMultisampleState;
}

export interface ComputePipeline {
  readonly native: GPUComputePipeline;
  /** With this pipeline's constants. */
  readonly workgroupSize: readonly [number, number, number];
}

export interface RenderPipeline {
  readonly native: GPURenderPipeline;
}

export function createComputePipeline(device: GPUDevice, shader: Stages, options?: ComputePipelineOptions): Promise<ComputePipeline>;
export function createRenderPipeline(device: GPUDevice, stages: Stages, options?: RenderPipelineOptions): Promise<RenderPipeline>;

export type Texture = GPUTexture | GPUTextureView;
/** From a descriptor, each variant that the shader needs is made: with comparison, without, and without filtering. */
export type Sampler = GPUSampler | GPUSamplerDescriptor;
/** `null` is a descriptor that the shader never reaches. */
export type Descriptor = GPUBuffer | GPUBufferBinding | Texture | Sampler | { texture: Texture; sampler: Sampler } | ImageBuffer | null;
/** By Vulkan binding. */
export type Descriptors = Readonly<Record<number, Descriptor | readonly Descriptor[]>>;
/** In bytes, by Vulkan binding. */
export type DynamicOffsets = Readonly<Record<number, number | readonly number[]>>;

export interface DescriptorSet {
  readonly descriptors: Descriptors;
}

/** A set serves any pipeline. Its bind groups are made when they are first needed, and live as long as it does. */
export function createDescriptorSet(descriptors: Descriptors): DescriptorSet;

export type Bytes = ArrayBuffer | ArrayBufferView;

export interface Pass<Pipeline> {
  setPipeline(pipeline: Pipeline): void;
  setDescriptorSet(index: number, set: DescriptorSet | Descriptors, dynamicOffsets?: DynamicOffsets): void;
  /** Replaces some bytes, as `vkCmdPushConstants` does. */
  setPushConstants(bytes: Bytes, offset?: number): void;
  /** Every member that the current pipeline's stages declare. */
  setPushConstants(values: object): void;
  /** In the order of their indices; `null` for one that no address points into. */
  setHeaps(heaps: readonly (Heap | null)[]): void;
}

export interface ComputePass extends Pass<ComputePipeline> {
  /** For labels and debug groups. */
  readonly native: GPUComputePassEncoder;
  dispatchWorkgroups(x: number, y?: number, z?: number): void;
  dispatchWorkgroupsIndirect(buffer: GPUBuffer, offset: number): void;
  end(): void;
}

export interface DrawParameters {
  baseVertex?: number;
  baseInstance?: number;
  drawIndex?: number;
  viewIndex?: number;
}

export interface DrawCommands extends Pass<RenderPipeline> {
  setVertexBuffer(slot: number, buffer: GPUBuffer, offset?: number, size?: number): void;
  setIndexBuffer(buffer: GPUBuffer, format: GPUIndexFormat, offset?: number, size?: number): void;
  /** `gl_DrawID` and `gl_ViewIndex` of the draws that follow. Both start at 0. */
  setDrawParameters(parameters: Pick<DrawParameters, 'drawIndex' | 'viewIndex'>): void;
  draw(vertexCount: number, instanceCount?: number, firstVertex?: number, firstInstance?: number): void;
  drawIndexed(indexCount: number, instanceCount?: number, firstIndex?: number, baseVertex?: number, firstInstance?: number): void;
  /** @param parameters Required if the shader reads any: WebGPU cannot take them from the buffer. */
  drawIndirect(buffer: GPUBuffer, offset: number, parameters?: DrawParameters): void;
  drawIndexedIndirect(buffer: GPUBuffer, offset: number, parameters?: DrawParameters): void;
}

export interface RenderPass extends DrawCommands {
  /** For the scissor, blend constant, stencil reference, queries and debug groups. */
  readonly native: GPURenderPassEncoder;
  setViewport(x: number, y: number, width: number, height: number, minDepth?: number, maxDepth?: number): void;
  /** As in WebGPU, this unsets the pipeline and the vertex and index buffers. */
  executeBundles(bundles: Iterable<GPURenderBundle>): void;
  end(): void;
}

export interface BundleEncoder extends DrawCommands {
  readonly native: GPURenderBundleEncoder;
  finish(descriptor?: GPURenderBundleDescriptor): GPURenderBundle;
}

export interface Encoder {
  /** For copies and queries, and for passes of your own. Do not finish it yourself. */
  readonly native: GPUCommandEncoder;
  beginComputePass(descriptor?: GPUComputePassDescriptor): ComputePass;
  beginRenderPass(descriptor: GPURenderPassDescriptor): RenderPass;
  /** Uploads the push constants of all its passes, and submits them. */
  submit(): void;
}

export function createEncoder(device: GPUDevice, descriptor?: GPUCommandEncoderDescriptor): Encoder;
/** @param descriptor Points as quads also need `viewport`: the width and height that the bundle will be drawn at. */
export function createBundleEncoder(
  device: GPUDevice, descriptor: GPURenderBundleEncoderDescriptor & { viewport?: readonly [number, number] },
): BundleEncoder;

export interface VulkanSlot {
  set: number;
  binding: number;
}

/** Lays out a value for the buffer at a slot, or as the struct or block with this name. */
export function pack<Value = unknown>(shader: Reflected, target: VulkanSlot | string, value: Value): ArrayBuffer;
/** The reverse of `pack`. A matrix is an array of columns, and a 64-bit integer a bigint. */
export function unpack<Value = any>(shader: Reflected, target: VulkanSlot | string, bytes: Bytes): Value;
/** A buffer that holds the packed value, can be bound at the slot, and can be copied to and from. */
export function createBuffer<Value = unknown>(
  device: GPUDevice, shader: Reflected, slot: VulkanSlot, value: Value, options?: { usage?: GPUBufferUsageFlags; label?: string },
): GPUBuffer;
/** The format to create a storage image or image buffer with, which under a target may not be the shader's own. */
export function storageFormat(shader: Reflected, slot: VulkanSlot): TexelFormat;

/** The memory that device addresses point into. */
export interface Heap {
  readonly index: number;
  readonly buffer: GPUBuffer;
  /** Takes the next free bytes, fills them if given contents, and returns their address. `alignment` is 16 by default. */
  allocate(contents: number | Bytes, alignment?: number): bigint;
  /** Frees all that was allocated. */
  reset(): void;
  write(address: bigint, bytes: Bytes): void;
  addressOf(offset: number): bigint;
  offsetOf(address: bigint): number;
}

/** @param options `index` is 0 by default. With `buffer`, that is the heap. */
export function createHeap(
  device: GPUDevice, options: { index?: number } & ({ size: number; usage?: GPUBufferUsageFlags; label?: string } | { buffer: GPUBuffer }),
): Heap;

/** A storage image that lives in a buffer. */
export interface ImageBuffer {
  readonly buffer: GPUBuffer;
  readonly format: TexelFormat;
  readonly size: readonly [number, number, number];
  /** Where the texels are in `buffer`. */
  readonly layout: { offset: number; bytesPerRow: number; rowsPerImage: number };
  /** All texels, with no padding between rows. */
  write(texels: Bytes): void;
  copyFromTexture(encoder: Encoder | GPUCommandEncoder, texture: GPUTexture, mipLevel?: number): void;
  copyToTexture(encoder: Encoder | GPUCommandEncoder, texture: GPUTexture, mipLevel?: number): void;
}

/** @param options `size` is the width, the height, and the depth or number of layers. */
export function createImageBuffer(
  device: GPUDevice, options: { format: TexelFormat; size: readonly number[]; label?: string },
): ImageBuffer;
