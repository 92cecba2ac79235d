import { Fragment } from 'react';
import { Empty, Loading, Problem } from '../../components/states.tsx';
import { useGraphql } from '../../graphql.ts';
import { percent } from '../../wording.ts';
import { usePage, type WrittenWord } from './page.ts';

const TEXT = 'query ($id: ID!, $number: Int!) { document(id: $id) { page(number: $number) { text } } }';
/** A handwritten word below this confidence is marked. */
const MIN_WORD_CONFIDENCE = 0.8;

const Handwriting = ({ words }: { words: WrittenWord[] }) => (
  <>
    <h2>Read from handwriting</h2>
    {words.some(({ confidence }) => confidence < MIN_WORD_CONFIDENCE) && (
      <small className="notes">The marked words are unsure.</small>
    )}
    <p className="page-text">
      {words.map(({ text, line, confidence }, i) => (
        <Fragment key={i}>
          {i > 0 && (line !== words[i - 1]!.line ? '\n' : /^[.,;:!?)]$/.test(text) ? '' : ' ')}
          {confidence < MIN_WORD_CONFIDENCE ? <mark title={percent(confidence)}>{text}</mark> : text}
        </Fragment>
      ))}
    </p>
  </>
);

/** What was read on one page, to check or to copy. */
export function PageText({ id, number }: { id: string; number: number }) {
  const { data, error } = useGraphql<{ document: { page: { text: string } | null } | null }>(TEXT, { id, number });
  const { page } = usePage(id, number);
  if (error) return <Problem error={error} />;
  if (!data || !page) return <Loading />;
  const text = data.document?.page?.text;
  if (!text) return <Empty>No text was read on this page.</Empty>;
  return (
    <>
      {page.handwriting.length > 0 && <Handwriting words={page.handwriting} />}
      {page.words.length > page.handwriting.length && (
        <>
          <h2>Page {number}</h2>
          <div className="page-text">
            {text.split('\n').map((paragraph, i) => (
              <p key={i}>{paragraph}</p>
            ))}
          </div>
        </>
      )}
    </>
  );
}
