// Makes samples/: documents of fictional companies, each with its truth, and docs/parts/. Run it after `npm run build`.
import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { packagePath } from '../dist/domain/package-path.js';
import { datasheetPage } from './samples/datasheet-page.mjs';
import { DATASHEETS } from './samples/datasheets.mjs';
import { PARTS } from './samples/parts.mjs';
import { PATENT_LAYOUTS } from './samples/patent-pages.mjs';
import { PATENTS } from './samples/patents.mjs';
import { scan } from './samples/scanner.mjs';

let seed = 0;

async function save({ file, scanned }, page, truth) {
  const pdf = await page.save();
  await writeFile(packagePath(`samples/${file}`), scanned ? await scan(pdf, extname(file), ++seed) : pdf);
  await writeFile(packagePath(`samples/${file.replace(/\w+$/, 'json')}`), `${JSON.stringify(truth, null, 2)}\n`);
}

for (const patent of PATENTS) {
  const { page, firstLine } = await PATENT_LAYOUTS[patent.layout](patent);
  const fields = { ...patent.fields, abstract_first_line: [firstLine] };
  await save(patent, page, { class: 'patent', issuer: patent.issuer, fields });
}
for (const datasheet of DATASHEETS) {
  const { maker, type } = datasheet;
  const fields = { manufacturer: [maker.name], type: [type], ...datasheet.fields };
  await save(datasheet, await datasheetPage(datasheet), { class: 'datasheet', issuer: maker.name, fields });
}
for (const part of PARTS) {
  const page = await datasheetPage(part);
  await writeFile(packagePath(`docs/parts/${part.model.toLowerCase()}.pdf`), await page.save());
}
