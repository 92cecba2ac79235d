import type { DocumentClass } from '../../domain/document-class.js';
import { type FlowPage, runningText } from '../../domain/flow.js';
import { type Page, pageText, type RawPage } from '../../domain/page.js';
import type { ClassModel } from '../model-file.js';
import type { Trial } from './genre.js';

/** A page of a file. Most are only ever asked for their text. */
export interface SourcePage {
  text: string;
  raw(): RawPage;
  flow(): FlowPage;
  laidOut(): Page;
}

export const sourcePage = (page: Page): SourcePage => ({
  text: pageText(page),
  raw: () => page,
  flow: () => runningText(page),
  laidOut: () => page,
});

/** What splitting a file into documents needs from the extractor. */
export interface Recogniser {
  /** The classes to choose from. */
  models: readonly ClassModel[];
  /** The user has named the one class, so a page need not be recognised. */
  isForced: boolean;
  /** Extracts facts from pages as the given class, or else as the class that they are recognised as, if any. */
  read(pages: readonly Page[], documentClass?: DocumentClass): Trial | undefined;
}
