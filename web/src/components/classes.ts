import { useAnswer } from '../graphql.ts';

export interface DocumentClass {
  name: string;
  labels: { name: string }[];
}

export const useClasses = (): DocumentClass[] =>
  useAnswer<{ classes: { nodes: DocumentClass[] } }>('{ classes(first: 100) { nodes { name labels { name } } } }').data
    ?.classes.nodes ?? [];
