import type { DeclaredRelation, Role, SubjectType } from './class-links.js';
import type { EntityType } from './fact.js';

/** Selects the parameter records from which a label takes its values. */
export interface ParameterSource {
  keys: string[];
  sections?: string[];
  /** The document categories that it applies to. */
  categories?: string[];
  /** `max` is the figure furthest from zero, `typ` the typical one or else the range, and `range` both ends or nothing. */
  limit: 'min' | 'typ' | 'max' | 'range';
  /** The condition that its facts get, instead of their rows' conditions. */
  condition?: string;
}

/** One of the values that a label of the type `choice` can have. */
export interface AllowedValue {
  name: string;
  /** What documents call it. Without any, its name is looked for. */
  aliases: string[];
  /** Phrases that do not name it, but are typical of its documents. */
  signs: string[];
}

/** One field of a document class, as its YAML file defines it. */
export interface Label {
  name: string;
  description?: string;
  /** The value type, which decides what can be a candidate. */
  type: string;
  cardinality: 'one' | 'many';
  /** Captions, headers and symbols under which the value is printed, in any language. */
  aliases: string[];
  /** Captions of similar fields that must not be taken for this one. */
  unlike: string[];
  /** Numbers that mark the field whatever the language, such as INID codes. */
  codes: string[];
  /** The base unit of a quantity. */
  unit?: string;
  /** For a quantity: the largest plausible magnitude, in its unit. */
  largest?: number;
  /** For a quantity: where its values are looked for among the parameters, the preferred source first. */
  among?: ParameterSource[];
  /** For the type `pattern`, a regular expression in RE2's syntax. */
  pattern?: string;
  /** For the type `choice`, its values. */
  choices?: AllowedValue[];
  entity?: EntityType;
  role?: Role;
  /** Set by training, for a label added to a base class: a value counts only next to one of the aliases. */
  needsAlias?: boolean;
}

/** A label that no class file defines. */
export const classlessLabel = (name: string, description?: string, rest?: Partial<Label>): Label => ({
  name,
  description,
  type: 'text',
  cardinality: 'many',
  aliases: [],
  unlike: [],
  codes: [],
  ...rest,
});

export interface Column {
  name: string;
  description?: string;
  /** The value type that its cells are read as. */
  type: string;
  /** The headers under which it is printed, in any language. */
  aliases: string[];
  /** A row without it is no record. */
  required: boolean;
  entity?: EntityType;
}

/** What a parameter means, whatever a maker calls it. */
export interface ParameterKey {
  name: string;
  aliases: string[];
  /** Names of similar parameters that must not be taken for this one. */
  unlike: string[];
  symbols: string[];
  /** The base units in which it is given. A plain ratio has none. */
  units: string[];
  /** In the base unit. A larger figure has probably lost its prefix, as µA does where the µ is a picture. */
  largest?: number;
  /** What makes one part's figure better than another's. `wider` is for a range, and `equal` for a nominal value. */
  better?: 'more' | 'less' | 'wider' | 'equal';
  /** Its absolute maximum is a stress limit, and says nothing of where the part works. */
  operating?: boolean;
  /** Each of its symbols is a rating of its own, as VR and VRM are. */
  distinct_symbols?: boolean;
  /** The symbols of the test conditions that two parts' figures must share to be compared. */
  depends_on?: string[];
}

/** A subtype within a category, such as a zener among diodes. */
export interface Variant {
  name: string;
  /** The phrases in a datasheet's headline that identify it. */
  aliases: string[];
  /** The main keys, if they differ from its category's. */
  main?: string[];
}

/** How the parts of one category are searched and compared. */
export interface PartCategory {
  name: string;
  /** The keys by which such a part is chosen. */
  main: string[];
  /** Groups of keys that mean the same on such a part. */
  synonyms?: string[][];
  /** Headline phrases for each polarity, and the key whose figure is negative on a negative part. */
  polarity?: { positive: string[]; negative: string[]; key: string };
  /** Groups of variants. A part has the first of each group that fits, and its alternatives must have the same. */
  variants?: Record<string, Variant[]>;
}

/** The keys that distinguish a category's parts: its main keys, its variants' and its polarity key. */
export function keysOfCategory({ main, variants = {}, polarity }: PartCategory): string[] {
  const ofVariants = Object.values(variants).flatMap((each) => each.flatMap((variant) => variant.main ?? []));
  return [...new Set([...main, ...ofVariants, ...(polarity ? [polarity.key] : [])])];
}

/** Something that a document lists row by row, on any of its pages. */
export interface RecordKind {
  name: string;
  description?: string;
  /** Its rows are a patent's claims or a datasheet's order numbers, and not just those of tables. */
  from?: 'claims' | 'ordering';
  /** The titles under which its tables are printed. */
  titles: string[];
  /** Phrases in the titles or headers of look-alike tables, which list something else. */
  unlike?: string[];
  columns: Column[];
  /** Present where its rows are parameters, each with a name, limits and a unit. */
  keys?: ParameterKey[];
  /** For parameters: the kinds of table that they stand in, each with its titles. */
  sections?: { name: string; titles: string[] }[];
  /** For parameters. */
  categories?: PartCategory[];
  /** For pins: groups of names that mean the same. */
  synonyms?: string[][];
}

export interface DocumentClass {
  name: string;
  description?: string;
  /** Phrases that set this class's documents apart from others. */
  signs: string[];
  /** Titles of look-alike documents that are not of this class. */
  unlike?: string[];
  /** How many pages, from the first, can hold facts. */
  pages: number;
  /** How its documents mean a date such as 03/04/2001. */
  dates?: 'day-first' | 'month-first';
  labels: Label[];
  records?: RecordKind[];
  describes?: SubjectType;
  relations?: DeclaredRelation[];
  /** Present if this class extends another. Its labels, records and relations are then only the added ones. */
  base?: DocumentClass;
}

/** Whether a kind's rows are pins, each with a number and a name. */
export const listsPins = ({ columns }: RecordKind): boolean =>
  columns.some(({ name, type }) => name === 'number' && type === 'pin') && columns.some(({ name }) => name === 'name');
