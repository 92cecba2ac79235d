import { Arg, Args, Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import { FactloomError } from '../domain/errors.js';
import { firstPageOf } from '../domain/origin.js';
import { displayBox, handwritingOn } from '../domain/page.js';
import { layOut } from '../layout/lay-out.js';
import { PageArgs } from '../schema/connection.js';
import { Document } from '../schema/document.js';
import { PageError } from '../schema/errors.js';
import { HandwrittenWord } from '../schema/handwriting.js';
import { Page, PageConnection, Paragraph, Word } from '../schema/page.js';
import { clientReport } from './client-report.js';
import type { Context } from './context.js';
import type { ListedPage } from './page-reads.js';
import { rangeConnection } from './paging.js';

/** Query cost: the typical words and paragraphs of a printed page, and the words of a handwritten one. */
const [WORDS_PER_PAGE, PARAGRAPHS_PER_PAGE, HANDWRITTEN_WORDS_PER_PAGE] = [500, 40, 100];
/** Ten times a dense page. Laying out this many blocks the event loop for a third of a second. */
export const MAX_WORDS_LAID_OUT = 20_000;

export async function layOutPage(listed: ListedPage, context: Context) {
  const page = await context.withWords(listed);
  if (page.words.length > MAX_WORDS_LAID_OUT) {
    const message = `Page ${page.number} has over ${MAX_WORDS_LAID_OUT} words, too many for "paragraphs". Ask for its "text".`;
    throw new FactloomError('QUERY_TOO_COSTLY', message);
  }
  // The pages of one read arrive together, and each takes some milliseconds to lay out.
  if (context.budget.mustWait()) await context.budget.wait();
  return layOut(page);
}

@Resolver(() => Document)
export class DocumentPagesResolver {
  @FieldResolver(() => PageConnection, { description: 'Its pages, in order.' })
  pages(@Root() document: Document, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return rangeConnection('pages', page, document.pageCount, (start, count) =>
      context.pagesOf(document.id, firstPageOf(document) + start, count),
    );
  }

  @FieldResolver(() => Page, { nullable: true, description: 'One of its pages; null if it has no such page.' })
  page(
    @Root() { id }: Document,
    @Arg('number', () => Int, { description: 'Its number in the file, from 1.' }) number: number,
    @Ctx() context: Context,
  ) {
    return context.page(id, number);
  }
}

@Resolver(() => Page)
export class PageResolver {
  @FieldResolver(() => PageError, { nullable: true, description: 'Why it could not be read; null if it was read.' })
  error(@Root() { error }: ListedPage) {
    return error && clientReport(error);
  }

  @FieldResolver(() => [Paragraph], {
    complexity: PARAGRAPHS_PER_PAGE,
    description:
      'Its headings and paragraphs in reading order, followed by text outside the flow, such as running heads.',
  })
  async paragraphs(@Root() listed: ListedPage, @Ctx() context: Context) {
    const page = await layOutPage(listed, context);
    return page.paragraphs.map(({ role, text, mark, box }) => ({ role, text, mark, box: displayBox(page, box) }));
  }

  @FieldResolver(() => [Word], {
    complexity: WORDS_PER_PAGE,
    description: 'Its words with their boxes, in no set order.',
  })
  async words(@Root() listed: ListedPage, @Ctx() context: Context) {
    const page = await context.withWords(listed);
    return page.words.map(({ text, box }) => ({ text, box: displayBox(page, box) }));
  }

  @FieldResolver(() => [HandwrittenWord], {
    complexity: HANDWRITTEN_WORDS_PER_PAGE,
    description: 'Its handwritten words in reading order; none on a printed page.',
  })
  async handwriting(@Root() page: ListedPage, @Ctx() context: Context) {
    return handwritingOn(await context.withWords(page));
  }
}
