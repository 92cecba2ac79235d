import { findIpcCodes, findIpcSubclasses, ipc } from '../../values/ipc.js';
import { blanked, spanOf } from '../../values/span.js';
import type { CandidateFinder } from '../candidate.js';
import { upTo } from '../features/cues.js';
import { candidateIn, isFieldOf, labelsOfType } from './field-candidate.js';
import { fieldsOf } from './fields.js';
import type { Passage } from './passage.js';

/** The edition after a symbol. The IPC's is mostly 2006.01. The CPC, whose symbols look the same, began in 2013. */
const EDITION = /^\s?\(?\s?(\d{4})\s?[.,]\s?\d\d/;
/** The IPC's subgroups have at most four digits, and its main groups three. */
const FINER_THAN_IPC = /\d{4}\/|\/\d{5}/;

/** The headings of Japan's File Index, which is printed beside the IPC and whose symbols look the same. */
const FILE_INDEX = /識別記号|\tF ?[I1l|](?=\t|$)|\tテーマコード/m;
/** Those symbols may begin this many type heights before their heading. */
const INDEX_OVERHANG = 1.5;

/** A field's text, with blanks for what stands under those headings. */
function withoutFileIndex(passage: Passage): string {
  const { text, words } = passage;
  const match = FILE_INDEX.exec(text);
  const heading = match && passage.wordsIn(spanOf(match))[0]?.word;
  if (!heading) return text;
  const edge = heading.box.x - INDEX_OVERHANG * heading.box.height;
  return blanked(
    text,
    words.filter(({ word }) => word.box.x >= edge),
  );
}

export const ipcFinder: CandidateFinder = {
  ...ipc,
  find(pages, label, documentClass) {
    const labels = labelsOfType(documentClass, label.type);
    return fieldsOf(pages, documentClass).flatMap((field) => {
      const { passage } = field;
      const text = withoutFileIndex(passage);
      const inFull = findIpcCodes(text);
      const found = inFull.length || !isFieldOf(field, labels) ? inFull : findIpcSubclasses(text);
      const editionOf = ({ end }: { end: number }): string | undefined =>
        EDITION.exec(passage.text.slice(end, end + 16))?.[1];
      const someHaveEditions = found.some(editionOf);
      return found.map(({ code, ...span }, nth) => {
        const edition = editionOf(span);
        const cues = [
          `edition:${edition ? (edition === '2013' || edition === '2006' ? edition : 'other') : `none, others ${someHaveEditions}`}`,
          `fine:${FINER_THAN_IPC.test(code)}`,
          `nth:${upTo(nth, 2)}`,
        ];
        return candidateIn(field, span, { value: code }, labels, cues);
      });
    });
  },
};
