import { useAddress } from '../../address.ts';
import type { RecordKind } from '../../components/classes.ts';
import { Pending } from '../../components/states.tsx';
import type { Box } from '../../types.ts';
import type { Mark } from './mark.tsx';
import { RecordList } from './record-list.tsx';
import { useRows } from './records.ts';
import type { TabContent } from './tab-content.ts';
import { TableList, useTables } from './table-list.tsx';
import { TABLES } from './tabs.tsx';

interface Placed {
  id: string;
  page: number;
  box: Box;
  title: string | null;
}

/** The list item that a URL parameter names, and a mark for every item. */
function useChosenItem<Item extends Placed>(parameter: string, tab: string | undefined, items: Item[] = []) {
  const [address, go] = useAddress();
  const chosen = items.find(({ id }) => id === address.get(parameter));
  const onChoose = (item: Item): void =>
    go({ [parameter]: item === chosen ? '' : item.id, tab: tab!, page: String(item.page) }, true);
  // The records of one row, for its several parts or pins, share a box. The chosen one comes last and lies on top.
  const marks = [...items.filter((item) => item !== chosen), ...(chosen ? [chosen] : [])].map((item): Mark => ({
    key: item.id,
    page: item.page,
    box: item.box,
    title: item.title ?? undefined,
    kind: item === chosen ? 'chosen' : 'listed',
    isCurrent: item === chosen,
    onChoose: () => onChoose(item),
  }));
  return { chosen, onChoose, marks };
}

export function useRecordTab(id: string, kind: RecordKind | undefined): TabContent {
  const { rows, error } = useRows(id, kind);
  const { marks, ...choice } = useChosenItem('record', kind?.name, rows);
  const panel =
    rows && kind ? <RecordList key={kind.name} kind={kind} rows={rows} {...choice} /> : <Pending error={error} />;
  return { panel, marks, page: choice.chosen?.page };
}

export function useTableTab(id: string, isShown: boolean): TabContent {
  const { tables, error } = useTables(id, isShown);
  const { marks, ...choice } = useChosenItem('table', TABLES, tables);
  const panel = tables ? <TableList tables={tables} {...choice} /> : <Pending error={error} />;
  return { panel, marks, page: choice.chosen?.page };
}
