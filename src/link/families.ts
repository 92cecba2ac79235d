import type { FamilyLink } from '../domain/family.js';
import { groupedBy, groupsOf } from '../domain/grouped-by.js';

/** A patent's tie to something that it names by `link`. With no link, the patent is itself the one named. */
interface FamilyTie {
  patent: string;
  link?: FamilyLink;
  filed: string;
  doubtful: boolean;
}

/** Why a patent is in a family: it shares something with a member that is nearer to the one asked about. */
export interface Kinship {
  patent: string;
  /** That nearer member. Absent for the patent that was asked about. */
  through?: string;
  /** Its own link to what they share, and then the nearer member's. A patent that is itself what they share has none. */
  links: FamilyLink[];
  /** The lowest confidence on the path from the patent that was asked about. */
  confidence: number;
}

/** Dates, ids and types are ASCII. */
const ascending = (a = '', b = ''): number => Number(a > b) - Number(a < b);

const byPatentAndType = (a: FamilyTie, b: FamilyTie): number =>
  ascending(a.patent, b.patent) || ascending(a.link?.type, b.link?.type);

/** Whether a group includes the application or publication itself, and not just patents that name it. */
const isOwn = (group: FamilyTie[]): boolean => group.some(({ link }) => !link || link.type === 'PUBLISHED_AS');

/**
 * Groups the patents that name one number by which application they mean. One misread digit gives an unrelated
 * application's number, but seldom its date too, so different dates stay apart. A number with no date counts only if it
 * is not doubtful, and joins the most common date.
 */
function groupByFilingDate(ties: readonly FamilyTie[]): FamilyTie[][] {
  const dated = ties.filter(({ filed }) => filed);
  const undated = ties.filter(({ filed, doubtful }) => !filed && !doubtful);
  const [leading = [], ...others] = groupsOf(dated, ({ filed }) => filed)
    .filter((group) => group.length > 1 || !group[0]!.doubtful)
    .sort((a, b) => b.length - a.length || Number(isOwn(b)) - Number(isOwn(a)) || ascending(a[0]!.filed, b[0]!.filed));
  return [[...leading, ...undated], ...others].filter((group) => group.length > 1);
}

/** All `links` must lead to the same application or publication. */
function tiesIn(links: readonly FamilyLink[]): FamilyTie[] {
  const own = links
    .slice(0, 1)
    .flatMap(({ named, namedFiled }) =>
      namedFiled === null ? [] : { patent: named, filed: namedFiled, doubtful: false },
    );
  return [...own, ...links.map((link) => ({ patent: link.patent, link, filed: link.filed, doubtful: link.doubtful }))];
}

/**
 * Patents are one family where they share an application or a publication, directly or through other members. It
 * depends on the links alone, and not on their order.
 */
export class Families {
  private readonly groupsOfPatent = new Map<string, FamilyTie[][]>();
  private readonly linksTo: Map<string, FamilyLink[]>;
  private linksOfPatent?: Map<string, FamilyLink[]>;

  /** For each application or publication, `links` must have all links to it or none. */
  constructor(private readonly links: readonly FamilyLink[]) {
    this.linksTo = groupedBy(links, ({ named }) => named);
    for (const group of [...this.linksTo.values()].flatMap((each) => groupByFilingDate(tiesIn(each)))) {
      for (const { patent } of group)
        if (!this.groupsOfPatent.get(patent)?.push(group)) this.groupsOfPatent.set(patent, [group]);
    }
  }

  /** The ingested members, nearest first, beginning with the patent itself. */
  membersOf(patent: string): Kinship[] {
    const members = new Map<string, Kinship>([[patent, { patent, links: [], confidence: 1 }]]);
    const walked = new Set<FamilyTie[]>();
    for (const nearer of members.values()) {
      for (const group of this.groupsInOrder(nearer.patent, walked)) {
        walked.add(group);
        const ties = group.toSorted(byPatentAndType);
        const own = ties.find((tie) => tie.patent === nearer.patent)!;
        for (const tie of ties) {
          if (members.has(tie.patent)) continue;
          const links = [tie.link, own.link].filter((link) => link !== undefined);
          const confidence = Math.min(nearer.confidence, ...links.map((link) => link.confidence));
          members.set(tie.patent, { patent: tie.patent, through: nearer.patent, links, confidence });
        }
      }
    }
    return [...members.values()];
  }

