import { useAnswer } from '../graphql.ts';

export interface DocumentClass {
  name: string;
  labels: { name: string; type: string; entity: string | null }[];
}

export const useClasses = (): DocumentClass[] =>
  useAnswer<{ classes: { nodes: DocumentClass[] } }>(
    '{ classes(first: 100) { nodes { name labels { name type entity } } } }',
  ).data?.classes.nodes ?? [];
