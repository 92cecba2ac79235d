import type { SubjectType } from './class-links.js';
import { classlessLabel, type Label } from './document-class.js';
import type { BuiltInRelation } from './document-graph.js';

/** The labels of the numbers that a document's text names. They belong to no class, and any document may have them. */
export const TEXT_MENTION_LABELS: Record<SubjectType, Label> = {
  Part: classlessLabel('mention_part', 'A part that the text names', { type: 'part-number', entity: 'Part' }),
  Patent: classlessLabel('mention_patent', 'A patent that the text names', { type: 'patent-number', entity: 'Patent' }),
};

/** These lead from what a document describes to what its text names. */
export const TEXT_MENTION_RELATIONS: Record<SubjectType, BuiltInRelation> = {
  Part: 'MENTIONS_PART',
  Patent: 'MENTIONS_PATENT',
};

export const isTextMention = ({ label }: { label: string }): boolean =>
  label === TEXT_MENTION_LABELS.Part.name || label === TEXT_MENTION_LABELS.Patent.name;
