import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { DocumentLink } from '../../components/marks.tsx';
import { ask, upload } from '../../graphql.ts';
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

const JOBS =
  '{ jobs(first: 500) { nodes { id name state pagesRead pageCount added error { message } document { id name } } } }';
const POLL_MILLISECONDS = 500;
/** Beside the failures, which all stay on show. */
const MOST_SHOWN = 6;

const isUnfinished = ({ state }: Job): boolean => state === 'QUEUED' || state === 'RUNNING';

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
  const [unsent, setUnsent] = useState(0);
  const [refused, setRefused] = useState<Job[]>([]);
  const [hovering, setHovering] = useState(false);
  const { data: jobs = [], refetch } = useQuery({
    queryKey: ['jobs'],
    queryFn: async () => (await ask<{ jobs: { nodes: Job[] } }>(JOBS)).jobs.nodes,
    refetchInterval: ({ state }) => (unsent || state.data?.some(isUnfinished) ? POLL_MILLISECONDS : false),
  });

  const finished = jobs.filter((job) => !isUnfinished(job));
  const progress = `${finished.length} ${finished[0]?.id}`;
  useEffect(() => {
    void client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'jobs' }, { cancelRefetch: false });
  }, [client, progress]);

  async function send(files: File[]) {
    setUnsent((count) => count + files.length);
    for (const file of files) {
      await upload(file).catch((error: Error) =>
        setRefused((earlier) => [
          { id: `refused ${earlier.length}`, name: file.name, state: 'FAILED', error },
          ...earlier,
        ]),
      );
      setUnsent((count) => count - 1);
    }
    await refetch();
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

  const left = unsent + jobs.length - finished.length;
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
