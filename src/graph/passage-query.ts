import { PATENT_LABELS } from '../domain/patent-labels.js';
import { type Match, type ParsedQuery, parseQuery } from '../search/query.js';
import type { SearchKind } from '../search/terms.js';
import type { DocumentFilter, RankedSection, SearchQuery } from './queries.js';

/** The passages to search: those of one kind, and for values optionally only those with some labels. */
export interface Scope {
  kind: SearchKind;
  labels?: readonly string[];
  /** Multiplies the scores of a search. */
  boost?: number;
}

/** A datasheet's headline description stands for its title. */
export const SECTION_SCOPES: Record<RankedSection, Scope> = {
  title: { kind: 'value', labels: ['title', 'type'] },
  abstract: { kind: 'value', labels: ['abstract'] },
  claims: { kind: 'claim' },
  pages: { kind: 'page' },
};

/** The numbers of the document itself count double, so that a patent comes before those that cite it. */
const OWN_NUMBERS: Scope = { kind: 'value', labels: [PATENT_LABELS.number, 'application_number', 'model'], boost: 2 };

/** A search as an engine gets it. A passage that is in two scopes gets the higher score. */
export interface PassageQuery extends ParsedQuery {
  scopes: readonly Scope[];
  filter?: DocumentFilter;
  /** Returns only each document's best passage. An unwanted word in any scope excludes the whole document. */
  onePerDocument: boolean;
}

/** One term in one scope, and what its score is multiplied by. */
export interface TermProbe {
  /** Its index among the query's probes. */
  at: number;
  term: string;
  scope: Scope;
  weight: number;
}

export function passageQuery({ text, kinds, sections, filter, onePerDocument = false }: SearchQuery): PassageQuery {
  const scopes: Scope[] = sections
    ? [...new Set(sections)].map((section) => SECTION_SCOPES[section])
    : [...new Set(kinds)].map((kind) => ({ kind }));
  if (!sections && kinds.includes('value') && /\p{N}/u.test(text)) scopes.push(OWN_NUMBERS);
  const hasNames = !filter && !onePerDocument;
  return {
    ...parseQuery(text),
    scopes: scopes.filter(({ kind }) => hasNames || kind !== 'name'),
    filter,
    onePerDocument,
  };
}

/** Writes a match in FTS5's or Lucene's syntax. Terms have only letters, digits and markers, so nothing is escaped. */
export function formatMatch(match: Match, prefixed: (prefix: string) => string): string {
  if ('phrase' in match) return `"${match.phrase.join(' ')}"`;
  if ('prefix' in match) return prefixed(match.prefix);
  const [operator, operands] = 'any' in match ? [' OR ', match.any] : [' AND ', match.all];
  return `(${operands.map((operand) => formatMatch(operand, prefixed)).join(operator)})`;
}

/**
 * An engine ranks a limited number of passages. If those belong to too few documents or entities to fill a page, the
 * search is repeated with ten times the limit. `isCut` means that the engine reached the limit.
 */
export async function rankUntilPageIsFull<Row extends { isCut: boolean | number }>(
  limit: number,
  passages: number,
  find: (passages: number) => Row[] | Promise<Row[]>,
): Promise<Row[]> {
  const rows = await find(passages);
  return rows.length < limit && rows[0]?.isCut ? rankUntilPageIsFull(limit, passages * 10, find) : rows;
}
