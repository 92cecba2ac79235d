import type { RawPage } from '../domain/page.js';
import type { GrayImage } from './image/gray-image.js';
import type { ScanReader } from './ocr/scan-reader.js';

interface SourceOptions {
  /** Tried on a PDF that does not open without one. */
  password?: string;
  /** Called only for a page that needs OCR, because an engine is slow to load. */
  scanReader(): Promise<ScanReader>;
}

/** An open document. Its pages can be read in any order, with the same results. */
export interface PageSource {
  pageCount: number;
  /** Pages are numbered from 1. */
  readPage(number: number): Promise<RawPage>;
  /** Renders the displayed page, at least `size` pixels long if possible. Absent for formats without pixels. */
  draw?(number: number, size: number): Promise<GrayImage>;
  /** The file without its password, where its format can have one. */
  unlockedCopy?(): Uint8Array;
  close(): void;
}

export type OpenSource = (path: string, options: SourceOptions) => Promise<PageSource>;
