import { parseDocument } from 'yaml';
import type { Spelling } from '../domain/entity.js';
import { FactloomError } from '../domain/errors.js';
import { ENTITY_TYPES, type EntityType } from '../domain/fact.js';
import { anchorOf, bearsName, nameKeys, spellingOf } from './spelling.js';

/** Names that a user declares to be one entity's. The first is the one to show. */
export type AliasGroup = Spelling[];

export class Aliases {
  private readonly byKey = new Map<string, Set<AliasGroup>>();

  constructor(readonly groups: AliasGroup[] = []) {
    for (const group of groups) {
      for (const key of group.flatMap(nameKeys)) this.byKey.set(key, (this.byKey.get(key) ?? new Set()).add(group));
    }
  }

  /** The groups that list this spelling's name. */
  groupsOf(spelling: Spelling): AliasGroup[] {
    if (this.groups.length === 0) return [];
    const groups = new Set(nameKeys(spelling).flatMap((key) => [...(this.byKey.get(key) ?? [])]));
    return [...groups].filter((group) => group.some((name) => bearsName(spelling, name)));
  }

  /** The other names of a spelling. One that has an anchor leaves this to its anchor. */
  namesFor(spelling: Spelling): Spelling[] {
    const groups = this.groupsOf(spelling);
    return groups.length > 0 && anchorOf(spelling) ? [] : groups.flat();
  }
}

/** Reads YAML of the form `Organization: { Name to show: [other name, …] }`. */
export function parseAliases(yaml: string, file: string): Aliases {
  const refuse = (problem: string): never => {
    throw new FactloomError('BAD_INPUT', `${file}: ${problem}`);
  };
  // Every scalar is text: a part such as 1E10 or 0402 is no number.
  const document = parseDocument(yaml, { schema: 'failsafe' });
  if (document.errors[0]) refuse(`${document.errors[0].message}\nCorrect the YAML.`);
  const entries = (value: unknown, expected: string): [string, unknown][] => {
    if (value === null || value === '') return [];
    return typeof value === 'object' && !Array.isArray(value) ? Object.entries(value) : refuse(expected);
  };

  const groups = entries(document.toJS(), 'begin with an entity type, such as "Organization:".').flatMap(
    ([heading, names]) => {
      const type: EntityType =
        ENTITY_TYPES.find((name) => name.toLowerCase() === heading.toLowerCase()) ??
        refuse(`"${heading}" is no entity type. Use one of ${ENTITY_TYPES.join(', ')}.`);
      return entries(names, `under ${heading}, write each entry as "Name: [other name, …]".`).map(([shown, others]) =>
        [shown, others]
          .flat()
          .map(
            (name) =>
              (typeof name === 'string' ? spellingOf(type, name) : undefined) ??
              refuse(`the entry "${shown}" has something that is not a name. Write it as "Name: [other name, …]".`),
          ),
      );
    },
  );
  return new Aliases(groups);
}
