import type { DocumentHead } from '../../types.ts';

export interface DatasheetHead {
  document: DocumentHead;
  maker: { name: string } | null;
  revision: string | null;
  revisionDate: string | null;
}
export const DATASHEET_HEAD = 'document { id name } maker { name } revision revisionDate';

/** The chosen datasheet and package of a part. */
export interface DatasheetChoice {
  part: string;
  document: DocumentHead;
  package: string | undefined;
}

export const revisionOf = ({ revision, revisionDate }: DatasheetHead): string =>
  [revision && `Rev. ${revision}`, revisionDate].filter(Boolean).join(', ');

export const datasheetName = (sheet: DatasheetHead): string =>
  [sheet.maker?.name, revisionOf(sheet), sheet.document.name].filter(Boolean).join(' · ');

export const DATASHEET_VARIABLES = '$part: ID!, $document: ID!, $package: String';
export const variablesOf = ({ part, document, package: name }: DatasheetChoice) => ({
  part,
  document: document.id,
  package: name,
});

/** The answer to a query for `entity { ... on Part { sheet } }`. */
export interface DatasheetAnswer<Datasheet> {
  entity: { sheet: Datasheet | null } | null;
}
