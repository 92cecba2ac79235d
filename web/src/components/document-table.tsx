import { type DocumentHead, type Value, valuesOf } from '../types.ts';
import { type Column, RowTable } from '../views/tables/row-table.tsx';
import { type DocumentClass, type Label, useClasses } from './classes.ts';
import { DocumentLink } from './marks.tsx';

export interface DocumentRow extends DocumentHead {
  class: string | null;
  pageCount: number;
  facts: Value[];
}

export const DOCUMENT_ROW = 'id name class pageCount facts { label value }';

/** The types of label that say in a few words what a document is. */
const TITLES = ['text', 'headline', 'line'];

type Described = Pick<DocumentRow, 'class' | 'facts'>;

const labelsOf = (document: Described, classes: DocumentClass[]): Label[] =>
  classes.find(({ name }) => name === document.class)?.labels ?? [];

/** The label that says who a document is from: its class's first organization, or else its first person. */
const senderLabel = (labels: Label[]): Label | undefined =>
  labels.find(({ entity }) => entity === 'Organization') ?? labels.find(({ entity }) => entity === 'Person');

function senderOf(document: Described, classes: DocumentClass[]): string | undefined {
  const label = senderLabel(labelsOf(document, classes));
  return label && valuesOf(document.facts, label.name)[0];
}

/** What a document is about: its title, or else its first value. */
export function aboutOf(document: Described, classes: DocumentClass[]): string | undefined {
  const labels = labelsOf(document, classes);
  const sender = senderLabel(labels);
  const subjects = [
    ...labels.filter(({ type }) => TITLES.includes(type)),
    ...labels.filter((label) => label !== sender),
  ];
  return subjects.flatMap(({ name }) => valuesOf(document.facts, name))[0];
}

/** `at` holds URL parameters for the links to the documents. */
export function DocumentTable({ documents, at }: { documents: DocumentRow[]; at?: Record<string, string> }) {
  const classes = useClasses();
  const columns: Column<DocumentRow>[] = [
    { name: 'Document', cell: (document) => <DocumentLink document={document} at={at} /> },
    { name: 'Class', cell: (document) => document.class && <span className="tag">{document.class}</span> },
    { name: 'About', cell: (document) => aboutOf(document, classes) },
    { name: 'From', cell: (document) => senderOf(document, classes) },
    { name: 'Pages', cell: ({ pageCount }) => pageCount },
    { name: 'Facts', cell: ({ facts }) => facts.length },
  ];
  return (
    <div className="document-table">
      <RowTable label="Documents" columns={columns} rows={documents} keyOf={({ id }) => id} />
    </div>
  );
}
