// Preloaded into every process of Factloom through NODE_OPTIONS. When memory-watch.ts writes a new round number into the
// probes' folder, it collects all garbage and answers with a file. A signal would kill a process that is still starting.
import { subscribe } from 'node:diagnostics_channel';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { isMainThread } from 'node:worker_threads';
import type { Memory } from './memory-growth.js';

const POLL_MILLISECONDS = 100;
const folder = process.env.STRESS_PROBE_FOLDER!;
const leakKilobytes = Number(process.env.STRESS_LEAK_KB);

let collectGarbage: (() => void) | undefined;
let answered = '';

async function answerNewRound() {
  const request = join(folder, 'round');
  const round = existsSync(request) ? readFileSync(request, 'utf8') : '';
  if (!round || round === answered) return;
  answered = round;
  // Node 20 does not allow --expose-gc in NODE_OPTIONS.
  setFlagsFromString('--expose-gc');
  collectGarbage ??= runInNewContext('gc') as () => void;
  // Buffers and native objects are freed after the collection that finds them dead, so it takes two.
  collectGarbage();
  await setImmediate();
  collectGarbage();
  // `external` includes array buffers and WebAssembly memories.
  const { heapUsed, external, rss } = process.memoryUsage();
  const memory: Memory = { live: (heapUsed + external) / 2 ** 20, resident: rss / 2 ** 20 };
  const answer = join(folder, `${round}-${process.pid}.json`);
  writeFileSync(`${answer}.part`, JSON.stringify(memory));
  renameSync(`${answer}.part`, answer);
}

/** Keeps something on the heap for each HTTP request, as a map that is never emptied would. */
function plantLeak() {
  const kept: number[][] = [];
  const length = (1024 * leakKilobytes) / Float64Array.BYTES_PER_ELEMENT;
  subscribe('http.server.request.start', () => kept.push(new Array<number>(length).fill(0.5)));
}

// A reader's only other thread is its watchdog, which keeps nothing.
if (isMainThread) {
  setInterval(answerNewRound, POLL_MILLISECONDS).unref();
  if (leakKilobytes > 0) plantLeak();
}
