import type { Tensor, Tensor4D } from '@tensorflow/tfjs-core';
import { tf } from '../../../ml/backend.js';
import type { Kernels, Stride } from '../../../ml/handwriting/kernels.js';
import { dispatch, dispatchEach, elementwise, type Shader, outputTensor } from './dispatch.js';

// A convolution and both its gradients are each one matrix product, M × K by K × N, whose operands are gathered as
// they are needed, 4 × 4 values at a time. So channel counts and row widths are multiples of four.

/** A workgroup fills this many rows of the product, and reads this far along K between barriers. */
const [ROWS, DEPTH] = [128, 16];
/** The filter gradient has few outputs and a long K, so K is split until there are about this many workgroups. */
const BUSY_GROUPS = 700;

const SIZES = 'm n k part inRows inColumns inputs outRows outColumns outputs taps strideY strideX padY padX'.split(' ');
const four = (line: (j: number) => string): string => [0, 1, 2, 3].map(line).join('\n');

/** Four output pixels by the four input channels that one tap sees there. */
const PATCH = `
  fn seen(pixel: u32, feature: u32) -> mat4x4f {
    let line = pixel / size.outColumns;
    let tap = feature / size.inputs;
    let y = (line % size.outRows) * size.strideY + tap / size.taps - size.padY;
    let x = (pixel % size.outColumns) * size.strideX + tap % size.taps - size.padX;
    var block = mat4x4f();
    // A place before the start wraps round to a large number, so one comparison tests both ends.
    if (y < size.inRows) {
      let start = ((line / size.outRows) * size.inRows + y) * size.inColumns;
      ${four(
        (j) => `if (x + ${j} * size.strideX < size.inColumns) {
          block[${j}] = a[((start + x + ${j} * size.strideX) * size.inputs + feature % size.inputs) >> 2]; }`,
      )}
    }
    return block;
  }`;
const PLAIN_B = `fn blockB(k: u32, n: u32) -> mat4x4f {
  return mat4x4f(${four((j) => `b[((k + ${j}) * size.n + n) >> 2],`)}); }`;

/** `blockA` and `blockB` give four values of M or N for each of four values of K. */
const OPERANDS = {
  forward: `${PATCH} ${PLAIN_B} fn blockA(m: u32, k: u32) -> mat4x4f { return transpose(seen(m, k)); }`,
  filter: `${PATCH} ${PLAIN_B} fn blockA(m: u32, k: u32) -> mat4x4f { return seen(k, m); }`,
  input: `
    fn blockA(m: u32, k: u32) -> mat4x4f {
      let line = m / size.inColumns;
      let tap = k / size.outputs;
      let y = line % size.inRows + size.padY - tap / size.taps;
      let x = m % size.inColumns + size.padX - tap % size.taps;
      let shift = size.strideX - 1; // Strides across are 1 or 2.
      var block = mat4x4f();
      if (y % size.strideY == 0 && y / size.strideY < size.outRows) {
        let start = ((line / size.inRows) * size.outRows + y / size.strideY) * size.outColumns;
        ${four(
          (j) => `if (((x + ${j}) & shift) == 0 && ((x + ${j}) >> shift) < size.outColumns) {
            block[${j}] = a[((start + ((x + ${j}) >> shift)) * size.outputs + k % size.outputs) >> 2]; }`,
        )}
      }
      return transpose(block);
    }
    fn blockB(k: u32, n: u32) -> mat4x4f {
      let at = ((k / size.outputs) * size.inputs + n) * size.outputs + k % size.outputs;
      return transpose(mat4x4f(${four((j) => `b[(at + ${j} * size.outputs) >> 2],`)}));
    }`,
};
type Product = keyof typeof OPERANDS;

