import type { Spelling } from './entity.js';
import type { EntityType, Fact, Origin } from './fact.js';
import type { ParagraphSpan } from './flow.js';
import type { RawPage } from './page.js';
import type { DocumentRecord } from './record.js';
import type { Review } from './review.js';
import type { RuleVersions } from './rule-versions.js';
import type { Table } from './table.js';

/** The entity types at each end of a relation. GraphQL's typed fields rely on them. */
export interface RelationEnds extends Record<'from' | 'to', readonly EntityType[]> {
  /** The end at which one entity can have thousands of these relations. Stores index that end. */
  hub: 'from' | 'to';
}

export const RELATION_ENDS = {
  HOLDS: { from: ['Organization', 'Person'], to: ['Patent'], hub: 'from' },
  INVENTED: { from: ['Person'], to: ['Patent'], hub: 'from' },
  /** The person is an inventor on one of the organization's patents. */
  INVENTED_FOR: { from: ['Person'], to: ['Organization'], hub: 'to' },
  REPRESENTS: { from: ['Organization', 'Person'], to: ['Patent'], hub: 'from' },
  CITES: { from: ['Patent'], to: ['Patent'], hub: 'to' },
  PUBLISHED_AS: { from: ['Application'], to: ['Patent'], hub: 'from' },
  CLAIMS_PRIORITY: { from: ['Patent'], to: ['Application'], hub: 'to' },
  /** To a parent, which may be a provisional application. */
  DERIVES_FROM: { from: ['Patent'], to: ['Application', 'Patent'], hub: 'to' },
  /** To the international or European application, or its publication. */
  NATIONAL_PHASE_OF: { from: ['Patent'], to: ['Application', 'Patent'], hub: 'to' },
  /** To its application's publication, where that has a number of its own. */
  PUBLISHED_EARLIER_AS: { from: ['Patent'], to: ['Patent'], hub: 'to' },
  CLASSIFIED_AS: { from: ['Patent'], to: ['IpcClass'], hub: 'to' },
  /** To a symbol of the CPC, which extends the IPC. */
  CPC_CLASSIFIED_AS: { from: ['Patent'], to: ['IpcClass'], hub: 'to' },
  MAKES: { from: ['Organization'], to: ['Part'], hub: 'from' },
  PACKAGED_AS: { from: ['Part'], to: ['Package'], hub: 'to' },
  PROTECTED_BY: { from: ['Part'], to: ['Patent'], hub: 'to' },
  MENTIONS_PART: { from: ['Patent', 'Part'], to: ['Part'], hub: 'to' },
  MENTIONS_PATENT: { from: ['Patent', 'Part'], to: ['Patent'], hub: 'to' },
  RENAMED_TO: { from: ['Organization'], to: ['Organization'], hub: 'to' },
  ACQUIRED_BY: { from: ['Organization'], to: ['Organization'], hub: 'to' },
} satisfies Record<string, RelationEnds>;
export type BuiltInRelation = keyof typeof RELATION_ENDS;
export const BUILT_IN_RELATIONS = Object.keys(RELATION_ENDS) as BuiltInRelation[];

/** A built-in relation, or one that a class declares. Its name matches RELATION_NAME. */
export type RelationType = string;
export const RELATION_NAME = /^[A-Z][A-Z0-9_]{0,63}$/;

export const isBuiltIn = (type: RelationType): type is BuiltInRelation => Object.hasOwn(RELATION_ENDS, type);

/** The end that stores index. For a class's own relation either end is as likely, so it is `from`. */
export const hubOf = (type: RelationType): 'from' | 'to' => (isBuiltIn(type) ? RELATION_ENDS[type].hub : 'from');

/** Identifies a fact within its document. */
export const factKey = (fact: Pick<Fact, 'label' | 'rank' | 'serial'>): string =>
  `${fact.label}:${fact.serial ?? fact.rank}`;

/** A spelling in one document. A document has at most one for each spelling. */
export interface Mention {
  spelling: string;
  /**
   * Keys of the facts whose value REFERS_TO it; a fact refers to at most one spelling. A mention with no facts, no
   * `describes` and no statement only keeps its spelling stored: it does not link the document to the entity.
   */
  facts: string[];
  /** The document DESCRIBES it (its own patent, a datasheet's parts) and does not merely mention it. */
  describes?: boolean;
  /** For a described patent, its filing date in ISO 8601. */
  filed?: string;
  /** For a described part, keys of the facts that apply to it: its ratings, package and maker. */
  ratings?: string[];
}

/** One document's assertion that a relation holds between two of its mentions. */
export interface Statement {
  type: RelationType;
  /** Spelling ids. */
  from: string;
  to: string;
  /** Keys of the facts that support it. */
  facts: string[];
  confidence: number;
  /** For a family relation: the filing date of the application or publication that the patent names, in ISO 8601. */
  filed?: string;
  /** For a family relation: the number may be misread. */
  doubtful?: boolean;
}

/** A document's links to entities. They depend on that document alone. */
export interface DocumentLinks {
  mentions: Mention[];
  statements: Statement[];
  /** Spellings that have decisions on them and that the document no longer has. If one returns, its decisions apply. */
  resting?: Spelling[];
}

/** What is kept of a page: enough to search it, and to extract from it again without OCR. */
export interface StoredPage extends RawPage {
  text: string;
  /** Absent if an older layout version made the text. */
  spans?: ParagraphSpan[];
}

/** All that is stored for one document but its pages and tables. */
export interface DocumentState extends DocumentLinks {
  id: string;
  name: string;
  mediaType: string;
  origin?: Origin;
  class: string | null;
  facts: Fact[];
  /** By kind and then rank. */
  records?: DocumentRecord[];
  /** Absent if they are the current ones. */
  versions?: RuleVersions;
  /** What people have decided about it. */
  review?: Review;
}

export interface DocumentLayout {
  pages: StoredPage[];
  /** In reading order. */
  tables?: Table[];
}

export interface DocumentGraph extends DocumentState, DocumentLayout {}
