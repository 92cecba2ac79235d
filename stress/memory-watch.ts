// Collects the memory of each of Factloom's processes from the probe that is preloaded into it.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '#test/servers/until.mjs';
import { Deployment, isReader } from '../bench/harness/deployment.js';
import { readJson } from '../bench/harness/files.js';
import { range } from '../bench/harness/numbers.js';
import { markdownTable } from '../bench/harness/output.js';
import { isAlive } from '../bench/harness/process-tree.js';
import { findLeaks, lowestByPeriod, type Memory, MEMORY_KINDS, PERIODS, steadyGrowth } from './memory-growth.js';
import type { Form } from './part.js';

const probeFolder = (deploymentFolder: string) => join(deploymentFolder, 'memory');

/** The variables that load memory-probe.ts into a deployment's processes. */
export const probeEnvironment = (deploymentFolder: string, leakKilobytes: number) => ({
  NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --import=${new URL('memory-probe.js', import.meta.url)}`,
  STRESS_PROBE_FOLDER: probeFolder(deploymentFolder),
  STRESS_LEAK_KB: String(leakKilobytes),
});

export class MemoryWatch {
  /** By process id. */
  private readonly processes = new Map<number, { name: string; samples: (Memory | undefined)[] }>();
  private readonly minutes: number;

  constructor(
    private readonly deployment: Deployment,
    private readonly form: Form,
  ) {
    this.minutes = form.loadSeconds / 60;
  }

  /** Call it when no request is under way. Returns the live MB of all processes together. */
  async measure(round: number): Promise<number> {
    const folder = probeFolder(this.deployment.folder);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'round'), String(round));
    let total = 0;
    for (const { pid, name } of this.deployment.processes()) {
      const answer = join(folder, `${round}-${pid}.json`);
      await until(() => existsSync(answer) || !isAlive(pid));
      if (!existsSync(answer)) continue;
      const watched = this.processes.get(pid) ?? {
        name,
        samples: Array.from({ length: this.form.loadRounds }, () => undefined),
      };
      this.processes.set(pid, watched);
      const memory = readJson<Memory>(answer);
      watched.samples[round] = memory;
      total += memory.live;
    }
    // Otherwise each process that starts in a later part would answer too.
    writeFileSync(join(folder, 'round'), '');
    return total;
  }

  report(): string {
    const periods = range(0, PERIODS).map((period) => (period === 0 ? 'warm-up' : `period ${period + 1}`));
    const tables = MEMORY_KINDS.map((kind) =>
      markdownTable(
        [`Lowest ${kind} MB in`, ...periods, 'Steady growth, MB a minute'],
        [...this.processes.values()].map(({ name, samples }) => [
          name,
          ...lowestByPeriod(samples, kind).map((megabytes) => megabytes?.toFixed(1) ?? ''),
          steadyGrowth(samples, kind, this.minutes)?.toFixed(2) ?? 'not there throughout',
        ]),
      ),
    );
    return tables.join('\n\n');
  }

  /** A restart would hide a leak. Only readers start on demand. */
  faults(): string[] {
    return [...this.processes.values()].flatMap(({ name, samples }) => [
      ...findLeaks(name, samples, this.minutes, this.form.mostGrowth),
      ...(samples.includes(undefined) && !isReader({ name }) ? [`The ${name} ended or was restarted.`] : []),
    ]);
  }
}
