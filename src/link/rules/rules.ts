import type { Spelling } from '../../domain/entity.js';

/** Why two spellings may name one thing. Higher scores are applied first. */
export interface Match {
  score: number;
  reasons: string[];
}

/** The score of two spellings that differ in nothing that matters. */
export const IDENTICAL = 1;
/** A match from this score up is linked, unless it is ambiguous. A lower one is only suggested. */
export const LINK_THRESHOLD = 0.9;

export const match = (score: number, ...reasons: string[]): Match => ({ score, reasons });

/** The best of some matches; of equals, the first. */
export const best = (matches: (Match | undefined)[]): Match | undefined =>
  matches.reduce((kept, next) => (next && (!kept || next.score > kept.score) ? next : kept), undefined);

/** How one type of entity is recognised. Every function is pure, and those of two spellings are symmetric. */
export interface EntityRules {
  /** The text under which a value is stored. Empty if the value names nothing. */
  normalize(value: string): string;
  /**
   * The text of this spelling's anchor: a spelling without context that it always belongs with. Spellings with the same
   * anchor are linked through it, so however many there are, they need not be compared with each other.
   */
  anchor?(spelling: Pick<Spelling, 'text' | 'context'>): string | undefined;
  /** The blocks under which a spelling that is never compared can be looked up. */
  lookupBlocks?(spelling: Pick<Spelling, 'context'>): string[];
  /** The spelling with the highest score gives the entity its name. */
  nameScore?(text: string): number;
  /** How to display a text, where its stored form would mislead. */
  displayText?(text: string): string;
  /** Absent for types that are never matched by similarity. */
  similarity?: Similarity;
}

export interface Similarity {
  /** The blocks in which a spelling is indexed. */
  blocks(spelling: Pick<Spelling, 'text' | 'context'>): string[];
  /** The blocks in which its matches are sought. If a finds b, b must find a. */
  searched(spelling: Pick<Spelling, 'text' | 'context'>): string[];
  /** Blocks that hold this name, whatever its context. */
  nameBlocks(text: string): string[];
  sameName(a: string, b: string): boolean;
  compare(a: Spelling, b: Spelling): Match | undefined;
  /** The two cannot be one entity, so no chain of matches may join them. */
  conflict(a: Spelling, b: Spelling): boolean;
}

export const normalizeSpaces = (text: string): string =>
  text
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

/** A name has at least one letter or digit. */
export const normalizeName = (value: string): string => (/[\p{L}\p{N}]/u.test(value) ? normalizeSpaces(value) : '');
