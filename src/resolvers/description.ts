import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { type FlowPage, flowPageOf, runningText } from '../domain/flow.js';
import { firstPageOf } from '../domain/origin.js';
import type { StoredDocument } from '../graph/queries.js';
import { DESCRIBED_CLASS, descriptionOf } from '../pipeline/description.js';
import { PageArgs } from '../schema/connection.js';
import { SectionConnection } from '../schema/description.js';
import { Document } from '../schema/document.js';
import { type Entity, Patent } from '../schema/entity.js';
import type { Context } from './context.js';
import { layOutPage } from './pages.js';
import { arrayConnection } from './paging.js';
import { preferredPublication } from './preferred-publication.js';

async function sectionsIn(document: StoredDocument | undefined, page: PageArgs, context: Context) {
  const pages: FlowPage[] = [];
  const listed =
    document?.class === DESCRIBED_CLASS
      ? await context.pagesOf(document.id, firstPageOf(document), document.pageCount)
      : [];
  // Pages stored by an older version have no spans until re-extraction, so they are laid out here.
  for (const own of listed)
    pages.push(own.spans ? flowPageOf(own.number, own.text, own.spans) : runningText(await layOutPage(own, context)));
  if (context.budget.mustWait()) await context.budget.wait();
  return arrayConnection('description', page, descriptionOf(pages, document?.mediaType));
}

@Resolver(() => Document)
export class DocumentDescriptionResolver {
  @FieldResolver(() => SectionConnection, { description: 'A patent’s description, in sections.' })
  description(@Root() document: StoredDocument, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return sectionsIn(document, page, context);
  }
}

@Resolver(() => Patent)
export class PatentDescriptionResolver {
  @FieldResolver(() => SectionConnection, { description: 'The description in the publication that gives its claims.' })
  async description(@Root() patent: Entity, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return sectionsIn(await preferredPublication(patent, context), page, context);
  }
}
