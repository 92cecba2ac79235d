// The version is pinned: from 1.17.3 its install downloads a CUDA provider, and from 1.29 it sends telemetry to its maker.
import ort, { type InferenceSession } from 'onnxruntime-node';

export const Tensor: typeof ort.Tensor = ort.Tensor;

/**
 * An ONNX model, from its path or its bytes, that runs on the calling thread alone: every worker has a core of its own.
 * Never open one in a worker thread. The binding keeps its state in globals, so that ending one thread crashes the others.
 */
export function openSession(model: string | Uint8Array): Promise<InferenceSession> {
  // The declarations have one overload for each of the two, and none for either.
  return ort.InferenceSession.create(model as string, { intraOpNumThreads: 1, interOpNumThreads: 1 });
}
