import { Args, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { badInput } from '../domain/errors.js';
import { lineOf } from '../domain/page.js';
import { Document } from '../schema/document.js';
import { Box } from '../schema/fact.js';
import { PageMatch, PageMatchConnection, Snippet, TextArgs } from '../schema/search.js';
import { boxesOf } from '../search/boxes.js';
import { parseQuery } from '../search/query.js';
import { snippetOf } from '../search/snippet.js';
import type { Context } from './context.js';
import { layOutPage, MAX_WORDS_LAID_OUT } from './pages.js';
import { arrayConnection } from './paging.js';

/** In characters: enough for a long title. */
const MAX_SEARCH_LENGTH = 500;
/** Query cost: boxes need the page's layout, which takes as long as this many values. */
export const BOXES_PER_PAGE = 20;

/** A page that fits the search `text`. */
export interface FoundPage {
  document: string;
  page: number;
  score: number;
  text: string;
}

export function checkedText(text: string): string {
  if (text.length > MAX_SEARCH_LENGTH) throw badInput(`Give "text" at most ${MAX_SEARCH_LENGTH} characters.`);
  return text;
}

const pageOf = async ({ document, page }: FoundPage, context: Context) =>
  (await context.page(document, page)) ?? context.failAsDeleted();

export async function boxesOn(found: FoundPage, context: Context): Promise<Box[]> {
  const page = await pageOf(found, context);
  const { paragraphs } =
    page.words.length > MAX_WORDS_LAID_OUT
      ? { paragraphs: [{ role: 'text' as const, text: '', lines: page.words.map((word) => lineOf([word])) }] }
      : await layOutPage(page, context);
  return boxesOf(page, paragraphs, parseQuery(found.text));
}

@Resolver(() => Document)
export class DocumentSearchResolver {
  @FieldResolver(() => PageMatchConnection, { description: 'Its pages that fit a search, in their order.' })
  async search(@Root() { id: document }: Document, @Args(() => TextArgs) args: TextArgs, @Ctx() context: Context) {
    const text = checkedText(args.text);
    const pages = (await context.matchingPages(document, text)).toSorted((a, b) => a.page - b.page);
    return arrayConnection('matching pages', args, pages, (match): FoundPage => ({ ...match, document, text }));
  }
}

@Resolver(() => PageMatch)
export class PageMatchResolver {
  @FieldResolver(() => Snippet, { description: 'The text around the match.' })
  async snippet(@Root() found: FoundPage, @Ctx() context: Context) {
    const { text } = await pageOf(found, context);
    if (context.budget.mustWait()) await context.budget.wait();
    return snippetOf(text, parseQuery(found.text));
  }

  @FieldResolver(() => [Box], {
    complexity: BOXES_PER_PAGE,
    description: 'The matched words in reading order. A match that runs over two lines has a box on each.',
  })
  boxes(@Root() found: FoundPage, @Ctx() context: Context) {
    return boxesOn(found, context);
  }
}
