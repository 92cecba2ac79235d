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

/** A part in one package, with what decides whether another can stand in for it. */
export function traitsOf(whole: PartProfile, outline: Entity, polarity?: Polarity) {
  const profile = inPackages(whole, [outline.name]);
  const variants = variantsOf(profile);
  return {
    profile,
    outline,
    variants,
    polarity,
    main: mainKeysOf(profile),
    pins: pinoutOf(profile),
  };
}
export type Traits = ReturnType<typeof traitsOf>;

/** For one thing that must not differ: a reason where it agrees, a doubt where that is not known, or a veto. */
type Finding = { reason: string } | { doubt: string } | 'veto';

function polarityFindings(ours: Traits, theirs: Traits): Finding[] {
  const category = categoryOf(ours.profile);
  if (!category?.polarity) return [];
  // A transistor of the wrong polarity is of no use at all, so one of unknown polarity is not offered.
  if (!ours.polarity || ours.polarity !== theirs.polarity) return ['veto'];
  return [{ reason: `same polarity: ${polarityName(category, ours.polarity)}` }];
}

function variantFindings(ours: Traits, theirs: Traits): Finding[] {
  const findings = [...ours.variants].flatMap(([respect, own]): Finding[] => {
    const other = theirs.variants.get(respect);
    if (own && other) return [own === other ? { reason: `same ${respect}: ${own.name}` } : 'veto'];
    return own || other ? [{ doubt: `${respect} not known of both` }] : [];
  });
  return findings.length > 0 || ours.polarity ? findings : [{ doubt: 'function not compared' }];
}

function nameFindings(ours: Traits, theirs: Traits): Finding[] {
  const variants = [...ours.variants.values()].map((variant) => variant?.name);
  return NAME_CODES.filter(
    ({ category, variant }) => category === ours.profile.category && (!variant || variants.includes(variant)),
  ).flatMap((code): Finding[] => {
    const [own, other] = [ours, theirs].map(({ profile }) => code.of(profile.sheet.part.name));
    if (own && other) return [own === other ? { reason: `same ${code.respect}: ${own}` } : 'veto'];
    return own || other ? [{ doubt: `${code.respect} not known of both` }] : [];
  });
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

/** Whether the sheet gives the part its own first rating, as it gives each rectifier of a series its voltage. */
function isGrade({ profile, main: [first = ''] }: Traits): boolean {
  const key = profile.vocabulary.key(first);
  return !key.operating && rowsOf(profile, key, 'absolute').some(({ columns }) => columns.parts);
}

/** One sheet gives its single and its dual amplifier one headline, and often one list of pins. */
function siblingFindings(ours: Traits, theirs: Traits): Finding[] {
  const [own, other] = [ours, theirs].map(({ profile: { sheet } }) => ({
    ...sheet,
    digits: sheet.part.name.replace(/\D/g, ''),
  }));
  const areGrades = [ours, theirs].every(isGrade);
  return own!.document === other!.document && own!.digits !== other!.digits && !areGrades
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

/** What two parts agree in, and what could not be checked. Nothing where one cannot stand in for the other. */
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
