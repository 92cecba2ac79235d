import { useAddress } from '../../address.ts';
import { labelName } from '../../wording.ts';
import type { KeyRange } from './facets.tsx';
import { fieldOf, fieldsOf } from './search.ts';
import { isRange, type Key } from './vocabulary.ts';

interface Props {
  column: Key;
  /** Those of the matches, for any key. */
  ranges: KeyRange[];
  onChange(): void;
  onRemove?(): void;
}

const HINTS: Record<string, string> = {
  from: 'At least this, such as 50m or 1.5 k',
  to: 'At most this, such as 50m or 1.5 k',
  covers: 'A value or a range that it must span, such as -40 to 85',
  reaches: 'Its upper end is at least this',
  at: 'Test conditions, such as VGS <= 4.5 V, T = 25 °C',
};
const EXAMPLES: Record<string, string> = { VGS: '4.5 V', VCC: '5 V', VR: '20 V', f: '1 kHz' };

/** The range of a key's values among the matches, as text, from the sections that a search uses. */
function rangeHint(
  ranges: KeyRange[],
  { name, units, operating, better }: Key,
  chosen: string | null,
): string | undefined {
  const own = ranges.filter(
    ({ key, unit, section }) =>
      key === name && unit === (units[0] ?? '') && !(operating && (section ?? 'absolute') === 'absolute'),
  );
  const limits = chosen ? [chosen.toUpperCase()] : better === 'equal' ? ['TYP', 'MAX'] : ['MAX', 'MIN', 'TYP'];
  // A measured gain or breakdown is guaranteed by its minimum.
  const isByMinimum = !chosen && better === 'more' && own.every(({ section }) => section === 'characteristics');
  const limit = [...(isByMinimum ? ['MIN'] : []), ...limits].find((one) => own.some((range) => range.limit === one));
  const spans = own.filter((range) => range.limit === limit);
  if (!limit) return undefined;
  const least = spans.reduce((a, b) => (b.least < a.least ? b : a)).text.split(' to ')[0];
  const most = spans
    .reduce((a, b) => (b.most > a.most ? b : a))
    .text.split(' to ')
    .at(-1);
  return `${limit.toLowerCase()} ${[...new Set([least, most])].join(' to ')}`;
}

export function ParameterFilter({ column, ranges, onChange, onRemove }: Props) {
  const [address] = useAddress();
  const name = labelName(column.name);
  const symbol = column.dependsOn?.[0];
  const field = (test: Parameters<typeof fieldOf>[1], label: string, placeholder = label) => (
    <input
      name={fieldOf(column, test)}
      aria-label={`${name} ${label}`}
      title={HINTS[label]}
      placeholder={placeholder}
      defaultValue={address.get(fieldOf(column, test)) ?? ''}
      autoComplete="off"
    />
  );
  return (
    <fieldset className={`parameter ${fieldsOf(column).some((key) => address.has(key)) ? 'in-force' : ''}`}>
      <legend>
        {name}&nbsp;<span className="count">{column.units[0]}</span>
      </legend>
      {onRemove && (
        <button type="button" aria-label={`Remove ${name}`} onClick={onRemove}>
          ×
        </button>
      )}
      <small className="notes">{rangeHint(ranges, column, address.get(fieldOf(column, 'limit')))}</small>
      <div>
        {(isRange(column) || address.has(fieldOf(column, 'covers'))) && field('covers', 'covers')}
        {field('from', isRange(column) ? 'reaches' : 'from')}
        {(!isRange(column) || address.has(fieldOf(column, 'to'))) && field('to', 'to')}
      </div>
      {field('at', 'at', `e.g. at ${symbol ? `${symbol} = ${EXAMPLES[symbol] ?? '10 mA'}` : 'T = 25 °C'}`)}
      <select
        name={fieldOf(column, 'limit')}
        aria-label={`${name} limit`}
        defaultValue={address.get(fieldOf(column, 'limit')) ?? ''}
        onChange={onChange}
      >
        <option value="">{column.better === 'equal' ? 'Nominal' : 'Guaranteed'}</option>
        <option value="min">Minimum</option>
        <option value="typ">Typical</option>
        <option value="max">Maximum</option>
      </select>
    </fieldset>
  );
}