/** Each thread keeps 8 × 8 sums in registers, and fetches the next tiles while it multiplies the present ones. */
function productShader(product: Product, columns: number): Shader {
  const threads = (ROWS * columns) / 64;
  const [pitchA, pitchB] = [ROWS / 4 + 1, columns / 4 + 1];
  // Neighbouring threads fetch along whichever axis is contiguous in memory.
  const placed = (index: string, length: number, alongK: boolean): string =>
    alongK ? `vec2u((${index}) / 4, (${index}) % 4)` : `vec2u((${index}) % ${length / 4}, (${index}) / ${length / 4})`;
  const fetches = Array.from({ length: ROWS / threads }, (_, i) => i);
  const fetch = (k: string): string => `
    ${fetches
      .map(
        (i) => `nextA${i} = mat4x4f();
          if (m + atA${i}.x * 4 < size.m && ${k} + atA${i}.y * 4 < end) {
            nextA${i} = blockA(m + atA${i}.x * 4, ${k} + atA${i}.y * 4); }`,
      )
      .join('\n')}
    nextB = mat4x4f();
    if (thread < ${columns} && n + atB.x * 4 < size.n && ${k} + atB.y * 4 < end) {
      nextB = blockB(${k} + atB.y * 4, n + atB.x * 4); }`;
  const quarters = (line: (half: number, side: number) => string): string => four((q) => line(q >> 1, q & 1));
  return {
    reads: { a: 'vec4f', b: 'vec4f' },
    writes: { result: 'vec4f' },
    sizes: SIZES,
    threads,
    declarations: `
      var<workgroup> tileA: array<vec4f, ${DEPTH * pitchA}>;
      var<workgroup> tileB: array<vec4f, ${DEPTH * pitchB}>;
      ${OPERANDS[product]}`,
    body: `
      let m = group.x * ${ROWS};
      let n = group.y * ${columns};
      let end = min(size.k, (group.z + 1) * size.part);
      let row = thread / ${columns / 8};
      let column = thread % ${columns / 8};
      ${fetches
        .map(
          (i) =>
            `let atA${i} = ${placed(`thread + ${i * threads}`, ROWS, product !== 'filter')}; var nextA${i}: mat4x4f;`,
        )
        .join('\n')}
      let atB = ${placed('thread', columns, product === 'input')};
      var nextB: mat4x4f;
      ${quarters((half, side) => four((j) => `var sum${half}${side}${j} = vec4f();`))}
      ${fetch('group.z * size.part')}
      for (var k = group.z * size.part; k < end; k += ${DEPTH}) {
        ${fetches.map((i) => four((j) => `tileA[(atA${i}.y * 4 + ${j}) * ${pitchA} + atA${i}.x] = nextA${i}[${j}];`)).join('\n')}
        if (thread < ${columns}) { ${four((j) => `tileB[(atB.y * 4 + ${j}) * ${pitchB} + atB.x] = nextB[${j}];`)} }
        workgroupBarrier();
        ${fetch(`k + ${DEPTH}`)}
        for (var quad = 0u; quad < ${DEPTH}; quad += 4) {
          ${four(
            (step) => `{
              let a0 = tileA[(quad + ${step}) * ${pitchA} + row];
              let a1 = tileA[(quad + ${step}) * ${pitchA} + row + ${ROWS / 8}];
              let b0 = tileB[(quad + ${step}) * ${pitchB} + column];
              let b1 = tileB[(quad + ${step}) * ${pitchB} + column + ${columns / 8}];
              ${quarters((half, side) => four((j) => `sum${half}${side}${j} = fma(vec4f(a${half}[${j}]), b${side}, sum${half}${side}${j});`))}
            }`,
          )}
        }
        workgroupBarrier();
      }
      ${quarters(
        (half, side) => `{
          let y = m + row * 4 + ${(half * ROWS) / 2};
          let x = n + column * 4 + ${(side * columns) / 2};
          if (y < size.m && x < size.n) {
            ${four((j) => `result[((group.z * size.m + y + ${j}) * size.n + x) >> 2] = sum${half}${side}${j};`)}
          }
        }`,
      )}`,
  };
}

const shaders = new Map<string, Shader>();

const ADD_PARTS = elementwise({
  reads: { parts: 'f32' },
  writes: { result: 'f32' },
  sizes: ['parts'],
  body: `
    var sum = 0.0;
    for (var part = 0u; part < size.parts; part++) { sum += parts[part * size.count + i]; }
    result[i] = sum;`,
});

function geometryOf(x: Tensor4D, filter: Tensor4D, stride: Stride) {
  const { outShape, padInfo } = tf.backend_util.computeConv2DInfo(x.shape, filter.shape, stride, 1, 'same');
  const sizes = [...x.shape.slice(1), ...outShape.slice(1), filter.shape[1], ...stride, padInfo.top, padInfo.left];
  return { outShape, sizes };
}

function multiply(product: Product, operands: Tensor[], k: number, shape: number[], geometry: number[]): Tensor {
  const result = outputTensor(shape);
  const [m, n] = [result.size / shape[3]!, shape[3]!];
  const columns = n > 32 ? 64 : 32;
  const key = `${product} ${columns}`;
  if (!shaders.has(key)) shaders.set(key, productShader(product, columns));
  const [down, across] = [Math.ceil(m / ROWS), Math.ceil(n / columns)];
  const wanted = product === 'filter' ? Math.ceil(BUSY_GROUPS / (down * across)) : 1;
  const part = Math.ceil(k / wanted / (4 * DEPTH)) * 4 * DEPTH;
  const count = Math.ceil(k / part);
  const parts = count > 1 ? outputTensor([count, result.size]) : result;
  dispatch(shaders.get(key)!, [...operands, parts], [m, n, k, part, ...geometry], [down, across, count]);
  if (count > 1) dispatchEach(ADD_PARTS, [parts, result], result.size, count);
  return result;
}

export const convolve: Kernels['convolve'] = (x, filter, stride) => {
  const { outShape, sizes } = geometryOf(x, filter, stride);
  return multiply('forward', [x, filter], filter.size / filter.shape[3], outShape, sizes) as Tensor4D;
};

export const convolveBack: Kernels['convolveBack'] = (x, filter, stride, dy) => {
  const { sizes } = geometryOf(x, filter, stride);
  return [
    multiply('input', [dy, filter], filter.size / filter.shape[2], x.shape, sizes),
    multiply('filter', [x, dy], dy.size / dy.shape[3], filter.shape, sizes),
  ];
};
