import { createHash } from 'node:crypto';
import type { ScanReader } from '../../ocr/scan-reader.js';

export type ReadRegion = ScanReader['readRegion'];

/** A page has few images, so one that is repeated on every page stays in a cache of this size. */
const MAX_CACHED = 64;

/** Reads one document's regions through an LRU cache, so that a repeated letterhead or footer is read only once. */
export function regionReader(scanReader: () => Promise<ScanReader>): ReadRegion {
  const readings = new Map<string, Awaited<ReturnType<ReadRegion>>>();
  return async (image) => {
    const key = `${image.width} ${createHash('sha256').update(image.pixels).digest('base64')}`;
    const reading = readings.get(key) ?? (await (await scanReader()).readRegion(image));
    readings.delete(key);
    readings.set(key, reading);
    if (readings.size > MAX_CACHED) readings.delete(readings.keys().next().value!);
    return reading;
  };
}
