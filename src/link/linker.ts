import { parts } from '../domain/decision.js';
import type { Spelling, StoredSpelling, Suggestion } from '../domain/entity.js';
import type { LinkTransaction } from '../domain/link-transaction.js';
import type { Aliases } from './aliases.js';
import { clustersOf } from './clusters.js';
import { handOn } from './handing-on.js';
import { type Member, neighbourhoodOf, partnersOf, type Survey, survey } from './neighbourhood.js';
import { isOfSuccession, linkSuccessions } from './read-ownership.js';
import { IDENTICAL } from './rules/rules.js';
import { Sides } from './sides.js';
import { afresh, anchorOf, isPersonsAnchor } from './spelling.js';

/** Of a number or a part, say. Documents may print it, or name it only as the anchor of what they print. */
const mayBeUnprinted = (spelling: Spelling): boolean => !spelling.context && !isPersonsAnchor(spelling);

/** The anchors that no document prints. It matters only where a decision can part them from their bearers. */
async function unprintedAmong(transaction: LinkTransaction, surveys: Survey[]): Promise<Set<string>> {
  const spellings = surveys.map(({ spelling }) => spelling);
  const unprinted = new Set(spellings.filter(isPersonsAnchor).map(({ id }) => id));
  if (!surveys.some(({ decisions }) => decisions.some(parts))) return unprinted;
  const anchors = new Set(surveys.map(({ anchor }) => anchor));
  for (const { id } of spellings.filter((each) => each.entity && anchors.has(each.id) && mayBeUnprinted(each))) {
    if ((await transaction.documentsMentioning([id])).length === 0) unprinted.add(id);
  }
  return unprinted;
}

async function recluster(
  transaction: LinkTransaction,
  aliases: Aliases,
  start: Survey[],
  arriving: Spelling[],
  gone = new Set<string>(),
): Promise<void> {
  const reached = await neighbourhoodOf(transaction, aliases, start, arriving);
  const surveys = reached.filter(({ spelling }) => !gone.has(spelling.id));
  const clusters = clustersOf(surveys, aliases, await unprintedAmong(transaction, surveys));
  if (clusters.length > 0) await transaction.regroup(clusters);
  const isInSuccession = ({ spelling, decisions }: Survey): boolean =>
    spelling.type === 'Organization' &&
    (decisions.some(isOfSuccession) || aliases.successions.names.printed(spelling).length > 0);
  if (reached.some(isInSuccession)) await linkSuccessions(transaction, aliases);
}

/** Sure matches are kept too: the store shows them only where an ambiguity has kept the two apart. */
function suggestionsOf(surveys: Survey[], aliases: Aliases): Suggestion[] {
  const matches = surveys
    .flatMap((each) => each.matches)
    .filter(({ score, other }) => score < IDENTICAL && !aliases.isListed(other));
  return [
    ...new Map(
      matches.map(({ first, second, score, reasons }) => [first + second, { first, second, score, reasons }]),
    ).values(),
  ];
}

/**
 * Gives each of these spellings an entity. Those already stored cost one look-up, whatever the size of the graph.
 * Returns the few to `rehost` once their documents are written.
 */
export async function linkSpellings(
  transaction: LinkTransaction,
  aliases: Aliases,
  spellings: Spelling[],
): Promise<Spelling[]> {
  const distinct = new Map(spellings.map((spelling) => [spelling.id, spelling]));
  const stored = new Map(
    (await transaction.spellings([...distinct.keys()])).map((spelling) => [spelling.id, spelling]),
  );
  const arriving = [...distinct.values()].filter(({ id }) => !stored.has(id));
  const guests = [...stored.values()].filter(
    (each) => each.entity !== each.id && mayBeUnprinted(each) && !anchorOf(each),
  );
  if (arriving.length === 0) return guests;
  const surveys = await survey(transaction, aliases, arriving, arriving);

  // A known name in a new context that matches nothing else joins its anchor's entity and cannot change it otherwise.
  const joining: (Spelling & { entity: string })[] = [];
  const open = surveys.filter((each) => {
    const anchor = stored.get(each.anchor ?? '');
    if (anchor?.text !== each.spelling.text || each.decisions.length > 0 || partnersOf(each).length > 0) return true;
    joining.push({ ...each.spelling, entity: anchor.entity });
    return false;
  });
  if (joining.length > 0) await transaction.addSpellings(joining);
  await recluster(
    transaction,
    aliases,
    open,
    open.map(({ spelling }) => spelling),
  );
  const suggestions = suggestionsOf(surveys, aliases);
  if (suggestions.length > 0) await transaction.putSuggestions(suggestions);
  return [...guests, ...surveys.filter(({ sides }) => sides.length > 0).map(({ spelling }) => spelling)];
}

/** Takes spellings that documents may have begun or ceased to print. A parted anchor is an entity only while one does. */
export async function rehost(transaction: LinkTransaction, aliases: Aliases, spellings: Spelling[]): Promise<void> {
  const stored = await transaction.spellings(spellings.filter(mayBeUnprinted).map(({ id }) => id));
  const sides = await Sides.on(transaction, stored);
  const parted = stored.filter((spelling) => sides.of(spelling).some(({ decision }) => parts(decision)));
  if (parted.length > 0) await relink(transaction, aliases, parted);
}

/** Clusters these spellings afresh, after a decision or an alias has changed. */
export async function relink(transaction: LinkTransaction, aliases: Aliases, spellings: Member[]): Promise<void> {
  await recluster(transaction, aliases, await survey(transaction, aliases, spellings, []), []);
}

/** Files, compares and clusters afresh some spellings that older rules have linked. */
export async function relinkByPresentRules(
  transaction: LinkTransaction,
  aliases: Aliases,
  stored: StoredSpelling[],
): Promise<void> {
  const spellings = stored.map((spelling) => ({ ...spelling, ...afresh(spelling) }));
  await transaction.removeSuggestions(spellings.map(({ id }) => id));
  await transaction.refileSpellings(spellings);
  const surveys = await survey(transaction, aliases, spellings, []);
  await recluster(transaction, aliases, surveys, []);
  await transaction.putSuggestions(suggestionsOf(surveys, aliases));
}

/** Takes the spellings that a document had, and clusters afresh what those that went with it held together or kept apart. */
export async function unlink(transaction: LinkTransaction, aliases: Aliases, former: StoredSpelling[]): Promise<void> {
  const removed = former.filter(({ documents }) => documents === 0);
  const start = await survey(transaction, aliases, removed, []);
  await handOn(transaction, aliases, start);
  await recluster(transaction, aliases, start, [], new Set(removed.map(({ id }) => id)));
  await rehost(transaction, aliases, former);
}
