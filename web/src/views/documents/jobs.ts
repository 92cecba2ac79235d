import { ask, type Change, type Connection } from '../../graphql.ts';
import type { DocumentHead } from '../../types.ts';

export interface Job {
  id: string;
  name: string;
  state: 'QUEUED' | 'RUNNING' | 'DONE' | 'FAILED' | 'CANCELLED';
  attempts: number;
  pagesRead: number;
  pageCount: number | null;
  added: boolean | null;
  retryable: boolean;
  finishedAt: string | null;
  error: { code: string; message: string } | null;
  document: DocumentHead | null;
}

/** The jobs that get a line, and counts of the rest. */
export interface Overview {
  shown: Job[];
  unfinished: number;
  done: number;
  /** Failed and cancelled jobs that have no line until others are dismissed. */
  unshown: number;
}

/** How many running, waiting and done jobs get a line each. */
const MAX_SHOWN = 6;
const MAX_FINISHED_READ = 100;
/** How long a done job keeps its line. */
const RECENT_MS = 10 * 60_000;

const JOBS = `totalCount
  nodes { id name state attempts pagesRead pageCount added retryable finishedAt error { code message } document { id name } }`;

export async function askOverview(): Promise<Overview> {
  // Unfinished jobs first, so that one which finishes between the two requests is seen twice and not missed.
  const { running, unfinished } = await ask<Record<'running' | 'unfinished', Connection<Job>>>(
    `{ running: jobs(state: [RUNNING], first: ${MAX_SHOWN}) { ${JOBS} }
      unfinished: jobs(state: [QUEUED, RUNNING], first: ${MAX_SHOWN}) { ${JOBS} } }`,
  );
  const { stopped, done } = await ask<Record<'stopped' | 'done', Connection<Job>>>(
    `{ stopped: jobs(state: [FAILED, CANCELLED], first: ${MAX_FINISHED_READ}) { ${JOBS} }
      done: jobs(state: [DONE], first: ${MAX_FINISHED_READ}) { ${JOBS} } }`,
  );
  const recent = done.nodes.filter(({ finishedAt }) => Date.now() - Date.parse(finishedAt!) < RECENT_MS);
  const flawed = done.nodes.filter(({ error }) => error);
  const jobs = [running.nodes, unfinished.nodes, stopped.nodes, flawed, recent.slice(0, MAX_SHOWN)].flat();
  return {
    shown: [...new Map(jobs.map((job) => [job.id, job])).values()],
    unfinished: unfinished.totalCount,
    done: done.totalCount,
    unshown: stopped.totalCount - stopped.nodes.length,
  };
}

export type JobAction = 'Cancel' | 'Retry' | 'Dismiss';

const ACTIONS: Record<Job['state'], JobAction[]> = {
  QUEUED: ['Cancel'],
  RUNNING: ['Cancel'],
  DONE: ['Dismiss'],
  FAILED: ['Retry', 'Dismiss'],
  CANCELLED: ['Retry', 'Dismiss'],
};

/** The server keeps these files, since a worker with other options may read them. A plain retry would fail again. */
const FAILING_AGAIN = ['PASSWORD_PROTECTED', 'ILLEGIBLE_PAGE', 'ILLEGIBLE_PICTURE', 'FILE_TOO_LARGE'];

export const actionsOn = ({ state, retryable, error }: Job): JobAction[] =>
  ACTIONS[state].filter((action) => action !== 'Retry' || (retryable && !FAILING_AGAIN.includes(error?.code ?? '')));

/** A PDF that is locked by a certificate has the same code, but no password. */
export const needsPassword = ({ retryable, error }: Job): boolean =>
  retryable && error?.code === 'PASSWORD_PROTECTED' && error.message.includes('password');

export const unlockJob = ({ id }: Job, password: string): Change => ({
  mutation: 'mutation ($id: ID!, $password: String!) { unlockJob(id: $id, password: $password) { id } }',
  variables: { id, password },
});

const MUTATIONS: Record<JobAction, string> = {
  Cancel: 'mutation ($id: ID!) { cancelJob(id: $id) { id } }',
  Retry: 'mutation ($id: ID!) { retryJob(id: $id) { id } }',
  Dismiss: 'mutation ($id: ID!) { dismissJob(id: $id) { id } }',
};

export const changeJob = (action: JobAction, { id }: Job): Change => ({
  mutation: MUTATIONS[action],
  variables: { id },
});
