import type { Spelling } from '../domain/entity.js';
import { indexBy } from '../domain/grouped-by.js';
import { alsoPrinted, isPrintedFor, type ListedSuccession, meanSameCompany } from './listed-successions.js';
import { organization } from './rules/organization.js';
import { hasName, searchedBlocks } from './spelling.js';

/** Recognises the companies in listed successions. A company's key is the id of the first name listed for it. */
export class CompanyNames {
  private readonly byBlock = new Map<string, { name: Spelling; company: string }[]>();
  private readonly companies = new Map<string, string>();

  /** `aliasesOf` gives the names that the user has declared to be the same company's. */
  constructor(listed: readonly ListedSuccession[], aliasesOf: (name: Spelling) => Spelling[]) {
    for (const given of listed.flatMap(({ predecessor, successor }) => [predecessor, successor])) {
      if (this.companies.has(given.id)) continue;
      const names = [given, ...alsoPrinted(given), ...aliasesOf(given)];
      const company = names.flatMap((name) => this.typed(name))[0] ?? given.id;
      this.companies.set(given.id, company);
      for (const [block, inBlock] of indexBy(names, searchedBlocks))
        this.byBlock.set(block, [...(this.byBlock.get(block) ?? []), ...inBlock.map((name) => ({ name, company }))]);
    }
  }

  /** The blocks that hold every spelling of these companies. */
  get blocks(): string[] {
    return [...this.byBlock.keys()];
  }

  of(listed: Spelling): string {
    return this.companies.get(listed.id)!;
  }

  /** The companies that a document's spelling may name. */
  printed(spelling: Spelling): string[] {
    return this.fitting(spelling, isPrintedFor);
  }

  /**
   * The companies that an entity with these spellings is. A short name does not count if a full name contradicts it:
   * "Fairchild" may have been linked to Fairchild Corporation.
   */
  ofEntity(spellings: readonly Spelling[]): string[] {
    const certain = spellings.flatMap((spelling) => this.fitting(spelling, hasName));
    const isUnopposed = (spelling: Spelling, name: Spelling): boolean =>
      isPrintedFor(spelling, name) && !spellings.some((other) => organization.similarity!.conflict(other, name));
    return [...new Set([...certain, ...spellings.flatMap((spelling) => this.fitting(spelling, isUnopposed))])];
  }

  /** The companies that a typed name means. */
  typed(name: Spelling): string[] {
    return this.fitting(name, meanSameCompany);
  }

  private fitting(spelling: Spelling, fits: (spelling: Spelling, name: Spelling) => boolean): string[] {
    const near = new Set(spelling.blocks.flatMap((block) => this.byBlock.get(block) ?? []));
    return [...new Set([...near].flatMap(({ name, company }) => (fits(spelling, name) ? company : [])))];
  }
}
