// Version 1.17.0 was published without its declarations. It exports what its dependency does.
declare module 'onnxruntime-node' {
  export * from 'onnxruntime-common';
}
