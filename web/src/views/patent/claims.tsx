import { useState } from 'react';
import { Confidence, CONFIDENT, DocumentLink } from '../../components/marks.tsx';
import { Listed } from '../../components/states.tsx';
import { PAGING } from '../../graphql.ts';
import type { DocumentHead } from '../../types.ts';
import { counted } from '../../wording.ts';
import { useEntityList } from '../entity/details.ts';

interface Claim {
  id: string;
  number: number;
  text: string;
  page: number;
  confidence: number;
  independent: boolean;
  refersTo: number[];
  document: DocumentHead;
}
type Branch = Claim & { dependents: Branch[] };

const CLAIMS = `query ($id: ID!, $after: String) { entity(id: $id) { ... on Patent { list: claims(first: 500, after: $after) {
  nodes { id number text page confidence independent refersTo document { id name } } ${PAGING} } } } }`;

/**
 * Each claim appears once, under the first claim that it refers to. Only earlier claims count, so that a misread number
 * cannot make a cycle. A claim whose parents are all missing becomes a root.
 */
function treeOf(claims: Claim[]): Branch[] {
  const roots: Branch[] = [];
  const earlier = new Map<number, Branch>();
  for (const claim of claims) {
    const branch = { ...claim, dependents: [] };
    const parent = claim.refersTo.map((number) => earlier.get(number)).find(Boolean);
    (parent?.dependents ?? roots).push(branch);
    earlier.set(claim.number, branch);
  }
  return roots;
}

const countBelow = ({ dependents }: Branch): number => dependents.reduce((sum, each) => sum + 1 + countBelow(each), 0);

/** `isOpen` is for the claims at the top. Below those, all is shown. */
function Branches({ branches, isOpen }: { branches: Branch[]; isOpen?: boolean }) {
  const isTop = isOpen !== undefined;
  return (
    <ol>
      {branches.map((claim) => {
        const { id, number, text, page, confidence, independent, refersTo, document, dependents } = claim;
        const below = dependents.length > 0 && <Branches branches={dependents} />;
        return (
          <li key={id} value={number}>
            <p>
              <strong>{number}.</strong> {independent && <span className="tag">Independent</span>} {text}{' '}
              <DocumentLink document={{ ...document, name: `p.\u00a0${page}` }} at={{ record: id }} />{' '}
              {confidence < CONFIDENT && <Confidence value={confidence} />}
              {refersTo.length > (isTop ? 0 : 1) && (
                <small className="notes">
                  Refers to {refersTo.join(', ')}
                  {isTop && ', not found before it'}
                </small>
              )}
            </p>
            {below && isTop ? (
              <details open={isOpen}>
                <summary>{counted(countBelow(claim), 'dependent claim')}</summary>
                {below}
              </details>
            ) : (
              below
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function Claims({ id }: { id: string }) {
  const list = useEntityList<Claim>(CLAIMS, { id });
  const [isOpen, setOpen] = useState(false);
  return (
    <section className="claims">
      <div className="heading">
        <h2>Claims</h2>
        {list.data?.some(({ independent }) => !independent) && (
          <button onClick={() => setOpen(!isOpen)}>{isOpen ? 'Hide' : 'Show'} all dependent claims</button>
        )}
      </div>
      <Listed list={list} empty="No claims were found in its documents.">
        {(claims) => <Branches branches={treeOf(claims)} isOpen={isOpen} />}
      </Listed>
    </section>
  );
}
