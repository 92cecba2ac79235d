import type { RecordKind } from '../../../domain/document-class.js';
import { groupsOf } from '../../../domain/grouped-by.js';
import type { DocumentRecord } from '../../../domain/record.js';
import { rememberedWith } from '../../../domain/remembered.js';
import type { LaidOutTable } from '../../../domain/table.js';
import { folded } from '../../../values/folding.js';
import { ruledScores } from '../../calibration.js';
import type { SourcePage } from '../../documents/openings.js';
import type { Choice } from '../choices.js';
import { PinWords } from './headers.js';
import { sightingsInDrawings } from './in-drawings.js';
import { sightingsInBallMap, sightingsInMatrix } from './in-matrices.js';
import { sightingsInRows } from './in-rows.js';
import { sightingsInKey, sightingsInList, sightingsInText } from './in-text.js';
import { withColumnsApart } from './merged-column.js';
import { type ColumnSet, columnSetsOf } from './pin-columns.js';
import { pinTablesOf } from './pin-tables.js';
import { Scopes } from './scope.js';
import { type Sighting, signalsOf } from './sighting.js';

/** Where a sheet gives one pin two names and does not say for what, either is right at most half the time. */
const CONTESTED = 0.5;

export interface PinSources {
  tables: readonly LaidOutTable[];
  /** The record network's role for each column of a table. */
  rolesOf(table: LaidOutTable): readonly Choice[];
  pages: readonly SourcePage[];
  models: readonly string[];
}

/** Some makers print beside an outline the pins of every part that they have ever put in it. */
const isOfStyles = ({ title = '', cells }: LaidOutTable): boolean =>
  /^PIN 1\./.test(title) || cells.some(({ text }) => /^STYLE \d+:/.test(text));

function sightingsInTables(kind: RecordKind, sources: PinSources, words: PinWords, scopes: Scopes): Sighting[] {
  const setsByHeader = new Map<string, ColumnSet[]>();
  return groupsOf(pinTablesOf(sources.tables, words), ({ table }) => table).flatMap((parts) => {
    const { table } = parts[0]!;
    if (isOfStyles(table)) return [];
    const inMatrix = sightingsInBallMap(table, words, scopes) ?? sightingsInMatrix(table, words, scopes);
    if (inMatrix.length) return inMatrix;
    return parts.flatMap((found) => {
      const part = withColumnsApart(found, words);
      const own = columnSetsOf(part, words, scopes, () => (part === found ? sources.rolesOf(table) : []));
      // The last few rows of a long table show too little by themselves.
      const header = JSON.stringify(part.headers);
      const earlier = (part.headers.flat().length && part.goesOn && setsByHeader.get(header)) || [];
      const sets = own.length > earlier.length ? own : earlier;
      setsByHeader.set(header, sets);
      if (!sets.length) return [];
      const further = part.headers.flatMap((own, index) => {
        const column = kind.columns.find(({ name }) => name === words.roleOf(own.at(-1) ?? ''));
        const isTaken = sets.some(({ number, name }) => index === number || index === name);
        return column && !isTaken && !['number', 'name', 'description'].includes(column.name)
          ? [[index, column] as const]
          : [];
      });
      return sightingsInRows(part, sets, new Map(further), scopes);
    });
  });
}

const wordsOf = rememberedWith((kind: RecordKind) => new PinWords(kind));

/** Bare lists, keys and drawings seldom say which package they are of, so they count only on a sheet with no better source. */
function sightingsOf(kind: RecordKind, sources: PinSources): Sighting[] {
  const words = wordsOf(kind);
  const scopes = new Scopes(sources.tables, sources.models);
  const listed = [
    ...sightingsInTables(kind, sources, words, scopes),
    ...sources.pages.flatMap((page) => sightingsInText(page, scopes)),
  ];
  if (listed.length) return listed.sort((a, b) => a.page - b.page);
  const lastResorts: ((page: SourcePage) => Sighting[])[] = [
    (page) => sightingsInList(page, words),
    sightingsInKey,
    (page) => sightingsInDrawings(page, words, scopes),
  ];
  for (const sightingsOn of lastResorts) {
    const found = sources.pages.flatMap(sightingsOn);
    if (found.length) return found;
  }
  return [];
}

const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

/** One record for each pin of each package that a sheet lists. */
export function readPins(kind: RecordKind, sources: PinSources): DocumentRecord[] {
  const pins = sightingsOf(kind, sources).flatMap((sighting) => {
    const signals = signalsOf(sighting);
    const packages = sighting.packages.length ? sighting.packages : [undefined];
    return packages.flatMap((outline) =>
      sighting.numbers.map((number, i) => ({
        ...sighting,
        number,
        outline,
        signal: signals[i],
        pin: JSON.stringify([number, outline, sighting.parts]),
      })),
    );
  });
  const contested = new Set(
    groupsOf(pins, ({ pin }) => pin)
      .filter((same) => new Set(same.map(({ name, signal = name }) => folded(signal))).size > 1)
      .flat(),
  );
  return pins.map((each, i) => {
    const { number, name, signal, description, outline, parts, added, chance, reading, text, page, box } = each;
    const columns = {
      number,
      name,
      signal,
      description,
      package: outline,
      parts: parts.length ? parts : undefined,
      ...added,
    };
    return {
      kind: kind.name,
      label: kind.name,
      columns: Object.fromEntries(
        Object.entries(columns).filter(([, value]) => value !== undefined),
      ) as DocumentRecord['columns'],
      text,
      ...ruledScores(chance * reading * (contested.has(each) ? CONTESTED : 1)),
      rank: i + 1,
      status: 'accepted',
      page,
      box: { x: rounded(box.x), y: rounded(box.y), width: rounded(box.width), height: rounded(box.height) },
    };
  });
}
