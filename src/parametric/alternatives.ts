import { keysOfCategory } from '../domain/document-class.js';
import type { Entity } from '../domain/entity.js';
import { groupedBy, groupsOf } from '../domain/grouped-by.js';
import { mapInSlices } from '../domain/time-slices.js';
import type { GraphReader } from '../graph/graph-store.js';
import type { PartSheet } from '../graph/queries.js';
import { ascending } from '../graph/sort-key.js';
import { mainFigures } from './main-figures.js';
import { inPackages } from './packages.js';
import { polaritiesOf } from './polarity.js';
import { type PartProfile, profileBatches, readProfiles } from './profile.js';
import { allPartSheets } from './search.js';
import { sideBySide, type SideBySide } from './side-by-side.js';
import { compareTraits, type Traits, traitsOf } from './traits.js';
import { mainKeysOf } from './variants.js';
import type { Vocabulary } from './vocabulary.js';

export interface Alternative {
  part: Entity;
  sheet: PartSheet;
  /** The original's datasheet that it was compared with. */
  original: PartSheet;
  package: Entity;
  /** What was found to agree. */
  reasons: string[];
  /** What could not be checked. */
  doubts: string[];
  /** How many doubts there are, not counting those about a single missing figure. */
  unchecked: number;
  /** The main keys in which it is worse. */
  worse: string[];
  /** How many main keys could not be compared. */
  uncompared: number;
}

const compareKeys = (ours: PartProfile, theirs: PartProfile, keys: readonly string[]): SideBySide[] =>
  keys.flatMap((key) => sideBySide(ours, theirs, ours.vocabulary.key(key)));

/** The main parameters of two parts in one package. */
export function mainParameters(original: PartProfile, alternative: PartProfile, outline: Entity): SideBySide[] {
  const ours = inPackages(original, [outline.name]);
  return compareKeys(ours, inPackages(alternative, [outline.name]), mainKeysOf(ours));
}

function asAlternative(ours: Traits, theirs: Traits): Alternative | [] {
  const found = compareTraits(ours, theirs);
  if (!found) return [];
  const lines = compareKeys(ours.profile, theirs.profile, ours.main);
  const keysThatAre = (...standings: SideBySide['standing'][]): string[] => [
    ...new Set(lines.filter(({ standing }) => standings.includes(standing)).map(({ key }) => key)),
  ];
  const { sheet } = theirs.profile;
  const compared = keysThatAre('better', 'same', 'worse', 'different');
  const lacking = new Set(lines.flatMap(({ key, original, alternative }) => (original && !alternative ? key : [])));
  const doubts = compared.length > 0 ? found.doubts : [...found.doubts, 'no main parameter compared'];
  return {
    part: sheet.part,
    sheet,
    original: ours.profile.sheet,
    package: ours.outline,
    reasons: [`same category: ${ours.profile.category}`, `same package: ${ours.outline.name}`, ...found.reasons],
    doubts: [...doubts, ...(compared.length > 0 ? [...lacking].map((key) => `${key} not known`) : [])],
    unchecked: doubts.length,
    worse: keysThatAre('worse'),
    uncompared: ours.main.length - compared.length,
  };
}

/** A figure that is known to be worse weighs as much as two that could not be compared. */
const shortfallOf = ({ worse, uncompared }: Alternative): number => 2 * worse.length + uncompared;

const bestFirst = (a: Alternative, b: Alternative): number =>
  a.unchecked - b.unchecked ||
  shortfallOf(a) - shortfallOf(b) ||
  ascending(a.part.name, b.part.name) ||
  ascending(a.sheet.document, b.sheet.document) ||
  ascending(a.package.name, b.package.name);

/** The traits of each part in each of its packages, or only in the `wanted` ones. */
async function traitsOfAll(store: GraphReader, profiles: readonly PartProfile[], wanted?: readonly string[]) {
  const polarities = await polaritiesOf(store, profiles);
  const all = await mapInSlices(profiles, (profile) =>
    profile.packages
      .filter(({ id }) => profile.category && (wanted?.includes(id) ?? true))
      .map((outline) => traitsOf(profile, outline, polarities.get(profile))),
  );
  return all.flat();
}

/** For each package of a part, the traits from its most informative datasheet. */
function bestPerPackage(all: readonly Traits[]): Traits[] {
  const known = ({ profile, pins }: Traits): number => mainFigures(profile).length + Math.sign(pins.size);
  const bestKnown = (a: Traits, b: Traits): number => Number(!a.polarity) - Number(!b.polarity) || known(b) - known(a);
  return groupsOf(all, ({ outline }) => outline.id).map((same) => same.sort(bestKnown)[0]!);
}

/** The parts that may replace the part of these part sheets, best first. `outline` is a Package's id. */
export async function alternativesTo(
  store: GraphReader,
  vocabulary: Vocabulary,
  sheets: readonly PartSheet[],
  outline?: string,
): Promise<Alternative[]> {
  const selection = { labels: [], pins: true, brief: true };
  const profiles = await readProfiles(store, vocabulary, sheets, selection);
  const originals = bestPerPackage(await traitsOfAll(store, profiles, outline === undefined ? undefined : [outline]));
  const found: Alternative[] = [];
  for (const [value, own] of groupedBy(originals, ({ profile }) => profile.category!)) {
    const filter = { packages: own.map((traits) => traits.outline.id), ratings: [{ label: 'category', value }] };
    const others = (await allPartSheets(store, filter)).filter(({ part }) => part.id !== sheets[0]!.part.id);
    const category = vocabulary.categories.get(value);
    const keys = category ? keysOfCategory(category) : [];
    for await (const batch of profileBatches(store, vocabulary, others, { ...selection, keys })) {
      const originalFor = ({ outline: { id } }: Traits) => own.find((ours) => ours.outline.id === id)!;
      const traits = await traitsOfAll(store, batch, filter.packages);
      const evaluated = await mapInSlices(traits, (theirs) => asAlternative(originalFor(theirs), theirs));
      for (const alternative of evaluated.flat()) found.push(alternative);
    }
  }
  return groupsOf(found.sort(bestFirst), ({ part }) => part.id).map(([best]) => best!);
}