  /** What these members name that was not ingested: applications and other publications. */
  namedBy(members: readonly Kinship[]): Kinship[] {
    this.linksOfPatent ??= groupedBy(this.links, ({ patent }) => patent);
    const named = new Map<string, Kinship>();
    for (const { patent, confidence } of members) {
      for (const link of (this.linksOfPatent.get(patent) ?? []).toSorted((a, b) => ascending(a.type, b.type))) {
        if (link.namedFiled !== null || link.doubtful || named.has(link.named) || link.named === members[0]!.patent)
          continue;
        const weakest = Math.min(confidence, link.confidence);
        named.set(link.named, { patent: link.named, through: patent, links: [link], confidence: weakest });
      }
    }
    return [...named.values()];
  }

  /** For each patent that is not alone, one member that stands for its whole family. */
  representatives(): Map<string, string> {
    const representatives = new Map<string, string>();
    const walked = new Set<FamilyTie[]>();
    for (const first of this.groupsOfPatent.keys()) {
      if (representatives.has(first)) continue;
      const members = new Set([first]);
      for (const member of members) {
        representatives.set(member, first);
        for (const group of this.groupsOfPatent.get(member)!) {
          if (!walked.has(group)) for (const { patent } of group) members.add(patent);
          walked.add(group);
        }
      }
    }
    return representatives;
  }

  /**
   * A patent's unvisited groups. Those that include the application itself come first, as they explain kinship best.
   * The rest are sorted by id, so that the explanation does not depend on the order of ingestion.
   */
  private groupsInOrder(patent: string, walked: ReadonlySet<FamilyTie[]>): FamilyTie[][] {
    const keyOf = (group: FamilyTie[]): string =>
      `${Number(!isOwn(group))} ${group.find(({ link }) => link)!.link!.named}`;
    return (this.groupsOfPatent.get(patent) ?? this.groupOfUnread(patent))
      .filter((group) => !walked.has(group))
      .map((group) => ({ group, key: keyOf(group) }))
      .sort((a, b) => ascending(a.key, b.key))
      .map(({ group }) => group);
  }

  /** A publication that was not ingested belongs with the patents that name it. */
  private groupOfUnread(patent: string): FamilyTie[][] {
    const links = (this.linksTo.get(patent) ?? []).filter(({ namedFiled }) => namedFiled === null);
    return groupByFilingDate(tiesIn(links.map((link) => ({ ...link, namedFiled: '' })))).filter(isOwn);
  }
}

/** Fetches the links that have any of these entities at the given end. */
export type LinksAt = (entities: readonly string[], end: 'patent' | 'named') => Promise<FamilyLink[]>;

/** Loads these patents' families, with two queries per step. Patents list all ancestors, so steps are few. */
export async function familiesAround(patents: readonly string[], linksAt: LinksAt): Promise<Families> {
  const links: FamilyLink[] = [];
  const [reached, asked] = [new Set(patents), new Set<string>()];
  const newAmong = (ids: readonly string[], known: Set<string>): string[] =>
    ids.filter((id) => !known.has(id) && known.add(id));
  for (let next = [...reached]; next.length > 0;) {
    const own = await linksAt(next, 'patent');
    const found = await linksAt(newAmong([...next, ...own.map(({ named }) => named)], asked), 'named');
    for (const link of found) links.push(link);
    const ingested = found.flatMap(({ patent, named, namedFiled }) => (namedFiled === null ? patent : [patent, named]));
    next = newAmong(ingested, reached);
  }
  return new Families(links);
}
