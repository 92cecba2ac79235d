import { useGraphql } from '../graphql.ts';

interface Named {
  name: string;
}

export interface Label extends Named {
  type: string;
  entity: string | null;
  choices: Named[] | null;
}

export interface RecordKind extends Named {
  columns: Named[];
  /** Only parameters have these. */
  keys: Named[] | null;
  sections: Named[] | null;
}

export interface DocumentClass extends Named {
  labels: Label[];
  records: RecordKind[] | null;
}

const CLASSES = `{ classes(first: 100) { nodes { name labels { name type entity choices { name } }
  records { name columns { name } keys { name } sections { name } } } } }`;

export const useClasses = (): DocumentClass[] =>
  useGraphql<{ classes: { nodes: DocumentClass[] } }>(CLASSES).data?.classes.nodes ?? [];

export const namesOf = (items: readonly Named[] | null | undefined): string[] => [
  ...new Set(items?.map(({ name }) => name)),
];
