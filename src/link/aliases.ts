import type { Spelling } from '../domain/entity.js';
import { indexBy } from '../domain/grouped-by.js';
import { CompanyNames } from './company-names.js';
import { type ListedSuccession, type SuccessionEntries, withShipped } from './listed-successions.js';
import { anchorOf, hasName, nameKeys } from './spelling.js';

/** One entry of the aliases file: names that all mean one entity. The first is the display name. */
export type AliasGroup = (Spelling & { written: string })[];

export class Aliases {
  private readonly byKey = new Map<string, Set<AliasGroup>>();
  private readonly companies: Map<string, Spelling>;
  private readonly companiesByBlock: Map<string, Spelling[]>;

  private known?: Aliases['successions'];

  constructor(
    readonly groups: AliasGroup[] = [],
    private readonly entries: SuccessionEntries = { listed: [], off: [] },
  ) {
    for (const group of groups) {
      for (const key of group.flatMap(nameKeys)) this.byKey.set(key, (this.byKey.get(key) ?? new Set()).add(group));
    }
    const companies = groups.flat().filter(({ type }) => type === 'Organization');
    this.companies = new Map(companies.map((name) => [name.id, name]));
    this.companiesByBlock = indexBy([...this.companies.values()], ({ blocks }) => blocks);
  }

  /** The renamings and acquisitions from the aliases file and from the shipped list. */
  get successions(): { listed: ListedSuccession[]; names: CompanyNames } {
    if (this.known) return this.known;
    const listed = withShipped(this.entries);
    return (this.known = { listed, names: new CompanyNames(listed, (name) => this.groupsOf(name).flat()) });
  }

  /**
   * The listed company names in a block. They are linked as if a document printed them, so that an entry for "onsemi"
   * also covers ON Semiconductor, but they are never stored.
   */
  companiesIn(block: string): Spelling[] {
    return this.companiesByBlock.get(block) ?? [];
  }

  /** Whether a spelling is such a listed name. A stored company always has a context, and therefore another id. */
  isListed({ id }: { id: string }): boolean {
    return this.companies.has(id);
  }

  groupsOf(spelling: Spelling): AliasGroup[] {
    if (this.groups.length === 0) return [];
    const groups = new Set(nameKeys(spelling).flatMap((key) => [...(this.byKey.get(key) ?? [])]));
    return [...groups].filter((group) => group.some((name) => hasName(spelling, name)));
  }

  /** The display name, as the user wrote it, of the first entry that lists any of these spellings. */
  nameToShow(spellings: readonly Spelling[]): string | undefined {
    if (this.groups.length === 0) return undefined;
    // If someone has split a listed company, only one of the resulting entities gets the name.
    const isShown = (spelling: Spelling, [name]: AliasGroup): boolean =>
      !this.isListed(name!) || spelling.id === name!.id;
    const groups = new Set(
      spellings.flatMap((spelling) => this.groupsOf(spelling).filter((group) => isShown(spelling, group))),
    );
    return groups.size > 0 ? this.groups.find((group) => groups.has(group))![0]!.written : undefined;
  }

  /** A spelling's aliases. Empty if it has an anchor, because the anchor gets them instead. */
  namesFor(spelling: Spelling): Spelling[] {
    const groups = this.groupsOf(spelling);
    return groups.length > 0 && anchorOf(spelling) ? [] : groups.flat();
  }
}
