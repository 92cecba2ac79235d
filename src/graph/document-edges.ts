import type { DocumentState } from '../domain/document-graph.js';
import { groupsOf } from '../domain/grouped-by.js';
import {
  type Attachment,
  entityMentions,
  relationKey,
  relationRow,
  type ResolveSpelling,
  type Support,
  type SupportedRelation,
  supportedRelations,
} from './attachment.js';
import { difference, incoming, outgoing } from './content-change.js';
import type { Writes } from './engine.js';

/** A document's mentions of entities and its support for relations, or a part of them. */
export interface DocumentEdges extends Attachment {
  relations: SupportedRelation[];
}

export const documentEdgesOf = (document: DocumentState, resolve: ResolveSpelling): DocumentEdges => ({
  document: document.id,
  mentions: entityMentions(document, resolve),
  relations: supportedRelations(document.id, document, resolve),
});

/** What has to be detached, and then attached, to turn one state of a document into the next. */
export function changedEdges(
  former: DocumentEdges,
  next: DocumentEdges,
): { detached: DocumentEdges; attached: DocumentEdges } {
  const { document } = next;
  const mentions = difference(former.mentions, next.mentions, ({ entity }) => entity.handle);
  const relations = difference(former.relations, next.relations, relationKey);
  return {
    detached: { document, mentions: outgoing(mentions), relations: outgoing(relations) },
    attached: { document, mentions: incoming(mentions), relations: incoming(relations) },
  };
}

const withMentions = (documents: readonly DocumentEdges[]): DocumentEdges[] =>
  documents.filter(({ mentions }) => mentions.length > 0);

export function attach(writes: Writes, documents: readonly DocumentEdges[]): void {
  // A store rewrites a relation's whole list of supports to add to it, so all new supports are added at once.
  const relations = groupsOf(
    documents.flatMap((each) => each.relations),
    relationKey,
  ).map((same) => (same.length === 1 ? same[0]! : { ...same[0]!, supports: same.flatMap(({ supports }) => supports) }));
  writes.attach(withMentions(documents));
  writes.addRelations(relations.map(relationRow));
}

/** Removes the documents' mentions and supports. A relation that others also support is put back with theirs. */
export async function detach(writes: Writes, documents: readonly DocumentEdges[]): Promise<void> {
  writes.detach(withMentions(documents));
  const supported = documents.flatMap((each) => each.relations);
  const relations = [...new Map(supported.map((relation) => [relationKey(relation), relation])).values()];
  if (relations.length === 0) return;
  const ids = new Set(documents.map(({ document }) => document));
  const taken = await writes.takeRelations(relations);
  const remaining = relations
    .map((relation, index) => {
      const supports = JSON.parse(taken[index]!) as Support[];
      return { ...relation, supports: supports.filter(([document]) => !ids.has(document)) };
    })
    .filter(({ supports }) => supports.length > 0);
  writes.addRelations(remaining.map(relationRow));
}
