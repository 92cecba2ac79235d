// Damaged files are uploaded. Each must end in a document or in a coded error, and no process of the service may die.
import { idOf, type Job } from '../bench/harness/client.js';
import { isReader } from '../bench/harness/deployment.js';
import { markdownTable } from '../bench/harness/output.js';
import { mutatedSamples } from './mutations.js';
import type { Part } from './part.js';
import { settledJobs } from './settled-jobs.js';

/** How a file ended. One that was refused at upload has no job, and so no state. */
interface Ending {
  state?: Job['state'];
  error?: { code?: string; message: string } | null;
}

function outcomeOf({ state, error }: Ending) {
  if (state === 'DONE') return error ? `Stored, with a page marked ${error.code}` : 'Stored';
  return `${state === 'FAILED' ? 'Failed' : 'Refused'}: ${error?.code}`;
}

export const damage: Part = async (deployment, { damagedFiles, seed }) => {
  const { client } = deployment;
  const lasting = () => deployment.processes().filter((process) => !isReader(process));
  const before = lasting();
  const sent: { name: string; document: string; job?: string; error?: Error }[] = [];
  for (const file of mutatedSamples(damagedFiles, seed)) {
    const answer = await client.upload(file).then(
      (job) => ({ job }),
      (error: Error) => ({ error }),
    );
    sent.push({ name: file.name, document: idOf(file.bytes), ...answer });
  }
  const jobs = new Map((await settledJobs(deployment)).map((job) => [job.id, job]));
  const stored = new Set(await client.documentIds());

  const counts: Record<string, number> = {};
  const faults = [];
  for (const { name, document, job, error: refusal } of sent) {
    const { state, error }: Ending = (job && jobs.get(job)) || { error: refusal };
    const outcome = outcomeOf({ state, error });
    counts[outcome] = (counts[outcome] ?? 0) + 1;
    const isExplained = error ? error.code && error.code !== 'INTERNAL' : state === 'DONE';
    if (!isExplained) faults.push(`${name} has no result and no error of its own: ${error?.message}`);
    if (stored.has(document) !== (state === 'DONE'))
      faults.push(`${name} is ${stored.has(document) ? '' : 'not '}in the graph. Its job says: ${outcome}`);
  }
  const after = lasting().map(({ pid }) => pid);
  for (const { pid, name } of before) if (!after.includes(pid)) faults.push(`The ${name} died.`);
  const rows = Object.entries(counts).sort(([, a], [, b]) => b - a);
  return { report: markdownTable(['Outcome', 'Files'], [...rows, ['All', sent.length]]), faults };
};
