import { Fragment } from 'react';
import { Empty, Pending } from '../../components/states.tsx';
import { useGraphql } from '../../graphql.ts';
import { labelName, SECTION_NAMES, sectionName } from '../../wording.ts';
import { isRange, useVocabulary } from '../parts/vocabulary.ts';
import { Doubt, FIGURE, type Figure, FigureCell, PARAMETER, type Parameter, Remarks, SourceLink } from './figures.tsx';
import { DATASHEET_VARIABLES, type DatasheetAnswer, type DatasheetChoice, variablesOf } from './datasheet.ts';
import { LIMITS } from '../../types.ts';

type Row = Parameter & { packages: string[] | null };

const PARAMETERS = `query (${DATASHEET_VARIABLES}) { entity(id: $part) { ... on Part { sheet(document: $document) {
  mainFigures(package: $package) { ${FIGURE} } parameters(package: $package) { ${PARAMETER} packages } } } } }`;

function ParameterRow({ document, row }: { document: string; row: Row }) {
  return (
    <tr>
      <td>
        {row.name} {row.symbol && <span className="symbol">{row.symbol}</span>}
        <Doubt source={row} />
        <Remarks items={[row.texts.conditions, row.packages?.join(', ')]} />
      </td>
      {LIMITS.map((limit) => (
        <td key={limit} className="figure">
          {row.texts[limit] && (
            <SourceLink document={document} source={row}>
              {row.texts[limit]}
            </SourceLink>
          )}
        </td>
      ))}
    </tr>
  );
}

/** One datasheet's main figures, and all its rows for the part. */
export function Parameters({ choice }: { choice: DatasheetChoice }) {
  const { data, error } = useGraphql<DatasheetAnswer<{ mainFigures: Figure[]; parameters: Row[] }>>(
    PARAMETERS,
    variablesOf(choice),
  );
  const keys = useVocabulary().data?.partVocabulary.keys;
  if (!data) return <Pending error={error} />;
  const { mainFigures = [], parameters = [] } = data.entity?.sheet ?? {};
  if (parameters.length === 0)
    return <Empty>No parameters were read for it. Its headline ratings are under “Makers and revisions”.</Empty>;
  const document = choice.document.id;
  const sections = [...new Set([...Object.keys(SECTION_NAMES), ...parameters.map(({ section }) => section)])];
  return (
    <div className="parameters">
      {mainFigures.length > 0 && (
        <dl className="main-figures" aria-label="Main figures">
          {mainFigures.map((figure) => (
            <div key={figure.key}>
              <dt>{labelName(figure.key)}</dt>
              <dd>
                <FigureCell
                  {...{ document, figure }}
                  isRange={isRange(keys?.find(({ name }) => name === figure.key))}
                />
              </dd>
            </div>
          ))}
        </dl>
      )}
      <div className="wide long" role="group" aria-label="All parameters" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>Parameter and conditions</th>
              {LIMITS.map((limit) => (
                <th key={limit} className="figure">
                  {labelName(limit)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sections.map((section) => {
              const rows = parameters.filter((row) => row.section === section);
              return (
                rows.length > 0 && (
                  <Fragment key={section}>
                    <tr className="section">
                      <th colSpan={4}>{section ? sectionName(section) : 'Other tables'}</th>
                    </tr>
                    {rows.map((row) => (
                      <ParameterRow key={row.id} {...{ document, row }} />
                    ))}
                  </Fragment>
                )
              );
            })}
          </tbody>
        </table>
      </div>
    </div>
  );
}
