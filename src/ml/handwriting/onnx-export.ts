import { create, fromBinary, type MessageInitShape, toBinary } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType,
  type AttributeProtoSchema,
  ModelProtoSchema,
  type NodeProtoSchema,
  TensorProto_DataType,
} from 'onnx-buf';
import { FactloomError } from '../../domain/errors.js';
import { VARIANCE_EPSILON } from './kernel-constants.js';
import type { NetworkName } from './model-files.js';
import { STRIDES } from './trunk.js';
import type { WeightValues } from './weights.js';

// A file keeps every weight under its training name, so that `--from` can continue from it. The graph covers the whole
// finder, but only the trunk of the word network, whose other layers run in TensorFlow.js.

const { FLOAT, INT8 } = TensorProto_DataType;
const { INT, INTS, STRING, FLOAT: REAL } = AttributeProto_AttributeType;

/** Raise it when the meaning of a file's weights changes. */
const MODEL_VERSION = 1n;
/** Smaller weights (biases, normalisation) stay floats: they would save little as bytes, and lose most. */
const MIN_QUANTISED_SIZE = 4096;
/** The scales of a quantised weight are stored under its name with this ending. */
const SCALES = ':scales';

/** A signed byte for each value, and a scale for each output, which is the last axis. */
function quantise(values: Float32Array, outputs: number): { steps: Int8Array; scales: Float32Array } {
  const scales = new Float32Array(outputs).fill(1e-12);
  values.forEach((value, i) => (scales[i % outputs] = Math.max(scales[i % outputs]!, Math.abs(value) / 127)));
  const steps = new Int8Array(values.length);
  values.forEach((value, i) => (steps[i] = Math.round(value / scales[i % outputs]!)));
  return { steps, scales };
}

export function dequantise(steps: Int8Array, scales: Float32Array): Float32Array {
  const values = new Float32Array(steps);
  for (let i = 0; i < values.length; i++) values[i]! *= scales[i % scales.length]!;
  return values;
}

function tensor(name: string, shape: number[], values: Float32Array | Int8Array) {
  const rawData = new Uint8Array(values.buffer as ArrayBuffer, values.byteOffset, values.byteLength);
  return { name, dims: shape.map(BigInt), dataType: values instanceof Int8Array ? INT8 : FLOAT, rawData };
}

type Attribute = MessageInitShape<typeof AttributeProtoSchema>;
const integers = (name: string, list: number[]): Attribute => ({ name, type: INTS, ints: list.map(BigInt) });
const TO_FLOAT = { name: 'to', type: INT, i: BigInt(FLOAT) };
const SAME_PADDING = { name: 'auto_pad', type: STRING, s: Buffer.from('SAME_UPPER') };
const EPSILON = { name: 'epsilon', type: REAL, f: VARIANCE_EPSILON };

/** The steps of `Trunk.apply` and `FinderNetwork.apply`. ONNX Runtime precomputes the nodes that take only weights. */
function nodesOf(network: NetworkName, weights: WeightValues) {
  const nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  const node = (opType: string, input: string[], ...attribute: Attribute[]): string => {
    const output = `${opType}.${nodes.length}`;
    nodes.push({ opType, input, attribute, output: [output] });
    return output;
  };
  const transpose = (x: string, order: number[]): string => node('Transpose', [x], integers('perm', order));
  const weight = (name: string): string =>
    weights.get(name)!.values.length < MIN_QUANTISED_SIZE
      ? name
      : node('Mul', [node('Cast', [name], TO_FLOAT), name + SCALES]);
  const rows = (name: string): string[] =>
    [0n, 1n].map((i) => node('Gather', [weight(name), node('Constant', [], { name: 'value_int', type: INT, i })]));
  const convolve = (layer: string, x: string, stride = [1, 1]): string => {
    const filter = transpose(weight(`${layer}/filter`), [3, 2, 0, 1]);
    const y = node('Conv', [x, filter], integers('strides', stride), SAME_PADDING);
    return node('BatchNormalization', [y, ...rows(`${layer}/affine`), ...rows(`${layer}/running`)], EPSILON);
  };

  const trunk = network === 'finder' ? 'finder/trunk' : 'reader/trunk';
  // TensorFlow.js has the channels last, and ONNX has them before the rows.
  let x = node('Relu', [convolve(`${trunk}/stem`, transpose('strips', [0, 3, 1, 2]))]);
  STRIDES.forEach((stride, stage) => {
    for (let i = 0; weights.has(`${trunk}/${stage}.${i}/first/filter`); i++) {
      const block = `${trunk}/${stage}.${i}`;
      const first = node('Relu', [convolve(`${block}/first`, x, i ? undefined : stride)]);
      const residual = i ? x : convolve(`${block}/shortcut`, x, stride);
      x = node('Relu', [node('Add', [convolve(`${block}/second`, first), residual])]);
    }
  });
  x = transpose(x, [0, 2, 3, 1]);
  if (network === 'finder') {
    node('Sigmoid', [node('Add', [node('MatMul', [x, weight('finder/head/matrix')]), weight('finder/head/bias')])]);
  }
  nodes.at(-1)!.output = ['frames'];
  return nodes;
}

/** One network as an ONNX model, from `strips` to `frames`. `weights` may hold those of the other network too. */
export function toOnnx(network: NetworkName, weights: WeightValues): Uint8Array {
  const initializer = [...weights].flatMap(([name, { shape, values }]) => {
    if (name.startsWith('finder') !== (network === 'finder')) return [];
    if (values.length < MIN_QUANTISED_SIZE) return tensor(name, shape, values);
    const { steps, scales } = quantise(values, shape.at(-1)!);
    return [tensor(name, shape, steps), tensor(name + SCALES, [scales.length], scales)];
  });
  const type = { value: { case: 'tensorType', value: { elemType: FLOAT } } } as const;
  const [input, output] = [[{ name: 'strips', type }], [{ name: 'frames', type }]];
  const graph = { name: network, node: nodesOf(network, weights), initializer, input, output };
  const model = { irVersion: 8n, opsetImport: [{ version: 17n }], modelVersion: MODEL_VERSION, graph };
  return toBinary(ModelProtoSchema, create(ModelProtoSchema, model));
}

/** The weights that `toOnnx` stored. */
export function weightsIn(onnx: Uint8Array): WeightValues {
  const { graph, modelVersion } = fromBinary(ModelProtoSchema, onnx);
  if (modelVersion > MODEL_VERSION) {
    const message = `The handwriting model has format ${modelVersion}, and this Factloom reads ${MODEL_VERSION}. Upgrade Factloom.`;
    throw new FactloomError('NEWER_FORMAT', message);
  }
  // The bytes are copied, because a Float32Array must be aligned.
  const data = new Map(graph!.initializer.map(({ name, rawData }) => [name, new Uint8Array(rawData).buffer]));
  const weights: WeightValues = new Map();
  for (const { name, dims } of graph!.initializer.filter(({ name }) => !name.endsWith(SCALES))) {
    const [own, scales] = [data.get(name)!, data.get(name + SCALES)];
    const values = scales ? dequantise(new Int8Array(own), new Float32Array(scales)) : new Float32Array(own);
    weights.set(name, { shape: dims.map(Number), values });
  }
  return weights;
}
