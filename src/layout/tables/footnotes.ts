import type { Box } from '../../domain/box.js';
import type { Footnote } from '../../domain/table.js';
import { isRaised } from './cell-text.js';
import { follows, mergePhrases } from './lines-beside.js';
import type { Phrase } from './phrases.js';

export const MAX_NOTE_LINES = 60;
/** A line that is bold, or this many times the size of the table's type, is a numbered heading and not a note. */
const HEADING_SIZE = 1.25;
/** A second column of notes starts beyond this share of the table's width, after a text of this many letters. */
const [SECOND_COLUMN, SHORTEST_FIRST_COLUMN] = [0.4, 20];

const MARKED =
  /^(?:(?:notes?|注)\s?:?\s?)?(?:\(?(\d{1,2}|[a-z])[.):：]+(?!\d)|\[(\d{1,2})\]|\(?\s?([*†‡§¶]+\d?)\)?[.:]?)\s*/i;
const NAMED = /^(?:note|注)\s?(\d{1,2})\b[.:：)]?/i;
const UNMARKED = /^(?:notes?|注)\s?(?:[:：.]|$)\s*|^(?=sources?\s?:)/i;

/** The note that a line starts, if any. An unmarked note gets the mark ''. */
function noteOf(line: Phrase): Footnote | undefined {
  const { text, words } = line;
  const marked = NAMED.exec(text) ?? MARKED.exec(text);
  if (marked) return { mark: marked[1] ?? marked[2] ?? marked[3]!, text: text.slice(marked[0].length) };
  if (isRaised(words[0]!, line)) return { mark: words[0]!.text, text: text.slice(words[0]!.text.length) };
  const unmarked = UNMARKED.exec(text);
  return unmarked ? { mark: '', text: text.slice(unmarked[0].length) } : undefined;
}

function addNotes(lines: Phrase[], size: number, notes: Footnote[]): void {
  for (const [index, line] of lines.entries()) {
    if (!line.caption && (line.words.every(({ bold }) => bold) || line.box.height > HEADING_SIZE * size)) return;
    const note = noteOf(line);
    if (note) notes.push(note);
    else if (notes.length && (index === 0 || follows(lines[index - 1]!, line))) notes.at(-1)!.text += ` ${line.text}`;
    // A drawing's number or a key may stand between a table and its notes.
    else if (index > 0) return;
  }
}

/** The notes among the lines under a table. They may be set in two columns. */
export function footnotesOf(below: Phrase[][], box: Box, size: number): Footnote[] {
  const isSecond = (phrase: Phrase): boolean => phrase.box.x > box.x + SECOND_COLUMN * box.width;
  const isLong = (phrase: Phrase): boolean => phrase.length > SHORTEST_FIRST_COLUMN;
  const paired = below.slice(0, 3).some((line) => new Set(line.filter(isLong).map(isSecond)).size === 2);
  const notes: Footnote[] = [];
  for (const second of [false, true]) {
    const column = below.map((line) => line.filter((phrase) => (paired && isSecond(phrase)) === second));
    if (!second || notes.length) addNotes(column.filter((line) => line.length).map(mergePhrases), size, notes);
  }
  return notes.map(({ mark, text }) => ({ mark, text: text.trim() })).filter(({ text }) => text);
}
