import { right } from '../../domain/box.js';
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
  /** The right edge of its column, as far as the print shows. */
  margin: number;
  /** How it is introduced, for the network to weigh. */
  cues: string[];
}

/** The caption of "(71) Applicant and" is finished by the next field's: "(72) Inventor:". */
const UNFINISHED = /\b(?:and|und|et|y|e|en)$/;
const CONTINUED = /\b(?:continued|fortsetzung|suite sur|contin[uú]a)\b|続く|계속/i;

function fieldOf(block: Block, page: Page, documentClass: DocumentClass): Field {
  const passage = new Passage(block.lines);
  const opening: Opening = block.opening
    ? openingOf(passage.text, documentClass)
    : { codes: [], mark: 'none', markEnd: 0 };
  const body = bodyStart(passage.text, opening, documentClass);
  const named = opening.caption?.labels ?? [];
  const captioned = named.length
    ? named.map(({ name }) => `caption:${name}`)
    : [opening.caption ? 'caption:look-alike' : 'caption:none'];
  return {
    page,
    passage,
    body,
    codes: opening.codes,
    heading: body ? passage.phrase({ start: 0, end: body }) : undefined,
    named,
    margin: passage.rows.reduce((most, row) => Math.max(most, right(row.box)), 0),
    cues: [`mark:${opening.mark}`, ...captioned],
  };
}

/** An uncoded caption under a code is a repetition or a subheading ("Erfinder:" for each inventor), or a field of its own. */
function inherit(field: Field, parent: Field): void {
  const shared = field.named.some((label) => label.codes.some((code) => parent.codes.includes(code)));
  if (shared) field.codes = parent.codes;
  else field.cues.push(...parent.codes.map((code) => `below:${code}`));
}

function pageFields(page: Page, documentClass: DocumentClass): Field[] {
  const blocks = blocksOf(page, documentClass);
  const fields = new Map(blocks.map((block) => [block, fieldOf(block, page, documentClass)]));
  const margins = [...fields.values()].map(({ margin }) => margin);
  for (const [i, block] of blocks.entries()) {
    const field = fields.get(block)!;
    if (block.within) inherit(field, fields.get(block.within)!);
    const size = field.passage.rows[0]?.size ?? 0;
    const column = [...blocks.keys()]
      .slice(Math.max(0, i - 4), i + 5)
      .filter((j) => Math.abs(blocks[j]!.left - block.left) < 4 * size);
    const above = fields.get(blocks[column.findLast((j) => j < i) ?? -1]!);
    if (above && above.passage.rows.length === 1 && UNFINISHED.test(above.passage.text)) {
      field.codes = [...above.codes, ...field.codes];
      const named = documentClass.labels.filter(
        (label) => above.named.includes(label) || label.codes.some((code) => above.codes.includes(code)),
      );
      field.named = [...named, ...field.named];
      field.cues.push(...named.map(({ name }) => `caption:${name}`));
    }
    // The widest field nearby may span both columns, so the second widest tells the margin.
    const nearby = column.map((j) => margins[j]!).sort((a, b) => b - a);
    field.margin = Math.max(field.margin, nearby[1] ?? 0);
  }
  return [...fields.values()].filter(({ passage }) => passage.text);
}

/** Text at the head of a page, under no caption, goes on from the field that the page before marked as continued. */
function carryOver(before: readonly Field[], fields: readonly Field[]): void {
  const unfinished = before.find(({ passage, codes }) => codes.length && CONTINUED.test(passage.text));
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
