import { type Box, centreY, right } from '../../domain/box.js';
import { withLeadersAs } from '../../domain/leaders.js';
import { type Line, lineOf, type Word } from '../../domain/page.js';
import { flattened } from '../flattened.js';
import { sum } from '../statistics.js';
import { TextShape } from './text-shape.js';

/** Where a phrase has a dotted leader. */
export enum Leader {
  None,
  Before,
  After,
}

const DOTS = /^[.·…_‥․]+$/;
const DOTS_IN_WORD = /([.…]{4,}|[.…]{2,}(?<=….?.?))/;
/** Three dots are an ellipsis or a range sign. */
const MIN_LEADER_DOTS = 4;
const TYPED_RULE = /^[-_=—─]{8,}$/;
/** Type sizes differ from this ratio on. A phrase takes its size and weight from a long word in its largest type. */
const LARGER_TYPE = 1.15;
/** A dot's width, relative to a letter's. */
const DOT_WIDTH = 0.5;

/** Words that stand together on one baseline. */
export class Phrase extends TextShape {
  readonly text: string;
  readonly words: Word[];
  /** Its height is that of its main type, whatever is raised or lowered in it. */
  readonly box: Box;
  readonly bold: boolean;
  /** The widest space in it, in heights of its type. */
  readonly widestSpace: number;
  readonly leader: Leader;

  constructor({ text, words, box }: Line, leader = Leader.None) {
    super(text);
    let main = words[0]!;
    let widest = 0;
    for (let index = 1; index < words.length; index++) {
      const word = words[index]!;
      widest = Math.max(widest, word.box.x - right(words[index - 1]!.box));
      const ratio = word.box.height / main.box.height;
      if (ratio > LARGER_TYPE || (ratio * LARGER_TYPE > 1 && word.box.width > 2 * main.box.width)) main = word;
    }
    const height = Math.max(1, main.box.height);
    this.text = text;
    this.words = words;
    this.box = { x: box.x, y: main.box.y, width: box.width, height };
    this.bold = main.bold === true;
    this.widestSpace = widest / height;
    this.leader = leader;
  }
}

export const phraseOf = (words: Word[], leader?: Leader): Phrase => new Phrase(lineOf(words), leader);

/** OCR gives a leader and the words that it touches as one word. Their places are estimated from their lengths. */
function splitAtDots(word: Word): Word[] {
  const parts = word.text.split(DOTS_IN_WORD).filter(Boolean);
  const widths = parts.map((part) => part.length * (DOTS.test(part) ? DOT_WIDTH : 1));
  const scale = word.box.width / sum(widths, Number);
  let { x } = word.box;
  return parts.map((text, index) => {
    const box = { x, y: word.box.y, width: widths[index]! * scale, height: word.box.height };
    x += box.width;
    return { ...word, text, box };
  });
}

/** Strips leader dots from the next word, where they would turn 5 into .5. After a space, .5 is kept. */
function afterLeader(word: Word, dots: Word): Word {
  const spaced = dots.text.length > 1 && word.box.x - right(dots.box) > word.box.height / 5;
  return spaced && /^\.\d+(?![\d.])/.test(word.text) ? word : { ...word, text: word.text.replace(/^[.…]+/, '') };
}

function splitAtLeaders(line: Line, phrases: Phrase[]): void {
  const words = flattened(line.words.map(splitAtDots));
  let start = 0;
  let led = Leader.None;
  for (let from = 0, to = 0; from < words.length; from = ++to) {
    let dots = 0;
    for (; to < words.length && DOTS.test(words[to]!.text); to++) dots += words[to]!.text.replaceAll('…', '..').length;
    if (dots < MIN_LEADER_DOTS) continue;
    if (words[to]) words[to] = afterLeader(words[to]!, words[to - 1]!);
    if (from > start) phrases.push(phraseOf(words.slice(start, from), Leader.After));
    [start, led] = [to, Leader.Before];
  }
  if (start < words.length) phrases.push(phraseOf(words.slice(start), led));
}

/** Turns dashed leaders into dotted ones. In a line without a name, dashes are a rule or empty cells, and stay. */
function withDottedLeaders(line: Line): Line {
  const text = withLeadersAs(line.text, '.');
  if (text === line.text || !/\p{L}{3}/u.test(line.text)) return line;
  const texts = text.split(' ');
  return { ...line, text, words: line.words.map((word, i) => ({ ...word, text: texts[i]! })) };
}

/** The first dot of a spaced leader may have been taken into the line without the others. */
const withoutLoneDot = (line: Line): Line =>
  line.words.length > 1 && line.words.at(-1)!.text === '.' ? lineOf(line.words.slice(0, -1)) : line;

/** A page's lines without their leaders, and the rules that were typed as rows of dashes. */
export function findPhrases(lines: readonly Line[]): { phrases: Phrase[]; typedRules: Box[] } {
  const phrases: Phrase[] = [];
  const typedRules: Box[] = [];
  lines.map(withDottedLeaders).forEach((line) => {
    if (TYPED_RULE.test(line.text))
      typedRules.push({ x: line.box.x, y: centreY(line.box), width: line.box.width, height: 0 });
    else if (/[.·_‥․] ?[.·_‥․]|…/.test(line.text)) splitAtLeaders(line, phrases);
    else if (line.text) phrases.push(new Phrase(withoutLoneDot(line)));
  });
  return { phrases, typedRules };
}
