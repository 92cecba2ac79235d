import type { FamilyLink, FamilyRelation } from '../domain/family.js';
import { mapInSlices } from '../domain/time-slices.js';

/** Stands for a `namedFiled` of null. */
export const NOT_INGESTED = '-';

/**
 * A graph can have hundreds of thousands of family links, and both drivers cost more per value than per byte. So each
 * link is returned as one text: the fields of FamilyLink in order, separated by spaces, with 1 for true.
 */
export const parseFamilyLinks = (rows: readonly string[]): Promise<FamilyLink[]> =>
  mapInSlices(rows, (row) => {
    const [type, patent, named, confidence, filed, doubtful, namedFiled] = row.split(' ');
    return {
      type: type as FamilyRelation,
      patent: patent!,
      named: named!,
      confidence: Number(confidence),
      filed: filed!,
      doubtful: doubtful === '1',
      namedFiled: namedFiled === NOT_INGESTED ? null : namedFiled!,
    };
  });
