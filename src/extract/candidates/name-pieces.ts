import type { Word } from '../../domain/page.js';
import { isLegalForm, roleOf, type WordRole } from '../../values/name-words.js';
import { officeNamed } from '../../values/office.js';
import type { Span } from '../../values/span.js';
import { gapName } from './field-candidate.js';
import type { Field } from './fields.js';
import { OLD_HEADING } from './old-heading/heading-fields.js';

/** A run of words with no break between them, in a field of names and addresses. A name is one or more pieces. */
export interface Piece extends Span {
  words: Word[];
  /** What it looks like, such as "full name", "firm" or "street". */
  shape: string;
  /** What separates it from the previous piece, such as "," or "line". */
  mark: string;
  /** Whether that mark starts a new entry of a list. No name runs across such a mark. */
  opensEntry: boolean;
}

interface Token extends Span {
  word: Word;
  text: string;
  role: WordRole;
  mark: string;
}

/** "(US)", "[AT/AT]" and "(100.0%)" close a name or its address. */
const BRACKETED_COUNTRY = /^[([{]\s?[A-Z][A-Za-z1l|]?(?:\s?[/I1l]\s?[A-Z—-]{1,2})?\s?[)\]}J]$|^\(\d+(?:\.\d)?%\)$/;
const BULLET = /^[•·●▪■*«»°+¢e©-]$/;
const CONJUNCTION = /^(?:and|und|et|y|e|en|och|og|in)$/;
const AND_OTHERS = /^(?:usw|u\.a|etc|c\.s)\.?$/;
const HAN = /\p{Script=Han}/u;
const ENTRY_MARKS = /start|;|bullet|country|blank|wide/;

/** A field's words, each with the separators before it. An empty token at the end holds those after the last word. */
function tokensOf(field: Field): Token[] {
  const { passage, body } = field;
  const tokens: Token[] = [];
  const all = passage.wordsIn({ start: body, end: passage.text.length });
  const inHeading = field.cues.includes(OLD_HEADING);
  let marks = ['start'];
  for (const [i, { word, end, ...at }] of all.entries()) {
    let start = Math.max(at.start, body);
    const separator = i ? passage.text[start - 1] : '';
    if (separator === '\t') marks.push('tab');
    if (separator === '\n') {
      const row = passage.rowAt(start);
      const gap = gapName(passage.rows[row]!.gap);
      marks.push(gap !== 'none' ? gap : passage.rows[row - 1]!.wraps ? 'wrap' : 'line');
    }
    const [, lead = '', text = '', tail = ''] = /^([-—–•·]*(?=.))?(.*?)((?:(?<=[)\]])\.)?[,;:]*)$/s.exec(
      passage.text.slice(start, end),
    )!;
    start += lead.length;
    const opensRow = separator === '\n' || !i;
    if (opensRow && (lead || BULLET.test(text))) marks.push('bullet');
    const previous = tokens.at(-1);
    const joins =
      inHeading && text === 'AND' ? 'and' : text === 'ET' && all[i + 1]?.word.text.startsWith('AL') ? 'et' : text;
    if (BRACKETED_COUNTRY.test(text) && (tail || !isLegalForm(all[i + 1]?.word.text ?? '')))
      marks.push(text.includes('/') || text.includes('%') ? 'nationality' : 'country');
    else if (/^(?:et\.?)?\s?a[l1I]\.?$/i.test(text) && (marks.at(-1) === 'and' || text.startsWith('et')))
      marks.splice(-1, marks.at(-1) === 'and' ? 1 : 0, 'et al');
    else if (AND_OTHERS.test(text)) marks.push('et al');
    else if (CONJUNCTION.test(joins) && !(opensRow && BULLET.test(text))) marks.push('and');
    else if (inHeading && /^of$/i.test(text)) marks.push('of');
    else if (/^[-—–]$/.test(text)) marks.push('dash');
    else if (/[\p{L}\d&+]/u.test(text) && !(opensRow && BULLET.test(text))) {
      const role = roleOf(text);
      if (text.startsWith('(')) marks.push('(');
      if (!marks.length && previous) marks.push(...unprintedBreak(previous, text, role));
      tokens.push({ word, start, end: start + text.length, text, role, mark: [...new Set(marks)].join(' ') });
      marks = [];
    }
    if (tail && tail !== '.') marks.push(tail.includes(';') ? ';' : tail.includes(':') ? ':' : ',');
  }
  return [...tokens, { ...tokens[0]!, text: '', mark: [...new Set([...marks, 'end'])].join(' ') }];
}

