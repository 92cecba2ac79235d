import { skipToken, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { useDroppedFiles } from '../../components/dropped-files.ts';
import { Problem } from '../../components/states.tsx';
import { counted } from '../../wording.ts';
import { Failure, JobLine } from './job-line.tsx';
import { askOverview } from './jobs.ts';
import { type RefusedFile, sendBatch, takeBatch } from './send-files.ts';

/** Files that are not yet with the server, and those that it did not take. */
interface Outbox {
  unsent: number;
  refused: RefusedFile[];
}

const OUTBOX = ['jobs', 'outbox'];
const POLL_MS = 500;
/** While documents arrive, the lists are refetched at most this often. */
const REFRESH_MS = 3000;
/** A browser keeps six connections to a server, and the page needs some for itself. */
const CONCURRENT_REQUESTS = 4;

/** Takes files that are dropped anywhere on the window, and follows their jobs. */
export function Uploads() {
  const client = useQueryClient();
  // Kept in the query cache, because sending goes on while the user is in another view.
  const { unsent, refused } = useQuery<Outbox>({
    queryKey: OUTBOX,
    queryFn: skipToken,
    initialData: { unsent: 0, refused: [] },
    gcTime: Infinity,
  }).data!;
  const { data: jobs, error } = useQuery({
    queryKey: ['jobs'],
    queryFn: askOverview,
    refetchInterval: ({ state }) => (unsent || state.data?.unfinished ? POLL_MS : false),
  });

  const left = unsent + (jobs?.unfinished ?? 0);
  const isIdle = left === 0;
  const refreshedAt = useRef(0);
  useEffect(() => {
    if (!isIdle && Date.now() - refreshedAt.current < REFRESH_MS) return;
    refreshedAt.current = Date.now();
    // A refetch in flight is good enough while jobs remain. At the end it may lack the last document.
    void client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'jobs' }, { cancelRefetch: isIdle });
  }, [client, jobs?.done, jobs?.unfinished, isIdle]);

  const update = (change: (outbox: Outbox) => Partial<Outbox>) =>
    client.setQueryData<Outbox>(OUTBOX, (outbox) => ({ ...outbox!, ...change(outbox!) }));

  async function send(files: File[]) {
    update(({ unsent }) => ({ unsent: unsent + files.length }));
    // Rendering after every request would cost more than the request.
    let [sent, shownAt] = [0, Date.now()];
    function showSent(): void {
      const count = sent;
      [sent, shownAt] = [0, Date.now()];
      update(({ unsent }) => ({ unsent: unsent - count }));
    }
    async function sendAll(): Promise<void> {
      while (files.length > 0) {
        const batch = takeBatch(files);
        const failed = await sendBatch(batch);
        if (failed.length > 0) update(({ refused }) => ({ refused: [...failed, ...refused] }));
        sent += batch.length;
        if (Date.now() - shownAt >= POLL_MS) showSent();
      }
    }
    await Promise.all(Array.from({ length: CONCURRENT_REQUESTS }, sendAll));
    showSent();
    await client.invalidateQueries({ queryKey: ['jobs'], exact: true });
  }

  const hovering = useDroppedFiles((files) => void send(files));

  return (
    <section className={`uploads ${hovering ? 'hovering' : ''}`} aria-label="Uploads">
      <label>
        <strong>Drop files here</strong> or <u>choose some</u>. Factloom reads PDFs, scans, photographs, OCR exports and
        patent offices’ XML.
        <input
          type="file"
          multiple
          className="unseen"
          onChange={({ target }) => {
            void send([...(target.files ?? [])]);
            target.value = '';
          }}
        />
      </label>
      <p role="status">{left > 0 && `${counted(left, 'file')} to go`}</p>
      {left > 0 && <Problem error={error} />}
      <ul>
        {refused.map((refusal, i) => (
          <li key={refused.length - i}>
            <span className="name">{refusal.name}</span>
            <Failure message={refusal.message} />
            <span className="actions">
              <button
                aria-label={`Dismiss ${refusal.name}`}
                onClick={() => update(({ refused }) => ({ refused: refused.filter((_, place) => place !== i) }))}
              >
                Dismiss
              </button>
            </span>
          </li>
        ))}
        {jobs?.shown.map((job) => (
          <JobLine key={job.id} job={job} />
        ))}
      </ul>
      {jobs && jobs.unshown > 0 && <p>{counted(jobs.unshown, 'older job')} failed or cancelled</p>}
    </section>
  );
}
