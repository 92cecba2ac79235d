import { useAddress } from '../../address.ts';
import { DocumentLink, EntityLink } from '../../components/marks.tsx';
import { PAGING } from '../../graphql.ts';
import { type DocumentHead, type Fact, valuesOf } from '../../types.ts';
import { IncludePredecessors } from '../entity/ownership.tsx';
import { PatentCharts } from '../patent/patent-charts.tsx';
import { type Column, conditionOn, FilteredTable, type TableDefinition } from './filtered-table.tsx';

interface Patent extends DocumentHead {
  facts: Pick<Fact, 'label' | 'value' | 'entity'>[];
}

const column = (name: string, label: string): Column<Patent> => ({
  name,
  order: label,
  text: ({ facts }) => valuesOf(facts, label).join('; '),
});
const symbols = (name: string, label: string): Column<Patent> => ({
  ...column(name, label),
  cell: ({ facts }) => valuesOf(facts, label).map((value, i) => <div key={i}>{value}</div>),
  nowrap: true,
});
const numberOf = ({ facts, name }: Patent): string => valuesOf(facts, 'publication_number')[0] ?? name;

const FILTER = 'class: "patent", onePerPatent: true, where: $where';
const ROW = `id name facts(labels: ["publication_number", "title", "applicant", "filing_date", "publication_date", "classification", "cpc_classification"]) {
  label value entity { id } }`;

const PATENTS: TableDefinition<Patent> = {
  title: 'Patents',
  noun: 'patent',
  rows: `query ($where: [FactCondition!], $orderBy: DocumentOrder, $first: Int!, $after: String) {
    list: documents(${FILTER}, orderBy: $orderBy, first: $first, after: $after) { nodes { ${ROW} } ${PAGING} } }`,
  count: `query ($where: [FactCondition!]) { list: documents(${FILTER}) { totalCount } }`,
  filters: [
    { key: 'applicant', name: 'Applicant', entities: ['Organization', 'Person'] },
    { key: 'inventor', name: 'Inventor', entities: ['Person'] },
    { key: 'ipc', name: 'IPC', example: 'H01L' },
    { key: 'cpc', name: 'CPC', example: 'G06F 1' },
    { key: 'from', name: 'Filed from', type: 'date' },
    { key: 'to', name: 'Filed up to', type: 'date' },
  ],
  otherKeys: ['predecessors'],
  variables: (given) => ({
    where: [
      ...conditionOn('applicant', { refersTo: given('applicant') }).map((condition) => ({
        ...condition,
        includePredecessors: given('predecessors') !== undefined,
      })),
      ...conditionOn('inventor', { refersTo: given('inventor') }),
      ...conditionOn('classification', { within: given('ipc') }),
      ...conditionOn('cpc_classification', { within: given('cpc') }),
      ...conditionOn('filing_date', { from: given('from'), to: given('to') }),
    ],
  }),
  columns: [
    {
      ...column('Number', 'publication_number'),
      text: numberOf,
      cell: (patent) => <DocumentLink document={{ ...patent, name: numberOf(patent) }} />,
      nowrap: true,
    },
    {
      ...column('Title', 'title'),
      cell({ facts }) {
        const patent = facts.find(({ label }) => label === 'publication_number')?.entity;
        const name = valuesOf(facts, 'title').join('; ');
        return patent ? <EntityLink entity={{ id: patent.id, name: name || 'No title was read' }} /> : name;
      },
    },
    {
      ...column('Applicant', 'applicant'),
      cell: ({ facts }) =>
        facts
          .filter(({ label }) => label === 'applicant')
          .map(({ value, entity }, i) => (
            <div key={i}>{entity ? <EntityLink entity={{ id: entity.id, name: value }} /> : value}</div>
          )),
    },
    { ...column('Filed', 'filing_date'), nowrap: true },
    { ...column('Published', 'publication_date'), nowrap: true },
    symbols('IPC', 'classification'),
    symbols('CPC', 'cpc_classification'),
  ],
  keyOf: ({ id }) => id,
};

function PredecessorsChoice() {
  const [address] = useAddress();
  return (
    address.has('applicant') && (
      <IncludePredecessors>Companies that the applicant has bought, and its former names</IncludePredecessors>
    )
  );
}

export const PatentsView = () => (
  <FilteredTable table={PATENTS}>
    {(filtering) => (
      <>
        <PredecessorsChoice />
        <PatentCharts {...filtering} />
      </>
    )}
  </FilteredTable>
);
