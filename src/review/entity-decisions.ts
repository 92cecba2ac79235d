import type { Decision, Entity, StoredSpelling } from '../domain/entity.js';
import { badInput, FactloomError } from '../domain/errors.js';
import { distinctById } from '../domain/grouped-by.js';
import type { LinkTransaction } from '../domain/link-transaction.js';
import { isSuccessionDate, SUCCESSION_DATE_FORM, type SuccessionKind } from '../domain/ownership.js';
import { decide, decisionsBuiltOn, separatingDecisions, mergesContradicted, withoutHosted } from '../link/decisions.js';
import { splitSpellings } from '../link/split.js';
import { relink } from '../link/linker.js';
import type { Ownership, Succession } from '../link/ownership.js';
import { isSuccessionDecision, linkSuccessions, readOwnership } from '../link/read-ownership.js';
import { Sides, spellingsDecided } from '../link/sides.js';
import { isStandIn } from '../link/spelling.js';
import type { KnowledgeGraph } from '../pipeline/knowledge-graph.js';
import { checkedDisplayName } from './display-name.js';

/** Why a decision was refused, and the decisions that block it. */
interface Obstacle {
  message: string;
  decisions: readonly Decision[];
}

const OVERRULE = 'To go ahead all the same, undo that decision, or give its id as "overrule".';

const unlessOverruled = (overrule: readonly string[], decisions: Decision[], message: string): Obstacle | undefined =>
  decisions.every(({ id }) => overrule.includes(id)) ? undefined : { message: `${message} ${OVERRULE}`, decisions };

const namesOf = (entities: readonly Entity[]): string =>
  [...new Set(entities.map(({ name }) => `"${name}"`))].join(' and ');

function dismissals({ decisions }: Sides, entities: readonly Entity[]): Obstacle | undefined {
  const dismissed = entities.filter((entity) => entity.dismissed);
  if (dismissed.length === 0) return undefined;
  const message = `Someone has dismissed ${namesOf(dismissed)}. Undo that decision first.`;
  return { message, decisions: decisions.filter(({ kind }) => kind === 'dismiss') };
}

function cycle(
  ownership: Ownership,
  earlier: string,
  later: string,
  [first, second]: readonly Entity[],
): Obstacle | undefined {
  const between = new Set(ownership.stepsFrom([earlier], 'predecessor'));
  const steps = ownership.stepsFrom([later], 'successor').filter((step) => between.has(step));
  if (steps.length === 0) return undefined;
  return {
    message: `"${second!.name}" is a predecessor of "${first!.name}", and no company can succeed itself. Undo that decision first, or switch the case off in aliases.yaml.`,
    decisions: steps.flatMap(({ decision }) => decision ?? []),
  };
}

/** Applies decisions on entities. One that contradicts another is refused, unless it lists that one in `overrule`. */
export class EntityDecisions {
  constructor(
    private readonly graph: KnowledgeGraph,
    /** Collects the id of each decision that is stored. */
    private readonly decisionIds: string[] = [],
  ) {}

  async merge(ids: readonly string[], overrule: readonly string[] = []): Promise<Entity> {
    const entities = await this.existing(ids);
    if (new Set(entities.map(({ type }) => type)).size > 1 || new Set(ids).size < 2)
      throw badInput('A merge needs two or more entities of one type. Check the ids.');
    const name = await this.commonestName(entities);
    await this.withEntitiesLocked(ids, entities, async (transaction, groups, sides) => {
      const message = `Someone has decided that ${namesOf(entities)} are not one.`;
      const obstacle =
        dismissals(sides, entities) ?? unlessOverruled(overrule, separatingDecisions(groups, sides), message);
      if (!obstacle && groups.length > 1) await decide(transaction, this.graph.aliases, 'merge', groups, sides, name);
      return obstacle;
    });
    return (await this.existing([ids[0]!]))[0]!;
  }

  async keepApart(ids: readonly string[]): Promise<Entity[]> {
    const entities = await this.existing(ids);
    if (new Set(ids).size !== 2 || entities.some(({ type }) => type !== entities[0]!.type))
      throw badInput('Give two entities of one type. To divide one entity, use "splitEntity".');
    await this.withEntitiesLocked(ids, entities, async (transaction, groups, sides) => {
      if (groups.length === 1) {
        const message = `These are one entity now, ${namesOf(entities)}. To part them, undo their merge or use "splitEntity".`;
        return { message, decisions: sides.decisions.filter(({ kind }) => kind === 'merge') };
      }
      const coversAll = (decision: Decision): boolean =>
        groups.flat().every((spelling) => sides.indexesOf(decision, [spelling]).size > 0);
      if (!separatingDecisions(groups, sides).some(coversAll))
        await decide(transaction, this.graph.aliases, 'keep_apart', groups, sides);
    });
    return this.existing(ids);
  }

