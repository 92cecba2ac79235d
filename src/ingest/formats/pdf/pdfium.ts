// Loads PDFium. Only this folder calls it, and each workaround for it is explained where it is made:
// - damage that it does not report: raw-streams.ts, damaged-pictures.ts and `isCutShort` in open-pdf.ts;
// - annotations that it misplaces, or shows from a hidden layer: annotations.ts and annotation-layers.ts;
// - characters that it drops as duplicates: visible-text.ts;
// - memory that it never frees while a document is open: pdf-document.ts.
import type { Methods } from '@embedpdf/pdfium';
import { readSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

/** An address in PDFium's memory; 0 is null. */
export type Pointer = number;

/** PDFium's C functions. The package's own wrappers cost several times the call, and a page makes 20,000. */
type Functions = Record<keyof Methods | 'malloc' | 'free', (...values: number[]) => number>;

interface Runtime {
  wasmExports: Functions;
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
  addFunction(callback: (...values: number[]) => number, signature: string): Pointer;
}

export interface ByteRange {
  position: number;
  size: number;
}

/** Reads a range of a file. The result is shorter where the file ends. */
export type ReadBytes = (position: number, length: number) => Buffer;

export const SCRATCH_BYTES = 256;
/** Bitmap formats, as fpdfview.h numbers them. */
export const [GRAY_BITMAP, COLOUR_BITMAP] = [1, 3];

/** PDFium in WebAssembly, with methods to pass values in and out of its memory. */
export class Pdfium {
  readonly c: Functions;
  /** Memory for a call's results, valid until the next call. `integer`, `float` and `double` read it by index. */
  readonly scratch: Pointer;
  /** An `m_GetBlock` callback that reads from a file descriptor, so that a file need not be copied into memory. */
  readonly readBlock: Pointer;
  private readonly runtime: Runtime;
  private blocks: ByteRange[] | undefined;

  constructor(runtime: Runtime) {
    // V8 stores an object with this many properties as a slow hash table, unless it is a prototype.
    this.c = Object.create({ ...runtime.wasmExports }) as Functions;
    this.runtime = Object.create(runtime) as Runtime;
    this.c.PDFiumExt_Init();
    this.scratch = this.c.malloc(SCRATCH_BYTES);
    this.readBlock = runtime.addFunction((descriptor, position, into, size) => {
      this.blocks?.push({ position, size });
      return Number(readSync(descriptor, this.bytes, into, size, position) === size);
    }, 'iiiii');
  }

  /** The whole memory. The view becomes invalid when the memory grows, so never keep it across a call. */
  get bytes(): Uint8Array {
    return this.runtime.HEAPU8;
  }

  get integers(): Uint32Array {
    return this.runtime.HEAPU32;
  }

  integer(index: number): number {
    return this.runtime.HEAPU32[this.scratch / 4 + index]!;
  }

  float(index: number): number {
    return this.runtime.HEAPF32[this.scratch / 4 + index]!;
  }

  double(index: number): number {
    return this.runtime.HEAPF64[this.scratch / 8 + index]!;
  }

  /** Runs a function of PDFium's two-call kind: first to learn the size of the result, then to fill a buffer. */
  readBytes(call: (into: Pointer, size: number) => number): Buffer {
    const size = call(0, 0);
    const into = this.c.malloc(size);
    call(into, size);
    const bytes = Buffer.from(this.bytes.subarray(into, into + size));
    this.c.free(into);
    return bytes;
  }

  /** The same for a zero-terminated string in UTF-16. */
  readText(call: (into: Pointer, size: number) => number): string {
    return this.readBytes(call).subarray(0, -2).toString('utf16le');
  }

  /** A document as PDFium would save it. */
  saved(document: Pointer): Buffer {
    const { c } = this;
    const writer = c.PDFiumExt_OpenFileWriter();
    c.PDFiumExt_SaveAsCopy(document, writer);
    const bytes = this.readBytes((into, size) =>
      into ? c.PDFiumExt_GetFileWriterData(writer, into, size) : c.PDFiumExt_GetFileWriterSize(writer),
    );
    c.PDFiumExt_CloseFileWriter(writer);
    return bytes;
  }

  /** Runs `call` and returns the ranges of the file that PDFium read meanwhile. */
  blocksReadBy(call: () => unknown): ByteRange[] {
    const blocks = (this.blocks = []);
    call();
    this.blocks = undefined;
    return blocks;
  }

  /** Reads six floats, such as an `FS_MATRIX`, from the scratch memory. */
  matrix(): [number, number, number, number, number, number] {
    return [this.float(0), this.float(1), this.float(2), this.float(3), this.float(4), this.float(5)];
  }

  /** Writes floats to the scratch memory, as an argument for the next call. */
  putFloats(values: readonly number[]): Pointer {
    this.runtime.HEAPF32.set(values, this.scratch / 4);
    return this.scratch;
  }

  /** Runs `call` with a temporary zero-terminated copy of `text` in PDFium's memory. */
  withString<T>(text: string, encoding: 'utf8' | 'utf16le', call: (string: Pointer) => T): T {
    const encoded = Buffer.from(`${text}\0`, encoding);
    const string = this.c.malloc(encoded.length);
    this.bytes.set(encoded, string);
    try {
      return call(string);
    } finally {
      this.c.free(string);
    }
  }
}

async function instantiate(): Promise<Pdfium> {
  const require = createRequire(import.meta.url);
  const { init } = require('@embedpdf/pdfium') as { init(options: object): Promise<{ pdfium: Runtime }> };
  const wasmBinary = await readFile(require.resolve('@embedpdf/pdfium/pdfium.wasm'));
  const silent = (): void => undefined;
  return new Pdfium((await init({ wasmBinary, print: silent, printErr: silent })).pdfium);
}

let instance: Promise<Pdfium> | undefined;

/** This thread's PDFium. */
export const loadPdfium = (): Promise<Pdfium> => (instance ??= instantiate());
