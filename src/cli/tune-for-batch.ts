import { setFlagsFromString } from 'node:v8';

const BATCH_FLAGS = [
  // Optimise what is hot, not what is merely warm. Hot loops still pass these thresholds at once.
  '--interrupt-budget=900000',
  '--wasm-tiering-budget=50000000',
  // Compile less of it: inlining large functions and copying code cost more than they bring.
  '--max-inlined-bytecode-size=60',
  '--max-inlined-bytecode-size-cumulative=200',
  '--no-turbo-loop-peeling',
  '--no-turbo-splitting',
  '--no-wasm-loop-unrolling',
  // Compile each pattern once, not first to bytecode.
  '--no-regexp-tier-up',
  // Start a worker's heap at the size that it soon needs, in MB, instead of collecting at every step up to it.
  '--min-semi-space-size=8',
  '--initial-old-space-size=56',
  '--no-allocation-site-pretenuring',
  '--no-parallel-scavenge',
];

/** V8's defaults suit a program with idle cores to compile and collect on. A batch keeps every core busy. */
export function tuneForBatch(): void {
  // The flags belong to one release of V8, and another would complain of them.
  if (!process.versions.node.startsWith('20.')) return;
  for (const flag of BATCH_FLAGS) setFlagsFromString(flag);
}
