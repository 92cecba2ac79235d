import { type DocumentHead, type Value, valuesOf } from '../types.ts';
import { type DocumentClass, useClasses } from './classes.ts';
import { DocumentLink } from './marks.tsx';

export interface DocumentRow extends DocumentHead {
  class: string | null;
  pageCount: number;
  facts: Value[];
}

export const DOCUMENT_ROW = 'id name class pageCount facts { label value }';

/** The types of label that say in a few words what a document is. */
const TITLES = ['text', 'headline', 'line'];

/** Who a document is from is its class's first organization. What it is about is a title, or else its first value. */
function summaryOf({ facts }: DocumentRow, labels: DocumentClass['labels'] = []): { about?: string; from?: string } {
  const sender =
    labels.find(({ entity }) => entity === 'Organization') ?? labels.find(({ entity }) => entity === 'Person');
  const subjects = [
    ...labels.filter(({ type }) => TITLES.includes(type)),
    ...labels.filter((label) => label !== sender),
  ];
  return {
    about: subjects.flatMap(({ name }) => valuesOf(facts, name))[0],
    from: sender && valuesOf(facts, sender.name)[0],
  };
}

export function DocumentTable({ documents }: { documents: DocumentRow[] }) {
  const classes = useClasses();
  return (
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
        {documents.map((document) => {
          const { about, from } = summaryOf(document, classes.find(({ name }) => name === document.class)?.labels);
          return (
            <tr key={document.id}>
              <td className="name">
                <DocumentLink document={document} />
              </td>
              <td>{document.class && <span className="tag">{document.class}</span>}</td>
              <td>{about}</td>
              <td>{from}</td>
              <td className="figure">{document.pageCount}</td>
              <td className="figure">{document.facts.length}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
