import { classlessLabel, type Label } from './document-class.js';

/** NORP is a nationality, religion or political group; GPE a country, state or city; OTHER any other name or amount. */
export const ENTITY_CLASSES = ['DATE', 'GPE', 'ORG', 'PERSON', 'NORP', 'OTHER'] as const;
export type EntityClass = (typeof ENTITY_CLASSES)[number];

/** What the network predicts from the image of a handwritten word. Each confidence is from 0 to 1. */
export interface WordTags {
  /** A Penn Treebank part of speech. */
  pos: string;
  posConfidence: number;
  /** Absent where the word names nothing. */
  entity?: EntityClass;
  entityConfidence: number;
}

export interface Handwritten extends WordTags {
  /** The word's line, counted from 0 among the page's handwritten lines. Such lines slope, so boxes cannot tell it. */
  line: number;
}

/** Words `start` up to, but not including, `end`. */
export interface EntitySpan {
  entity: EntityClass;
  start: number;
  end: number;
}

/** The tags have no B- prefix (as in BIO tagging), so a mention is a whole run of words of one class. */
export function entitySpans(classes: readonly (EntityClass | undefined)[]): EntitySpan[] {
  const spans: EntitySpan[] = [];
  classes.forEach((entity, i) => {
    if (!entity) return;
    if (classes[i - 1] === entity) spans.at(-1)!.end++;
    else spans.push({ entity, start: i, end: i + 1 });
  });
  return spans;
}

/** The labels of the facts that handwritten mentions make. They belong to no class, and any document may have them. */
export const MENTION_LABELS: Record<EntityClass, Label> = {
  ORG: classlessLabel('mention_organization', 'A company or other body, named in handwriting', {
    entity: 'Organization',
  }),
  PERSON: classlessLabel('mention_person', 'A person, named in handwriting', { entity: 'Person' }),
  GPE: classlessLabel('mention_place', 'A country, state or city, named in handwriting', { entity: 'Place' }),
  NORP: classlessLabel('mention_group', 'A nationality, religion or political group, named in handwriting'),
  DATE: classlessLabel('mention_date', 'A date or a period, in handwriting'),
  OTHER: classlessLabel('mention_other', 'Any other name, or an amount or a time, in handwriting'),
};
