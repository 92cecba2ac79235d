// How well whole patents come out in reading order: the pages whose two columns are run together, and the claims that
// stand whole in the text. Every third patent of claims/ is reported apart; no rule was fitted to those.
//
//   npm run bench -- reading-order CORPUS
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { type Page, pageText, type RawPage, type Word } from '#dist/domain/page.js';
import { layOut } from '#dist/layout/lay-out.js';
import { sectionsOf } from '#dist/layout/sections.js';
import { corpusFolder, filesIn, readTruth, truthPathOf } from './harness/files.js';
import { readPages, withoutLayout } from './harness/read-pages.js';
import { lettersAndDigits } from './scores/letters.js';

const HELD_OUT_EVERY = 3;
/** A claim is whole when this share of its letters and digits stand in order, as in the corpus's own scorer. */
const WHOLE = 0.95;
/** A claim is looked for wherever so many of its first characters occur. */
const ANCHOR = 24;

/** Each word with the next. A line number, a word left broken and a hyphen that was dropped each spoil a pair. */
function pairsIn(text: string) {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu) ?? [];
  return words.slice(1).map((word, i) => `${words[i]} ${word}`);
}

/** Where a page of two columns of prose has its gutter. It is judged from the words alone, without layout. */
function gutterOf({ words, width, height }: RawPage) {
  const body = words.filter(({ text, box }) => /\p{L}{3}/u.test(text) && box.y > 0.1 * height && box.y < 0.9 * height);
  for (let x = 0.42 * width; x < 0.58 * width; x += 2) {
    const before = body.filter(({ box }) => box.x + box.width < x).length;
    const beyond = body.filter(({ box }) => box.x > x + 6).length;
    if (before + beyond === body.length && Math.min(before, beyond) > 150) return { x, body: new Set(body) };
  }
}

/** Whether the text returns to the left column after it has been in the right one. */
function runsTogether(page: Page, { x, body }: { x: number; body: Set<Word> }) {
  const sides = page.lines.flatMap(({ words }) => words.filter((word) => body.has(word)).map(({ box }) => box.x > x));
  return sides.some((beyond, i) => !beyond && sides[i - 1]);
}

function standsWhole(claim: string, text: string) {
  const starts = new Set<number>();
  for (let from = 0; from < Math.min(claim.length, 4 * ANCHOR); from += ANCHOR / 2) {
    const anchor = claim.slice(from, from + ANCHOR);
    for (let at = -1; (at = text.indexOf(anchor, at + 1)) >= 0;) starts.add(Math.max(0, at - from));
  }
  return [...starts].some((at) => distance(claim, text.slice(at, at + claim.length)) <= (1 - WHOLE) * claim.length);
}

const totals: Record<string, Record<string, [hits: number, all: number]>> = {};
function count(set: string, measure: string, hits: number, all: number) {
  const total = ((totals[set] ??= {})[measure] ??= [0, 0]);
  total[0] += hits;
  total[1] += all;
}

function measure(set: string, file: string, raws: RawPage[]) {
  const started = process.cpuUsage();
  const pages = raws.map(layOut);
  const texts = pages.map(pageText);
  count(set, 'ms of layout, for pages', Math.round(process.cpuUsage(started).user / 1000), pages.length);
  for (const page of basename(file).startsWith('US') ? pages.slice(1) : []) {
    const gutter = gutterOf(page);
    if (gutter) count(set, 'US pages with columns run together', Number(runsTogether(page, gutter)), 1);
  }
  const truth = existsSync(truthPathOf(file)) ? readTruth<{ claims: { text: string }[] }>(file) : { claims: [] };
  const truths = truth.claims.map(({ text }) => text);
  const claims = truths.map(lettersAndDigits);
  const printed = new Set(pairsIn(texts.join('\n')));
  const pairs = truths.flatMap(pairsIn);
  count(
    set,
    "pairs of words of the claims in the pages' text",
    pairs.filter((pair) => printed.has(pair)).length,
    pairs.length,
  );
  const flow = sectionsOf(pages).flatMap(({ heading, paragraphs }) => [heading ?? [], ...paragraphs].flat());
  for (const [where, text] of Object.entries({
    "the pages' text": lettersAndDigits(texts.join('')),
    'the sections': lettersAndDigits(flow.map(({ text }) => text).join('')),
  }))
    count(set, `claims whole in ${where}`, claims.filter((claim) => standsWhole(claim, text)).length, claims.length);
}

const pdfsIn = (folder: string) => filesIn(join(corpusFolder(), folder), '.pdf');
const heldOut = pdfsIn('claims').filter((_, i) => (i + 1) % HELD_OUT_EVERY === 0);
const files = [...pdfsIn('claims'), ...pdfsIn('long').filter((file) => basename(file).startsWith('US'))];

for await (const { file, pages } of readPages(files))
  measure(heldOut.includes(file) ? 'held out' : 'worked on', file, pages.map(withoutLayout));
for (const [set, measures] of Object.entries(totals))
  for (const [name, [hits, all]] of Object.entries(measures)) console.log(`${set}: ${name}: ${hits} of ${all}`);
