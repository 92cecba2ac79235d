import { packagePath } from '../../domain/package-path.js';
import type { Pretrained } from '../../ml/pretrained.js';
import type { Calibration } from '../calibration.js';
import { readPretrained, writePretrained } from '../pretrained-file.js';

/** The network that scores the records of every class. It knows a kind of record only from its class file. */
export interface RecordModel {
  network: Pretrained;
  /** For the kinds that it was measured on, by name. */
  calibrations: Record<string, Calibration>;
}

const FILE = packagePath('models/records/network.ntn');

export const readRecordModel = (): RecordModel => readPretrained<Omit<RecordModel, 'network'>>(FILE);

export const writeRecordModel = ({ network, ...header }: RecordModel): Promise<void> =>
  writePretrained(FILE, network, header);
