import type { Entity } from '../domain/entity.js';
import { badInput, FactloomError } from '../domain/errors.js';
import type { EntityType } from '../domain/fact.js';
import { normalizeName } from '../link/rules/rules.js';
import { LONGEST_NAME } from '../link/spelling.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';

/** Queries parse the name of any other type as a number or symbol, so it must be one of the entity's spellings. */
const FREELY_NAMED: readonly EntityType[] = ['Organization', 'Person', 'Place'];

/** Normalizes a display name, and throws if it would mislead. */
export async function checkedDisplayName(graph: KnowledgeGraph, { id, type }: Entity, typed: string): Promise<string> {
  const name = normalizeName(typed.replace(/\p{Cs}/gu, ''));
  if (!name || name.length > LONGEST_NAME)
    throw badInput(`A name needs a letter or a digit, and at most ${LONGEST_NAME} characters.`);
  if (!FREELY_NAMED.includes(type)) {
    const own = [...new Set((await graph.printedSpellings([id], graph.store)).map(({ text }) => text))];
    if (own.includes(name)) return name;
    const message = `A ${type} is shown under one of its own spellings: "${own.sort().join('", "')}". To change the number, correct its fact.`;
    throw badInput(message);
  }
  // Two people may share a name.
  const owners = type === 'Person' ? [] : await graph.entitiesNamed(name, type);
  if (owners.length === 0 || owners.some((owner) => owner.id === id)) return name;
  const message = `"${name}" already names "${owners[0]!.name}" (${owners[0]!.id}). Merge the two, or choose another name.`;
  throw new FactloomError('CONFLICT', message, { present: { entities: owners, decisions: [] } });
}
