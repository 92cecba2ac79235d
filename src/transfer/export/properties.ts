import { listsPins, type RecordKind } from '../../domain/document-class.js';
import type { FactItem, RowItem } from './items.js';

type Properties<Of> = Record<string, [type: string, read: (of: Of) => string | number | undefined]>;

const SCORED = {
  score: ['double', (item) => item.score],
  confidence: ['double', (item) => item.confidence],
  rank: ['int', (item) => item.rank],
  status: ['string', (item) => item.status],
  page: ['int', (item) => item.page],
  boxX: ['double', (item) => item.box.x],
  boxY: ['double', (item) => item.box.y],
  boxWidth: ['double', (item) => item.box.width],
  boxHeight: ['double', (item) => item.box.height],
} satisfies Properties<FactItem | RowItem>;

/** A fact's own properties, flat, with their XML Schema types. Every format but JSON Lines writes these. */
export const FACT_PROPERTIES = {
  label: ['string', (fact) => fact.label],
  value: ['string', (fact) => fact.value],
  text: ['string', (fact) => fact.text],
  date: ['date', (fact) => fact.date],
  min: ['double', (fact) => fact.quantity?.min],
  max: ['double', (fact) => fact.quantity?.max],
  unit: ['string', (fact) => fact.quantity?.unit],
  condition: ['string', (fact) => fact.qualifiers?.condition],
  office: ['string', (fact) => fact.qualifiers?.office],
  priorityDate: ['date', (fact) => fact.qualifiers?.date],
  parts: ['string', (fact) => fact.parts?.join('; ')],
  ...SCORED,
  evidence: ['string', (fact) => fact.evidence?.text],
  packages: ['string', (fact) => fact.packages?.join('; ')],
} satisfies Properties<FactItem>;

/** The same for a row, without its class's columns. */
export const ROW_PROPERTIES = {
  kind: ['string', (row) => row.kind],
  label: ['string', (row) => row.label],
  text: ['string', (row) => row.text],
  testConditions: [
    'string',
    (row) =>
      row.testConditions
        ?.map(
          ({ symbol, quantity: { min, max, unit } }) => `${symbol} = ${min === max ? min : `${min} to ${max}`} ${unit}`,
        )
        .join('; '),
  ],
  ...SCORED,
} satisfies Properties<RowItem>;

const read = <Of>(properties: Properties<Of>, of: Of): Record<string, string | number | undefined> =>
  Object.fromEntries(Object.entries(properties).map(([name, [, valueOf]]) => [name, valueOf(of)]));

export const propertiesOf = (item: FactItem | RowItem): Record<string, string | number | undefined> =>
  item.record === 'fact' ? read(FACT_PROPERTIES, item) : read(ROW_PROPERTIES, item);

const PARAMETER_COLUMNS = 'section name symbol keys conditions min typ max unit parts packages'.split(' ');

export const columnsOf = (kind: RecordKind): string[] =>
  kind.keys
    ? PARAMETER_COLUMNS
    : [...kind.columns.map(({ name }) => name), ...(listsPins(kind) ? ['signal', 'parts'] : [])];
