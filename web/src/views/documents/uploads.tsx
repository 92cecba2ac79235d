import { skipToken, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { DocumentLink } from '../../components/marks.tsx';
import { Problem } from '../../components/states.tsx';
import { ask, type Connection, PAGING, upload } from '../../graphql.ts';
import type { DocumentHead } from '../../types.ts';
import { counted } from '../../wording.ts';

interface Job {
  id: string;
  name: string;
  state: 'QUEUED' | 'RUNNING' | 'DONE' | 'FAILED';
  pagesRead?: number;
  pageCount?: number | null;
  added?: boolean | null;
  error: { message: string } | null;
  document?: DocumentHead | null;
}

/** Files that are not yet with the server, and those that it did not take. */
interface Outbox {
  unsent: number;
  refused: Job[];
}

const JOBS = `query ($after: String) { jobs(first: 500, after: $after) {
  nodes { id name state pagesRead pageCount added error { message } document { id name } } ${PAGING} } }`;
const OUTBOX = ['jobs', 'outbox'];
const POLL_MILLISECONDS = 500;
/** Beside the failures, which all stay on show. */
const MOST_SHOWN = 6;

const isUnfinished = ({ state }: Job): boolean => state === 'QUEUED' || state === 'RUNNING';

async function askJobs(): Promise<Job[]> {
  // By id, since an upload between two pages makes them overlap.
  const byId = new Map<string, Job>();
  for (let after: string | null = null, more = true; more;) {
    const { jobs }: { jobs: Connection<Job> } = await ask(JOBS, { after });
    for (const job of jobs.nodes) byId.set(job.id, job);
    [after, more] = [jobs.pageInfo.endCursor, jobs.pageInfo.hasNextPage];
  }
  return [...byId.values()];
}

function JobLine({ job }: { job: Job }) {
  return (
    <li>
      <span className="name">
        {job.document ? <DocumentLink document={{ ...job.document, name: job.name }} /> : job.name}
      </span>
      {job.state === 'QUEUED' && <span className="count">Waiting</span>}
      {job.state === 'RUNNING' && (
        <progress
          aria-label={`Reading ${job.name}`}
          max={job.pageCount ?? 1}
          value={job.pageCount ? job.pagesRead : undefined}
        />
      )}
      {job.state === 'DONE' && <span className="done">{job.added ? 'Added' : 'Already stored'}</span>}
      {job.error && (
        <span className="failed" role="alert">
          {job.error.message}
        </span>
      )}
    </li>
  );
}

/** Takes files that are dropped anywhere on the window, and follows their jobs. */
export function Uploads() {
  const client = useQueryClient();
  // In the query cache, since sending goes on while another view is on show.
  const { unsent, refused } = useQuery<Outbox>({
    queryKey: OUTBOX,
    queryFn: skipToken,
    initialData: { unsent: 0, refused: [] },
    gcTime: Infinity,
  }).data!;
  const [hovering, setHovering] = useState(false);
  const { data: jobs = [], error } = useQuery({
    queryKey: ['jobs'],
    queryFn: askJobs,
    refetchInterval: ({ state }) => (unsent || state.data?.some(isUnfinished) ? POLL_MILLISECONDS : false),
  });

  const finished = jobs.filter((job) => !isUnfinished(job));
  const progress = `${finished.length} ${finished[0]?.id}`;
  const left = unsent + jobs.length - finished.length;
  const idle = left === 0;
  useEffect(() => {
    // An answer on its way will do while more is to come, but it may lack the last document.
    void client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'jobs' }, { cancelRefetch: idle });
  }, [client, progress, idle]);

  async function send(files: File[]) {
    const note = (more: number, failure?: Omit<Job, 'id'>) =>
      client.setQueryData<Outbox>(OUTBOX, (outbox) => ({
        unsent: outbox!.unsent + more,
        refused: failure
          ? [{ ...failure, id: `refused ${outbox!.refused.length}` }, ...outbox!.refused]
          : outbox!.refused,
      }));
    note(files.length);
    for (const file of files) {
      await upload(file).then(
        () => note(-1),
        (error: Error) => note(-1, { name: file.name, state: 'FAILED', error }),
      );
    }
    await client.invalidateQueries({ queryKey: ['jobs'], exact: true });
  }

  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      const listener = (event: DragEvent): void => {
        event.preventDefault();
        setHovering(type === 'dragover');
        if (type === 'drop') void send([...(event.dataTransfer?.files ?? [])]);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    }
    return () => listening.abort();
  });

  const sound = [
    ...jobs.filter(({ state }) => state === 'RUNNING'),
    ...jobs.filter(({ state, error }) => state !== 'RUNNING' && !error),
  ];
  const shown = [...refused, ...jobs.filter(({ error }) => error), ...sound.slice(0, MOST_SHOWN)];
  return (
    <section className={`uploads ${hovering ? 'hovering' : ''}`} aria-label="Uploads">
      <label>
        <strong>Drop files here</strong> or <u>choose some</u>. PDFs, scans, photographs and OCR exports are read on
        this machine.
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
      {!idle && <Problem error={error} />}
      {shown.length > 0 && (
        <ul>
          {shown.map((job) => (
            <JobLine key={job.id} job={job} />
          ))}
        </ul>
      )}
    </section>
  );
}
