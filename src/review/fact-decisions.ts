import { bottom, type Box, right } from '../domain/box.js';
import { classlessLabel, type Label } from '../domain/document-class.js';
import { type DocumentState, factKey } from '../domain/document-graph.js';
import { badInput, FactloomError } from '../domain/errors.js';
import type { Fact } from '../domain/fact.js';
import type { FactVerdict } from '../domain/review.js';
import { TEXT_MENTION_LABELS } from '../domain/text-mentions.js';
import { listedValues, type PlacedValue, readGivenValue } from '../extract/given-value.js';
import { layOut } from '../layout/lay-out.js';
import { upgradedPages } from '../pipeline/upgrade-pages.js';
import { money, moneyValue } from '../values/money.js';
import { checkSeen, checkUnchanged, conflict } from './conflict.js';
import { documentOf, newDecision, type Reference, type ReviewedDocuments } from './reviewed-documents.js';
import type { OpenReview } from './open-review.js';
import {
  isGiven,
  overrules,
  rejectionOf,
  verdictsInForce,
  sameFact,
  serialFor,
  UNSCORED,
  verdictsFor,
} from './fact-verdicts.js';
import { numbered } from './serials.js';

/** A runner-up, or a typed text, or the words in a box on a page, or a text with its box. */
export interface NewValue {
  runnerUp?: string;
  /** The runner-up's value as the person saw it. */
  seen?: string;
  text?: string;
  page?: number;
  box?: Box;
}

type NewVerdicts = Pick<FactVerdict, 'fact' | 'verdict'>[];
type Given = PlacedValue & Partial<Fact>;

/** The box of a value that is not printed in the document. */
const NO_BOX = { x: 0, y: 0, width: 0, height: 0 };

/** A box that was drawn to the page's edge may pass it by a rounding error. */
const PAGE_EDGE = 1.001;

const isOnPage = (box: Box): boolean =>
  Object.values(box).every((fraction) => fraction >= 0) && Math.max(right(box), bottom(box)) <= PAGE_EDGE;

/** Finds a fact by id. An id ends in a serial number or a rank (format 1 used ranks), so it can match two facts. */
function factIn(state: DocumentState, { id, seen }: Reference): Fact {
  const named = [factKey, ({ label, rank }: Fact) => `${label}:${rank}`].flatMap((keyOf) =>
    state.facts.filter((fact) => `${state.id}:${keyOf(fact)}` === id),
  );
  const [meant, ranked] = named.filter(({ value }) => value === (seen ?? value));
  const subject = { label: id.split(':')[1] };
  // The serial number wins, unless it means a runner-up and the rank means the value that displaced it.
  if (seen === undefined && meant?.status === 'candidate' && ranked && ranked.status !== 'candidate') {
    const values = `"${meant.value}" or "${ranked.value}"`;
    throw conflict(state, `Since a re-extraction, that id can mean ${values}. Say which with "seen".`, subject);
  }
  if (meant) return meant;
  const displaced = state.review?.rulings.find(({ fact }) => `${state.id}:${factKey(fact)}` === id)?.fact.value;
  if ((seen ?? displaced) === undefined)
    throw new FactloomError('NOT_FOUND', `There is no fact "${id}". List its document's facts again.`);
  const change = named[0]
    ? `That fact is now "${named[0].value}", not "${seen}"`
    : `"${seen ?? displaced}" is no longer a fact`;
  throw conflict(state, `${change}. Look at the document again.`, subject);
}

/** An amount that is given without its currency keeps that of the one which it corrects. */
function withCurrencyOf(wrong: Fact, value: Given): Given {
  const [currency, { quantity }] = [money.parse(wrong.value)?.quantity?.unit, value];
  return currency && quantity?.unit === '' ? { ...value, ...moneyValue(quantity.min, currency) } : value;
}

const described = ({ fact, verdict }: FactVerdict): string => `"${fact.value}" is ${verdict}`;

/** Applies decisions on facts. Each method returns the id of the document. */
export class FactDecisions {
  constructor(private readonly documents: ReviewedDocuments) {}

  setVerdict(reference: Reference, verdict: FactVerdict['verdict']): Promise<string> {
    return this.setVerdicts([reference], verdict);
  }

