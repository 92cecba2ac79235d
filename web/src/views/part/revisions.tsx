import { Problem } from '../../components/states.tsx';
import { useGraphql } from '../../graphql.ts';
import { counted, labelName } from '../../wording.ts';
import { type Column, RowTable } from '../tables/row-table.tsx';
import { FIGURE, type Figure, FigureCell } from './figures.tsx';
import { DATASHEET_HEAD, type DatasheetHead, revisionOf } from './datasheet.ts';

const KINDS = {
  CHANGED: 'Changed',
  CONDITIONS: 'Other conditions',
  ADDED: 'Only in the later',
  REMOVED: 'Only in the earlier',
};

interface FigureChange {
  kind: keyof typeof KINDS;
  key: string | null;
  name: string | null;
  before: Figure[];
  after: Figure[];
}

interface Revision {
  sheet: DatasheetHead;
  previous: DatasheetHead | null;
  changes: FigureChange[];
}

const REVISIONS = `query ($part: ID!) { entity(id: $part) { ... on Part { revisions {
  sheet { ${DATASHEET_HEAD} } previous { ${DATASHEET_HEAD} } changes { kind key name before { ${FIGURE} } after { ${FIGURE} } } } } } }`;

const columnOf = (sheet: DatasheetHead, side: 'before' | 'after'): Column<FigureChange> => ({
  name: revisionOf(sheet),
  cell: (change) =>
    change[side].map((figure, i) => <FigureCell key={i} document={sheet.document.id} figure={figure} />),
});

function Changes({ sheet, previous, changes }: Revision & { previous: DatasheetHead }) {
  const title = `${sheet.maker?.name}: from ${revisionOf(previous)} to ${revisionOf(sheet)}`;
  const changed = changes.filter(({ kind }) => kind === 'CHANGED').length;
  const columns: Column<FigureChange>[] = [
    { name: 'Parameter', text: ({ key, name }) => (key ? labelName(key) : (name ?? 'Unnamed')) },
    { name: 'Difference', text: ({ kind }) => KINDS[kind] },
    columnOf(previous, 'before'),
    columnOf(sheet, 'after'),
  ];
  return (
    <details className="revision" open={changed > 0}>
      <summary>
        {title}{' '}
        <span className="count">
          {counted(changed, 'figure')} changed, {counted(changes.length - changed, 'other difference')}
        </span>
      </summary>
      <p className="notes">A figure that was read in only one of the two may still be printed in both.</p>
      {changes.length > 0 && <RowTable label={title} columns={columns} rows={changes} keyOf={(_, i) => i} />}
    </details>
  );
}

/** What each revision of a maker's datasheet changed. */
export function Revisions({ part }: { part: string }) {
  const { data, error } = useGraphql<{ entity: { revisions: Revision[] } | null }>(REVISIONS, { part });
  return (
    <>
      <Problem error={error} />
      {data?.entity?.revisions.map(
        ({ previous, ...revision }) =>
          previous && <Changes key={revision.sheet.document.id} {...{ previous, ...revision }} />,
      )}
    </>
  );
}
