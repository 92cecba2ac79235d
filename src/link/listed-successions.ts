import type { Spelling } from '../domain/entity.js';
import type { SuccessionKind } from '../domain/ownership.js';
import { LINK_THRESHOLD } from './rules/rules.js';
import { hasName, matchScore, spellingOf } from './spelling.js';
import { ALSO_PRINTED, SHIPPED_SUCCESSIONS } from './words/shipped-successions.js';

/** A succession between two names, which no document need print. */
export interface ListedSuccession {
  predecessor: Spelling;
  kind: SuccessionKind;
  successor: Spelling;
  date: string;
  source: string;
  origin: 'aliases' | 'shipped';
}

/** The successions in the aliases file. An `off` entry without a company disables all shipped cases of its kind. */
export interface SuccessionEntries {
  listed: ListedSuccession[];
  off: { kind: SuccessionKind; company?: Spelling }[];
}

const company = (name: string): Spelling => spellingOf('Organization', name)!;

/** Whether two typed names mean one company, as "onsemi" and "ON Semiconductor" do. */
export const meanSameCompany = (a: Spelling, b: Spelling): boolean => matchScore(a, b) >= LINK_THRESHOLD;

/** Only a maker's logo may be shorter than the name: an applicant "Dallas" is not Dallas Semiconductor. */
export const isPrintedFor = (spelling: Spelling, name: Spelling): boolean =>
  spelling.type === 'Organization' &&
  (hasName(spelling, name) ||
    ((spelling.context?.[0] === 'manufacturer' || spelling.text.length >= name.text.length) &&
      meanSameCompany(spelling, name)));

export const alsoPrinted = (name: Spelling): Spelling[] =>
  Object.hasOwn(ALSO_PRINTED, name.text) ? ALSO_PRINTED[name.text]!.map(company) : [];

let shipped: ListedSuccession[] | undefined;

const shippedSuccessions = (): ListedSuccession[] =>
  (shipped ??= SHIPPED_SUCCESSIONS.map(([predecessor, kind, successor, date, source]) => ({
    predecessor: company(predecessor),
    kind,
    successor: company(successor),
    date,
    source,
    origin: 'shipped',
  })));

const isAbout = (entry: ListedSuccession, kind: SuccessionKind, name?: Spelling): boolean =>
  entry.kind === kind &&
  (!name || [entry.predecessor, ...alsoPrinted(entry.predecessor)].some((own) => meanSameCompany(own, name)));

/** The user's entries, then the shipped cases that they neither replace nor switch off. */
export const withShipped = ({ listed, off }: SuccessionEntries): ListedSuccession[] => [
  ...listed,
  ...shippedSuccessions().filter(
    (entry) =>
      !off.some(({ kind, company }) => isAbout(entry, kind, company)) &&
      !listed.some(({ kind, predecessor }) => isAbout(entry, kind, predecessor)),
  ),
];

export const isShipped = (kind: SuccessionKind, predecessor: Spelling): boolean =>
  shippedSuccessions().some((entry) => isAbout(entry, kind, predecessor));