  /** The same verdict on several facts of one document, all or none. Each is a decision of its own. */
  async setVerdicts(references: readonly Reference[], verdict: FactVerdict['verdict']): Promise<string> {
    const [document, other] = new Set(references.map(documentOf));
    if (document === undefined || other !== undefined) throw badInput('Give one or more facts, all of one document.');
    return this.documents.decide(document, (state, review) =>
      references.reduce(
        (soFar, reference) => this.withDecision(state, soFar, [{ fact: factIn(state, reference), verdict }], reference),
        review,
      ),
    );
  }

  /** Rejects a fact and confirms another value, or each value of a list, with the same parts and condition. */
  async correct(reference: Reference, to: NewValue): Promise<string> {
    const before = await this.documents.state(documentOf(reference));
    const { label, value: seen } = factIn(before, reference);
    const values = await this.valuesOf(before, label, to);
    const isAmount = this.labelOf(before, label)?.type === 'money';
    return this.documents.decide(before.id, (state, review) => {
      const wrong = factIn(state, { id: reference.id, seen });
      const { page, box, parts, packages, qualifiers, entityType } = wrong;
      const corrected = values.map((value) =>
        this.factOf(state, label, {
          entityType,
          page,
          box,
          ...(isAmount ? withCurrencyOf(wrong, value) : value),
          parts: parts ?? value.parts,
          ...(packages && { packages }),
          qualifiers: value.qualifiers ?? qualifiers,
        }),
      );
      const stays = corrected.some((fact) => sameFact(fact, wrong));
      const replaces = stays ? wrong.replaces : (wrong.replaces ?? wrong.value);
      const proposed: NewVerdicts = corrected.map((fact) => ({ fact: { ...fact, replaces }, verdict: 'confirmed' }));
      if (!stays) proposed.unshift({ fact: wrong, verdict: 'rejected' });
      return this.withDecision(state, review, proposed, reference);
    });
  }

  async add(document: string, label: string, given: NewValue, reviewVersion?: string): Promise<string> {
    const before = await this.documents.state(document);
    const labels = this.documents.classOf(before)?.labels.map(({ name }) => name);
    if (!this.labelOf(before, label))
      throw badInput(
        labels
          ? `"${label}" is no label of ${before.class}. Use one of ${labels.join(', ')}.`
          : 'This document has no class, and so no labels. Give it one with setDocumentClass.',
      );
    const values = await this.valuesOf(before, label, given);
    return this.documents.decide(document, (state, review) => {
      if (state.class !== before.class)
        throw conflict(state, 'The document has just changed its class. Look at it again.');
      return values.reduce((soFar, value) => {
        const fact = this.factOf(state, label, value);
        return this.withDecision(state, soFar, [{ fact, verdict: 'confirmed' }], { reviewVersion });
      }, review);
    });
  }

  /** Undoes the whole of the latest decision on a fact. What it had overruled applies again. */
  reset(reference: Reference): Promise<string> {
    return this.documents.decide(documentOf(reference), (state, review) => {
      const fact = factIn(state, reference);
      checkUnchanged(state, reference.reviewVersion, fact);
      const inForce = verdictsInForce(review.rulings, state.class);
      const { decision } =
        inForce.find((each) => sameFact(each.fact, fact)) ?? rejectionOf(fact, review.extracted, inForce) ?? {};
      const verdicts = verdictsFor(review.rulings, state.class);
      const undone = verdicts.filter((entry) => entry.decision === decision);
      const later = verdicts
        .slice(verdicts.indexOf(undone.at(-1)!) + 1)
        .findLast((entry) => undone.some((own) => overrules(entry, own)));
      if (later) throw conflict(state, `By a later decision, ${described(later)}. Undo that first.`, fact);
      return { ...review, rulings: review.rulings.filter((entry) => !undone.includes(entry)) };
    });
  }

