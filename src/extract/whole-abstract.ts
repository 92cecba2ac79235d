import type { DocumentClass } from '../domain/document-class.js';
import type { Fact } from '../domain/fact.js';
import type { PlainParagraph } from '../domain/flow.js';
import { takeUntil } from '../domain/take-until.js';
import { folded } from '../values/folding.js';
import { joinLines } from '../values/text.js';
import type { SourcePage } from './documents/source-page.js';

/** The INID code of the abstract. */
const ABSTRACT = '57';
/** The abstract's last paragraph is found by matching this many final letters. */
const TAIL = 30;
/** A complete abstract ends in a full stop, or in a reference to a drawing. */
const FINISHED = /(?:[.。]["'”’)\]]?|\b(?:Fig|FIG)\w*\.? ?\d+\w?\)?)$/;
const BREAKS_OFF = /(?:\b(?:an?|the|of|to|and|or|in|with|is|der|die|das|und|de|la|le|et)|[,-])$/;
/** The highest confidence for an abstract that breaks off, and whose rest is not found. */
const MAX_IF_CUT = 0.5;
const SAYS_CONTINUED = /^[([] ?(?:continued|cont\.|forts|suite)/i;
/** The code and the caption may be repeated over the rest. */
const CAPTION = /^[([]57[)\]]\s*(?:(?:abstract|zusammenfassung|abrégé)\s*:?\s*)?/i;
/** Text that is not abstract: the front page's other fields, and the start of the description. */
const NOT_ABSTRACT =
  /^[([](?:\d\d[)\]]\s?\p{Lu}|\d{4}\])|^\d+ Claims?,|\bet al\b|\b[Aa]pplication No|\bfiled on\b|\b[A-Z]{2}, [A-Z]{2}, [A-Z]{2},|\bRule \d|\bArt\. \d|^Printed by|^Note:/u;

const isProse = ({ role, text }: PlainParagraph): boolean =>
  role === 'text' && /\p{Ll}{2},? \p{Ll}{2}|^\p{Ll}{3,}\.$|\p{Lo}{6}/u.test(text) && !NOT_ABSTRACT.test(text);

/** The texts of the leading paragraphs that are prose. */
const proseFrom = (paragraphs: readonly PlainParagraph[]): string[] =>
  takeUntil(paragraphs, (paragraph) => !isProse(paragraph)).map(({ text }) => text);

const midSentence = ({ text }: PlainParagraph): boolean => /^(?:\(\w{1,4}\),? )?\p{Ll}{2}/u.test(text);

/** The abstract's rest in the next column. A drawing's labels may come between. */
function restInNextColumn(after: readonly PlainParagraph[]): string[] {
  const next = after.findIndex((paragraph) => isProse(paragraph) || NOT_ABSTRACT.test(paragraph.text));
  return next >= 0 && midSentence(after[next]!) ? proseFrom(after.slice(next)) : [];
}

/** The rest on the next page: under the code again, at its top, or on a PCT page below the lists of states. */
function restOnNextPage(paragraphs: readonly PlainParagraph[], isCut: boolean): string[] {
  const captioned = paragraphs.findIndex(({ text }) => CAPTION.test(text));
  if (captioned >= 0) {
    const text = paragraphs[captioned]!.text.replace(CAPTION, '');
    return proseFrom([...(text ? [{ role: 'text' as const, text }] : []), ...paragraphs.slice(captioned + 1)]);
  }
  const first = paragraphs.findIndex(({ text }) => /\p{L}{3}|\p{Lo}/u.test(text));
  const atTop = proseFrom(paragraphs.slice(Math.max(0, first)));
  const isDescription = paragraphs.some(({ mark = '' }) => /^[[【]/.test(mark));
  if (atTop.length > 0 && (!isDescription || midSentence(paragraphs[first]!))) return atTop;
  const last = paragraphs.findLastIndex(isProse);
  const isPct = paragraphs.some(({ text }) => /\bOAPI\b|^Published ?:/.test(text));
  return isCut && isPct && last >= 0 && FINISHED.test(paragraphs[last]!.text) ? [paragraphs[last]!.text] : [];
}

function completed(fact: Fact, pages: readonly SourcePage[]): Fact {
  const at = pages.findIndex((page) => page.flow().number === fact.page);
  const { paragraphs } = pages[at]!.flow();
  const tail = folded(fact.value).slice(-TAIL);
  const last = paragraphs.findLastIndex(({ text }) => folded(text).endsWith(tail));
  const after = last < 0 ? [] : paragraphs.slice(last + 1);
  const texts = [fact.value, ...(FINISHED.test(fact.value) ? [] : restInNextColumn(after))];
  const isCut = !FINISHED.test(texts.at(-1)!);
  const next = pages[at + 1];
  if (next && (isCut || SAYS_CONTINUED.test(after[texts.length - 1]?.text ?? '')))
    texts.push(...restOnNextPage(next.flow().paragraphs, isCut));
  const value = joinLines(texts);
  const confidence = BREAKS_OFF.test(value) ? Math.min(fact.confidence, MAX_IF_CUT) : fact.confidence;
  return { ...fact, ...(texts.length > 1 && { value, text: value }), confidence };
}

/** Completes a patent's abstract where it continues in another column or on the next page. */
export function withWholeAbstract(facts: Fact[], { labels }: DocumentClass, pages: readonly SourcePage[]): Fact[] {
  const label = labels.find(({ type, codes }) => type === 'paragraph' && codes.includes(ABSTRACT));
  return facts.map((fact) =>
    fact.label === label?.name && fact.status === 'accepted' ? completed(fact, pages) : fact,
  );
}
