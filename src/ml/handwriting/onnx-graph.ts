import { PbfWriter } from 'pbf';

/** A protocol buffer's fields, by their numbers in onnx.proto. A list is a repeated field. */
type Message = { [field: number]: Value | Value[] };
type Value = number | string | Uint8Array | Message;

function write(message: Message, writer: PbfWriter): void {
  for (const [key, values] of Object.entries(message)) {
    for (const value of [values].flat()) {
      if (typeof value === 'number') writer.writeVarintField(Number(key), value);
      else if (typeof value === 'string') writer.writeStringField(Number(key), value);
      else if (value instanceof Uint8Array) writer.writeBytesField(Number(key), value);
      else writer.writeMessage(Number(key), write, value);
    }
  }
}

const MODEL = { version: 1, graph: 7, operatorSet: 8 };
const OPERATOR_SET = { version: 2 };
const GRAPH = { node: 1, name: 2, constant: 5, input: 11, output: 12 };
const NODE = { input: 1, output: 2, operator: 4, attribute: 5 };
const ATTRIBUTE = { name: 1, text: 4, integers: 8, type: 20 };
const TENSOR = { shape: 1, type: 2, name: 8, bytes: 9 };
const [FLOAT, TEXT, INTEGERS] = [1, 3, 7];
const [FORMAT_VERSION, OPERATORS_VERSION] = [8, 17];

/** A ValueInfoProto: a name, and the type of a tensor of floats in any shape. */
const floats = (name: string): Message => ({ 1: name, 2: { 1: { 1: FLOAT } } });

/** Builds an ONNX model with one input and one output. Each method returns the name of the value that it makes. */
export class OnnxGraph {
  readonly input = 'input';
  private readonly nodes: Message[] = [];
  private readonly constants: Message[] = [];

  constant(shape: number[], { buffer, byteOffset, byteLength }: Float32Array): string {
    const [name, bytes] = [`constant.${this.constants.length}`, new Uint8Array(buffer, byteOffset, byteLength)];
    this.constants.push({ [TENSOR.shape]: shape, [TENSOR.type]: FLOAT, [TENSOR.name]: name, [TENSOR.bytes]: bytes });
    return name;
  }

  node(operator: string, inputs: string[], attributes: Record<string, string | number[]> = {}): string {
    const output = `${operator}.${this.nodes.length}`;
    this.nodes.push({
      [NODE.input]: inputs,
      [NODE.output]: output,
      [NODE.operator]: operator,
      [NODE.attribute]: Object.entries(attributes).map(([name, value]) => {
        const [field, type] = typeof value === 'string' ? [ATTRIBUTE.text, TEXT] : [ATTRIBUTE.integers, INTEGERS];
        return { [ATTRIBUTE.name]: name, [field]: value, [ATTRIBUTE.type]: type };
      }),
    });
    return output;
  }

  model(output: string): Uint8Array {
    const graph = {
      [GRAPH.node]: this.nodes,
      [GRAPH.name]: 'graph',
      [GRAPH.constant]: this.constants,
      [GRAPH.input]: floats(this.input),
      [GRAPH.output]: floats(output),
    };
    const operatorSet = { [OPERATOR_SET.version]: OPERATORS_VERSION };
    const writer = new PbfWriter();
    write({ [MODEL.version]: FORMAT_VERSION, [MODEL.graph]: graph, [MODEL.operatorSet]: operatorSet }, writer);
    return writer.finish();
  }
}
