// How well a file is divided into its documents: each document of some folders alone, then all of them joined.
//
//   node bench/several-documents.mjs FOLDER...
import { Random } from '../dist/domain/random.js';
import { openExtractor } from '../dist/extract/extractor.js';
import { layOut } from '../dist/layout/lay-out.js';
import { findDocuments } from '../dist/pipeline/files.js';
import { pack, rawPage } from '../dist/pipeline/packed-page.js';
import { Pipeline } from '../dist/pipeline/pipeline.js';

const { files } = await findDocuments(process.argv.slice(2));
const pipeline = await Pipeline.open();
const documents = [];
for await (const { file, pages } of pipeline.readAll(files.filter((file) => /\.(pdf|png|jpe?g|tiff?)$/i.test(file)))) {
  const packed = pages?.map(({ number, width, height, source, words, rules, toDisplay, text }) =>
    pack({ number, width, height, source, words, rules, toDisplay }, text),
  );
  if (packed) documents.push({ file, pages: packed });
}
await pipeline.close();

const extractor = openExtractor();

/** The pages of some documents as one file, and those on which the extractor begins a document. */
function divided(joined) {
  const pages = joined
    .flatMap(({ file, pages }) => pages.map((page, i) => ({ file, page, isFirst: i === 0 })))
    .map(({ page, ...truth }, i) => {
      const raw = () => ({ ...rawPage(page), number: i + 1 });
      return { ...truth, text: page.text, raw, laidOut: () => layOut(raw()) };
    });
  return { pages, starts: extractor.divide(pages, layOut).map(([first]) => first) };
}

const split = documents.filter((document) => divided([document]).starts.length > 1);
for (const { file } of split) console.log(`split: ${file}`);
console.log(`${split.length} of ${documents.length} whole documents were split.`);

const { pages, starts } = divided(new Random(1).shuffled(documents));
const missed = pages.filter((page) => page.isFirst && !starts.includes(page));
for (const { file } of missed) console.log(`missed: ${file}`);
const misplaced = starts.filter(({ isFirst }) => !isFirst).length;
console.log(`Joined, ${missed.length} of ${documents.length - 1} boundaries were missed, and ${misplaced} misplaced.`);
