// Creates the pipelines of one translation from its reflection alone, on any WebGPU implementation.
import { bindGroupsOf, interpolationOf } from '../differential/lib/reflected.mjs';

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
function colorTargets({ outputs }) {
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

// First with only the constants that have no default, then with all of them set to their reflected defaults.
function createPipeline(device, module, reflection, entryPoints, setsDefaults) {
  const state = ({ name, overrides: ids = [] }) => ({
    module,
    entryPoint: name,
    constants: Object.fromEntries(
      (reflection.overrides ?? [])
        .filter((override) => ids.includes(override.id) && (setsDefaults || override.default === null))
        .map((override) => [override.id, Number(override.default ?? 1)]),
    ),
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

  // A device with nothing but what the reflection asks for, or the name of what the adapter lacks.
  async #open({ requiredFeatures = [], requiredLimits = {} }) {
    const adapter = await this.gpu.requestAdapter();
    const lacking =
      requiredFeatures.find((feature) => !adapter.features.has(feature)) ??
      Object.keys(requiredLimits).find((name) => !(requiredLimits[name] <= adapter.limits[name]));
    return lacking ? { lacking } : { device: await adapter.requestDevice({ requiredFeatures, requiredLimits }) };
  }

  // Resolves to {}, { lacking } or { error }. A linked module is one pipeline; in any other, each entry point is.
  async create({ code, reflection, isLinked }) {
    const key = JSON.stringify([reflection.requiredFeatures, reflection.requiredLimits]);
    if (!this.#devices.has(key)) this.#devices.set(key, await this.#open(reflection));
    const { device, lacking } = this.#devices.get(key);
    if (lacking) return { lacking };
    if (!reflection.entryPoints?.length) return { error: 'the reflection has no entry point' };
    device.pushErrorScope('internal');
    device.pushErrorScope('validation');
    let thrown;
    try {
      const module = device.createShaderModule({ code });
      for (const entryPoints of isLinked
        ? [reflection.entryPoints]
        : reflection.entryPoints.map((entryPoint) => [entryPoint])) {
        createPipeline(device, module, reflection, entryPoints, false);
        if (reflection.overrides?.length) createPipeline(device, module, reflection, entryPoints, true);
      }
    } catch (error) {
      thrown = error; // WebGPU throws for a value that is not of its enumeration
    }
    const errors = [await device.popErrorScope(), await device.popErrorScope(), thrown];
    return { error: errors.find(Boolean)?.message };
  }
}
