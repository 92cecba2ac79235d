import { FieldResolver, Resolver, Root } from 'type-graphql';
import { displayBox, type RawPage } from '../domain/page.js';
import { Page } from '../schema/document.js';
import { Word } from '../schema/word.js';

/** For the cost of a query: about how many words a printed page has. */
const WORDS_PER_PAGE = 500;

@Resolver(() => Page)
export class WordResolver {
  @FieldResolver(() => [Word], {
    complexity: WORDS_PER_PAGE,
    description: 'Its words with their boxes, in no set order.',
  })
  words(@Root() page: RawPage) {
    return page.words.map(({ text, box }) => ({ text, box: displayBox(page, box) }));
  }
}
