import type { DocumentClass, Label } from '../../domain/document-class.js';
import type { Fact } from '../../domain/fact.js';
import { folded, similarity } from '../../values/folding.js';
import { LEGAL_FORM } from '../../values/legal-forms.js';
import { AMOUNT } from './front-pages.js';
import { factsOfType, type Genre, type Reading, SURE, sureLabels } from './genre.js';
import { isNumberedAfter } from './outline.js';

/** "Cash" or "change" turns up in any long text. A page with more characters than a long receipt needs more signs. */
const [LONGEST_SLIP, FEWEST_SIGNS_IF_LONG] = [2500, 3];
/** A first page says two things of who, where, when and which number. A last page has only the sums. */
const FEWEST_LABELS = 2;
/** Two readings of one name or address are at least this alike. */
const ALIKE = 0.75;

const NUMBER_TYPES = ['identifier', 'pattern'];

const FIRM = new RegExp(String.raw`\s(?:${LEGAL_FORM}|bhd)\b`, 'i');

const isSum = ({ type }: Label): boolean => type === 'money';

/** The facts that say who, where, when and which number. */
const headingFacts = ({ documentClass, facts }: Reading): Fact[] =>
  facts.filter((fact) => documentClass.labels.some((label) => label.name === fact.label && !isSum(label)));

/** A sum counts only under its own caption: the first page of two ends in a subtotal, which a model takes for want of better. */
const isCaptioned = ({ evidence }: Fact, label: Label): boolean => isCaptionOf(label, folded(evidence?.text ?? ''));

function isCaptionOf({ aliases, unlike }: Label, caption: string): boolean {
  const longest = (phrases: string[]): number =>
    Math.max(0, ...phrases.map(folded).map((phrase) => (caption.includes(phrase) ? phrase.length : 0)));
  return longest(aliases) > longest(unlike) && !/^sub|page|carried|forward/.test(caption);
}

/** Whether a text has a line that is the caption of one of a class's sums. */
export const showsSum = (text: string, { labels }: DocumentClass): boolean =>
  text.split('\n').some((line) => labels.some((label) => isSum(label) && isCaptionOf(label, folded(line))));

const hasCaptionedSum = ({ documentClass: { labels }, facts }: Reading): boolean =>
  labels.filter(isSum).some((label) => facts.some((fact) => fact.label === label.name && isCaptioned(fact, label)));

/** Whether a reading has a sum, where its class has one. */
export const hasSum = (reading: Reading): boolean =>
  !reading.documentClass.labels.some(isSum) || factsOfType(reading, 'money').length > 0;

/** Whether two readings give a label the same value. Nothing where one of them is not sure of it. */
function agreeOn(label: Label, ...readings: Reading[]): boolean | undefined {
  const [a, b] = readings.map(({ facts }) =>
    facts.find(
      (fact) =>
        fact.label === label.name &&
        (isSum(label) ? isCaptioned(fact, label) : fact.confidence >= SURE || fact.ambiguous),
    ),
  );
  if (!a || !b) return undefined;
  if (isSum(label)) return a.quantity?.min === b.quantity?.min;
  const isExact = label.type === 'date' || NUMBER_TYPES.includes(label.type);
  return similarity(folded(a.value), folded(b.value)) >= (isExact ? 1 : ALIKE);
}

/** A model takes whatever line comes first for the name, such as "Payment details". An address or a legal form bears it out. */
function hasLetterhead(reading: Reading): boolean {
  if (!reading.documentClass.labels.some(({ type }) => type === 'address')) return true;
  const isFirm = factsOfType(reading, 'name').some(({ value }) => FIRM.test(value));
  return isFirm || factsOfType(reading, 'address', ...NUMBER_TYPES).length > 0;
}

export const isSlipLike = (text: string): boolean => text.length <= LONGEST_SLIP && AMOUNT.test(text);

/** Receipts, and the invoices, orders and forms of users' classes. */
export const FORMS: Genre = {
  mayOpen: ({ text, signs }, { labels }) =>
    signs >= FEWEST_SIGNS_IF_LONG || (labels.some(isSum) ? isSlipLike(text) : text.length <= LONGEST_SLIP),

  opens(opening) {
    // Terms of sale name a firm and a date too. A page with none of the class's signs needs its total.
    if (opening.signs === 0 && opening.documentClass.labels.some(isSum) && !hasCaptionedSum(opening)) return false;
    const heading = headingFacts(opening).map((fact) => (fact.ambiguous ? { ...fact, confidence: SURE } : fact));
    const possible = opening.documentClass.labels.filter((label) => !isSum(label)).length;
    const isWhole = sureLabels(factsOfType(opening, 'date')) > 0 && hasCaptionedSum(opening);
    return isWhole || sureLabels(heading) >= Math.min(FEWEST_LABELS, possible);
  },

  names: (reading) => factsOfType(reading, ...NUMBER_TYPES).map(({ value }) => value),

  differs(opening, current) {
    const single = opening.documentClass.labels.filter(({ cardinality }) => cardinality === 'one');
    const verdicts = (isWanted: (label: Label) => boolean): boolean[] =>
      single.filter(isWanted).flatMap((label) => agreeOn(label, opening, current) ?? []);
    const numbers = verdicts(({ type }) => NUMBER_TYPES.includes(type));
    if (numbers.includes(false)) return true;
    if (!hasLetterhead(opening))
      return hasCaptionedSum(current) && verdicts(({ type }) => type === 'date').includes(false);
    const [heading, sums] = [verdicts((label) => !isSum(label)), verdicts(isSum)];
    const differing = [...heading, ...sums].filter((same) => !same).length;
    // An equal number may be the customer's, and an equal sum may be a card slip's, so each only raises the bar.
    const before = opening.before();
    const goesOn = numbers.length > 0 || sums.includes(true) || (before && isNumberedAfter(opening.outline(), before));
    return goesOn ? differing > 1 : differing > 0 || heading.length === 0;
  },
};
