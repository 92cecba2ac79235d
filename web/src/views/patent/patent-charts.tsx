import { useAddress } from '../../address.ts';
import { Checkbox } from '../../components/checkbox.tsx';
import { Loading } from '../../components/states.tsx';
import { useGraphql } from '../../graphql.ts';
import type { Entity } from '../../types.ts';
import { counted } from '../../wording.ts';
import type { Filtering } from '../tables/filtered-table.tsx';

interface Count {
  applicant?: Entity | null;
  year?: number | null;
  count: number;
}

interface ChartProps {
  counts: Count[];
  /** Such as "3 families". */
  noun(count: number): string;
}

type Counts = { nodes: Count[] };

const MAX_APPLICANTS = 10;
/** A longer run of years without a patent is drawn as one gap, so that a misread year does not crush the rest. */
const MAX_GAP_YEARS = 30;
/** With more columns, their counts and years no longer fit on a phone. */
const MAX_LABELLED = 10;

// One more than is shown, since the group of those without an applicant may be among them.
const ASKED = 11;
const COUNTS = `query ($where: [FactCondition!], $unit: PatentUnit!) {
  applicants: patentCounts(where: $where, unit: $unit, by: [APPLICANT], first: ${ASKED}) {
    nodes { applicant { id name } count } }
  years: patentCounts(where: $where, unit: $unit, by: [YEAR], first: 500) { nodes { year count } } }`;

const share = (count: number, counts: Count[]): string =>
  `${(100 * count) / Math.max(...counts.map((each) => each.count))}%`;

function ByApplicant({ counts, noun }: ChartProps) {
  const [, change] = useAddress();
  const named = counts.filter(({ applicant }) => applicant).slice(0, MAX_APPLICANTS);
  const unnamed = counts.find(({ applicant }) => !applicant);
  return (
    <figure className="by-applicant">
      <figcaption>
        {named.length < MAX_APPLICANTS ? 'By applicant' : `The ${MAX_APPLICANTS} largest applicants`}
      </figcaption>
      {named.map(({ applicant, count }) => (
        <button key={applicant!.id} title={applicant!.name} onClick={() => change({ applicant: applicant!.id })}>
          <span>{applicant!.name}</span>
          <span className="track">
            <span className="bar" style={{ width: share(count, named) }} />
          </span>
          <span className="figure">{count.toLocaleString('en')}</span>
        </button>
      ))}
      {unnamed && <p className="notes">Not shown: {noun(unnamed.count)} with no applicant.</p>}
    </figure>
  );
}

/** The years in order, with those between them at zero. A long gap is a count without a year. */
function timeline(counts: Count[]): Count[] {
  const dated = counts.filter(({ year }) => year).sort((a, b) => a.year! - b.year!);
  return dated.flatMap((count, i) => {
    const missing = (dated[i + 1]?.year ?? 0) - count.year! - 1;
    if (missing > MAX_GAP_YEARS) return [count, { count: 0 }];
    return [count, ...Array.from({ length: missing }, (_, k) => ({ year: count.year! + k + 1, count: 0 }))];
  });
}

function ByYear({ counts, noun }: ChartProps) {
  const [, change] = useAddress();
  const years = timeline(counts);
  const undated = counts.find(({ year }) => !year);
  const most = Math.max(...years.map(({ count }) => count));
  const every = years.length <= MAX_LABELLED ? 1 : years.length <= 4 * MAX_LABELLED ? 5 : 10;
  const peak = years.find(({ count }) => count === most);
  return (
    <figure className="by-year">
      <figcaption>By year of filing</figcaption>
      <ol>
        {years.map((column, i) => {
          const { year, count } = column;
          return (
            <li key={i}>
              {count > 0 && (
                <button
                  aria-label={`${year}: ${noun(count)}`}
                  title={`${year}: ${noun(count)}`}
                  onClick={() => change({ from: `${year}-01-01`, to: `${year}-12-31` })}
                >
                  <span className="bar" style={{ height: share(count, years) }}>
                    <span className={every === 1 || column === peak ? undefined : 'on-demand'}>
                      {count.toLocaleString('en')}
                    </span>
                  </span>
                </button>
              )}
              <span className="year">{year ? year % every === 0 && year : '⋯'}</span>
            </li>
          );
        })}
      </ol>
      {undated && <p className="notes">Not shown: {noun(undated.count)} with no filing date.</p>}
    </figure>
  );
}

function Charts({ filter, hasRows }: Filtering) {
  const [address, change] = useAddress();
  const byFamily = address.get('unit') === 'families';
  const variables = { ...filter, unit: byFamily ? 'FAMILY' : 'APPLICATION' };
  // Counting takes longer than listing, and would hold the table up.
  const { data, error } = useGraphql<Record<'applicants' | 'years', Counts>>(COUNTS, variables, { enabled: hasRows });
  const noun = (count: number): string =>
    byFamily ? counted(count, 'family', 'families') : counted(count, 'application');
  return (
    <>
      <Checkbox
        name="Count families"
        note={
          byFamily
            ? 'A family counts once in each bar that has a member of it.'
            : 'Otherwise an application and its grant count once, though the table may list both.'
        }
        checked={byFamily}
        onChange={(checked) => change({ unit: checked ? 'families' : '' })}
      />
      {error && <p className="count">No charts: {error.message}</p>}
      {!data && !error && <Loading />}
      {data && data.years.nodes.length > 0 && (
        <div>
          <ByApplicant counts={data.applicants.nodes} noun={noun} />
          <ByYear counts={data.years.nodes} noun={noun} />
        </div>
      )}
    </>
  );
}

/** Counts of the patents that fit a filter, made by the server. A bar narrows the filter. */
export function PatentCharts(filtering: Filtering) {
  const [address, change] = useAddress();
  const isOpen = address.get('charts') !== 'hidden';
  return (
    <section className="charts" aria-label="Charts">
      <button aria-expanded={isOpen} onClick={() => change({ charts: isOpen ? 'hidden' : '' }, true)}>
        {isOpen ? 'Hide' : 'Show'} charts
      </button>
      {isOpen && <Charts {...filtering} />}
    </section>
  );
}
