// How well a file is divided into its documents: each document of some folders alone, then all of them joined.
//
//   npm run bench -- several-documents FOLDER...
import { Random } from '#dist/domain/random.js';
import { openExtractor } from '#dist/extract/extractor.js';
import { layOut } from '#dist/layout/lay-out.js';
import { findDocuments } from '#dist/pipeline/files.js';
import { flowOn, pack, type PackedPage, rawPage } from '#dist/pipeline/packed-page.js';
import { Pipeline } from '#dist/pipeline/pipeline.js';
import { withoutLayout } from './harness/read-pages.js';

const { files } = await findDocuments(process.argv.slice(2));
const pipeline = await Pipeline.open();
const documents: { file: string; pages: PackedPage[] }[] = [];
for await (const read of pipeline.readAll(files.filter((file) => /\.(pdf|png|jpe?g|tiff?)$/i.test(file)))) {
  if (!read.error)
    documents.push({ file: read.file, pages: read.pages.map((page) => pack(withoutLayout(page), page.text)) });
}
await pipeline.close();

const extractor = openExtractor();

/** The pages of some documents as one file, and those on which the extractor begins a document. */
function divided(joined: typeof documents) {
  const pages = joined
    .flatMap(({ file, pages }) => pages.map((page, i) => ({ file, page, isFirst: i === 0 })))
    .map(({ page, ...truth }, i) => {
      const raw = () => ({ ...rawPage(page), number: i + 1 });
      const laidOut = () => layOut(raw());
      return { ...truth, text: page.text, raw, laidOut, flow: () => flowOn(i + 1, page, laidOut) };
    });
  const firsts = new Set(extractor.divide(pages, layOut).map(([first]) => first));
  return { pages, starts: pages.filter((page) => firsts.has(page)) };
}

const split = documents.filter((document) => divided([document]).starts.length > 1);
for (const { file } of split) console.log(`split: ${file}`);
console.log(`${split.length} of ${documents.length} whole documents were split.`);

const { pages, starts } = divided(new Random(1).shuffled(documents));
const missed = pages.filter((page) => page.isFirst && !starts.includes(page));
for (const { file } of missed) console.log(`missed: ${file}`);
const misplaced = starts.filter(({ isFirst }) => !isFirst).length;
console.log(`Joined, ${missed.length} of ${documents.length - 1} boundaries were missed, and ${misplaced} misplaced.`);
