import { elementsIn, findFirst, type XmlElement } from './xml.js';

/** Temporary markers for the ends of lines and table cells. Line feeds in the XML itself count as spaces. */
const [LINE, CELL] = ['\x01', '\x02'];
/** Elements that start and end a line. */
const BLOCKS = new Set('p heading claim-text li dt row title br pre maths chemistry tables'.split(' '));
/** A reissue prints what it deletes in brackets. */
const BRACKETS: Record<string, string> = { '?delete-start': '[', '?delete-end': ']' };

const PLAIN = '0123456789+-−–';
const SCRIPTS: Record<string, { signs: string; mark: string }> = {
  sup: { signs: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻', mark: '^' },
  sub: { signs: '₀₁₂₃₄₅₆₇₈₉₊₋₋₋', mark: '_' },
};

const parenthesised = (term: string): string => (/^[\p{L}\p{N}.]*$/u.test(term) ? term : `(${term})`);

/** Spells a superscript or subscript that follows a digit. Plain concatenation would turn 10³ into 103. */
function afterDigit(text: string, name: string): string {
  const { signs, mark } = SCRIPTS[name]!;
  if (/^[\d+−–-]+$/.test(text)) return [...text].map((sign) => signs[PLAIN.indexOf(sign)]).join('');
  return /^(?:st|nd|rd|th|e|er)$|^[^\p{L}\p{N}]*$/u.test(text) ? text : mark + parenthesised(text);
}

const withSubscript = (base = '', index = ''): string => base + (/\d$/.test(base) ? afterDigit(index, 'sub') : index);

/** The MathML elements whose meaning would be lost if their parts were only joined. */
const FORMULAS: Record<string, (parts: string[], attributes: XmlElement['attributes']) => string> = {
  mfrac: (parts) => `(${parts.map(parenthesised).join('/')})`,
  msup: ([base = '', power = '']) => `${base}^${parenthesised(power)}`,
  msub: ([base, index]) => withSubscript(base, index),
  msubsup: ([base, index, power = '']) => `${withSubscript(base, index)}^${parenthesised(power)} `,
  munderover: ([sign = '', from = '', to = '']) => `${sign}_${parenthesised(from)}^${parenthesised(to)} `,
  munder: ([sign = '', under = '']) => `${sign}_${parenthesised(under)} `,
  msqrt: (parts) => `√(${parts.join('')})`,
  mroot: ([base = '', degree = '']) => `${parenthesised(base)}^(1/${parenthesised(degree)})`,
  mfenced: (parts, { open = '(', close = ')' }) => open + parts.join(',') + close,
  mtable: (rows) => rows.join('; '),
  mtr: (cells) => cells.join(' '),
};

function formulaOf(element: XmlElement): string {
  const parts = elementsIn(element).map(formulaOf);
  const joined = FORMULAS[element.name.replace(/^.*:/, '')];
  return joined?.(parts, element.attributes) ?? (parts.length ? parts.join('') : markedText(element).trim());
}

/** An element's raw text, with the `LINE` and `CELL` markers. */
function markedText({ children }: XmlElement): string {
  let [text, isDeleted, last] = ['', false, ''];
  for (const child of children) {
    const name = typeof child === 'string' ? '' : child.name;
    // The EPO's corrected publications keep the deleted text between these two elements.
    if (name === 'del-start' || name === 'del-end') isDeleted = name === 'del-start';
    if (isDeleted) continue;
    let own = typeof child === 'string' ? child : /(?:^|:)math$/.test(name) ? formulaOf(child) : markedText(child);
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
/** Any run of white space except a single space, which is by far the commonest and needs no change. */
const SPACING = /[\s\x01\x02]{2,}|[^\S ]|[\x01\x02]/g;
/* eslint-enable no-control-regex */

/** Empty cells keep their tabs, so that the others stay in their columns. */
function spaceFor(run: string): string {
  const lines = run.split(LINE);
  const tabs = '\t'.repeat(lines.at(-1)!.split(CELL).length - 1);
  return lines.length > 1 ? `\n${tabs}` : tabs || ' ';
}

/** An element's text, with a line feed before each item or row and a tab between cells. */
export function runningText(element: XmlElement | undefined): string {
  if (!element) return '';
  const text = markedText(element).replace(INVISIBLE, '').replace(SPACING, spaceFor);
  // A table may begin with an empty cell.
  return text
    .replace(/^[ \n]/, '')
    .trimEnd()
    .normalize();
}

const PLAIN_WORDS = /^[!-~]{1,99}(?: [!-~]{1,99}){0,19}$/;

/** The text of an element, or of the first at a path below it, on one line. */
export function textOf(parent: XmlElement | undefined, path?: string): string {
  const element = path ? findFirst(parent, path) : parent;
  if (!element) return '';
  const [only] = element.children;
  // A fast path: most elements hold one number, code or name that needs no cleaning.
  if (element.children.length === 1 && typeof only === 'string' && PLAIN_WORDS.test(only)) return only;
  return runningText(element)
    .replace(/[\n\t]+/g, ' ')
    .trimStart();
}
