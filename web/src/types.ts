/** In fractions of the page as it is displayed. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
export const BOX = 'box { x y width height }';

export interface Entity {
  id: string;
  type: string;
  name: string;
}
export const ENTITY = 'id type name';

export interface DocumentHead {
  id: string;
  name: string;
}

export interface Fact {
  id: string;
  label: string;
  value: string;
  confidence: number;
  status: 'CANDIDATE' | 'ACCEPTED' | 'CONFIRMED' | 'REJECTED';
  page: number;
  box: Box;
  parts: string[] | null;
  packages: string[] | null;
  ambiguous: boolean;
  qualifiers: { condition: string | null; office: string | null; date: string | null } | null;
  evidence: { text: string; box: Box } | null;
  entity: Entity | null;
}
export const FACT = `id label value confidence status page ${BOX} parts packages ambiguous
  qualifiers { condition office date } evidence { text ${BOX} } entity { ${ENTITY} }`;

export const LIMITS = ['min', 'typ', 'max'] as const;

export type Value = Pick<Fact, 'label' | 'value'>;

export const isHeld = ({ status }: Pick<Fact, 'status'>): boolean => status === 'ACCEPTED' || status === 'CONFIRMED';
export const valuesOf = (facts: readonly Value[], label: string): string[] =>
  facts.filter((fact) => fact.label === label).map((fact) => fact.value);
