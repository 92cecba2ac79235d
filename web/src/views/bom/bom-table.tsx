import { useState } from 'react';
import { MATCHES, matchOf, packageOf } from '../../../../src/transfer/bom/annotated-csv.ts';
import type { BomRow } from '../../../../src/transfer/bom/bom-file.ts';
import { DocumentLink, EntityLink } from '../../components/marks.tsx';
import { Empty } from '../../components/states.tsx';
import { labelName } from '../../wording.ts';
import { FigureCell, RatingCell, Remarks } from '../part/figures.tsx';
import { type Column, RowTable } from '../tables/row-table.tsx';
import type { Line, Matched } from './match.ts';

type Row = BomRow & { line: Line | undefined };

const ROWS_SHOWN = 200;

const isMatched = ({ line }: Row): boolean => Boolean(line?.part) && !line!.otherMaker;

/** The main figures of the first datasheet, or its headline ratings if it has none. */
function Figures({ line: { mainFigures, sheets } }: { line: Line }) {
  const { document, ratings } = sheets[0]!;
  const headline = mainFigures.length > 0 ? [] : ratings.filter(({ quantity }) => quantity);
  return (
    <dl className="main-figures">
      {mainFigures.map((figure) => (
        <div key={figure.key}>
          <dt>{labelName(figure.key)}</dt>
          <dd>
            <FigureCell document={document.id} figure={figure} />
          </dd>
        </div>
      ))}
      {headline.map((rating) => (
        <div key={rating.id}>
          <dt>{labelName(rating.label)}</dt>
          <dd>
            <RatingCell document={document.id} rating={rating} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

const COLUMNS: Column<Row>[] = [
  {
    name: 'Your number',
    cell: ({ number, cells }) => (
      <div className="part-name">
        {number}
        <Remarks items={cells.filter((cell) => cell !== number).slice(0, 3)} />
      </div>
    ),
  },
  {
    name: 'Match',
    cell: (row) => (
      <span
        className={`confidence ${isMatched(row) ? 'high' : row.line && row.line.match !== 'NONE' ? 'middling' : 'low'}`}
      >
        {row.line ? matchOf(row.line) : MATCHES.NONE}
      </span>
    ),
  },
  {
    name: 'Part',
    cell: ({ line }) =>
      line?.part ? (
        <>
          <EntityLink entity={line.part} />
          <Remarks items={line.makers.map(({ name }) => name)} />
          {line.sheets.map(({ document }) => (
            <small key={document.id} className="notes">
              <DocumentLink document={document} />
            </small>
          ))}
        </>
      ) : (
        line?.nearMisses.map(({ number, reason, part }) => (
          <div key={number}>
            like <EntityLink entity={{ id: part.id, name: number }} />
            <Remarks items={[reason]} />
          </div>
        ))
      ),
  },
  { name: 'Package', text: ({ line }) => (line ? packageOf(line) + (line.pins ? `, ${line.pins} pins` : '') : '') },
  {
    name: 'Main figures',
    cell: ({ line }) =>
      line?.part && (
        <>
          <Remarks items={[line.sheets.length > 1 && `From ${line.sheets[0]!.document.name}:`]} />
          <Figures line={line} />
        </>
      ),
  },
];

export function BomTable({ matched: { bom, lines }, onlyUnmatched }: { matched: Matched; onlyUnmatched: boolean }) {
  const [shown, setShown] = useState(ROWS_SHOWN);
  const rows = bom.rows
    .flatMap((row) => (row.number ? { ...row, line: lines.get(row.key) } : []))
    .filter((row) => !onlyUnmatched || !isMatched(row));
  if (rows.length === 0) return <Empty>{onlyUnmatched ? 'Every number was matched.' : 'No row has a number.'}</Empty>;
  return (
    <div className="bom">
      <RowTable label="Bill of materials" columns={COLUMNS} rows={rows.slice(0, shown)} keyOf={(_, i) => i} />
      {rows.length > shown && (
        <button className="more" onClick={() => setShown(shown + ROWS_SHOWN)}>
          Show more
        </button>
      )}
    </div>
  );
}
