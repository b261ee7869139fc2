// Creates a pipeline from its reflection, and uses it with the one bind group that each layout name has.
import { failureOf } from '../differential/webgpu/device.mjs';
import { colorTargets, createPipeline } from '../pipelines/create.mjs';

export const DYNAMIC_OFFSET = 256;
const FORMATS = { depth: 'depth32float', uint: 'rgba8uint', sint: 'rgba8sint' };

/**
 * @param {GPUDevice} device @param {GPUBindGroupLayoutEntry[]} entries
 * @param {(entry: any) => GPUBindingResource} resourceOf
 */
export const createGroup = (device, entries, resourceOf) =>
  device.createBindGroup({
    layout: device.createBindGroupLayout({ entries }),
    entries: entries.map((entry) => ({ binding: entry.binding, resource: resourceOf(entry) })),
  });

/** Sets `groupOf(group)` for each of the reflection's groups, and an empty one in each gap. */
export function setGroups(device, pass, { bindGroups = [] }, groupOf) {
  for (let index = 0; index <= bindGroups.at(-1)?.group; index++) {
    const group = bindGroups.find(({ group }) => group === index);
    const offsets = group?.entries.filter(({ buffer }) => buffer?.hasDynamicOffset).map(() => DYNAMIC_OFFSET);
    pass.setBindGroup(index, group ? groupOf(group) : createGroup(device, []), offsets ?? []);
  }
}

// The least that the entry accepts.
function placeholder(device, { buffer, sampler, texture, storageTexture }) {
  if (sampler) return device.createSampler(sampler.type === 'comparison' ? { compare: 'less' } : {});
  if (buffer) {
    const size = Math.ceil(buffer.minBindingSize / 4) * 4 || 4;
    const usage = buffer.type === 'uniform' ? GPUBufferUsage.UNIFORM : GPUBufferUsage.STORAGE;
    return { buffer: device.createBuffer({ size: DYNAMIC_OFFSET + size, usage }), size };
  }
  const { viewDimension: dimension, multisampled, sampleType, format } = texture ?? storageTexture;
  const { TEXTURE_BINDING, STORAGE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
  return device
    .createTexture({
      size: [1, 1, dimension.startsWith('cube') ? 6 : 1],
      dimension: ['1d', '3d'].includes(dimension) ? dimension : '2d',
      format: format ?? FORMATS[sampleType] ?? 'rgba8unorm',
      sampleCount: multisampled ? 4 : 1,
      usage: (texture ? TEXTURE_BINDING : STORAGE_BINDING) | (multisampled ? RENDER_ATTACHMENT : 0),
    })
    .createView({ dimension });
}

function beginDraw(device, encoder, fragment) {
  const view = (format) =>
    device.createTexture({ size: [1, 1], format, usage: GPUTextureUsage.RENDER_ATTACHMENT }).createView();
  const pass = encoder.beginRenderPass({
    colorAttachments: colorTargets(fragment).map(
      (target) => target && { view: view(target.format), loadOp: 'clear', storeOp: 'store' },
    ),
    depthStencilAttachment: {
      view: view('depth32float'),
      depthClearValue: 1,
      depthLoadOp: 'clear',
      depthStoreOp: 'store',
    },
  });
  pass.setVertexBuffer(0, device.createBuffer({ size: 48, usage: GPUBufferUsage.VERTEX }));
  return pass;
}

/**
 * The pipeline's layout comes from its own reflection and each group from the first that named it, so it is WebGPU
 * that finds any difference.
 * @param {{device: GPUDevice, groups: Map<string, GPUBindGroup>}} context
 * @param {{code: string, reflection: any, submits: boolean}} job
 */
export async function create({ device, groups }, { code, reflection, submits }) {
  let made = 0;
  const failure = await failureOf(device, () => {
    const { entryPoints } = reflection;
    const pipeline = createPipeline(device, device.createShaderModule({ code }), reflection, entryPoints, {});
    const fragment = entryPoints.find(({ stage }) => stage === 'fragment');
    const encoder = device.createCommandEncoder();
    const pass = fragment ? beginDraw(device, encoder, fragment) : encoder.beginComputePass();
    pass.setPipeline(pipeline);
    setGroups(device, pass, reflection, ({ layout, entries }) => {
      if (!layout) throw new Error('a bind group has no layout name');
      if (!groups.has(layout)) {
        groups.set(
          layout,
          createGroup(device, entries, (entry) => placeholder(device, entry)),
        );
        made++;
      }
      return groups.get(layout);
    });
    if (fragment) pass.draw(3);
    else pass.dispatchWorkgroups(1);
    pass.end();
    const commands = encoder.finish();
    if (submits) device.queue.submit([commands]);
  });
  return { ...failure, made };
}
