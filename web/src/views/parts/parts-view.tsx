import { Link } from 'wouter';
import { useAddress } from '../../address.ts';
import { Unavailable } from '../../components/states.tsx';
import { PAGING } from '../../graphql.ts';
import { useDroppedBom } from '../bom/chosen-file.ts';
import { FilteredTable, type TableDefinition } from '../tables/filtered-table.tsx';
import { Categories } from './categories.tsx';
import { columnsOf, DATASHEET, type Datasheet } from './columns.tsx';
import { LeftOut } from './facets.tsx';
import { SearchPanel } from './search-panel.tsx';
import {
  fieldsOf,
  FILTER,
  keysShown,
  NAME_FILTERS,
  PARAMETER_ORDER,
  RATING_FILTERS,
  VARIABLES,
  variablesOf,
} from './search.ts';
import { useVocabulary } from './vocabulary.ts';

const ROWS = `query (${VARIABLES}, $keys: [String!]!, $labels: [String!], $orderBy: RatingOrder, $first: Int!, $after: String) {
  list: partSheets(${FILTER}, orderBy: $orderBy, first: $first, after: $after) { nodes { ${DATASHEET} } ${PAGING} } }`;
const COUNT = `query (${VARIABLES}) { list: partSheets(${FILTER}) { totalCount } }`;

/** A parametric search. All parts have their headline ratings; those of one category have its parameters. */
export function PartsView() {
  const [address] = useAddress();
  const answer = useVocabulary();
  useDroppedBom();
  const vocabulary = answer.data?.partVocabulary;
  if (!vocabulary) return <Unavailable title="Parts" answer={answer} />;
  const category = vocabulary.categories.find(({ name }) => name === address.get('category'));
  const keys = keysShown(address, vocabulary, category);
  const { columns, labels } = columnsOf(keys, !category?.main.length);
  const isTested = ['package', ...keys.flatMap(fieldsOf)].some((field) => address.has(field));
  const table: TableDefinition<Datasheet> = {
    ...{ title: 'Parts', noun: 'part', rows: ROWS, count: COUNT, columns },
    filters: [...NAME_FILTERS, ...RATING_FILTERS.filter(({ key }) => !category?.main.length || address.has(key))],
    otherKeys: ['kind', 'worst', 'sure', ...keys.flatMap(fieldsOf)],
    variables: (given) => variablesOf(given, keys),
    rowVariables: { labels, keys: keys.map(({ name }) => name) },
    orderOf: (order) =>
      order.startsWith(PARAMETER_ORDER)
        ? { parameter: order.slice(PARAMETER_ORDER.length), orTypical: true }
        : undefined,
    keyOf: ({ part, document }) => part.id + document.id,
  };
  return (
    <FilteredTable
      table={table}
      actions={<Link href="/bom">Match a bill of materials</Link>}
      intro={(filtering) => <Categories filtering={filtering} />}
      fields={(filtering) =>
        (category || keys.length > 0) && (
          <SearchPanel key={category?.name} {...{ filtering, vocabulary, category, keys }} />
        )
      }
    >
      {(filtering) => isTested && <LeftOut filtering={filtering} />}
    </FilteredTable>
  );
}
