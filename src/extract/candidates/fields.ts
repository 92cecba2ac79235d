import type { BlockRow } from '../../domain/block.js';
import type { DocumentClass, Label } from '../../domain/document-class.js';
import type { Page } from '../../domain/page.js';
import { inOneColumn } from '../../domain/placement.js';
import type { Phrase } from '../candidate.js';
import { blocksOf, type FieldBlock, saysContinued } from './field-blocks.js';
import { bodyStart, type FieldOpening, hasCode, openingOf, usesCodes } from './field-opening.js';
import { oldHeadingFields } from './old-heading/heading-fields.js';
import { Passage } from './passage.js';

/** The text under one code or caption, or a stretch of text under none. */
export interface Field {
  page: Page;
  passage: Passage<BlockRow>;
  /** Where its value begins in the passage. */
  body: number;
  codes: string[];
  /** Its code and caption, as printed. */
  heading?: Phrase;
  /** The labels that its caption names. */
  named: Label[];
  /** Whether a note says that it continues on the next page. */
  continued: boolean;
  /** The letters, such as D, that the document's own number lacks where it is printed bare. */
  series?: string;
  /** Cues for how its code and caption are printed. */
  cues: string[];
}

/** The caption of "(71) Applicant and" is finished by the next field's: "(72) Inventor:". */
const UNFINISHED = /(?:\b(?:and|und|et|y|e|en)|[;； ][и및及]|および)$/;

function fieldOf(block: FieldBlock, page: Page, documentClass: DocumentClass): Field {
  const passage = new Passage(block.rows);
  const opening: FieldOpening = block.opening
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
    continued: block.lines.some(saysContinued),
    cues: [`mark:${opening.mark}`, ...captioned],
  };
}

/** A caption without a code, below one with a code, may repeat it ("Erfinder:" for each inventor) or be a new field. */
function inherit(field: Field, parent: Field): void {
  if (field.named.some((label) => hasCode(label, parent.codes))) field.codes = parent.codes;
  else field.cues.push(...parent.codes.map((code) => `below:${code}`));
}

/** Gives an unfinished caption's codes to the field below it, which may be at the top of the next column. */
function finishCaptions(fields: readonly Field[], { labels }: DocumentClass): void {
  for (const [i, unfinished] of fields.entries()) {
    const { rows, text } = unfinished.passage;
    if (rows.length > 1 || !unfinished.body || !UNFINISHED.test(text)) continue;
    const following = fields.slice(i + 1, i + 3);
    const field = following.find(({ passage }) => inOneColumn(passage.rows[0]!, rows[0]!)) ?? following[0];
    if (!field) continue;
    const named = labels.filter((label) => unfinished.named.includes(label) || hasCode(label, unfinished.codes));
    field.codes = [...unfinished.codes, ...field.codes];
    field.named = [...named, ...field.named];
    field.cues.push(...named.map(({ name }) => `caption:${name}`));
  }
}

function pageFields(page: Page, documentClass: DocumentClass): Field[] {
  const heading = usesCodes(documentClass) && oldHeadingFields(page, documentClass);
  if (heading) return heading;
  const byBlock = new Map<unknown, Field>();
  for (const block of blocksOf(page, documentClass)) {
    const [field, parent] = [fieldOf(block, page, documentClass), byBlock.get(block.within)];
    if (parent) inherit(field, parent);
    byBlock.set(block, field);
  }
  const fields = [...byBlock.values()];
  finishCaptions(fields, documentClass);
  return fields;
}

/** Text without a caption at the top of a page belongs to the field that the previous page marked as continued. */
function carryOver(before: readonly Field[], fields: readonly Field[]): void {
  const unfinished = before.find(({ continued, codes }) => continued && codes.length);
  if (!unfinished) return;
  for (const field of fields) {
    if (field.body) break;
    field.codes = unfinished.codes;
    field.cues.push('carried over');
  }
}

const cache = new WeakMap<Page, { documentClass: DocumentClass; fields: Field[] }>();

/** The fields of a document's first pages. They are cached, because most finders ask for them. */
export function fieldsOf(pages: readonly Page[], documentClass: DocumentClass): Field[] {
  let before: Field[] = [];
  return pages.flatMap((page) => {
    if (cache.get(page)?.documentClass !== documentClass) {
      const fields = pageFields(page, documentClass);
      carryOver(before, fields);
      cache.set(page, { documentClass, fields });
    }
    return (before = cache.get(page)!.fields);
  });
}
