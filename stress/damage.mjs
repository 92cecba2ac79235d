// Damaged files are uploaded. Each must end in a document or in a coded error, and no process of the service may die.
import { idOf } from '../bench/client.mjs';
import { table } from '../bench/measure.mjs';
import { mutatedSamples } from './mutations.mjs';
import { settledJobs } from './settling.mjs';

function outcomeOf({ state, error }) {
  if (state === 'DONE') return error ? `Stored, with a page marked ${error.code}` : 'Stored';
  return `${state === 'FAILED' ? 'Failed' : 'Refused'}: ${error?.code}`;
}

export async function damage(deployment, { damagedFiles, seed }) {
  const { client } = deployment;
  const lasting = () => deployment.processes().filter(({ name }) => !name.startsWith('reader'));
  const [sent, before] = [[], lasting()];
  for (const file of mutatedSamples(damagedFiles, seed)) {
    const answer = await client.upload(file).then(
      (job) => ({ job }),
      (error) => ({ error }),
    );
    sent.push({ name: file.name, document: idOf(file.bytes), ...answer });
  }
  const jobs = new Map((await settledJobs(deployment)).map((job) => [job.id, job]));
  const stored = new Set(await client.documentIds());

  const [counts, faults] = [{}, []];
  for (const { name, document, job, error: refusal } of sent) {
    const { state, error } = jobs.get(job) ?? { error: refusal };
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
  return { report: table(['Outcome', 'Files'], [...rows, ['All', sent.length]]), faults };
}
