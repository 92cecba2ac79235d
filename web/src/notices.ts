import type { Change } from './graphql.ts';
import { createStore } from './store.ts';

export interface Notice {
  text: string;
  undo?: Change;
}

/** `announce` shows a notice in place of the last one. */
export const [useNotice, announce] = createStore<Notice | undefined>(undefined);
