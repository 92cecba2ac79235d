import type { Entity } from '../domain/entity.js';
import type { EntityType } from '../domain/fact.js';
import type { GraphReader } from '../graph/graph-store.js';
import type { SimilarName } from '../graph/queries.js';
import type { Aliases } from '../link/aliases.js';
import { readOrganization } from '../link/rules/organization-name.js';
import { compareNames } from '../link/rules/person.js';
import { LINK_THRESHOLD } from '../link/rules/rules.js';
import { spellingOf } from '../link/spelling.js';
import { TYPO_TOLERANT_TYPES } from '../search/typos.js';
import { significantDigits } from '../values/digits.js';
import type { KnowledgeGraph } from './knowledge-graph.js';

/* People type less of a name than documents print. This finds every entity that they may mean, and does not choose. */

/** The name may have quotation marks of its own, as in OOO "Kvant". */
const QUOTED = /^\s*["“](.+)["”]\s*$/;
/** Fewer digits are as likely the middle of a part's number. */
const BARE_NUMBER = /^\s*\d{6,13}\s*$/;
const MAX_OFFICES = 50;

const distinctEntities = (entities: readonly Entity[]): Entity[] => [
  ...new Map(entities.map((entity) => [entity.id, entity])).values(),
];

/**
 * The companies whose names begin with the text: "Tesla" may mean Tesla Motors or Tesla, Inc. A text with a legal form,
 * or one that is an alias, is taken as a complete name.
 */
function companiesBeginning(text: string, names: readonly SimilarName[], aliases: Aliases): Entity[] {
  const spelling = spellingOf('Organization', text);
  const typed = spelling && readOrganization(spelling.text)[0];
  if (!typed?.words.length || typed.families.length > 0 || aliases.groupsOf(spelling!).length > 0) return [];
  const begins = (name: string): boolean =>
    readOrganization(name).some(({ words }) => typed.words.every((word, i) => word === words[i]));
  return names.flatMap(({ entity, spelling }) => (entity.type === 'Organization' && begins(spelling) ? entity : []));
}

const peopleNamed = (text: string, names: readonly SimilarName[]): Entity[] =>
  names.flatMap(({ entity, spelling }) =>
    entity.type === 'Person' && (compareNames(text, spelling)?.score ?? 0) >= LINK_THRESHOLD ? entity : [],
  );

/** The patents of any office whose number is exactly these digits. */
async function patentsNumbered(store: GraphReader, digits: string): Promise<Entity[]> {
  const { items } = await store.search({ text: digits, kinds: ['name'] }, { first: MAX_OFFICES });
  const matches = ({ type, name }: Entity): boolean =>
    type === 'Patent' && significantDigits(name.slice(2)) === significantDigits(digits) && /^[A-Z]{2}\d+$/.test(name);
  return items.flatMap(({ item }) => (item.kind === 'name' && matches(item.entity) ? item.entity : []));
}

/**
 * The entities that a typed name may mean: those with that name, and companies whose names begin with it. If there are
 * none, people who have that name plus a middle name. A name in quotation marks matches only exactly.
 */
export async function entitiesMatchingName(
  store: GraphReader,
  graph: KnowledgeGraph,
  typed: string,
  type?: EntityType,
): Promise<Entity[]> {
  const quoted = QUOTED.exec(typed)?.[1];
  const text = quoted ?? typed;
  const named = await graph.entitiesNamed(text, type);
  if (named.length === 0 && !quoted && (type ?? 'Patent') === 'Patent' && BARE_NUMBER.test(text))
    return patentsNumbered(store, text.trim());
  const isSettled = named.length > 0 && named.every((entity) => entity.type !== 'Organization');
  if (quoted || isSettled || (type && !TYPO_TOLERANT_TYPES.includes(type))) return named;
  const names = (await store.namesLike(text, type)).filter(({ typos }) => typos === 0);
  const companies = distinctEntities([...named, ...companiesBeginning(text, names, graph.aliases)]);
  // "Texas" does not become Texas Instruments just because no other company begins so. `entitiesLike` suggests it.
  return named.length > 0 || companies.length > 1 ? companies : distinctEntities(peopleNamed(text, names));
}

/** The entities with a name that has each typed word or a typo of it, the closest first. */
export const entitiesLike = async (store: GraphReader, text: string, type?: EntityType): Promise<Entity[]> =>
  distinctEntities((await store.namesLike(text, type)).map(({ entity }) => entity));
