import { namesOf, type RecordKind } from '../../components/classes.ts';
import { PAGING, useGraphql } from '../../graphql.ts';
import { BOX, type Fact, LIMITS } from '../../types.ts';
import { labelName, sectionName } from '../../wording.ts';
import { useAllNodes } from './all-nodes.ts';

type Scored = Pick<Fact, 'id' | 'status' | 'confidence' | 'page' | 'box'> & { text: string };

/** A record of any kind as the list shows it. */
export interface Row extends Scored {
  /** The heading that it stands under. */
  group: string;
  title: string;
  /** A parameter's limits. */
  figures: [limit: string, text: string][];
  notes: string[];
  /** Every column that a person can correct, as they would type it. */
  columns: Record<string, string>;
}

interface Parameter extends Scored, Record<'section' | 'name' | 'symbol' | 'conditions', string | null> {
  keys: string[];
  parts: string[] | null;
  packages: string[] | null;
  texts: Record<(typeof LIMITS)[number] | 'conditions', string | null>;
}

interface GenericRecord extends Scored {
  columns: { name: string; value: string }[];
}

const SCORED = `id text status confidence page ${BOX}`;
const PARAMETERS = `query ($id: ID!, $after: String) { document(id: $id) { list: parameters(rejected: true, first: 500, after: $after) {
  nodes { ${SCORED} section name symbol conditions keys parts packages texts { min typ max conditions } } ${PAGING} } } }`;
const RECORDS = `query ($id: ID!, $kind: String!, $after: String) { document(id: $id) {
  list: records(kind: $kind, rejected: true, first: 500, after: $after) { nodes { ${SCORED} columns { name value } } ${PAGING} } } }`;
const COUNT = `query ($id: ID!, $kind: String!) { document(id: $id) { records(kind: $kind, rejected: true, first: 0) { totalCount } } }`;

const nonEmpty = (texts: (string | null | undefined)[]): string[] => texts.flatMap((text) => text || []);

function parameterRow({ name, symbol, conditions, section, keys, parts, packages, texts, ...scored }: Parameter): Row {
  const lists = { keys: keys.join(', '), parts: parts?.join(', '), packages: packages?.join(', ') };
  const columns = { name, symbol, min: texts.min, typ: texts.typ, max: texts.max, conditions, section, ...lists };
  return {
    ...scored,
    group: section ? sectionName(section) : 'Other',
    title: name && symbol ? `${name} (${symbol})` : (name ?? symbol ?? scored.text),
    figures: LIMITS.flatMap((limit) => (texts[limit] ? [[limit, texts[limit]] as [string, string]] : [])),
    notes: nonEmpty([texts.conditions, lists.parts, lists.packages]),
    columns: Object.fromEntries(Object.entries(columns).map(([column, text]) => [column, text ?? ''])),
  };
}

/** A class lists a kind's most informative columns first, so the first two make the title. */
function genericRow({ columns: given, ...scored }: GenericRecord, kind: RecordKind): Row {
  const columns = Object.fromEntries(
    namesOf(kind.columns).map((name) => [name, given.find((column) => column.name === name)?.value ?? '']),
  );
  const entries = Object.entries(columns).filter(([, text]) => text);
  return {
    ...scored,
    group: `Page ${scored.page}`,
    title: entries
      .slice(0, 2)
      .map(([, text]) => text)
      .join(' · '),
    figures: [],
    notes: entries.slice(2).map(([name, text]) => `${labelName(name)}: ${text}`),
    columns,
  };
}

/** A record's id is its document's, a colon, its kind, a slash and a number. */
export const kindOfRecord = (id: string | null): string | undefined => /:(.+)\//.exec(id ?? '')?.[1];

/** A document's records of one kind, in reading order. */
export function useRows(id: string, kind: RecordKind | undefined): { rows?: Row[]; error: Error | null } {
  const areParameters = kind?.name === 'parameters';
  const parameters = useAllNodes<Parameter>(PARAMETERS, areParameters ? { id } : undefined);
  const others = useAllNodes<GenericRecord>(RECORDS, kind && !areParameters ? { id, kind: kind.name } : undefined);
  return areParameters
    ? { rows: parameters.data?.map(parameterRow), error: parameters.error }
    : { rows: others.data?.map((record) => genericRow(record, kind!)), error: others.error };
}

export const useRecordCount = (id: string, kind: string): number | undefined =>
  useGraphql<{ document: { records: { totalCount: number } } | null }>(COUNT, { id, kind }).data?.document?.records
    .totalCount;
