import type { Spelling, StoredSpelling } from '../domain/entity.js';
import { groupsOf } from '../domain/grouped-by.js';
import type { LinkLookup, LinkTransaction, Regrouped } from '../domain/link-transaction.js';
import { clustersOf } from './clusters.js';
import { explore, piecesAmong } from './core-pieces.js';
import { coreMarkOf, coreOf, isInPartedCore, withCoreMark } from './cores.js';
import { displaces, itemsOf } from './crowds.js';
import { equalsOf, type Member, type Survey, type Surveyor } from './neighbourhood.js';
import { IDENTICAL, SURE } from './rules/rules.js';
import { anchorOf, compareSpellings } from './spelling.js';

/*
 * Clustering reads whole entities, and a prolific inventor has thousands of spellings. These are the cases in which it is
 * certain to give what is stored, with a spelling more or less. Where there is any doubt, the spelling is left to it.
 */

/** A company's matches depend on its role too. Only a person's core says whether a decision has parted its anchor. */
const isPlain = ({ spelling: { type }, sides, decisions, aliased }: Survey): boolean =>
  type !== 'Organization' && (type === 'Person' ? sides : decisions).length === 0 && aliased.length === 0;

/** Matches are applied in the order of their ids, so one that an earlier twin has too changes nothing. */
const addsNoMatch = ({ spelling, matches }: Survey, twins: readonly Member[]): boolean =>
  matches.every(
    ({ score, other }) =>
      score < SURE ||
      score === IDENTICAL ||
      twins.some((twin) => twin.id < spelling.id && compareSpellings(twin, other)?.score === score),
  );

/** A stored entity that keeps all that it has but what other clusters take, and gets these spellings. */
async function partOf(lookup: LinkLookup, id: string, spellings: readonly Spelling[]): Promise<Regrouped> {
  const [[entity], leader] = [await lookup.entitiesOf([id]), await lookup.spellings([id])];
  return { entity: entity!, spellings: [...leader, ...spellings], isPartial: true };
}

/** New spellings that will be in one core, with the stored ones that they bring into it. */
interface Arrivals {
  surveys: Survey[];
  met: Member[];
}

/** A new spelling's anchor and equals. It matches only the first of a crowd, and so none whom people have split from that one. */
function equalsMet(each: Survey, anchor: Member | undefined): Member[] {
  const { spelling, twins, matches } = each;
  const equals = anchor ? [anchor, ...equalsOf(each)] : equalsOf(each);
  if (!twins.some(isInPartedCore)) return equals;
  const matched = matches.filter(({ score }) => score === IDENTICAL).map(({ other }) => other);
  const cores = new Set([...matched, ...(anchor ? [anchor] : [])].map(coreOf));
  const preceded = new Set(twins.filter(({ id, entity }) => entity && id < spelling.id).flatMap(itemsOf));
  const isPassedOver = (twin: Member): boolean =>
    isInPartedCore(twin) &&
    !cores.has(coreOf(twin)) &&
    itemsOf(twin).every((item) => preceded.has(item) || !itemsOf(spelling).includes(item));
  return equals.filter((other) => !isPassedOver(other));
}

function arrivalsByCore(surveys: readonly Survey[], stored: ReadonlyMap<string, Member>): Arrivals[] {
  const parents = new Map<string, string>();
  const rootOf = (id: string): string => {
    let root = id;
    while (parents.has(root)) root = parents.get(root)!;
    if (root !== id) parents.set(id, root);
    return root;
  };
  const met = new Map<Survey, Member[]>();
  for (const each of surveys) {
    const anchor = stored.get(each.anchor ?? '');
    const equals = equalsMet(each, anchor);
    const cores = equals.map((other) => coreOf(other) ?? other.id);
    for (const core of each.anchor && !anchor ? [each.anchor, ...cores] : cores) {
      const [own, other] = [rootOf(each.spelling.id), rootOf(core)];
      if (own !== other) parents.set(own, other);
    }
    met.set(
      each,
      equals.filter(({ entity }) => entity),
    );
  }
  return groupsOf(surveys, ({ spelling }) => rootOf(spelling.id)).map((own) => ({
    surveys: own,
    met: own.flatMap((each) => met.get(each)!),
  }));
}

/** Whether new spellings leave a core's id, its texts and its matches as they are. `hosts` are those of it that they met. */
function fitInto(hosts: readonly Member[], surveys: readonly Survey[]): boolean {
  const [core, isParted] = [coreOf(hosts[0]!)!, isInPartedCore(hosts[0]!)];
  const texts = new Set(hosts.map(({ text }) => text));
  // An anchor that people have parted from all who bear its name is no entity until another comes.
  if (isParted && hosts.every(({ context }) => !context)) return false;
  return surveys.every((each) => {
    const { spelling, anchor, twins } = each;
    const inCore = twins.filter((twin) => coreOf(twin) === core);
    const keepsCore = texts.has(spelling.text) && (anchor !== undefined || spelling.id > core);
    return keepsCore && isPlain(each) && addsNoMatch(each, inCore) && !(isParted && displaces(spelling, twins));
  });
}

