import { enclosing } from '../domain/box.js';
import type { Fact } from '../domain/fact.js';
import { type EntityClass, entitySpans, MENTION_LABELS } from '../domain/handwriting.js';
import { displayBox, type RawPage, type Word } from '../domain/page.js';
import { date } from '../values/date.js';

/** From this confidence up a word is nearly always read correctly. A name with a less sure word is ambiguous. */
const SURE_WORD = 0.95;
/** Keeps the log-odds finite. */
const MAX_PROBABILITY = 0.999;

/** Joins words as they would be typed: a hyphenated line break is undone, and punctuation closes up. */
function textOf(words: readonly Word[]): string {
  return words.reduce((text, word, i) => {
    const broken = /\p{L}-$/u.test(text) && word.handwritten!.line !== words[i - 1]!.handwritten!.line;
    if (broken) return (/^\p{Ll}/u.test(word.text) ? text.slice(0, -1) : text) + word.text;
    return !text || /^([.,;:!?)]|'s$)/.test(word.text) ? text + word.text : `${text} ${word.text}`;
  }, '');
}

function mentionOf(page: RawPage, words: Word[], entity: EntityClass): Omit<Fact, 'rank'> | [] {
  const { name: label, entity: entityType } = MENTION_LABELS[entity];
  const text = textOf(words);
  if (!/[\p{L}\d]/u.test(text)) return [];
  const name = text.replace(/^the /i, '').replace(/'s?$|[,;:]$/, '');
  const wordConfidence = Math.min(...words.map(({ confidence }) => confidence));
  const tagging = words.reduce((sum, { handwritten }) => sum + handwritten!.entityConfidence, 0) / words.length;
  const probability = Math.min(MAX_PROBABILITY, tagging);
  return {
    label,
    value: entityType ? name : text,
    ...(entity === 'DATE' && date.parse(text)),
    text,
    score: Number(Math.log(probability / (1 - probability)).toFixed(3)),
    confidence: Number((wordConfidence * tagging).toFixed(3)),
    status: 'accepted',
    page: page.number,
    box: displayBox(page, enclosing(words)),
    ...(entityType && { entityType }),
    ...(wordConfidence < SURE_WORD && { ambiguous: true }),
  };
}

/** Every entity that is named in handwriting, as a fact. Each label's facts are ranked in reading order. */
export function mentionFacts(pages: readonly RawPage[]): Fact[] {
  const counts = new Map<string, number>();
  return pages
    .flatMap((page) => {
      const words = page.words.filter((word) => word.handwritten);
      return entitySpans(words.map((word) => word.handwritten!.entity)).flatMap(({ entity, start, end }) =>
        mentionOf(page, words.slice(start, end), entity),
      );
    })
    .map((fact) => ({ ...fact, rank: counts.set(fact.label, (counts.get(fact.label) ?? 0) + 1).get(fact.label)! }));
}
