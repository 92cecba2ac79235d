import type { ReactNode } from 'react';
import { DocumentLink } from '../../components/marks.tsx';
import { Listed, Pending } from '../../components/states.tsx';
import { PAGING, useGraphql } from '../../graphql.ts';
import { labelName } from '../../wording.ts';
import { FIGURE, type Figure, FigureCell, RATING, type Rating, RatingCell, Remarks } from './figures.tsx';
import { useEntityList } from '../entity/details.ts';
import { DATASHEET_HEAD, type DatasheetHead, revisionOf } from './datasheet.ts';

interface Compared<Value> {
  disagree: boolean;
  values: (Value & { sheet: DatasheetHead })[];
}
type ComparedRating = Compared<{ facts: Rating[] }> & { label: string };
type ComparedFigure = Compared<{ figures: Figure[] }> & { key: string | null; name: string | null };

const RATINGS = `query ($part: ID!) { entity(id: $part) { ... on Part {
  comparison { label disagree values { sheet { ${DATASHEET_HEAD} } facts { ${RATING} } } } } } }`;
const FIGURES = `query ($part: ID!, $after: String) { entity(id: $part) { ... on Part { list: parameterComparison(after: $after) {
  nodes { key name disagree values { sheet { ${DATASHEET_HEAD} } figures { ${FIGURE} } } } ${PAGING} } } } }`;

interface Props<Row extends Compared<object>> {
  label: string;
  rows: Row[];
  nameOf(row: Row): string;
  cell(value: Row['values'][number], document: string): ReactNode;
}

/** One column for each datasheet, with a maker's revisions next to each other. */
function SideBySide<Row extends Compared<object>>({ label, rows, nameOf, cell }: Props<Row>) {
  const byDocument = new Map(
    rows.flatMap(({ values }) => values.map(({ sheet }) => [sheet.document.id, sheet] as const)),
  );
  const sortKey = ({ maker, revisionDate, revision }: DatasheetHead): string =>
    [maker?.name, revisionDate, revision].join('\n');
  const sheets = [...byDocument.values()].sort((a, b) => sortKey(a).localeCompare(sortKey(b), 'en', { numeric: true }));
  return (
    <div className="wide side-by-side" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>{label}</th>
            {sheets.map((sheet) => (
              <th key={sheet.document.id}>
                <DocumentLink document={{ ...sheet.document, name: sheet.maker?.name ?? 'Unknown maker' }} />
                <Remarks items={[revisionOf(sheet), sheet.document.name]} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <tr key={i}>
              <th scope="row">
                {nameOf(row)} {row.disagree && <span className="confidence low">disagree</span>}
              </th>
              {sheets.map(({ document: { id } }) => {
                const value = row.values.find(({ sheet }) => sheet.document.id === id);
                return <td key={id}>{value && cell(value, id)}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function RatingComparison({ part }: { part: string }) {
  const { data, error } = useGraphql<{ entity: { comparison: ComparedRating[] } | null }>(RATINGS, { part });
  if (!data) return <Pending error={error} />;
  const rows = data.entity?.comparison ?? [];
  return (
    rows.length > 0 && (
      <SideBySide
        {...{ label: 'Headline ratings', rows }}
        nameOf={({ label }) => labelName(label)}
        cell={({ facts }, document) => facts.map((rating) => <RatingCell key={rating.id} {...{ document, rating }} />)}
      />
    )
  );
}

/** The figures that several datasheets give under the same conditions, disagreements first. */
export const FigureComparison = ({ part }: { part: string }) => (
  <Listed
    list={useEntityList<ComparedFigure>(FIGURES, { part })}
    empty="Its sheets give no figure under the same conditions."
  >
    {(rows) => (
      <SideBySide
        {...{ label: 'Like figures', rows }}
        nameOf={({ key, name }) => (key ? labelName(key) : (name ?? 'Unnamed'))}
        cell={({ figures }, document) => figures.map((figure, i) => <FigureCell key={i} {...{ document, figure }} />)}
      />
    )}
  </Listed>
);
