import { Args, Ctx, Extensions, FieldResolver, Resolver, Root } from 'type-graphql';
import { firstPageOf } from '../domain/origin.js';
import type { StoredDocument } from '../graph/queries.js';
import { MAX_RELATED, type RelatedDocument as Related, relatedDocuments } from '../related/related-documents.js';
import { summariesOf } from '../related/summary.js';
import { Document } from '../schema/document.js';
import {
  Passage,
  RelatedDocument,
  RelatedDocumentArgs,
  RelatedDocumentConnection,
} from '../schema/related-document.js';
import { parseQuery } from '../search/query.js';
import { snippetOf } from '../search/snippet.js';
import { checkClassName } from './conditions.js';
import type { Context } from './context.js';
import { arrayConnection } from './paging.js';

@Resolver(() => Document)
export class DocumentRelatedResolver {
  @FieldResolver(() => RelatedDocumentConnection, {
    description: `The documents with the most similar subject, best first; ${MAX_RELATED} at most.`,
  })
  @Extensions({ searches: true })
  async related(
    @Root() document: StoredDocument,
    @Args(() => RelatedDocumentArgs) args: RelatedDocumentArgs,
    @Ctx() context: Context,
  ) {
    const className = typeof args.class === 'string' ? checkClassName(context, args.class) : undefined;
    return arrayConnection('related', args, await relatedDocuments(context.store, document, className));
  }
}

@Resolver(() => RelatedDocument)
export class RelatedDocumentResolver {
  @FieldResolver(() => Passage, {
    description: 'The passage with the most shared words, or else the text that its vector was made from.',
  })
  @Extensions({ searches: true })
  async passage(@Root() { document, words }: Related, @Ctx() context: Context): Promise<Passage> {
    // The words are in lower case, so none can be taken for an operator.
    const query = words.join(' OR ');
    const [[best] = []] = await context.store.matchingPages(query, [document.id]);
    const page = best && (await context.page(document.id, best.page));
    // A snippet centres on the rarest word. Passing each word's rank as its frequency centres it on the best.
    if (page)
      return { page: page.number, snippet: snippetOf(page.text, parseQuery(words.join(' ')), [...words.keys()]) };
    const { title, abstract, opening } = (await summariesOf(context.store, [document]))[0]!;
    return { page: firstPageOf(document), snippet: snippetOf(`${title}\n${abstract || opening}`, parseQuery(query)) };
  }
}
