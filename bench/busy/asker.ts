// Asks the documented questions in turn, and sends back their times. It has a thread of its own, so that sending
// uploads does not delay it.
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { Client, QUESTIONS } from '../harness/client.js';

const { url, document }: { url: string; document: string } = workerData;
const client = new Client(url);

parentPort!.on('message', async ({ seconds, pause }: { seconds: number; pause: number }) => {
  const times = [];
  for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
    for (const query of QUESTIONS) {
      const start = performance.now();
      await client.ask(query, { document });
      times.push(performance.now() - start);
      if (pause) await sleep(pause);
    }
  }
  parentPort!.postMessage(times);
});
