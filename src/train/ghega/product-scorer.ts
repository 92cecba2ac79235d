import { bottom, overlapX, overlapY, right } from '../../domain/box.js';
import type { Label } from '../../domain/document-class.js';
import { packagePath } from '../../domain/package-path.js';
import type { Page, Word } from '../../domain/page.js';
import type { BaggedTriplets } from '../../ml/bags.js';
import { fitScorer } from '../fitting/fit-scorer.js';
import { foldLabels } from '../../ml/ntn.js';
import { scoreDocument } from '../../ml/scorer.js';
import { AliasIndex } from '../../extract/alias-index.js';
import type { Candidate, Phrase } from '../../extract/candidate.js';
import { readClassFile } from '../../extract/class-file.js';
import { tripletsOf } from '../../extract/features/triplets.js';
import type { GhegaPage, GhegaSet, PageScorer } from './dataset.js';

const CLASS_OF_SET: Record<string, string> = { patents: 'patent', datasheets: 'datasheet' };
/** GHEGA's fields whose label is not simply their name in snake case. */
const LABEL_OF_FIELD: Record<string, string> = {
  AbstractFL: 'abstract_first_line',
  RepresentiveFL: 'representative',
  Weigth: 'weight',
};
/** For a field that the class does not have. */
const PLAIN_LABEL: Label = { name: '', type: 'text', cardinality: 'one', aliases: [], unlike: [], codes: [] };
/** An A4 page, in inches. */
const PAGE = { number: 1, width: 8.3, height: 11.7, source: 'ocr' } as const;

function labelsOf({ name, fields }: GhegaSet): Label[] {
  const { labels } = readClassFile(packagePath(`classes/${CLASS_OF_SET[name]}.yaml`));
  return fields.map((field) => {
    const wanted =
      LABEL_OF_FIELD[field] ??
      field
        .replace(/FL$/, '')
        .replace(/(?<=.)[A-Z]/g, '_$&')
        .toLowerCase();
    return labels.find((label) => label.name === wanted) ?? { ...PLAIN_LABEL, name: wanted };
  });
}

/** Every block is a candidate, with the blocks beside and above it as its neighbours. */
function candidatesOf({ blocks }: GhegaPage): Candidate[] {
  const words = blocks.map((block): Word => ({ ...block, confidence: 1 }));
  const page: Page = {
    ...PAGE,
    words,
    rules: [],
    lines: [],
    paragraphs: [],
    cells: [],
    slots: [],
    blocksBy: () => [],
    pinDrawings: () => [],
    tables: [],
    toDisplay: [1 / PAGE.width, 0, 0, 1 / PAGE.height, 0, 0],
  };
  const phraseOf = (word: Word | undefined): Phrase | undefined => word && { text: word.text, words: [word] };
  return words.map((word) => {
    const { box, text } = word;
    const row = words.filter((other) => overlapY(other.box, box) > 0.3 * box.height).sort((a, b) => a.box.x - b.box.x);
    const above = words
      .filter((other) => overlapX(other.box, box) > 0 && bottom(other.box) <= box.y + 0.3 * box.height)
      .sort((a, b) => b.box.y - a.box.y);
    const before = row.filter((other) => right(other.box) <= box.x);
    const neighbours = {
      caption: phraseOf(before.at(-1)),
      section: phraseOf(before[0]),
      header: phraseOf(above[0]),
      after: phraseOf(row.find((other) => other.box.x >= right(box))),
    };
    return { text, words: [word], value: { value: text }, page, neighbours, cues: [] };
  });
}

/** Factloom's own features, network and loss on GHEGA's blocks. Returns a function that trains on given pages. */
export function productTrainer(set: GhegaSet): (pages: readonly GhegaPage[], seed: number) => PageScorer {
  const labels = labelsOf(set);
  const aliases = new AliasIndex(labels);
  const featuresOf = (page: GhegaPage): BaggedTriplets =>
    tripletsOf(labels, aliases, Array(labels.length).fill(candidatesOf(page)));
  const features = new Map(set.pages.map((page) => [page, featuresOf(page)]));
  return (pages, seed) => {
    const examples = pages.map((page, source) => ({
      source: String(source),
      document: features.get(page)!,
      targets: page.values.map((values) => {
        const wrong = [...page.blocks.keys()].filter((block) => !values.includes(block));
        return values.length ? { exclusive: true, right: [values], wrong } : undefined;
      }),
    }));
    const { embeddings, ntn } = fitScorer(examples, labels.length, { seed });
    const folded = foldLabels(ntn);
    return (page) => scoreDocument(embeddings, folded, features.get(page)!);
  };
}
