import type { DocumentClass } from '../domain/document-class.js';
import { packagePath } from '../domain/package-path.js';
import { readPretrained } from '../extract/pretrained-file.js';
import { scorerFor } from '../ml/pretrained.js';
import { NO_EXAMPLES } from '../extract/calibration.js';
import { definitionsOf } from '../extract/features/definition.js';
import type { ClassModel } from '../extract/model-file.js';

export const PRETRAINED_FILE = packagePath('models/pretrained/network.ntn');

/** The model of a class that has no examples yet: the pre-trained network, with label vectors from the class file. */
export const untaughtModel = (documentClass: DocumentClass): ClassModel => ({
  documentClass,
  scorer: scorerFor(readPretrained(PRETRAINED_FILE).network, definitionsOf(documentClass.labels)),
  calibration: NO_EXAMPLES,
  taught: true,
});
