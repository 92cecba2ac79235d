import type { DocumentState } from '../domain/document-graph.js';
import { groupsOf } from '../domain/grouped-by.js';
import {
  type Attachment,
  entityMentions,
  relationKey,
  relationRow,
  type Resolve,
  type Support,
  type SupportedRelation,
  supportedRelations,
} from './attachment.js';
import { difference, incoming, outgoing } from './content-change.js';
import type { Writes } from './engine.js';

/** A document's mentions of entities and its support for relations; or some of them. */
export interface Ties extends Attachment {
  relations: SupportedRelation[];
}

export const tiesOf = (document: DocumentState, resolve: Resolve): Ties => ({
  document: document.id,
  mentions: entityMentions(document, resolve),
  relations: supportedRelations(document.id, document, resolve),
});

/** What has to be detached, and then attached, to turn one state of a document into the next. */
export function changedTies(former: Ties, next: Ties): { detached: Ties; attached: Ties } {
  const { document } = next;
  const mentions = difference(former.mentions, next.mentions, ({ entity }) => entity.handle);
  const relations = difference(former.relations, next.relations, relationKey);
  return {
    detached: { document, mentions: outgoing(mentions), relations: outgoing(relations) },
    attached: { document, mentions: incoming(mentions), relations: incoming(relations) },
  };
}

const mentioning = (ties: readonly Ties[]): Ties[] => ties.filter(({ mentions }) => mentions.length > 0);

export function attach(writes: Writes, ties: readonly Ties[]): void {
  const attachments = mentioning(ties);
  // A store rewrites a relation's whole list of supports to add to it, so each gets all its new ones at once.
  const relations = groupsOf(
    ties.flatMap((each) => each.relations),
    relationKey,
  ).map((same) => (same.length === 1 ? same[0]! : { ...same[0]!, supports: same.flatMap(({ supports }) => supports) }));
  if (attachments.length > 0) writes.attach(attachments);
  if (relations.length > 0) writes.addRelations(relations.map(relationRow));
}

/** Withdraws the documents' support; a relation that others support too is put back with theirs. */
export async function detach(writes: Writes, ties: readonly Ties[]): Promise<void> {
  const attachments = mentioning(ties);
  if (attachments.length > 0) writes.detach(attachments);

  const supported = ties.flatMap((each) => each.relations);
  const relations = [...new Map(supported.map((relation) => [relationKey(relation), relation])).values()];
  if (relations.length === 0) return;
  const ids = new Set(ties.map(({ document }) => document));
  const taken = await writes.takeRelations(relations);
  const remaining = relations
    .map((relation, index) => {
      const supports = JSON.parse(taken[index]!) as Support[];
      return { ...relation, supports: supports.filter(([document]) => !ids.has(document)) };
    })
    .filter(({ supports }) => supports.length > 0);
  if (remaining.length > 0) writes.addRelations(remaining.map(relationRow));
}
