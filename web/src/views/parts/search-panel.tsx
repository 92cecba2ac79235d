import { useState } from 'react';
import { useAddress } from '../../address.ts';
import { CONFIDENT } from '../../components/marks.tsx';
import { Problem } from '../../components/states.tsx';
import { labelName, percent } from '../../wording.ts';
import type { Filtering } from '../tables/filtered-table.tsx';
import { Facet, useFacets } from './facets.tsx';
import { ParameterFilter } from './parameter-filter.tsx';
import { fieldsOf, itemsIn, PARAMETER_ORDER, toggled } from './search.ts';
import { type Category, categoryName, type Key, type Kind, type Vocabulary } from './vocabulary.ts';

interface Props {
  filtering: Filtering;
  vocabulary: Vocabulary;
  category: Category | undefined;
  keys: Key[];
}

type FacetResult = ReturnType<typeof useFacets>;

/** A facet is counted without its own selection, so that it goes on offering the other choices. */

function KindFacet({ filtering, found, kinds }: { filtering: Filtering; found: FacetResult; kinds: Kind[] }) {
  const all = itemsIn(useAddress()[0].get('kind'));
  const isOwn = (name: string): boolean => kinds.some((kind) => kind.name === name);
  const chosen = all.filter(isOwn);
  const wider = useFacets(filtering, { kinds: all.filter((name) => !isOwn(name)), withKinds: true }, chosen.length > 0);
  const { facets, isStale } = chosen.length > 0 ? wider : found;
  return (
    <Facet
      {...{ title: labelName(kinds[0]!.respect), chosen, isStale, nameOf: categoryName }}
      counts={(facets ?? found.facets)?.kinds?.filter(({ name }) => isOwn(name))}
      onToggle={(name) => filtering.apply({ kind: toggled(all, name) })}
    />
  );
}

const quoted = (name: string): string => `"${name}"`;
const unquoted = (name: string): string => name.replace(/^"(.*)"$/, '$1');

function PackageFacet({ filtering, found }: { filtering: Filtering; found: FacetResult }) {
  const all = itemsIn(useAddress()[0].get('package'));
  const wider = useFacets(filtering, { packages: [], withPackages: true }, all.length > 0);
  const { facets, isStale } = all.length > 0 ? wider : found;
  return (
    <Facet
      {...{ title: 'Packages', chosen: all.map(unquoted), counts: (facets ?? found.facets)?.packages, isStale }}
      onToggle={(name) => {
        const item = all.find((one) => unquoted(one) === name) ?? (name.includes(',') ? quoted(name) : name);
        filtering.apply({ package: toggled(all, item) });
      }}
    />
  );
}

/** A search takes one maker. Quotation marks ask for exactly this name, and not longer ones that start with it. */
function MakerFacet({ filtering, found }: { filtering: Filtering; found: FacetResult }) {
  const isChosen = useAddress()[0].has('maker');
  const wider = useFacets(filtering, { maker: undefined, withMakers: true }, isChosen);
  const { facets, isStale } = isChosen ? wider : found;
  const chosen = isChosen && !found.isStale ? (found.facets?.makers?.map(({ name }) => name) ?? []) : [];
  return (
    <Facet
      {...{ title: 'Makers', chosen, counts: (facets ?? found.facets)?.makers, isStale }}
      onToggle={(name) => filtering.apply({ maker: chosen.includes(name) ? '' : quoted(name) })}
    />
  );
}

/** A category's facets, and a filter for each parameter that has a column. */
export function SearchPanel({ filtering, vocabulary, category, keys }: Props) {
  const [address] = useAddress();
  // On a telephone the open panel would push the rows off the screen.
  const [startsOpen] = useState(() => matchMedia('(min-width: 861px)').matches);
  const found = useFacets(filtering, { withKinds: true, withPackages: true, withMakers: true });
  // The ranges take longest, and are only hints.
  const ranges = useFacets(filtering, { withRanges: true, keys: keys.map(({ name }) => name) }, !found.isStale);
  const { apply } = filtering;
  const added = itemsIn(address.get('columns'));
  const groups = [...new Set(category?.kinds.map(({ respect }) => respect))];
  const remove = (key: Key) =>
    apply({
      ...Object.fromEntries(fieldsOf(key).map((field) => [field, ''])),
      ...(address.get('sort') === PARAMETER_ORDER + key.name && { sort: '', descending: '' }),
      columns: toggled(added, key.name),
    });
  const option = (key: string, text: string) => (
    <label>
      <input
        type="checkbox"
        checked={address.has(key)}
        onChange={() => apply({ [key]: address.has(key) ? '' : 'yes' })}
      />{' '}
      {text}
    </label>
  );
  const inForce = keys
    .filter((key) => fieldsOf(key).some((field) => address.has(field)))
    .map(({ name }) => labelName(name));
  const narrowed = [...itemsIn(address.get('kind')).map(categoryName), ...inForce];
  return (
    <details className="search-panel" open={startsOpen}>
      <summary>
        Parameters and facets <span className="count">{narrowed.join(', ')}</span>
      </summary>
      <div className="cards">
        {groups.map((respect) => (
          <KindFacet
            key={respect}
            {...{ filtering, found }}
            kinds={category!.kinds.filter((kind) => kind.respect === respect)}
          />
        ))}
        <PackageFacet {...{ filtering, found }} />
        <MakerFacet {...{ filtering, found }} />
      </div>
      <div className="cards">
        {keys.map((key) => (
          <ParameterFilter
            key={key.name}
            column={key}
            ranges={ranges.facets?.parameters ?? []}
            onChange={() => apply()}
            onRemove={added.includes(key.name) ? () => remove(key) : undefined}
          />
        ))}
      </div>
      <div className="options">
        <button className="primary">Apply</button>
        <select
          aria-label="Add a parameter"
          value=""
          onChange={({ target }) => apply({ columns: toggled(added, target.value) })}
        >
          <option value="">Add a parameter…</option>
          {vocabulary.keys
            .filter((key) => !keys.includes(key))
            .map(({ name }) => name)
            .sort()
            .map((name) => (
              <option key={name} value={name}>
                {labelName(name)}
              </option>
            ))}
        </select>
        {option('worst', 'Must pass under all conditions')}
        {option('sure', `Only figures of ${percent(CONFIDENT)} confidence or more`)}
      </div>
      <Problem error={found.error} />
    </details>
  );
}