  /** Moves some spellings of an entity, or its mentions in some documents, to a new entity. */
  async split(
    id: string,
    part: { spellings?: readonly string[]; documents?: readonly string[] },
    overrule: readonly string[] = [],
  ): Promise<{ separated: Entity; remaining: Entity }> {
    const entities = await this.existing([id]);
    let halves: StoredSpelling[][] = [];
    await this.withEntitiesLocked([id], entities, async (transaction, [spellings], sides) => {
      const documents = await transaction.documentStates([...new Set(part.documents)]);
      const missing = part.documents?.find((wanted) => !documents.some((document) => document.id === wanted));
      if (missing !== undefined)
        throw new FactloomError('NOT_FOUND', `There is no document "${missing}". Check the id.`);
      const [leaving, staying] = (halves = splitSpellings(entities[0]!, spellings!, {
        texts: part.spellings ?? [],
        documents,
      }));
      const obstacle = unlessOverruled(
        overrule,
        mergesContradicted(leaving, staying, sides),
        `Someone has merged ${namesOf(entities)} with all that this would take out of it.`,
      );
      if (!obstacle) await decide(transaction, this.graph.aliases, 'split', halves, sides);
      return obstacle;
    });
    const [separated, remaining] = await this.existing(halves.map(([first]) => first!.id));
    return { separated: separated!, remaining: remaining! };
  }

  /** Sets the display name. */
  async name(id: string, typed: string): Promise<Entity> {
    const entities = await this.existing([id]);
    const name = await checkedDisplayName(this.graph, entities[0]!, typed);
    await this.withEntitiesLocked([id], entities, async (transaction, groups, sides) => {
      const isRepeated =
        entities[0]!.name === name && sides.decisions.find(({ kind }) => kind === 'name')?.value === name;
      if (!isRepeated) await decide(transaction, this.graph.aliases, 'name', groups, sides, name);
      return undefined;
    });
    return (await this.existing([id]))[0]!;
  }

  /** Marks an entity as junk. */
  async dismiss(id: string): Promise<Entity> {
    await this.withEntitiesLocked([id], await this.existing([id]), async (transaction, groups, sides) => {
      if (!sides.decisions.some(({ kind }) => kind === 'dismiss'))
        await decide(transaction, this.graph.aliases, 'dismiss', groups, sides);
      return undefined;
    });
    return (await this.existing([id]))[0]!;
  }

  /** Records that the first of two companies was renamed to, or acquired by, the second. */
  async recordSuccession(ids: [string, string], kind: SuccessionKind, date: string): Promise<Decision> {
    if (!isSuccessionDate(date)) throw badInput(`"${date}" is no date. ${SUCCESSION_DATE_FORM}`);
    const entities = await this.existing(ids);
    if (entities.some(({ type }) => type !== 'Organization') || entities[0]!.id === entities[1]!.id)
      throw badInput('A succession needs two organizations. If they were merged, undo that first.');
    let decision: Decision | undefined;
    await this.withEntitiesLocked(ids, entities, async (transaction, groups, sides) => {
      if (groups.length < 2) return { message: 'These have just become one entity.', decisions: [] };
      const [earlier, later] = groups.map(([first]) => first!.entity) as [string, string];
      const ownership = await readOwnership(transaction, this.graph.aliases);
      const obstacle = dismissals(sides, entities) ?? cycle(ownership, earlier, later, entities);
      if (obstacle) return obstacle;
      const isSame = (step: Succession): boolean =>
        ownership.holds(step) &&
        step.kind === kind &&
        step.date === date &&
        step.predecessor.keys.includes(earlier) &&
        step.successor.keys.includes(later);
      decision =
        ownership.all.find(isSame)?.decision ??
        (await decide(transaction, this.graph.aliases, kind, groups, sides, date));
    });
    return decision!;
  }

