import type { DocumentHead, Fact } from '../types.ts';
import { counted, labelName } from '../wording.ts';
import { DocumentLink } from './marks.tsx';

/** One document's support for a relation. */
export interface Evidence {
  document: DocumentHead;
  facts: Pick<Fact, 'id' | 'label' | 'value' | 'page'>[];
}
export const EVIDENCE = 'evidence { document { id name } facts { id label value page } }';

const MAX_SHOWN = 2;

/** Leaves out a patent's own number, which is evidence for every relation that it states. */
export const informativeFacts = ({ facts }: Evidence) => facts.filter(({ label }) => label !== 'publication_number');

function Source(evidence: Evidence) {
  const { document } = evidence;
  return (
    <li>
      {document.name}
      {informativeFacts(evidence).map(({ id, label, value, page }) => (
        <span key={id}>
          {' · '}
          <DocumentLink document={{ ...document, name: `${labelName(label)} “${value}”` }} at={{ fact: id }} /> p.&nbsp;
          {page}
        </span>
      ))}
    </li>
  );
}

const Sources = ({ evidence }: { evidence: Evidence[] }) => (
  <ul>
    {evidence.map((source) => (
      <Source key={source.document.id} {...source} />
    ))}
  </ul>
);

/** The documents that state a relation. Each fact leads to its box on the page. */
export function EvidenceList({ evidence }: { evidence: Evidence[] }) {
  const others = evidence.slice(MAX_SHOWN);
  return (
    <div className="evidence">
      <Sources evidence={evidence.slice(0, MAX_SHOWN)} />
      {others.length > 0 && (
        <details>
          <summary>{counted(others.length, 'more document')}</summary>
          <Sources evidence={others} />
        </details>
      )}
    </div>
  );
}
