import { groupedBy } from '../domain/grouped-by.js';
import { mapInSlices } from '../domain/time-slices.js';
import type { GraphReader } from '../graph/graph-store.js';
import { figuresOf } from '../search/parameters/figures.js';
import { rowsOf } from './figure.js';
import type { PartProfile } from './profile.js';
import { categoryOf, headlineMatcher, phraseMatcher } from './variants.js';

export type Polarity = 'positive' | 'negative';

/** Characters of the title and the lines under it. Further down, a datasheet may name the complementary part. */
const TITLE_LENGTH = 300;

/** The polarities that a text names. */
function namedIn(isNamed: ReturnType<typeof phraseMatcher>, profile: PartProfile): Polarity[] {
  return (['positive', 'negative'] as const).filter((polarity) => isNamed(categoryOf(profile)!.polarity![polarity]));
}

/** Many makers print a PNP transistor's figures without a sign, so only a minus is evidence. */
function byHeadlineAndSign(profile: PartProfile): Polarity | undefined {
  const declared = categoryOf(profile)!.polarity!;
  const named = namedIn(headlineMatcher(profile), profile);
  if (named.length === 1) return named[0];
  const areNegative = rowsOf(profile, profile.vocabulary.key(declared.key)).map((row) =>
    Object.values(figuresOf(row)).some(({ value, isSigned }) => value < 0 && !isSigned),
  );
  // A complementary pair's datasheet has rows of both signs.
  if (areNegative.includes(true)) return named.length > 0 && areNegative.includes(false) ? undefined : 'negative';
  return declared.positive.length === 0 ? 'positive' : undefined;
}

function byPage(text: string, profile: PartProfile): Polarity | undefined {
  const inTitle = namedIn(phraseMatcher(text.slice(0, TITLE_LENGTH)), profile);
  const [only, other] = inTitle.length > 0 ? inTitle : namedIn(phraseMatcher(text), profile);
  return other ? undefined : only;
}

/** Each part's polarity, if known: from its headline, the signs of its figures, or else its datasheet's first page. */
export async function polaritiesOf(
  store: GraphReader,
  profiles: readonly PartProfile[],
): Promise<Map<PartProfile, Polarity | undefined>> {
  const polar = profiles.filter((profile) => categoryOf(profile)?.polarity);
  const found = new Map(await mapInSlices(polar, (profile) => [profile, byHeadlineAndSign(profile)] as const));
  const open = groupedBy(
    polar.filter((profile) => !found.get(profile)),
    ({ sheet }) => sheet.document,
  );
  const documents = (await store.documents([...open.keys()])).filter((document) => document !== null);
  for (const [number, some] of groupedBy(documents, ({ origin }) => origin?.firstPage ?? 1)) {
    const ids = some.map(({ id }) => id);
    const pages = await store.pagesOf(ids, { from: number, to: number });
    await mapInSlices([...ids.entries()], ([i, id]) => {
      const parts = open.get(id)!;
      const polarity = byPage(pages[i]![0]?.text ?? '', parts[0]!);
      for (const profile of parts) found.set(profile, polarity);
    });
  }
  return found;
}