  /** Leaves the graph as if a decision had not been taken, and returns the entities that it was about. */
  async undo(id: string): Promise<Entity[]> {
    let spellings: StoredSpelling[] = [];
    const later = await this.graph.store.write(async (transaction) => {
      const [decision] = await transaction.decisions([id]);
      if (!decision) {
        throw new FactloomError(
          'NOT_FOUND',
          `There is no decision "${id}". It may be undone already. An entity's field "decisions" lists them.`,
        );
      }
      spellings = await spellingsDecided(transaction, [decision]);
      const built = decisionsBuiltOn(decision, spellings, await Sides.load(transaction, spellings));
      if (built.length > 0) return built;
      await transaction.removeDecision(id);
      await relink(transaction, this.graph.aliases, spellings);
      if (isSuccessionDecision(decision)) await linkSuccessions(transaction, this.graph.aliases);
      // Replace the stand-ins that only this decision needed with their original spellings.
      const entities = (await transaction.spellings(spellings.map((each) => each.id))).map(({ entity }) => entity);
      const standIns = (await transaction.spellingsOf(entities)).filter(isStandIn).map((each) => each.id);
      const documents = await transaction.documentStates(await transaction.documentsMentioning(standIns));
      for (const state of documents) await this.graph.relink(transaction, state);
      return [];
    });
    const ids = spellings.map((each) => each.id);
    if (later.length > 0) {
      const message = 'Later decisions build on this one. Undo them first, or change the entity with "splitEntity".';
      throw await this.conflict(ids, { message, decisions: later });
    }
    return this.current(ids);
  }

  /** The name of the entity with the most documents. Undefined on a tie, and then the linking rules choose. */
  private async commonestName(entities: readonly Entity[]): Promise<string | undefined> {
    const ids = entities.map(({ id }) => id);
    const listed = await this.graph.store.documentsOf(ids, { first: 0 });
    const most = Math.max(...listed.map(({ total }) => total));
    const [name, other] = new Set(entities.filter((_, i) => listed[i]!.total === most).map((entity) => entity.name));
    return other === undefined ? name : undefined;
  }

  /** Runs `work` under the write lock, on the spellings of each distinct entity and the decisions that are on them. */
  private async withEntitiesLocked(
    ids: readonly string[],
    entities: readonly Entity[],
    work: (transaction: LinkTransaction, groups: StoredSpelling[][], sides: Sides) => Promise<Obstacle | undefined>,
  ): Promise<void> {
    let added: string[] = [];
    const obstacle = await this.graph.store.write(async (transaction) => {
      // An entity's id is also a spelling's id, so this finds the entity even if it has been merged since the look-up.
      const found = await transaction.spellings([...ids, ...entities.map(({ id }) => id)]);
      const entityOf = (id: string): string | undefined => found.find((spelling) => spelling.id === id)?.entity;
      const current = [...new Set(ids.map((id, i) => entityOf(id) ?? entityOf(entities[i]!.id)))];
      if (!current.every((id) => id !== undefined))
        return { message: 'One of these entities has just changed. Look at them again.', decisions: [] };
      const spellings = await transaction.spellingsOf(current);
      const sides = await Sides.load(transaction, spellings);
      const groups = current.map((id) => spellings.filter(({ entity }) => entity === id));
      const own = groups.map((group) => withoutHosted(group, sides));
      const refused = await work(transaction, own, sides);
      const earlier = new Set(sides.decisions.map(({ id }) => id));
      added = (await Sides.load(transaction, spellings)).decisions.flatMap(({ id }) => (earlier.has(id) ? [] : id));
      return refused;
    });
    if (obstacle) throw await this.conflict(ids, obstacle);
    this.decisionIds.push(...added);
  }

  private async conflict(ids: readonly string[], { message, decisions }: Obstacle): Promise<FactloomError> {
    const present = {
      entities: await this.current(ids),
      decisions: decisions.map(({ id, kind, decidedAt }) => ({ id, kind: kind.toUpperCase(), decidedAt })),
    };
    return new FactloomError('CONFLICT', message, { present });
  }

  /** The distinct entities that these ids mean now. */
  private async current(ids: readonly string[]): Promise<Entity[]> {
    return distinctById((await this.graph.store.entities(ids)).filter((entity) => entity !== null));
  }

  private async existing(ids: readonly string[]): Promise<Entity[]> {
    return (await this.graph.store.entities(ids)).map((entity, i) => {
      if (!entity)
        throw new FactloomError('NOT_FOUND', `There is no entity "${ids[i]}". Find its id with the query "entities".`);
      return entity;
    });
  }
}
