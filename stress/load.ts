// A steady mix of everything that clients do. A document is deleted for each that is added, so the graph keeps its size
// and so should every process.
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { Random } from '#dist/domain/random.js';
import { Client, dataOf, idOf, type InputFile, isFinished, type Job, QUESTIONS } from '../bench/harness/client.js';
import { range } from '../bench/harness/numbers.js';
import { markdownTable } from '../bench/harness/output.js';
import { sampleVariants } from '../bench/harness/sample-variants.js';
import { MemoryWatch } from './memory-watch.js';
import type { Part } from './part.js';

const CALLS_A_SECOND = { queries: 15, uploads: 1, corrections: 1, pictures: 0.5 };
/** The samples, which the documented queries ask about, and documents to correct and look at. */
const KEPT = 12;
/** These are uploaded and deleted in turn. */
const TRANSIENT = 60;
const SCAN_EVERY = 18;
/** The share of subscribers that drop their connection without closing it. */
const LEAVING_SHARE = 0.2;

const FOLLOW = 'subscription ($id: ID!) { job(id: $id) { state pagesRead error { message } } }';
const DELETE = 'mutation ($id: ID!) { deleteDocument(id: $id) }';
const FACT = 'query ($id: ID!) { document(id: $id) { reviewVersion facts(labels: ["title", "type"]) { id } } }';
const CORRECT = `mutation ($id: ID!, $text: String, $seen: ID) {
  correctFact(id: $id, to: { text: $text }, reviewVersion: $seen) { id }
}`;
const CORRECTIONS = ['A first wording', 'A second wording', 'A third wording'];

/** Subscribes to a job. Returns its last state, or its first if the subscriber `leaves`. */
async function followJob(url: string, id: string, leaves: boolean) {
  let socket: WebSocket | undefined;
  const on = { opened: (opened: unknown) => void (socket = opened as WebSocket) };
  const subscriber = createClient({
    url: `${url.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    retryAttempts: 0,
    on,
  });
  let job;
  for await (const result of subscriber.iterate<{ job: Pick<Job, 'state'> }>({ query: FOLLOW, variables: { id } })) {
    ({ job } = dataOf(result));
    if (!leaves) continue;
    socket?.terminate();
    break;
  }
  return job;
}

function activities(client: Client, kept: string[], transient: InputFile[], random: Random) {
  let [uploads, corrections] = [0, 0];
  return {
    queries: () => client.ask(random.pick(QUESTIONS), { document: random.pick(kept) }),
    async uploads() {
      const [file, leaves] = [transient[uploads++ % transient.length]!, random.chance(LEAVING_SHARE)];
      const id = await client.upload(file);
      const last = await followJob(client.url, id, leaves);
      if (!leaves && !isFinished(last!)) throw new Error(`A subscription ended while its job was ${last?.state}.`);
      const { state, error } = await client.finished(id);
      if (state !== 'DONE') throw new Error(`${file.name} is ${state}: ${error?.message}`);
      await client.ask(DELETE, { id: idOf(file.bytes) });
    },
    async corrections() {
      // A document gets each wording before the next has its turn, so that a short run overrules decisions too.
      const id = kept[Math.floor(corrections / CORRECTIONS.length) % kept.length];
      const text = CORRECTIONS[corrections++ % CORRECTIONS.length];
      const { document } = await client.ask<{ document: { reviewVersion: string | null; facts: { id: string }[] } }>(
        FACT,
        { id },
      );
      await client.ask(CORRECT, { id: document.facts[0]!.id, text, seen: document.reviewVersion });
    },
    pictures: () => client.get(`/documents/${random.pick(kept)}/pages/1`),
  };
}

export const load: Part = async (deployment, settings) => {
  const { loadSeconds, loadRounds, seed, log } = settings;
  const { client } = deployment;
  const files = await sampleVariants(KEPT + Math.min(TRANSIENT, loadSeconds), {
    seed: seed + 1,
    scanEvery: SCAN_EVERY,
  });
  // Every file is read once beforehand, so that the readers are running and have loaded their models.
  await client.ingest(files);
  for (const { bytes } of files.slice(KEPT)) await client.ask(DELETE, { id: idOf(bytes) });
  const kept = files.slice(0, KEPT).map(({ bytes }) => idOf(bytes));
  const work = activities(client, kept, files.slice(KEPT), new Random(seed));

  const done = { queries: 0, uploads: 0, corrections: 0, pictures: 0 };
  const faults = new Set<string>();
  const roundMs = (1000 * loadSeconds) / loadRounds;
  /** Makes one call at a time, so a slow machine gets less load and no backlog. */
  async function runForRound(name: keyof typeof work) {
    const start = performance.now();
    const end = start + roundMs;
    for (let calls = 0, due = start; Math.max(due, performance.now()) < end;) {
      // A socket that closes early rejects with its event, which has a `reason`.
      await work[name]().catch(
        ({ code = '', message, reason }: Partial<Record<'code' | 'message' | 'reason', string>>) =>
          faults.add(`${name}: ${code} ${message ?? reason}`),
      );
      done[name]++;
      due = start + (1000 * ++calls) / CALLS_A_SECOND[name];
      await sleep(Math.max(0, Math.min(end, due) - performance.now()));
    }
  }
  // Memory is measured between rounds, when no request or job holds any.
  const memory = new MemoryWatch(deployment, settings);
  for (const round of range(0, loadRounds)) {
    await Promise.all((['queries', 'uploads', 'corrections', 'pictures'] as const).map(runForRound));
    log(`round ${round + 1} of ${loadRounds} of load: ${(await memory.measure(round)).toFixed(1)} MB live`);
  }

  const counts = markdownTable(
    ['Queries', 'Uploads, subscriptions and deletions', 'Corrections', 'Page pictures'],
    [Object.values(done)],
  );
  return { report: `${counts}\n\n${memory.report()}`, faults: [...faults, ...memory.faults()] };
};
