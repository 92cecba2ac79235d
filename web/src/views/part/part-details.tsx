import { Link } from 'wouter';
import { useAddress } from '../../address.ts';
import { Pending } from '../../components/states.tsx';
import { useGraphql } from '../../graphql.ts';
import { useDroppedBom } from '../bom/chosen-file.ts';
import { categoryName } from '../parts/vocabulary.ts';
import { Alternatives } from './alternatives.tsx';
import { FigureComparison, RatingComparison } from './comparison.tsx';
import { Orderables } from './orderables.tsx';
import { Parameters } from './parameters.tsx';
import { Patents } from './patents.tsx';
import { Pins } from './pins.tsx';
import { Revisions } from './revisions.tsx';
import { DATASHEET_HEAD, type DatasheetHead, datasheetName } from './datasheet.ts';

interface Datasheet extends DatasheetHead {
  category: string | null;
  packages: { name: string }[];
  ratings: { value: string }[];
}

const DATASHEETS = `query ($id: ID!) { entity(id: $id) { ... on Part { sheets(first: 500) {
  nodes { ${DATASHEET_HEAD} category packages { name } ratings(labels: ["type"]) { value } } } } } }`;

/** Each tab fetches its data when it is opened. `by` lists the selectors that it shows. */
const TABS = {
  parameters: { name: 'Parameters', by: ['sheet', 'package'] },
  pins: { name: 'Pins', by: ['sheet', 'package'] },
  orders: { name: 'Order numbers', by: [] },
  makers: { name: 'Makers and revisions', by: [] },
  alternatives: { name: 'Alternatives', by: ['package'] },
  patents: { name: 'Patents', by: ['sheet'] },
} as Record<string, { name: string; by: string[] }>;

const latestFirst = (a: Datasheet, b: Datasheet): number => (b.revisionDate ?? '').localeCompare(a.revisionDate ?? '');

/** All that a part's datasheets say. The address has the tab in `show`, and the `sheet` and the `package`. */
export function PartDetails({ id }: { id: string }) {
  const { data, error } = useGraphql<{ entity: { sheets: { nodes: Datasheet[] } } | null }>(DATASHEETS, { id });
  const [address, change] = useAddress();
  useDroppedBom();
  if (!data) return <Pending error={error} />;
  const sheets = data.entity?.sheets.nodes.toSorted(latestFirst) ?? [];
  const sheet = sheets.find(({ document }) => document.id === address.get('sheet')) ?? sheets[0];
  if (!sheet) return <p className="count">No datasheet of this part has been read. Other documents name it.</p>;

  const tab = Object.keys(TABS).find((name) => name === address.get('show')) ?? 'parameters';
  const { by } = TABS[tab]!;
  const packages = [
    ...new Set((by.includes('sheet') ? [sheet] : sheets).flatMap((each) => each.packages.map(({ name }) => name))),
  ];
  const packageName = packages.find((name) => name === address.get('package'));
  const choice = { part: id, document: sheet.document, package: packageName };
  return (
    <section className="part" aria-label="What its datasheets say">
      <p>
        {sheet.ratings[0]?.value}{' '}
        {sheet.category && (
          <Link className="tag" href={`/parts?${new URLSearchParams({ category: sheet.category })}`}>
            {categoryName(sheet.category)}
          </Link>
        )}
      </p>
      <div className="part-tabs">
        {Object.entries(TABS).map(([key, { name }]) => (
          <button key={key} aria-pressed={key === tab} onClick={() => change({ show: key })}>
            {name}
          </button>
        ))}
      </div>
      <div className="options">
        {by.includes('sheet') && (
          <label>
            Datasheet{' '}
            <select value={sheet.document.id} onChange={({ target }) => change({ sheet: target.value }, true)}>
              {sheets.map((each) => (
                <option key={each.document.id} value={each.document.id}>
                  {datasheetName(each)}
                </option>
              ))}
            </select>
          </label>
        )}
        {by.includes('package') && packages.length > 0 && (
          <label>
            Package{' '}
            <select value={packageName ?? ''} onChange={({ target }) => change({ package: target.value }, true)}>
              {packages.length > 1 && <option value="">Any</option>}
              {packages.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        )}
      </div>
      {tab === 'parameters' && <Parameters choice={choice} />}
      {tab === 'pins' && <Pins choice={choice} />}
      {tab === 'orders' && <Orderables part={id} />}
      {tab === 'makers' && <RatingComparison part={id} />}
      {tab === 'makers' && sheets.length > 1 && (
        <>
          <Revisions part={id} />
          <FigureComparison part={id} />
        </>
      )}
      {tab === 'alternatives' && <Alternatives part={id} package={packageName} />}
      {tab === 'patents' && <Patents part={id} document={sheet.document.id} />}
    </section>
  );
}
