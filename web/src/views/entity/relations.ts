import { type Connection, PAGING } from '../../graphql.ts';
import { ENTITY, type Entity } from '../../types.ts';
import { labelName } from '../../wording.ts';

export type TitledEntity = Entity & { title?: string | null };
export const TITLED_ENTITY = `${ENTITY} ... on Patent { title }`;

/** One kind of relation, seen from one of its ends. */
export interface Kind {
  name: string;
  direction: 'OUT' | 'IN';
}

export interface Relation {
  from: TitledEntity;
  to: TitledEntity;
  confidence: number;
}
export const RELATION = `confidence from { ${TITLED_ENTITY} } to { ${TITLED_ENTITY} }`;
export const RELATIONS = `totalCount nodes { ${RELATION} } ${PAGING}`;

export type RelationGroup = Kind & { relations: Connection<Relation> };

export const farEnd = ({ direction }: Kind, { from, to }: Relation): TitledEntity => (direction === 'OUT' ? to : from);

/** How a relation reads from its subject, and from its object. */
const WORDING: Record<string, [out: string, back: string]> = {
  HOLDS: ['Holds', 'Held by'],
  INVENTED: ['Invented', 'Invented by'],
  INVENTED_FOR: ['Invented for', 'Has inventions by'],
  REPRESENTS: ['Agent for', 'Represented by'],
  CITES: ['Cites', 'Cited by'],
  PUBLISHED_AS: ['Published as', 'Filed as'],
  CLAIMS_PRIORITY: ['Claims the priority of', 'Priority claimed by'],
  DERIVES_FROM: ['Derives from', 'Parent of'],
  NATIONAL_PHASE_OF: ['National phase of', 'Entered a national phase as'],
  PUBLISHED_EARLIER_AS: ['Published earlier as', 'Granted as'],
  CLASSIFIED_AS: ['In IPC class', 'IPC class of'],
  CPC_CLASSIFIED_AS: ['In CPC class', 'CPC class of'],
  MAKES: ['Makes', 'Made by'],
  PACKAGED_AS: ['Packaged as', 'Package of'],
  PROTECTED_BY: ['Protected by', 'Protects'],
  MENTIONS_PART: ['Mentions the part', 'Mentioned by'],
  MENTIONS_PATENT: ['Mentions the patent', 'Mentioned by'],
  RENAMED_TO: ['Renamed to', 'Formerly'],
  ACQUIRED_BY: ['Acquired by', 'Acquired'],
};

/** The words that lead from an entity to the far end. A class's own relation has only its name. */
export function relationName({ name, direction }: Kind): string {
  const [out, back] = WORDING[name] ?? [labelName(name), `${labelName(name)} (incoming)`];
  return direction === 'OUT' ? out : back;
}
