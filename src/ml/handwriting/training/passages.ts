import { entitySpans } from '../../../domain/handwriting.js';
import { Random } from '../../../domain/random.js';
import type { Texts } from './corpus.js';
import { inventCompany } from './relabel.js';
import type { Sentence, Token } from './token.js';

/** How often each text is drawn from, in any units. */
export type Mixture = Partial<Record<keyof Texts, number>>;

const INVENTED_COMPANIES = 1500;

/** Names that may stand in for one another have the same class and part of speech. */
function namesIn(sentence: Sentence): { start: number; end: number; kind: string }[] {
  return entitySpans(sentence.map(({ entity }) => (entity === 'NONE' ? undefined : entity)))
    .filter(({ entity, start }) => entity !== 'DATE' && entity !== 'OTHER' && /^[A-Z]/.test(sentence[start]!.text))
    .map(({ entity, start, end }) => {
      const { pos = 'NNP', text } = sentence[end - 1]!;
      return { start, end, kind: `${entity} ${pos} ${text.endsWith("'s")}` };
    });
}

/** Draws running text. Names are swapped for others at times, so that a tagger learns from context and not by rote. */
export class Passages {
  private readonly names = new Map<string, Sentence[]>();

  constructor(readonly texts: Partial<Texts>) {
    const seen = new Map<string, number>();
    const add = (kind: string, name: Sentence): void => {
      const key = kind + name.map(({ text }) => text).join(' ');
      const count = seen.set(key, (seen.get(key) ?? 0) + 1).get(key)!;
      // A name is listed once for each doubling of its count: common names are the surer ones, but must not crowd.
      if (!(count & (count - 1)))
        this.names
          .set(kind, this.names.get(kind) ?? [])
          .get(kind)!
          .push(name);
    };
    for (const sentence of Object.values(texts).flat()) {
      for (const { start, end, kind } of namesIn(sentence)) add(kind, sentence.slice(start, end));
    }
    const surnames = (this.names.get('PERSON NNP false') ?? []).map((name) => name.at(-1)!.text);
    const random = new Random(INVENTED_COMPANIES);
    for (let n = Math.min(INVENTED_COMPANIES, surnames.length >> 2); n--;) {
      add('ORG NNP false', inventCompany(surnames, random));
    }
  }

  /** Every word that a passage may hold, with its count. */
  vocabulary(): Map<string, number> {
    const counts = new Map<string, number>();
    for (const sentence of [...Object.values(this.texts), ...this.names.values()].flat()) {
      for (const { text } of sentence) counts.set(text, (counts.get(text) ?? 0) + 1);
    }
    return counts;
  }

  /** `length` words of one text, from the start of a sentence. `swapping` is the chance that a name is replaced. */
  draw(random: Random, mixture: Mixture, length: number, swapping = 0): Token[] {
    const shares = Object.entries(mixture).filter(([name]) => this.texts[name as keyof Texts]?.length);
    let place = random.next() * shares.reduce((sum, [, share]) => sum + share, 0);
    const sentences = this.texts[shares.find(([, share]) => (place -= share) < 0)![0] as keyof Texts]!;
    const words: Token[] = [];
    for (let i = random.integer(0, sentences.length - 1); words.length < length; i = (i + 1) % sentences.length) {
      const sentence = [...sentences[i]!];
      for (const { start, end, kind } of swapping ? namesIn(sentence).reverse() : []) {
        if (random.chance(swapping)) sentence.splice(start, end - start, ...random.pick(this.names.get(kind)!));
      }
      words.push(...sentence);
    }
    return words.slice(0, length);
  }
}
