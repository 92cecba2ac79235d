import type { DocumentClass, Label } from '../../domain/document-class.js';
import type { Fact } from '../../domain/fact.js';
import { folded, similarity } from '../../values/folding.js';
import { LEGAL_FORM } from '../../values/legal-forms.js';
import { AMOUNT } from './content-pages.js';
import { factsOfType, type Genre, SURE, sureLabels, type Trial } from './genre.js';
import { isNumberedAfter } from './page-identity.js';

/** "Cash" or "change" turns up in any long text. A page with more characters than a long receipt needs more signs. */
const [LONGEST_SLIP, MIN_SIGNS_IF_LONG] = [2500, 3];
/** A first page gives at least two of: name, address, date and number. A last page has only the sums. */
const MIN_LABELS = 2;
/** Two readings of one name or address are at least this alike. */
const ALIKE = 0.75;

const NUMBER_TYPES = ['identifier', 'pattern'];

const FIRM = new RegExp(String.raw`\s(?:${LEGAL_FORM}|bhd)\b`, 'i');

const isSum = ({ type }: Label): boolean => type === 'money';

/** The facts other than sums: name, address, date and number. */
const headingFacts = ({ documentClass, facts }: Trial): Fact[] =>
  facts.filter((fact) => documentClass.labels.some((label) => label.name === fact.label && !isSum(label)));

/** A sum counts only under its own caption. On the first page of two, the model may take a subtotal for the total. */
const isCaptioned = ({ evidence }: Fact, label: Label): boolean => isCaptionOf(label, folded(evidence?.text ?? ''));

function isCaptionOf({ aliases, unlike }: Label, caption: string): boolean {
  const longest = (phrases: string[]): number =>
    Math.max(0, ...phrases.map(folded).map((phrase) => (caption.includes(phrase) ? phrase.length : 0)));
  return longest(aliases) > longest(unlike) && !/^sub|page|carried|forward/.test(caption);
}

/** Whether a text has a line that is the caption of one of a class's sums. */
export const showsSum = (text: string, { labels }: DocumentClass): boolean =>
  text.split('\n').some((line) => labels.some((label) => isSum(label) && isCaptionOf(label, folded(line))));

const hasCaptionedSum = ({ documentClass: { labels }, facts }: Trial): boolean =>
  labels.filter(isSum).some((label) => facts.some((fact) => fact.label === label.name && isCaptioned(fact, label)));

/** Whether a trial found a sum, or its class has none. */
export const hasSum = (trial: Trial): boolean =>
  !trial.documentClass.labels.some(isSum) || factsOfType(trial, 'money').length > 0;

/** Whether two trials give a label the same value. Undefined if either is unsure of it. */
function agreeOn(label: Label, ...trials: Trial[]): boolean | undefined {
  const [a, b] = trials.map(({ facts }) =>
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

/** Whether an address, a number or a legal form supports the name. The model may take any first line for a name. */
function hasLetterhead(trial: Trial): boolean {
  if (!trial.documentClass.labels.some(({ type }) => type === 'address')) return true;
  const isFirm = factsOfType(trial, 'name').some(({ value }) => FIRM.test(value));
  return isFirm || factsOfType(trial, 'address', ...NUMBER_TYPES).length > 0;
}

export const isSlipLike = (text: string): boolean => text.length <= LONGEST_SLIP && AMOUNT.test(text);

/** Receipts, and the invoices, orders and forms of users' classes. */
export const FORMS: Genre = {
  mayBeFirstPage: ({ text, signs }, { labels }) =>
    signs >= MIN_SIGNS_IF_LONG || (labels.some(isSum) ? isSlipLike(text) : text.length <= LONGEST_SLIP),

  isFirstPage(firstPage) {
    // Terms of sale name a firm and a date too. A page with none of the class's signs needs its total.
    if (firstPage.signs === 0 && firstPage.documentClass.labels.some(isSum) && !hasCaptionedSum(firstPage))
      return false;
    const heading = headingFacts(firstPage).map((fact) => (fact.ambiguous ? { ...fact, confidence: SURE } : fact));
    const possible = firstPage.documentClass.labels.filter((label) => !isSum(label)).length;
    const isWhole = sureLabels(factsOfType(firstPage, 'date')) > 0 && hasCaptionedSum(firstPage);
    return isWhole || sureLabels(heading) >= Math.min(MIN_LABELS, possible);
  },

  names: (trial) => factsOfType(trial, ...NUMBER_TYPES).map(({ value }) => value),

  differs(firstPage, current) {
    const single = firstPage.documentClass.labels.filter(({ cardinality }) => cardinality === 'one');
    const agreements = (isWanted: (label: Label) => boolean): boolean[] =>
      single.filter(isWanted).flatMap((label) => agreeOn(label, firstPage, current) ?? []);
    const numbers = agreements(({ type }) => NUMBER_TYPES.includes(type));
    if (numbers.includes(false)) return true;
    if (!hasLetterhead(firstPage))
      return hasCaptionedSum(current) && agreements(({ type }) => type === 'date').includes(false);
    const [heading, sums] = [agreements((label) => !isSum(label)), agreements(isSum)];
    const differing = [...heading, ...sums].filter((same) => !same).length;
    // An equal number may be the customer's, and an equal sum may be a card slip's, so each only raises the bar.
    const before = firstPage.before();
    const continues =
      numbers.length > 0 || sums.includes(true) || (before && isNumberedAfter(firstPage.identity(), before));
    return continues ? differing > 1 : differing > 0 || heading.length === 0;
  },
};
