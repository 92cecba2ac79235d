import { join } from 'node:path';
import { FactloomError } from '../../domain/errors.js';
import { groupsOf } from '../../domain/grouped-by.js';
import { isPunctuation } from '../../ml/handwriting/alphabet.js';
import type { UprightInk } from '../../ml/handwriting/ink.js';
import { MAX_LETTERS } from '../../ml/handwriting/kernel-constants.js';
import { type IamForm, lineOf, type IamWordImage, readForms, readTable } from './iam.js';
import { readBrown, readConll, readGmb, readGum, readWikigold } from './texts.js';
import type { Sentence } from './token.js';

export type Texts = Record<'brown' | 'conll' | 'gmb' | 'gum' | 'wikigold' | 'iam', Sentence[]>;

/** A word image to train on. `form` and `line` are its page and line in IAM. */
export interface Sample {
  text: string;
  upright: UprightInk;
  form: string;
  /** Absent unless the line is known to be complete and correctly segmented. */
  line?: string;
}

export interface Corpus {
  texts: Texts;
  samples: Sample[];
  /** Forms by writers who are never trained on, for choosing settings. The test split is not even opened. */
  heldOut: { words: IamWordImage[]; newText: boolean }[];
}

/** Holding out a writer with more forms than this would cost too much of the training set. */
const MAX_FORMS_HELD_OUT = 10;
/** On a line with a segmentation error, a word this much wider or narrower than its letters need is the error. */
const ODD_WIDTH = 1.5;

/** Several writers copied the same passage: a01-007, a01-007u and a01-007x. */
const passageOf = (form: IamForm): string => form.id.replace(/[a-z]$/, '');

/** Adds a form's usable words to `samples`, and sets the `image` of each to its index there. */
function addSamples(samples: Sample[], words: IamWordImage[], form: string): void {
  const perLetter = (word: IamWordImage): number => word.upright.width / (word.text.length + 0.5);
  const widths = words.filter(({ text }) => text.length > 2).map(perLetter);
  const usual = widths.sort((a, b) => a - b)[widths.length >> 1] ?? 1;
  for (const word of words) {
    const ratio = perLetter(word) / usual;
    const odd = isPunctuation(word.text) ? ratio > 1 : Math.max(ratio, 1 / ratio) > ODD_WIDTH;
    if ((word.doubtful && odd) || !word.text || word.text.length > MAX_LETTERS) continue;
    word.image = samples.length;
    const line = word.doubtful || !word.sheet!.onPage ? undefined : lineOf(word);
    samples.push({ text: word.text, upright: word.upright, form, line });
  }
}

/** Reads the training corpus. The writers of the whole scans in `iam-pages` are held out. */
export async function readCorpus(
  folder: string,
  loadImages: (forms: IamForm[]) => Promise<IamWordImage[][]>,
): Promise<Corpus> {
  try {
    const table = (name: string): Promise<IamForm[]> => readForms(join(folder, 'iam'), name);
    const [train, validation] = [await table('train'), await table('validation')];
    const pages = await readTable(join(folder, 'iam-pages', 'pages.tsv'));
    const isHeldOut = ({ id, writer }: IamForm): boolean =>
      pages.some((page) => page.form === id) ||
      (pages.some((page) => page.writer === writer) &&
        train.filter((form) => form.writer === writer).length <= MAX_FORMS_HELD_OUT);
    const [trained, held] = [train.filter((form) => !isHeldOut(form)), [...train.filter(isHeldOut), ...validation]];

    const [withImages, brown, conll, gmb, gum, wikigold, ...textOnly] = await Promise.all([
      loadImages([...trained, ...held]),
      readBrown(folder),
      readConll(folder, 'train'),
      readGmb(folder),
      readGum(folder),
      readWikigold(folder),
      table('train-text-only'),
      table('validation-text-only'),
    ]);
    const samples: Sample[] = [];
    trained.forEach((form, i) => addSamples(samples, withImages[i]!, form.id));
    if (!samples.length)
      throw new FactloomError('BAD_INPUT', `${folder} has no word images to learn from. See iam/train.tsv.`);
    const iam = [...withImages.slice(0, trained.length), ...textOnly.flat().map((form) => form.words)]
      .flatMap((words) => groupsOf(words, (word) => word.sentence))
      .map((words) =>
        words.filter(({ text }) => text).map(({ text, pos, entity, image }) => ({ text, pos, entity, image })),
      );
    const passages = new Set(trained.map(passageOf));
    const heldOut = held.map((form, i) => ({
      words: withImages[trained.length + i]!,
      newText: !passages.has(passageOf(form)),
    }));
    return { texts: { brown, conll, gmb, gum, wikigold, iam }, samples, heldOut };
  } catch (cause) {
    const { code, path } = cause as NodeJS.ErrnoException;
    if (code !== 'ENOENT') throw cause;
    const message = `The corpus has no ${path}. docs/handwriting.md lists the files that training needs.`;
    throw new FactloomError('NOT_FOUND', message, { cause });
  }
}

/** Word counts. IAM, Brown and GUM weigh more, because their genres are closer to a note than the news is. */
export function wordCounts(texts: Texts): Map<string, number> {
  const weights: Record<keyof Texts, number> = { brown: 4, conll: 1, gmb: 1, gum: 4, wikigold: 2, iam: 10 };
  const counts = new Map<string, number>();
  for (const [name, sentences] of Object.entries(texts)) {
    for (const { text } of sentences.flat()) counts.set(text, (counts.get(text) ?? 0) + weights[name as keyof Texts]);
  }
  return counts;
}
