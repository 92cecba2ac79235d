import type { Label } from '../../domain/document-class.js';
import type { Word } from '../../domain/page.js';
import { type BaggedTriplets, hashOf } from '../../ml/bags.js';
import type { AliasIndex, Resemblances } from '../alias-index.js';
import type { Candidate } from '../candidate.js';
import { codeFeatures, namingStrength } from './alias-features.js';
import { textShapeFeatures, valueShapeFeatures } from './shape.js';
import { PhraseBagWriter } from './phrase-bags.js';
import { positionFeatures, printFeatures } from './placement.js';
import { stepCues } from './cues.js';

const SLOTS = ['text', 'caption', 'header', 'section', 'after'] as const;
/** The indexes in SLOTS of those that can introduce a value. */
const INTRODUCING = [1, 2, 3];

/** A phrase in one slot. Candidates of one line or table row share it. */
interface SlotPhrase {
  slot: string;
  wordBag: number;
  resemblances: Resemblances;
}

/** The features of a candidate that are the same for every label. */
interface SharedFeatures {
  key: string;
  bags: number[];
  phrases: SlotPhrase[];
}

/** Spellings that differ in case or spacing state the same value. */
export const valueKey = ({ value }: Pick<Candidate, 'value'>): string =>
  value.quantity ? value.value : value.value.toLowerCase().replace(/\s/g, '');

class DocumentFeatures {
  readonly writer = new PhraseBagWriter();
  private readonly phrases = new Map<string, SlotPhrase>();
  private readonly described = new Map<readonly Candidate[], SharedFeatures[]>();

  constructor(
    private readonly labels: readonly Label[],
    private readonly aliases: AliasIndex,
  ) {}

  addLabel(label: number, candidates: readonly Candidate[]): void {
    const { writer, labels } = this;
    const described = this.describe(candidates);
    const codes = new Set(candidates.map((candidate) => candidate.code));
    const codeBags = new Map(
      [...codes].map((code) => [code, writer.bagOf('code', codeFeatures(code, labels[label]!, labels, codes))]),
    );
    const strengths = described.map(({ phrases }) =>
      Math.max(...INTRODUCING.map((slot) => namingStrength(phrases[slot]!.resemblances, label))),
    );
    const strongest = strengths.reduce((a, b) => Math.max(a, b), 0);
    const named = new Map<string, number>();
    candidates.forEach((candidate, i) => {
      const { key, bags, phrases } = described[i]!;
      if (strengths[i] && !named.has(key)) named.set(key, named.size);
      const rankCues = strengths[i]
        ? ['named', `named best ${strengths[i] === strongest}`, ...stepCues('named after', named.get(key)!, [1, 2, 4])]
        : [`unnamed, another is named ${strongest > 0}`];
      writer.addTriplet([
        ...bags,
        ...phrases.map(({ slot, resemblances }) => writer.naming(slot, resemblances, label)),
        writer.bagOf('alias', rankCues),
        codeBags.get(candidate.code)!,
      ]);
    });
    writer.endLabel();
  }

  private describe(candidates: readonly Candidate[]): SharedFeatures[] {
    const known = this.described.get(candidates);
    if (known) return known;
    const { writer } = this;
    const places = new Map<string, Set<Word | undefined>>();
    const keys = candidates.map(valueKey);
    keys.forEach((key, i) => places.set(key, (places.get(key) ?? new Set()).add(candidates[i]!.words[0])));
    const dates = [...new Set(candidates.flatMap((candidate) => candidate.value.date ?? []))].sort();
    const described = candidates.map((candidate, i) => {
      const key = keys[i]!;
      const { text, neighbours, cues, value } = candidate;
      const phrases = SLOTS.map((slot) => this.phrase(slot, slot === 'text' ? text : (neighbours[slot]?.text ?? '')));
      const order = value.date ? stepCues('later dates', dates.length - 1 - dates.indexOf(value.date), [1, 2, 3]) : [];
      const bags = [
        ...phrases.map((phrase) => phrase.wordBag),
        writer.bag('form', `form of ${text}`, () => textShapeFeatures(text).map((name) => hashOf(name))),
        writer.bagOf('form', [...valueShapeFeatures(candidate, places.get(key)!.size), ...order]),
        writer.bagOf('form', printFeatures(candidate)),
        writer.bagOf('position', positionFeatures(candidate)),
        writer.bagOf('cue', cues),
      ];
      return { key, bags, phrases };
    });
    this.described.set(candidates, described);
    return described;
  }

  private phrase(slot: (typeof SLOTS)[number], text: string): SlotPhrase {
    const name = `${slot} ${text}`;
    let phrase = this.phrases.get(name);
    if (!phrase) {
      const wordBag = this.writer.words(slot === 'text' ? 'ownWords' : 'neighbourWords', slot, text);
      this.phrases.set(name, (phrase = { slot, wordBag, resemblances: this.aliases.resemblances(text) }));
    }
    return phrase;
  }
}

/** The features of every (label, is, candidate). `candidates[i]` are those of `labels[i]`. */
export function tripletsOf(
  labels: readonly Label[],
  aliases: AliasIndex,
  candidates: readonly (readonly Candidate[])[],
): BaggedTriplets {
  const features = new DocumentFeatures(labels, aliases);
  candidates.forEach((ofLabel, label) => features.addLabel(label, ofLabel));
  return features.writer.finish();
}
