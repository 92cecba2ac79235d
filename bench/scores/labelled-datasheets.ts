import { parse } from 'node:path';
import { packagePath } from '#dist/domain/package-path.js';
import { readClassFile } from '#dist/extract/class-file.js';
import { withContinuations } from '#dist/layout/tables/continued.js';
import { findDocuments } from '#dist/pipeline/files.js';
import type { DatasheetTruth } from '#dist/train/records/datasheet-truth.js';
import type { LabelledDatasheet } from '#dist/train/records/train-records.js';
import { readTruth } from '../harness/files.js';
import { readPages } from '../harness/read-pages.js';

/** The datasheet class's kinds of record that the network reads. */
export const tableKinds = () =>
  readClassFile(packagePath('classes/datasheet.yaml')).records!.filter(({ from }) => !from);

/** The tables and the truth of each datasheet in a folder. */
export async function labelledDatasheets(folder: string): Promise<LabelledDatasheet[]> {
  const datasheets = [];
  for await (const { file, pages } of readPages((await findDocuments([folder])).files)) {
    const { name } = parse(file);
    const truth = readTruth<DatasheetTruth & { fields?: { manufacturer?: string[] } }>(file);
    const tables = withContinuations(pages.flatMap((page) => page.tables));
    datasheets.push({
      name,
      maker: truth.fields?.manufacturer?.[0]?.split(' ')[0]?.toLowerCase() ?? name,
      tables,
      truth,
    });
  }
  return datasheets;
}
