import { isDeepStrictEqual } from 'node:util';
import { type Box, overlapX, overlapY } from '../domain/box.js';
import { type DocumentRecord, recordKey } from '../domain/record.js';
import type { RecordVerdict } from '../domain/review.js';
import { numbered, serialOf, withSerialsOf } from './serials.js';

/** Two records are readings of the same row if they overlap by this share of the larger box. */
const MIN_BOX_OVERLAP = 0.6;

/** The latest verdict on each record under this class, by record key. */
export const recordVerdictsInForce = (verdicts: readonly RecordVerdict[], className: string | null) =>
  new Map(verdicts.filter((entry) => entry.class === className).map((entry) => [recordKey(entry.record), entry]));

/** Applies verdicts to the model's records. A decided record that the model no longer finds goes last in its kind. */
export function applyRecordVerdicts(
  extracted: readonly DocumentRecord[],
  verdicts: ReadonlyMap<string, RecordVerdict>,
): DocumentRecord[] {
  const applyVerdict = ({ record, verdict }: RecordVerdict, rank: number): DocumentRecord =>
    numbered({ ...record, status: verdict, confidence: Number(verdict === 'confirmed') }, serialOf(record), rank);
  const unmatched = new Map(verdicts);
  const records = extracted.map((record) => {
    const entry = verdicts.get(recordKey(record));
    unmatched.delete(recordKey(record));
    return entry ? applyVerdict(entry, record.rank) : record;
  });
  for (const entry of unmatched.values())
    records.push(applyVerdict(entry, 1 + records.filter(({ kind }) => kind === entry.record.kind).length));
  return records;
}

/** A record is identified by its page and its columns, except `keys`, which another model may assign differently. */
function identityOf({ page, columns }: DocumentRecord): string {
  const names = Object.keys(columns).filter((name) => name !== 'keys');
  return JSON.stringify([page, names.sort().map((name) => [name, columns[name]])]);
}

const areaOf = ({ width, height }: Box): number => width * height;

function boxOverlap(a: DocumentRecord, b: DocumentRecord): number {
  if (a.page !== b.page) return 0;
  const shared = Math.max(0, overlapX(a.box, b.box)) * Math.max(0, overlapY(a.box, b.box));
  return shared / Math.max(areaOf(a.box), areaOf(b.box));
}

const sharedColumns = (a: DocumentRecord, b: DocumentRecord): number =>
  Object.keys(a.columns).filter((name) => isDeepStrictEqual(a.columns[name], b.columns[name])).length;

/** The record in `others` that is a new reading of this one. One row can yield several, so a tie gives none. */
function readingOf(record: DocumentRecord, others: readonly DocumentRecord[]): DocumentRecord | undefined {
  const [best, next] = others
    .filter((other) => boxOverlap(record, other) >= MIN_BOX_OVERLAP)
    .sort((a, b) => sharedColumns(record, b) - sharedColumns(record, a));
  return next && sharedColumns(record, next) === sharedColumns(record, best!) ? undefined : best;
}

function withIdsOfKind(
  earlier: DocumentRecord[],
  decided: DocumentRecord[],
  later: DocumentRecord[],
): DocumentRecord[] {
  const known = new Set([...earlier, ...decided].map(serialOf));
  const records = withSerialsOf([...earlier, ...decided], later, [identityOf]);
  // A decided row keeps its id, even if a later model reads it differently.
  const decidedSerials = new Set(decided.map(serialOf));
  for (const record of [...earlier.filter((each) => decidedSerials.has(serialOf(each))), ...decided]) {
    if (records.some((other) => serialOf(other) === serialOf(record))) continue;
    const unknown = records.filter((other) => !known.has(serialOf(other)));
    const reading = readingOf(record, unknown);
    if (reading) records[records.indexOf(reading)] = numbered(reading, serialOf(record));
  }
  return records;
}

/** Gives a new model's records the ids that they had among the `earlier` model's records and the `decided` ones. */
export function withRecordIds(
  earlier: readonly DocumentRecord[],
  decided: readonly DocumentRecord[],
  later: readonly DocumentRecord[],
): DocumentRecord[] {
  return [...new Set(later.map(({ kind }) => kind))].flatMap((kind) => {
    const ofKind = (records: readonly DocumentRecord[]): DocumentRecord[] =>
      records.filter((each) => each.kind === kind);
    return withIdsOfKind(ofKind(earlier), ofKind(decided), ofKind(later));
  });
}
