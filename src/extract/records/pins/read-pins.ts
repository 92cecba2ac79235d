import type { RecordKind } from '../../../domain/document-class.js';
import { groupsOf } from '../../../domain/grouped-by.js';
import type { DocumentRecord } from '../../../domain/record.js';
import { memoizedByObject } from '../../../domain/memoize.js';
import type { LaidOutTable } from '../../../domain/table.js';
import { folded } from '../../../values/folding.js';
import { fixedScores } from '../../calibration.js';
import type { SourcePage } from '../../documents/source-page.js';
import type { Choice } from '../choices.js';
import { heuristicRecord } from '../record-fields.js';
import { PinWords } from './headers.js';
import { pinsInDrawings } from './in-drawings.js';
import { pinsInBallMap, pinsInMatrix } from './in-matrices.js';
import { pinsInRows } from './in-rows.js';
import { pinsInLegend, pinsInList, pinsInText } from './in-text.js';
import { withColumnsApart } from './merged-column.js';
import { type ColumnSet, columnSetsOf } from './pin-columns.js';
import { pinTablesOf } from './pin-tables.js';
import { ScopeReader } from './scope.js';
import { type PinListing, signalsOf } from './pin-listing.js';

/** If a pin has two names for the same package and parts, each is right at most half the time. */
const CONTESTED = 0.5;

export interface PinSources {
  tables: readonly LaidOutTable[];
  /** The record network's role for each column of a table. */
  rolesOf(table: LaidOutTable): readonly Choice[];
  pages: readonly SourcePage[];
  models: readonly string[];
}

/** Some makers print "styles" beside a package drawing: the pinouts of every part that uses the package. */
const listsStyles = ({ title = '', cells }: LaidOutTable): boolean =>
  /^PIN 1\./.test(title) || cells.some(({ text }) => /^STYLE \d+:/.test(text));

function pinsInTables(kind: RecordKind, sources: PinSources, words: PinWords, scopes: ScopeReader): PinListing[] {
  const setsByHeader = new Map<string, ColumnSet[]>();
  return groupsOf(pinTablesOf(sources.tables, words), ({ table }) => table).flatMap((parts) => {
    const { table } = parts[0]!;
    if (listsStyles(table)) return [];
    const inMatrix = pinsInBallMap(table, words, scopes) ?? pinsInMatrix(table, words, scopes);
    if (inMatrix.length) return inMatrix;
    return parts.flatMap((found) => {
      const pinTable = withColumnsApart(found, words);
      const own = columnSetsOf(pinTable, words, scopes, () => (pinTable === found ? sources.rolesOf(table) : []));
      // The last few rows of a long table show too little by themselves.
      const header = JSON.stringify(pinTable.headers);
      const earlier = (pinTable.headers.flat().length && pinTable.continues && setsByHeader.get(header)) || [];
      const sets = own.length > earlier.length ? own : earlier;
      setsByHeader.set(header, sets);
      if (!sets.length) return [];
      const extraColumns = pinTable.headers.flatMap((own, index) => {
        const column = kind.columns.find(({ name }) => name === words.roleOf(own.at(-1) ?? ''));
        const isTaken = sets.some(({ number, name }) => index === number || index === name);
        return column && !isTaken && !['number', 'name', 'description'].includes(column.name)
          ? [[index, column] as const]
          : [];
      });
      return pinsInRows(pinTable, sets, new Map(extraColumns), scopes);
    });
  });
}

const wordsOf = memoizedByObject((kind: RecordKind) => new PinWords(kind));

/** Bare lists, legends and drawings seldom name their package, so they are used only if nothing else lists pins. */
function findListings(kind: RecordKind, sources: PinSources): PinListing[] {
  const words = wordsOf(kind);
  const scopes = new ScopeReader(sources.tables, sources.models);
  const listed = [
    ...pinsInTables(kind, sources, words, scopes),
    ...sources.pages.flatMap((page) => pinsInText(page, scopes)),
  ];
  if (listed.length) return listed.sort((a, b) => a.page - b.page);
  const lastResorts: ((page: SourcePage) => PinListing[])[] = [
    (page) => pinsInList(page, words),
    pinsInLegend,
    (page) => pinsInDrawings(page, words, scopes),
  ];
  for (const listingsOn of lastResorts) {
    const found = sources.pages.flatMap(listingsOn);
    if (found.length) return found;
  }
  return [];
}

/** One record for each pin of each package that a datasheet lists. */
export function readPins(kind: RecordKind, sources: PinSources): DocumentRecord[] {
  const pins = findListings(kind, sources).flatMap((listing) => {
    const signals = signalsOf(listing);
    const packages = listing.packages.length ? listing.packages : [undefined];
    return packages.flatMap((packageName) =>
      listing.numbers.map((number, i) => ({
        ...listing,
        number,
        packageName,
        signal: signals[i],
        pin: JSON.stringify([number, packageName, listing.parts]),
      })),
    );
  });
  const contested = new Set(
    groupsOf(pins, ({ pin }) => pin)
      .filter((same) => new Set(same.map(({ name, signal = name }) => folded(signal))).size > 1)
      .flat(),
  );
  return pins.map((each, i) => {
    const { number, name, signal, description, packageName, parts, added, probability, ocrConfidence } = each;
    const scope = { package: packageName, parts: parts.length ? parts : undefined };
    const scores = fixedScores(probability * ocrConfidence * (contested.has(each) ? CONTESTED : 1));
    return heuristicRecord(kind, { number, name, signal, description, ...scope, ...added }, each, scores, i + 1);
  });
}
