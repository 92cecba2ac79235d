import { setTimeout as sleep } from 'node:timers/promises';
import { table } from '../bench/measure.mjs';
import { megabytesOf, sum } from '../bench/process-tree.mjs';

/** Code is still being compiled and heaps are finding their size. */
const WARM_UP_MINUTES = 3;
/** In MB a minute: 2 kB a query, or 35 kB an upload. */
const STEEPEST_SLOPE = 2;
/** V8 grows and shrinks a heap by tens of MB over minutes. A slope is real if this many last minutes top all others. */
const LAST_MINUTES = 3;

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** The median of the slopes between all pairs of minutes (Theil and Sen), which one collection does not sway. */
function slopeOf(minutes) {
  const points = [...minutes.entries()].filter(([minute, megabytes]) => minute >= WARM_UP_MINUTES && megabytes);
  return median(
    points.flatMap(([x, y], at) => points.slice(at + 1).map(([laterX, laterY]) => (laterY - y) / (laterX - x))),
  );
}

const endsHighest = (minutes) =>
  Math.min(...minutes.slice(-LAST_MINUTES)) > Math.max(...minutes.slice(0, -LAST_MINUTES).filter(Boolean));

/** The resident memory of each of Factloom's processes, by the minute. */
export class MemoryWatch {
  /** By a process's name: each minute's samples, and the ids that it has had. */
  processes = new Map();

  constructor(deployment) {
    this.deployment = deployment;
  }

  async watch(seconds, tell) {
    this.minutes = Math.ceil(seconds / 60);
    for (const start = performance.now(); performance.now() - start < seconds * 1000; await sleep(1000)) {
      const minute = Math.floor((performance.now() - start) / 60_000);
      const now = this.deployment.processes().map((process) => ({ ...process, megabytes: megabytesOf(process.pid) }));
      if (minute !== this.minute)
        tell(`minute ${minute + 1} of load, ${sum(now.map(({ megabytes }) => megabytes)).toFixed(0)} MB`);
      this.minute = minute;
      for (const { name, pid, megabytes } of now.filter(({ megabytes }) => megabytes > 0)) {
        if (!this.processes.has(name)) this.processes.set(name, { samples: [], ids: new Set() });
        const { samples, ids } = this.processes.get(name);
        (samples[minute] ??= []).push(megabytes);
        ids.add(pid);
      }
    }
  }

  rows() {
    return [...this.processes].map(([name, { samples, ids }]) => {
      const minutes = Array.from({ length: this.minutes }, (_, minute) => median(samples[minute] ?? []));
      return { name, minutes, slope: slopeOf(minutes), restarts: ids.size - 1 };
    });
  }

  report() {
    const shown = table(
      [
        'Median MB in minute',
        ...Array.from({ length: this.minutes }, (_, minute) => minute + 1),
        'MB a minute',
        'Restarts',
      ],
      this.rows().map(({ name, minutes, slope, restarts }) => [
        name,
        ...minutes.map((megabytes) => megabytes?.toFixed(0) ?? ''),
        slope?.toFixed(1) ?? 'too short to say',
        restarts,
      ]),
    );
    return `${shown}\n\nThe slope leaves out the first ${WARM_UP_MINUTES} minutes.`;
  }

  /** A restart would hide a leak. Only readers are replaced by design. */
  faults() {
    return this.rows().flatMap(({ name, minutes, slope, restarts }) => [
      ...(slope > STEEPEST_SLOPE && endsHighest(minutes)
        ? [`The ${name} grows by ${slope.toFixed(1)} MB a minute.`]
        : []),
      ...(restarts > 0 && !name.startsWith('reader') ? [`The ${name} was restarted.`] : []),
    ]);
  }
}