  /** Adds one decision. Repeating one changes nothing, and overruling one needs proof that it was seen. */
  private withDecision(
    state: DocumentState,
    review: OpenReview,
    proposed: NewVerdicts,
    { id, reviewVersion }: Partial<Reference>,
  ): OpenReview {
    const shared = newDecision(state);
    const verdicts = proposed.map(({ fact, verdict }): FactVerdict => {
      const sole = verdict === 'confirmed' && this.labelOf(state, fact.label)?.cardinality === 'one';
      return { ...shared, fact, verdict, ...(sole && { sole }) };
    });
    const inForce = verdictsInForce(review.rulings, state.class);
    const isRepeated = ({ fact, verdict }: FactVerdict): boolean =>
      inForce.some(
        (entry) => entry.verdict === verdict && sameFact(entry.fact, fact) && entry.fact.value === fact.value,
      );
    if (verdicts.every(isRepeated)) return review;
    // A caller who has the id of a value that a person typed has seen that decision, unless their version is old.
    const isKnown = ({ fact, verdict }: FactVerdict): boolean =>
      reviewVersion === undefined &&
      verdict === 'confirmed' &&
      isGiven(fact) &&
      id === `${state.id}:${factKey(fact)}` &&
      !review.extracted.some((extracted) => sameFact(fact, extracted));
    // Correcting a value that was only rejected does not contradict the rejection.
    const isUpheld = (old: FactVerdict): boolean =>
      old.verdict === 'rejected' &&
      inForce.every((other) => other === old || other.decision !== old.decision) &&
      verdicts.every((entry) => entry.verdict === 'rejected' || !overrules(entry, old));
    const overruled = inForce.find(
      (old) => !isKnown(old) && !isUpheld(old) && verdicts.some((entry) => overrules(entry, old)),
    );
    if (overruled) {
      const decided = inForce.filter(({ decision }) => decision === overruled.decision).map(described);
      checkSeen(state, reviewVersion, `Someone has already decided: ${decided.join(', and ')}.`, overruled.fact);
    }
    return { ...review, rulings: [...review.rulings, ...verdicts] };
  }

  private async valuesOf(
    state: DocumentState,
    name: string,
    { runnerUp, seen, text, page, box }: NewValue,
  ): Promise<Given[]> {
    const given = text !== undefined || box !== undefined;
    if ((page === undefined) !== (box === undefined) || given === (runnerUp !== undefined))
      throw badInput('Give "runnerUp" alone, or "text", or "page" with "box", or all three of those.');
    if (runnerUp !== undefined) {
      const fact = factIn(state, { id: runnerUp, seen });
      if (fact.label === name) return [fact];
      throw badInput(`That runner-up is a value of ${fact.label}, not of ${name}. Pick another.`);
    }
    if (box && !isOnPage(box))
      throw badInput('A box is in fractions of the page, from 0 to 1. Divide by the size of the page.');
    const label = this.labelOf(state, name) ?? classlessLabel(name, undefined, { type: 'line' });
    const documentClass = this.documents.classOf(state) ?? { name: 'none', signs: [], pages: 1, labels: [label] };
    const [stored] = await this.documents.graph.store.pagesOf([state.id]);
    const withFacts = new Set(state.facts.flatMap((fact) => (fact.label === name ? fact.page : [])));
    const pages = upgradedPages(state, stored!)
      .filter(({ number }, i) => i < documentClass.pages || number === page || withFacts.has(number))
      .map(layOut);
    const shown = pages.find(({ number }) => number === page);
    if (box && !shown)
      throw badInput(`The document has no page ${page}. Pages have the numbers that they have in the file.`);
    const listed = listedValues(label, { text, place: box && { page: shown!, box } });
    return listed.map((value) => readGivenValue(label, documentClass, pages, value));
  }

  /** A person's value as a fact, with the id of the same value if the document has it. */
  private factOf(state: DocumentState, label: string, value: Given): Fact {
    const fact: Fact = {
      label,
      page: state.origin?.firstPage ?? 1,
      box: NO_BOX,
      score: UNSCORED,
      confidence: 1,
      rank: 1,
      status: 'confirmed',
      entityType: this.labelOf(state, label)?.entity,
      ...value,
    };
    return numbered(fact, serialFor(fact, state.facts));
  }

  private labelOf(state: DocumentState, label: string): Label | undefined {
    const labels = [...(this.documents.classOf(state)?.labels ?? []), ...Object.values(TEXT_MENTION_LABELS)];
    return labels.find(({ name }) => name === label);
  }
}
