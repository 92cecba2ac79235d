import { DocumentLink } from '../../components/marks.tsx';
import { Listed } from '../../components/states.tsx';
import { PAGING } from '../../graphql.ts';
import type { DocumentHead } from '../../types.ts';
import { type Column, RowTable } from '../tables/row-table.tsx';
import { Doubt, SOURCE, type Source, SourceLink } from './figures.tsx';
import { useEntityList } from '../entity/details.ts';

interface Orderable extends Source {
  number: string;
  package: string | null;
  pins: number | null;
  document: DocumentHead;
}

const ORDERABLES = `query ($part: ID!, $after: String) { entity(id: $part) { ... on Part { list: orderables(first: 50, after: $after) {
  nodes { ${SOURCE} number package pins document { id name } } ${PAGING} } } } }`;

const COLUMNS: Column<Orderable>[] = [
  {
    name: 'Order number',
    cell: (row) => (
      <>
        <SourceLink document={row.document.id} source={row}>
          {row.number}
        </SourceLink>
        <Doubt source={row} />
      </>
    ),
  },
  { name: 'Package', text: (row) => row.package ?? '' },
  { name: 'Pins', text: ({ pins }) => String(pins ?? '') },
  { name: 'Datasheet', cell: ({ document }) => <DocumentLink document={document} /> },
];

export const Orderables = ({ part }: { part: string }) => (
  <Listed list={useEntityList<Orderable>(ORDERABLES, { part })} empty="No order numbers were read for it.">
    {(rows) => <RowTable label="Order numbers" columns={COLUMNS} rows={rows} keyOf={({ id }) => id} />}
  </Listed>
);
