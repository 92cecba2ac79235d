import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../../../ml/backend.js';

/** A WGSL compute shader. Its body sees `thread`, `group`, `groups`, its arrays, and its sizes as fields of `size`. */
export interface Shader {
  /** Arrays by name, with the type of an element. */
  reads: Record<string, string>;
  writes: Record<string, string>;
  /** Integers that change from call to call. They are uniforms, so that a new shape needs no new compilation. */
  sizes: string[];
  threads: number;
  declarations?: string;
  body: string;
}

/** The part of the back end's command recording that its types keep private. The package's version is pinned. */
interface Recording {
  commandEncoder: GPUCommandEncoder;
  computePassEncoder: GPUComputePassEncoder | null;
  dispatchCountInPass: number;
}

/** Often enough to keep the GPU fed while the rest of a step is being recorded. */
export const DISPATCHES_PER_SUBMIT = 60;

function sourceOf({ reads, writes, sizes, threads, declarations = '', body }: Shader): string {
  const arrays = Object.entries({ ...reads, ...writes });
  const bindings = arrays.map(
    ([name, type], i) =>
      `@group(0) @binding(${i + 1}) var<storage, ${name in reads ? 'read' : 'read_write'}> ${name}: array<${type}>;`,
  );
  return `
    struct Sizes { ${sizes.map((name) => `${name}: u32`).join(', ')} }
    @group(0) @binding(0) var<uniform> size: Sizes;
    ${bindings.join('\n')}
    ${declarations}
    @compute @workgroup_size(${threads})
    fn main(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u,
            @builtin(num_workgroups) groups: vec3u) {
      ${arrays.map(([name]) => `_ = &${name};`).join(' ')}
      ${body}
    }`;
}

const pipelines = new Map<Shader, { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout }>();
const uniforms = new Map<string, GPUBuffer>();

function uniformFor(device: GPUDevice, sizes: readonly number[]): GPUBuffer {
  const key = sizes.join();
  let buffer = uniforms.get(key);
  if (!buffer) {
    buffer = device.createBuffer({ size: 4 * sizes.length, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, Uint32Array.from(sizes));
    uniforms.set(key, buffer);
  }
  return buffer;
}

/** A tensor for a shader to fill. */
export const outputTensor = (shape: number[]): Tensor =>
  tf.engine().makeTensorFromTensorInfo((tf.backend() as WebGPUBackend).makeTensorInfo(shape, 'float32'));

/**
 * Records a shader among the back end's own commands. `tensors` are the arrays that it reads and then those that it
 * writes. The back end's `runWebGPUProgram` allows one output and none in place, and costs several times as much.
 */
export function dispatch(shader: Shader, tensors: Tensor[], sizes: number[], groups: [number, number?, number?]): void {
  const backend = tf.backend() as WebGPUBackend;
  const { device } = backend;
  if (!pipelines.has(shader)) {
    const module = device.createShaderModule({ code: sourceOf(shader) });
    const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module, entryPoint: 'main' } });
    pipelines.set(shader, { pipeline, layout: pipeline.getBindGroupLayout(0) });
  }
  const { pipeline, layout } = pipelines.get(shader)!;
  const buffers = tensors.map(({ dataId }) => {
    backend.uploadToGPU(dataId);
    const data = backend.tensorMap.get(dataId);
    // A copy kept from an earlier read would go stale when the shader writes in place.
    Object.assign(data, { values: null });
    return data.resource as GPUBuffer;
  });
  const entries = [uniformFor(device, sizes), ...buffers].map((buffer, binding) => ({ binding, resource: { buffer } }));

  const recording = backend as unknown as Recording;
  backend.ensureCommandEncoderReady();
  const pass = (recording.computePassEncoder ??= recording.commandEncoder.beginComputePass());
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
  pass.dispatchWorkgroups(groups[0], groups[1] ?? 1, groups[2] ?? 1);
  if (++recording.dispatchCountInPass >= DISPATCHES_PER_SUBMIT) {
    backend.endComputePassEncoder();
    backend.submitQueue();
  }
}

const THREADS = 256;

/** A shader whose `body` runs once for each `i` below `size.count`, the first of its sizes. */
export const elementwise = ({ body, sizes, ...rest }: Omit<Shader, 'threads'>): Shader => ({
  ...rest,
  sizes: ['count', ...sizes],
  threads: THREADS,
  body: `for (var i = group.x * ${THREADS} + thread; i < size.count; i += groups.x * ${THREADS}) { ${body} }`,
});

export const dispatchEach = (shader: Shader, tensors: Tensor[], count: number, ...sizes: number[]): void =>
  dispatch(shader, tensors, [count, ...sizes], [Math.min(8192, Math.ceil(count / THREADS))]);
