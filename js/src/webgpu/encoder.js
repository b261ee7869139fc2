// Command and bundle encoders. Each owns the memory that its draws stream their values through.
import { Draws } from './draws.js';
import { ComputePass } from './pass.js';
import { Stream } from './stream.js';

/** @extends {Draws<GPURenderPassEncoder>} */
class RenderPass extends Draws {
  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  setViewport(x, y, width, height, minDepth = 0, maxDepth = 1) {
    this.native.setViewport(x, y, width, height, minDepth, maxDepth);
    this.stream('viewport', Float32Array.of(width, height));
  }

  /** @param {Iterable<GPURenderBundle>} bundles */
  executeBundles(bundles) {
    this.native.executeBundles([...bundles]);
    this.forget();
  }

  end() {
    this.native.end();
  }
}

/** @extends {Draws<GPURenderBundleEncoder>} */
class BundleEncoder extends Draws {
  #stream;

  /** @param {GPUDevice} device @param {Parameters<typeof import('./index.js').createBundleEncoder>[1]} descriptor */
  constructor(device, { viewport, ...descriptor }) {
    const stream = new Stream(device);
    super(device, stream, device.createRenderBundleEncoder(descriptor));
    this.#stream = stream;
    if (viewport) this.stream('viewport', Float32Array.from(viewport));
  }

  /** A bundle can be drawn again and again, so it keeps its memory. @param {GPURenderBundleDescriptor} [descriptor] */
  finish(descriptor = {}) {
    this.#stream.upload();
    return this.native.finish(descriptor);
  }
}

/** @type {typeof import('./index.js').createBundleEncoder} */
export const createBundleEncoder = (device, descriptor) => new BundleEncoder(device, descriptor);

/** @type {typeof import('./index.js').createEncoder} */
export function createEncoder(device, descriptor = {}) {
  const native = device.createCommandEncoder(descriptor), stream = new Stream(device);
  return {
    native,
    beginComputePass: (pass = {}) => new ComputePass(device, stream, native.beginComputePass(pass)),
    beginRenderPass(pass) {
      const colorAttachments = [...pass.colorAttachments];
      const wrapped = new RenderPass(device, stream, native.beginRenderPass({ ...pass, colorAttachments }));
      // A texture tells its size, and a view does not.
      const target = [...colorAttachments, pass.depthStencilAttachment].map((attachment) => attachment?.view).find((view) => view && 'width' in view);
      if (target && 'width' in target) wrapped.setViewport(0, 0, target.width, target.height);
      return wrapped;
    },
    submit() {
      stream.upload();
      device.queue.submit([native.finish()]);
      stream.release();
    },
  };
}
