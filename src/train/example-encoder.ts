import type { RawPage } from '../domain/page.js';
import { Random } from '../domain/random.js';
import type { LaidOutTable } from '../domain/table.js';
import type { KeyedRow } from './key-examples.js';
import type { TrainingExample } from './fitting/descent.js';
import { folded } from '../values/folding.js';
import { layOut } from '../layout/lay-out.js';
import type { ClassExtractor, CandidateSet } from '../extract/class-extractor.js';
import { withOcrNoise } from './generate/ocr-noise.js';
import { matchTruth } from './targets.js';
import type { GeneratedDocument, Truth } from './truth.js';
import { repeated } from './generate/wording.js';

/** A document that has been read, with its truth. */
export interface Example {
  name: string;
  /** A hash of its file. */
  id?: string;
  /** The pages on which its facts can stand. */
  pages: RawPage[];
  truth: Truth;
  /** The tables of all its pages. Present only if its truth names parameter keys. */
  tables?: LaidOutTable[];
  /** What people's decisions say of its parameters' keys. */
  decidedRows?: KeyedRow[];
}

/** An example with its candidates found and matched to its truth. */
export interface PreparedExample {
  name: string;
  truth: Truth;
  /** Examples of one issuer are held out together. */
  issuer: string;
  prospects: CandidateSet;
  /** The document as it is, then noisy copies of it. */
  encodings: TrainingExample[];
  /** The limit on recall. For each label with truth: the number of true values, and those that no candidate states. */
  ceiling: { label: string; total: number; unfound: string[] }[];
}

/** An example whose truth names no issuer counts as an issuer of its own. */
export const issuerOf = (name: string, { issuer = '' }: Truth): string => folded(issuer) || name;

const NOISY_COPIES = 2;
/** The share of generated documents that get simulated OCR errors. */
const SCANNED = 0.55;

/** Turns one class's labelled and generated documents into the features and targets that the network trains on. */
export class ExampleEncoder {
  constructor(
    private readonly extractor: ClassExtractor,
    private readonly seed: number,
  ) {}

  prepare(examples: readonly Example[]): PreparedExample[] {
    const random = new Random(this.seed);
    return examples.map(({ name, pages, truth }) => {
      const { encoded, prospects, ceiling } = this.encode(name, pages, truth);
      const copies = repeated(NOISY_COPIES, () => this.encode(name, withOcrNoise(pages, random), truth).encoded);
      return { name, truth, issuer: issuerOf(name, truth), prospects, ceiling, encodings: [encoded, ...copies] };
    });
  }

  /** An example as it is, with no noisy copies. */
  encodePlain({ name, pages, truth }: Example): TrainingExample {
    return this.encode(name, pages, truth).encoded;
  }

  generate(generator: (random: Random) => GeneratedDocument, count: number): TrainingExample[] {
    const random = new Random(this.seed + 1);
    return repeated(count, (i) => {
      const { pages, truth } = generator(random);
      return this.encode(`generated ${i}`, random.chance(SCANNED) ? withOcrNoise(pages, random) : pages, truth).encoded;
    });
  }

  private encode(
    source: string,
    pages: readonly RawPage[],
    truth: Truth,
  ): Pick<PreparedExample, 'prospects' | 'ceiling'> & { encoded: TrainingExample } {
    const { labels } = this.extractor.documentClass;
    const prospects = this.extractor.candidateSet(pages.map(layOut));
    const matches = labels.map((label, i) => matchTruth(label, prospects.candidates[i]!, truth));
    return {
      prospects,
      encoded: { source, document: prospects.triplets, targets: matches.map((match) => match.target) },
      ceiling: matches
        .map(({ total, unfound }, i) => ({ label: labels[i]!.name, total, unfound }))
        .filter(({ total }) => total),
    };
  }
}
