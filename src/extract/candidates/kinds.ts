import type { CandidateKind } from '../candidate.js';
import { applicationNumberKind } from './application-number.js';
import { headlineKind } from './datasheet/headlines.js';
import { makerKind } from './datasheet/makers.js';
import { packageKind } from './datasheet/packages.js';
import { partNumberKind } from './datasheet/part-numbers.js';
import { ratingKind } from './datasheet/ratings.js';
import { dateKind } from './date.js';
import { ipcKind } from './ipc.js';
import { nameKind } from './name.js';
import { patentNumberKind } from './patent-number.js';
import { lineKind, paragraphKind, textKind } from './text.js';

/** The value types that a class file may name. */
export const KINDS: Record<string, CandidateKind> = {
  'application-number': applicationNumberKind,
  date: dateKind,
  headline: headlineKind,
  ipc: ipcKind,
  line: lineKind,
  maker: makerKind,
  name: nameKind,
  package: packageKind,
  paragraph: paragraphKind,
  'part-number': partNumberKind,
  'patent-number': patentNumberKind,
  quantity: ratingKind,
  text: textKind,
};
