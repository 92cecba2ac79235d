import { createHash } from 'node:crypto';
import type { ScanReader } from '../../ocr/scan-reader.js';

export type ReadRegion = ScanReader['readRegion'];

/** A page has few pictures, so what every page repeats is always among the latest so many. */
const MOST_REMEMBERED = 64;

/** Reads the regions of one document. A letterhead, a footer or a sign that has the same pixels again is read once. */
export function regionReader(scanReader: () => Promise<ScanReader>): ReadRegion {
  const readings = new Map<string, Awaited<ReturnType<ReadRegion>>>();
  return async (image) => {
    const key = `${image.width} ${createHash('sha256').update(image.pixels).digest('base64')}`;
    const reading = readings.get(key) ?? (await (await scanReader()).readRegion(image));
    readings.delete(key);
    readings.set(key, reading);
    if (readings.size > MOST_REMEMBERED) readings.delete(readings.keys().next().value!);
    return reading;
  };
}
