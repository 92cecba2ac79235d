import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { useAddress, useTitle } from '../../address.ts';
import { Listed, Problem } from '../../components/states.tsx';
import { ask, useList } from '../../graphql.ts';
import { counted } from '../../wording.ts';
import { exportCsv } from './export-csv.ts';
import { type Column, RowTable } from './row-table.tsx';
import { ChosenEntity, isEntityId, isNameError, SimilarNames } from './similar-names.tsx';

export type { Column };
type Variables = Record<string, unknown>;

export interface Filter {
  key: string;
  name: string;
  example?: string;
  type?: 'date';
  /** Where it takes a name: the types of entity, the usual one first. */
  entities?: string[];
  /** Whether it takes several names, with commas between. */
  several?: boolean;
}

/** A table that the server filters, sorts and pages. */
export interface TableDefinition<Row> {
  title: string;
  noun: string;
  /** The query for a page of rows, as `list`. Beside the filter's variables it takes `$orderBy`, `$first` and `$after`. */
  rows: string;
  /** The query for `list { totalCount }`. */
  count: string;
  filters: Filter[];
  /** The other keys of the address that narrow the list, and that "Clear" removes. */
  otherKeys?: string[];
  variables(given: (key: string) => string | undefined): Variables;
  /** What only `rows` takes. */
  rowVariables?: Variables;
  /** The `$orderBy` for a column's `order`, where that is no label. */
  orderOf?(order: string): Variables | undefined;
  columns: Column<Row>[];
  keyOf(row: Row): string;
}

/** The filter's state, for the components around the table. */
export interface Filtering {
  /** The variables of the filter in force. */
  filter: Variables;
  /** Whether the first page of rows has arrived, even if it is empty. */
  hasRows: boolean;
  /** Filters by what the form holds, with these changes. */
  apply(changes?: Record<string, string>): void;
}

interface Props<Row> {
  table: TableDefinition<Row>;
  /** Beside the title, and under it. */
  actions?: ReactNode;
  intro?(filtering: Filtering): ReactNode;
  /** More fields of the form. One with a `name` goes into the address under it. */
  fields?(filtering: Filtering): ReactNode;
  /** Between the form and the rows. */
  children?(filtering: Filtering): ReactNode;
}

/** The sort key for a list's default order. No label can have this name. */
export const OWN_ORDER = '-';

const ROWS_SHOWN = 50;

function Field({ filter, value, onClear }: { filter: Filter; value: string | undefined; onClear(): void }) {
  const { key, name, example, type, entities } = filter;
  if (entities && value && isEntityId(value))
    return <ChosenEntity field={key} name={name} id={value} onClear={onClear} />;
  return (
    <label>
      {name}
      <input name={key} type={type} placeholder={example && `e.g. ${example}`} defaultValue={value} />
    </label>
  );
}

export function FilteredTable<Row>({ table, actions, intro, fields, children }: Props<Row>) {
  useTitle(table.title);
  const [address, change] = useAddress();
  const [order, descending] = [address.get('sort'), address.has('descending')];
  const given = (key: string): string | undefined => address.get(key)?.trim() || undefined;
  const filter = table.variables(given);
  const orderBy = order && { ...(table.orderOf?.(order) ?? { label: order === OWN_ORDER ? null : order }), descending };
  const variables = { ...filter, ...table.rowVariables, orderBy: orderBy || null };
  const list = useList<Row>(table.rows, { ...variables, first: ROWS_SHOWN });
  const hasRows = list.isSuccess && !list.isPlaceholderData;
  // Counting can take as long as the search, so it waits until the rows are there.
  const total = useQuery({
    queryKey: [table.count, filter],
    queryFn: ({ signal }) => ask<{ list: { totalCount: number } }>(table.count, filter, signal),
    enabled: hasRows,
  }).data?.list.totalCount;
  const download = useMutation({ mutationFn: () => exportCsv(table, variables) });
  const keys = [...table.filters.map(({ key }) => key), ...(table.otherKeys ?? [])];
  const isFiltered = keys.some((key) => address.has(key));
  const names = table.filters.flatMap((each) => {
    const text = given(each.key);
    return each.entities && text && !isEntityId(text) && !(each.several && text.includes(',')) ? { ...each, text } : [];
  });
  const isNameRefused = names.length > 0 && isNameError(list.error);

  const form = useRef<HTMLFormElement>(null);
  // Update the fields from the URL, as after Back. They are not remounted, so the focus stays.
  useEffect(() => {
    for (const field of form.current!.querySelectorAll<HTMLInputElement>('[name]'))
      field.value = address.get(field.name) ?? '';
  }, [address.toString()]);
  const apply: Filtering['apply'] = (changes) =>
    change({ ...(Object.fromEntries(new FormData(form.current!)) as Record<string, string>), ...changes });
  const filtering = { filter, hasRows, apply };

  return (
    <main className="page">
      <div className="heading">
        <h1>{table.title}</h1>
        {total !== undefined && <span className="count">{counted(total, table.noun)}</span>}
        <span className="list-actions">
          {actions}
          <button disabled={download.isPending || !hasRows || !list.data.length} onClick={() => download.mutate()}>
            {download.isPending ? 'Exporting…' : 'Export CSV'}
          </button>
        </span>
      </div>
      {intro?.(filtering)}
      <form ref={form} onSubmit={(event) => (event.preventDefault(), apply())}>
        <div className="filters">
          {table.filters.map((each) => (
            <Field key={each.key} filter={each} value={given(each.key)} onClear={() => apply({ [each.key]: '' })} />
          ))}
          <button className="primary">Filter</button>
          {isFiltered && (
            <button type="button" onClick={() => change(Object.fromEntries(keys.map((key) => [key, ''])))}>
              Clear
            </button>
          )}
        </div>
        {fields?.(filtering)}
      </form>
      {names.map(({ key, name, text, entities }) => (
        <SimilarNames
          key={key}
          {...{ name, text, types: entities!, isRefused: isNameRefused }}
          onChoose={(other) => change({ [key]: other })}
        />
      ))}
      <Problem error={download.error} />
      {!list.error && children?.(filtering)}
      {!isNameRefused && (
        <Listed
          list={list}
          empty={isFiltered ? 'Nothing fits these filters.' : `No ${table.noun}s yet. Add some documents first.`}
        >
          {(rows) => (
            <RowTable
              label={table.title}
              {...{ rows, columns: table.columns, keyOf: table.keyOf }}
              sorting={{ order, descending, choose: (sort, down) => change({ sort, descending: down ? 'yes' : '' }) }}
            />
          )}
        </Listed>
      )}
    </main>
  );
}

/** A condition on a label, if any of its tests is given. */
export const conditionOn = (label: string, tests: Record<string, string | undefined>): object[] =>
  Object.values(tests).some(Boolean) ? [{ label, ...tests }] : [];