/** Places where a name may begin or end although only a space is printed. */
function unprintedBreak(previous: Token, text: string, role: WordRole): string[] {
  if ((role === 'academic') !== (previous.role === 'academic')) return ['degree'];
  if (text === 'of' || previous.text === 'of' || previous.text === 'to' || /^c\/o$/i.test(text)) return ['of'];
  if (previous.role === 'form' && role !== 'form' && !/^[&+]$/.test(text)) return ['form'];
  if (role === 'number' && previous.role !== 'number' && /\d{3}/.test(text)) return ['number'];
  if (previous.text.endsWith(')')) return [')'];
  if (/\p{L}{4}\.$/u.test(previous.text) && previous.role !== 'academic') return ['.'];
  if (/^Soci[ée]t[ée]$/.test(text) && /^\p{Lu}+$/u.test(previous.text)) return ['form'];
  return /[\p{Script=Han}\p{Script=Katakana}]$/u.test(previous.text) ? ['space'] : [];
}

function shapeOf(tokens: readonly Token[]): string {
  const roles = tokens.map(({ role }) => role);
  const has = (role: WordRole): boolean => roles.includes(role);
  const only = (...allowed: WordRole[]): boolean => roles.every((role) => allowed.includes(role));
  if (has('number') && (roles.at(-1) !== 'form' || /^\p{Lu}{2}\W?$/u.test(tokens.at(-1)!.text)))
    return tokens.some(({ text }) => /\d{4}/.test(text)) && !has('street') ? 'postcode' : 'numbered';
  if (only('region') || officeNamed(tokens.map(({ text }) => text).join(''))) return 'region';
  for (const role of ['form', 'academic', 'suffix', 'initial', 'city', 'small'] as const) if (only(role)) return role;
  if (has('form')) return roles.at(-1) === 'form' ? 'company' : 'firm';
  if (has('trade'))
    return only('trade') ? 'trade' : tokens.at(-1)!.text === '&' || tokens[0]!.text === '&' ? 'firm part' : 'firm';
  if (only('given', 'initial')) return roles.length > 1 && roles.at(-1) === 'given' ? 'given names' : 'given';
  if (tokens.some(({ text }) => /^(?:Box|c\/o)$/i.test(text))) return 'street';
  if (roles[0] === 'given' || roles[0] === 'initial' || roles.slice(1, -1).includes('initial')) return 'full name';
  if (has('street')) return 'street';
  if (roles.at(-1) === 'given' || roles.at(-1) === 'initial') return 'inverted name';
  if (has('small')) return 'phrase';
  if (has('city') || has('region')) return 'place';
  const count = roles.filter((role) => role !== 'particle').length;
  return count > 2 ? 'words' : count > 1 ? 'two words' : 'word';
}

/** A field's value cut wherever a name could begin or end, and the mark that follows the last piece. */
export function piecesOf(field: Field): { pieces: Piece[]; lastMark: string } {
  const tokens = tokensOf(field);
  const lastMark = tokens.pop()!.mark;
  const groups: Token[][] = [];
  for (const token of tokens) {
    const group = groups.at(-1);
    // A word that is broken at the end of a row is one word.
    if (group && (!token.mark || (/wrap|line/.test(token.mark) && /\p{L}-$/u.test(group.at(-1)!.text))))
      group.push(token);
    else groups.push([token]);
  }
  const pieces = groups.map((group, i) => ({
    start: group[0]!.start,
    end: group.at(-1)!.end,
    words: group.map(({ word }) => word),
    shape: shapeOf(group),
    mark: group[0]!.mark,
    // Chinese names have no spaces, so only a row that is full can break one.
    opensEntry:
      ENTRY_MARKS.test(group[0]!.mark) || (group[0]!.mark === 'line' && HAN.test(groups[i - 1]!.at(-1)!.text)),
  }));
  return { pieces, lastMark };
}
