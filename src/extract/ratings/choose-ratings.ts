import type { DocumentClass, Label } from '../../domain/document-class.js';
import type { Fact } from '../../domain/fact.js';
import { groupedBy } from '../../domain/grouped-by.js';
import type { DocumentRecord } from '../../domain/record.js';
import type { Table } from '../../domain/table.js';
import { asDoubtful, isInTable, isRange, withPartsChecked } from './evidence.js';
import { manyRatings } from './many-ratings.js';
import { oneRating } from './one-rating.js';
import { withoutOtherProducts, withOwnParts } from './own-parts.js';
import { type RowFact, rowFactsOf } from './row-facts.js';
import { endsOfFamily } from './scopes.js';
import { type Series, seriesIn } from './series.js';

/** What a document has beside the facts of the label in hand. */
interface Context {
  category?: Fact;
  models: Fact[];
  records: readonly DocumentRecord[];
  tables: readonly Table[];
}

/** A label that does not apply to the datasheet's category is left empty if the category has this confidence. */
const SURE_CATEGORY = 0.8;
/** An unaccepted candidate with this confidence still casts doubt on a different value. */
const CLOSE_RIVAL = 0.25;

const isAccepted = ({ status }: Fact): boolean => status === 'accepted';

function ratingsOf(label: Label, accepted: Fact[], { category, models, records, tables }: Context): Fact[] {
  const sources = label.among!.filter(({ categories }) => !categories || categories.includes(category?.value ?? ''));
  const names = models.map(({ value }) => value);
  const bySource = sources.map((source) => ({
    source,
    rowFacts: withOwnParts(rowFactsOf(label, source, records), names),
  }));
  const rowFacts = bySource.flatMap((each) => each.rowFacts);
  const printed = withPartsChecked(withoutOtherProducts(accepted, names), rowFacts);
  const isTabled = (fact: Fact): boolean => isInTable(fact, tables);
  if (!sources.length && category) return category.confidence >= SURE_CATEGORY ? [] : printed.map(asDoubtful);
  if (label.cardinality === 'many') {
    // For a limit such as a power, a range only summarises several rows or columns. It is not any part's rating.
    const isLimit = sources.length > 0 && sources.every(({ limit }) => limit === 'min' || limit === 'max');
    return manyRatings(isLimit ? printed.filter((fact) => !isRange(fact)) : printed, rowFacts, isTabled, names);
  }
  const chosen = oneRating({ facts: printed, isTabled: printed.some(isTabled) }, bySource, names);
  return label.role === 'family_range' ? [...chosen, ...endsOfFamily(chosen, models)] : chosen;
}

/** The ratings of one series, limited to its parts. A family's range of voltages is not limited to them. */
function ratingsIn({ firstPage, lastPage, parts }: Series, label: Label, accepted: Fact[], context: Context): Fact[] {
  const isOwn = ({ page }: { page: number }): boolean => page >= firstPage && page <= lastPage;
  const facts = ratingsOf(label, accepted.filter(isOwn), { ...context, records: context.records.filter(isOwn) });
  return parts && label.role !== 'family_range' ? facts.map((fact) => ({ parts, ...fact })) : facts;
}

/** Lowers a single row's confidence if the network accepted nothing, but came close to accepting another value. */
function checkedAgainstRival(own: readonly Fact[], chosen: Fact[]): Fact[] {
  const [rival] = own;
  const isContested = rival && !isAccepted(rival) && rival.confidence >= CLOSE_RIVAL;
  return isContested && chosen.length === 1 && chosen[0]!.value !== rival.value ? chosen.map(asDoubtful) : chosen;
}

/** The chosen facts, and after them the network's others as candidates. */
function ranked(chosen: readonly (Fact | RowFact)[], all: readonly Fact[]): Fact[] {
  const values = new Set(chosen.map(({ value }) => value));
  const others = all.filter(({ value }) => !values.has(value)).map((fact): Fact => ({ ...fact, status: 'candidate' }));
  return [...chosen, ...others].map((each, i) => {
    const fact: Fact & Partial<RowFact> = { ...each, rank: i + 1 };
    delete fact.row;
    return fact;
  });
}

/** Chooses the facts of each label that has `among`, from the network's facts and the parameters of all pages. */
export function withRatings(
  { labels }: DocumentClass,
  facts: readonly Fact[],
  records: readonly DocumentRecord[],
  tables: readonly Table[],
): Fact[] {
  const byLabel = groupedBy(facts, ({ label }) => label);
  const accepted = (label?: Label): Fact[] => byLabel.get(label?.name ?? '')?.filter(isAccepted) ?? [];
  const context = {
    category: accepted(labels.find(({ role }) => role === 'category'))[0],
    models: labels.filter(({ entity }) => entity === 'Part').flatMap(accepted),
    records,
    tables,
  };
  const series = seriesIn(records);
  return labels.flatMap((label) => {
    const own = byLabel.get(label.name) ?? [];
    if (!label.among) return own;
    const chosen = series.flatMap((each) => ratingsIn(each, label, accepted(label), context));
    return ranked(label.cardinality === 'one' ? checkedAgainstRival(own, chosen) : chosen, own);
  });
}
