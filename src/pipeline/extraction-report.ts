import type { ErrorReport } from '../domain/errors.js';
import type { Fact, Origin } from '../domain/fact.js';
import { handwritingOn, type TaggedWord } from '../domain/page.js';
import type { ColumnValue, DocumentRecord } from '../domain/record.js';
import type { Table } from '../domain/table.js';
import { DESCRIBED_CLASS, descriptionOf, type DescriptionSection } from './description.js';
import { flowOn } from './packed-page.js';
import type { ReadDocument } from './pipeline.js';

export type ReportedFact = Omit<Fact, 'rank' | 'serial' | 'status'>;

/** A record's columns by name, with its position and its scores. */
export type ReportedRecord = Pick<DocumentRecord, 'testConditions' | 'score' | 'confidence' | 'page' | 'box'> & {
  [column: string]: ColumnValue | DocumentRecord['testConditions' | 'box'];
};

/** One line of `factloom extract --json`. */
export interface ExtractionReport {
  file: string;
  /** The SHA-256 of the file. The second and later documents of a file have ids derived from it. */
  id: string;
  /** Present where the file holds several documents. */
  origin?: Origin;
  /** Null where no class fits. */
  class: string | null;
  /** A page that could not be read has an error, and text only if some of it was legible. */
  pages: { number: number; text?: string; error?: ErrorReport; handwriting?: TaggedWord[] }[];
  /** The accepted facts. */
  facts: ReportedFact[];
  /** By kind, in reading order. A kind of which it has none is left out. */
  records: Record<string, ReportedRecord[]>;
  tables: Table[];
  /** Present where a patent has one. */
  description?: DescriptionSection[];
}

/** The first keys come in this order in the JSON. */
function reportedFact(fact: Fact): ReportedFact {
  const { rank, serial, status, label, value, text, score, confidence, page, box, ...rest } = fact;
  return { label, value, text, score, confidence, page, box, ...rest };
}

function reportedRecords(records: readonly DocumentRecord[]): ExtractionReport['records'] {
  const byKind: ExtractionReport['records'] = {};
  for (const { kind, columns, testConditions, score, confidence, page, box } of records)
    (byKind[kind] ??= []).push({ ...columns, ...(testConditions && { testConditions }), score, confidence, page, box });
  return byKind;
}

function descriptionField(document: ReadDocument): Pick<ExtractionReport, 'description'> {
  if (document.class !== DESCRIBED_CLASS) return {};
  const pages = document.pages.map((page) => flowOn(page.number, page, () => page));
  const description = descriptionOf(pages, document.mediaType);
  return description.length > 0 ? { description } : {};
}

export const extractionReport = (file: string, document: ReadDocument): ExtractionReport => ({
  file,
  id: document.id,
  ...(document.origin && { origin: document.origin }),
  class: document.class,
  pages: document.pages.map((page) => {
    const { number, text, error, hasHandwriting } = page;
    const read = error ? { number, ...(text && { text }), error } : { number, text };
    return hasHandwriting ? { ...read, handwriting: handwritingOn(page) } : read;
  }),
  facts: document.facts.filter((fact) => fact.status === 'accepted').map(reportedFact),
  records: reportedRecords(document.records ?? []),
  tables: document.tables ?? [],
  ...descriptionField(document),
});
