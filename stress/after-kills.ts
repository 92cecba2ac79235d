// What must hold once the kills are over.
import pLimit from 'p-limit';
import { until } from '#test/servers/until.mjs';
import { idOf, type InputFile, type Job } from '../bench/harness/client.js';
import { Deployment, differenceOf } from '../bench/harness/deployment.js';
import { sum } from '../bench/harness/numbers.js';
import { Running } from '../bench/harness/program.js';
import { Sender } from './sender.js';
import { settledJobs } from './settled-jobs.js';

const RETRY = 'mutation ($id: ID!) { retryJob(id: $id) { id } }';
const DOWNLOADS_AT_ONCE = 4;

interface KillRun {
  files: readonly InputFile[];
  sender: Sender;
  /** The export of an undisturbed run on the same files. */
  expected: string[];
  /** Every `serve` and `worker` command that was run, the killed ones too. */
  started: Set<Running>;
  /** Redis has lost its data, and with it the jobs that were done. */
  lostJobs: boolean;
}

/** The jobs that failed, and those that did not end as the server had acknowledged. */
function jobFaults({ acknowledged, repeated }: Sender, jobs: Job[], stored: Set<string>, lostJobs: boolean) {
  const byId = new Map(jobs.map((job) => [job.id, job]));
  const failed = jobs.filter(({ state }) => state === 'FAILED');
  return [
    ...failed.map(({ name, error }) => `${name} failed with ${error?.code}: ${error?.message}`),
    ...acknowledged.flatMap(({ id, file, cancelAfter, cancelled }) => {
      const state = byId.get(id)?.state ?? (lostJobs ? 'DONE' : 'unknown');
      // A cancellation whose answer was lost may have been made or not.
      const allowed = cancelled ? ['CANCELLED'] : cancelAfter ? ['CANCELLED', 'DONE'] : ['DONE'];
      if (!allowed.includes(state)) return [`The job of ${file.name} is ${state}, and not ${allowed[0]}.`];
      const isStored = stored.has(idOf(file.bytes));
      if (state === 'DONE') return isStored ? [] : [`${file.name} was acknowledged, and is lost.`];
      return isStored && !repeated.has(file) ? [`${file.name} is cancelled, and yet stored.`] : [];
    }),
  ];
}

export async function checkAfterKills(deployment: Deployment, { files, sender, expected, started, lostJobs }: KillRun) {
  const { client, api, workers } = deployment;
  const jobs = await settledJobs(deployment, () => sender.tickets());
  sender.record(jobs);
  const faults = [...sender.faults, ...jobFaults(sender, jobs, new Set(await client.documentIds()), lostJobs)];
  const cutShort = sum([...sender.lastSeen.values()].map(({ attempts }) => Math.max(0, attempts - 1)));

  const cancelled = jobs.filter(({ state }) => state === 'CANCELLED');
  for (const { id } of cancelled) await client.ask(RETRY, { id });
  await settledJobs(deployment);

  const stored = await client.documentIds();
  const ids = files.map(({ bytes }) => idOf(bytes));
  const originals = await pLimit(DOWNLOADS_AT_ONCE).map(ids, (id) =>
    client.get(`/documents/${id}/original`).then(idOf, () => ''),
  );
  const exported = await deployment.exported();
  const difference = differenceOf(exported, expected);
  if (difference) faults.push(`The graph is not that of the undisturbed run. ${difference}`);

  const lingering = () => [...started].filter((running) => !running.closed && ![api, ...workers].includes(running));
  await until(() => lingering().length === 0).catch(() => undefined);
  const mustBeNone = {
    'Documents lost': ids.filter((id) => !stored.includes(id)).length,
    'Documents doubled': stored.length - new Set(stored).size,
    'Originals missing or changed': ids.filter((id, at) => originals[at] !== id).length,
    'Killed commands whose children live on': lingering().length,
  };
  for (const [name, count] of Object.entries(mustBeNone)) if (count > 0) faults.push(`${name}: ${count}`);
  const counts = {
    'Uploads acknowledged': sender.acknowledged.length,
    'Attempts cut short and made again': cutShort,
    'Jobs cancelled, checked and then retried': cancelled.length,
    'Documents stored': stored.length,
    ...mustBeNone,
    [`Exported records, ${difference ? 'not ' : ''}equal to an undisturbed serial run’s`]: exported.length,
  };
  return { counts, faults };
}
