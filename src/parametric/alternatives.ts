import { keysOfCategory } from '../domain/document-class.js';
import type { Entity } from '../domain/entity.js';
import { groupedBy, groupsOf } from '../domain/grouped-by.js';
import { mapInTurns } from '../domain/turns.js';
import type { GraphReader } from '../graph/graph-store.js';
import type { PartSheet } from '../graph/queries.js';
import { ascending } from '../graph/sort-key.js';
import { mainFigures } from './main-figures.js';
import { inPackages } from './packages.js';
import { polaritiesOf } from './polarity.js';
import { type PartProfile, profileBatches, readProfiles } from './profile.js';
import { sheetsToJudge } from './search.js';
import { sideBySide, type SideBySide } from './side-by-side.js';
import { compareTraits, type Traits, traitsOf } from './traits.js';
import { mainKeysOf } from './variants.js';
import type { Vocabulary } from './vocabulary.js';

export interface Alternative {
  part: Entity;
  sheet: PartSheet;
  /** The original's sheet that it was compared with. */
  original: PartSheet;
  package: Entity;
  /** What was found to agree. */
  reasons: string[];
  /** What could not be checked. */
  doubts: string[];
  /** How many of those are not about one figure. */
  unchecked: number;
  /** The main keys in which it is worse. */
  worse: string[];
  /** The main keys that could not be compared. */
  open: number;
}

/** The main parameters of two parts in one package. */
export function mainParameters(original: PartProfile, alternative: PartProfile, outline: Entity): SideBySide[] {
  const [ours, theirs] = [inPackages(original, [outline.name]), inPackages(alternative, [outline.name])];
  return mainKeysOf(ours).flatMap((key) => sideBySide(ours, theirs, ours.vocabulary.key(key)));
}

function asAlternative(ours: Traits, theirs: Traits): Alternative | [] {
  const found = compareTraits(ours, theirs);
  if (!found) return [];
  const lines = ours.main.flatMap((key) => sideBySide(ours.profile, theirs.profile, ours.profile.vocabulary.key(key)));
  const keysThatAre = (...standings: SideBySide['standing'][]): string[] => [
    ...new Set(lines.filter(({ standing }) => standings.includes(standing)).map(({ key }) => key)),
  ];
  const { sheet } = theirs.profile;
  const compared = keysThatAre('better', 'same', 'worse', 'different');
  const lacking = new Set(lines.flatMap(({ key, original, alternative }) => (original && !alternative ? key : [])));
  const doubts = compared.length > 0 ? found.doubts : [...found.doubts, 'no main parameter compared'];
  return {
    ...{ part: sheet.part, sheet, original: ours.profile.sheet, package: ours.outline },
    reasons: [`same category: ${ours.profile.category}`, `same package: ${ours.outline.name}`, ...found.reasons],
    doubts: [...doubts, ...(compared.length > 0 ? [...lacking].map((key) => `${key} not known`) : [])],
    unchecked: doubts.length,
    worse: keysThatAre('worse'),
    open: ours.main.length - compared.length,
  };
}

/** A figure that is known to be worse weighs as much as two that could not be compared. */
const shortfallOf = ({ worse, open }: Alternative): number => 2 * worse.length + open;

const bestFirst = (a: Alternative, b: Alternative): number =>
  a.unchecked - b.unchecked ||
  shortfallOf(a) - shortfallOf(b) ||
  ascending(a.part.name, b.part.name) ||
  ascending(a.sheet.document, b.sheet.document) ||
  ascending(a.package.name, b.package.name);

/** Each of these parts in each of its packages, or in those that are wanted. */
async function traitsOfAll(store: GraphReader, profiles: readonly PartProfile[], wanted?: readonly string[]) {
  const polarities = await polaritiesOf(store, profiles);
  const all = await mapInTurns(profiles, (profile) =>
    profile.packages
      .filter(({ id }) => profile.category && (wanted?.includes(id) ?? true))
      .map((outline) => traitsOf(profile, outline, polarities.get(profile))),
  );
  return all.flat();
}

/** For each package of a part, the sheet that says most of it. */
function fullest(all: readonly Traits[]): Traits[] {
  const known = ({ profile, pins }: Traits): number => mainFigures(profile).length + Math.sign(pins.size);
  const bestKnown = (a: Traits, b: Traits): number => Number(!a.polarity) - Number(!b.polarity) || known(b) - known(a);
  return groupsOf(all, ({ outline }) => outline.id).map((same) => same.sort(bestKnown)[0]!);
}

/** The other parts that may stand in for the part of these sheets, best first. `outline` is a Package's id. */
export async function alternativesTo(
  store: GraphReader,
  vocabulary: Vocabulary,
  sheets: readonly PartSheet[],
  outline?: string,
): Promise<Alternative[]> {
  const selection = { labels: [], pins: true, brief: true };
  const profiles = await readProfiles(store, vocabulary, sheets, selection);
  const originals = fullest(await traitsOfAll(store, profiles, outline === undefined ? undefined : [outline]));
  const found: Alternative[] = [];
  for (const [value, own] of groupedBy(originals, ({ profile }) => profile.category!)) {
    const filter = { packages: own.map((traits) => traits.outline.id), ratings: [{ label: 'category', value }] };
    const others = (await sheetsToJudge(store, filter)).filter(({ part }) => part.id !== sheets[0]!.part.id);
    const category = vocabulary.categories.get(value);
    const keys = category ? keysOfCategory(category) : [];
    for await (const batch of profileBatches(store, vocabulary, others, { ...selection, keys })) {
      const judged = await mapInTurns(await traitsOfAll(store, batch, filter.packages), (theirs) =>
        asAlternative(
          own.find((ours) => ours.outline.id === theirs.outline.id)!,
          theirs,
        ),
      );
      for (const alternative of judged.flat()) found.push(alternative);
    }
  }
  return groupsOf(found.sort(bestFirst), ({ part }) => part.id).map(([best]) => best!);
}
