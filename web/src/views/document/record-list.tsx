import { useState } from 'react';
import { useMayWrite } from '../../access.ts';
import type { RecordKind } from '../../components/classes.ts';
import { Empty, Problem } from '../../components/states.tsx';
import { useDecision } from '../../components/use-decision.ts';
import { confirmRecord, correctRecord, rejectRecord, resetRecord } from '../../decisions.ts';
import { inWords } from '../../wording.ts';
import { Item, Verdicts } from './item.tsx';
import { RecordForm } from './record-form.tsx';
import type { Row } from './records.ts';

/** A longer list gets a field that narrows it. */
const MAX_UNFILTERED = 15;

function Details({ row, kind }: { row: Row; kind: RecordKind }) {
  const mayWrite = useMayWrite();
  const { decide, busy, error } = useDecision();
  const [isEdited, setEdited] = useState(false);
  const changes = { confirm: confirmRecord(row), reject: rejectRecord(row), reset: resetRecord(row) };
  return (
    <>
      {!row.title.includes(row.text) && (
        <p>
          Printed on page {row.page} as “{row.text}”
        </p>
      )}
      {row.columns.keys && <p>Taken for {inWords(row.columns.keys)}</p>}
      {isEdited && (
        <RecordForm
          row={row}
          kind={kind}
          busy={busy}
          onSubmit={(columns) => decide(correctRecord(row, columns), () => setEdited(false))}
          onCancel={() => setEdited(false)}
        />
      )}
      {mayWrite && !isEdited && (
        <Verdicts scored={row} changes={changes} decide={decide} busy={busy}>
          {row.status !== 'REJECTED' && <button onClick={() => setEdited(true)}>Correct</button>}
        </Verdicts>
      )}
      <Problem error={error} />
    </>
  );
}

const Summary = ({ row: { title, figures, notes } }: { row: Row }) => (
  <>
    <span className="value">{title}</span>
    {figures.length > 0 && (
      <span className="limits">
        {figures.map(([limit, text]) => (
          <span key={limit}>
            <small>{limit}</small> {text}{' '}
          </span>
        ))}
      </span>
    )}
    {notes.length > 0 && <small className="notes">{notes.join(' · ')}</small>}
  </>
);

interface Props {
  kind: RecordKind;
  rows: Row[];
  chosen?: Row;
  onChoose(row: Row): void;
}

export function RecordList({ kind, rows, chosen, onChoose }: Props) {
  const [filter, setFilter] = useState('');
  const words = filter.toLowerCase().split(/\s+/);
  const fits = (row: Row): boolean => {
    const text = Object.values(row.columns).join(' ').toLowerCase();
    return row === chosen || words.every((word) => text.includes(word));
  };
  const shown = rows.filter(fits);
  const name = `Filter the ${inWords(kind.name)}`;
  return (
    <>
      {rows.length > MAX_UNFILTERED && (
        <input
          type="search"
          aria-label={name}
          placeholder={name}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      {shown.length === 0 && <Empty>{filter ? 'None has these words.' : 'None was found.'}</Empty>}
      {[...new Set(shown.map(({ group }) => group))].map((group) => (
        <section key={group} className="label">
          <h2>{group}</h2>
          <ul>
            {shown
              .filter((row) => row.group === group)
              .map((row) => (
                <Item
                  key={row.id}
                  scored={row}
                  summary={<Summary row={row} />}
                  isChosen={row === chosen}
                  onChoose={() => onChoose(row)}
                >
                  <Details row={row} kind={kind} />
                </Item>
              ))}
          </ul>
        </section>
      ))}
    </>
  );
}
