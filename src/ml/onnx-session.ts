// The version is pinned: from 1.17.3 its install downloads a CUDA provider, and from 1.29 it sends telemetry.
import ort, { type InferenceSession } from 'onnxruntime-node';

export const Tensor: typeof ort.Tensor = ort.Tensor;

/**
 * Opens an ONNX model from its path or its bytes. It runs on the calling thread, since each worker has its own core.
 * Never call this in a worker thread: the binding's state is global, so ending one thread crashes the others.
 */
export function openSession(model: string | Uint8Array): Promise<InferenceSession> {
  // Log errors only: the runtime would warn of each weight in a handwriting model that its graph does not use.
  const options = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 3 } as const;
  // The declarations have an overload for a path and one for bytes, but none for their union.
  return ort.InferenceSession.create(model as string, options);
}
