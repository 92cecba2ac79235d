import { Arg, Ctx, ID, Mutation, Query, Resolver } from 'type-graphql';
import { EntityDecisions } from '../review/entity-decisions.js';
import { isDocumentDecision, ReviewedDocuments } from '../review/reviewed-documents.js';
import type { Context } from './context.js';

/** Lets a client learn whether it may write, and undo what it wrote. */
@Resolver()
export class UndoResolver {
  @Query(() => Boolean, { description: 'Whether this caller may send mutations. A read-only token may not.' })
  mayWrite(@Ctx() context: Context) {
    return !context.readOnly;
  }

  @Mutation(() => [ID], {
    description:
      'The ids of the decisions that earlier mutations in this request stored. Repeating an existing decision stores none.',
  })
  decisionsTaken(@Ctx() context: Context) {
    return [...context.decisionsTaken];
  }

  @Mutation(() => [ID], {
    description: 'Undoes exactly these decisions, unless a later one builds on them. Returns their ids.',
  })
  async undoDecisions(
    @Arg('ids', () => [ID], { description: 'From `decisionsTaken`; of one document, or of entities.' }) ids: string[],
    @Ctx() context: Context,
  ) {
    const onDocument = ids.filter(isDocumentDecision);
    if (onDocument.length > 0) {
      const { undoDecisions } = await import('../review/undo.js');
      await undoDecisions(new ReviewedDocuments(context.graph, context.classes), onDocument);
    }
    for (const id of ids.filter((each) => !isDocumentDecision(each)).reverse())
      await new EntityDecisions(context.graph).undo(id);
    context.clearCache();
    return ids;
  }
}
