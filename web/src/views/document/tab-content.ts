import type { ReactNode } from 'react';
import type { Mark } from './mark.tsx';
import type { Selection } from './word-selection.ts';

/** One tab of a document: its panel, and what it draws on the page. */
export interface TabContent {
  panel: ReactNode;
  marks: Mark[];
  /** The page of the chosen item. */
  page?: number;
  selection?: Selection;
  onSelect?(selection: Selection | undefined): void;
}
