import { entitySpans } from '../../domain/handwriting.js';
import { Random } from '../../domain/random.js';
import type { Texts } from './corpus.js';
import { inventCompany } from './relabel.js';
import type { Sentence, Token } from './token.js';

/** How often each text is drawn from, in any units. */
export type Mixture = Partial<Record<keyof Texts, number>>;

/** The probabilities that a name is replaced by another, and that a sentence without names is skipped. */
interface Editing {
  swapping?: number;
  skipping?: number;
}

const INVENTED_COMPANIES = 1500;
/** GMB's rarer names often have the wrong class. */
const MIN_COUNT_IN_GMB = 4;

/** Names that may stand in for one another have the same class and part of speech. */
function namesIn(sentence: Sentence): { start: number; end: number; kind: string }[] {
  return entitySpans(sentence.map(({ entity }) => (entity === 'NONE' ? undefined : entity)))
    .filter(({ entity, start }) => entity !== 'DATE' && entity !== 'OTHER' && /^[A-Z]/.test(sentence[start]!.text))
    .map(({ entity, start, end }) => {
      // Where a text has no parts of speech, a last "s" still tells "Africans" from "African".
      const { text, pos = entity === 'NORP' ? (text.endsWith('s') ? 'NNS' : 'JJ') : 'NNP' } = sentence[end - 1]!;
      return { start, end, kind: `${entity} ${pos} ${text.endsWith("'s")}` };
    });
}

/** Draws running text. Names are swapped for others at times, so that a tagger learns from context and not by rote. */
export class Passages {
  private readonly names = new Map<string, Sentence[]>();

  constructor(private readonly texts: Partial<Texts>) {
    const seen = new Map<string, number>();
    const add = (kind: string, name: Sentence, minCount = 1): void => {
      const key = kind + name.map(({ text }) => text).join(' ');
      const count = seen.set(key, (seen.get(key) ?? 0) + 1).get(key)!;
      // A name is listed once for each doubling of its count: common names are more reliable, but must not dominate.
      if (count < minCount || !Number.isInteger(Math.log2(count))) return;
      if (!this.names.has(kind)) this.names.set(kind, []);
      this.names.get(kind)!.push(name);
    };
    for (const [source, sentences] of Object.entries(texts)) {
      for (const sentence of sentences) {
        for (const { start, end, kind } of namesIn(sentence)) {
          add(kind, sentence.slice(start, end), source === 'gmb' ? MIN_COUNT_IN_GMB : 1);
        }
      }
    }
    const surnames = (this.names.get('PERSON NNP false') ?? []).map((name) => name.at(-1)!.text);
    const random = new Random(INVENTED_COMPANIES);
    for (let n = Math.min(INVENTED_COMPANIES, surnames.length >> 2); n--;) {
      add('ORG NNP false', inventCompany(surnames, random));
    }
  }

  /** The distinct words of the texts. */
  vocabulary(): string[] {
    const sentences = Object.values(this.texts).flat();
    return [...new Set(sentences.flatMap((sentence) => sentence.map(({ text }) => text)))];
  }

  /** `length` words of one text, from the start of a sentence. */
  draw(random: Random, mixture: Mixture, length: number, { swapping = 0, skipping = 0 }: Editing = {}): Token[] {
    const shares = Object.entries(mixture).filter(([name]) => this.texts[name as keyof Texts]?.length);
    let place = random.next() * shares.reduce((sum, [, share]) => sum + share, 0);
    const sentences = this.texts[shares.find(([, share]) => (place -= share) < 0)![0] as keyof Texts]!;
    const words: Token[] = [];
    for (let i = random.integer(0, sentences.length - 1); words.length < length; i = (i + 1) % sentences.length) {
      const sentence = [...sentences[i]!];
      if (skipping && sentence.every(({ entity }) => entity === 'NONE') && random.chance(skipping)) continue;
      for (const { start, end, kind } of swapping ? namesIn(sentence).reverse() : []) {
        const others = this.names.get(kind);
        if (others && random.chance(swapping)) sentence.splice(start, end - start, ...random.pick(others));
      }
      words.push(...sentence);
    }
    return words.slice(0, length);
  }
}
