import { FieldResolver, Resolver, Root } from 'type-graphql';
import { handwritingOn, type RawPage } from '../domain/page.js';
import { Page } from '../schema/document.js';
import { HandwrittenWord } from '../schema/handwriting.js';

/** For the cost of a query: about how many words a handwritten page has. */
const WORDS_PER_PAGE = 100;

@Resolver(() => Page)
export class HandwritingResolver {
  @FieldResolver(() => [HandwrittenWord], {
    complexity: WORDS_PER_PAGE,
    description: 'Its handwritten words in reading order; none on a printed page.',
  })
  handwriting(@Root() page: RawPage) {
    return handwritingOn(page);
  }
}
