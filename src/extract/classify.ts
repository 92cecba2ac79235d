import type { Fact } from '../domain/fact.js';
import { type Page, pageText } from '../domain/page.js';
import { memoized } from '../domain/memoize.js';
import { mapNonAscii, folded, unaccented } from '../values/folding.js';
import { usesCodes } from './candidates/field-opening.js';
import type { ClassModel } from './model-file.js';
import { type PageSummary, summarizePage, summarizeText, likeness } from './profile.js';
import { titleText } from './title-text.js';

/** A cover may come first, and a receipt's signs may be at its end. */
const PAGES_LOOKED_AT = 2;
/** If those pages have fewer characters, they are a cover and a revision list, so one more page is read. */
const SHORT_OPENING = 600;
/** A shorter sign must match whole words, as it turns up inside others. OCR may split or join a longer one. */
const SHORTEST_SUBSTRING_SIGN = 8;

/** Chinese, Japanese and Korean captions are short, and run into what follows. */
const UNSPACED_SCRIPT = /\p{Lo}/u;

const withPlainGaps = mapNonAscii((stretch) => stretch.replace(/[^\p{L}\p{N}]/gu, ' '));

const spaced = (text: string): string =>
  ` ${withPlainGaps(unaccented(text))
    .replace(/[^a-z\d()\x80-\uffff]{2,}|[^a-z\d() \x80-\uffff]/g, ' ')
    .replace(/\(\s?(\d\d)\s?\)/g, ' ($1) ')
    .trim()} `;

const searchFormOf = memoized((sign) => {
  const isSubstring = folded(sign).length >= SHORTEST_SUBSTRING_SIGN || UNSPACED_SCRIPT.test(sign);
  return { isSubstring, sought: isSubstring ? folded(sign) : spaced(sign) };
});

/** Returns a function that says whether the text contains a phrase. */
function phraseTest(text: string): (phrase: string) => boolean {
  const words = spaced(text);
  const letters = words.replace(/[ ()]/g, '');
  return (sign) => {
    const { isSubstring, sought } = searchFormOf(sign);
    return (isSubstring ? letters : words).includes(sought);
  };
}

/** A class that a document may belong to. */
export interface ClassMatch {
  model: ClassModel;
  /** How well the words alone fit: about 1 where they are just enough. */
  strength: number;
  /** How many of the class's signs were found, if the match rests on signs alone. */
  signs?: number;
  /** Whether the facts that the class then extracts confirm the match. */
  isConfirmedBy(facts: readonly Fact[]): boolean;
}

type Contains = ReturnType<typeof phraseTest>;

/** A fully trained class fits when the signs found plus the labels with a confident fact reach this number. */
const MIN_FIT = 5;
const CONFIDENT = 0.8;
/** Facts of these types say nothing about the class: any document may have a revision or name a choice. */
const GENERIC_TYPES = ['choice', 'revision', 'revision-date'];
/** A real page with field codes has many signs. With fewer it is prose, where the model still finds a title. */
const MIN_SIGNS_IF_CODED = 3;
/** One sign from a long list may be a coincidence, but with a short list one has to do. */
const [MAX_SIGNS_NEEDED, SIGNS_PER_NEEDED] = [2, 4];
/** The share of a class's labels whose aliases must be found, without and with the class's name on the page. */
const [CAPTIONED, CAPTIONED_IF_NAMED] = [0.6, 0.3];
/** "Date" and "Total" alone make no invoice. */
const MIN_CAPTIONED = 3;
/** From this likeness to the training examples, a document matches if it also fits the class's definition. */
const FAIRLY_LIKE = 0.4;

const countLabels = (facts: readonly Fact[]): number => new Set(facts.map(({ label }) => label)).size;
const acceptedOf = (facts: readonly Fact[]): Fact[] => facts.filter(({ status }) => status === 'accepted');

