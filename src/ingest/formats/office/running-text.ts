import { type Element, elementsIn, first } from './element.js';

/** Marks for the ends of lines and cells while a text is put together, since the file's own line ends are spaces. */
const [LINE, CELL] = ['\x01', '\x02'];
/** Each of these stands on lines of its own. */
const BLOCKS = new Set('p heading claim-text li dt row title br pre maths chemistry tables'.split(' '));
/** A reissue prints what it deletes in brackets. */
const BRACKETS: Record<string, string> = { '?delete-start': '[', '?delete-end': ']' };

const PLAIN = '0123456789+-−–';
const SCRIPTS: Record<string, { signs: string; mark: string }> = {
  sup: { signs: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻', mark: '^' },
  sub: { signs: '₀₁₂₃₄₅₆₇₈₉₊₋₋₋', mark: '_' },
};

const grouped = (term: string): string => (/^[\p{L}\p{N}.]*$/u.test(term) ? term : `(${term})`);

/** Raised or lowered text that follows a digit. As plain text it would make 103 of 10³. */
function afterDigit(text: string, name: string): string {
  const { signs, mark } = SCRIPTS[name]!;
  if (/^[\d+−–-]+$/.test(text)) return [...text].map((sign) => signs[PLAIN.indexOf(sign)]).join('');
  return /^(?:st|nd|rd|th|e|er)$|^[^\p{L}\p{N}]*$/u.test(text) ? text : mark + grouped(text);
}

const lowered = (base = '', index = ''): string => base + (/\d$/.test(base) ? afterDigit(index, 'sub') : index);

/** The MathML elements whose meaning would be lost if their parts were only joined. */
const FORMULAS: Record<string, (parts: string[], attributes: Element['attributes']) => string> = {
  mfrac: (parts) => `(${parts.map(grouped).join('/')})`,
  msup: ([base = '', power = '']) => `${base}^${grouped(power)}`,
  msub: ([base, index]) => lowered(base, index),
  msubsup: ([base, index, power = '']) => `${lowered(base, index)}^${grouped(power)} `,
  munderover: ([sign = '', from = '', to = '']) => `${sign}_${grouped(from)}^${grouped(to)} `,
  munder: ([sign = '', under = '']) => `${sign}_${grouped(under)} `,
  msqrt: (parts) => `√(${parts.join('')})`,
  mroot: ([base = '', degree = '']) => `${grouped(base)}^(1/${grouped(degree)})`,
  mfenced: (parts, { open = '(', close = ')' }) => open + parts.join(',') + close,
  mtable: (rows) => rows.join('; '),
  mtr: (cells) => cells.join(' '),
};

function formulaOf(element: Element): string {
  const parts = elementsIn(element).map(formulaOf);
  const joined = FORMULAS[element.name.replace(/^.*:/, '')];
  return joined?.(parts, element.attributes) ?? (parts.length ? parts.join('') : marked(element).trim());
}

function marked({ children }: Element): string {
  let [text, isDeleted, last] = ['', false, ''];
  for (const child of children) {
    const name = typeof child === 'string' ? '' : child.name;
    // The EPO's corrected publications keep the struck text between these.
    if (name === 'del-start' || name === 'del-end') isDeleted = name === 'del-start';
    if (isDeleted) continue;
    let own = typeof child === 'string' ? child : /(?:^|:)math$/.test(name) ? formulaOf(child) : marked(child);
    if (/^su[bp]2?$/.test(name) && /\d$/.test(last)) own = afterDigit(own.trim(), name.slice(0, 3));
    else if (BLOCKS.has(name)) own = LINE + own + LINE;
    else if (name === 'entry' || name === 'dd') own += CELL;
    else if (name[0] === '?') own = BRACKETS[name] ?? '';
    text += own;
    last = own.slice(-1) || last;
  }
  return text;
}

/* eslint-disable no-control-regex -- XML forbids these characters, so no text has them */
const INVISIBLE = /[\u00ad\u200b\u2060-\u2064\x7f-\x9f]/g;
/** All white space but a lone space, which is most of it and needs no work. */
const SPACING = /[\s\x01\x02]{2,}|[^\S ]|[\x01\x02]/g;
/* eslint-enable no-control-regex */

/** Empty cells keep their tabs, so that the others stay in their columns. */
function spaceFor(run: string): string {
  const lines = run.split(LINE);
  const tabs = '\t'.repeat(lines.at(-1)!.split(CELL).length - 1);
  return lines.length > 1 ? `\n${tabs}` : tabs || ' ';
}

/** An element's text, with a line feed before each item or row and a tab between cells. */
export function runningText(element: Element | undefined): string {
  if (!element) return '';
  const text = marked(element).replace(INVISIBLE, '').replace(SPACING, spaceFor);
  // A table may begin with an empty cell.
  return text
    .replace(/^[ \n]/, '')
    .trimEnd()
    .normalize();
}

const PLAIN_WORDS = /^[!-~]{1,99}(?: [!-~]{1,99}){0,19}$/;

/** The text of an element, or of the first at a path below it, on one line. */
export function textOf(parent: Element | undefined, path?: string): string {
  const element = path ? first(parent, path) : parent;
  if (!element) return '';
  const [only] = element.children;
  // Most are a number, a code or a name, which need nothing done to them.
  if (element.children.length === 1 && typeof only === 'string' && PLAIN_WORDS.test(only)) return only;
  return runningText(element)
    .replace(/[\n\t]+/g, ' ')
    .trimStart();
}
