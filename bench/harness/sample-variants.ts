// Any number of distinct documents: the samples, with other names and numbers. They share companies, inventors, cited
// patents and parts, under several spellings, so that each one has to be linked to the others.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '#dist/domain/package-path.js';
import { Random } from '#dist/domain/random.js';
import { datasheetPage } from '#scripts/samples/datasheet-page.mjs';
import { DATASHEETS, type SampleDatasheet } from '#scripts/samples/datasheets.mjs';
import { PARTS } from '#scripts/samples/parts.mjs';
import { PATENT_LAYOUTS } from '#scripts/samples/patent-pages.mjs';
import { PATENTS, type SamplePatent } from '#scripts/samples/patents.mjs';
import { scan } from '#scripts/samples/scanner.mjs';
import type { InputFile } from './client.js';

const TEMPLATES = [...PATENTS, ...DATASHEETS];
const joined = (heads: string, tails: string) =>
  heads.split(' ').flatMap((head) => tails.split(' ').map((tail) => head + tail));
const COMPANIES = joined('Alder Brisk Corv Delm Fenn Galt Hask Ivor', 'ion atrix oria enta umbra');
const SURNAMES = joined('Ash Birk Cal Dun Eller Fair Gold Hart Kirk Lang Mar Ness', 'berg cott field holm ington stad');
/** This share keeps the samples' companies, of which the documented queries ask. */
const SAMPLE_COMPANY_SHARE = 0.3;

const grouped = (number: number, separator: string) => number.toLocaleString('en-US').replaceAll(',', separator);

/** What to print in place of the samples' names and numbers. */
function replacements(index: number, random: Random): [from: string, to: string][] {
  const earlier = () => random.integer(0, index);
  const renamed = (names: string[], pool: string[]) =>
    names.flatMap((name): [string, string][] => {
      const other = random.pick(pool);
      return [
        [name, other],
        [name.toUpperCase(), other.toUpperCase()],
        [name.toLowerCase(), other.toLowerCase()],
      ];
    });
  const serial = String(100_000 + index);
  const grant = (number: number) => grouped(7_000_000 + number, ',');
  return [
    ...(random.chance(SAMPLE_COMPANY_SHARE) ? [] : renamed(['Norvane', 'Tessarin', 'Quillon'], COMPANIES)),
    ...renamed(['Okafor', 'Whitcombe', 'Brandstetter', 'Rennert', 'Lindgren', 'Hallberg'], SURNAMES),
    ['US 9,914,302', `US ${grant(index)}`],
    ['US 6,482,117', `US ${grant(index)}`],
    ['No. 9,914,302', `No. ${grant(earlier())}`],
    ['5,731,940', grant(earlier())],
    ['0284871', `0${serial}`],
    ['668,215', grouped(Number(serial), ',')],
    ['612,448', grouped(Number(serial), ',')],
    ['**EP 3 118 894', `**EP ${grouped(3_200_000 + index, ' ')}`],
    ['178342', serial],
    ['084417', serial],
    ['051093', serial],
    ['204 518', grouped(Number(serial), ' ')],
    ['NSD340', `NSD${400 + earlier()}`],
    ['NR20', `NR${30 + earlier()}`],
    ['"Polarity: cathode band"', `"Polarity: cathode band","Lot ${serial}"`],
    ['Marking code: T4', `Marking code: T4, lot ${serial}`],
  ];
}

async function variant(index: number, seed: number, scanned: boolean): Promise<InputFile> {
  const random = new Random(seed * 1_000_003 + index);
  let text = JSON.stringify(TEMPLATES[index % TEMPLATES.length]);
  for (const [from, to] of replacements(index, random)) text = text.replaceAll(from, to);
  const template: SamplePatent | SampleDatasheet = JSON.parse(text);
  const page =
    'layout' in template ? (await PATENT_LAYOUTS[template.layout](template)).page : await datasheetPage(template);
  const pdf = await page.save();
  const name = `${String(index).padStart(5, '0')}.${scanned ? 'png' : 'pdf'}`;
  return { name, bytes: scanned ? await scan(pdf, '.png', index) : pdf };
}

/** `count` files, of which every `scanEvery`-th is a scan. The first are the samples themselves. */
export async function sampleVariants(count: number, { seed = 1, scanEvery = Infinity } = {}) {
  const files: InputFile[] = TEMPLATES.filter(({ scanned }) => !scanned)
    .slice(0, count)
    .map(({ file }) => ({ name: file, bytes: readFileSync(packagePath(`samples/${file}`)) }));
  while (files.length < count) files.push(await variant(files.length, seed, (files.length + 1) % scanEvery === 0));
  return files;
}

/** `count` datasheets of regulators and MOSFETs with parameters, pins and order numbers: NV3000, TR3000, NM3000, TM3000, NV3001… */
export function partVariants(count: number): Promise<InputFile[]> {
  return Promise.all(
    Array.from({ length: count }, async (_, index) => {
      const part = PARTS[index % PARTS.length]!;
      const model = part.model.replace(/\d+/, String(3000 + Math.floor(index / PARTS.length)));
      const page = await datasheetPage(JSON.parse(JSON.stringify(part).replaceAll(part.model, model)));
      return { name: `${model}.pdf`, bytes: await page.save() };
    }),
  );
}

/** A copy of a PDF or PNG with the same content and another id. Both formats ignore bytes after their end. */
export const distinctCopy = ({ name, bytes }: InputFile, mark: string | number): InputFile => ({
  name: `${mark}-${name}`,
  bytes: Buffer.concat([bytes, Buffer.from(`\n%${mark}\n`)]),
});

/** Returns the paths. */
export function writeFiles(folder: string, files: readonly { name: string; bytes: Uint8Array | string }[]) {
  mkdirSync(folder, { recursive: true });
  for (const { name, bytes } of files) writeFileSync(join(folder, name), bytes);
  return files.map(({ name }) => join(folder, name));
}
