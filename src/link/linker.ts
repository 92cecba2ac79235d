import { parts } from '../domain/decision.js';
import type { Spelling, StoredSpelling, Suggestion } from '../domain/entity.js';
import type { LinkTransaction } from '../domain/link-transaction.js';
import type { Aliases } from './aliases.js';
import { Blocks } from './blocks.js';
import { clustersOf } from './clusters.js';
import { fileArrivals, narrowBlocksOf, refileAfter, refileCrowdsOf } from './crowds.js';
import { handOn } from './handing-on.js';
import { type Member, neighbourhoodOf, type Survey, Surveyor } from './neighbourhood.js';
import { isOfSuccession, linkSuccessions } from './read-ownership.js';
import { IDENTICAL } from './rules/rules.js';
import { joinCores, leaveCores } from './shortcuts.js';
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
  surveyor: Surveyor,
  start: Survey[],
  gone = new Set<string>(),
): Promise<void> {
  const { aliases } = surveyor;
  const reached = await neighbourhoodOf(surveyor, start);
  const surveys = reached.filter(({ spelling }) => !gone.has(spelling.id));
  const clusters = clustersOf(surveys, aliases, await unprintedAmong(transaction, surveys));
  if (clusters.length > 0) await transaction.regroup(clusters);
  // Their cores may have changed.
  await transaction.refileSpellings(
    clusters.flatMap(({ entity, spellings }) => (entity.type === 'Person' ? spellings : [])),
  );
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
  const unknown = [...distinct.values()].filter(({ id }) => !stored.has(id));
  const guests = [...stored.values()].filter(
    (each) => each.entity !== each.id && mayBeUnprinted(each) && !anchorOf(each),
  );
  if (unknown.length === 0) return guests;
  const blocks = new Blocks(transaction);
  const anchors = unknown.flatMap((spelling) => anchorOf(spelling) ?? []);
  const [sides] = await Promise.all([
    Sides.on(transaction, [...unknown, ...anchors]),
    blocks.read(narrowBlocksOf(unknown)),
  ]);
  const arriving = await fileArrivals(transaction, unknown, blocks, sides);
  const surveyor = new Surveyor(transaction, aliases, arriving, blocks);
  const surveys = await surveyor.survey(arriving, sides);
  const open = await joinCores(transaction, surveyor, surveys, stored);
  const left = open.map(({ spelling }) => spelling);
  await recluster(transaction, new Surveyor(transaction, aliases, left), open);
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

/** Records the suggestions of spellings that have come to stand for their crowds. */
async function suggestFor(transaction: LinkTransaction, surveyor: Surveyor, spellings: Member[]): Promise<void> {
  await transaction.putSuggestions(suggestionsOf(await surveyor.survey(spellings), surveyor.aliases));
}

/** Clusters these spellings afresh, after a decision or an alias has changed. Gives their surveys. */
export async function relink(transaction: LinkTransaction, aliases: Aliases, spellings: Member[]): Promise<Survey[]> {
  const refiled = await refileCrowdsOf(transaction, spellings);
  const surveyor = new Surveyor(transaction, aliases);
  await suggestFor(transaction, surveyor, [...refiled.values()]);
  const surveys = await surveyor.survey(spellings.map((spelling) => refiled.get(spelling.id) ?? spelling));
  await recluster(transaction, surveyor, surveys);
  return surveys;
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
  await transaction.putSuggestions(suggestionsOf(await relink(transaction, aliases, spellings), aliases));
}

/** Takes the spellings that a document had, and clusters afresh what those that went with it held together or kept apart. */
export async function unlink(transaction: LinkTransaction, aliases: Aliases, former: StoredSpelling[]): Promise<void> {
  const removed = former.filter(({ documents }) => documents === 0);
  const refiled = await refileAfter(transaction, removed);
  const surveyor = new Surveyor(transaction, aliases);
  await suggestFor(transaction, surveyor, [...refiled.values()]);
  const surveys = await surveyor.survey(removed);
  await handOn(transaction, aliases, surveys);
  const open = await leaveCores(transaction, surveyor, surveys);
  await recluster(transaction, new Surveyor(transaction, aliases), open, new Set(removed.map(({ id }) => id)));
  await rehost(transaction, aliases, former);
}
