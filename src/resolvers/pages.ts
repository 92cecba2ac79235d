import { FieldResolver, Resolver, Root } from 'type-graphql';
import { displayBox, type RawPage } from '../domain/page.js';
import { Page } from '../schema/document.js';
import { PageError } from '../schema/errors.js';
import { Word } from '../schema/word.js';
import { clientReport } from './client-report.js';

/** For the cost of a query: about how many words a printed page has. */
const WORDS_PER_PAGE = 500;

@Resolver(() => Page)
export class PageResolver {
  @FieldResolver(() => PageError, {
    nullable: true,
    description: 'Why it could not be read. Such a page is not an empty one.',
  })
  error(@Root() { error }: RawPage) {
    return error && clientReport(error);
  }

  @FieldResolver(() => [Word], {
    complexity: WORDS_PER_PAGE,
    description: 'Its words with their boxes, in no set order.',
  })
  words(@Root() page: RawPage) {
    return page.words.map(({ text, box }) => ({ text, box: displayBox(page, box) }));
  }
}
