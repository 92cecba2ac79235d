import { packagePath } from '../../src/domain/package-path.js';
import { readClassFile } from '../../src/extract/class-file.js';
import { readRecordModel } from '../../src/extract/records/record-model.js';
import { readRecords, RecordReader } from '../../src/extract/records/record-reader.js';

export const KINDS = readClassFile(packagePath('classes/datasheet.yaml')).records.filter(({ from }) => !from);
const model = readRecordModel();

export function read(tables, kinds = KINDS, models = ['NV3406']) {
  const readers = kinds.map((kind) => new RecordReader(kind, model));
  return readRecords(readers, tables, { models });
}
export const columnsOf = (...args) => read(...args).map(({ columns }) => columns);
export const conditions = ({ testConditions }) =>
  testConditions.map(({ symbol, quantity }) => `${symbol} ${Object.values(quantity).join(' ')}`);

export const HEADER = 'Parameter | Symbol | Conditions | Min | Typ | Max | Unit';
export const CHARACTERISTICS = {
  title: 'Electrical Characteristics',
  subtitle: '(TA = 25 °C, VDD = 5 V unless otherwise noted)',
};
