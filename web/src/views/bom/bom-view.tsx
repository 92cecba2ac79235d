import { useQuery } from '@tanstack/react-query';
import { annotatedCsv } from '../../../../src/transfer/bom/annotated-csv.ts';
import { summaryOf } from '../../../../src/transfer/bom/look-up.ts';
import { UnclearColumn } from '../../../../src/transfer/bom/number-columns.ts';
import { useAddress, useTitle } from '../../address.ts';
import { Loading, Problem } from '../../components/states.tsx';
import { saveFile } from '../../save-file.ts';
import { BomTable } from './bom-table.tsx';
import { type ChosenFile, useChosenFile, useDroppedBom } from './chosen-file.ts';
import { matchFile } from './match.ts';

function Result({ file, chosenAt }: ChosenFile) {
  const [address, change] = useAddress();
  const column = address.get('column') ?? undefined;
  const { data, error, isPending } = useQuery({
    queryKey: ['bom', chosenAt, column],
    queryFn: ({ signal }) => matchFile(file, column, signal),
    refetchOnWindowFocus: false,
  });
  const unclear = error instanceof UnclearColumn ? error : undefined;
  const header = unclear?.header ?? data?.bom.header;
  const save = () =>
    saveFile(
      `${file.name.replace(/\.\w+$/, '')}-checked.csv`,
      new Blob([annotatedCsv(data!.bom, data!.lines)], { type: 'text/csv' }),
    );
  return (
    <>
      <h2>{file.name}</h2>
      {isPending && <Loading />}
      <Problem error={unclear ? new Error(`${unclear.fault}. Choose the column.`) : error} />
      {data && (
        <p role="status">
          {summaryOf(data.bom, data.lines)}
          {!data.isUnicode && ' The file is not Unicode, and was read as Windows-1252.'}
        </p>
      )}
      {header && (
        <div className="options">
          <label>
            Numbers from{' '}
            <select value={column ?? ''} onChange={({ target }) => change({ column: target.value }, true)}>
              <option value="">{unclear ? 'Choose a column…' : 'The likeliest column'}</option>
              {header.map((heading, i) => (
                <option key={i} value={i + 1}>
                  {heading || `Column ${i + 1}`}
                </option>
              ))}
            </select>
          </label>
          {data && (
            <>
              <label>
                <input
                  type="checkbox"
                  checked={address.has('open')}
                  onChange={({ target }) => change({ open: target.checked ? 'yes' : '' }, true)}
                />{' '}
                Only those that need a look
              </label>
              <button onClick={save}>Save as CSV</button>
            </>
          )}
        </div>
      )}
      {data && <BomTable matched={data} onlyUnmatched={address.has('open')} />}
    </>
  );
}

/** What `factloom bom` does, with the same code. */
export default function BomView() {
  useTitle('Bill of materials');
  const { choose, isHovering } = useDroppedBom();
  const chosen = useChosenFile();
  return (
    <main className="page">
      <div className="heading">
        <h1>Bill of materials</h1>
      </div>
      <section className={`uploads ${isHovering ? 'hovering' : ''}`} aria-label="Choose a file">
        <label>
          <strong>Drop a bill of materials here</strong> or <u>choose one</u>: a CSV file from KiCad, Altium, EasyEDA or
          a spreadsheet, or a list of numbers. It is not stored.
          <input
            type="file"
            className="unseen"
            onChange={({ target }) => {
              choose([...(target.files ?? [])]);
              target.value = '';
            }}
          />
        </label>
      </section>
      {chosen && <Result key={chosen.chosenAt} {...chosen} />}
    </main>
  );
}