/** The whole entities of `guests`, if nothing but identical names bears on them and they can all go into the hosts' core. */
async function absorbable(
  surveyor: Surveyor,
  hosts: readonly Member[],
  guests: readonly Member[],
): Promise<StoredSpelling[] | undefined> {
  if ([...hosts, ...guests].some(coreMarkOf) || guests[0]!.type !== 'Person') return undefined;
  const spellings = await surveyor.lookup.spellingsOf(guests.map(({ entity }) => entity!));
  const texts = new Set(hosts.map(({ text }) => text));
  if (spellings.some((each) => coreMarkOf(each) || !texts.has(each.text))) return undefined;
  const surveys = await surveyor.survey(spellings);
  return surveys.every((each) => isPlain(each) && addsNoMatch(each, [])) ? spellings : undefined;
}

/**
 * Puts new spellings into the stored cores to which they only add, and returns the others. Where they tie entities together,
 * the one with the smallest id is left unread: ids are hashes, so that is the largest as often as its size makes likely.
 */
export async function joinCores(
  transaction: LinkTransaction,
  surveyor: Surveyor,
  arriving: readonly Survey[],
  stored: ReadonlyMap<string, Member>,
): Promise<Survey[]> {
  const open = new Set(arriving);
  const anchors = new Set(arriving.map(({ anchor }) => anchor));
  const joining: (Member & { entity: string })[] = [];
  const absorbed = new Map<string, StoredSpelling[]>();
  const related = arriving.filter(
    ({ spelling, anchor }) => anchor || spelling.type === 'Person' || anchors.has(spelling.id),
  );
  for (const { surveys, met } of arrivalsByCore(related, stored)) {
    if (met.length === 0) continue;
    const core = met.map((each) => coreOf(each)!).reduce((a, b) => (a < b ? a : b));
    const [hosts, guests] = [met.filter((each) => coreOf(each) === core), met.filter((each) => coreOf(each) !== core)];
    if (!fitInto(hosts, surveys)) continue;
    const [entity, mark] = [hosts[0]!.entity!, coreMarkOf(hosts[0]!)];
    if (guests.length > 0) {
      const spellings = await absorbable(surveyor, hosts, guests);
      if (!spellings) continue;
      absorbed.set(entity, spellings);
    }
    for (const each of surveys) {
      joining.push({ ...withCoreMark(each.spelling, mark), entity });
      open.delete(each);
    }
  }
  await transaction.addSpellings(joining);
  for (const [entity, spellings] of absorbed) await transaction.regroup([await partOf(transaction, entity, spellings)]);
  return [...open];
}

/** Whether a removed spelling's core and entity keep their ids and their matches, if the core holds together. */
function mayLeave(each: Survey, removed: readonly Survey[]): boolean {
  const { spelling, twins } = each;
  // Those that went together are not in each other's surveys.
  const matchesIt = ({ spelling: other }: Survey): boolean =>
    other !== spelling && other.type === 'Person' && (compareSpellings(spelling, other)?.score ?? 0) >= SURE;
  if (spelling.type === 'Person' && removed.some(matchesIt)) return false;
  return isPlain(each) && !isInPartedCore(spelling) && coreOf(spelling) !== spelling.id && addsNoMatch(each, twins);
}

/** Says whether the entities are right without a removed spelling, once the small pieces that it alone held on have gone. */
async function leaveCore(transaction: LinkTransaction, surveyor: Surveyor, each: Survey, removed: readonly Survey[]) {
  const { spelling } = each;
  const anchor = anchorOf(spelling);
  const equals = [...new Set([...(anchor ? [anchor] : []), ...equalsOf(each)])];
  const isGone = removed.some((other) => other.spelling.id === anchor?.id);
  if (isGone || !mayLeave(each, removed) || !equals.some(({ text }) => text === spelling.text)) return false;
  const pieces = piecesAmong(equals);
  if (pieces.length === 1) return true;

  const isAlone = removed.every((other) => other === each || other.spelling.entity !== spelling.entity);
  const found = isAlone && !coreMarkOf(spelling) && addsNoMatch(each, []) && (await explore(surveyor, pieces));
  if (!found) return false;
  const texts = new Set(found.rest.map(({ text }) => text));
  const mayGo = (other: Survey): boolean =>
    isPlain(other) && addsNoMatch(other, []) && texts.has(other.spelling.text) && other.spelling.id !== spelling.entity;
  if (!texts.has(spelling.text) || !found.loose.every(mayGo)) return false;
  const clusters = clustersOf(found.loose, surveyor.aliases, new Set());
  if (clusters.length > 0) await transaction.regroup([await partOf(transaction, spelling.entity!, []), ...clusters]);
  return true;
}

/** Takes removed spellings out of the cores that can do without them, and returns the others. */
export async function leaveCores(
  transaction: LinkTransaction,
  surveyor: Surveyor,
  removed: readonly Survey[],
): Promise<Survey[]> {
  const open: Survey[] = [];
  for (const each of removed) if (!(await leaveCore(transaction, surveyor, each, removed))) open.push(each);
  return open;
}
