import type { DocumentClass } from '../../domain/document-class.js';
import type { Page } from '../../domain/page.js';
import type { Candidate, CandidateFinder } from '../candidate.js';
import { applicationNumberFinder } from './application-number.js';
import { choiceFinder } from './choice.js';
import { headlineFinder } from './datasheet/headlines.js';
import { makerFinder } from './datasheet/makers.js';
import { packageFinder } from './datasheet/packages.js';
import { partNumberFinder } from './datasheet/part-numbers.js';
import { ratingFinder } from './datasheet/ratings.js';
import { revisionDateFinder, revisionFinder } from './datasheet/revisions.js';
import { dateFinder } from './date.js';
import { usesCodes } from './field-opening.js';
import { addressFinder } from './form/address.js';
import { identifierFinder, patternFinder } from './form/codes.js';
import { findFormDates } from './form/date.js';
import { moneyFinder } from './form/money.js';
import { findFormNames } from './form/name.js';
import { formTexts } from './form/runs.js';
import { ipcFinder } from './ipc.js';
import { nameFinder } from './name.js';
import { patentNumberFinder } from './patent-number.js';
import { lineFinder, paragraphFinder, textFinder } from './text.js';

const [LINES_OF_A_TEXT, LINES_OF_A_PARAGRAPH] = [4, 12];

/** A class with field codes is read field by field, like a patent's front page. Any other is read as a form. */
const orOnForms = (
  coded: CandidateFinder,
  findOnForms: (pages: readonly Page[], documentClass: DocumentClass) => Candidate[],
): CandidateFinder => ({
  ...coded,
  find: (pages, label, documentClass) =>
    usesCodes(documentClass) ? coded.find(pages, label, documentClass) : findOnForms(pages, documentClass),
});

/** The value types that a class file may name. To add one, write its finder and list it here. */
export const FINDERS: Record<string, CandidateFinder> = {
  address: addressFinder,
  'application-number': applicationNumberFinder,
  choice: choiceFinder,
  date: orOnForms(dateFinder, findFormDates),
  headline: headlineFinder,
  identifier: identifierFinder,
  ipc: ipcFinder,
  line: orOnForms(lineFinder, formTexts(1)),
  maker: makerFinder,
  money: moneyFinder,
  name: orOnForms(nameFinder, findFormNames),
  package: packageFinder,
  paragraph: orOnForms(paragraphFinder, formTexts(LINES_OF_A_PARAGRAPH)),
  'part-number': partNumberFinder,
  'patent-number': patentNumberFinder,
  pattern: patternFinder,
  quantity: ratingFinder,
  revision: revisionFinder,
  'revision-date': revisionDateFinder,
  text: orOnForms(textFinder, formTexts(LINES_OF_A_TEXT)),
};
