import { overlapX, right } from '../../domain/box.js';
import type { DocumentClass, Label } from '../../domain/document-class.js';
import type { Page } from '../../domain/page.js';
import type { Phrase } from '../candidate.js';
import { type Block, blocksOf } from './field-blocks.js';
import { bodyStart, type Opening, openingOf } from './field-opening.js';
import { Passage } from './passage.js';

/** The text under one code or caption, or a stretch of text under none. */
export interface Field {
  page: Page;
  passage: Passage;
  /** Where its value begins in the passage. */
  body: number;
  codes: string[];
  /** Its code and caption, as printed. */
  heading?: Phrase;
  /** The labels that its caption names. */
  named: Label[];
  /** A note says that it goes on on the next page. */
  continued: boolean;
  /** The right edge of each column that it stands in, as far as the print shows. */
  margins: number[];
  /** How it is introduced, for the network to weigh. */
  cues: string[];
}

/** The caption of "(71) Applicant and" is finished by the next field's: "(72) Inventor:". */
const UNFINISHED = /(?:\b(?:and|und|et|y|e|en)|[;； ][и및及]|および)$/;
const CONTINUED =
  /^[([].{0,6}(?:continued|fortsetzung|suite sur|contin[uú]a|продолжение).{0,30}$|^.{0,8}(?:続く|계속).?$/i;

function fieldOf(block: Block, page: Page, documentClass: DocumentClass): Field {
  const passage = new Passage(block.lines.filter(({ text }) => !CONTINUED.test(text)));
  const opening: Opening = block.opening
    ? openingOf(passage.text, documentClass)
    : { codes: [], mark: 'none', markEnd: 0 };
  const body = bodyStart(passage.text, opening, documentClass);
  const named = opening.caption?.labels ?? [];
  const captioned = named.length
    ? named.map(({ name }) => `caption:${name}`)
    : [opening.caption ? 'caption:look-alike' : 'caption:none'];
  const margins: number[] = [];
  for (const { box, column } of passage.rows) margins[column] = Math.max(margins[column] ?? 0, right(box));
  return {
    page,
    passage,
    body,
    codes: opening.codes,
    heading: body ? passage.phrase({ start: 0, end: body }) : undefined,
    named,
    continued: block.lines.some(({ text }) => CONTINUED.test(text)),
    margins,
    cues: [`mark:${opening.mark}`, ...captioned],
  };
}

/** An uncoded caption under a code is a repetition or a subheading ("Erfinder:" for each inventor), or a field of its own. */
function inherit(field: Field, parent: Field): void {
  const shared = field.named.some((label) => label.codes.some((code) => parent.codes.includes(code)));
  if (shared) field.codes = parent.codes;
  else field.cues.push(...parent.codes.map((code) => `below:${code}`));
}

/** Fields that start further apart than this many type heights are in different columns. */
const NARROWEST_COLUMN = 12;
/** A column's extent is judged from the fields this near in reading order. */
const NEARBY = 8;

/** Ragged text does not show its margin. The next column does, or else the page's longest lines and rules. */
function widenMargins(fields: readonly Field[], page: Page): void {
  const long = [...page.lines.filter(({ words }) => words.length > 2).map(({ box }) => box), ...page.rules];
  const pageEdge = long.map(right).sort((a, b) => b - a)[1] ?? 0;
  for (const [i, { passage, margins }] of fields.entries()) {
    const { box, size } = passage.rows[0]!;
    const beside = fields
      .slice(Math.max(0, i - NEARBY), i + 2 * NEARBY)
      .map((other) => other.passage.rows[0]!.box)
      .filter(
        ({ x, y }) =>
          x > Math.max(margins[0]!, box.x + NARROWEST_COLUMN * size) && Math.abs(y - box.y) < page.height / 4,
      );
    const edge = beside.length ? Math.min(...beside.map(({ x }) => x)) - 2.5 * size : pageEdge;
    for (const column of margins.keys()) margins[column] = Math.max(margins[column]!, column ? pageEdge : edge);
  }
}

/** Lends an unfinished caption's codes to the field below it, which may be at the head of the next column. */
function finishCaptions(fields: readonly Field[], { labels }: DocumentClass): void {
  for (const [i, unfinished] of fields.entries()) {
    const { rows, text } = unfinished.passage;
    if (rows.length > 1 || !unfinished.body || !UNFINISHED.test(text)) continue;
    const following = fields.slice(i + 1, i + 3);
    const field = following.find(({ passage }) => overlapX(passage.rows[0]!.box, rows[0]!.box) > 0) ?? following[0];
    if (!field) continue;
    const named = labels.filter(
      (label) => unfinished.named.includes(label) || label.codes.some((code) => unfinished.codes.includes(code)),
    );
    field.codes = [...unfinished.codes, ...field.codes];
    field.named = [...named, ...field.named];
    field.cues.push(...named.map(({ name }) => `caption:${name}`));
  }
}

function pageFields(page: Page, documentClass: DocumentClass): Field[] {
  const byBlock = new Map(blocksOf(page, documentClass).map((block) => [block, fieldOf(block, page, documentClass)]));
  for (const [{ within }, field] of byBlock) if (within) inherit(field, byBlock.get(within)!);
  const fields = [...byBlock.values()].filter(({ passage }) => passage.text);
  finishCaptions(fields, documentClass);
  widenMargins(fields, page);
  return fields;
}

/** Text at the head of a page, under no caption, goes on from the field that the page before marked as continued. */
function carryOver(before: readonly Field[], fields: readonly Field[]): void {
  const unfinished = before.find(({ continued, codes }) => continued && codes.length);
  if (!unfinished) return;
  for (const field of fields) {
    if (field.body) break;
    field.codes = unfinished.codes;
    field.cues.push('carried over');
  }
}

const remembered = new WeakMap<Page, { documentClass: DocumentClass; fields: Field[] }>();

/** The fields of a document's first pages. Every kind of candidate asks for them, so they are worked out once. */
export function fieldsOf(pages: readonly Page[], documentClass: DocumentClass): Field[] {
  let before: Field[] = [];
  return pages.flatMap((page) => {
    if (remembered.get(page)?.documentClass !== documentClass) {
      const fields = pageFields(page, documentClass);
      carryOver(before, fields);
      remembered.set(page, { documentClass, fields });
    }
    return (before = remembered.get(page)!.fields);
  });
}
