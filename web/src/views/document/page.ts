import { useGraphql } from '../../graphql.ts';
import { BOX } from '../../types.ts';
import type { Word } from './word-selection.ts';

export interface WrittenWord extends Word {
  line: number;
  pos: string;
  entity: string | null;
  confidence: number;
}

export interface Page {
  width: number;
  height: number;
  error: { message: string } | null;
  words: Word[];
  handwriting: WrittenWord[];
}

const PAGE = `query ($document: ID!, $number: Int!) { document(id: $document) { page(number: $number) {
  width height error { message } words { text ${BOX} } handwriting { text line pos entity confidence ${BOX} } } } }`;

export function usePage(document: string, number: number): { page?: Page; error: Error | null } {
  const { data, error } = useGraphql<{ document: { page: Page | null } | null }>(PAGE, { document, number });
  const page = data?.document?.page ?? undefined;
  return { page, error: page ? page.error && new Error(page.error.message) : error };
}
