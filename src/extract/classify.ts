import type { Fact } from '../domain/fact.js';
import { type Page, pageText } from '../domain/page.js';
import { remembered } from '../domain/remembered.js';
import { beyondAscii, folded, unaccented } from '../values/folding.js';
import { usesCodes } from './candidates/field-opening.js';
import type { ClassModel } from './model-file.js';
import { type Impression, impressionOf, impressionOfText, likeness } from './profile.js';
import { titleText } from './title-text.js';

/** A title page may come first, or the signs of a receipt at its end. */
const PAGES_LOOKED_AT = 2;
/** First pages with fewer characters are a title page and a list of revisions, and the next is looked at too. */
const SHORT_OPENING = 600;
/** A shorter sign turns up inside other words, so it must stand alone. Longer ones may be split or joined by OCR. */
const SHORTEST_FREE_SIGN = 8;

/** Chinese, Japanese and Korean captions are short, and run into what follows. */
const UNSPACED_SCRIPT = /\p{Lo}/u;

const withPlainGaps = beyondAscii((stretch) => stretch.replace(/[^\p{L}\p{N}]/gu, ' '));

const spaced = (text: string): string =>
  ` ${withPlainGaps(unaccented(text))
    .replace(/[^a-z\d()\x80-\uffff]{2,}|[^a-z\d() \x80-\uffff]/g, ' ')
    .replace(/\(\s?(\d\d)\s?\)/g, ' ($1) ')
    .trim()} `;

const soughtAs = remembered((sign) => {
  const isFree = folded(sign).length >= SHORTEST_FREE_SIGN || UNSPACED_SCRIPT.test(sign);
  return { isFree, sought: isFree ? folded(sign) : spaced(sign) };
});

/** A test of whether a text shows a phrase. */
function phrasesIn(text: string): (phrase: string) => boolean {
  const words = spaced(text);
  const letters = words.replace(/[ ()]/g, '');
  return (sign) => {
    const { isFree, sought } = soughtAs(sign);
    return (isFree ? letters : words).includes(sought);
  };
}

/** A class's claim to a document. */
export interface Claim {
  model: ClassModel;
  /** From the words alone; about 1 where they just suffice. */
  strength: number;
  /** How many of its signs are shown, where the claim rests on them alone. */
  signs?: number;
  /** Whether the facts that the class then finds bear it out. */
  holds(facts: readonly Fact[]): boolean;
}

type Shows = ReturnType<typeof phrasesIn>;

/** A class that was trained on many documents fits where signs and labels with a confident fact together reach this. */
const LEAST_FIT = 5;
const CONFIDENT = 0.8;
/** Any document may have a revision, and any on the same subject names one of a label's choices. */
const UNTELLING_TYPES = ['choice', 'revision', 'revision-date'];
/** A page with field codes is full of signs. With fewer it is prose, in which such a model finds a title and names all the same. */
const FEWEST_SIGNS_IF_CODED = 3;
/** One sign of a long list may be chance; a short list is all there is to go by. */
const [MOST_SIGNS_NEEDED, SIGNS_PER_NEEDED] = [2, 4];
/** The share of a class's labels that must stand under their aliases, where the page does not name the class and where it does. */
const [CAPTIONED, CAPTIONED_IF_NAMED] = [0.6, 0.3];
/** "Date" and "Total" alone make no invoice. */
const FEWEST_CAPTIONED = 3;
/** A document that is this like the examples is of their class if it also fits the definition. */
const FAIRLY_LIKE = 0.4;

const labelsOf = (facts: readonly Fact[]): number => new Set(facts.map(({ label }) => label)).size;
const acceptedOf = (facts: readonly Fact[]): Fact[] => facts.filter(({ status }) => status === 'accepted');

function claimBySigns(model: ClassModel, shows: Shows): Claim | undefined {
  const signs = model.documentClass.signs.filter(shows).length;
  const isTelling = ({ label }: Fact): boolean =>
    !model.documentClass.labels.some(({ name, type }) => name === label && UNTELLING_TYPES.includes(type));
  const holds: Claim['holds'] = (facts) =>
    signs + labelsOf(facts.filter((fact) => fact.confidence >= CONFIDENT && isTelling(fact))) >= LEAST_FIT;
  return signs >= (usesCodes(model.documentClass) ? FEWEST_SIGNS_IF_CODED : 1)
    ? { model, strength: signs / LEAST_FIT, signs, holds }
    : undefined;
}

/** By its signs where it lists some, else by its name and its labels' aliases. Half its labels must then be found. */
function claimByDefinition(model: ClassModel, shows: Shows): Claim | undefined {
  const { name, signs, labels } = model.documentClass;
  const named = shows(name.replace(/[_-]/g, ' '));
  const captioned = labels.filter(({ aliases }) => aliases.length);
  const [shown, needed] = signs.length
    ? [signs.filter(shows).length, Math.min(MOST_SIGNS_NEEDED, Math.ceil(signs.length / SIGNS_PER_NEEDED))]
    : [
        captioned.filter(({ aliases }) => aliases.some(shows)).length,
        named
          ? Math.max(1, CAPTIONED_IF_NAMED * captioned.length)
          : Math.max(FEWEST_CAPTIONED, CAPTIONED * captioned.length),
      ];
  const holds: Claim['holds'] = (facts) => labelsOf(acceptedOf(facts)) >= labels.length / 2;
  return shown >= needed ? { model, strength: shown / (shown + needed), holds } : undefined;
}

function claimByExamples(model: ClassModel, shows: Shows, impressions: Impression[]): Claim | undefined {
  const strength = Math.max(
    ...model.profiles!.flatMap((profile) => impressions.map((each) => likeness(profile, each))),
  );
  if (strength >= 1) return { model, strength, holds: (facts) => acceptedOf(facts).length > 0 };
  return strength >= FAIRLY_LIKE ? claimByDefinition(model, shows) : undefined;
}

function claims(models: readonly ClassModel[], text: string, impressionsOf: () => Impression[]): Claim[] {
  const shows = phrasesIn(text);
  let impressions: Impression[] | undefined;
  const claimOf = (model: ClassModel): Claim | undefined =>
    model.profiles?.length
      ? claimByExamples(model, shows, (impressions ??= impressionsOf()))
      : (model.taught ? claimByDefinition : claimBySigns)(model, shows);
  return models.flatMap((model) => claimOf(model) ?? []).sort((a, b) => b.strength - a.strength);
}

/** The classes that a document may be of, the likeliest first. */
export function claimsOn(models: readonly ClassModel[], pages: readonly Page[]): Claim[] {
  if (!pages[0]) return [];
  const textOf = (count: number): string => pages.slice(0, count).map(pageText).join('\n');
  const opening = textOf(PAGES_LOOKED_AT);
  const text = opening.length < SHORT_OPENING ? textOf(PAGES_LOOKED_AT + 1) : opening;
  const isTitled = phrasesIn(titleText(pages[0]));
  const possible = models.filter(({ documentClass }) => !documentClass.unlike?.some(isTitled));
  return claims(possible, text, () => {
    const first = impressionOf(pages[0]!);
    // What the examples print on one page may here run over two.
    return pages.length > 1 ? [first, { ...first, ...impressionOfText(text) }] : [first];
  });
}

/** The same from a text alone, which needs no layout. */
export const claimsOnText = (models: readonly ClassModel[], text: string): Claim[] =>
  claims(models, text, () => [impressionOfText(text)]);
