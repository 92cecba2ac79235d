import { EntityLink } from '../../components/marks.tsx';
import { Listed } from '../../components/states.tsx';
import { PAGING } from '../../graphql.ts';
import type { Entity } from '../../types.ts';
import { labelName } from '../../wording.ts';
import { type Column, RowTable } from '../tables/row-table.tsx';
import { FIGURE, type Figure, FigureCell, Remarks } from './figures.tsx';
import { useEntityList } from '../entity/details.ts';
import { DATASHEET_HEAD, type DatasheetHead, datasheetName } from './datasheet.ts';

/** The text and the CSS class of each standing's tag. */
const STANDINGS = {
  BETTER: ['better', 'high'],
  SAME: ['same', 'high'],
  WORSE: ['worse', 'low'],
  DIFFERENT: ['different', 'middling'],
  INCOMPARABLE: ['other conditions', 'middling'],
  UNKNOWN: ['not known', ''],
};

interface Line {
  key: string;
  standing: keyof typeof STANDINGS;
  original: Figure | null;
  alternative: Figure | null;
}

interface Alternative {
  part: Entity;
  sheet: DatasheetHead;
  original: DatasheetHead & { part: Entity };
  package: { name: string };
  reasons: string[];
  doubts: string[];
  parameters: Line[];
}

const ALTERNATIVES = `query ($part: ID!, $package: String, $after: String) { entity(id: $part) { ... on Part {
  list: alternatives(package: $package, first: 5, after: $after) { nodes {
    part { id name } sheet { ${DATASHEET_HEAD} } original { ${DATASHEET_HEAD} part { name } } package { name } reasons doubts
    parameters { key standing original { ${FIGURE} } alternative { ${FIGURE} } } } ${PAGING} } } } }`;

const sentenceOf = (findings: string[]): string => findings.join('; ').replaceAll('_', ' ');

function Candidate({ part, sheet, original, reasons, doubts, parameters }: Alternative) {
  const side = (name: string, { document }: DatasheetHead, which: 'original' | 'alternative'): Column<Line> => ({
    name,
    cell: (line) => line[which] && <FigureCell document={document.id} figure={line[which]} />,
  });
  const columns: Column<Line>[] = [
    {
      name: 'Parameter',
      cell: ({ key, standing }) => (
        <>
          {labelName(key)} <span className={`confidence ${STANDINGS[standing][1]}`}>{STANDINGS[standing][0]}</span>
        </>
      ),
    },
    side(original.part.name, original, 'original'),
    side(part.name, sheet, 'alternative'),
  ];
  return (
    <li>
      <h2>
        <EntityLink entity={part} />
      </h2>
      <Remarks items={[`${datasheetName(sheet)}, compared with ${original.document.name}`]} />
      <p className="agreed">{sentenceOf(reasons)}.</p>
      {doubts.length > 0 && <p className="unchecked">Not checked: {sentenceOf(doubts)}.</p>}
      {parameters.length > 0 && (
        <RowTable label={`${part.name} side by side`} columns={columns} rows={parameters} keyOf={(_, i) => i} />
      )}
    </li>
  );
}

export const Alternatives = ({ part, package: name }: { part: string; package: string | undefined }) => (
  <Listed
    list={useEntityList<Alternative>(ALTERNATIVES, { part, package: name })}
    empty="No other part is known to share its category, its package and its function."
  >
    {(found) => (
      <>
        <p className="notes">
          The best first. Each is a candidate to check, and no promise that it works in your circuit.
        </p>
        <ul className="alternatives">
          {found.map((alternative) => (
            <Candidate key={alternative.part.id} {...alternative} />
          ))}
        </ul>
      </>
    )}
  </Listed>
);
