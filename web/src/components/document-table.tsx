import { type DocumentHead, type Value, valuesOf } from '../types.ts';
import { DocumentLink } from './marks.tsx';

export interface DocumentRow extends DocumentHead {
  class: string | null;
  pageCount: number;
  facts: Value[];
}

export const DOCUMENT_ROW = 'id name class pageCount facts { label value }';

const firstOf = (facts: Value[], labels: string[]): string | undefined =>
  labels.flatMap((label) => valuesOf(facts, label))[0];

export const DocumentTable = ({ documents }: { documents: DocumentRow[] }) => (
  <table>
    <thead>
      <tr>
        <th>Document</th>
        <th>Class</th>
        <th>About</th>
        <th>From</th>
        <th className="figure">Pages</th>
        <th className="figure">Facts</th>
      </tr>
    </thead>
    <tbody>
      {documents.map((document) => (
        <tr key={document.id}>
          <td className="name">
            <DocumentLink document={document} />
          </td>
          <td>{document.class && <span className="tag">{document.class}</span>}</td>
          <td>{firstOf(document.facts, ['title', 'type', 'model'])}</td>
          <td>{firstOf(document.facts, ['applicant', 'manufacturer', 'company'])}</td>
          <td className="figure">{document.pageCount}</td>
          <td className="figure">{document.facts.length}</td>
        </tr>
      ))}
    </tbody>
  </table>
);
