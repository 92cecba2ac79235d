import { TestEnvironment } from 'jest-environment-node';

/** Native modules make their arrays outside jest's sandbox, and ONNX Runtime checks them with `instanceof`. */
export default class extends TestEnvironment {
  constructor(...settings) {
    super(...settings);
    this.global.Float32Array = Float32Array;
  }
}
