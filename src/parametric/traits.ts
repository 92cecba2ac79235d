import type { Entity } from '../domain/entity.js';
import { rowsOf } from './figure.js';
import { polarityName } from './kinds.js';
import { NAME_CODES } from './name-codes.js';
import { inPackages } from './packages.js';
import { agreeingPins, pinoutOf } from './pins.js';
import type { Polarity } from './polarity.js';
import type { PartProfile } from './profile.js';
import { haveSameNominal } from './side-by-side.js';
import { categoryOf, mainKeysOf, variantsOf } from './variants.js';

/** The properties of a part in one package that decide whether another can replace it. */
export function traitsOf(whole: PartProfile, outline: Entity, polarity?: Polarity) {
  const profile = inPackages(whole, [outline.name]);
  const variants = variantsOf(profile);
  return { profile, outline, variants, polarity, main: mainKeysOf(profile), pins: pinoutOf(profile) };
}
export type Traits = ReturnType<typeof traitsOf>;

/** The result of comparing one property: a reason if it agrees, a doubt if it is unknown, a veto if it differs. */
type Finding = { reason: string } | { doubt: string } | 'veto';

function polarityFindings(ours: Traits, theirs: Traits): Finding[] {
  const category = categoryOf(ours.profile);
  if (!category?.polarity) return [];
  // A transistor of the wrong polarity is of no use at all, so one of unknown polarity is not offered.
  if (!ours.polarity || ours.polarity !== theirs.polarity) return ['veto'];
  return [{ reason: `same polarity: ${polarityName(category, ours.polarity)}` }];
}

function compareRespect(respect: string, own?: string, other?: string): Finding[] {
  if (own && other) return [own === other ? { reason: `same ${respect}: ${own}` } : 'veto'];
  return own || other ? [{ doubt: `${respect} not known of both` }] : [];
}

function variantFindings(ours: Traits, theirs: Traits): Finding[] {
  const findings = [...ours.variants].flatMap(([respect, own]) =>
    compareRespect(respect, own?.name, theirs.variants.get(respect)?.name),
  );
  return findings.length > 0 || ours.polarity ? findings : [{ doubt: 'function not compared' }];
}

const nameOf = ({ profile }: Traits): string => profile.sheet.part.name;

function nameFindings(ours: Traits, theirs: Traits): Finding[] {
  const variants = [...ours.variants.values()].map((variant) => variant?.name);
  return NAME_CODES.filter(
    ({ category, variant }) => category === ours.profile.category && (!variant || variants.includes(variant)),
  ).flatMap((code) => compareRespect(code.respect, code.of(nameOf(ours)), code.of(nameOf(theirs))));
}

/** A nominal value that is a main key of either part must be known of both. */
function nominalFindings(ours: Traits, theirs: Traits): Finding[] {
  const { vocabulary } = ours.profile;
  const needed = [...ours.main, ...theirs.main];
  const keys = [...new Set([...needed, ...(categoryOf(ours.profile)?.main ?? [])])];
  return keys
    .filter((key) => vocabulary.key(key).better === 'equal')
    .flatMap((key): Finding[] => {
      const isSame = haveSameNominal(ours.profile, theirs.profile, key);
      return isSame ? [{ reason: `same ${key}` }] : isSame === false || needed.includes(key) ? ['veto'] : [];
    });
}

/** Whether the part has its own row for its first main key, as each rectifier of a series has for its voltage. */
function isGrade({ profile, main: [first = ''] }: Traits): boolean {
  const key = profile.vocabulary.key(first);
  return !key.operating && rowsOf(profile, key, 'absolute').some(({ columns }) => columns.parts);
}

/** One datasheet may cover a single and a dual amplifier with one headline, and often with one list of pins. */
function siblingFindings(ours: Traits, theirs: Traits): Finding[] {
  const digitsOf = (traits: Traits): string => nameOf(traits).replace(/\D/g, '');
  const shareDatasheet = ours.profile.sheet.document === theirs.profile.sheet.document;
  return shareDatasheet && digitsOf(ours) !== digitsOf(theirs) && ![ours, theirs].every(isGrade)
    ? [{ doubt: 'on one sheet, whose headline and pins may not tell them apart' }]
    : [];
}

function pinFinding(ours: Traits, theirs: Traits): Finding {
  const agreeing = agreeingPins(ours.pins, theirs.pins);
  if (agreeing === undefined) return 'veto';
  if (agreeing === 0) return { doubt: 'pins not known of both' };
  const named = new Set([...ours.pins.keys(), ...theirs.pins.keys()]).size;
  return agreeing < named
    ? { doubt: `only ${agreeing} of ${named} pins known of both` }
    : { reason: `same pins: ${named}` };
}

/** What two parts agree in, and what could not be checked. Undefined if one cannot replace the other. */
export function compareTraits(ours: Traits, theirs: Traits): { reasons: string[]; doubts: string[] } | undefined {
  const found: Exclude<Finding, 'veto'>[] = [];
  for (const find of [polarityFindings, variantFindings, nameFindings, nominalFindings, siblingFindings, pinFinding]) {
    for (const finding of [find(ours, theirs)].flat()) {
      if (finding === 'veto') return undefined;
      found.push(finding);
    }
  }
  // A category and a package alone would offer any amplifier in SO-8 for any other.
  if (!found.some((finding) => 'reason' in finding)) return undefined;
  return {
    reasons: found.flatMap((finding) => ('reason' in finding ? finding.reason : [])),
    doubts: found.flatMap((finding) => ('doubt' in finding ? finding.doubt : [])),
  };
}
