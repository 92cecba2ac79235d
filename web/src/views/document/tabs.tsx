import { labelName } from '../../wording.ts';
import type { Document } from './document.ts';
import { useRecordCount } from './records.ts';

/** The capitals keep these from clashing with the name of a kind of record. */
export const [FACTS, TABLES, TEXT, RELATED] = ['Facts', 'Tables', 'Text', 'Related'] as const;

interface TabChoice {
  current: string;
  onChoose(tab: string): void;
}

function Tab({ name, count, current, onChoose }: TabChoice & { name: string; count?: number }) {
  if (count === 0 && name !== current) return null;
  return (
    <button aria-pressed={name === current} onClick={() => onChoose(name)}>
      {labelName(name)} {count !== undefined && <span className="count">{count}</span>}
    </button>
  );
}

const RecordTab = ({ id, ...tab }: TabChoice & { id: string; name: string }) => (
  <Tab {...tab} count={useRecordCount(id, tab.name) ?? 0} />
);

/** What the panel beside the page can show. What a document does not have gets no tab. */
export const Tabs = ({ document, kinds, ...choice }: TabChoice & { document: Document; kinds: string[] }) => (
  <div className="tabs" role="group" aria-label="Beside the page">
    <Tab name={FACTS} {...choice} />
    {kinds.map((kind) => (
      <RecordTab key={kind} id={document.id} name={kind} {...choice} />
    ))}
    <Tab name={TABLES} count={document.tables.totalCount} {...choice} />
    <Tab name={TEXT} {...choice} />
    <Tab name={RELATED} {...choice} />
  </div>
);