function matchBySigns(model: ClassModel, contains: Contains): ClassMatch | undefined {
  const signs = model.documentClass.signs.filter(contains).length;
  const isSpecific = ({ label }: Fact): boolean =>
    !model.documentClass.labels.some(({ name, type }) => name === label && GENERIC_TYPES.includes(type));
  const isConfirmedBy: ClassMatch['isConfirmedBy'] = (facts) =>
    signs + countLabels(facts.filter((fact) => fact.confidence >= CONFIDENT && isSpecific(fact))) >= MIN_FIT;
  return signs >= (usesCodes(model.documentClass) ? MIN_SIGNS_IF_CODED : 1)
    ? { model, strength: signs / MIN_FIT, signs, isConfirmedBy }
    : undefined;
}

/** Matches by the class's signs, or if it has none by its name and aliases. Half its labels must then be found. */
function matchByDefinition(model: ClassModel, contains: Contains): ClassMatch | undefined {
  const { name, signs, labels } = model.documentClass;
  const isNamed = contains(name.replace(/[_-]/g, ' '));
  const captioned = labels.filter(({ aliases }) => aliases.length);
  const [fewest, share] = isNamed ? [1, CAPTIONED_IF_NAMED] : [MIN_CAPTIONED, CAPTIONED];
  const [shown, needed] = signs.length
    ? [signs.filter(contains).length, Math.min(MAX_SIGNS_NEEDED, Math.ceil(signs.length / SIGNS_PER_NEEDED))]
    : [captioned.filter(({ aliases }) => aliases.some(contains)).length, Math.max(fewest, share * captioned.length)];
  const isConfirmedBy: ClassMatch['isConfirmedBy'] = (facts) => countLabels(acceptedOf(facts)) >= labels.length / 2;
  return shown >= needed ? { model, strength: shown / (shown + needed), isConfirmedBy } : undefined;
}

function matchByExamples(model: ClassModel, contains: Contains, summaries: PageSummary[]): ClassMatch | undefined {
  const strength = Math.max(...model.profiles!.flatMap((profile) => summaries.map((each) => likeness(profile, each))));
  if (strength >= 1) return { model, strength, isConfirmedBy: (facts) => acceptedOf(facts).length > 0 };
  return strength >= FAIRLY_LIKE ? matchByDefinition(model, contains) : undefined;
}

function rankMatches(models: readonly ClassModel[], text: string, summarize: () => PageSummary[]): ClassMatch[] {
  const contains = phraseTest(text);
  let summaries: PageSummary[] | undefined;
  const matchOf = (model: ClassModel): ClassMatch | undefined =>
    model.profiles?.length
      ? matchByExamples(model, contains, (summaries ??= summarize()))
      : (model.taught ? matchByDefinition : matchBySigns)(model, contains);
  return models.flatMap((model) => matchOf(model) ?? []).sort((a, b) => b.strength - a.strength);
}

/** The classes that a document may be of, the likeliest first. */
export function matchClasses(models: readonly ClassModel[], pages: readonly Page[]): ClassMatch[] {
  if (!pages[0]) return [];
  const textOf = (count: number): string => pages.slice(0, count).map(pageText).join('\n');
  const opening = textOf(PAGES_LOOKED_AT);
  const text = opening.length < SHORT_OPENING ? textOf(PAGES_LOOKED_AT + 1) : opening;
  const titleContains = phraseTest(titleText(pages[0]));
  const possible = models.filter(({ documentClass }) => !documentClass.unlike?.some(titleContains));
  return rankMatches(possible, text, () => {
    const first = summarizePage(pages[0]!);
    // What the examples print on one page may run over two in this document.
    return pages.length > 1 ? [first, { ...first, ...summarizeText(text) }] : [first];
  });
}

/** Like `matchClasses`, but from plain text, so that the pages need no layout. */
export const matchClassesByText = (models: readonly ClassModel[], text: string): ClassMatch[] =>
  rankMatches(models, text, () => [summarizeText(text)]);
