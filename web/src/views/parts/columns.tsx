import { DocumentLink, EntityLink } from '../../components/marks.tsx';
import { type DocumentHead, type Entity, LIMITS } from '../../types.ts';
import { labelName } from '../../wording.ts';
import { FIGURE, type Figure, FigureCell, RATING, type Rating, RatingCell, Remarks } from '../part/figures.tsx';
import { OWN_ORDER } from '../tables/filtered-table.tsx';
import type { Cells, Column } from '../tables/row-table.tsx';
import { PARAMETER_ORDER } from './search.ts';
import { isRange, type Key } from './vocabulary.ts';

type Numbers = Record<'min' | 'typ' | 'max', number | null> & { unit: string | null };

export interface Datasheet {
  part: Entity;
  maker: Entity | null;
  document: DocumentHead;
  category: string | null;
  packages: { name: string }[];
  ratings: Rating[];
  figures: (Figure & { parameter: Numbers })[];
  matches: { key: string; failing: Figure[] }[];
}
export const DATASHEET = `part { id name } maker { id name } document { id name } category packages { name }
  ratings(labels: $labels) { ${RATING} } figures(keys: $keys) { ${FIGURE} parameter { min typ max unit } }
  matches { key failing { ${FIGURE} } }`;

const RATINGS = {
  voltage: 'Voltage',
  current: 'Current',
  power_dissipation: 'Dissipation',
  storage_temperature: 'Storage',
};
/** A short name such as "TO-220AB" is not wrapped at its hyphen. A package described in words may wrap. */
const MAX_NOWRAP_LENGTH = 12;
const HEADLINE = 'type';

const ratingsOf = ({ ratings }: Datasheet, label: string): Rating[] =>
  ratings.filter((rating) => rating.label === label);
const headlineOf = (sheet: Datasheet): string | undefined => ratingsOf(sheet, HEADLINE)[0]?.value;

/** Plain numbers in the base unit, which a spreadsheet can sort and add up. */
function numberCells(name: string, { unit, ...limits }: Partial<Numbers>): Cells {
  const heading = (limit: string): string => `${name} ${limit}${unit ? ` (${unit})` : ''}`;
  return Object.fromEntries(LIMITS.map((limit) => [heading(limit), limits[limit] ?? undefined]));
}

const ratingColumn = ([label, name]: [string, string]): Column<Datasheet> => ({
  name,
  order: label,
  cell: (sheet) =>
    ratingsOf(sheet, label).map((rating) => (
      <RatingCell key={rating.id} document={sheet.document.id} rating={rating} />
    )),
  exported(sheet) {
    const [first, ...others] = ratingsOf(sheet, label);
    if (!first?.quantity) return {};
    const { min, max, unit } = first.quantity;
    const inWords = ({ value, qualifiers }: Rating) =>
      qualifiers?.condition ? `${qualifiers.condition}: ${value}` : value;
    return {
      ...numberCells(name, { min: min === max ? null : min, max, unit }),
      [`${name} conditions`]: first.qualifiers?.condition ?? undefined,
      [`${name} confidence`]: Number(first.confidence.toFixed(2)),
      [`${name}, other values`]: others.map(inWords).join('; ') || undefined,
    };
  },
});

function ParameterCell({ sheet, column }: { sheet: Datasheet; column: Key }) {
  const figure = sheet.figures.find(({ key }) => key === column.name)!;
  const failing = sheet.matches.find(({ key }) => key === column.name)?.failing ?? [];
  return (
    <>
      <FigureCell document={sheet.document.id} figure={figure} isRange={isRange(column)} />
      {failing.length > 0 && (
        <details className="failing">
          <summary>{failing.length === 1 ? '1 other row fails' : `${failing.length} other rows fail`}</summary>
          {failing.map((other) => (
            <FigureCell
              key={other.parameter.id}
              document={sheet.document.id}
              figure={other}
              isRange={isRange(column)}
            />
          ))}
        </details>
      )}
    </>
  );
}

function parameterColumn(column: Key): Column<Datasheet> {
  const name = labelName(column.name);
  const figureOf = ({ figures }: Datasheet) => figures.find(({ key }) => key === column.name);
  return {
    name,
    order: PARAMETER_ORDER + column.name,
    cell: (sheet) => figureOf(sheet) && <ParameterCell {...{ sheet, column }} />,
    exported(sheet) {
      const row = figureOf(sheet)?.parameter;
      if (!row) return {};
      return {
        ...numberCells(name, row),
        [`${name} symbol`]: row.symbol ?? undefined,
        [`${name} conditions`]: row.texts.conditions ?? undefined,
        [`${name} confidence`]: Number(row.confidence.toFixed(2)),
      };
    },
  };
}

const LEADING_COLUMNS: Column<Datasheet>[] = [
  {
    name: 'Part',
    order: OWN_ORDER,
    text: ({ part }) => part.name,
    exported: (sheet) => ({ Description: headlineOf(sheet), Category: sheet.category ?? undefined }),
    cell: (sheet) => (
      <div className="part-name">
        <EntityLink entity={sheet.part} />
        <Remarks items={[headlineOf(sheet)]} />
      </div>
    ),
  },
  {
    name: 'Maker',
    order: 'manufacturer',
    text: ({ maker }) => maker?.name ?? '',
    exported: ({ document }) => ({ Datasheet: document.name }),
    cell: ({ maker, document }) => (
      <>
        {maker && <EntityLink entity={maker} />}
        <small className="notes">
          <DocumentLink document={document} />
        </small>
      </>
    ),
  },
  {
    name: 'Package',
    order: 'case',
    text: ({ packages }) => packages.map(({ name }) => name).join('; '),
    cell: ({ packages }) =>
      packages.map(({ name }) => (
        <div key={name} className={name.length <= MAX_NOWRAP_LENGTH ? 'nowrap' : undefined}>
          {name}
        </div>
      )),
  },
];

/** The columns for some keys, and the labels that they need. Without a category, the headline ratings come first. */
export function columnsOf(keys: Key[], withRatings: boolean): { columns: Column<Datasheet>[]; labels: string[] } {
  const ratings = withRatings ? Object.entries(RATINGS) : [];
  return {
    columns: [...LEADING_COLUMNS, ...ratings.map(ratingColumn), ...keys.map(parameterColumn)],
    labels: [HEADLINE, ...ratings.map(([label]) => label)],
  };
}
