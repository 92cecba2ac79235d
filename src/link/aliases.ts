import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';
import type { Spelling } from '../domain/entity.js';
import { FactloomError } from '../domain/errors.js';
import { ENTITY_TYPES, type EntityType } from '../domain/fact.js';
import { SUCCESSION_KINDS } from '../domain/ownership.js';
import { CompanyNames } from './company-names.js';
import { indexBy } from './index-by.js';
import { type ListedSuccession, readSuccessions, type SuccessionEntries, withShipped } from './listed-successions.js';
import { Ownership } from './ownership.js';
import { evenlySpaced } from './rules/rules.js';
import { anchorOf, bearsName, nameKeys, spellingOf } from './spelling.js';

/** Names that a user declares to be one entity's. The first is the one to show. */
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

  /** Who was renamed or acquired, by the user's word or as shipped. */
  get successions(): { listed: ListedSuccession[]; names: CompanyNames } {
    if (this.known) return this.known;
    const listed = withShipped(this.entries);
    return (this.known = { listed, names: new CompanyNames(listed, (name) => this.groupsOf(name).flat()) });
  }

  /**
   * The companies' names in a block. They are linked as if a document printed them, so that "onsemi" brings
   * ON Semiconductor along, but they are never stored.
   */
  companiesIn(block: string): Spelling[] {
    return this.companiesByBlock.get(block) ?? [];
  }

  /** Whether a spelling is one of those names. A stored company always has a context, and so another id. */
  isListed({ id }: { id: string }): boolean {
    return this.companies.has(id);
  }

  /** The groups that list this spelling's name. */
  groupsOf(spelling: Spelling): AliasGroup[] {
    if (this.groups.length === 0) return [];
    const groups = new Set(nameKeys(spelling).flatMap((key) => [...(this.byKey.get(key) ?? [])]));
    return [...groups].filter((group) => group.some((name) => bearsName(spelling, name)));
  }

  /** The name that the first entry for any of these spellings gives, as the user wrote it. */
  nameToShow(spellings: readonly Spelling[]): string | undefined {
    if (this.groups.length === 0) return undefined;
    // Where a person has split a company's entry, the name goes with one part only.
    const isShown = (spelling: Spelling, [name]: AliasGroup): boolean =>
      !this.isListed(name!) || spelling.id === name!.id;
    const groups = new Set(
      spellings.flatMap((spelling) => this.groupsOf(spelling).filter((group) => isShown(spelling, group))),
    );
    return groups.size > 0 ? this.groups.find((group) => groups.has(group))![0]!.written : undefined;
  }

  /** The other names of a spelling. One that has an anchor leaves this to its anchor. */
  namesFor(spelling: Spelling): Spelling[] {
    const groups = this.groupsOf(spelling);
    return groups.length > 0 && anchorOf(spelling) ? [] : groups.flat();
  }
}

/** The shipped cases come first here, so that it is one of the user's entries that closes a cycle. */
function circularEntry({ successions: { listed, names } }: Aliases): string | undefined {
  const company = (name: Spelling) => ({ keys: [names.of(name)], entities: [], name: name.text });
  const steps = listed.map((entry) => ({
    ...entry,
    predecessor: company(entry.predecessor),
    successor: company(entry.successor),
  }));
  return new Ownership(steps.toReversed()).circular[0]?.predecessor.name;
}

const ENTRY_FORM = 'Write it as "Name: [other name, another name]".';

/** Reads YAML of the form `Organization: { Name to show: [other name, …] }`, and the headings `Renamed` and `Acquired`. */
export function parseAliases(yaml: string, file: string): Aliases {
  const refuse = (problem: string): never => {
    throw new FactloomError('BAD_INPUT', `${file}: ${problem}`);
  };
  // YAML forbids indenting with tabs, which editors insert unseen.
  const spaced = yaml.replace(/^[ \t]+/gm, (indent) => indent.replaceAll('\t', '  '));
  // Every command comes here, most with no aliases, and loading the parser would be a tenth of a query's time.
  if (!spaced.trim()) return new Aliases();
  const { parse } = createRequire(import.meta.url)('yaml') as typeof Yaml;
  let content: unknown;
  try {
    // Every scalar is text: a part such as 1E10 or 0402 is no number.
    content = parse(spaced, { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    refuse(`${(error as Error).message}\nCorrect the YAML.`);
  }
  const isEmpty = (value: unknown): boolean => value === null || value === '';
  const entries = (value: unknown, expected: string): [string, unknown][] => {
    if (isEmpty(value)) return [];
    return typeof value === 'object' && !Array.isArray(value) ? Object.entries(value!) : refuse(expected);
  };
  const groupOf = (type: EntityType, shown: string, others: unknown): AliasGroup =>
    [shown, ...[others].flat().filter((name) => !isEmpty(name))].map((name) => {
      const spelling = typeof name === 'string' ? spellingOf(type, name) : undefined;
      if (!spelling) return refuse(`the entry "${shown}" has something that is not a name. ${ENTRY_FORM}`);
      const written = evenlySpaced(name as string);
      return written.includes(';')
        ? refuse(`the entry "${shown}" has a semicolon. ${ENTRY_FORM}`)
        : { ...spelling, written };
    });

  const successions: SuccessionEntries = { listed: [], off: [] };
  const groups = entries(content, 'begin with an entity type, such as "Organization:".').flatMap(([heading, names]) => {
    const kind = SUCCESSION_KINDS.find((name) => name === heading.toLowerCase());
    if (kind) {
      readSuccessions(successions, kind, names, refuse);
      return [];
    }
    const type: EntityType =
      ENTITY_TYPES.find((name) => name.toLowerCase() === heading.toLowerCase()) ??
      refuse(
        `"${heading}" is no entity type. Use one of ${ENTITY_TYPES.join(', ')}, or Renamed or Acquired, and indent the entries under it.`,
      );
    return entries(names, `an entry under ${heading} is malformed. ${ENTRY_FORM}`).map(([shown, others]) =>
      groupOf(type, shown, others),
    );
  });
  const aliases = new Aliases(groups, successions);
  const circular = successions.listed.length > 0 && circularEntry(aliases);
  return circular
    ? refuse(
        `with the entry "${circular}", a company would succeed itself. Take an entry out, or switch a shipped case off.`,
      )
    : aliases;
}
