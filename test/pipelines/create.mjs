// Creates the pipelines of one translation from its reflection alone, on any WebGPU implementation.
import { bindGroupsOf, interpolationOf } from '../differential/lib/reflected.mjs';
import { adapterOf, failureOf, lackOf, openTargetDevice } from '../differential/webgpu/device.mjs';

const located = (values = []) => values.filter(({ location }) => location !== undefined);
const scalarOf = ({ type }) =>
  ({ i: 'sint', u: 'uint' })[/([fiu])(?:16|32)>?$|vec\d([fhiu])$/.exec(type).slice(1).join('')] ?? 'float';

// The stage that the module lacks: it writes or reads exactly the reflected varyings.
function otherStage(device, stage, varyings) {
  const members = located(varyings).map(
    (varying) => `@location(${varying.location}) ${interpolationOf(varying)} v${varying.location}: ${varying.type},`,
  );
  const code = `${members.some((member) => /f16|vec\dh/.test(member)) ? 'enable f16;' : ''}
    struct Varyings { @builtin(position) position: vec4f, ${members.join(' ')} }
    ${stage === 'vertex' ? '@vertex fn main() -> Varyings { return Varyings(); }' : '@fragment fn main(varyings: Varyings) {}'}`;
  return { module: device.createShaderModule({ code }), entryPoint: 'main', targets: [] };
}

function vertexBuffers({ inputs }) {
  const attributes = located(inputs).map((input) => ({
    shaderLocation: input.location,
    format: `${scalarOf(input)}32x4`,
    offset: 0,
  }));
  return attributes.length ? [{ arrayStride: 16, attributes }] : [];
}

// One-byte formats, so that eight targets fit the default limit on bytes a sample.
export function colorTargets({ outputs }) {
  const targets = [];
  for (const output of located(outputs)) {
    const blend = output.blendSource === undefined ? {} : { blend: { color: { dstFactor: 'src1' }, alpha: {} } };
    targets[output.location] = { format: `r8${scalarOf(output).replace('float', 'unorm')}`, ...blend };
  }
  return Array.from(targets, (target) => target ?? null);
}

function createLayout(device, reflection, entryPoint) {
  const groups = bindGroupsOf(reflection, entryPoint);
  const bindGroupLayouts = Array.from({ length: 1 + (groups.at(-1)?.group ?? -1) }, (_, index) =>
    device.createBindGroupLayout({ entries: groups.find(({ group }) => group === index)?.entries ?? [] }),
  );
  return device.createPipelineLayout({ bindGroupLayouts, immediateSize: reflection.immediateSize });
}

// `setting` maps ids to values. An entry point is given only the overrides that it reads.
export function createPipeline(device, module, reflection, entryPoints, setting) {
  const state = ({ name, overrides: ids = [] }) => ({
    module,
    entryPoint: name,
    constants: Object.fromEntries(ids.filter((id) => id in setting).map((id) => [id, setting[id]])),
  });
  const layout = createLayout(device, reflection, entryPoints[0]);
  const { compute, vertex, fragment } = Object.fromEntries(
    entryPoints.map((entryPoint) => [entryPoint.stage, entryPoint]),
  );
  if (compute) return device.createComputePipeline({ layout, compute: state(compute) });
  return device.createRenderPipeline({
    layout,
    vertex: vertex
      ? { ...state(vertex), buffers: vertexBuffers(vertex) }
      : otherStage(device, 'vertex', fragment.inputs),
    fragment: fragment
      ? { ...state(fragment), targets: colorTargets(fragment) }
      : otherStage(device, 'fragment', vertex.outputs),
    depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less' },
  });
}

export class PipelineMaker {
  #devices = new Map();

  constructor(gpu) {
    this.gpu = gpu;
  }

  // A device with nothing but what the target has or the reflection asks for, or the name of what the adapter lacks.
  async #open(reflection, target) {
    if (target) return openTargetDevice(this.gpu, target, reflection);
    const { requiredFeatures = [], requiredLimits = {} } = reflection;
    const adapter = await adapterOf(this.gpu);
    const lacking = lackOf(this.gpu, adapter, reflection);
    return lacking ? { lacking } : { device: await adapter.requestDevice({ requiredFeatures, requiredLimits }) };
  }

  /**
   * A linked module is one pipeline; in any other, each entry point is. Each is created with each setting.
   * @param {{code: string, reflection: object, target?: object, isLinked: boolean, settings: Record<number, number>[]}} job
   * @returns {Promise<import('../differential/lib/implementations.mjs').Answer>} After a loss, the maker is spent.
   */
  async create({ code, reflection, target, isLinked, settings }) {
    const { requiredFeatures, requiredLanguageFeatures, requiredLimits, entryPoints } = reflection;
    const key = JSON.stringify([target, requiredFeatures, requiredLanguageFeatures, requiredLimits]);
    if (!this.#devices.has(key)) this.#devices.set(key, await this.#open(reflection, target));
    const { device, ...refusal } = this.#devices.get(key);
    if (!device) return refusal;
    if (!entryPoints?.length) return { rejection: 'the reflection has no entry point' };
    let module;
    for (const setting of settings) {
      const failure = await failureOf(device, () => {
        module ??= device.createShaderModule({ code });
        for (const stages of isLinked ? [entryPoints] : entryPoints.map((entryPoint) => [entryPoint]))
          createPipeline(device, module, reflection, stages, setting);
      });
      const values = Object.entries(setting).map(([id, value]) => `${id}=${value}`);
      if (failure)
        return { ...failure, rejection: `${values.length ? `with ${values.join(' ')}: ` : ''}${failure.rejection}` };
    }
    return {};
  }
}
