// Decides from a process's memory over time whether it leaks.

/** In MB, or in MB a minute where it is a rate. */
export interface Memory {
  /** The JavaScript heap and the buffers outside it, after full collections. */
  live: number;
  /** This also shows leaks in native code, but drifts by tens of MB. */
  resident: number;
}

export const MEMORY_KINDS = ['live', 'resident'] as const;

/** The run is divided into so many equal periods. The first is warm-up: code is being compiled and caches are filling. */
export const PERIODS = 5;

/** One for each round of the run, and `undefined` where the process did not exist. */
export type Samples = readonly (Memory | undefined)[];

/** The lowest value of each period, so that what a process holds only for a while does not count. */
export function lowestByPeriod(samples: Samples, kind: keyof Memory): (number | undefined)[] {
  return Array.from({ length: PERIODS }, (_, period) => {
    const inPeriod = samples.filter((_, round) => Math.floor((round * PERIODS) / samples.length) === period);
    const values = inPeriod.flatMap((sample) => sample?.[kind] ?? []);
    return values.length > 0 ? Math.min(...values) : undefined;
  });
}

/**
 * The smallest rise from one period to the next after the warm-up, in MB a minute. A leak raises every period, and a model
 * that is loaded late raises only one. It is `undefined` for a process that missed one of those periods.
 */
export function steadyGrowth(samples: Samples, kind: keyof Memory, minutes: number): number | undefined {
  const lows = lowestByPeriod(samples, kind).slice(1);
  if (!lows.every((low) => low !== undefined)) return undefined;
  return Math.min(...lows.slice(1).map((low, before) => low - lows[before]!)) / (minutes / PERIODS);
}

/** A sentence for each kind of memory that grows faster than it may. */
export function findLeaks(name: string, samples: Samples, minutes: number, mostGrowth: Memory): string[] {
  return MEMORY_KINDS.flatMap((kind) => {
    const growth = steadyGrowth(samples, kind, minutes) ?? 0;
    if (growth <= mostGrowth[kind]) return [];
    return `The ${kind} memory of the ${name} grows by ${growth.toFixed(1)} MB a minute. The limit is ${mostGrowth[kind]}.`;
  });
}
